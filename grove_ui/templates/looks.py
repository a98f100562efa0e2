"""Decides whether a component that is named like a type is its look, or a new type of its own.

What an author declares has the author's meaning, whatever the toolkit later gives that name. So a
component replaces a stock type's look only if it says `look: true`.
"""

from collections.abc import Mapping

from grove_ui.templates.model import Declaration, WidgetType

# Files could replace these looks by name alone before `look` existed, so they need not say it.
# No name is ever added here.
IMPLIED_LOOKS = frozenset([
    "button", "checkbox", "dialog", "dropdown", "icon", "image", "key_capture", "list", "listener",
    "menu", "number_input", "panel", "popup", "progress", "prompt", "radio_group", "scroll",
    "scrollbar", "slider", "split", "switch", "table", "tabs", "text", "text_area", "text_input",
    "text_view", "toast", "tooltip", "tree", "viewport", "window",
])  # fmt: skip


def is_look(declared: Declaration, types: Mapping[str, WidgetType]) -> bool:
    name, said = declared.name, declared.node.get("look")
    if name == "panel" or (name in types and not types[name].is_stock):
        return True  # the class is the author's too
    return said if isinstance(said, bool) else name in IMPLIED_LOOKS
