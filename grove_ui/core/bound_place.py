"""Writes a widget's `value` to the place that it is bound to, in the type of that place."""

from __future__ import annotations

from contextlib import suppress
from numbers import Number
from typing import Any

from grove_ui.bindings import Assignable, ExpressionError, RefusalError, Scope, StateDict
from grove_ui.bindings.reader import Reader
from grove_ui.bindings.scope import sync
from grove_ui.bindings.values import ATOM, ENGINE, FROZEN, Readonly, explain, sort_of
from grove_ui.core.tree import Tree
from grove_ui.model.converting import convert
from grove_ui.model.history import Overwrite
from grove_ui.model.location import Location
from grove_ui.model.objects import is_frozen, replaced


class BoundPlace:
    """Where a `bind` leads at this moment."""

    def __init__(self, tree: Tree, target: Assignable, scope: Scope) -> None:
        self._reactor, self._target, self._scope = tree.reactor, target, scope
        self.location: Location | None = None  # None if it cannot be reached
        with suppress(Exception):  # writing will say why
            sync(tree.reactor.state)
            for owner, key, is_item in target.locate(Reader.once(tree.reactor, scope), scope):
                self.location = Location(owner, key, self.location, is_item)

    @property
    def is_open(self) -> bool:
        """Whether a layout may write there, or to the nearest owner above that can change."""
        place = self.location
        while place and place.parent and is_frozen(place.owner):
            place = place.parent
        if place is None or place.parent is None:
            return place is not None and type(place.owner) is StateDict  # and not a row's names
        owner = place.owner
        return not isinstance(owner, Readonly) and sort_of(type(owner)) not in (
            ATOM,
            ENGINE,
            FROZEN,
        )

    def typed(self, value: Any, like: Any, is_entry: bool) -> Any:
        """A value in the place's declared type, or else in that of `like`.

        Text that `is_entry` must fit. Any other value is the author's, and stays if it does not.
        """
        annotation = self.location.annotation if self.location else None
        is_text = isinstance(value, str)
        if is_text and not is_entry and annotation is None and isinstance(like, Number):
            return value  # the option "007" is no number, though the last one chosen was
        if is_entry and annotation is None and type(value) is float and type(like) is int:
            return value  # typed with a point
        try:
            return convert(value, annotation, like)
        except ValueError as error:
            if is_text and is_entry:
                raise RefusalError(str(error)) from error
            return value

    def write(self, value: Any) -> Overwrite | None:
        """Returns the change, unless that was to a component's prop. Raises ExpressionError."""
        target, place = self._target, self.location
        while place and place.parent and target.outer and isinstance(place.owner, tuple):
            try:
                value = replaced(place.owner, place.key, value)
            except (ValueError, LookupError, AttributeError, TypeError) as error:
                raise ExpressionError(explain(error)) from error
            target, place = target.outer, place.parent
        change = None
        if place is not None and (place.parent or type(place.owner) is StateDict):
            with suppress(Exception):  # from a getter of the program's, which the write reports
                change = Overwrite(place)
        self._reactor.assign(target, self._scope, value)
        if change is not None:
            change.note_result()
        return change
