"""Numbers that no longer change, with what thinning needs to know of them.

The functions of this package expect NumPy's floating-point warnings to be off, since NaN is an
ordinary value here.
"""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

BLOCK = 128  # samples whose extremes are kept, so that they need not be read for each view
SUMMED_FROM = 1_000_000  # samples in view


class Cuts(NamedTuple):
    """Where some columns of equal width part samples that ascend."""

    starts: Indices  # the first sample of each column that has any, and then the end of the last
    filled: Indices | slice  # those columns
    sides: Indices  # two rows: for each edge, the samples before and after it
    shares: Floats  # how far the edge is from one to the other; NaN beyond the first or the last


class Samples:
    """An infinity counts as missing, as NaN does. `low` and `high` are NaN if all are.

    `along` is the x that they are likely to be drawn against. If that was last drawn whole, one
    pass over the values gives both their extent and their extremes in its columns.
    """

    def __init__(self, values: Floats, along: Samples | None = None) -> None:
        self.values, self.low, self.high = values, math.nan, math.nan
        self._extremes: tuple[Indices, tuple[Floats, Floats]] | None = None
        starts = along._cuts[1].starts if along and along._cuts else None
        lows = highs = values
        if starts is not None and starts[0] == 0 and 0 < starts[-1] == len(values):
            lows, highs = self.extremes(starts)
        if len(values):
            self.low, self.high = float(np.fmin.reduce(lows)), float(np.fmax.reduce(highs))
        if math.isinf(self.low) or math.isinf(self.high):
            self.values = values = np.where(np.isinf(values), math.nan, values)
            self._extremes = None
            vars(self).pop("blocks", None)
            self.low, self.high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        self._cuts: tuple[object, Cuts] | None = None

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def doubles(self) -> Floats:
        return self.values.astype(float, copy=False)

    @cached_property
    def ascends(self) -> bool:
        """Whether none is missing, and none is less than the one before."""
        values = self.values
        return bool((values[1:] >= values[:-1]).all() and not np.isnan(values[:1]).any())

    @cached_property
    def least_step(self) -> float:
        """Between different neighbours. NaN if there are none."""
        steps = np.diff(self.doubles)
        return float(np.fmin.reduce(steps[steps > 0], initial=math.nan))

    def cuts(self, low: float, high: float, columns: int) -> Cuts:
        """The last answer is kept, for the other series with this x and for the next frame."""
        if self._cuts is None or self._cuts[0] != (low, high, columns):
            values, edges = self.doubles, low + np.arange(columns + 1) * ((high - low) / columns)
            edges[-1] = high
            after = values.searchsorted(edges)
            after[-1] = values.searchsorted(high, "right")
            filled = (after[1:] > after[:-1]).nonzero()[0]
            sides = np.array((np.maximum(after - 1, 0), np.minimum(after, len(values) - 1)))
            start, end = values.take(sides)
            shares = np.where(end > start, (edges - start) / (end - start), math.nan)
            starts = np.append(after[filled], after[-1])
            cuts = Cuts(starts, slice(None) if len(filled) == columns else filled, sides, shares)
            self._cuts = (low, high, columns), cuts
        return self._cuts[1]

    @cached_property
    def blocks(self) -> list[Floats]:
        """The least and the greatest of each block."""
        starts = np.arange(0, len(self.values), BLOCK)
        return [extreme.reduceat(self.values, starts) for extreme in (np.fmin, np.fmax)]

    def extremes(self, starts: Indices) -> tuple[Floats, Floats]:
        """The least and the greatest from each start up to the next. The starts ascend."""
        if self._extremes is None or self._extremes[0] is not starts:
            self._extremes = starts, self._find_extremes(starts)
        return self._extremes[1]

    def _find_extremes(self, starts: Indices) -> tuple[Floats, Floats]:
        if starts[-1] - starts[0] < SUMMED_FROM:
            values, firsts = self.values[: starts[-1]], starts[:-1]
            return np.fmin.reduceat(values, firsts), np.fmax.reduceat(values, firsts)
        # Only the blocks that a start falls in are read. The others count by their extremes.
        blocks, within = np.divmod(starts, BLOCK)
        cut, ranks = np.unique(blocks, return_inverse=True)
        whole = len(self.values) // BLOCK
        read = self.values[: whole * BLOCK].reshape(whole, BLOCK)[cut[cut < whole]].ravel()
        if cut[-1] == whole:
            read = np.append(read, self.values[whole * BLOCK :])
        places, found = ranks * BLOCK + within, []
        for extreme, summary in zip((np.fmin, np.fmax), self.blocks, strict=True):
            others = np.append(summary[: cut[-1]], math.nan)
            others[cut] = math.nan
            own = extreme.reduceat(read[: places[-1]], places[:-1])
            found.append(extreme(own, extreme.reduceat(others, blocks[:-1])))
        return found[0], found[1]


def envelope(
    x: Samples, y: Samples, low: float, high: float, columns: int, steps: bool = False
) -> Floats:
    """A line as `Graphics.trace` takes it, but in the data's units. `x` ascends, and is not empty.

    Each column keeps its extremes, so no spike is lost, however many samples share the column.
    """
    starts, filled, sides, shares = x.cuts(low, high, columns)
    before, after = y.values.take(sides)
    edges = shares * (0.0 if steps else np.subtract(after, before, dtype=float))
    edges += before
    table = np.empty((4, columns))
    table[0], table[3] = edges[:-1], edges[1:]
    if not isinstance(filled, slice):
        table[1:3] = math.nan
    if len(starts) > 1:
        table[1, filled], table[2, filled] = y.extremes(starts)
    if steps:  # the value from before still holds where a column starts
        table[1], table[2] = np.fmin(table[1], table[0]), np.fmax(table[2], table[0])
    return table
