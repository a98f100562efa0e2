"""Finds the pixels that many points in no order fall on, and the point that is nearest to a place.

A view of millions is quick once they are indexed. Along each axis, the index parts them into
*slabs* with equal numbers of points, whatever their distribution or the scale. A bit for each pair
of slabs tells whether any point is in both. For the slabs that are narrow on the screen, those bits
are all that is needed. Only a few hundred wider ones fit in a view, and their points are read.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from threading import Thread
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.controls.charts.samples import Floats, Indices

INDEXED_FROM = 500_000  # points
_MOST_SLABS, _LEAST_IN_SLAB = 16_384, 128
_NARROW = 2.0  # pixels. Such a slab's points are drawn at its middle, at most a pixel out
_BUNDLE = 8  # slabs whose bits are also kept together, since many often share a pixel
_SAMPLE = 100_000  # points
_AT_ONCE = 2**15  # points, so that each step's arrays stay in the processor's cache
_ROWS_AT_ONCE = 32  # of pixels, likewise

Hits = NDArray[np.bool_]
Words = NDArray[np.uint64]


class Sweep(NamedTuple):
    """What a view shows of one axis: the values at its first and last edge, and its pixels."""

    start: float
    end: float
    pixels: int

    def place(self, values: Floats) -> Floats:
        placed: Floats = np.subtract(values, self.start, dtype=float)
        placed *= self.pixels / (self.end - self.start)
        return placed

    def cell(self, values: Floats) -> Floats:
        """Counted from 1. All that is missing or out of view is in the cell before or after."""
        cells = self.place(values)
        cells *= 1 - 1e-12  # so that the last edge is in view
        cells += 1
        np.fmin(np.fmax(cells, 0, out=cells), self.pixels + 1, out=cells)
        return cells


def _sorted_places(values: Floats, known: Indices) -> NDArray[np.int32]:
    """Sorting numbers is far quicker than `argsort`, so each carries its place in its last bits.

    That leaves near neighbours out of order, which a stable sort is quick to mend.
    """
    keys = values[known].astype(float, copy=False)
    keys *= 0.5  # so that no difference overflows
    keys -= keys[len(keys) // 2]
    bits, mask = keys.view(np.int64), 2 ** len(values).bit_length() - 1
    bits &= ~mask
    bits |= known
    keys.sort()
    order = (bits & mask).astype(np.int32)
    return np.asarray(order[values[order].argsort(kind="stable")])


class _Slabs:
    """The points in their order along one axis."""

    def __init__(self, values: Floats, others: Floats, known: Indices) -> None:
        self.size = max(_LEAST_IN_SLAB, -(-len(known) // _MOST_SLABS))
        self.order = _sorted_places(values, known)
        self.values, self.others = values[self.order], others[self.order]
        self.lows = self.values[:: self.size].copy()
        self.highs = np.append(self.values[self.size - 1 : -1 : self.size], self.values[-1])

    def between(self, one: float, other: float) -> slice:
        """The points of the slabs that reach between two values."""
        first = int(self.highs.searchsorted(np.float64(min(one, other))))
        last = int(self.lows.searchsorted(np.float64(max(one, other)), "right"))
        return slice(first * self.size, last * self.size)

    def split(self, view: Sweep) -> tuple[list[slice], Indices, Indices]:
        """The points of the wide slabs in view; the narrow slabs in view, and the cell of each."""
        one, other = view.place(self.lows), view.place(self.highs)
        low, high = np.minimum(one, other), np.maximum(one, other)
        is_seen = (high >= 0) & (low <= view.pixels)
        is_narrow = (high - low <= _NARROW) & (low >= 0) & (high <= view.pixels)
        ends = np.diff(is_seen & ~is_narrow, prepend=False, append=False).nonzero()[0] * self.size
        narrow = is_narrow.nonzero()[0]
        cells = np.minimum((low + high)[narrow] / 2, view.pixels - 1).astype(np.intp) + 1
        return [slice(*pair) for pair in ends.reshape(-1, 2).tolist()], narrow, cells


def _runs(slabs: Indices, cells: Indices) -> tuple[Indices, Indices, Indices]:
    """Of the slabs that share a cell: the first, the one after the last, and that cell."""
    firsts = np.diff(cells, prepend=-1).nonzero()[0]
    return slabs[firsts], slabs[np.append(firsts[1:], len(slabs)) - 1] + 1, cells[firsts]


class _SlabIndex:
    def __init__(self, x: Floats, y: Floats, known: Indices) -> None:
        self.across, self.down = _Slabs(x, y, known), _Slabs(y, x, known)
        size, count = self.across.size, len(self.across.lows)
        columns = np.empty(len(x), np.int16)
        columns[self.across.order] = np.arange(count, dtype=np.int16).repeat(size)[: len(known)]
        columns = columns[self.down.order]
        # A row for each slab of y; and after those, one for each bundle of them.
        bundles, words = count // _BUNDLE, count // 64 + 1
        self.bits = np.empty((count + bundles, words), np.uint64)
        for first in range(0, count, 256):
            flags = np.zeros((min(256, count - first), 64 * words), bool)
            part = columns[first * size : (first + 256) * size]
            flags[np.arange(len(part)) // size, part] = True
            self.bits[first : first + len(flags)] = np.packbits(flags, 1, "little").view("<u8")
        bundled = self.bits[: bundles * _BUNDLE].reshape(bundles, _BUNDLE, words)
        self.bits[count:] = np.bitwise_or.reduce(bundled, 1)

    def mark(self, hits: Hits, across: Sweep, down: Sweep) -> None:
        wide_x, *columns = self.across.split(across)
        wide_y, *rows = self.down.split(down)
        for part in wide_x:
            _mark(hits, self.across.values[part], self.across.others[part], across, down)
        if not len(columns[0]):  # then those were all the points in view
            return
        for part in wide_y:
            _mark(hits, self.down.others[part], self.down.values[part], across, down)
        if len(rows[0]):
            self._mark_narrow(hits, *_runs(*columns), *rows)

    def _merged(self, slabs: Indices, cells: Indices, words: slice) -> tuple[Words, Indices]:
        """The bits of the slabs of y that share each cell, and those cells."""
        count = len(self.down.lows)
        by_row = np.zeros(len(self.bits), np.intp)
        by_row[slabs] = cells
        bundles = by_row[: count - count % _BUNDLE].reshape(-1, _BUNDLE)
        is_whole = bundles[:, 0] == bundles[:, -1]
        is_whole &= bundles[:, 0] > 0
        by_row[count:] = bundles[:, 0] * is_whole
        bundles[is_whole] = 0
        rows = by_row.nonzero()[0]
        rows = rows[by_row[rows].argsort(kind="stable")]
        starts, ends, cells = _runs(np.arange(len(rows)), by_row[rows])
        merged = np.empty((len(cells), self.bits[0, words].size), np.uint64)
        for into, start, end in zip(merged, starts.tolist(), ends.tolist(), strict=True):
            np.bitwise_or.reduce(self.bits[rows[start:end], words], out=into)
        return merged, cells

    def _mark_narrow(
        self, hits: Hits, starts: Indices, ends: Indices, cells: Indices, *down: Indices
    ) -> None:
        first = starts[0] >> 6
        merged, rows = self._merged(down[0], down[1], slice(first, (ends[-1] >> 6) + 1))
        edges, which = np.unique(np.append(starts, ends), return_inverse=True)
        word, masks = (edges >> 6) - first, (np.uint64(1) << (edges & 63).astype(np.uint64)) - 1
        found = np.zeros((hits.shape[1], len(merged)), bool)
        for top in range(0, len(merged), _ROWS_AT_ONCE):
            # A cell is hit if more bits are set before its last slab's end than before its first.
            band = slice(top, top + _ROWS_AT_ONCE)
            counts = np.bitwise_count(merged[band])
            totals = (counts.cumsum(1, np.uint16) - counts).T.copy().take(word, 0)
            within = merged[band].T.copy().take(word, 0)
            within &= masks[:, None]
            totals += np.bitwise_count(within)
            before, after = totals.take(which.reshape(2, -1), 0)
            found[cells, band] = after > before
        hits[rows] |= found.T


def _cells(x: Floats, y: Floats, across: Sweep, down: Sweep) -> Indices:
    """Where points are in the flattened picture of a view, with its rim."""
    cells = down.cell(y).astype(np.intp)
    cells *= across.pixels + 2
    cells += across.cell(x).astype(np.intp)
    return cells


def _mark(hits: Hits, x: Floats, y: Floats, across: Sweep, down: Sweep) -> None:
    for part in _parts(slice(0, len(x))):
        hits.ravel()[_cells(x[part], y[part], across, down)] = True


def _parts(whole: slice) -> Iterator[slice]:
    for start in range(whole.start, whole.stop, _AT_ONCE):
        yield slice(start, min(start + _AT_ONCE, whole.stop))


class Cloud:
    def __init__(self, x: Floats, y: Floats) -> None:
        self._x, self._y = x, y
        self._index: _SlabIndex | None = None
        self.is_started = False  # whether a thread has begun to build the index
        # Until there is an index: for the first and the latest view, one point for each pixel.
        self._shown: list[Indices] = []
        self._draft: tuple[Indices, Floats, Floats] | None = None

    @property
    def is_indexed(self) -> bool:
        return self._index is not None

    def start_indexing(self) -> Thread:
        """It takes seconds for millions, so another thread does it."""
        worker = Thread(target=self._build, name="grove_ui plot index", daemon=True)
        self.is_started = True
        worker.start()
        return worker

    def _build(self) -> None:
        try:
            known = (~(np.isnan(self._x) | np.isnan(self._y))).nonzero()[0]
            self._index = _SlabIndex(self._x, self._y, known) if len(known) else None
        except MemoryError:  # each view goes on reading all the points
            pass

    def hits(self, across: Sweep, down: Sweep, is_hurried: bool = False) -> Hits:
        """For each row and column of a view's pixels, whether a point is there.

        In a hurry and with no index, it goes by the points that earlier views showed, and a sample.
        """
        hits = np.zeros((down.pixels + 2, across.pixels + 2), bool)
        if self._index is not None:
            self._index.mark(hits, across, down)
        elif len(self._x) < INDEXED_FROM:
            _mark(hits, self._x, self._y, across, down)
        elif is_hurried and self._shown:
            _mark(hits, *self._drafted()[1:], across, down)
        else:
            owners = np.full(hits.size, -1, np.int32)
            for part in _parts(slice(0, len(self._x))):
                cells = _cells(self._x[part], self._y[part], across, down)
                owners[cells] = np.arange(part.start, part.stop, dtype=np.int32)
            hits = (owners >= 0).reshape(hits.shape)
            self._shown[1:], self._draft = [owners[hits.ravel()].astype(np.intp)], None
        return hits[1:-1, 1:-1]

    def _drafted(self) -> tuple[Indices, Floats, Floats]:
        if self._draft is None:
            sample = np.arange(0, len(self._x), len(self._x) // _SAMPLE + 1)
            chosen = np.concatenate((*self._shown, sample))
            self._draft = chosen, self._x[chosen], self._y[chosen]
        return self._draft

    def nearest(
        self, x: float, y: float, across: Sweep, down: Sweep, reach: float
    ) -> tuple[float, int] | None:
        """The distance to the point that is nearest to a pixel, and its index, if within reach."""
        if (index := self._index) is None:
            chosen, *both = (
                self._drafted() if self._shown else (range(len(self._x)), self._x, self._y)
            )
            distance, place = _nearest(
                both[0], both[1], slice(0, len(chosen)), (x, across), (y, down)
            )
            return (distance, int(chosen[place])) if distance <= reach else None
        for radius in (reach / 16, reach / 4, reach):
            options = []
            for slabs, own, other in (
                (index.across, (x, across), (y, down)),
                (index.down, (y, down), (x, across)),
            ):
                middle, (start, end, pixels) = own
                ends = (start + (end - start) * (middle + d) / pixels for d in (-radius, radius))
                options.append((slabs.between(*ends), slabs, own, other))
            part, slabs, own, other = min(options, key=lambda each: each[0].stop - each[0].start)
            distance, place = _nearest(slabs.values, slabs.others, part, own, other)
            if distance <= radius:
                return distance, int(slabs.order[place])
        return None


def _nearest(
    first: Floats,
    second: Floats,
    among: slice,
    one: tuple[float, Sweep],
    other: tuple[float, Sweep],
) -> tuple[float, int]:
    best = math.inf, -1
    for part in _parts(slice(among.start, min(among.stop, len(first)))):
        squares = (one[1].place(first[part]) - one[0]) ** 2
        squares += (other[1].place(second[part]) - other[0]) ** 2
        place = int(np.fmin(squares, math.inf, out=squares).argmin())
        best = min(best, (math.sqrt(squares[place]), part.start + place))
    return best
