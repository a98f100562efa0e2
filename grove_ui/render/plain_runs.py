"""Finds the runs of quads that need no border, shadow, gradient or other part of the shader.

A software renderer runs every branch of the shader on every pixel, so one shadow would slow down
all the text and flat colour on a screen. A long enough run repays a draw call of its own.
"""

import numpy as np

from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.scene.scene import BACKGROUND, Scene
from grove_ui.scene.store import BOX, IMAGE

# In units of one pixel drawn, as measured on llvmpipe.
_QUAD = 150
_SHORTEST_RUN = 8000
_LEAST_IN_ALL = 200_000  # for another shader, which takes long to compile


def plain_runs(scene: Scene, heap: QuadHeap, entries: Entries) -> list[int]:
    """Where each run starts and ends among the entries, in turn."""
    store, nodes = scene.store, entries[:, 1]
    records = heap.quads[:, 2].take(entries[:, 0])
    kinds, boxes = store.records[:, 0].take(records), scene.boxes.array.take(nodes, 0)
    has_color = scene.nodes.array[:, BACKGROUND + 3].take(nodes) > 0
    fills_box = (kinds == IMAGE) | ((kinds == BOX) & has_color)
    pixels = np.where(fills_box, boxes[:, 2] * boxes[:, 3] * scene.scale**2, _QUAD).cumsum()
    is_plain = np.zeros(len(entries) + 2, bool)
    is_plain[1:-1] = store.features.take(records) == 0
    ends = np.flatnonzero(is_plain[1:] != is_plain[:-1])
    lengths = np.diff(np.concatenate(([0], pixels)).take(ends))[::2]
    is_long = lengths > _SHORTEST_RUN
    runs: list[int] = ends[is_long.repeat(2)].tolist()
    return runs if lengths[is_long].sum() > _LEAST_IN_ALL else []
