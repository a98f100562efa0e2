"""The `checkbox` control."""

from grove_ui.controls.control import Control
from grove_ui.core.event import Event
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import BOOLEAN, TEXT


class Checkbox(Control):
    """A box that is ticked or not."""

    type = "checkbox"
    aria_role = "checkbox"

    text = Prop(TEXT, "", "Its label.")
    value = Prop(BOOLEAN, False, "Whether it is on.")

    def sync(self) -> None:
        self.set_state("checked", self.value)

    def handle_click(self, event: Event) -> None:
        event.stop()  # or a clickable row around it would act too
        self.commit(not self.value)
