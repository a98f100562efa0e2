"""The `text_input` control."""

from typing import Any

from grove_ui.controls.text_field import TextField
from grove_ui.style.kinds import BOOLEAN, TEXT, Kind
from grove_ui.tree.prop import Prop


def _icon(raw: Any, folder: str) -> Any:
    from grove_ui.controls.icon import ICON

    return ICON.parse(raw, folder)


class TextInput(TextField):
    """One line of text that the user edits."""

    type = "text_input"

    password = Prop(BOOLEAN, False, "Whether the text is masked and cannot be copied.")
    icon = Prop(Kind("icon", _icon, TEXT.schema, takes_text=True), "", "An icon before the text.")

    @property
    def is_secret(self) -> bool:
        return bool(self.password)

    @property
    def aria_role(self) -> str:  # type: ignore[override]
        return "password_input" if self.password else "text_input"
