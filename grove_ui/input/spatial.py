"""Which rectangle an arrow press leads to, among any number of them at once."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from grove_ui.paint import scene as columns

Rows = NDArray[np.intp]
Points = NDArray[np.complex128]
Edges = NDArray[np.float64]  # a row of left, top, right and bottom for each rectangle

_CORNERS = np.array([0, 1, 1j, 1 + 1j])


def _pair(table: NDArray[np.float32], rows: Rows, column: int) -> Points:
    return np.asarray(table[rows, column] + 1j * table[rows, column + 1], np.complex128)[:, None]


def _stretched(points: Points, by: Points) -> Points:
    return np.asarray(points.real * by.real + 1j * (points.imag * by.imag))


def drawn_edges(scene: columns.Scene, rows: Rows) -> Edges:
    """The boxes of some nodes as they are drawn: `Widget.bounds`, for many."""
    boxes, nodes = scene.boxes.array, scene.nodes.array
    corners = _stretched(_CORNERS, _pair(boxes, rows, 2))
    places = np.arange(len(rows))
    while len(rows):
        size, moved = _pair(boxes, rows, 2), corners[places]
        scale, angle = _pair(nodes, rows, columns.SCALE), nodes[rows, columns.ROTATE, None]
        if angle.any() or (scale != 1 + 1j).any():
            moved = _stretched(moved - size / 2, scale) * np.exp(1j * np.radians(angle)) + size / 2
        shift = _stretched(size, _pair(nodes, rows, columns.TRANSLATE_PERCENT))
        shift += _pair(nodes, rows, columns.OFFSET) + _pair(nodes, rows, columns.TRANSLATE)
        corners[places] = moved + shift + _pair(boxes, rows, 0)
        places, rows = _parents(scene, places, rows)
    xs, ys = corners.real.T.copy(), corners.imag.T.copy()
    return np.column_stack([xs.min(axis=0), ys.min(axis=0), xs.max(axis=0), ys.max(axis=0)])


def _parents(scene: columns.Scene, places: Rows, rows: Rows) -> tuple[Rows, Rows]:
    parents = scene.nodes.array[rows, columns.PARENT].astype(np.intp)
    return places[parents >= 0], parents[parents >= 0]


def shown_edges(scene: columns.Scene, rows: Rows, unclipped: Collection[int]) -> Edges:
    """As much of each as its ancestors' clips leave, but for those of the `unclipped` nodes."""
    edges = drawn_edges(scene, rows)
    places, rows = _parents(scene, np.arange(len(rows)), rows)
    while len(rows):
        clips = (scene.nodes.array[rows, columns.CLIP] != 0) & ~np.isin(rows, list(unclipped))
        if clips.any():
            cut, frames = places[clips], drawn_edges(scene, rows[clips])
            edges[cut, :2] = np.maximum(edges[cut, :2], frames[:, :2])
            edges[cut, 2:] = np.minimum(edges[cut, 2:], frames[:, 2:])
        places, rows = _parents(scene, places, rows)
    return edges


def _spans(edges: Edges, direction: str) -> tuple[Edges, Edges, Edges, Edges]:
    """Near and far edge along the direction, then the two edges across it."""
    near, low, far, high = edges.T[[1, 0, 3, 2]] if direction in ("up", "down") else edges.T
    return (-far, -near, low, high) if direction in ("up", "left") else (near, far, low, high)


def nearest_toward(origin: Edges, direction: str, choices: Edges) -> int | None:
    """The index of the best choice that lies that way and has an area. Of equals, the first wins.

    Up and down never skip a row, so that a ragged form is walked line by line. Left and right
    stay in the row while there is anything in it.
    """
    near, far, low, high = _spans(origin, direction)
    start, end, side, other_side = _spans(choices, direction)
    ahead = (start >= (near + far) / 2) & (end > far) & (start < end) & (side < other_side)
    apart = np.maximum(side - high, low - other_side)
    in_line = ahead & (apart < 0)
    if in_line.any():
        skipped = ahead & (end <= start[in_line].min())
        ahead = skipped if direction in ("up", "down") and skipped.any() else in_line
    # A wide widget covers several equally well: then reading order is least surprising.
    covered = (side >= low - 1) & (other_side <= high + 1)
    off_centre = np.where(covered, 0, abs(side + other_side - low - high) / 2)
    cost = np.maximum(0, start - far) + 2 * np.maximum(0, apart) + off_centre / 100
    return int(np.where(ahead, cost, np.inf).argmin()) if ahead.any() else None
