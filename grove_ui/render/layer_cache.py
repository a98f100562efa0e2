"""The pictures of a scene's layers: where each lies, and when it must be drawn again.

A picture is in the target's own pixels, so it is never resampled. The shader places it from its
node's corner, so a layer that only slides or fades is not drawn again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from grove_ui.float_table import FloatTable
from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.layer_pages import (
    CONTENT,
    RESULT,
    LayerPage,
    LayerPages,
    LayerSlot,
    is_small,
)
from grove_ui.scene import perspective, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.containment import ROUNDING, stays_within
from grove_ui.scene.differences import FADED, RESHAPED, RESTYLED, SLID, RowCopy
from grove_ui.scene.effect_reach import BoxPlace, box_place, painted_edges
from grove_ui.scene.node_effects import NodeEffects
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.perspective import Warp
from grove_ui.scene.resolve import Edges
from grove_ui.scene.scene import Nodes, Scene

LAYER_PIXELS = 2**27  # of all a scene's layers together
MOST_READERS = 1000  # backdrop filters and blend modes, each of which takes draw calls of its own
_MARGIN = 256  # how far outside the window a picture goes, to be ready when it slides in
_NEAR = 3  # margins, within which a small picture is drawn ahead
_WARPED_MARGIN = 1024  # the same before a perspective, which can bring more into view
_TOLERATED_WASTE = 2**20  # pixels
_SLACK = 64  # that a slot may have


class TooManyLayersError(Exception):
    """The message names the limit."""


@dataclass(eq=False, slots=True)
class CachedLayer:
    """Sizes and places are in the target's pixels."""

    node: int
    outer: "CachedLayer | None"
    depth: int
    items: list[int] = field(default_factory=list)  # nodes; ~node for a layer
    slot: LayerSlot | None = None
    corner: tuple[int, int] = (0, 0)  # of what is drawn into it
    size: tuple[int, int] = (0, 0)
    shown_corner: tuple[int, int] = (0, 0)  # of its picture, which differs after a perspective
    shown_size: tuple[int, int] = (0, 0)
    is_cut: bool = False  # it reaches too far outside the window for its picture to hold it all
    room: Sequence[float] = ()  # from its node's corner: where what is in it may paint, if known
    effects: NodeEffects | None = None  # if it has any that take steps; and then also:
    box: BoxPlace | None = None  # from `corner`
    warp: Warp | None = None  # from `corner` to `shown_corner`
    steps: tuple[object, Any] = (None, ())  # what they were made from, and they

    @property
    def page(self) -> LayerPage:
        assert self.slot
        return self.slot.page

    @property
    def slot_edges(self) -> Patch:
        assert self.slot
        return self.slot.edges


