"""A table's rows in sorted order. The program's own sequence is never changed."""

# The control whose props are read here imports this module, so its class cannot be named.
# mypy: disable-error-code="attr-defined"

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import compress, starmap
from operator import is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui import limits
from grove_ui.authoring.rows import Virtual
from grove_ui.controls.lists.sorting import (
    CHUNK,
    SortKey,
    Steps,
    advance,
    finish,
    order_of,
    rank,
    sorts_alike,
)

_SORTED_A_SECOND = 20_000  # rows, on average, for values that keep changing
_SORTED_AT_ONCE = 5_000  # rows; more are sorted over several frames
_SWEPT_A_FRAME = 128  # rows out of view that are checked for a new value


class Ordered(Sequence[Any]):
    def __init__(
        self, source: Sequence[Any], values: list[Any], order: NDArray[np.intp], key: SortKey
    ) -> None:
        self.source, self.values, self.order, self.key = source, values, order, key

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
            return bool(other < new if self.key.descending else other > new)

        place = bisect_left(self.order, True, key=comes_later)
        self.order = np.insert(self.order, place, len(self.values))
        self.values.append(value)


class Sorter:
    """Sorts a table's items, and notices when they need sorting again.

    Many rows that are shown already keep their order until the new one is ready.
    """

    def __init__(self, table: Virtual) -> None:
        self._table = table
        self._source: Sequence[Any] = ()
        self._count = 0
        self._next_sort = 0.0
        self._swept = 0
        self._job: tuple[SortKey, Steps[Ordered]] | None = None
        self._result: Ordered | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def order(self, source: Sequence[Any]) -> Sequence[Any]:
        table, job, result = self._table, self._job, self._result
        is_shown = source is self._source and len(source) == self._count == len(table.items)
        self._source, self._count, self._job, self._result = source, len(source), None, None
        if table.sort_by is None or not table.sorts:
            return source
        if len(source) > limits.EXPRESSION_ITEMS:
            raise ValueError(
                f"a table sorts at most {limits.EXPRESSION_ITEMS:,} rows; give it `sorts: false` "
                "and sort them yourself in `on_sort`"
            )
        key = SortKey(table.sort_by, table.descending)
        if is_shown and result is not None and result.key == key:
            return result
        if self._take_in_additions(key, job is not None):
            return table.items
        steps = job[1] if is_shown and job and job[0] == key else self._sort(key)
        if is_shown and len(source) > _SORTED_AT_ONCE:
            self._job = key, steps
            return table.items
        return finish(steps)

    def work(self, budget: float) -> None:
        """Go on with a sort. Once it is no longer busy, the next `order` gives the result."""
        if self._job is not None:
            try:
                self._result = advance(self._job[1], budget)
            except Exception:  # `order` will sort at once, and meet the error again
                self._count = -1
            if self._result is not None or self._count < 0:
                self._job = None

    def _sort(self, key: SortKey) -> Steps[Ordered]:
        source, count = self._source, self._count
        rows = list(source) if type(source) is deque else source  # slow to index in the middle
        values: list[Any] = []
        for start in range(0, count, CHUNK):
            values += self._values(rows, range(start, min(start + CHUNK, count)), key.field)
            yield CHUNK / 5
        order = yield from order_of(values, key.descending)
        self._next_sort = self._table.context.time + count / _SORTED_A_SECOND
        return Ordered(source, values, order, key)

    def _values(self, source: Sequence[Any], places: range, field: str | int) -> list[Any]:
        if type(source) in (list, tuple, np.ndarray):
            rows = source[places.start : places.stop]
        else:
            rows = list(map(source.__getitem__, places))
        rows = [item for _, item in rows] if self._table.is_numbered else rows
        return self._table.fields_of(rows, field)

    def _value_at(self, at: int) -> Any:
        item = self._source[at][1] if self._table.is_numbered else self._source[at]
        return self._table.field_of(item, self._table.sort_by)

    def _is_in_place(self, items: Ordered, at: int) -> bool:
        return sorts_alike(self._value_at(at), items.values[at])

    def _take_in_additions(self, key: SortKey, was_busy: bool) -> bool:
        """A few rows appended to many need no sort. If more has changed, polling will find it."""
        items = self._table.items
        if not isinstance(items, Ordered) or items.source is not self._source:
            return False
        known, added = len(items), len(self._source) - len(items)
        if items.key != key or not 0 <= added * 1000 < known:
            return False
        samples = range(known - 1, 0, -max(1, known // 32))
        if known < 1000 or not all(self._is_in_place(items, at) for at in samples):
            return False
        if not added and (was_busy or self.is_out_of_order()):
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
        if not self._job and table.context.time >= self._next_sort:
            shown = items.order[[row.index for row in table.built_rows if row.index < len(items)]]
            return not all(self._is_in_place(items, at) for at in shown.tolist()) or self._sweep(
                items
            )
        return False

    def _sweep(self, items: Ordered) -> bool:
        start = self._swept if self._swept < len(items) else 0
        end = min(start + _SWEPT_A_FRAME, len(items))
        values = self._values(self._source, range(start, end), self._table.sort_by)
        known = items.values[start:end]
        replaced = compress(zip(values, known, strict=True), map(is_not, values, known))
        differs = not all(starmap(sorts_alike, replaced))
        self._swept = start if differs else end  # so that asking again gets the same answer
        return differs
