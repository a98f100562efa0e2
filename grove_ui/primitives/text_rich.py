"""What the tags of `markup: true` mean."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from grove_ui.core.tree import Element
from grove_ui.primitives.image_sources import ImageSources
from grove_ui.primitives.text_links import Link
from grove_ui.primitives.text_look import TextLook, find_families
from grove_ui.scene import boxes, images
from grove_ui.scene.store import Store, pack_color
from grove_ui.style.kinds import number, to_seconds
from grove_ui.style.properties import expand
from grove_ui.style.relative import Relative
from grove_ui.style.types import File
from grove_ui.text import Font, Inline, Span, icons, markup
from grove_ui.text.font import Label
from grove_ui.text.quads import QUAD

_LINK_COLORS = ("$link", "$accent", "#4c9aff")
_GREY = 0xFF909090  # lights a word on any background
_PICTURE_HEIGHT = 1.2  # of the font size, so that a picture fits an ordinary line
_ICON_HEIGHT = 1.1
_RULES = {"u": "underline", "link": "underline", "tip": "underline", "s": "line-through"}
_FACTORS = {"wave": number(0, 20), "shake": number(0, 20), "speed": number(0.01, 1000)}


class Ink(NamedTuple):
    """How a stretch is drawn. While a text that moves is laid out, its tints number these."""

    tint: int = 0
    wave: float = 0.0
    shake: float = 0.0


class RichText:
    """Parsed once, and set at any size."""

    def __init__(self, text: str, element: Element, look: TextLook) -> None:
        self._tree, self._folder, self._look = element.tree, element.template.folder, look
        self._cascade, self._element = element.tree.cascade, element
        self._sampling = boxes.sampling_of(element.computed)
        self._values: dict[tuple[str, str], Any] = {}
        self._fonts: dict[tuple[Any, ...], Font] = {(look.size, False, False, ()): look.font}
        self.problem: str | None = None  # the first value of a tag that cannot be used
        self._look.font.meter.spend(len(text) / 10 + 5 * text.count("["))
        self._markup = markup.Markup(text, self._convert)
        self._read_stretches()

    def refill(self, text: str) -> bool:
        """Take another text if it has the same tags, as when only a bound value in it is new."""
        if self.problem or not self._markup.refill(text):
            return False
        self._look.font.meter.spend(len(text) / 10 + text.count("["))
        self._read_stretches()
        return True

    def _read_stretches(self) -> None:
        look = self._look
        self._written = self._stretches = self._markup.stretches
        if look.casing:
            self._stretches, before = [], ""
            for part, tags in self._written:
                self._stretches.append((look.casing.of(part, before), tags))
                before = before[-2:] + part
        self.links: list[Link] = []
        self.pauses: dict[int, float] = {}  # seconds to wait, by index in the text
        self.speeds: dict[int, float] = {}  # how many times as fast it types, from each index on
        self.inks: dict[Ink, int] | None = None  # each with its number, if any of the text moves
        self.breaks: list[int] = []  # where the typewriter starts a page
        index, speed = 0, 1.0
        for part, tags in self._stretches:
            start, index = index, index + len(part)
            if tags.get("speed", 1.0) != speed:
                self.speeds[start] = speed = tags.get("speed", 1.0)
            if "wave" in tags or "shake" in tags:
                self.inks = {}
            target, tip = tags.get("link", ""), tags.get("tip", "")
            if target or tip:
                if self.links and self.links[-1][1:4] == (start, target, tip):
                    start = self.links.pop().start
                lit = self._link_tint if self._tints_links else _GREY
                self.links.append(Link(start, index, target, tip, lit))
            if tip:
                self._tree.on_prop["tooltip"](self._element)
            if "page" in tags:
                self.breaks.append(index)
            if "pause" in tags:
                self.pauses[index] = self.pauses.get(index, 0.0) + tags["pause"]
        self._length = index

    @property
    def text(self) -> str:
        """Without its tags, and in the case that it was written in."""
        return "".join(part for part, _ in self._written)

    @property
    def is_outdated(self) -> bool:
        """Whether the tokens or files that its tags name, or their smoothing, may have changed."""
        sampling = boxes.sampling_of(self._element.computed)
        return self._cascade is not self._tree.cascade or sampling != self._sampling

    def label(self) -> Label | None:
        """All of it on one line, unless it is long or any of it can be clicked or moves."""
        if self._length > self._look.free_length or self.links or self.inks is not None:
            return None
        return self._look.label(self.spans(1))

    def spans(self, factor: float) -> list[Span]:
        return [self._span(text, tags, factor) for text, tags in self._stretches if text]

    def _convert(self, tag: str, value: str) -> Any:
        if (tag, value) not in self._values:
            self._look.font.meter.spend(100)
            try:
                self._values[tag, value] = self._value(tag, value)
            except ValueError as error:
                self._look.font.meter.spend(10_000)  # for the search for a suggestion
                self._values[tag, value] = None
                self.problem = self.problem or f"in [{tag}={value[:60]}]: {error}"
        return self._values[tag, value]

    def _value(self, tag: str, value: str) -> Any:
        if tag == "color":
            return pack_color(self._parsed("color", value))
        if tag == "size":
            return self._parsed("font_size", value)
        if tag == "icon":
            return icons.icon_name(value)
        if tag == "pause":
            return to_seconds(value)
        if tag in ("link", "tip"):
            return value
        if tag in _FACTORS:
            return _FACTORS[tag].parse(value, "")
        if tag == "font":
            families, problem = find_families(self._tree, self._parsed("font_family", value))
            self.problem = self.problem or problem
            return families
        return self._tree.service(ImageSources).find(File(value, self._folder)).picture

    def _parsed(self, name: str, value: str) -> Any:
        [(_, parsed)] = expand(name, value, self._tree.tokens, self._folder)
        if type(parsed) is not Relative:
            return parsed
        if not parsed.declaration.units <= {"em", "rem", "%"}:
            raise ValueError("a tag can be relative only to a font size, in em, rem or %")
        return self._tree.cascade.absolute(parsed, {"font_size": self._look.size})

    def _span(self, text: str, tags: Mapping[str, Any], factor: float) -> Span:
        if not tags and factor == 1 and self.inks is None:
            return Span(text, self._look.font)
        size = tags.get("size", self._look.size) * factor
        key = size, "b" in tags, "i" in tags, tags.get("font", ())
        font = self._fonts.get(key) or self._fonts.setdefault(key, self._look.variant(*key))
        tint = tags.get("color") or (self._link_tint if "link" in tags and self._tints_links else 0)
        if self.inks is not None:
            ink = Ink(tint, float(tags.get("wave", 0)), float(tags.get("shake", 0)))
            tint = self.inks.setdefault(ink, len(self.inks) + 1)
        rules = tuple([_RULES[tag] for tag in tags if tag in _RULES])
        inline = _inline(tags, font, self._tree.scene.store, self._sampling)
        return Span(text, font, tint, rules, inline)

    @cached_property
    def _tints_links(self) -> bool:
        """A theme's link colour is for its surfaces, and a tooltip is often their opposite."""
        return all(each.aria_role != "tooltip" for each in self._element.ancestors())

    @cached_property
    def _link_tint(self) -> int:
        for color in _LINK_COLORS:
            try:
                return pack_color(self._parsed("color", color))
            except ValueError:
                continue  # the theme has no such token
        return 0


def _inline(tags: Mapping[str, Any], font: Font, store: Store, sampling: int) -> Inline | None:
    if "icon" in tags:
        side = round(font.size * _ICON_HEIGHT)
        return Inline(
            side, side, icons.icon_quad(tags["icon"], side, font.glyphs, font.style.smooth)
        )
    if "img" in tags:
        picture, height = tags["img"], round(font.size * _PICTURE_HEIGHT)
        width = max(1, round(height * picture.size[0] / picture.size[1]))
        record = images.record(store, picture, None, images.InText(width, height, sampling))
        return Inline(width, height, QUAD.pack(0, 0, record, 0))
    return None
