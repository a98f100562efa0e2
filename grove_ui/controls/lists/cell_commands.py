"""What can be done to a table's selected cells: editing, emptying, copying and pasting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from grove_ui import limits
from grove_ui.controls.lists.cell_data import CellChange, CellData
from grove_ui.controls.lists.cell_range import Box, CellRange
from grove_ui.controls.lists.in_place import FieldRequest
from grove_ui.controls.lists.tab_separated import read_cells, text_of, write_cells

_MOST_CHOICES = 30  # in a menu; a longer list is typed


class CellCommands(CellRange):
    def _tell(self, text: str) -> None:
        self.table.in_place.tell(text, self.cursor_box)

    def _too_many(self, most: int) -> str:
        english = "That is more than {count:,} cells"
        return self.table.context.translate("table.too_many", english, count=most)

    def _enter(
        self, rows: range, columns: range, text: Callable[[int, int], str | None]
    ) -> str | None:
        """Give each cell its text, by its offset in the range. Returns None, or why not."""
        table, data = self.table, CellData(self.table)
        translate, is_alone = table.context.translate, len(rows) * len(columns) == 1
        if len(rows) * len(columns) > limits.CELLS_CHANGED:
            return self._too_many(limits.CELLS_CHANGED)
        places, changes = list[int](), list[CellChange]()
        is_writable = {at: data.can_write(table.shown_columns[at]) for at in columns}
        for row, item in zip(rows, data.items(rows), strict=True):
            for at in columns:
                column = table.shown_columns[at]
                try:
                    change = data.change(row, item, column, text(row - rows[0], at - columns[0]))
                    if change and not is_writable[at]:
                        raise ValueError(translate("table.read_only", "this column is read-only"))
                except ValueError as error:
                    cause = str(error)
                    where = {"column": column.title, "row": row + 1, "cause": cause}
                    message = translate("table.refused", "{column}, row {row}: {cause}", **where)
                    return cause if is_alone else message
                if change:
                    places.append(row)
                    changes.append(change)
        return self._apply(data, places, changes) if changes else None

    def _apply(self, data: CellData, rows: list[int], changes: list[CellChange]) -> str | None:
        table, told = self.table, tuple(changes)
        details = {"item": changes[0].item, "field": changes[0].field}
        if (reason := table.ask_about(set(rows), "edit_request", told, **details)) is not None:
            return reason
        with table.row_data.step(table.context.translate("table.edit", "Edit")):
            if table.writes:
                try:
                    data.write(rows, changes)
                except Exception as error:  # the setters and the frame's library are the program's
                    return str(error).partition("\n")[0][:200] or type(error).__name__
                table.cells_written(changes)
            table.emit("edit", told, **details)
        return None

    def cell_check(self) -> Callable[[], bool]:
        """A test of whether the cursor is still on the cell that it is on now."""
        table, row = self.table, self.table.locate_current()
        value, is_same_record = table.value_at(row), CellData(table).record_check(row)

        def fields() -> list[Any]:
            return [each.field for each in table.shown_columns[self.column : self.column + 1]]

        field = fields()
        return lambda: table.is_current(value) and fields() == field and is_same_record()

    def edit(self, is_blank: bool = False) -> bool:
        """Open a field on the cell; or turn a flag, or offer its choices. False if it is fixed."""
        table, data = self.table, CellData(self.table)
        self.go(table.locate_current(), self.column)
        if not self.is_usable or (row := table.current_index) is None:
            return False
        column = table.shown_columns[self.column]
        if not data.can_write(column):
            return False

        is_same_cell = self.cell_check()

        def where() -> Box | None:
            return self.cursor_box() if is_same_cell() else None

        def enter(text: str) -> str | None:
            span = self.span if where() else None
            return None if span is None else self._enter(*span, lambda *_: text)

        def pick(choice: Any) -> None:
            self._tell(enter(text_of(choice)) or "")

        held = data.read(range(row, row + 1), [column])[0][0]
        try:
            choices = () if is_blank else data.choices(row, column)
        except ValueError as error:
            self._tell(str(error))
            return True
        if list(map(type, choices)) == [bool, bool]:
            pick(not held)
        elif 0 < len(choices) <= _MOST_CHOICES and (box := self.cursor_box()):
            corner = table.bounds.x + box[0], table.bounds.y + box[1] + box[3]
            table.context.show_menu(
                table, corner, [(text_of(each), partial(pick, each)) for each in choices]
            )
        else:
            edit = FieldRequest(text_of(held), column.title, where, enter, self._step, column.align)
            table.in_place.open(edit, is_blank)
        return True

    def _step(self, dx: int, dy: int) -> None:
        """On from a cell that was edited. Tab goes round the ends of rows."""
        table = self.table
        if self.is_usable:
            count = len(table.shown_columns)
            row, column = divmod((table.locate_current() + dy) * count + self.column + dx, count)
            if 0 <= row < len(table.items):
                self.go(row, column)

    def perform(self, command: str) -> None:
        table = self.table
        if not self.is_usable:
            return
        table.locate_current()
        span = self.span
        assert span is not None
        rows, columns = span
        if command == "select_all":
            self.is_whole = True
            self.show()
        elif command in ("copy", "cut") and len(rows) * len(columns) > limits.CELLS_COPIED:
            self._tell(self._too_many(limits.CELLS_COPIED))
        elif command in ("copy", "cut"):
            values = CellData(table).read(rows, table.shown_columns[columns.start : columns.stop])
            table.context.clipboard = write_cells(zip(*values, strict=True))
            if command == "cut":
                self.perform("delete")
        elif table.editable and command == "paste":
            self._tell(self._paste(rows, columns) or "")
        elif table.editable:
            self._tell(self._enter(rows, columns, lambda *_: None) or "")

    def _paste(self, rows: range, columns: range) -> str | None:
        """As in a spreadsheet, the cells are repeated over a range that is a multiple of them."""
        table = self.table
        block = read_cells(table.context.clipboard, limits.CELLS_CHANGED)
        if not block:
            return None
        height, width = len(block), max(map(len, block))
        if height * width > limits.CELLS_CHANGED:
            return self._too_many(limits.CELLS_CHANGED)
        rows = range(rows.start, rows.start + height) if len(rows) % height else rows
        columns = range(columns.start, columns.start + width) if len(columns) % width else columns
        if rows.stop > len(table.items) or columns.stop > len(table.shown_columns):
            english = "{rows} × {columns} cells do not fit here"
            return table.context.translate("table.no_room", english, rows=height, columns=width)
        for line in block:
            line += [None] * (width - len(line))
        self.select(rows, columns)
        return self._enter(rows, columns, lambda down, across: block[down % height][across % width])
