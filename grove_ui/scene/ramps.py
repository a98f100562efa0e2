"""A gradient as the shader takes it: a row of the atlas, and the numbers that lay it over a box."""

import math
from typing import NamedTuple

import numpy as np

from grove_ui.layout.style import Percent
from grove_ui.scene import store as kinds
from grove_ui.scene.store import AtlasPlace, Four, Store
from grove_ui.style.arithmetic import Amount
from grove_ui.style.gradients import EXTENTS, SHAPES, Gradient
from grove_ui.style.lengths import spread_evenly
from grove_ui.style.types import Color

Size = tuple[float, float]

RAMP_WIDTH = 512
# The bits of a gradient's form, above those of its shape, as in shaders/common.glsl.
_REPEATING, _CIRCLE, _EXTENT = 4, 8, 16
_TINY = 1e-6
# Each texel's place. The ends lie just outside, so that a sharp stop there has both its colours.
_ALONG = np.concatenate(([-_TINY] * 2, np.linspace(0, 1, RAMP_WIDTH)[1:-1], [1 + _TINY] * 2))


class Ramp(NamedTuple):
    place: AtlasPlace
    geometry: Four
    span: tuple[float, float]  # the factor and the offset that take a place on it to one in the row
    features: int


def in_pixels(length: Amount, whole: float) -> float:
    return length.of(whole) if isinstance(length, Percent) else length


def follows_size(gradient: Gradient) -> bool:
    """False if it is all in percentages, which the shader stretches over any box."""
    radii = () if isinstance(gradient.extent, str) else gradient.extent
    lengths = *gradient.center, *radii, *(stop.position for stop in gradient.stops)
    return any(type(length) is not Percent for length in lengths)


def ramp_of(store: Store, gradient: Gradient, size: Size) -> Ramp:
    size = max(size[0], _TINY), max(size[1], _TINY)
    x, y = (in_pixels(at, side) / side for at, side in zip(gradient.center, size, strict=True))
    form = 1 + SHAPES.index(gradient.shape)
    stretch = 1.0  # the gradient's length, over the one that the shader measures by
    if gradient.shape == "linear":
        numbers = gradient.angle % 360, float(gradient.to_corner), 0.0
        length = _line_length(gradient, *size)
    elif gradient.shape == "conic":
        numbers, length = (x, y, gradient.angle % 360), 360.0
    elif isinstance(gradient.extent, str):
        form += _EXTENT * EXTENTS.index(gradient.extent) + _CIRCLE * gradient.circle
        numbers, length = (x, y, 0.0), _ray_length(gradient, (x, y), size)
    else:
        length, down = (max(r, _TINY) for r in map(in_pixels, gradient.extent, size))
        stretch = length / size[0]
        numbers = x, y, down / size[1] / stretch

    length, stops = max(length, _TINY), gradient.stops
    given = {at: in_pixels(p, length) / length for at, (p, _) in enumerate(stops) if p is not None}
    offsets = spread_evenly(given, len(stops))
    # The row holds only what lies between the first and last stops, so that it can repeat.
    first, last = offsets[0], offsets[-1]
    repeats = gradient.repeating and last - first > _TINY
    if not repeats:
        first, last = max(first, 0.0), last if gradient.shape == "radial" else min(last, 1.0)
    span = max(last - first, _TINY)
    row = tuple(round((offset - first) / span, 5) for offset in offsets)
    return Ramp(
        _row(store, row, tuple(stop.color for stop in stops)),
        (form + _REPEATING * repeats, *numbers),
        (1 / (span * stretch), -first / span),
        kinds.GRADIENTS | kinds.CONES * (gradient.shape == "conic"),
    )


def _line_length(gradient: Gradient, width: float, height: float) -> float:
    if gradient.to_corner:
        return 2 * width * height / math.hypot(width, height)
    angle = math.radians(gradient.angle)
    return abs(width * math.sin(angle)) + abs(height * math.cos(angle))


def _ray_length(gradient: Gradient, center: Size, size: Size) -> float:
    """Its horizontal radius."""
    pick = max if "farthest" in gradient.extent else min
    across, down = (pick(abs(at), abs(1 - at)) * n for at, n in zip(center, size, strict=True))
    if "corner" in gradient.extent:
        return math.hypot(across, down if gradient.circle else across)
    return pick(across, down) if gradient.circle else across


def _row(store: Store, offsets: tuple[float, ...], colors: tuple[Color | None, ...]) -> AtlasPlace:
    """Colours mix premultiplied, so a fade to transparent does not grey."""
    place = store.places.get((offsets, colors))
    if place is None:
        along = _ALONG.copy()
        for at in (at for at, color in enumerate(colors) if color is None):
            start, hint, end = offsets[at - 1 : at + 2]
            if (between := (start < along) & (along < end)).any():
                middle = min(max((hint - start) / (end - start), _TINY), 1 - _TINY)
                share = ((along[between] - start) / (end - start)) ** math.log(0.5, middle)
                along[between] = start + share * (end - start)
        stops = np.array([(at, *color) for at, color in zip(offsets, colors, strict=True) if color])
        stops[:, 1:4] *= stops[:, 4:]
        row = np.array([np.interp(along, stops[:, 0], channel) for channel in stops.T[1:]]).T
        place, block = store.allocate(RAMP_WIDTH + 2, 3, (1.5, 1.5, 0, 0))
        block[:], store.places[offsets, colors] = row * 255 + 0.5, place
    return place
