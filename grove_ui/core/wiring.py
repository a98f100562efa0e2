"""Connects an element's `${...}` and `bind` to the reactor."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from grove_ui.bindings import DEEP, Binding, Expression
from grove_ui.bindings.values import SCALARS
from grove_ui.bounded import BoundedDict
from grove_ui.core import ids
from grove_ui.core.resolved_type import ResolvedType, Route
from grove_ui.core.styling import set_style
from grove_ui.core.tree import Context, Element, Tree
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.model import Template

Apply = Callable[[Element, Any], None]
_MOST_REMEMBERED = 4096  # Python may make templates without end


class Wire(NamedTuple):
    """All of a binding that is the same for every element of a template."""

    layer: int
    expression: Expression
    apply: Apply
    name: str
    watch: Any
    clear: Callable[[Element], None]
    alias: str | None  # the name that it reads, if that is all it does
    longhands: tuple[str, ...] = ()  # that it sets, if it is a style's


class _InnerWires(NamedTuple):
    """Those of a type's components."""

    written: list[Wire]
    ranked: list[Wire]  # for an instance that adds none of its own and overrides none
    names: set[str]


class Wires:
    """The wires of each template that one tree has mounted, those of its components included."""

    def __init__(self, tree: Tree) -> None:
        self._known: dict[Template, tuple[ResolvedType, list[Wire]]] = BoundedDict(_MOST_REMEMBERED)
        self._inner: dict[ResolvedType, _InnerWires] = {}

    def forget(self) -> None:
        self._known.clear()
        self._inner.clear()

    def of(self, element: Element) -> list[Wire]:
        template, resolved = element.template, element.resolved
        known = self._known.get(template)
        if known is not None and known[0] is resolved:
            return known[1]
        inner, ranked, names = self._inner.get(resolved) or self._find_inner(resolved)
        if not template.bound and template.bind is None and names.isdisjoint(template.node):
            return ranked
        kept = (wire for wire in inner if not _overrides(template, 0, resolved, wire))
        wires = _ranked([*_wires(template, resolved.routes[0], 0), *kept])
        self._known[template] = resolved, wires
        return wires

    def _find_inner(self, resolved: ResolvedType) -> _InnerWires:
        wires, roots = [], list(enumerate(resolved.roots, 1))
        for layer, root in roots:
            for wire in _wires(root, resolved.routes[layer], layer):
                if not any(
                    _overrides(outer, at, resolved, wire) for at, outer in roots[: layer - 1]
                ):
                    wires.append(wire)
        names = {wire.name for wire in wires}
        found = self._inner[resolved] = _InnerWires(wires, _ranked(wires), names)
        return found


def connect(element: Element, wires: list[Wire]) -> None:
    """Evaluate an element's bindings, from the outside in, and keep them up to date.

    Most props of a component never change. So where a plain `${prop}` reads one, its value is only
    copied, and the binding is left for `follow` to make.
    """
    for layer, expression, apply, name, depth, clear, alias, _ in wires:
        context = element.inner[layer - 1] if layer else element.context
        if alias in context.copied:
            value = context.scope.names.get(alias, ())
            if type(value) in SCALARS:  # anything else may change in place
                try:
                    apply(element, value)
                    continue
                except ValueError:  # the binding will report it
                    pass
        watch = element.tree.reactor.watch
        element.bindings += (watch(expression, context.scope, apply, element, name, depth, clear),)


def follow(context: Context, prop: str) -> None:
    """A prop of a mounted instance has changed for the first time: bind what was only copied."""
    assert context.owner is not None
    context.copied -= {prop}
    tree, pending = context.owner.tree, [context.owner]
    known = tree.service(Wires)
    while pending:
        element = pending.pop()
        if element.condition is COPIED and element.context is context:
            if alias_of(element.template.condition) == prop:
                tree.mounter.follow_condition(element)
        elif element.is_mounted and not element.is_leaving:
            pending += element.built_children
            for layer, expression, apply, name, depth, clear, alias, _ in known.of(element):
                is_bound = any(
                    b.expression is expression and b.name == name for b in element.bindings
                )
                if alias == prop and element.layer(layer)[1] is context and not is_bound:
                    binding = watch_later(element, expression, context, name, depth, apply, clear)
                    element.bindings += (binding,)


