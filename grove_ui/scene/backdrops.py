"""Where a scene looks at what is under it, for a host that has to put the game there first."""

import numpy as np

from grove_ui.scene import ancestry, resolve
from grove_ui.scene.atlas import Patch
from grove_ui.scene.edges import OUTWARD, has_area, joined, overlap, united
from grove_ui.scene.scene import Scene


def backdrop_areas(scene: Scene) -> list[Patch]:
    """Rectangles of device pixels, outside which no backdrop filter or blend mode reads."""
    readers = [node for node, effects in scene.effects.items() if effects.reads_backdrop]
    if not readers:
        return []
    order, window = np.array(scene.order, np.intp), np.array([0, 0, *scene.pixel_size], float)
    tops = ancestry.nearest(scene, readers)[order]
    nodes, tops = order[tops >= 0], tops[tops >= 0]
    if not len(nodes):
        return []
    inside = (scene.effects[node] for node in scene.effects.keys() & nodes.tolist())
    if scene.warping or any(each.filter or each.ring for each in inside):  # they reach further
        return [(0, 0, *scene.pixel_size)]
    with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
        firsts = np.flatnonzero(nodes == tops)
        boxes = np.array(resolve.around(resolve.land_all(scene, nodes[firsts])))
        painted = united(resolve.painted_bounds(scene, nodes), firsts)
        edges = overlap(joined(boxes, painted) + 2 * OUTWARD, window[:, None])
    return list(map(tuple, edges[:, has_area(edges)].T.astype(int).tolist()))
