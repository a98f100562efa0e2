"""The `dialog` control."""

from __future__ import annotations

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import computed_style, pixels, set_style
from grove_ui.authoring.overlays import (
    Overlay,
)

_USUAL_WIDTH = 420.0


class Titled(Overlay):
    """An overlay with a `title`, and a part `close` that closes it."""

    closable = Prop(kinds.BOOLEAN, True, "Whether its cross, Escape and the pad's B close it.")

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


class Dialog(Titled, reusable=True):
    """A box over a dimmed screen, which takes all input until it closes."""

    type = "dialog"
    aria_role = "dialog"
    part_roles = {"backdrop": ""}
    is_modal = True
    opens_with_if = True

    text = Prop(kinds.TEXT, "", "A message before its children.")
    dismissible = Prop(kinds.BOOLEAN, False, "Whether a press outside it closes it.")

    def refresh(self) -> None:
        super().refresh()
        self._keep_usual_width()

    def place(self) -> None:
        self._keep_usual_width()
        super().place()

    def _keep_usual_width(self) -> None:
        """A `min_width` in the look would beat both the user's `width` and a narrow window."""
        style, least = computed_style(self), None
        if style.get("width") == "min-content":
            most = pixels(style.get("max_width"), self.context.size[0])
            least = min(_USUAL_WIDTH, most or _USUAL_WIDTH)
        set_style(self, min_width=least)

    def handle_dismiss(self, event: Event) -> None:
        event.stop()
        if self.dismissible:
            self.close()
