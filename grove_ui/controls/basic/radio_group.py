"""The `radio_group` control."""

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import Control, computed_style, has_state
from grove_ui.authoring.options import OPTIONS, ChoiceProp, OptionsProp, index_of


class RadioGroup(Control, reusable=True):
    """Chooses one of a few options, all of which show. The class `segmented` joins them up."""

    type = "radio_group"
    aria_role = "radiogroup"
    part_roles = {"option": "radio"}

    text = Prop(kinds.TEXT, "", "A caption before the options.")
    options = OptionsProp(OPTIONS, (), "Texts, or {label, value, disabled} for each.")
    choices = property(options.parsed)
    value = ChoiceProp(kinds.ANY, None, "The chosen option's value.")
    orientation = Prop(
        kinds.choice("vertical", "horizontal"), "vertical", "How the options line up."
    )

    _current = 0  # the option that has the ring
    _is_passing = False  # arrows brought the focus here, and may only be on their way further

    def sync(self) -> None:
        self.set_state("horizontal", self.orientation == "horizontal")
        self._start_at_choice()

    def _start_at_choice(self) -> None:
        usable = (index for index, option in enumerate(self.choices) if not option.disabled)
        chosen = index_of(self.choices, self.value)
        self._current = next(usable, 0) if chosen is None else chosen
        self.request_refresh()

    def refresh(self) -> None:
        chosen = index_of(self.choices, self.value)
        for index, row in enumerate(self.parts("option")):
            row.set_state("checked", index == chosen)
            row.set_state("current", index == self._current)

    def _choose(self, index: int) -> None:
        if index < len(self.choices):
            option = self.choices[index]
            if not option.disabled and index != index_of(self.choices, self.value):
                self.commit(option.value)

    @property
    def aria_focus(self) -> Widget | None:
        return next((row for row in self.parts("option") if has_state(row, "current")), None)

    def handle_focus(self, event: Event) -> None:
        self._is_passing = event.value == "arrow"
        self._start_at_choice()

    def handle_click(self, event: Event) -> None:
        event.stop()
        by_pointer = event.device in ("mouse", "touch")
        index = self.part_index("option", event) if by_pointer else self._current
        if index is not None:
            self._is_passing = False
            self._choose(index)
            self._start_at_choice()

    def handle_navigate(self, event: Event) -> None:
        rows = self.part("options") or self
        step = self.step_of(event, computed_style(rows).get("flex_direction", "column") == "column")
        if not step:
            return
        ahead = range(self._current + step, len(self.choices) if step > 0 else -1, step)
        index = next((index for index in ahead if not self.choices[index].disabled), None)
        if index is None:
            return  # past either end, the focus moves on
        event.stop()
        self._current = index
        self.request_refresh()
        for row in self.parts("option")[index : index + 1]:
            row.emit("reveal", bubble=True)
        if event.device == "keyboard" and not self._is_passing:
            self._choose(index)
