"""Widgets as they are written in files, and the live elements that each has become."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from grove_ui.core.tree import Element, Tree
    from grove_ui.document.source import Source
    from grove_ui.templates.model import Document, Template

Keys = tuple[str | int, ...]


class WrittenWidget(NamedTuple):
    """Good until the next reload. `keys` lead from the top of its file to its mapping."""

    source: Source
    keys: Keys
    template: Template

    @property
    def node(self) -> dict[str, Any]:
        return self.template.node

    @property
    def is_root(self) -> bool:
        """Whether it is the root of the screen or of a component, and so is in no list."""
        return self.keys[-1] == "root"

    def holds(self, other: WrittenWidget) -> bool:
        """Whether `other` is this widget, or is written inside it."""
        return other.source is self.source and other.keys[: len(self.keys)] == self.keys


class WrittenWidgets:
    """All that the screen's files and their imports describe, as of the latest reload."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._document: Document | None = None
        self._by_place: dict[tuple[str, Keys], WrittenWidget] = {}
        self._by_template: dict[Template, WrittenWidget] = {}
        self._mounted: dict[Template, list[Element]] = {}
        self._mounted_for: object = None

    def __iter__(self) -> Iterator[WrittenWidget]:
        """Parents first, and siblings in their order."""
        self._index()
        return iter(self._by_place.values())

    def at(self, path: str, keys: Keys) -> WrittenWidget | None:
        self._index()
        return self._by_place.get((path, tuple(keys)))

    def of(self, element: Element, layer: int = 0) -> WrittenWidget | None:
        """None for a widget that Python made, and for a part of a stock control.

        Layer 1 is the root of the component that it is an instance of.
        """
        self._index()
        return self._by_template.get(element.templates[layer] if layer else element.template)

    def parent(self, widget: WrittenWidget) -> WrittenWidget | None:
        return None if widget.is_root else self.at(widget.source.path, widget.keys[:-2])

    def path_to(self, widget: WrittenWidget | None) -> list[WrittenWidget]:
        """From its root down."""
        return [] if widget is None else [*self.path_to(self.parent(widget)), widget]

    def children(self, widget: WrittenWidget) -> list[WrittenWidget]:
        self._index()
        return [self._by_template[child] for child in widget.template.children]

    def elements(self, widget: WrittenWidget) -> list[Element]:
        """Its mounted instances: none under a false `if`, and maybe many under a `for`."""
        tree = self._tree
        tree.settle()
        if self._mounted_for != (now := (tree.document, tree.order_version)):
            self._mounted_for, self._mounted = now, {}
            for element in tree.root.walk():
                for template in element.templates if element.inner else (element.template,):
                    self._mounted.setdefault(template, []).append(element)
        return [each for each in self._mounted.get(widget.template, ()) if each.is_mounted]

    def _index(self) -> None:
        document = self._tree.document
        if document is self._document:
            return
        self._document, self._by_place, self._by_template = document, {}, {}
        if document.root is not None:
            self._add(document.root, ("root",))
        for name, component in document.components.items():
            self._add(component.root, ("components", name, "root"))

    def _add(self, template: Template, keys: Keys) -> None:
        widget = WrittenWidget(template.source, keys, template)
        self._by_place[template.source.path, keys] = self._by_template[template] = widget
        for index, child in enumerate(template.children):
            self._add(child, (*keys, "children", index))
