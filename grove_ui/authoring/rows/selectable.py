"""Choosing among the rows of a list, table or tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from grove_ui.authoring.queries import local_point, pixels
from grove_ui.authoring.rows.selection import Pick, Selection
from grove_ui.authoring.rows.virtual import Virtual
from grove_ui.authoring.scrolling.scroller import PAGE
from grove_ui.bindings import IDENTITY
from grove_ui.bindings.values import same, unwrap
from grove_ui.core.event import cue
from grove_ui.core.geometry import Rect
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.input.traits import listens
from grove_ui.keys import ARROWS, PRIMARY
from grove_ui.style.kinds import ANY, choice, optional

if TYPE_CHECKING:
    from grove_ui.authoring.rows.row_host import Row
    from grove_ui.core.event import Event


class Selectable(Virtual):
    """The list itself has the focus, and keys act on its *current* row."""

    value = Prop(
        ANY, None, "The selected row's key, or else its item; for `multiple`, a list.", IDENTITY
    )
    selection = Prop(
        optional(choice("none", "single", "multiple")),
        None,
        "How many rows can be selected. In a list, by default, one if its `value` is used.",
    )
    on_activate = HandlerProp("A row was double-clicked or accepted. `item` is its item.")

    usual_selection = "none"  # when nothing listens to its value

    _mode = "none"
    _pivot = 0  # where a range starts
    _awaited: Sequence[Pick] = ()  # what the program has selected ahead of its data
    _is_unreconciled = False  # the items or the value have changed since the picks were placed

    def __init__(self, **properties: Any) -> None:
        self._selection = Selection(self.likely_rows)
        super().__init__(**properties)

    @property
    def takes_focus(self) -> bool:  # type: ignore[override]
        return self._mode != "none" or super().takes_focus

    @property
    def current_index(self) -> int | None:
        """The row that keys act on. Setting it scrolls there, and selects nothing."""
        self._reconcile()
        return self._current

    @current_index.setter
    def current_index(self, index: int | None) -> None:
        if index is not None:
            self.scroll_to(index)
        self._reconcile()
        self._point_at(index % self._count if index is not None and self._count else None)

    # For subclasses.

    def nested_items(self) -> Iterable[tuple[Sequence[Any], Sequence[Any]]]:
        """Where rows nest: each list of siblings, shown or not, after the items that it is in.

        An item that is hidden in this way stays selected.
        """
        return ()

    def likely_rows(self, items: Sequence[Any], values: Sequence[Any]) -> Sequence[int] | None:
        """For rows that are slow to visit: where some items, with these values, may be now.

        None has the rows searched.
        """
        return None

    @property
    def is_keyed(self) -> bool:
        """Whether a row's `value` is a key, and not its item."""
        return self._rows is not None and self._rows.key is not None

    def uncover(self, branches: Sequence[Any]) -> None:
        """Open these items, since the program has selected one that lies inside them."""

    # Hooks.

    def mounted(self) -> None:
        super().mounted()
        self._find_mode()
        self._outdate_selection()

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
            self._outdate_selection()

    def subject_changed(self) -> None:
        self._selection, self._pivot = Selection(self.likely_rows), 0
        self._point_at(None)
        self._outdate_selection()

    def refresh(self) -> None:
        self._order_if_asked()
        self._reconcile()
        super().refresh()

    def _find_mode(self) -> None:
        is_used = (
            self.value is not None
            or listens(self._element, ("change", "commit", "activate"))
            or any(
                template.bind or "value" in template.bound for template, _ in self._element.layers()
            )
        )
        is_many = isinstance(self.value, list | set | frozenset) or self._mode == "multiple"
        usual = self.usual_selection if not is_used else "multiple" if is_many else "single"
        if self._mode != (self.selection or usual):
            self._mode = self.selection or usual
            self._outdate_selection()
            self._mark_rows()

    def _poll(self) -> None:
        super()._poll()
        selection, values = self._selection, self._values
        if self._rows and (values or selection.picks) and selection.is_outdated(self._rows, values):
            self._outdate_selection()

    def items_changed(self) -> None:
        self._outdate_selection()
        super().items_changed()

    def row_changed(self, row: Row) -> None:
        if self._mode != "none":
            if self._rows is not None and not (self._is_unreconciled or self._rows.is_in_memory):
                self._selection.meet(self._rows, row.index, row.item)
            row._element.set_state("option", True)
            row._element.set_state("selected", row.index in self._selection.indices)
            row._element.set_state("current", row.index == self._current)
        elif "option" in row._element.states:
            for state in ("option", "selected", "current"):
                row._element.set_state(state, False)

    def _mark_rows(self) -> None:
        if self._rows is not None:
            for row in self._rows.shown + self._rows.pinned:
                if row.index < len(self._rows.items):
                    self.row_changed(row)

    # What is selected.

    @property
    def _values(self) -> Any:
        value = None if self._mode == "none" else self.value
        if self._mode == "multiple" and isinstance(unwrap(value), list | tuple | set | frozenset):
            return value if unwrap(value) is value else list(value)  # type: ignore[arg-type]
        return () if value is None else [value]

    @property
    def _current(self) -> int | None:
        pick = self._selection.current
        return None if pick is None else pick.index

    def _outdate_selection(self) -> None:
        """The value and the items often change together, so the picks wait until both have."""
        if self.is_mounted and (self._values or self._selection.picks or self._selection.current):
            self._is_unreconciled = True
            self.request_refresh()

    def _reconcile(self) -> None:
        """Bring the picks in line with the value and the items, and then the value with them."""
        if not self._is_unreconciled or (rows := self._rows) is None:
            return
        self.check_subject()
        self.catch_up()
        selection, was_at = self._selection, self._current
        new = selection.adopt(rows, list(self._values))
        given = selection.values
        selection.follow(rows, new)
        if waiting := [pick for pick in selection.picks if not pick.was_found]:
            if hidden := self._branches_above(waiting):
                self.uncover([item for above in hidden.values() for item in above])
                rows.rearrange()
            selection.follow(rows, waiting)
        if rows.is_in_memory:
            lost = [pick for pick in selection.picks if pick.was_found and pick.index is None]
            gone = set(lost).difference(self._branches_above(lost) if lost else ())
            selection.choose([pick for pick in selection.picks if pick not in gone])
        self._is_unreconciled = False
        self._follow_with_current(was_at, [*new, *waiting, *self._awaited])
        self._awaited = [pick for pick in waiting if not pick.was_found]
        self._store_values(given)

    def _store_values(self, before: Sequence[Any]) -> None:
        """Make `value` say what is selected, if that has changed. It sends no `change`."""
        values = self._selection.values
        if len(values) != len(before) or not all(map(same, values, before)):
            self.value = values if self._mode == "multiple" else next(iter(values), None)

    def _branches_above(self, picks: list[Pick]) -> dict[Pick, Sequence[Any]]:
        """For each pick that is somewhere in nested data, the items that it lies inside."""
        rows = self._rows
        assert rows is not None
        found: dict[Pick, Sequence[Any]] = {}
        wanted: dict[Any, list[Pick]] = {}
        for pick in picks:
            wanted.setdefault(pick.identity, []).append(pick)
        for above, siblings in self.nested_items():
            for identity in wanted.keys() & rows.keys_of(siblings):
                branch = above[-1] if above else None
                found |= {p: above for p in wanted[identity] if p.may_be_in(rows, branch)}
            if len(found) == len(picks):
                break
        return found

    def _follow_with_current(self, was_at: int | None, new: list[Pick]) -> None:
        """Keys go on from what the program has selected, or else from where they were."""
        indices = self._selection.indices
        chosen = next((pick.index for pick in new if pick.index in indices), None)
        if chosen is not None:
            has_own_place = not self._is_measured and (self.follow or any(self.wanted()))
            if not has_own_place:
                self.scroll_to(chosen)
            index: int | None = chosen
        elif self._current is None and was_at is not None and self._count:
            index = min(was_at, self._count - 1)
        else:
            index = self._current
        if index != was_at:
            self._pivot = index or 0
        self._point_at(index)

    def _point_at(self, index: int | None) -> None:
        selection, rows = self._selection, self._rows
        picks = () if index is None or rows is None else selection.pick(rows, index, index + 1)
        selection.current = next(iter(picks), None)
        self.set_state("has-current", selection.current is not None)
        self._mark_rows()

    def locate_current(self) -> int:
        """Where keys start from: the current row, the selection or else the first row in view."""
        index, selection, rows = self._current, self._selection, self._rows
        assert rows is not None
        if selection.picks and not selection.indices and not rows.is_in_memory:
            selection.follow(rows, selection.picks, everywhere=True)
            index = min(selection.indices, default=index)
        if index is None:
            in_view = min(self._lines_in_view()[0] * self._across, self._count - 1)
            index = min(selection.indices, default=in_view)
        if index != self._current:
            self._pivot = index
            self._point_at(index)
        return index

    def value_at(self, index: int) -> Any:
        """What stands for a row in `value`."""
        assert self._rows is not None
        return self._rows.values(self._rows.between(index, index + 1))[0]

    def choose(self, index: int, toggles: bool = False, extends: bool = False) -> None:
        """Select a row as the user would, unless a handler has taken it away meanwhile."""
        if not (self.can_choose and 0 <= index < self._count):
            return
        selection, rows = self._selection, self._rows
        assert rows is not None
        was_selected, pivot = index in selection.indices, self._pivot
        self._point_at(index)
        if not extends:
            self._pivot = index
        if self._mode == "multiple" and extends:
            self._select(selection.pick(rows, min(index, pivot), max(index, pivot) + 1))
        elif self._mode == "multiple" and toggles:
            others = [pick for pick in selection.picks if pick.index != index]
            self._select(
                others if was_selected else others + selection.pick(rows, index, index + 1)
            )
        elif not was_selected or len(selection.picks) > 1:
            self._select(selection.pick(rows, index, index + 1))

    @property
    def selected_indices(self) -> list[int]:
        self._reconcile()
        return sorted(self._selection.indices)

    def update_items(self) -> None:
        """Have `order_items` called at once, after a change to the data."""
        if self._rows is not None:
            self._rows.rearrange()

    def reselect(self, indices: Sequence[int], current: int | None = None) -> None:
        """Say where the selected items are after `update_items`. It sends no `change`."""
        rows, was_selected = self._rows, bool(self._selection.picks)
        if rows is None or self._mode == "none" or not (indices or current is not None):
            return
        selection = self._selection = Selection(self.likely_rows)
        if was_selected:
            selection.choose([pick for at in indices for pick in selection.pick(rows, at, at + 1)])
        self._pivot = indices[0] if current is None else current
        self._point_at(self._pivot)
        self._store_values(self._values)

    def _select(self, picks: list[Pick]) -> None:
        self.check_subject()
        self._selection.choose(picks)
        self._mark_rows()
        self.commit(self._selection.values if self._mode == "multiple" else picks[0].value)

    def activate(self, index: int) -> bool:
        """A row was double-clicked, or accepted. Returns whether anyone took notice."""
        assert self._rows is not None
        return self.emit(
            "activate", self.value_at(index), index=index, item=self._rows.items[index]
        )

    @property
    def aria_focus(self) -> Widget | None:
        current = (row.widget for row in self.built_rows if "current" in row._element.states)
        return next(current, None) if "focus" in self._element.states else None

    # Where rows are. Boxes count from the top left of the view, as a part's position does.

    def row_box(self, index: int) -> Rect:
        """Where a row is, or would be if it were in view."""
        axis, (line, cell) = self._axis, divmod(index, self._across)
        gap = pixels(self._element.computed.get("column_gap" if axis else "row_gap"))
        padding = self._padding()[2 if self._is_rtl and axis else 1 - axis]
        along = self._lead + self._lines.start(line), self._lines.size(line) - self._gap
        across = padding + cell * self._stride, self._stride - gap
        (x, width), (y, height) = (across, along) if axis else (along, across)
        x, y = x - self.scrolled[0], y - self.scrolled[1]
        return Rect(self.view_size[0] - x - width if self._is_rtl else x, y, width, height)

    def row_near(self, x: float, y: float) -> tuple[int, float, float]:
        """The row nearest to a point of the window, and that point from the row's top left."""
        (x, y), (left, top, _, _) = local_point(self, x, y), self._borders()
        x, y, axis, first = x - left, y - top, self._axis, self.row_box(0)
        point = (first.x + first.width - x if self._is_rtl else x - first.x), y - first.y
        if not (self._count and self._lines.usual):
            return 0, x - first.x, y - first.y
        cell = max(0, min(int(point[1 - axis] // (self._stride or 1)), self._across - 1))
        index = min(self._lines.at(point[axis]) * self._across + cell, self._count - 1)
        box = self.row_box(index)
        return index, x - box.x, y - box.y

    # Input.

    @property
    def can_choose(self) -> bool:
        """Whether it has rows that can be selected now."""
        self.catch_up()
        if self._mode == "none" or self._rows is None:
            return False
        self._reconcile()
        return bool(self._count and self._lines.usual)

    def _pointed(self, event: Event) -> int | None:
        is_open = self.holds(event.target) and self.can_choose
        return self.index_of(event.target) if is_open else None

    def handle_click(self, event: Event) -> None:
        if (index := self._pointed(event)) is not None:
            toggles = PRIMARY in event.modifiers or event.device != "mouse"
            self.choose(index, toggles, "shift" in event.modifiers)

    def handle_right_click(self, event: Event) -> None:
        index = self._pointed(event)
        if index in self._selection.indices:
            self._point_at(index)
        elif index is not None:
            self.choose(index)

    def handle_double_click(self, event: Event) -> None:
        if (index := self._pointed(event)) is not None and self.activate(index):
            event.stop()

    def handle_focus(self, event: Event) -> None:
        super().handle_focus(event)
        if event.target is self and event.value != "pointer" and self.can_choose:
            self.scroll_to(self.locate_current())

    def handle_accept(self, event: Event) -> None:
        if event.target is self and self.can_choose:
            event.stop()
            index = self.locate_current()
            toggles = self._mode == "multiple" and event.device == "pad"
            if toggles or self._mode == "single":
                self.choose(index, toggles)
            if not toggles and self.can_choose and index < self._count:
                self.activate(index)

    def handle_key(self, event: Event) -> None:
        if event.target is not self or not self.can_choose:
            return super().handle_key(event)
        index, key, held = self.locate_current(), event.key, event.modifiers
        lines = (self.view_size[self._axis] - self.covered(self._axis)) * PAGE // self._lines.usual
        page = max(1, int(lines)) * self._across
        ends = {"home": 0, "end": self._count, "page_up": index - page, "page_down": index + page}
        if key in ends:
            self.move_to(max(0, min(ends[key], self._count - 1)), event)
        elif self._mode != "multiple":
            return None
        elif key == "space":
            self.choose(index, toggles=True)
        elif key == "a" and held == {PRIMARY} and self._rows is not None:
            self._select(self._selection.pick(self._rows, 0, self._count))
        elif key in ARROWS and held:
            to = self._neighbour(index, *ARROWS[key])
            self.move_to(index if to is None else to, event)
        else:
            return None
        return event.stop()

    def handle_navigate(self, event: Event) -> None:
        if event.target is not self or not self.can_choose:
            return super().handle_navigate(event)
        to = self._neighbour(self.locate_current(), event.dx, event.dy)
        if to is None:
            self.handle_edge(event)
            return None
        self.move_to(to, event)
        return event.stop()

    def _neighbour(self, index: int, dx: float, dy: float) -> int | None:
        steps = int(-dx if self._is_rtl else dx), int(dy)
        line, cell = divmod(index, self._across)
        line, cell = line + steps[self._axis], cell + steps[1 - self._axis]
        if not (0 <= line < self._lines.count and 0 <= cell < self._across):
            return None
        to = min(line * self._across + cell, self._count - 1)
        return None if to == index else to

    def move_to(self, index: int, event: Event) -> None:
        """Go to a row as an arrow key would, with the modifiers that the event has."""
        self.scroll_to(index)
        cue(self._tree, "focus")
        if self._mode == "multiple" and (event.device == "pad" or PRIMARY in event.modifiers):
            self._point_at(index)
        else:
            self.choose(index, extends="shift" in event.modifiers)
