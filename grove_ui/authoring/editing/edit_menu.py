"""A field's context menu."""

from __future__ import annotations

from grove_ui.authoring.editing.editor import Editor
from grove_ui.bindings import compile_expression
from grove_ui.core.event import Event


def show_menu(editor: Editor, x: float, y: float) -> None:
    field = editor.field
    tree = field._tree
    can_copy = bool(editor.draft.selected) and not field.is_secret
    commands = (
        ("cut", "Cut", can_copy and not field.read_only),
        ("copy", "Copy", can_copy),
        ("paste", "Paste", not field.read_only),
        ("select_all", "Select all", bool(editor.draft.text)),
    )
    options = []
    for command, english, is_usable in commands:
        message = compile_expression(f"t('edit.{command}', default='{english}')")
        label = tree.reactor.evaluate(message, tree.reactor.scope)
        options.append({"label": label, "value": command, "disabled": not is_usable})

    def chosen(event: Event) -> None:
        if field.is_mounted:
            field.start_editing()
            field.check_subject()
            editor.perform(event.value)

    menu = field.context.create("menu", options=options, opens_on="none", on_change=chosen)
    menu.show((x, y))
    menu.add_until_closed()
