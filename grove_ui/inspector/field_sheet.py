"""Rows of named values, each with its editor: what the Properties and Theme panes share.

Their look is in layouts/inspector/fields.yaml.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.document.spelling import typed_form, value_of
from grove_ui.style.kinds import to_color
from grove_ui.style.types import hex_color

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.document.workspace import EditStep
    from grove_ui.inspector.field_editors import NumberRange, Segment
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.style.tokens import Tokens

_NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_DEAD_ZONE = 3  # pixels that a name is dragged before its number moves


class FieldRow(NamedTuple):
    sheet: FieldSheet
    key: str  # unique among all the rows that show
    name: str
    editor: str = "text"  # or color, switch, choice or segments
    text: str = ""  # as it is written, if `is_set`
    hint: str = ""  # what holds while it is not set
    help: str = ""
    is_set: bool = False
    is_beaten: bool = False  # by something stronger
    is_locked: bool = False
    can_bind: bool = False
    swatch: str = ""
    options: tuple[str, ...] | tuple[Segment, ...] = ()
    numbers: NumberRange | None = None
    takes_text: bool = False
    takes_list: bool = False


class FieldOption(NamedTuple):
    """A completion."""

    label: str
    detail: str = ""
    swatch: str = ""
    icon: str = ""
    is_final: bool = False  # nothing would be typed after it


class FieldOptions(NamedTuple):
    """Any of `options` may replace the text from `start` to the caret."""

    start: int
    options: list[FieldOption]


class FieldSheet:
    """A pane says how a value is written; this handles typing, picking and dragging it."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._gesture: EditStep | None = None
        self._dragged: tuple[float, tuple[float, str]] | None = None  # from an x, and a number
        self._pending: tuple[FieldRow, Any] | None = None
        self._shown_value: Any = None  # the last that was tried and not refused
        self._offered = FieldOptions(0, [])
        self._current = -1
        self._is_typing_for_user = False
        bench.show(completions=[], completing=None, completion=-1, tried=[None, ""])
        bench.on(field=_dispatch)

    # For a pane to supply.

    def refresh(self) -> None:
        raise NotImplementedError

    def _edit(self, step: EditStep, name: str, value: Any) -> Path:
        """None takes the value out. Gives the file."""
        raise NotImplementedError

    def _options(self, row: FieldRow, text: str, caret: int) -> FieldOptions:
        raise NotImplementedError

    def _try(self, name: str, value: Any) -> None:
        """Show a value without saving it. Raises ValueError."""
        self._gesture = self._gesture or self._bench.files.begin(f"Set {name}")
        self._edit(self._gesture, name, value)
        self._gesture.preview()

    def _catch_up(self) -> None:
        """A reload may have come since the rows were read. Raises `EditError`."""
        self.refresh()

    def _first_number(self, row: FieldRow) -> float:
        """Where a drag starts if the value is a word."""
        return 0

    def _show_as_text(self, row: FieldRow | None) -> None:
        """Give one row a text field in place of its editor."""

    # Writing.

    def write(self, name: str, value: Any) -> bool:
        """One step to undo. None resets it. The status bar says how it went."""
        verb = "Reset" if value is None else "Set"

        def save() -> Path:
            self._catch_up()
            with self._bench.files.step(f"{verb} {name}") as step:
                return self._edit(step, name, value)

        self.end_trial()
        return self._bench.attempt(save, f"{verb} {name}")

    @property
    def _is_trying(self) -> bool:
        return self._bench.panel.state["tried"][0] is not None

    def end_trial(self) -> None:
        bench, gesture, self._gesture = self._bench, self._gesture, None
        self._pending = self._shown_value = None
        bench.trial.end()
        bench.show(tried=[None, ""])
        if gesture:
            gesture.cancel()

    def _try_soon(self, row: FieldRow, value: Any) -> None:
        """Once in a frame, however many times the pointer moves, since it may take a reload."""
        if self._pending is None:
            self._bench.panel.post(self._try_pending)
        self._pending = row, value

    def _try_pending(self) -> None:
        pending, self._pending = self._pending, None
        if pending and pending[1] != self._shown_value:
            row, value = pending
            with suppress(ValueError):
                self._try(row.name, value)
                self._shown_value = value
                self._bench.show(tried=[row.key, typed_form(value)])

    def _write_typed(self, row: FieldRow, typed: str) -> bool:
        if typed == row.text or not typed.strip():
            return typed == row.text or not row.is_set or self.write(row.name, None)
        try:
            value = value_of(typed, row.takes_text, row.takes_list)
        except ValueError as error:
            self._bench.say(str(error), is_failure=True)
            return False
        return self.write(row.name, value)

    # What fields.yaml calls, as `field(event, row, "name")`.

    def on_reset(self, event: Event, row: FieldRow) -> None:
        self.write(row.name, None)

    def on_choose(self, event: Event, row: FieldRow) -> None:
        if not self.write(row.name, event.value):
            shown = row.text or row.hint
            event.target.value = shown == "true" if row.editor == "switch" else row.text or None

    def on_press(self, event: Event, row: FieldRow, value: str) -> None:
        self.write(row.name, None if value == row.text else value)

    def on_tint(self, event: Event, row: FieldRow) -> None:
        self._try_soon(row, self._picked(event.value))

    def on_paint(self, event: Event, row: FieldRow) -> None:
        self.write(row.name, self._picked(event.value))

    def on_give_up(self, event: Event, row: FieldRow) -> None:
        self.end_trial()

    def on_bind(self, event: Event, row: FieldRow) -> None:
        whole = next(each for each in event.target.ancestors() if each.type == "field_row")
        self._show_as_text(row)
        self._bench.panel.tree.settle()
        field = next(each for each in whole.walk() if each.id == "typed")
        field.focus()
        if "${" not in field.value:
            self._replace(field, 0, len(field.value), "${}")
            field.select(2, 2)
        self._offer(field, row)

    # Typing.

    def on_submit(self, event: Event, row: FieldRow) -> None:
        self._submit(event.target, row)

    def on_leave(self, event: Event, row: FieldRow) -> None:
        if event.target.value != "${}":
            self._write_typed(row, event.target.value)
        self._finish(event.target, row)

    def on_type(self, event: Event, row: FieldRow) -> None:
        if not self._is_typing_for_user:
            self._offer(event.target, row)

    def on_click(self, event: Event, row: FieldRow) -> None:
        if not (event.current.value or row.is_locked):
            self._offer(event.current, row)

    def on_take(self, event: Event, row: FieldRow, index: int) -> None:
        self._take(self._bench.panel.focused, row, index)

    def on_dismiss(self, event: Event, row: FieldRow) -> None:
        self._close_options()

    def on_key(self, event: Event, row: FieldRow) -> None:
        field, options, key = event.current, self._offered.options, event.value
        step = {"down": 1, "up": -1}.get(event.key or "", 0)
        if row.is_locked or not field.is_editing:
            return
        if options and step:
            self._point_at(
                (self._current + step if self._current >= 0 else min(step, 0)) % len(options)
            )
        elif key == "enter" and self._current >= 0:
            self._take(field, row, self._current)
        elif key == "tab" and options and self._offered.start < field.selection[1]:
            self._take(field, row, max(0, self._current))
        elif key == "escape" and options:
            self._close_options()
        elif key == "escape":
            self._finish(field, row)
            field.stop_editing()
        elif step and row.numbers and (start := self._number_in(row, field.value)):
            self.write(row.name, self._moved(row, start, -step, event))
        elif key in ("down", "ctrl+space"):
            self._offer(field, row)
        else:
            return
        event.stop()

    def _submit(self, field: Any, row: FieldRow) -> None:
        self._close_options()
        if self._write_typed(row, field.value):
            self._finish(field, row)
            if field.is_mounted:
                field.stop_editing()

    def _finish(self, field: Any, row: FieldRow) -> None:
        """The field shows what is written again, be that new or not."""
        self._close_options()
        field.value = row.text
        self._show_as_text(None)
        self.refresh()
        self._bench.panel.tree.settle()

    def _offer(self, field: Any, row: FieldRow) -> None:
        caret = field.selection[1]
        start, options = self._options(row, field.value, caret)
        word = field.value[start:caret].lower()
        found = [each for each in options if word.lstrip("$") in each.label.lower()]
        found = [each for each in found if each.label.startswith("$") or not word.startswith("$")]
        found.sort(key=lambda each: not each.label.lower().lstrip("$").startswith(word.lstrip("$")))
        if re.match(r"[-#.]?\d|#", word) or [each.label for each in found] == [word]:
            found = []
        self._offered = FieldOptions(start, found)
        self._bench.show(completions=found, completing=row.key if found else None)
        self._point_at(-1)

    def _point_at(self, index: int) -> None:
        self._current = index
        self._bench.show(completion=index)
        if index >= 0 and (field := self._bench.panel.focused) and field.parent:
            field.parent["completions"].scroll_to(index)

    def _take(self, field: Any, row: FieldRow, index: int) -> None:
        start, option = self._offered.start, self._offered.options[index]
        self._replace(field, start, field.selection[1], option.label)
        self._close_options()
        if option.label.endswith("/"):
            self._offer(field, row)
        elif option.is_final:
            self._submit(field, row)

    def _replace(self, field: Any, start: int, end: int, text: str) -> None:
        self._is_typing_for_user = True
        field.select(start, end)
        field.insert(text)
        self._is_typing_for_user = False

    def _close_options(self) -> None:
        self._offered = FieldOptions(0, [])
        self._bench.show(completing=None)
        self._point_at(-1)

    # Dragging a number by its name.

    def on_grab(self, event: Event, row: FieldRow) -> None:
        is_free = row.numbers and not row.is_locked and "${" not in row.text
        if is_free and event.button == "left":
            event.stop()
            start = self._number_in(row, row.text) or (self._first_number(row), "")
            self._dragged = event.x, start

    def on_drag(self, event: Event, row: FieldRow) -> None:
        if self._dragged and not event.button:  # the release was lost with the window's focus
            self._dragged = None
            self.end_trial()
        elif self._dragged:
            x, start = self._dragged
            if self._is_trying or abs(event.x - x) >= _DEAD_ZONE:
                self._try_soon(row, self._moved(row, start, round(event.x - x), event))

    def on_drop(self, event: Event, row: FieldRow) -> None:
        dragged, self._dragged = self._dragged, None
        self._try_pending()
        if dragged and self._shown_value is not None:
            self.write(row.name, self._shown_value)

    def _number_in(self, row: FieldRow, text: str) -> tuple[float, str] | None:
        """With its unit. A token stands for its value."""
        text = text or row.hint
        with suppress(ValueError):
            text = str(self._bench.ui.tree.tokens.substitute(text))
        found = _NUMBER.fullmatch(text)
        return (float(found[1]), found[2]) if found else None

    def _moved(self, row: FieldRow, start: tuple[float, str], steps: int, event: Event) -> Any:
        assert row.numbers
        number = row.numbers.moved(start[0], steps * (10 if "shift" in event.modifiers else 1))
        return f"{number}{start[1]}" if start[1] else number

    # Colours.

    def _show_palette(self) -> None:
        """The picker reads tokens in the tool's own theme, so it is given their colours.

        Many share a colour. Spaces after it, as many as a token's number, tell them apart.
        """
        colors = ((name, swatch_of(raw)) for name, raw in self._bench.ui.tree.tokens.items())
        named = enumerate(((name, color) for name, color in colors if color), 1)
        palette = [{"label": f"${name}", "value": color + " " * n} for n, (name, color) in named]
        self._bench.show(palette=palette)

    def _picked(self, color: str) -> str:
        number = len(color) - len(color.rstrip())
        return self._bench.panel.state["palette"][number - 1]["label"] if number else color


def swatch_of(raw: Any) -> str:
    """A text's colour in hex, or nothing."""
    return _hex_of_text(raw) if isinstance(raw, str) and raw else ""


def swatch_in(tokens: Tokens, raw: Any) -> str:
    """The same, for a value that may name a token."""
    with suppress(ValueError):
        return swatch_of(tokens.substitute(raw))
    return ""


@lru_cache(512)  # a refusal is slow, since it looks for a suggestion
def _hex_of_text(text: str) -> str:
    try:
        return hex_color(to_color(text))
    except ValueError:
        return ""


def _dispatch(event: Event, row: FieldRow, name: str, *arguments: Any) -> None:
    getattr(row.sheet, f"on_{name}")(event, row, *arguments)
