"""Shaped text wrapped to a width: where each line and each piece of it lies."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, inf
from typing import Any, NamedTuple

from grove_ui.text.font import TOLERANCE, Font
from grove_ui.text.pieces import Piece, Rooms, elide, mark, split_blanks
from grove_ui.text.scripts import NEWLINES, SOFT_HYPHEN
from grove_ui.text.shaped import Shaped

SAME_ROOM = 0.005  # device pixels; a width comes back from layout's table as float32
_MOST_KEPT = 32_768  # bytes of quads
Placed = tuple[float, Piece]  # the left edge of its advance, in device pixels


class Flow(NamedTuple):
    """How text is broken into lines and placed in them. The words are CSS's."""

    align: str = "start"  # start, end, left, right, center or justify
    wrap: str = "wrap"  # wrap, nowrap or balance
    overflow_wrap: str = "normal"  # break-word and anywhere cut a word that cannot fit
    rtl: bool = False  # the layout's direction, which says where `start` is
    ellipsis: bool = False  # shorten a line that is too wide
    editable: bool = False  # a final newline opens an empty line. Spaces are always kept.
    rules: tuple[str, ...] = ()  # underline, line-through, overline

    @property
    def share(self) -> float:
        """How much of a line's spare room goes to its left."""
        fixed = {"left": 0.0, "center": 0.5, "right": 1.0}.get(self.align)
        return float((self.align == "end") != self.rtl) if fixed is None else fixed

    @property
    def is_flush(self) -> bool:
        """Whether lines start at the left, whatever room they have."""
        return self.align in ("start", "left") and not self.rtl

    @property
    def keeps_words(self) -> bool:
        """Whether a word that is too wide for a line stays in one piece."""
        return self.overflow_wrap == "normal" or self.wrap == "nowrap"

    def least_width(self, unbreakable: float, font: Font) -> float:
        """How narrow text can get whose widest unbreakable part has this logical width."""
        if self.ellipsis or self.overflow_wrap == "anywhere":
            return min(unbreakable, font.logical(font.size))
        return unbreakable

    def indent(self, spare: float) -> float:
        """Where a line begins. One that is too long overflows at the layout's end."""
        return spare * (self.share if spare > 0 else self.rtl)


class Line(NamedTuple):
    """`start` and `end` index the text, and leave out the newline. The rest are logical pixels."""

    start: int
    end: int
    x: float
    y: float
    width: float
    height: float
    baseline: float  # from the top of the whole text
    rtl: bool


def wrap(shaped: Shaped, room: float) -> list[int]:
    """The first unit of each line, and then the number of units."""
    edges, ends = shaped.edges, shaped.ends
    room += TOLERANCE
    starts, first = [0], 0
    for last in shaped.blocks:
        while first < last:
            starts.append(first := bisect_right(ends, edges[first] + room, first + 1, last))
    shaped.font.meter.spend(len(starts) / 3)
    return starts


