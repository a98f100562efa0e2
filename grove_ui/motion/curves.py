"""Easings as polylines, so that one `numpy.interp` evaluates any number of them at once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grove_ui.style.timing import settling_time
from grove_ui.style.types import Easing

Floats = NDArray[np.float64]
Polyline = tuple[Floats, Floats]  # x rises from 0 to 1; a repeated x is a jump

_BEZIER_POINTS = 129  # keeps a 1,000 pixel move within a tenth of a pixel
_SPRING_POINTS = 385
_NUDGE = 1e-7  # a step that falls on a frame is taken, whichever way the clock rounded


@lru_cache(maxsize=256)
def polyline(easing: Easing) -> Polyline:
    if easing.curve == "bezier":
        x1, y1, x2, y2 = easing.numbers
        t = np.linspace(0.0, 1.0, _BEZIER_POINTS)
        first, second = 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2
        return first * x1 + second * x2 + t**3, first * y1 + second * y2 + t**3
    if easing.curve == "steps":
        count, at_start, at_end = map(int, easing.numbers)
        edges = np.arange(count + 1) / count
        edges[1:-1] -= _NUDGE
        levels = (np.arange(count) + at_start) / (count - 1 + at_start + at_end)
        return np.append(edges.repeat(2)[1:-1], 1.0), np.append(levels.repeat(2), 1.0)
    if easing.curve == "spring":
        return _spring(easing)
    xs, ys = np.array(easing.numbers[0::2]), np.array(easing.numbers[1::2])
    knots = np.concatenate(([0.0], xs.clip(0, 1), [1.0]))
    return knots, np.concatenate((ys[:1], ys, ys[-1:]))


def _spring(easing: Easing) -> Polyline:
    """A damped mass let go from rest, over the time that it takes to settle."""
    stiffness, damping, mass = easing.numbers
    xs = np.linspace(0.0, 1.0, _SPRING_POINTS)
    seconds = xs * settling_time(easing)
    decay = damping / (2 * mass)
    # One formula serves all dampings: the roots are complex if it swings, and never quite equal.
    spread = np.sqrt(complex(decay * decay - stiffness / mass)) or 1e-5
    slow, fast = spread - decay, -spread - decay
    left = (slow * np.exp(fast * seconds) - fast * np.exp(slow * seconds)) / (slow - fast)
    return xs, 1 - left.real + left.real[-1] * xs


@lru_cache(maxsize=64)  # widgets that started together are equally far along
def ease(easing: Easing, progress: float) -> float:
    return float(np.interp(progress, *polyline(easing)))


def through(
    offsets: Sequence[float], values: Sequence[float], easings: Sequence[Easing]
) -> Polyline:
    """The path through keyframes, leaving each by its easing."""
    xs, ys = [], []
    for (start, end), (first, last), easing in zip(
        pairwise(offsets), pairwise(values), easings, strict=False
    ):
        x, y = polyline(easing)
        xs.append(np.minimum(start + x * (end - start), end))
        ys.append(first + y * (last - first))
    return np.concatenate(xs), np.concatenate(ys)


def directed(line: Polyline, direction: str) -> Polyline:
    """One full cycle in a CSS direction. An alternating cycle is there and back."""
    xs, ys = line
    if direction.endswith("reverse"):
        xs, ys = 1 - xs[::-1], ys[::-1]
    if direction.startswith("alternate"):
        xs, ys = np.concatenate((xs / 2, 1 - xs[::-1] / 2)), np.concatenate((ys, ys[::-1]))
    return xs, ys
