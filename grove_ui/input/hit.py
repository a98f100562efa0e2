"""Finds the widget under a point, by the order, clips and transforms that drawing uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from grove_ui.core import order
from grove_ui.input.bounds import Bounds
from grove_ui.input.local_points import from_parent, in_clip, in_corners
from grove_ui.input.traits import is_draggable, listens
from grove_ui.scene.scene import BACKGROUND, NODE_WIDTH, OPACITY, PARENT, Scene
from grove_ui.style.properties import BORDER_WIDTHS, RADII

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
        self.tiles: dict[tuple[float, float], list[int]] = {}
        self.strays: set[int] = set()  # children that have moved since the tiles were filled

    def moved(self, rows: np.ndarray) -> None:
        if len(rows) + len(self.strays) > _MOST_STRAYS:
            self.tiles.clear()
            self.strays.clear()
        else:
            self.strays.update(self.places[row] for row in rows.tolist() if row in self.places)

    def near(self, bounds: Bounds, x: float, y: float) -> list[Widget]:
        left, top = tile = x // _TILE * _TILE, y // _TILE * _TILE
        places = self.tiles.get(tile)
        if places is None:
            if len(self.tiles) >= _MOST_TILES:
                self.tiles.clear()
            reach = np.array([left + _TILE, top + _TILE, -left, -top], np.float32)
            overlaps = bounds.outer.take(self.rows, axis=0) <= reach
            places = self.tiles[tile] = np.flatnonzero(overlaps.view("u4") == 0x01010101).tolist()
        return [self.children[place] for place in sorted(self.strays.union(places))]


class HitTester:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.bounds = Bounds(scene)
        self.visited = 0  # widgets, ever
        self._crowds: dict[int, _TileIndex] = {}

    def find(self, roots: Iterable[Widget], x: float, y: float) -> Hit:
        """The strongest hit in these trees, which are given front to back."""
        for rows in self.bounds.update():
            parents = self.scene.nodes.array[rows, PARENT]
            for index, crowd in self._crowds.items():
                crowd.moved(rows[parents == index])
        return self._among(roots, x, y, seen=True)

    def _among(self, widgets: Iterable[Widget], x: float, y: float, seen: bool) -> Hit:
        best, outer = NOTHING, self.bounds.cells
        for widget in widgets:
            self.visited += 1
            at = widget.scene_index * 4
            if outer[at] <= x <= -outer[at + 2] and outer[at + 1] <= y <= -outer[at + 3]:
                hit = self._within(widget, x, y, seen)
                if hit.strength == SOLID:
                    return hit
                if hit.strength > best.strength:
                    best = hit
        return best

    def _within(self, widget: Widget, x: float, y: float, seen: bool) -> Hit:
        scene, index = self.scene, widget.scene_index
        x, y = from_parent(scene, index, x, y)
        if widget.is_leaving or not widget.is_mounted or x != x:
            return NOTHING
        seen = seen and scene.nodes.cells[index * NODE_WIDTH + OPACITY] > 0
        inner = NOTHING
        if widget.mounted_children and in_clip(scene, index, x, y):
            inner = self._among(reversed(self._children(widget, x, y)), x, y, seen)
        if inner.strength == SOLID or not _contains(widget, x, y):
            return inner
        return Hit(inner.widget or widget, max(inner.strength, self._strength(widget, seen)))

    def _children(self, widget: Widget, x: float, y: float) -> list[Widget]:
        if len(widget.mounted_children) <= _CROWD:
            return widget.painted_children
        crowd = self._crowds.get(widget.scene_index)
        if crowd is None or crowd.order is not order.of(widget):
            if len(self._crowds) >= _MOST_CROWDS:
                self._crowds.clear()
            crowd = self._crowds[widget.scene_index] = _TileIndex(widget)
        return crowd.near(self.bounds, x, y)

    def _strength(self, widget: Widget, seen: bool) -> int:
        style = widget.computed
        if seen and (
            self.scene.nodes.cells[widget.scene_index * NODE_WIDTH + BACKGROUND + 3] > 0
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


def _contains(widget: Widget, x: float, y: float) -> bool:
    style = widget.computed
    _, _, width, height = widget.layout_box
    if not (0 <= x < width and 0 <= y < height) or style.get("pointer_events") == "none":
        return False
    radii = [style.get(name) or 0.0 for name in RADII]
    if not any(radii):
        return True
    radii = [radius if isinstance(radius, float) else -radius.fraction for radius in radii]
    return in_corners(x, y, width, height, radii)
