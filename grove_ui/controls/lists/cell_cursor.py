"""Operates a table's cells by pointer, keys and pad."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from grove_ui import Event, limits
from grove_ui.authoring import (
    Chord,
    layout_box,
    local_point,
)
from grove_ui.authoring.editing import command_for
from grove_ui.controls.lists.cell_commands import CellCommands

_SCROLL_INTERVAL = 0.05  # while a range is dragged past the edge
_STEPS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "word_left": (-limits.LENGTH, 0), "word_right": (limits.LENGTH, 0),
}  # fmt: skip


class CellCursor(CellCommands):
    """Each `on_` method returns whether it took the event."""

    _is_held = False  # by the mouse
    _is_extending = False  # by a pad, which has no Shift

    def _cell_at(self, event: Event) -> tuple[int, int]:
        headings = self.table.headings
        beside = [
            max(-x, x - layout_box(heading).width)
            for heading in headings
            for x in local_point(heading, event.x, event.y)[:1]
        ]
        return self.table.row_near(event.x, event.y)[0], beside.index(min(beside)) if beside else 0

    def on_press(self, event: Event) -> bool:
        is_plain = event.modifiers <= {"shift"} and not self.table.can_reorder
        if event.device != "mouse" or event.button != "left" or not is_plain:
            return False
        self.table.check_subject()
        self.go(*self._cell_at(event), "shift" in event.modifiers)
        self._is_held = True
        return True

    def on_pointer_move(self, event: Event) -> bool:
        if self._is_held and self.is_usable:
            if (cell := self._cell_at(event)) != (self.table.current_index, self.column):
                self.go(*cell, extends=True)
            again = partial(self.on_pointer_move, event)  # the rows may scroll under the pointer
            self.table.start_timer("drag range", _SCROLL_INTERVAL, again)
        return self._is_held and self.anchor is not None

    def let_go(self) -> None:
        self._is_held = False
        self.table.stop_timer("drag range")

    def on_click(self, event: Event) -> bool:
        if not event.modifiers <= {"shift"}:
            return False
        cell, here = self._cell_at(event), (self.table.current_index, self.column)
        if event.device == "touch" and event.clicks == 1 and cell == here and self.edit():
            return True
        self.go(*cell, "shift" in event.modifiers)
        return True

    def on_right_click(self, event: Event) -> bool:
        table, span = self.table, self.span
        if event.device in ("mouse", "touch"):
            row, column = self._cell_at(event)
            if span is None or row not in span[0] or column not in span[1]:
                table.context.focus(table, "pointer")
                self.go(row, column)
        if not self.is_usable:  # a handler has taken the rows away
            return False
        is_same_cell = self.cell_check()

        def perform(name: str) -> None:
            """The record may go while the menu is open, and its neighbour must not suffer."""
            if name in ("copy", "select_all") or is_same_cell():
                self.perform(name)

        commands: Sequence[str] = ["Copy", "Select all"]
        if table.editable:
            commands = ["Cut", "Copy", "Paste", "Delete", "Select all"]
        names = {english: english.lower().replace(" ", "_") for english in commands}
        table.offer_menu(
            event,
            [(f"edit.{name}", text, partial(perform, name)) for text, name in names.items()],
        )
        return False

    def on_navigate(self, event: Event) -> bool:
        table = self.table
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
        if event.button == "x" and not self.table.can_reorder:
            self._is_extending = not self._is_extending
            return True
        if event.button in ("b", "y"):
            self._is_extending = False
        return event.button == "b" and self._collapse()

    def _collapse(self) -> bool:
        had_range = self.span is not None and (self.anchor is not None or self.is_whole)
        self.anchor, self.is_whole = None, False
        self.show()
        return had_range

    def on_key(self, event: Event) -> bool:
        table, held = self.table, event.modifiers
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
        if self.edit(is_typed) and is_typed and (field := self.table.in_place.field):
            field.insert(event.text)
        return True
