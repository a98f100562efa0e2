"""What a type's name stands for in one layout, worked out once for all its widgets.

An instance of a component *is* the component's root widget, which may itself be an instance of
another. So a widget is described in layers: layer 0 is the template that names its type, layer 1
is that component's root, and so on, down to a template whose type is a plain Python class.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Protocol

from grove_ui.style.kinds import Kind
from grove_ui.templates.model import VALUE_EVENTS, Component, Template


class Route(Protocol):
    """Where the values that a template gives to one name go: a class's or a component's `Prop`."""

    name: str
    key: str
    kind: Kind
    default: Any
    watch: Any
    depth: int

    def read(self, element: Any) -> Any: ...

    def store(self, element: Any, value: Any) -> None: ...

    def store_written(self, element: Any, value: Any) -> None: ...

    def assign(self, element: Any, raw: Any) -> None: ...

    def setter(self, folder: str) -> Callable[[Any, Any], None]: ...


def size_of(value: Any) -> int:
    """How many values there are in some data from a file."""
    inside = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return 1 + sum(map(size_of, inside))


def _plain_reads(root: Template) -> set[str]:
    """The names that some binding or `if` under a root reads and does nothing else with."""
    names = set()
    for template in root.walk():
        bind = template.bind.expression if template.bind else None
        for expression in (*template.bound.values(), template.condition, bind):
            if expression is not None and expression.name and not expression.field:
                names.add(expression.name)
    return names


class ResolvedType:
    """core/resolving.py makes these."""

    def __init__(
        self,
        types: tuple[str, ...],
        components: Sequence[Component],
        class_layer: int,
        base: Any,
        element_class: Any,
        is_passive: bool,
        routes: Sequence[dict[str, Route]],
        defaults: Sequence[dict[str, Any]],
        make_class: Callable[[], Any],
    ) -> None:
        self.types = types  # the qualified name in each layer
        self.components = components  # the one under each layer but the last
        self.roots = tuple(component.root for component in components)
        # Behaviour comes from the outermost Python class; the components below it are its look.
        self.class_layer = class_layer
        self.base = base
        self.element_class = element_class
        self.is_passive = is_passive  # its class has no hooks, so its `Widget` need not exist
        self.routes = routes  # by layer
        self.defaults = defaults  # by component: the names in an instance's scope, at first
        self._make_class = make_class

        self.is_plain = is_passive and not components  # its props are all that there is to build
        self.is_reusable = bool(is_passive or base._grove_reusable)
        # An instance costs about as much as ten values of the state that it gets a copy of.
        self.weight = 1 + sum(size_of(component.state) for component in components) // 10
        self.copied_props = [  # by component: see `wiring.connect`
            frozenset(_plain_reads(root) & names.keys()).difference(getattr(base, "look_names", ()))
            for root, names in zip(self.roots, defaults, strict=True)
        ]
        self.declarations = tuple(root.style for root in reversed(self.roots))
        self.classes = tuple(name for root in self.roots for name in root.classes)
        self.inner_props = [  # defaults that each instance gets its own copy of
            (prop, prop.default)
            for layer, named in enumerate(routes)
            for prop in named.values()
            if prop.depth == layer and type(prop.default) in (list, dict)
        ]
        self.inner_props += [  # what the components' roots say, the innermost first
            (routes[layer][name], value)
            for layer in range(len(self.roots), 0, -1)
            for name, value in self.roots[layer - 1].props.items()
        ]
        self.has_inner_bindings = any(root.bound or root.bind for root in self.roots)

    @cached_property
    def widget_class(self) -> Any:
        """The base class, or a subclass that adds the components' props and events."""
        return self._make_class()

    def declares(self, layer: int, event: str) -> bool:
        """Whether the component under a layer has an event of its own by this name."""
        component = self.components[layer]
        return event in component.events or (event in VALUE_EVENTS and "value" in component.props)
