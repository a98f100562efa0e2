"""The `scroll` control."""

from __future__ import annotations

from collections.abc import Sequence

from grove_ui import Event, HandlerProp, Prop, kinds
from grove_ui.authoring import (
    computed_style,
    focusables,
    hand_down,
    local_point,
    set_offset,
    set_style,
)
from grove_ui.authoring.scrolling import Scroller
from grove_ui.input.events import WHEEL_STEP

_ZOOM = kinds.number(0.01, 100)
_USUAL_BOUNDS = 0.25, 4.0  # for the one that is not set
_ZOOM_STEP = 1.2  # for a notch of the wheel, a key or a trigger
_STEPS = {
    "=": 1, "+": 1, "kp_add": 1, "rt": 1, "-": -1, "kp_subtract": -1, "lt": -1, "0": 0, "kp_0": 0,
}  # fmt: skip
_LOOKAHEAD = 0.2  # of a map's view, kept around the focus so that its neighbours show


class Scroll(Scroller, reusable=True):
    """A panel whose content may be larger than it is, and may be zoomed like a map."""

    type = "scroll"
    aria_role = "scroll_view"
    placed_by = (*Scroller.placed_by, "zoom")

    orientation = Prop(
        kinds.choice("both", "vertical", "horizontal"), "both", "The ways it may scroll."
    )
    zoom = Prop(_ZOOM, 1.0, "How many times its size the content is drawn.")
    min_zoom = Prop(kinds.optional(_ZOOM), None, "How far the player may zoom out.")
    max_zoom = Prop(kinds.optional(_ZOOM), None, "How far the player may zoom in.")
    drag_to_pan = Prop(kinds.BOOLEAN, False, "Whether the mouse drags the content.")
    on_zoom = HandlerProp("The player zoomed. `value` is the zoom.")

    _reach: object = None  # of the content, when it was last measured
    _start = 0.0, 0.0  # how far the content sticks out before its box, as centred content can
    _size: Sequence[float] = 0.0, 0.0  # of the content, before the zoom
    _margin: Sequence[float] = 0.0, 0.0  # that centres content which is zoomed out past the view
    _factor = 1.0  # the zoom that is shown
    _asked: float | None = None  # by the program, until the player zooms; its bounds may yet widen

    def arrange(self) -> None:
        super().arrange()
        if (content := self.part("content")) and content.is_mounted:
            hand_down(self, content, padding=True)
            if self._factor != 1:
                set_style(content, important=True, scale=self._factor)

    def view_changed(self) -> None:
        self._reach = None

    def measure_content(self) -> None:
        content = self.part("content")
        if content is None or not content.is_mounted:
            return
        if (reach := self.reach_of(content)) is not self._reach:
            self._reach = low, high = reach
            self._start = -low[0], -low[1]
            self._size = (
                0.0 if self.orientation == "vertical" else high[0] - low[0],
                0.0 if self.orientation == "horizontal" else high[1] - low[1],
            )
            self._extend()
        elif self.wanted() == self.scrolled:
            return
        self.settle_at(self.wanted())

    def _extend(self) -> None:
        size, factor, view = list(self._size), self._factor, self.view_size
        self._margin = 0.0, 0.0
        if factor != 1:
            # The empty part of the view zooms too, unless the view takes its height from this.
            style = computed_style(self)
            hugs = style.get("max_height") is not None and style.get("height") is None
            size = [max(size[0], view[0]) * factor, max(size[1], view[1] * (not hugs)) * factor]
            self._margin = [max(0.0, view[axis] - size[axis]) / 2 for axis in (0, 1)]
        self.set_extent(*size)

    def place(self) -> None:
        if (content := self.part("content")) and content.is_mounted:
            x, y = self._offset_along(0), self._offset_along(1)
            set_offset(content, -x if self.is_rtl else x, y)

    def _offset_along(self, axis: int) -> float:
        view, factor = self.view_size[axis], self._factor
        start = self._start[axis] * factor * (self._size[axis] > view + 0.5)
        # The content's box is the view's size, and is scaled about its middle.
        return start + self._margin[axis] + view / 2 * (factor - 1) - self.scrolled[axis]

    def shown_box(self, box: Sequence[float]) -> Sequence[float]:
        if self._factor == 1 or (content := self.part("content")) is None:
            return box
        (left, top, width, height), factor = content.rect, self._factor
        x, y = left + width / 2, top + height / 2
        return x + (box[0] - x) * factor, y + (box[1] - y) * factor, *(n * factor for n in box[2:])

    def reveal_margin(self, axis: int) -> float:
        if self.drag_to_pan or self._is_zoomable:
            return _LOOKAHEAD * self.view_size[axis]
        return super().reveal_margin(axis)

    # Zooming.

    @property
    def _is_zoomable(self) -> bool:
        return self.min_zoom is not None or self.max_zoom is not None

    def _allowed(self, zoom: float) -> float:
        if not self._is_zoomable:
            return zoom
        low = self.min_zoom or min(_USUAL_BOUNDS[0], self.max_zoom or _USUAL_BOUNDS[1])
        return float(max(low, min(zoom, self.max_zoom or _USUAL_BOUNDS[1])))

    def zoom_to(self, zoom: float, at: tuple[float, float] | None = None) -> None:
        """Zoom as the player would, about a point of the window or else the view's middle."""
        before, self._asked = self._factor, None
        self._show_zoom(self._allowed(_ZOOM.parse(max(0.01, min(zoom, 100)), "")), at)
        if self._factor != before and self.is_mounted:
            self.emit("zoom", self._factor)

    def _follow_zoom(self) -> None:
        if self.zoom != self._factor:
            self._asked = self.zoom
        self._show_zoom(self._allowed(self._asked or self.zoom))

    def _show_zoom(self, zoom: float, at: tuple[float, float] | None = None) -> None:
        ratio, self._factor = zoom / self._factor, zoom
        self.zoom = zoom
        if ratio == 1 or (content := self.part("content")) is None or not content.is_mounted:
            return
        set_style(content, important=True, scale=None if zoom == 1 else zoom)
        if self._reach is not None:
            pivot = [side / 2 for side in self.view_size] if at is None else self._in_view(*at)
            wanted, margin = self.wanted(), self._margin
            self._extend()
            within = [(wanted[axis] + pivot[axis] - margin[axis]) * ratio for axis in (0, 1)]
            self.settle_at([within[axis] + self._margin[axis] - pivot[axis] for axis in (0, 1)])

    def _in_view(self, x: float, y: float) -> list[float]:
        """A point of the window, from the corner of the view at which lines start."""
        style, (x, y) = computed_style(self), local_point(self, x, y)
        x, y = x - style.get("border_left_width", 0), y - style.get("border_top_width", 0)
        return [self.view_size[0] - x if self.is_rtl else x, y]

    def mounted(self) -> None:
        super().mounted()
        self._reach = None
        if self.zoom != 1 or self._is_zoomable:
            self._follow_zoom()
        if self.drag_to_pan:
            self.changed("drag_to_pan")

    def changed(self, name: str) -> None:
        if name in ("zoom", "min_zoom", "max_zoom"):
            self._follow_zoom()
        elif name == "drag_to_pan":
            set_style(self, cursor="grab" if self.drag_to_pan else None)
        super().changed(name)

    @property
    def takes_focus(self) -> bool:  # type: ignore[override]
        if self._is_zoomable and not any(self.scroll_range):  # keys and pads may still zoom in
            return not any(map(focusables, self.children))
        return super().takes_focus

    def handle_press(self, event: Event) -> None:
        super().handle_press(event)
        if self.drag_to_pan and event.button in ("left", "middle") and self.holds(event.target):
            event.panner = event.panner or self

    def handle_pan_start(self, event: Event) -> None:
        if (self.drag_to_pan or self._is_zoomable) and self.holds(event.target):
            is_on_bar = any(self.part_index(bar, event) is not None for bar in ("bar_x", "bar_y"))
            if not is_on_bar:
                event.stop()  # with nowhere to go too, since a second finger may join it
        else:
            super().handle_pan_start(event)

    def handle_pinch(self, event: Event) -> None:
        if self._is_zoomable:
            event.stop()
            self.zoom_to(self._factor * event.value, (event.x - event.dx, event.y - event.dy))
            self.handle_pan(event)

    def handle_wheel(self, event: Event) -> None:
        is_turn = event.device != "pad" and abs(event.dy) > abs(event.dx)
        if self._is_zoomable and is_turn and self.holds(event.target):
            event.stop()
            self.halt()
            notches = max(-50.0, min(event.dy / WHEEL_STEP, 50.0))
            self.zoom_to(self._factor / _ZOOM_STEP**notches, (event.x, event.y))
        else:
            super().handle_wheel(event)

    def handle_key(self, event: Event) -> None:
        if self.context.is_typing or not self._step_zoom(event, event.key):
            super().handle_key(event)

    def handle_pad(self, event: Event) -> None:
        if not self._step_zoom(event, event.button):
            super().handle_pad(event)

    def _step_zoom(self, event: Event, key: str) -> bool:
        """Keys and pads zoom about the focus, while that is in view."""
        if not (key in _STEPS and self._is_zoomable and self.holds(event.target)):
            return False
        event.stop()
        event.repeats = True
        x, y, width, height = event.target.bounds
        at = x + width / 2, y + height / 2
        is_seen = all(0 <= self._in_view(*at)[axis] <= self.view_size[axis] for axis in (0, 1))
        zoom = self._factor * _ZOOM_STEP ** _STEPS[key] if _STEPS[key] else 1.0
        self.zoom_to(zoom, at if is_seen else None)
        return True
