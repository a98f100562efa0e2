"""A UI as a screen reader should have it, in plain values."""

from __future__ import annotations

from sys import float_info
from typing import TYPE_CHECKING, Any

from grove_ui.access import roles
from grove_ui.input.traits import can_focus, listens

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget
    from grove_ui.ui import UI

_STEPS = 20  # from end to end of a range that has no `step`


class AccessItem:
    """`facts` and `actions` have the names of AccessKit's node properties and actions."""

    __slots__ = ("actions", "children", "facts", "role", "widget")

    def __init__(self, widget: Widget, role: str, children: list[AccessItem]) -> None:
        self.widget = widget
        self.role = role
        self.children = children
        self.facts: dict[str, Any] = {}
        self.actions = ["scroll_into_view"]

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


def focus_among(ui: UI, items: dict[Widget, AccessItem]) -> AccessItem | None:
    """In a control that moves a ring of its own, the focus is where that is."""
    if (focused := ui.focused) is None:
        return None
    if focused.part_owner and focused.part_owner.aria_role == "combobox":
        focused = focused.part_owner.part("list") or focused
    item = next((items[w] for w in (focused, *focused.ancestors()) if w in items), None)
    if item is None or item.role not in ("radio_group", "tab_list", "list_box", "tree", "table"):
        return item
    mark = "selected" if item.role == "tab_list" else "current"
    marked = (c for c in item.children if mark in (*c.widget.style_states, *c.widget.classes))
    return next(marked, item)


def holder_of(item: AccessItem) -> Widget:
    """The control whose `value` an item shows."""
    return (item.role == "splitter" and item.widget.part_owner) or item.widget


def _items(widget: Widget) -> list[AccessItem]:
    is_hidden = widget.computed.get("display") == "none" or not widget.visible
    if is_hidden or widget.is_leaving or widget.is_closing:
        return []
    role = roles.role_of(widget)
    inside = [child for child in widget.mounted_children if not child.top_layer]
    if widget.aria_role in ("list", "tree", "table"):  # its rows are reused, in any order
        inside = [*filter(None, [widget.part("header")]), *widget.children]
    if role in roles.FIELDS or widget.aria_role == "label":
        children = []
    elif role == "row" and widget.part_name != "header":
        children = [item for child in inside for item in _cell(child)]
    else:
        children = [item for child in inside for item in _items(child)]
    if not role:
        return children
    item = _described(AccessItem(widget, role, children))
    return [item] if item.name or role not in roles.TEXTS else []


def _cell(widget: Widget) -> list[AccessItem]:
    """A widget is one item at most, so a control that fills a cell stands for the cell."""
    if roles.role_of(widget) not in ("", *roles.TEXTS) or not widget.is_shown:
        return _items(widget)
    inside = [item for child in widget.mounted_children for item in _items(child)]
    return [_described(AccessItem(widget, "cell", inside))]


def _described(item: AccessItem) -> AccessItem:
    widget, facts = item.widget, item.facts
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
    if widget.id:
        facts["author_id"] = widget.id
    _add_state(item)
    _add_value(item)
    if "disabled" in widget.style_states:
        facts["disabled"] = True
    else:
        _add_actions(item)
    return item


def _name_of(widget: Widget) -> str:
    if (name := getattr(widget, "aria_name", None)) is not None:
        return str(name)
    return str(widget.aria_label or getattr(widget, "plain_text", ""))


def _add_state(item: AccessItem) -> None:
    widget, role, facts, states = item.widget, item.role, item.facts, item.widget.style_states
    parent, owner = widget.parent, widget.part_owner
    if role in roles.TOGGLES:
        facts["toggled"] = "checked" in states
    elif role in roles.CHOICES and (role != "row" or "option" in states):
        facts["selected"] = "selected" in states or "chosen" in widget.classes
    elif role == "combo_box":
        facts["expanded"] = "open" in states
    elif role == "heading":
        facts["level"] = roles.heading_level(widget)
    elif role in ("status", "alert"):
        facts["live"] = role
    elif role == "menu_item" and owner is not None:
        option = owner.own_props["options"][owner.parts("item").index(widget)]
        facts["label"], facts["keyboard_shortcut"] = option.label, option.hint
        if option.options:
            facts["expanded"] = "expanded" in states
        elif option.checked:
            item.role, facts["toggled"] = "menu_item_check_box", True
    if "row" in states and parent is not None and (index := parent.index_of(widget)) is not None:
        facts["position_in_set"] = index
    if role == "tree_item":
        names = widget._origin.scope.names
        facts["level"] = names.get("depth", 0)
        if names.get("is_branch"):
            facts["expanded"] = "open" in states
    if role in ("list", "list_box", "tree", "table"):
        facts["size_of_set"] = getattr(widget, "_count", 0)
    if widget.is_modal:
        facts["modal"] = True
    if "invalid" in states:
        facts["invalid"] = True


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
    elif holder.type == "key_capture":
        facts["description"] = holder.value or holder.placeholder
    elif (value := getattr(holder, "aria_value", None)) is not None:
        facts["value"] = str(value)


def _add_actions(item: AccessItem) -> None:
    widget, role, actions = item.widget, item.role, item.actions
    is_choice = role == "radio_button" or "selected" in item.facts
    if can_focus(widget) or is_choice:
        actions.append("focus")
    if (role in roles.CLICKED and (role != "row" or is_choice)) or listens(widget, ("click",)):
        actions.append("click")
    if listens(widget, ("right_click",)):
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
    if hasattr(widget, "max_scroll_y"):
        item.facts["clips_children"] = True
        actions += ["scroll_up", "scroll_down"] * (widget.max_scroll_y > 0)
        actions += ["scroll_left", "scroll_right"] * (widget.max_scroll_x > 0)
