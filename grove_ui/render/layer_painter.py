"""Draws the pictures of a scene's layers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.render.backend import Backend, GlOwner
from grove_ui.render.buffers import Span
from grove_ui.render.layer_cache import LayerCache
from grove_ui.render.layer_measures import CachedLayer
from grove_ui.render.layer_pages import CONTENT, MASK_PLANE, LayerPage
from grove_ui.render.programs import ShaderProgram
from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.render.targets import Frame
from grove_ui.scene.atlas import Patch
from grove_ui.scene.node_effects import END_OF_MASK
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import QUAD, Scene
from grove_ui.style.types import TRANSPARENT

if TYPE_CHECKING:
    from grove_ui.render.effect_painter import EffectPainter


# Draws some entries into a frame of the bound framebuffer, and returns how many calls that took.
DrawEntries = Callable[[int, int, Frame, Patch | None], int]

_depth_of, _items_of, _node_of = map(attrgetter, ("depth", "items", "node"))


class LayerPainter(GlOwner):
    """It keeps none of the functions that it is given, which would keep their owner alive."""

    def __init__(self, backend: Backend, scene: Scene, plan: PassList) -> None:
        super().__init__(backend)
        self._scene, self._plan = scene, plan
        self.cache = self.keep(LayerCache(scene, plan, backend.gl, backend.state))
        self._spans: dict[int, Span] = {}  # by node
        self.innermost = 0  # from this entry on, none is a layer's picture

    @cached_property
    def _effects(self) -> "EffectPainter":
        from grove_ui.render.effect_painter import EffectPainter

        return self.keep(EffectPainter(self.backend, self.cache.pages))

    def entries(self, heap: QuadHeap, outside: list[int]) -> tuple[Entries, int]:
        """Those of the items outside any layer, and then each layer's. And how many are outside."""
        layers = sorted(self.cache.layers.values(), key=_depth_of)
        lists, nodes = [outside, *map(_items_of, layers)], [-1, *map(_node_of, layers)]
        items = list(chain.from_iterable(lists))
        ends = np.append(0, heap.counts(items).cumsum())[[0, *accumulate(map(len, lists))]]
        entries = heap.entries(items)
        entries[:, 2] = (np.array(nodes) + 1).repeat(ends[1:] - ends[:-1])
        self._spans = dict(zip(nodes, pairwise(ends.tolist()), strict=True))
        self.innermost = ends.item(1 + bisect_left(layers, layers[-1].depth, key=_depth_of))
        return entries, self._spans[-1][1]

    def draw(
        self, due: Iterable[CachedLayer], draw: DrawEntries, shade: Callable[[int], ShaderProgram]
    ) -> int:
        """Those of one depth that share a page go together, the innermost first."""
        cache, plan, spans, calls = self.cache, self._plan, self._spans, 0
        due = [each for each in due if each.size[0] and each.node not in plan.see_through]
        due.sort(key=lambda each: spans[each.node])
        groups: dict[tuple[int, LayerPage], dict[CachedLayer, Span]] = defaultdict(dict)
        for layer in due:
            groups[layer.depth, layer.page][layer] = spans[layer.node]
        is_all, wiped = len(due) == len(cache.layers), set()
        for (_, page), contents in reversed(groups.items()):  # the spans go by depth
            with_effects = [layer for layer in contents if layer.effects]
            if masks := self._take_masks(contents, with_effects):
                self._wipe(page, MASK_PLANE, masks)
                calls += self._draw_spans(page, masks, draw)
            if is_all and page not in wiped:
                wiped.add(page)
                self._wipe(page, CONTENT, None)
            else:
                self._wipe(page, CONTENT, () if is_all else contents)
            calls += self._draw_spans(page, contents, draw)
            if ready := [layer for layer in with_effects if layer.node not in plan.readers]:
                calls += self._effects.apply(ready, shade)
        return calls

    def read(
        self, node: int, frame: Frame, draw: DrawEntries, shade: Callable[[int], ShaderProgram]
    ) -> int:
        """Finish a layer that is made from what is under it, now that all of that is drawn."""
        layer = self.cache.layers[node]
        link, last = node, layer.outer.node if layer.outer else -1
        while link != last and self._scene.opacity(link) > 0:
            link = self._scene.parent(link)
        if link != last or not layer.size[0]:  # it is not seen
            return 0

        def fill() -> int:
            self._wipe(layer.page, CONTENT, ())
            return self._draw_spans(layer.page, {layer: self._spans[node]}, draw)

        with self.backend.state.elsewhere():
            return self._effects.read(layer, frame, shade, fill)

    def _take_masks(
        self, contents: dict[CachedLayer, Span], layers: Sequence[CachedLayer]
    ) -> dict[CachedLayer, Span]:
        """Out of the `contents`, whose first quads they are."""
        masks = {}
        for layer in layers:
            if layer.effects and layer.effects.is_masked:
                start, end = contents[layer]
                cut = start + self._scene.quads[layer.node].find(END_OF_MASK) // QUAD.size + 1
                masks[layer], contents[layer] = (start, cut), (cut, end)
        return masks

    def _wipe(self, page: LayerPage, plane: int, layers: Iterable[CachedLayer] | None) -> None:
        """Bind a plane, and clear some slots of it; or else all of it."""
        self.cache.pages.texture(page, plane).bind()
        for edges in [None] if layers is None else [layer.slot_edges for layer in layers]:
            self.backend.fill(TRANSPARENT, edges, page.size[1])

    def _draw_spans(
        self, page: LayerPage, spans: dict[CachedLayer, Span], draw: DrawEntries
    ) -> int:
        """Neighbours are joined, but for those that are cut and so would spill from their slots."""
        runs: list[tuple[int, int, Patch | None]] = []
        for layer, (start, end) in spans.items():
            if runs and runs[-1][1:] == (start, None) and not layer.is_cut:
                start = runs.pop()[0]
            runs.append((start, end, layer.slot_edges if layer.is_cut else None))
        frame = Frame((0, 0), page.size)
        return sum(draw(start, end, frame, scissor) for start, end, scissor in runs if start < end)
