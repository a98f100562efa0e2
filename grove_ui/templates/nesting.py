"""Refuses components that contain themselves, or that expand past the limits."""

from collections.abc import Mapping, Sequence

from grove_ui import limits
from grove_ui.templates.mistakes import Mistakes
from grove_ui.templates.model import Component, Document, Template

_TOO_DEEP = f"with components expanded, widgets nest more than {limits.TREE_DEPTH} deep"


class Footprint:
    """What a screen or component is sure to build: all that is under no `if` or `for`."""

    def __init__(self) -> None:
        self.widgets = 0
        self.depth = 0
        self.uses: dict[str, list[tuple[int, Template]]] = {}  # by component, with their depths
        self.slots: set[str | None] = set()


def check_nesting(shapes: Mapping[str, Footprint], screen: Footprint, problems: Mistakes) -> None:
    sizes: dict[str, tuple[int, int]] = {}  # widgets and depth

    def measure(shape: Footprint, chain: tuple[str, ...]) -> tuple[int, int]:
        widgets, deepest = shape.widgets, shape.depth
        for name, uses in shape.uses.items():
            message = _bad_chain(chain, name)
            if not message:
                if name not in sizes:
                    sizes[name] = measure(shapes[name], (*chain, name))
                inner, height = sizes[name]
                widgets += (inner - 1) * len(uses)
                deepest = max(deepest, max([depth for depth, _ in uses]) + height - 1)
                if widgets > limits.WIDGETS:
                    message = f"'{name}' expands to more than {limits.WIDGETS:,} widgets here"
                elif deepest > limits.TREE_DEPTH:
                    message = _TOO_DEEP
            if message:
                problems.add(uses[0][1].position("type").report(message))
                return 1, 1
        return widgets, deepest

    for name, shape in shapes.items():
        if name not in sizes:
            sizes[name] = measure(shape, (name,))
    measure(screen, ())


def check_roots(document: Document, problems: Mistakes) -> None:
    """A root may be another component, or a control whose stock look leads back here."""
    for first in document.components.values():
        chain, component = [first.name], first
        while not (message := _bad_chain(chain, name := _root_type(document, component))):
            chain.append(name)
            if not (inner := document.component(chain[-1])):
                break
            component = inner
        if message:
            problems.add(first.root.position("type").report(message))
            return


def _root_type(document: Document, component: Component) -> str:
    return document.qualified(component.root.type, component.root.scope)


def _bad_chain(chain: Sequence[str], name: str) -> str | None:
    if name in chain:
        cycle = " -> ".join([*chain[chain.index(name) :], name])
        return f"this cycle of components never ends: {cycle}; put one under an 'if' or a 'for'"
    return _TOO_DEEP if len(chain) > limits.TREE_DEPTH else None
