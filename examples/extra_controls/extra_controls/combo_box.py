"""The `combo_box` control."""

from pathlib import Path

from grove_ui import Event, Prop, Widget, kinds, register_widget
from grove_ui.authoring import has_state, is_within, layout_box
from grove_ui.authoring.options import OPTIONS, OptionsProp
from grove_ui.authoring.overlays import Opener


@register_widget(look=Path(__file__).with_suffix(".yaml"))
class ComboBox(Opener):
    """A line of text, with a list of suggestions that narrows as the user types."""

    aria_role = "combobox"
    part_roles = {"popup": "", "list": "listbox", "option": "option"}
    takes_focus = False  # its field does, and keeps it while the list is open
    watches_size = True
    look_names = {"suggestions": (), "current": None, "span": 0}

    value = Prop(kinds.TEXT, "", "The text, which need not be one of the options.")
    options = OptionsProp(OPTIONS, (), "The texts to suggest.")
    choices = property(options.parsed)
    placeholder = Prop(kinds.TEXT, "", "A hint that shows while it is empty.")

    _typed = ""  # what the suggestions must contain
    _suggestions: tuple[str, ...] = ()
    _current: int | None = None  # the suggestion that accept would take

    def sync(self) -> None:
        if not self.open:
            self._typed, self._current = "", None
        labels = (option.label for option in self.choices if not option.disabled)
        suggestions = tuple(label for label in labels if self._typed in label.casefold())
        if suggestions != self._suggestions:
            self._suggestions, self._current = suggestions, None
        self.set_state("open", self.open)
        self.publish(suggestions=suggestions, current=self._current)
        self.request_refresh()

    def resized(self) -> None:
        self.publish(span=layout_box(self).width)

    def refresh(self) -> None:
        """The field and the popup keep some events to themselves, so hear those there."""
        if field := self.part("field"):
            self.listen(field, "change", self._narrow)
            self.listen(field, "key", self._key)
            self.listen(field, "accept", self._accept)
        if popup := self.part("popup"):
            self.listen(popup, "click", self._click)
            self.listen(popup, "dismiss", self._dismiss)
        if self._current is not None and (rows := self.part("list")):
            rows.scroll_to(self._current)

    def _point_at(self, index: int | None) -> None:
        self._current = index
        self.publish(current=index)
        self.request_refresh()  # by when the list is there to scroll

    def _choose(self, index: int | None) -> None:
        chosen = self.value if index is None else self._suggestions[index]
        self.close()
        if chosen != self.value:
            self.commit(chosen)

    def _drop_down(self) -> None:
        if self._suggestions:
            self.show()
            self._point_at(
                self._suggestions.index(self.value) if self.value in self._suggestions else 0
            )

    # Typing.

    def _narrow(self, event: Event) -> None:
        self.show()
        self._typed = event.value.casefold()
        self.sync()
        if not (self._typed and self._suggestions):
            self.close()

    def _key(self, event: Event) -> None:
        if event.value == "alt+down":
            event.stop()
            self._drop_down()
        elif event.value == "enter" and self._current is not None:
            event.stop()
            self._choose(self._current)
        elif event.value == "escape":
            self.handle_back(event)  # before the field takes it for the end of typing

    # Arrows and pads.

    def _accept(self, event: Event) -> None:
        """A pad cannot type, so its A opens the list and then chooses."""
        if event.device == "pad":
            event.stop()
            if self.open:
                self._choose(self._current)
            else:
                self._drop_down()

    def handle_navigate(self, event: Event) -> None:
        if self.open and event.dy and self._suggestions:
            event.stop()
            start = self._current if self._current is not None else -1 if event.dy > 0 else 0
            self._point_at((start + int(event.dy)) % len(self._suggestions))
            self.context.cue("focus")

    def handle_back(self, event: Event) -> None:
        if self.open:
            event.stop()
            self.close()

    def handle_blur(self, event: Event) -> None:
        self.close()

    # The pointer.

    def handle_click(self, event: Event) -> None:
        event.stop()
        self.context.focus(self, "pointer")
        self._drop_down()

    def _click(self, event: Event) -> None:
        if (rows := self.part("list")) and (index := rows.index_of(event.target)) is not None:
            self._choose(index)

    def _dismiss(self, event: Event) -> None:
        if is_within(event.related, self.part("arrow")):
            event.stop()  # or the click that follows would open it again

    def handle_pointer_move(self, event: Event) -> None:
        if self.open and (rows := self.part("list")):
            index = rows.index_of(event.target)
            if index is not None and index != self._current:
                self._current = index
                self.publish(current=index)

    # Screen readers.

    @property
    def aria_name(self) -> str:
        return super().aria_name or str(self.placeholder)

    @property
    def aria_value(self) -> str:
        return str(self.value)

    @property
    def aria_focus(self) -> Widget | None:
        return next((row for row in self.parts("option") if "current" in row.classes), None)

    def describe(self, widget: Widget) -> dict[str, object]:
        if widget is self:
            return {"expanded": has_state(self, "open")}
        return {"selected": "current" in widget.classes} if widget in self.parts("option") else {}
