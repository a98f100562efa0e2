"""A working example of each stock type, so that a property covers a new type as soon as it exists.

They are those of the reference, which has to have one for each type.
"""

import copy
from pathlib import Path

import yaml

from grove_ui import stock
from grove_ui.core.registry import STOCK_CLASSES, TYPES

_EXAMPLES = yaml.safe_load(
    (Path(__file__).parents[1] / "tools/reference_examples.yaml").read_bytes()
)
NAMES = [name for name in STOCK_CLASSES if name in _EXAMPLES]
PICTURE = str(stock.folder("themes") / "pixel" / "panel.png")
_RECORDS = [
    {"text": "Rope", "price": 4},
    {"text": "=1+1", "price": 18},
    {"text": "[b]", "price": 7},
]
# What the reference leaves out, since a picture would not show it.
_MORE = {
    "list": {"children": [{"type": "text", "for": "row in data.rows", "text": "${row.text}"}]},
    "form": {
        "of": {"name": "Lamp", "power": 60, "tint": "#ffb347", "at": [1.5, 4.0], "lit": True,
               "tags": ["old", "brass"], "wick": {"length": 2.5}},
    },
    "tabs": {"value": 0},
    "file_dialog": {"open": True, "start": str(stock.folder("themes") / "pixel")},
}  # fmt: skip


def _widgets_in(nodes):
    for node in nodes:
        yield node
        yield from _widgets_in(node.get("children", ()))


def specimen(name):
    """Widgets; the one of that type among them, whose id is `it`; and the `data` that they read."""
    nodes = yaml.safe_load(_EXAMPLES[name].get("children", f"[{{type: {name}}}]"))
    it = next(node for node in _widgets_in(nodes) if node["type"] == name)
    it |= {"id": "it", **copy.deepcopy(_MORE.get(name, {}))}
    if "for" in it:
        del it["for"]
        it["name"] = "heart"
    for node in _widgets_in(nodes):
        if "src" in node:
            node["src"] = PICTURE
    data = {"rows": copy.deepcopy(_RECORDS)}
    for prop in ("rows", "nodes", "of", "series", "options"):
        if isinstance(it.get(prop), list | dict):
            data[prop], it[prop] = it[prop], f"${{data.{prop}}}"
    if "value" in TYPES[name].props:
        data["value"] = it.pop("value", TYPES[name].props["value"].default)
        it["bind"] = "data.value"
    return nodes, it, data


def switches(name):
    """The values that each of a type's own flags and choices can have."""
    found = {}
    for prop, declared in TYPES[name].props.items():
        schema = declared.kind.schema
        if prop not in TYPES["panel"].props and prop != "value":
            if schema.get("type") == "boolean" or declared.kind.name == "closable":
                found[prop] = [True, False]
            elif "enum" in schema:
                found[prop] = schema["enum"]
    found.pop("mode", None)  # random clicks in a dialog that saves could make folders anywhere
    return found
