"""From a widget's computed style to the font, flow and effects that its text is set with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grove_ui.paint.store import STORE, pack_color
from grove_ui.style.properties import DEFAULTS
from grove_ui.style.types import File
from grove_ui.text import Family, Flow, Font, FontFile, TextStyle, typesetter
from grove_ui.text.fontfile import default_family

if TYPE_CHECKING:
    from grove_ui.document.assets import Assets
    from grove_ui.text.effects import Layer
    from grove_ui.tree.tree import Tree
    from grove_ui.tree.widget import Widget

_NAMES = (
    "direction", "font_family", "font_size", "font_smooth", "font_style", "font_variant_numeric",
    "font_weight", "letter_spacing", "line_clamp", "line_height", "min_font_size", "overflow_wrap",
    "text_align", "text_decoration", "text_outline", "text_overflow", "text_shadow", "text_wrap",
)  # fmt: skip
_DEFAULTS = [DEFAULTS[name] for name in _NAMES]
_BUNDLED = ("inter", "sans-serif", "system-ui")
_REMEMBERED = 512
_OPEN_FILES = 64
_files: dict[tuple[object, ...], FontFile] = {}


class TextLook:
    """What the text properties come to. It is shared by all the widgets that have the same."""

    def __init__(self, tree: Tree, values: Mapping[str, Any]) -> None:
        self._tree, self._values = tree, values
        self._generation = STORE.generation
        self.problem: str | None = None  # why a font that it names is not used
        try:
            self._families = find_families(tree, values["font_family"])
        except ValueError as error:
            self._families, self.problem = (), str(error)
        self.size: float = values["font_size"]
        self.font = self.variant(self.size)
        decoration = values["text_decoration"]
        self.flow = flow = Flow(
            values["text_align"],
            values["text_wrap"],
            values["overflow_wrap"],
            rtl=values["direction"] == "rtl",
            ellipsis=values["text_overflow"] == "ellipsis",
            rules=() if decoration == "none" else (decoration,),
        )
        self.clamp: int = values["line_clamp"] or 0
        least = values["min_font_size"]
        self.least_size: float = self.size if least is None else min(max(least, 1.0), self.size)
        self.shrinks = self.least_size < self.size
        self.share = flow.share
        self.layers = _layers(values, tree.scale)
        # Whether even a single word depends on the size of its box.
        self.needs_box = bool(
            self.share or flow.rtl or flow.ellipsis or flow.overflow_wrap != "normal"
        )

    def is_like(self, other: TextLook) -> bool:
        """Whether a look made from the same values still comes to the same."""
        mine = self.font, self._generation, self.problem
        return mine == (other.font, other._generation, other.problem)

    def variant(
        self, size: float, bold: bool = False, italic: bool = False, first: tuple[Family, ...] = ()
    ) -> Font:
        """The font at another size, emphasised, or with other families before its own."""
        values, tree = self._values, self._tree
        weight, line_height = round(values["font_weight"]), values["line_height"]
        style = TextStyle(
            first + self._families,
            size,
            (700 if weight < 600 else 900) if bold else weight,
            italic or values["font_style"] != "normal",
            None if line_height is None else line_height.pixels(size),
            values["letter_spacing"],
            values["font_variant_numeric"] == "tabular-nums",
            values["font_smooth"] != "never",
            tree.reactor.translator.locale,
        )
        return typesetter(STORE).font(style, tree.scale)

    def with_effects(self, quads: bytes) -> bytes:
        """Quads of text, with its shadows and outline behind them."""
        if not self.layers:
            return quads
        from grove_ui.text.effects import with_layers

        return with_layers(quads, self.layers, self.font.glyphs)


def text_look(widget: Widget) -> TextLook:
    """Call from `restyled`. The result is the same object while nothing about text has changed."""
    look = widget.tree.service(_Looks).find(widget.computed)
    if look.problem or widget.tree.problems.current:
        widget.tree.problems.report(widget, "font_family", look.problem)
    return look


class _Looks:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._cascade = tree, tree.cascade
        self._by_identity: dict[int, tuple[TextLook, object]] = {}
        self._by_value: dict[tuple[Any, ...], TextLook] = {}
        self._earlier = self._by_value  # of the last cascade: text that keeps its look is not reset

    def find(self, computed: Mapping[str, Any]) -> TextLook:
        if self._cascade is not self._tree.cascade:  # a new theme, scale, atlas or font file
            self._cascade = self._tree.cascade
            self._by_identity.clear()
            self._earlier, self._by_value = self._by_value, {}
        if known := self._by_identity.get(id(computed)):
            return known[0]
        for cache in (self._by_identity, self._by_value):
            if len(cache) >= _REMEMBERED:
                cache.clear()
        key = tuple(map(computed.get, _NAMES, _DEFAULTS))
        if (look := self._by_value.get(key)) is None:
            look = TextLook(self._tree, dict(zip(_NAMES, key, strict=True)))
            earlier = self._earlier.get(key)
            look = self._by_value[key] = earlier if earlier and earlier.is_like(look) else look
        self._by_identity[id(computed)] = look, computed  # kept alive, so that its id is not reused
        return look


def find_families(tree: Tree, names: tuple[str | File, ...]) -> tuple[Family, ...]:
    """The files for a `font_family`. Raises ValueError if one that is named cannot be used."""
    families = tuple(filter(None, (_family(tree, name) for name in names)))
    if names and not families:
        _warn_of_unknown(names, (*tree.theme.fonts, "Inter"))
    if not families and tree.theme.fonts:
        families = (default_family(),)
    # The theme's other fonts are the first fallbacks, though not before the bundled one.
    others = [name for name in tree.theme.fonts if name not in names]
    if others:
        families += (default_family(), *(_family(tree, name) for name in others))
    return families


def _family(tree: Tree, name: str | File) -> Family:
    assets = tree.assets
    if isinstance(name, File):
        return (_open(assets, assets.resolve(*name), None, None, True),)
    if name in tree.theme.fonts:
        return tuple(_open(assets, *file) for file in tree.theme.fonts[name])
    if name.lower() in _BUNDLED:
        return default_family()
    from grove_ui.text import system

    return system.family(name)


def _open(
    assets: Assets, path: str, weight: int | None, italic: bool | None, smooth: bool
) -> FontFile:
    key = path, assets.stamp(path), weight, italic, smooth
    if key not in _files:
        data = assets.read(path)
        try:
            file = FontFile(data, weight=weight, italic=bool(italic), smooth=smooth)
        except ValueError as error:
            raise ValueError(f"cannot use '{assets.locate(path)}': {error}") from None
        if len(_files) >= _OPEN_FILES:
            del _files[next(iter(_files))]
        _files[key] = file
    return _files[key]


@lru_cache(256)  # so that it is said once
def _warn_of_unknown(names: tuple[str | File, ...], known: Iterable[str]) -> None:
    import logging

    from grove_ui.errors import suggest

    logging.getLogger("grove_ui").warning(
        "the font family '%s' is neither in the theme nor installed, so Inter is used%s",
        names[0],
        suggest(names[0], known),
    )


def _layers(values: Mapping[str, Any], scale: float) -> list[Layer]:
    outline = values["text_outline"]
    width = outline.width * scale if outline else 0.0
    layers = [
        (
            round(x * scale),
            round(y * scale),
            width + spread * scale,
            blur * scale,
            pack_color(color),
        )
        for x, y, blur, spread, color, _ in reversed(values["text_shadow"])
    ]
    return [*layers, (0, 0, width, 0.0, pack_color(outline.color))] if width else layers
