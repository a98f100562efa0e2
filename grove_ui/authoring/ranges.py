"""Numbers between a `min` and a `max`, which None leaves open.

Steps are worked out in fractions, so that 0.1 + 0.2 is 0.3 and a long integer keeps every digit.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fractions import Fraction

__all__ = ["clamp", "exact", "fraction_of", "onward", "snap", "stepped"]

_NOISE = 1e-6  # of a step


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


def fraction_of(value: float, low: float, high: float) -> float:
    """How far along a value is, from 0 to 1. An empty range is at 0."""
    if not (value > low and high > low):
        return 0.0
    return (value - low) / (high - low) if value < high else 1.0
