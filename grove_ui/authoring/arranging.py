"""How a control styles and places widgets, without passing for the user who styles them too."""

from collections.abc import Iterable
from typing import Any

from grove_ui.core.styling import Parsed, authored, set_control_style, set_placement
from grove_ui.core.tree import Element
from grove_ui.core.widget import Widget, element_of
from grove_ui.layout.style import DEFAULTS

_FLOW = (
    "flex_direction", "flex_wrap", "justify_content", "align_items", "align_content", "row_gap",
    "column_gap", "grid_template_columns", "grid_template_rows", "grid_auto_columns",
    "grid_auto_rows", "grid_auto_flow", "justify_items",
)  # fmt: skip
PADDING = ("padding_left", "padding_top", "padding_right", "padding_bottom")
_SIZES = ("width", "height")
_HEIGHT_IN_OVERLAY = 160.0


def set_style(widget: Widget, important: bool = False, **properties: Any) -> None:
    """Set style properties on a control's behalf. None takes one away again.

    They are defaults, which any rule or value of the user's beats; if `important`, they beat those.
    """
    set_control_style(element_of(widget), properties, important)


def style_child(child: Widget, important: bool = False, **properties: Any) -> None:
    """`set_style`, for a child that a control was given. It loses these if it is moved out."""
    set_placement(element_of(child), properties, important)


def set_offset(widget: Widget, x: float, y: float) -> None:
    """Shift a widget from where layout put it. It costs no layout."""
    element_of(widget).set_offset(x, y)


def set_reading_order(widget: Widget, children: Iterable[Widget]) -> None:
    """Have Tab and screen readers take a widget's children in this order, and any others after."""
    element_of(widget).reading_order = {element_of(each): at for at, each in enumerate(children)}


def hand_down(owner: Widget, part: Widget, padding: bool = False) -> None:
    """Let a part arrange its children by the flex, grid and gap properties of its owner.

    With `padding`, the part takes that too. An overlay that hands them down goes without them.
    """
    source = element_of(owner)
    own = authored(source)
    given = {name: Parsed(own[name]) if name in own else None for name in _FLOW + PADDING * padding}
    is_grid = own.get("display") == "grid"
    set_control_style(element_of(part), given | {"display": "grid" if is_grid else None}, True)
    if source.top_layer:
        reset = {name: value and Parsed(DEFAULTS[name]) for name, value in given.items()}
        set_control_style(source, reset | ({"display": "flex"} if is_grid else {}), True)


def fill_parent(widget: Widget) -> None:
    """Have a widget take what is left of its parent, in each direction in which it has no size."""
    element = element_of(widget)
    own, parent = element.computed, element.parent
    if parent is None or element.top_layer:
        return
    outer = parent.layout_node.style
    along = int(outer.display == "grid" or outer.flex_direction.startswith("column"))
    main, cross = _SIZES[along], _SIZES[not along]
    is_sized = own.get(main) is not None
    fills = not (is_sized or (along and own.get("max_height") is not None))
    stretches = own.get(cross) is None and own.get("position") != "absolute"
    set_style(
        widget,
        flex_grow=float(fills),
        flex_shrink=float(not is_sized),
        align_self="stretch" if stretches and outer.display != "grid" else "auto",
    )
    # A rule that lets it shrink, as those of tabs do, would beat a mere default.
    least = _ask_for_room(element)
    is_needed = least and not authored(element).get("min_height")
    set_style(widget, important=True, min_height=least if is_needed else None)


def _ask_for_room(element: Element) -> float:
    """Tabs and overlays are as tall as their content, which leaves none. Returns a least height."""
    own = element.computed
    if element.part_name or own.get("height") is not None or own.get("max_height") is not None:
        return 0.0
    for above in element.ancestors():
        if above.computed.get("height") is not None:
            break
        if above.aria_role == "tabs":
            above.set_state("filling", True)
        elif above.top_layer:
            return _HEIGHT_IN_OVERLAY
    return 0.0
