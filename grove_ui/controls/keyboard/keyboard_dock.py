"""Where a keyboard that opened by itself lies: at an edge of the window, clear of its field."""

from grove_ui import Widget
from grove_ui.authoring import layout_box, set_style
from grove_ui.authoring.overlays import Overlay

_GAP = 8.0  # to the window's edge, and to the field
_LEAST_HEIGHT = 130.0  # at which the keys can still be read


class KeyboardDock(Overlay):
    aria_role = ""
    field: Widget

    _is_above = False

    def _rooms(self) -> tuple[float, float]:
        """The free heights below and above the field, or its caret if it leaves no room."""
        for avoided in (self.field, self.field.part("caret") or self.field):
            _, top, _, height = avoided.bounds
            rooms = self.context.size[1] - top - height - 2 * _GAP, top - 2 * _GAP
            if max(rooms) >= _LEAST_HEIGHT:
                break
        return rooms

    def place(self) -> None:
        below, above = self._rooms()
        self._is_above = above > below and below <= layout_box(self).height + 0.5
        room = max(above if self._is_above else below, _LEAST_HEIGHT)
        set_style(self, important=True, max_height=room)
        super().place()

    def corner(self) -> tuple[float, float]:
        (width, height), box = self.context.size, layout_box(self)
        return (width - box.width) / 2, _GAP if self._is_above else height - _GAP - box.height
