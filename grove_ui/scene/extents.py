"""For every node, a rectangle around its box and the boxes of all that shows in it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import perspective, resolve
from grove_ui.scene.resolve import Edges
from grove_ui.scene.scene import BACKGROUND, CLIP, CONTENT, NODE_WIDTH, Nodes, Scene
from grove_ui.scene.store import BOX, SHAPE

SHAPE_GRIP = 3.0  # logical pixels from its middle, within which even the thinnest line is hit
_UPDATES_PER_REBUILD = 50  # while most rows keep changing. A rebuild takes a step for each depth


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

    def update(self) -> list[Nodes]:
        """Catch up with the scene, and return the nodes whose `outer` changed."""
        scene, seen = self._scene, self._version
        changes, self._version = scene.changes(seen)
        if self._version == seen:
            return []
        count = len(scene.quads)
        rows = changes.rows(NODE_WIDTH) if changes else np.arange(count)
        if changes and changes.redrawn and scene.store.geometry.top:  # a path may leave its box
            rows = resolve.distinct(np.append(rows, np.fromiter(changes.redrawn, np.intp)))
        is_replaced = changes is None or (changes.reordered and len(changes.redrawn) > count / 3)
        is_due = len(rows) > count / 2 and self.measured > self._kept_until
        if is_replaced or is_due or count != len(self.outer) or scene.scale != self._scale:
            self._kept_until = self.measured + _UPDATES_PER_REBUILD * count
            self.outer = np.full((count, 4), np.nan, np.float32)
            self.cells: memoryview[float] = self.outer.data.cast("B").cast("f")
            self._inner = np.zeros((count, 4), np.float32)
            self._scale, rows = scene.scale, np.arange(count)
        moved = []
        with np.errstate(all="ignore"):  # absurd scales overflow, and then nothing is hit
            while len(rows):
                outer = self._measure(rows)
                moved.append(rows[_any_side(outer != self.outer.take(rows, 0))])
                self.outer[rows] = outer
                parents = scene.parents(rows)
                grows = _any_side(outer < self._inner.take(parents, 0)) & (parents >= 0)
                rows = parents[grows]
                if len(rows):
                    for side in range(4):
                        np.fmin.at(self._inner[:, side], rows, outer[grows, side])
                    rows = resolve.distinct(rows)
        return moved

    def _measure(self, rows: Nodes) -> NDArray[np.float32]:
        self.measured += len(rows)
        scene = self._scene
        own = x, y, _, _, right, bottom, across, down, _ = resolve.land_all_in(scene, rows)
        inner = self._inner.take(rows, 0).astype(float).T
        if scene.clipping:
            inner[:, scene.nodes.array[:, CLIP][rows] != 0] = 0
        edges: Any = (
            x + inner[0],
            y + inner[1],
            np.fmax(right, x - inner[2]),
            np.fmax(bottom, y - inner[3]),
        )
        if scene.store.geometry.top:
            edges = self._with_shapes(rows, np.array(edges), np.array((x, y, x, y)).reshape(4, -1))
        # Which way an edge is rounded depends on the ancestors, and a transform magnifies that.
        outer = np.array(resolve.around(own, edges)).reshape(4, -1)
        outer += resolve.OUTWARD * (1 + 2 * (abs(across) + abs(down)))
        if scene.warping:
            for at in np.flatnonzero(np.isin(rows, list(scene.warping))).tolist():
                node = int(rows[at])
                warp = resolve.own_warp(scene, node, resolve.land_in(scene, node, resolve.WINDOW))
                outer[:, at] = perspective.warped_edges(warp, outer[:, at].tolist())
                outer[:, at] += 2 * resolve.OUTWARD[:, 0]
        outer[2:] *= -1
        return outer.T.astype(np.float32, order="C")

    def _with_shapes(self, rows: Nodes, edges: Edges, corners: Edges) -> Edges:
        """A path may leave its box. If it is all that a node shows, the box does not count."""
        scene, store = self._scene, self._scene.store
        quads, counts = scene.gather(rows.tolist())
        owners, kinds = np.arange(len(rows)).repeat(counts), store.records[quads[:, 2], 0]
        is_shape = kinds == SHAPE
        which, firsts = np.unique(owners[is_shape], return_index=True)
        if len(which):
            cells = scene.nodes.array[rows[which]]
            drawn = resolve.united(store.geometry.edges(quads[is_shape]), firsts)
            drawn += (
                np.tile(cells[:, CONTENT : CONTENT + 2].T, (2, 1)) + resolve.OUTWARD * SHAPE_GRIP
            )
            drawn = drawn * scene.scale + corners[:, which]
            is_other = ~is_shape & ((kinds != BOX) | (store.features[quads[:, 2]] != 0))
            has_more = np.isin(which, owners[is_other]) | (cells[:, BACKGROUND + 3] > 0)
            has_more |= self._inner[rows[which]].any(axis=1)
            edges[:, which] = np.where(has_more, resolve.joined(edges[:, which], drawn), drawn)
        return edges


def _any_side(tests: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """As `any(axis=1)` for rows of four, which takes several times as long."""
    return tests.view(np.uint32)[:, 0] != 0  # type: ignore[no-any-return]
