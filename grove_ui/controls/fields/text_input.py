"""The `text_input` control."""

from grove_ui import Prop, kinds
from grove_ui.authoring import ICON
from grove_ui.authoring.editing import SecretProp, TextField


class TextInput(TextField, reusable=True):
    """One line of text that the user edits."""

    type = "text_input"

    password = SecretProp(kinds.BOOLEAN, False, "Whether the text is masked and cannot be copied.")
    icon = Prop(ICON, "", "An icon before the text.")

    @property
    def is_secret(self) -> bool:
        return bool(self.password)

    @property
    def aria_role(self) -> str:  # type: ignore[override]
        return "password_input" if self.password else "text_input"
