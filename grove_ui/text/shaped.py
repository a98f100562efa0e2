"""Text that has been cut into unbreakable units and shaped, but not yet wrapped."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter, sub

import numpy as np
from numpy.typing import NDArray

from grove_ui.text import scripts
from grove_ui.text.font import TOLERANCE, WORD_HEADER, Font
from grove_ui.text.pieces import Piece, Span, Styled, measure_unit
from grove_ui.text.quads import HALF, QUAD, shift
from grove_ui.text.scripts import BLANKS, NEWLINES

_NO_WORD = bytes(WORD_HEADER.size)
_header, _body = itemgetter(3), itemgetter(2)


class Shaped(Styled):
    """Lengths are device pixels along one endless line. A block lies between forced breaks."""

    __slots__ = (
        "_counts", "_edges", "_offsets", "_pieces", "bases", "blocks", "edges", "ends",
        "is_mixed", "longest", "quads", "rtl", "units",
    )  # fmt: skip

    def __init__(
        self, text: str, units: list[str], font: Font, spans: Sequence[Span], rtl: bool
    ) -> None:
        Styled.__init__(self, text, font, spans)
        self.units, self.rtl = units, rtl
        self._offsets: list[int] | None = None
        self._pieces: list[list[Piece]] | None = None
        self.blocks = [len(units)]  # the unit after each block
        printable = text.isprintable()
        if not printable:
            numbered = enumerate(units[:-1], 1)
            self.blocks[:0] = [index for index, unit in numbered if unit[-1] in NEWLINES]
        self.bases = [0] * len(self.blocks)  # each block's embedding level
        # Of all units, unless the text needs more than words in a row: see `compose`.
        self.quads: bytearray | None = None
        others = [span for span in spans if span.font is not font or span.inline] if spans else ()
        self.is_mixed = False  # in height, which bold and italic seldom are
        for _, other, _, _, inline in others:
            if inline or other.baseline != font.baseline or other.pitch != font.pitch:
                self.is_mixed = True
        if (needs_pieces := scripts.needs_pieces(text)) or others:
            font.meter.spend(4 * (len(units) + len(spans)))
            self._pieces = self.itemise(units, self._level_runs())
            headers = b"".join(map(_header_of, self._pieces))
            if not needs_pieces:
                self.quads = _first_words(self._pieces)
        else:
            font.meter.spend(len(text) / 20 + len(units) / 3)
            words = list(map(font.words[0].__getitem__, units))
            headers, self.quads = b"".join(map(_header, words)), bytearray().join(map(_body, words))
        # A row of zeros comes first, so that the sums start with 0.
        headers, step = _NO_WORD + headers, WORD_HEADER.size
        self._edges = edges = np.add.accumulate(np.ndarray(len(units) + 1, float, headers, 0, step))
        widths = np.ndarray(len(units), float, headers, step + 8, step)
        self._counts: NDArray[np.intp] = np.ndarray(len(units), np.int64, headers, step + 16, step)
        ends = edges[:-1] + widths
        if not printable:  # a soft hyphen can reach past the unit after it
            ends = np.maximum.accumulate(ends)
        # Views, because Python reads single numbers from them faster than from arrays.
        self.edges: memoryview[float] = edges.data  # type: ignore[assignment]
        self.ends: memoryview[float] = ends.data  # where a line that ends with each unit does
        self.longest: float = widths.item(widths.argmax())
        if spans and self.quads is not None:
            self._tint_words()

    def _tint_words(self) -> None:
        """Give the quads their spans' colours, or drop them if colours alone will not do."""
        assert self.quads is not None
        self.font.meter.spend(2 * len(self.spans))
        cells = memoryview(self.quads).cast("I")
        firsts, first = list(accumulate(self._counts.tolist(), initial=0)), 0
        for span, end in zip(self.spans, self._span_ends, strict=True):
            last = None if span.rules else self._quads_before(end, firsts)
            if last is None:
                self.quads = None
                return
            if span.tint:
                cells[4 * first + 3 : 4 * last : 4] = array("I", [span.tint]) * (last - first)
            first = last

    def _quads_before(self, index: int, firsts: list[int]) -> int | None:
        """How many quads draw the text before an index; None if it cuts or reorders a glyph."""
        offsets = self.offsets
        unit = bisect_right(offsets, index) - 1
        inside = index - offsets[unit]
        if not inside:
            return firsts[unit]
        text = self.units[unit]
        if inside >= len(text.rstrip(BLANKS)):
            return firsts[unit + 1]
        if self._pieces is not None:
            return None
        self.font.meter.spend(3 * len(text))
        owners = self.font.owners(text, False)
        count = sum(owner.start < inside for owner in owners)
        is_clean = all(owner.stop <= inside for owner in owners[:count])
        return firsts[unit] + count if is_clean else None

    def broken(self, breaks: list[int], origins: list[complex]) -> bytes:
        """The quads of the lines that start at these units, each from its origin, x + y * 1j."""
        assert self.quads is not None
        begin, end, edges, counts = breaks[0], breaks[-1], self.edges, self._counts
        self.font.meter.spend((end - begin) / 6 + len(origins))
        starts = [origin + HALF - edges[at] for origin, at in zip(origins, breaks)]  # noqa: B905
        offsets = np.array(starts, complex).repeat(list(map(sub, breaks[1:], breaks)))
        offsets += self._edges[begin:end]
        if end - begin == len(counts):
            quads = self.quads.copy()
        else:
            first, counts = counts[:begin].sum(), counts[begin:end]
            quads = self.quads[first * QUAD.size : (first + counts.sum()) * QUAD.size]
        shift(quads, counts, offsets)
        return bytes(quads)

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
        self.font.meter.spend(2 * (last - first))
        span, offsets, word = Span("", self.font), self.offsets, self.font.word
        units = zip(offsets[first:last], self.units[first:last], strict=True)
        return [Piece(start, unit, 0, span, word(unit)) for start, unit in units]

    def split_to_fit(self, room: float) -> "Shaped":
        """A copy in which units wider than `room` are cut between graphemes."""
        units = []
        for index, unit in enumerate(self.units):
            start = end = 0
            if self.ends[index] - self.edges[index] > room + TOLERANCE:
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
            self.font.meter.spend(10 + 2 * len(text))
            self.bases[block] = base = direction.base_level(text, self.rtl) if text else self.rtl
            runs += [(start + end, level) for end, level in direction.level_runs(text, base)]
            start += len(text)
        return runs


def _first_words(units: list[list[Piece]]) -> bytearray | None:
    """The units' quads, unless a font changes inside a word: each piece is then placed alone."""
    quads = bytearray()
    for pieces in units:
        if len(pieces) > 1 and any(piece.word[2] for piece in pieces[1:]):
            return None
        quads += pieces[0].word[2]
    return quads


def _header_of(pieces: list[Piece]) -> bytes:
    return WORD_HEADER.pack(*measure_unit(pieces), len(pieces[0].word[2]) // QUAD.size)
