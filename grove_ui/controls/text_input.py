"""The `text_input` control."""

from typing import Any

from grove_ui.controls.icon_name import ICON
from grove_ui.controls.text_field import TextField
from grove_ui.core.prop import Prop
from grove_ui.core.subjects import binding_of
from grove_ui.style.kinds import BOOLEAN


class _Password(Prop):
    def store(self, widget: Any, value: Any) -> None:
        # A reload can only guess which field is which, and a wrong guess must show no secret.
        if widget.password and not value and widget._is_built and widget.tree.is_reloading:
            widget.forget_secret()
        super().store(widget, value)


class TextInput(TextField):
    """One line of text that the user edits."""

    type = "text_input"

    password = _Password(BOOLEAN, False, "Whether the text is masked and cannot be copied.")
    icon = Prop(ICON, "", "An icon before the text.")

    def forget_secret(self) -> None:
        """Drop what was typed. A bound value is the program's, and stays."""
        if binding_of(self) is None:
            self.value = self._template.props.get("value", "")
        self.subject_changed()

    @property
    def is_secret(self) -> bool:
        return bool(self.password)

    @property
    def aria_role(self) -> str:  # type: ignore[override]
        return "password_input" if self.password else "text_input"
