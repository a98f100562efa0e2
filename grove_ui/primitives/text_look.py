"""From a widget's computed style to the font, flow and effects that its text is set with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any
from weakref import ref

from grove_ui.bounded import BoundedDict
from grove_ui.core.tree import Element
from grove_ui.primitives.text_budget import TextBudget
from grove_ui.primitives.text_fonts import Fonts, Found, Names
from grove_ui.scene.store import pack_color
from grove_ui.style.properties import DEFAULTS
from grove_ui.text import Family, Flow, Font, Span, TextStyle
from grove_ui.text.font import LABEL_LENGTH, Label
from grove_ui.text.outlines import Layer, make_layer, with_layers
from grove_ui.text.pieces import Rooms

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

_NAMES = (
    "direction", "font_family", "font_size", "font_smooth", "font_style", "font_variant_numeric",
    "font_weight", "letter_spacing", "line_clamp", "line_height", "min_font_size", "overflow_wrap",
    "text_align", "text_decoration", "text_outline", "text_overflow", "text_shadow",
    "text_transform", "text_wrap",
)  # fmt: skip
_DEFAULTS = [DEFAULTS[name] for name in _NAMES]
_REMEMBERED = 512
_MOST_KEPT_SPANS = 6  # a label with more would take up much more than its cache counts


class TextLook:
    """What the text properties come to. It is shared by all the widgets that have the same."""

    def __init__(self, tree: Tree, values: Mapping[str, Any]) -> None:
        self._tree, self._values = tree, values
        self._families, self.problem = find_families(tree, values["font_family"])
        self.size: float = values["font_size"]
        self.font = self.variant(self.size)
        self.casing = None
        if values["text_transform"] != "none":
            from grove_ui.text.casing import casing_of

            self.casing = casing_of(values["text_transform"], tree.reactor.translator.locale)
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
        self.least_share = self.least_size / self.size if self.shrinks else 1.0
        self.share = flow.share
        self.layers = _layers(values, tree.scale)
        # A guess at the work that one character takes, if its glyph is new.
        reach = max([2 * spread + 3 * blur for _, _, spread, blur, _ in self.layers], default=0)
        self.steps = (4 + (self.font.size + reach) ** 2 / 200) * (1 + len(self.layers))
        # A text up to this long costs no more than any other widget, and so is not counted.
        is_light = not self.layers or (len(self.layers) <= 2 and self.steps < 100)
        self.free_length = LABEL_LENGTH // max(1, len(self.layers)) if is_light else 0
        # Whether it may be narrower than its longest word.
        self.may_narrow = self.shrinks or flow.ellipsis or flow.overflow_wrap == "anywhere"
        # Whether even a single word's quads depend on the size of its box.
        self.needs_box = self.shrinks or flow.ellipsis or not flow.keeps_words
        self.is_aligned = bool(self.share or flow.rtl)
        self.labels: Mapping[str, Label | None] = self.font.labels
        if self.layers or flow.rules:
            self.labels = self.font.decorated_labels((self.layers, flow.rules), self._decorated)

    def is_like(self, other: TextLook) -> bool:
        """Whether a look made from the same values still comes to the same."""
        return (self.font, self.problem, self.casing) == (other.font, other.problem, other.casing)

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
        return tree.resources.typesetter.font(style, tree.scale)

    def with_effects(self, quads: bytes) -> bytes:
        """Quads of text, with its shadows and outline behind them."""
        if not self.layers:
            return quads
        return with_layers(quads, self.layers, self.font.glyphs)

    def label(self, spans: Sequence[Span]) -> Label | None:
        """Spans on one line, with their effects."""
        if len(spans) > _MOST_KEPT_SPANS:
            return self._label(spans)
        # A cache must not keep every font alive that a tag has asked for.
        key = [(text, ref(font), tint, rules, inline) for text, font, tint, rules, inline in spans]
        return self._span_labels[tuple(key)]

    @cached_property
    def _span_labels(self) -> Mapping[tuple[Any, ...], Label | None]:
        return self.font.decorated_labels(
            (self.layers, self.flow.rules, Span),
            lambda key: self._label([Span(text, font(), *rest) for text, font, *rest in key]),
        )

    def _label(self, spans: Sequence[Span]) -> Label | None:
        line = self.one_line("".join([span.text for span in spans]), spans)
        return self._with_effects(line and line[0])

    def one_line(
        self, text: str, spans: Sequence[Span], room: float = inf
    ) -> tuple[Label, Rooms] | None:
        from grove_ui.text.one_line import one_line

        return one_line(text, spans, self.font, self.flow.rules, room)

    def _decorated(self, text: str) -> Label | None:
        if len(text) > self.free_length:  # its work must be counted
            return None
        if self.flow.rules:
            return self._label([Span(text, self.font)])
        return self._with_effects(self.font.labels[text])

    def _with_effects(self, label: Label | None) -> Label | None:
        return label and (label[0], label[1], self.with_effects(label[2]))


def text_look(element: Element) -> TextLook:
    """Call from `restyled`. The result is the same object while nothing about text has changed."""
    looks = element.tree.service(_Looks)
    look = looks.find(element.computed)
    if look.problem:
        looks.blame(element, look.problem)
    return look


def look_of(tree: Tree, values: Mapping[str, Any]) -> TextLook:
    """The same, for any computed values, which must never change."""
    return tree.service(_Looks).find(values)


def find_families(tree: Tree, names: Names) -> Found:
    return tree.service(_Looks).fonts.find(names, tree.theme)


class _Looks:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._cascade = tree, tree.cascade
        self.fonts = Fonts(tree.assets)
        tree.service(TextBudget)
        self._blamed: dict[Element, None] = {}
        self._by_identity: dict[int, tuple[TextLook, object]] = BoundedDict(_REMEMBERED)
        self._by_value: dict[tuple[Any, ...], TextLook] = BoundedDict(_REMEMBERED)
        self._earlier: dict[tuple[Any, ...], TextLook] = {}  # of the last cascade, to use again

    def find(self, computed: Mapping[str, Any]) -> TextLook:
        if self._cascade is not self._tree.cascade:  # a new theme, scale or font file
            self._cascade = self._tree.cascade
            self._by_identity.clear()
            self.fonts.forget()
            self._earlier = dict(self._by_value)
            self._by_value.clear()
        if known := self._by_identity.get(id(computed)):
            return known[0]
        key = tuple(map(computed.get, _NAMES, _DEFAULTS))
        if (look := self._by_value.get(key)) is None:
            look = TextLook(self._tree, dict(zip(_NAMES, key, strict=True)))
            earlier = self._earlier.get(key)
            look = self._by_value[key] = earlier if earlier and earlier.is_like(look) else look
        self._by_identity[id(computed)] = look, computed  # kept alive, so that its id is not reused
        return look

    def blame(self, element: Element, problem: str) -> None:
        """Report a font once, on the widget that the others inherit it from."""
        names = element.computed.get("font_family")
        while element.parent is not None and element.parent.computed.get("font_family") == names:
            element = element.parent
        self._tree.problems.report(element, "font_family", problem)
        self._blamed[element] = None
        self._tree.hooks.settled.add(self._review)

    def _review(self) -> None:
        for element in tuple(self._blamed):
            if not (element.is_mounted and self.find(element.computed).problem):
                del self._blamed[element]
                self._tree.problems.report(element, "font_family", None)


def _layers(values: Mapping[str, Any], scale: float) -> tuple[Layer, ...]:
    outline = values["text_outline"]
    width = outline.width * scale if outline else 0.0
    layers = tuple(
        make_layer(x * scale, y * scale, width + spread * scale, blur * scale, pack_color(color))
        for x, y, blur, spread, color, _ in reversed(values["text_shadow"])
    )
    return (*layers, make_layer(0, 0, width, 0, pack_color(outline.color))) if width else layers
