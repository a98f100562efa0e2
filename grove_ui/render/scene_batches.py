"""A scene's draw calls, and which of its nodes can change with nothing written to the scene."""

from collections.abc import Collection, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grove_ui.render import batches
from grove_ui.render.batches import Batch
from grove_ui.render.layer_cache import LayerCache
from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.scene.atlas import Atlas, Canvas
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.store import EFFECT

NO_NODES: Nodes = np.zeros(0, np.intp)


class SceneBatches:
    def __init__(
        self, scene: Scene, heap: QuadHeap, plan: PassList, layers: LayerCache, slots: int
    ) -> None:
        self._scene, self._store, self._heap, self._layers = scene, scene.store, heap, layers
        self._plan, self._slots = plan, slots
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
        store, owners = self._store, entries[:, 1]
        pictures = (owners < 0).nonzero()[0] if self._layers.layers else NO_NODES
        own = self._layers.page_of.take(layers := ~owners.take(pictures))
        if batches.is_plain(store) and not (self._plan.readers and len(pictures)):
            used = (*sorted({*own.tolist()} - {0}), *store.pages)
            if len(used) <= self._slots:  # one batch, whatever the quads are
                return [Batch(0, len(entries), used)] if len(entries) else []
        records = self._heap.quads[entries[:, 0], 2]
        pages = store.page_numbers.take(records)
        if len(pictures):
            records[pictures], pages[pictures] = 0, np.where(own, own, store.white.page)
        if not (self._plan.readers and len(pictures)):
            return batches.split(store, self._slots, records, owners, pages)
        each = zip(pictures.tolist(), layers.tolist(), strict=True)
        readers, found = {at: node for at, node in each if node in self._plan.readers}, []
        for start, end in pairwise(sorted({0, *readers, len(entries)})):
            part = records[start:end], owners[start:end], pages[start:end]
            for batch in batches.split(store, self._slots, *part):
                low, high = start + batch.low, start + batch.high
                found.append(batch._replace(low=low, high=high, reader=readers.pop(low, -1)))
        return found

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
            else:
                version = page.version if page.version >= 0 else seen + 1
            if version != seen:
                self._versions[number] = version
                changed.append(number)
        if not changed or (entries := self._everything) is None:
            return NO_NODES
        pages = self._store.page_numbers.take(self._heap.quads[entries[:, 0], 2])
        return entries[np.isin(pages, changed), 1].astype(np.intp)
