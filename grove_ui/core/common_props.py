"""The props that every widget has."""

from numbers import Real
from typing import Any

from grove_ui.bindings import IDENTITY
from grove_ui.core import ids, order
from grove_ui.core.prop import Prop
from grove_ui.core.tree import Element
from grove_ui.keys import parse_chords
from grove_ui.style.kinds import (
    ANY,
    BOOLEAN,
    INTEGER,
    TEXT,
    Kind,
    Read,
    Written,
    optional,
    refusal,
    to_number,
)

# The tree lists the elements that have each of these, in `having`.
LISTED = frozenset(["anchor", "autofocus", "disabled", "selectable", "shortcut", "tooltip"])


class CommonProp(Prop[Read, Written]):
    """A prop of every widget, which the tree acts on by itself."""

    def store(self, element: Element, value: Any) -> None:
        super().store(element, value)
        if element.is_mounted:
            prop_changed(element, self.name)


def prop_changed(element: Element, name: str) -> None:
    tree = element.tree
    tree.moved = True
    if name in LISTED:
        if element.props.get(name):
            tree.having[name][element] = None
            if name not in ("disabled", "selectable", "tooltip"):  # the rest act as it appears
                element.forbid_reuse()
        else:
            tree.having[name].pop(element, None)
        if name in tree.on_prop:
            tree.on_prop[name](element)
    if name == "visible":
        order.invalidate(element)
    elif name == "disabled":
        for inside in ids.built_below(element):  # `walk` misses what has come in this frame
            if inside.is_mounted:
                inherits = inside.parent is not None and "disabled" in inside.parent.states
                inside.set_state("disabled", inherits or inside.props.get("disabled"))


def _shortcut(raw: Any, folder: str) -> Any:
    if raw:
        parse_chords(raw)  # so that a typing mistake is found at load
    return raw or None


def _point(raw: Any, folder: str) -> tuple[float, ...]:
    if type(raw) is tuple and len(raw) == 2:  # as hundreds of moving units give in each frame
        return to_number(raw[0]), to_number(raw[1])
    if hasattr(raw, "x") and hasattr(raw, "y"):
        z = getattr(raw, "z", None)
        return tuple(map(to_number, (raw.x, raw.y, z) if isinstance(z, Real) else (raw.x, raw.y)))
    if isinstance(raw, str | dict) or not hasattr(raw, "__len__") or len(raw) not in (2, 3):
        raise refusal("a point such as [120, 80]", raw)
    return tuple(map(to_number, raw))


_TEXTS = {"type": ["string", "number", "array", "null"], "items": {"type": ["string", "number"]}}
_POINT = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 3}
SHORTCUT = Kind("shortcut", _shortcut, _TEXTS, takes_text=True)
POINT = Kind("point", _point, _POINT)


_ID = optional(TEXT)
_NEIGHBOUR = "The id that focus moves {} to, in place of the nearest widget."


class CommonProps:
    __slots__ = ()

    visible = CommonProp(BOOLEAN, True, "False hides the widget and keeps its space.")
    disabled = CommonProp(BOOLEAN, False, "True keeps all input from it and what is in it.")
    tooltip = CommonProp(TEXT, "", "Text that appears when the pointer or the focus rests on it.")
    focusable = CommonProp(
        optional(BOOLEAN), None, "Whether it takes focus. By default, controls do."
    )
    autofocus = CommonProp(BOOLEAN, False, "Whether it takes focus when it appears.")
    tab_index = CommonProp(INTEGER, 0, "Its place in the tab order; a negative one skips it.")
    focus_up = CommonProp(_ID, None, _NEIGHBOUR.format("up"))
    focus_down = CommonProp(_ID, None, _NEIGHBOUR.format("down"))
    focus_left = CommonProp(_ID, None, _NEIGHBOUR.format("left"))
    focus_right = CommonProp(_ID, None, _NEIGHBOUR.format("right"))
    shortcut = CommonProp(SHORTCUT, None, "Keys that click it from anywhere, such as ctrl+s.")
    drag = CommonProp(ANY, None, "The payload that makes it draggable.", IDENTITY)
    accepts = CommonProp(ANY, True, "Which dragged payloads its on_drop takes.")
    selectable = CommonProp(
        BOOLEAN, False, "Whether its text, or a table's cells, can be selected."
    )
    undoable = CommonProp(BOOLEAN, True, "False keeps what it commits out of `ui.history`.")
    title = CommonProp(TEXT, "", "Its name as a page of `tabs`.")
    aria_label = CommonProp(TEXT, "", "Its name for screen readers, if its text will not do.")
    anchor = CommonProp(optional(POINT), None, "A point in the camera's world that it follows.")
