"""Keeps widgets over points in the game's world, all in one NumPy step and with no layout."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui.limits import LENGTH

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget


class Anchors:
    """Centres each widget that has an `anchor` on that point, as `camera` sees it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.camera: Any = None
        self._view = (1.0, 0.0, 0.0)  # the zoom and offset that the widgets were last placed for
        self._points: dict[Widget, complex] = {}
        self._parents: list[Widget | None] | None = None  # None once the widgets have changed
        self._rows = self._parent_of = np.zeros(0, np.intp)
        tree.pollers.add(self._watch_camera)
        tree.before_render.append(self._watch_camera)  # a game may move it while drawing
        tree.after_change.insert(0, self._place)  # before input looks for what is hovered
        tree.on_unmount.append(self._forget)

    def follow(self, widget: Widget) -> None:
        """Take a widget's new `anchor`."""
        point = widget.own_props.get("anchor")
        if point is None:
            if widget in self._points:
                self._forget(widget)
                widget.position = None
                widget.set_offset(0, 0)
            return
        if widget not in self._points:
            self._parents = None
            widget.position = "absolute"
        self._points[widget] = complex(*point)

    def _forget(self, widget: Widget) -> None:
        if self._points.pop(widget, None) is not None:
            self._parents = None

    def _current_view(self) -> tuple[float, float, float]:
        camera = self.camera
        if camera is None:
            return 1.0, 0.0, 0.0
        camera.size = self._tree.size
        return (camera.zoom, *camera.offset)

    def _watch_camera(self) -> None:
        if self._points and self._current_view() != self._view:
            self._tree.moved = True

    def _place(self) -> None:
        if not self._points:
            return
        if self._parents is None:
            places: dict[Widget | None, int] = {}
            parents = (None if widget.top_layer else widget.parent for widget in self._points)
            self._parent_of = np.array([places.setdefault(each, len(places)) for each in parents])
            self._parents = list(places)
            self._rows = np.array([widget.scene_index for widget in self._points])
        scene, rows = self._tree.scene, self._rows
        zoom, *shift = self._view = self._current_view()
        points = np.fromiter(self._points.values(), np.complex128).view(np.float64).reshape(-1, 2)
        corners = np.array([parent.rect[:2] if parent else (0, 0) for parent in self._parents])
        boxes = scene.boxes.array[rows]
        centres = corners[self._parent_of] + boxes[:, :2] + boxes[:, 2:] / 2
        offsets = (points * zoom + shift - centres).clip(-LENGTH, LENGTH).astype(np.float32)
        scene.set_offsets(rows, offsets)
