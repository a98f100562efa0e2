"""The rows of a `for`."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import compress, repeat
from operator import is_not
from typing import Any

from grove_ui import limits
from grove_ui.bindings import ITEMS, Binding, Loop, Scope
from grove_ui.bindings.state import MISSING
from grove_ui.core.tree import Context, Element, MemberGroup
from grove_ui.gathering import looked_up
from grove_ui.templates.model import Template


class Repeat(MemberGroup):
    """The rows of one `for`. A row keeps its widgets for as long as its key is in the list.

    When some keys go as others come, rows that nobody could tell from new ones are given the new
    items. That is several times quicker than building them, and leaves no garbage.
    """

    watch = ITEMS  # how much of the sequence is watched

    def __init__(self, parent: Element, template: Template, context: Context) -> None:
        super().__init__(template)
        self.parent = parent
        self.context = context
        self._places: dict[Hashable, int] = {}  # of the rows, by key
        self._items: Sequence[Any] = ()  # that the rows have been given, unless all are in doubt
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
        self._items = ()  # a reload may rename what the rows call them

    def build_row(self, item: Any) -> Element:
        """A row that has yet to be started."""
        outer = self.context
        context = Context(Scope(outer.scope, self.loop.row(item)), outer.owner, outer.layer)
        return self.parent.tree.builder.build(self.template, context, self.parent)

    def show(self, items: Sequence[Any]) -> None:
        tree, loop, old = self.parent.tree, self.loop, self._places
        if len(items) > limits.WIDGETS:
            raise ValueError(
                f"{len(items):,} rows are over the limit of {limits.WIDGETS:,} widgets; "
                "a `list` shows any number"
            )
        keys = tree.reactor.keys(loop, self.template.key, self.context.scope, items)
        # Unpacking fails, if at all, before anything changes.
        unpacked = [loop.row(item) for item in items] if loop.unpacks else None
        if len(keys) > len(old):
            tree.builder.expect(len(keys) - len(old), self.template)
        origins = list(map(old.pop, keys, repeat(-1)))  # which finds what is put last below
        rows: list[Any] = list(looked_up([*self.rows, None], origins))
        left = [self.rows[at] for at in old.values()]
        spare = [row for row in reversed(left) if row.is_reusable]
        gone = [row for row in left if not row.is_reusable]
        places: Sequence[int] = range(len(rows))
        if self._items and not unpacked:  # most rows have the item that they had, and need no visit
            had = looked_up([*self._items, MISSING], origins)
            places = list(compress(places, map(is_not, had, items)))
        for at in places:
            if (row := rows[at]) is None:
                if not spare:
                    rows[at] = self.build_row(items[at])
                    continue
                row = rows[at] = spare.pop()
                begin_reuse(row, True)
            if unpacked:
                row.context.scope.update(unpacked[at])
            else:
                row.context.scope.set(loop.names[0], items[at])
        for row in gone + spare:
            tree.mounter.stop(row, animate=True)
        if rows != self.rows:
            tree.to_relink[self.parent] = None
        self._places, self.rows, self._items = keys, rows, items
        for row in map(rows.__getitem__, places):
            if not row.is_mounted and row.condition is None:
                tree.mounter.start(row)
        if tree.builder.is_refusing:
            self._items = ()  # so that the rows that were refused are tried again


def begin_reuse(row: Element, is_new_item: bool) -> None:
    """Call before a mounted row is given another item. One that is only scrolled to is not new."""
    tree = row.tree
    row.styled_in = tree.clock.frame  # so that no transition plays
    tree.refilled[row] = is_new_item  # the same, if input has brought it between two frames
    if tree.hooks.reuse:
        tree.hooks.reuse(row, is_new_item)


def _empty(repeat: Repeat) -> None:
    repeat.show(())
