"""Which of the page's widgets a point means to a designer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from grove_ui.inspector.design import rectangles
from grove_ui.inspector.side_panel import innermost_at
from grove_ui.templates.model import SLOT

if TYPE_CHECKING:
    from grove_ui.core.geometry import Rect
    from grove_ui.core.tree import Element
    from grove_ui.document.source import Source
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget
    from grove_ui.templates.model import Document

# Others take children too, as a button takes a menu, but what is dropped on one goes beside it.
_CONTAINERS = (
    *("panel", "scroll", "list", "split", "tabs", "dock", "disclosure"),
    *("dialog", "window", "popup", "tooltip", SLOT),
)


class PickedWidget(NamedTuple):
    element: Element
    written: WrittenWidget


def is_container(document: Document, widget: WrittenWidget) -> bool:
    """Whether it is there to hold other widgets."""
    name = widget.template.type
    if name in document.own_types and (component := document.components.get(name)):
        return None in component.slots
    return name in _CONTAINERS


class WidgetPicker:
    """An instance of a component counts as one widget, unless the selection is inside it."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._locks: dict[Source, bool] = {}
        self._document: Document | None = None

    def is_editable(self, widget: WrittenWidget | None) -> bool:
        if widget is None:
            return False
        if self._document is not self._bench.ui.tree.document:
            self._document, self._locks = self._bench.ui.tree.document, {}
        if widget.source not in self._locks:
            self._locks[widget.source] = bool(self._bench.files.why_locked(widget.source))
        return not self._locks[widget.source]

    def chain(self, point: rectangles.Point, is_deep: bool = False) -> Iterator[PickedWidget]:
        """The widgets at a point, from the innermost outward."""
        element, entered = innermost_at(self._bench, *point), self._entered()
        for link in (element, *element.ancestors()):
            if found := self._as_picked(link, entered, is_deep):
                yield found

    def at(self, point: rectangles.Point, is_deep: bool = False) -> PickedWidget | None:
        is_on_page = all(0 <= point[axis] <= self._bench.ui.size[axis] for axis in (0, 1))
        return next(self.chain(point, is_deep), None) if is_on_page else None

    def all(self) -> list[tuple[Element, Rect]]:
        """Every widget that can be picked, with its bounds, parents first."""
        entered, root = self._entered(), self._bench.ui.tree.root
        shown = (each for each in root.walk() if each is not root)
        found = [each for each in shown if self._as_picked(each, entered) and each.is_shown]
        return list(zip(found, rectangles.bounds_of(found), strict=True))

    def _entered(self) -> set[Element]:
        """The instances that the selection is in."""
        selection, entered = self._bench.selection, set()
        element, widget = selection.element, selection.widget
        is_component_root = widget is not None and widget.template is not element.template
        owner = element if is_component_root and selection.is_live else element.part_owner
        while owner is not None:
            entered.add(owner)
            owner = owner.part_owner
        return entered

    def _as_picked(
        self, element: Element, entered: set[Element], is_deep: bool = False
    ) -> PickedWidget | None:
        written, owner = self._bench.written, element.part_owner
        widget = written.of(element)
        is_reached = is_deep or owner is None or owner in entered
        if not (is_reached or (owner and not self.is_editable(written.of(owner)))):
            return None
        if element.inner and (element in entered or not self.is_editable(widget)):
            inside = written.of(element, 1)
            widget = inside if self.is_editable(inside) else widget
        return PickedWidget(element, widget) if widget and self.is_editable(widget) else None
