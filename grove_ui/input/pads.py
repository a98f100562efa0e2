"""Gamepads: sticks and triggers as buttons, repeat while held, and scrolling by the right stick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.core.event import send
from grove_ui.input.buttons import Buttons
from grove_ui.input.events import PadAdded, PadAxis, PadButton, PadRemoved
from grove_ui.input.sticks import DEAD_ZONE, Stick
from grove_ui.keys import ARROWS, Chord

if TYPE_CHECKING:
    from grove_ui.input.seat import Seat

PUSHED = 0.55  # a stick counts from here until it is back in the dead zone, so it cannot chatter
REPEAT_DELAY = 0.4
REPEAT_INTERVAL = 0.09
SCROLL_SPEED = 1200.0  # pixels a second at full tilt


class _Pad:
    def __init__(self, name: str = "") -> None:
        self.name = name
        self.axes: dict[str, float] = {}
        self.sticks: dict[str, Stick] = {}  # by side
        self.held: dict[str, tuple[str, bool]] = {}  # by control: its button, and whether used
        self.games_axes: set[str] = set()  # those that the game last saw away from rest


class Pads:
    def __init__(self, seat: Seat, buttons: Buttons) -> None:
        self.seat, self._buttons = seat, buttons
        self._pads: dict[int, _Pad] = {}
        self._repeating: tuple[tuple[int, str], Chord] | None = None
        self._wait = 0.0
        self._scroller: _Pad | None = None

    def added(self, event: PadAdded) -> bool:
        seat = self.seat
        self._pads.setdefault(event.device, _Pad()).name = event.name
        if seat.device is None and (seat.devices is None or event.device in seat.devices):
            seat.note_press("pad", event.name)  # a player with only a pad must see the ring
            seat.focus_keeper.show_ring(True)
        return False

    def removed(self, event: PadRemoved) -> bool:
        if event.device in self._pads:
            self._let_go(event.device)
            del self._pads[event.device]
        return False

    def release_all(self) -> None:
        for device in self._pads:
            self._let_go(device)

    def _let_go(self, device: int) -> None:
        pad = self._pads[device]
        pad.axes.clear()
        for stick in pad.sticks.values():
            stick.move(0.0, 0.0)
        for control in list(pad.held):
            self._hold(device, control, None)

    def button(self, event: PadButton) -> bool:
        return self._hold(event.device, event.button, event.button if event.down else None)

    def axis(self, event: PadAxis) -> bool:
        device, axis, value = event.device, event.axis, event.value
        pad = self._pads.setdefault(device, _Pad())
        pad.axes[axis] = value
        if axis in ("lt", "rt"):
            down = value > (DEAD_ZONE if axis in pad.held else PUSHED)
            used = self._hold(device, axis, axis if down else None)
        elif self._offer_stick(pad, axis.partition("_")[0]):
            if axis.startswith("left_"):
                self._hold(device, "stick", None)
            used = True
        elif axis.startswith("left_"):
            used = self._hold(device, "stick", self._direction(pad))
        else:
            used = self._scroll(pad, 0.0)
            if used:
                self._scroller = pad
                self.seat.tree.hooks.tick.add(self._tick)
        if axis in pad.games_axes and (abs(value) <= DEAD_ZONE or not used):
            used = False  # the game saw it pushed, so it must see it come back
        if value and not used:
            pad.games_axes.add(axis)
        elif not used:
            pad.games_axes.discard(axis)
        return used

    def _offer_stick(self, pad: _Pad, side: str) -> bool:
        """Returns whether a handler takes it, so that it is neither a d-pad nor a wheel."""
        stick = pad.sticks.get(side) or pad.sticks.setdefault(side, Stick(self.seat, side))
        stick.move(pad.axes.get(f"{side}_x", 0.0), pad.axes.get(f"{side}_y", 0.0))
        if stick.is_taken and self.seat.device != "pad":
            self.seat.note_press("pad", pad.name)
        return stick.is_taken

    def _direction(self, pad: _Pad) -> str | None:
        x, y = pad.axes.get("left_x", 0.0), pad.axes.get("left_y", 0.0)
        reach = {name: x * dx + y * dy for name, (dx, dy) in ARROWS.items()}
        if "stick" in pad.held and reach[pad.held["stick"][0]] > DEAD_ZONE:
            return pad.held["stick"][0]
        furthest = max(reach, key=reach.__getitem__)
        return furthest if reach[furthest] > PUSHED else None

    def _hold(self, device: int, control: str, button: str | None) -> bool:
        """Say which button a control now stands for. Returns whether that is the UI's."""
        seat, key = self.seat, (device, control)
        pad = self._pads.setdefault(device, _Pad())
        before, used = pad.held.get(control, (None, False))
        if button == before:
            return used
        if before is not None:
            del pad.held[control]
            self._buttons.release(key)
            if self._repeating and self._repeating[0] == key:
                self._repeating = None
        if button is None:
            return used
        seat.note_press("pad", pad.name)
        chord = Chord(f"pad_{button}")
        pad.held[control] = button, True
        # A stick is not the d-pad, so it is not what a player who is rebinding means.
        if control == "stick" and seat.grabber is not None:
            return True
        used = self._buttons.press(key, chord)
        pad.held[control] = button, used
        if used and (button in ARROWS or self._buttons.wants_repeats):
            self._repeating, self._wait = (key, chord), REPEAT_DELAY
            seat.tree.hooks.tick.add(self._tick)
        return used

    def _scroll(self, pad: _Pad, seconds: float) -> bool:
        """Turn the wheel by the right stick. Returns whether anything scrolls."""
        focus = self.seat.focus_keeper
        x, y = (_beyond_dead_zone(pad.axes.get(axis, 0.0)) for axis in ("right_x", "right_y"))
        if not (x or y) or pad.sticks["right"].is_taken:
            return False
        if focus.current is None:
            return focus.modal() is not None
        reach = SCROLL_SPEED * max(seconds, 1e-3)
        event = send("wheel", focus.current, dx=x * reach, dy=y * reach, device="pad")
        return event.stopped or focus.modal() is not None

    def _is_taken_stick(self, key: tuple[int, str]) -> bool:
        device, control = key
        return control == "stick" and self._pads[device].sticks["left"].is_taken

    def _tick(self, seconds: float) -> None:
        if self._scroller is not None and not self._scroll(self._scroller, seconds):
            self._scroller = None
        if self._repeating is not None and self._is_taken_stick(self._repeating[0]):
            self._repeating = None
        if self._repeating is not None:
            self._wait -= seconds
            if self._wait <= 0:  # once at most, so that a slow frame does not send focus flying
                self._wait = max(self._wait + REPEAT_INTERVAL, REPEAT_INTERVAL / 2)
                self._buttons.press(*self._repeating, repeat=True)
        if self._repeating is None and self._scroller is None:
            self.seat.tree.hooks.tick.discard(self._tick)


def _beyond_dead_zone(value: float) -> float:
    """Squared, for fine control near the centre."""
    tilt = max(0.0, min(1.0, abs(value)) - DEAD_ZONE) / (1 - DEAD_ZONE)
    return tilt * tilt if value > 0 else -tilt * tilt