def watch_later(
    element: Element,
    expression: Expression,
    context: Context,
    name: str,
    depth: Any,
    apply: Apply,
    clear: Callable[[Element], None],
) -> Binding:
    """A binding that is first applied in the next flush, as one that was there before would be."""
    binding = element.tree.reactor.watch(expression, context.scope, _ignore, element, name, depth)
    binding.apply, binding.clear = apply, clear
    binding.relink()
    return binding


def _ignore(element: Element, value: Any) -> None:
    pass


class _Copied:
    """In place of the binding of an `if` that is false, and only reads a prop that is copied."""

    def dispose(self) -> None:
        pass


COPIED = _Copied()


def disconnect(element: Element) -> None:
    for binding in element.bindings:
        binding.dispose()
    element.bindings = ()


def alias_of(expression: Expression | None) -> str | None:
    return None if expression is None or expression.field else expression.name


def class_names(value: Any) -> tuple[str, ...]:
    if isinstance(value, list | tuple | set):
        value = " ".join(str(name) for name in value if name)
    return tuple(str(value or "").split())


def _overrides(caller: Template, layer: int, resolved: ResolvedType, wire: Wire) -> bool:
    """Whether a caller sets the very property that a component's root binds."""
    routes, name = resolved.routes, wire.name
    is_written = name in caller.style.raw or name in caller.props or name in caller.bound
    return (
        is_written and name != "class" and routes[layer].get(name) is routes[wire.layer].get(name)
    )


def _wires(template: Template, routes: dict[str, Route], layer: int) -> Iterator[Wire]:
    def to_prop(expression: Expression, name: str, prop: Route) -> Wire:
        apply, clear = prop.setter(template.folder), partial(prop.store_written, value=prop.default)
        return Wire(layer, expression, apply, name, prop.watch, clear, alias_of(expression))

    def to_other(expression: Expression, name: str, apply: Apply, *longhands: str) -> Wire:
        alias = alias_of(expression)
        return Wire(layer, expression, apply, name, DEEP, _clearing(apply), alias, longhands)

    for name, expression in template.bound.items():
        if name == "text" and ("markup" in template.props or "markup" in template.bound):
            expression = expression.marked()
        if name in routes:
            yield to_prop(expression, name, routes[name])
        elif name in PROPERTIES:
            apply = partial(set_style, name, template.folder)
            yield to_other(expression, name, apply, *PROPERTIES[name].longhands)
        elif name == "class":
            yield to_other(expression, name, partial(_set_classes, layer))
        else:
            yield to_other(expression, name, ids.rename)
    if template.bind is not None:
        yield to_prop(template.bind.expression, "bind", routes["value"])


def _clearing(apply: Apply) -> Callable[[Element], None]:
    return lambda element: apply(element, None)


def _ranked(wires: list[Wire]) -> list[Wire]:
    """These wires, with a fixed winner where two overlap, as `padding` and `padding_left` do.

    A caller's beats its component's, and otherwise the later in the file wins.
    """
    wires = wires.copy()
    styles = [at for at, wire in enumerate(wires) if wire.longhands]
    styles.sort(key=lambda at: -wires[at].layer)
    for rank, at in enumerate(styles, 1):
        wire, stronger = wires[at], (wires[other] for other in styles[rank:])
        if names := [each.name for each in stronger if set(each.longhands) & set(wire.longhands)]:
            apply = partial(_apply_under, names, wire.apply)
            wires[at] = wire._replace(apply=apply, clear=_clearing(apply))
    return wires


def _apply_under(stronger: list[str], apply: Apply, element: Element, value: Any) -> None:
    apply(element, value)
    for name in stronger:
        if element.inline and name in element.inline:
            raw, folder = element.inline[name]
            set_style(name, folder, element, raw)


def _set_classes(layer: int, element: Element, value: Any) -> None:
    if layer:
        element.inner_classes = {**element.inner_classes, layer: class_names(value)}
    element.set_classes(element.classes if layer else class_names(value))
