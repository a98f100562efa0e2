"""Choosing among the rows of a list, table or tree."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui import limits
from grove_ui.bindings import IDENTITY
from grove_ui.controls.scroller import PAGE
from grove_ui.controls.virtual import Virtual
from grove_ui.input.traits import listens
from grove_ui.keys import ARROWS, PRIMARY
from grove_ui.style.kinds import ANY, choice, optional
from grove_ui.tree.components import layers
from grove_ui.tree.prop import Prop

if TYPE_CHECKING:
    from grove_ui.controls.list_rows import Row
    from grove_ui.tree.event import Event

_SEARCH_BATCH = 4096


class Selectable(Virtual):
    """The list itself has the focus, and keys act on its *current* row."""

    events: ClassVar[tuple[str, ...]] = ("activate",)
    usual_selection = "none"  # when nothing listens to its value

    value = Prop(
        ANY, None, "The selected row's key, or else its item; for `multiple`, a list.", IDENTITY
    )
    selection = Prop(
        optional(choice("none", "single", "multiple")),
        None,
        "How many rows can be selected. In a list, by default, one if its `value` is used.",
    )

    _mode = "none"
    _current: int | None = None
    _current_key: Hashable = None
    _current_item: Any = None
    _pivot = 0  # where a range starts
    _chosen: frozenset[Hashable] | None = None  # the keys in `value`, once they are needed
    _chosen_count = 0

    @property
    def takes_focus(self) -> bool:
        return self._mode != "none" or super().takes_focus

    @property
    def current_index(self) -> int | None:
        """The row that keys act on. Setting it scrolls there, and selects nothing."""
        return self._current

    @current_index.setter
    def current_index(self, index: int | None) -> None:
        if index is not None:
            self.scroll_to(index)
        self._point_at(index if index is None or not self._count else index % self._count)

    # Hooks.

    def mounted(self) -> None:
        super().mounted()
        self._find_mode()

    def on(self, event: str, function: Any = None) -> Any:
        result = super().on(event, function)
        if self.is_mounted:
            self._find_mode()
        return result

    def arrange(self) -> None:
        super().arrange()
        self._find_mode()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("value", "selection", "key_field"):
            self._find_mode()
            self._mark_all()

    def _find_mode(self) -> None:
        is_used = (
            self.value is not None
            or listens(self, ("change", "activate"))
            or any(template.bind or "value" in template.bound for template, _ in layers(self))
        )
        is_many = isinstance(self.value, list) or self._mode == "multiple"
        usual = self.usual_selection if not is_used else "multiple" if is_many else "single"
        if self._mode != (self.selection or usual):
            self._mode = self.selection or usual
            self._mark_all()

    def poll(self) -> None:
        super().poll()
        if self._mode == "multiple" and len(self._values) != self._chosen_count:
            self._mark_all()

    def items_changed(self) -> None:
        before = self._count
        super().items_changed()
        if self._current is not None and self._key_at(self._current) != self._current_key:
            found: int | None = max(0, self._current + self._count - before)
            if self._key_at(found or 0) != self._current_key:
                found = self._rows.find(self._current_item) if self._rows else None
                found = self._find(self._current_key) if found is None else found
            nearest = min(self._current, self._count - 1) if self._count else None
            self._point_at(nearest if found is None else found)
            self._pivot = self._current or 0

    def dress(self, row: Row) -> None:
        if self._mode != "none":
            row.widget.set_state("option", True)
            row.widget.set_state("selected", self._is_selected(row.index, row.item))
            row.widget.set_state("current", row.index == self._current)
        elif "option" in row.widget.style_states:
            for state in ("option", "selected", "current"):
                row.widget.set_state(state, False)

    def _mark_all(self) -> None:
        self._chosen, self._chosen_count = None, len(self._values)
        self._redress()

    def _redress(self) -> None:
        if self._rows is not None:
            for row in self._rows.shown + self._rows.pinned:
                self.dress(row)

    # What is selected.

    @property
    def _values(self) -> Sequence[Any]:
        value = self.value
        if self._mode == "multiple" and isinstance(value, list | tuple):
            return value
        return () if value is None else [value]

    def _is_selected(self, index: int, item: Any) -> bool:
        if self._rows is None or not self._values:
            return False
        if self._chosen is None:
            keys = self._rows.keys_of_values(self._values)
            self._chosen = frozenset(key for key in keys if isinstance(key, Hashable))
        key = self._rows.key_of(item)
        if self._mode == "single" and self._current is not None and key == self._current_key:
            return index == self._current and key in self._chosen  # and not its repeats
        return key in self._chosen

    def _key_at(self, index: int) -> Hashable:
        rows = self._rows
        return rows.key_of(rows.items[index]) if rows and index < len(rows.items) else None

    def _find(self, key: Hashable) -> int | None:
        """The index of an item, looked for in view first."""
        if (rows := self._rows) is None:
            return None
        batches = range(0, min(self._count, limits.EXPRESSION_ITEMS), _SEARCH_BATCH)
        spans = [(rows.first, len(rows.shown)), *((start, _SEARCH_BATCH) for start in batches)]
        for start, length in spans:
            keys = rows.keys(rows.between(start, start + length))
            if key in keys:
                return start + keys.index(key)
        return None

    def _point_at(self, index: int | None) -> None:
        self._current = index
        self._current_key = None if index is None else self._key_at(index)
        if self._rows is not None and self._current_key is not None:
            self._current_item = self._rows.items[index or 0]
        self.set_state("has-current", index is not None)
        self._redress()

    def _locate_current(self) -> int:
        """Where keys start from: the selection, if the program has moved it, or the first row."""
        index, rows = self._current, self._rows
        assert rows is not None
        is_lost = index is None or (
            self._mode == "single" and not self._is_selected(index, rows.items[index])
        )
        if is_lost and self._values:
            found = self._find(rows.keys_of_values(self._values[:1])[0])
            index = index if found is None else found
        if index is None:
            index = min(self._lines_in_view()[0] * self._across, self._count - 1)
        if index != self._current:
            self._pivot = index
            self._point_at(index)
        return index

    def _values_between(self, first: int, last: int) -> list[Any]:
        assert self._rows is not None
        last = min(last, first + limits.EXPRESSION_ITEMS)
        return self._rows.values(self._rows.between(first, last))

    def choose(self, index: int, toggles: bool = False, extends: bool = False) -> None:
        """Select a row as the user would."""
        rows = self._rows
        assert rows is not None
        was_selected = self._is_selected(index, rows.items[index])
        (value,) = self._values_between(index, index + 1)
        self._point_at(index)
        if self._mode == "single":
            if not was_selected:
                self.commit(value)
        elif extends:
            self.commit(self._values_between(min(index, self._pivot), max(index, self._pivot) + 1))
        elif toggles and was_selected:
            pairs = zip(self._values, rows.keys_of_values(self._values), strict=True)
            self.commit([other for other, key in pairs if key != self._current_key])
        elif toggles or not was_selected or len(self._values) > 1:
            self.commit([*self._values, value] if toggles else [value])
        if not extends:
            self._pivot = index

    def activate(self, index: int) -> bool:
        """A row was double-clicked, or accepted. Returns whether anyone took notice."""
        assert self._rows is not None
        (value,) = self._values_between(index, index + 1)
        return self.emit("activate", value, index=index, item=self._rows.items[index])

    # Input.

    @property
    def _can_choose(self) -> bool:
        if self._mode == "none" or self._rows is None:
            return False
        self._catch_up()
        return bool(self._count and self._lines.usual)

    def _pointed(self, event: Event) -> int | None:
        is_open = self._is_mine(event) and self._can_choose
        return self.index_of(event.target) if is_open else None

    def handle_click(self, event: Event) -> None:
        if (index := self._pointed(event)) is not None:
            toggles = PRIMARY in event.modifiers or event.device != "mouse"
            self.choose(index, toggles, "shift" in event.modifiers)

    def handle_right_click(self, event: Event) -> None:
        index, rows = self._pointed(event), self._rows
        if index is not None and rows and not self._is_selected(index, rows.items[index]):
            self.choose(index)

    def handle_double_click(self, event: Event) -> None:
        if (index := self._pointed(event)) is not None and self.activate(index):
            event.stop()

    def handle_focus(self, event: Event) -> None:
        super().handle_focus(event)
        if event.target is self and event.value != "pointer" and self._can_choose:
            self.scroll_to(self._locate_current())

    def handle_accept(self, event: Event) -> None:
        if event.target is self and self._can_choose:
            event.stop()
            index = self._locate_current()
            toggles = self._mode == "multiple" and event.device == "pad"
            if toggles or self._mode == "single":
                self.choose(index, toggles)
            if not toggles and self._can_choose and index < self._count:
                self.activate(index)

    def handle_key(self, event: Event) -> None:
        if event.target is not self or not self._can_choose:
            return super().handle_key(event)
        index, key, held = self._locate_current(), event.key, event.modifiers
        lines = (self._view[self._axis] - self.covered(self._axis)) * PAGE // self._lines.usual
        page = max(1, int(lines)) * self._across
        ends = {"home": 0, "end": self._count, "page_up": index - page, "page_down": index + page}
        if key in ends:
            self._move_to(max(0, min(ends[key], self._count - 1)), event)
        elif self._mode != "multiple":
            return None
        elif key == "space":
            self.choose(index, toggles=True)
        elif key == "a" and held == {PRIMARY}:
            self.commit(self._values_between(0, self._count))
        elif key in ARROWS and held:
            to = self._neighbour(index, *ARROWS[key])
            self._move_to(index if to is None else to, event)
        else:
            return None
        return event.stop()

    def handle_navigate(self, event: Event) -> None:
        if event.target is not self or not self._can_choose:
            return super().handle_navigate(event)
        to = self._neighbour(self._locate_current(), event.dx, event.dy)
        if to is None:
            return self.handle_edge(event)
        self._move_to(to, event)
        return event.stop()

    def _neighbour(self, index: int, dx: float, dy: float) -> int | None:
        steps = int(-dx if self._is_rtl else dx), int(dy)
        line, cell = divmod(index, self._across)
        line, cell = line + steps[self._axis], cell + steps[1 - self._axis]
        if not (0 <= line < self._lines.count and 0 <= cell < self._across):
            return None
        to = min(line * self._across + cell, self._count - 1)
        return None if to == index else to

    def _move_to(self, index: int, event: Event) -> None:
        self.scroll_to(index)
        self.tree.cue("focus")
        if self._mode == "multiple" and (event.device == "pad" or PRIMARY in event.modifiers):
            self._point_at(index)
        else:
            self.choose(index, extends="shift" in event.modifiers)
