"""The `vector_input` control."""

from itertools import islice
from typing import Any

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import Control, unwrap
from grove_ui.authoring.typed import Location
from grove_ui.controls.fields.number_input import NumberInput
from grove_ui.controls.fields.numerals import AMOUNT

MOST_NUMBERS = 16


def _numbers(raw: Any, folder: str) -> tuple[Any, ...]:
    listed = kinds.LIST.parse(unwrap(raw), folder)
    if len(listed) > MOST_NUMBERS:
        raise kinds.refusal(f"at most {MOST_NUMBERS} numbers", raw)
    return tuple(each if each != each else AMOUNT.parse(each, folder) for each in listed)


def _labels(raw: Any, folder: str) -> tuple[str, ...]:
    return tuple(
        kinds.TEXT.parse(each, "") for each in islice(kinds.LIST.parse(raw, ""), MOST_NUMBERS)
    )


def _as_on_number_input(name: str) -> Prop:
    prop = getattr(NumberInput, name)
    return Prop(prop.kind, prop.default, prop.doc)


class VectorInput(Control, reusable=True):
    """A few numbers side by side, such as a position. Each is typed or scrubbed."""

    type = "vector_input"
    takes_focus = False
    shows_refusals = True
    look_names = {"numbers": (), "names": (), "whole": ()}

    value = Prop(
        kinds.Kind("numbers", _numbers, {"type": ["array", "null"], "items": {"type": "number"}}),
        (0.0, 0.0),
        "The numbers, as a tuple. A bound list, array or vector stays what it was.",
    )
    labels = Prop(
        kinds.Kind("list", _labels, kinds.LIST.schema),
        (),
        "A name for each number. By default X, Y, Z and W.",
    )
    min, max, step, decimals, unit, read_only, invalid = map(
        _as_on_number_input, ("min", "max", "step", "decimals", "unit", "read_only", "invalid")
    )

    def sync(self) -> None:
        count, place = len(self.value), self.bound_place
        held = place.read() if place else None
        usual = "XYZW" if count <= len("XYZW") else range(1, count + 1)
        names = [*(self.labels or map(str.upper, getattr(held, "_fields", ())))]
        wholes = [
            None if held is None else Location(held, at, place).is_whole for at in range(count)
        ]
        # An int in a place that is declared a float must not be scrubbed in whole steps.
        numbers = zip(self.value, wholes, strict=True)
        self.request_refresh()
        self.publish(
            numbers=tuple(
                float(n) if type(n) is int and is_whole is False else n for n, is_whole in numbers
            ),
            names=tuple(map(str, [*names, *usual[len(names) :]][:count])),
            whole=tuple(map(bool, wholes)),
        )

    def refresh(self) -> None:
        for number in self.parts("number"):
            self.listen(number, "navigate", self._pass_along)

    def handle_focus(self, event: Event) -> None:
        self.check_subject()

    def subject_changed(self) -> None:
        for number in self.parts("number"):
            number.subject_changed()

    def _pass_along(self, event: Event) -> None:
        """Left and right would step a number, and then a pad could not reach the next."""
        if (step := self.step_of(event, False)) and not event.target.is_editing:
            event.stop()
            numbers = self.parts("number")
            if 0 <= (index := numbers.index(event.target) + step) < len(numbers):
                self.context.focus(numbers[index], "arrow")

    def name_assigned(self, name: str, value: Any) -> None:
        if self.commit(value).is_refused:
            raise ValueError("the program has refused it")
