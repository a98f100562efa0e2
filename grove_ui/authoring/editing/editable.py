"""What an editor asks of the field whose text it edits."""

from grove_ui.authoring.editing.text_view import TextOwner, TextViewElement
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import BOOLEAN

_LINE_LENGTH = 32_767  # characters that can be entered on one line


class Editable(TextOwner):
    read_only = Prop(BOOLEAN, False, "Whether the text can only be selected and copied.")

    _text_origin = 0.0, 0.0  # where the text's corner is in the part that shows it

    @property
    def is_secret(self) -> bool:
        """Whether its text must be kept from the clipboard, from dumps and from screen readers."""
        return False

    @property
    def capacity(self) -> int:
        """How many characters the user may enter in all."""
        return _LINE_LENGTH

    def admitted(self, text: str) -> str:
        """As much of a text as may be entered. It has no control characters."""
        return text

    @property
    def _text_view(self) -> TextViewElement | None:
        view = self._element.part("text")
        return view if isinstance(view, TextViewElement) and view.is_mounted else None

    def start_editing(self) -> None:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def _write(self, text: str) -> None:
        raise NotImplementedError

    def _redraw(self) -> None:
        raise NotImplementedError
