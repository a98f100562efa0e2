"""The pictures of a scene's layers, which share pages and are kept until they change.

A picture is in the target's own pixels, so it is never resampled. The shader places it from its
node's corner, so a layer that only slides or fades is not drawn again.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import numpy as np

from grove_ui.float_table import FloatTable
from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene import resolve
from grove_ui.scene.atlas import Patch, Shelves
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.differences import RowCopy
from grove_ui.scene.pass_list import PassList, PopLayer, PushLayer, QuadRun
from grove_ui.scene.scene import Nodes, Scene

LAYER_PIXELS = 2**26  # of all a scene's layers together
PAGE_SIDE = 1024
_MARGIN = 256  # how far outside the window a picture goes, to be ready when it slides in
_STEP = 16  # slots are this much apart in size, so that a picture can grow a little in its own


class TooManyLayersError(Exception):
    pass


@dataclass(eq=False, slots=True)
class CachedLayer:
    node: int
    outer: "CachedLayer | None"
    depth: int
    items: list[int] = field(default_factory=list)  # nodes; ~node for a layer
    page: int = 0  # negative once it has a slot, to differ from the store's pages
    slot: Patch = (0, 0, 0, 0)
    size: tuple[int, int] = (0, 0)
    is_cut: bool = False  # it reaches too far outside the window for its picture to hold it all


class LayerCache:
    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self._largest = gl.integer(g.MAX_TEXTURE_SIZE)
        self.layers: dict[int, CachedLayer] = {}  # by node, outer ones first
        self.pages: dict[Hashable, RenderTexture] = {}
        self.table = FloatTable(12, 1)  # by node: see `layer_texel` in shaders/quad.vert
        self.page_of = np.zeros(0, np.int32)  # by node
        self._shelves: dict[int, tuple[int, Shelves]] = {}  # the newest shared pages
        self._wasted = 0  # pixels of slots that were given up
        self._stale: set[int] = set()
        self._is_pinned = np.zeros(0, bool)  # by node: whether a slide changes its picture
        self._rows: RowCopy | None = None

    def arrange(self, plan: PassList, order: list[int]) -> list[int]:
        """Take new passes, and return the items that are drawn outside any layer."""
        if not (plan.layers or self.layers):
            return order
        if (missing := len(plan.layer_of) - len(self.page_of)) > 0:
            self.table.reserve(len(plan.layer_of))
            self.page_of = np.pad(self.page_of, (0, missing))
            self._is_pinned = np.pad(self._is_pinned, (0, missing))
        old, self.layers = self.layers, {}
        opened: list[CachedLayer] = []
        items: list[list[int]] = [[]]
        for each in plan.passes:
            match each:
                case QuadRun(nodes):
                    items[-1] += nodes
                case PushLayer(node):
                    layer = old.pop(node, None)
                    if layer is None or layer.depth != len(opened):
                        self._wasted += _area(layer.slot) if layer else 0
                        layer = CachedLayer(node, None, len(opened))
                    layer.outer = opened[-1] if opened else None
                    opened.append(self.layers.setdefault(node, layer))
                    items.append([])
                case PopLayer(node):
                    layer, inside = opened.pop(), items.pop()
                    if layer.items != inside:
                        layer.items = inside
                        self._stale.add(node)
                    items[-1].append(~node)
        self._wasted += sum(_area(layer.slot) for layer in old.values())
        if not self.layers and self._rows:
            self._rows = None
            self.close()
        return items[0]

    def refresh(
        self, scene: Scene, layer_of: Nodes, changes: Changes | None, stale: Nodes
    ) -> list[CachedLayer]:
        """Give room to the layers that are to be drawn again, and return those.

        `changes` is None if all are, and the `stale` nodes look different though none is listed.
        """
        if changes is None or self._rows is None:
            self._rows, self._stale = RowCopy(scene), set(self.layers)
        elif changes is not NO_CHANGES or len(stale):
            self._stale.update(self._changed(scene, layer_of, changes, stale))
        nodes, self._stale = self._stale, set()
        due = self._with_outer(nodes)
        if not due:
            return []
        self._measure(scene, due)
        needed = sum(width * height for width, height in (e.size for e in self.layers.values()))
        if needed > LAYER_PIXELS or max(max(layer.size) for layer in due) > self._largest - _STEP:
            raise TooManyLayersError
        if self._wasted > max(needed, PAGE_SIDE**2):
            self.close()
            self._measure(scene, due := list(self.layers.values()))
        for layer in due:
            self._place(layer)
        return [layer for layer in due if min(layer.size)]

    def _changed(self, scene: Scene, layer_of: Nodes, changes: Changes, stale: Nodes) -> list[int]:
        assert self._rows is not None
        found = [layer_of[list(changes.redrawn)], layer_of[stale]]
        if any(changes.boxes) or any(changes.nodes):
            faded, slid, reshaped, restyled = self._rows.catch_up(changes)
            moved = scene.parents(np.concatenate((faded, slid, reshaped)))
            found += layer_of[restyled], layer_of[moved]
            if len(reshaped):
                found.append(layer_of[resolve.nearest(scene, reshaped) >= 0])
            if len(slid) and len(pinned := np.flatnonzero(self._is_pinned)):
                found.append(pinned[resolve.nearest(scene, slid)[pinned] >= 0])
        nodes = np.concatenate(found)
        return list(nodes[nodes >= 0].tolist())

    def _with_outer(self, nodes: Iterable[int]) -> list[CachedLayer]:
        found: dict[CachedLayer, None] = {}
        for layer in map(self.layers.get, nodes):
            while layer and layer not in found:
                found[layer] = None
                layer = layer.outer
        return list(found)

    def _measure(self, scene: Scene, due: list[CachedLayer]) -> None:
        """Find the part of the target that each covers. Inner ones come first."""
        width, height = scene.pixel_size
        limit = np.array([[-_MARGIN], [-_MARGIN], [width + _MARGIN], [height + _MARGIN]], float)
        table, tops = self.table.array, list(self.layers)
        for depth in sorted({layer.depth for layer in due}, reverse=True):
            layers = [layer for layer in due if layer.depth == depth]
            items = np.array([item for layer in layers for item in layer.items])
            edges = np.empty((4, len(items)))
            edges[:, items >= 0] = resolve.painted_bounds(scene, items[items >= 0], tops)
            if len(inner := ~items[items < 0]):
                corners = np.array(resolve.land_all(scene, inner)[2:4]) + table[inner, :2].T
                whole = np.vstack((corners, corners + table[inner, 2:4].T))
                around = resolve.clips(scene, scene.parents(inner), tops=tops, soft=True)
                edges[:, items < 0] = resolve.confined(whole, around)
            firsts = np.cumsum([0, *(len(layer.items) for layer in layers[:-1])])
            whole = resolve.united(edges, firsts)
            edges = resolve.confined(whole, limit)
            nodes = np.array([layer.node for layer in layers])
            landing = resolve.land_all(scene, nodes)
            is_cut, sizes = (edges != whole).any(axis=0), (edges[2:] - edges[:2]).clip(0)
            self._is_pinned[nodes] = is_cut | resolve.is_transformed(landing)
            table[nodes, :2], table[nodes, 2:4] = (edges[:2] - landing[2:4]).T, sizes.T
            table[nodes, 8:10] = edges[:2].T
            self.table.touched.update(nodes.tolist())
            each = zip(layers, sizes.T.astype(int).tolist(), is_cut.tolist(), strict=True)
            for layer, (columns, rows), cut in each:
                layer.size, layer.is_cut = (columns, rows), cut

    def _place(self, layer: CachedLayer) -> None:
        (left, top, right, bottom), (width, height) = layer.slot, layer.size
        if width > right - left or height > bottom - top:
            self._wasted += _area(layer.slot)
            width, height = (-(-side // _STEP) * _STEP for side in layer.size)
            layer.page, left, top = self._allocate(width, height, layer.depth)
            layer.slot = left, top, left + width, top + height
        if layer.page:
            self.page_of[layer.node] = layer.page
            self.table.array[layer.node, 4:8] = (
                left,
                top,
                layer.page,
                self.pages[layer.page].size[1],
            )

    def _allocate(self, width: int, height: int, depth: int) -> tuple[int, int, int]:
        """A layer is drawn from those just inside it, so odd and even depths keep apart."""
        if max(width, height) > PAGE_SIDE // 2:
            return self._add_page(width, height), 0, 0
        page, shelves = self._shelves.get(depth % 2, (0, None))
        while not (shelves and (corner := shelves.allocate(width, height))):
            page, shelves = self._add_page(PAGE_SIDE, PAGE_SIDE), Shelves(PAGE_SIDE, PAGE_SIDE)
            self._shelves[depth % 2] = page, shelves
        return page, *corner

    def _add_page(self, width: int, height: int) -> int:
        number = ~len(self.pages)
        self.pages[number] = RenderTexture(self._gl, self._state)
        self.pages[number].resize(width, height)
        return number

    def close(self) -> None:
        """Free every page."""
        while self.pages:
            self.pages.popitem()[1].close()
        self._shelves, self._wasted = {}, 0
        self.page_of[:] = 0
        for layer in self.layers.values():
            layer.page, layer.slot = 0, (0, 0, 0, 0)


def _area(patch: Patch) -> int:
    return (patch[2] - patch[0]) * (patch[3] - patch[1])
