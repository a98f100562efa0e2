"""Moves and joins glyph instances, which are kept as bytes."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

QUAD = struct.Struct("<ffII")  # x and y in device pixels, record, tint (0 is the text's colour)
HALF = 0.5 + 0.5j  # with this added, rounding down gives the nearest pixel
_NUMPY_FROM = 48 * QUAD.size  # below this, NumPy's cost per call is more than the work


def moved(quads: bytes, x: float, y: float = 0, tint: int = 0) -> bytes:
    """A copy at an offset, and in another colour if `tint` is not 0."""
    if len(quads) >= _NUMPY_FROM:
        array = np.frombuffer(bytearray(quads), np.complex64).reshape(-1, 2)
        array[:, 0] += complex(x, y)
        if tint:
            array.view(np.uint32)[:, 3] = tint
        return array.tobytes()
    copy = bytearray(quads)
    cells = memoryview(copy).cast("f")
    for cell in range(0, len(cells), 4):
        cells[cell] += x
    if y:
        for cell in range(1, len(cells), 4):
            cells[cell] += y
    if tint:
        integers = memoryview(copy).cast("I")
        for cell in range(3, len(cells), 4):
            integers[cell] = tint
    return bytes(copy)


def joined(chunks: Sequence[bytes], offsets: Sequence[complex], tints: Sequence[int]) -> bytes:
    """Chunks of quads as one, each with its own offset and tint."""
    if sum(map(len, chunks)) < _NUMPY_FROM // 2:
        each = zip(chunks, [offset + HALF for offset in offsets], tints, strict=True)
        return b"".join([moved(part, at.real // 1, at.imag // 1, tint) for part, at, tint in each])
    counts = np.fromiter(map(len, chunks), np.intp, len(chunks)) // QUAD.size
    quads = bytearray().join(chunks)
    shift(quads, counts, np.array(offsets, np.complex128) + HALF)
    if any(tints):
        np.frombuffer(quads, np.uint32)[3::4] = np.array(tints, np.uint32).repeat(counts)
    return bytes(quads)


def shift(quads: bytearray, counts: NDArray[np.intp], offsets: NDArray[np.complex128]) -> None:
    """Move each run of quads in place by its offset, x + y * 1j, rounded down to whole pixels."""
    parts = offsets.view(np.float64)
    np.floor(parts, parts)
    points = np.ndarray(len(quads) >> 4, np.complex64, quads, 0, QUAD.size)
    points += offsets.astype(np.complex64).repeat(counts)
