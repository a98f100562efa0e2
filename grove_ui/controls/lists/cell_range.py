"""Where a table's cell cursor is, and the range that is selected with it."""

from __future__ import annotations

from grove_ui import Widget
from grove_ui.authoring import (
    has_state,
    laid_out_children,
    layout_box,
    part_name,
)
from grove_ui.controls.lists.table_columns import column_keys
from grove_ui.controls.lists.tabular import Tabular

_OUTSIDE = 8.0  # how far beyond the view a range is drawn, so that its edge is not seen

Box = tuple[float, float, float, float]


class CellRange:
    """The cursor is in the table's current row. A range reaches from the anchor to it."""

    def __init__(self, table: Tabular) -> None:
        self.table = table
        self._column, self._columns = 0, table.shown_columns
        self.anchor: tuple[int, int] | None = None
        self._row: int | None = None  # where the cursor was when the range was made
        self.is_whole = False  # every cell is selected, and the cursor has stayed where it was

    @property
    def column(self) -> int:
        self._follow_columns()
        return self._column

    def _follow_columns(self) -> None:
        """The cursor stays on its field when columns come, go or move. A range is given up."""
        columns = self.table.shown_columns
        if columns is self._columns or not columns:
            return
        old, new, self._columns = column_keys(self._columns), column_keys(columns), columns
        if old and old != new:
            key, self.anchor = old[self._column], None
            self._column = new.index(key) if key in new else min(self._column, len(new) - 1)

    @property
    def is_usable(self) -> bool:
        return bool(self.table.shown_columns) and self.table.can_choose

    @property
    def span(self) -> tuple[range, range] | None:
        """The selected rows and columns."""
        table = self.table
        row, count = table.current_index, len(table.shown_columns)
        if row is None or not count:
            return None
        if row != self._row:  # the rows have moved
            self.anchor = None
        self._follow_columns()
        if self.is_whole:
            return range(len(table.items)), range(count)
        top, left = self.anchor or (row, self.column)
        rows = range(min(top, row), min(max(top, row) + 1, len(table.items)))
        return rows, range(min(left, self.column), min(max(left, self.column) + 1, count))

    def go(self, row: int, column: int, extends: bool = False) -> None:
        table = self.table
        if not self.is_usable:  # a handler has taken the rows away
            return
        row = max(0, min(row, len(table.items) - 1))
        here = table.locate_current(), self.column
        anchor = (self.span and self.anchor) or here if extends else None
        anchor = None if anchor == (row, column) else anchor
        table.scroll_to(row)
        table.choose(row)
        self.anchor, self._row, self.is_whole = anchor, row, False
        self._follow_columns()
        self._column = max(0, min(column, len(table.shown_columns) - 1))
        if self.column < len(table.headings):
            table.reveal_column(self.column)
        self.show()

    def select(self, rows: range, columns: range) -> None:
        """The cursor goes to the first cell."""
        self.table.current_index = self._row = rows[0]
        self.anchor, self._column, self.is_whole = (rows[-1], columns[-1]), columns[0], False
        self.show()

    def _box(self, rows: range, columns: range) -> Box | None:
        table, headings = self.table, self.table.headings
        if columns.stop > len(headings) or not rows:
            return None
        first, last = table.row_box(rows[0]), table.row_box(rows[-1])
        ends = [layout_box(headings[at]) for at in (columns[0], columns[-1])]
        left, right = min(end.x for end in ends), max(end.x + end.width for end in ends)
        edges, beyond = (first.y, last.y + last.height), first.height + last.height + _OUTSIDE
        top, bottom = (max(-beyond, min(y, table.view_size[1] + beyond)) for y in edges)
        return first.x + left, top, right - left, bottom - top

    def cursor_box(self) -> Box | None:
        row = self.table.current_index
        return (
            None
            if row is None
            else self._box(range(row, row + 1), range(self.column, self.column + 1))
        )

    def show(self) -> None:
        table, span = self.table, self.span if self.table.has_cells else None
        is_range = span is not None and len(span[0]) * len(span[1]) > 1
        cursor = self.cursor_box() if span else None
        look = cursor and (*cursor, "focused" if has_state(table, "focus") else "")
        table.publish(cursor=look, cell_range=self._box(*span) if span and is_range else None)
        is_typed = table.editable and table.context.device in ("mouse", "keyboard")
        table.context.take_typing(table, cursor if is_typed else None)

    def index_of(self, cell: Widget) -> tuple[int, int] | None:
        """The row and the column of a child of a row."""
        table, row = self.table, cell.parent
        if row is None or row.parent is not table or (index := table.index_of(row)) is None:
            return None
        cells = [each for each in laid_out_children(row) if part_name(each) != "skipped"]
        first = table.built_columns.start if part_name(row) == "own_row" else 0
        return (index, first + cells.index(cell)) if cell in cells else None

    @property
    def widget(self) -> Widget | None:
        """The one that the cursor is on, if it is in view."""
        table, at = self.table, (self.table.current_index, self.column)
        rows = (row.widget for row in table.built_rows if row.index == at[0])
        return next((c for row in rows for c in row.children if self.index_of(c) == at), None)
