"""Which layers a scene's changes reach.

The shader places a picture from its node's corner, so a fade, or a move by whole pixels, leaves it
as it is.
"""

import numpy as np

from grove_ui.render.layer_measures import LayerMeasures
from grove_ui.scene import ancestry
from grove_ui.scene.changes import Changes
from grove_ui.scene.containment import stays_within
from grove_ui.scene.differences import FADED, MOVED, RESHAPED, RESTYLED, SLID, RowCopy
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import Nodes, Scene


class StaleLayers:
    """It holds for as long as the layers have the same items, and the same ones are pinned."""

    def __init__(self, scene: Scene, plan: PassList, measures: LayerMeasures) -> None:
        self._scene, self._plan, self._measures = scene, plan, measures
        layers, layer_of = measures.layers, plan.layer_of
        pinned = [n for n, layer in layers.items() if layer.is_pinned or n in plan.readers]
        self._pinned = np.array(pinned, np.intp)
        above = ancestry.with_ancestors(scene, np.fromiter(layers, np.intp))
        held = ancestry.with_ancestors(scene, self._pinned)
        self._above, self._above_pinned = set(above.tolist()), set(held.tolist())
        # Only rows in and above layers matter, and not how the outermost fade or slide.
        outside, is_watched = above[layer_of[scene.parents(above)] < 0], layer_of >= 0
        is_watched[above] = True
        phases = scene.boxes.array[above, :2].astype(float) * scene.scale % 1  # within a pixel
        self._phases: dict[int, list[float]]
        self._phases = dict(zip(above.tolist(), phases.tolist(), strict=True))
        self.is_reshaped = False  # by the last changes, above a layer: as by a new parent
        self._rows = RowCopy(scene)
        free = np.fromiter(set(outside.tolist()) - self._above_pinned, np.intp)
        self._rows.narrow(is_watched.nonzero()[0], outside, free)

    def take(self, changes: Changes, stale: Nodes, unmeasured: set[int]) -> set[int]:
        """Adds to those that must be measured and drawn again, and returns those only to draw.

        The `stale` nodes look different, though nothing of theirs was written. Either set may have
        nodes that are no layers.
        """
        scene, layers, layer_of = self._scene, self._measures.layers, self._plan.layer_of.item
        changed, reshaped, slid = self._rows.catch_up(changes), [], []
        for node in changes.redrawn:
            changed[node] = changed.get(node, 0) | RESTYLED
        touched = set(map(layer_of, stale.tolist()))
        for node, kinds in changed.items():
            if kinds & MOVED:
                kinds = kinds ^ MOVED | (SLID if self._keeps_phase(node) else RESHAPED)
            if kinds & RESHAPED and node in self._above:
                reshaped.append(node)
            elif kinds & SLID and node in self._above_pinned:
                slid.append(node)
            if (layer := layers.get(layer_of(node))) is None:
                continue
            if node == layer.node:  # all but a new look is a change to the layer around it
                if layer.outer and kinds & (FADED | SLID | RESHAPED):
                    (unmeasured if kinds & (SLID | RESHAPED) else touched).add(layer.outer.node)
                kinds &= RESTYLED
            if kinds == FADED:
                touched.add(layer.node)
            elif kinds and layer.node not in unmeasured:
                fits = layer.room and stays_within(scene, node, layer.node, layer.room)
                (touched if fits else unmeasured).add(layer.node)
        self.is_reshaped = bool(reshaped)
        if reshaped:
            unmeasured.update(self._plan.layer_of[ancestry.nearest(scene, reshaped) >= 0].tolist())
        if slid:
            unmeasured.update(self._slid_too_far(slid))
        return touched

    def _keeps_phase(self, node: int) -> bool:
        """Whether layout has moved it by whole pixels."""
        (x, y, _, _), scale = self._scene.box(node), self._scene.scale
        old, self._phases[node] = self._phases.get(node), [x * scale % 1, y * scale % 1]
        return old == self._phases[node]

    def _slid_too_far(self, slid: list[int]) -> list[int]:
        nodes = self._pinned[ancestry.nearest(self._scene, slid)[self._pinned] >= 0].tolist()
        moved = [*filter(None, map(self._measures.layers.get, nodes))]
        away = [layer for layer in moved if layer.away]
        arriving = self._measures.arriving(away) if away else []
        return [layer.node for layer in moved if not layer.away] + arriving
