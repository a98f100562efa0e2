"""The `tree` control."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui.bindings import IDENTITY, Scope
from grove_ui.controls.list_fields import FIELD
from grove_ui.controls.list_rows import Row, Rows
from grove_ui.controls.selectable import Selectable
from grove_ui.controls.selection import Pick
from grove_ui.controls.tree_outline import Outline
from grove_ui.core.components import Context
from grove_ui.core.members import plans
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import LIST, number, optional

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget


class _Branches(Rows):
    """The look's `for` goes over the roots, and gets every node that shows."""

    parent: TreeView
    _has_given_children = False

    def arranged(self) -> Sequence[Any]:
        self.parent.flat.rebuild(self.source)
        return self.parent.flat.nodes

    def branch_of(self, index: int) -> Any:
        return self.parent.flat.owners[index].node

    def names(self, index: int, item: Any) -> dict[str, Any]:
        outline = self.parent.flat
        return super().names(index, item) | {
            "depth": outline.owners[index].depth,
            "is_branch": len(outline.children_of(item)) > 0,
            "is_open": outline.is_open(index),
        }

    def build_row(self, item: Any) -> Widget:
        """What the tree was given for a row's slot reads the row's names, over its own."""
        row = super().build_row(item)
        own, build = row._origin, row.tree.builder.member
        inside: dict[Context, Context] = {own: own}
        members = []
        for template, origin in plans(row):
            if origin not in inside:
                scope = Scope(origin.scope, own.scope.names)
                scope.readers = own.scope.readers
                inside[origin] = Context(scope, origin.owner, origin.layer)
                self._has_given_children = True
            members.append(build(template, inside[origin], row))
        row._members = members
        return row

    def built_rows(self) -> Sequence[Widget]:
        if self._has_given_children or any(c.slot for c in self.parent._template.children):
            self.clear()  # a reload would put the slot's children back in the caller's scope
        return super().built_rows()


class TreeView(Selectable):
    """Nodes inside nodes, in branches that open and close."""

    type = "tree"
    aria_role = "tree"
    events = ("open", "close")
    repeater: ClassVar[Any] = _Branches
    usual_selection = "single"

    nodes = Prop(LIST, (), "The roots: texts, or mappings or objects with fields.", IDENTITY)
    text_field = Prop(FIELD, "text", "The field that holds a node's label.")
    children_field = Prop(FIELD, "children", "The field that holds the nodes inside a node.")
    key_field = Prop(optional(FIELD), None, "The field that tells nodes apart, and is the `value`.")
    indent = Prop(number(0, 1000), 16, "How far each level is set in.")

    _is_outdated = False

    def __init__(self, **properties: Any) -> None:
        self.flat = Outline(self)
        super().__init__(**properties)

    def is_expanded(self, node: Any) -> bool:
        return self.flat.wants_open(node)

    def expand(self, node: Any = None) -> None:
        """Open a node or, with no argument, every node."""
        self._turn(node, True)

    def collapse(self, node: Any = None) -> None:
        """Close a node or, with no argument, every node."""
        self._turn(node, False)

    def _turn(self, node: Any, is_open: bool) -> None:
        if node is None:
            self.flat.turn_all(is_open)
        else:
            self.flat.turn(node, is_open)
        self._outdate()

    def hidden_among(self, picks: list[Pick]) -> list[Pick]:
        found = self._branches_above(picks)
        return [pick for pick in picks if pick in found]

    def uncover(self, picks: list[Pick]) -> None:
        if (found := self._branches_above(picks)) and self._rows is not None:
            for nodes in found.values():
                for node in nodes:
                    self.flat.turn(node, True)
            self._rows.rearrange()

    def _branches_above(self, picks: list[Pick]) -> dict[Pick, tuple[Any, ...]]:
        """For each pick that is somewhere in the data, the nodes that it lies inside."""
        rows = self._rows
        assert rows is not None
        found: dict[Pick, tuple[Any, ...]] = {}
        wanted: dict[Any, list[Pick]] = {}
        for pick in picks:
            wanted.setdefault(pick.identity, []).append(pick)
        for above, siblings in self.flat.families():
            for identity in wanted.keys() & rows.identities(rows.values(siblings)):
                branch = above[-1] if above else None
                found |= {p: above for p in wanted[identity] if p.may_be_in(rows, branch)}
            if len(found) == len(picks):
                break
        return found

    def _outdate(self) -> None:
        self._is_outdated = True
        if self.is_mounted:
            self.request_refresh()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("children_field", "key_field"):
            self._outdate()

    def refresh(self) -> None:
        is_outdated, self._is_outdated = self._is_outdated, False
        if is_outdated and self._rows is not None:
            self._rows.rearrange()
        super().refresh()

    def poll(self) -> None:
        if (rows := self._rows) is not None and rows.items is self.flat.nodes:
            children_of = self.flat.children_of
            if self.flat.is_stale(rows.first, rows.first + len(rows.shown)) or any(
                row.widget._origin.scope.names["is_branch"] != (len(children_of(row.item)) > 0)
                for row in rows.shown
            ):
                rows.rearrange()
        super().poll()

    def dress(self, row: Row) -> None:
        super().dress(row)
        row.widget.set_state("open", self.flat.is_open(row.index))

    def _toggle(self, index: int) -> bool:
        """Open or close a row for the user. Returns whether it is a branch."""
        self._reconcile()
        outline, node = self.flat, self.flat.nodes[index]
        was_open = outline.is_open(index)
        if not was_open and not len(outline.children_of(node)):
            return False
        value = self.value_at(index)
        if was_open and index < (self._current or 0) <= index + outline.owners[index + 1].size:
            self._point_at(index)
        try:
            (outline.close if was_open else outline.open)(index)
        except ValueError as error:
            self.tree.problems.report(self, "nodes", str(error))
            return False
        self.items_changed()
        self.emit("close" if was_open else "open", value, item=node)
        return True

    def activate(self, index: int) -> bool:
        return super().activate(index) or (index < self._count and self._toggle(index))

    def _is_on_arrow(self, event: Event) -> bool:
        path = (event.target, *event.target.ancestors())
        return any(link.part_owner is self and link.part_name == "arrow" for link in path)

    def handle_click(self, event: Event) -> None:
        index = self.index_of(event.target)
        if index is not None and self._is_on_arrow(event) and self._toggle(index):
            event.stop()
        else:
            super().handle_click(event)

    def handle_double_click(self, event: Event) -> None:
        if not self._is_on_arrow(event):
            super().handle_double_click(event)

    def handle_navigate(self, event: Event) -> None:
        """Inward opens a branch, then enters it. Outward closes one, then goes to the parent."""
        if not event.dx or event.target is not self or not self._can_choose:
            return super().handle_navigate(event)
        index, is_inward = self._locate_current(), (event.dx > 0) != self._is_rtl
        if is_inward != self.flat.is_open(index):
            if not self._toggle(index):
                return None
        elif (to := index + 1 if is_inward else self.flat.parent_of(index)) is not None:
            self._move_to(to, event)
        else:
            return None
        return event.stop()
