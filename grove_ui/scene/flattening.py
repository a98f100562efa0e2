"""Turns paths into straight lines, any number of paths at once. A point is `x + y * 1j`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui import limits
from grove_ui.style.path_data import CLOSE, CONTROL, CURVE, LINE, MOVE, PathData

SMOOTH = CONTROL  # after flattening, the tag of a point inside a curve, which is no corner
TOLERANCE = 0.2  # device pixels between a curve and the lines that stand for it
MOST_LINES = 1_200_000  # that are worked on at once
_MOST_STEPS = 512  # of one curve
_THINNED_FROM = 2048  # points

Indices = NDArray[np.intp]


class Polylines(NamedTuple):
    """Each array has an item for each point. A contour goes from one `MOVE` up to the next."""

    points: NDArray[np.complex64]
    tags: NDArray[np.uint8]
    owners: Indices  # which path it is of

    def contours(self) -> tuple[Indices, Indices]:
        """The first and the last point of each."""
        firsts = (self.tags == MOVE).nonzero()[0]
        return firsts, ends_of(firsts, len(self.tags)) - 1

    def pick(self, which: Indices) -> "Polylines":
        return Polylines(self.points.take(which), self.tags.take(which), self.owners.take(which))


def ends_of(firsts: Indices, total: int) -> Indices:
    """Where each run ends, given where each starts."""
    ends = np.empty_like(firsts)
    ends[:-1], ends[-1:] = firsts[1:], total
    return ends


def run_starts(values: NDArray[Any]) -> Indices:
    """Where each run of equal values starts."""
    is_start = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_start[1:])
    return is_start.nonzero()[0]


def counting(counts: Indices) -> Indices:
    """From 0 up to each count in turn: [2, 3] gives [0, 1, 0, 1, 2]."""
    total = limited(int(counts.sum()))
    firsts: Indices = counts.cumsum() - counts
    return np.arange(total) - firsts.repeat(counts)


def limited(lines: float) -> int:
    if not lines <= MOST_LINES:
        raise ValueError(
            f"the curves and dashes of the path come to over the limit of {MOST_LINES:,} lines"
        )
    return int(lines)


def is_within_limit(numbers: NDArray[np.float64]) -> bool:
    """False if any is NaN."""
    return bool(
        numbers.min(initial=0) >= -limits.LENGTH and numbers.max(initial=0) <= limits.LENGTH
    )


def flatten_path(path: PathData, density: float = 1.0) -> Polylines:
    owners = np.zeros(len(path.tags), np.intp)
    return flatten(path.array, np.frombuffer(path.tags, np.uint8), owners, np.array([density]))


def flatten(
    given: NDArray[np.complex128], tags: NDArray[np.uint8], owners: Indices, densities: NDArray[Any]
) -> Polylines:
    """`densities` has each path's device pixels for a unit. A NaN leaves a gap in a line."""
    if not is_within_limit(given.view(np.float64)):
        given, tags, owners = _without_gaps(given, tags, owners)
    points = given.astype(np.complex64)
    if CURVE not in tags.tobytes():
        return Polylines(points, tags, owners)
    ends = (tags != CONTROL).nonzero()[0]
    tags, owners = tags[ends], owners[ends]
    is_curve = tags == CURVE
    # Each is a polynomial in the distance back from its end, so that the end itself is exact.
    end, near, far, start = (points.take(ends - back * is_curve) for back in range(4))
    bend, other_bend = end - 2 * near + far, near - 2 * far + start
    bound = np.maximum(abs(bend), abs(other_bend)) * densities[owners]  # Wang's formula
    steps = np.ceil(np.sqrt(bound * (0.75 / TOLERANCE))).clip(1, _MOST_STEPS)
    # One more short line at either end has the curve's own direction, for caps and joins.
    counts = np.where(is_curve, steps + 2, 1).astype(np.intp)
    lasts = counts.cumsum() - 1
    back = ((lasts + 0.05 - 1).repeat(counts) - np.arange(limited(lasts[-1] + 1))).astype("f4")
    back *= (1 / (steps + 0.1)).astype(np.float32).repeat(counts)
    back[lasts] = 0
    back = back.astype(np.complex64)  # or NumPy would do that for each product
    points = (other_bend - bend).repeat(counts)
    for term in (3 * bend, 3 * (near - end), end):
        points *= back
        points += term.repeat(counts)
    flat_tags = np.full(len(points), SMOOTH, np.uint8)
    flat_tags[lasts] = tags
    return Polylines(points, flat_tags, owners.repeat(counts))


def _without_gaps(
    points: NDArray[np.complex128], tags: NDArray[np.uint8], owners: Indices
) -> tuple[NDArray[np.complex128], NDArray[np.uint8], Indices]:
    is_gap = np.isnan(points)
    if (abs(points.view(np.float64)) > limits.LENGTH).any():
        raise ValueError(f"a path's numbers are limited to {limits.LENGTH:,}")
    # A curve goes whole if it lacks a control or its start.
    is_curve, tags = tags == CURVE, tags.copy()
    is_broken = is_curve & (is_gap | np.roll(is_gap, 1) | np.roll(is_gap, 2) | np.roll(is_gap, 3))
    tags[tags == CLOSE] = np.where(np.isin(owners[tags == CLOSE], owners[is_gap]), LINE, CLOSE)
    is_gap |= np.roll(is_broken, -1) | np.roll(is_broken, -2)
    tags[np.roll(is_gap, 1)] = MOVE
    return points[~is_gap], tags[~is_gap], owners[~is_gap]


