"""F12's arrangement: the screen runs on in what a panel at the right leaves of the window."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from grove_ui import limits, stock
from grove_ui.core import geometry, theming
from grove_ui.core.geometry import Rect
from grove_ui.core.widget import widget_of
from grove_ui.input import events
from grove_ui.inspector import box_model
from grove_ui.keys import PRIMARY

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.pages import InspectorPane
    from grove_ui.inspector.preview import Preview
    from grove_ui.inspector.shared_window import SharedWindow
    from grove_ui.inspector.workbench import Workbench

LAYOUT = stock.folder("layouts") / "inspector" / "main.yaml"
_MAT = 16  # around a page of a chosen size


class SidePanel:
    page_target = None  # the page is drawn straight into the window

    def __init__(self, bench: Workbench, window: SharedWindow, preview: Preview) -> None:
        self._bench, self._window, self._preview = bench, window, preview
        self._pointed: Element | None = None
        self.panes: dict[str, InspectorPane] = {}
        window.is_open_to_page = lambda element: element is None
        bench.on(pick=lambda: setattr(self, "picking", not self.picking))
        bench.on(toggle_preview=self._toggle_preview)

    @property
    def picking(self) -> bool:
        return self._window.pick is not None

    @picking.setter
    def picking(self, on: bool) -> None:
        self._window.pick, self._pointed = self._pick if on else None, None
        if on:
            self._window.release_page()
        self._bench.show(picking=on)

    def take(self, event: events.InputEvent) -> bool:
        """Returns whether the event was one of its own shortcuts."""
        if isinstance(event, events.PointerMove | events.PointerLeft):
            self._pointed = None
        if not (isinstance(event, events.Key) and event.down):
            return False
        if event.key == "c" and event.modifiers == {PRIMARY, "shift"}:
            self.picking = not self.picking
        elif event.key == "escape" and self.picking and self._bench.panel.input.editing is None:
            self.picking = False
        else:
            return False
        return True

    def arrange(self) -> None:
        """Fit the page into the hole in the panel."""
        panel, window, preview = self._bench.panel, self._window, self._preview
        unit = panel.scale
        hole = Rect(*(round(length * unit) for length in panel["stage"]["hole"].rect))
        size, scale, fit = (hole.width, hole.height), preview.scale or window.scale, 1.0
        if preview.size:
            size, scale = preview.size, preview.scale or 1.0
            rooms = zip(hole[2:], size, strict=True)
            fit = max(0.01, min(1.0, *((room - 2 * _MAT * unit) / side for room, side in rooms)))
        width, height = (max(1, round(side * fit)) for side in size)
        x, y = (hole.width - width) // 2, (hole.height - height) // 2
        logical = max(1, size[0]) / scale, max(1, size[1]) / scale
        window.page = Rect(hole.x + x, hole.y + y, width, height)
        window.page_scale = min(scale * fit, limits.SCALE)
        theming.resize(self._bench.ui.tree, logical, window.page_scale)
        margins = y, hole.width - width - x, hole.height - height - y, x
        self._bench.show(mat=[max(0, margin) / unit for margin in margins], fit=round(fit * 100))

    def update(self, dt: float, pointed: Element | None) -> None:
        """Draw the box model of the widget that is pointed at, or else ring the selected one."""
        bench, panel, marks = self._bench, self._bench.panel, None
        pointed, hovered = pointed or self._pointed, widget_of(panel.input.hovered)
        if pointed is None and hovered is not None and bench.is_showing("computed"):
            is_on_diagram = panel["computed"]["diagram"] in hovered.ancestors()
            pointed = bench.selection.element if is_on_diagram else None
        element, page = pointed or bench.selection.element, self._window.page
        if element.is_shown and (pointed or element is not bench.ui.tree.root):
            room = page.width / panel.scale, page.height / panel.scale
            marks = box_model.highlight(element, bench.ui.scale / panel.scale, room)
            marks["is_pointed"] = bool(pointed)
        bench.show(marks=marks)

    def before_render(self) -> None:
        """It draws nothing of its own."""

    def close(self) -> None:
        self.picking = False

    def _pick(self, x: float, y: float, pressed: bool, modifiers: events.Modifiers) -> None:
        element = innermost_at(self._bench, x, y)
        while "shift" not in modifiers and element.part_owner and _is_stock(element):
            element = element.part_owner
        self._pointed = element
        if pressed:
            self.picking = False
            self._bench.selection.choose(element)
            self._bench.say("")

    def _toggle_preview(self) -> None:
        self._preview.end()
        self._bench.show(previewing=not self._bench.panel.state["previewing"])


def innermost_at(bench: Workbench, x: float, y: float) -> Element:
    """The widget at a point of the page, even if it lets the pointer through."""
    element = bench.ui.input.element_at(x, y) or bench.ui.tree.root
    while inner := next(_ignoring_pointer(element, x, y), None):
        element = inner
    return element


def _ignoring_pointer(parent: Element, x: float, y: float) -> Iterator[Element]:
    """The children at a point that hit testing passes over, from the front."""
    for child in reversed(parent.painted_children):
        if child.computed.get("pointer_events") == "none":
            left, top, width, height = geometry.bounds(child)
            if left <= x < left + width and top <= y < top + height:
                yield child


def _is_stock(element: Element) -> bool:
    return Path(element.template.source.path).is_relative_to(stock.folder("widgets"))
