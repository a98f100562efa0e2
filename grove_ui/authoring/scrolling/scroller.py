"""The input that moves a scroller: the wheel, its bars, fingers, keys and pads."""

from __future__ import annotations

import math
from typing import Any

from grove_ui.authoring.queries import ancestry, local_point
from grove_ui.authoring.scrolling.scrollable import POSITIONS, Scrollable
from grove_ui.core import geometry
from grove_ui.core.event import Event
from grove_ui.core.widget import Widget, element_of
from grove_ui.input.focus import focusables
from grove_ui.input.traits import chain

STEP = 48.0  # pixels for one press of an arrow
PAGE = 0.9  # of the view
_FRICTION = 3.0  # a fling loses all but 1/e of its speed in a third of a second
_SLOWEST = 20.0  # pixels a second
_EDGE = 32.0  # a payload that is held this near an edge scrolls
_EDGE_SPEED = 600.0  # pixels a second, at the very edge
_PAGE_BUTTONS = {"lt": "page_up", "rt": "page_down"}


class Scroller(Scrollable):
    """A subclass says how large its content is, in `measure_content`, and moves it, in `place`.

    Input that it cannot use, at the end of its content, goes on to the scroller around it.
    """

    def __init__(self, **properties: Any) -> None:
        self._held: int | None = None  # the axis whose bar is being dragged
        self._speed = [0.0, 0.0]
        self._searched_in_vain = -1  # the version of the drawing order when it held no controls
        super().__init__(**properties)

    @property
    def takes_focus(self) -> bool:  # type: ignore[override]
        """Keys and pads need somewhere to be, to scroll what has no controls in it."""
        if not any(self.scroll_range):
            return False
        if self._searched_in_vain != self._tree.order_version:
            if any(any(focusables(child)) for child in self._element.mounted_children):
                return False
            self._searched_in_vain = self._tree.order_version
        return True

    def unmounted(self) -> None:
        self.halt()
        self._held = None
        super().unmounted()

    def changed(self, name: str) -> None:
        if name in POSITIONS and self._speed != [0.0, 0.0]:
            self.halt()
        super().changed(name)

    def holds(self, widget: Widget) -> bool:
        """Whether a widget scrolls with it. Events also bubble out of popups, which do not."""
        return self in ancestry(widget)

    def _nudge(self, dx: float, dy: float) -> bool:
        """Scroll by so much toward the right and the bottom."""
        across = bool(dx) and self.steer(0, self.scrolled[0] + (-dx if self._is_rtl else dx))
        return (bool(dy) and self.steer(1, self.scrolled[1] + dy)) or across

    def _share(self, dx: float, dy: float) -> bool:
        """Scroll, each axis in the innermost scroller that can. False if this one cannot at all."""
        moved = self._nudge(dx, 0.0), self._nudge(0.0, dy)
        if any(moved) and not all(moved):
            rest = (0.0, dy) if moved[0] else (dx, 0.0)
            any(outer._nudge(*rest) for outer in self._outer())
        return any(moved)

    def _own_step(self, event: Event) -> tuple[float, float]:
        """An event's `dx` and `dy` as it is scaled or turned, so that it stays under a finger."""
        end = local_point(self, event.x, event.y)
        start = local_point(self, event.x - event.dx, event.y - event.dy)
        return end[0] - start[0], end[1] - start[1]

    def _has_room(self, axis: int, step: float) -> bool:
        if self._is_rtl and not axis:
            step = -step
        return (
            self.scrolled[axis] > 0
            if step < 0
            else step > 0 and self.scrolled[axis] < self.scroll_range[axis]
        )

    def _outer(self) -> list[Scroller]:
        return [link for link in ancestry(self)[1:] if isinstance(link, Scroller)]

    def handle_wheel(self, event: Event) -> None:
        if self.holds(event.target):
            self.halt()
            dx, dy = event.dx, event.dy
            is_upright = self.scroll_range[1] or any(
                outer.scroll_range[1] for outer in self._outer()
            )
            if abs(dy) > abs(dx) and not is_upright:
                dx, dy = -dy if self._is_rtl else dy, 0.0  # most mice have only one wheel
            if self._share(dx, dy):
                event.stop()

    def handle_press(self, event: Event) -> None:
        if math.hypot(*self._speed) > 4 * _SLOWEST:
            event.tap = False
        self.halt()
        for axis, bar in enumerate(self._bars):
            if bar and event.button == "left" and bar.track in chain(element_of(event.target)):
                self._held = axis
                bar.grab(event.x, event.y)
                self.handle_pointer_move(event)
                event.tap = False

    def handle_pointer_move(self, event: Event) -> None:
        if self._held is not None and (bar := self._bars[self._held]):
            self.steer(self._held, bar.share_at(event.x, event.y) * self.scroll_range[self._held])
            event.stop()

    def handle_release(self, event: Event) -> None:
        if self._held is not None and (bar := self._bars[self._held]):
            bar.let_go()
        self._held = None

    def handle_cancel(self, event: Event) -> None:
        self.handle_release(event)

    def handle_carry(self, event: Event) -> None:
        if self.holds(event.target):
            point, steps = local_point(self, event.x, event.y), []
            for axis, size in enumerate(geometry.layout_box(self._element)[2:]):
                edge = min(_EDGE, size / 4) or 1.0
                depth = max(0.0, point[axis] - size + edge) - max(0.0, edge - point[axis])
                steps.append(depth / edge * _EDGE_SPEED * event.value)
            if self._share(*steps):
                event.stop()

    def handle_pan_start(self, event: Event) -> None:
        steps = self._own_step(event)
        axis = int(abs(steps[1]) >= abs(steps[0]))
        step = -steps[axis]
        if self._held is None and self.holds(event.target) and self.scroll_range[axis]:
            others = (outer._has_room(axis, step) for outer in self._outer())
            if self._has_room(axis, step) or not any(others):
                event.stop()

    def handle_pan(self, event: Event) -> None:
        dx, dy = self._own_step(event)
        self._nudge(-dx, -dy)

    def handle_pan_end(self, event: Event) -> None:
        dx, dy = self._own_step(event)
        self._speed = [-dx * bool(self.scroll_range[0]), -dy * bool(self.scroll_range[1])]
        self._tree.hooks.tick.add(self._coast)

    def _coast(self, seconds: float) -> None:
        kept = math.exp(-_FRICTION * seconds)
        dx, dy = (speed * (1 - kept) / _FRICTION for speed in self._speed)
        self._speed = [speed * kept for speed in self._speed]
        if (seconds and not self._nudge(dx, dy)) or math.hypot(*self._speed) < _SLOWEST:
            self.halt()

    def halt(self) -> None:
        """End a fling."""
        self._speed = [0.0, 0.0]
        self._tree.hooks.tick.discard(self._coast)

    def handle_key(self, event: Event) -> None:
        axis = self.main_axis
        at, page = self.scrolled[axis], (self.view_size[axis] - self.covered(axis)) * PAGE
        to = {"page_up": at - page, "page_down": at + page, "home": 0.0, "end": math.inf}
        if event.key in to and self.holds(event.target) and self.steer(axis, to[event.key]):
            event.stop()

    def handle_pad(self, event: Event) -> None:
        if event.button in _PAGE_BUTTONS:
            event.key = _PAGE_BUTTONS[event.button]
            self.handle_key(event)

    def handle_navigate(self, event: Event) -> None:
        if event.target is self:
            self.handle_edge(event)

    def handle_edge(self, event: Event) -> None:
        if self._nudge(event.dx * STEP, event.dy * STEP):
            event.stop()

    def handle_reveal(self, event: Event) -> None:
        if event.target is not self and self.holds(event.target):
            self.halt()
            self.scroll_into_view(event.target, event.value)
