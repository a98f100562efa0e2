"""One press of a mouse button or finger, until it has become a click, a pan or a drag."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

from grove_ui.core.event import emit, send
from grove_ui.core.tree import Element
from grove_ui.core.widget import element_of
from grove_ui.input.drag import Drag
from grove_ui.input.hit import SOLID, Hit
from grove_ui.input.later import Countdown
from grove_ui.input.traits import (
    can_focus,
    chain,
    first_enabled,
    is_draggable,
    is_usable,
    listens,
    move_state,
)

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.input.seat import Seat

SLOP = {"mouse": 4.0, "touch": 10.0}  # how far a press may wander and still be still
HOLD_TO_DRAG = 0.25  # a finger that waits this long picks up, where it would have scrolled
LONG_PRESS = 0.55
_FLICK_WINDOW = 0.1  # the seconds of motion that make up the velocity


class Gesture:
    def __init__(
        self,
        seat: Seat,
        others: Mapping[Hashable, Gesture | None],
        device: str,
        button: str,
        x: float,
        y: float,
        time: float,
        modifiers: frozenset[str] = frozenset(),
    ) -> None:
        self.seat, self.device, self.button, self.modifiers = seat, device, button, modifiers
        self.start, self.start_time = (x, y), time
        self._others = others  # all that are held, this one too once it has begun
        self.clicks = 1
        self.holder: Element | None = None  # the widget that stopped the press
        self._links: list[Element] = []  # the pressed widget and its ancestors, until it is over
        self._under: Element | None = None  # the nearest to the press that can scroll
        self._trail = deque([(time, x, y)], maxlen=32)
        self.panner: Element | None = None
        self._mouse_panner: Element | None = None  # it has asked for this press, if that drags
        self._offered: tuple[Element, Any] | None = None  # a control's offer to drag a widget
        self._drag: Drag | None = None
        self._wandered = self._has_pinched = False
        self._taps = True
        self._holding = Countdown()

    def _send(self, name: str, target: Element, bubble: bool = True, **details: Any) -> Event:
        _, x, y = self._trail[-1]
        details |= {"button": self.button, "clicks": self.clicks, "modifiers": self.modifiers}
        return send(name, target, bubble, x=x, y=y, device=self.device, **details)

    def begin(self, hit: Hit) -> bool:
        """Press what was hit. Returns whether that was the UI's business."""
        target, solid = hit.element, hit.strength == SOLID
        self._under = first_enabled(target)
        if target is not None and target is not self._under:
            return solid  # disabled, though a finger may still scroll what is around it
        self._links = chain(target)
        if self.device == "mouse" or not solid:
            self._take_focus()
        if target is None or not target.is_mounted:
            return solid
        event = self._send("press", target)
        self._taps = event.tap
        if event.panner is not None:
            self._mouse_panner = element_of(event.panner)
        if event.drags is not None:
            self._offered = element_of(event.drags[0]), event.drags[1]
        if event.stopped:
            self.holder = element_of(event.current)
            if self.device == "touch" and self.seat.focus_keeper.current not in self._links:
                self._take_focus()
        elif not solid:
            return False
        if self.button == "left":
            move_state("pressed", (), self._links)
        if self.device == "touch" and self.holder is None and self._taps:
            self._holding.start(self.seat.tree, LONG_PRESS, self._long_press)
        return True

    def _take_focus(self) -> None:
        focus = self.seat.focus_keeper
        taker = next(filter(can_focus, self._links), None)
        if taker is not None:
            focus.request(taker, "pointer")
        elif any(link.props.get("focusable") is False for link in self._links):
            return  # such as a toolbar's button, which acts on whatever has the focus
        elif focus.modal() is not None:
            self.seat.stop_editing()
        elif not (self._links and self._links[-1].top_layer):
            focus.move_to(None, "pointer")

    def move(self, x: float, y: float, time: float, modifiers: frozenset[str]) -> None:
        _, old_x, old_y = self._trail[-1]
        self._trail.append((time, x, y))
        self.modifiers = modifiers
        if not self._wandered and math.dist(self.start, (x, y)) > SLOP[self.device]:
            self._wandered = True
            self._holding.stop()
            self._set_off(x - self.start[0], y - self.start[1], time - self.start_time)
            if self.panner is not None and self.device == "mouse":
                old_x, old_y = self.start  # so that what was grabbed stays under the pointer
        dx, dy = x - old_x, y - old_y
        if self._drag is not None:
            self._drag.move(x, y)
        elif self.panner is not None:
            panner = self.panner
            if not self._pinch(panner, dx, dy) and self._fingers_on(panner)[:1] in ([self], []):
                self._send("pan", panner, False, dx=dx, dy=dy)
        elif self._links:
            holder = self.holder
            is_taken = self._send("pointer_move", holder or self._links[0], dx=dx, dy=dy).stopped
            if self._wandered and (is_taken or (holder and listens(holder, ("pointer_move",)))):
                self._taps = False  # a drag that a handler has taken is no click

    def _pinch(self, panner: Element, dx: float, dy: float) -> bool:
        """Offer this finger's step as a pinch with another on the same widget, even a still one."""
        fingers = [each for each in self._others.values() if each and each._may_pinch(panner)]
        if len(fingers) < 2 or self not in fingers:
            return False
        if self not in fingers[:2]:
            return fingers[0]._has_pinched
        other = fingers[fingers[0] is self]
        here, there = complex(*self._trail[-1][1:]), complex(*other._trail[-1][1:])
        spans = [max(abs(end - there), SLOP["touch"]) for end in (here, here - complex(dx, dy))]
        middle = (here + there) / 2
        place = {"x": middle.real, "y": middle.imag, "dx": dx / 2, "dy": dy / 2, "device": "touch"}
        if not send("pinch", panner, False, value=spans[0] / spans[1], **place).stopped:
            return False
        other._abandon()
        other.panner, other._wandered = panner, True
        self._has_pinched = other._has_pinched = True
        return True

    def _may_pinch(self, panner: Element) -> bool:
        is_idle = not (self._wandered or self.holder) and panner in chain(self._under)
        return self.device == "touch" and (self.panner is panner or is_idle)

    def _fingers_on(self, panner: Element) -> list[Gesture]:
        """The fingers that pan a widget, the earliest first. Only that one moves it."""
        return [each for each in self._others.values() if each and each.panner is panner]

    def _set_off(self, dx: float, dy: float, waited: float) -> None:
        offered, payload = self._offered or (None, None)
        source = next((link for link in self._links if link is offered or is_draggable(link)), None)
        if self.holder is not None or self.button != "left" or self.seat.drag is not None:
            source = None
        if self.device == "touch":
            pans = source is None or waited < HOLD_TO_DRAG
            target, bubbles = self._under and (self.holder or self._under), not self.holder
        else:
            pans, bubbles = source is None and bool(self._links), False
            target = self._mouse_panner
        if pans and target and target.is_mounted:
            event = self._send("pan_start", target, bubbles, dx=dx, dy=dy)
            if event.stopped:
                self._abandon()
                self.panner = element_of(event.current)
                return
        if source is not None:
            self._abandon()
            self._drag = Drag(self.seat, source, self.device, self.start, payload)
            self._drag.begin()

    def _long_press(self) -> None:
        if self._links:
            x, y = self.start
            place = {"x": x, "y": y, "button": "right", "device": "touch"}
            if emit(self._links[0], "right_click", None, True, **place):
                self._abandon()
                self._under = None

    def end(self, x: float, y: float, time: float, modifiers: frozenset[str]) -> None:
        if (x, y) != self._trail[-1][1:]:
            self.move(x, y, time, modifiers)
        if self._drag is not None:
            self._drag.drop()
        elif self.panner is not None:
            self._end_pan(*self._velocity(time))
        elif self._links:
            over = chain(self.seat.hit(x, y).element)
            clicked = self._clicked(over) if self._taps else None
            if clicked is not None and self.device == "touch" and self.holder is None:
                self._take_focus()
            self._abandon("release")
            if clicked is not None:
                self._click(clicked)
        self._holding.stop()

    def _clicked(self, over: list[Element]) -> Element | None:
        """The innermost widget under both press and release; sliding off a control calls it off."""
        for link in self._links:
            if link in over:
                return link
            if can_focus(link) or link.takes_focus:
                break
        return None

    def _click(self, element: Element) -> None:
        names = {"left": ["click"], "right": ["right_click"]}.get(self.button, [])
        if self.button == "left" and self.clicks % 2 == 0:
            names.append("double_click")
        for name in names:
            if is_usable(element):
                self._send(name, element)

    def _velocity(self, now: float) -> tuple[float, float]:
        recent = [sample for sample in self._trail if now - sample[0] <= _FLICK_WINDOW]
        if self._has_pinched or len(recent) < 2 or now <= recent[0][0]:
            return 0.0, 0.0
        (then, old_x, old_y), (_, x, y) = recent[0], recent[-1]
        return (x - old_x) / (now - then), (y - old_y) / (now - then)

    def _abandon(self, ending: str = "cancel") -> None:
        """End the press, as far as the pressed widget is concerned."""
        links, holder = self._links, self.holder
        self._links, self.holder = [], None
        self._holding.stop()
        if self.button == "left":
            move_state("pressed", links, [])
        if links and (holder or links[0]).is_mounted:
            self._send(ending, holder or links[0])

    def cancel(self) -> None:
        self._abandon()
        if self._drag is not None:
            self._drag.cancel()
        self._end_pan(0.0, 0.0)
        self._under = None

    def _end_pan(self, dx: float, dy: float) -> None:
        """If another finger is panning the same widget, that one carries on."""
        panner, self.panner = self.panner, None
        if panner is not None and panner.is_mounted and not self._fingers_on(panner):
            self._send("pan_end", panner, False, dx=dx, dy=dy)

    def review(self) -> None:
        """Let go of widgets that were removed, hidden, disabled or covered by a modal."""
        focus = self.seat.focus_keeper
        # A press may rebuild the inside of a control: what is left around it carries on.
        while self._links and not self._links[0].is_mounted and self._links[0] is not self.holder:
            gone = self._links.pop(0)
            gone.set_state("pressed", False)
            self._taps = self._taps and not can_focus(gone)
        if self._links and not focus.can_reach(self.holder or self._links[0]):
            self._abandon()
        if self._under is not None and not self._under.is_mounted:
            self._under = next(iter(self._links), None)
        if self.panner is not None and not focus.can_reach(self.panner):
            self.cancel()
