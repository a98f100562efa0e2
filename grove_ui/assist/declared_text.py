"""A declaration in Markdown, as the reference and an editor's tips both give it."""

import inspect
import json
from collections.abc import Iterator

from grove_ui.style.kinds import Kind, Property, Schema
from grove_ui.style.properties import ANIMATED, StyleProperty
from grove_ui.templates.model import WidgetType


def keywords_of(schema: Schema) -> Iterator[str]:
    yield from map(str, schema.get("enum", ()))
    for option in schema.get("anyOf", ()):
        yield from keywords_of(option)


def values_text(kind: Kind) -> str:
    """Keywords are shown as code, and the names of other kinds as words."""
    keywords = {"null", *keywords_of(kind.schema)}
    return ", ".join(f"`{word}`" if word in keywords else word for word in kind.name.split(" | "))


def default_text(declared: Property) -> str:
    """As it would be written in a file, or nothing if it is empty or depends on others."""
    value = declared.default
    if declared.name in ("border_color", "outline_color"):
        return "`currentcolor`"
    if "color" in declared.kind.name and isinstance(value, tuple):
        return "`#{:02x}{:02x}{:02x}{:02x}`".format(*(round(255 * part) for part in value))
    if isinstance(value, tuple) and len(set(value)) == 1:
        value = value[0]
    if isinstance(value, bool):
        return f"`{json.dumps(value)}`"
    if isinstance(value, int | float):
        return f"`{value:g}`"
    return f"`{value}`" if value and isinstance(value, str) else ""


def style_note(declared: StyleProperty) -> str:
    animates = not ANIMATED.isdisjoint(declared.longhands)
    marks = {"Inherited": declared.inherited, "Animates": animates}
    return "".join(f" *{word}.*" for word, applies in marks.items() if applies)


def property_text(declared: Property) -> str:
    note = style_note(declared) if isinstance(declared, StyleProperty) else ""
    default = default_text(declared)
    takes = f"Takes: {values_text(declared.kind)}." + f" Default: {default}." * bool(default)
    return f"{declared.doc}{note}\n\n{takes}".strip()


def type_text(type: WidgetType, panel: WidgetType) -> str:
    """With the props and events that it has beyond a panel's."""
    props = [name for name, prop in type.props.items() if panel.props.get(name) is not prop]
    events = [f"on_{event}" for event in dict.fromkeys(type.events) if event not in panel.events]
    lists = [
        f"{label}: {', '.join(f'`{name}`' for name in names)}."
        for label, names in (("Props", props), ("Events", events))
        if names
    ]
    return "\n\n".join([inspect.cleandoc(type.doc), *lists]).strip()
