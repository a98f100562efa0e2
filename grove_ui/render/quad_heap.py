"""A scene's quads in one array, where each node's stay put whatever the order of drawing."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from grove_ui.render.buffers import Span
from grove_ui.scene.scene import Nodes
from grove_ui.scene.store import doubled

Entries = NDArray[np.int32]  # a row for each quad to draw: see `main` in shaders/quad.vert
_ROW = np.complex128  # any type of 16 bytes lets NumPy move whole rows at once


class QuadHeap:
    """Each node has a slot with some room to spare, which is filled with quads that draw nothing.

    So a text can change its length a little, and the entries stay as they are. With `is_exact`
    they leave the spare room out, as suits a renderer to which each entry is dear.
    """

    def __init__(self, is_exact: bool = False) -> None:
        self._is_exact = is_exact
        self._top = 0
        self._free: dict[int, list[int]] = {}  # starts, by room
        self.quads: NDArray[np.uint32] = np.zeros((256, 4), np.uint32)
        self._bytes = self.quads.data.cast("B")
        self._slots = np.zeros((3, 0), np.int32)
        self._grow(1)
        # Whether any node has a new number of quads, or needs new entries. The caller resets them.
        self.is_resized = self.is_moved = False

    def _grow(self, nodes: int) -> None:
        """The second half is what an index of `~node` finds: one entry, for a layer's picture."""
        slots, kept = np.zeros((3, 2 * nodes), np.int32), self._slots.shape[1] // 2
        slots[:, :kept], slots[1:, nodes:] = self._slots[:, :kept], 1
        self._slots = self._starts, rooms, self.lengths = slots  # by node, in quads
        self._counts = self.lengths if self._is_exact else rooms
        self._cells = self._starts.data, rooms.data, self.lengths.data

    def write(self, quads: Sequence[bytes], nodes: Collection[int]) -> list[Span]:
        """Take some nodes' new quads, and return the rows that were written."""
        if 2 * len(quads) > len(self.lengths):
            self._grow(len(quads))
        (starts, rooms, lengths), spans = self._cells, []
        for node in nodes:
            new, room = quads[node], rooms[node]
            length = len(new) >> 4
            if length != lengths[node]:
                lengths[node], self.is_resized = length, True
                if not length:
                    self._free.setdefault(room, []).append(starts[node])
                    rooms[node], self.is_moved = 0, True
                    continue
                if length > room or room > 2 * length + 8:
                    room = self._move(node, length)
            if room:
                start = starts[node]
                self._bytes[start << 4 : start + room << 4] = new.ljust(room << 4, b"\0")
                spans.append((start, start + room))
        self.is_moved |= self._is_exact and self.is_resized
        return spans

    def _move(self, node: int, room: int) -> int:
        starts, rooms, _ = self._cells
        if old := rooms[node]:
            self._free.setdefault(old, []).append(starts[node])
        if room > 2:  # few sizes, so that freed slots find new users
            step = 4 if room < 32 else 1 << room.bit_length() - 3
            room = room + step - 1 & -step
        if free := self._free.get(room):
            starts[node] = free.pop()
        else:
            starts[node], self._top = self._top, self._top + room
            while self._top > len(self.quads):
                self.quads = doubled(self.quads)
                self._bytes = self.quads.data.cast("B")
        rooms[node], self.is_moved = room, True
        return room

    def counts(self, items: Nodes) -> NDArray[np.int32]:
        """How many entries each has."""
        return np.asarray(self._counts.take(items))

    def entries(self, items: Nodes, layers: Nodes | None = None) -> Entries:
        """Those that draw these items in this order: into the target, or each into a layer."""
        counts = self._counts.take(items)
        rows = np.zeros((len(items), 4), np.int32)
        rows[:, 0] = self._starts.take(items) + counts - counts.cumsum()
        rows[:, 1] = items
        if layers is not None:
            rows[:, 2] = layers + 1
        entries: Entries = rows.view(_ROW).repeat(counts).view(np.int32).reshape(-1, 4)
        entries[:, 0] += np.arange(len(entries), dtype=np.int32)
        return entries
