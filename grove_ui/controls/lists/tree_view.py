"""The `tree` control."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grove_ui import Event, HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import IDENTITY, owner_of, part_name
from grove_ui.authoring.rows import FIELD, Row, Selectable
from grove_ui.controls.lists.reorderable import Renamable
from grove_ui.controls.lists.tree_outline import Outline


class TreeView(Renamable):
    """Nodes inside nodes, in branches that open and close."""

    type = "tree"
    aria_role = "tree"
    usual_selection = "single"

    nodes = Prop(kinds.LIST, (), "The roots: texts, or mappings or objects with fields.", IDENTITY)
    text_field = Prop(FIELD, "text", "The field that holds a node's label.")
    children_field = Prop(FIELD, "children", "The field that holds the nodes inside a node.")
    key_field = Prop(
        kinds.optional(FIELD), None, "The field that tells nodes apart, and is the `value`."
    )
    indent = Prop(kinds.number(0, 1000), 16, "How far each level is set in.")
    on_open = HandlerProp("The user opened a branch. `item` is its node.")
    on_close = HandlerProp("The user closed a branch. `item` is its node.")

    def __init__(self, **properties: Any) -> None:
        self._outline = self.nesting = Outline(self)
        super().__init__(**properties)

    def is_expanded(self, node: Any) -> bool:
        return self._outline.wants_open(node)

    def expand(self, node: Any = None) -> None:
        """Open a node or, with no argument, every node."""
        self._turn(node, True)

    def collapse(self, node: Any = None) -> None:
        """Close a node or, with no argument, every node."""
        self._turn(node, False)

    def _turn(self, node: Any, is_open: bool) -> None:
        if node is None:
            self._outline.turn_all(is_open)
        else:
            self._outline.turn(node, is_open)
        self.request_order()

    def order_items(self, source: Sequence[Any]) -> Sequence[Any]:
        """The look's `for` goes over the roots, and gets every node that shows."""
        self._outline.rebuild(source)
        return self._outline.nodes

    def branch_of(self, index: int) -> Any:
        return self._outline.owners[index].node

    def row_names(self, index: int) -> Mapping[str, Any]:
        outline = self._outline
        return {
            "depth": outline.owners[index].depth,
            "is_branch": len(outline.children_of(outline.nodes[index])) > 0,
            "is_open": outline.is_open(index),
        }

    def nested_items(self) -> Iterable[tuple[Sequence[Any], Sequence[Any]]]:
        return self._outline.sibling_lists()

    def uncover(self, branches: Sequence[Any]) -> None:
        for node in branches:
            self._outline.turn(node, True)

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("children_field", "key_field"):
            self.request_order()

    def is_order_stale(self) -> bool:
        outline, rows = self._outline, self.built_rows
        if self.items is not outline.nodes:
            return False
        first = rows[0].index if rows else 0
        return outline.is_stale(first, first + len(rows)) or any(
            row.names["is_branch"] != (len(outline.children_of(row.item)) > 0) for row in rows
        )

    def row_changed(self, row: Row) -> None:
        super().row_changed(row)
        row.widget.set_state("open", self._outline.is_open(row.index))

    def _toggle(self, index: int) -> bool:
        """Open or close a row for the user. Returns whether it is a branch."""
        current = self.current_index or 0
        outline, node = self._outline, self._outline.nodes[index]
        was_open = outline.is_open(index)
        if not was_open and not len(outline.children_of(node)):
            return False
        value = self.value_at(index)
        if was_open and index < current <= index + outline.owners[index + 1].size:
            self.current_index = index
        try:
            (outline.close if was_open else outline.open)(index)
        except ValueError as error:
            self.report(str(error), "nodes")
            return False
        self.items_changed()
        self.emit("close" if was_open else "open", value, item=node)
        return True

    def activate(self, index: int) -> bool:
        return (
            Selectable.activate(self, index)
            or (index < len(self.items) and self._toggle(index))
            or (self.renamable and self.rename(index))
        )

    def expand_row(self, index: int) -> None:
        if not self._outline.is_open(index):
            self._toggle(index)

    @property
    def level_width(self) -> float:
        return self.indent

    def _is_on_arrow(self, event: Event) -> bool:
        path = (event.target, *event.target.ancestors())
        return any(owner_of(link) is self and part_name(link) == "arrow" for link in path)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        facts = dict(super().describe(widget))
        for row in self.built_rows:
            if row.widget is widget:
                facts["level"] = row.names["depth"]
                if row.names["is_branch"]:
                    facts["expanded"] = row.names["is_open"]
        return facts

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
        if not event.dx or event.target is not self or not self.can_choose:
            return super().handle_navigate(event)
        index, is_inward = self.locate_current(), (event.dx > 0) != self.is_rtl
        if is_inward != self._outline.is_open(index):
            if not self._toggle(index):
                return None
        elif (to := index + 1 if is_inward else self._outline.parent_of(index)) is not None:
            self.move_to(to, event)
        else:
            return None
        return event.stop()
