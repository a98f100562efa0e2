"""A scene's draw calls, and which of its nodes can change with nothing written to the scene."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from grove_ui.render import batches
from grove_ui.render.batches import Batch
from grove_ui.render.layer_cache import LayerCache
from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.scene.atlas import Atlas, Canvas, Page
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.store import EFFECT

NO_NODES: Nodes = np.zeros(0, np.intp)


class SceneBatches:
    def __init__(self, scene: Scene, heap: QuadHeap, layers: LayerCache, slots: int) -> None:
        self._scene, self._store, self._heap, self._layers = scene, scene.store, heap, layers
        self._slots = slots
        self.outside: list[Batch] = []  # of all that is outside any layer
        self.with_effects: dict[int, Batch] = {}  # by node, in layers too
        self._everything: Entries | None = None  # as if there were no layers
        self._shared_pages: set[int] = set()  # those that every batch has
        self._versions: dict[int, int] = {}  # of the pages that can change in place

    def plan(self, entries: Entries) -> None:
        """Take the entries of all that is outside any layer."""
        store = self._store
        self.outside = every = self.split(entries)
        if batches.is_plain(store):
            self.with_effects, self._versions, self._shared_pages = {}, {}, {*store.pages}
            return
        if self._layers.layers:
            entries = self._heap.entries(self._scene.order)
            every = every + self.split(entries)
        self._everything, pages = entries, [{*batch.pages} for batch in every] or [set()]
        self._shared_pages = set.intersection(*pages)
        self.with_effects = {batch.owner: batch for batch in every if batch.effect}
        self._versions = {
            page: self._versions.get(page, -1)
            for page in set.union(*pages)
            if page >= 0 and not isinstance(store.pages[page], Atlas)
        }

    def split(self, entries: Entries) -> list[Batch]:
        store, has_layers = self._store, bool(self._layers.layers)
        if batches.is_plain(store) and not has_layers:
            return [Batch(0, len(entries), (*store.pages,))] if len(entries) else []
        records = self._heap.quads[entries[:, 0], 2]
        pages = store.page_numbers.take(records)
        if has_layers and len(pictures := np.flatnonzero(entries[:, 1] < 0)):
            own = self._layers.page_of.take(~entries[pictures, 1])
            records[pictures], pages[pictures] = 0, np.where(own, own, store.white.page)
        return batches.split(store, self._slots, records, entries[:, 1], pages)

    def hold(self, nodes: Collection[int], records: NDArray[np.uint32]) -> bool:
        """Whether they still do, now that these nodes have these records in the same entries."""
        if self.with_effects.keys() & nodes or (self._store.features[records] & EFFECT).any():
            return False
        return self._shared_pages.issuperset(self._store.page_numbers[records].tolist())

    def take_stale(self, paints: Mapping[Canvas, int]) -> Nodes:
        """The nodes whose textures have new pixels. `paints` counts each canvas's."""
        changed = []
        for number, seen in self._versions.items():
            page = self._store.pages[number]
            if isinstance(page, Canvas):
                version = paints.get(page, 0)
            else:  # the program may write to its own texture at any time
                version = page.version if isinstance(page, Page) else seen + 1
            if version != seen:
                self._versions[number] = version
                changed.append(number)
        if not changed or (entries := self._everything) is None:
            return NO_NODES
        pages = self._store.page_numbers.take(self._heap.quads[entries[:, 0], 2])
        return entries[np.isin(pages, changed), 1].astype(np.intp)
