"""Frees the geometry of shapes that no scene draws any more."""

import numpy as np

from grove_ui.scene import ancestry
from grove_ui.scene.geometry_heap import MOST_SLOTS
from grove_ui.scene.scene import QUAD, Scene
from grove_ui.scene.store import SHAPE, Store

SPARE_SLOTS = 65_536  # so that a few small paths that keep changing seldom cause this


def collect_geometry(store: Store) -> None:
    """Once most of it is unused, move the rest together, and point the scenes' quads at that."""
    heap = store.geometry
    if heap.top <= max(heap.kept, min(2 * heap.kept + SPARE_SLOTS, MOST_SLOTS // 2)):
        return
    kept, top = [heap.slots[:0]], 0
    for scene in (each for each in store.drawings if isinstance(each, Scene)):
        quads, counts = scene.gather(range(len(scene.quads)))
        rows = (store.records[quads[:, 2], 0] == SHAPE).nonzero()[0]
        numbers = quads.view(np.float32).copy()
        cells, codes = numbers[rows, :2].astype(np.intp).T
        cells, once, which = np.unique(cells, return_index=True, return_inverse=True)
        sizes = 1 + (codes[once] >> 8)
        starts = sizes.cumsum() - sizes
        kept.append(heap.slots.take(np.arange(sizes.sum()) + (cells - starts).repeat(sizes), 0))
        numbers[rows, 0], top = top + starts[which], top + len(kept[-1])
        ends, moved = counts.cumsum(), numbers.tobytes()
        nodes = ancestry.distinct(ends.searchsorted(rows, "right"))
        spans = (QUAD.size * each[nodes] for each in (ends - counts, ends))
        for node, start, end in zip(nodes.tolist(), *map(np.ndarray.tolist, spans), strict=True):
            scene.draw(node, moved[start:end])
    heap.replace(np.concatenate(kept))
