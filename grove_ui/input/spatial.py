"""Which rectangle an arrow press leads to."""

from collections.abc import Iterable
from typing import TypeVar

from grove_ui.input.events import Rect

T = TypeVar("T")
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _spans(rect: Rect, direction: str) -> tuple[float, float, float, float]:
    """Near and far edge along the direction, then the two edges across it."""
    x, y, width, height = rect
    if direction in ("up", "down"):
        x, y, width, height = y, x, height, width
    if direction in ("up", "left"):
        x = -x - width
    return x, x + width, y, y + height


def nearest_toward(origin: Rect, direction: str, choices: Iterable[tuple[T, Rect]]) -> T | None:
    """The best choice that lies that way. Of equals, the first wins.

    Up and down never skip a row, so that a ragged form is walked line by line. Left and right
    stay in the row while there is anything in it.
    """
    near, far, low, high = _spans(origin, direction)
    ahead = []
    for choice, rect in choices:
        start, end, side, other_side = _spans(rect, direction)
        if start < (near + far) / 2 or end <= far:
            continue
        apart = max(side - high, low - other_side)
        off_centre = abs(side + other_side - low - high) / 2
        # A wide widget covers several equally well: then reading order is least surprising.
        if side >= low - 1 and other_side <= high + 1:
            off_centre = 0.0
        cost = max(0.0, start - far) + 2 * max(0.0, apart) + off_centre / 100
        ahead.append((cost, apart < 0, start, end, choice))
    in_line = [entry for entry in ahead if entry[1]]
    if in_line and direction in ("left", "right"):
        ahead = in_line
    elif in_line:
        first_in_line = min(entry[2] for entry in in_line)
        skipped = [entry for entry in ahead if entry[3] <= first_in_line]
        ahead = skipped or in_line
    return min(ahead, key=lambda entry: entry[0])[4] if ahead else None
