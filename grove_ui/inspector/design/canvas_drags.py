"""What a drag on the canvas does. Each shows its result as it goes, and writes once at its end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.inspector.box_model import box_model
from grove_ui.inspector.design import rectangles
from grove_ui.inspector.design.drop_places import DropFinder, DropPlace, is_absolute
from grove_ui.inspector.design.guides import Guides, stops_of
from grove_ui.inspector.design.handles import AXES, OPPOSITES, SIGNS, StartingBox, Values, edge_of
from grove_ui.keys import PRIMARY
from grove_ui.style.properties import SIDES

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.input.events import Modifiers
    from grove_ui.inspector.design.artboard import Artboard
    from grove_ui.inspector.design.handles import CanvasHandle
    from grove_ui.inspector.design.picking import PickedWidget, WidgetPicker
    from grove_ui.inspector.design.rectangles import Point
    from grove_ui.inspector.design.structure import StructureEdits
    from grove_ui.inspector.workbench import Workbench

_SNAP = 5  # on the canvas
_PROBE = 40
# What a property comes to once it has been removed, for showing that before it is written.
_UNSET = {"flex": "0 1 auto", "flex_grow": 0, "flex_basis": "auto"}


class CanvasTools(NamedTuple):
    bench: Workbench
    artboard: Artboard
    picker: WidgetPicker
    edits: StructureEdits


class CanvasMark(NamedTuple):
    """Something drawn over the page. `kind` is its classes in canvas.yaml."""

    kind: str
    box: Rect
    text: str = ""


class CanvasDrag:
    """Points are the page's."""

    cursor = "default"
    hides_selection = False
    spacing = ""  # the kind of handle that it holds, if that is for padding, a margin or the gap

    def __init__(self, tools: CanvasTools, start: Point) -> None:
        self.tools, self.start = tools, start
        self.marks: list[CanvasMark] = []
        self.ghost: tuple[Rect, Point] | None = (
            None  # a part of the page, and how far it is carried
        )
        self.note = ""  # shown in place of the selection's size

    def move(self, point: Point, modifiers: Modifiers) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The button has come up."""

    def cancel(self) -> None:
        self.tools.bench.trial.end()

    def _travel(self, point: Point) -> Point:
        return point[0] - self.start[0], point[1] - self.start[1]


class PanDrag(CanvasDrag):
    cursor = "grabbing"

    def move(self, point: Point, modifiers: Modifiers) -> None:
        artboard = self.tools.artboard
        artboard.pan(*(length * artboard.factor for length in self._travel(point)))


class MarqueeDrag(CanvasDrag):
    """Selects the outermost widgets that lie wholly inside."""

    cursor, hides_selection = "crosshair", True

    def __init__(self, tools: CanvasTools, start: Point) -> None:
        super().__init__(tools, start)
        self._candidates = tools.picker.all()
        self._inside: dict[Element, Rect] = {}

    def move(self, point: Point, modifiers: Modifiers) -> None:
        area = rectangles.between(self.start, point)
        left, top, right, bottom = *area[:2], area.x + area.width, area.y + area.height
        found = {
            element: box
            for element, box in self._candidates
            if left <= box.x <= right - box.width and top <= box.y <= bottom - box.height
        }
        self._inside = {each: box for each, box in found.items() if each.parent not in found}
        outlines = [CanvasMark("pointed", box) for box in [*self._inside.values()][:100]]
        self.marks = [CanvasMark("marquee", area), *outlines]

    def finish(self) -> None:
        inside = self._inside
        outermost = (each for each in inside if inside.keys().isdisjoint(each.ancestors()))
        self.tools.bench.selection.choose(*outermost)


class PlaceDrag(CanvasDrag):
    """Looks for a place in the flow: for widgets of the page, or for a new one."""

    cursor, hides_selection = "grabbing", True

    def __init__(self, tools: CanvasTools, start: Point, dragged: Sequence[PickedWidget]) -> None:
        super().__init__(tools, start)
        self._dragged = [each.written for each in dragged]
        self._boxes = [geometry.bounds(each.element) for each in dragged]
        self._finder = DropFinder(tools.bench, tools.picker, self._dragged)
        self.place: DropPlace | None = None

    def move(self, point: Point, modifiers: Modifiers) -> None:
        artboard = self.tools.artboard
        is_in_view = rectangles.contains(artboard.visible, point)
        place = self.place = self._finder.at(point, artboard.factor) if is_in_view else None
        self.marks = [CanvasMark("lifted", box) for box in self._boxes]
        self.ghost = (self._boxes[-1], self._travel(point)) if self._boxes else None
        if place and place.box and place.mark:
            is_area = place.mark.width > 0 and place.mark.height > 0
            self.marks += [
                CanvasMark("taker", place.box),
                CanvasMark("name", place.box, name_of(place.parent.node)),
                CanvasMark("landing area" if is_area else "landing", place.mark),
            ]

    def finish(self) -> None:
        if self.place:
            self.tools.edits.move(self._dragged, self.place)


class ValueDrag(CanvasDrag):
    """Sets properties of some widgets."""

    label = ""

    def __init__(self, tools: CanvasTools, start: Point, dragged: Sequence[PickedWidget]) -> None:
        super().__init__(tools, start)
        self.dragged = dragged
        self.starts = [StartingBox(tools.bench.written, each) for each in dragged]
        self._values: list[Values] = []

    def show(self, values: list[Values]) -> None:
        bench, self._values = self.tools.bench, values
        for (_, widget), each in zip(self.dragged, values, strict=True):
            shown = {name: _UNSET.get(name) if raw is None else raw for name, raw in each.items()}
            bench.trial.on_elements(bench.written.elements(widget), shown)
        self.note = "   ".join(
            f"{name} {_spelled(raw)}" for name, raw in values[-1].items() if raw is not None
        )

    def finish(self) -> None:
        self.cancel()
        changes = list(zip((each.written for each in self.dragged), self._values, strict=False))
        bound = [
            name for widget, values in changes for name in values if name in widget.template.bound
        ]
        if bound:
            self.tools.bench.say(
                f"{bound[0]} is bound to an expression, so it was left alone", True
            )
        elif any(values for _, values in changes):
            self.tools.edits.set(self.label, changes)

    def guides(self) -> Guides:
        """From the primary widget's parent and siblings."""
        element = self.dragged[-1].element
        parent, moving = element.parent or element, {each.element for each in self.dragged}
        siblings = [each for each in parent.painted_children if each not in moving]
        model = box_model(parent)
        whole = Rect(*geometry.bounds(parent)[:2], *geometry.layout_box(parent)[2:])
        inside = rectangles.inset(whole, model.border)
        room = rectangles.inset(inside, model.padding)
        return Guides([inside, room, *rectangles.exact_boxes(siblings)])


