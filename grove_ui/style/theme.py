"""Themes: tokens, styles, animations, fonts and sounds, each built on another."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from grove_ui import stock
from grove_ui.document.assets import Assets
from grove_ui.document.reading import FILE_SUFFIXES, read
from grove_ui.document.source import Source
from grove_ui.document.wording import unknown_key
from grove_ui.errors import Diagnostic, LayoutError, suggest
from grove_ui.style.backgrounds import image_name
from grove_ui.style.fonts import FONT_SUFFIXES, WEIGHT
from grove_ui.style.kinds import BOOLEAN, FILE, choice, refusal, shown
from grove_ui.style.properties import expand
from grove_ui.style.sheets import Keyframes, Sheet, SheetReader
from grove_ui.style.tokens import NAME, Tokens
from grove_ui.style.types import File
from grove_ui.style.words import LONGEST, check_keys

STOCK_THEMES = ("dark", "light", "high-contrast", "pixel")
DEFAULT_THEME = "dark"  # the base of all others, so that stock controls always find their tokens
SECTIONS = (
    *("$schema", "version", "extends", "tokens", "fonts", "styles", "animations", "sounds"),
    *("defaults", "pixel_art"),
)
LONGEST_CHAIN = 32  # themes extending themes, or tokens naming tokens
# A theme's values for these must suit the stock controls. No name is ever added here: a theme may
# be older than a later token, and have a use of its own for that name.
_OLDEST_TOKENS = (
    "accent", "accent_hover", "accent_pressed", "accent_soft", "accent_text", "background",
    "border", "border_strong", "caret", "control", "control_border", "control_disabled",
    "control_height", "control_hover", "control_padding", "control_pressed", "danger",
    "danger_hover", "danger_pressed", "danger_text", "disabled_opacity", "duration",
    "duration_fast", "duration_slow", "field", "field_border", "field_border_hover", "focus",
    "focus_offset", "focus_width", "font", "font_2xl", "font_lg", "font_md", "font_mono", "font_sm",
    "font_xl", "font_xs", "hover", "icon_size", "line_width", "link", "mark_size", "on_accent",
    "on_danger", "on_success", "on_tooltip", "on_warning", "overlay", "placeholder", "pressed",
    "radius", "radius_full", "radius_lg", "radius_sm", "row_height", "scrollbar", "scrollbar_hover",
    "scrollbar_size", "selected", "selection", "shadow_control", "shadow_dialog", "shadow_popup",
    "space_2xl", "space_lg", "space_md", "space_sm", "space_xl", "space_xs", "stripe", "success",
    "success_text", "surface", "surface_raised", "surface_sunken", "text", "text_disabled",
    "text_muted", "thumb", "tooltip", "track", "warning", "warning_text",
)  # fmt: skip

_Take = Callable[[dict[str, Any], str], None]  # reads one entry of a section, or raises ValueError


class FontSource(NamedTuple):
    """One face of a family. What is None is read from the file."""

    path: str
    weight: int | None = None
    italic: bool | None = None
    smooth: bool = True


class _Token(NamedTuple):
    """A token as it was written, and where."""

    raw: Any
    reader: SheetReader
    section: dict[str, Any]


class Theme:
    """Never changed once loaded. Themes that look the same are equal."""

    def __init__(self, name: str, base: "Theme | None") -> None:
        self.name = name  # of a stock theme, or else the file's path
        self.tokens = Tokens()
        self.sheet: Sheet = base.sheet if base else ()
        self.defaults: Sheet = base.defaults if base else ()  # weaker than stock controls' rules
        self.animations: dict[str, Keyframes] = dict(base.animations) if base else {}
        self.fonts: dict[str, tuple[FontSource, ...]] = dict(base.fonts) if base else {}
        self.sounds: dict[str, str] = dict(base.sounds) if base else {}  # paths, by cue
        self.pixel_art: bool = base.pixel_art if base else False
        self.written: dict[str, _Token] = dict(base.written) if base else {}

    def __eq__(self, other: object) -> bool:
        shown_parts = ("tokens", "sheet", "defaults", "animations", "fonts", "sounds", "pixel_art")
        return self is other or (
            isinstance(other, Theme)
            and all(getattr(self, part) == getattr(other, part) for part in shown_parts)
        )

    def __hash__(self) -> int:
        return hash(len(self.tokens))

    def __repr__(self) -> str:
        return f"<Theme {self.name}>"


@cache
def stock_theme(name: str = DEFAULT_THEME) -> Theme:
    assets = Assets()
    source = read(str(stock.folder("themes") / f"{name}.yaml"), assets)
    base = None if name == DEFAULT_THEME else stock_theme(source.data.get("extends", DEFAULT_THEME))
    return _ThemeBuilder(name, source, source.data, base, assets).build(check=False)


def load_theme(
    reference: "str | os.PathLike[str] | Theme", assets: Assets, folder: str | None = None
) -> Theme:
    """A stock theme by name, or a file.

    Raises ValueError if there is no such theme, and LayoutError if it has mistakes.
    """
    return _load(reference, assets, folder, ())


def read_theme(source: Source, container: dict[str, Any], key: str, assets: Assets) -> Theme:
    """The theme that `container[key]` names or spells out. Raises LayoutError."""
    return _referenced(source, container, key, assets, ())


def _referenced(
    source: Source, container: dict[str, Any], key: str, assets: Assets, chain: tuple[str, ...]
) -> Theme:
    reference = container.get(key)
    try:
        if isinstance(reference, dict) and key != "extends":
            return _extend(source, reference, assets, chain)
        return _load(reference or DEFAULT_THEME, assets, source.folder, chain)
    except ValueError as error:
        raise LayoutError([source.error(container, key, str(error))]) from None


def _load(reference: Any, assets: Assets, folder: str | None, chain: tuple[str, ...]) -> Theme:
    if isinstance(reference, Theme):
        return reference
    if not isinstance(reference, str | os.PathLike):
        raise refusal("a stock theme's name or a file's path", reference)
    name = os.fspath(reference)
    if name in STOCK_THEMES:
        return stock_theme(name)
    if not name.lower().endswith(FILE_SUFFIXES):
        choices = f"; use {', '.join(STOCK_THEMES)} or a file such as {name}.yaml"
        advice = suggest(name.lower(), STOCK_THEMES) or choices
        raise ValueError(f"unknown theme {shown(name)}{advice}")
    path = assets.resolve(name, folder)
    if path in chain or len(chain) > LONGEST_CHAIN:
        names = " -> ".join(os.path.basename(link) for link in (*chain, path))  # noqa: PTH119
        raise ValueError(f"themes extend each other in a cycle: {names}")
    assets.require(path)
    source = read(path, assets)
    if not isinstance(source.data, dict):
        message = str(refusal("a theme: a mapping with tokens, fonts or styles", source.data))
        raise LayoutError([source.position().report(message)])
    return _extend(source, source.data, assets, (*chain, path))


def _extend(source: Source, data: dict[str, Any], assets: Assets, chain: tuple[str, ...]) -> Theme:
    base = _referenced(source, data, "extends", assets, chain)
    return _ThemeBuilder(source.path, source, data, base, assets).build(check=True)


class _ThemeBuilder:
    """Lays one file's sections over a base theme."""

    def __init__(
        self, name: str, source: Source, data: dict[str, Any], base: Theme | None, assets: Assets
    ) -> None:
        self.theme = Theme(name, base)
        self.data = data
        self.assets = assets
        self.problems: list[Diagnostic] = []
        self.reader = SheetReader(source, self.problems)
        self.resolving: list[str] = []

    def build(self, check: bool) -> Theme:
        theme, reader, data = self.theme, self.reader, self.data
        for key in data:
            if key not in SECTIONS:
                message = unknown_key(key, SECTIONS, " in a theme")
                self.problems.append(reader.source.key_error(data, key, message))
        theme.sheet += reader.rules(data)
        theme.defaults += reader.rules(data, "defaults")
        theme.animations |= reader.animations(data)
        self._each("fonts", "a mapping of family names to font files", self._family)
        self._each("sounds", "a mapping of cues to sound files", self._sound)
        self._each("tokens", "a mapping of names to values", self._note_token)
        self._try(data, "pixel_art", self._pixel_art)
        for name in theme.written:
            self._resolve(name)
        if check:
            self._check()
        if self.problems:
            raise LayoutError(dict.fromkeys(self.problems))
        return theme

    def _each(self, key: str, expected: str, take: _Take) -> None:
        section = self.reader.mapping(self.data, key, expected)
        for name in section:
            self._try(section, name, take)

    def _try(self, section: dict[str, Any], name: str, take: _Take) -> None:
        try:
            take(section, name)
        except ValueError as error:
            self.reader.complain(section, name, error)

    def _path(self, raw: Any) -> str:
        file = FILE.parse(raw, self.reader.source.folder)
        if file is None:
            raise refusal("a file's path", raw)
        path = self.assets.resolve(*file)
        self.assets.require(path)
        return path

    def _pixel_art(self, section: dict[str, Any], name: str) -> None:
        self.theme.pixel_art = BOOLEAN.parse(section.get(name, self.theme.pixel_art), "")

    def _sound(self, section: dict[str, Any], cue: str) -> None:
        if section[cue] in (None, "none"):
            self.theme.sounds.pop(cue, None)
        else:
            self.theme.sounds[cue] = self._path(section[cue])

    def _family(self, section: dict[str, Any], name: str) -> None:
        faces = section[name] if isinstance(section[name], list) else [section[name]]
        self.theme.fonts[name] = tuple(map(self._face, faces))

    def _face(self, raw: Any) -> FontSource:
        if not isinstance(raw, dict):
            return FontSource(self._path(raw))
        check_keys(raw, "src", "weight", "style", "smooth")
        slant = choice("normal", "italic").parse(raw["style"], "") if "style" in raw else None
        return FontSource(
            self._path(raw.get("src")),
            WEIGHT.parse(raw["weight"], "") if "weight" in raw else None,
            slant and slant == "italic",
            BOOLEAN.parse(raw.get("smooth", True), ""),
        )

    def _note_token(self, section: dict[str, Any], name: str) -> None:
        if not NAME.fullmatch(f"${name}"):
            raise ValueError("a token's name is letters, digits, _ and -, and has no $ here")
        if section[name] is None:
            raise ValueError(f"the token '{name}' has no value")
        raw = _anchored(section[name], self.reader.source.folder)
        self.theme.written[name] = _Token(raw, self.reader, section)

    def _resolve(self, name: str) -> None:
        """Work out a token, after those that it names."""
        tokens, written = self.theme.tokens, self.theme.written
        if name in tokens:
            return
        raw = written[name].raw
        try:
            if name in self.resolving or len(self.resolving) > LONGEST_CHAIN:
                chain = " -> ".join([*self.resolving, name])
                raise ValueError(f"tokens name each other in a cycle: {chain}")
            self.resolving.append(name)
            for other in NAME.findall(str(raw)):
                if other in written:
                    self._resolve(other)
            self.resolving.pop()
            value = tokens.substitute(raw)
            if value is not raw and len(str(value)) > LONGEST:
                raise ValueError("the token's value is too long")
            tokens.setdefault(name, value)
        except ValueError as error:
            self._blame_token(name, error)

    def _blame_token(self, name: str, message: object) -> None:
        _, reader, section = self.theme.written[name]
        self.problems.append(reader.source.error(section, name, str(message)))
        self.theme.tokens[name] = None  # so that each use of it is not reported as well

    def _check(self) -> None:
        theme, defaults = self.theme, stock_theme().tokens
        for name in _OLDEST_TOKENS:
            if theme.written[name].reader is self.reader:
                try:
                    expand(_typical_use(name, defaults[name]), theme.tokens[name], theme.tokens)
                except ValueError as error:
                    self._blame_token(name, f"${name}: {error}")
        self.reader.check(theme, self.assets)


def _typical_use(name: str, default: Any) -> str:
    """A property that takes the same values as this stock token, which stock controls rely on."""
    if name.startswith("shadow"):
        return "box_shadow"
    if name.startswith("duration"):
        return "transition"
    if name.startswith("font"):
        return "font_family" if isinstance(default, str) else "font_size"
    return "background" if isinstance(default, str) else "margin"


def _anchored(raw: Any, folder: str) -> Any:
    """A token's value with its paths tied to the theme's folder, wherever it is used."""
    if isinstance(raw, dict):
        return {key: _anchored(item, folder) for key, item in raw.items()}
    if isinstance(raw, list):
        return [_anchored(item, folder) for item in raw]
    if isinstance(raw, str) and "$" not in raw and "," not in raw:
        if raw.lower().endswith((*FONT_SUFFIXES, ".frag", ".glsl")):
            return File(raw, folder)
        if name := image_name(raw):
            return File(name, folder)
    return raw
