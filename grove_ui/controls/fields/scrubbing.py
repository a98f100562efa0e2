"""Turns a sideways drag into a number."""

import math
from fractions import Fraction
from typing import Any

from grove_ui.authoring.ranges import clamp, exact

_PIXELS_FOR_RANGE = 300
_PIXELS_FOR_STEP = 4
_SPEEDS = {"shift": Fraction(1, 10), "ctrl": Fraction(10), "meta": Fraction(10)}


def _power_below(number: Fraction) -> Fraction:
    power = math.log10(number.numerator) - math.log10(number.denominator)
    return Fraction(10) ** math.floor(power + 1e-9)


class Scrub:
    """One drag. `grain` is the least change that the field allows, if it has one."""

    def __init__(self, value: Any, low: Any, high: Any, grain: Any, is_stepped: bool) -> None:
        self.start = value
        self._low, self._high = (end if end is None else exact(end) for end in (low, high))
        self._reached: Fraction = exact(value or 0)
        self._grain = grain and exact(grain)
        if low is not None and high is not None and high > low:
            self._rate = (exact(high) - exact(low)) / _PIXELS_FOR_RANGE
        elif is_stepped:
            self._rate = self._grain / _PIXELS_FOR_STEP
        else:  # the third digit moves with each pixel
            self._rate = _power_below(abs(self._reached) or Fraction(1)) / 100
            self._rate = max(self._rate, (self._grain or 0) / Fraction(_PIXELS_FOR_STEP))

    def move(self, pixels: float, modifiers: frozenset[str]) -> Fraction:
        """The number now, with no more digits than a pixel can tell apart."""
        rate = self._rate * math.prod(_SPEEDS.get(name, 1) for name in modifiers)
        self._reached = clamp(self._reached + exact(pixels) * rate, self._low, self._high)
        if self._reached in (self._low, self._high):
            return Fraction(self._reached)
        digit = _power_below(rate)
        return Fraction(round(self._reached / digit)) * digit
