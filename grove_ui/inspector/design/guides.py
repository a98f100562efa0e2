"""Snaps a moving box to the edges and middles of others, and gives the lines that show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.inspector.design import rectangles

if TYPE_CHECKING:
    from grove_ui.core.geometry import Rect

_SHARES = np.array([0, 0.5, 1])  # of a box's side: its start, middle and end
_SAME = 0.6


class Guides:
    def __init__(self, others: Sequence[Rect]) -> None:
        self._others = others
        table = np.array(others, float).reshape(-1, 4)
        self._stops = [table[:, [axis]] + table[:, [axis + 2]] * _SHARES for axis in (0, 1)]

    def pull(self, axis: int, places: Sequence[float], reach: float) -> float:
        """How far to move so that one of these places meets a stop, or 0 if none is in reach."""
        gaps = (self._stops[axis].reshape(-1, 1) - np.array(places)).ravel()
        nearest = float(gaps[np.abs(gaps).argmin()]) if len(gaps) else 0.0
        return nearest if abs(nearest) <= reach else 0.0

    def lines(self, box: Rect) -> list[Rect]:
        """One for each of its edges and middles that is level with another's."""
        found = []
        for axis in (0, 1):
            for place in stops_of(box, axis):
                level = np.flatnonzero((np.abs(self._stops[axis] - place) < _SAME).any(axis=1))
                if len(level):
                    span = rectangles.around([box, *(self._others[at] for at in level.tolist())])
                    found.append(rectangles.across(span, axis, place))
        return found


def stops_of(box: Rect, axis: int) -> list[float]:
    return [box[axis], rectangles.middle(box, axis), rectangles.end(box, axis)]
