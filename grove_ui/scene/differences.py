"""What kind of change each written row of a scene has had."""

from typing import NamedTuple

import numpy as np

from grove_ui.scene.changes import Changes
from grove_ui.scene.scene import (
    CLIP,
    CLIP_INSET,
    COLOR,
    NODE_WIDTH,
    OFFSET,
    OPACITY,
    PARENT,
    ROTATE,
    SCALE,
    TRANSLATE,
    TRANSLATE_PERCENT,
    Nodes,
    Scene,
    blank_row,
)

_FADED, _SLID, _RESHAPED, _RESTYLED, _SHAPE = 1, 2, 4, 8, 16
_KINDS = np.full(NODE_WIDTH + 4, _RESTYLED, np.uint8)  # by column; the last four are the box
_KINDS[OPACITY] = _FADED
_KINDS[[OFFSET, OFFSET + 1, TRANSLATE, TRANSLATE + 1]] = _KINDS[TRANSLATE_PERCENT:COLOR] = _SLID
_KINDS[[PARENT, CLIP, ROTATE, SCALE, SCALE + 1, -4, -3]] = _RESHAPED
_KINDS[CLIP_INSET:NODE_WIDTH] = _KINDS[-2:] = _RESTYLED | _SHAPE
_PLAIN = np.array(blank_row()[CLIP:COLOR])  # no clip and no transform


class Differences(NamedTuple):
    """Nodes, which may repeat. The first three kinds of change also affect all that is in them."""

    faded: Nodes
    slid: Nodes  # by whole pixels, unless an ancestor has a transform
    reshaped: Nodes
    restyled: Nodes


class RowCopy:
    """Rows are often written with the values that they had, or merely lie in a written range."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rows = np.hstack((scene.nodes.array, scene.boxes.array[: len(scene.nodes.array)]))

    def catch_up(self, changes: Changes) -> Differences:
        scene, rows = self._scene, changes.rows()
        if missing := len(scene.nodes.array) - len(self._rows):
            self._rows = np.pad(self._rows, ((0, missing), (0, 0)), constant_values=np.nan)
        rows = rows[rows < len(self._rows)]
        new = np.hstack((scene.nodes.array.take(rows, 0), scene.boxes.array.take(rows, 0)))
        cells = np.flatnonzero(new != self._rows.take(rows, 0))
        self._rows[rows] = new
        which, columns = np.divmod(cells, len(_KINDS))
        kinds = _KINDS[columns]
        # A new size, border or radius reaches what is inside only through a clip or a transform.
        shaped = np.flatnonzero(kinds & _SHAPE)
        kinds[shaped[(new[which[shaped], CLIP:COLOR] != _PLAIN).any(axis=1)]] |= _RESHAPED
        nodes = rows[which]
        each = _FADED, _SLID, _RESHAPED, _RESTYLED
        return Differences(*(nodes[kinds & kind > 0] for kind in each))
