"""What was written to a scene, for any number of readers that each go at their own pace."""

from collections import deque
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import Cells

KEPT_ENTRIES = 32  # a reader that is further behind starts afresh

Written = tuple[Collection[int], int, int]  # single rows of a table, and a range of them


class Changes(NamedTuple):
    boxes: Written
    nodes: Written
    redrawn: Collection[int]  # the nodes that have new quads
    reordered: bool
    affected: Collection[int] = ()  # the nodes that have new effects
    faded: Collection[int] = ()  # those whose entries in `Scene.fading` have changed
    scattered: tuple[Cells, ...] | None = None  # see `FloatTable`; it is that of the nodes

    def rows(self, width: int) -> NDArray[np.intp]:
        """The nodes that had any of their rows written, each once. `width` is a node's in cells."""
        nodes, parts = self.nodes, []
        if self.scattered:  # two animated nodes may have thousands of still ones between them
            nodes, parts = (nodes[0], 0, 0), [cells // width for cells in self.scattered]
        singles, low, high = _united([self.boxes, nodes, (self.affected, 0, 0)])
        rows = np.fromiter(singles, np.intp, len(singles))
        if not (high or parts):
            return rows
        return np.flatnonzero(np.bincount(np.concatenate((rows, np.arange(low, high), *parts))))


NO_CHANGES = Changes(((), 0, 0), ((), 0, 0), (), False)


class ChangeLog:
    """A reader keeps only the `version` that it has seen, so the log need not know of it."""

    def __init__(self) -> None:
        self.version = 0
        self._entries: deque[Changes] = deque(maxlen=KEPT_ENTRIES)  # the latest first

    def add(self, changes: Changes) -> None:
        self._entries.appendleft(changes)
        self.version += 1

    def since(self, version: int) -> Changes | None:
        """None means that anything may have changed, as for a new reader's version of -1."""
        behind = self.version - version
        if behind > len(self._entries):
            return None
        if behind < 2:
            return self._entries[0] if behind else NO_CHANGES
        boxes, nodes, redrawn, reordered, affected, faded, scattered = zip(
            *islice(self._entries, behind), strict=True
        )
        redrawn_nodes, *others = (set().union(*each) for each in (redrawn, affected, faded))
        cells = None
        if not any(each is None for each in scattered):
            cells = (*{id(part): part for each in scattered for part in each}.values(),)
        rest = any(reordered), others[0], others[1], cells
        return Changes(_united(boxes), _united(nodes), redrawn_nodes, *rest)


def _united(parts: Collection[Written]) -> Written:
    singles, lows, highs = zip(*parts, strict=True)
    low = min((low for low, high in zip(lows, highs, strict=True) if high), default=0)
    return set().union(*singles), low, max(highs)
