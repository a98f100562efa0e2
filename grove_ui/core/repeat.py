"""The rows of a `for`."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from grove_ui import limits
from grove_ui.bindings import ITEMS, Binding, Loop, Scope
from grove_ui.core.tree import Context, Element, MemberGroup
from grove_ui.templates.model import Template


class Repeat(MemberGroup):
    """The rows of one `for`. A row keeps its widgets for as long as its key is in the list."""

    watch = ITEMS  # how much of the sequence is watched

    def __init__(self, parent: Element, template: Template, context: Context) -> None:
        super().__init__(template)
        self.parent = parent
        self.context = context
        self.by_key: dict[Hashable, Element] = {}
        self._binding: Binding | None = None

    @property
    def loop(self) -> Loop:
        assert self.template.loop is not None
        return self.template.loop

    @property
    def is_started(self) -> bool:
        return self._binding is not None

    def built_rows(self) -> Sequence[Element]:
        """Every row that a reload must update, shown or not."""
        return self.rows

    def start(self) -> None:
        self._binding = self.parent.tree.reactor.watch(
            self.loop.source, self.context.scope, type(self).show, self, "for", self.watch, _empty
        )

    def stop(self) -> None:
        if self._binding is not None:
            self._binding.dispose()
            self._binding = None

    def build_row(self, item: Any) -> Element:
        """A row that has yet to be started."""
        outer = self.context
        context = Context(Scope(outer.scope, self.loop.row(item)), outer.owner, outer.layer)
        return self.parent.tree.builder.build(self.template, context, self.parent)

    def show(self, items: Sequence[Any]) -> None:
        tree, loop, old = self.parent.tree, self.loop, self.by_key
        if len(items) > limits.WIDGETS:
            raise ValueError(
                f"{len(items):,} rows are over the limit of {limits.WIDGETS:,} widgets; "
                "a `list` shows any number"
            )
        keys = tree.reactor.keys(loop, self.template.key, self.context.scope, items)
        names = [loop.row(item) for item in items]  # fails, if at all, before anything changes
        if len(keys) > len(old):
            tree.builder.expect(len(keys) - len(old), self.template)
        new = {}
        for key, item, row_names in zip(keys, items, names, strict=True):
            row = old.pop(key, None)
            if row is None:
                row = self.build_row(item)
            else:
                row.context.scope.update(row_names)
            new[key] = row
        for row in old.values():
            tree.mounter.stop(row, animate=True)
        rows = list(new.values())
        if rows != self.rows:
            tree.to_relink[self.parent] = None
        self.by_key, self.rows = new, rows
        for row in rows:
            if not row.is_mounted and row.condition is None:
                tree.mounter.start(row)


def _empty(repeat: Repeat) -> None:
    repeat.show(())
