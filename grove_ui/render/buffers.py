"""Copies of quads, tables and records on the GPU, of which only what changed is sent again."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.render import gl as g
from grove_ui.render.egl import DriverError
from grove_ui.render.gl_state import State
from grove_ui.scene.changes import Written

Span = tuple[int, int]  # from a first row up to, but not including, a last

TEXEL = 16  # bytes
CALL_COST = 4096  # sending this many more bytes costs about as much as one more call


class TexelBuffer:
    """Several arrays end to end, each with room to grow, that a shader reads as one texture."""

    def __init__(self, gl: g.Functions, state: State, unit: int, texel_format: int) -> None:
        self._gl, self._state, self._unit, self._format = gl, state, unit, texel_format
        self.buffer, self.texture = gl.create("Buffers"), gl.create("Textures")
        self.starts: tuple[int, ...] = ()  # in texels
        self._rooms: list[int] = []  # in bytes
        self._addresses: dict[int, tuple[NDArray[Any], int]] = {}

    def send(self, parts: Sequence[tuple[NDArray[Any], Sequence[Span]]]) -> int:
        """Upload these rows of each array, or everything if one has outgrown its room."""
        if not self._rooms:
            return self._send_all(parts)
        sent = 0
        self._state.set("buffer", (self.buffer,))
        for index, (array, spans) in enumerate(parts):
            if not spans:
                continue
            if array.nbytes > self._rooms[index]:
                return self._send_all(parts)
            known, address = self._addresses.get(index, (None, 0))
            if known is not array:
                address = array.ctypes.data
                self._addresses[index] = array, address
            start, row = self.starts[index] * TEXEL, array.itemsize * array.shape[1]
            for low, high in merged(spans, row) if len(spans) > 1 else spans:
                at, size = low * row, (high - low) * row
                self._gl.BufferSubData(g.COPY_WRITE_BUFFER, start + at, size, address + at)
                sent += size
        return sent

    def _send_all(self, parts: Sequence[tuple[NDArray[Any], Sequence[Span]]]) -> int:
        self._state.set("buffer", (self.buffer,))
        self._allocate([array.nbytes for array, _ in parts])
        return self.send([(array, [(0, len(array))]) for array, _ in parts])

    def _allocate(self, sizes: list[int]) -> None:
        gl = self._gl
        rooms = [(size + size // 2 + 4096) & -TEXEL for size in sizes]
        if sum(rooms) // TEXEL > gl.integer(g.MAX_TEXTURE_BUFFER_SIZE):
            raise DriverError("This is more than the OpenGL driver can draw in one frame.")
        self._rooms = rooms
        self.starts = tuple(sum(rooms[:index]) // TEXEL for index in range(len(rooms)))
        gl.BufferData(g.COPY_WRITE_BUFFER, sum(rooms), None, g.DYNAMIC_DRAW)
        self._state.edit_texture(self._unit, self.texture)
        gl.TexBuffer(g.TEXTURE_BUFFER, self._format, self.buffer)

    def close(self) -> None:
        self._gl.delete("Textures", self.texture)
        self._gl.delete("Buffers", self.buffer)
        self._state.forget_objects()


def merged(spans: Sequence[Span], row_bytes: int) -> Sequence[Span]:
    """One span over them all, unless they are so far apart that separate calls cost less."""
    low, high = min(spans)[0], max(high for _, high in spans)
    return [(low, high)] if (high - low) * row_bytes <= CALL_COST * len(spans) else spans


def spans_of(written: Written, table: NDArray[Any]) -> list[Span]:
    """Written rows as few spans, keeping a few scattered ones apart."""
    rows, low, high = written
    spans = [(low, high)] if high else []
    if rows:
        first, last = min(rows), max(rows)
        if (last - first) * table.strides[0] > CALL_COST * len(rows):
            return spans + [(row, row + 1) for row in rows]
        spans.append((first, last + 1))
    return spans


def difference(old: NDArray[Any], new: NDArray[Any]) -> list[Span]:
    """At most one span, outside which `new` has the rows of `old`."""
    if new is old:
        return []
    if new.nbytes < 8 * CALL_COST:  # sending it takes less time than comparing
        return [(0, len(new))]
    shared = min(len(old), len(new))
    unequal = (old[:shared] != new[:shared]).tobytes()
    first = unequal.find(1)
    low = shared if first < 0 else first // new.shape[1]
    high = len(new) if len(new) > shared else unequal.rfind(1) // new.shape[1] + 1
    return [(low, high)] if low < high else []


class QuadIndices:
    """A vertex array with no attributes, whose indices make two triangles of each four vertices."""

    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self._array, self._buffer = (gl.create("VertexArrays"),), gl.create("Buffers")
        self._quads = 0

    def bind(self, quads: int) -> int:
        """Returns the bytes that it had to upload."""
        self._state.set("vertex array", self._array)
        if quads <= self._quads:
            return 0
        self._quads = max(1024, quads + quads // 2)
        firsts = np.arange(0, 4 * self._quads, 4, dtype=np.uint32)
        indices = firsts[:, None] + np.array([0, 1, 2, 2, 1, 3], np.uint32)
        self._gl.BindBuffer(g.ELEMENT_ARRAY_BUFFER, self._buffer)
        address = indices.ctypes.data
        self._gl.BufferData(g.ELEMENT_ARRAY_BUFFER, indices.nbytes, address, g.STATIC_DRAW)
        return int(indices.nbytes)

    def close(self) -> None:
        self._gl.delete("VertexArrays", *self._array)
        self._gl.delete("Buffers", self._buffer)
