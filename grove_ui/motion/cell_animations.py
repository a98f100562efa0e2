"""Advances every animated cell of the node table in a handful of NumPy calls."""

from collections.abc import Hashable, Sequence
from itertools import accumulate
from operator import attrgetter
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from grove_ui.float_table import FloatTable
from grove_ui.motion.curves import Floats, directed, through
from grove_ui.style.types import Easing

_LANE = Struct("7dq")  # its start, rate and curve; the rest of a `Lane`; and its cell
_START = Struct("d")
_packed = attrgetter("packed")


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


class _LaneGroup(NamedTuple):
    lanes: Sequence[Lane]
    row: int
    period: float
    packed: bytearray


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
        self._groups: dict[Hashable, _LaneGroup] = {}
        self._removed: set[Hashable] = set()  # from the next `write` on
        self._curves = _Curves()
        self._joined = 0  # how many curves `_knots` holds
        self._knots: tuple[Floats, Floats] = (np.zeros(0), np.zeros(0))
        self._columns: Any = None  # None when the groups have changed
        self._places: dict[Hashable, int] = {}  # each group's first lane in those, once needed
        self._rows = 0, 0

    def add(
        self, key: Hashable, lanes: Sequence[Lane], row: int, start: float, period: float
    ) -> None:
        """Cycle every `period` seconds from `start`, and hold the first value until then.

        `row` is the cell that the lanes count from.
        """
        self._removed.discard(key)
        group = self._groups.get(key)
        if group is None or group.lanes is not lanes or (group.row, group.period) != (row, period):
            self._groups[key] = self._pack(lanes, row, start, period)
            self._columns = None
            return
        # It plays again, as in a reused row: only its start is new.
        if self._columns is not None and not self._places:
            counts = (len(each.lanes) for each in self._groups.values())
            self._places = dict(zip(self._groups, accumulate(counts, initial=0), strict=False))
        for lane in range(len(lanes)):
            _START.pack_into(group.packed, lane * _LANE.size, start)
            if self._columns is not None:
                self._columns[0][self._places[key] + lane] = start

    def _pack(self, lanes: Sequence[Lane], row: int, start: float, period: float) -> _LaneGroup:
        curve_of, packed = self._curves.start_of, bytearray()
        for cell, shape, *mapping in lanes:
            packed += _LANE.pack(start, 1 / period, curve_of(shape), *mapping, row + cell)
        return _LaneGroup(lanes, row, period, packed)

    def remove(self, key: Hashable) -> None:
        self._removed.add(key)

    def write(self, now: float) -> None:
        while self._removed:
            del self._groups[self._removed.pop()]
            self._columns = None
        if not self._groups:
            return
        if self._columns is None:
            self._assemble()
        start, rate, curve, first, span, low, high, cells = self._columns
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
        self._table.touch_range(*self._rows, cells)

    def _assemble(self) -> None:
        groups = self._groups
        if len(self._curves.lines) > 64 + 8 * len(groups):  # most are no longer used
            self._curves, self._joined = _Curves(), 0
            for key, (lanes, row, period, packed) in groups.items():
                groups[key] = self._pack(lanes, row, _START.unpack_from(packed)[0], period)
        columns = np.frombuffer(b"".join(map(_packed, groups.values()))).reshape(-1, 8).T.copy()
        cells, width = columns[7].view(np.int64), self._table.width
        self._rows = cells.item(cells.argmin()) // width, cells.item(cells.argmax()) // width + 1
        self._columns, self._places = (*columns[:7], cells), {}
        if self._joined != len(self._curves.lines):
            xs, ys = zip(*self._curves.lines, strict=True)
            self._knots, self._joined = (np.concatenate(xs), np.concatenate(ys)), len(xs)
