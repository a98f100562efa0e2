"""The points of one series, in the units of its axes: on a log axis, those are exponents."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from grove_ui.controls.charts.cloud import INDEXED_FROM, Cloud
from grove_ui.controls.charts.polylines import Trajectory
from grove_ui.controls.charts.samples import Indices, Samples, envelope


class Points:
    """`is_ordered` says that `x` ascends, so that a view can be found in it by halving.

    Points are put in that order if it draws the same picture, or if the `kind` has no meaning
    without it. A line that doubles back, and a scatter, stay as they were given.
    """

    def __init__(self, x: Samples, y: Samples, kind: str, bin_width: float = 0.0) -> None:
        self.given = x, y, kind
        self.bin_width = bin_width  # if they are the bins of a histogram
        count = min(len(x), len(y))
        x, y = (each if len(each) == count else Samples(each.values[:count]) for each in (x, y))
        self.x, self.y, self.kind = x, y, kind
        self.is_empty = math.isnan(x.low) or math.isnan(y.low)
        self._places: Indices | range = range(count)  # of each point, as it was given
        self.is_ordered = not self.is_empty and kind != "scatter" and (x.ascends or self._order())

    def _order(self) -> bool:
        x, y, places = self.x.values, self.y.values, self._places
        is_missing = np.isnan(x)
        known = x[~is_missing] if (has_gaps := bool(is_missing.any())) else x
        if (known[1:] <= known[:-1]).all():
            x, y, places, is_missing = x[::-1], y[::-1], places[::-1], is_missing[::-1]
        elif not (known[1:] >= known[:-1]).all():
            if self.kind == "line":
                return False
            places = np.argsort(x, kind="stable")[: len(known)]
            x, y, has_gaps = x[places], y[places], False
        if has_gaps:  # a point with no x is a gap just after the point before it
            x, y = np.fmax(np.fmax.accumulate(x), self.x.low), np.where(is_missing, math.nan, y)
        self.x, self.y = Samples(np.ascontiguousarray(x)), Samples(np.ascontiguousarray(y))
        self._places = places
        return True

    def __len__(self) -> int:
        return len(self.x)

    def at(self, index: int) -> tuple[float, float]:
        return float(self.x.values[index]), float(self.y.values[index])

    def place_of(self, index: int) -> int:
        """Where a point is in the program's data."""
        return int(self._places[index])

    @cached_property
    def cloud(self) -> Cloud:
        return Cloud(self.x.values, self.y.values)

    @property
    def is_slow(self) -> bool:
        """Whether a view of them has to read very many, for want of an index."""
        return not self.is_ordered and len(self) >= INDEXED_FROM and not self.cloud.is_indexed

    @cached_property
    def trajectory(self) -> Trajectory:
        return Trajectory(self.x, self.y)

    def between(self, ends: Iterable[float], beyond: int = 0) -> slice:
        """Those of ordered points that lie between two values of x, and so many more each way."""
        x, (low, high) = self.x.doubles, sorted(ends)
        start, end = int(x.searchsorted(low)), int(x.searchsorted(high, "right"))
        return slice(max(0, start - beyond), min(len(x), end + beyond))

    def nearest_to(self, x: float) -> int:
        """Of ordered points."""
        values = self.x.doubles
        after = min(int(values.searchsorted(x)), len(values) - 1)
        is_before = after and x - float(values[after - 1]) < float(values[after]) - x
        return after - 1 if is_before else after

    def y_extent(self, low: float, high: float) -> tuple[float, float]:
        """Of what is drawn between two values of x. For points in no order, of them all."""
        if not self.is_ordered or (low <= self.x.low and self.x.high <= high):
            return self.y.low, self.y.high
        table = envelope(self.x, self.y, low, high, 1, self.kind == "steps")[:, 0]
        table = table[1:3] if self.kind == "bars" else table
        return float(np.fmin.reduce(table)), float(np.fmax.reduce(table))
