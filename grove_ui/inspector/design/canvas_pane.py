"""The canvas: turns the pointer into picks and drags."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from grove_ui.core.widget import element_of
from grove_ui.input.events import WHEEL_STEP
from grove_ui.inspector.design import canvas_drags, canvas_marks, rectangles
from grove_ui.inspector.design.canvas_drags import CanvasDrag, CanvasTools
from grove_ui.inspector.design.drop_places import is_absolute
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
_ZOOM_PER_NOTCH = 1.15
_AWAY = math.inf, math.inf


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
        if event.button == "left" and (handle := _holding(self._handles(), point)):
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
        kind = canvas_drags.SlideDrag if is_free else canvas_drags.PlaceDrag
        return kind(tools, point, dragged)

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
        if (handle := _holding(self._handles(), point)) and handle.kind == "size":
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

    # Each frame.

    def update(self, pointed: Element | None) -> None:
        """`pointed` is a widget whose row in another pane is under the pointer."""
        bench, artboard = self._bench, self._tools.artboard
        self._follow_drag()
        may_pan = self.drag and not isinstance(self.drag, canvas_drags.PanDrag)
        ticks = bench.panel.tree.hooks.tick
        (ticks.add if may_pan else ticks.discard)(self._pan_at_edge)
        drag, handle = self.drag, None
        marks: list[canvas_drags.CanvasMark] = []
        if not bench.panel.state["playing"]:
            point = None if self._pointer is None else artboard.on_page(self._pointer)
            handles = [] if self.text.is_open else self._handles()
            if point and not drag:
                handle = _holding(handles, point)
                picked = self._tools.picker.at(point, PRIMARY in self._modifiers)
                pointed = picked.element if picked and not handle else pointed
            marks += canvas_marks.outlines(bench, pointed, self._uncovering.placeholders)
            if not (self.text.is_open or (drag and drag.hides_selection)):
                marks += canvas_marks.of_selection(self._tools, handles, handle, point, drag)
        marks += drag.marks if drag else ()
        cursor = "grab" if self.is_space_held else handle.cursor if handle else "default"
        bench.show(overlay=[mark._replace(box=artboard.on_canvas(mark.box)) for mark in marks])
        bench.show(ghost=self._ghost(), canvas_cursor=drag.cursor if drag else cursor)
        self.text.update()

    def _follow_drag(self) -> None:
        """The library's drag sends the canvas no moves, and a reload outdates what any holds."""
        bench = self._bench
        if self._document is not bench.ui.tree.document:
            self._document = bench.ui.tree.document
            if self._carried:
                self.carry(self._carried)
            elif self.drag:
                self.cancel()
        if self.drag and self._carried and (at := bench.panel.input.pointer.position):
            is_over = bench.panel.input.hovered is element_of(self._surface)
            self.drag.move(self._tools.artboard.on_page(at) if is_over else _AWAY, frozenset())

    def _pan_at_edge(self, seconds: float) -> None:
        artboard, panel, at = self._tools.artboard, self._bench.panel, self._pointer
        if self._carried:
            is_over = panel.input.hovered is element_of(self._surface)
            at = panel.input.pointer.position if is_over else None
        if self.drag and at and artboard.pan_toward(at, seconds):
            self.drag.move(artboard.on_page(at), self._modifiers)

    def _ghost(self) -> list[float] | None:
        """Where the picture of a dragged widget is, and then the corner that it is cut from."""
        if not (self.drag and self.drag.ghost):
            return None
        (box, travel), on_canvas = self.drag.ghost, self._tools.artboard.on_canvas
        return [*on_canvas(rectangles.moved(box, travel)), *on_canvas(box)[:2]]


def _holding(handles: list[CanvasHandle], point: Point) -> CanvasHandle | None:
    return next((each for each in handles if rectangles.contains(each.box, point)), None)
