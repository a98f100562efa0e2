"""Finds the part of a picture that has only moved, as in scrolling, so that it can be copied.

A pixel may be copied if every node paints there just what it painted where the pixel comes from.
That holds for a node that was carried along, and inside a flat background that stayed.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import ancestry, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.edges import (
    NOWHERE,
    Edges,
    areas,
    confined,
    has_area,
    overlap,
    united,
    without,
)
from grove_ui.scene.scene import BACKGROUND, OPACITY, Nodes, Scene
from grove_ui.scene.store import BOX, SHADOW

_WHOLE = 1e-4  # pixels by which a whole step may be off, after float32
_LEAST_BACKGROUND = 1 / 16  # of the area; a smaller fill is quicker to draw than to look into

Mask = NDArray[np.bool_]
Points = NDArray[np.complex128]


class Snapshot(NamedTuple):
    """How a scene was drawn."""

    order: Nodes
    bounds: Edges  # by node
    corners: Points  # by node; NaN unless it is drawn upright, at its own size and with no effect


class Shift(NamedTuple):
    area: Patch  # to fill from the old picture
    x: int  # how far the pixels move
    y: int
    damage: Edges  # what must still be drawn
    carried: float  # how many pixels the nodes that moved have in the area


def find_shift(scene: Scene, old: Snapshot, new: Snapshot, is_changed: Mask) -> Shift | None:
    """A node that has changed in more than its place must have no corner in `old`."""
    steps = new.corners - old.corners
    whole = steps.round()
    is_whole = abs(steps - whole) < _WHOLE
    seen = whole[is_whole & (whole != 0) & has_area(old.bounds) & has_area(new.bounds)]
    if not len(seen):
        return None
    step = np.sort(seen)[len(seen) // 2]  # the commonest, if any is that of most
    x, y = int(step.real), int(step.imag)
    is_carried = is_whole & (whole == step)
    is_kept = ~_displaced(old.order, new.order, is_carried | ~is_changed)
    offset = np.array([[x], [y], [x], [y]])
    moved = old.bounds + offset
    # By node: where it paints the same in both pictures. A clip that stays only trims its bounds.
    same = np.where(is_carried & is_kept, confined(moved, new.bounds), NOWHERE)
    if not (is_copied := has_area(same)).any():
        return None
    area, carried = united(same), float(areas(same[:, is_copied]).sum())

    shared = confined(new.bounds, area)
    is_large = has_area(shared) & (areas(shared) > _LEAST_BACKGROUND * areas(area))
    is_still = ~is_changed & is_kept & ~np.isnan(new.corners)
    for node in new.order[(is_large & is_still)[new.order]].tolist():
        flat = confined(_flat_part(scene, node, x, y), new.bounds[:, [node]])
        same[:, [node]] = flat = confined(flat, flat + offset)
        if _is_opaque(scene, node):  # whatever is under it does not matter
            under = new.order[: np.argmax(new.order == node)]
            under = under[~is_changed[under] & is_kept[under] & ~has_area(same[:, under])]
            same[:, under] = flat

    corners = _clipped_corners(scene, np.flatnonzero(has_area(same)), is_carried, is_changed)
    if corners is None:
        return None
    near = np.flatnonzero(has_area(shared) | has_area(overlap(moved, area)))
    differing = (without(each[:, near], same[:, near]) for each in (moved, new.bounds))
    inside = overlap(np.hstack((*differing, corners, corners + offset)), area)
    outside = without(np.hstack((old.bounds[:, is_changed], new.bounds[:, is_changed])), area)
    damage = np.hstack((inside, outside))
    left, top, right, bottom = map(int, area[:, 0].tolist())
    return Shift((left, top, right, bottom), x, y, damage[:, has_area(damage)], carried)


def reranked(old: Nodes, new: Nodes, counts: Mask) -> Nodes:
    """Of two that count and have changed places, one at least. All that count are in both."""
    old, new = old[counts[old]], new[counts[new]]
    return np.asarray(new[old != new])


def _displaced(old: Nodes, new: Nodes, counts: Mask) -> Mask:
    is_displaced = np.zeros(len(counts), bool)
    if new is not old:
        is_displaced[reranked(old, new, counts)] = True
    return is_displaced


def _flat_part(scene: Scene, node: int, x: int, y: int) -> Edges:
    """The part of a plain box that looks the same after a step in this direction."""
    records = scene.store.records[scene.records([node])]
    kinds, gradients = records[:, 0], records[:, 8]
    if not (((kinds == BOX) & (gradients == 0)) | (kinds == SHADOW)).all():
        return NOWHERE
    left, top, right, bottom = resolve.land(scene, node)[resolve.EDGES]
    rim = _rim(scene, node, right - left, bottom - top)
    across, down = rim * bool(x), rim * bool(y)
    return np.array([[left + across], [top + down], [right - across], [bottom - down]], float)


def _rim(scene: Scene, node: int, width: float, height: float) -> int:
    """How far in from its sides a box's corners and borders reach."""
    radii = resolve.corner_radii(scene, node, width, height)
    return math.ceil(max(max(scene.borders(node)) * scene.scale, *map(max, radii), 0)) + 1


def _is_opaque(scene: Scene, node: int) -> bool:
    rows, chain = scene.nodes.array, ancestry.with_ancestors(scene, np.array([node]))
    is_filled = (
        rows[node, BACKGROUND + 3] >= 1 and BOX in scene.store.records[scene.records([node]), 0]
    )
    is_whole = (rows[chain, OPACITY] >= 1).all() and scene.effects.keys().isdisjoint(chain.tolist())
    return bool(is_filled and is_whole)


def _clipped_corners(
    scene: Scene, nodes: Nodes, is_carried: Mask, is_changed: Mask
) -> Edges | None:
    """Where rounded clips that stay cut into these. None if one has moved in a way of its own."""
    found = []
    for node in ancestry.with_ancestors(scene, nodes).tolist():
        if scene.clipping.get(node) and not is_carried[node]:
            if is_changed[node]:
                return None
            left, top, right, bottom = resolve.land(scene, node)[resolve.EDGES]
            rim = _rim(scene, node, right - left, bottom - top)
            starts = product((left, right - rim), (top, bottom - rim))
            found += [(x, y, x + rim, y + rim) for x, y in starts]
    return np.array(found, float).reshape(-1, 4).T
