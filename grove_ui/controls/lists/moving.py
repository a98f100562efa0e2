"""Moves the rows of a list, a table or a tree by pointer, keys and pad."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from grove_ui import Event
from grove_ui.authoring import ARROWS, Chord, same
from grove_ui.authoring.rows import Row
from grove_ui.controls.lists.changeable_rows import ChangeableRows
from grove_ui.controls.lists.landings import Landing, Landings
from grove_ui.controls.lists.moves import Load, Move

_SPRING_TIME = 0.7  # seconds over a closed branch, until it opens
_MOST_TRIED = 2_000  # places for one press of an arrow
_PAGE = 10  # places
_ADVICE = "; to move them yourself, set `writes: false` and handle `on_move`"


class Mover:
    """One move at a time: of the control's own rows, or of a payload from elsewhere."""

    def __init__(self, control: ChangeableRows) -> None:
        self._control = control
        self.by_keys = False
        self.lifted: frozenset[int] = frozenset()
        self._grabbed: tuple[Row, Any] | None = None  # by a pointer, with the row's `value`
        self._source: Any = None  # the widget that the pointer is dragging, if it is a row
        self._stop_watching: Callable[[], object] = lambda: None
        self._load: Load | None = None
        self._landing: Landing | None = None
        self._verdicts: dict[Landing, Move | None] = {}  # so that each place is asked about once

    def _lift(self, index: int | None) -> Load | None:
        """Take up a row, with all that are selected if it is one of them."""
        control = self._control
        rows: Sequence[int] = control.selected_indices
        rows = rows if index in rows else [] if index is None else [index]
        self._load, self._verdicts = Load(control, rows) if rows else None, {}
        self._mark_lifted(rows)
        return self._load

    def _mark_lifted(self, rows: Iterable[int]) -> None:
        self.lifted = frozenset(rows)
        for row in self._control.built_rows:
            row.widget.set_state("lifted", row.index in self.lifted)

    def outdate(self) -> None:
        """The rows have changed, so their indices mean nothing."""
        self._load, self._verdicts = None, {}
        self._aim(None)

    def leave(self) -> None:
        self._aim(None)
        if self._source is None:
            self.outdate()

    def end(self) -> None:
        self.by_keys, self._grabbed, self._source = False, None, None
        self._mark_lifted(())
        self.outdate()

    def _granted(self, landing: Landing) -> Move | None:
        landing = landing._replace(is_trailing=False)
        if landing not in self._verdicts:
            move = self._load.move_to(landing) if self._load else None
            if self._load and move is not None and not move.is_void:
                rows = *self._load.rows, landing.gap - 1, landing.gap
                if self._control.ask_about(rows, "move_request", move) is not None:
                    move = None
            self._verdicts[landing] = move
        return self._verdicts.get(landing)

    def _aim(self, landing: Landing | None) -> None:
        control = self._control
        if landing != self._landing:
            self._landing = landing
            control.stop_timer("spring")
            if landing and landing.is_into and not self.by_keys:
                control.start_timer("spring", _SPRING_TIME, lambda: control.expand_row(landing.gap))
            self.show()

    def _carry_out(self, move: Move) -> bool:
        control = self._control
        self.end()
        if move.is_void:
            return False
        if not control.writes:
            control.uncover([move.parent] * (move.parent is not None))
            control.emit("move", move)
            control.request_order()
        elif not self._write(move):
            return False
        control.start_timer("reveal", 0, self._reveal)
        return True

    def _write(self, move: Move) -> bool:
        control, data = self._control, self._control.row_data

        def inside(parent: Any) -> Any:
            return data.source if parent is None else control.nesting.inside(parent)

        with data.step(control.context.translate("edit.move", "Move")):
            try:
                lists = {id(parent): parent for parent, _ in move.origins}
                lists = {key: inside(parent) for key, parent in lists.items()}
                origins = [(lists[id(parent)], index) for parent, index in move.origins]
                data.move(origins, inside(move.parent), move.index)
            except ValueError as error:
                control.report(f"{error}{_ADVICE}", "reorderable")
                return False
            control.report(None, "reorderable")
            control.uncover([move.parent] * (move.parent is not None))
            control.update_items()
            control.reselect(control.nesting.rows_at(move.parent, move.index, len(move.items)))
            control.emit("move", move)
        return True

    def _reveal(self) -> None:
        if self._control.can_choose and (index := self._control.current_index) is not None:
            self._control.scroll_to(index)

    # The mark.

    def show(self) -> None:
        control, landing = self._control, self._landing
        rows = control.built_rows
        is_near = landing and (not rows or rows[0].index - 1 <= landing.gap <= rows[-1].index + 1)
        if not (landing and is_near) or landing.gap > len(control.items):
            control.publish(mark=None)
        elif landing.is_into:
            control.publish(mark=("into", *control.row_box(landing.gap)))
        else:
            control.publish(mark=self._line(landing))

    @property
    def _axis(self) -> int:
        """The one along which an item follows another."""
        return self._control.main_axis ^ (self._control.line_length > 1)

    def _line(self, landing: Landing) -> tuple[Any, ...]:
        """Halfway between the rows on each side, as a box with no thickness."""
        control, axis, gap = self._control, self._axis, landing.gap
        count, length = len(control.items), control.line_length
        is_backward = control.is_rtl and not axis
        sides = [(gap - 1, not is_backward)] * (gap > 0) + [(gap, is_backward)] * (gap < count)
        if length > 1 and not gap % length:
            sides = sides[:1] if landing.is_trailing else sides[-1:]
        boxes = [(control.row_box(row), is_end) for row, is_end in sides or [(0, is_backward)]]
        at = sum(box[axis] + box[2 + axis] * is_end for box, is_end in boxes) / len(boxes)
        size = boxes[0][0][2 + axis]
        if -size < at < control.view_size[axis] + size:  # by a row that is cut off, it still shows
            at = max(control.covered(axis) + 1, min(at, control.view_size[axis] - 1))
        x, y, width, height = boxes[0][0]
        if not axis:
            return "upright", at, y, 0, height
        inset = landing.depth * control.level_width
        return "level", x + inset * (not control.is_rtl), at, width - inset, 0

    def describe(self) -> str:
        """Where the mark is, in words."""
        control, landing = self._control, self._landing
        if landing is None:
            return ""
        translate = control.context.translate
        if landing.is_into:
            return translate("move.into", "Into {name}", name=control.name_at(landing.gap))
        gap, depth_of = landing.gap, control.nesting.depth_of
        if gap < len(control.items) and depth_of(gap) == landing.depth:
            return translate("move.before", "Before {name}", name=control.name_at(gap))
        row = next((at for at in range(gap - 1, -1, -1) if depth_of(at) == landing.depth), None)
        return (
            ""
            if row is None
            else translate("move.after", "After {name}", name=control.name_at(row))
        )

    # By pointer.

    def on_drag_start(self, event: Event) -> None:
        control = self._control
        control.catch_up()
        row = next((row for row in control.built_rows if row.widget is event.target), None)
        if row is not None and event.device in ("mouse", "touch"):
            self.end()
            self._grabbed, self._source = (row, control.value_at(row.index)), event.target
            if control.can_choose and row.index not in control.selected_indices:
                control.choose(row.index)
            self._stop_watching = control.watch("change", self._end_with_drag)

    def _end_with_drag(self) -> None:
        """A row whose item has gone sends no `drag_end` here."""
        if not self._control.context.is_dragging:
            self._stop_watching()
            if self._source is not None:
                self.end()

    def _grabbed_index(self) -> int | None:
        """A row follows its item while it is dragged, unless that is removed."""
        assert self._grabbed is not None
        row, value = self._grabbed
        is_there = row.widget.is_mounted and 0 <= row.index < len(self._control.items)
        return row.index if is_there and same(self._control.value_at(row.index), value) else None

    def on_drag_over(self, event: Event) -> None:
        self._control.catch_up()
        control, is_own = self._control, event.source is self._source
        if not (is_own or event.is_accepted):
            return
        event.stop()
        if self._load is None and is_own:
            self._lift(self._grabbed_index())
        elif self._load is None:
            self._load = Load(control, (), event.value)
        row, x, y = control.row_near(event.x, event.y)
        box, axis = control.row_box(row), self._axis
        x = box.width - x if control.is_rtl else x
        share = (x, y)[axis] / (box[2 + axis] or 1)
        depth = int(x // (control.level_width or 1)) - 1
        near = Landings(control.nesting).near(row, share, depth)
        self._aim(next(filter(self._granted, near), None))

    def on_put(self, event: Event) -> None:
        self._control.catch_up()
        move = self._landing and self._granted(self._landing)
        if move and move.origins:
            if self._carry_out(move):
                event.stop()
        elif move:
            event.stop()
            place = {"x": event.x, "y": event.y, "source": event.source, "device": event.device}
            self._control.emit("drop", event.value, move=move, **place)

    # By keys and pad.

    def takes(self, event: Event) -> bool:
        """Act on a key or a pad's button. Returns whether the control must leave it alone."""
        control = self._control
        is_typing = control.context.is_typing and event.target is not control
        if event.stopped or control.context.is_dragging or is_typing:
            return False
        is_key = event.name == "key"
        chord = Chord(event.key, event.modifiers) if is_key else Chord(f"pad_{event.button}")
        actions = control.context.actions.named_by(chord)
        if self.by_keys:
            if self._steer(chord.key, actions):
                event.repeats = not ARROWS.keys().isdisjoint(actions)
                event.stop()
            return True
        if chord.key in ARROWS and chord.modifiers == {"alt"}:
            is_own = event.target is control and control.can_choose
            index = control.locate_current() if is_own else control.index_of(event.target)
            if not self._lift(index):
                return False
            self._nudge(*ARROWS[chord.key])
        elif "pick_up" in actions and event.target is control and control.can_choose:
            self.by_keys = not event.repeat
            if self.by_keys:
                self._steer("", [])
        else:
            return False
        event.stop()
        return True

    def _places(self, dx: float, dy: float) -> int:
        """How many places on an arrow leads. 0 if it points across the list."""
        control = self._control
        steps = int(-dx if control.is_rtl else dx), int(dy)
        along, across = steps[control.main_axis], steps[1 - control.main_axis]
        return along * control.line_length + across * (control.line_length > 1)

    def _nudge(self, dx: float, dy: float) -> None:
        """Move the rows at once: among their siblings, or else a level in or out."""
        assert self._load is not None
        landings, rows, places = (
            Landings(self._control.nesting),
            self._load.rows,
            self._places(dx, dy),
        )
        tried: Iterable[Landing]
        if places:
            tried = (
                landings.after_siblings(rows[-1])
                if places > 0
                else landings.before_siblings(rows[0])
            )
            tried = islice(tried, abs(places) - 1, _MOST_TRIED)
        elif (dx > 0) != self._control.is_rtl:
            tried = landings.inward(rows[0])
        else:
            tried = landings.outward(rows[-1])
        move = next(filter(None, map(self._granted, tried)), None)
        if move is None or not self._carry_out(move):
            self.end()

    def _steer(self, key: str, actions: list[str]) -> bool:
        """While rows are lifted. Returns whether the key had a meaning."""
        control = self._control
        if self._load is None and not (control.can_choose and self._lift(control.locate_current())):
            self.end()
            return False
        assert self._load is not None
        first = self._load.rows[0]
        self._aim(landing := self._landing or Landing(first, control.nesting.depth_of(first)))
        arrow = next((ARROWS[name] for name in actions if name in ARROWS), None)
        pages = {"page_up": -_PAGE, "page_down": _PAGE, "pad_lt": -_PAGE, "pad_rt": _PAGE}
        if "back" in actions:
            self.end()
        elif "accept" in actions or "pick_up" in actions:
            if (move := self._granted(landing)) is None or not self._carry_out(move):
                self.end()
        elif key in ("home", "end"):
            start = Landing(0, 1) if key == "home" else Landing(len(control.items), 0, True)
            self._step(start, 1 if key == "home" else -1, None)
        elif places := self._places(*arrow) if arrow else pages.get(key, 0):
            self._step(landing, places, self._granted(landing))
        elif arrow and landing.is_into and (arrow[0] > 0) != control.is_rtl:
            self._open(landing)
        return bool(arrow or key in ("home", "end", *pages) or not self.by_keys)

    def _open(self, landing: Landing) -> None:
        """Open the branch that the mark is on, and go to its start."""
        control = self._control
        control.expand_row(landing.gap)
        if control.can_choose and self._lift(control.locate_current()):
            self._aim(landing)
            if control.nesting.end_of(landing.gap) > landing.gap + 1:
                self._step(landing, 1, None)

    def _step(self, landing: Landing, places: int, old: Move | None) -> None:
        """Move the mark past places that are refused, or that mean the same as the one before."""
        control, left = self._control, abs(places)
        further = Landings(control.nesting).beyond(landing, places // left)
        for each in islice(further, _MOST_TRIED):
            new = self._granted(each)
            if new and not (old and old.parent is new.parent and old.index == new.index):
                self._aim(each)
                old, left = new, left - 1
                if not left:
                    break
        if self._landing is not None:
            is_above = places < 0 and not self._landing.is_into
            control.scroll_to(max(0, min(self._landing.gap - is_above, len(control.items) - 1)))
