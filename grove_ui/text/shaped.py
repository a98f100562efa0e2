"""Text that has been cut into unbreakable units and shaped, but not yet wrapped."""

from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from grove_ui.text import scripts
from grove_ui.text.font import TOLERANCE, Font, Word
from grove_ui.text.quads import moved
from grove_ui.text.scripts import BLANKS, NEWLINES, SOFT_HYPHEN

OBJECT = "\ufffc"  # the character that stands for an inline picture
_advance, _width, _quads = itemgetter(0), itemgetter(1), itemgetter(2)


class Inline(NamedTuple):
    """A picture in a line, in device pixels. Its quads are placed from its top left corner."""

    width: float
    height: float
    quads: bytes


class Span(NamedTuple):
    """A stretch of text with one look. With `inline`, its text is `OBJECT`."""

    text: str
    font: Font
    tint: int = 0  # RGBA8, or 0 for the colour of the whole text
    rules: tuple[str, ...] = ()  # underline, line-through, overline
    inline: Inline | None = None


class Piece(NamedTuple):
    """Part of a unit with one look and one direction. An odd level reads from the right."""

    start: int
    text: str
    level: int
    span: Span
    word: Word

    def advances(self) -> list[tuple[int, float]]:
        """The length and advance of each grapheme."""
        if self.span.inline:
            return [(len(self.text), self.word[0])]
        cells = self.span.font.advances(self.text, bool(self.level & 1))
        if cells:  # a last space has taken up any rounding, and any stretch
            cells[-1] = cells[-1][0], self.word[0] - sum(advance for _, advance in cells[:-1])
        return cells

    def extent(self) -> tuple[float, float]:
        """How far it needs the line to reach above and below the baseline."""
        font, inline = self.span.font, self.span.inline
        if inline:
            above = _inline_rise(inline, font)
            return above, inline.height - above
        return font.baseline, font.pitch - font.baseline


def make_piece(start: int, text: str, level: int, span: Span) -> Piece:
    if span.inline and text:
        width, _, quads = span.inline
        word = width, width, moved(quads, 0, -_inline_rise(span.inline, span.font))
    else:
        word = span.font.words[level & 1][text]
    return Piece(start, text, level, span, word)


def _inline_rise(inline: Inline, font: Font) -> int:
    return round((inline.height + font.cap_height) / 2)  # centred on the capitals


class Shaped:
    """Lengths are in device pixels. A block is the text between two forced line breaks."""

    __slots__ = (
        "_offsets", "_pieces", "bases", "blocks", "chunks", "edges", "font", "rtl", "spans",
        "text", "units", "widths",
    )  # fmt: skip

    def __init__(
        self, text: str, units: list[str], font: Font, spans: Sequence[Span], rtl: bool
    ) -> None:
        self.text, self.units, self.font, self.spans, self.rtl = text, units, font, spans, rtl
        self._offsets: list[int] | None = None
        self._pieces: list[list[Piece]] | None = None
        self.blocks = [len(units)]  # the unit after each block
        printable = text.isprintable()
        if not printable:
            ends = enumerate(units[:-1], 1)
            self.blocks[:0] = [index for index, unit in ends if unit[-1] in NEWLINES]
        self.bases = [0] * len(self.blocks)  # each block's embedding level
        self.chunks: list[bytes] | None = None  # each unit's quads, if all have one look
        if spans or scripts.has_right_to_left(text):
            self._pieces = self._itemise()
            words = list(map(_measure, self._pieces))
        else:
            words = list(map(font.words[0].__getitem__, units))
            self.chunks = list(map(_quads, words))
        self.edges: list[float] = list(accumulate(map(_advance, words), initial=0.0))
        self.widths: list[float] = list(map(_width, words))  # of a unit that ends a line
        if not printable and SOFT_HYPHEN in text:
            self.chunks = None
            for index, unit in enumerate(units[:-1]):
                if unit[-1] == SOFT_HYPHEN:
                    self.widths[index] += self.pieces(index, index + 1)[-1].span.font.words[0]["-"][
                        0
                    ]

    @property
    def offsets(self) -> list[int]:
        """The index in the text of each unit, and then the text's length."""
        if self._offsets is None:
            self._offsets = list(accumulate(map(len, self.units), initial=0))
        return self._offsets

    def pieces(self, first: int, last: int) -> list[Piece]:
        """The pieces of a range of units, in logical order."""
        if self._pieces is not None:
            return [piece for unit in self._pieces[first:last] for piece in unit]
        span, offsets = Span("", self.font), self.offsets
        return [make_piece(offsets[at], self.units[at], 0, span) for at in range(first, last)]

    def split_to_fit(self, room: float) -> "Shaped":
        """A copy in which units wider than `room` are cut between graphemes."""
        units = []
        for index, unit in enumerate(self.units):
            start = end = 0
            if self.widths[index] > room + TOLERANCE:
                used, ink = 0.0, len(unit.rstrip(BLANKS))
                for piece in self.pieces(index, index + 1):
                    for length, advance in piece.advances():
                        if start < end < ink and used + advance > room:
                            units.append(unit[start:end])
                            start, used = end, 0.0
                        used += advance
                        end += length
            units.append(unit[start:])
        return Shaped(self.text, units, self.font, self.spans, self.rtl)

    def _level_runs(self) -> list[tuple[int, int]]:
        if not scripts.has_right_to_left(self.text):
            return [(len(self.text), 0)]
        from grove_ui.text import direction

        runs, start = [], 0
        for block, last in enumerate(self.blocks):
            text = self.text[start : self.offsets[last]]
            self.bases[block] = base = direction.base_level(text, self.rtl) if text else self.rtl
            runs += [(start + end, level) for end, level in direction.level_runs(text, base)]
            start += len(text)
        return runs

    def _itemise(self) -> list[list[Piece]]:
        """Cut each unit wherever the span or the level changes."""
        levels = iter(self._level_runs())
        spans = iter(self.spans or [Span(self.text, self.font)])
        span, level = Span("", self.font), 0
        start = span_end = level_end = 0
        units = []
        for unit in self.units:
            pieces, unit_end = [], start + len(unit)
            while start < unit_end:
                while span_end <= start:
                    span = next(spans)
                    span_end += len(span.text)
                while level_end <= start:
                    level_end, level = next(levels)
                end = min(unit_end, span_end, level_end)
                pieces.append(make_piece(start, self.text[start:end], level, span))
                start = end
            units.append(pieces or [make_piece(start, "", 0, Span("", self.font))])
        return units


def _measure(pieces: list[Piece]) -> Word:
    if len(pieces) == 1:
        return pieces[0].word
    advance = width = 0.0
    for piece in pieces:
        if piece.word[1]:
            width = advance + piece.word[1]
        advance += piece.word[0]
    return advance, width, b""
