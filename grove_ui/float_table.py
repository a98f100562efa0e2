"""Rows of numbers that Python writes one at a time, NumPy writes in bulk and the GPU reads."""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.intp]

_MOST_SCATTERED = 8


class FloatTable:
    """A growing float32 array that remembers which rows were written.

    Write a single number through `cells`, a flat view that is several times quicker than NumPy's
    indexing, and add its row to `touched`. Write many through `array`, and call `touch_range`.
    `reserve` replaces the views, so never keep one across it.
    """

    __slots__ = ("array", "bytes", "cells", "high", "low", "scattered", "touched", "width")

    def __init__(self, width: int, rows: int = 256) -> None:
        self.width = width
        self.touched: set[int] = set()
        self._adopt(np.zeros((rows, width), np.float32))

    def _adopt(self, array: NDArray[np.float32]) -> None:
        self.array = array
        self.bytes = array.data.cast("B")
        self.cells: memoryview[float] = self.bytes.cast("f")
        self.low, self.high = 0, len(array)
        self.scattered: tuple[Cells, ...] | None = (
            None  # all that was written in the range, if known
        )

    def reserve(self, rows: int) -> None:
        """Make room for at least this many rows."""
        if rows > len(self.array):
            grown = np.zeros((max(rows, 2 * len(self.array)), self.width), np.float32)
            grown[: len(self.array)] = self.array
            self._adopt(grown)

    def touch_range(self, low: int, high: int, cells: Cells | None = None) -> None:
        """Note that rows from `low` up to, but not including, `high` were written.

        `cells` may say exactly where. Readers know it again by its identity, so never change it.
        """
        if cells is None or self.scattered is None or len(self.scattered) > _MOST_SCATTERED:
            self.scattered = None
        else:
            self.scattered += (cells,)
        if self.high:
            low, high = min(low, self.low), max(high, self.high)
        self.low, self.high = low, high

    def take_written(self) -> tuple[list[int], int, int]:
        """The single rows, and the range of rows, that were written since the last call."""
        written = [*self.touched], self.low, self.high
        self.touched.clear()
        self.low = self.high = 0
        self.scattered = ()
        return written
