"""Thins and clips a line that may go anywhere, such as an orbit. A point is `x + y * 1j`."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.controls.charts.cloud import Hits, Sweep
from grove_ui.controls.charts.samples import BLOCK, Floats, Indices, Samples

Edges = tuple[float, float, float, float]  # left, top, right, bottom

_MOST_FOLLOWED = 100_000  # points in view. Of more, only the longest segments are drawn as such
_LONGEST = 10_000  # segments
_MOST_STROKED, _LONGEST_STROKED = 20_000, 150_000  # segments; and their pixels in all
_MOST_DOTS = 1_500_000, 150_000  # along the segments of one picture; and of one in a hurry
_FAR = 1e15  # pixels


class Segments(NamedTuple):
    starts: NDArray[np.complex128]
    ends: NDArray[np.complex128]


class Trajectory:
    """Chooses the points of a long line that matter to a view, a block at a time."""

    def __init__(self, x: Samples, y: Samples) -> None:
        self._axes = x, y

    @cached_property
    def _bounds(self) -> list[tuple[Floats, Floats]]:
        """For each axis, the extremes of each block with the first point of the next."""
        bounds = []
        for axis in self._axes:
            following = np.append(axis.values[BLOCK::BLOCK], math.nan)
            low, high = axis.blocks
            bounds.append((np.fmin(low, following), np.fmax(high, following)))
        return bounds

    @cached_property
    def _longest(self) -> Indices:
        """Each segment as three points, the last of which is to be made a gap."""
        steps = (abs(np.diff(axis.values)) / (axis.high - axis.low or 1) for axis in self._axes)
        firsts = np.fmax(sum(steps), 0).argpartition(-_LONGEST)[-_LONGEST:]
        return np.asarray((firsts[:, None] + (0, 1, 1)).ravel())

    def in_view(self, across: Sweep, down: Sweep) -> tuple[Floats, Floats, bool]:
        """The x and y of a line that looks the same; or else of the longest segments, and True."""
        x, y = (axis.values for axis in self._axes)
        if len(x) <= _MOST_STROKED:
            return x.astype(float), y.astype(float), False
        is_seen, is_tiny = np.ones((2, len(self._bounds[0][0])), bool)
        for view, bounds in zip((across, down), self._bounds, strict=True):
            one, other = map(view.place, bounds)
            is_seen &= (np.maximum(one, other) >= -8) & (np.minimum(one, other) <= view.pixels + 8)
            is_tiny &= abs(one - other) < 0.5
        # A block within a pixel is left as its first point. The first one out of view is left as
        # its first point and a gap.
        leaves = ~is_seen & np.roll(is_seen, 1)
        counts = np.where(is_seen, np.where(is_tiny, 1, BLOCK), 2 * leaves)
        ends = counts.cumsum()
        if is_partial := bool(ends[-1] > _MOST_FOLLOWED):
            chosen, gaps = self._longest, np.arange(2, 3 * _LONGEST, 3)
        else:
            firsts = np.arange(len(counts)) * BLOCK - (ends - counts)
            chosen, gaps = np.arange(ends[-1]) + firsts.repeat(counts), ends[leaves] - 1
        x, y = (each.take(chosen, mode="clip").astype(float) for each in (x, y))
        y[gaps] = math.nan
        return x, y, is_partial


def thinned(x: Floats, y: Floats, cell: float) -> tuple[Floats, Floats]:
    """Of the points in a row that share a cell of a grid, only the first."""
    columns, rows = np.floor(x / cell), np.floor(y / cell)
    is_kept = np.ones(len(x), bool)
    is_kept[1:-1] = (columns[1:-1] != columns[:-2]) | (rows[1:-1] != rows[:-2])
    return x[is_kept], y[is_kept]


def clipped(x: Floats, y: Floats, box: Edges) -> Segments:
    """The parts of a line's segments that lie in a box."""
    x, y = x.clip(-_FAR, _FAR), y.clip(-_FAR, _FAR)
    points = x + 1j * y
    starts, ends = points[:-1], points[1:]
    is_inside = (x >= box[0]) & (x <= box[2]) & (y >= box[1]) & (y <= box[3])
    if is_inside.all():
        return Segments(starts, ends)
    enter, leave = np.zeros(len(starts)), np.ones(len(starts))  # as shares of the way
    for along, low, high in ((x, *box[::2]), (y, *box[1::2])):
        span = np.diff(along)
        one, other = (low - along[:-1]) / span, (high - along[:-1]) / span
        enter = np.maximum(enter, np.minimum(one, other))
        leave = np.minimum(leave, np.maximum(one, other))
    kept = (enter <= leave).nonzero()[0]  # also drops segments with a NaN
    starts, ends, enter, leave = starts[kept], ends[kept], enter[kept], leave[kept]
    return Segments(starts + enter * (ends - starts), ends - (1 - leave) * (ends - starts))


def is_strokable(segments: Segments) -> bool:
    starts, ends = segments
    return len(starts) <= _MOST_STROKED and float(abs(ends - starts).sum()) <= _LONGEST_STROKED


def joined(segments: Segments) -> Floats:
    """As (n, 2) points, with NaN between segments that do not meet."""
    starts, ends = segments
    breaks = (starts != np.append(math.nan, ends[:-1])).nonzero()[0]
    leads = np.column_stack((np.full(len(breaks), complex(math.nan, math.nan)), starts[breaks]))
    return np.insert(ends, breaks.repeat(2), leads.ravel())[1:].view(float).reshape(-1, 2)


def rasterised(
    segments: Segments, corner: complex, size: tuple[int, int], is_hurried: bool
) -> Hits:
    """The pixels that segments pass through, in a picture of `size` rows and columns.

    If there are too many to visit, the segments between crowded places are dotted, since others
    fill their gaps. One that ends in a lonely place stays whole.
    """
    starts, ends = ((each - corner).astype(np.complex64) for each in segments)
    spans = ends - starts
    dots, most = np.maximum(abs(spans.real), abs(spans.imag)), _MOST_DOTS[is_hurried]
    if dots.sum() > most:
        places = [
            _cells(each / 16, (size[0] // 16 + 1, size[1] // 16 + 1)) for each in (starts, ends)
        ]
        crowds = np.bincount(np.concatenate(places))
        shares = 1 / np.minimum(crowds[places[0]], crowds[places[1]])
        dots *= np.minimum(1, shares * np.maximum(4 * shares, most / (dots * shares).sum()))
    counts = np.ceil(dots).astype(np.intp).clip(1)
    spans /= counts
    steps = np.arange(counts.sum(), dtype=np.int32) - (counts.cumsum() - counts).repeat(counts)
    points = starts.repeat(counts) + spans.repeat(counts) * steps.astype(np.float32)
    hits = np.zeros((size[0] + 2, size[1] + 2), bool)
    hits.ravel()[_cells(np.append(points, ends), size)] = True
    return hits[1:-1, 1:-1]


def _cells(points: NDArray[np.complex64], size: tuple[int, int]) -> Indices:
    """In a picture with a rim of one cell, which takes all that is outside it."""
    rows = (points.imag + 1).clip(0, size[0] + 1).astype(np.intp)
    return rows * (size[1] + 2) + (points.real + 1).clip(0, size[1] + 1).astype(np.intp)
