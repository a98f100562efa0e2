"""The mouse and fingers: hover, and what each press becomes."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.core.event import cue, emit, send
from grove_ui.core.tree import Element
from grove_ui.input.events import (
    WHEEL_STEP,
    FileDrop,
    PointerButton,
    PointerLeft,
    PointerMove,
    Touch,
    Wheel,
)
from grove_ui.input.gesture import Gesture
from grove_ui.input.hit import NOTHING, SOLID
from grove_ui.input.traits import chain, first_enabled, is_within, move_state
from grove_ui.keys import Chord

if TYPE_CHECKING:
    from grove_ui.input.seat import Seat

DOUBLE_CLICK_TIME = 0.4
_DOUBLE_CLICK_REACH = {"mouse": 5.0, "touch": 24.0}


class Pointer:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.tree = seat, seat.tree
        self.position: tuple[float, float] | None = None  # of the mouse, while in the window
        self.over: Element | None = None
        self._over_solid = False
        self._hovered: list[Element] = []
        # What is held, by mouse button or finger. None stands for a press that the game got.
        self._gestures: dict[Hashable, Gesture | None] = {}
        self._last_press: tuple[Any, float, tuple[float, float], int] = (None, 0.0, (0, 0), 0)

    @property
    def is_held(self) -> bool:
        return bool(self._gestures)

    @property
    def is_wanted(self) -> bool:
        if self._gestures:
            return any(self._gestures.values())
        return self._over_solid or self.seat.focus_keeper.modal() is not None

    def press_of(self, finger: int | None) -> Callable[[], bool] | None:
        """If this finger, or with None the mouse, is down: a test of whether it still is."""
        held = self._mouse_gestures() if finger is None else [self._gestures.get(finger)]
        gesture = next(filter(None, held), None)
        return None if gesture is None else lambda: gesture in self._gestures.values()

    def _mouse_gestures(self) -> list[Gesture | None]:
        return [gesture for held, gesture in self._gestures.items() if isinstance(held, str)]

    def _place(self, event: PointerMove | PointerButton | Touch) -> tuple[float, float, float]:
        zoom = self.seat.zoom
        return (
            event.x / zoom,
            event.y / zoom,
            self.tree.clock.time if event.time is None else event.time,
        )

    def move(self, event: PointerMove) -> bool:
        x, y, time = self._place(event)
        old_x, old_y = self.position or (x, y)
        self.position = x, y
        self._hover()
        held = self._mouse_gestures()
        if gesture := next(filter(None, held), None):
            gesture.move(x, y, time, event.modifiers)
            self._show_cursor()
        elif not held and (target := first_enabled(self.over)):
            details = {"dx": x - old_x, "dy": y - old_y, "modifiers": event.modifiers}
            emit(target, "pointer_move", None, True, x=x, y=y, device="mouse", **details)
        return any(held) if held else self._over_solid

    def button(self, event: PointerButton) -> bool:
        x, y, time = self._place(event)
        if self.position != (x, y):
            self.move(PointerMove(event.x, event.y, event.modifiers, event.time))
            self.tree.settle()
        if event.down:
            gesture = Gesture(
                self.seat, self._gestures, "mouse", event.button, x, y, time, event.modifiers
            )
            return self._press(event.button, gesture)
        return self._release(event.button, x, y, time, event.modifiers)

    def touch(self, event: Touch) -> bool:
        x, y, time = self._place(event)
        if event.phase == "down":
            return self._press(
                event.finger, Gesture(self.seat, self._gestures, "touch", "left", x, y, time)
            )
        if event.phase == "up":
            return self._release(event.finger, x, y, time, frozenset())
        if event.phase == "cancel":
            return self._cancel(event.finger)
        if gesture := self._gestures.get(event.finger):
            gesture.move(x, y, time, frozenset())
        return gesture is not None

    def left(self, event: PointerLeft) -> bool:
        self.position = None
        self._hover()
        return False

    def wheel(self, event: Wheel) -> bool:
        if self.position is None:
            return False
        x, y = self.position
        dx, dy = event.dx * WHEEL_STEP, event.dy * WHEEL_STEP
        if "shift" in event.modifiers and not dx:
            dx, dy = dy, 0.0
        used, details = self._over_solid, {"modifiers": event.modifiers, "device": "mouse"}
        if target := first_enabled(self.over):
            used |= emit(target, "wheel", None, True, x=x, y=y, dx=dx, dy=dy, **details)
        return used

    def drop_files(self, event: FileDrop) -> bool:
        """They go to what is at that point or, with nothing there, to the modal or the root."""
        seat, focus = self.seat, self.seat.focus_keeper
        x, y = float(event.x) / seat.zoom, float(event.y) / seat.zoom
        target = first_enabled(seat.hit(x, y).element or next(iter(focus.roots()), None))
        is_trapped, paths = focus.modal() is not None, [Path(each) for each in event.paths]
        if target is None or not paths:
            return is_trapped
        return emit(target, "file_drop", paths, True, x=x, y=y, device="mouse") or is_trapped

    def _press(self, held: Hashable, gesture: Gesture) -> bool:
        seat = self.seat
        self._cancel(held)  # its release was lost
        seat.note_press(gesture.device)
        seat.focus_keeper.show_ring(False)
        hit = self.seat.hit(*gesture.start)
        self._gestures[held] = gesture  # the UI's, even if a handler raises
        if self._intercept(gesture, hit.element):
            return True
        gesture.clicks = self._count_clicks(gesture)
        if not gesture.begin(hit) and held in self._gestures:
            self._gestures[held] = None
            return False
        self._show_cursor()
        return True

    def _intercept(self, gesture: Gesture, target: Element | None) -> bool:
        """Whether the press only ends something: a rebinding, a drag or a popup."""
        seat, (x, y) = self.seat, gesture.start
        if seat.grabber is not None and gesture.device == "mouse":
            chord = Chord(f"mouse_{gesture.button}", gesture.modifiers)
            emit(seat.grabber, "chord", chord, x=x, y=y, device="mouse")
            return True
        if seat.drag is not None and (gesture.device == "mouse" or not seat.drag.by_pointer):
            seat.drag.cancel()
            return True
        swallowed = False
        for layer in reversed(seat.focus_keeper.roots()):
            if not layer.top_layer or is_within(target, layer):
                break
            if layer.is_mounted:
                details = {"button": gesture.button, "device": gesture.device, "related": target}
                swallowed |= send("dismiss", layer, False, x=x, y=y, **details).stopped
        return swallowed

    def _count_clicks(self, gesture: Gesture) -> int:
        kind, time, place, clicks = self._last_press
        repeats = (
            kind == (gesture.device, gesture.button)
            and 0 <= gesture.start_time - time <= DOUBLE_CLICK_TIME
            and math.dist(place, gesture.start) <= _DOUBLE_CLICK_REACH[gesture.device]
        )
        clicks = clicks + 1 if repeats else 1
        kind = gesture.device, gesture.button
        self._last_press = kind, gesture.start_time, gesture.start, clicks
        return clicks

    def _release(
        self, held: Hashable, x: float, y: float, time: float, modifiers: frozenset[str]
    ) -> bool:
        gesture = self._gestures.pop(held, None)
        if gesture is not None:
            gesture.end(x, y, time, modifiers)
        self.tree.settle()
        self._hover()
        return gesture is not None

    def _cancel(self, held: Hashable) -> bool:
        gesture = self._gestures.pop(held, None)
        if gesture is not None:
            gesture.cancel()
        return gesture is not None

    def release_all(self) -> None:
        for held in list(self._gestures):
            self._cancel(held)
        self.left(PointerLeft())

    def review(self) -> None:
        if self._gestures:
            for gesture in list(self._gestures.values()):
                if gesture is not None:
                    gesture.review()
        if self.position is not None:
            self._hover()

    def _hover(self) -> None:
        held = self._mouse_gestures()
        # While the game has the button, as in turning its camera, the UI keeps out of the way.
        blind = self.position is None or (held and not any(held))
        hit = NOTHING if blind or self.position is None else self.seat.hit(*self.position)
        before, self.over = self.over, hit.element
        self._over_solid = hit.strength == SOLID
        old, new = self._hovered, chain(first_enabled(hit.element))
        holder = next((gesture.holder for gesture in held if gesture and gesture.holder), None)
        if holder is not None and holder not in new:
            new = chain(holder)  # a slider stays lit, and nothing else lights up
        if new != old:
            self._hovered = new
            move_state("hover", old, new)
            x, y = self.position or (0.0, 0.0)
            for element in old:
                if element not in new:
                    emit(element, "pointer_leave", x=x, y=y, device="mouse")
            for element in reversed(new):
                if element not in old:
                    emit(element, "pointer_enter", x=x, y=y, device="mouse")
                    if element.takes_focus:
                        cue(self.tree, "hover")
        self._show_cursor()
        if self.over is not before:
            self.seat.notify("hover")

    def _show_cursor(self) -> None:
        drag = self.seat.drag
        held = [gesture for gesture in self._mouse_gestures() if gesture]
        element = next((gesture.holder for gesture in held if gesture.holder), self.over)
        cursor: Any = element.computed.get("cursor") if element and element.is_enabled else None
        if (drag is not None and drag.by_pointer) or any(gesture.panner for gesture in held):
            cursor = "grabbing"
        elif element and not isinstance(cursor, str | None):
            from grove_ui.input.picture_cursors import PictureCursors

            cursor = element.tree.service(PictureCursors).find(cursor, element)
        self.seat.show_cursor("default" if cursor is None or cursor == "auto" else cursor)
