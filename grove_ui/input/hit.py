"""Finds the widget under a point, by the order, clips and transforms that drawing uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from grove_ui.bounded import BoundedDict
from grove_ui.core import order
from grove_ui.input.traits import is_draggable, listens
from grove_ui.scene import resolve
from grove_ui.scene.extents import Extents
from grove_ui.scene.resolve import Landing
from grove_ui.scene.scene import Scene
from grove_ui.style.properties import BORDER_WIDTHS

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

# How much a widget wants the pointer. Only a solid one keeps it from what is behind.
MISSED, EMPTY, CONTENT, SOLID = range(4)

_POINTER_EVENTS = ("click", "double_click", "right_click", "press", "release", "wheel", "drop")
_HOVER_EVENTS = ("pointer_enter", "pointer_leave", "pointer_move")
_PAINT = ("background_image", "shader", *BORDER_WIDTHS)
_CROWD = 24  # more children than this are looked up by place
_TILE = 64
_MOST_TILES = 4096
_MOST_CROWDS = 64
_MOST_STRAYS = 32


class Hit(NamedTuple):
    widget: Widget | None = None
    strength: int = MISSED


NOTHING = Hit()


class _TileIndex:
    """Which of a widget's many children are near each place that the pointer has been."""

    def __init__(self, widget: Widget) -> None:
        self.order = order.of(widget)  # a new list whenever the children change
        self.children = widget.painted_children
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

    def near(self, extents: Extents, x: float, y: float) -> list[Widget]:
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
        self._point = 0j  # in the window, in device pixels
        self.visited = 0  # widgets, ever
        self._crowds: dict[int, _TileIndex] = BoundedDict(_MOST_CROWDS)

    def find(self, roots: Iterable[Widget], x: float, y: float) -> Hit:
        """The strongest hit in these trees, which are given front to back."""
        for rows in self.extents.update():
            parents = self.scene.parents(rows)
            for index, crowd in self._crowds.items():
                crowd.moved(rows[parents == index])
        x, y = x * self.scene.scale, y * self.scene.scale
        self._point = complex(x, y)
        return self._among(roots, resolve.WINDOW, x, y, seen=True)

    def _among(
        self, widgets: Iterable[Widget], parent: Landing, x: float, y: float, seen: bool
    ) -> Hit:
        """`x` and `y` are device pixels from the parent's corner."""
        best, outer = NOTHING, self.extents.cells
        for widget in widgets:
            self.visited += 1
            at = widget.scene_index * 4
            if outer[at] <= x <= -outer[at + 2] and outer[at + 1] <= y <= -outer[at + 3]:
                hit = self._within(widget, parent, seen)
                if hit.strength == SOLID:
                    return hit
                if hit.strength > best.strength:
                    best = hit
        return best

    def _within(self, widget: Widget, parent: Landing, seen: bool) -> Hit:
        if widget.is_leaving or not widget.is_mounted:
            return NOTHING
        scene, node = self.scene, widget.scene_index
        landing = resolve.land_in(scene, node, parent)
        point = resolve.untransformed(landing, self._point)
        if point != point:  # it has no area
            return NOTHING
        seen = seen and scene.opacity(node) > 0
        inner = NOTHING
        if widget.mounted_children and resolve.in_clip(scene, node, landing, point):
            x, y = point.real - landing[0], point.imag - landing[1]  # from its corner
            inner = self._among(reversed(self._children(widget, x, y)), landing, x, y, seen)
        if inner.strength == SOLID or widget.computed.get("pointer_events") == "none":
            return inner
        if not resolve.in_box(scene, node, landing, point):
            return inner
        strength = self._strength(widget, seen)
        if inner.widget and strength <= inner.strength:
            return inner
        return Hit(inner.widget or widget, strength)

    def _children(self, widget: Widget, x: float, y: float) -> list[Widget]:
        if len(widget.mounted_children) <= _CROWD:
            return widget.painted_children
        crowd = self._crowds.get(widget.scene_index)
        if crowd is None or crowd.order is not order.of(widget):
            crowd = self._crowds[widget.scene_index] = _TileIndex(widget)
        return crowd.near(self.extents, x, y)

    def _strength(self, widget: Widget, seen: bool) -> int:
        style = widget.computed
        if seen and (
            self.scene.has_background(widget.scene_index)
            or any(map(style.get, _PAINT))
            or widget.aria_role == "image"
        ):
            return SOLID
        if (
            style.get("pointer_events") == "all"
            or getattr(widget, "takes_focus", False)
            or getattr(widget, "catches_pointer", False)
            or hasattr(widget, "handle_pan_start")
            or widget.own_props.get("focusable")
            or is_draggable(widget)
            or listens(widget, _POINTER_EVENTS)
        ):
            return SOLID
        watches = widget.own_props.get("tooltip") or listens(widget, _HOVER_EVENTS)
        return CONTENT if watches or not widget.takes_children else EMPTY
