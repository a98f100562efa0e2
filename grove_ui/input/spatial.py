"""Which rectangle an arrow press leads to, among any number of them at once."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import scene as columns

Rows = NDArray[np.intp]
Points = NDArray[Any]  # x + y * 1j
Edges = NDArray[np.float64]  # a row of left, top, right and bottom for each rectangle


def _pair(table: NDArray[np.float32], column: int) -> Points:
    """Two columns, starting at an even one, as points."""
    return table.view(np.complex64)[:, column // 2].astype(np.complex128)


def _mapped(points: Points, across: Points, down: Points) -> Points:
    return np.asarray(points.real * across + points.imag * down)


def _frames(scene: columns.Scene, rows: Rows) -> tuple[Points, Points, Points]:
    """Where each node's corner is drawn, and what become of a step across and a step down in it."""
    boxes, nodes = scene.boxes.array.take(rows, 0), scene.nodes.array[rows, : columns.COLOR]
    size, share = _pair(boxes, 2), _pair(nodes, columns.TRANSLATE_PERCENT)
    scale, angle = _pair(nodes, columns.SCALE), nodes[:, columns.ROTATE]
    turn = np.exp(1j * np.radians(angle)) if angle.any() else 1 + 0j
    across, down = scale.real * turn, scale.imag * (1j * turn)
    corner = _pair(boxes, 0) + _pair(nodes, columns.OFFSET) + _pair(nodes, columns.TRANSLATE)
    corner += _mapped(share, size.real, size.imag * 1j) + (size - _mapped(size, across, down)) / 2
    parents = nodes[:, columns.PARENT].astype(np.intp)
    if len(inner := np.flatnonzero(parents >= 0)):
        distinct, which = np.unique(parents[inner], return_inverse=True)
        origin, *steps = (each[which] for each in _frames(scene, distinct))
        for points in (corner, across, down):
            points[inner] = _mapped(points[inner], *steps)
        corner[inner] += origin
    return corner, across, down


def drawn_edges(scene: columns.Scene, rows: Rows) -> Edges:
    """The boxes of some nodes as they are drawn: `Widget.bounds`, for many."""
    corner, across, down = _frames(scene, rows)
    across, down = across * scene.boxes.array[rows, 2], down * scene.boxes.array[rows, 3]
    corners = np.array([corner, corner + across, corner + down, corner + across + down])
    xs, ys = corners.real, corners.imag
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


def nearest_toward(
    origin: Edges, direction: str, choices: Edges, will_do: Callable[[int], bool]
) -> list[int]:
    """The indices of the equally best choices that lie that way, have an area and will do.

    Up and down never skip a row, so that a ragged form is walked line by line. Left and right
    stay in the row while there is anything in it. `will_do` is asked of the nearest first.
    """
    near, far, low, high = _spans(origin, direction)
    start, end, side, other_side = _spans(choices, direction)
    ahead = (start >= (near + far) / 2) & (end > far) & (start < end) & (side < other_side)
    apart = np.maximum(side - high, low - other_side)
    # A wide widget covers several equally well: then reading order is least surprising.
    covered = (side >= low - 1) & (other_side <= high + 1)
    off_centre = np.where(covered, 0, abs(side + other_side - low - high) / 2)
    cost = np.maximum(0, start - far) + 2 * np.maximum(0, apart) + off_centre / 100
    in_line = ahead & (apart < 0)
    if not (first := _least(start, in_line, will_do)):
        return _least(cost, ahead & ~in_line, will_do)
    skipped = ahead & (end <= start[first[0]]) & (direction in ("up", "down"))
    return _least(cost, skipped, will_do) or _least(cost, in_line, will_do)


def _least(values: Edges, among: NDArray[np.bool_], will_do: Callable[[int], bool]) -> list[int]:
    places = np.flatnonzero(among)
    found: list[int] = []
    for place in places[values[places].argsort()].tolist():
        if found and values[place] != values[found[0]]:
            break
        if will_do(place):
            found.append(place)
    return found
