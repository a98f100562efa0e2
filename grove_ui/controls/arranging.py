"""How containers take their room, and hand their style down to the part that holds children."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grove_ui.layout import metrics
from grove_ui.layout.style import DEFAULTS

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

FLOW = (
    "flex_direction", "flex_wrap", "justify_content", "align_items", "align_content", "row_gap",
    "column_gap", "grid_template_columns", "grid_template_rows", "grid_auto_columns",
    "grid_auto_rows", "grid_auto_flow", "justify_items",
)  # fmt: skip
PADDING = ("padding_left", "padding_top", "padding_right", "padding_bottom")

SIZES = ("width", "height")
_HEIGHT_IN_POPUP = 160.0


def pixels(length: object, whole: float = 0.0) -> float:
    """A computed length as a number, with 0 for `auto`."""
    return metrics.pixels(length, whole) or 0.0


def hand_down(owner: Widget, part: Widget, names: Iterable[str]) -> None:
    """Have `part` arrange its children by these properties of `owner`, where it has them."""
    layout, own = owner.tree.layout, owner.computed
    for name in names:
        layout.set(part.layout_node, name, own.get(name, part.computed.get(name, DEFAULTS[name])))
    is_grid = "grid" in (own.get("display"), part.computed.get("display"))
    layout.set(part.layout_node, "display", "grid" if is_grid else "flex")


def take_what_is_left(widget: Widget) -> None:
    """Fill the parent in each direction in which no size is given."""
    own, parent = widget.computed, widget.parent
    if parent is None or widget.top_layer:
        return
    outer = parent.layout_node.style
    along = int(outer.display == "grid" or outer.flex_direction.startswith("column"))
    main, cross = SIZES[along], SIZES[not along]
    is_sized = own.get(main) is not None
    fills = not (is_sized or (along and own.get("max_height") is not None))
    stretches = own.get(cross) is None and own.get("position") != "absolute"
    defaults = {
        "flex_grow": float(fills),
        "flex_shrink": float(not is_sized),
        "align_self": "stretch" if stretches and outer.display != "grid" else "auto",
    }
    for name, value in defaults.items():
        widget.tree.layout.set(widget.layout_node, name, own.get(name, value))
    least = _ask_for_room(widget)
    widget.tree.layout.set(widget.layout_node, "min_height", own.get("min_height") or least)


def _ask_for_room(widget: Widget) -> float:
    """Tabs and popups are as tall as their content, which leaves none. Returns a least height."""
    own = widget.computed
    if widget.part_name or own.get("height") is not None or own.get("max_height") is not None:
        return 0.0
    for above in widget.ancestors():
        if above.computed.get("height") is not None:
            break
        if above.aria_role == "tabs":
            above.set_state("filling", True)
        elif above.top_layer:
            return _HEIGHT_IN_POPUP
    return 0.0
