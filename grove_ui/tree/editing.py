"""Adding and removing widgets from Python."""

from __future__ import annotations

from _thread import get_ident
from typing import TYPE_CHECKING

from grove_ui.tree.members import Gap, Member, Repeat, widgets_in
from grove_ui.tree.registry import TYPES

if TYPE_CHECKING:
    from grove_ui.tree.tree import Tree
    from grove_ui.tree.widget import Widget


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
        parent.tree.rebuild()
        parent.tree.builder.expand(parent)
        if parent.look_scope is not None:
            parent = _slot_host(parent)
    members = parent._members = parent._members or []
    members.insert(len(members) if index is None else _place(members, index), child)
    child.parent = parent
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


def _place(members: list[Member], index: int) -> int:
    """Where the child with this index stands among the members."""
    places = [
        place
        for place, member in enumerate(members)
        for widget in widgets_in([member])
        if widget.is_mounted or widget._condition is None
    ]
    return len(members) if index >= len(places) or not places else places[max(index, -len(places))]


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
    if any(isinstance(member, Repeat) and widget in member.rows for member in members):
        raise ValueError(f"{widget!r} is a row of a `for`; remove its item from the list instead")
    if widget._is_built:
        tree = widget.tree
        tree.builder.stop(widget)
        tree.ids.release_all(widget)
        if widget in members and widget not in tree.added:
            members[members.index(widget)] = Gap(widget._template)
    if widget in members:
        members.remove(widget)
    widget.parent = None


def _check_thread(widget: Widget) -> None:
    if widget.is_mounted and get_ident() != widget.tree.thread:
        raise RuntimeError("widgets are added and removed on the UI's thread; use ui.post")
