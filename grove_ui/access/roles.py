"""What each widget is to a screen reader. Roles have AccessKit's names, in lower case."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.input.traits import can_focus, listens

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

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
    "progressbar": "progress_indicator",
    "radio": "radio_button",
    "radiogroup": "radio_group",
    "spinbutton": "spin_button",
    "textbox": "text_input",
    "window": "dialog",  # it is inside the real one
}
# By the owner's `aria_role` and the part's name.
_PARTS = {
    ("radiogroup", "option"): "radio_button",
    ("tabs", "bar"): "tab_list",
    ("tabs", "tab"): "tab",
    ("combobox", "list"): "list_box",
    ("combobox", "option"): "list_box_option",
    ("menu", "item"): "menu_item",
    ("table", "header"): "row",
    ("table", "heading"): "column_header",
    ("splitter", "divider"): "splitter",
    ("window", "bar"): "title_bar",
    # These only repeat their owner's name, or hold what matters.
    ("combobox", "popup"): "",
    ("dialog", "backdrop"): "",
}
_ROWS = {"list": "list_item", "tree": "tree_item", "table": "row"}
_HEADINGS = {"display": 1, "title": 2, "heading": 3}


def role_of(widget: Widget) -> str:
    """Empty for a widget that only arranges or decorates; what is in it may still be read."""
    owner, parent, own = widget.part_owner, widget.parent, widget.aria_role
    role = _PARTS.get((owner.aria_role, widget.part_name or "")) if owner else None
    if role == "menu_item" and "separator" in widget.classes:
        return ""
    if role is not None:
        return role
    if own in ("group", "label", "image") and parent is not None:
        if "row" in widget.style_states and parent.aria_role in _ROWS:
            is_option = parent.aria_role == "list" and "option" in widget.style_states
            return "list_box_option" if is_option else _ROWS[parent.aria_role]
        if parent.part_owner and parent.part_owner.aria_role == "tabs" and widget.title:
            return "tab_panel"
    if own in ("group", "label", "image"):
        return _plain_role(widget, own)
    if own == "scroll_view" and not (
        can_focus(widget) or widget.max_scroll_y or widget.max_scroll_x
    ):
        return _plain_role(widget, "group")
    if own == "list" and any("option" in row.style_states for row in widget.mounted_children):
        return "list_box"
    return "" if own in ("tabs", "splitter") else _FROM_ARIA.get(own, own)


def _plain_role(widget: Widget, own: str) -> str:
    takes_focus = can_focus(widget)
    if takes_focus and listens(widget, ("click",)):
        return "button"
    if own == "label":
        return "heading" if heading_level(widget) else own
    return own if takes_focus or widget.aria_label or widget.tooltip else ""


def heading_level(widget: Widget) -> int:
    return next((_HEADINGS[name] for name in widget.classes if name in _HEADINGS), 0)
