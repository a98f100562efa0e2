"""The `slider` control."""

import math

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import (
    Control,
    is_within,
    layout_box,
    local_point,
)
from grove_ui.authoring.ranges import counts_whole, fraction_of, onward, snap, stepped, value_at
from grove_ui.input.events import WHEEL_STEP

_AMOUNT = kinds.number(-1e15, 1e15)
_PRESSES = 20  # from end to end, when there is no `step`


class Slider(Control, reusable=True):
    """Chooses a number in a range."""

    type = "slider"
    aria_role = "slider"
    look_names = {"fraction": 0.0}

    text = Prop(kinds.TEXT, "", "A label before the track.")
    value = Prop(_AMOUNT, 0, "The number.")
    min = Prop(_AMOUNT, 0, "The least value.")
    max = Prop(_AMOUNT, 1, "The greatest value.")
    step = Prop(
        kinds.optional(kinds.number(1e-9, 1e15)), None, "Values are `min` plus a multiple of this."
    )
    logarithmic = Prop(kinds.BOOLEAN, False, "Whether equal distances are equal ratios.")
    orientation = Prop(kinds.choice("horizontal", "vertical"), "horizontal", "Which way it runs.")
    wheel = Prop(kinds.BOOLEAN, False, "Whether the wheel moves it, rather than the page.")

    _grip: float | None = None  # while held: from the pointer to the value, as a fraction
    _wheeled = 0.0

    def sync(self) -> None:
        self.set_state("vertical", self._is_vertical)
        self.publish(fraction=self._fraction)

    @property
    def _is_vertical(self) -> bool:
        return bool(self.orientation == "vertical")

    @property
    def _fraction(self) -> float:
        return fraction_of(self.value, self.min, self.max, self.logarithmic)

    def _value_at(self, fraction: float) -> float:
        return value_at(fraction, self.min, self.max, self.logarithmic and self.max > self.min)

    @property
    def _is_whole(self) -> bool:
        return not self.step and counts_whole(self.bound_place, self.value, self.min, self.max)

    def _snapped(self, value: float) -> float:
        if self._is_whole:
            return int(snap(round(value), math.ceil(self.min), math.floor(self.max), None))
        finest = 10.0 ** (math.floor(math.log10(self.max - self.min)) - 3)
        step = self.step or (None if self.logarithmic else finest)
        snapped: float = snap(value, self.min, self.max, step)
        return snapped

    def _choose(self, value: float, direction: float = 0) -> None:
        """With a `direction`, the value never moves the other way."""
        if self.max > self.min:
            value = self._snapped(value)
            if direction:
                value = onward(self.value, value, direction)
            if value != self.value:
                self.commit(value)

    def nudge(self, steps: int) -> None:
        if self.step and not self.logarithmic:
            self._choose(stepped(self.value, steps, self.min, self.max, self.step), steps)
        else:
            self._move_by(steps / _PRESSES)

    def _move_by(self, share: float) -> None:
        """By a share of the track, but no less than to the next allowed value."""
        least = math.copysign(self.step or self._is_whole, share)
        if self.logarithmic:
            target = self._value_at(self._fraction + share)
        else:
            target = self.value + share * (self.max - self.min)
        self._choose(onward(self.value + least, target, share), share)

    def _fraction_at(self, event: Event) -> float:
        track = self.part("track") or self
        x, y = local_point(track, event.x, event.y)
        _, _, width, height = layout_box(track)
        if self._is_vertical:
            return 1 - y / (height or 1)
        return 1 - x / (width or 1) if self.is_rtl else x / (width or 1)

    def _take_hold(self, event: Event) -> None:
        """The thumb is held where it was pressed; anywhere else, it jumps to the pointer."""
        self.check_subject()
        thumb, self._grip = self.part("thumb"), 0.0
        if is_within(event.target, thumb) and event.name == "press":
            self._grip = self._fraction - self._fraction_at(event)
        else:
            self._follow(event)
        event.stop()

    def _follow(self, event: Event) -> None:
        if self._grip is not None:
            self._choose(self._value_at(self._fraction_at(event) + self._grip))

    def _let_go(self, event: Event) -> None:
        self._grip = None

    def _is_on_label(self, event: Event) -> bool:
        return event.target is self.part("label")

    def handle_press(self, event: Event) -> None:
        # A finger may only be scrolling past, so it counts once it taps or moves along the track.
        if event.device == "mouse" and event.button == "left" and not self._is_on_label(event):
            self._take_hold(event)

    def handle_pan_start(self, event: Event) -> None:
        if (abs(event.dy) > abs(event.dx)) == self._is_vertical and not self._is_on_label(event):
            self._take_hold(event)

    def handle_click(self, event: Event) -> None:
        if event.device == "touch" and not self._is_on_label(event):
            self._take_hold(event)
            self._let_go(event)
        event.stop()

    handle_pointer_move = handle_pan = _follow
    handle_release = handle_pan_end = _let_go

    def handle_cancel(self, event: Event) -> None:
        if event.device == "mouse":  # a finger's press is cancelled as its pan begins
            self._let_go(event)

    def unmounted(self) -> None:
        super().unmounted()
        self._grip = None

    def subject_changed(self) -> None:
        self._grip = None  # the rest of a drag must not change the next record

    def handle_navigate(self, event: Event) -> None:
        step = self.step_of(event, self._is_vertical) * (-1 if self._is_vertical else 1)
        if step:
            event.stop()
            self.nudge(step)

    def handle_key(self, event: Event) -> None:
        if event.modifiers:
            return
        if event.key in ("home", "end"):
            self._choose(self.min if event.key == "home" else self.max)
            event.stop()
        elif event.key in ("page_up", "page_down"):
            self._move_by(0.2 if event.key == "page_up" else -0.2)
            event.stop()

    def handle_wheel(self, event: Event) -> None:
        if self.wheel and event.device == "mouse":
            event.stop()
            notches = (event.dx - event.dy) / WHEEL_STEP
            self._wheeled, steps = math.modf(self._wheeled + notches)
            if steps:
                self.nudge(int(steps))
