"""Keeps widgets over points in the game's world, all in one NumPy step and with no layout."""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.core import geometry, order
from grove_ui.core.styling import set_control_style
from grove_ui.core.tree import Element
from grove_ui.limits import LENGTH
from grove_ui.render.camera import Camera3D

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


class Anchors:
    """Centres each widget that has an `anchor` on that point, as `camera` sees it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.camera: Any = None
        self._view: object = None  # of the camera, when the widgets were last placed
        self._points: dict[Element, complex] = {}
        self._heights: dict[Element, float] = {}  # the third coordinates, of those that have one
        self._hidden: set[Element] = set()  # behind the camera
        self._ranks: dict[Element, int] = {}  # by depth, the farthest first
        self._ranking = b""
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
                set_control_style(element, {"position": None, "display": None}, important=True)
                element.set_offset(0, 0)
            return
        if element not in self._points:
            self._parents = None
            set_control_style(element, {"position": "absolute"}, important=True)
        self._points[element] = complex(point[0], point[1])
        if len(point) > 2 or self._heights:
            self._heights[element] = point[2] if len(point) > 2 else 0.0

    def _forget(self, element: Element) -> None:
        if self._points.pop(element, None) is not None:
            self._parents = None
            self._heights.pop(element, None)
            self._ranks.pop(element, None)
            self._hidden.discard(element)

    def _current_view(self) -> tuple[Any, ...]:
        camera = self.camera
        if camera is None:
            return 1.0, 0.0, 0.0
        camera.size = self._tree.size
        if isinstance(camera, Camera3D):
            return camera.matrix.tobytes(), camera.size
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
            self._parents, self._ranking = list(places), b""
            self._rows = np.array([element.scene_index for element in self._points])
        scene, rows = self._tree.scene, self._rows
        zoom, *shift = self._view = self._current_view()
        points = np.fromiter(self._points.values(), np.complex128).view(np.float64).reshape(-1, 2)
        if isinstance(self.camera, Camera3D):
            points = self._project(points)
        else:
            points = points * zoom + shift
            if self._ranks:  # the camera was a 3D one
                self._arrange(np.zeros(len(rows)))
                self._ranks = {}
        corners = np.array(
            [geometry.rect(parent)[:2] if parent else (0, 0) for parent in self._parents]
        )
        boxes = scene.boxes.array[rows]
        centres = corners[self._parent_of] + boxes[:, :2] + boxes[:, 2:] / 2
        offsets = (points - centres).clip(-LENGTH, LENGTH).astype(np.float32)
        scene.set_offsets(rows, offsets)

    def _project(self, points: NDArray[Any]) -> Any:
        heights = [self._heights.get(element, 0.0) for element in self._points]
        places, depths = self.camera.project(np.column_stack((points, heights)))
        self._arrange(depths)
        return np.nan_to_num(places)

    def _arrange(self, depths: NDArray[Any]) -> None:
        """Hide those with no depth, and have the nearer ones drawn later."""
        is_behind, ranking = np.isnan(depths), np.argsort(-depths, kind="stable")
        if self._ranking == (key := ranking.tobytes() + is_behind.tobytes()):
            return
        elements = list(self._points)
        hidden = set(compress(elements, is_behind.tolist()))
        for element in hidden ^ self._hidden:
            display = "none" if element in hidden else None
            set_control_style(element, {"display": display}, important=True)
        for element in self._points.keys() - self._ranks.keys():
            set_control_style(element, {"z_index": 0}, important=False)  # so its parent sorts
        self._ranks = {elements[index]: rank for rank, index in enumerate(ranking.tolist())}
        self._ranking, self._hidden, self._tree.sort_by_depth = key, hidden, self._sort
        for parent in filter(None, self._parents or ()):
            order.invalidate(parent)

    def _sort(self, siblings: list[Element]) -> None:
        """The anchored ones trade places, and the others stay over or under them as they were."""
        ranks = self._ranks
        nearer = iter(sorted(filter(ranks.__contains__, siblings), key=ranks.__getitem__))
        siblings[:] = [next(nearer) if each in ranks else each for each in siblings]
