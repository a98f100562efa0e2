"""How large some nodes of a scene are drawn, and whether they are in or near the window."""

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import resolve
from grove_ui.scene.scene import COLOR, CONTENT, OPACITY, ROTATE, Nodes, Scene

MARGIN = 0.25  # of the window's size: what is this near is got ready before it scrolls in
ZOOM_STEPS = 8  # to each unit


class Visibility:
    """Works its answer out again only when the nodes, or their ancestors, have changed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._watched: Nodes = np.zeros(0, np.intp)
        self._inputs: object = None
        self._answer = np.zeros((0, 5), np.int64)
        self._is_all_near = False

    def of(self, nodes: Nodes) -> NDArray[np.int64]:
        """A row for each: the sizes of its box and its content box in device pixels, and how many
        `ZOOM_STEPS` its transforms magnify it by, which is 0 if it is out of sight.
        """
        if self._inputs != self._read(nodes):
            self._watched = resolve.with_ancestors(self._scene, nodes)
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then out of sight
                self._answer = self._measure(nodes)
            self._is_all_near = bool(self._answer[:, -1].all())
            self._inputs = self._read(nodes)
        return self._answer

    def _read(self, nodes: Nodes) -> object:
        scene, watched = self._scene, self._watched
        rows = scene.boxes.array.take(watched, axis=0), scene.nodes.array.take(watched, axis=0)
        rows[1][:, OPACITY] = rows[1][:, COLOR:CONTENT] = 0  # a fade changes nothing here
        if self._is_all_near:  # and nor does a spinner's turning
            rows[1][:, ROTATE] = 0
        effects = scene.effects and [*map(scene.effects.get, watched.tolist())]
        return scene.size, scene.scale, effects or None, [a.tobytes() for a in (nodes, *rows)]

    def _measure(self, nodes: Nodes) -> NDArray[np.int64]:
        scene = self._scene
        landing = resolve.land_all(scene, nodes)
        left, top, right, bottom = resolve.all_bounds(scene, nodes, landing)
        width, height = (side * scene.scale for side in scene.size)
        is_near = (right >= -MARGIN * width) & (left <= (1 + MARGIN) * width)
        is_near &= (bottom >= -MARGIN * height) & (top <= (1 + MARGIN) * height)
        across, down, _ = landing[resolve.TRANSFORM]
        zoom = np.maximum(abs(across), abs(down)).clip(1, 2**16)
        size, insets = scene.boxes.array[nodes, 2:], scene.nodes.array[nodes, CONTENT : CONTENT + 4]
        sizes = np.hstack((size, size - insets[:, :2] - insets[:, 2:])).clip(0) * scene.scale
        answer = np.column_stack((sizes, np.where(is_near, zoom * ZOOM_STEPS, 0)))
        return np.asarray(answer.round(), np.int64)
