"""A UI as a screen reader should have it, in plain values."""

from __future__ import annotations

from collections.abc import Iterable
from sys import float_info
from typing import TYPE_CHECKING, Any

from grove_ui.access import roles
from grove_ui.authoring import Control
from grove_ui.core.tree import Element
from grove_ui.core.widget import element_of
from grove_ui.input.traits import can_focus, listens

if TYPE_CHECKING:
    from grove_ui.ui import UI

_STEPS = 20  # from end to end of a range that has no `step`


class AccessItem:
    """`facts` and `actions` have the names of AccessKit's node properties and actions."""

    __slots__ = ("actions", "children", "element", "facts", "role")

    def __init__(self, element: Element, role: str, children: list[AccessItem]) -> None:
        self.element = element
        self.role = role
        self.children = children
        self.facts: dict[str, Any] = {}
        self.actions = ["scroll_into_view"]

    @property
    def widget(self) -> Any:
        return self.element.widget

    @property
    def name(self) -> str:
        return str(self.facts.get("value" if self.role == "label" else "label", ""))

    def walk(self) -> list[AccessItem]:
        items = [self]
        for item in items:
            items += item.children
        return items


def outline(ui: UI) -> list[AccessItem]:
    """What the window holds. Behind a modal there is nothing, as for all other input."""
    ui.tree.settle()
    return [item for root in ui.input.focus_keeper.roots() for item in _items(root)]


def focus_among(ui: UI, items: Iterable[AccessItem]) -> AccessItem | None:
    """In a control that moves a ring of its own, the focus is where that is."""
    by_element = {item.element: item for item in items}
    control = focused = ui.input.focused
    while control is not None:
        if (inside := getattr(control.behaviour, "aria_focus", None)) is not None:
            focused = element_of(inside)
            break
        control = control.part_owner
    links = (focused, *focused.ancestors()) if focused else ()
    return next((by_element[link] for link in links if link in by_element), None)


def holder_of(item: AccessItem) -> Any:
    """The control whose `value` an item shows."""
    return ((item.role == "splitter" and item.element.part_owner) or item.element).widget


def _items(element: Element) -> list[AccessItem]:
    is_hidden = element.computed.get("display") == "none" or not element.props.get("visible", True)
    if is_hidden or element.is_leaving or element.is_closing:
        return []
    role = roles.role_of(element)
    inside = [child for child in element.children_as_read() if not child.top_layer]
    if element.aria_role in ("list", "tree", "table"):  # its rows are reused, in any order
        inside = [
            *filter(None, [element.part("header")]),
            *map(element_of, element.widget.children),
            *(child for child in inside if _lies_over_rows(child)),
        ]
    if role in roles.FIELDS or element.aria_role == "label":
        children = []
    elif role == "row" and element.part_name != "header":
        children = [item for child in inside for item in _cell(child)]
    else:
        children = [item for child in inside for item in _items(child)]
    if not role:
        return children
    item = _described(AccessItem(element, role, children))
    return [item] if item.role and (item.name or role not in roles.TEXTS) else []


def _lies_over_rows(element: Element) -> bool:
    """A field that edits a row, or a notice about it."""
    is_row = "row" in element.states
    return not is_row and roles.role_of(element) in ("status", "alert", *roles.FIELDS)


def _cell(element: Element) -> list[AccessItem]:
    """A widget is one item at most, so a control that fills a cell stands for the cell."""
    is_cell = roles.role_of(element) in ("", *roles.TEXTS) and roles.part_role(element) != ""
    if not (is_cell and element.is_shown):
        return _items(element)
    inside = [item for child in element.mounted_children for item in _items(child)]
    return [_described(AccessItem(element, "cell", inside))]


