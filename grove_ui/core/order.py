"""The order in which widgets are drawn. Each subtree keeps its own until it changes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from grove_ui.core.tree import Element


class _Sorted(list[int]):
    """An order that can say which children it has, if any of those is out of turn."""

    __slots__ = ("children",)
    children: list[Element]


class _OutOfTurn(_Sorted):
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
        own = len(order)
        for child in element.mounted_children:
            if type(inner := child.order or of(child)) is _OutOfTurn:
                order = order if isinstance(order, _Sorted) else _Sorted(order)
                order.children = element.painted_children
                order[own:] = chain.from_iterable(map(of, order.children))
                break
            order += inner
        element.order = order
    return order


def drawn_children(element: Element) -> Sequence[Element]:
    """Its `painted_children`, with no look at each if its order is known."""
    if element.order is None:
        return element.painted_children
    return getattr(element.order, "children", element.mounted_children)
