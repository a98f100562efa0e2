"""What kind of change each written row of a scene has had."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import FloatTable
from grove_ui.scene.changes import Changes, Written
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
_KINDS = np.full(NODE_WIDTH, _RESTYLED, np.uint8)  # of change, by column
_KINDS[OPACITY] = _FADED
_KINDS[[OFFSET, OFFSET + 1, TRANSLATE, TRANSLATE + 1]] = _KINDS[TRANSLATE_PERCENT:COLOR] = _SLID
_KINDS[[PARENT, CLIP, ROTATE, SCALE, SCALE + 1]] = _RESHAPED
_KINDS[CLIP_INSET:] = _RESTYLED | _SHAPE
_BOX_KINDS = np.array([_RESHAPED, _RESHAPED, _RESTYLED | _SHAPE, _RESTYLED | _SHAPE], np.uint8)
_PLAIN = np.array(blank_row()[CLIP:COLOR])  # no clip and no transform


class Differences(NamedTuple):
    """Nodes, which may repeat. The first three kinds of change also affect all that is in them."""

    faded: Nodes
    slid: Nodes  # by whole pixels, unless an ancestor has a transform
    reshaped: Nodes
    restyled: Nodes


NO_DIFFERENCES = Differences(*np.zeros((4, 0), np.intp))


class RowCopy:
    """Rows are often written with the values that they had, or merely lie in a written range."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._boxes, self._nodes = (
            _TableCopy(scene.boxes, _BOX_KINDS),
            _TableCopy(scene.nodes, _KINDS),
        )

    def narrow(self, nodes: Nodes, may_fade: Nodes, may_slide: Nodes) -> None:
        """Look only at these from now on, and let some of them fade or slide unnoticed."""
        ignored = np.zeros(len(self._scene.quads), np.uint8)
        ignored[may_fade] |= _FADED
        ignored[may_slide] |= _SLID
        self._boxes.narrow(nodes, None)
        self._nodes.narrow(nodes, ignored[:, None] & _KINDS == 0)

    def catch_up(self, changes: Changes) -> Differences:
        found = self._boxes.catch_up(changes.boxes) + self._nodes.catch_up(changes.nodes)
        if changes.affected:
            nodes = np.fromiter(changes.affected, np.intp)
            found.append((nodes, np.full(len(nodes), _RESHAPED, np.uint8)))
        if not found:
            return NO_DIFFERENCES
        nodes, kinds = map(np.concatenate, zip(*found, strict=True))
        # A new size, border or radius reaches what is inside through a clip, transform or effect.
        if len(shaped := np.flatnonzero(kinds & _SHAPE)):
            rows = self._scene.nodes.array[nodes[shaped], CLIP:COLOR]
            kinds[shaped[(rows != _PLAIN).any(axis=1)]] |= _RESHAPED
            if effects := self._scene.effects:
                kinds[shaped[[node in effects for node in nodes[shaped].tolist()]]] |= _RESHAPED
        each = _FADED, _SLID, _RESHAPED, _RESTYLED
        return Differences(*(nodes[kinds & kind > 0] for kind in each))


class _TableCopy:
    def __init__(self, table: FloatTable, kinds: NDArray[np.uint8]) -> None:
        self._table, self._kinds, self._copy = table, kinds, table.array.copy()
        self._rows: Nodes | None = None  # in order, if it looks only at some
        self._members: set[int] = set()
        self._matters: NDArray[np.bool_] | None = None  # by cell

    def narrow(self, rows: Nodes, matters: NDArray[np.bool_] | None) -> None:
        self._rows, self._members, self._matters = rows, set(rows.tolist()), matters

    def catch_up(self, written: Written) -> list[tuple[Nodes, NDArray[np.uint8]]]:
        """The row and the kind of each cell that differs, in a few parts."""
        (singles, low, high), table, found = written, self._table.array, []
        if missing := len(table) - len(self._copy):
            self._copy = np.pad(self._copy, ((0, missing), (0, 0)))
        parts: list[tuple[slice | Nodes, Nodes]] = []
        singles = singles if self._rows is None else self._members.intersection(singles)
        if high and self._rows is not None:
            within = self._rows[slice(*self._rows.searchsorted((low, high)))]
            low, high = (within[0], within[-1] + 1) if len(within) else (0, 0)
            if 2 * len(within) < high - low:
                parts.append((within, within))
                high = 0
        if high:
            parts.append((slice(low, high), np.arange(low, high)))
        if singles:
            parts.append((rows := np.fromiter(singles, np.intp), rows))
        for index, rows in parts:
            new = table[index]
            differs = new != self._copy[index]
            if self._matters is not None:
                differs &= self._matters[index]
            if differs.any():
                cells = np.flatnonzero(differs)
                self._copy[index], which = new, cells // len(self._kinds)
                found.append((rows[which], self._kinds[cells - which * len(self._kinds)]))
        return found
