"""Where in the file a widget goes that is dropped at a point, and how that place is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.inspector.box_model import box_model
from grove_ui.inspector.design import rectangles
from grove_ui.inspector.design.grid_cells import cell_of, cells_of
from grove_ui.inspector.design.picking import PickedWidget, WidgetPicker, is_container
from grove_ui.inspector.design.rectangles import Point, across, end, middle

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget

_EDGE = 4  # on the canvas: this near a container's edge, a drop goes beside it
_TRACKS = ("grid_template_columns", "grid_template_rows")


class DropPlace(NamedTuple):
    parent: WrittenWidget
    position: int  # among its written children, before any is taken out
    values: Mapping[str, Any] = {}  # for the widget to have there; None removes a key
    box: Rect | None = None  # the parent's, on the page
    mark: Rect | None = None  # a line between two children, or the area that the widget will take
    displaced: WrittenWidget | None = None  # it has the grid cell, and gets the dragged one's


class ChildFlow:
    """How a container's written children lie. One under a `for` has a box for each row."""

    def __init__(self, container: PickedWidget) -> None:
        places = {child: at for at, child in enumerate(container.written.template.children)}
        found: list[Element] = []
        pending = [container.element]
        while pending:  # a control keeps its children inside its parts
            for child in pending.pop().painted_children:
                (found if child.template in places else pending).append(child)
        self.elements = [each for each in found if not is_absolute(each)]
        self.is_free = len(found) > 1 and not self.elements  # as in a HUD: all have coordinates
        self.places = [places[each.template] for each in self.elements]
        self.boxes = rectangles.bounds_of(self.elements)
        self._table = np.array(self.boxes, float).reshape(-1, 4)
        self.host = next((each.parent for each in self.elements), None) or container.element
        self.axis, self.is_reversed = direction_of(self.host)
        self.is_grid = self.host.computed.get("display") == "grid"
        self.cells = cells_of(self.host)
        has_one_track = len({round(box[self.axis]) for box in self.boxes}) == 1
        if self.is_grid and has_one_track and not self.host.computed.get(_TRACKS[self.axis]):
            self.axis, self.is_reversed = 1 - self.axis, False  # each child starts a new line

    def nearest(self, point: Point) -> int:
        """The box that is nearest, in the nearest line of a flow that wraps."""
        starts, ends = self._table[:, :2], self._table[:, :2] + self._table[:, 2:]
        away = np.maximum(0, np.maximum(starts - point, point - ends))
        wraps = self.is_grid or self.host.computed.get("flex_wrap", "nowrap") != "nowrap"
        return int(
            np.argmin(away[:, self.axis] + away[:, 1 - self.axis] * (1000 if wraps else 0.01))
        )

    def line(self, at: int, is_after: bool) -> Rect:
        """Beside one box, and halfway to the next if that is in the same line."""
        axis, box = self.axis, self.boxes[at]
        is_at_end = is_after != self.is_reversed
        edge = end(box, axis) if is_at_end else box[axis]
        other = at + (1 if is_after else -1)
        if 0 <= other < len(self.boxes):
            beside = self.boxes[other]
            facing = beside[axis] if is_at_end else end(beside, axis)
            if (facing - edge) * (1 if is_at_end else -1) >= -1:
                return across(rectangles.around([box, beside]), axis, (edge + facing) / 2)
        return across(box, axis, edge)


def is_absolute(element: Element) -> bool:
    return element.computed.get("position") == "absolute"


def direction_of(host: Element) -> tuple[int, bool]:
    """The axis along which its children follow each other, and whether they go backwards."""
    style = host.computed
    if style.get("display") == "grid":
        axis, is_reversed = int("column" in str(style.get("grid_auto_flow", ""))), False
    else:
        direction = style.get("flex_direction", "column")
        axis, is_reversed = int(direction.startswith("column")), direction.endswith("reverse")
    return axis, is_reversed != (axis == 0 and style.get("direction") == "rtl")


