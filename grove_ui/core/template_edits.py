"""Applies to one running element what an edit changed in its template or its components."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grove_ui.bindings import StateScope
from grove_ui.core import ids, styling, wiring
from grove_ui.core.mounter import drop_condition
from grove_ui.core.resolved_type import ResolvedType, Route
from grove_ui.core.tree import Context, Element
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.model import Template

_BOUND = object()


class _AsWritten(NamedTuple):
    """What the files say of one element, in all its layers."""

    props: dict[tuple[int, str], tuple[Route, Any]]  # by the layer that declares each, and name
    styles: dict[str, Any]
    wires: list[Any]  # equal as long as its bindings can stay


def apply_edit(element: Element, template: Template, resolved: ResolvedType, rebind: bool) -> bool:
    """Returns whether all that is inside the element must bind again, as `rebind` says of it."""
    old_template, old_resolved = element.template, element.resolved
    old, new = _as_written(old_template, old_resolved), _as_written(template, resolved)
    element.template, element.resolved = template, resolved
    if element.handle is not None and resolved is not old_resolved:
        is_own_class = type(element.handle) not in (old_resolved.widget_class, old_resolved.base)
        if not is_own_class:  # Python may have made it from a subclass
            element.handle.__class__ = resolved.widget_class
    for context in element.inner:
        rebind |= _update_scope(context, resolved, old_resolved)
    _update_props(element, old, new)
    lost_style = _drop_outdated_styles(element, old, new)
    _update_names(element, old_template)
    if rebind or lost_style or new.wires != old.wires:
        _rewire(element)
    if element.is_mounted:
        element.tree.to_restyle[element] = None
    if rebind or old_template.condition != template.condition:
        drop_condition(element)
        if element.parent is not None and element.parent.is_mounted:
            element.tree.mounter.start(element)
    return rebind


def _as_written(template: Template, resolved: ResolvedType) -> _AsWritten:
    props: dict[tuple[int, str], Any] = {}
    styles: dict[str, Any] = {}
    wires: list[Any] = []
    layers = list(zip((template, *resolved.roots), resolved.routes, strict=True))
    for layer, routes in reversed(layers):
        values = {name: prop.default for name, prop in routes.items() if prop.depth >= 0}
        values = {n: v for n, v in values.items() if (routes[n].depth, n) not in props}
        bound = [*layer.bound, *["value"] * (layer.bind is not None)]
        values |= layer.props | {name: _BOUND for name in bound if name in routes}
        props |= {(routes[name].depth, name): (routes[name], v) for name, v in values.items()}
        styles |= layer.style.raw
        styles |= {
            n: layer.bound[n].text for n in layer.bound if n in PROPERTIES and n not in routes
        }
        kinds = [routes[name].kind.name for name in bound if name in routes]
        wires += layer.bound, layer.bind, kinds, layer.folder, {*layer.props, *layer.style.raw}
    is_wired = any(layer.bound or layer.bind for layer, _ in layers)
    return _AsWritten(props, styles, wires if is_wired else [])


def _update_scope(context: Context, resolved: ResolvedType, old: ResolvedType) -> bool:
    """Take a component's edited state and props. Returns whether names have come or gone."""
    initial, scope = resolved.components[context.layer].state, context.scope
    names: Mapping[str, Any] = resolved.defaults[context.layer]
    old_names = old.defaults[context.layer]
    is_reshaped = names.keys() != old_names.keys()
    if context.state is not None:
        context.state.merge(initial)
    elif initial:
        scope.parent = context.state = StateScope(scope.parent, initial)
        is_reshaped = True
    for name in old_names.keys() - names.keys():
        del scope.names[name]
    return is_reshaped


def _update_props(element: Element, old: _AsWritten, new: _AsWritten) -> None:
    """Set those that the edit changed. The others keep what Python or the user has given them."""
    for key in old.props.keys() | new.props.keys():
        before = old.props.get(key)
        prop, value = new.props.get(key) or (old.props[key][0], old.props[key][0].default)
        is_gone = key[0] >= 0 and key[1] not in element.resolved.defaults[key[0]]
        is_same = before is not None and type(before[1]) is type(value) and before[1] == value
        if value is not _BOUND and not is_gone and not is_same:
            prop.store_written(element, value)


def _drop_outdated_styles(element: Element, old: _AsWritten, new: _AsWritten) -> bool:
    """Where Python and the edit both set a style, the later wins. Returns whether any was lost."""
    names = old.styles | new.styles
    edited = [name for name in names if repr(old.styles.get(name)) != repr(new.styles.get(name))]
    if not (edited and element.inline):
        return False
    longhands = {longhand for name in edited for longhand in PROPERTIES[name].longhands}
    lost = [name for name in element.inline if not longhands.isdisjoint(PROPERTIES[name].longhands)]
    for name in lost:
        del element.inline[name]
    styling.parse_own(element)
    return bool(lost)


def _update_names(element: Element, old: Template) -> None:
    """Its classes, its id and its name as a part."""
    new = element.template
    if (old.classes, "class" in old.bound) != (new.classes, "class" in new.bound):
        element.classes = new.classes
    if (old.id, "id" in old.bound) != (new.id, "id" in new.bound):
        ids.release(element)
        element.id = new.id
        ids.claim_all(element)
    if (owner := element.context.owner) is not None and new.part is not None:
        owner.parts = {**(owner.parts or {}), new.part: element}


def _rewire(element: Element) -> None:
    element.inner_classes = {}
    if element.is_mounted:
        wiring.disconnect(element)
        wiring.connect(element, element.tree.service(wiring.Wires).of(element))
