"""What is drawn over the page while designing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grove_ui.core import geometry
from grove_ui.inspector.design import rectangles
from grove_ui.inspector.design.canvas_drags import CanvasMark, name_of
from grove_ui.inspector.design.grid_cells import cells_of
from grove_ui.inspector.design.handles import AXES

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.design.canvas_drags import CanvasDrag, CanvasTools
    from grove_ui.inspector.design.handles import CanvasHandle
    from grove_ui.inspector.workbench import Workbench

_MOST_OUTLINED = 60  # of each kind
# On the canvas.
_NEAR = 32  # the name and the handles for spacing show while the pointer is this near
_WIDE = 340  # from here on, the name above a widget is clear of the handle in the middle


def outlines(
    bench: Workbench, pointed: Element | None, empty: Sequence[Element]
) -> Iterator[CanvasMark]:
    """Of the selection's other instances, of empty panels, and of what a click would select."""
    chosen, widget = {each.element for each in bench.selection.entries}, bench.selection.widget
    instances = bench.written.elements(widget) if widget else []
    twins = [each for each in instances if each not in chosen]
    is_pointed = pointed is not None and pointed not in chosen and pointed.parent is not None
    kinds = {"twin": twins, "vacant": empty, "pointed": [pointed] if pointed and is_pointed else []}
    for kind, elements in kinds.items():
        shown = [each for each in elements[:_MOST_OUTLINED] if each.is_shown]
        yield from (CanvasMark(kind, box) for box in rectangles.bounds_of(shown))


def of_selection(
    tools: CanvasTools,
    handles: list[CanvasHandle],
    pointed: CanvasHandle | None,
    point: rectangles.Point | None,
    drag: CanvasDrag | None,
) -> Iterator[CanvasMark]:
    """Its frames, its handles and its name."""
    selection, factor = tools.bench.selection, tools.artboard.factor
    chosen = [each for each, _ in selection.entries[-_MOST_OUTLINED:] if each and each.is_shown]
    if not chosen:
        return
    boxes = rectangles.bounds_of(chosen)
    reach = rectangles.grown(boxes[-1], _NEAR / factor)
    is_near = pointed is not None or (point is not None and rectangles.contains(reach, point))
    active = drag.spacing if drag else pointed.kind if pointed else ""
    for each in handles:
        if each.band and each.kind == active:
            yield CanvasMark(f"band {each.kind}", each.band)
    yield from (CanvasMark("cell", cell.box) for cell in cells_of(chosen[-1]))
    yield from (CanvasMark("chosen", box) for box in boxes)
    for each in handles:
        if len(each.sides) == 2:
            yield CanvasMark("corner", each.box)
        elif each.band and (each.kind == active if drag else is_near):
            shape = "flat" if AXES[each.sides[0]] else "tall"
            yield CanvasMark(f"grip {each.kind} {shape}", each.box)
    if drag or pointed or (is_near and chosen[-1].parent):
        count, widget = len(selection.entries), selection.widget
        name = name_of(widget.node) if widget and count == 1 else f"{count} widgets"
        figures = (drag and drag.note) or _figures(chosen[-1], pointed)
        is_in_way = boxes[-1].width * factor < _WIDE and any(h.kind == "margin" for h in handles)
        yield CanvasMark("name raised" if is_in_way else "name", boxes[-1], f"{name}   {figures}")


def _figures(element: Element, handle: CanvasHandle | None) -> str:
    if handle and handle.band:
        return f"{handle.kind} {handle.band[AXES[handle.sides[0]] + 2]:.0f}"
    return "{:.0f} × {:.0f}".format(*geometry.layout_box(element)[2:])
