"""Tells the handlers of `stick` where a pad's stick is, in every frame until it is let go."""

from __future__ import annotations

from grove_ui.core.event import send
from grove_ui.core.tree import Element
from grove_ui.input.seat import Seat
from grove_ui.input.traits import chain, listens

DEAD_ZONE = 0.3


def _hears(element: Element) -> bool:
    return listens(element, ("stick",)) or element.handles("stick")


class Stick:
    def __init__(self, seat: Seat, side: str) -> None:
        self._seat, self._side = seat, side
        self._tilt = 0j
        self._receiver: Element | None = None  # it has heard of a tilt, and not yet of its end
        self.is_taken = False  # the last event was stopped

    def move(self, x: float, y: float) -> None:
        """Take the raw position. The dead zone is round, so that it bends no direction."""
        length, hooks = abs(complex(x, y)), self._seat.hooks
        beyond = max(0.0, min(length, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE)
        self._tilt = complex(x, y) * (beyond and beyond / length)
        # A menu that opens while the stick is held takes the focus, and must hear of the stick.
        (hooks["focus"].add if self._tilt else hooks["focus"].discard)(self._wake)
        if self._receiver is None or not self._tilt:
            self._tell(0.0)

    def _wake(self) -> None:
        self._seat.tree.hooks.tick.add(self._tell)

    def _tell(self, seconds: float) -> None:
        focus, old = self._seat.focus_keeper, self._receiver
        receiver = focus.receiver() if self._tilt else None
        links = chain(receiver)
        if receiver is None or not (receiver.is_enabled and any(map(_hears, links))):
            receiver, links = None, []
        self._receiver, self.is_taken = receiver, False
        if old is not None and old is not receiver and old.is_mounted:
            for link in chain(old):
                if link not in links and _hears(link):
                    self._send(link, 0j, 0.0)
        if receiver is None:
            self._seat.tree.hooks.tick.discard(self._tell)
            return
        self._wake()
        self.is_taken = self._send(receiver, self._tilt, seconds)

    def _send(self, target: Element, tilt: complex, seconds: float) -> bool:
        details = {"value": self._side, "dx": tilt.real, "dy": tilt.imag, "seconds": seconds}
        return send("stick", target, bool(tilt), device="pad", **details).stopped
