"""The `text_area` control."""

from grove_ui.authoring.editing.multiline import MultilineField


class TextArea(MultilineField, reusable=True):
    """Many lines of text that the user edits, wrapped and scrolled."""

    type = "text_area"