class Lines(Sequence[Line]):
    """At least one line. `width` and `height` are those of the text, in logical pixels.

    Layout tries several widths and wants only the height, so the rest is worked out when asked for.
    """

    def __init__(
        self, shaped: Shaped, flow: Flow, room: float, starts: list[int], limit: int
    ) -> None:
        font = shaped.font
        self.shaped, self.flow, self.scale = shaped, flow, font.scale
        self.cut = 0 < limit < len(starts) - 1  # whether lines were left out
        self._starts = starts = starts[: limit + 1] if self.cut else starts
        font.meter.spend(len(starts) * (6 if shaped.is_mixed else 0.5) + len(shaped.blocks) / 2)
        self.offered, self.limit = room, limit
        # The rooms in which the text is known to break alike: see `widen`.
        self.low, self.high = room - SAME_ROOM, room + SAME_ROOM
        self.may_widen = False  # true if each line simply has all the units that fit
        self.elided_alike: Rooms | None = None  # for the line that was last given an ellipsis
        self._drawn: bytes | None = None  # all its quads
        self._placed: dict[int, list[Placed]] = {}
        self.stops: dict[int, dict[int, float]] = {}  # where carets go, as `caret` finds out
        self.cells: dict[int, list[Any]] = {}  # and where graphemes are
        self._rises: list[float]  # from the top of each line to its baseline
        if shaped.is_mixed:
            strut = float(font.baseline), font.pitch - font.baseline
            rows = [
                [strut, *[piece.span.extent() for piece in shaped.pieces(*row)]]
                for row in pairwise(starts)
            ]
            self._rises = [max(above for above, _ in row) for row in rows]
            heights = [max(a for a, _ in row) + max(b for _, b in row) for row in rows]
        else:
            count = len(starts) - 1
            self._rises, heights = [font.baseline] * count, [font.pitch] * count
        self._tops = [0.0, *accumulate(heights)]
        self.height = self._tops[-1] / self.scale

    def widen(self, room: float) -> bool:
        """Find all the rooms in which `wrap` breaks the text alike. Returns whether this is one."""
        edges, ends, blocks = self.shaped.edges, self.shaped.ends, set(self.shaped.blocks)
        low, high = 0.0 if self.flow.keeps_words else self.shaped.longest, inf
        self.may_widen = False
        if any(self.shaped.bases):  # the blanks that end a right-to-left line move it, if they fit
            if (typed := self.snug._widest) > self.offered + TOLERANCE:
                return False
            low = max(low, typed)
        for first, last in pairwise(self._starts) if self.flow.wrap != "nowrap" else ():
            if last - first > 1 and (used := ends[last - 1] - edges[first]) > low:
                low = used
            if last not in blocks and (wanted := ends[last] - edges[first]) < high:
                high = wanted
        self.low, self.high = min(self.low, low - TOLERANCE), max(self.high, high - TOLERANCE)
        return self.low <= room < self.high

    @cached_property
    def snug(self) -> "Lines":
        """The same lines in the least room that holds them, in whole pixels."""
        lines = Lines(self.shaped, self.flow, inf, self._starts, 0)
        lines.offered = ceil(lines._widest - TOLERANCE / 2)
        return lines

    @cached_property
    def _widths(self) -> list[float]:
        starts, edges, reach = self._starts, self.shaped.edges, self.shaped.ends
        widths = [reach[end - 1] - edges[start] for start, end in pairwise(starts)]
        for last in self.shaped.blocks:  # blanks typed before a break count while they fit
            row = bisect_right(starts, last - 1) - 1
            if row < len(widths):
                typed = min(edges[last] - edges[starts[row]], self.offered)
                widths[row] = max(widths[row], typed)
        return widths

    @cached_property
    def _widest(self) -> float:
        return max(self._widths)

    @property
    def _room(self) -> float:
        return self._widest if self.offered == inf else self.offered

    @property
    def baseline(self) -> float:
        """That of the first line."""
        return self._rises[0] / self.scale

    @property
    def width(self) -> float:
        return self.shaped.font.logical(self._widest)

    @property
    def too_wide(self) -> bool:
        return self._widest > self._room + TOLERANCE

    def __len__(self) -> int:
        return len(self._rises)

    def __getitem__(self, row: int) -> Line:  # type: ignore[override]
        row = range(len(self))[row]
        shaped, scale, top = self.shaped, self.scale, self._tops[row]
        start, last = shaped.offsets[self._starts[row]], self._starts[row + 1] - 1
        end = shaped.offsets[last] + len(shaped.units[last].rstrip(NEWLINES))
        width = self._widths[row]
        return Line(
            start,
            end,
            self.flow.indent(self._room - width) / scale,
            top / scale,
            width / scale,
            (self._tops[row + 1] - top) / scale,
            (top + self._rises[row]) / scale,
            bool(self._base(row)),
        )

    def row_of(self, index: int) -> int:
        """The line that holds an index of the text."""
        unit = bisect_right(self.shaped.offsets, index) - 1
        return min(max(bisect_right(self._starts, unit) - 1, 0), len(self) - 1)

    def row_at(self, y: float) -> int:
        """The line nearest to a height."""
        return min(max(bisect_right(self._tops, y * self.scale) - 1, 0), len(self) - 1)

    def fitting(self, height: float, first: int = 0) -> int:
        """How many lines from `first` on fit in a height, but at least one."""
        bottom = self._tops[first] + height * self.scale + 0.5
        return max(1, bisect_right(self._tops, bottom) - 1 - first)

    def quads(self, first: int = 0, last: int | None = None, upto: int | None = None) -> bytes:
        """Instances for lines `first` to before `last`, placed from the top of the first.

        With `upto`, only the characters before that index are drawn.
        """
        if first or last is not None or upto is not None:
            return self._quads(first, len(self) if last is None else min(last, len(self)), upto)
        quads = self._drawn or self._quads(0, len(self._rises), None)
        if len(quads) <= _MOST_KEPT:
            self._drawn = quads
        return quads

    def _quads(self, first: int, last: int, upto: int | None) -> bytes:
        rises, flow, shaped = self._rises, self.flow, self.shaped
        if first >= last:
            return b""
        is_plain = shaped.quads is not None and upto is None and flow.align != "justify"
        is_plain = is_plain and not (flow.rules or (flow.ellipsis and self.too_wide))
        count = min(last, len(rises) - self.cut) - first if is_plain else 0  # of plain lines
        tops, top, quads = self._tops, self._tops[first], b""
        baselines = [tops[row] + rises[row] - top for row in range(first, last)]
        if count:
            origins = [y * 1j for y in baselines[:count]]
            if not flow.is_flush:
                for row, width in enumerate(self._widths[first : first + count]):
                    origins[row] += flow.indent(self._room - width)
            quads = shaped.broken(self._starts[first : first + count + 1], origins)
        if first + count < last:
            from grove_ui.text.compose import compose

            placed = map(self.placed, range(first + count, last))
            quads += compose(shaped, placed, baselines[count:], flow.rules, upto)
        return quads

    def placed(self, row: int) -> list[Placed]:
        """A line's pieces from left to right, with its trailing blanks."""
        if (placed := self._placed.get(row)) is None:
            placed = self._placed[row] = self._place(row)
        return placed

    def _base(self, row: int) -> int:
        return self.shaped.bases[bisect_right(self.shaped.blocks, self._starts[row])]

    def _place(self, row: int) -> list[Placed]:
        shaped, flow, base = self.shaped, self.flow, self._base(row)
        start, end, width = self._starts[row], self._starts[row + 1], self._widths[row]
        wrapped = shaped.blocks[bisect_right(shaped.blocks, end - 1)] != end
        too_wide = flow.ellipsis and width > self._room + TOLERANCE
        if too_wide:  # nothing shows after the first unit that passes the edge
            edge = shaped.edges[start] + self._room + TOLERANCE
            end = bisect_right(shaped.ends, edge, start, end - 1) + 1
        shaped.font.meter.spend(10 + 3 * (end - start))
        pieces, blanks = split_blanks(shaped.pieces(start, end), base)
        stretch = 0.0
        if too_wide or (self.cut and row == len(self) - 1):
            pieces, (low, high) = elide(shaped.text, pieces or blanks, self._room, base)
            self.elided_alike = low, min(high, width - TOLERANCE) if too_wide else high
            width, blanks = sum(piece.word[0] for piece in pieces), []
        elif wrapped and pieces and pieces[-1].text.endswith(SOFT_HYPHEN):
            pieces.append(mark("-", pieces[-1], pieces[-1].level))
        if flow.align == "justify" and wrapped and width < self._room and not too_wide:
            gaps = sum(piece.text.endswith(" ") for piece in pieces)
            if gaps:
                stretch, width = (self._room - width) / gaps, self._room
        x = flow.indent(self._room - width)
        if stretch:
            pieces = [_widened(p, stretch) if p.text.endswith(" ") else p for p in pieces]
        pieces += blanks
        if base:  # the blanks hang to the left
            x += width - sum(piece.word[0] for piece in pieces)
        if any(levels := [piece.level for piece in pieces]):
            from grove_ui.text.direction import visual_order

            pieces = [pieces[index] for index in visual_order(levels)]
        lefts = accumulate((piece.word[0] for piece in pieces), initial=x)
        return list(zip(lefts, pieces, strict=False))


def _widened(piece: Piece, extra: float) -> Piece:
    advance, width, chunk = piece.word
    return piece._replace(word=(advance + extra, width, chunk))
