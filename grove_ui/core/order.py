"""The order in which widgets are drawn. Each subtree keeps its own until it changes."""

from __future__ import annotations

from itertools import chain

from grove_ui.core.tree import Element


class _OutOfTurn(list[int]):
    """The order of a widget that is not simply drawn in its turn: it is hidden, or stacked."""

    __slots__ = ()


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
        order, values = [element.scene_index, *element.extra_nodes], element.computed
        is_hidden = values.get("display") == "none" or not element.props.get("visible", True)
        if is_hidden or element.top_layer or "z_index" in values:
            order = _OutOfTurn(order)
        element.order = order
        own = len(order)
        for child in element.mounted_children:
            if type(inner := child.order or of(child)) is _OutOfTurn:
                order[own:] = chain.from_iterable(map(of, element.painted_children))
                break
            order += inner
    return order
