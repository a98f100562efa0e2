"""The `text_input` control."""

from grove_ui.controls.icon_name import ICON
from grove_ui.controls.text_field import TextField
from grove_ui.style.kinds import BOOLEAN
from grove_ui.tree.prop import Prop


class TextInput(TextField):
    """One line of text that the user edits."""

    type = "text_input"

    password = Prop(BOOLEAN, False, "Whether the text is masked and cannot be copied.")
    icon = Prop(ICON, "", "An icon before the text.")

    @property
    def is_secret(self) -> bool:
        return bool(self.password)

    @property
    def aria_role(self) -> str:  # type: ignore[override]
        return "password_input" if self.password else "text_input"
