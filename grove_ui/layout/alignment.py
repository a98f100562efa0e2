"""How free space is shared out, for flexbox, grid and absolute boxes alike."""

from grove_ui.layout.sizing import NO_STRETCH, STRETCH, WEAK_STRETCH

# The share of the free space that comes before the box; any other keyword gives 0.
_SHARES = {"center": 0.5, "end": 1.0, "flex-end": 1.0}


def share_before(keyword: str, reverse: bool = False, flip: bool = False) -> float:
    """The share of the free space that lies to the left of, or above, a box aligned this way.

    `reverse` is for a reversed flex axis, which `start` and `end` ignore. `flip` is for an axis
    that runs from right to left.
    """
    share = _SHARES.get(keyword, 0.0)
    if reverse and keyword != "start" and keyword != "end":
        flip = not flip
    return 1.0 - share if flip else share


def distribute(
    keyword: str, free: float, count: int, reverse: bool, flip: bool
) -> tuple[float, float]:
    """The space before the leftmost or topmost of `count` boxes, and the extra between two."""
    if keyword == "space-between":
        if free > 0 and count > 1:
            return 0.0, free / (count - 1)
    elif keyword == "space-around" or keyword == "space-evenly":
        if free <= 0 or not count:
            return free if flip else 0.0, 0.0
        if keyword == "space-around":
            return free / count / 2, free / count
        return free / (count + 1), free / (count + 1)
    return free * share_before(keyword, reverse, flip), 0.0


def auto_margin_share(before: object, after: object) -> float | None:
    """The share of the free space that the first of two margins takes; None if neither is auto."""
    if before is None:
        return 0.5 if after is None else 1.0
    return 0.0 if after is None else None


def stretch_of(keyword: str, image: bool) -> int:
    """How strongly this alignment stretches a box."""
    if keyword == "stretch":
        return STRETCH
    return WEAK_STRETCH if keyword == "normal" and not image else NO_STRETCH
