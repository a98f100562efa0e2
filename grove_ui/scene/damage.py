"""Which parts of a scene's picture have changed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import ancestry, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.differences import FADED, MOVED, RESHAPED, SLID, RowCopy
from grove_ui.scene.edges import NOWHERE, Edges, confined, has_area, joined, overlap
from grove_ui.scene.scene import OPACITY, Nodes, Scene

MOST_PATCHES = 160
_INHERITED = FADED | SLID | MOVED | RESHAPED
_TILE = 16  # pixels; patches are made of whole tiles
_MOST_TILES = 256  # along a side


class Damage:
    """Follows a scene's changes, and keeps the rectangle that each node paints.

    `pictures` gives the rectangles of layers, which stand for those of the nodes with effects.
    """

    def __init__(self, scene: Scene, pictures: Callable[[Nodes], Edges]) -> None:
        self._scene, self._pictures = scene, pictures
        self._version = -1
        self._view: object = None
        self.order: Nodes = np.zeros(0, np.intp)  # the scene's
        self.bounds: Edges = np.zeros((4, 0))  # by node, within the window; or else `NOWHERE`
        self.measured = 0  # how many nodes the last `take` had to look at

    def take(self, stale: Nodes) -> Edges | None:
        """Rectangles around what differs since the last call, or None if that is not known.

        The `stale` nodes look different although nothing was written.
        """
        scene, view, seen = self._scene, self._view, self._version
        changes, self._version = scene.changes(seen)
        self._view, self.measured = (scene.pixel_size, scene.scale), 0
        if changes is None or view != self._view:
            self._rows, self.order = RowCopy(scene), np.array(scene.order, np.intp)
            self.bounds = NOWHERE.repeat(len(scene.quads), 1)
            self._measure(self.order)
            return None
        if self._version == seen:
            return self.bounds[:, stale]
        if missing := len(scene.quads) - self.bounds.shape[1]:
            self.bounds = np.hstack((self.bounds, NOWHERE.repeat(missing, 1)))
        is_changed = np.zeros(len(scene.quads), bool)
        is_changed[list(changes.redrawn)] = is_changed[stale] = True
        if any(changes.boxes) or any(changes.nodes) or changes.affected:
            changed = self._rows.catch_up(changes)
            is_changed[list(changed)] = True
            inherited = (node for node, kinds in changed.items() if kinds & _INHERITED)
            if tops := [*scene.containers.intersection(inherited)]:
                is_changed |= ancestry.nearest(scene, tops)[:-1] >= 0
        if changes.reordered:
            self._mark_reordered(is_changed)
        nodes = np.flatnonzero(is_changed)
        before = self.bounds[:, nodes]
        self.bounds[:, nodes] = NOWHERE
        self._measure(self.order[is_changed[self.order]])
        return np.hstack((before, self.bounds[:, nodes]))

    def _mark_reordered(self, is_changed: NDArray[np.bool_]) -> None:
        """Of two that have changed places, one at least has a new rank among those that stay."""
        old, order = self.order, np.array(self._scene.order, np.intp)
        self.order = order
        times_listed = np.bincount(np.concatenate((old, order)), minlength=len(is_changed))
        is_changed |= times_listed == 1
        old, new = old[times_listed[old] == 2], order[times_listed[order] == 2]
        is_changed[new[old != new]] = True

    def _measure(self, nodes: Nodes) -> None:
        scene, effects = self._scene, self._scene.effects
        nodes = np.array([n for n in nodes.tolist() if scene.quads[n] or n in effects], np.intp)
        if len(unseen := np.flatnonzero(scene.nodes.array[:, OPACITY] <= 0)):
            nodes = nodes[ancestry.nearest(scene, unseen)[nodes] < 0]
        self.measured = len(nodes)
        if len(nodes):
            window = np.array([0, 0, *scene.pixel_size], float)[:, None]
            painted = resolve.painted_bounds(scene, nodes)
            if effects and (which := np.isin(nodes, list(effects))).any():
                painted[:, which] = joined(painted[:, which], self._pictures(nodes[which]))
            self.bounds[:, nodes] = confined(painted, window)


def patches(edges: Edges, size: tuple[int, int]) -> list[Patch]:
    """A few rectangles that do not overlap, and that cover all of these within a picture."""
    (width, height), tile = size, max(_TILE, -(-max(size) // _MOST_TILES))
    edges = overlap(edges, np.array([0, 0, width, height], float)[:, None])
    edges = edges[:, has_area(edges)]
    if not edges.size:
        return []
    while len(found := _tiles(edges, tile)) > MOST_PATCHES:
        tile *= 2
    return [
        (left * tile, top * tile, min(right * tile, width), min(bottom * tile, height))
        for left, top, right, bottom in found
    ]


def _tiles(edges: Edges, tile: int) -> list[Patch]:
    """In tiles: the runs along each row, joined where the next row has the same run."""
    left, top = (edges[:2] // tile).astype(int)
    right, bottom = -(-edges[2:] // tile).astype(int)
    rows, columns = bottom.max() + 1, right.max() + 2  # with an empty column on either side
    top, bottom = top * columns + 1, bottom * columns + 1
    # Summed down and across, marks at each rectangle's corners count how many cover each tile.
    corners = np.concatenate((top + left, bottom + right, top + right, bottom + left))
    marks = np.bincount(corners, np.repeat((1, -1), 2 * len(top)), rows * columns)
    is_covered = marks.reshape(rows, columns).cumsum(0).cumsum(1) > 0
    ys, xs = (each.tolist() for each in np.diff(is_covered).nonzero())
    found: list[list[int]] = []
    latest: dict[tuple[int, int], list[int]] = {}
    for y, start, end in zip(ys[::2], xs[::2], xs[1::2], strict=True):
        above = latest.get((start, end))
        if above and above[3] == y:
            above[3] += 1
        else:
            latest[start, end] = [start, y, end, y + 1]
            found.append(latest[start, end])
    return [(left, top, right, bottom) for left, top, right, bottom in found]
