"""From the names in a `font_family` to font files, and to what is wrong with them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from grove_ui.bounded import BoundedDict
from grove_ui.errors import suggest
from grove_ui.style.types import File
from grove_ui.text import Family, FontFile
from grove_ui.text.font_loading import load_font
from grove_ui.text.fontfile import default_family
from grove_ui.text.glyphs import flaw, has_ink

if TYPE_CHECKING:
    from grove_ui.document.assets import Assets
    from grove_ui.style.theme import Theme

FONT_BYTES = 512 * 2**20  # of all the font files of one UI
_REMEMBERED = 512
_BUNDLED = ("inter", "sans-serif", "system-ui")
_OTHER_FORMATS = (".bdf", ".pcf", ".fon", ".pfb", ".dfont", ".eot", ".svg")
_open_files: WeakValueDictionary[tuple[object, ...], FontFile] = WeakValueDictionary()

Names = tuple[str | File, ...]


class Found(NamedTuple):
    families: tuple[Family, ...]
    problem: str | None  # the first reason why a font is not used, or not as it was meant


class Fonts:
    """The font files of one UI."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._files: dict[tuple[object, ...], FontFile] = {}
        self._found: dict[Names, Found] = BoundedDict(_REMEMBERED)

    def forget(self) -> None:
        """Look at the files again when they are next asked for."""
        self._found.clear()

    def find(self, names: Names, theme: Theme) -> Found:
        """The families that are named, and then the theme's others, which serve as fallbacks."""
        if names not in self._found:
            self._found[names] = self._find(names, theme)
        return self._found[names]

    def _find(self, names: Names, theme: Theme) -> Found:
        families, problem = self.named(names, theme)
        if others := tuple(name for name in theme.fonts if name not in names):
            fallbacks, theirs = self.named(others, theme)
            return Found((*families, default_family(), *fallbacks), problem or theirs)
        return Found(families, problem)

    def named(self, names: Names, theme: Theme) -> Found:
        """Without the fallbacks."""
        problems: list[str | None] = []
        families = [self._family(name, theme, problems) for name in names]
        for name, family in zip(names, families, strict=True):
            if not (family or any(problems)):
                problems.append(_why_unknown(name, theme, any(families)))
        return Found(tuple(filter(None, families)), next(filter(None, problems), None))

    def _family(self, name: str | File, theme: Theme, problems: list[str | None]) -> Family:
        try:
            if isinstance(name, File):
                files = [self._open(self._assets.resolve(*name), None, None, True)]
            elif name in theme.fonts:
                files = [self._open(*file) for file in theme.fonts[name]]
            elif name.lower() in _BUNDLED:
                return default_family()
            else:
                from grove_ui.text import system

                files = list(system.family(name))
            label = name[0] if isinstance(name, File) else name
            problems += (f"the font '{label}': {why}" for why in map(flaw, files) if why)
        except ValueError as error:
            problems.append(str(error))
            return ()
        return tuple(filter(has_ink, files))

    def _open(self, path: str, weight: int | None, italic: bool | None, smooth: bool) -> FontFile:
        assets, face = self._assets, (path, weight, italic, smooth)
        file = _open_files.get(key := (face, assets.stamp(path)))
        if file is None or any(assets.stamp(page) != was for page, was in file.pages.items()):
            self._files.pop(face, None)
            used = sum(other.nbytes for other in self._files.values())
            if used > FONT_BYTES:
                raise ValueError(f"a UI's fonts are limited to {FONT_BYTES // 2**20} MB in all")
            file = load_font(path, assets, weight=weight, italic=bool(italic), smooth=smooth)
        self._files[face] = _open_files[key] = file
        return file


def _why_unknown(name: str | File, theme: Theme, has_other: bool) -> str | None:
    """A list may name families that only some computers have, so only its slips are reported."""
    from grove_ui.text.system import GENERIC

    if isinstance(name, File) or name.lower() in GENERIC:  # the player's computer may have none
        return None
    if name.lower().endswith(_OTHER_FORMATS):
        return f"'{name[:60]}' is not read; use a TTF, OTF, TTC, OTB, WOFF or BMFont file"
    advice = suggest(name, [*theme.fonts, "Inter", "sans-serif", *GENERIC])
    if has_other and not advice:
        return None
    return f"the font family '{name[:60]}' is neither in the theme nor installed{advice}"
