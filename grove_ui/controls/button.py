"""The `button` control."""

from typing import Any

from grove_ui.controls.base import Control
from grove_ui.style.kinds import TEXT, Kind
from grove_ui.tree.prop import Prop


def _icon(raw: Any, folder: str) -> Any:
    if not raw:
        return ""
    from grove_ui.controls.icon import ICON

    return ICON.parse(raw, folder)


class Button(Control):
    """Something to click. The classes `primary`, `danger`, `ghost`, `small` and `large` vary it."""

    type = "button"
    aria_role = "button"
    takes_children = True

    text = Prop(TEXT, "", "Its label.")
    icon = Prop(Kind("icon", _icon, TEXT.schema, takes_text=True), "", "An icon before the label.")

    def sync(self) -> None:
        self.set_state("icon-only", self.icon and not self.text)

    @property
    def aria_name(self) -> str:
        return super().aria_name or str(self.icon).replace("-", " ")
