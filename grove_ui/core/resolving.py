"""Works out what a type's name stands for in a document."""

from functools import partial
from typing import Any

from grove_ui.core.common_props import CommonProp
from grove_ui.core.prop import ComponentProp, props_of
from grove_ui.core.resolved_type import ResolvedType, Route
from grove_ui.core.shadowing import OLDEST_PROPS, ShadowingProp, stands_in_for
from grove_ui.core.widget import Widget, kind_of
from grove_ui.templates.model import STOCK, Component, Document


def _root_type(component: Component, document: Document) -> str:
    return document.qualified(component.root.type, component.root.scope)


def _chain(name: str, document: Document) -> list[Component]:
    """A type's component, that of its root, and so on."""
    component = document.component(name)
    if component is None:
        return []
    inner = _chain(_root_type(component, document), document)
    below = {_root_type(each, document) for each in (component, *inner)}
    if name in document.types and any(each in document.types for each in below - {"panel"}):
        # One widget has one class, so a look that is itself a text or a control goes inside.
        frame = document.template({"type": "panel"})
        frame.children = [component.root]
        return [component._replace(root=frame)]
    return [component, *inner]


def resolve(name: str, document: Document) -> ResolvedType:
    components = _chain(name, document)
    types = (name, *(_root_type(component, document) for component in components))
    class_layer = next((i for i, each in enumerate(types) if each in document.types), 0)
    base: type[Widget] = document.types.get(types[class_layer], document.types["panel"]).cls

    # For each layer, what its template's props set: an outer declaration hides an inner one.
    class_props: dict[str, Route] = {**props_of(base)}
    routes = [class_props]
    # A look that does not say `look: true` may be older than some of its class's props, and so have
    # its own use for their names.
    is_current = class_layer >= len(components) or components[class_layer].says_look
    known = {
        each: prop
        for each, prop in class_props.items()
        if is_current or isinstance(prop, CommonProp) or stands_in_for(base, each)
    }
    readable = {  # a new common prop must not hide the state that a look reads by that name
        each: prop
        for each, prop in known.items()
        if each in OLDEST_PROPS or not isinstance(prop, CommonProp)
    }
    defaults: list[dict[str, Any]] = []
    for layer, component in reversed(list(enumerate(components))):
        is_look = layer == class_layer
        own: dict[str, Route] = {
            each: ComponentProp(declared, layer)
            for each, declared in component.props.items()
            if not (is_look and each in known)
        }
        routes.insert(0, routes[0] | own)
        named = (readable | own) if is_look else own
        look_names = getattr(base, "look_names", {}) if is_look else {}
        defaults.insert(0, {**look_names, **{each: prop.default for each, prop in named.items()}})

    events = tuple(event for component in components for event in component.events)
    make_class = partial(_widget_class, name.removeprefix(STOCK), base, routes[0], events)
    element_class, is_passive = kind_of(base)
    return ResolvedType(
        types,
        components,
        class_layer,
        base,
        element_class,
        is_passive,
        routes,
        defaults,
        make_class,
    )


def _widget_class(
    name: str, base: type[Widget], routes: dict[str, Route], events: tuple[str, ...]
) -> type[Widget]:
    is_passive = kind_of(base)[1]
    props = {
        each: prop
        if (is_passive and not hasattr(base, each)) or stands_in_for(base, each)
        else ShadowingProp(prop, base)
        for each, prop in routes.items()
        if isinstance(prop, ComponentProp)
    }
    if not (props or events or base.type != name):
        return base
    members = {"__module__": __name__, "type": name, "events": events, **props}
    return type(base.__name__, (base,), members, passive=is_passive)
