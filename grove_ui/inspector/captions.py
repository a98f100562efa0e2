"""Widgets and values as short texts."""

from __future__ import annotations

import reprlib
from enum import Enum
from typing import TYPE_CHECKING, Any

from grove_ui.core.tree import Element
from grove_ui.layout.style import Areas, Calc, FitContent, Fr, GridSpan, Percent, Track
from grove_ui.style.cursors import CursorImage
from grove_ui.style.gradients import GradientColor
from grove_ui.style.path_data import PathData, spelled
from grove_ui.style.properties import LONGHANDS
from grove_ui.style.relative import Relative
from grove_ui.style.types import File, LineHeight, Shadow, hex_color

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

MASK = "••••••"
_LONGEST = 120
_NONE_FOR = ("max_", "line_clamp", "min_font", "background", "mask", "shader", "text_outline")


def label_of(element: Element) -> str:
    """As a selector would name it."""
    part, owner = element.part_name, element.part_owner
    if part and owner is not None:
        return f"{label_of(owner)}::{part}"
    return element.template.type + (f"#{element.id}" if element.id else "") + classes_of(element)


def classes_of(element: Element) -> str:
    return "".join(f".{name}" for name in element.classes)


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def style_text(name: str, value: Any) -> str:
    """A computed value, in the form that a file would have wherever there is a short one."""
    if name in LONGHANDS and (spell := LONGHANDS[name].spell) and type(value) is not Relative:
        return one_line(spell(name, value))
    match value:
        case None:
            return "none" if name.startswith(_NONE_FOR) else "auto"
        case float():
            return number(value)
        case GradientColor():
            return style_text("", value.gradient)
        case Calc():
            function, terms = value.value
            name, joint = ("calc", " + ") if function is sum else (function.__name__, ", ")
            return f"{name}({joint.join(style_text('', term) for term in terms)})"
        case Areas():
            return " ".join('"{}"'.format(" ".join(row)) for row in value.value)
        case Relative():
            return str(value.declaration.raw)
        case Percent():
            return f"{number(value.fraction * 100)}%"
        case Fr():
            return f"{number(value.value)}fr"
        case GridSpan():
            return f"span {value.value}"
        case PathData():
            return one_line(spelled(value))
        case CursorImage(image, hotspot, fallback):
            return " ".join([f"url({image.name})", *map(str, hotspot or ())]) + f", {fallback}"
        case File():
            return value.name
        case LineHeight():
            return number(value.amount) + ("" if value.relative else "px")
        case Track(low, high):
            if isinstance(high, FitContent):
                return f"fit-content({style_text(name, high.value)})"
            ends = style_text(name, low), style_text(name, high)
            is_one = low == high or (low == "auto" and isinstance(high, Fr))
            return ends[1] if is_one else "minmax({}, {})".format(*ends)
        case Shadow():
            lengths = value.x, value.y, value.blur, value.spread
            sizes = " ".join(map(number, lengths[: 3 if name == "text_shadow" else 4]))
            return f"{'inset ' * value.inset}{sizes} {hex_color(value.color)}"
        case frozenset():
            return "/".join(sorted(value))
        case tuple() if name.endswith(("color", "tint", "fill", "stroke")):
            return hex_color(value)
        case tuple() if hasattr(value, "_fields"):
            usual = getattr(value, "_field_defaults", {})
            parts = zip(value._fields, value, strict=True)
            return " ".join(style_text(n, part) for n, part in parts if usual.get(n, usual) != part)
        case tuple():
            joint = " " if name.startswith(("grid", "translate", "scale")) else ", "
            return joint.join(style_text("", part) for part in value) or "none"
    return str(value)


class Secrets:
    """Keeps what is in a UI's password fields out of whatever else is shown."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._version = -1
        self._fields: list[Element] = []
        self._last: dict[Element, str] = {}  # the state still holds it when a field has gone

    def look(self) -> None:
        if self._version != self._tree.order_version:
            self._version = self._tree.order_version
            self._fields = [w for w in self._tree.root.walk() if hasattr(w.behaviour, "is_secret")]
        self._last.update(
            (field, field.behaviour.value) for field in self._fields if field.behaviour.is_secret
        )

    def brief(self, value: Any) -> str:
        """Any value of the program's, on one line. Containers only tell their size."""
        if isinstance(value, str):
            if value and value in self._last.values():
                return MASK
            return f'"{one_line(value)}"'
        if value is None or isinstance(value, bool):
            return {None: "null", True: "true", False: "false"}[value]
        if isinstance(value, Enum):
            return f"{type(value).__name__}.{value.name}"
        if isinstance(value, int | float):
            return reprlib.repr(value)
        if isinstance(value, dict):
            return f"{{{len(value)}}}"
        if isinstance(value, list | tuple | set | frozenset):
            return f"[{len(value)}]"
        return type(value).__name__ if hasattr(value, "__dict__") else reprlib.repr(value)


def one_line(text: str) -> str:
    return " ".join(text[:_LONGEST].split()) + "…" * (len(text) > _LONGEST)
