"""Text that is shaped once and wrapped as often as layout asks."""

from collections.abc import Sequence
from math import inf, isclose

from grove_ui.text import scripts
from grove_ui.text.font import TOLERANCE, Font
from grove_ui.text.lines import SAME_ROOM, Flow, Lines, wrap
from grove_ui.text.pieces import Span
from grove_ui.text.shaped import Shaped

_REMEMBERED_WIDTHS = 8
_DEFAULT_FLOW = Flow()


class Paragraph:
    """A string, or spans with their own looks, which may hold newlines. Sizes are logical pixels.

    It is also what layout takes as a leaf's content. After an eviction it still measures rightly,
    but the quads that were not being drawn are void: make a new one.
    """

    ratio = None

    def __init__(self, text: str | Sequence[Span], font: Font, flow: Flow = _DEFAULT_FLOW) -> None:
        spans: Sequence[Span] = ()
        if not isinstance(text, str):
            spans, text = text, "".join([span.text for span in text])
        self.text, self.spans, self.font, self.flow = text, spans, font, flow
        text = scripts.cleaned(text)
        units = scripts.break_units(text)
        if not units or (flow.editable and text[-1] in scripts.NEWLINES):
            units.append("")
        self._shaped = shaped = Shaped(text, units, font, spans, flow.rtl)
        self._wrapped: list[Lines] = []  # the latest first
        edges, ends, blocks = shaped.edges, shaped.ends, shaped.blocks
        ranges = zip([0, *blocks], blocks, strict=False)
        widest = max([max(edges[b], ends[b - 1]) - edges[a] for a, b in ranges])
        self._longest = shaped.longest
        self.max_width = font.logical(widest)
        rigid = self.max_width if flow.wrap == "nowrap" else font.logical(self._longest)
        self.min_width = flow.least_width(rigid, font)

    @property
    def baseline(self) -> float:
        if self._shaped.is_mixed:
            return self.lines().baseline
        return self.font.baseline / self.font.scale

    def height_at(self, width: float) -> float:
        return self.lines(width).height

    def lines_like(self, width: float, limit: int = 0) -> Lines | None:
        """Lines that are at hand and break as `lines` would, though perhaps for another width."""
        room = width * self.font.scale
        for lines in self._wrapped:
            if lines.limit == limit and (
                lines.low <= room < lines.high or (lines.may_widen and lines.widen(room))
            ):
                return lines
        return None

    def lines(self, width: float = inf, limit: int = 0) -> Lines:
        """The text in a box of this width, ended by an ellipsis if it passes `limit` lines."""
        room, known = max(width, 0.0) * self.font.scale, self._wrapped
        for lines in known:
            if lines.limit == limit and isclose(lines.offered, room, abs_tol=SAME_ROOM):
                return lines
        lines = self._wrap(room, limit)
        known[:] = lines, *known[: _REMEMBERED_WIDTHS - 1]
        return lines

    def _wrap(self, room: float, limit: int) -> Lines:
        shaped, flow = self._shaped, self.flow
        if self._longest > room + TOLERANCE and not flow.keeps_words:
            shaped = shaped.split_to_fit(room)
        starts = [0, *shaped.blocks] if flow.wrap == "nowrap" else wrap(shaped, room)
        if is_balanced := flow.wrap == "balance" and len(starts) > len(shaped.blocks) + 1:
            starts = _balanced(shaped, room, starts)
        lines = Lines(shaped, flow, room, starts, limit)
        lines.may_widen = shaped is self._shaped and not is_balanced
        return lines


def _balanced(shaped: Shaped, room: float, starts: list[int]) -> list[int]:
    """The breaks at the least width that needs no more lines."""
    too_narrow = 0.0
    while room - too_narrow > 1:
        middle = (room + too_narrow) / 2
        if len(trial := wrap(shaped, middle)) <= len(starts):
            room, starts = middle, trial
        else:
            too_narrow = middle
    return starts
