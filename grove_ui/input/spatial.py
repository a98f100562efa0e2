"""Which rectangle an arrow press leads to, among any number of them at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.edges import Edges


def _spans(edges: Edges, direction: str) -> tuple[Edges, Edges, Edges, Edges]:
    """Near and far edge along the direction, then the two edges across it."""
    near, low, far, high = edges[[1, 0, 3, 2]] if direction in ("up", "down") else edges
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
