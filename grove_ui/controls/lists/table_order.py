"""A table's rows in sorted order. The program's own sequence is never changed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress, starmap
from operator import is_not
from typing import Any

import numpy as np

from grove_ui import limits
from grove_ui.authoring.rows import Virtual
from grove_ui.controls.lists.sorting import order_of, rank, sorts_alike

_SORTED_A_SECOND = 20_000  # rows, on average, for values that keep changing
_SWEPT_A_FRAME = 128  # rows out of view that are checked for a new value


class Ordered(Sequence[Any]):
    def __init__(self, source: Sequence[Any], values: list[Any], descending: bool) -> None:
        self.source, self.values, self.order = source, values, order_of(values, descending)
        self._descending = descending

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, index: Any) -> Any:
        return self.source[int(self.order[index])]

    def __iter__(self) -> Iterator[Any]:
        return map(self.source.__getitem__, self.order.tolist())

    def insert(self, value: Any) -> None:
        """Take in the value of one more row at the end of the source."""
        new = rank(value)

        def comes_later(at: int) -> bool:
            other = rank(self.values[at])
            if new is None or other is None:
                return new is not None
            return bool(other < new if self._descending else other > new)

        place = bisect_left(self.order, True, key=comes_later)
        self.order = np.insert(self.order, place, len(self.values))
        self.values.append(value)


class Sorter:
    """Sorts a table's items, and notices when they need sorting again."""

    def __init__(self, table: Virtual) -> None:
        self._table = table
        self._source: Sequence[Any] = ()
        self._next_sort = 0.0
        self._sorted_by: object = None
        self._swept = 0

    def order(self, source: Sequence[Any]) -> Sequence[Any]:
        table, self._source = self._table, source
        if table.sort_by is None or not table.sorts:
            return source
        if len(source) > limits.EXPRESSION_ITEMS:
            raise ValueError(
                f"a table sorts at most {limits.EXPRESSION_ITEMS:,} rows; give it `sorts: false` "
                "and sort them yourself in `on_sort`"
            )
        if self._take_in_additions():
            return self._table.items
        self._sorted_by = table.sort_by, table.descending
        items = [item for _, item in source] if self._table.is_numbered else source
        values = table.fields_of(items, table.sort_by)
        self._next_sort = table.context.time + len(source) / _SORTED_A_SECOND
        return Ordered(source, values, table.descending)

    def _value_at(self, at: int) -> Any:
        item = self._source[at][1] if self._table.is_numbered else self._source[at]
        return self._table.field_of(item, self._table.sort_by)

    def _is_in_place(self, items: Ordered, at: int) -> bool:
        return sorts_alike(self._value_at(at), items.values[at])

    def _take_in_additions(self) -> bool:
        """A few rows appended to many need no sort. If more has changed, polling will find it."""
        items, table = self._table.items, self._table
        if not isinstance(items, Ordered) or items.source is not self._source:
            return False
        known, added = len(items), len(self._source) - len(items)
        if self._sorted_by != (table.sort_by, table.descending) or not 0 <= added * 1000 < known:
            return False
        samples = range(known - 1, 0, -max(1, known // 32))
        if known < 1000 or not all(self._is_in_place(items, at) for at in samples):
            return False
        if not added and self.is_out_of_order():
            return False
        for at in range(known, known + added):
            items.insert(self._value_at(at))
        return True

    def is_out_of_order(self) -> bool:
        """Whether a row has another value than it was sorted by: one in view, or a few others."""
        items, table = self._table.items, self._table
        if not isinstance(items, Ordered):
            return False
        if len(items) != len(self._source):
            return True
        if table.context.time >= self._next_sort:
            shown = items.order[[row.index for row in table.built_rows if row.index < len(items)]]
            return not all(self._is_in_place(items, at) for at in shown.tolist()) or self._sweep(
                items
            )
        return False

    def _sweep(self, items: Ordered) -> bool:
        start = self._swept if self._swept < len(items) else 0
        end = min(start + _SWEPT_A_FRAME, len(items))
        rows = list(map(self._source.__getitem__, range(start, end)))
        rows = [item for _, item in rows] if self._table.is_numbered else rows
        values = self._table.fields_of(rows, self._table.sort_by)
        known = items.values[start:end]
        replaced = compress(zip(values, known, strict=True), map(is_not, values, known))
        differs = not all(starmap(sorts_alike, replaced))
        self._swept = start if differs else end  # so that asking again gets the same answer
        return differs
