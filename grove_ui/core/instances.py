"""The scope of one instance of a component, and how its templates' slots are filled."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from grove_ui.bindings import RefusalError, Scope, StateScope
from grove_ui.core import committing, wiring
from grove_ui.core.event import emit
from grove_ui.core.sealing import is_shut_out
from grove_ui.core.tree import Context, Element
from grove_ui.templates.model import SLOT, Template

Placed: TypeAlias = tuple[Template, Context]


class Instance(Context):
    """Where the templates of the component under one of an element's layers are evaluated."""

    __slots__ = ()
    owner: Element

    def __init__(self, owner: Element, layer: int, has_state: bool) -> None:
        resolved, outer = owner.resolved, owner.tree.reactor.scope
        self.owner, self.layer, self.state = owner, layer, None
        if has_state and (initial := resolved.components[layer].state):
            outer = self.state = StateScope(outer, initial)
        self.scope = Scope(outer, resolved.defaults[layer].copy(), self._write, self._emit)
        self.copied = resolved.copied_props[layer]
        is_look = layer == resolved.class_layer
        self.scope.is_sealed = owner.context.scope.is_sealed or (
            is_look and is_shut_out(resolved.roots[layer], owner)
        )

    def set(self, name: str, value: Any) -> None:
        """Give a prop a value."""
        self.scope.set(name, value)
        if name in self.copied and self.owner.is_mounted:
            wiring.follow(self, name)

    def _write(self, name: str, value: Any) -> None:
        """A handler or a `bind` inside the component assigns to one of its props."""
        routes = self.owner.resolved.routes[self.layer]
        if name not in routes:  # one of the class's `look_names`
            try:
                self.owner.behaviour.name_assigned(name, value)
            except ValueError as error:
                raise RefusalError(str(error)) from error
        elif name != "value":
            routes[name].assign(self.owner, value)
        elif committing.commit(self.owner, name, value, self.layer).is_refused:
            raise RefusalError("the place that the component's value is bound to refused it")

    def _emit(self, name: str, value: Any = None) -> None:
        emit(self.owner, name, value, layer=self.layer)


def child_templates(element: Element) -> list[Placed]:
    """The templates of an element's children, with slots filled."""
    components = element.resolved.components
    template, context = element.layer(len(components))
    found = _fill(template.children, context, element)
    if len(components) == 1 and not element.template.children:
        return found
    for layer in range(len(components) - 1, -1, -1):
        template, context = element.layer(layer)
        if template.children and None not in components[layer].slots:
            found += _fill([c for c in template.children if c.slot is None], context, element)
    return found


def _fill(templates: Iterable[Template], context: Context, host: Element) -> list[Placed]:
    found: list[Placed] = []
    for template in templates:
        if template.type != SLOT:
            found.append((template, context))
        elif (owner := context.owner) is not None:
            name = template.props.get("name")
            if name is None:
                owner.slot_host = host
                if context.layer == owner.resolved.class_layer:
                    owner.look_host = host
            caller, outer = owner.layer(context.layer)
            if caller.children or template.children:
                given = [child for child in caller.children if child.slot == name]
                found += _fill(given, outer, host) or _fill(template.children, context, host)
    return found
