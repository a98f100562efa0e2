"""Gathers the values of one drag or one typed entry into an *edit*: one `commit`, and one undo.

A value that is committed while another is being handled, as by the control around a slider, is
part of the same edit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import ref

from grove_ui.core.event import emit
from grove_ui.core.tree import Element, Tree
from grove_ui.model.history import UndoHistory, UndoStep, is_unchanged


class Edited:
    """What an edit has done to the value of one widget, or of one component under it."""

    def __init__(self, before: Any) -> None:
        self.before = self.after = before


class OpenEdit:
    def __init__(self, leader: Element) -> None:
        self.leader = leader  # the widget that the user is working
        self.is_held: Callable[[], bool] | None = None  # whether its press is still down
        self.waits_for_end = False  # its control will say when it is over
        self.values: dict[tuple[Element, int], Edited] = {}  # by layer, the innermost first
        self.step = UndoStep()
        self.step.source = ref(leader)
        self.step.is_secret = bool(getattr(leader.behaviour, "has_had_secret", False))

    @property
    def goes_on(self) -> bool:
        is_held = self.is_held is not None and self.is_held()
        return self.leader.is_mounted and (self.waits_for_end or is_held)


class Edits:
    """The edits that are under way in one UI."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.history = tree.shared_service(UndoHistory)
        self._open: dict[Element, OpenEdit] = {}  # by leader
        self.current: OpenEdit | None = None  # the one that a value is being committed in
        tree.hooks.new_subject.add(self._abandon)

    def _edit_of(self, element: Element) -> OpenEdit:
        if element not in self._open:
            self._open[element] = OpenEdit(element)
            self._watch(True)
        return self._open[element]

    def _watch(self, on: bool) -> None:
        hooks, unfinished = self._tree.hooks, self.history.unfinished
        for hook in hooks.poll, hooks.handled:
            (hook.add if on else hook.discard)(self._review)
        if on:
            hooks.finish.add(self._end_all)
            unfinished[self._end_all] = None
        else:
            unfinished.pop(self._end_all, None)

    def begin(self, element: Element) -> None:
        if self.current is None:
            self._edit_of(element).waits_for_end = True

    def end(self, element: Element) -> None:
        if edit := self._open.get(element):
            edit.waits_for_end, edit.is_held = False, None
            self._end_if_over(edit)

    @contextmanager
    def committing(self, element: Element) -> Iterator[OpenEdit]:
        if self.current is not None:
            yield self.current
            return
        if (edit := self._open.get(element)) is not None:
            self._end_if_over(edit)
        edit = self.current = self._edit_of(element)
        edit.is_held = edit.is_held or self._tree.press_in_hand()
        try:
            with self.history.extending(edit.step):
                yield edit
        finally:
            self.current = None
            self._end_if_over(edit)

    def _abandon(self, element: Element) -> None:
        """With no `bind`, a handler would store the edit in the record that has taken its place."""
        if all(template.bind is None for template in element.templates):
            for edit in self._open.values():
                edit.values = {
                    key: each for key, each in edit.values.items() if key[0] is not element
                }

    def _review(self) -> None:
        for edit in list(self._open.values()):
            self._end_if_over(edit)

    def _end_all(self) -> None:
        for element in list(self._open):
            self.end(element)

    def _end_if_over(self, edit: OpenEdit) -> None:
        if edit is self.current or edit.goes_on or self._open.get(edit.leader) is not edit:
            return
        del self._open[edit.leader]
        if not self._open:
            self._watch(False)
        with self.history.extending(edit.step):
            for (element, layer), value in edit.values.items():
                if not is_unchanged(value.before, value.after):
                    emit_commit(element, layer, value.after, value.before)
        self.history.close(edit.step)


def emit_commit(element: Element, layer: int, value: Any, old_value: Any) -> None:
    """Unless its class or component has an event of that name, which it sends itself."""
    resolved = element.resolved
    classes = resolved.base.__mro__ if layer == resolved.class_layer else ()
    own = [vars(each).get("events", ()) for each in classes]
    own += [component.events for component in resolved.components[layer : layer + 1]]
    if not any("commit" in events for events in own):
        emit(element, "commit", value, layer=layer, old_value=old_value)
