"""Keeps widgets over points in the game's world, all in one NumPy step and with no layout."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui.core import geometry
from grove_ui.core.styling import set_control_style
from grove_ui.core.tree import Element
from grove_ui.limits import LENGTH

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


class Anchors:
    """Centres each widget that has an `anchor` on that point, as `camera` sees it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.camera: Any = None
        self._view = (1.0, 0.0, 0.0)  # the zoom and offset that the widgets were last placed for
        self._points: dict[Element, complex] = {}
        self._parents: list[Element | None] | None = None  # None once the widgets have changed
        self._rows = self._parent_of = np.zeros(0, np.intp)
        tree.hooks.poll.add(self._watch_camera)
        tree.hooks.before_render.add(self._watch_camera)  # a game may move it while drawing
        tree.hooks.anchor.add(self._place)
        tree.hooks.unmount.add(self._forget)

    def follow(self, element: Element) -> None:
        """Take a widget's new `anchor`."""
        point = element.props.get("anchor")
        if point is None:
            if element in self._points:
                self._forget(element)
                set_control_style(element, {"position": None}, important=True)
                element.set_offset(0, 0)
            return
        if element not in self._points:
            self._parents = None
            set_control_style(element, {"position": "absolute"}, important=True)
        self._points[element] = complex(*point)

    def _forget(self, element: Element) -> None:
        if self._points.pop(element, None) is not None:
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
            places: dict[Element | None, int] = {}
            parents = (None if element.top_layer else element.parent for element in self._points)
            self._parent_of = np.array([places.setdefault(each, len(places)) for each in parents])
            self._parents = list(places)
            self._rows = np.array([element.scene_index for element in self._points])
        scene, rows = self._tree.scene, self._rows
        zoom, *shift = self._view = self._current_view()
        points = np.fromiter(self._points.values(), np.complex128).view(np.float64).reshape(-1, 2)
        corners = np.array(
            [geometry.rect(parent)[:2] if parent else (0, 0) for parent in self._parents]
        )
        boxes = scene.boxes.array[rows]
        centres = corners[self._parent_of] + boxes[:, :2] + boxes[:, 2:] / 2
        offsets = (points * zoom + shift - centres).clip(-LENGTH, LENGTH).astype(np.float32)
        scene.set_offsets(rows, offsets)
