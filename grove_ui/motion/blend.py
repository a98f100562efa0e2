"""Values part of the way between two others."""

from itertools import zip_longest
from typing import Any

from grove_ui import limits
from grove_ui.layout.style import Calc, Percent
from grove_ui.style.arithmetic import Amount, added, limited, scaled
from grove_ui.style.effects import WIDEST_TEXT_EFFECT
from grove_ui.style.properties import ANIMATED, LONGHANDS
from grove_ui.style.types import TRANSPARENT, Color, LineHeight, Shadow, TextOutline

_UNBOUNDED = (-float(limits.LENGTH), float(limits.LENGTH))
_MOST_TERMS = 200
_RANGES = {
    "flex_grow": (0.0, _UNBOUNDED[1]),
    "flex_shrink": (0.0, _UNBOUNDED[1]),
    "aspect_ratio": (1e-6, 1e6),
    "font_weight": (1.0, 1000.0),
}


def is_color(longhand: str) -> bool:
    return longhand.endswith("color")


def bounds(longhand: str) -> tuple[float, float]:
    """The range that an easing which overshoots must not leave."""
    if is_color(longhand):
        return 0.0, 1.0
    return LONGHANDS[longhand].plain or _RANGES.get(longhand, _UNBOUNDED)


def premultiplied(color: Color) -> Color:
    red, green, blue, alpha = color
    return red * alpha, green * alpha, blue * alpha, alpha


def can_blend(longhand: str, first: Any, last: Any) -> bool:
    """False for keywords such as `auto`."""
    return _blend(longhand, first, last, 0.5) is not None


def blend(longhand: str, first: Any, last: Any, amount: float) -> Any:
    """What cannot be blended flips half way, as in CSS."""
    if amount not in (0.0, 1.0) and (value := _blend(longhand, first, last, amount)) is not None:
        return value
    return first if amount < 0.5 else last


def _blend(longhand: str, first: Any, last: Any, amount: float) -> Any:
    if longhand not in ANIMATED:
        return None
    if is_color(longhand):
        return _color(first, last, amount)
    if longhand.endswith("shadow"):
        return _shadows(first, last, amount)
    if longhand == "text_outline":
        return _outline(first, last, amount)
    low, high = bounds(longhand)
    if isinstance(first, int | float) and isinstance(last, int | float):
        value = _between(first, last, amount, low, high)
        return round(value) if longhand == "font_weight" else value
    if isinstance(first, Percent) or isinstance(last, Percent):
        return _length(first, last, amount, low)
    if isinstance(first, LineHeight):
        if not (isinstance(last, LineHeight) and first.relative == last.relative):
            return None
        return first._replace(amount=_between(first.amount, last.amount, amount, 0.0))
    if isinstance(first, tuple) and isinstance(last, tuple):
        return tuple(_between(*ends, amount) for ends in zip(first, last, strict=True))
    return None


def _between(
    first: float,
    last: float,
    amount: float,
    low: float = _UNBOUNDED[0],
    high: float = _UNBOUNDED[1],
) -> float:
    return min(high, max(low, first + (last - first) * amount))


def _length(first: Any, last: Any, amount: float, low: float = _UNBOUNDED[0]) -> Amount | None:
    """Pixels, percentages and formulas blend with each other, as a sum of both ends."""
    if not (isinstance(first, Amount) and isinstance(last, Amount)):
        return None
    if _size(first) + _size(last) > _MOST_TERMS:  # each change of course adds some
        return last
    return limited(added(scaled(first, 1 - amount), scaled(last, amount)), low, _UNBOUNDED[1])


def _size(length: Amount) -> int:
    return 1 + sum(map(_size, length.value[1])) if isinstance(length, Calc) else 1


def _color(first: Color, last: Color, amount: float) -> Color:
    """Blended premultiplied, so that a fade from transparent does not pass through grey."""
    pairs = zip(premultiplied(first), premultiplied(last), strict=True)
    red, green, blue, alpha = (_between(*ends, amount, 0.0, 1.0) for ends in pairs)
    if not alpha:
        return TRANSPARENT
    return min(1.0, red / alpha), min(1.0, green / alpha), min(1.0, blue / alpha), alpha


def _shadows(first: Any, last: Any, amount: float) -> tuple[Shadow, ...] | None:
    blended = []
    for start, end in zip_longest(first, last):
        nothing = Shadow(0.0, 0.0, color=TRANSPARENT, inset=(start or end).inset)
        start, end = start or nothing, end or nothing
        if start.inset != end.inset:
            return None
        blended.append(
            Shadow(
                _between(start.x, end.x, amount),
                _between(start.y, end.y, amount),
                _between(start.blur, end.blur, amount, 0.0),
                _between(start.spread, end.spread, amount),
                _color(start.color, end.color, amount),
                start.inset,
            )
        )
    return tuple(blended)


def _outline(first: Any, last: Any, amount: float) -> TextOutline | None:
    if first is None and last is None:
        return None
    start, end = first or last._replace(width=0.0), last or first._replace(width=0.0)
    width = _between(start.width, end.width, amount, 0.0, WIDEST_TEXT_EFFECT)
    return TextOutline(width, _color(start.color, end.color, amount))
