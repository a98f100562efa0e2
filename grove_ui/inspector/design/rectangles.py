"""Arithmetic on rectangles, and where many widgets are. An axis is 0 across and 1 down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.scene import resolve

if TYPE_CHECKING:
    from grove_ui.core.tree import Element

Point = tuple[float, float]


def between(one: Point, other: Point) -> Rect:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return Rect(left, top, right - left, bottom - top)


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*((x, y, x + w, y + h) for x, y, w, h in boxes), strict=True)
    return between((min(lefts), min(tops)), (max(rights), max(bottoms)))


def end(box: Rect, axis: int) -> float:
    return box[axis] + box[axis + 2]


def middle(box: Rect, axis: int) -> float:
    return box[axis] + box[axis + 2] / 2


def contains(box: Rect, point: Point) -> bool:
    return all(box[axis] <= point[axis] <= end(box, axis) for axis in (0, 1))


def overlap(one: Rect, other: Rect) -> bool:
    """By more than a rounding."""
    return all(min(end(one, n), end(other, n)) - max(one[n], other[n]) > 2 for n in (0, 1))


def moved(box: Rect, by: Point) -> Rect:
    return box._replace(x=box.x + by[0], y=box.y + by[1])


def inset(box: Rect, sides: Sequence[float]) -> Rect:
    """`sides` are the top, right, bottom and left."""
    top, right, bottom, left = sides
    width, height = max(0, box.width - left - right), max(0, box.height - top - bottom)
    return Rect(box.x + left, box.y + top, width, height)


def grown(box: Rect, by: float) -> Rect:
    return inset(box, [-by] * 4)


def across(box: Rect, axis: int, start: float, length: float = 0) -> Rect:
    """The slice of a box that lies at `start` on one axis."""
    return box._replace(y=start, height=length) if axis else box._replace(x=start, width=length)


def exact_boxes(elements: Iterable[Element]) -> list[Rect]:
    """As they were laid out. Their bounds are whole pixels, which are coarse at a small zoom."""
    corners: dict[Element | None, Point] = {None: (0, 0)}

    def exact(element: Element) -> Rect:
        if element.top_layer:
            return geometry.rect(element)
        if (parent := element.parent) not in corners and parent is not None:
            corners[parent] = geometry.bounds(parent)[:2]
        return moved(geometry.layout_box(element), corners[parent])

    return [exact(element) for element in elements]


def bounds_of(elements: Sequence[Element]) -> list[Rect]:
    """`geometry.bounds`, for any number of shown elements of one tree at once."""
    if not elements:
        return []
    scene, nodes = elements[0].tree.scene, np.array([each.scene_index for each in elements])
    edges = resolve.all_bounds(scene, nodes, resolve.land_all(scene, nodes)) / scene.scale
    edges[2:] -= edges[:2]
    return [Rect(*box) for box in edges.T.tolist()]
