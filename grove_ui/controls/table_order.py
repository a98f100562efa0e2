"""A table's rows in sorted order. The program's own sequence is never changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from numbers import Real
from typing import Any

import numpy as np

from grove_ui import limits
from grove_ui.bindings.values import SCALARS, same, unwrap
from grove_ui.controls.list_fields import field_of, fields_of
from grove_ui.controls.list_rows import Rows

_SORTED_A_SECOND = 20_000  # rows, on average, for values that keep changing


def order_of(values: list[Any], descending: bool) -> list[int]:
    """A stable order: numbers, then text in any case, then what is missing, always last."""
    kinds, places = set(map(type, values)), range(len(values))
    if kinds <= {int, float, bool}:
        numbers = np.array(values)
        if numbers.dtype.kind in "if":
            order: list[int] = np.argsort(
                -numbers if descending else numbers, kind="stable"
            ).tolist()
            return order
    ranks = list(map(str.casefold if kinds == {str} else _rank, values))
    present = [at for at in places if values[at] is not None] if type(None) in kinds else places
    missing = [at for at in places if values[at] is None] if type(None) in kinds else []
    return sorted(present, key=ranks.__getitem__, reverse=descending) + missing


def _rank(value: Any) -> Any:
    value = unwrap(value)
    if isinstance(value, Real):
        return 0, value
    if isinstance(value, timedelta):
        return 0, value.total_seconds()
    return 1, value.isoformat() if isinstance(value, date | time) else str(value).casefold()


class Ordered(Sequence[Any]):
    def __init__(self, source: Sequence[Any], values: list[Any], descending: bool) -> None:
        self.source, self.values, self.order = source, values, order_of(values, descending)

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, index: Any) -> Any:
        return self.source[self.order[index]]

    def __iter__(self) -> Iterator[Any]:
        return map(self.source.__getitem__, self.order)


class SortedRows(Rows):
    _next_sort = 0.0

    def arranged(self) -> Sequence[Any]:
        table, source = self.parent, self.source
        if table.sort_by is None or not table.sorts:
            return source
        if len(source) > limits.EXPRESSION_ITEMS:
            raise ValueError(
                f"a table sorts at most {limits.EXPRESSION_ITEMS:,} rows; give it `sorts: false` "
                "and sort them yourself in `on_sort`"
            )
        items = [item for _, item in source] if self.is_numbered else source
        values = fields_of(table.tree.reactor, items, table.sort_by)
        self._next_sort = table.tree.time + len(source) / _SORTED_A_SECOND
        return Ordered(source, values, table.descending)

    def is_out_of_order(self) -> bool:
        """Whether a row in view now has another value than it was sorted by."""
        items, table = self.items, self.parent
        if not isinstance(items, Ordered):
            return False
        if len(items) != len(self.source):
            return True
        if table.tree.time >= self._next_sort:
            for at in items.order[self.first : self.first + len(self.shown)]:
                item = self.source[at][1] if self.is_numbered else self.source[at]
                value = field_of(table.tree.reactor, item, table.sort_by)
                if type(value) in SCALARS and not same(value, items.values[at]):
                    return True
        return False
