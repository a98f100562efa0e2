"""`filter` and `backdrop_filter`: their functions, and the way from one list to another."""

import math
from itertools import zip_longest
from typing import Any

from grove_ui import limits
from grove_ui.style.kinds import refusal, to_color, within
from grove_ui.style.lengths import to_degrees, to_fraction, to_pixels
from grove_ui.style.types import BLACK, Functions
from grove_ui.style.words import functions, is_numeric, words

WIDEST_BLUR = 256  # logical pixels, as a standard deviation
STRONGEST = 1000

# For each function, the numbers with which it changes nothing, and the range of each.
_ONE, _ANY, _OFFSET = (0.0, 1.0), (0.0, STRONGEST), (-limits.LENGTH, limits.LENGTH)
_FORMS: dict[str, tuple[tuple[float, ...], tuple[tuple[float, float], ...]]] = {
    "blur": ((0.0,), ((0.0, WIDEST_BLUR),)),
    "brightness": ((1.0,), (_ANY,)),
    "contrast": ((1.0,), (_ANY,)),
    # x, y, blur, and a premultiplied colour
    "drop-shadow": ((0.0,) * 7, (_OFFSET, _OFFSET, (0.0, WIDEST_BLUR), *(_ONE,) * 4)),
    "grayscale": ((0.0,), (_ONE,)),
    "hue-rotate": ((0.0,), ((-math.inf, math.inf),)),
    "invert": ((0.0,), (_ONE,)),
    "opacity": ((1.0,), (_ONE,)),
    "saturate": ((1.0,), (_ANY,)),
    "sepia": ((0.0,), (_ONE,)),
}


def to_filter(raw: Any, folder: str = "") -> Functions:
    given = functions(raw, _FORMS, "blur(4px) grayscale(1)")
    return tuple((name, _numbers(name, ",".join(arguments))) for name, arguments in given)


def _numbers(name: str, argument: str) -> tuple[float, ...]:
    if name == "drop-shadow":
        return _shadow(argument)
    if name == "blur":
        return (within(to_pixels(argument or 0), 0, WIDEST_BLUR),)
    if name == "hue-rotate":
        return (to_degrees(argument or 0),)
    return (min(within(to_fraction(argument or 1), 0, STRONGEST), _FORMS[name][1][0][1]),)


def _shadow(argument: str) -> tuple[float, ...]:
    lengths = [to_pixels(word) for word in words(argument) if is_numeric(word)]
    colors = [to_color(word) for word in words(argument) if not is_numeric(word)]
    if len(lengths) not in (2, 3) or len(colors) > 1:
        raise refusal("x, y, blur and a colour, such as drop-shadow(0 2px 4px black)", argument)
    x, y, blur = [*lengths, 0.0][:3]
    *channels, alpha = colors[0] if colors else BLACK
    return x, y, within(blur, 0, WIDEST_BLUR), *(part * alpha for part in channels), alpha


def blend_filters(first: Functions, last: Functions, amount: float) -> Functions | None:
    """None unless one list starts with the functions of the other."""
    blended = []
    for start, end in zip_longest(first, last):
        name = (start or end)[0]
        identity, ranges = _FORMS[name]
        start, end = start or (name, identity), end or (name, identity)
        if end[0] != name:
            return None
        each = zip(start[1], end[1], ranges, strict=True)
        numbers = tuple(min(high, max(low, a + (b - a) * amount)) for a, b, (low, high) in each)
        blended.append((name, numbers))
    return tuple(blended)


def without_idle(filters: Functions) -> Functions:
    """Leaves out the functions that change nothing."""
    return tuple(each for each in filters if each[1] != _FORMS[each[0]][0])
