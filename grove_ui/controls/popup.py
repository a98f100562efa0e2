"""The `popup` control."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.controls.arranging import pixels
from grove_ui.controls.layer import Layer
from grove_ui.controls.placement import PLACEMENT, Pair, beside, room_beside
from grove_ui.style.kinds import BOOLEAN, number
from grove_ui.tree.prop import Prop

if TYPE_CHECKING:
    from grove_ui.tree.event import Event

DISTANCE = number(-1000, 1000)
_LEAST_ROOM = 96.0  # with less, covering its parent is better than a slit


class Beside(Layer):
    """A layer that stays next to its parent."""

    placement = Prop(PLACEMENT, "bottom-start", "Its side of its parent, and how it lines up.")
    distance = Prop(DISTANCE, 4, "The space between it and its parent.")

    def target(self) -> Pair:
        """The box that it stays next to."""
        return (self.parent or self).bounds

    def corner(self) -> tuple[float, float]:
        size, window = self.layout_box[2:], self.tree.size
        return beside(self.target(), size, window, self.placement, self.distance, self.is_rtl)

    def fit_room(self) -> None:
        """Be no taller than the space above or below, so that it scrolls and covers nothing."""
        window = self.tree.size
        room = max(room_beside(self.target(), window, 1, self.distance))
        if room < _LEAST_ROOM or not self.placement.startswith(("top", "bottom")):
            room = window[1]
        room = min(room, pixels(self.computed.get("max_height"), window[1]) or room)
        if room != self.layout_node.style.max_height:
            self.tree.layout.set(self.layout_node, "max_height", float(room))

    def close_if_stranded(self) -> None:
        if self.open and not self.is_leaving and not (self.is_shown and self.is_enabled):
            self.close()


class Popup(Beside):
    """A panel that opens next to its parent, and closes on a press elsewhere or on back."""

    type = "popup"
    aria_role = "dialog"

    modal = Prop(BOOLEAN, True, "Whether it holds the focus and keeps all input from the screen.")

    @property
    def is_modal(self) -> bool:  # type: ignore[override]
        return bool(self.modal)

    @property
    def is_backdrop(self) -> bool:
        return self.parent is not None and self is self.parent.part("backdrop")

    @property
    def announces(self) -> bool:  # type: ignore[override]
        return not self.is_backdrop

    def come_forward(self) -> None:
        super().come_forward()
        if self.is_backdrop and isinstance(self.parent, Layer):
            self.parent.come_forward()

    def follow(self) -> None:
        if self.computed and not self.is_backdrop:
            if self.modal:
                self.close_if_stranded()
            self.fit_room()
            super().follow()

    def handle_dismiss(self, event: Event) -> None:
        if self.modal:
            event.stop()
        self.close()