def thinned(lines: Polylines, densities: NDArray[Any]) -> Polylines:
    """Of many points in a row within one column of pixels, only the ends and the extremes.

    A chart then costs what its width does, however long its data.
    """
    points, tags, owners = lines
    sampled = owners[:: _THINNED_FROM // 2]
    if not (sampled[1:] == sampled[:-1]).any():  # no path is long
        return lines
    density = densities.take(owners) if np.ptp(densities) else densities[0]
    columns = np.floor(points.real * density)
    is_first = tags == MOVE
    is_first[1:] |= columns[1:] != columns[:-1]
    firsts = is_first.nonzero()[0]
    if 4 * len(firsts) >= len(points):
        return lines
    ends, heights = ends_of(firsts, len(points)), np.ascontiguousarray(points.imag)
    is_first[ends - 1] = True
    for extreme in (np.minimum, np.maximum):
        found = (heights == extreme.reduceat(heights, firsts).repeat(ends - firsts)).nonzero()[0]
        is_first[found[found.searchsorted(firsts)]] = True
    return lines.pick(is_first.nonzero()[0])


class Dashing(NamedTuple):
    """The first has, for each path in turn, where its dashes start and end and then their period.
    The others have an item for each path."""

    marks: NDArray[np.float64]
    dashes: NDArray[Any]  # how many there are in a period; 0 for a solid line, which has no marks
    offset: NDArray[Any]
    path_length: NDArray[Any]  # what the whole path measures in those units, or 0 for its own


def dashed(lines: Polylines, dashing: Dashing) -> Polylines:
    """With a contour for each dash."""
    points, tags, owners = lines
    firsts, lasts = lines.contours()
    steps = abs(np.diff(points, prepend=points[:1])).astype(float)
    steps[firsts] = 1.0  # all contours lie along one axis, apart
    along = steps.cumsum()
    lengths = along[lasts] - along[firsts]
    totals = np.bincount(owners[firsts], lengths)[owners[firsts]]
    contours, starts, ends = _dashes(dashing, owners[firsts], lengths, totals)

    # On a closed contour, a dash that reaches the end goes on into the first one.
    is_closed, at_start = tags[lasts[contours]] == CLOSE, starts <= 0
    at_end = ends >= lengths[contours]
    is_loop, wraps = is_closed & at_start & at_end, np.zeros(len(firsts), bool)
    wraps[contours[is_closed & at_end & ~at_start]] = True
    goes_on = wraps[contours] & at_start
    order = np.argsort(2 * contours + goes_on, kind="stable")
    contours, is_loop, goes_on = contours[order], is_loop[order], goes_on[order]
    origins, farthest = along[firsts[contours]], along[lasts[contours]]
    starts, ends = starts[order] + origins, np.minimum(ends[order] + origins, farthest)

    low = along.searchsorted(starts, "right")
    counts = (along.searchsorted(ends) - low).clip(0) + 2
    within = counting(counts) + (low - 1).repeat(counts)
    result = lines.pick(within.clip(0, len(points) - 1))._replace(
        owners=owners[firsts[contours]].repeat(counts)
    )
    tails = counts.cumsum() - 1
    heads = tails - counts + 1
    result.points[heads] = np.interp(starts, along, points)
    result.points[tails] = np.interp(ends, along, points)
    result.tags[heads] = np.where(goes_on, LINE, MOVE)
    result.tags[tails] = np.where(is_loop, CLOSE, LINE)
    return result


def _dashes(
    dashing: Dashing, owners: Indices, lengths: NDArray[Any], totals: NDArray[Any]
) -> tuple[Indices, NDArray[np.float64], NDArray[np.float64]]:
    """Each dash's contour, and how far along that it starts and ends."""
    # A solid line is one endless dash, whose marks are put last.
    marks, dashes = np.append(dashing.marks, (0.0, 1e30, 1e30)), dashing.dashes.astype(np.intp)
    sizes = (2 * dashes + 1) * (dashes > 0)
    first_mark = np.where(dashes, sizes.cumsum() - sizes, len(marks) - 3)[owners]
    each, path_length = dashes.clip(1)[owners], dashing.path_length[owners]
    period = marks[first_mark + 2 * each]
    offset = dashing.offset[owners] % period
    is_scaled = (path_length > 0) & (totals > 0)
    unit = np.where(is_scaled, totals / np.where(is_scaled, path_length, 1), 1.0)
    counts = (np.floor((lengths / unit + offset) / period) + 1) * each
    limited(counts.sum())
    contours = np.arange(len(owners)).repeat(counts.astype(np.intp))
    laps, nth = np.divmod(counting(counts.astype(np.intp)), each[contours])
    at, length = first_mark[contours] + 2 * nth, lengths[contours]
    shift, unit = laps * period[contours] - offset[contours], unit[contours]
    starts, ends = ((marks[at + side] + shift) * unit for side in (0, 1))
    slack = 1e-6 * length  # or rounding would leave a dot where a dash is just out of sight
    is_seen = ((ends > slack) | (starts >= 0)) & ((starts < length - slack) | (starts <= 0))
    # A dash of no length keeps a little, for its square cap to have a direction.
    ends = np.maximum(ends, starts + 0.002 + 2 * slack)
    return contours[is_seen], starts[is_seen].clip(0), ends[is_seen]