class SlideDrag(ValueDrag):
    """Moves absolute widgets. Shift keeps to one axis, and Ctrl ignores the guides."""

    cursor, label = "move", "Moved"

    def __init__(self, tools: CanvasTools, start: Point, dragged: Sequence[PickedWidget]) -> None:
        super().__init__(tools, start, dragged)
        self._box = rectangles.around(rectangles.exact_boxes(each.element for each in dragged))
        self._guides = self.guides()

    def move(self, point: Point, modifiers: Modifiers) -> None:
        by, reach = list(self._travel(point)), _SNAP / self.tools.artboard.factor
        still = int(abs(by[1]) < abs(by[0])) if "shift" in modifiers else None
        for axis in (0, 1):
            if axis == still:
                by[axis] = 0
            elif PRIMARY not in modifiers:
                stops = [stop + by[axis] for stop in stops_of(self._box, axis)]
                by[axis] += self._guides.pull(axis, stops, reach)
        self.show([start.shifted((by[0], by[1])) for start in self.starts])
        lines = self._guides.lines(rectangles.moved(self._box, (by[0], by[1])))
        self.marks = [CanvasMark("guide", line) for line in lines]


class SizeDrag(ValueDrag):
    """At a corner, Shift keeps the proportions."""

    label = "Resized"

    def __init__(
        self, tools: CanvasTools, start: Point, picked: PickedWidget, handle: CanvasHandle
    ) -> None:
        super().__init__(tools, start, [picked])
        self.cursor, self._sides = handle.cursor, handle.sides
        self._element = picked.element
        self._box = self._box_now()
        self._guides = self.guides() if is_absolute(picked.element) else None
        self._gains = {side: self._gain(side) for side in handle.sides}

    def move(self, point: Point, modifiers: Modifiers) -> None:
        by, start, outward = self._travel(point), self.starts[0], {}
        for side in self._sides:
            travel, reach = by[AXES[side]], _SNAP / self.tools.artboard.factor
            if self._guides and PRIMARY not in modifiers:
                travel += self._guides.pull(AXES[side], [edge_of(self._box, side) + travel], reach)
            outward[side] = travel * SIGNS[side] / self._gains[side]
        if "shift" in modifiers and len(outward) == 2 and start.box.width:
            down, across = self._sides
            outward[down] = outward[across] * start.box.height / start.box.width
        values: Values = {}
        for side in reversed(self._sides):
            values |= start.resized(side, outward[side])
        self.show([values])
        lines = self._guides.lines(self._box_now()) if self._guides else []
        self.marks = [CanvasMark("guide", line) for line in lines]

    def _box_now(self) -> Rect:
        self.tools.bench.ui.tree.settle()
        return rectangles.exact_boxes([self._element])[0]

    def _gain(self, side: str) -> float:
        """How far an edge moves for each pixel of size: half as far if the widget is centred."""
        self.show([self.starts[0].resized(side, _PROBE)])
        moved = edge_of(self._box_now(), side) - edge_of(self._box, side)
        self.cancel()
        self._values = []
        return 0.5 if abs(moved * SIGNS[side] / _PROBE - 0.5) < 0.1 else 1.0


