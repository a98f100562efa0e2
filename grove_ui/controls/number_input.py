"""The `number_input` control."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.controls.field import Field
from grove_ui.controls.ranges import snap
from grove_ui.input.later import Timer
from grove_ui.input.traits import is_within
from grove_ui.style.kinds import BOOLEAN, TEXT, integer, number, optional
from grove_ui.tree.prop import Prop

if TYPE_CHECKING:
    from grove_ui.tree.event import Event

_LARGEST = 10**15
_AMOUNT = optional(number(-_LARGEST, _LARGEST))
_SIGNS = str.maketrans("\u2212\uff0d\uff0b\u066b\uff0e\uff0c", "--+..,", " \xa0\u202f'\u066c")
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.06
_LEAP = 10  # steps for Page Up and Page Down


def read_number(text: str) -> float | None:
    """A number as people write it: `12.5`, `12,5`, `1 234,5` or `1,234.5`. None for all else."""
    text = text.translate(_SIGNS)
    mark = max(".,", key=text.rfind)
    if text.count(mark) > 1:  # then it parts the thousands
        if any(len(group) != 3 for group in text.split(mark)[1:]):
            return None
        text = text.replace(mark, "")
    text = text.replace("," if mark == "." else ".", "").replace(mark, ".")
    try:
        value = float(text) + 0.0 if "." in text or "e" in text.lower() else int(text)
        return value if math.isfinite(value) else None
    except (ValueError, OverflowError):  # a whole number may be too large for a float
        return None


class NumberInput(Field):
    """A number that the user types or steps."""

    type = "number_input"
    aria_role = "spin_button"
    capacity = 40

    value = Prop(_AMOUNT, 0, "The number. With null, it is empty.")
    min = Prop(_AMOUNT, None, "The least value.")
    max = Prop(_AMOUNT, None, "The greatest value.")
    step = Prop(
        optional(number(1e-9, _LARGEST)),
        None,
        "Values are `min` plus a multiple of this. Without it, any will do and a press adds 1.",
    )
    decimals = Prop(optional(integer(0, 12)), None, "How many digits follow the point.")
    unit = Prop(TEXT, "", "A label after the number, such as % or kg.")
    steppers = Prop(BOOLEAN, True, "Whether it has buttons that step it.")

    _entry: tuple[str, float | None] | None = None  # unfinished text, and the value that it left

    @cached_property
    def _repeating(self) -> Timer:
        return Timer()

    @property
    def _range(self) -> tuple[float, float]:
        low = -_LARGEST if self.min is None else self.min
        return low, max(low, _LARGEST if self.max is None else self.max)

    def _allowed(self, value: float) -> float:
        low, high = self._range
        value = min(max(value, low), high)
        if self.step and self.min is not None:
            value = snap(value, low, high, self.step)
        elif self.step:  # then steps count from 0, both ways
            size = snap(abs(value), 0, _LARGEST, self.step)
            value = size if value >= 0 else 0 - size
        if self.decimals is not None:
            value = round(value, self.decimals or None)
        return min(max(value, low), high)

    def text_of_value(self) -> str:
        value = self.value
        if self._entry is not None and self._entry[1] == value:
            return self._entry[0]
        self._entry = None
        if value is None:
            return ""
        if self.decimals is not None:
            return f"{value:z.{self.decimals}f}"
        return str(np.format_float_positional(value + 0.0, 15, fractional=False, trim="-"))

    def admitted(self, text: str) -> str:
        is_numeric = all(c.isdecimal() or c in "+-.," for c in text.translate(_SIGNS))
        return text if is_numeric or read_number(text) is not None else ""

    def approves(self, text: str) -> bool:
        value, (low, high) = read_number(text), self._range
        if value is None:  # a sign or a point may be the start of a number
            return not text.translate(_SIGNS).strip("+-.,") and len(text) <= 2
        return low <= value <= high

    def take_text(self, text: str) -> None:
        """A number outside the range waits, since 1 may be on its way to 15."""
        value, (low, high) = read_number(text), self._range
        value = self._allowed(value) if value is not None and low <= value <= high else self.value
        self._entry = text, value
        if value != self.value:
            self.commit(value)

    def finish_text(self) -> None:
        if self._entry is not None:
            self._choose(read_number(self.typed_text))

    def _choose(self, value: float | None) -> None:
        self._entry = None
        if not self.is_mounted:
            return
        if value is not None and (value := self._allowed(value)) != self.value:
            self.commit(value)
        self.sync()

    def _nudge(self, steps: int) -> None:
        if not self.read_only:
            typed = read_number(self.typed_text) if self._entry else None
            value = (self.value or 0 if typed is None else typed) + steps * (self.step or 1)
            self._choose(value if isinstance(value, int) else float(f"{value:.14g}"))

    def sync(self) -> None:
        super().sync()
        low, high = self._range
        self.set_state("at-min", self.value is not None and self.value <= low)
        self.set_state("at-max", self.value is not None and self.value >= high)

    def restyled(self) -> None:
        super().restyled()
        self.set_state("rtl", self.is_rtl)

    def unmounted(self) -> None:
        self._repeating.stop()
        super().unmounted()

    def _stepper(self, event: Event) -> int:
        for name, step in (("decrease", -1), ("increase", 1)):
            if (part := self.part(name)) and is_within(event.target, part):
                return step
        return 0

    def _hold(self, step: int, wait: float) -> None:
        self._repeating.start(self.tree, wait, lambda: self._hold(step, _REPEAT_INTERVAL))
        self._nudge(step)

    def _press_or_step(self, event: Event) -> None:
        if event.name != "click":
            self._repeating.stop()
        if event.name in ("release", "cancel") or not (step := self._stepper(event)):
            self._point(event)
        elif event.button != "left" or event.stopped:
            return
        elif event.device == "mouse":
            event.stop()
            if event.name == "press":
                self._hold(step, _REPEAT_DELAY)
        elif event.name == "click":  # until it lifts, a finger may only be scrolling past
            event.stop()
            self._nudge(step)

    handle_press = handle_release = handle_cancel = handle_click = _press_or_step

    def handle_key(self, event: Event) -> None:
        if event.key in ("page_up", "page_down") and not (event.modifiers or event.stopped):
            event.stop()
            self._nudge(_LEAP if event.key == "page_up" else -_LEAP)
        self._edit(event)

    def handle_navigate(self, event: Event) -> None:
        """Left and right step it as they would a slider; while editing, up and down do."""
        step = int(-event.dy) if self.is_active else self.step_of(event, False)
        if step and not self.read_only:
            event.stop()
            self._nudge(step)
        self._edit(event)
