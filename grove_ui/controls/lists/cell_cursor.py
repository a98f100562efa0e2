"""A table's cell cursor and range: moving them, editing there, and the clipboard."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grove_ui import Event, Widget, limits
from grove_ui.authoring import (
    Chord,
    has_state,
    laid_out_children,
    layout_box,
    local_point,
    part_name,
)
from grove_ui.authoring.editing import command_for
from grove_ui.controls.lists.cell_data import CellChange, CellData
from grove_ui.controls.lists.in_place import FieldRequest
from grove_ui.controls.lists.tab_separated import read_cells, text_of, write_cells
from grove_ui.controls.lists.tabular import Tabular

_SCROLL_INTERVAL = 0.05  # while a range is dragged past the edge
_MOST_CHOICES = 30  # in a menu; a longer list is typed
_OUTSIDE = 8.0  # how far beyond the view a range is drawn, so that its edge is not seen
_STEPS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "word_left": (-limits.LENGTH, 0), "word_right": (limits.LENGTH, 0),
}  # fmt: skip

Box = tuple[float, float, float, float]


class CellCursor:
    """The cursor is in the table's current row. A range reaches from the anchor to it."""

    def __init__(self, table: Tabular) -> None:
        self._table = table
        self.column = 0
        self._anchor: tuple[int, int] | None = None
        self._row: int | None = None  # where the cursor was when the range was made
        self._is_whole = False  # every cell is selected, and the cursor has stayed where it was
        self._is_held = False  # by the mouse
        self._is_extending = False  # by a pad, which has no Shift

    # Where it is.

    @property
    def is_usable(self) -> bool:
        return bool(self._table.shown_columns) and self._table.can_choose

    @property
    def span(self) -> tuple[range, range] | None:
        """The selected rows and columns."""
        table = self._table
        row, count = table.current_index, len(table.shown_columns)
        if row is None or not count:
            return None
        if row != self._row:  # the rows have moved
            self._anchor = None
        self.column = min(self.column, count - 1)
        if self._is_whole:
            return range(len(table.items)), range(count)
        top, left = self._anchor or (row, self.column)
        rows = range(min(top, row), min(max(top, row) + 1, len(table.items)))
        return rows, range(min(left, self.column), min(max(left, self.column) + 1, count))

    def go(self, row: int, column: int, extends: bool = False) -> None:
        table = self._table
        row = max(0, min(row, len(table.items) - 1))
        here = table.locate_current(), self.column
        anchor = (self.span and self._anchor) or here if extends else None
        anchor = None if anchor == (row, column) else anchor
        table.scroll_to(row)
        table.choose(row)
        self._anchor, self._row, self._is_whole = anchor, row, False
        self.column = max(0, min(column, len(table.shown_columns) - 1))
        if self.column < len(table.headings):
            table.reveal_column(self.column)
        self.show()

    def select(self, rows: range, columns: range) -> None:
        """The cursor goes to the first cell."""
        self._table.current_index = self._row = rows[0]
        self._anchor, self.column, self._is_whole = (rows[-1], columns[-1]), columns[0], False
        self.show()

    def _box(self, rows: range, columns: range) -> Box | None:
        table, headings = self._table, self._table.headings
        if columns.stop > len(headings) or not rows:
            return None
        first, last = table.row_box(rows[0]), table.row_box(rows[-1])
        ends = [layout_box(headings[at]) for at in (columns[0], columns[-1])]
        left, right = min(end.x for end in ends), max(end.x + end.width for end in ends)
        edges, beyond = (first.y, last.y + last.height), first.height + last.height + _OUTSIDE
        top, bottom = (max(-beyond, min(y, table.view_size[1] + beyond)) for y in edges)
        return first.x + left, top, right - left, bottom - top

    def _cursor_box(self) -> Box | None:
        row = self._table.current_index
        return (
            None
            if row is None
            else self._box(range(row, row + 1), range(self.column, self.column + 1))
        )

    def show(self) -> None:
        table, span = self._table, self.span if self._table.has_cells else None
        is_range = span is not None and len(span[0]) * len(span[1]) > 1
        cursor = self._cursor_box() if span else None
        look = cursor and (*cursor, "focused" if has_state(table, "focus") else "")
        table.publish(cursor=look, cell_range=self._box(*span) if span and is_range else None)
        is_typed = table.editable and table.context.device in ("mouse", "keyboard")
        table.context.take_typing(table, cursor if is_typed else None)

    def index_of(self, cell: Widget) -> tuple[int, int] | None:
        """The row and the column of a child of a row."""
        table, row = self._table, cell.parent
        if row is None or row.parent is not table or (index := table.index_of(row)) is None:
            return None
        cells = [each for each in laid_out_children(row) if part_name(each) != "skipped"]
        first = table.first_built if part_name(row) == "own_row" else 0
        return (index, first + cells.index(cell)) if cell in cells else None

    @property
    def widget(self) -> Widget | None:
        """The one that the cursor is on, if it is in view."""
        table, at = self._table, (self._table.current_index, self.column)
        rows = (row.widget for row in table.built_rows if row.index == at[0])
        return next((c for row in rows for c in row.children if self.index_of(c) == at), None)

    # Changing cells.

    def _tell(self, text: str) -> None:
        self._table.in_place.tell(text, self._cursor_box)

    def _too_many(self, most: int) -> str:
        english = "That is more than {count:,} cells"
        return self._table.context.translate("table.too_many", english, count=most)

    def _enter(
        self, rows: range, columns: range, text: Callable[[int, int], str | None]
    ) -> str | None:
        """Give each cell its text, by its offset in the range. Returns None, or why not."""
        table, data = self._table, CellData(self._table)
        translate, is_alone = table.context.translate, len(rows) * len(columns) == 1
        if len(rows) * len(columns) > limits.CELLS_CHANGED:
            return self._too_many(limits.CELLS_CHANGED)
        places, changes = list[int](), list[CellChange]()
        for row, item in zip(rows, data.items(rows), strict=True):
            for at in columns:
                column = table.shown_columns[at]
                try:
                    change = data.change(row, item, column, text(row - rows[0], at - columns[0]))
                    if change and not data.can_write(column):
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
        table, told = self._table, tuple(changes)
        details = {"item": changes[0].item, "field": changes[0].field}
        if (reason := table.ask("edit_request", told, **details)) is not None:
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

    def edit(self, is_blank: bool = False) -> bool:
        """Open a field on the cell; or turn a flag, or offer its choices. False if it is fixed."""
        table, data = self._table, CellData(self._table)
        self.go(table.locate_current(), self.column)
        if not self.is_usable or (row := table.current_index) is None:
            return False
        column, value = table.shown_columns[self.column], table.value_at(row)
        if not data.can_write(column):
            return False

        def where() -> Box | None:
            columns = table.shown_columns[self.column : self.column + 1]
            is_there = table.is_current(value) and [c.field for c in columns] == [column.field]
            return self._cursor_box() if is_there else None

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
        elif 0 < len(choices) <= _MOST_CHOICES and (box := self._cursor_box()):
            corner = table.bounds.x + box[0], table.bounds.y + box[1] + box[3]
            table.context.show_menu(
                corner, [(text_of(each), partial(pick, each)) for each in choices]
            )
        else:
            edit = FieldRequest(text_of(held), column.title, where, enter, self._step, column.align)
            table.in_place.open(edit, is_blank)
        return True

    def _step(self, dx: int, dy: int) -> None:
        """On from a cell that was edited. Tab goes round the ends of rows."""
        table = self._table
        if self.is_usable:
            count = len(table.shown_columns)
            row, column = divmod((table.locate_current() + dy) * count + self.column + dx, count)
            if 0 <= row < len(table.items):
                self.go(row, column)

    def perform(self, command: str) -> None:
        table = self._table
        if not self.is_usable:
            return
        table.locate_current()
        span = self.span
        assert span is not None
        rows, columns = span
        if command == "select_all":
            self._is_whole = True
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
        table = self._table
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

    # Input. Each returns whether it took the event.

    def _cell_at(self, event: Event) -> tuple[int, int]:
        headings = self._table.headings
        beside = [
            max(-x, x - layout_box(heading).width)
            for heading in headings
            for x in local_point(heading, event.x, event.y)[:1]
        ]
        return self._table.row_near(event.x, event.y)[0], beside.index(min(beside)) if beside else 0

    def on_press(self, event: Event) -> bool:
        is_plain = event.modifiers <= {"shift"} and not self._table.can_reorder
        if event.device != "mouse" or event.button != "left" or not is_plain:
            return False
        self.go(*self._cell_at(event), "shift" in event.modifiers)
        self._is_held = True
        return True

    def on_pointer_move(self, event: Event) -> bool:
        if self._is_held and self.is_usable:
            if (cell := self._cell_at(event)) != (self._table.current_index, self.column):
                self.go(*cell, extends=True)
            again = partial(self.on_pointer_move, event)  # the rows may scroll under the pointer
            self._table.start_timer("drag range", _SCROLL_INTERVAL, again)
        return self._is_held and self._anchor is not None

    def let_go(self) -> None:
        self._is_held = False
        self._table.stop_timer("drag range")

    def on_click(self, event: Event) -> bool:
        if not event.modifiers <= {"shift"}:
            return False
        cell, here = self._cell_at(event), (self._table.current_index, self.column)
        if event.device == "touch" and event.clicks == 1 and cell == here and self.edit():
            return True
        self.go(*cell, "shift" in event.modifiers)
        return True

    def on_right_click(self, event: Event) -> bool:
        table, span = self._table, self.span
        if event.device in ("mouse", "touch"):
            row, column = self._cell_at(event)
            if span is None or row not in span[0] or column not in span[1]:
                table.context.focus(table, "pointer")
                self.go(row, column)
        commands: Sequence[str] = ["Copy", "Select all"]
        if table.editable:
            commands = ["Cut", "Copy", "Paste", "Delete", "Select all"]
        names = {english: english.lower().replace(" ", "_") for english in commands}
        table.offer_menu(
            event,
            [(f"edit.{name}", text, partial(self.perform, name)) for text, name in names.items()],
        )
        return False

    def on_navigate(self, event: Event) -> bool:
        table = self._table
        row, column = (
            table.locate_current() + int(event.dy),
            self.column + table.step_of(event, False),
        )
        is_inside = 0 <= row < len(table.items) and 0 <= column < len(table.shown_columns)
        if is_inside:
            table.context.cue("focus")
            self.go(row, column, self._is_extending and event.device == "pad")
        return is_inside

    def on_pad(self, event: Event) -> bool:
        """X starts and ends a range, and B gives it up."""
        self.show()
        if event.button == "x" and not self._table.can_reorder:
            self._is_extending = not self._is_extending
            return True
        if event.button in ("b", "y"):
            self._is_extending = False
        return event.button == "b" and self._collapse()

    def _collapse(self) -> bool:
        had_range = self.span is not None and (self._anchor is not None or self._is_whole)
        self._anchor, self._is_whole = None, False
        self.show()
        return had_range

    def on_key(self, event: Event) -> bool:
        table, held = self._table, event.modifiers
        row, last = table.locate_current(), len(table.items) - 1
        self.show()  # typing is now wanted, even if a pad brought the focus here
        command, extends = command_for(Chord(event.key, held)) or ("", "shift" in held)
        page = max(1, len(table.built_rows) - 2)
        far = len(table.shown_columns)
        targets = {
            "line_start": (row, 0), "line_end": (row, far),
            "text_start": (0, 0), "text_end": (last, far),
            "page_up": (row - page, self.column), "page_down": (row + page, self.column),
        }  # fmt: skip
        if event.key in ("up", "down") and held & {"ctrl", "meta"}:
            self.go(last * (event.key == "down"), self.column, extends)
        elif command in targets:
            self.go(*targets[command], extends)
        elif command in _STEPS and held:
            dx, dy = _STEPS[command]
            self.go(row + dy, self.column + int(-dx if table.is_rtl else dx), extends)
        elif command in ("copy", "cut", "paste", "select_all", "delete", "backspace"):
            self.perform(command)
        elif event.key == "f2":
            return self.edit()
        elif event.key == "escape" and not self._collapse():
            table.context.take_typing(table, None)  # or Escape would only end that
            table.start_timer("type again", 0, self.show)
            return False
        else:
            return event.key == "escape"
        return True

    def on_text(self, event: Event) -> bool:
        """Typing replaces what is in the cell, and a space edits it as Enter does."""
        is_typed = event.text != " "
        if self.edit(is_typed) and is_typed and (field := self._table.in_place.field):
            field.insert(event.text)
        return True
