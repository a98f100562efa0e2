"""Takes a value from the user to the widget, to the place that it is bound to, and to handlers.

What converts and records a value is imported with the first one, so a screen starts without it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import ref

from grove_ui.bindings import Binding, ExpressionError, RefusalError, compile_target
from grove_ui.bindings.values import same
from grove_ui.core.event import emit
from grove_ui.core.resolved_type import Route
from grove_ui.core.sealing import is_shut_out
from grove_ui.core.subjects import Subjects, binding_of
from grove_ui.core.tree import Context, Element, Tree
from grove_ui.templates.model import Template

if TYPE_CHECKING:
    from grove_ui.core.bound_place import BoundPlace
    from grove_ui.core.edits import Edits, OpenEdit
    from grove_ui.model.history import UndoHistory


class Outcome(NamedTuple):
    """What the program made of a value. Either way, the widget holds what the program does."""

    is_refused: bool = False  # writing it raised
    is_corrected: bool = False  # a handler put another value of the same type in its place


def edits_of(element: Element) -> Edits:
    from grove_ui.core.edits import Edits

    return element.tree.service(Edits)


def history_of(tree: Tree) -> UndoHistory:
    """For the program or a control. Asking for it says that its keys are wanted."""
    from grove_ui.model.history import UndoHistory

    history = tree.shared_service(UndoHistory)
    history.is_asked_for = True
    return history


def commit(element: Element, name: str, value: Any, layer: int | None = None) -> Outcome:
    """Take a value from the user, for the class or for the component under a layer."""
    layer = element.resolved.class_layer if layer is None else layer
    prop = element.resolved.routes[layer][name]
    if name != "value":
        prop.assign(element, value)
        return Outcome()
    from grove_ui.core.edits import Edited

    with edits_of(element).committing(element) as edit:
        edited = edit.values.get((element, layer)) or Edited(_held(element, prop))
        prop.assign(element, value)
        outcome = _take(element, layer, prop, edit, edited.before)
        if not outcome.is_refused:
            edited.after = _held(element, prop) if element.is_mounted else value
            edit.values[element, layer] = edited
        return outcome


def _take(element: Element, layer: int, prop: Route, edit: OpenEdit, before: Any) -> Outcome:
    value, place = prop.read(element), bound_place(element, prop)
    history, change = edits_of(element).history, None
    if place is not None:
        is_entry = getattr(edit.leader.behaviour, "shows_refusals", False)
        try:
            change = place.write(place.typed(value, _like(place, before), is_entry))
        except ExpressionError as error:
            _refuse(element, error)
            _read_back(element, prop)
            return Outcome(is_refused=True)
        element.tree.problems.report(element, "bind", None)
        if (element, layer) not in edit.values:
            history.on_restore(_Announcer(ref(element), layer).prepare)
    if not _is_recorded(element):
        change = None
    if change is not None:
        history.add(change)
    stored = _read_back(element, prop)
    correction = change and type(change)(change.place)
    emit(element, "change", value, layer=layer)
    if correction is not None:
        correction.note_result()
        history.add(correction)
    if not element.is_mounted:
        return Outcome()
    handled = _read_back(element, prop)
    if element.subject is not None:
        # A handler may store the value in a new, immutable record. That is still the same subject.
        element.tree.service(Subjects).check(element, announce=not same(handled, value))
    return Outcome(is_corrected=type(handled) is type(value) and not same(handled, stored))


def _is_recorded(element: Element) -> bool:
    is_wanted = getattr(element.behaviour, "records_commits", True)
    return bool(is_wanted and element.props.get("undoable", True))


def _like(place: BoundPlace, before: Any = None) -> Any:
    """What gives an undeclared place its type. An int that has been 2.5 may end the edit as 3."""
    with suppress(Exception):  # from a getter of the program's
        held = place.location.read() if place.location else None
        return before if type(held) is float and type(before) is int else held
    return None


class _Announcer(NamedTuple):
    """Has a widget send `change` and `commit` after an undo, so that the program keeps up."""

    element: ref[Element]
    layer: int

    def prepare(self) -> Callable[[], None]:
        element = self.element()
        is_live = element is not None and element.is_mounted
        routes = element.resolved.routes[self.layer :] if element and is_live else ()
        if not (element and routes and (prop := routes[0].get("value"))):  # as after a reload
            return lambda: None
        return partial(self._announce, element, prop, _held(element, prop))

    def _announce(self, element: Element, prop: Route, before: Any) -> None:
        from grove_ui.core.edits import emit_commit
        from grove_ui.model.history import is_unchanged

        if element.is_mounted and not is_unchanged(before, _held(element, prop)):
            now = _read_back(element, prop)
            emit(element, "change", prop.read(element), layer=self.layer)
            emit_commit(element, self.layer, now, before)


def _binder(element: Element, prop: Route) -> tuple[Template, Context] | None:
    """The layer whose `bind` is for this prop."""
    for routes, (template, context) in zip(element.resolved.routes, element.layers(), strict=True):
        if template.bind is not None and routes.get("value") is prop:
            return template, context
    return None


def bound_place(element: Element, prop: Route) -> BoundPlace | None:
    if (binder := _binder(element, prop)) is None:
        return None
    from grove_ui.core.bound_place import BoundPlace

    template, context = binder
    assert template.bind is not None
    is_own = template.bind.expression.name == "value" and "value" in context.scope.names
    if not is_own and is_shut_out(template, element):
        return None
    return BoundPlace(element.tree, template.bind, context.scope)


def place_behind(element: Element, binding: Binding) -> BoundPlace | None:
    """Where a `bind`, or a `${...}` that only names a place, leads."""
    from grove_ui.core.bound_place import BoundPlace

    read = binding.expression
    if binding.name == "bind" or read.name or read.is_path:
        target = compile_target(read.text if binding.name == "bind" else read.text[2:-1])
        return BoundPlace(element.tree, target, binding.scope)
    return None


def write_through(element: Element, prop: Route) -> None:
    """Copy a `value` that the program has set to whatever is bound to it."""
    if place := bound_place(element, prop):
        is_entry = getattr(element.behaviour, "shows_refusals", False)
        try:
            place.write(place.typed(prop.read(element), _like(place), is_entry))
        except ExpressionError as error:
            _refuse(element, error)
        else:
            element.tree.problems.report(element, "bind", None)


def _refuse(element: Element, error: ExpressionError) -> None:
    is_shown = getattr(element.behaviour, "shows_refusals", False)
    if not (isinstance(error, RefusalError) and is_shown):
        element.tree.problems.report(element, "bind", str(error))


def _held(element: Element, prop: Route) -> Any:
    """The value as the program has it, which stays as it is when the place is written."""
    from grove_ui.model.history import snapshot

    if binder := _binder(element, prop):
        template, context = binder
        assert template.bind is not None
        with suppress(ExpressionError):
            return snapshot(element.tree.reactor.evaluate(template.bind.expression, context.scope))
    return prop.read(element)


def _read_back(element: Element, prop: Route) -> Any:
    """Give the widget what the program holds now. Returns that, before the prop has parsed it."""
    if binder := _binder(element, prop):
        template, context = binder
        assert template.bind is not None
        try:
            held = element.tree.reactor.evaluate(template.bind.expression, context.scope)
            prop.setter(template.folder)(element, held)
            return held
        except ValueError as error:
            element.tree.problems.report(element, "bind", str(error))
    elif binding := binding_of(element):  # `value: ${...}`, which a handler keeps up
        binding.evaluate(changed=False)
        return binding.value
    return prop.read(element)
