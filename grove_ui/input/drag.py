"""Drag and drop by pointer, and pick and place by keys or pad."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.values import explain
from grove_ui.core import geometry
from grove_ui.core.event import Event, emit, send
from grove_ui.core.tree import Element
from grove_ui.input.ghost import Ghost
from grove_ui.input.traits import centre, chain, listens, move_state

if TYPE_CHECKING:
    from grove_ui.input.seat import Seat

_LIFT = 10.0  # how far from the focused widget a carried ghost floats


def accepts(element: Element, payload: Any) -> bool:
    """`accepts` is a truth value, a function of the payload, or the kinds that are welcome."""
    test = element.resolved.routes[0]["accepts"].read(element)  # a component may declare it
    if callable(test):
        return bool(test(payload))
    if not isinstance(test, str | list | tuple | set | frozenset):
        return bool(test)
    kind = (
        payload.get("kind") if isinstance(payload, Mapping) else getattr(payload, "kind", payload)
    )
    return any(kind == welcome for welcome in ([test] if isinstance(test, str) else test))


class Drag:
    """`grip` is where the pointer took hold; without one, the payload follows the focus."""

    def __init__(
        self,
        seat: Seat,
        source: Element,
        device: str,
        grip: tuple[float, float] | None = None,
        payload: Any = None,
    ) -> None:
        self.seat, self.source, self.device = seat, source, device
        own = source.resolved.routes[0]["drag"].read(source)
        self.payload = payload if own is None else own
        self._is_put = False  # the target is a control that has claimed the payload
        self.by_pointer = grip is not None
        self.target: Element | None = None
        self._over: Element | None = None
        x, y, _, _ = geometry.bounds(source)
        self._point = grip or (x, y)
        self._grip = self._point[0] - x, self._point[1] - y
        if own is None and device == "mouse":  # a whole row would hide the place that it is over
            self._grip = -_LIFT, -_LIFT
        self.ghost = Ghost(source, is_backed=own is None)

    def begin(self) -> None:
        self.seat.drag = self
        self.ghost.show()
        if self.by_pointer:
            self.seat.tree.hooks.tick.add(self._linger)
        self.source.set_state("dragging", True)
        self._send("drag_start", self.source)
        self.review()

    def move(self, x: float, y: float) -> None:
        self._point = x, y
        self.review()

    def _linger(self, seconds: float) -> None:
        if seconds and self._over is not None and self._over.is_mounted:
            emit(self._over, "carry", seconds, True, x=self._point[0], y=self._point[1])

    def act(self, actions: list[str]) -> bool:
        """Take the actions that end a drag."""
        if "back" in actions:
            self.cancel()
            return True
        if self.by_pointer or not {"accept", "pick_up"}.intersection(actions):
            return False
        if self.target is not None or self.source in chain(self.seat.focus_keeper.current):
            self.drop()
        return True

    def review(self) -> None:
        seat = self.seat
        if seat.drag is not self:
            return
        if self.by_pointer:
            over = self._over = seat.hit(*self._point).element
            self.ghost.place(self._point[0] - self._grip[0], self._point[1] - self._grip[1])
        elif (over := seat.focus_keeper.current) is not None:
            box = geometry.bounds(over)
            self._point = centre(box)
            self.ghost.place(box.x + _LIFT, box.y - _LIFT)
        target = next(filter(self._takes, chain(over)), None)
        self._aim(None if target is self.source else target)  # putting it back is not a drop

    def _takes(self, element: Element) -> bool:
        is_accepted, self._is_put = self._welcomes(element), False
        if self.by_pointer and element.handles("drag_over") and element.is_enabled:
            self._is_put = self._send("drag_over", element, False, is_accepted=is_accepted).stopped
        return is_accepted or self._is_put

    def _welcomes(self, element: Element) -> bool:
        takes_drops = listens(element, ["drop"]) or element.handles("drop")
        if not (takes_drops and element.is_enabled):
            return False
        try:
            is_welcome = accepts(element, self.payload)
        except Exception as error:  # the test and the payload are the program's own
            element.tree.problems.report(element, "accepts", explain(error), error)
            return False
        element.tree.problems.report(element, "accepts", None)
        return is_welcome

    def _aim(self, target: Element | None) -> None:
        move_state("drop-target", filter(None, [self.target]), [target] if target else [])
        self.target = target

    def drop(self) -> None:
        self.seat.tree.settle()
        self._finish(self.target)

    def cancel(self) -> None:
        self._finish(None)

    def _finish(self, target: Element | None) -> None:
        if self.seat.drag is not self:
            return
        self.seat.drag = None
        self.ghost.hide()
        self.seat.tree.hooks.tick.discard(self._linger)
        self.source.set_state("dragging", False)
        if target is not None and self._is_put:  # while it still knows where the payload is held
            target = target if self._send("put", target, False).stopped else None
        self._aim(None)
        if target is not None and not self._is_put:
            self._send("drop", target, False)
        self._send("drag_end", self.source, dropped=target is not None, related=target)

    def _send(self, name: str, element: Element, bubble: bool = True, **details: Any) -> Event:
        x, y = self._point
        details |= {"source": self.source, "device": self.device}
        return send(name, element, bubble, value=self.payload, x=x, y=y, **details)
