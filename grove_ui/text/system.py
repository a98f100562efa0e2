"""The fonts installed on this computer. Imported only when one is asked for or needed."""

# Plain strings: making a Path for each of some hundred files would double the time of a scan.
# ruff: noqa: PTH111, PTH118

import os
import sys
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from grove_ui.text.fontfile import Cut, Family, FontFile
from grove_ui.text.glyphs import has_ink

GENERIC = {
    "serif": ("Georgia", "Times New Roman", "Noto Serif", "DejaVu Serif", "Liberation Serif"),
    "monospace": ("Menlo", "Consolas", "DejaVu Sans Mono", "Noto Sans Mono", "Liberation Mono"),
}
_EAST_ASIAN = {"CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH"}
# Han characters are drawn differently in each region. These are parts of families' names.
_REGIONAL = {
    "ja": (" JP", "Hiragino", "Yu Gothic", "Meiryo"),
    "ko": (" KR", "Apple SD Gothic", "Malgun"),
    "zh": (" SC", "YaHei"),
    "zh-hant": (" TC", "JhengHei"),
}
_INTERFACE = ("Segoe UI", "Nirmala UI", "Leelawadee UI", "Geeza Pro", "Kohinoor", "Thonburi")
_open = cache(FontFile)


class _Installed(NamedTuple):
    """What a search asks of a typeface. An open file takes some 60 KB, so few stay open."""

    family_name: str
    has_color: bool
    cut: Cut
    source: tuple[str, int]  # its path, and its number in that file


@lru_cache(256)
def family(name: str) -> Family:
    """The installed files of a family, if any. `serif` and `monospace` choose a common one."""
    # Opening only the files that are named like the family saves most of the time.
    for search in (_search_by_file_name, _search_everything):
        for candidate in GENERIC.get(name.lower(), (name,)):
            if found := search(_squash(candidate)):
                return tuple(_files(found))
    return ()


def prepare() -> Iterator[object]:
    """Look into the files that `fallback` searches, one in each step."""
    for _, path in _paths():
        yield _typefaces(path)


def fallback(
    characters: str, emoji: bool, weight: int, italic: bool, language: str
) -> FontFile | None:
    """The most suitable font that has all of these characters."""
    script = unicodedata.name(characters[0], "").partition(" ")[0].partition("-")[0]
    if script == "HANGUL":
        language = "ko"
    if script in _EAST_ASIAN or "\u3000" <= characters[0] <= "\u303f":
        script = "CJK"
    elif not characters[0].isalpha() and characters[0] >= "\u2000":
        script = ""  # a symbol's name does not begin with a script
    ranked = _files(_ranked(script, emoji, weight, italic, _region(language)))
    return next((file for file in ranked if file.covers(characters) and has_ink(file)), None)


@lru_cache(256)
def _ranked(script: str, emoji: bool, weight: int, italic: bool, region: str) -> list[_Installed]:
    regional = _REGIONAL[region] if script == "CJK" else ()

    def unsuitability(typeface: _Installed) -> tuple[object, ...]:
        name = typeface.family_name
        return (
            typeface.has_color != emoji,
            "Mono" in name or "Serif" in name,
            not any(part in name for part in regional),
            script not in name.upper().split(),
            not name.startswith(_INTERFACE),
            "Sans" not in name,
            typeface.cut.distance(weight, italic),
            len(name),
        )

    return sorted(_everything(), key=unsuitability)


def _region(language: str) -> str:
    for tag in (language, os.environ.get("LANG") or _desktop_language()):
        first, _, rest = tag.lower().replace("_", "-").partition("-")
        if first == "zh" and rest.startswith(("hant", "tw", "hk", "mo")):
            return "zh-hant"
        if first in _REGIONAL:
            return first
    return "zh"


@cache
def _desktop_language() -> str:
    """Windows and macOS do not set LANG for a program that is started from the desktop."""
    system: str = sys.platform
    if system == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(
            ctypes.CDLL("kernel32").GetUserDefaultUILanguage() & 0xFFFF, ""
        )
    if system == "darwin":
        import plistlib

        path = os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist")
        with suppress(OSError, ValueError, LookupError), open(path, "rb") as file:  # noqa: PTH123
            return str(plistlib.load(file)["AppleLanguages"][0])
    return ""


def _search_by_file_name(name: str) -> list[_Installed]:
    paths = _paths()
    alike = paths[bisect_left(paths, (name,)) : bisect_left(paths, (name + "\U0010ffff",))]
    typefaces = (each for _, path in alike for each in _typefaces(path))
    return [each for each in typefaces if _squash(each.family_name) == name]


def _search_everything(name: str) -> list[_Installed]:
    return _families().get(name, [])


@cache
def _families() -> dict[str, list[_Installed]]:
    families: dict[str, list[_Installed]] = {}
    for typeface in _everything():
        families.setdefault(_squash(typeface.family_name), []).append(typeface)
    return families


def _squash(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "")


@cache
def _everything() -> list[_Installed]:
    return [each for _, path in _paths() for each in _typefaces(path)]


@cache
def _typefaces(path: str) -> list[_Installed]:
    try:
        first = FontFile(path)
        files = [first, *(FontFile(path, index) for index in range(1, first.face.count))]
    except ValueError:
        return []
    # Apple's LastResort claims every character, and draws each as a placeholder.
    return [
        _Installed(name, file.has_color, file.cut, (path, file.index))
        for file in files
        if "LastResort" not in (name := file.family_name)
    ]


def _files(typefaces: Iterable[_Installed]) -> Iterator[FontFile]:
    for typeface in typefaces:
        with suppress(ValueError):  # it has been uninstalled since
            yield _open(*typeface.source)


@cache
def _paths() -> list[tuple[str, str]]:
    return sorted(
        (_squash(name), os.path.join(folder, name))
        for root in _folders()
        for folder, _, names in os.walk(os.path.expanduser(root))
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc", ".otc", ".otb"))
    )


def _folders() -> list[str]:
    setting = os.environ.get
    platform: str = sys.platform
    if platform == "win32":
        own = os.path.join(setting("LOCALAPPDATA", "~"), "Microsoft", "Windows", "Fonts")
        return [os.path.join(setting("WINDIR", r"C:\Windows"), "Fonts"), own]
    if platform == "darwin":
        return ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    shared = {"/usr/local/share", "/usr/share", *setting("XDG_DATA_DIRS", "").split(":")} - {""}
    roots = {os.path.normpath(root) for root in shared} | {
        setting("XDG_DATA_HOME") or "~/.local/share"
    }
    return ["~/.fonts", *(os.path.join(root, "fonts") for root in roots)]
