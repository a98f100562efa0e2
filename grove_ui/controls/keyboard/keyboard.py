"""The `keyboard` control."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import Control, ancestry, focusables, part_name
from grove_ui.authoring.editing import Field
from grove_ui.controls.keyboard.key_pages import (
    ACCENTS,
    LATIN,
    OTHER_SCRIPTS,
    SHORTCUTS,
    SYMBOLS,
    Page,
    ScreenKey,
    number_page,
    text_page,
)
from grove_ui.controls.keyboard.keyboard_dock import KeyboardDock

_LAYOUTS = LATIN | OTHER_SCRIPTS
_REPEATING = ("backspace", "left", "right")
_OFF, _ONCE, _LOCKED = range(3)  # shift


class Keyboard(Control):
    """Keys on the screen that type into a field, which keeps the focus meanwhile."""

    type = "keyboard"
    takes_focus = False
    part_roles = {"key": "button", "hint": "", "keys": ""}
    look_names = {"keys": (), "columns": 1, "current": None, "shift": _OFF}

    layout = Prop(
        kinds.choice("auto", "number", *_LAYOUTS),
        "auto",
        "Its keys. By default they follow the field and the locale.",
    )

    _field: Field | None = None
    _stops: Sequence[Callable[[], object]] = ()
    _dock: KeyboardDock | None = None  # if it opened by itself
    _page = "letters"  # or "symbols", or "more"
    _shift = _OFF
    _row, _column = 1, 0  # of the pad's cursor; the column outlasts passing over a wide key
    _rows: Page
    _built_for: object = None

    def open_for(self, field: Field) -> None:
        """Show a keyboard from `context.create` above the screen, while a field is edited."""
        self._field = field
        self._dock = dock = self.context.create(KeyboardDock, classes="keyboard-dock", open=True)
        dock.field = field
        dock.add(self)
        dock.add_until_closed()

    def mounted(self) -> None:
        self._stops, self._built_for = (), None
        for moment in ("change", "focus", "device"):
            self.watch(moment, self.sync)
        super().mounted()

    def unmounted(self) -> None:
        self._serve(None)
        super().unmounted()

    def sync(self) -> None:
        field, device = self._field, self.context.device
        if self._dock is None:
            focused = self.context.focused
            field = focused if isinstance(focused, Field) and self._may_serve(focused) else field
            field = field if field is not None and self._may_serve(field) else None
        elif field is None or not (field.is_mounted and self._is_typing) or device == "keyboard":
            field = None
            self._dock.close()
        if field is not self._field or (field is not None and not self._stops):
            self._serve(field)
        self._build()
        is_on = self._is_typing and device == "pad"
        self.publish(current=self._index if is_on else None, shift=self._shift)
        self.set_state("pad", device == "pad")

    # Its field.

    def _may_serve(self, field: Field) -> bool:
        is_near = self.is_shown and field.is_mounted and ancestry(field)[-1] is ancestry(self)[-1]
        is_free = field.screen_keyboard in (None, self) and not field.read_only
        return is_near and is_free and self.is_enabled

    @property
    def _is_typing(self) -> bool:
        return self._field is not None and self._field.is_active and not self._field.read_only

    def _serve(self, field: Field | None) -> None:
        for stop in self._stops:
            stop()
        if self._field is not None and self._field.screen_keyboard is self:
            self._field.screen_keyboard = None
        self._field, self._stops = field, ()
        if field is not None:
            field.screen_keyboard = self
            self._stops = [self.listen(field, n, self._hear) for n in ("pad", "navigate", "accept")]

    # Its keys.

    def _chosen_layout(self) -> str:
        field = self._field
        if self.layout != "auto":
            return str(self.layout)
        if field is not None and field.keyboard_kind == "number":
            return "number"
        language = re.split("[-_]", self.context.locale)[0].lower()
        return language if language in _LAYOUTS else "en"

    def _build(self) -> None:
        field, layout = self._field, self._chosen_layout()
        wanted = field, layout, self._page, bool(self._shift)
        if wanted == self._built_for:
            return
        self._built_for = wanted
        if layout == "number":
            rows = number_page()
        else:
            own, more = _LAYOUTS[layout], LATIN["en"] if layout in OTHER_SCRIPTS else ACCENTS
            letters = {"letters": own, "symbols": SYMBOLS, "more": more}[self._page]
            home = "abc" if layout in LATIN else "".join(sorted(own.replace(" ", "")))[:3]
            labels = {"symbols": "#+=", "more": "abc" if layout in OTHER_SCRIPTS else "àé"}
            labels[self._page] = home
            is_multiline = field is not None and field.is_multiline
            rows = text_page(letters.split(), labels["symbols"], labels["more"], is_multiline)
        self._rows = [[self._cased(key, layout) for key in row] for row in rows]
        self.set_state("number", layout == "number")
        self.publish(keys=tuple(chain(*self._rows)), columns=sum(key.span for key in rows[0]))

    def _cased(self, key: ScreenKey, layout: str) -> ScreenKey:
        """A key in the case that shift asks for, or else in the one that the field takes."""
        if key.command not in ("", "space"):
            return key
        text = " " if key.command else key.text
        upper = "İ" if (text, layout) == ("i", "tr") else text.upper()
        cases = [text, upper if len(upper) == 1 else text][:: -1 if self._shift else 1]
        taken = [each for each in cases if self._field is None or self._field.admitted(each)]
        key = key._replace(disabled=key.disabled or not taken)
        return key if key.command else key._replace(text=(taken or cases)[0])

    @property
    def _place(self) -> tuple[int, int]:
        """The row of the key under the pad's cursor, and its place in that."""
        row = min(self._row, len(self._rows) - 1)
        ends = accumulate(key.span for key in self._rows[row][:-1])
        return row, sum(end <= self._column for end in ends)

    @property
    def _index(self) -> int:
        row, place = self._place
        return sum(map(len, self._rows[:row])) + place

    def _move(self, dx: int, dy: int) -> None:
        row, place = self._place
        self._row, keys = (row + dy) % len(self._rows), self._rows[row]
        if dx:
            self._column = sum(key.span for key in keys[: (place + dx) % len(keys)])
        self.context.cue("focus")

    def _press(self, field: Field, key: ScreenKey) -> None:
        command = key.command
        if key.disabled:
            return
        if command == "shift":
            self._shift = (self._shift + 1) % 3
        elif command in ("symbols", "more"):
            self._page = "letters" if self._page == command else command
        elif command == "done":
            field.stop_editing()
            field.submit()
        elif command in ("", "space"):
            field.insert(" " if command else key.text)
            self._shift = _LOCKED if self._shift == _LOCKED else _OFF
        else:
            field.perform(command)

    # Input.

    def _hear(self, event: Event) -> None:
        """The pad's events go to the field, since that has the focus."""
        field, keys = self._field, list(chain(*self._rows))
        if field is None or event.device != "pad" or event.stopped or not self._is_typing:
            return
        if event.name == "navigate":
            self._move(int(event.dx), int(event.dy))
        elif event.name == "accept":
            self._press(field, keys[self._index])
        elif event.button in SHORTCUTS and not self._is_rebound(event.button):
            event.repeats = SHORTCUTS[event.button] in _REPEATING
            if key := next((key for key in keys if key.button == event.button), None):
                self._press(field, key)
        else:
            return
        event.stop()
        if self.is_mounted:
            self.sync()

    def _is_rebound(self, button: str) -> bool:
        actions = self.context.actions
        return any(f"pad_{button}" in actions.get(name, ()) for name in ("accept", "back"))

    def handle_click(self, event: Event) -> None:
        event.stop()
        if (index := self.part_index("key", event)) is None:
            return
        fields = (each for each in focusables(ancestry(self)[-1]) if isinstance(each, Field))
        if field := self._field or next(filter(self._may_serve, fields), None):
            key = list(chain(*self._rows))[index]
            if not field.is_active:
                field.start_editing()
            self._press(field, key)
            if self.is_mounted:
                self.sync()

    # Screen readers.

    @property
    def aria_name(self) -> str:
        return super().aria_name or "Keyboard"

    @property
    def aria_focus(self) -> Widget | None:
        keys = self.parts("key") if self._is_typing and self.context.device == "pad" else []
        return keys[self._index] if self._index < len(keys) else None

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) != "key":
            return {}
        key = list(chain(*self._rows))[self.parts("key").index(widget)]
        return {"toggled": bool(self._shift)} if key.command == "shift" else {}
