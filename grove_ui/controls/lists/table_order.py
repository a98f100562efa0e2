"""A table's rows in sorted order. The program's own sequence is never changed."""

# The control whose props are read here imports this module, so its class cannot be named.
# mypy: disable-error-code="attr-defined"

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, islice, repeat, starmap
from operator import is_, is_not
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui import limits
from grove_ui.authoring.rows import Virtual, common_ends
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
_HELD = list, tuple, deque
_MOST_ROLLED = 1_000  # rows between two looks
_KEPT_FOR_EACH_NEW = 200  # rows; with fewer, sorting them all is as quick as finding places
_SWEPT_A_FRAME = 128  # rows out of view that are checked for a new value


class RowSplice(NamedTuple):
    """How rows have changed. After some that are dropped or added, the next stay, and the last."""

    dropped: int
    added: int
    head: int
    tail: int


class Ordered(Sequence[Any]):
    """`values` are by place in the source, and so are the `rows`, if it keeps its own objects."""

    def __init__(
        self,
        source: Sequence[Any],
        rows: list[Any] | None,
        values: list[Any],
        order: NDArray[np.intp],
        key: SortKey,
    ) -> None:
        self.source, self.rows, self.values, self.order, self.key = source, rows, values, order, key

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, index: Any) -> Any:
        return self.source[int(self.order[index])]

    def __iter__(self) -> Iterator[Any]:
        return map(self.source.__getitem__, self.order.tolist())

    def rolled_by(self, source: Sequence[Any]) -> tuple[int, int]:
        """How many rows a source has lost at its start, or has gained there, as a log does."""
        rows = self.rows
        if not (rows and isinstance(source, _HELD) and source) or source[0] is rows[0]:
            return 0, 0
        added = _place_near_start(source, rows[0])
        dropped = _place_near_start(rows, source[0])
        return (0, added) if added and not 0 < dropped < added else (dropped, 0)

    def splice_to(self, source: Sequence[Any]) -> RowSplice | None:
        rows, known = self.rows, len(self)
        if rows is None or not isinstance(source, _HELD):
            has_grown = source is self.source and len(source) >= known
            return RowSplice(0, 0, known, 0) if has_grown else None
        dropped, added = self.rolled_by(source)
        kept = min(known - dropped, len(source) - added)
        is_same_run = kept and source[added + kept - 1] is rows[dropped + kept - 1]
        if is_same_run and source is self.source and (added or source[0] is rows[dropped]):
            return RowSplice(dropped, added, kept, 0)  # which spares a long log a look at each row
        rest = list(islice(source, added, None))
        return RowSplice(dropped, added, *common_ends(rows[dropped:], rest))

    def follow(
        self, source: Sequence[Any], splice: RowSplice, value_at: Callable[[int], Any]
    ) -> None:
        dropped, added, head, tail = splice
        start, end, order = dropped + head, len(self) - tail, self.order
        first, middle = range(added), range(added + head, len(source) - tail)
        self.values[start:end], self.values[:dropped] = (
            list(map(value_at, places)) for places in (middle, first)
        )
        if self.rows is not None:
            self.rows[start:end] = [source[at] for at in middle]
            self.rows[:dropped] = [source[at] for at in first]
        if dropped or added or start < len(order):
            order = order[(order >= end) | ((order >= dropped) & (order < start))]
            self.order = order + added - dropped + (order >= end) * (len(middle) - end + start)
        self.source = source
        for index in (*first, *middle):
            self._insert(index)

    def _insert(self, index: int) -> None:
        new = rank(self.values[index])

        def comes_later(at: int) -> bool:
            if (other := rank(self.values[at])) == new:
                return at > index
            if new is None or other is None:
                return new is not None
            return bool(other < new if self.key.descending else other > new)

        place = bisect_left(self.order, True, key=comes_later)
        self.order = np.insert(self.order, place, index)


def _place_near_start(rows: Sequence[Any], row: Any) -> int:
    return next(compress(count(), map(is_, islice(rows, _MOST_ROLLED), repeat(row))), 0)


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
        if self._take_in_few_changes(key, job is not None):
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
        source, length = self._source, self._count
        rows = list(source) if isinstance(source, _HELD) else None
        values: list[Any] = []
        for start in range(0, length, CHUNK):
            places = range(start, min(start + CHUNK, length))
            values += self._values(rows or source, places, key.field)
            yield CHUNK / 5
        order = yield from order_of(values, key.descending)
        self._next_sort = self._table.context.time + length / _SORTED_A_SECOND
        return Ordered(source, rows, values, order, key)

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

    def _take_in_few_changes(self, key: SortKey, was_busy: bool) -> bool:
        """A few rows that come or go need no sort. If values have changed too, polling finds it."""
        items, source = self._table.items, self._source
        if not isinstance(items, Ordered) or items.key != key or len(items) < _KEPT_FOR_EACH_NEW:
            return False
        if (splice := items.splice_to(source)) is None:
            return False
        kept = splice.head + splice.tail
        if not kept or (len(source) - kept) * _KEPT_FOR_EACH_NEW > kept:
            return False
        if kept == len(source) == len(items):
            return source is items.source and not (was_busy or self.is_out_of_order())
        items.follow(source, splice, self._value_at)
        samples = range(len(items) - 1, 0, -max(1, len(items) // 32))
        return all(self._is_in_place(items, at) for at in samples)

    def is_out_of_order(self) -> bool:
        """Whether a row has another value than it was sorted by: one in view, or a few others."""
        items, table = self._table.items, self._table
        if not isinstance(items, Ordered):
            return False
        if len(items) != len(self._source):
            return True
        if not self._job and any(items.rolled_by(self._source)):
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
