"""Takes a value from the user to the widget, to the place that it is bound to, and to handlers."""

from __future__ import annotations

from enum import Enum
from numbers import Number
from typing import Any, NamedTuple

from grove_ui.bindings import ExpressionError, RefusalError
from grove_ui.bindings.values import same
from grove_ui.core.event import emit
from grove_ui.core.resolved_type import Route
from grove_ui.core.subjects import Subjects, binding_of
from grove_ui.core.tree import Context, Element
from grove_ui.templates.model import Template


class Outcome(NamedTuple):
    """What the program made of a value. Either way, the widget holds what the program does."""

    is_refused: bool = False  # writing it raised
    is_corrected: bool = False  # a handler put another value of the same type in its place


def commit(element: Element, name: str, value: Any, layer: int | None = None) -> Outcome:
    """Take a value from the user, for the class or for the component under a layer."""
    resolved = element.resolved
    layer = resolved.class_layer if layer is None else layer
    prop = resolved.routes[layer][name]
    prop.assign(element, value)
    if name != "value":
        return Outcome()
    value = prop.read(element)
    if not write_through(element, prop):
        _read_back(element, prop)
        return Outcome(is_refused=True)
    stored = _read_back(element, prop)
    emit(element, "change", value, layer=layer)
    if not element.is_mounted:
        return Outcome()
    handled = _read_back(element, prop)
    if element.subject is not None:
        # A handler may store the value in a new, immutable record. That is still the same subject.
        element.tree.service(Subjects).check(element, announce=not same(handled, value))
    return Outcome(is_corrected=type(handled) is type(value) and not same(handled, stored))


def _binder(element: Element, prop: Route) -> tuple[Template, Context] | None:
    """The layer whose `bind` is for this prop."""
    for routes, (template, context) in zip(element.resolved.routes, element.layers(), strict=True):
        if template.bind is not None and routes.get("value") is prop:
            return template, context
    return None


def write_through(element: Element, prop: Route) -> bool:
    """Copy a `value` to whatever is bound to it. False if that raised."""
    if (binder := _binder(element, prop)) is None:
        return True
    (template, context), tree = binder, element.tree
    assert template.bind is not None
    value = prop.read(element)
    try:
        held = tree.reactor.evaluate(template.bind.expression, context.scope)
    except ExpressionError:  # a key may be written before it exists
        held = None
    try:
        tree.reactor.assign(template.bind, context.scope, _in_type_of(held, value))
    except ExpressionError as error:
        is_shown = getattr(element.behaviour, "shows_refusals", False)
        if not (isinstance(error, RefusalError) and is_shown):
            tree.problems.report(element, "bind", str(error))
        return False
    tree.problems.report(element, "bind", None)
    return True


def _in_type_of(held: Any, value: Any) -> Any:
    """Controls work in floats and lists; a Decimal, an enum or a set must stay what it was."""
    kind = type(held)
    try:
        if isinstance(held, Enum) and not isinstance(value, Enum):
            return kind(value)
        if kind.__module__ in ("decimal", "fractions") and isinstance(value, Number):
            return kind(str(value))
        if kind in (tuple, set, frozenset) and type(value) is list:
            return kind(value)
    except (TypeError, ValueError, ArithmeticError):  # it has no such value
        pass
    return value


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
