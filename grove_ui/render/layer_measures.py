"""Where the picture of each layer lies. It is in the target's own pixels, and so stays sharp."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grove_ui.float_table import FloatTable
from grove_ui.render.layer_pages import LayerPage, LayerSlot, is_small
from grove_ui.scene import ancestry, perspective, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.containment import ROUNDING
from grove_ui.scene.edges import NOWHERE, OUTWARD, Edges, confined, has_area, overlap, united
from grove_ui.scene.effect_reach import BoxPlace, box_place, painted_edges
from grove_ui.scene.node_effects import NodeEffects
from grove_ui.scene.perspective import Warp
from grove_ui.scene.scene import Nodes, Scene

# How far outside the window a picture goes: any picture, since a blur brings some of that into
# view; a small one, which is drawn ahead and whole; and one that a perspective will warp.
_MARGIN, _SMALL_MARGIN, _WARPED_MARGIN = 256, 768, 1024
_SLACK = 3  # pixels, so that another number of as many digits fits without being measured


class CachedLayer:
    """Sizes and places are in the target's pixels."""

    def __init__(self, node: int, outer: "CachedLayer | None", depth: int) -> None:
        self.node, self.outer, self.depth = node, outer, depth
        self.items: list[int] = []  # nodes; ~node for a layer
        self.slot: LayerSlot | None = None
        self.corner = (0, 0)  # of what is drawn into it
        self.size = (0, 0)
        self.shown_corner = (0, 0)  # of its picture, which a perspective warps
        self.shown_size = (0, 0)
        self.pixels = 0  # what it counts towards the limit
        self.is_cut = False  # it reaches too far outside the window for its picture to hold it
        self.is_pinned = False  # a slide may change its picture
        # These two are edges from its node's corner, and are empty unless they are of use.
        self.room: Sequence[float] = ()  # where its content may paint without being measured again
        self.away: Sequence[float] = ()  # of what it would show, while far outside the window
        self.effects: NodeEffects | None = None  # if it has any that take steps; and then also:
        self.box: BoxPlace | None = None  # from `corner`
        self.warp: Warp | None = None  # from `corner` to `shown_corner`
        self.steps: tuple[object, Any] = (None, ())  # what they were made from, and the steps

    @property
    def kind(self) -> tuple[int, bool]:
        """Only like layers share a page.

        One is drawn from those just inside it, so odd and even depths keep apart; and effects take
        several planes.
        """
        return self.depth % 2, self.effects is None

    @property
    def page(self) -> LayerPage:
        assert self.slot
        return self.slot.page

    @property
    def slot_edges(self) -> Patch:
        assert self.slot
        return self.slot.edges


