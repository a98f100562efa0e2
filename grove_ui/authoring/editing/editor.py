"""Edits a field's text as keys, a pad and an input method ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.authoring.editing import sheet_caret
from grove_ui.authoring.editing.boundaries import backspace_stop, next_grapheme, next_word, snapped
from grove_ui.authoring.editing.draft import Draft
from grove_ui.authoring.editing.edit_keys import COMMANDS, MOVES, VERTICAL, command_for
from grove_ui.authoring.editing.edit_marks import Marks
from grove_ui.authoring.editing.editable import Editable
from grove_ui.authoring.editing.strings import clean
from grove_ui.authoring.queries import content_box
from grove_ui.core.hooks import Commands
from grove_ui.errors import suggest
from grove_ui.keys import Chord
from grove_ui.text.caret import Caret

if TYPE_CHECKING:
    from grove_ui.authoring.editing.sheet import Sheet
    from grove_ui.core.event import Event

# Each erases from the caret to where this movement would take it.
_ERASERS = {
    "backspace": "back", "delete": "forward", "backspace_word": "word_back",
    "delete_word": "word_forward", "backspace_line": "line_start", "delete_line": "line_end",
}  # fmt: skip


def _is_command(event: Event) -> bool:
    """Whether a key that a field has no use for is likely to be one of the program's."""
    if len(event.key) == 1:
        return not event.modifiers.isdisjoint(("ctrl", "meta"))
    return event.key[0] == "f" and event.key[1:].isdigit()


