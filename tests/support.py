"""Helpers that many test files share."""

from textwrap import dedent

import grove_ui
from grove_ui.authoring import UIContext, computed_style


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def load(folder, text, name="screen.yaml", **options):
    """Save `text` as a layout, load it and run one frame."""
    ui = grove_ui.load(write(folder / name, text), **options)
    ui.update(0)
    return ui


def outline(widget):
    """A widget's subtree as plain data, for comparing two UIs."""
    return {
        "type": widget.type,
        "id": widget.id,
        "classes": widget.classes,
        "rect": tuple(widget.rect),
        "props": {name: getattr(widget, name, None) for name in ("text", "value", "visible")},
        "style": dict(computed_style(widget)),
        "children": [outline(child) for child in widget.children],
    }


def texts(widget):
    """The text of each child."""
    return [child.text for child in widget.children]


def context_of(ui):
    """What the controls of a UI know of it."""
    return ui.tree.service(UIContext)


def overlays(ui):
    """Those that are up, back to front."""
    return [layer.widget for layer in ui.tree.layers]
