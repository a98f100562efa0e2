"""For every node, a rectangle around its box and the boxes of all that shows in it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import ancestry, perspective, resolve
from grove_ui.scene.edges import OUTWARD, Edges, joined, united
from grove_ui.scene.perspective import Warp
from grove_ui.scene.resolve import Landing
from grove_ui.scene.scene import BACKGROUND, CLIP, CONTENT, NODE_WIDTH, PARENT, Nodes, Scene
from grove_ui.scene.store import BOX, SHAPE

SHAPE_GRIP = 3.0  # logical pixels from its middle, within which even the thinnest line is hit
_ROUNDING = 4  # device pixels to spare, since which way an edge is rounded depends on the ancestors
_FLIP = -OUTWARD  # between `Edges` and the stored form
_FEW = 16  # transformed nodes; NumPy is the slower way for so few
_UPDATES_PER_REBUILD = 50  # while most rows keep changing. A rebuild takes a step for each depth

_Table = NDArray[np.float32]


class Extents:
    """Follows a scene's changes, and works only on the rows that were written.

    A rectangle is stored as left, top, -right, -bottom, so that a union is one minimum. `outer` is
    in device pixels from the parent's corner, which makes scrolling a subtree a change to one row.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._version, self._scale = -1, 0.0
        self.outer: NDArray[np.float32] = np.zeros((0, 4), np.float32)
        # Around a node's children. It only ever grows between rebuilds, which is safe.
        self._inner = self.outer
        self.measured = 0  # rows, ever
        self._kept_until = 0  # of those

    def update(self) -> list[tuple[Nodes, Nodes]]:
        """Catch up with the scene. Returns the nodes that were measured, and their parents."""
        scene, seen = self._scene, self._version
        changes, self._version = scene.changes(seen)
        if self._version == seen:
            return []
        count = len(scene.quads)
        rows = changes.rows(NODE_WIDTH) if changes else np.arange(count)
        if changes and scene.paths and (reshaped := scene.paths.keys() & changes.redrawn):
            rows = ancestry.distinct(np.append(rows, np.fromiter(reshaped, np.intp)))
        is_replaced = changes is None or (changes.reordered and len(changes.redrawn) > count / 3)
        is_due = len(rows) > count / 2 and self.measured > self._kept_until
        if is_replaced or is_due or count != len(self.outer) or scene.scale != self._scale:
            self._forget(count)
            rows = np.arange(count)
        with np.errstate(all="ignore"):  # absurd scales overflow, and then nothing is hit
            return self._measure_upward(rows)

    def _forget(self, count: int) -> None:
        self._kept_until = self.measured + _UPDATES_PER_REBUILD * count
        self.outer = np.full((count, 4), np.nan, np.float32)
        self.cells: memoryview[float] = self.outer.data.cast("B").cast("f")
        self._inner = np.zeros((count + 1, 4), np.float32)
        self._inner[-1] = -np.inf  # the window's, which nothing outgrows
        self._scale = self._scene.scale
        self._box_to_stored = np.array((0, 0, -1, -1), np.float32) * self._scale  # as a factor

    def _measure_upward(self, rows: Nodes) -> list[tuple[Nodes, Nodes]]:
        """These nodes, then the parents that they have outgrown, and so on."""
        scene = self._scene
        steps: list[tuple[Nodes, Nodes]] = []
        while len(rows):
            boxes, cells = scene.boxes.array.take(rows, 0), scene.nodes.array.take(rows, 0)
            if steps:  # so that a child which goes on moving inside the box outgrows it no more
                self._inner[rows] = np.fmin(self._inner[rows], boxes * self._box_to_stored)
            outer, parents = self._measure(rows, boxes, cells), cells[:, PARENT].astype(np.intp)
            _whole_rows(self.outer).put(rows, _whole_rows(outer))
            steps.append((rows, parents))
            sides = outer < self._inner.take(parents, 0)
            if 1 not in sides.tobytes():  # quicker than NumPy's `any`
                break
            grows = sides.view(np.uint32)[:, 0] != 0  # on any of the four
            rows = parents[grows]
            for side in range(4):
                np.fmin.at(self._inner[:, side], rows, outer[grows, side])
            rows = ancestry.distinct(rows)
        return steps

    def _measure(self, rows: Nodes, boxes: _Table, cells: _Table) -> _Table:
        """`boxes` and `cells` are those rows of the scene's tables."""
        self.measured += len(rows)
        scene, outer = self._scene, self._inner.take(rows, 0)
        if scene.clipping:
            outer *= 1 - cells[:, CLIP, None]
        outer = np.fmin(outer, boxes * self._box_to_stored)
        if scene.paths and not scene.paths.keys().isdisjoint(rows.tolist()):
            outer[:] = self._with_shapes(rows, outer.T * _FLIP).T * _FLIP.T
        corners = resolve.rough_corners(boxes, cells) * scene.scale
        points = outer.view(np.complex64)
        points[:, 0] += corners
        points[:, 1] -= corners
        outer -= _ROUNDING
        if len(places := resolve.own_transforms(scene, rows, cells)):
            self._transform(outer, rows, places)
        return outer

    def _transform(self, outer: _Table, rows: Nodes, places: Nodes) -> None:
        scene = self._scene
        if len(places) > _FEW:
            flat, places = places, places[:0]
            if scene.warping:  # each perspective is worked out alone
                is_warped = np.isin(rows[flat], list(scene.warping))
                flat, places = flat[~is_warped], flat[is_warped]
            outer.T[:, flat] = _around(resolve.land_all_in(scene, rows[flat]), outer[flat].T)
        for at in places.tolist():
            landing = resolve.land_in(scene, node := rows.item(at), resolve.WINDOW)
            warp = resolve.own_warp(scene, node, landing) if node in scene.warping else None
            outer[at] = _around(landing, outer[at].tolist(), warp)

    def _with_shapes(self, rows: Nodes, edges: Edges) -> Edges:
        """A path may leave its box. If it is all that a node shows, the box does not count."""
        scene, store = self._scene, self._scene.store
        quads, counts = scene.gather(rows.tolist())
        owners, kinds = np.arange(len(rows)).repeat(counts), store.records[quads[:, 2], 0]
        is_shape = kinds == SHAPE
        which, firsts = np.unique(owners[is_shape], return_index=True)
        if len(which):
            cells = scene.nodes.array[rows[which]]
            drawn = united(store.geometry.edges(quads[is_shape]), firsts)
            for at, node in enumerate(rows[which].tolist()):
                if whole_edges := scene.paths.get(node):
                    drawn[:, at] = whole_edges()
            drawn += np.tile(cells[:, CONTENT : CONTENT + 2].T, (2, 1)) + OUTWARD * SHAPE_GRIP
            drawn *= scene.scale
            is_other = ~is_shape & ((kinds != BOX) | (store.features[quads[:, 2]] != 0))
            has_more = np.isin(which, owners[is_other]) | (cells[:, BACKGROUND + 3] > 0)
            has_more |= self._inner[rows[which]].any(axis=1)
            edges[:, which] = np.where(has_more, joined(edges[:, which], drawn), drawn)
        return edges


def _around(landing: Landing, stored: Any, warp: Warp | None = None) -> tuple[Any, ...]:
    """A stored rectangle once it is transformed. Its sides may be numbers or arrays."""
    edges = resolve.around(landing, (stored[0], stored[1], -stored[2], -stored[3]))
    left, top, right, bottom = edges if warp is None else perspective.warped_edges(warp, edges)
    return left - 2, top - 2, -right - 2, -bottom - 2  # the transform's origin is rounded too


def _whole_rows(table: _Table) -> NDArray[np.complex128]:
    """Each row as one item, so that `put` can do what takes indexing several times as long."""
    return table.view(np.complex128)
