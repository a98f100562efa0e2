"""The headings of the Properties pane, and what is listed under each before "more" is asked for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core.registry import TYPES
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.templates.model import WidgetType

BOX = "Size and spacing"
# Other groups are named as in the reference. "Text" is the heading of a text's own props.
_TITLES = {"Flex": "Layout", "Box": BOX, "Paint": "Appearance", "Text": "Font"}
_ORDER = ("Layout", "Grid", BOX, "Appearance", "Font", "Paths", "Effects", "Motion")
_IN_LAYOUT = ("display", "position", "top", "right", "bottom", "left", "inset", "direction")
_USUAL = {
    BOX: ("width", "height", "padding", "margin"),
    "Appearance": (
        "background",
        "border_color",
        "border_width",
        "border_radius",
        "box_shadow",
        "opacity",
    ),
    "Font": ("color", "font_family", "font_size", "font_weight", "text_align"),
    "Effects": ("filter", "backdrop_filter", "mix_blend_mode"),
    "Motion": ("translate", "scale", "rotate", "transition", "animation", "enter", "exit"),
}
_FIRST = {"text": ("Font", "Appearance"), "image": (BOX, "Appearance")}
_ALSO_FOUND_BY = {"background": "image nine-slice frame gradient"}
_MOST_OWN = 8


class GroupPlan(NamedTuple):
    title: str
    usual: list[str]
    others: list[str]
    starts_open: bool


def style_groups(
    type: WidgetType, style: Mapping[str, Any], parent: Mapping[str, Any], is_box: bool
) -> list[GroupPlan]:
    """`style` and `parent` are computed values, which say what would have any effect.

    `is_box` is for a widget whose job is to hold others.
    """
    is_grid, is_in_grid = (each.get("display") == "grid" for each in (style, parent))
    is_absolute = style.get("position") == "absolute"
    layout = ["display", *["flex_direction"] * (not is_grid), "justify_content", "align_items"]
    layout = [*layout, "gap"] if is_box else []
    layout += ["position"]
    layout += ["top", "right", "bottom", "left"] if is_absolute else ["align_self", "flex_grow"]
    grid = ["grid_template_columns", "grid_template_rows", "justify_items"] * is_grid
    grid += ["grid_column", "grid_row", "justify_self"] * is_in_grid
    paths = ["d", "fill", "stroke", "stroke_width"] * (type.name == "path")
    usual = {**_USUAL, "Layout": layout, "Grid": grid, "Paths": paths}
    if type.name == "image":
        usual |= {"Font": (), "Appearance": ("image_rendering", *usual["Appearance"])}
    opened = set(_ORDER) - {"Effects", "Motion"}
    members: dict[str, list[str]] = {title: [] for title in _ORDER}
    for name, declared in PROPERTIES.items():
        title = "Layout" if name in _IN_LAYOUT else _TITLES.get(declared.group, declared.group)
        if name not in type.props:
            members.setdefault(title, []).append(name)
    plans = [_plan(each, members[each], usual.get(each, ()), each in opened) for each in members]
    if not is_box:  # then how it looks matters more than where it is
        first = _FIRST.get(type.name, ("Paths", "Appearance", "Font"))
        plans.sort(key=lambda plan: (*first, plan.title).index(plan.title))
    return plans


def own_group(type: WidgetType) -> GroupPlan:
    own = [name for name, prop in type.props.items() if prop is not TYPES["panel"].props.get(name)]
    first = [name for name in ("text", "value", "src", "name", "icon", "options") if name in own]
    own = list(dict.fromkeys([*first, *["bind"] * ("value" in own), *own]))
    title = type.name.replace("_", " ").capitalize()
    return _plan(
        title,
        ["id", "class", *own],
        ["id", "class", *(own[:_MOST_OWN] if own[_MOST_OWN + 2 :] else own)],
        True,
    )


def behaviour_groups(type: WidgetType) -> list[GroupPlan]:
    panel = TYPES["panel"]
    common = [name for name, prop in panel.props.items() if type.props.get(name) is prop]
    events = [f"on_{name}" for name in dict.fromkeys(type.events)]
    own = [name for name in events if name[3:] not in panel.events]
    logic = ["if", "for", "key", "slot", "part", *common]
    return [
        _plan("Events", events, own or ["on_click"], True),
        _plan("Behaviour", logic, ["if", "for", "visible", "disabled", "tooltip"], False),
    ]


def is_found(name: str, title: str, words: list[str]) -> bool:
    described = f"{name} {title} {_ALSO_FOUND_BY.get(name, '')}".lower()
    return all(word in described for word in words)


def _plan(title: str, names: list[str], usual: Collection[str], starts_open: bool) -> GroupPlan:
    others = [name for name in names if name not in usual]
    return GroupPlan(title, [name for name in usual if name in names], others, starts_open)
