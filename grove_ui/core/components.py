"""How values and events cross the boundaries of component instances."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grove_ui.bindings import Scope, StateScope

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget
    from grove_ui.templates.model import Template

_NO_NAMES: frozenset[str] = frozenset()


class Context:
    """Where a template is evaluated: in the layout, in an instance of a component, or in a row."""

    __slots__ = ("layer", "owner", "scope", "state", "unchanged")

    def __init__(self, scope: Scope, owner: Widget | None = None, layer: int = 0) -> None:
        self.scope = scope
        self.owner = owner  # the instance, inside a component
        self.layer = layer  # the owner's layer that names the component
        self.state: StateScope | None = None
        self.unchanged = _NO_NAMES  # the props whose plain readers hold a copy, not a binding

    def emit(self, name: str, value: Any = None) -> None:
        assert self.owner is not None
        self.owner.emit(name, value, layer=self.layer)


def layer_of(widget: Widget, layer: int) -> tuple[Template, Context]:
    if layer == 0:
        return widget._template, widget._origin
    return widget._recipe.roots[layer - 1], widget._inner[layer - 1]


def layers(widget: Widget) -> Iterator[tuple[Template, Context]]:
    """A widget's templates with their origins, the outermost first."""
    return (layer_of(widget, layer) for layer in range(len(widget._inner) + 1))


def class_names(value: Any) -> tuple[str, ...]:
    if isinstance(value, list | tuple | set):
        value = " ".join(str(name) for name in value if name)
    return tuple(str(value or "").split())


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
