"""A field's context menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.bindings import compile_expression
from grove_ui.controls.floating import float_over, make

if TYPE_CHECKING:
    from grove_ui.controls.field import Field
    from grove_ui.core.event import Event


def show_menu(field: Field, x: float, y: float) -> None:
    tree = field.tree
    can_copy = bool(field.editor.draft.selected) and not field.is_secret
    commands = (
        ("cut", "Cut", can_copy and not field.read_only),
        ("copy", "Copy", can_copy),
        ("paste", "Paste", not field.read_only),
        ("select_all", "Select all", bool(field.typed_text)),
    )
    options = []
    for command, english, is_usable in commands:
        message = compile_expression(f"t('edit.{command}', default='{english}')")
        label = tree.reactor.evaluate(message, tree.reactor.scope)
        options.append({"label": label, "value": command, "disabled": not is_usable})

    def chosen(event: Event) -> None:
        if field.is_mounted:
            field.start_editing()
            field.perform(event.value)

    menu = make(tree, "menu", options=options, opens_on="none", on_change=chosen)
    menu.show((x, y))
    float_over(menu)
