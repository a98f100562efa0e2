"""Text that is shaped once and wrapped as often as layout asks."""

from collections.abc import Sequence
from math import inf

from grove_ui.text import scripts
from grove_ui.text.font import TOLERANCE, Font
from grove_ui.text.lines import Flow, Lines, wrap
from grove_ui.text.shaped import Shaped, Span

_REMEMBERED_WIDTHS = 4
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
            spans, text = text, "".join(span.text for span in text)
        self.text, self.spans, self.font, self.flow = text, spans, font, flow
        text = scripts.cleaned(text)
        units = scripts.break_units(text)
        if not units or (flow.editable and text[-1] in scripts.NEWLINES):
            units.append("")
        self._shaped = shaped = Shaped(text, units, font, spans, flow.rtl)
        self._wrapped: dict[tuple[float, int], Lines] = {}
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
            return self.lines()[0].baseline
        return self.font.baseline / self.font.scale

    def height_at(self, width: float) -> float:
        return self.lines(width).height

    def lines(self, width: float = inf, limit: int = 0) -> Lines:
        """The text in a box of this width, ended by an ellipsis if it passes `limit` lines."""
        room = max(width, 0.0) * self.font.scale
        key = round(room, 2), limit  # a width comes back from layout's table as float32
        if (lines := self._wrapped.get(key)) is None:
            if len(self._wrapped) >= _REMEMBERED_WIDTHS:
                del self._wrapped[next(iter(self._wrapped))]
            lines = self._wrapped[key] = self._wrap(room, limit)
        return lines

    def _wrap(self, room: float, limit: int) -> Lines:
        shaped, flow = self._shaped, self.flow
        if flow.wrap == "nowrap":
            return Lines(shaped, flow, room, [0, *shaped.blocks], limit)
        if flow.overflow_wrap != "normal" and self._longest > room + TOLERANCE:
            shaped = shaped.split_to_fit(room)
        starts = wrap(shaped, room)
        if flow.wrap == "balance" and len(starts) > len(shaped.blocks) + 1:
            starts = _balanced(shaped, room, starts)
        return Lines(shaped, flow, room, starts, limit)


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
