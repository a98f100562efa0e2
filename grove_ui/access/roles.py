"""What each widget is to a screen reader. Roles have AccessKit's names, in lower case."""

from __future__ import annotations

from grove_ui.core.tree import Element
from grove_ui.input.traits import can_focus, listens

FIELDS = frozenset(["text_input", "multiline_text_input", "password_input", "spin_button"])
RANGES = frozenset(["slider", "progress_indicator", "spin_button", "splitter"])
TOGGLES = frozenset(["check_box", "switch", "radio_button"])
CHOICES = frozenset(["tab", "list_box_option", "tree_item", "row"])
MENU_ITEMS = frozenset(["menu_item", "menu_item_check_box"])
CLICKED = TOGGLES | CHOICES | MENU_ITEMS | {"button", "link", "combo_box", "column_header"}
# These are read as one thing: the text in them is their name, unless they have one.
WHOLE = (CLICKED | FIELDS | RANGES | {"cell", "tooltip"}) - {"row"}
TEXTS = frozenset(["label", "heading"])

_FROM_ARIA = {
    "checkbox": "check_box",
    "combobox": "combo_box",
    "listbox": "list_box",
    "listitem": "list_item",
    "menuitem": "menu_item",
    "option": "list_box_option",
    "progressbar": "progress_indicator",
    "radio": "radio_button",
    "radiogroup": "radio_group",
    "spinbutton": "spin_button",
    "tablist": "tab_list",
    "textbox": "text_input",
    "window": "dialog",  # it is inside the real one
}
_ROWS = {"list": "list_item", "tree": "tree_item", "table": "row"}
_HEADINGS = {"display": 1, "title": 2, "heading": 3}


def part_role(element: Element) -> str | None:
    """The role that a control gives to this part of its look, if it gives one."""
    owner = element.part_owner
    return getattr(owner and owner.behaviour, "part_roles", {}).get(element.part_name)


def role_of(element: Element) -> str:
    """Empty for a widget that only arranges or decorates; what is in it may still be read."""
    parent, own = element.parent, element.aria_role
    if (role := part_role(element)) is not None:
        return str(_FROM_ARIA.get(role, role))
    if own in ("group", "label", "image") and parent is not None:
        if "row" in element.states and parent.aria_role in _ROWS:
            is_option = parent.aria_role == "list" and "option" in element.states
            return "list_box_option" if is_option else _ROWS[parent.aria_role]
        if (
            parent.part_owner
            and parent.part_owner.aria_role == "tabs"
            and element.props.get("title")
        ):
            return "tab_panel"
    if own in ("group", "label", "image"):
        return _plain_role(element, own)
    if own == "scroll_view" and not (
        can_focus(element)
        or any(getattr(element.behaviour, f"max_scroll_{axis}", 0) for axis in "xy")
    ):
        return _plain_role(element, "group")
    if own == "list" and any("option" in row.states for row in element.mounted_children):
        return "list_box"
    return "" if own in ("tabs", "splitter") else _FROM_ARIA.get(own, own)


def _plain_role(element: Element, own: str) -> str:
    takes_focus = can_focus(element)
    if takes_focus and listens(element, ("click",)):
        return "button"
    if own == "label":
        return "heading" if heading_level(element) else own
    return own if takes_focus or any(map(element.props.get, ("aria_label", "tooltip"))) else ""


def heading_level(element: Element) -> int:
    return next((_HEADINGS[name] for name in element.classes if name in _HEADINGS), 0)
