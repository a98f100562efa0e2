"""Helpers for tests of text fields."""

from playing import play

from grove_ui.core.widget import element_of


def field(folder, props="", type="text_input", state="{}", edit=True, **options):
    """One field between two buttons, being edited. Returns it, a Pilot, and what `note` got."""
    ui, pilot, notes = play(
        folder,
        f"""
        state: {state}
        root:
          type: panel
          align_items: start
          padding: 20
          children:
            - {{type: button, id: before, text: Before}}
            - {{type: {type}, id: field, width: 240, {props}}}
            - {{type: button, id: after, text: After}}
        """,
        **options,
    )
    if edit:
        ui["field"].focus()
        ui.update(0)
    return ui["field"], pilot, notes


def caret_point(widget):
    """The middle of the caret as it is drawn."""
    x, y, _, height = widget.part("caret").bounds
    return x, y + height / 2


def point_of(widget, index):
    """Where the caret would be drawn at an index. The selection is left there."""
    widget.select(index, index)
    element_of(widget).tree.settle()
    return caret_point(widget)


def selected(widget):
    return widget.value[slice(*widget.selection)]