class DropFinder:
    """For one drag, during which the page is taken to stay as it is."""

    def __init__(
        self, bench: Workbench, picker: WidgetPicker, dragged: Sequence[WrittenWidget] = ()
    ) -> None:
        self._bench, self._picker, self._dragged = bench, picker, dragged
        self._flows: dict[PickedWidget, ChildFlow] = {}

    def at(self, point: Point, factor: float) -> DropPlace | None:
        """`factor` is the canvas's units to one of the page's."""
        chain = [each for each in self._picker.chain(point) if self._may_take(each)]
        for container in chain:
            box = geometry.bounds(container.element)
            edge = min(_EDGE / factor, box.width / 4, box.height / 4)
            is_well_inside = rectangles.contains(rectangles.grown(box, -edge), point)
            if is_well_inside or container is chain[-1] or self._holds_dragged(container):
                return self._inside(container, point)._replace(box=box)
        return None

    def _holds_dragged(self, container: PickedWidget) -> bool:
        parents = (self._bench.written.parent(each) for each in self._dragged)
        return container.written in parents

    def _may_take(self, candidate: PickedWidget) -> bool:
        widget = candidate.written
        for each in self._dragged:  # its names would mean nothing in another component
            if each.holds(widget) or _scope_of(each) != _scope_of(widget):
                return False
        return is_container(self._bench.ui.tree.document, widget)

    def _inside(self, container: PickedWidget, point: Point) -> DropPlace:
        if container not in self._flows:
            self._flows[container] = ChildFlow(container)
        flow, (element, parent) = self._flows[container], container
        children = parent.template.children
        if place := self._in_empty_cell(flow, parent, point):
            return place
        if not flow.boxes:
            model = box_model(element)
            inside = rectangles.inset(geometry.bounds(element), model.border)
            if flow.is_free and not self._dragged:
                left, top = (round(point[axis] - inside[axis]) for axis in (0, 1))
                values = {"position": "absolute", "left": left, "top": top}
                return DropPlace(parent, len(children), values, mark=Rect(*point, 0, 0))
            room = rectangles.inset(inside, model.padding)
            return DropPlace(parent, len(children), {"slot": None}, mark=room)
        at = flow.nearest(point)
        position = flow.places[at]
        sibling = self._bench.written.children(parent)[position]
        if flow.is_grid and len(self._dragged) == 1 and self._holds_dragged(container):
            dragged = self._dragged[0]
            if sibling != dragged and (cell_of(sibling) or cell_of(dragged)):
                cell = dict.fromkeys(cell_of(dragged)) | cell_of(sibling)
                return DropPlace(parent, int(dragged.keys[-1]), cell, None, flow.boxes[at], sibling)
        rows = [row for row, each in enumerate(flow.places) if each == position]
        if len(rows) > 1:  # nothing goes between the rows of a `for`
            is_after = rows.index(at) >= len(rows) / 2
            at = rows[-1] if is_after else rows[0]
        else:
            is_after = (point[flow.axis] > middle(flow.boxes[at], flow.axis)) != flow.is_reversed
        values = {"slot": sibling.template.slot}
        return DropPlace(parent, position + is_after, values, mark=flow.line(at, is_after))

    def _in_empty_cell(
        self, flow: ChildFlow, parent: WrittenWidget, point: Point
    ) -> DropPlace | None:
        """Only in a grid whose children name their cells. In any other, order is all."""
        cell = next((each for each in flow.cells if rectangles.contains(each.box, point)), None)
        if cell is None or len(self._dragged) > 1:
            return None
        children = self._bench.written.children(parent)
        is_pinned = any(each.area for each in flow.cells) or any(map(cell_of, children))
        pairs = zip(flow.places, flow.boxes, strict=True)
        others = (box for at, box in pairs if children[at] not in self._dragged)
        if not is_pinned or any(rectangles.overlap(box, cell.box) for box in others):
            return None
        own = [each for each in self._dragged if each in children]
        position = int(own[0].keys[-1]) if own else len(children)
        values = cell.keys_for(self._dragged[0].node if self._dragged else {})
        return DropPlace(parent, position, values, mark=cell.box)


def _scope_of(widget: WrittenWidget) -> tuple[object, ...]:
    return widget.source, widget.keys[:2] if widget.keys[0] == "components" else ()
