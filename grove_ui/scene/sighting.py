"""How large some nodes of a scene are drawn, and whether they are in or near the window."""

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.scene import (
    CONTENT,
    OFFSET,
    PARENT,
    ROTATE,
    SCALE,
    TRANSLATE,
    TRANSLATE_PERCENT,
    Scene,
)

MARGIN = 0.25  # of the window's size: what is this near is got ready before it scrolls in
ZOOM_STEPS = 8  # to each unit
_DEEPEST = 1000


class Sightings:
    """Works its answer out again only when the nodes, or their ancestors, have changed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._chain: NDArray[np.intp] = np.zeros(0, np.intp)
        self._inputs: object = None
        self._answer = np.zeros((0, 5), np.int64)

    def of(self, nodes: NDArray[np.uint32]) -> NDArray[np.int64]:
        """A row for each: the sizes of its box and its content box in device pixels, and how many
        `ZOOM_STEPS` its transforms magnify it by, which is 0 if it is out of sight.
        """
        if self._inputs != self._read(nodes):
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then out of sight
                self._answer = self._measure(nodes.astype(np.intp))
            self._inputs = self._read(nodes)
        return self._answer

    def _read(self, nodes: NDArray[np.uint32]) -> object:
        scene, chain = self._scene, self._chain
        rows = scene.boxes.array.take(chain, axis=0), scene.nodes.array.take(chain, axis=0)
        return scene.size, scene.scale, nodes.tobytes(), *(each.tobytes() for each in rows)

    def _measure(self, nodes: NDArray[np.intp]) -> NDArray[np.int64]:
        scene = self._scene
        table = scene.nodes.array
        levels = [nodes]
        for _ in range(_DEEPEST):
            parents = table[levels[-1], PARENT].astype(np.intp)
            if parents.max(initial=-1) < 0:
                break
            levels.append(np.where(parents < 0, levels[-1], parents))  # a top node repeats
        chain = np.array(levels)
        self._chain = np.flatnonzero(np.bincount(chain.ravel()))
        boxes, rows = scene.boxes.array[chain], table[chain, : TRANSLATE_PERCENT + 2]
        repeats = np.zeros(chain.shape, bool)
        repeats[1:] = chain[1:] == chain[:-1]

        def pair(column: int) -> NDArray[np.float32]:
            return rows[..., column : column + 2]

        size = boxes[0, :, 2:]
        shifts = boxes[..., :2] + pair(OFFSET) + pair(TRANSLATE)
        shifts += boxes[..., 2:] * pair(TRANSLATE_PERCENT)
        shifts[repeats], pair(SCALE)[repeats], rows[repeats, ROTATE] = 0, 1, 0
        centre = size / 2
        if (pair(SCALE) == 1).all() and not rows[..., ROTATE].any():
            centre, zoom = centre + shifts.sum(axis=0), np.ones(len(nodes))
        else:
            turns = np.exp(1j * np.radians(rows[..., ROTATE, None]))
            for half, scale, turn, shift in zip(
                boxes[..., 2:] / 2, pair(SCALE), turns, shifts, strict=True
            ):
                arm = ((centre - half) * scale).astype(np.float32).view(np.complex64) * turn
                centre = np.hstack((arm.real, arm.imag)) + half + shift
            zoom = abs(pair(SCALE)).max(axis=2).prod(axis=0).clip(1, 2**16)
        window = np.array(scene.size)
        reach = (np.hypot(*size.T) * zoom / 2)[:, None] + window * (0.5 + MARGIN)
        is_near = (abs(centre - window / 2) <= reach).all(axis=1)
        edges = table[nodes, CONTENT : CONTENT + 4]
        sizes = np.hstack((size, size - edges[:, :2] - edges[:, 2:])).clip(0) * scene.scale
        answer = np.column_stack((sizes, np.where(is_near, zoom * ZOOM_STEPS, 0)))
        return np.asarray(answer.round(), np.int64)