class Editor:
    """Lives as long as its field, so the caret and the history outlast a reload."""

    def __init__(self, field: Editable, text: str) -> None:
        self.field, self.draft = field, Draft(text)
        self.is_active = False
        self.held: tuple[int, int] | None = None  # what a press selected, which a drag extends
        self.marks = Marks(field, self.draft)
        self._column: float | None = None  # the x that up and down keep to

    @property
    def sheet(self) -> Sheet | None:
        view = self.field._text_view
        return view.sheet() if view else None

    # Starting and stopping.

    def start(self) -> None:
        if not self.is_active and self.field.is_mounted:
            self.is_active = True
            self.field.watch("finish", self.finish)
            self.resume()

    def stop(self) -> None:
        if self.is_active:
            field = self.field
            field.check_subject()
            unfinished, self.is_active, self.draft.composition = self.draft.composition, False, ""
            self.pause()
            if field._router.editing is field._element:
                field._router.stop_editing()
            self.enter(unfinished, "typing")
            field.finish()
            field._redraw()

    def finish(self) -> None:
        """End the entry, and go on editing."""
        if self.is_active:
            unfinished, self.draft.composition = self.draft.composition, ""
            self.enter(unfinished, "typing")
            self.field.finish()

    def pause(self) -> None:
        self.marks.stop()
        self.let_go()

    def let_go(self) -> None:
        self.held = None
        self.field.stop_timer("drag selection")

    def resume(self) -> None:
        field = self.field
        if self.is_active:
            if field.read_only and field._router.editing is field._element:
                field._router.stop_editing()
            self.marks.start()
            self._show(by_user=False)

    def _show(self, by_user: bool = True) -> None:
        if self.is_active and self.field.is_mounted:
            self.marks.wake(by_user)
        self.field._redraw()

    # Changes.

    def adopt(self, text: str, amends: bool) -> None:
        """Take the text that the program has given the field."""
        draft = self.draft
        is_all_selected = self.is_active and draft.text and draft.span == (0, len(draft.text))
        (draft.amend if amends else draft.reset)(text)
        if is_all_selected or not (amends or self.is_active):
            draft.select(0 if is_all_selected else len(text), len(text))
        self.draft.is_upstream, self._column = False, None
        self._show(by_user=False)

    def start_afresh(self, text: str) -> None:
        """Take another record's text. Nothing of the last one may come back, by undo either."""
        if self.draft.composition:
            self.draft.composition = ""
            self.field._router.end_composition()
        self.adopt(text, amends=False)

    def select(self, anchor: int, caret: int, upstream: bool = False) -> None:
        if self.draft.composition:
            self.field._router.end_composition()
        self.draft.select(anchor, caret)
        self.draft.is_upstream, self._column = upstream, None
        self._show()

    def enter(self, text: str, run: str | None = None) -> None:
        """Put as much of a text as is allowed in place of the selection."""
        field, (start, end) = self.field, self.draft.span
        room = max(0, field.capacity - len(self.draft.text) + end - start)
        text = field.admitted(clean(text, field.is_multiline))
        if text := text[: snapped(text, room)]:
            self._replace(start, end, text, run)

    def _replace(self, start: int, end: int, text: str, run: str | None = None) -> None:
        if not self.field.read_only:
            before = self.draft.text
            self.draft.replace(start, end, text, run)
            self._edited(before)

    def _edited(self, before: str) -> None:
        field = self.field
        self.draft.is_upstream, self._column = False, None
        self._show()
        if self.draft.text != before:
            field._write(self.draft.text)

    # Commands.

    def perform(self, command: str, extend: bool = False) -> None:
        field, draft = self.field, self.draft
        if command in MOVES:
            self._move(command, extend)
        elif command in _ERASERS:
            self._erase(_ERASERS[command])
        elif command == "select_all":
            self.select(0, len(draft.text))
        elif command in ("copy", "cut"):
            if draft.selected and not field.is_secret:
                field._router.platform.set_clipboard(draft.selected)
                if command == "cut":
                    self._replace(*draft.span, "")
        elif command == "paste":
            self.enter(field._router.platform.get_clipboard())
        elif command in ("undo", "redo"):
            if not field.read_only:
                before = draft.text
                (draft.undo if command == "undo" else draft.redo)()
                self._edited(before)
        elif command == "enter" and field.is_multiline:
            self.enter("\n", "typing")
        elif command in ("enter", "submit"):
            field.submit()
        else:
            raise ValueError(f"unknown editing command {command!r}{suggest(command, COMMANDS)}")

    def _erase(self, toward: str) -> None:
        draft = self.draft
        start, end = draft.span
        if start < end:
            self._replace(start, end, "")
        elif toward == "back":
            self._replace(backspace_stop(draft.text, end), end, "", "erasing")
        else:
            start, end = sorted((start, self._logical(toward).index))
            self._replace(start, end, "", "erasing" if toward == "forward" else None)

    def _move(self, command: str, extend: bool) -> None:
        draft, sheet, column = self.draft, self.sheet, None
        if command in VERTICAL and sheet:
            x, y, _, height = sheet_caret.caret_rect(sheet, self.draft.shown_caret)
            column = x if self._column is None else self._column
            to = self._vertical(sheet, command, column, y + height / 2)
        elif command.endswith(("left", "right")):
            to = self._sideways(sheet, command, extend)
        else:
            to = self._logical(command)
        self.select(draft.anchor if extend else to.index, *to)
        self._column = column

    def _sideways(self, sheet: Sheet | None, command: str, extend: bool) -> Caret:
        direction, (start, end) = 1 if command.endswith("right") else -1, self.draft.span
        is_rtl = sheet is not None and sheet_caret.line_of(sheet, self.draft.shown_caret).rtl
        toward = "forward" if (direction > 0) != is_rtl else "back"
        if command.startswith("word"):
            return self._logical(f"word_{toward}")
        if start < end and not extend:
            return Caret(end if toward == "forward" else start)
        if sheet is None or self.field.is_secret:  # bullets do not tell where graphemes end
            return self._logical(toward)
        return Caret(sheet_caret.step(sheet, self.draft.shown_caret, direction))

    def _vertical(self, sheet: Sheet, command: str, x: float, y: float) -> Caret:
        rows, view = 1, self.field._text_view
        if command.startswith("page") and view:
            rows = max(1, int(content_box(view.widget).height / sheet.row_height) - 1)
        y += sheet.row_height * (rows if command.endswith("down") else -rows)
        found = sheet_caret.caret_at(sheet, x, y)
        if 0 <= y < sheet.row_count * sheet.row_height:
            return found
        return Caret(0 if y < 0 else len(self.draft.text))

    def _logical(self, toward: str) -> Caret:
        text, index = self.draft.text, self.draft.caret
        direction = 1 if toward.endswith(("forward", "end", "down")) else -1
        if toward in ("back", "forward"):
            return Caret(next_grapheme(text, index, direction))
        if toward.startswith("word") and not self.field.is_secret:
            return Caret(next_word(text, index, direction))
        if toward.startswith("line") and (sheet := self.sheet):
            line = sheet_caret.line_of(sheet, self.draft.shown_caret)
            return Caret(line.end, True) if direction > 0 else Caret(line.start)
        return Caret(len(text) if direction > 0 else 0)

    # Events, while it is active.

    def on_key(self, event: Event) -> None:
        found = command_for(Chord(event.key, event.modifiers))
        if found and (self.field.is_multiline or found[0] not in VERTICAL):
            event.stop()
            submits = found[0] == "submit" or (found[0] == "enter" and not self.field.is_multiline)
            if not (submits and event.repeat):
                self.perform(*found)
        elif _is_command(event):
            self.field._tree.shared_service(Commands).prepare()

    def on_navigate(self, event: Event) -> None:
        if event.dx or self.field.is_multiline:
            event.stop()
            self.perform(event.value)

    def on_pad(self, event: Event) -> None:
        if event.button == "x":
            event.stop()
            self.perform("backspace")

    def on_text(self, event: Event) -> None:
        event.stop()
        self.enter(event.text, "typing")

    def on_composition(self, event: Event) -> None:
        event.stop()
        if event.value:
            return  # editing is about to stop, which keeps it
        text = self.draft.composition = clean(event.text, False)
        start = max(0, min(event.caret, len(text)))
        self.draft.clause = start, max(start, min(start + event.length, len(text)))
        self._show()
