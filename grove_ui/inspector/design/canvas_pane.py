"""The canvas: turns the pointer into picks and drags, and says what to draw over the page."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from grove_ui.core import geometry
from grove_ui.core.widget import element_of
from grove_ui.input.events import WHEEL_STEP
from grove_ui.inspector.captions import number
from grove_ui.inspector.design import canvas_drags, rectangles
from grove_ui.inspector.design.canvas_drags import CanvasDrag, CanvasMark, CanvasTools, name_of
from grove_ui.inspector.design.drop_places import is_absolute
from grove_ui.inspector.design.grid_cells import cells_of
from grove_ui.inspector.design.handles import AXES, SIZES, CanvasHandle, handles_of
from grove_ui.inspector.design.picking import PickedWidget, is_container
from grove_ui.inspector.design.text_in_place import TextInPlace
from grove_ui.keys import PRIMARY

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.tree import Element
    from grove_ui.inspector.design.rectangles import Point
    from grove_ui.inspector.design.uncovering import Uncovering

_SLOP = 4  # how far a press may wander and still be a click
_NEAR = 32  # handles for spacing show while the pointer is this near the selection
_WIDE = 340  # from here on, the name above a widget is clear of the handle in the middle
_MOST_OUTLINED = 60
_ZOOM_PER_NOTCH = 1.15


class CanvasPane:
    def __init__(self, tools: CanvasTools, uncovering: Uncovering) -> None:
        self._tools, self._bench, self._uncovering = tools, tools.bench, uncovering
        self.text = TextInPlace(tools)
        self.drag: CanvasDrag | None = None
        self.is_space_held = False
        self._document = self._bench.ui.tree.document
        self._pointer: Point | None = None  # in the panel, while it is over the canvas
        self._modifiers: frozenset[str] = frozenset()
        self._pressed: tuple[Point, Callable[[], CanvasDrag]] | None = None  # not yet a drag
        self._on_click: Callable[[], None] | None = None
        self._carried: dict[str, Any] | None = None  # the new widget that the library's drag holds
        surface = self._surface = self._bench.find("surface")
        surface.set(on_press=self._press, on_pointer_move=self._move, on_release=self._release)
        surface.set(on_cancel=self.cancel, on_wheel=self._wheel, on_drop=self._drop)
        surface.set(on_double_click=self._double_click, on_pointer_leave=self._leave)

    @property
    def selected(self) -> list[PickedWidget]:
        """Those of the selection that show and can be edited."""
        is_editable = self._tools.picker.is_editable
        return [
            PickedWidget(element, widget)
            for element, widget in self._bench.selection.entries
            if element and widget and is_editable(widget) and element.is_shown
        ]

    def cancel(self) -> None:
        if self.drag:
            self.drag.cancel()
        self.drag = self._pressed = self._on_click = None

    def carry(self, node: dict[str, Any] | None) -> None:
        """The library has begun to drag a new widget or, with None, has stopped."""
        self._carried = node
        self.drag = canvas_drags.PlaceDrag(self._tools, (0, 0), []) if node else None

    # The pointer.

    def _press(self, event: Event) -> None:
        event.stop()
        self.cancel()
        tools, selection = self._tools, self._bench.selection
        self._pointer = at = event.x, event.y
        point = tools.artboard.on_page(at)
        if event.button == "middle" or (self.is_space_held and event.button == "left"):
            self.drag = canvas_drags.PanDrag(tools, point)
            return
        if self._bench.panel.state["playing"]:
            return
        if event.button == "left" and (handle := self._handle_at(point)):
            kind = canvas_drags.SizeDrag if handle.kind == "size" else canvas_drags.SpaceDrag
            self._pressed = at, partial(kind, tools, point, self.selected[0], handle)
            if handle.band:  # it may lie over another widget
                self._on_click = partial(self._choose, tools.picker.at(point))
            return
        picked, selected = tools.picker.at(point, PRIMARY in event.modifiers), self.selected
        if picked and "shift" in event.modifiers:
            selection.toggle(picked.element)
        elif picked in selected:  # so that all of them can be dragged
            self._on_click = partial(self._choose, picked) if event.button == "left" else None
        else:
            self._choose(picked)
        if event.button == "left":
            is_fixed = picked is None or picked.written.is_root
            start = canvas_drags.MarqueeDrag if is_fixed else self._move_selection
            self._pressed = at, partial(start, tools, point)

    def _choose(self, picked: PickedWidget | None) -> None:
        if picked:
            self._bench.selection.choose_instance(*picked)
        else:
            self._bench.selection.choose()
        self._bench.say("")

    def _move_selection(self, tools: CanvasTools, point: Point) -> CanvasDrag:
        dragged = [each for each in self.selected if not each.written.is_root]
        if not dragged:
            return canvas_drags.MarqueeDrag(tools, point)
        is_free = all(is_absolute(each.element) or each.element.top_layer for each in dragged)
        return (canvas_drags.SlideDrag if is_free else canvas_drags.PlaceDrag)(
            tools, point, dragged
        )

    def _move(self, event: Event) -> None:
        self._pointer, self._modifiers = (event.x, event.y), event.modifiers
        if self._pressed and math.dist(self._pressed[0], self._pointer) > _SLOP:
            self.drag, self._pressed, self._on_click = self._pressed[1](), None, None
        if self.drag:
            self.drag.move(self._tools.artboard.on_page(self._pointer), event.modifiers)

    def _release(self, event: Event) -> None:
        drag, on_click = self.drag, self._on_click
        self.drag = self._pressed = self._on_click = None
        if drag:
            drag.finish()
        elif on_click:
            on_click()

    def _leave(self) -> None:
        self._pointer = None

    def _double_click(self, event: Event) -> None:
        """Take away the size that a handle sets, edit a text, or go into a component."""
        tools, point = self._tools, self._tools.artboard.on_page((event.x, event.y))
        if self._bench.panel.state["playing"]:
            return
        if (handle := self._handle_at(point)) and handle.kind == "size":
            sizes = dict.fromkeys(SIZES[AXES[side]] for side in handle.sides)
            tools.edits.set("Reset the size", [(self.selected[0].written, sizes)])
        elif picked := tools.picker.at(point):
            inner = [*tools.picker.chain(point, is_deep=True)]
            inside = [each for each in inner if each.element.part_owner is picked.element]
            if inside:
                self._choose(inside[0])
            elif not self.text.begin(picked) and picked.element.inner:
                root = self._bench.written.of(picked.element, 1)
                self._choose(PickedWidget(picked.element, root or picked.written))

    def _wheel(self, event: Event) -> None:
        event.stop()
        artboard = self._tools.artboard
        if PRIMARY in event.modifiers:
            factor = _ZOOM_PER_NOTCH ** (-event.dy / WHEEL_STEP)
            artboard.zoom_to(artboard.zoom * factor, (event.x, event.y))
        elif "alt" not in event.modifiers:
            artboard.pan(-event.dx, -event.dy)
        elif under := self._bench.ui.input.element_at(*artboard.on_page((event.x, event.y))):
            under.widget.emit("wheel", bubble=True, dx=event.dx, dy=event.dy, device="mouse")

    def _drop(self, event: Event) -> None:
        drag, node = self.drag, self._carried
        if isinstance(drag, canvas_drags.PlaceDrag) and node:
            drag.move(self._tools.artboard.on_page((event.x, event.y)), frozenset())
            if drag.place and self._tools.edits.insert(drag.place, node):
                self._surface.focus()

    def _handles(self) -> list[CanvasHandle]:
        if len(self._bench.selection.entries) != 1 or not (selected := self.selected):
            return []
        holds = is_container(self._bench.ui.tree.document, selected[0].written)
        return handles_of(selected[0], holds, self._tools.artboard.factor)

    def _handle_at(self, point: Point) -> CanvasHandle | None:
        return next(
            (each for each in self._handles() if rectangles.contains(each.box, point)), None
        )

    # What is drawn.

    def update(self, pointed: Element | None) -> None:
        """`pointed` is a widget whose row in another pane is under the pointer."""
        if self._document is not self._bench.ui.tree.document:
            self._document = self._bench.ui.tree.document
            if self._carried:
                self.carry(self._carried)
            elif self.drag:  # what it holds was saved over
                self.cancel()
        bench, artboard, drag = self._bench, self._tools.artboard, self.drag
        if drag and self._carried and (at := bench.panel.input.pointer.position):
            is_over = bench.panel.input.hovered is element_of(self._surface)
            drag.move(artboard.on_page(at) if is_over else (math.inf, math.inf), frozenset())
        point = None if self._pointer is None else artboard.on_page(self._pointer)
        marks, handle, ghost = [], None, None
        if not bench.panel.state["playing"]:
            handles = [] if self.text.is_open else self._handles()
            if point and not drag:
                handle = next((h for h in handles if rectangles.contains(h.box, point)), None)
                picked = self._tools.picker.at(point, PRIMARY in self._modifiers)
                pointed = picked.element if picked and not handle else pointed
            marks = [*self._marks(pointed, point, handles, handle), *(drag.marks if drag else ())]
        if drag and drag.ghost:
            box, (dx, dy) = drag.ghost
            ghost = [
                *artboard.on_canvas(rectangles.moved(box, (dx, dy))),
                *artboard.on_canvas(box)[:2],
            ]
        cursor = drag.cursor if drag else "grab" if self.is_space_held else None
        cursor = cursor or (handle.cursor if handle else "default")
        shown = [mark._replace(box=artboard.on_canvas(mark.box)) for mark in marks]
        bench.show(overlay=shown, ghost=ghost, canvas_cursor=cursor)
        self.text.update()

    def _marks(
        self,
        pointed: Element | None,
        point: Point | None,
        handles: list[CanvasHandle],
        handle: CanvasHandle | None,
    ) -> Iterator[CanvasMark]:
        bench, drag = self._bench, self.drag
        entries = bench.selection.entries[-_MOST_OUTLINED:]
        chosen = [element for element, _ in entries if element and element.is_shown]
        widget = bench.selection.widget
        twins = bench.written.elements(widget)[:_MOST_OUTLINED] if widget else []
        twins = [each for each in twins if each not in chosen and each.is_shown]
        yield from (CanvasMark("twin", box) for box in rectangles.bounds_of(twins))
        empty = [each for each in self._uncovering.placeholders[:_MOST_OUTLINED] if each.is_shown]
        yield from (CanvasMark("vacant", box) for box in rectangles.bounds_of(empty))
        if pointed and pointed not in chosen and pointed.parent and pointed.is_shown:
            yield CanvasMark("pointed", geometry.bounds(pointed))
        if not chosen or isinstance(drag, canvas_drags.PlaceDrag | canvas_drags.MarqueeDrag):
            return
        boxes = rectangles.bounds_of(chosen)
        reach = rectangles.grown(boxes[-1], _NEAR / self._tools.artboard.factor)
        is_near = handle is not None or (point is not None and rectangles.contains(reach, point))
        active = getattr(drag, "kind", None) or (handle.kind if handle else None)
        spaces = [each for each in handles if each.band]
        yield from (
            CanvasMark(f"band {h.kind}", h.band) for h in spaces if h.kind == active and h.band
        )
        yield from (CanvasMark("cell", cell.box) for cell in cells_of(chosen[-1]))
        yield from (CanvasMark("chosen", box) for box in boxes)
        for each in handles:
            if len(each.sides) == 2:
                yield CanvasMark("corner", each.box)
            elif each.band and (each.kind == active if drag else is_near):
                yield CanvasMark(
                    f"grip {each.kind} {'flat' if AXES[each.sides[0]] else 'tall'}", each.box
                )
        if self.text.is_open or not (drag or handle or (is_near and chosen[-1].parent)):
            return
        size = " × ".join(number(round(side)) for side in geometry.layout_box(chosen[-1])[2:])
        if handle and handle.band:
            size = f"{handle.kind} {round(handle.band[AXES[handle.sides[0]] + 2])}"
        name = name_of(widget.node) if widget and len(chosen) == 1 else f"{len(entries)} widgets"
        is_narrow = boxes[-1].width * self._tools.artboard.factor < _WIDE
        is_in_way = is_near and is_narrow and any(each.kind == "margin" for each in handles)
        kind = "name raised" if is_in_way else "name"
        yield CanvasMark(kind, boxes[-1], f"{name}   {(drag and drag.note) or size}")
