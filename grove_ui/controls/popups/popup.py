"""The `popup` control."""

from __future__ import annotations

from grove_ui import Event, Prop, kinds
from grove_ui.authoring.overlays import (
    Overlay,
    Popover,
)


class Popup(Popover, reusable=True):
    """A panel that opens next to its parent, and closes on a press elsewhere or on back."""

    type = "popup"
    aria_role = "dialog"

    modal = Prop(
        kinds.BOOLEAN, True, "Whether it holds the focus and keeps all input from the screen."
    )

    @property
    def is_modal(self) -> bool:  # type: ignore[override]
        return bool(self.modal)

    @property
    def _is_backdrop(self) -> bool:
        return self.parent is not None and self is self.parent.part("backdrop")

    @property
    def announces(self) -> bool:  # type: ignore[override]
        return not self._is_backdrop

    def bring_to_front(self) -> None:
        super().bring_to_front()
        if self._is_backdrop and isinstance(self.parent, Overlay):
            self.parent.bring_to_front()

    def place(self) -> None:
        if not self._is_backdrop:
            if self.modal:
                self.close_if_stranded()
            self.fit_room()
            super().place()

    def handle_dismiss(self, event: Event) -> None:
        if self.modal:
            event.stop()
        self.close()
