"""An overlay that stays next to another widget."""

import math

from grove_ui.authoring.arranging import set_style
from grove_ui.authoring.overlays.overlay import Overlay
from grove_ui.authoring.overlays.placement import PLACEMENT, Pair, beside, room_beside
from grove_ui.authoring.queries import pixels
from grove_ui.core import geometry
from grove_ui.core.prop import Prop
from grove_ui.core.styling import authored
from grove_ui.core.tree import Element
from grove_ui.core.widget import Widget, element_of
from grove_ui.input.traits import chain
from grove_ui.style.kinds import number

_LEAST_ROOM = 96.0  # with less, covering its parent is better than a slit
_EFFECT = 0.12


def _zoom_of(element: Element) -> float:
    """A widget's `scale` at rest. One near 1 is an effect, as under the pointer, and not a zoom."""
    if "scale" in element.important and not element.top_layer:
        return 1.0  # a map's zoom, under which popups must stay readable
    scale = element.base.get("scale") or (1.0, 1.0)
    zoom: float = max(map(abs, scale))
    return zoom if zoom and abs(zoom - 1) > _EFFECT else 1.0


class Popover(Overlay):
    """An overlay that stays next to its parent."""

    placement = Prop(PLACEMENT, "bottom-start", "Its side of its parent, and how it lines up.")
    distance = Prop(number(-1000, 1000), 4, "The space between it and its parent.")

    anchor_scale = 1.0  # how much larger than laid out its anchor is drawn, and so it is too

    @property
    def anchor_widget(self) -> Widget:
        return self.parent or self

    def anchor_box(self) -> Pair:
        """The box in the window that it stays next to."""
        return self.anchor_widget.bounds

    def corner(self) -> tuple[float, float]:
        zoom, (_, _, width, height) = self.anchor_scale, geometry.layout_box(self._element)
        size, gap = (width * zoom, height * zoom), self.distance * zoom
        x, y = beside(self.anchor_box(), size, self._tree.size, self.placement, gap, self.is_rtl)
        return x + (size[0] - width) / 2, y + (size[1] - height) / 2  # it scales about its centre

    def place(self) -> None:
        if self.anchor_widget is not self:
            self._follow_scale()
        super().place()

    def _follow_scale(self) -> None:
        """Be as large as its anchor is drawn, unless it has a `scale` of its own."""
        zoom = math.prod(map(_zoom_of, chain(element_of(self.anchor_widget))))
        if zoom != self.anchor_scale and (self.anchor_scale != 1 or _zoom_of(self._element) == 1):
            self.anchor_scale = zoom
            set_style(self, important=True, scale=None if zoom == 1 else zoom)

    def fit_room(self) -> None:
        """Be no taller than the space above or below, so that it scrolls and covers nothing."""
        element, window, zoom = self._element, self._tree.size, self.anchor_scale
        room = max(room_beside(self.anchor_box(), window, 1, self.distance * zoom))
        if room < _LEAST_ROOM or not self.placement.startswith(("top", "bottom")):
            room = window[1]
        room /= zoom
        room = min(room, pixels(authored(element).get("max_height"), window[1]) or room)
        set_style(self, important=True, max_height=float(room))

    def close_if_stranded(self) -> None:
        """Close if what holds it has been hidden or disabled."""
        if self.open and not self._element.is_leaving and not (self.is_shown and self.is_enabled):
            self.close()
