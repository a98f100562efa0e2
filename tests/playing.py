"""Helpers for tests that operate a UI."""

from support import load

from grove_ui.authoring.overlays import Overlay
from grove_ui.testing import Pilot


def play(folder, text, **options):
    """Load a layout. Returns the UI, its Pilot, and all that handlers have passed to `note`."""
    ui, notes = load(folder, text, **{"size": (600, 400), **options}), []
    ui.on("note", lambda what: notes.append(what))
    return ui, Pilot(ui), notes


def focused_id(ui):
    return ui.focused and ui.focused.id


def record(widget, *names):
    """The names of these events, as the widget hears them."""
    heard = []
    for name in names:
        widget.on(name, lambda event: heard.append(event.name))
    return heard


def open_layer(ui, *children, modal=False, **style):
    layer = Overlay(
        **{"open": True, "left": 200, "top": 100, "width": 200, "background": "gray", **style}
    )
    layer.is_modal = modal
    for child in children:
        layer.add(ui.create(child))
    return ui.root.add(layer)
