"""The `dialog` control."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.controls.layer import Layer
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import BOOLEAN, TEXT

if TYPE_CHECKING:
    from grove_ui.core.event import Event


class Titled(Layer):
    """A layer with a `title`, and a part `close` that closes it."""

    closable = Prop(BOOLEAN, True, "Whether its cross, Escape and the pad's B close it.")

    @property
    def aria_name(self) -> str:
        return str(self.aria_label or self.title or super().aria_name)

    def handle_click(self, event: Event) -> None:
        event.stop()
        if self.part_index("close", event) is not None:
            self.close()

    def handle_back(self, event: Event) -> None:
        if self.closable:
            super().handle_back(event)


class Dialog(Titled):
    """A box over a dimmed screen, which takes all input until it closes."""

    type = "dialog"
    aria_role = "dialog"
    is_modal = True
    opens_with_if = True

    text = Prop(TEXT, "", "A message before its children.")
    dismissible = Prop(BOOLEAN, False, "Whether a press outside it closes it.")

    def handle_dismiss(self, event: Event) -> None:
        event.stop()
        if self.dismissible:
            self.close()
