"""Takes a value from the user to the widget, to the place that it is bound to, and to handlers."""

from __future__ import annotations

from enum import Enum
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.bindings import ExpressionError, RefusalError
from grove_ui.bindings.values import same
from grove_ui.core.components import Context, layers
from grove_ui.core.subjects import Subjects, binding_of

if TYPE_CHECKING:
    from grove_ui.core.prop import Prop
    from grove_ui.core.widget import Widget
    from grove_ui.templates.model import Template


class Outcome(NamedTuple):
    """What the program made of a value. Either way, the widget holds what the program does."""

    is_refused: bool = False  # writing it raised
    is_corrected: bool = False  # a handler put another value of the same type in its place


def commit(widget: Widget, name: str, value: Any, layer: int | None = None) -> Outcome:
    """Take a value from the user, for the class or for the component under a layer."""
    recipe = widget._recipe
    layer = recipe.class_layer if layer is None else layer
    prop = recipe.routes[layer][name]
    prop.assign(widget, value)
    if name != "value":
        return Outcome()
    value = prop.__get__(widget)
    if not write_through(widget, prop):
        _read_back(widget, prop)
        return Outcome(is_refused=True)
    stored = _read_back(widget, prop)
    widget.emit("change", value, layer=layer)
    if not widget.is_mounted:
        return Outcome()
    handled = _read_back(widget, prop)
    if widget._subject is not None:
        # A program whose records are immutable answers with a new one, which is no new subject.
        widget.tree.service(Subjects).check(widget, announce=not same(handled, value))
    return Outcome(is_corrected=type(handled) is type(value) and not same(handled, stored))


def write_prop(origin: Context, name: str, value: Any) -> None:
    """A handler or a `bind` inside a component assigns to one of its props."""
    assert origin.owner is not None
    if name != "value":
        origin.owner._recipe.routes[origin.layer][name].assign(origin.owner, value)
    elif commit(origin.owner, name, value, origin.layer).is_refused:
        raise RefusalError("the place that the component's value is bound to refused it")


def _binder(widget: Widget, prop: Prop) -> tuple[Template, Context] | None:
    """The layer whose `bind` is for this prop."""
    for routes, (template, origin) in zip(widget._recipe.routes, layers(widget), strict=True):
        if template.bind is not None and routes.get("value") is prop:
            return template, origin
    return None


def write_through(widget: Widget, prop: Prop) -> bool:
    """Copy a `value` to whatever is bound to it. False if that raised."""
    if (binder := _binder(widget, prop)) is None:
        return True
    (template, origin), tree = binder, widget.tree
    assert template.bind is not None
    value = prop.__get__(widget)
    try:
        held = tree.reactor.evaluate(template.bind.expression, origin.scope)
    except ExpressionError:  # a key may be written before it exists
        held = None
    try:
        tree.reactor.assign(template.bind, origin.scope, _in_type_of(held, value))
    except ExpressionError as error:
        if not (isinstance(error, RefusalError) and widget.shows_refusals):
            tree.problems.report(widget, "bind", str(error))
        return False
    tree.problems.report(widget, "bind", None)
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


def _read_back(widget: Widget, prop: Prop) -> Any:
    """Give the widget what the program holds now. Returns that, before the prop has parsed it."""
    if binder := _binder(widget, prop):
        template, origin = binder
        assert template.bind is not None
        try:
            held = widget.tree.reactor.evaluate(template.bind.expression, origin.scope)
            prop.setter(template.folder)(widget, held)
            return held
        except ValueError as error:
            widget.tree.problems.report(widget, "bind", str(error))
    elif binding := binding_of(widget):  # `value: ${...}`, which a handler keeps up
        binding.evaluate(changed=False)
        return binding.value
    return prop.__get__(widget)
