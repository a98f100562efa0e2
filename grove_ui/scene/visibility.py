"""How large some nodes of a scene are drawn, and whether they are in or near the window."""

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import ancestry, resolve
from grove_ui.scene.scene import COLOR, CONTENT, OPACITY, PARENT, SCALE, Nodes, Scene

MARGIN = 0.25  # of the window's size: what is this near is got ready before it scrolls in
ZOOM_STEPS = 8  # to each unit
_SCALING = np.array([PARENT, SCALE, SCALE + 1])


class Visibility:
    """Works its answer out again only when the nodes, or their ancestors, have changed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._measured: Nodes = np.zeros(0, np.intp)
        self._watched = self._measured  # those and their ancestors
        self._sizes: object = None
        self._places: object = None
        self._answers = np.zeros((1, 5), np.int64)  # by node; the last stands for all later ones

    def of(self, nodes: Nodes) -> NDArray[np.int64]:
        """A row for each: the sizes of its box and its content box in device pixels, and how many
        `ZOOM_STEPS` its transforms magnify it by, which is 0 if it is out of sight.
        """
        scene, is_same = self._scene, nodes.tobytes() == self._measured.tobytes()
        if not (is_same and self._places == self._read_places()):
            self._measured, self._watched = nodes, ancestry.with_ancestors(scene, nodes)
            self._answers = np.zeros((len(scene.quads) + 1, 5), np.int64)
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then out of sight
                self._answers[nodes] = self._measure(nodes)
            self._sizes, self._places = self._read_sizes(), self._read_places()
        return self._answers.take(nodes, 0)

    def as_last_seen(self, nodes: Nodes) -> NDArray[np.int64] | None:
        """The same, if all were in sight and have at most been moved or turned since."""
        answers = self._answers.take(nodes, 0, mode="clip")
        is_seen = np.count_nonzero(answers[:, -1]) == len(nodes)
        return answers if is_seen and self._sizes == self._read_sizes() else None

    def _read_sizes(self) -> object:
        scene, nodes = self._scene, self._measured
        sizes = scene.boxes.array.take(nodes, 0)[:, 2:]
        insets = scene.nodes.array.take(nodes, 0)[:, CONTENT : CONTENT + 4]
        scales = scene.nodes.array.take(self._watched, 0).take(_SCALING, 1)
        return self._signature(sizes, insets, scales)

    def _read_places(self) -> object:
        scene, watched = self._scene, self._watched
        rows = scene.nodes.array.take(watched, 0)
        rows[:, OPACITY] = rows[:, COLOR:CONTENT] = 0  # a fade changes nothing here
        return scene.size, self._signature(scene.boxes.array.take(watched, 0), rows)

    def _signature(self, *arrays: NDArray[np.float32]) -> object:
        scene = self._scene
        effects = scene.effects and [*map(scene.effects.get, self._watched.tolist())]
        return scene.scale, effects or None, [each.tobytes() for each in arrays]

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
