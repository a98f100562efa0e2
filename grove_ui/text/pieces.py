"""Spans of text, and the pieces that they are shaped in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from grove_ui.text import scripts
from grove_ui.text.font import ALONE, TOLERANCE, Context, Font, Word
from grove_ui.text.quads import moved
from grove_ui.text.scripts import BLANKS, SOFT_HYPHEN

OBJECT = "\ufffc"  # the character that stands for an inline picture
_CONTEXT = 5  # characters; HarfBuzz looks no further
_ELLIPSIS = "…"

Rooms = tuple[float, float]  # widths in device pixels: from the first, up to the second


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

    def extent(self) -> tuple[float, float]:
        """How far it needs the line to reach above and below the baseline."""
        font, inline = self.font, self.inline
        if inline:
            above = _inline_rise(inline, font)
            return above, inline.height - above
        return font.baseline, font.pitch - font.baseline


class Piece(NamedTuple):
    """Part of a unit with one font and one direction. An odd level reads from the right.

    Colours and rules may change inside it, so that they change no shape: see `Styled.spans_of`.
    """

    start: int
    text: str
    level: int
    span: Span
    word: Word
    context: Context = ALONE

    def advances(self) -> list[tuple[int, float]]:
        """The length and advance of each grapheme."""
        if self.span.inline:
            return [(len(self.text), self.word[0])]
        cells = self.span.font.advances(self.text, bool(self.level & 1), self.context)
        if cells:  # a last space has taken up any rounding, and any stretch
            cells[-1] = cells[-1][0], self.word[0] - sum(advance for _, advance in cells[:-1])
        return cells


def make_piece(whole: str, start: int, end: int, level: int, span: Span) -> Piece:
    text, context = whole[start:end], ALONE
    if span.inline and text:
        width, _, quads = span.inline
        word = width, width, moved(quads, 0, -_inline_rise(span.inline, span.font))
        return Piece(start, text, level, span, word)
    if not text.isascii():
        before = whole[max(start - _CONTEXT, 0) : start] if scripts.may_join(whole, start) else ""
        context = before, whole[end : end + _CONTEXT] if scripts.may_join(whole, end) else ""
    return Piece(start, text, level, span, span.font.word(text, level & 1, context), context)


def _inline_rise(inline: Inline, font: Font) -> int:
    return round((inline.height + font.cap_height) / 2)  # centred on the capitals


class Styled:
    """A text and its spans, of which there are none if it has one look throughout."""

    __slots__ = ("_span_ends", "font", "spans", "text")

    def __init__(self, text: str, font: Font, spans: Sequence[Span]) -> None:
        self.text, self.font, self.spans = text, font, spans
        self._span_ends = list(accumulate([len(span.text) for span in spans])) if spans else []

    def spans_of(self, piece: Piece) -> list[tuple[int, Span]]:
        """The spans that a piece lies in, each with where in the piece it ends."""
        start, length, ends = piece.start, len(piece.text), self._span_ends
        if not ends:
            return [(length, piece.span)]
        last = bisect_left(ends, start + length)
        if not length:  # a hyphen or an ellipsis looks like the letter before it
            return [(0, piece.span if self.spans[last].inline else self.spans[last])]
        if not last or ends[last - 1] <= start:
            return [(length, self.spans[last])]
        found = range(bisect_right(ends, start), last + 1)
        return [(min(ends[at] - start, length), self.spans[at]) for at in found]

    def _font_runs(self) -> list[tuple[int, Span]]:
        """Where each picture, and each stretch of one font, ends; and its first span."""
        runs: list[tuple[int, Span]] = []
        for end, span in zip(self._span_ends, self.spans, strict=True):
            if runs and span.font is runs[-1][1].font and not (span.inline or runs[-1][1].inline):
                span = runs.pop()[1]
            runs.append((end, span))
        return runs or [(len(self.text), Span("", self.font))]

    def itemise(self, units: list[str], level_runs: list[tuple[int, int]]) -> list[list[Piece]]:
        """Cut each unit wherever the font or the level changes."""
        text, levels, runs = self.text, iter(level_runs), iter(self._font_runs())
        span, level = Span("", self.font), 0
        start = span_end = level_end = 0
        itemised = []
        for unit in units:
            pieces, unit_end = [], start + len(unit)
            while start < unit_end:
                while span_end <= start:
                    span_end, span = next(runs)
                while level_end <= start:
                    level_end, level = next(levels)
                end = min(unit_end, level_end)
                if span_end < end:  # a letter keeps its marks, and an emoji its parts, in its font
                    whole = span_end if span.inline else scripts.grapheme_end(text, start, span_end)
                    end = min(end, whole)
                pieces.append(make_piece(text, start, end, level, span))
                start = end
            itemised.append(pieces or [make_piece(text, start, start, 0, Span("", self.font))])
        return itemised


def measure_unit(pieces: list[Piece]) -> tuple[float, float]:
    """Its advance, and its width at the end of a line."""
    advance = width = 0.0
    for piece in pieces:
        if piece.word[1]:
            width = advance + piece.word[1]
        advance += piece.word[0]
    if piece.text[-1:] == SOFT_HYPHEN:
        width += piece.span.font.word("-")[0]
    return advance, width


def split_blanks(pieces: list[Piece], base: int) -> tuple[list[Piece], list[Piece]]:
    """Part a line from its trailing blanks, which take the paragraph's direction (rule L1)."""
    blanks: list[Piece] = []
    while pieces and (not pieces[-1].text or pieces[-1].text[-1] in BLANKS):
        start, text, level, span, (advance, width, chunk), context = pieces.pop()
        ink = text.rstrip(BLANKS)
        blanks.append(
            Piece(start + len(ink), text[len(ink) :], base, span, (advance - width, 0, b""))
        )
        if ink:
            pieces.append(Piece(start, ink, level, span, (width, width, chunk), context))
    return pieces, blanks[::-1]


def elide(text: str, pieces: list[Piece], room: float, base: int) -> tuple[list[Piece], Rooms]:
    """As many graphemes as leave room for an ellipsis, and then the ellipsis.

    Also returns the rooms in which a line that is shortened at all is shortened just so.
    """
    kept: list[Piece] = []
    pen, low, high = -TOLERANCE, 0.0, inf
    for piece in pieces:
        needed = pen + piece.span.font.word(_ELLIPSIS)[0]
        if needed + piece.word[0] <= room:
            kept.append(piece)
            pen, low = pen + piece.word[0], max(low, needed + piece.word[0])
            continue
        length, high = 0, needed + piece.word[0]
        for size, advance in piece.advances():
            needed += advance
            if needed > room:
                high = min(high, needed)
                break
            length, low = length + size, max(low, needed)
        if length:
            kept.append(
                make_piece(text, piece.start, piece.start + length, piece.level, piece.span)
            )
        break
    kept, _ = split_blanks(kept, base)
    last = kept[-1] if kept else pieces[0]._replace(text="")
    return [*kept, mark(_ELLIPSIS, last, base)], (low, high)


def mark(text: str, after: Piece, level: int) -> Piece:
    """A piece that is drawn but is no part of the text."""
    span = after.span._replace(inline=None, tint=0) if after.span.inline else after.span
    return Piece(after.start + len(after.text), "", level, span, span.font.word(text))
