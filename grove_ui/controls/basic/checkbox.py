"""The `checkbox` control."""

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import Control


class Checkbox(Control, reusable=True):
    """A box that is ticked or not."""

    type = "checkbox"
    aria_role = "checkbox"

    text = Prop(kinds.TEXT, "", "Its label.")
    value = Prop(kinds.BOOLEAN, False, "Whether it is on.")

    def sync(self) -> None:
        self.set_state("checked", self.value)

    def handle_click(self, event: Event) -> None:
        event.stop()  # or a clickable row around it would act too
        self.commit(not self.value)
