"""Connects a widget's `${...}` and `bind` to the reactor."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.bindings import DEEP, Expression
from grove_ui.style.properties import PROPERTIES
from grove_ui.tree.components import class_names
from grove_ui.tree.prop import Prop
from grove_ui.tree.styling import set_style

if TYPE_CHECKING:
    from grove_ui.templates.model import Template
    from grove_ui.tree.widget import Widget

Apply = Callable[["Widget", Any], None]

_MOST_REMEMBERED = 4096


class Wire(NamedTuple):
    expression: Expression
    apply: Apply
    name: str
    watch: Any


def connect(widget: Widget) -> None:
    """Evaluate a widget's bindings, from the outside in, and keep them up to date."""
    tree, recipe = widget.tree, widget._recipe
    watch, wires_of = tree.reactor.watch, tree.builder.wires
    bindings = widget._bindings = []
    template, origin, layer = widget._template, widget._origin, 0
    while True:
        if template.bound or template.bind is not None:
            key = template, recipe, layer
            wires = wires_of.get(key)
            if wires is None:
                if len(wires_of) >= _MOST_REMEMBERED:  # Python may make templates without end
                    wires_of.clear()
                wires = wires_of[key] = _wires(template, recipe.routes[layer], layer)
            for expression, apply, name, depth in wires:
                if not (layer and _is_overridden(widget, layer, name)):
                    bindings.append(watch(expression, origin.scope, apply, widget, name, depth))
        if layer == len(recipe.roots):
            return
        template, origin = recipe.roots[layer], widget._inner[layer]
        layer += 1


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


def _wires(template: Template, routes: dict[str, Prop], layer: int) -> list[Wire]:
    folder, wires = template.folder, []
    bound = dict(template.bound)
    if "text" in bound and ("markup" in template.props or "markup" in bound):
        bound["text"] = bound["text"].marked()
    for name, expression in bound.items():
        if name in routes:
            wires.append(Wire(expression, routes[name].setter(folder), name, routes[name].watch))
        elif name in PROPERTIES:
            wires.append(Wire(expression, partial(set_style, name, folder), name, DEEP))
        elif name == "class":
            wires.append(Wire(expression, partial(_set_classes, layer), name, DEEP))
        else:
            wires.append(Wire(expression, _set_id, name, DEEP))
    if template.bind is not None:
        value = routes["value"]
        wires.append(Wire(template.bind.expression, value.setter(folder), "bind", value.watch))
    return wires


def _set_id(widget: Widget, value: Any) -> None:
    widget.id = value


def _set_classes(layer: int, widget: Widget, value: Any) -> None:
    if layer:
        widget._inner_classes = {**widget._inner_classes, layer: class_names(value)}
    widget.classes = widget._classes if layer else value
