"""Copies of quads, tables and records on the GPU, of which only what changed is sent again."""

import ctypes
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.render import gl as g
from grove_ui.render.egl import DriverError
from grove_ui.render.gl_state import State
from grove_ui.scene.changes import Written

Span = tuple[int, int]  # from a first row up to, but not including, a last
Parts = Sequence[tuple[NDArray[Any], Sequence[Span]]]  # arrays, and the rows to send of each

TEXEL = 16  # bytes
CALL_COST = 4096  # sending this many more bytes costs about as much as one more call
ROW_TEXELS = 2048  # as in `TEXEL` of shaders/common.glsl
# Apple's driver waits for the GPU before it writes to a buffer in use, but not to a fresh one.
REPLACES_BUFFERS = sys.platform == "darwin"
_PIXEL_FORMATS = {g.RGBA32UI: (g.RGBA_INTEGER, g.UNSIGNED_INT), g.RGBA32F: (g.RGBA, g.FLOAT)}


class _BufferTexture:
    """Texels in a buffer, which is the quickest to write to."""

    def __init__(self, gl: g.Functions, state: State, unit: int, texel_format: int) -> None:
        self._gl, self._state, self._unit, self._format = gl, state, unit, texel_format
        self.buffer, self.texture = gl.create("Buffers"), gl.create("Textures")
        self.most_texels = gl.integer(g.MAX_TEXTURE_BUFFER_SIZE)
        self.bind = partial(state.set, "buffer", (self.buffer,))
        self.write = partial(gl.BufferSubData, g.COPY_WRITE_BUFFER)

    def allocate(self, texels: int) -> None:
        self._gl.BufferData(g.COPY_WRITE_BUFFER, texels * TEXEL, None, g.DYNAMIC_DRAW)
        self._state.edit_texture(self._unit, self.texture)
        self._gl.TexBuffer(g.TEXTURE_BUFFER, self._format, self.buffer)