class LayerMeasures:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.layers: dict[int, CachedLayer] = {}  # by node, outer ones first
        self.table = FloatTable(12, 1)  # by node: see `layer_texel` in shaders/quad.vert

    def pictures(self, nodes: Nodes) -> Edges:
        """The part of its target that each one's picture covers, or else `NOWHERE`."""
        scene, edges = self._scene, NOWHERE.repeat(len(nodes), 1)
        if (is_layer := np.array([node in self.layers for node in nodes.tolist()])).any():
            nodes, table = nodes[is_layer], self.table.array[nodes[is_layer]].T
            corners = np.array(resolve.land_all(scene, nodes)[2:4]) + table[:2]
            whole = np.vstack((corners, corners + table[2:4]))
            around = resolve.clips(scene, scene.parents(nodes), tops=list(self.layers), soft=True)
            edges[:, is_layer] = confined(whole, around)
        return edges

    def arriving(self, away: list[CachedLayer]) -> list[int]:
        """None of those that were away, until one is needed; and then all that are near."""
        nodes = np.array([layer.node for layer in away])
        corners = np.tile(resolve.land_all(self._scene, nodes)[2:4], (2, 1))
        edges = np.array([layer.away for layer in away]).T + corners
        is_needed = self._are_within(edges, _MARGIN).any()
        return nodes[self._are_within(edges, _SMALL_MARGIN)].tolist() if is_needed else []

    def _are_within(self, edges: Edges, margin: int) -> Any:
        return has_area(overlap(edges, self._window(margin)))

    def _window(self, margin: Any) -> Edges:
        window = np.array([0, 0, *self._scene.pixel_size], float)[:, None]
        return np.asarray(window + OUTWARD * margin)

    def measure(self, due: list[CachedLayer]) -> None:
        """Inner ones come first. Call it under `np.errstate`, as those of scene/resolve.py."""
        scene = self._scene
        is_warped = ancestry.nearest(scene, list(scene.warping)) >= 0 if scene.warping else None
        for depth in sorted({layer.depth for layer in due}, reverse=True):
            layers = [layer for layer in due if layer.depth == depth]
            nodes = np.array([layer.node for layer in layers])
            self._measure_level(layers, nodes, is_warped is not None and is_warped[nodes])

    def _measure_level(self, layers: list[CachedLayer], nodes: Nodes, is_warped: Any) -> None:
        content, landing = self._content_edges(layers), resolve.land_all(self._scene, nodes)
        content += OUTWARD * [_SLACK if self._may_grow(layer) else 0 for layer in layers]
        whole, corners = content + OUTWARD * ROUNDING, np.tile(landing[2:4], (2, 1))
        self._take_effects(layers, landing, whole)
        limits = self._window(np.where(is_warped, _WARPED_MARGIN, _MARGIN))
        is_whole = self._are_within(whole, _SMALL_MARGIN) & is_small(*(whole[2:] - whole[:2]))
        shown = edges = np.where(is_whole, whole, confined(whole, limits))
        if self._scene.warping:
            shown = _warped(layers, edges, limits)
        sizes, shown_sizes = (edges[2:] - edges[:2]).clip(0), (shown[2:] - shown[:2]).clip(0)
        table = self.table.array
        table[nodes, :2], table[nodes, 2:4] = (shown - corners)[:2].T, shown_sizes.T
        table[nodes, 8:10] = (edges - corners)[:2].T
        self.table.touched.update(nodes.tolist())

        is_cut, is_transformed = (edges != whole).any(axis=0), resolve.is_transformed(landing)
        measures = np.vstack((edges[:2], sizes, shown[:2], shown_sizes, is_cut)).T.astype(int)
        traits = np.vstack((is_transformed, is_transformed | is_warped)).T.tolist()
        inner, outer = (content - corners).T.tolist(), (whole - corners).T.tolist()
        each = zip(layers, measures.tolist(), traits, inner, outer, strict=True)
        for layer, row, (has_transform, is_bent), room, reach in each:
            _take_measures(layer, *row)
            # A custom shader can paint all over its picture, so it would show any slack.
            is_exact = has_transform or (layer.effects and layer.effects.is_shaded)
            layer.room = () if is_exact else room
            layer.away = () if layer.size[0] or is_bent else reach
            layer.is_pinned = is_bent or layer.is_cut or not layer.size[0]

    def _may_grow(self, layer: CachedLayer) -> bool:
        """Whether its content has changed before, and a clear margin would change no pixel."""
        return bool(layer.room) and layer.node not in self._scene.effects

    def _content_edges(self, layers: list[CachedLayer]) -> Edges:
        items = np.array([item for layer in layers for item in layer.items])
        edges, tops = np.empty((4, len(items))), list(self.layers)
        edges[:, items >= 0] = resolve.painted_bounds(self._scene, items[items >= 0], tops)
        if len(inner := ~items[items < 0]):
            edges[:, items < 0] = self.pictures(inner)
        return united(edges, np.cumsum([0, *(len(layer.items) for layer in layers[:-1])]))

    def _take_effects(self, layers: list[CachedLayer], landing: Any, edges: Edges) -> None:
        """Grows the `edges` of those that have any."""
        scene = self._scene
        for at, layer in enumerate(layers):
            effects = scene.effects.get(layer.node)
            layer.effects, layer.warp = effects if effects and effects.is_layer else None, None
            if layer.effects:
                own: Any = tuple(each.item(at) for each in landing)
                layer.box = box_place(scene, layer.node, own)
                edges[:, at] = painted_edges(layer.effects, layer.box, edges[:, at].tolist())
                if layer.effects.perspective:
                    layer.warp = resolve.own_warp(scene, layer.node, own)


def _warped(layers: list[CachedLayer], edges: Edges, limits: Edges) -> Edges:
    shown = edges.copy()
    for at, layer in enumerate(layers):
        if layer.warp is not None and edges[0, at] < edges[2, at]:
            shown[:, at] = perspective.warped_edges(layer.warp, edges[:, at].tolist())
    rounded = np.vstack((np.floor(shown[:2]), np.ceil(shown[2:])))
    return np.where((shown != edges).any(axis=0), confined(rounded, limits), edges)


def _take_measures(layer: CachedLayer, *row: int) -> None:
    x, y, width, height, shown_x, shown_y, shown_width, shown_height, is_cut = row
    if not (shown_width and shown_height):
        width = height = shown_width = shown_height = 0
    layer.corner, layer.size, layer.is_cut = (x, y), (width, height), bool(is_cut)
    layer.shown_corner, layer.shown_size = (shown_x, shown_y), (shown_width, shown_height)
    layer.pixels = max(width, shown_width) * max(height, shown_height)
    if layer.effects and layer.box:
        layer.box = layer.box._replace(corner=layer.box.corner - complex(x, y))
        layer.pixels *= layer.effects.weight
    if layer.warp is not None:
        back = perspective.affine(1, 1j, -complex(shown_x, shown_y))
        layer.warp = back @ layer.warp @ perspective.affine(1, 1j, complex(x, y))
