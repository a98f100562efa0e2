"""The `button` control."""

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import ICON, Control


class Button(Control, reusable=True):
    """Something to click. The classes `primary`, `danger`, `ghost`, `small` and `large` vary it."""

    type = "button"
    aria_role = "button"
    takes_children = True

    text = Prop(kinds.TEXT, "", "Its label.")
    icon = Prop(ICON, "", "An icon before the label.")
    focus_on_hover = Prop(
        kinds.BOOLEAN, False, "The mouse moves the focus to it, as in a game's menu."
    )

    def sync(self) -> None:
        self.set_state("icon-only", self.icon and not self.text)

    def handle_pointer_move(self, event: Event) -> None:
        # A menu that opens under a resting mouse keeps its own first choice.
        if self.focus_on_hover and (event.dx or event.dy):
            self.context.focus(self, "pointer")

    @property
    def aria_name(self) -> str:
        return super().aria_name or str(self.icon).replace("-", " ")
