"""How values and events cross the boundaries of component instances."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grove_ui.bindings import ExpressionError, Scope, StateScope

if TYPE_CHECKING:
    from grove_ui.templates.model import Template
    from grove_ui.tree.event import Event
    from grove_ui.tree.prop import Prop
    from grove_ui.tree.widget import Widget

_NO_NAMES: frozenset[str] = frozenset()


class Origin:
    """Where a template is evaluated: in the layout, in an instance of a component, or in a row."""

    __slots__ = ("layer", "owner", "scope", "state", "unchanged")

    def __init__(self, scope: Scope, owner: Widget | None = None, layer: int = 0) -> None:
        self.scope = scope
        self.owner = owner  # the instance, inside a component
        self.layer = layer  # the owner's layer that names the component
        self.state: StateScope | None = None
        self.unchanged = _NO_NAMES  # the props whose plain readers hold a copy, not a binding

    def write(self, name: str, value: Any) -> None:
        """A handler in the component assigns to one of its props."""
        assert self.owner is not None
        if name == "value":
            commit(self.owner, name, value, self.layer)
        else:
            self.owner._recipe.routes[self.layer][name].assign(self.owner, value)

    def emit(self, name: str, value: Any = None) -> None:
        assert self.owner is not None
        self.owner.emit(name, value, layer=self.layer)


def open_scope(widget: Widget, layer: int) -> Origin:
    """The origin of the component under one of a new instance's layers."""
    recipe, parent = widget._recipe, widget.tree.reactor.scope
    origin = Origin(parent, widget, layer)
    if initial := recipe.components[layer].state:
        parent = origin.state = StateScope(parent, initial)
    origin.scope = Scope(parent, recipe.defaults[layer].copy(), origin.write, origin.emit)
    if layer == recipe.class_layer:
        widget.look_scope = origin.scope
        origin.scope.update(widget.own_props)
    else:
        origin.unchanged = recipe.prop_names[layer]
    return origin


def layer_of(widget: Widget, layer: int) -> tuple[Template, Origin]:
    if layer == 0:
        return widget._template, widget._origin
    return widget._recipe.roots[layer - 1], widget._inner[layer - 1]


def layers(widget: Widget) -> Iterator[tuple[Template, Origin]]:
    """A widget's templates with their origins, the outermost first."""
    return (layer_of(widget, layer) for layer in range(len(widget._inner) + 1))


def class_names(value: Any) -> tuple[str, ...]:
    if isinstance(value, list | tuple | set):
        value = " ".join(str(name) for name in value if name)
    return tuple(str(value or "").split())


def commit(widget: Widget, name: str, value: Any, layer: int | None = None) -> None:
    """Take a value from the user, for the class or for the component under a layer."""
    recipe = widget._recipe
    layer = recipe.class_layer if layer is None else layer
    prop = recipe.routes[layer][name]
    prop.assign(widget, value)
    if name != "value":
        return
    bound = write_through(widget, prop)
    widget.emit("change", prop.__get__(widget), layer=layer)
    if bound and widget.is_mounted:  # a handler may have put the old value back
        _resync(widget, prop, *bound)


def write_through(widget: Widget, prop: Prop) -> tuple[Template, Origin] | None:
    """Copy a `value` to whatever is bound to it. Returns the layer that binds it."""
    for routes, (template, origin) in zip(widget._recipe.routes, layers(widget), strict=True):
        if template.bind is not None and routes.get("value") is prop:
            try:
                widget.tree.reactor.assign(template.bind, origin.scope, prop.__get__(widget))
            except ExpressionError as error:
                widget.tree.problems.report(widget, "bind", str(error))
                return None
            return template, origin
    return None


def _resync(widget: Widget, prop: Prop, template: Template, origin: Origin) -> None:
    assert template.bind is not None
    try:
        prop.assign(widget, widget.tree.reactor.evaluate(template.bind.expression, origin.scope))
    except ValueError as error:
        widget.tree.problems.report(widget, "bind", str(error))


def run_handlers(widget: Widget, event: Event) -> bool:
    """Run the handlers of each layer, from the inside out. Returns whether there were any.

    A component that declares an event of the same name keeps the inner one to itself.
    """
    if not widget._is_built:
        return False
    tree, name, heard = widget.tree, event.name, False
    first = event.layer if widget is event.target else None
    for layer in range(len(widget._inner) if first is None else first, -1, -1):
        template, origin = layer_of(widget, layer)
        if handler := template.handlers.get(name):
            heard = True
            tree.reactor.run(handler, origin.scope, event, widget, f"on_{name}")
        if layer and widget._recipe.declares(layer - 1, name):
            return heard
    for listener in widget._listeners.get(name, ()):
        heard = True
        tree.reactor.call(listener, event, widget, f"on_{name}")
    return heard
