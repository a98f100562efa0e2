"""Chooses round values to mark along an axis, and writes numbers for people."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

MINUS = "−"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PREFIXES = {6: "M", 9: "G", 12: "T"}


class Tick(NamedTuple):
    at: float  # in the axis's units
    label: str = ""  # a tick with none is a minor one
    context: str = ""  # for a second line, such as the day of a time


def round_steps(least: float) -> Iterator[tuple[int, int]]:
    """1, 2 and 5 times the powers of ten, from `least` up, each as a digit and an exponent."""
    for exponent in range(math.floor(math.log10(least)), 308):
        for digit in (1, 2, 5):
            if digit * 10.0**exponent >= least * (1 - 1e-9):
                yield digit, exponent


def round_step(least: float) -> float:
    digit, exponent = next(round_steps(least))
    return float(f"{digit}e{exponent}")


def linear_ticks(low: float, high: float, most: float, is_whole: bool = False) -> list[Tick]:
    """With at most so many steps from end to end."""
    digit, exponent = next(round_steps(max((high - low) / most, float(is_whole))))
    step = float(f"{digit}e{exponent}")
    counts = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    values = [float(f"{count * digit}e{exponent}") for count in counts]
    return list(map(Tick, values, _labels(values, exponent)))


def _labels(values: list[float], exponent: int) -> list[str]:
    """All in one form, with the digits down to that of the step's `exponent`."""
    largest = max(map(abs, values), default=0)
    size = math.floor(math.log10(largest) + 1e-15) if largest else 0
    unit, suffix = 0, ""
    if size < -4 or size >= 15:
        unit, suffix = size, f"×{power_of_ten(size)}"
    elif size >= 6 and size - exponent <= 3:
        unit, suffix = size // 3 * 3, _PREFIXES[size // 3 * 3]
    decimals = max(0, unit - exponent)
    return [
        f"{value / 10.0**unit:,.{decimals}f}{suffix}".replace("-", MINUS) if value else "0"
        for value in values
    ]


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def log_ticks(low: float, high: float, most: float) -> list[Tick]:
    """`low` and `high` are exponents."""
    if high - low < 1:
        ticks = linear_ticks(10**low, 10**high, most * 0.7)
        return [tick._replace(at=math.log10(tick.at)) for tick in ticks if tick.at > 0]
    room = most / (high - low)  # how many labels fit in a decade
    stride = 1 if room >= 0.6 else math.ceil(round_step(0.8 / room))
    is_plain = low > -4.5 and high < 5.5
    labelled = (1, 2, 5) if room >= 2.5 else (1,)
    ticks = []
    for exponent in range(math.floor(low) // stride * stride, math.floor(high) + 1, stride):
        for digit in range(1, 10 if room >= 1 else 2):
            label = ""
            if digit in labelled and is_plain:
                label = f"{digit * 10.0**exponent:,.{max(0, -exponent)}f}"
            elif digit in labelled:
                label = f"{digit}×" * (digit > 1) + power_of_ten(exponent)
            ticks.append(Tick(exponent + math.log10(digit), label))
    return [tick for tick in ticks if low - 1e-9 <= tick.at <= high + 1e-9]


def category_ticks(low: float, high: float, most: float, names: tuple[str, ...]) -> list[Tick]:
    stride = max(1, math.ceil((high - low) / most))
    first, last = max(0, math.ceil(low / stride)) * stride, min(len(names) - 1, math.floor(high))
    return [Tick(place, _shortened(names[place])) for place in range(first, last + 1, stride)]


def _shortened(name: str) -> str:
    name = " ".join(name[:100].split()) or " "
    return name if len(name) <= 24 else name[:23] + "…"


def number_text(value: float, resolution: float) -> str:
    """With five digits, or as many as tell it from a value `resolution` away."""
    if not value:
        return "0"
    size = math.floor(math.log10(abs(value)))
    needed = size - math.floor(math.log10(resolution)) + 1 if 0 < resolution < math.inf else 0
    digits = min(15, max(5, needed, size + 1 if size < 15 else 0))
    return f"{value:,.{digits}g}".replace("-", MINUS)
