"""The places where moved rows can land, and how a pointer or an arrow chooses among them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from grove_ui.controls.lists.row_nesting import Nesting

_EDGE = 0.25  # of a row that can hold others: this much at each end means beside it, and not in it


class Landing(NamedTuple):
    """In the gap before a row, or else in that row, after its children."""

    gap: int
    depth: int = 0
    is_into: bool = False
    is_trailing: bool = False  # in a grid: marked at the end of a line, not the start of the next

    @property
    def order(self) -> tuple[int, bool, int]:
        """From the top of the list."""
        return self.gap, self.is_into, -self.depth


class Landings:
    def __init__(self, nesting: Nesting) -> None:
        self._nesting, self._items = nesting, nesting.control.items

    def _in_gap(self, gap: int) -> list[Landing]:
        """After the last row of a branch there is one for each level, the deepest first."""
        depth_of = self._nesting.depth_of
        least = depth_of(gap) if gap < len(self._items) else 0
        most = max(least, depth_of(gap - 1) if gap else 0)
        return [Landing(gap, depth) for depth in range(most, least - 1, -1)]

    def _into(self, row: int) -> list[Landing]:
        if row == len(self._items) or not self._nesting.can_hold(self._items[row]):
            return []
        return [Landing(row, self._nesting.depth_of(row) + 1, True)]

    def near(self, row: int, share: float, depth: int) -> list[Landing]:
        """For a pointer that is `share` of the way through a row, the best first."""
        if not self._items:
            return [Landing(0)]
        is_after = share >= 0.5
        wanted = depth if is_after and share <= 1 else 0
        beside = sorted(self._in_gap(row + is_after), key=lambda each: abs(each.depth - wanted))
        beside = [each._replace(is_trailing=is_after) for each in beside]
        if _EDGE < share < 1 - _EDGE:
            return self._into(row) + beside
        return beside + self._into(row) * (0 <= share <= 1)

    def beyond(self, start: Landing, step: int) -> Iterator[Landing]:
        """All that lie after another or, for a `step` of -1, before it."""
        for gap in range(start.gap, len(self._items) + 1 if step > 0 else -1, step):
            is_open = gap < len(self._items) and self._nesting.end_of(gap) > gap + 1
            for each in (self._in_gap(gap) + ([] if is_open else self._into(gap)))[::step]:
                if each.order > start.order if step > 0 else each.order < start.order:
                    yield each

    def before_siblings(self, row: int) -> Iterator[Landing]:
        """In front of each earlier sibling of a row, the nearest first."""
        depth = self._nesting.depth_of(row)
        for other in range(row - 1, -1, -1):
            if (there := self._nesting.depth_of(other)) < depth:
                return
            if there == depth:
                yield Landing(other, depth)

    def after_siblings(self, row: int) -> Iterator[Landing]:
        depth, gap = self._nesting.depth_of(row), self._nesting.end_of(row)
        while gap < len(self._items) and self._nesting.depth_of(gap) == depth:
            yield Landing(gap := self._nesting.end_of(gap), depth)

    def inward(self, row: int) -> list[Landing]:
        """In the sibling before a row."""
        before = next(self.before_siblings(row), None)
        return [] if before is None else self._into(before.gap)

    def outward(self, row: int) -> list[Landing]:
        """After a row's parent."""
        depth, gap = self._nesting.depth_of(row), self._nesting.end_of(row)
        gap = max((each.gap for each in self.after_siblings(row)), default=gap)
        return [Landing(gap, depth - 1)] * (depth > 0)
