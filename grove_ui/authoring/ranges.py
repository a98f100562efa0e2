"""Numbers between a `min` and a `max`, which None leaves open.

Steps are worked out in fractions, so that 0.1 + 0.2 is 0.3 and a long integer keeps every digit.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fractions import Fraction

    from grove_ui.model.location import Location

__all__ = ["clamp", "counts_whole", "exact", "fraction_of", "onward", "snap", "stepped", "value_at"]

_NOISE = 1e-6  # of a step
_WHOLE_SPAN = 10


def exact(number: Any) -> Fraction:
    """A number as it is written: for a float, the decimal that it prints as."""
    from fractions import Fraction  # only once a control is used

    return Fraction(repr(number) if isinstance(number, float) else number)


def clamp(value: Any, low: Any, high: Any) -> Any:
    value = value if high is None else min(value, high)
    return value if low is None else max(value, low)


def _stop(steps: int, low: Any, step: Any) -> Any:
    """The number so many steps from `low`, or from 0. An `int` if those are."""
    number = exact(low or 0) + steps * exact(step)
    return int(number) if type(step) is type(low or 0) is int else float(number)


def snap(value: Any, low: Any, high: Any, step: Any) -> Any:
    """The nearest allowed number: `low` plus a multiple of `step`, or else `high`."""
    value = clamp(value, low, high)
    if not step or value == high:
        return value
    steps = round((exact(value) - exact(low or 0)) / exact(step))
    return clamp(_stop(steps, low, step), low, high)


def stepped(value: Any, steps: int, low: Any, high: Any, step: Any) -> Any:
    """The allowed number so many steps on. From between two, the first step is to the next."""
    place = (exact(value) - exact(low or 0)) / exact(step)
    start = math.floor(place + exact(_NOISE)) if steps > 0 else math.ceil(place - exact(_NOISE))
    return onward(value, clamp(_stop(start + steps, low, step), low, high), steps)


def onward(value: Any, target: Any, direction: float) -> Any:
    """`target`, unless that lies the wrong way, as it does for a value outside its range."""
    return max(value, target) if direction > 0 else min(value, target)


def fraction_of(value: float, low: float, high: float, logarithmic: bool = False) -> float:
    """How far along a value is, from 0 to 1. An empty range is at 0."""
    if not (value > low and high > low):
        return 0.0
    if logarithmic:
        value, low, high = (_logarithm(each, low, high) for each in (value, low, high))
    return (value - low) / (high - low) if value < high else 1.0


def value_at(fraction: float, low: float, high: float, logarithmic: bool = False) -> float:
    """The reverse of `fraction_of`. On a logarithmic scale it has three significant digits."""
    if not logarithmic:
        return low + fraction * (high - low)
    if not 0 < fraction < 1:
        return low if fraction <= 0 else high
    power = value_at(fraction, _logarithm(low, low, high), _logarithm(high, low, high))
    if linear := _linear_part(low, high):
        value = round(math.copysign(math.expm1(abs(power)), power), 1) * linear
    else:
        value = math.copysign(math.exp(power if low > 0 else -power), low)
    return float(f"{value:.3g}")


def _linear_part(low: float, high: float) -> float:
    """No logarithm reaches 0, so a range that does is linear this near to it."""
    return max(-low, high) / 1000 if low <= 0 <= high else 0.0


def _logarithm(value: float, low: float, high: float) -> float:
    if linear := _linear_part(low, high):
        return math.copysign(math.log1p(abs(value) / linear), value)
    return math.log(value) if low > 0 else -math.log(-min(value, high))


def counts_whole(place: Location | None, value: Any, low: Any, high: Any) -> bool:
    """Whether dragging should give whole numbers, for a control that is bound to this place.

    An int that is not declared as one may be the 0 of a volume that runs to 1.
    """
    if place is None or place.is_whole is not None:
        return bool(place and place.is_whole)
    return type(value) is int and (None in (low, high) or high - low >= _WHOLE_SPAN)
