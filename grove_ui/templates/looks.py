"""Decides whether a component that is named like a type is its look, or a new type of its own.

What an author declares has the author's meaning, whatever the toolkit later gives that name. So a
component replaces a stock type's look only if it says `look: true`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from grove_ui.document.source import Source
from grove_ui.templates.model import SLOT, Declaration, WidgetType

# Files could replace these looks by name alone before `look` existed, so they need not say it.
# No name is ever added here.
IMPLIED_LOOKS = frozenset([
    "button", "checkbox", "dialog", "dropdown", "icon", "image", "key_capture", "list", "listener",
    "menu", "number_input", "panel", "popup", "progress", "prompt", "radio_group", "scroll",
    "scrollbar", "slider", "split", "switch", "table", "tabs", "text", "text_area", "text_input",
    "text_view", "toast", "tooltip", "tree", "viewport", "window",
])  # fmt: skip

Node = dict[str, Any]


def is_look(
    declared: Declaration, types: Mapping[str, WidgetType], sources: Iterable[Source]
) -> bool:
    name, said = declared.name, declared.node.get("look")
    if name == "panel" or (name in types and not types[name].is_stock):
        return True  # the class is the author's too
    if isinstance(said, bool):
        return said
    if name in ("menu", "popup", "window"):  # plain words, and as looks they would hide or float
        return _relies_on(types[name], types["panel"], declared, sources)
    return name in IMPLIED_LOOKS


def _relies_on(
    control: WidgetType, panel: WidgetType, declared: Declaration, sources: Iterable[Source]
) -> bool:
    """Whether a component, or any use of it, has something that only makes sense for a control."""
    offered = {*control.props, *(f"on_{event}" for event in control.events)}
    offered -= {*panel.props, *declared.props}
    offered -= {f"on_{event}" for event in (*panel.events, *declared.events)}
    inside = list(_widgets(declared.node.get("root")))
    texts = (value for node in inside for value in node.items() if isinstance(value[1], str))
    code = " ".join(text for key, text in texts if key in ("if", "for", "bind") or "${" in text)
    if any("part" in node for node in inside) or not offered.isdisjoint(re.findall(r"\w+", code)):
        return True
    uses = [node for node in _all_widgets(sources) if node.get("type") == control.name]
    if any(not offered.isdisjoint(node) for node in uses):
        return True
    if not any(node.get("type") == SLOT for node in inside):
        return False
    # It may be a frame for whatever the control is given. Then Python, or a click, may open it.
    is_frame = not (declared.props or declared.state or declared.events)
    may_be_opened = control.name == "menu" or not uses or any("id" in node for node in uses)
    return is_frame or (may_be_opened and not control.props["open"].default)


def _all_widgets(sources: Iterable[Source]) -> Iterator[Node]:
    for source in sources:
        components = source.data.get("components")
        for holder in (source.data, *(components.values() if isinstance(components, dict) else ())):
            if isinstance(holder, dict):
                yield from _widgets(holder.get("root"))


def _widgets(root: Any) -> Iterator[Node]:
    """The mappings under a root that has not been checked yet. An alias is visited once."""
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if isinstance(node, dict) and id(node) not in seen:
            seen.add(id(node))
            yield node
            if isinstance(node.get("children"), list):
                pending += node["children"]
