"""Warps: 3x3 matrices that take a flat picture into perspective. A point is `x + y * 1j`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Warp = NDArray[np.float64]

_NEAREST = 1e-3  # what is closer to the eye than this share of the usual distance is not seen


def affine(across: complex, down: complex, shift: complex) -> Warp:
    columns = np.array([across, down, shift])
    return np.array([columns.real, columns.imag, (0, 0, 1)])


def inverse(warp: Warp) -> Warp:
    """All NaN if it leaves no area, as when a card is seen from its edge."""
    try:
        return np.asarray(np.linalg.inv(warp), float)
    except np.linalg.LinAlgError:
        return np.full((3, 3), math.nan)


def warped(warp: Warp, point: complex) -> complex:
    """NaN for a point behind the eye."""
    x, y, depth = (warp @ (point.real, point.imag, 1)).tolist()
    return complex(x, y) / depth if depth > 0 else complex(math.nan, math.nan)


def warped_edges(warp: Warp, edges: Sequence[float]) -> tuple[float, float, float, float]:
    """The upright rectangle around as much of a warped one as is before the eye."""
    left, top, right, bottom = edges
    corners = np.array([(left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1)])
    corners = corners @ warp.T
    seen = [corner for corner in corners.tolist() if corner[2] >= _NEAREST]
    if len(seen) < 4:
        for start, end in zip(corners, np.roll(corners, 1, 0), strict=True):
            if start[2] < _NEAREST < end[2] or end[2] < _NEAREST < start[2]:
                share = (_NEAREST - start[2]) / (end[2] - start[2])
                seen.append([*(start + (end - start) * share)[:2].tolist(), _NEAREST])
    xs, ys = ([corner[axis] / corner[2] for corner in seen] or [0.0] for axis in (0, 1))
    return min(xs), min(ys), max(xs), max(ys)
