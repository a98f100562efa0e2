"""Connects a widget's `${...}` and `bind` to the reactor."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.bindings import DEEP, Expression
from grove_ui.bindings.values import SCALARS
from grove_ui.core.components import Context, class_names
from grove_ui.core.members import widgets_in
from grove_ui.core.styling import set_style
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.core.prop import Prop
    from grove_ui.core.widget import Widget
    from grove_ui.templates.model import Template

Apply = Callable[["Widget", Any], None]

_MOST_REMEMBERED = 4096


class Wire(NamedTuple):
    expression: Expression
    apply: Apply
    name: str
    watch: Any
    clear: Callable[[Widget], None]
    alias: str | None  # the name that it reads, if that is all it does


def connect(widget: Widget, only: tuple[Context, str] | None = None) -> None:
    """Evaluate a widget's bindings, from the outside in, and keep them up to date.

    Most props of a component never change, so a plain `${prop}` is only copied until its prop
    does. Then `only` asks for the bindings that were spared.
    """
    tree, recipe = widget.tree, widget._recipe
    wires_of, watch = tree.builder.wires, tree.reactor.watch
    template, origin, layer = widget._template, widget._origin, 0
    while True:
        if template.bound or template.bind is not None:
            key = template, recipe, layer
            wires = wires_of.get(key)
            if wires is None:
                if len(wires_of) >= _MOST_REMEMBERED:  # Python may make templates without end
                    wires_of.clear()
                wires = wires_of[key] = _wires(template, recipe.routes[layer], layer)
            for expression, apply, name, depth, clear, alias in wires:
                if only and only != (origin, alias):
                    continue
                if layer and _is_overridden(widget, layer, name):
                    continue
                if alias not in origin.unchanged or not _copy(origin, alias, apply, widget):
                    widget._bindings += (
                        watch(expression, origin.scope, apply, widget, name, depth, clear),
                    )
        if layer == len(recipe.roots):
            return
        template, origin = recipe.roots[layer], widget._inner[layer]
        layer += 1


def _copy(origin: Context, name: Any, apply: Apply, widget: Widget) -> bool:
    value = origin.scope.names.get(name, ())
    if type(value) not in SCALARS:  # it may change in place
        origin.unchanged -= {name}
        return False
    try:
        apply(widget, value)
    except ValueError:  # a binding will report it
        return False
    return True


def follow(origin: Context, name: str) -> None:
    """A prop of a mounted instance has changed for the first time: bind what was only copied."""
    origin.unchanged -= {name}
    pending = [origin.owner]
    while pending:
        widget = pending.pop()
        if widget is not None and widget.is_mounted and not widget.is_leaving:
            connect(widget, (origin, name))
            pending += widgets_in(widget._members)


def disconnect(widget: Widget) -> None:
    for binding in widget._bindings:
        binding.dispose()
    widget._bindings = ()


def _is_overridden(widget: Widget, layer: int, name: str) -> bool:
    """Whether a caller sets the very property that a component's root binds."""
    routes = widget._recipe.routes
    for outer in range(layer):
        template = widget._recipe.roots[outer - 1] if outer else widget._template
        written = name in template.style.raw or name in template.props or name in template.bound
        if written and name != "class" and routes[outer].get(name) is routes[layer].get(name):
            return True
    return False


def _alias(expression: Expression) -> str | None:
    return None if expression.field else expression.name


def _prop_wire(expression: Expression, name: str, prop: Prop, folder: str) -> Wire:
    clear = partial(prop.store, value=prop.default)
    return Wire(expression, prop.setter(folder), name, prop.watch, clear, _alias(expression))


def _wire(expression: Expression, name: str, apply: Apply) -> Wire:
    """For what takes None to mean that it is not set."""
    return Wire(expression, apply, name, DEEP, lambda w: apply(w, None), _alias(expression))


def _wires(template: Template, routes: dict[str, Prop], layer: int) -> list[Wire]:
    folder, wires = template.folder, []
    bound = dict(template.bound)
    if "text" in bound and ("markup" in template.props or "markup" in bound):
        bound["text"] = bound["text"].marked()
    for name, expression in bound.items():
        if name in routes:
            wires.append(_prop_wire(expression, name, routes[name], folder))
        elif name in PROPERTIES:
            wires.append(_wire(expression, name, partial(set_style, name, folder)))
        elif name == "class":
            wires.append(_wire(expression, name, partial(_set_classes, layer)))
        else:
            wires.append(_wire(expression, name, _set_id))
    if template.bind is not None:
        wires.append(_prop_wire(template.bind.expression, "bind", routes["value"], folder))
    return wires


def _set_id(widget: Widget, value: Any) -> None:
    widget.id = value


def _set_classes(layer: int, widget: Widget, value: Any) -> None:
    if layer:
        widget._inner_classes = {**widget._inner_classes, layer: class_names(value)}
    widget.classes = widget._classes if layer else value
