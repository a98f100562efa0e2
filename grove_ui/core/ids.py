"""Finds widgets by id."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grove_ui.core.members import built_below, widgets_in
from grove_ui.errors import suggest

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget


class Ids:
    """The global ids. A fixed id in a row or a component is found through that widget instead."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.known: dict[str, Widget] = {}

    def rename(self, widget: Widget, name: str | None) -> None:
        self.release(widget)
        widget._id = name
        if name is not None:
            self.known[name] = widget
        if widget.is_mounted:
            self._tree.to_restyle[widget] = None

    def release(self, widget: Widget) -> None:
        if widget._id is not None and self.known.get(widget._id) is widget:
            del self.known[widget._id]

    def claim_all(self, top: Widget) -> None:
        for widget in built_below(top):
            if widget._id is not None and widget._origin is self._tree.origin:
                self.known[widget._id] = widget

    def release_all(self, top: Widget) -> None:
        for widget in built_below(top):
            self.release(widget)

    def get(self, name: str) -> Widget | None:
        if name not in self.known:
            self._tree.rebuild()
        if name not in self.known:
            deque(self._search(self._tree.root), 0)  # builds what lies under a false `if`
        return self.known.get(name)

    def find(self, name: str) -> Widget:
        if (widget := self.get(name)) is None:
            advice = suggest(name, self.known)
            if any(other._id == name for other in built_below(self._tree.root)):
                advice = "; it belongs to a row or a component, so ask that widget for it"
            raise KeyError(f"no widget has the id '{name}'{advice}")
        return widget

    def find_inside(self, top: Widget, name: str) -> Widget:
        self._tree.rebuild()
        nearest = None
        for widget in self._search(top):
            if widget._id == name:
                if widget._origin is top._origin or widget._origin.owner is top:
                    return widget
                nearest = nearest or widget
        if nearest is None and any(root.id == name for root in top._recipe.roots):
            return top
        if nearest is None:
            names = [widget._id for widget in built_below(top) if widget._id]
            raise KeyError(f"no widget in {top!r} has the id '{name}'{suggest(name, names)}")
        return nearest

    def _search(self, top: Widget) -> Iterator[Widget]:
        """The widgets from `top` down, the nearest first, built as far as that comes to an end."""
        pending = deque([top])
        while pending:
            yield (widget := pending.popleft())
            if widget._members is None and not contains_itself(widget):
                self._tree.builder.expand(widget)
            pending += widgets_in(widget._members)


def contains_itself(widget: Widget) -> bool:
    return any(above._template is widget._template for above in widget.ancestors())
