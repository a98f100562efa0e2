"""Finds the widget under a point, by the order, clips and transforms that drawing uses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from grove_ui.bounded import BoundedDict
from grove_ui.core import order
from grove_ui.core.tree import Element
from grove_ui.input.traits import is_draggable, listens
from grove_ui.scene import perspective, resolve
from grove_ui.scene.extents import Extents
from grove_ui.scene.resolve import Landing
from grove_ui.scene.scene import Scene
from grove_ui.style.properties import BORDER_WIDTHS

# How much a widget wants the pointer. Only a solid one keeps it from what is behind.
MISSED, EMPTY, CONTENT, SOLID = range(4)

_POINTER_EVENTS = ("click", "double_click", "right_click", "press", "release", "wheel", "drop")
_HOVER_EVENTS = ("pointer_enter", "pointer_leave", "pointer_move")
_PAINT = ("background_image", "backdrop_filter", "shader", *BORDER_WIDTHS)
_FEW = 48  # more children than this are looked up by place
_TILE = 64
_MOST_TILES = 4096
_MOST_INDEXES = 64
_MOST_STRAYS = 32


class Hit(NamedTuple):
    element: Element | None = None
    strength: int = MISSED

    def as_solid(self) -> Hit:
        return Hit(self.element, SOLID)


NOTHING = Hit()


class _TileIndex:
    """Which of a widget's many children are near each place that the pointer has been."""

    def __init__(self, element: Element) -> None:
        self.order = order.of(element)  # a new list whenever the children change
        self.children = order.drawn_children(element)
        self.places = {child.scene_index: place for place, child in enumerate(self.children)}
        self.rows = np.fromiter(self.places, np.intp)
        self.tiles: dict[tuple[float, float], list[int]] = BoundedDict(_MOST_TILES)
        self.strays: set[int] = set()  # children that have moved since the tiles were filled

    def moved(self, rows: np.ndarray) -> None:
        if len(rows) + len(self.strays) > _MOST_STRAYS:
            self.tiles.clear()
            self.strays.clear()
        else:
            self.strays.update(self.places[row] for row in rows.tolist() if row in self.places)

    def near(self, extents: Extents, x: float, y: float) -> list[Element]:
        left, top = tile = x // _TILE * _TILE, y // _TILE * _TILE
        places = self.tiles.get(tile)
        if places is None:
            reach = np.array([left + _TILE, top + _TILE, -left, -top], np.float32)
            overlaps = extents.outer.take(self.rows, axis=0) <= reach
            places = self.tiles[tile] = np.flatnonzero(overlaps.view("u4") == 0x01010101).tolist()
        return [self.children[place] for place in sorted(self.strays.union(places))]


class HitTester:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.extents = Extents(scene)
        self.visited = 0  # widgets, ever
        self._indexes: dict[int, _TileIndex] = BoundedDict(_MOST_INDEXES)

    def find(self, roots: Iterable[Element], x: float, y: float) -> Hit:
        """The strongest hit in these trees, which are given front to back."""
        for rows, parents in self.extents.update():
            for index, tiles in self._indexes.items():
                tiles.moved(rows[parents == index])
        x, y = x * self.scene.scale, y * self.scene.scale
        return self._among(roots, resolve.WINDOW, complex(x, y), x, y, seen=True)

    def _among(
        self,
        elements: Iterable[Element],
        parent: Landing,
        flat: complex,
        x: float,
        y: float,
        seen: bool,
    ) -> Hit:
        """`flat` is the point in the window, as it would be with no ancestor's perspective.

        `x` and `y` are from the parent's corner. All are device pixels.
        """
        best, outer = NOTHING, self.extents.cells
        for element in elements:
            self.visited += 1
            at = element.scene_index * 4
            if outer[at + 1] <= y <= -outer[at + 3] and outer[at] <= x <= -outer[at + 2]:
                hit = self._within(element, parent, flat, seen)
                if hit.strength == SOLID:
                    return hit
                if hit.strength > best.strength:
                    best = hit
        return best

    def _within(self, element: Element, parent: Landing, flat: complex, seen: bool) -> Hit:
        if element.is_leaving or not element.is_mounted:
            return NOTHING
        scene, node = self.scene, element.scene_index
        landing = resolve.land_in(scene, node, parent)
        if node in scene.warping:
            warp = resolve.own_warp(scene, node, landing)
            flat = perspective.warped(perspective.inverse(warp), flat)
        point = resolve.untransformed(landing, flat)
        if point != point:  # it has no area
            return NOTHING
        if node in scene.effects and not resolve.in_clip_path(scene, node, landing, point):
            return NOTHING
        seen = seen and scene.opacity(node) > 0
        inner = NOTHING
        if element.mounted_children and resolve.in_clip(scene, node, landing, point):
            x, y = point.real - landing[0], point.imag - landing[1]  # from its corner
            inner = self._among(reversed(self._children(element, x, y)), landing, flat, x, y, seen)
        if inner.strength == SOLID or element.computed.get("pointer_events") == "none":
            return inner
        strength = self._strength(element, seen)
        if strength <= inner.strength or not self._is_on(element, landing, point):
            return inner
        return Hit(inner.element or element, strength)

    def _is_on(self, element: Element, landing: Landing, point: complex) -> bool:
        scene, node = self.scene, element.scene_index
        if element.has_own_shape:
            own = (point - complex(landing[2], landing[3])) / scene.scale
            if element.covers(own.real, own.imag):
                return resolve.in_clip(scene, node, landing, point)
            if not self._has_painted_box(element):
                return False
        return resolve.in_box(scene, node, landing, point)

    def _has_painted_box(self, element: Element) -> bool:
        is_filled = self.scene.has_background(element.scene_index)
        return is_filled or any(map(element.computed.get, _PAINT))

    def _children(self, element: Element, x: float, y: float) -> Sequence[Element]:
        if len(element.mounted_children) <= _FEW:
            return order.drawn_children(element)
        tiles = self._indexes.get(element.scene_index)
        if tiles is None or tiles.order is not order.of(element):
            tiles = self._indexes[element.scene_index] = _TileIndex(element)
        return tiles.near(self.extents, x, y)

    def _strength(self, element: Element, seen: bool) -> int:
        style = element.computed
        if seen and (self._has_painted_box(element) or element.aria_role == "image"):
            return SOLID
        if (
            style.get("pointer_events") == "all"
            or element.handles("pan_start")  # first, since a scroller's next answer is a search
            or element.takes_focus
            or element.props.get("focusable")
            or is_draggable(element)
            or listens(element, _POINTER_EVENTS)
        ):
            return SOLID
        watches = element.props.get("tooltip") or listens(element, _HOVER_EVENTS)
        return CONTENT if watches or not element.takes_children else EMPTY
