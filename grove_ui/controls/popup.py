"""The `popup` control."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from grove_ui.controls.arranging import pixels
from grove_ui.controls.layer import Layer
from grove_ui.controls.list_reuse import impose
from grove_ui.controls.placement import PLACEMENT, Pair, beside, room_beside
from grove_ui.core.prop import Prop
from grove_ui.input.traits import chain
from grove_ui.style.kinds import BOOLEAN, number

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget

DISTANCE = number(-1000, 1000)
_LEAST_ROOM = 96.0  # with less, covering its parent is better than a slit
_EFFECT = 0.12


def _zoom_of(widget: Widget) -> float:
    """A widget's `scale` at rest. One near 1 is an effect, as under the pointer, and not a zoom."""
    scale = widget._target.get("scale") or (1.0, 1.0)
    zoom: float = max(map(abs, scale))
    return zoom if zoom and abs(zoom - 1) > _EFFECT else 1.0


class Beside(Layer):
    """A layer that stays next to its parent."""

    placement = Prop(PLACEMENT, "bottom-start", "Its side of its parent, and how it lines up.")
    distance = Prop(DISTANCE, 4, "The space between it and its parent.")

    _zoom = 1.0

    @property
    def anchor_widget(self) -> Widget:
        return self.parent or self

    def target(self) -> Pair:
        """The box that it stays next to."""
        return self.anchor_widget.bounds

    def corner(self) -> tuple[float, float]:
        zoom, (_, _, width, height) = self._zoom, self.layout_box
        size, gap = (width * zoom, height * zoom), self.distance * zoom
        x, y = beside(self.target(), size, self.tree.size, self.placement, gap, self.is_rtl)
        return x + (size[0] - width) / 2, y + (size[1] - height) / 2  # it scales about its centre

    def follow(self) -> None:
        if self.computed and self.anchor_widget is not self:
            self._follow_scale()
        super().follow()

    def _follow_scale(self) -> None:
        """Be as large as its owner is drawn, unless it has a `scale` of its own."""
        zoom = math.prod(_zoom_of(link) for link in chain(self.anchor_widget))
        if zoom != self._zoom and (self._zoom != 1 or _zoom_of(self) == 1):
            self._zoom = zoom
            impose(self, "scale", None if zoom == 1 else zoom)

    def fit_room(self) -> None:
        """Be no taller than the space above or below, so that it scrolls and covers nothing."""
        window, zoom = self.tree.size, self._zoom
        room = max(room_beside(self.target(), window, 1, self.distance * zoom))
        if room < _LEAST_ROOM or not self.placement.startswith(("top", "bottom")):
            room = window[1]
        room /= zoom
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
