"""Adding and removing widgets from Python."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterable
from itertools import islice

from grove_ui.core import ids
from grove_ui.core.passes import held_back
from grove_ui.core.tree import Element, Member, MemberGroup, Tree
from grove_ui.templates.model import LAYOUT, TOOLKIT


def replace_children(parent: Element, children: list[Element]) -> None:
    """The parts of a control or a component stay. If one child is refused, nothing changes."""
    old = [
        child
        for member in _host(parent).members or ()
        for child in _elements_in(member)
        if not (child.is_built and child.part_owner is parent)
    ]
    for child in children:
        _check_fit(parent, child)
    for child in (*old, *children):
        _check_movable(child)
    for child in reversed(old):  # first, so that the new ones may have their ids
        remove(child)
    for child in children:
        add(parent, child, None)


def add(parent: Element, child: Element, index: int | None) -> None:
    _check_fit(parent, child)
    if child.is_built:
        adopt(child.tree, parent)
    remove(child)
    parent = _host(parent)
    members = parent.members = parent.members or []
    members.insert(len(members) if index is None else _place(parent, members, index), child)
    child.parent = parent
    if child.is_built and child.template.condition is not None:
        parent.plain_members = None
    if parent.is_built:
        tree = parent.tree
        adopt(tree, child)
        ids.claim_all(child)
        tree.added.add(child)
        if parent.is_mounted:
            with held_back(tree):  # a hook may ask for the passes while its parents are half done
                tree.mounter.start(child)


def _host(parent: Element) -> Element:
    """Where the children that it is given are kept. A control's look may be unbuilt as yet."""
    if not parent.is_built:
        return parent
    parent.tree.passes.bind()
    parent.tree.builder.expand(parent)
    if parent.look is None:
        return parent
    pending = [parent] if None in parent.resolved.components[0].slots else []
    while pending and parent.slot_host is None:
        parent.tree.builder.expand(part := pending.pop())
        pending += part.built_children
    return parent.slot_host or parent


def _place(parent: Element, members: list[Member], index: int) -> int:
    """Where the child with this index stands among the members."""
    if parent.plain_members is not members and all(map(_is_always_a_child, members)):
        parent.plain_members = members
    if parent.plain_members is members:
        return index
    order = range(len(members))
    places = (
        place
        for place in (order if index >= 0 else reversed(order))
        for element in _elements_in(members[place])
        if element.is_mounted or element.condition is None
    )
    found = islice(places, index if index >= 0 else -index - 1, None)
    return next(found, len(members) if index >= 0 else 0)


def _elements_in(member: Member) -> list[Element]:
    return [member] if isinstance(member, Element) else member.rows


def _is_always_a_child(member: Member) -> bool:
    return isinstance(member, Element) and not (member.is_built and member.template.condition)


def adopt(tree: Tree, element: Element) -> None:
    """Complete a widget that was made by calling its class, and those in it."""
    if element.is_built:
        return
    given, element.members = element.members, None
    cls = type(element.handle)
    known = (vars(base)["_grove_type"] for base in cls.__mro__ if "_grove_type" in vars(base))
    name, is_stock = next(known, ("panel", True))
    template = tree.builder.blank(name, TOOLKIT if is_stock else LAYOUT)
    tree.builder.build(template, tree.context, element.parent, element)
    add_all(element, given or ())


def add_all(parent: Element, children: Iterable[Member]) -> None:
    """Add the children that an element was given before it was built."""
    for child in children:
        assert isinstance(child, Element)
        child.parent = None
        add(parent, child, None)


def remove(element: Element) -> None:
    _check_movable(element)
    parent = element.parent
    if parent is None or parent.members is None:
        return
    members = parent.members
    if element.is_built:
        with held_back(element.tree):
            element.tree.mounter.stop(element)
        ids.release_all(element)
    at = _index_in(members, element)
    if at is not None and element.is_built and element not in element.tree.added:
        # An empty group keeps its place, so that a reload leaves it out too.
        members[at], parent.plain_members = MemberGroup(element.template), None
    elif at is not None:
        del members[at]
    element.parent = None


def _index_in(members: list[Member], element: Element) -> int | None:
    """Children are most often removed from one end or the other."""
    if members and members[-1] is element:
        return len(members) - 1
    try:
        return members.index(element)
    except ValueError:  # a reload has dropped it
        return None


def _check_fit(parent: Element, child: Element) -> None:
    _check_thread(parent)
    if child is parent or child in parent.ancestors():
        raise ValueError(f"{child!r} cannot be put inside itself")
    if not parent.takes_children and not parent.inner:
        raise TypeError(f"{parent!r} takes no children; put both in a panel")
    if child.is_built and parent.is_built and parent.tree is not child.tree:
        raise ValueError(f"{child!r} belongs to another UI")


def _check_movable(element: Element) -> None:
    _check_thread(element)
    if element.is_built and element is element.tree.root:
        raise ValueError("the root cannot be removed")
    if element.is_built and element.parent is not None and element.template.loop is not None:
        raise ValueError(f"{element!r} is a row of a `for`; remove its item from the list instead")


def _check_thread(element: Element) -> None:
    if element.is_mounted and get_ident() != element.tree.thread:
        raise RuntimeError("widgets are added and removed on the UI's thread; use ui.post")