class SpaceDrag(ValueDrag):
    """Sets padding, a margin or the gap. Shift sets all four sides, and Alt the opposite too."""

    def __init__(
        self, tools: CanvasTools, start: Point, picked: PickedWidget, handle: CanvasHandle
    ) -> None:
        super().__init__(tools, start, [picked])
        self.cursor, self.label = handle.cursor, f"Set {handle.kind}"
        self.spacing, self._side = handle.kind, handle.sides[0]

    def move(self, point: Point, modifiers: Modifiers) -> None:
        start, side, kind = self.starts[0], self._side, self.spacing
        outward = self._travel(point)[AXES[side]] * SIGNS[side]
        if kind == "gap":
            values = start.gapped(AXES[side], max(0, start.gaps[AXES[side]] + outward))
        else:
            before = getattr(start.model, kind)[SIDES.index(side)]
            length = before + outward if kind == "margin" else max(0, before - outward)
            both = (side, OPPOSITES[side]) if "alt" in modifiers else (side,)
            values = start.spaced(
                kind, dict.fromkeys(SIDES if "shift" in modifiers else both, length)
            )
        if self._values and values.keys() != self._values[0].keys():
            self.cancel()  # other sides were being tried
        self.show([values])


def name_of(node: Mapping[str, Any]) -> str:
    """As a selector would name a written widget."""
    classes = node.get("class") or ""
    names = classes if isinstance(classes, list) else str(classes).partition("${")[0].split()
    id = f"#{node['id']}" if "id" in node else ""
    return f"{node['type']}{id}{''.join(f'.{name}' for name in names)}"


def _spelled(raw: Any) -> str:
    return " ".join(map(str, raw)) if isinstance(raw, list) else str(raw)
