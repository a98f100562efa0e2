"""A field's context menu."""

from __future__ import annotations

from functools import partial

from grove_ui.authoring.editing.editor import Editor


def show_menu(editor: Editor, x: float, y: float) -> None:
    field = editor.field
    can_copy = bool(editor.draft.selected) and not field.is_secret
    commands = (
        ("cut", "Cut", can_copy and not field.read_only),
        ("copy", "Copy", can_copy),
        ("paste", "Paste", not field.read_only),
        ("select_all", "Select all", bool(editor.draft.text)),
    )

    def perform(command: str) -> None:
        field.start_editing()
        field.check_subject()
        editor.perform(command)

    translate = field.context.translate
    field.context.show_menu(field, (x, y), [
        (translate(f"edit.{command}", english), partial(perform, command) if is_usable else None)
        for command, english, is_usable in commands
    ])  # fmt: skip
