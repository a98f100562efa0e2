"""What a type name stands for in one layout, worked out once for all its instances.

An instance of a component *is* the component's root widget, which may itself be an instance of
another. So a widget is described in layers: layer 0 is the template that names its type, layer 1
is that component's root, and so on, down to a template whose type is a plain Python class.
"""

from __future__ import annotations

from typing import Any

from grove_ui.core.prop import ComponentProp, Prop
from grove_ui.core.registry import TYPES, props_of
from grove_ui.core.widget import UIPanel, Widget
from grove_ui.templates.model import Component, Document


def _chain(name: str, document: Document) -> list[Component]:
    """A type's component, that of its root, and so on."""
    component = document.component(name)
    if component is None:
        return []
    inner = _chain(component.root.type, document)
    below = {component.root.type, *(each.root.type for each in inner)}
    if name in TYPES and any(type in TYPES and type != "panel" for type in below):
        # One widget has one class, so a look that is itself a text or a control goes inside.
        frame = document.template({"type": "panel"})
        frame.children = [component.root]
        return [component._replace(root=frame)]
    return [component, *inner]


def _size(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return 1 + sum(map(_size, inside))


class ResolvedType:
    def __init__(self, name: str, document: Document) -> None:
        self.components = _chain(name, document)
        self.roots = tuple(component.root for component in self.components)
        self.types = (name, *(root.type for root in self.roots))

        # Behaviour comes from the outermost Python class; the components below it are its look.
        self.class_layer = next((i for i, each in enumerate(self.types) if each in TYPES), 0)
        self.base = TYPES.widget_class(self.types[self.class_layer]) or UIPanel

        # For each layer, what its template's props set: an outer declaration hides an inner one.
        class_props = props_of(self.base)
        self.routes: list[dict[str, Prop]] = [class_props]
        self.defaults: list[dict[str, Any]] = []  # the names in each component's scope
        for layer, component in reversed(list(enumerate(self.components))):
            is_look = layer == self.class_layer
            own = {
                name: ComponentProp(declared, layer)
                for name, declared in component.props.items()
                if not (is_look and name in class_props)
            }
            self.routes.insert(0, self.routes[0] | own)
            named = (class_props | own) if is_look else own
            defaults = {name: prop.default for name, prop in named.items()}
            self.defaults.insert(0, {**self.base.look_names, **defaults} if is_look else defaults)

        attributes: dict[str, Any] = {
            name: prop for name, prop in self.routes[0].items() if isinstance(prop, ComponentProp)
        }
        events = tuple(event for component in self.components for event in component.events)
        self.cls: type[Widget] = self.base
        if attributes or events or self.base.type != name:
            members = {"type": name, "events": events, **attributes}
            self.cls = type(self.base.__name__, (self.base,), members)

        # An instance costs about as much as ten values of the state that it gets a copy of.
        self.weight = 1 + sum(_size(component.state) for component in self.components) // 10
        self.prop_names = [frozenset(names) for names in self.defaults]
        self.declarations = tuple(root.style for root in reversed(self.roots))
        self.classes = tuple(name for root in self.roots for name in root.classes)
        self.has_inner_props = any(root.props for root in self.roots)
        self.has_inner_bindings = any(root.bound or root.bind for root in self.roots)

    def declares(self, layer: int, event: str) -> bool:
        """Whether the component under a layer has an event of its own by this name."""
        component = self.components[layer]
        return event in component.events or (event == "change" and "value" in component.props)
