"""Adding and removing widgets from Python."""

from __future__ import annotations

from _thread import get_ident
from itertools import islice
from typing import TYPE_CHECKING

from grove_ui.core.members import Gap, Member, widgets_in
from grove_ui.core.registry import TYPES
from grove_ui.core.widget import Widget

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


def add(parent: Widget, child: Widget, index: int | None) -> None:
    _check_thread(parent)
    if not hasattr(child, "_is_built"):
        raise TypeError(f"expected a widget, not {type(child).__name__}; `ui.create` makes one")
    if child is parent or child in parent.ancestors():
        raise ValueError(f"{child!r} cannot be put inside itself")
    if not parent.takes_children and not parent._inner:
        raise TypeError(f"{parent!r} takes no children; put both in a panel")
    if child._is_built and not (parent._is_built and parent.tree is child.tree):
        if parent._is_built:
            raise ValueError(f"{child!r} belongs to another UI")
        adopt(child.tree, parent)
    remove(child)
    if parent._is_built:
        parent.tree.bind()
        parent.tree.builder.expand(parent)
        if parent.look_scope is not None:
            parent = _slot_host(parent)
    members = parent._members = parent._members or []
    members.insert(len(members) if index is None else _place(parent, members, index), child)
    child.parent = parent
    if child._is_built and child._template.condition is not None:
        parent._plain_members = None
    if parent._is_built:
        tree = parent.tree
        adopt(tree, child)
        tree.ids.claim_all(child)
        tree.added.add(child)
        if parent.is_mounted:
            tree.builder.start(child)


def _slot_host(control: Widget) -> Widget:
    """Where a control keeps the children that it is given. Its look may be unbuilt as yet."""
    pending = [control] if None in control._recipe.components[0].slots else []
    while pending and control._slot_host is None:
        pending += widgets_in(control.tree.builder.expand(pending.pop()))
    return control._slot_host or control


def _place(parent: Widget, members: list[Member], index: int) -> int:
    """Where the child with this index stands among the members."""
    if parent._plain_members is not members and all(map(_is_always_a_child, members)):
        parent._plain_members = members
    if parent._plain_members is members:
        return index
    order = range(len(members))
    places = (
        place
        for place in (order if index >= 0 else reversed(order))
        for widget in widgets_in([members[place]])
        if widget.is_mounted or widget._condition is None
    )
    found = islice(places, index if index >= 0 else -index - 1, None)
    return next(found, len(members) if index >= 0 else 0)


def _is_always_a_child(member: Member) -> bool:
    return isinstance(member, Widget) and not (member._is_built and member._template.condition)


def adopt(tree: Tree, widget: Widget) -> None:
    """Complete a widget that was made by calling its class, and those in it."""
    if widget._is_built:
        return
    given, widget._members = widgets_in(widget._members), None
    template = tree.builder.blank(TYPES.name_of(type(widget)))
    tree.builder.build(template, tree.origin, widget.parent, widget)
    for child in given:
        child.parent = None
        add(widget, child, None)


def remove(widget: Widget) -> None:
    _check_thread(widget)
    parent = widget.parent
    if parent is None or parent._members is None:
        if widget._is_built and widget is widget.tree.root:
            raise ValueError("the root cannot be removed")
        return
    members = parent._members
    if widget._is_built and widget._template.loop is not None:
        raise ValueError(f"{widget!r} is a row of a `for`; remove its item from the list instead")
    if widget._is_built:
        widget.tree.builder.stop(widget)
        widget.tree.ids.release_all(widget)
    at = _index_in(members, widget)
    if at is not None and widget._is_built and widget not in widget.tree.added:
        members[at], parent._plain_members = Gap(widget._template), None
    elif at is not None:
        del members[at]
    widget.parent = None


def _index_in(members: list[Member], widget: Widget) -> int | None:
    """Children are most often removed from one end or the other."""
    if members and members[-1] is widget:
        return len(members) - 1
    try:
        return members.index(widget)
    except ValueError:  # a reload has dropped it
        return None


def _check_thread(widget: Widget) -> None:
    if widget.is_mounted and get_ident() != widget.tree.thread:
        raise RuntimeError("widgets are added and removed on the UI's thread; use ui.post")
