"""Where a popup goes: beside something or in the window, and always on screen."""

from collections.abc import Sequence

from grove_ui.style.kinds import choice

SIDES = ("bottom", "top", "start", "end")
PLACEMENT = choice(*(side + end for side in SIDES for end in ("", "-start", "-end")))
MARGIN = 4.0  # kept between a popup and the window's edge

Pair = Sequence[float]


def _read(placement: str, rtl: bool) -> tuple[int, bool, float]:
    """The axis that it leaves by, whether toward the bottom or right, and how it lines up."""
    side, _, end = placement.partition("-")
    share = {"start": 0.0, "": 0.5, "end": 1.0}[end]
    if side in ("top", "bottom"):
        return 1, side == "bottom", 1 - share if rtl else share
    return 0, (side == "end") != rtl, share


def on_screen(start: float, length: float, window: float, margin: float = MARGIN) -> float:
    """The nearest start at which all of a stretch shows, or else its beginning."""
    margin = max(0.0, min(margin, (window - length) / 2))
    return max(margin, min(start, window - margin - length))


def room_beside(anchor: Pair, window: Pair, axis: int, gap: float) -> tuple[float, float]:
    """The free space before and after a box."""
    start, end = anchor[axis], anchor[axis] + anchor[axis + 2]
    return start - gap - MARGIN, window[axis] - end - gap - MARGIN


def beside(
    anchor: Pair, size: Pair, window: Pair, placement: str, gap: float, rtl: bool
) -> tuple[float, float]:
    """The corner of a box next to `anchor`: flipped if the other side is better, then shifted."""
    axis, is_after, share = _read(placement, rtl)
    room = room_beside(anchor, window, axis, gap)
    if room[is_after] + 0.5 < size[axis] and room[not is_after] > room[is_after]:
        is_after = not is_after
    corner = [anchor[each] + (anchor[each + 2] - size[each]) * share for each in (0, 1)]
    corner[axis] = anchor[axis] + (anchor[axis + 2] + gap if is_after else -size[axis] - gap)
    return on_screen(corner[0], size[0], window[0]), on_screen(corner[1], size[1], window[1])


def against_edge(size: Pair, window: Pair, placement: str, inset: float, rtl: bool) -> list[float]:
    """The corner of a box against an edge of the window."""
    axis, is_after, share = _read(placement, rtl)
    shares = [share, share]
    shares[axis] = float(is_after)
    return [inset + (window[each] - 2 * inset - size[each]) * shares[each] for each in (0, 1)]
