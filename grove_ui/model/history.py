"""Undo and redo, of what users commit through `bind` and of the program's own steps."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, MutableSequence, Sized
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from grove_ui import limits
from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import same
from grove_ui.model.location import Location

Watcher = Callable[[], Callable[[], object]]
_SMALL_ARRAY = 1024  # items
_LOOK_BACK = 16  # changes searched for one to merge with, so that long steps take linear time


def snapshot(value: Any) -> Any:
    """A copy of a small array, since editors write into those. Others are kept by reference."""
    return value.copy() if _is_small_array(value) else value


def _is_small_array(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.void) and value.size <= _SMALL_ARRAY


def is_unchanged(old: Any, new: Any) -> bool:
    if _is_small_array(old) and _is_small_array(new):
        return bool(np.array_equal(old, new))
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(same, old, new))
    if isinstance(old, set | frozenset) or type(old).__module__.startswith("pygame"):
        return type(old) is type(new) and bool(old == new)
    return same(old, new)


class Reversible(NamedTuple):
    undo: Callable[[], object]
    redo: Callable[[], object]


class Overwrite:
    """What a place held, and what was written there. Make it just before the write."""

    def __init__(self, place: Location) -> None:
        self.place = place
        self.before = self.after = self._held = place.read(MISSING)
        is_container = isinstance(self.before, list | set) or isinstance(place.owner, np.ndarray)
        self._copy = copy.copy(self.before) if is_container else snapshot(self.before)
        self._length = self._owner_length()

    def _owner_length(self) -> int | None:
        owner: Sized = self.place.owner
        return len(owner) if isinstance(owner, MutableSequence) else None

    def note_result(self) -> None:
        """Call after the write. If that changed the old object in place, undo needs the copy."""
        now = self.place.read(MISSING)
        if same(now, self._held):
            self.before, now = self._copy, now if self._copy is self._held else copy.copy(now)
        self.after = now

    @property
    def is_void(self) -> bool:
        return is_unchanged(self.before, self.after)

    def undo(self) -> None:
        self._put(self.before, self.after)

    def redo(self) -> None:
        self._put(self.after, self.before)

    def _put(self, value: Any, expected: Any) -> None:
        if is_unchanged(self.place.read(MISSING), expected) or not self._has_shifted(expected):
            self.place.write(value)

    def _has_shifted(self, expected: Any) -> bool:
        """Whether the program has added, removed or moved items, so that an index means another."""
        if self._length is None:
            return False
        items = self.place.owner
        return self._length != len(items) or any(same(item, expected) for item in items)


class UndoStep:
    """All that one undo takes back."""

    def __init__(self, label: str = "") -> None:
        self.label = label
        self.changes: list[Overwrite | Reversible] = []
        self.is_secret = False  # it edits a password, so its changes are not recorded
        self.source: Callable[[], Any] = lambda: None  # the element that the user made it in
        self.watchers: dict[Watcher, None] = {}


class UndoHistory:
    """`ui.history`. Screens that share their state share one."""

    def __init__(self) -> None:
        self.shortcuts: bool | None = None  # whether Ctrl+Z works; see input/undo_keys.py
        self.is_asked_for = False  # whether the program or a control has used it, beside `bind`
        self.is_restoring = False
        self.unfinished: dict[
            Callable[[], object], None
        ] = {}  # each ends an edit that is under way
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._open: UndoStep | None = None
        self._limit = limits.UNDO_STEPS
        self._floor = self._saved = UndoStep()  # the floor stands for steps past the limit

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def undo_label(self) -> str:
        return self._done[-1].label if self._done else ""

    @property
    def redo_label(self) -> str:
        return self._undone[-1].label if self._undone else ""

    def next_step(self, forward: bool) -> UndoStep | None:
        """The one that a redo, or else an undo, would take."""
        steps = self._undone if forward else self._done
        return steps[-1] if steps else None

    @property
    def limit(self) -> int:
        """How many steps are kept. With 0, none are."""
        return self._limit

    @limit.setter
    def limit(self, steps: int) -> None:
        if type(steps) is not int or steps < 0:
            raise ValueError(f"a limit is a number of steps, not {steps!r}")
        self._limit = steps
        del self._undone[: max(0, len(self._undone) - steps)]
        self._trim()

    @property
    def is_modified(self) -> bool:
        """Whether the steps that are done differ from those at `mark_saved` or `clear`."""
        return (self.next_step(False) or self._floor) is not self._saved

    def mark_saved(self) -> None:
        self._end_edits()
        self._saved = self.next_step(False) or self._floor

    def clear(self) -> None:
        """Forget every step, as after opening another document."""
        self._end_edits()
        self._done.clear()
        self._undone.clear()
        self._floor = self._saved = UndoStep()

    # Recording.

    def record(
        self, undo: Callable[[], object], redo: Callable[[], object], label: str = ""
    ) -> None:
        """Add a step that has been done already."""
        if not (callable(undo) and callable(redo)):
            raise TypeError("record takes two functions: one that undoes, and one that redoes")
        self.add(Reversible(undo, redo), label)

    def assign(self, owner: Any, key: Any, value: Any, label: str = "") -> None:
        """Write `owner.key`, or `owner[key]` for a container, as a step."""
        change = Overwrite(Location(owner, key))
        change.place.write(value)
        change.note_result()
        self.add(change, label)

    def on_restore(self, prepare: Watcher) -> None:
        """Before the step that is being recorded is undone or redone, call `prepare`.

        Afterwards, call what it returned. So a control can tell what has changed.
        """
        if self._open is not None:
            self._open.watchers[prepare] = None

    @contextmanager
    def group(self, label: str = "") -> Iterator[None]:
        """Make one step of all that is recorded inside."""
        if self._open is not None:
            self._open.label = self._open.label or label
            yield
            return
        step = UndoStep(label)
        try:
            with self.extending(step):
                yield
        finally:
            self.close(step)

    @contextmanager
    def extending(self, step: UndoStep) -> Iterator[None]:
        """Record into a step that may be taken up again, until it is closed."""
        outer, self._open = self._open, self._open or step
        try:
            yield
        finally:
            self._open = outer

    def add(self, change: Overwrite | Reversible, label: str = "") -> None:
        if self.is_restoring:
            return
        with self.group(label):
            step = self._open
            assert step is not None
            if step.is_secret:
                return
            if isinstance(change, Overwrite) and (change.is_void or self._merge(step, change)):
                return
            if not step.changes:
                self._done.append(step)
                self._undone.clear()
                self._trim()
            step.changes.append(change)

    @staticmethod
    def _merge(step: UndoStep, change: Overwrite) -> bool:
        """A drag writes one place many times. Only its first and last values matter."""
        for earlier in reversed(step.changes[-_LOOK_BACK:]):
            if not isinstance(earlier, Overwrite):
                break
            if earlier.place.is_same(change.place):
                earlier.after = change.after
                return True
        return False

    def close(self, step: UndoStep) -> None:
        """Drop a step that has come to nothing, as a drag that ends where it began does."""
        if step in self._done[-1:] and all(
            isinstance(each, Overwrite) and each.is_void for each in step.changes
        ):
            self._done.pop()

    def _trim(self) -> None:
        while len(self._done) > self._limit:
            self._floor = self._done.pop(0)
            self._floor.changes, self._floor.watchers = [], {}

    def _end_edits(self) -> None:
        for end in tuple(self.unfinished):
            end()

    # Going back and forth.

    def undo(self) -> bool:
        """Take back the last step. False if there is none."""
        return self._restore(self._done, self._undone)

    def redo(self) -> bool:
        return self._restore(self._undone, self._done)

    def _restore(self, source: list[UndoStep], target: list[UndoStep]) -> bool:
        """A step that raises is put back as it was, and dropped so that it blocks no others."""
        self._end_edits()
        if not source or self.is_restoring:
            return False
        step, is_undo = source.pop(), source is self._done
        moves = [Reversible(each.undo, each.redo) for each in step.changes]
        moves = [Reversible(*each[::-1]) for each in reversed(moves)] if is_undo else moves
        made: list[Reversible] = []
        self.is_restoring = True
        try:
            afterwards = [prepare() for prepare in step.watchers]
            try:
                for move in moves:
                    move.redo()
                    made.append(move)
            except Exception:
                self._saved = UndoStep()
                for move in reversed(made):
                    move.undo()
                raise
            target.append(step)
            for announce in afterwards:
                announce()
        finally:
            self.is_restoring = False
        return True
