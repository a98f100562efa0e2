"""A scene's quads in one array, where each node's stay put whatever the order of drawing.

What is drawn is a list of entries, one for each quad, so a new order sends no quads.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from grove_ui.gathering import looked_up
from grove_ui.render.buffers import CALL_COST, Span
from grove_ui.scene.scene import Nodes
from grove_ui.scene.store import doubled

Entries = NDArray[np.int32]  # a row for each quad to draw: see `main` in shaders/quad.vert
_SLACK = 1024  # bytes: enough for a reused row to show any short name in the same slot
_pack = Struct("4i").pack


class QuadHeap:
    """Each node has a slot with some room to spare, which is filled with quads that draw nothing.

    So a text can change its length a little, and the entries stay as they are. With `is_exact`
    they leave the spare room out, as suits a renderer to which each entry is dear.
    """

    def __init__(self, is_exact: bool = False) -> None:
        self._is_exact = is_exact
        self._top = 0
        self._free: dict[int, list[int]] = defaultdict(list)  # starts, by room
        self._slots: list[tuple[int, int]] = []  # by node, in bytes: start and room
        self._lengths: list[int] = []  # how much of each is used
        # By item: a node, or `~node`, which counts from the end, for the picture of its layer.
        self._entries: list[bytes] = []
        self._adopt(np.zeros((256, 4), np.uint32))
        self.is_relisted = False  # whether the last `write` gave any node new entries

    def _adopt(self, quads: NDArray[np.uint32]) -> None:
        self.quads, self._bytes = quads, quads.data.cast("B")
        self._numbers = array("i", np.arange(len(quads), dtype=np.int32).tobytes())

    def write(self, quads: Sequence[bytes], nodes: Collection[int]) -> list[Span]:
        """Take some nodes' new quads, and return the rows that were written."""
        slots, lengths, self.is_relisted = self._slots, self._lengths, False
        if len(slots) < len(quads):
            self._make_room(len(quads))
        ends: dict[int, int] = {}  # by start
        for node in nodes:
            new = quads[node]
            start, room = slots[node]
            if (length := len(new)) != lengths[node]:
                lengths[node] = length
                if self._is_exact or not 0 < length <= room <= 2 * length + _SLACK:
                    start, room = self._relist(node, length)
                new, length = new.ljust(room, b"\0"), room
            if length:
                ends[start] = end = start + length
                self._bytes[start:end] = new
        if not ends:
            return []
        first, last = min(ends), max(ends)
        if last - first <= CALL_COST * len(ends):
            return [(first >> 4, ends[last] >> 4)]
        return [(start >> 4, end >> 4) for start, end in ends.items()]

    def _make_room(self, nodes: int) -> None:
        known = len(self._slots)
        pictures = np.zeros((nodes - known, 4), np.int32)
        pictures[:, 1] = np.arange(-nodes, -known)
        self._entries[known:known] = [b""] * (nodes - known) + pictures.view("V16")[:, 0].tolist()
        self._slots += [(0, 0)] * (nodes - known)
        self._lengths += [0] * (nodes - known)

    def _relist(self, node: int, length: int) -> tuple[int, int]:
        """Give a node a slot that fits, and its entries. Returns the slot's start and room."""
        start, old = self._slots[node]
        room = length + min(length // 2, _SLACK // 2) if 0 < old < length else length  # it grows
        if room > 32:  # few sizes, so that freed slots find new users
            step = 64 if room < 512 else 1 << room.bit_length() - 3
            room = room + step - 1 & -step
        else:
            room = length
        if room != old:
            if old:
                self._free[old].append(start)
            start = free.pop() if (free := self._free[room]) else room and self._extend(room)
        first, count = start >> 4, (length if self._is_exact else room) >> 4
        entries = _pack(first, node, 0, 0) * count
        if count > 1:
            cells = array("i", entries)
            cells[::4] = self._numbers[first : first + count]
            entries = cells.tobytes()
        self._slots[node], self._entries[node] = (start, room), entries
        self.is_relisted = True
        return start, room

    def _extend(self, room: int) -> int:
        self._top += room
        while self._top > len(self._bytes):
            self._adopt(doubled(self.quads))
        return self._top - room

    def entries(self, items: Sequence[int]) -> Entries:
        """Those that draw these items in this order, into the target."""
        joined = bytearray().join(looked_up(self._entries, items))
        return np.ndarray((len(joined) >> 4, 4), np.int32, joined)

    def total(self, nodes: Sequence[int]) -> int:
        """How many quads these have together."""
        return sum(looked_up(self._lengths, nodes)) >> 4

    def counts(self, items: Sequence[int]) -> Nodes:
        """How many entries each has."""
        return np.fromiter(map(len, looked_up(self._entries, items)), np.intp) >> 4
