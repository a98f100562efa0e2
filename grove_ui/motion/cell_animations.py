"""Advances every animated cell of the node table in a handful of NumPy calls."""

from array import array
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from grove_ui.float_table import FloatTable
from grove_ui.motion.curves import Floats, directed, through
from grove_ui.style.types import Easing


class Waveform(NamedTuple):
    """One cycle of one number. Lanes with equal shapes share a curve."""

    offsets: tuple[float, ...]
    values: tuple[float, ...]
    easings: tuple[Easing, ...]
    direction: str


class Lane(NamedTuple):
    """One cell's motion: `first + span * shape(cycle)`, kept between `low` and `high`."""

    cell: int
    shape: Waveform
    first: float
    span: float
    low: float
    high: float


class _Curves:
    """Shapes side by side on one axis: number `n` lies between 2n and 2n + 1."""

    def __init__(self) -> None:
        self.numbers: dict[Waveform, int] = {}
        self.lines: list[tuple[Floats, Floats]] = []

    def start_of(self, shape: Waveform) -> float:
        number = self.numbers.get(shape)
        if number is None:
            number = self.numbers[shape] = len(self.lines)
            xs, ys = directed(through(*shape[:3]), shape.direction)
            self.lines.append((xs + 2 * number, ys))
        return 2.0 * number


class CellAnimations:
    """Groups of lanes, each with its own clock.

    With `colors`, lanes come in fours that hold a premultiplied colour.
    """

    def __init__(self, table: FloatTable, colors: bool = False) -> None:
        self._table = table
        self._colors = colors
        self._groups: dict[Hashable, tuple[Sequence[Lane], int, float, float]] = {}
        self._packed: dict[Hashable, bytes] = {}
        self._curves = _Curves()
        self._joined = 0  # how many curves `_knots` holds
        self._knots: tuple[Floats, Floats] = (np.zeros(0), np.zeros(0))
        self._columns: Any = None  # None when the groups have changed

    def add(
        self, key: Hashable, lanes: Sequence[Lane], row: int, start: float, period: float
    ) -> None:
        """Cycle every `period` seconds from `start`, and hold the first value until then.

        `row` is the cell that the lanes count from.
        """
        self._groups[key] = lanes, row, start, period
        numbers: list[float] = []
        for cell, shape, *mapping in lanes:
            numbers += row + cell, start, 1 / period, self._curves.start_of(shape), *mapping
        self._packed[key] = array("d", numbers).tobytes()
        self._columns = None

    def remove(self, key: Hashable) -> None:
        del self._groups[key], self._packed[key]
        self._columns = None

    def write(self, now: float) -> None:
        if not self._groups:
            return
        if self._columns is None:
            self._assemble()
        cells, rows, start, rate, curve, first, span, low, high = self._columns
        cycle = now - start
        cycle *= rate
        np.maximum(cycle, 0.0, out=cycle)
        cycle -= np.floor(cycle)
        cycle += curve
        values = np.interp(cycle, *self._knots)
        values *= span
        values += first
        np.maximum(values, low, out=values)
        np.minimum(values, high, out=values)
        if self._colors:
            rgba = values.reshape(-1, 4)
            rgba[:, :3] = np.minimum(rgba[:, :3] / np.maximum(rgba[:, 3:], 1e-9), 1.0)
        self._table.array.reshape(-1)[cells] = values.astype(np.float32)
        self._table.touch_range(*rows)

    def _assemble(self) -> None:
        if len(self._curves.lines) > 64 + 8 * len(self._groups):  # most are no longer used
            self._curves, self._joined = _Curves(), 0
            for key, group in list(self._groups.items()):
                self.add(key, *group)
        columns = np.frombuffer(b"".join(self._packed.values())).reshape(-1, 8).T.copy()
        cells, width = columns[0].astype(np.intp), self._table.width
        rows = int(cells.min()) // width, int(cells.max()) // width + 1
        self._columns = cells, rows, *columns[1:]
        if self._joined != len(self._curves.lines):
            xs, ys = zip(*self._curves.lines, strict=True)
            self._knots, self._joined = (np.concatenate(xs), np.concatenate(ys)), len(xs)
