"""A clip path in a box of some size. Lengths are logical pixels, and a point is `x + y * 1j`."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from grove_ui.scene import filling
from grove_ui.scene.ramps import in_pixels
from grove_ui.style.clip_paths import ClipPath
from grove_ui.style.path_data import PathData, polyline


class RoundedShape(NamedTuple):
    """A rectangle with elliptical corners, which a circle is too."""

    edges: tuple[float, float, float, float]
    radii: tuple[float, ...]  # across and down for each corner, clockwise from the top left


@lru_cache(maxsize=256)
def shape_of(clip: ClipPath, width: float, height: float) -> RoundedShape | PathData:
    if clip.path is not None:
        return clip.path
    lengths: list[Any] = [
        in_pixels(each, (width, height)[at % 2]) for at, each in enumerate(clip.lengths)
    ]
    if clip.shape == "polygon":
        return polyline(list(zip(lengths[::2], lengths[1::2], strict=True)), closed=True)
    if clip.shape == "inset":
        left, top, right, bottom, *radii = lengths
        edges = left, top, max(left, width - right), max(top, height - bottom)
        return RoundedShape(edges, _fitted(radii, edges[2] - left, edges[3] - top))
    x, y, *radii = lengths
    to_sides = [[abs(x), abs(width - x)], [abs(y), abs(height - y)]]
    if clip.shape == "circle":
        radii = [in_pixels(clip.lengths[2], math.hypot(width, height) / math.sqrt(2))] * 2
        to_sides = [to_sides[0] + to_sides[1]] * 2
    across, down = (
        max(0.0, {"closest-side": min(sides), "farthest-side": max(sides)}.get(radius, radius))
        for radius, sides in zip(radii, to_sides, strict=True)
    )
    return RoundedShape((x - across, y - down, x + across, y + down), (across, down) * 4)


def _fitted(radii: list[float], width: float, height: float) -> tuple[float, ...]:
    """All scaled down together until no neighbours overlap."""
    radii = [max(0.0, radius) for radius in radii]
    across = max(radii[0] + radii[2], radii[4] + radii[6], 1e-9)
    down = max(radii[1] + radii[7], radii[3] + radii[5], 1e-9)
    return tuple(radius * min(1.0, width / across, height / down) for radius in radii)


def shape_edges(clip: ClipPath, width: float, height: float) -> tuple[float, float, float, float]:
    """A rectangle around it."""
    shape = shape_of(clip, width, height)
    if isinstance(shape, RoundedShape):
        return shape.edges
    xs, ys = shape.array.real.tolist() or [0.0], shape.array.imag.tolist() or [0.0]
    return min(xs), min(ys), max(xs), max(ys)


def covers(clip: ClipPath, width: float, height: float, point: complex) -> bool:
    shape = shape_of(clip, width, height)
    if isinstance(shape, PathData):
        return filling.contains(shape, point, clip.rule, density=4.0)
    left, top, right, bottom = shape.edges
    left, top = point.real - left, point.imag - top
    right, bottom = right - point.real, bottom - point.imag
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return min(left, top, right, bottom) > 0 and not any(
        x < across and y < down and math.hypot(1 - x / across, 1 - y / down) > 1
        for (x, y), across, down in zip(corners, shape.radii[::2], shape.radii[1::2], strict=True)
    )
