"""The pictures of a scene's layers, which are kept until something in them changes."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.layer_measures import CachedLayer, LayerMeasures
from grove_ui.render.layer_pages import CONTENT, LARGE_STEP, RESULT, LayerPages, is_small
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import Nodes, Scene

if TYPE_CHECKING:
    from grove_ui.render.stale_layers import StaleLayers

LAYER_PIXELS = 2**27  # of all a scene's layers together
MOST_READERS = 1000  # backdrop filters and blend modes, each of which takes draw calls of its own
_TOLERATED_WASTE = 2**20  # pixels


class TooManyLayersError(Exception):
    """The message names the limit."""


class LayerCache:
    def __init__(self, scene: Scene, plan: PassList, gl: g.Functions, state: State) -> None:
        self._scene, self._plan = scene, plan
        self._largest = gl.integer(g.MAX_TEXTURE_SIZE) - LARGE_STEP
        self.measures = LayerMeasures(scene)
        self.layers, self.table = self.measures.layers, self.measures.table
        self.pages = LayerPages(gl, state)
        self.page_of = np.zeros(0, np.int32)  # by node: the number of its picture's texture
        self.has_new_pages = False  # in `page_of`; its user resets it
        self._unmeasured: set[int] = set()
        self._see_through: set[int] = set()
        self._readers: set[int] = set()
        self._settled_pixels = 0  # of all the layers, when they were last measured together
        self._stale: StaleLayers | None = None
        self._is_rearranged = False  # since that was made

    def arrange(self) -> list[int]:
        """Take new passes, and return the items that are drawn outside any layer."""
        plan, layers = self._plan, self.layers
        if not (plan.layers or layers):
            return self._scene.order
        if (missing := len(plan.layer_of) - len(self.page_of)) > 0:
            self.table.reserve(len(plan.layer_of))
            self.page_of, self._is_rearranged = np.pad(self.page_of, (0, missing)), True
        old, outers = layers.copy(), dict[int, CachedLayer]()
        layers.clear()
        for node, items in islice(plan.passes.items(), 1, None):
            layer, outer = old.get(node), outers.get(node)
            depth = outer.depth + 1 if outer else 0
            if layer is None or layer.depth != depth:
                layer = CachedLayer(node, outer, depth)
            else:
                del old[node]
            layers[node], layer.outer = layer, outer
            if layer.items != items:
                layer.items, self._is_rearranged = items, True
                self._unmeasured.add(node)
            if min(items) < 0:
                outers |= {~item: layer for item in items if item < 0}
        for layer in old.values():
            self._release(layer)
        self._unmeasured |= plan.see_through ^ self._see_through
        self._is_rearranged |= plan.readers != self._readers
        self._see_through, self._readers = plan.see_through, plan.readers
        if self._stale and not layers:
            self._stale, self._settled_pixels = None, 0
            self.close()
        return plan.passes[-1]

    def refresh(self, changes: Changes | None, stale: Nodes) -> list[CachedLayer]:
        """Give room to the layers that are to be drawn again, and return those.

        `changes` is None if all are, and the `stale` nodes look different though none is listed.
        """
        unmeasured, touched, self._unmeasured = self._unmeasured, set[int](), set()
        if changes is None or self._stale is None:
            unmeasured, self._is_rearranged = set(self.layers), True
        elif changes is not NO_CHANGES or len(stale):
            touched = self._stale.take(changes, stale, unmeasured)
            self._is_rearranged |= changes.reordered and self._stale.is_reshaped
        if due := self._with_outer(unmeasured) if unmeasured else []:
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
                due = self._make_room(due)
        if self._is_rearranged:
            from grove_ui.render.stale_layers import StaleLayers

            self._stale = StaleLayers(self._scene, self._plan, self.measures)
            self._is_rearranged = False
        return self._with_outer([*touched, *(layer.node for layer in due)]) if touched else due

    def _with_outer(self, nodes: Iterable[int]) -> list[CachedLayer]:
        found: dict[CachedLayer, None] = {}
        for layer in map(self.layers.get, nodes):
            while layer and layer not in found:
                found[layer] = None
                layer = layer.outer
        return list(found)

    def _make_room(self, due: list[CachedLayer]) -> list[CachedLayer]:
        every, needed = list(self.layers.values()), self._measure(due)
        # Those that have slid far away give their room up only when they are measured.
        is_grown = needed > min(2 * self._settled_pixels + _TOLERATED_WASTE, LAYER_PIXELS)
        is_wasteful = self.pages.wasted > max(needed, _TOLERATED_WASTE)
        if is_grown or is_wasteful:
            needed = needed if len(due) == len(every) else self._measure(due := every)
            self._settled_pixels = needed
        longest = max(max(layer.size + layer.shown_size) for layer in due)
        if needed > LAYER_PIXELS or longest > self._largest:
            raise TooManyLayersError(f"{LAYER_PIXELS:,} pixels in all")
        if len(self._readers & self.layers.keys()) > MOST_READERS:
            raise TooManyLayersError(f"{MOST_READERS:,} backdrop filters and blend modes")
        if is_wasteful:
            self.close()
        expected = Counter[object]()
        for layer in due:
            expected[layer.kind] += layer.size[0] * layer.size[1] * is_small(*layer.size)
        for layer in sorted(due, key=lambda layer: layer.pixels > 0):  # some only free their room
            self._place(layer, expected[layer.kind])
        return due

    def _measure(self, due: list[CachedLayer]) -> int:
        """Returns the pixels of all the layers."""
        were_pinned = [layer.is_pinned for layer in due]
        self.measures.measure(due)
        self._is_rearranged |= were_pinned != [layer.is_pinned for layer in due]
        return sum([layer.pixels for layer in self.layers.values()])

    def _place(self, layer: CachedLayer, expected: int) -> None:
        width, height = map(max, layer.size, layer.shown_size)
        room = layer.slot.size if layer.slot and layer.page.kind == layer.kind else (0, 0)
        is_roomy = room[0] * room[1] > 4 * width * height + 2**18
        if width > room[0] or height > room[1] or is_roomy or not width:
            self._release(layer)
            if width:
                layer.slot = self.pages.allocate(width, height, layer.kind, expected)
        if slot := layer.slot:
            has_steps = layer.effects or layer.node in self._see_through
            number = self.pages.number(slot.page, RESULT if has_steps else CONTENT)
            self.has_new_pages |= self.page_of.item(layer.node) != number
            self.page_of[layer.node] = number
            self.table.array[layer.node, 4:8] = *slot.edges[:2], number, slot.page.size[1]

    def _release(self, layer: CachedLayer) -> None:
        if layer.slot:
            self.pages.release(layer.slot)
            self.has_new_pages = True
        layer.slot, self.page_of[layer.node] = None, 0

    def close(self) -> None:
        """Free every page."""
        self.pages.close()
        self.page_of[:], self.has_new_pages = 0, True
        for layer in self.layers.values():
            layer.slot = None
