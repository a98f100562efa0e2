"""What kind of change each written row of a scene has had."""

import operator
from collections.abc import Collection
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import Cells, FloatTable
from grove_ui.scene.changes import Changes, Written
from grove_ui.scene.scene import (
    ALIGNMENT,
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

# Bits. The first four kinds of change also affect all that is in a node.
FADED = 1
SLID = 2  # by whole pixels, unless an ancestor has a transform
MOVED = 4  # by layout, and so perhaps by part of a pixel
RESHAPED = 8
RESTYLED = 16
_RESIZED = 32

_KINDS = np.full(NODE_WIDTH, RESTYLED, np.uint8)  # of change, by column
_KINDS[OPACITY] = FADED
_KINDS[[OFFSET, OFFSET + 1, TRANSLATE, TRANSLATE + 1]] = _KINDS[TRANSLATE_PERCENT:COLOR] = SLID
_KINDS[[PARENT, CLIP, ROTATE, SCALE, SCALE + 1]] = RESHAPED
_KINDS[CLIP_INSET:ALIGNMENT] = RESTYLED | _RESIZED
_SLIDING = np.flatnonzero(_KINDS == SLID)
_BOX_KINDS = np.array([MOVED, MOVED, RESTYLED | _RESIZED, RESTYLED | _RESIZED], np.uint8)
_PLAIN = blank_row()[CLIP:COLOR].tolist()  # no clip and no transform
Scattered = tuple[Cells, ...] | None
_FEW = 24  # rows; NumPy is the slower way for so few


class RowCopy:
    """Rows are often written with the values that they had, or merely lie in a written range."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._boxes = _TableCopy(scene.boxes, _BOX_KINDS)
        self._nodes = _TableCopy(scene.nodes, _KINDS)

    def narrow(self, nodes: Nodes, may_fade: Nodes, may_slide: Nodes) -> None:
        """Look only at these from now on. Writes in bulk may fade or slide some unnoticed."""
        slid = (may_slide[:, None] * NODE_WIDTH + _SLIDING).ravel()
        self._boxes.narrow(nodes, nodes[:0])
        self._nodes.narrow(nodes, np.concatenate((may_fade * NODE_WIDTH + OPACITY, slid)))

    def catch_up(self, changes: Changes) -> dict[int, int]:
        """The kinds of change, by node."""
        scene, found = self._scene, dict.fromkeys(changes.affected, RESHAPED)
        rows = self._nodes.catch_up(changes.nodes, changes.scattered)
        for node, kinds in self._boxes.catch_up(changes.boxes) + rows:
            # A size, border or radius reaches what is inside through a clip, transform or effect.
            if kinds & _RESIZED:
                row = scene.nodes.cells[node * NODE_WIDTH + CLIP : node * NODE_WIDTH + COLOR]
                kinds |= RESHAPED * (node in scene.effects or row.tolist() != _PLAIN)
            found[node] = found.get(node, 0) | kinds
        return found


class _TableCopy:
    def __init__(self, table: FloatTable, kinds: NDArray[np.uint8]) -> None:
        self._table, self._kinds, self._listed_kinds = table, kinds, kinds.tolist()
        self._adopt(table.array.copy())
        self._rows: Nodes | None = None  # in order, if it looks only at some
        self._members: set[int] = set()
        self._free_cells: Cells = np.zeros(0, np.intp)
        self._scattered: tuple[tuple[Cells, ...], Nodes] = (), self._free_cells  # and their rows

    def _adopt(self, copy: NDArray[np.float32]) -> None:
        self._copy, self._cells = copy, copy.data.cast("B").cast("f")

    def narrow(self, rows: Nodes, free_cells: Nodes) -> None:
        self._rows, self._members, self._free_cells = rows, set(rows.tolist()), free_cells

    def catch_up(self, written: Written, scattered: Scattered = None) -> list[tuple[int, int]]:
        """Each row that differs, and the kinds of its cells that do."""
        singles, low, high = written
        if not (singles or high):
            return []
        if missing := len(self._table.array) - len(self._copy):
            self._adopt(np.pad(self._copy, ((0, missing), (0, 0))))
        found = self._in_range(low, high, scattered) if high else []
        rows = singles if self._rows is None else self._members.intersection(singles)
        if len(rows) > _FEW:
            return found + self._of_many(np.fromiter(rows, np.intp))
        return found + self._of_few(rows)

    def _in_range(self, low: int, high: int, scattered: Scattered) -> list[tuple[int, int]]:
        if self._rows is None:
            return self._of_many(np.arange(low, high), slice(low, high))
        if scattered:
            rows = self._written_by(scattered)
        else:
            rows = self._rows[slice(*self._rows.searchsorted((low, high)))]
        if len(rows) > _FEW:
            self._copy.put(self._free_cells, self._table.array.take(self._free_cells))
        return self._of_few(rows.tolist()) if len(rows) <= _FEW else self._of_many(rows)

    def _written_by(self, scattered: tuple[Cells, ...]) -> Nodes:
        """Animations write the same cells in each frame, and often none that matters."""
        known, rows = self._scattered
        if len(known) != len(scattered) or not all(map(operator.is_, known, scattered)):
            assert self._rows is not None
            is_written = np.zeros(self._copy.shape, bool)
            is_written.put(np.concatenate(scattered), True)
            is_written.put(self._free_cells, False)
            rows = self._rows[is_written[self._rows].any(axis=1)]
            self._scattered = scattered, rows
        return rows

    def _of_many(self, rows: Nodes, index: slice | None = None) -> list[tuple[int, int]]:
        new = self._table.array[index or rows]
        which, columns = np.divmod(
            np.flatnonzero(new != self._copy[index or rows]), len(self._kinds)
        )
        if not len(which):
            return []
        self._copy[index or rows], firsts = new, np.flatnonzero(np.diff(which, prepend=-1))
        kinds = np.bitwise_or.reduceat(self._kinds[columns], firsts)
        return list(zip(rows[which[firsts]].tolist(), kinds.tolist(), strict=True))

    def _of_few(self, rows: Collection[int]) -> list[tuple[int, int]]:
        cells, copy, width, found = self._table.cells, self._cells, self._table.width, []
        for row in rows:
            part, kinds = slice(row * width, row * width + width), 0
            if (new := cells[part].tolist()) != (old := copy[part].tolist()):
                copy[part] = cells[part]
                for kind in compress(self._listed_kinds, map(operator.ne, new, old)):
                    kinds |= kind
                found.append((row, kinds))
        return found
