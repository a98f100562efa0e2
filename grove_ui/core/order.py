"""The order in which widgets are drawn. Each subtree keeps its own until it changes."""

from __future__ import annotations

from grove_ui.core.tree import Element


def invalidate(element: Element) -> None:
    """Note that a widget's children, or their stacking or visibility, have changed."""
    element.tree.order_is_stale = True
    link: Element | None = element
    while link is not None:
        link.order = None
        link = link.parent


def of(element: Element) -> list[int]:
    """The scene indices of a widget and of all that is drawn with it, back to front."""
    order = element.order
    if order is None:
        order = element.order = [element.scene_index, *element.extra_nodes]
        for child in element.painted_children:
            if child.mounted_children or child.extra_nodes:
                order += of(child)
            else:
                order.append(child.scene_index)
    return order
