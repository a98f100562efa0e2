"""Which parts of a scene's picture have changed."""

from collections.abc import Callable

import numpy as np

from grove_ui.scene import ancestry, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.differences import FADED, MOVED, RESHAPED, SLID, RowCopy
from grove_ui.scene.edges import NOWHERE, Edges, confined, has_area, joined, overlap
from grove_ui.scene.scene import OPACITY, Nodes, Scene
from grove_ui.scene.shifts import Mask, Points, Shift, Snapshot, find_shift, reranked

MOST_PATCHES = 160
_PLACED, _INHERITED = SLID | MOVED, FADED | RESHAPED  # all of which reach what is in a node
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
        self._corners: Points = np.zeros(0, complex)  # see `Snapshot`
        self._moved: tuple[Snapshot, Mask] | None = None  # what was before, and who has changed

    def take(self, stale: Nodes) -> Edges | None:
        """Rectangles around what differs since the last call, or None if that is not known.

        The `stale` nodes look different although nothing was written.
        """
        scene, view, seen = self._scene, self._view, self._version
        changes, self._version = scene.changes(seen)
        self._view, self.measured, self._moved = (scene.pixel_size, scene.scale), 0, None
        if changes is None or view != self._view:
            self._rows, self.order = RowCopy(scene), np.array(scene.order, np.intp)
            self.bounds = NOWHERE.repeat(len(scene.quads), 1)
            self._corners = np.full(len(scene.quads), np.nan, complex)
            self._measure(self.order)
            return None
        if self._version == seen:
            return self.bounds[:, stale]
        if missing := len(scene.quads) - self.bounds.shape[1]:
            self.bounds = np.hstack((self.bounds, NOWHERE.repeat(missing, 1)))
            self._corners = np.append(self._corners, np.full(missing, np.nan))
        is_altered = np.zeros(len(scene.quads), bool)  # in more than its place
        is_altered[list(changes.redrawn)] = is_altered[stale] = True
        moved, old_order = [], self.order
        if any(changes.boxes) or any(changes.nodes) or changes.affected:
            changed = self._rows.catch_up(changes).items()
            is_altered[[node for node, kinds in changed if kinds & ~_PLACED]] = True
            self._mark_inside(is_altered, [node for node, kinds in changed if kinds & _INHERITED])
            moved = [node for node, kinds in changed if kinds & _PLACED]
        is_changed = is_altered.copy()
        is_changed[moved] = True
        self._mark_inside(is_changed, moved)
        if changes.reordered:
            self.order = np.array(scene.order, np.intp)
            listings = np.bincount(np.append(old_order, self.order), minlength=len(is_changed))
            is_altered |= listings == 1
            is_altered[reranked(old_order, self.order, ~(is_altered | is_changed))] = True
            is_changed |= is_altered
        nodes = np.flatnonzero(is_changed)
        before = self.bounds[:, nodes]
        if moved:
            corners = np.where(is_altered, np.nan, self._corners)
            self._moved = Snapshot(old_order, self.bounds.copy(), corners), is_changed
        self.bounds[:, nodes], self._corners[nodes] = NOWHERE, np.nan
        self._measure(self.order[is_changed[self.order]])
        return np.hstack((before, self.bounds[:, nodes]))

    def shift(self) -> Shift | None:
        """Another way to mend what the last `take` gave, if some of the picture only moved."""
        if self._moved is None:
            return None
        old, is_changed = self._moved
        now = Snapshot(self.order, self.bounds, self._corners)
        return find_shift(self._scene, old, now, is_changed)

    def _mark_inside(self, marks: Mask, nodes: list[int]) -> None:
        if tops := [*self._scene.containers.intersection(nodes)]:
            marks |= ancestry.nearest(self._scene, tops)[:-1] >= 0

    def _measure(self, nodes: Nodes) -> None:
        scene = self._scene
        quads, effects, is_rounded = scene.quads, scene.effects, scene.clipping.get
        listed = [n for n in nodes.tolist() if quads[n] or n in effects or is_rounded(n)]
        nodes = np.array(listed, np.intp)
        if len(unseen := np.flatnonzero(scene.nodes.array[:, OPACITY] <= 0)):
            nodes = nodes[ancestry.nearest(scene, unseen)[nodes] < 0]
        self.measured = len(nodes)
        if len(nodes):
            window = np.array([0, 0, *scene.pixel_size], float)[:, None]
            landing = resolve.land_all(scene, nodes)
            painted = resolve.painted_bounds(scene, nodes, landing=landing)
            is_special = resolve.is_transformed(landing)
            if effects and (which := np.isin(nodes, list(effects))).any():
                painted[:, which] = joined(painted[:, which], self._pictures(nodes[which]))
                is_special |= which
            self.bounds[:, nodes] = confined(painted, window)
            self._corners[nodes] = np.where(is_special, np.nan, landing[0] + landing[1] * 1j)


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
