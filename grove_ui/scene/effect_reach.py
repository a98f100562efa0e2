"""How far a layer's effects paint. Lengths are device pixels, and a point is `x + y * 1j`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grove_ui.scene import resolve
from grove_ui.scene.edges import FAR
from grove_ui.scene.node_effects import NodeEffects
from grove_ui.scene.scene import Scene

_WIDEST_BLUR = 512.0  # however far it is zoomed

Rectangle = Sequence[float]  # left, top, right, bottom


class BoxPlace(NamedTuple):
    """A layer's own box. Its logical point x, y lies at `corner + x * across + y * down`."""

    corner: complex
    across: complex
    down: complex
    width: float  # logical, as are the radii
    height: float
    radii: tuple[float, ...]  # as a `RoundedShape` has them

    @property
    def zoom(self) -> float:
        return math.sqrt(abs((self.across.conjugate() * self.down).imag))

    def around(self, edges: Rectangle) -> Rectangle:
        points = [
            self.corner + x * self.across + y * self.down for x in edges[::2] for y in edges[1::2]
        ]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return min(xs), min(ys), max(xs), max(ys)

    def spread(self, blur: float) -> tuple[float, float, float]:
        """Of a blur that is round in the box: its variance along each axis, and covariance."""
        a, b = self.across, self.down
        blur = min(blur, _WIDEST_BLUR / max(abs(a), abs(b), 1e-9)) ** 2
        across, down = a.real**2 + b.real**2, a.imag**2 + b.imag**2
        return blur * across, blur * down, blur * (a.real * a.imag + b.real * b.imag)

    def way_in(self, origin: complex = 0j, unit: complex = 1 + 1j) -> tuple[float, ...]:
        """The columns and the offset that take a point into the box, from a logical origin."""
        a, b = self.across * unit.real, self.down * unit.imag
        area = (a.conjugate() * b).imag or 1e-12
        start = self.corner + origin.real * self.across + origin.imag * self.down
        right, low = complex(b.imag, -a.imag) / area, complex(-b.real, a.real) / area
        offset = -(start.real * right + start.imag * low)
        return right.real, right.imag, low.real, low.imag, offset.real, offset.imag


def box_place(scene: Scene, node: int, landing: resolve.Landing) -> BoxPlace:
    _, _, left, top, right, bottom, across, down, shift = landing
    scale, radii = scene.scale, resolve.corner_radii(scene, node, right - left, bottom - top)
    return BoxPlace(
        shift + left * across + top * down,
        across * scale,
        down * scale,
        (right - left) / scale,
        (bottom - top) / scale,
        tuple(radius / scale for corner in radii for radius in corner) or (0.0,) * 8,
    )


def painted_edges(effects: NodeEffects, box: BoxPlace, content: Rectangle) -> Rectangle:
    """What a layer covers once its effects have been applied, but for any perspective."""
    if not (box.zoom > 1e-4 and abs(box.corner) + abs(box.across) + abs(box.down) < FAR):
        return FAR, FAR, -FAR, -FAR
    edges = content
    if effects.backdrop_filter or effects.is_shaded:
        edges = _joined(edges, box.around((0, 0, box.width, box.height)))
    for name, numbers in effects.filter if edges[0] < edges[2] else ():
        if name == "blur":
            edges = _blurred(edges, box, numbers[0])
        elif name == "drop-shadow":
            offset = numbers[0] * box.across + numbers[1] * box.down
            moved = [edge + (offset.real, offset.imag)[at % 2] for at, edge in enumerate(edges)]
            edges = _joined(edges, _blurred(moved, box, numbers[2]))
    if effects.ring and effects.clip_path:
        from grove_ui.scene.clip_shapes import shape_edges

        shape = shape_edges(effects.clip_path, box.width, box.height)
        reach = (effects.ring.offset + effects.ring.width) * box.zoom
        edges = _joined(edges, _grown(box.around(shape), reach, reach))
    # It has a clear rim, so that what lies outside reads as clear.
    return edges[0] // 1 - 1, edges[1] // 1 - 1, 1 - -edges[2] // 1, 1 - -edges[3] // 1


def _joined(first: Rectangle, second: Rectangle) -> Rectangle:
    return *map(min, first[:2], second[:2]), *map(max, first[2:], second[2:])


def _grown(edges: Rectangle, across: float, down: float) -> Rectangle:
    return edges[0] - across, edges[1] - down, edges[2] + across, edges[3] + down


def _blurred(edges: Rectangle, box: BoxPlace, blur: float) -> Rectangle:
    across, down, _ = box.spread(blur)
    return _grown(edges, 3 * math.sqrt(across), 3 * math.sqrt(down))
