"""A scene's quads in one array, where each node's stay put whatever the order of drawing."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from grove_ui.render.buffers import Span
from grove_ui.scene.store import doubled

Entries = NDArray[np.int32]  # a row for each quad to draw: see `main` in shaders/quad.vert
_ROW = np.complex128  # any type of 16 bytes lets NumPy move whole rows at once


class QuadHeap:
    """Each node has a slot with some room to spare, which is filled with quads that draw nothing.

    So a text can change its length a little, and the list of what to draw stays as it is.
    """

    def __init__(self) -> None:
        self._top = 0
        self._free: dict[int, list[int]] = {}  # starts, by room
        self._adopt(np.zeros((256, 4), np.uint32), np.zeros((3, 0), np.int32))

    def _adopt(self, quads: NDArray[np.uint32], slots: NDArray[np.int32]) -> None:
        self.quads, self._bytes = quads, quads.data.cast("B")
        self._slots = slots
        self.starts, self.rooms, self.lengths = slots  # by node, in quads
        self._cells = self.starts.data, self.rooms.data, self.lengths.data

    def write(self, quads: Sequence[bytes], nodes: Collection[int]) -> tuple[list[Span], int]:
        """Take some nodes' new quads. Returns the rows written, and MOVED, RESIZED or 0."""
        if len(quads) > len(self.starts):
            self._adopt(
                self.quads, np.pad(self._slots, ((0, 0), (0, len(quads) - len(self.starts))))
            )
        (starts, rooms, lengths), spans, outcome = self._cells, [], 0
        for node in nodes:
            new, room = quads[node], rooms[node]
            length = len(new) >> 4
            if length != lengths[node]:
                lengths[node], outcome = length, outcome | RESIZED
                if length > room or room > 2 * length + 32:
                    room, outcome = self._move(node, length), MOVED | RESIZED
            if room:
                start = starts[node]
                self._bytes[start << 4 : start + room << 4] = new.ljust(room << 4, b"\0")
                spans.append((start, start + room))
        return spans, outcome

    def _move(self, node: int, length: int) -> int:
        starts, rooms, _ = self._cells
        if old := rooms[node]:
            self._free.setdefault(old, []).append(starts[node])
        room = length
        if length > 2:  # few sizes, so that freed slots find new users
            step = 1 << max(2, length.bit_length() - 3)
            room = -(-length // step) * step
        if free := self._free.get(room):
            starts[node] = free.pop()
        else:
            starts[node], self._top = self._top, self._top + room
            while self._top > len(self.quads):
                self.quads = doubled(self.quads)
                self._bytes = self.quads.data.cast("B")
        rooms[node] = room
        return room

    def entries(self, nodes: NDArray[np.intp]) -> Entries:
        """Those that draw these nodes, in this order."""
        rooms = self.rooms.take(nodes)
        rows = np.zeros((len(nodes), 4), np.int32)
        rows[:, 0] = self.starts.take(nodes) + rooms - rooms.cumsum()
        rows[:, 1] = nodes
        entries: Entries = rows.view(_ROW).repeat(rooms).view(np.int32).reshape(-1, 4)
        entries[:, 0] += np.arange(len(entries), dtype=np.int32)
        return entries


RESIZED, MOVED = 1, 2
