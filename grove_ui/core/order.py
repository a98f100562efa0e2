"""The order in which widgets are drawn. Each subtree keeps its own until it changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


def invalidate(widget: Widget) -> None:
    """Note that a widget's children, or their stacking or visibility, have changed."""
    widget.tree.order_is_stale = True
    link: Widget | None = widget
    while link is not None:
        link._order = None
        link = link.parent


def of(widget: Widget) -> list[int]:
    """The scene indices of a widget and of all that is drawn with it, back to front."""
    order = widget._order
    if order is None:
        order = widget._order = [widget.scene_index]
        for child in widget.painted_children:
            if child.mounted_children:
                order += of(child)
            else:
                order.append(child.scene_index)
    return order
