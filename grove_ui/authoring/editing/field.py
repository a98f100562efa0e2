"""The base of every control that the user types in.

A field that nobody has touched only shows its text. Its `Editor` is made on first use.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui.authoring.editing.editable import Editable
from grove_ui.authoring.editing.text_view import TextViewElement
from grove_ui.authoring.queries import has_state, is_overlay
from grove_ui.bindings.values import same
from grove_ui.core.committing import Outcome
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import BOOLEAN, TEXT, choice

if TYPE_CHECKING:
    from grove_ui.authoring.editing.edit_pointer import Pointing
    from grove_ui.authoring.editing.editor import Editor
    from grove_ui.authoring.editing.sheet import Sheet
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget
    from grove_ui.text.caret import Rect

_BULLET = "•"


class Entry:
    """What the user is typing. It is shown in place of the value until it is finished."""

    def __init__(self, value: Any) -> None:
        self.before = value  # what the value goes back to while the text stands for none
        self.left = value  # the value after the last edit, in the form that the program gave it
        self.is_refused = False


class Field(Editable):
    """A subclass says how `value` becomes text, in `text_of_value`, and back, in `take_text`."""

    aria_role = "text_input"
    look_names: ClassVar[Mapping[str, Any]] = {
        "empty": False, "active": False, "caret": (0.0, 0.0, 0.0), "blink": 1,
        "selection": (), "underlines": (),
    }  # fmt: skip
    takes_focus = True
    shows_refusals = True

    value: Any  # a prop of each subclass
    placeholder = Prop(TEXT, "", "A hint that shows while it is empty.")
    required = Prop(BOOLEAN, False, "Whether it is invalid while empty.")
    invalid = Prop(BOOLEAN, False, "True marks it invalid, for a rule of your own.")
    keyboard = Prop(
        choice("auto", "text", "number", "none"), "auto", "The on-screen keyboard that a pad gets."
    )
    on_submit = HandlerProp("Enter was pressed while it is valid.")
    on_validity = HandlerProp("It became valid or invalid. `value` says which.")

    screen_keyboard: Any = None  # the `keyboard` that types into it
    has_had_secret = False  # a password stays out of `ui.history` even while it is shown

    _pointing: Pointing | None = None
    _editor: Editor | None = None
    _entry: Entry | None = None
    _is_writing = False  # the user's edit is on its way to `value`
    _was_tried = False  # the user has changed or submitted it
    _was_valid: bool | None = None

    # For subclasses.

    def text_of_value(self) -> str:
        raise NotImplementedError

    def take_text(self, text: str, entry: Entry) -> None:
        """The user has edited the text: `offer` what it stands for."""
        raise NotImplementedError

    def finish_text(self, text: str, entry: Entry) -> bool:
        """The user has submitted the text, or has stopped editing. False keeps it on show."""
        return not entry.is_refused

    def outlasts_program(self) -> bool:
        """The program has changed the value. Whether an entry stays all the same."""
        return False

    def offer(self, value: Any, entry: Entry) -> Outcome:
        """Commit a value. If it is refused, what an earlier keystroke wrote is taken back."""
        outcome = Outcome() if same(value, self.value) else self.commit(value)
        entry.is_refused = outcome.is_refused
        if outcome.is_refused:
            self.take_back(entry)
        return outcome

    def take_back(self, entry: Entry) -> None:
        """Commit the value from before the entry began."""
        if entry is self._entry and not same(entry.before, self.value):
            self.commit(entry.before)

    def drop_entry(self) -> None:
        """Show the value again in place of what is being typed."""
        self._entry = None

    @property
    def has_entry(self) -> bool:
        return self._entry is not None

    def approves(self, text: str) -> bool:
        """Whether a text that is not empty is valid."""
        return True

    def _scroll_text(
        self, view: TextViewElement, sheet: Sheet, caret: Rect | None
    ) -> tuple[float, float]:
        """Where the text's corner belongs, so that it shows `caret` if there is one."""
        if not self.is_active:
            return 0.0, 0.0
        x = self._text_origin[0]
        if caret is not None:
            x = max(-caret[0], min(x, sheet.width - caret[0]))
        beyond = max(0.0, sheet.widest - sheet.width)
        return max(0.0, min(x, beyond)) if sheet.flow.rtl else max(-beyond, min(x, 0.0)), 0.0

    # For its editor and its view.

    @property
    def _used_editor(self) -> Editor:
        """Its editor, made if need be and up to date with the value."""
        if self._editor is None:
            from grove_ui.authoring.editing.editor import Editor

            self._editor = Editor(self, self.text_of_value())
        elif not self.is_mounted:
            self._catch_up()
        if not self._is_writing:
            self.check_subject()
        return self._editor

    @property
    def has_own_state(self) -> bool:
        return self._editor is not None or self._was_tried

    @property
    def typed_text(self) -> str:
        return self._editor.draft.text if self._editor else self.text_of_value()

    @property
    def shown_text(self) -> str:
        """What is drawn: with any composition, and masked if it is secret."""
        text = self._editor.draft.composed_text if self._editor else self.text_of_value()
        return _BULLET * len(text) if self.is_secret else text

    def _place_text(self, view: TextViewElement, sheet: Sheet) -> tuple[float, float]:
        editor = self._editor if self.is_active else None
        caret = editor.marks.caret_to_reveal(sheet) if editor else None
        self._text_origin = self._scroll_text(view, sheet, caret)
        if editor:
            editor.marks.publish(view, sheet)
        return self._text_origin

    def _redraw(self) -> None:
        self.publish(empty=not self.shown_text, active=self.is_active)
        if view := self._text_view:
            view.request_paint()

    def _write(self, text: str) -> None:
        """Pass on the user's edit."""
        self._was_tried = True
        if self.is_mounted:
            entry = self._entry = self._entry or Entry(self.value)
            self.begin_edit()
            with self._writing(entry):
                self.take_text(text, entry)
            if not self.is_active:  # the program has inserted it
                self.end_edit()

    def finish(self) -> None:
        """End the entry, so that the field shows its value again."""
        if self._entry is not None and not self._is_writing:
            self.check_subject()
        if entry := self._entry:
            with self._writing(entry):
                if not self.is_mounted or self.finish_text(self.typed_text, entry):
                    self._entry = None
        if self._editor is not None and not self._is_writing:
            self.end_edit()

    @contextmanager
    def _writing(self, entry: Entry) -> Iterator[None]:
        """What the value becomes in here is an echo of the entry, and not news from the program."""
        was_writing, self._is_writing = self._is_writing, True
        try:
            yield
        finally:
            self._is_writing, entry.left = was_writing, self.value
            self._catch_up(amends=True)
            if self.is_mounted:
                self.sync()

    def _catch_up(self, amends: bool = False) -> None:
        """Show the value, unless an entry stands in for it. `amends` keeps the undo history."""
        if self._editor is None or self._is_writing:
            return
        entry = self._entry
        if entry is not None and same(entry.left, self.value):
            return
        text = self.text_of_value()
        is_new = text != self._editor.draft.text
        if entry and not amends and self.outlasts_program():
            entry.before = entry.left = self.value
            return
        self._entry = None
        if is_new:
            self._editor.adopt(text, amends)
            self._was_tried = amends

    # For everyone.

    @property
    def is_active(self) -> bool:
        """Whether it has a caret. A read-only field has one without being edited."""
        return self._editor is not None and self._editor.is_active

    @property
    def is_editing(self) -> bool:
        return has_state(self, "editing")

    @property
    def is_valid(self) -> bool:
        text = self.typed_text
        if self.invalid or (self._entry is not None and self._entry.is_refused):
            return False
        return self.approves(text) if text else not self.required

    @property
    def selection(self) -> tuple[int, int]:
        """The indices of the selected text, in order. They are equal if there is only a caret."""
        return self._used_editor.draft.span

    def select(self, start: int = 0, end: int | None = None) -> None:
        """Select from `start` to `end`, where the caret goes. By default, select everything."""
        self._used_editor.select(start, len(self.typed_text) if end is None else end)

    def insert(self, text: str) -> None:
        """Enter text in place of the selection, as if the user had pasted it."""
        self._used_editor.enter(text)

    def perform(self, command: str) -> None:
        """Do what a key would, such as "copy", "paste", "undo" or "backspace"."""
        self._used_editor.perform(command)

    def start_editing(self) -> None:
        """Take the focus and show the caret."""
        if self.context.focus(self):
            self._used_editor.start()
            self._open_keyboard()

    @property
    def keyboard_kind(self) -> str:
        usual = "number" if self.aria_role == "spin_button" else "text"
        return usual if self.keyboard == "auto" else str(self.keyboard)

    def _open_keyboard(self) -> bool:
        """If the player has a pad, and no other way to type. Returns whether it did."""
        router = self._router
        is_wanted = router.device == "pad" and router.opens_keyboard and self.keyboard != "none"
        if not (is_wanted and self.is_editing and self.screen_keyboard is None):
            return False
        self.context.create("keyboard").open_for(self)
        return True

    def stop_editing(self) -> None:
        """Put the caret away, and keep the focus."""
        if self._editor:
            self._editor.stop()

    def focus(self) -> None:
        super().focus()
        if has_state(self, "focus") and self._router.device != "pad":
            self._used_editor.start()

    def submit(self) -> None:
        """Send `submit` if it is valid, or else show that it is not."""
        self.finish()
        self._was_tried = True
        self.sync()
        if self.is_valid and self.is_mounted:
            self.emit("submit", self.value)

    @property
    def aria_name(self) -> str:
        return str(self.aria_label or self.placeholder or self.tooltip)

    @property
    def aria_value(self) -> str:
        return self.shown_text

    @property
    def aria_focus(self) -> Widget | None:
        return self.screen_keyboard.aria_focus if self.screen_keyboard else None

    # Hooks.

    def sync(self) -> None:
        if self.is_secret:
            self.has_had_secret = True
            self._element.forbid_reuse()
        if self._is_writing:
            return
        self._catch_up()
        is_valid = self.is_valid
        is_due = self._was_tried or self.invalid or self.typed_text  # no blame for a blank form
        self.set_state("invalid", is_due and not is_valid)
        self.set_state("read-only", self.read_only)
        self._redraw()
        was_valid, self._was_valid = self._was_valid, is_valid
        if was_valid is not None and was_valid != is_valid:
            self.emit("validity", is_valid)

    def mounted(self) -> None:
        super().mounted()
        if any("validity" in template.handlers for template in self._element.templates):
            self._element.forbid_reuse()  # or another item's text would pass for a change
        if self._editor:
            self._used_editor.resume()

    def subject_changed(self) -> None:
        self._entry, self._was_tried = None, False
        if self._editor:
            self._editor.start_afresh(self.text_of_value())
            self.end_edit()
        if self.is_mounted:
            self.sync()

    def unmounted(self) -> None:
        if self._editor:
            self._editor.pause()
        super().unmounted()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name == "read_only" and self._editor:
            self._editor.resume()

    def state_changed(self, name: str, on: bool) -> None:
        # A field that was removed gets no `blur`, but it does lose these states.
        if not on and (name == "focus" or (name == "editing" and not self.read_only)):
            self.stop_editing()

    # Input.

    def handle_focus(self, event: Event) -> None:
        """Arrows and pads only pass through; what else brings the focus means to type."""
        if event.target is not self or event.device == "pad":
            return
        left = event.related
        was_in_popup = left is not None and any(is_overlay(w) for w in (left, *left.ancestors()))
        if event.value in ("tab", "program") or (event.value == "restore" and was_in_popup):
            if event.value == "tab" and not self.is_multiline:
                self.select()
            self._used_editor.start()

    def handle_accept(self, event: Event) -> None:
        if event.target is not self or event.stopped:
            return
        event.stop()
        if not self.is_active:
            self.start_editing()
        elif event.device == "pad" and not self._open_keyboard():
            self.stop_editing()
            self.submit()

    def handle_back(self, event: Event) -> None:
        if self.is_active:
            self.stop_editing()
            event.stop()

    def _edit(self, event: Event) -> None:
        if self.is_active and not event.stopped:
            getattr(self._used_editor, f"on_{event.name}")(event)

    handle_key = handle_pad = handle_navigate = handle_text = handle_composition = _edit

    def _point(self, event: Event) -> None:
        if event.name in ("release", "cancel"):
            self._used_editor.let_go()
        elif not event.stopped and (self._editor or event.name != "pointer_move"):
            from grove_ui.authoring.editing.edit_pointer import Pointing

            editor = self._used_editor
            self._pointing = self._pointing or Pointing(editor)
            self._pointing.handle(event)

    handle_press = handle_pointer_move = handle_release = handle_cancel = _point
    handle_click = handle_right_click = _point
