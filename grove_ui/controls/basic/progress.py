"""The `progress` control."""

from grove_ui import Prop, kinds
from grove_ui.authoring import Control, NumberProp
from grove_ui.authoring.ranges import fraction_of


class Progress(Control, reusable=True):
    """Shows how far along something is. The classes `success`, `warning` and `danger` colour it."""

    type = "progress"
    aria_role = "progressbar"
    takes_focus = False
    takes_children = True
    look_names = {"fraction": 0.0}

    text = Prop(kinds.TEXT, "", "A label in its middle.")
    value = NumberProp(
        kinds.optional(kinds.NUMBER), 0, "How far along; null for a wait of unknown length."
    )
    min = Prop(kinds.NUMBER, 0, "The value at which it is empty.")
    max = Prop(kinds.NUMBER, 1, "The value at which it is full.")
    shape = Prop(kinds.choice("bar", "radial"), "bar", "A bar or a ring.")
    orientation = Prop(
        kinds.choice("horizontal", "vertical"), "horizontal", "Which way a bar runs."
    )

    _range = 0.0, 1.0

    def mounted(self) -> None:
        self._take_form()
        super().mounted()

    def changed(self, name: str) -> None:
        if name != "value":  # which a game may set in every frame
            self._take_form()
        super().changed(name)

    def _take_form(self) -> None:
        self._range = self.min, self.max
        is_radial = self.shape == "radial"
        self.set_state("radial", is_radial)
        self.set_state("vertical", not is_radial and self.orientation == "vertical")
        self.set_state("labelled", self.text)

    def sync(self) -> None:
        value = self.value
        self.set_state("indeterminate", value is None)
        self.publish(fraction=0.3 if value is None else fraction_of(value, *self._range))
