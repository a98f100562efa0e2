"""The `knob` control."""

import math
from pathlib import Path

from grove_ui import Event, Prop, kinds, register_widget
from grove_ui.authoring import Control, Graphics, Size, computed_style, content_box, local_point
from grove_ui.authoring.ranges import fraction_of, snap

_SWEEP = 270.0  # degrees from the least value to the greatest
_TRAVEL = 160.0  # pixels of dragging for the whole range
_PRESSES = 20  # from end to end, when there is no `step`
_TICKS = 21


@register_widget(look=Path(__file__).with_suffix(".yaml"))
class Knob(Control):
    """A dial that chooses a number in a range."""

    aria_role = "slider"
    look_names = {"angle": 0.0}

    value = Prop(kinds.NUMBER, 0, "The number.")
    min = Prop(kinds.NUMBER, 0, "The least value.")
    max = Prop(kinds.NUMBER, 1, "The greatest value.")
    step = Prop(kinds.optional(kinds.number(1e-9)), None, "Values are `min` plus a multiple of it.")

    _grip: tuple[float, float] | None = None  # while dragged: the first height and value

    @property
    def _fraction(self) -> float:
        return fraction_of(self.value, self.min, self.max)

    def sync(self) -> None:
        self.publish(angle=(self._fraction - 0.5) * _SWEEP)

    def measure(self, width: float) -> Size:
        side = 4 * computed_style(self).get("font_size", 16.0)
        return Size(side, side, keeps_ratio=True)

    def paint(self, graphics: Graphics) -> None:
        """A ring of ticks, lit as far as the value. The look draws the dial inside it."""
        left, top, width, height = content_box(self)
        radius = min(width, height) / 2
        scale = self.context.scale  # whole pixels, so that all the ticks come out alike
        length, breadth = (max(1, round(radius * share * scale)) / scale for share in (0.2, 0.08))
        for tick in range(_TICKS):
            share = tick / (_TICKS - 1)
            angle = (share - 0.5) * _SWEEP
            x = left + width / 2 + (radius - length / 2) * math.sin(math.radians(angle))
            y = top + height / 2 - (radius - length / 2) * math.cos(math.radians(angle))
            is_lit = self._fraction > 0 and share <= self._fraction + 1e-6
            color = "currentcolor" if is_lit else "$track"
            box = x - breadth / 2, y - length / 2, breadth, length
            graphics.box(*box, background=color, border_radius=breadth / 2, rotate=angle)

    def nudge(self, steps: int) -> None:
        """Screen readers call this too."""
        self._choose(self.value + steps * (self.step or (self.max - self.min) / _PRESSES))

    def _choose(self, value: float) -> None:
        value = snap(value, self.min, self.max, self.step or (self.max - self.min) / 1000)
        if value != self.value:
            self.commit(value)

    def handle_press(self, event: Event) -> None:
        if event.button == "left":
            self.check_subject()
            self._grip = local_point(self, event.x, event.y)[1], self.value
            event.stop()  # so that the rest of the drag comes here, and scrolls nothing

    def handle_pointer_move(self, event: Event) -> None:
        if self._grip is not None:
            start, value = self._grip
            rise = start - local_point(self, event.x, event.y)[1]
            self._choose(value + rise / _TRAVEL * (self.max - self.min))

    def handle_release(self, event: Event) -> None:
        self._grip = None

    handle_cancel = handle_release

    def subject_changed(self) -> None:
        self._grip = None  # the rest of a drag must not turn the next record's value

    def handle_navigate(self, event: Event) -> None:
        """Left and right turn it. Up and down move the focus on, so that a pad is never stuck."""
        if event.dx:
            event.stop()
            self.nudge(int(event.dx))

    def handle_key(self, event: Event) -> None:
        if event.value in ("home", "end"):
            event.stop()
            self._choose(self.min if event.value == "home" else self.max)

    def handle_wheel(self, event: Event) -> None:
        if self.context.focused is self and event.device == "mouse" and event.dy:
            event.stop()
            self.nudge(-1 if event.dy > 0 else 1)
