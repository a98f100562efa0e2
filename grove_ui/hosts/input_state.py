"""Keys, mouse and pads, as far as the UI left them alone."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from grove_ui.errors import suggest
from grove_ui.input import events
from grove_ui.input.actions import Actions
from grove_ui.keys import Chord, parse_chord

DEAD_ZONE = 0.2
_TRIGGER_DOWN, _TRIGGER_UP = 0.6, 0.4
Listener = TypeVar("Listener", bound=Callable[[], object])
Presses = dict[tuple[str, int | None], events.Modifiers]  # by key and pad


class InputState:
    """A name is an action, or a chord such as `w`, `ctrl+s`, `mouse_left` or `pad_a`.

    Where a method takes `pad`, only that pad counts, and no key.
    """

    def __init__(self, actions: Actions, carry_on: Callable[[object], None]) -> None:
        self.actions = actions
        self._carry_on = carry_on  # with what each listener returns
        self.mouse = (0.0, 0.0)  # in logical pixels, wherever it is
        self.wheel = (0.0, 0.0)  # notches in this frame; positive is right and down
        self.pads: dict[int, str] = {}  # the names of those that are plugged in
        self._down: Presses = {}
        self._pressed: Presses = {}
        self._released: Presses = {}
        self._axes: dict[tuple[int, str], float] = {}
        self._listeners: list[tuple[str, Callable[[], object]]] = []
        self._asked: set[str] = set()  # chords that were named, and are no actions
        self._finger: int | None = None  # the one that stands for the mouse

    def down(self, name: str, pad: int | None = None) -> bool:
        """Is it held?"""
        return self._among(self._down, name, pad)

    def pressed(self, name: str, pad: int | None = None) -> bool:
        """Did it go down in this frame?"""
        return self._among(self._pressed, name, pad)

    def released(self, name: str, pad: int | None = None) -> bool:
        """Did it come up in this frame?"""
        return self._among(self._released, name, pad)

    def axis(self, name: str, pad: int | None = None) -> float:
        """`left_x`, `left_y`, `right_x`, `right_y`, `lt` or `rt`, with no dead zone."""
        if name not in events.PAD_AXES:
            raise ValueError(f"unknown axis {name!r}{suggest(name, events.PAD_AXES)}")
        values = (
            v for (each, axis), v in self._axes.items() if axis == name and pad in (None, each)
        )
        return max(values, key=abs, default=0.0)

    def stick(self, side: str = "left", pad: int | None = None) -> tuple[float, float]:
        """A stick's direction, past the dead zone and at most 1 long. Positive y is down."""
        x, y = self.axis(f"{side}_x", pad), self.axis(f"{side}_y", pad)
        length = math.hypot(x, y)
        if length <= DEAD_ZONE:
            return 0.0, 0.0
        factor = (min(length, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE) / length
        return x * factor, y * factor

    def on(self, name: str) -> Callable[[Listener], Listener]:
        """Decorate a function to call at each press. The app may sleep between them."""
        list(self._chords(name))

        def register(listener: Listener) -> Listener:
            self._listeners.append((name, listener))
            return listener

        return register

    def listens_for(self, key: events.Key) -> bool:
        """Whether the game has an action for it, or has asked about it by name."""
        press: Presses = {(key.key, None): key.modifiers}
        return any(self._among(press, name, None) for name in [*self.actions, *self._asked])

    def end_frame(self) -> None:
        self._pressed.clear()
        self._released.clear()
        self.wheel = (0.0, 0.0)

    def hear(self, event: events.InputEvent, used: bool) -> None:
        """Note an event. If the UI `used` it, it can end a press but not start one."""
        match event:
            case events.Key(key, down, modifiers, repeat=False):
                self._set(key, None, down, used, modifiers)
            case events.PointerMove(x, y):
                self.mouse = x, y
            case events.PointerButton(x, y, button, down, modifiers):
                self.mouse = x, y
                self._set(f"mouse_{button}", None, down, used, modifiers)
            case events.Touch(x, y, phase, finger) if self._finger in (None, finger):
                self.mouse = x, y
                if phase != "move":
                    self._finger = finger if phase == "down" and not used else None
                    self._set("mouse_left", None, phase == "down", used)
            case events.Wheel(dx, dy) if not used:
                self.wheel = self.wheel[0] + dx, self.wheel[1] + dy
            case events.PadButton(button, down, pad):
                self._set(f"pad_{button}", pad, down, used)
            case events.PadAxis(axis, value, pad):
                self._axes[pad, axis] = 0.0 if used else value
                if axis in ("lt", "rt") and not _TRIGGER_UP <= value <= _TRIGGER_DOWN:
                    self._set(f"pad_{axis}", pad, value > _TRIGGER_DOWN, used)
            case events.PadAdded(pad, name):
                self.pads[pad] = name
            case events.PadRemoved(pad):
                self.pads.pop(pad, None)
                self._let_go(pad)
            case events.FocusLost():
                self._finger = None
                self._let_go(None)

    def _set(
        self,
        key: str,
        pad: int | None,
        down: bool,
        used: bool,
        modifiers: events.Modifiers = events.NO_MODIFIERS,
    ) -> None:
        press = key, pad
        if not down:
            if press in self._down:
                self._released[press] = self._down.pop(press)
        elif not used and press not in self._down:
            self._down[press] = self._pressed[press] = modifiers
            for name, listener in tuple(self._listeners):
                if self._among({press: modifiers}, name, None):
                    self._carry_on(listener())

    def _let_go(self, only: int | None) -> None:
        for key, pad in list(self._down):
            if only in (None, pad):
                self._set(key, pad, False, False)
        self._axes = {at: value for at, value in self._axes.items() if only not in (None, at[0])}

    def _chords(self, name: str) -> Iterator[Chord]:
        if name in self.actions:
            return map(parse_chord, self.actions[name])
        try:
            chord = parse_chord(name)
        except ValueError as error:
            advice = suggest(name, self.actions) or f" ({error})"
            raise ValueError(f"{name!r} is neither an action nor a key{advice}") from None
        self._asked.add(name)
        return iter((chord,))

    def _among(self, presses: Presses, name: str, only: int | None) -> bool:
        """Extra modifiers do no harm: the player may sprint with Shift and still jump."""
        return any(
            key == chord.key and only in (None, pad) and chord.modifiers <= modifiers
            for chord in self._chords(name)
            for (key, pad), modifiers in presses.items()
        )