def _described(item: AccessItem) -> AccessItem:
    element, widget, facts = item.element, item.widget, item.facts
    name = _name_of(widget)
    if item.role in roles.WHOLE:
        said = [child for child in item.children if child.role in (*roles.TEXTS, "image")]
        item.children = [child for child in item.children if child not in said]
        content = " ".join(child.name for child in said)
        if item.role == "combo_box":
            facts["value"] = content
        name = name or content
    elif item.role in ("status", "alert"):  # a live region is announced by its name
        name = " ".join(child.name for child in item.children if child.role in roles.TEXTS)
    elif item.role in ("tab_panel", "title_bar"):
        name = name or widget.title
    if name := name or widget.tooltip:
        facts["value" if item.role == "label" else "label"] = name
    if widget.tooltip and widget.tooltip != name:
        facts["description"] = widget.tooltip
    if element.id:
        facts["author_id"] = element.id
    _add_state(item)
    _add_value(item)
    _add_what_controls_say(item)
    if "disabled" in element.states:
        facts["disabled"] = True
    else:
        _add_actions(item)
    return item


def _name_of(widget: Any) -> str:
    if (name := getattr(widget, "aria_name", None)) is not None:
        return str(name)
    return str(widget.aria_label or getattr(widget, "plain_text", ""))


def _add_state(item: AccessItem) -> None:
    element, role, facts, states = item.element, item.role, item.facts, item.element.states
    if role in roles.TOGGLES:
        facts["toggled"] = "checked" in states
    elif role in roles.CHOICES and (role != "row" or "option" in states):
        facts["selected"] = "selected" in states
    elif role == "heading":
        facts["level"] = roles.heading_level(element)
    elif role in ("status", "alert"):
        facts["live"] = role
    if element.is_modal:
        facts["modal"] = True
    if "invalid" in states:
        facts["invalid"] = True


def _add_what_controls_say(item: AccessItem) -> None:
    """The widget itself, the list that it is a row of, and the control that it is a part of."""
    element = item.element
    for each in dict.fromkeys(
        (element, "row" in element.states and element.parent, element.part_owner)
    ):
        if each and isinstance(each.behaviour, Control):
            item.facts.update(each.behaviour.describe(item.widget))
    item.role = item.facts.pop("role", item.role)


def _add_value(item: AccessItem) -> None:
    holder, facts = holder_of(item), item.facts
    if item.role in roles.RANGES and getattr(holder, "value", None) is not None:
        low, high, step = (getattr(holder, name, None) for name in ("min", "max", "step"))
        if not step:
            is_open = item.role == "spin_button" or low is None or high is None
            step = 1 if is_open else (holder.max - holder.min) / _STEPS
        numbers = {"numeric_value": holder.value, "numeric_value_step": step}
        numbers |= {"min_numeric_value": low, "max_numeric_value": high}
        held = (name for name, n in numbers.items() if n is not None and abs(n) <= float_info.max)
        facts.update((name, float(numbers[name])) for name in held)
    if item.role in roles.FIELDS:
        facts["value"] = str(getattr(holder, "aria_value", ""))  # masked, for a password
        if getattr(holder, "is_active", False):
            facts["text_selection"] = holder.selection
        facts.update((n, True) for n in ("read_only", "required") if getattr(holder, n, False))
    elif (value := getattr(holder, "aria_value", None)) is not None:
        facts["value"] = str(value)


def _add_actions(item: AccessItem) -> None:
    element, role, actions = item.element, item.role, item.actions
    is_choice = role == "radio_button" or "selected" in item.facts
    if can_focus(element) or is_choice:
        actions.append("focus")
    if (role in roles.CLICKED and (role != "row" or is_choice)) or listens(element, ("click",)):
        actions.append("click")
    if listens(element, ("right_click",)):
        actions.append("show_context_menu")
    if "expanded" in item.facts:
        actions.append("collapse" if item.facts["expanded"] else "expand")
    if role in roles.FIELDS:
        actions.append("set_text_selection")
    if role in roles.FIELDS | roles.RANGES and role != "progress_indicator":
        if "read_only" not in item.facts:
            actions.append("set_value")
            actions += ["increment", "decrement"] * ("numeric_value" in item.facts)
    elif role == "progress_indicator":
        item.facts["read_only"] = True
    if hasattr(widget := item.widget, "max_scroll_y"):
        item.facts["clips_children"] = True
        actions += ["scroll_up", "scroll_down"] * (widget.max_scroll_y > 0)
        actions += ["scroll_left", "scroll_right"] * (widget.max_scroll_x > 0)