class _WrappedTexture:
    """Texels in the rows of a 2D texture, for drivers with no usable buffer textures."""

    buffer = 0

    def __init__(self, gl: g.Functions, state: State, unit: int, texel_format: int) -> None:
        self._gl, self._state, self._unit, self._format = gl, state, unit, texel_format
        self.texture = gl.create("Textures")
        self.most_texels = ROW_TEXELS * gl.integer(g.MAX_TEXTURE_SIZE)

    def bind(self) -> None:
        self._state.edit_texture(self._unit, self.texture)
        self._state.pixel_layout(unpack=True)

    def write(self, at: int, size: int, address: int) -> None:
        """As `glBufferSubData`. What goes is a rectangle of whole texels, from our own copy."""
        ctypes.memmove(self._copy.ctypes.data + at, address, size)
        top, left = divmod(at // TEXEL, ROW_TEXELS)
        bottom, right = divmod((at + size - 1) // TEXEL, ROW_TEXELS)
        if bottom > top:
            left, right = 0, ROW_TEXELS - 1
        if size:
            area = left, top, right + 1 - left, bottom + 1 - top
            first = self._copy[top, left:].ctypes.data
            self._gl.TexSubImage2D(g.TEXTURE_2D, 0, *area, *_PIXEL_FORMATS[self._format], first)

    def allocate(self, texels: int) -> None:
        gl, rows, layout = self._gl, -(-texels // ROW_TEXELS), _PIXEL_FORMATS[self._format]
        self._copy = np.zeros((rows, ROW_TEXELS, TEXEL), np.uint8)
        gl.TexImage2D(g.TEXTURE_2D, 0, self._format, ROW_TEXELS, rows, 0, *layout, None)
        for name in (g.TEXTURE_MIN_FILTER, g.TEXTURE_MAG_FILTER):  # or it reads as zeros
            gl.TexParameteri(g.TEXTURE_2D, name, g.NEAREST)


class TexelBuffer:
    """Several arrays end to end, each with room to grow, that a shader reads as one texture."""

    def __init__(self, gl: g.Functions, state: State, unit: int, texel_format: int) -> None:
        self._gl, self._state = gl, state
        kind = _WrappedTexture if gl.wraps_tables else _BufferTexture
        self._texels = kind(gl, state, unit, texel_format)
        self.texture = self._texels.texture
        self.starts: tuple[int, ...] = ()  # in texels
        self._rooms: list[int] = []  # in bytes
        self._addresses: dict[int, tuple[NDArray[Any], int]] = {}

    def send(self, parts: Parts) -> int:
        """Upload these rows of each array, or everything if one has outgrown its room."""
        self._texels.bind()
        if not self._rooms or (REPLACES_BUFFERS and any(spans for _, spans in parts)):
            return self._send_all(parts)
        return self._send_spans(parts)

    def _send_spans(self, parts: Parts) -> int:
        sent, write = 0, self._texels.write
        for index, (array, spans) in enumerate(parts):
            if not spans:
                continue
            if array.nbytes > self._rooms[index]:
                return self._send_all(parts)
            known, address = self._addresses.get(index, (None, 0))
            if known is not array:
                address = _address_of(array)
                self._addresses[index] = array, address
            start, row = self.starts[index] * TEXEL, array.itemsize * array.shape[1]
            for low, high in merged(spans, row) if len(spans) > 1 else spans:
                at, size = low * row, (high - low) * row
                write(start + at, size, address + at)
                sent += size
        return sent

    def _send_all(self, parts: Parts) -> int:
        rooms = [(array.nbytes * 3 // 2 + 4096) & -TEXEL for array, _ in parts]
        if sum(rooms) // TEXEL > self._texels.most_texels:
            raise DriverError("This is more than the OpenGL driver can draw in one frame.")
        self._rooms = rooms
        self.starts = tuple(sum(rooms[:index]) // TEXEL for index in range(len(rooms)))
        self._texels.allocate(sum(rooms) // TEXEL)
        return self._send_spans([(array, [(0, len(array))]) for array, _ in parts])

    def close(self) -> None:
        self._gl.delete("Textures", self.texture)
        self._gl.delete("Buffers", self._texels.buffer)
        self._state.forget_objects()


def _address_of(array: NDArray[Any]) -> int:
    if array.size and array.flags.writeable:  # NumPy's own way takes five times as long
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    return array.ctypes.data


def merged(spans: Sequence[Span], row_bytes: int) -> Sequence[Span]:
    """One span over them all, unless they are so far apart that separate calls cost less."""
    low, high = min(spans)[0], max(high for _, high in spans)
    return [(low, high)] if (high - low) * row_bytes <= CALL_COST * len(spans) else spans


def spans_of(written: Written, table: NDArray[Any]) -> list[Span]:
    """Written rows as few spans, keeping a few scattered ones apart."""
    rows, low, high = written
    spans = [(low, high)] if high else []
    if rows:
        rows = sorted(rows)  # they come nearly in order, so this beats `min` and `max`
        first, last = rows[0], rows[-1]
        if (last - first) * table.strides[0] > CALL_COST * len(rows):
            return spans + [(row, row + 1) for row in rows]
        spans.append((first, last + 1))
    return spans


def difference(old: NDArray[Any], new: NDArray[Any]) -> list[Span]:
    """At most one span, outside which `new` has the rows of `old`."""
    if new is old:
        return []
    if new.nbytes < 32 * CALL_COST:  # sending it takes less time than comparing
        return [(0, len(new))]
    shared = min(len(old), len(new))
    unequal = (old[:shared] != new[:shared]).tobytes()
    first = unequal.find(1)
    low = shared if first < 0 else first // new.shape[1]
    high = len(new) if len(new) > shared else unequal.rfind(1) // new.shape[1] + 1
    return [(low, high)] if low < high else []


class QuadIndices:
    """A vertex array whose indices make two triangles of each four vertices."""

    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self._array, self._buffer = (gl.create("VertexArrays"),), gl.create("Buffers")
        self._quads = 0
        previous = gl.integer(g.VERTEX_ARRAY_BINDING)
        gl.BindVertexArray(*self._array)
        gl.BindBuffer(g.ELEMENT_ARRAY_BUFFER, self._buffer)
        gl.BindVertexArray(previous)

    def is_in_current_context(self) -> bool:
        """Contexts that share their other objects still have vertex arrays of their own."""
        gl = self._gl
        if not gl.IsVertexArray(*self._array):
            return False
        previous = gl.integer(g.VERTEX_ARRAY_BINDING)
        gl.BindVertexArray(*self._array)
        found = gl.integer(g.ELEMENT_ARRAY_BUFFER_BINDING)
        gl.BindVertexArray(previous)
        return found == self._buffer

    def bind(self, quads: int) -> int:
        """Returns the bytes that it had to upload."""
        self._state.set("vertex array", self._array)
        if quads <= self._quads:
            return 0
        self._quads = max(1024, quads + quads // 2)
        firsts = np.arange(0, 4 * self._quads, 4, dtype=np.uint32)
        indices = firsts[:, None] + np.array([0, 1, 2, 2, 1, 3], np.uint32)
        address = indices.ctypes.data
        self._gl.BufferData(g.ELEMENT_ARRAY_BUFFER, indices.nbytes, address, g.STATIC_DRAW)
        # No shader reads attribute 0, but a compatibility context may draw nothing without it.
        self._state.set("array buffer", (self._buffer,))
        self._gl.VertexAttribPointer(0, 4, g.UNSIGNED_BYTE, True, 0, None)
        self._gl.EnableVertexAttribArray(0)
        return int(indices.nbytes)

    def close(self) -> None:
        self._gl.delete("VertexArrays", *self._array)
        self._gl.delete("Buffers", self._buffer)
