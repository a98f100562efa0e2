"""The `for` of a list: widgets for a window of its items, handed on as the window moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import compress, count, islice
from operator import attrgetter, is_, not_
from typing import Any

import numpy as np

from grove_ui import limits
from grove_ui.authoring.overlays.overlay import Overlay
from grove_ui.authoring.rows.item_fields import fields_of
from grove_ui.authoring.rows.likeness import Likeness
from grove_ui.authoring.rows.reuse import RowContents, Written
from grove_ui.authoring.rows.row_host import Row, RowHost
from grove_ui.bindings import (
    LENGTH,
    Expression,
    ExpressionError,
    Loop,
    Scope,
    compile_expression,
    compile_loop,
)
from grove_ui.bindings.functions import Numbered
from grove_ui.bindings.values import SCALARS, explain, same, unwrap
from grove_ui.core import order
from grove_ui.core.instances import child_templates
from grove_ui.core.positions import number_children
from grove_ui.core.repeat import Repeat, begin_reuse
from grove_ui.core.tree import Context, Element
from grove_ui.input.traits import is_within, listens
from grove_ui.templates.model import SLOT, Template

MOST_PARKED = 2_000
_IN_USE = frozenset(["focus-within", "pressed", "dragging"])
_POINTER_EVENTS = "pointer_enter", "pointer_leave", "release", "right_click"
_OVERLAPPING = "box_shadow", "filter", "rotate", "scale", "transform"  # styles of a row
_REST = 0.2  # seconds between two looks at whether the rows still move
_element, _item = attrgetter("_element"), attrgetter("item")
_HELD = (list, tuple, deque, range, np.ndarray)
_NEARBY = 64  # how far an item is looked for by its key, after the sequence has changed
_MOST_SEARCHED = 20_000  # items, for that very object. It may be needed in every frame


def _ids(items: Sequence[Any]) -> list[Hashable]:
    return list(map(id, items))


def _is_in_use(row: Element) -> bool:
    if "hover" in row.states:
        hovered = (each for each in row.walk() if "hover" in each.states)
        if any(each.props.get("tooltip") or listens(each, _POINTER_EVENTS) for each in hovered):
            return True
    return not _IN_USE.isdisjoint(row.states) or bool(row.tree.layers and _overlays_in(row))


def _overlays_in(row: Element) -> list[Element]:
    """Those that the user is working in."""
    busy = (each for each in row.tree.layers if each.is_modal or "focus-within" in each.states)
    return [layer for layer in busy if is_within(layer.parent, row)]


def _empty(places: list[Row | None]) -> list[int]:
    return list(compress(count(), map(not_, places)))


class Recycler(Repeat):
    """A row that leaves the window is *reused* for one that enters, and stays mounted.

    One that holds state of its own is instead *parked*, unmounted, until its key comes back. One
    that has the focus, the pointer or an open menu is *pinned*: it stays as it is, out of sight.
    """

    watch = LENGTH

    def __init__(self, parent: Element, template: Template, context: Context) -> None:
        super().__init__(parent, template, context)
        host = parent.behaviour
        assert isinstance(host, RowHost)
        self.host = host
        self.source: Sequence[Any] = ()
        self._source_count = 0
        self.items: Sequence[Any] = ()
        self.is_numbered = False  # each item is an index and the item proper
        self._has_given_children = False
        self.first = 0
        self.shown: list[Row] = []
        self.elements: list[Element] = []  # of those
        self.pinned: list[Row] = []
        self._parked: dict[Hashable, list[Row]] = {}
        self._written: dict[Template, Written] = {}
        self._likeness: Likeness | None = None
        self._is_key_tried = self._is_order_due = False
        self._matched_in = -1  # the frame in which it last had new items
        self._moved_in, self._moved_at = -1, 0.0  # the frame and time of the rows' last new order

    @property
    def loop(self) -> Loop:
        """An `if` beside the `for` filters the items, so that the rest need no widgets."""
        loop, condition = super().loop, self.template.condition
        if condition is None:
            return loop
        target = loop.text.partition(" in ")[0]
        return compile_loop(f"{target} in [({target}) for {loop.text} if ({condition.text})]")

    @property
    def key(self) -> Expression | None:
        field = self.parent.props.get("key_field")
        if self.template.key is not None or field is None:
            return self.template.key
        return compile_expression(f"get({self._loop.names[-1]}, {field!r})")

    def start(self) -> None:
        self._loop, self._is_key_tried = self.loop, False
        if self.host._attach(self):
            super().start()

    def stop(self) -> None:
        if self.is_started:  # or else a reload may have given its host another class
            super().stop()
            self.parent.tree.problems.report(self, "key", None)
            self.host._detach(self)

    def built_rows(self) -> Sequence[Element]:
        is_given = self._has_slot and any(child.slot for child in self.parent.template.children)
        if self._has_given_children or is_given:
            self.clear()  # a reload would put the slot's children back in the caller's scope
        self._written.clear()
        self._likeness = None
        for row in self.shown + self.pinned:
            row._contents = None
        self.host.request_arrange()
        if self.is_started and self.loop != self._loop:
            self.stop()
        return [*self.rows, *(row._element for rows in self._parked.values() for row in rows)]

    def show(self, items: Sequence[Any]) -> None:
        self.source, self.is_numbered = items, isinstance(items, Numbered)
        self.rearrange()
        if not self._is_key_tried or self.parent.tree.problems.current:
            self._is_key_tried = len(self.items) > 0 and self.key is not None
            if self.key is not None:  # so that a mistake in it is reported at once
                self.keys_of(self.between(0, 1))

    def rearrange(self) -> None:
        problem = None
        try:
            self._source_count = len(self.source)
            self.items = self.host.order_items(self.source)
        except Exception as error:  # the data is the program's own
            self.items, problem = (), explain(error)
        self.parent.tree.problems.report(self.parent, "data", problem)
        self.host.items_changed()

    def has_other_length(self, count: int) -> bool:
        """Whether the program has added or removed items since there were so many."""
        return len(self.items) != count or len(self.source) != self._source_count

    def values(self, items: Sequence[Any]) -> list[Any]:
        """What stands for each item in the list's `value`: its key, or else itself."""
        tree, key = self.parent.tree, self.key
        try:
            values = self._key_fields(items) or tree.reactor.values(
                self._loop, key, self.context.scope, items
            )
        except ExpressionError as error:
            tree.problems.report(self, "key", str(error))
            return list(items)
        if tree.problems.current and items:
            tree.problems.report(self, "key", None)
        if key is not None and any(issubclass(kind, list) for kind in set(map(type, values))):
            return [tuple(v) if isinstance(v, list) else v for v in values]  # a list means many
        return values

    def _key_fields(self, items: Sequence[Any]) -> list[Any] | None:
        """Each item's `key_field`, read all at once, if that gives what `key` would."""
        field = self.parent.props.get("key_field")
        if isinstance(field, str) and self.template.key is None and not self._loop.unpacks:
            with suppress(Exception):  # the expression has the message
                fields = fields_of(self.parent.tree.reactor, items, field)
                return fields if SCALARS.issuperset(map(type, fields)) else None
        return None

    def identities(self, values: list[Any]) -> list[Hashable]:
        """Such values as something to compare and look up."""
        reactor = self.parent.tree.reactor
        try:
            return reactor.identities(values, self.key is not None)
        except ExpressionError as error:
            self.parent.tree.problems.report(self, "key", str(error))
            return reactor.identities(values, False)

    def key_of(self, item: Any) -> Hashable:
        return self.keys_of([item])[0]

    def keys_of(self, items: Sequence[Any]) -> list[Hashable]:
        return self.identities(self.values(items))

    @property
    def is_in_memory(self) -> bool:
        """Whether all the items can be visited, without having the program fetch them."""
        source = unwrap(self.source.items if isinstance(self.source, Numbered) else self.source)
        is_held = isinstance(source, _HELD) or self.items is not self.source  # sorted or flattened
        return is_held and len(self.items) <= limits.EXPRESSION_ITEMS

    def between(self, first: int, last: int) -> Sequence[Any]:
        items = self.items
        if type(items) is list:
            return items[first:last]
        if type(items) is deque:  # which is slow to index in the middle
            return list(islice(items, first, last))
        return [items[index] for index in range(first, min(last, len(items)))]

    def find(self, item: Any) -> int | None:
        """Where this very object is. Much quicker than going by keys, and enough after a sort."""
        return self.host.find_item(item, self.items)

    def is_stale(self) -> bool:
        """Whether a row's place in the sequence now holds another item."""
        seen = list(map(_item, self.shown))
        now = self.between(self.first, self.first + len(seen))
        if len(now) != len(seen) or not (all(map(is_, now, seen)) or all(map(same, now, seen))):
            return True
        return bool(self.pinned) and not all(self._holds(r.index, r.item) for r in self.pinned)

    def _holds(self, index: int, item: Any) -> bool:
        """Whether an item, or one with its key, is at this place."""
        if not 0 <= index < len(self.items):
            return False
        there = self.items[index]
        if self.key is not None:
            return there is item or self.key_of(there) == self.key_of(item)
        return same(there[1], item[1]) if self.is_numbered else same(there, item)

    def drift(self, rows: Sequence[Row], growth: int) -> int | None:
        """How far some rows' items have moved together, now that there are `growth` more."""
        for shift in dict.fromkeys((0, growth)):
            if all(self._holds(row.index + shift, row.item) for row in rows):
                return shift
        start = max(0, rows[0].index - _NEARBY)
        nearby = self.keys_of(self.between(start, rows[-1].index + _NEARBY))
        wanted = self.keys_of([row.item for row in rows])
        shifts = [start + at - rows[0].index for at, key in enumerate(nearby) if key == wanted[0]]
        may_search = isinstance(self.items, list | deque) and len(self.items) <= _MOST_SEARCHED
        if not shifts and may_search and (far := self.find(rows[0].item)) is not None:
            shifts = [far - rows[0].index]
        for shift in sorted(shifts, key=abs):
            if all(self._holds(row.index + shift, row.item) for row in rows[1:]):
                return shift
        return None

    def slide(self, first: int, last: int, are_new: bool = False) -> None:
        """Move the window over items that are as they were, though there may be new ones beyond."""
        old, start = self.shown, self.first
        low, high = max(first, start), min(last, start + len(old))
        if low >= high:
            self._fill(first, [None] * (last - first), old, are_new)
        else:
            kept = old[low - start : high - start]
            places = [*[None] * (low - first), *kept, *[None] * (last - high)]
            self._fill(first, places, old[: low - start] + old[high - start :], are_new)

    def rematch(self, first: int, last: int, growth: int) -> None:
        """Move the window over items that may have come, gone or changed places."""
        self._matched_in = self.parent.tree.clock.frame
        is_arranged = self.items is not self.source  # then a row may read more than its item
        old = list(map(_item, self.shown))
        now = self.between(self.first, self.first + len(old))
        if len(now) == len(old) and all(map(is_, now, old)) and not (is_arranged or self.pinned):
            self.slide(first, last, True)  # as when a log has grown
            return
        items = self.between(first, last)
        places: list[Row | None] = [None] * len(items)
        left, self.pinned = self.shown + self.pinned, []
        for keys_of in (_ids, self.keys_of):  # most often they are the same objects
            if left and None in places:
                empty = _empty(places)
                keys = keys_of([*map(_item, left), *map(items.__getitem__, empty)])
                had, wanted = keys[: len(left)], keys[len(left) :]
                if set(had).isdisjoint(wanted):
                    continue
                waiting: dict[Hashable, list[Row]] = {}
                for row, key in zip(left, had, strict=True):
                    waiting.setdefault(key, []).append(row)
                for at, key in zip(empty, wanted, strict=True):
                    if rows := waiting.get(key):
                        places[at] = rows.pop(0)
                left = [row for rows in waiting.values() for row in rows]
        for at, kept in compress(enumerate(places), places):
            assert kept is not None
            if kept.item is not items[at] or kept.index != first + at or is_arranged:
                self._assign(kept, first + at, items[at])
        for row in left:
            if _is_in_use(row._element):
                shift = self.drift([row], growth)
                row.index = -1 if shift is None else row.index + shift
        self._fill(first, places, left, True)

    def _fill(self, first: int, places: list[Any], leaving: Iterable[Row], are_new: bool) -> None:
        """Find a row for each empty place. Items that were only scrolled to are not new."""
        items, tree = self.items, self.parent.tree
        spare: list[tuple[Row, RowContents | None]] = []
        pinned, is_relinked = [], False
        for row in (*leaving, *self.pinned):
            if _is_in_use(row._element):
                at = row.index - first
                if row.index < 0:  # its item has gone, and no other must get the rest of its events
                    self._park(row)
                    is_relinked = True
                elif 0 <= at < len(places) and places[at] is None:
                    places[at] = row
                else:
                    pinned.append(row)
                continue
            if row._element.is_reusable:
                spare.append((row, None))
                continue
            contents = row._contents
            if contents is None or not contents.is_current:
                contents = row._contents = RowContents(row._element, self._written)
            if not row._had_focus and contents.is_plain():
                spare.append((row, contents))
            else:
                self._park(row)
                is_relinked = True
        self.first, self.pinned = first, pinned
        try:
            empty = _empty(places)
            if len(spare) > 1:
                likeness = self._likeness or Likeness(spare[0][0]._element, self._loop)
                self._likeness = likeness
                if likeness.switches and self.is_in_memory:
                    old, new = [row.item for row, _ in spare], [items[first + at] for at in empty]
                    spare = [spare[at] for at in reversed(likeness.pair(old, new))]
            for at in empty:
                index = first + at
                item = items[index]
                found = self._unpark(index, item) if self._parked else None
                if found is None and spare:
                    self._assign(spare[-1][0], index, item)
                    found, contents = spare.pop()
                    begin_reuse(found._element, are_new)
                    if contents is not None:
                        contents.renew()
                else:
                    found = found or Row(self.build_row(item), index, item)
                    self._assign(found, index, item)
                    is_relinked = True
                    if self._matched_in != tree.clock.frame:
                        tree.refilled[found._element] = False
                places[at] = found
        finally:  # even if an item cannot be had, no widget is lost track of
            unused = [row for row, _ in spare] if spare else []
            if None in places:
                gap = places.index(None)
                unused += filter(None, places[gap:])
                del places[gap:]
            for row in unused:
                tree.mounter.stop(row._element)
            self.shown = places
            self._link(is_relinked or bool(unused))

    def _link(self, is_relinked: bool) -> None:
        parent = self.parent
        self.rows = self.elements = widgets = list(map(_element, self.shown))
        if self.pinned:
            rows = sorted(self.shown + self.pinned, key=lambda row: row.index)
            self.rows = widgets = list(map(_element, rows))
        if is_relinked or parent in parent.tree.to_relink:
            self.revive()
            parent.tree.to_relink[parent] = None
        elif widgets:
            parent.mounted_children = [*self.host._fixtures, *widgets]
            self._reorder()
            if parent.tree.cascade.positions:
                number_children(parent)

    def _reorder(self) -> None:
        """Have the rows drawn in their new order.

        That takes a sixth of a frame of scrolling, and shows only where rows overlap. So if they
        change in frame after frame, and do not seem to overlap, it waits until they rest.
        """
        clock = self.parent.tree.clock
        is_moving = clock.frame == self._moved_in + 1
        self._moved_in, self._moved_at = clock.frame, clock.time
        if not is_moving or any(map(self.rows[0].computed.get, _OVERLAPPING)):
            order.invalidate(self.parent)
        elif not self._is_order_due:
            self._reorder_at_rest()

    def _reorder_at_rest(self) -> None:
        clock = self.parent.tree.clock
        self._is_order_due = clock.time - self._moved_at < _REST / 2
        if self._is_order_due:
            clock.after(_REST, self._reorder_at_rest)
        else:
            order.invalidate(self.parent)

    def window(self) -> tuple[list[tuple[int, Element]], int]:
        return [(row.index, row._element) for row in self.shown + self.pinned], len(self.items)

    def revive(self) -> None:
        for widget in self.rows:
            if not widget.is_mounted and widget.condition is None:
                self.parent.tree.mounter.start(widget)

    def _assign(self, row: Row, index: int, item: Any) -> None:
        scope = row._element.context.scope
        names = self._loop.row(item)
        if more := self.host.row_names(index):
            names = {**names, **more}
        for name, value in names.items():
            scope.set(name, value)
        row.index, row.item = index, item
        self.host.row_changed(row)

    def build_row(self, item: Any) -> Element:
        widget = super().build_row(item)
        self.fit(widget)  # first, since it completes a row that waits for its `if`
        widget.set_state("row", True)
        if self._has_slot:
            self._fill_slots(widget)
        return widget

    def fit(self, row: Element) -> None:
        """The host styles all rows alike, so handing it one is no reason not to reuse that."""
        is_reusable = row.is_reusable and row.resolved.is_reusable
        self.host.fit_row(row.widget)
        row.is_reusable = is_reusable

    @property
    def _has_slot(self) -> bool:
        """Whether the row is the look's own, and shows children that the control was given."""
        is_looks = self.context.owner is self.parent
        return is_looks and any(child.type == SLOT for child in self.template.children)

    def _fill_slots(self, row: Element) -> None:
        """Let the given children read the row's names, over those of the file that they are in."""
        own, build = row.context, row.tree.builder.member
        inside = {own: own}
        members = []
        for template, context in child_templates(row):
            if context not in inside:
                scope = Scope(context.scope, own.scope.names)
                scope.readers = own.scope.readers
                inside[context] = Context(scope, context.owner, context.layer)
                self._has_given_children = True
            members.append(build(template, inside[context], row))
        row.members = members

    def _park(self, row: Row) -> None:
        for overlay in _overlays_in(row._element):  # or it would open again with the row
            if isinstance(overlay.behaviour, Overlay):
                overlay.behaviour.close()
        self.parent.tree.mounter.stop(row._element)
        row._contents = None
        if len(self._parked) >= MOST_PARKED:
            del self._parked[next(iter(self._parked))]
        twins = self._parked.setdefault(self.key_of(row.item), [])
        twins[:] = [*twins[1 - MOST_PARKED :], row]

    def _unpark(self, index: int, item: Any) -> Row | None:
        key = self.key_of(item)
        twins = self._parked.get(key, [])
        # Repeats of a key are told apart by position, for as long as they stay there.
        moved = (row for row in twins if not self._holds(row.index, row.item))
        row = next((row for row in twins if row.index == index), None) or next(moved, None)
        if row is not None:
            twins.remove(row)
            if not twins:
                del self._parked[key]
            self.host.fit_row(row.widget)
        return row

    def clear(self) -> None:
        """Throw away every row, with its state."""
        for widget in self.rows:
            self.parent.tree.mounter.stop(widget)
        self.rows, self.shown, self.elements, self.pinned = [], [], [], []
        self._parked.clear()
