"""A field that lies over a row or a cell while the user types there, and says what was refused."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grove_ui import Event
from grove_ui.authoring import ancestry, is_overlay, owner_of, set_offset, set_style
from grove_ui.authoring.rows import Selectable

_NOTICE_TIME = 5.0
_NOTICE_ROOM = 160.0  # the least width that a notice has to its right

Where = Callable[[], Sequence[float] | None]  # a box in the control's view; None once it has gone


class FieldRequest(NamedTuple):
    text: str
    label: str  # for screen readers
    where: Where
    enter: Callable[[str], str | None]  # takes the new text; returns None, or why it cannot
    go_on: Callable[[int, int], object] | None = None  # to the next cell, after Enter or Tab
    align: str = "start"


class InPlace:
    def __init__(self, control: Selectable) -> None:
        self._control = control
        self.field: Any = None
        self._edit: FieldRequest | None = None
        self._first_text = ""  # as the field has it, which may be without some characters
        self._notice: tuple[str, Where] | None = None

    def open(self, edit: FieldRequest, is_blank: bool = False) -> None:
        """With `is_blank`, what the user types next replaces the text."""
        self.close()
        control, kind = self._control, "text_area" if "\n" in edit.text else "text_input"
        field = self.field = control.context.create(kind, value=edit.text, aria_label=edit.label)
        self._edit, self._first_text = edit, field.value
        control.add(field)
        field.set_state("in-place", True)
        set_style(field, True, position="absolute", left=0, top=0, text_align=edit.align)
        for name in ("key", "submit", "back", "blur", "change"):
            field.on(name, getattr(self, f"_on_{name}"))
        control.watch("finish", self.finish)
        self.show()
        if is_blank:
            field.value = ""
        field.select()
        field.start_editing()

    def close(self) -> None:
        field, self.field, self._edit = self.field, None, None
        self.tell("", lambda: None)
        if field is not None:
            if self._control.is_mounted and self._control.context.focused is field:
                self._control.context.focus(self._control, "restore")
            field.remove()

    def tell(self, text: str, where: Where) -> None:
        """Show a notice beside a box for a while. An empty one takes it away."""
        self._notice = (text[:1].upper() + text[1:], where) if text else None
        if text:
            self._control.start_timer("notice", _NOTICE_TIME, lambda: self.tell("", where))
        self.show()

    def show(self) -> None:
        """Put the field and the notice where their row is now."""
        control, edit = self._control, self._edit
        if edit is not None:
            if (box := edit.where()) is None:
                control.start_timer("lost row", 0, self.close)
            else:
                set_style(self.field, True, width=box[2], min_height=box[3])
                set_offset(self.field, box[0], box[1])
        box = self._notice[1]() if self._notice else None
        if not (self._notice and box and -box[3] <= box[1] <= control.view_size[1]):
            control.publish(notice=None)
            return
        width, height = control.view_size
        left = max(0.0, min(box[0], width - _NOTICE_ROOM))
        is_above = box[1] + box[3] / 2 > height / 2
        top, bottom = (None, height - box[1]) if is_above else (box[1] + box[3], None)
        control.publish(notice=(self._notice[0], left, top, bottom))

    def finish(self, dx: int = 0, dy: int = 0, is_leaving: bool = False) -> None:
        """Enter the text. If it is refused the field stays, unless the focus has left it."""
        edit, field = self._edit, self.field
        if edit is None:
            return
        self._edit = None  # a handler may move the focus, which must not enter it again
        is_new = field.value != self._first_text and edit.where() is not None
        try:
            reason = edit.enter(field.value) if is_new else None
        except BaseException:
            self.close()
            raise
        if self.field is not field:
            return
        if reason is None or is_leaving:
            self.close()
        else:
            self._edit, field.invalid = edit, True
        if reason is not None:
            self.tell(reason, edit.where)
        elif edit.go_on and (dx or dy):
            edit.go_on(dx, dy)

    def _on_key(self, event: Event) -> None:
        step, edit = -1 if "shift" in event.modifiers else 1, self._edit
        is_line_break = self.field.is_multiline and step < 0
        if event.key == "enter" and not is_line_break:
            event.stop()
            if not event.repeat:
                self.finish(0, step)
        elif event.key == "tab" and edit and edit.go_on:
            event.stop()
            self.finish(step, 0)
        elif event.key in ("up", "down") and not self.field.is_multiline:
            event.stop()
            if edit and edit.go_on:
                self.finish(0, 1 if event.key == "down" else -1)

    def _on_submit(self, event: Event) -> None:
        self.finish()

    def _on_back(self, event: Event) -> None:
        event.stop()
        self.close()

    def _on_blur(self, event: Event) -> None:
        """A menu or a dialog only borrows the focus, but a menu bar's commands need the text."""
        top = ancestry(event.related)[-1:]
        if not (top and is_overlay(top[0]) and top[0] is not ancestry(self._control)[-1]):
            self.finish(is_leaving=True)
        elif owner_of(top[0]) is not None:
            self.finish()

    def _on_change(self, event: Event) -> None:
        event.target.invalid = False
        self.tell("", lambda: None)
