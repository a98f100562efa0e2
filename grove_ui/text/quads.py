"""Moves and joins glyph instances, which are kept as bytes."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

QUAD = struct.Struct("<ffII")  # x and y in device pixels, record, tint (0 is the text's colour)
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
    counts = np.fromiter(map(len, chunks), np.intp, len(chunks)) // QUAD.size
    rows = np.frombuffer(bytearray().join(chunks), np.complex128)
    shift(rows, counts, np.array(offsets, np.complex128))
    if any(tints):
        rows.view(np.uint32)[3::4] = np.array(tints, np.uint32).repeat(counts)
    return rows.tobytes()


def shift(rows: NDArray[np.complex128], counts: NDArray[np.intp], offsets: NDArray[Any]) -> None:
    """Move each run of quads in place by its offset, x + y * 1j, rounded to whole pixels.

    The rows' type only serves to make one item of each quad.
    """
    whole = np.floor(offsets.view(np.float64) + 0.5).astype(np.float32).view(np.complex64)
    points = rows.view(np.complex64)[::2]
    points += whole.repeat(counts)
