"""The `number_input` control."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grove_ui import Event, Prop, kinds, limits
from grove_ui.authoring import (
    NumberProp,
    is_within,
    same,
)
from grove_ui.authoring.editing import Entry, Field
from grove_ui.authoring.ranges import clamp, counts_whole, exact, onward, snap, stepped
from grove_ui.authoring.typed import is_numeric, read_number
from grove_ui.controls.fields.numerals import AMOUNT, show_number
from grove_ui.controls.fields.scrubbing import Scrub

_AMOUNT = kinds.optional(AMOUNT)
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.06
_LEAP = 10  # steps for Page Up and Page Down
_RUNNING = 12.0  # a value that the program changes three times in so many seconds is running
_NEVER = (-math.inf,) * 3
_SLOP = 4  # pixels that a click may wander
_FLOAT32_NOISE = 1e-6


class NumberInput(Field, reusable=True):
    """A number that the user types or steps."""

    type = "number_input"
    aria_role = "spin_button"
    capacity = limits.DIGITS

    value = NumberProp(_AMOUNT, 0, "The number. With null, it is empty.")
    min = Prop(_AMOUNT, None, "The least value.")
    max = Prop(_AMOUNT, None, "The greatest value.")
    step = Prop(
        kinds.optional(kinds.number(math.ulp(0))),
        None,
        "Values are `min` plus a multiple of this. Without it, any will do and a press adds 1.",
    )
    decimals = Prop(kinds.optional(kinds.integer(0, 12)), None, "How many digits follow the point.")
    unit = Prop(kinds.TEXT, "", "A label after the number, such as % or kg.")
    steppers = Prop(kinds.BOOLEAN, True, "Whether it has buttons that step it.")
    label = Prop(kinds.TEXT, "", "A short name before the number. Dragging it changes the number.")
    scrub = Prop(kinds.BOOLEAN, False, "Whether dragging anywhere changes it, and a click types.")

    _pressed_at: float | None = None  # the mouse's x, while its press may become a scrub
    _scrub: Scrub | None = None
    _is_whole_scrub = False
    _changed_at: tuple[float, ...] = _NEVER  # the last times that the program changed the value

    @property
    def aria_name(self) -> str:
        return str(self.aria_label or self.label or super().aria_name)

    @property
    def _is_whole(self) -> bool:
        return self.decimals == 0 or bool((place := self.bound_place) and place.is_whole)

    @property
    def _range(self) -> tuple[Any, Any]:
        return self.min, self.max if self.max is None else clamp(self.max, self.min, None)

    def _read(self, text: str) -> int | Decimal | None:
        return read_number(text, self._is_whole)

    def _is_in_range(self, number: Any) -> bool:
        if self.min is None and self.max is None:
            return True
        return bool(exact(number) == clamp(*(n and exact(n) for n in (number, *self._range))))

    def _allowed(self, number: Any) -> Any:
        """The nearest value that the props allow."""
        number = snap(number, *self._range, self.step)
        if self._is_whole:
            number = round(number)
        elif self.decimals is not None and type(number) is not int:
            rounded = round(exact(number), self.decimals)
            number = number if rounded == exact(number) else float(rounded)
        if isinstance(number, Decimal) and not isinstance(self.value, Decimal):
            number = float(number)
        return clamp(number, *self._range)

    def text_of_value(self) -> str:
        return "" if self.value is None else show_number(self.value, self.decimals)

    def admitted(self, text: str) -> str:
        return text if is_numeric(text) else ""

    def approves(self, text: str) -> bool:
        is_as_given = type(self.value) is int and text == self.text_of_value()
        number = self.value if is_as_given else self._read(text)
        if number is None:  # it may be on its way to one, as `-` and `1e` are
            return self.is_active and self._read(f"{text}1") is not None and not text[-1].isdigit()
        return self._is_in_range(number)

    def take_text(self, text: str, entry: Entry) -> None:
        """A number outside the range waits, since 1 may be on its way to 15."""
        number = self._read(text)
        if number is None or not self._is_in_range(number):
            entry.is_refused = False
            self.take_back(entry)
        else:
            self._offer_number(self._allowed(number), entry)

    def _offer_number(self, number: Any, entry: Entry) -> None:
        held = self.value
        if self.offer(number, entry).is_refused or not same(self.value, held):
            return
        if held is None or abs(exact(held) - exact(number)) > abs(exact(held)) * exact(
            _FLOAT32_NOISE
        ):
            # The program has clamped the number to what it held, or has ignored it and so still
            # holds its first digits. Starting from the earlier value tells which.
            self.take_back(entry)
            if not same(self.value, held):
                self.offer(number, entry)
            entry.is_refused = same(self.value, entry.before)

    def finish_text(self, text: str, entry: Entry) -> bool:
        number = self._read(text)
        if number is None:  # digits that make no number are kept, for the user to put right
            return not (self.required or any(map(str.isdecimal, text)))
        if self._is_running or not self._is_in_range(number):
            self._offer_number(self._allowed(number), entry)
        return not entry.is_refused

    @property
    def _is_running(self) -> bool:
        return self.context.time - self._changed_at[0] < _RUNNING

    def outlasts_program(self) -> bool:
        """Nobody could type into a field whose value a simulation keeps changing."""
        return self.is_active and self._is_running

    def changed(self, name: str) -> None:
        if name == "value":
            self._changed_at = *self._changed_at[1:], self.context.time
        super().changed(name)

    def commit(self, *arguments: Any, **keywords: Any) -> Any:
        changed_at = self._changed_at
        try:
            return super().commit(*arguments, **keywords)
        finally:
            self._changed_at = changed_at  # that one was the user's

    def subject_changed(self) -> None:
        self._changed_at = _NEVER
        self._end_scrub()
        super().subject_changed()

    def nudge(self, steps: int) -> None:
        if self.read_only or not self.is_mounted:
            return
        self.check_subject()
        typed = self._read(self.typed_text) if self.has_entry else None
        start = (self.value or 0) if typed is None else typed
        if self.step:
            target = stepped(start, steps, *self._range, self.step)
        else:
            target = start + steps if type(start) is int else float(exact(start) + steps)
        target = self._allowed(target)
        if typed is None and self.value is not None:
            target = onward(self.value, target, steps)
        self.drop_entry()
        if self.value is None or target != self.value:
            self.commit(target)
        if self.is_mounted:
            self.sync()

    def sync(self) -> None:
        super().sync()
        (low, high), value = self._range, self.value
        self.set_state("scrubs", self.scrub and not self.read_only)
        self.set_state("at-min", None not in (value, low) and value <= low)
        self.set_state("at-max", None not in (value, high) and value >= high)

    def restyled(self) -> None:
        super().restyled()
        self.set_state("rtl", self.is_rtl)

    def _stepper(self, event: Event) -> int:
        for name, step in (("decrease", -1), ("increase", 1)):
            if is_within(event.target, self.part(name)):
                return step
        return 0

    def _hold(self, step: int, wait: float) -> None:
        self.start_timer("repeat", wait, lambda: self._hold(step, _REPEAT_INTERVAL))
        self.nudge(step)

    # Scrubbing.

    def _may_scrub(self, event: Event) -> bool:
        if self.read_only or event.stopped or event.button != "left" or self._stepper(event):
            return False
        return is_within(event.target, self.part("label")) or (self.scrub and not self.is_active)

    def _begin_scrub(self) -> None:
        self.stop_editing()
        self.check_subject()
        is_whole = self.decimals == 0 or counts_whole(self.bound_place, self.value, *self._range)
        grain = self.step or (1 if is_whole else self.decimals and Fraction(1, 10**self.decimals))
        self._is_whole_scrub = is_whole and not self.step
        self._scrub = Scrub(self.value, *self._range, grain, bool(self.step))
        self.set_state("scrubbing", True)

    def _scrub_by(self, pixels: float, event: Event) -> None:
        if self._scrub is not None:
            event.stop()
            number = self._scrub.move(-pixels if self.is_rtl else pixels, event.modifiers)
            target = self._allowed(round(number) if self._is_whole_scrub else float(number))
            if target != self.value:
                self.commit(target)

    def _end_scrub(self) -> None:
        self._scrub = self._pressed_at = None
        self.set_state("scrubbing", False)

    def handle_pointer_move(self, event: Event) -> None:
        if self._pressed_at is None:
            super().handle_pointer_move(event)
        elif self._scrub is not None:
            self._scrub_by(event.dx, event)
        elif abs(distance := event.x - self._pressed_at) > _SLOP:
            self._begin_scrub()
            self._scrub_by(distance, event)

    def handle_pan_start(self, event: Event) -> None:
        if abs(event.dx) > abs(event.dy) and self._may_scrub(event):
            event.stop()
            self._begin_scrub()

    def handle_pan(self, event: Event) -> None:
        self._scrub_by(event.dx, event)

    def handle_pan_end(self, event: Event) -> None:
        self._end_scrub()

    def handle_back(self, event: Event) -> None:
        if (scrub := self._scrub) is None:
            super().handle_back(event)
            return
        event.stop()
        self._end_scrub()
        if not same(scrub.start, self.value):
            self.commit(scrub.start)

    def unmounted(self) -> None:
        self._end_scrub()
        super().unmounted()

    def _press_or_step(self, event: Event) -> None:
        if event.name != "click":
            self.stop_timer("repeat")
        if event.device == "mouse" and event.name in ("release", "cancel"):
            was_still = self._pressed_at is not None and self._scrub is None
            self._end_scrub()
            if was_still and event.name == "release":
                self.start_editing()
                self.select()
        if event.device == "mouse" and event.name == "press" and self._may_scrub(event):
            event.stop()
            self._pressed_at = event.x
        elif event.name in ("release", "cancel") or not (step := self._stepper(event)):
            getattr(super(), f"handle_{event.name}")(event)
        elif event.button != "left" or event.stopped:
            return
        elif event.device == "mouse":
            event.stop()
            if event.name == "press":
                self._hold(step, _REPEAT_DELAY)
        elif event.name == "click":  # until it lifts, a finger may only be scrolling past
            event.stop()
            self.nudge(step)

    handle_press = handle_release = handle_cancel = handle_click = _press_or_step

    def handle_key(self, event: Event) -> None:
        if event.key in ("page_up", "page_down") and not (event.modifiers or event.stopped):
            event.stop()
            self.nudge(_LEAP if event.key == "page_up" else -_LEAP)
        super().handle_key(event)

    def handle_navigate(self, event: Event) -> None:
        """Left and right step it as they would a slider; while editing, up and down do."""
        step = int(-event.dy) if self.is_active else self.step_of(event, False)
        if step and not (self.read_only or event.stopped):
            event.stop()
            self.nudge(step)
        super().handle_navigate(event)