class LayerCache:
    def __init__(self, scene: Scene, plan: PassList, gl: g.Functions, state: State) -> None:
        self._scene, self._plan = scene, plan
        self._largest = gl.integer(g.MAX_TEXTURE_SIZE)
        self.layers: dict[int, CachedLayer] = {}  # by node, outer ones first
        self.pages = LayerPages(gl, state)
        self.table = FloatTable(12, 1)  # by node: see `layer_texel` in shaders/quad.vert
        self.page_of = np.zeros(0, np.int32)  # by node: the number of its picture's texture
        self.has_new_pages = False  # in `page_of`; its user resets it
        self._stale: set[int] = set()  # to be measured and drawn again
        self._touched: set[int] = set()  # only to be drawn again
        self._see_through: set[int] = set()
        self._pinned: set[int] = set()  # a slide may change their pictures
        self._away: dict[
            int, list[float]
        ] = {}  # those of them that are out of sight, and their edges
        self._above: set[int] = set()  # the layers and their ancestors
        self._above_pinned: set[int] = set()
        self._pixels = np.zeros(0, np.int64)  # by node: what it counts towards the limit
        self._settled_pixels = 0  # their sum, when all were last measured
        self._rows: RowCopy | None = None
        self._watches_all = False  # whether `_rows` looks at all that now matters

    def arrange(self) -> list[int]:
        """Take new passes, and return the items that are drawn outside any layer."""
        plan = self._plan
        if not (plan.layers or self.layers):
            return self._scene.order
        if (missing := len(plan.layer_of) - len(self.page_of)) > 0:
            self.table.reserve(len(plan.layer_of))
            self.page_of = np.pad(self.page_of, (0, missing))
            self._pixels = np.pad(self._pixels, (0, missing))
            self._watches_all = False
        old, layers = self.layers, {}
        outers: dict[int, CachedLayer] = {}
        for node, items in islice(plan.passes.items(), 1, None):
            layer, outer = old.get(node), outers.get(node)
            depth = outer.depth + 1 if outer else 0
            if layer is None or layer.depth != depth:
                layer = CachedLayer(node, outer, depth)
            else:
                del old[node]
            layers[node], layer.outer = layer, outer
            if layer.items != items:
                layer.items, self._watches_all = items, False
                self._stale.add(node)
            if min(items) < 0:
                outers |= {~item: layer for item in items if item < 0}
        self.layers = layers
        for layer in old.values():
            self._release(layer)
            self._pixels[layer.node] = 0
            self._pinned.discard(layer.node)
            self._away.pop(layer.node, None)
        self._stale |= plan.see_through ^ self._see_through
        self._see_through = plan.see_through
        if not self.layers and self._rows:
            self._rows = None
            self.close()
        return plan.passes[-1]

    def refresh(self, changes: Changes | None, stale: Nodes) -> list[CachedLayer]:
        """Give room to the layers that are to be drawn again, and return those.

        `changes` is None if all are, and the `stale` nodes look different though none is listed.
        """
        if changes is None or self._rows is None:
            self._stale, self._watches_all = set(self.layers), False
        elif changes is not NO_CHANGES or len(stale):
            self._find_stale(self._rows, changes, stale)
        if due := self._with_outer(self._stale) if self._stale else []:
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
                due = self._make_room(due)
        if self._touched:
            due = self._with_outer([*self._touched, *(layer.node for layer in due)])
        self._stale, self._touched = set(), set()
        if not self._watches_all:
            self._watch()
        return due

    def _make_room(self, due: list[CachedLayer]) -> list[CachedLayer]:
        self._measure(due)
        # Those that have slid far away give their room up only when they are measured.
        if self._pixels.sum() > min(2 * self._settled_pixels + _TOLERATED_WASTE, LAYER_PIXELS):
            if len(due) < len(self.layers):
                self._measure(due := list(self.layers.values()))
            self._settled_pixels = int(self._pixels.sum())
        needed = int(self._pixels.sum())
        longest = max(max(layer.size + layer.shown_size) for layer in due)
        if needed > LAYER_PIXELS or longest > self._largest - _SLACK:
            raise TooManyLayersError(f"{LAYER_PIXELS:,} pixels in all")
        if len(self._plan.readers & self.layers.keys()) > MOST_READERS:
            raise TooManyLayersError(f"{MOST_READERS:,} backdrop filters and blend modes")
        if self.pages.wasted > max(needed, _TOLERATED_WASTE):
            self.close()
            self._measure(due := list(self.layers.values()))
        sizes = [layer.size for layer in due if is_small(*layer.size)]
        expected = sum(width * height for width, height in sizes)
        for layer in sorted(
            due, key=lambda layer: layer.size[0] > 0
        ):  # first, those that free room
            self._place(layer, expected)
        return due

    def _watch(self) -> None:
        """Only rows in and above layers matter, and not how the outermost fade or slide."""
        scene, layer_of = self._scene, self._plan.layer_of
        above = resolve.with_ancestors(scene, np.fromiter(self.layers, np.intp))
        held = resolve.with_ancestors(scene, np.fromiter(self._pinned, np.intp))
        outside, is_watched = above[layer_of[scene.parents(above)] < 0], layer_of >= 0
        is_watched[above] = True
        self._above, self._above_pinned = set(above.tolist()), set(held.tolist())
        self._rows, self._watches_all = RowCopy(scene), True
        self._rows.narrow(np.flatnonzero(is_watched), outside, np.setdiff1d(outside, held, True))

    def _find_stale(self, rows: RowCopy, changes: Changes, stale: Nodes) -> None:
        scene, layer_of, reshaped, slid = self._scene, self._plan.layer_of.item, [], []
        changed = rows.catch_up(changes)
        for node in changes.redrawn:
            changed[node] = changed.get(node, 0) | RESTYLED
        self._touched.update(map(layer_of, stale.tolist()))
        for node, kinds in changed.items():
            layer = layer_of(node)
            outer = layer_of(scene.parent(node)) if layer == node else layer
            if kinds & RESHAPED and node in self._above:
                reshaped.append(node)
            elif kinds & SLID and node in self._above_pinned:
                slid.append(node)
            if kinds & RESTYLED or (kinds & ~FADED and layer != node):
                self._touch(layer, node)
            if kinds & (SLID | RESHAPED) and layer == node:
                self._stale.add(outer)
            elif kinds & FADED:
                self._touched.add(outer)
        if reshaped:
            inside = self._plan.layer_of[resolve.nearest(scene, reshaped) >= 0]
            self._stale.update(self.layers.keys() & inside.tolist() if len(inside) else ())
        if slid:
            self._follow_slides(slid)
        self._stale.discard(-1)
        self._touched.discard(-1)

    def _touch(self, layer: int, node: int) -> None:
        if layer in self.layers and layer not in self._stale:
            room = self.layers[layer].room
            fits = room and stays_within(self._scene, node, layer, room)
            (self._touched if fits else self._stale).add(layer)

    def _follow_slides(self, slid: list[int]) -> None:
        """Those that were out of sight wait until one is needed, and then come in together."""
        scene, pinned = self._scene, np.fromiter(self._pinned, np.intp)
        moved = pinned[resolve.nearest(scene, slid)[pinned] >= 0].tolist()
        self._stale.update([node for node in moved if node not in self._away])
        if len(away := np.array([node for node in moved if node in self._away], np.intp)):
            corners = np.tile(resolve.land_all(scene, away)[2:4], (2, 1))
            edges = np.array([*map(self._away.get, away.tolist())]).T + corners
            if resolve.has_area(resolve.overlap(edges, self._limits(_MARGIN))).any():
                is_near = resolve.has_area(resolve.overlap(edges, self._limits(_NEAR * _MARGIN)))
                self._stale.update(away[is_near].tolist())

    def _limits(self, margin: Any) -> Edges:
        window = np.array([0, 0, *self._scene.pixel_size], float)[:, None]
        return np.asarray(window + resolve.OUTWARD * margin)

    def _with_outer(self, nodes: Iterable[int]) -> list[CachedLayer]:
        found: dict[CachedLayer, None] = {}
        for layer in map(self.layers.get, nodes):
            while layer and layer not in found:
                found[layer] = None
                layer = layer.outer
        return list(found)

    def pictures(self, nodes: Nodes) -> Edges:
        """The part of its target that each one's picture covers, or else `NOWHERE`."""
        scene, edges = self._scene, resolve.NOWHERE.repeat(len(nodes), 1)
        if (is_layer := np.array([node in self.layers for node in nodes.tolist()])).any():
            nodes, table = nodes[is_layer], self.table.array[nodes[is_layer]].T
            corners = np.array(resolve.land_all(scene, nodes)[2:4]) + table[:2]
            whole = np.vstack((corners, corners + table[2:4]))
            around = resolve.clips(scene, scene.parents(nodes), tops=list(self.layers), soft=True)
            edges[:, is_layer] = resolve.confined(whole, around)
        return edges

    def _measure(self, due: list[CachedLayer]) -> None:
        """Find the part of the target that each covers. Inner ones come first."""
        scene = self._scene
        is_warped = resolve.nearest(scene, list(scene.warping)) >= 0 if scene.warping else None
        for depth in sorted({layer.depth for layer in due}, reverse=True):
            layers = [layer for layer in due if layer.depth == depth]
            nodes = np.array([layer.node for layer in layers])
            self._measure_level(layers, nodes, is_warped is not None and is_warped[nodes])

    def _measure_level(self, layers: list[CachedLayer], nodes: Nodes, is_warped: Any) -> None:
        scene, table = self._scene, self.table.array
        content, landing = self._content_edges(layers), resolve.land_all(scene, nodes)
        whole, corners = content + resolve.OUTWARD * ROUNDING, np.tile(landing[2:4], (2, 1))
        if scene.effects:
            self._take_effects(layers, landing, whole)
        limits = self._limits(np.where(is_warped, _WARPED_MARGIN, _MARGIN))
        # A small one is kept whole or not at all, so that it slides in with no more drawing.
        is_near = resolve.has_area(resolve.overlap(whole, self._limits(_NEAR * _MARGIN)))
        is_whole = is_near & is_small(*(whole[2:] - whole[:2])) & np.logical_not(is_warped)
        shown = edges = np.where(is_whole, whole, resolve.confined(whole, limits))
        if scene.warping:
            shown = self._warped(layers, edges, limits)
        sizes, shown_sizes = (edges[2:] - edges[:2]).clip(0), (shown[2:] - shown[:2]).clip(0)
        table[nodes, :2], table[nodes, 2:4] = (shown - corners)[:2].T, shown_sizes.T
        table[nodes, 8:10] = (edges - corners)[:2].T
        self.table.touched.update(nodes.tolist())

        is_cut, is_transformed = (edges != whole).any(axis=0), resolve.is_transformed(landing)
        measures = np.vstack((edges[:2], sizes, shown[:2], shown_sizes, is_cut)).T.astype(int)
        traits = np.vstack((is_transformed, is_transformed | is_warped)).T.tolist()
        inner, outer = (content - corners).T.tolist(), (whole - corners).T.tolist()
        each = zip(layers, measures.tolist(), traits, inner, outer, strict=True)
        for layer, row, (has_transform, is_bent), room, reach in each:
            self._take_measures(layer, *row)
            # A custom shader can paint all over its picture, so it would show any slack.
            layer.room = (
                () if has_transform or (layer.effects and layer.effects.is_shaded) else room
            )
            node, is_away = layer.node, not (layer.size[0] or is_bent)
            is_pinned = is_bent or layer.is_cut or not layer.size[0] or node in self._plan.readers
            if is_pinned != (node in self._pinned):
                self._pinned ^= {node}
                self._watches_all = False
            if is_away:
                self._away[node] = reach
            else:
                self._away.pop(node, None)

    def _content_edges(self, layers: list[CachedLayer]) -> Edges:
        tops = list(self.layers)
        items = np.array([item for layer in layers for item in layer.items])
        edges = np.empty((4, len(items)))
        edges[:, items >= 0] = resolve.painted_bounds(self._scene, items[items >= 0], tops)
        if len(inner := ~items[items < 0]):
            edges[:, items < 0] = self.pictures(inner)
        return resolve.united(edges, np.cumsum([0, *(len(layer.items) for layer in layers[:-1])]))

    def _take_effects(
        self, layers: list[CachedLayer], landing: resolve.Landing, edges: Edges
    ) -> None:
        """Grows the `edges` of those that have any."""
        scene, landings = self._scene, zip(*(each.tolist() for each in landing), strict=True)
        for at, (layer, own, content) in enumerate(
            zip(layers, landings, edges.T.tolist(), strict=True)
        ):
            effects = scene.effects.get(layer.node)
            layer.effects, layer.warp = effects if effects and effects.is_layer else None, None
            if layer.effects:
                layer.box = box_place(scene, layer.node, own)
                edges[:, at] = painted_edges(layer.effects, layer.box, content)
                if layer.effects.perspective:
                    layer.warp = resolve.own_warp(scene, layer.node, own)

    def _warped(self, layers: list[CachedLayer], edges: Edges, limits: Edges) -> Edges:
        shown = edges.copy()
        for at, layer in enumerate(layers):
            if layer.warp is not None and edges[0, at] < edges[2, at]:
                shown[:, at] = perspective.warped_edges(layer.warp, edges[:, at].tolist())
        is_warped, shown = (
            (shown != edges).any(axis=0),
            np.vstack((np.floor(shown[:2]), np.ceil(shown[2:]))),
        )
        return np.where(is_warped, resolve.confined(shown, limits), edges)

    def _take_measures(self, layer: CachedLayer, *row: int) -> None:
        x, y, width, height, shown_x, shown_y, shown_width, shown_height, is_cut = row
        if not (shown_width and shown_height):
            width = height = shown_width = shown_height = 0
        layer.corner, layer.size, layer.is_cut = (x, y), (width, height), bool(is_cut)
        layer.shown_corner, layer.shown_size = (shown_x, shown_y), (shown_width, shown_height)
        pixels = max(width, shown_width) * max(height, shown_height)
        if layer.node not in self._scene.effects:
            layer.effects = layer.warp = None
        if layer.effects and layer.box:
            layer.box = layer.box._replace(corner=layer.box.corner - complex(x, y))
            pixels *= layer.effects.weight
        if layer.warp is not None:
            back = perspective.affine(1, 1j, -complex(shown_x, shown_y))
            layer.warp = back @ layer.warp @ perspective.affine(1, 1j, complex(x, y))
        self._pixels[layer.node] = pixels

    def _place(self, layer: CachedLayer, expected: int) -> None:
        width, height = map(max, layer.size, layer.shown_size)
        room = layer.slot.size if layer.slot else (0, 0)
        is_roomy = room[0] * room[1] > 4 * width * height + 2**18 * (width > 0)
        if width > room[0] or height > room[1] or is_roomy:
            self._release(layer)
            layer.slot = (
                self.pages.allocate(width, height, layer.depth, expected) if width else None
            )
        if slot := layer.slot:
            number = self.pages.number(slot.page, RESULT if layer.effects else CONTENT)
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
