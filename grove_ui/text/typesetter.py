"""Owns the fonts that draw into one sink, and keeps their caches bounded and valid."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from weakref import WeakSet

from grove_ui.text.font import Budget, Font, TextStyle
from grove_ui.text.glyphs import Glyphs, GlyphSink
from grove_ui.text.meter import Meter

_FONTS = 128
_WORD_BYTES = 16 * 2**20  # some 45,000 words
_LABEL_BYTES = 4 * 2**20  # some 12,000; with many more, each look-up waits for main memory
_PREPARED_FONTS, _LARGEST_PREPARED = 8, 48
_COMMON = "0123456789etaoinshrdlcumwfgypbvkjxqz.,ETAOINSHRDLCUMWFGYPBVK"


class Typesetter:
    def __init__(self, sink: GlyphSink) -> None:
        self.meter = Meter()
        self.glyphs = Glyphs(sink, self.meter)
        self._live: WeakSet[Font] = WeakSet()
        self._recent = lru_cache(_FONTS)(self._make_font)
        # Apart, so that a stream of new labels does not push out the words they are made of.
        self._budgets = (
            Budget(_WORD_BYTES, self._forget_words),
            Budget(_LABEL_BYTES, self._forget_labels),
        )

    def font(self, style: TextStyle, scale: float = 1.0) -> Font:
        return self._recent(style, scale)

    def prepare(self) -> Iterator[None]:
        """Draw the commonest glyphs of the most used fonts ahead of need, a little in each step."""
        small = [font for font in self._live if font.size <= _LARGEST_PREPARED]
        small.sort(key=lambda font: -len(font.labels) - len(font.words[0]))
        for font in small[:_PREPARED_FONTS]:
            for character in _COMMON:
                left = self.meter.left  # a guess must not count against the text that is shown
                with suppress(ValueError):  # a glyph over its limit is reported when it is used
                    font.prepare(character)
                self.meter.left = left
                yield

    def forget(self, records: Collection[int]) -> None:
        """Drop whatever names records that the sink has evicted. Earlier paragraphs are void."""
        if had_glyphs := self.glyphs.forget(records):
            self._forget_words()
        for font in self._live:
            font.forget_labels(only_decorated=not had_glyphs)  # an underline is no glyph

    def _make_font(self, style: TextStyle, scale: float) -> Font:
        font = Font(style, scale, self.glyphs, self._budgets)
        self._live.add(font)
        return font

    def _forget_words(self) -> None:
        for font in self._live:
            font.forget_words()

    def _forget_labels(self) -> None:
        for font in self._live:
            font.forget_labels()
