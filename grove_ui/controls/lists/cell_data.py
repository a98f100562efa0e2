"""Reads a table's cells, and writes typed or pasted text to them in the type of their column."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from enum import Enum
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

import numpy as np

from grove_ui.authoring import native, unwrap
from grove_ui.authoring.rows.frames import Cells
from grove_ui.authoring.typed import convert, is_numeric
from grove_ui.controls.lists.frame_rows import FrameRows, differs
from grove_ui.controls.lists.tab_separated import text_of
from grove_ui.controls.lists.table_columns import Column
from grove_ui.controls.lists.table_order import Ordered
from grove_ui.controls.lists.tabular import Tabular

_NEIGHBOURS = 50  # rows on each side that say what a column holds, where nothing declares it


class CellChange(NamedTuple):
    item: Any
    field: str | int
    value: Any
    old_value: Any


class CellData:
    """Serves one action of the user's. Rows are indices in the order that is shown."""

    def __init__(self, table: Tabular) -> None:
        self._table, self._data = table, table.row_data
        self._frame = table.items.frame if isinstance(table.items, FrameRows) else None
        self._declared: dict[Any, Any] = {}
        self._usual: dict[Any, list[Any]] = {}

    def items(self, rows: range) -> list[Any]:
        table, items = self._table, self._table.items
        if isinstance(items, FrameRows):
            return items.between(rows.start, rows.stop)
        return list(map(table.item_at, rows))

    def read(self, rows: range, columns: Sequence[Column]) -> list[list[Any]]:
        """By column."""
        table, items = self._table, self._table.items
        if isinstance(items, FrameRows):
            fields = {column.field for column in columns}
            names = [name for name in items.frame.names if name in fields]
            values = items.frame.fetch(items.positions(rows.start, rows.stop), names)
            return [values.get(str(column.field), [None] * len(rows)) for column in columns]
        records = self.items(rows)
        return [table.fields_of(records, column.field) for column in columns]

    def record_check(self, row: int) -> Callable[[], bool]:
        """With no key, a row of another frame is the same record only if it has the same values."""
        table, rows = self._table, self._table.items
        if not isinstance(rows, FrameRows) or table.is_keyed:
            return lambda: True
        position, lineage = rows.positions(row, row + 1), rows.lineage

        def texts() -> list[str]:
            return [text_of(values[0]) for values in rows.frame.fetch(position).values()]

        def label() -> str:  # pandas drops and sorts rows in place, and they keep their labels
            native, at = rows.frame.native, position[0]
            return repr(native.index[at : at + 1].tolist()) if hasattr(native, "iloc") else ""

        def is_same() -> bool:
            if rows.lineage is lineage:
                return label() == first_label
            return bool(position[0] < len(rows)) and texts() == first

        first, first_label = texts(), label()
        return is_same

    def can_write(self, column: Column) -> bool:
        if not (self._table.editable and column.editable):
            return False
        frame = self._frame if self._table.writes else None
        return frame is None or (column.field in frame.names and frame.can_write(str(column.field)))

    def _type_of(self, row: int, item: Any, column: Column) -> tuple[Any, Any]:
        """A cell's annotation, if it has one, and a value to go by."""
        field, held = column.field, unwrap(self._table.field_of(item, column.field))
        if self._frame is None:
            declared = self._data.location(unwrap(item), field).annotation
        else:
            if field not in self._declared:
                self._declared[field] = self._frame.annotation(str(field))
            declared = self._declared[field]
        if declared is not None and held is not None:
            return declared, held
        if field not in self._usual:
            near = range(max(0, row - _NEIGHBOURS), min(row + _NEIGHBOURS, len(self._table.items)))
            found = map(unwrap, self.read(near, [column])[0])
            self._usual[field] = list({type(v): v for v in found if v is not None}.values())
        usual = self._usual[field]
        kinds = set(map(type, usual))
        like = usual[0] if held is None and usual else held
        if declared is None and like is None:  # the whole column is empty, or has been emptied
            like = self._table.example_of(field)
            if like is None and _suits(0, column.format) and not _suits("", column.format):
                return int | float | None, None
        if declared is None and type(like) is int:
            return (float if float in kinds else int) | None, like
        return declared, like

    def choices(self, row: int, column: Column) -> Sequence[Any]:
        """All that a cell can hold, if that is a short list."""
        declared, like = self._type_of(row, self._table.item_at(row), column)
        for kind in (declared, *get_args(declared), type(native(like))):
            if get_origin(kind) is Literal:
                return get_args(kind)
            if isinstance(kind, type) and issubclass(kind, Enum):
                return list(kind)
            if kind is bool or kind is np.bool_:
                return False, True
        return ()

    def change(self, row: int, item: Any, column: Column, text: str | None) -> CellChange | None:
        """What a text would do to a cell, if anything. None empties it. Raises ValueError."""
        shown = self._table.field_of(item, column.field)  # a read-only view stays one, for handlers
        old = unwrap(shown)
        if text == (None if old is None else text_of(old)):
            return None
        declared, like = self._type_of(row, item, column)
        takes_null = declared is None or type(None) in get_args(declared)
        is_blank = text is None or not (text.strip() or isinstance(like, str))
        value: Any
        if is_blank and takes_null:
            value = None
        elif is_blank and getattr(declared, "kind", "") in ("f", "m", "M"):
            value = np.array("NaN" if declared.kind == "f" else "NaT", declared)[()]
        elif isinstance(like, bytes):
            value = (text or "").encode()
        elif hasattr(like, "nanosecond"):  # pandas' moments are finer than Python's
            convert(text, datetime)  # which refuses what pandas would guess at, such as 1/2/3
            value = type(like)(text)
        elif hasattr(like, "nanoseconds") and not is_numeric(text or ""):
            value = type(like)(text)  # pandas writes durations in its own way
        else:
            value = convert(text or "", declared, like)
        if isinstance(value, str) and not isinstance(like, str | None) and declared is None:
            raise ValueError(f"{type(like).__name__} values cannot be typed")
        if self._frame is not None and not self._frame.has_views:
            value = native(value)
        return CellChange(item, column.field, value, shown) if differs(old, value) else None

    def write(self, rows: Sequence[int], changes: Sequence[CellChange]) -> None:
        """Make all the changes or none, and record them. Each has its row at the same place."""
        table, items = self._table, self._table.items
        if not isinstance(items, FrameRows):
            spots = (partial(self._spot, row) for row in rows)
            self._data.write(
                (*change[:3], spot) for change, spot in zip(changes, spots, strict=True)
            )
            return
        by_column: dict[str, dict[int, Any]] = {}
        for row, change in zip(rows, changes, strict=True):
            position = int(items.positions(row, row + 1)[0])
            by_column.setdefault(str(change.field), {})[position] = change.value
        frame, new, old = items.frame, {}, {}
        for name, values in by_column.items():
            positions = np.array(sorted(values), np.intp)
            new[name] = positions, frame.pack(name, [values[at] for at in positions.tolist()])
            old[name] = positions, frame.part(name, positions)
        table.write_frame(new)
        restore = partial(_restore, table, items, items.lineage)
        self._data.record(partial(restore, new, old), partial(restore, old, new))

    def _spot(self, row: int) -> tuple[Any, int]:
        items = self._table.items
        return self._data.source, int(items.order[row]) if isinstance(items, Ordered) else row


def _suits(value: Any, spec: str) -> bool:
    try:
        format(value, spec)
    except ValueError:
        return False
    return True


def _restore(table: Tabular, rows: FrameRows, lineage: object, now: Cells, then: Cells) -> None:
    """Only while the cells hold what the edit left, since the program may have moved rows."""
    if table.items is not rows or rows.lineage is not lineage:
        return
    rows.adopt(rows.frame.native, ())
    for name, (positions, part) in now.items():
        if name not in rows.frame.names or positions[-1] >= len(rows):
            return
        if list(map(text_of, rows.frame.part(name, positions))) != list(map(text_of, part)):
            return
    table.write_frame(then)
