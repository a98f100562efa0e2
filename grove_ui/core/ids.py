"""Finds elements by id. A fixed id in a row or a component is found through that, not globally."""

from collections import deque
from collections.abc import Iterator

from grove_ui.core.tree import Element, Tree
from grove_ui.errors import suggest


def built_below(element: Element) -> Iterator[Element]:
    """An element and all that have been built in it, mounted or not."""
    pending = [element]
    while pending:
        yield (element := pending.pop())
        pending += element.built_children


def rename(element: Element, value: object) -> None:
    name = None if value is None else str(value)
    element.forbid_reuse()
    if element.is_built:
        release(element)
        if name is not None:
            element.tree.ids[name] = element
    element.id = name
    if element.is_mounted:
        element.tree.to_restyle[element] = None


def release(element: Element) -> None:
    if element.id is not None and element.tree.ids.get(element.id) is element:
        del element.tree.ids[element.id]


def claim_all(top: Element) -> None:
    for element in built_below(top):
        if element.id is not None and element.context is top.tree.context:
            top.tree.ids[element.id] = element


def release_all(top: Element) -> None:
    for element in built_below(top):
        release(element)


def get(tree: Tree, name: str) -> Element | None:
    if name not in tree.ids:
        tree.passes.rebuild()
    if name not in tree.ids:
        deque(_search(tree.root), 0)  # builds what lies under a false `if`
    return tree.ids.get(name)


def find(tree: Tree, name: str) -> Element:
    if (element := get(tree, name)) is None:
        advice = suggest(name, tree.ids)
        if any(other.id == name for other in built_below(tree.root)):
            advice = "; it belongs to a row or a component, so ask that widget for it"
        raise KeyError(f"no widget has the id '{name}'{advice}")
    return element


def find_inside(top: Element, name: str) -> Element:
    top.tree.passes.rebuild()
    nearest = None
    for element in _search(top):
        if element.id == name:
            if element.context is top.context or element.context.owner is top:
                return element
            nearest = nearest or element
    if nearest is None and any(root.id == name for root in top.resolved.roots):
        return top
    if nearest is None:
        names = [element.id for element in built_below(top) if element.id]
        raise KeyError(f"no widget in {top!r} has the id '{name}'{suggest(name, names)}")
    return nearest


def _search(top: Element) -> Iterator[Element]:
    """The elements from `top` down, the nearest first, built as far as that comes to an end."""
    pending = deque([top])
    while pending:
        yield (element := pending.popleft())
        if element.members is None and not contains_itself(element):
            top.tree.builder.expand(element)
        pending += element.built_children


def contains_itself(element: Element) -> bool:
    return any(above.template is element.template for above in element.ancestors())
