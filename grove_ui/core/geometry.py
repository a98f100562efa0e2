"""Where a widget is in the window, worked out on demand from the scene's local values."""

from __future__ import annotations

from typing import NamedTuple

from grove_ui.core.tree import Element
from grove_ui.scene import resolve


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


NOWHERE = Rect(0, 0, 0, 0)


def _has_box(element: Element) -> bool:
    if element.is_built:
        element.tree.settle()
    chain = (element, *element.ancestors())
    return element.is_mounted and all(link.computed.get("display") != "none" for link in chain)


def _logical(edges: tuple[float, ...], scale: float) -> Rect:
    left, top, right, bottom = edges
    return Rect(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)


def layout_box(element: Element) -> Rect:
    """Its box within its parent's as of the last layout, unrounded and without its offset."""
    return Rect(*element.tree.scene.box(element.scene_index))


def rect(element: Element) -> Rect:
    if not _has_box(element):
        return NOWHERE
    scene = element.tree.scene
    return _logical(resolve.laid_out_edges(scene, element.scene_index), scene.scale)


def bounds(element: Element) -> Rect:
    if not _has_box(element):
        return NOWHERE
    scene = element.tree.scene
    return _logical(resolve.bounds(scene, element.scene_index), scene.scale)
