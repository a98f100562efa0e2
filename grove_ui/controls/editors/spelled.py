"""The base of the editors whose value can be typed as well as picked."""

from collections.abc import Mapping
from typing import Any, ClassVar

from grove_ui import Event, Prop, kinds
from grove_ui.authoring.overlays import Opener


class SpelledInput(Opener):
    """Its look binds a `text_input` to `spelling`, and has a `button` that opens the picker."""

    takes_focus = False
    shows_refusals = True
    look_names: ClassVar[Mapping[str, Any]] = {"spelling": ""}

    value: Any
    placeholder = Prop(kinds.TEXT, "", "A hint that shows while it is empty.")
    read_only = Prop(kinds.BOOLEAN, False, "Whether it can only be read and copied.")
    invalid = Prop(kinds.BOOLEAN, False, "True marks it invalid, for a rule of your own.")

    # The text and the value from when typing began. The text may be the less exact of the two, so
    # typing the same text again brings back that very value.
    _before: tuple[str, Any] | None = None

    def spell(self) -> str:
        """The value as text."""
        raise NotImplementedError

    def understand(self, text: str) -> Any:
        """The value that a text which is not blank stands for. Raises ValueError."""
        raise NotImplementedError

    def blank(self) -> Any:
        """The value of an empty text."""
        if isinstance(self.value, str):
            return ""
        if (place := self.bound_place) and not place.takes_none:
            raise ValueError("it cannot be empty")
        return None

    def sync(self) -> None:
        self.set_state("open", self.open)
        self.publish(spelling=self.spell())

    def name_assigned(self, name: str, value: Any) -> None:
        if name != "spelling":
            super().name_assigned(name, value)
            return
        self._before = spelling, before = self._before or (self.spell(), self.value)
        if value == spelling:
            self.choose(before)
        else:
            self.choose(self.understand(value) if value.strip() else self.blank())

    def changed(self, name: str) -> None:
        field = self.part("field")
        if name == "value" and not (field and field.is_editing):
            self._before = None
        super().changed(name)

    def handle_blur(self, event: Event) -> None:
        self._before = None

    def subject_changed(self) -> None:
        self._before = None

    def choose(self, value: Any) -> None:
        if self.commit(value).is_refused:
            raise ValueError("the program has refused it")

    def toggle(self) -> None:
        if self.open:
            self.close()
        elif not self.read_only:
            self.show()

    def handle_click(self, event: Event) -> None:
        if self.part_index("button", event) is not None:
            event.stop()
            self.toggle()

    def handle_key(self, event: Event) -> None:
        if event.value == "alt+down":
            event.stop()
            self.toggle()
