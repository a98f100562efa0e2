"""Plays a UI as a person would, on a clock that moves only when told to."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from grove_ui.core.widget import Widget, element_of
from grove_ui.errors import suggest
from grove_ui.input import events
from grove_ui.input.pointer import DOUBLE_CLICK_TIME
from grove_ui.input.traits import is_within
from grove_ui.keys import MODIFIERS, PAD_BUTTONS, parse_chord
from grove_ui.ui import UI

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.Image import Image

    from grove_ui.app import App

Point = tuple[float, float]
Target = str | Widget | Point  # an id, a widget, or a place in the window

FRAME = 1 / 60
_DRAG_STEPS = 8
_KEYS = {" ": "space", "\n": "enter", "\t": "tab"}


class Pilot:
    """Each method sends real events through `ui.handle`, and returns whether the UI used them.

    A widget is pressed where it is drawn, so one that is hidden, covered or disabled does not
    respond, just as it would not for a player. If `strict`, a failing binding or handler raises.

    Given an `App`, it plays the whole of it: the top screen, the hooks, timers and `app.input`.
    """

    def __init__(self, ui: UI | App, strict: bool = True) -> None:
        self._played = ui
        self._strict = strict
        self._pauses = 0.0  # between separate clicks, which only their time stamps tell of
        self._step(0)
        if strict:
            self.ui.tree.problems.repeat()

    @property
    def ui(self) -> UI:
        """The UI, or the app's top screen."""
        return self._played if isinstance(self._played, UI) else self._played.ui

    def _step(self, dt: float) -> None:
        self.ui.tree.problems.strict = self._strict
        if isinstance(self._played, UI):
            self._played.update(dt)
        else:
            self._played.step(dt, draw=False)

    def send(self, *sequence: events.InputEvent) -> bool:
        """Handle any events, each in a frame of its own. Returns whether the first was used."""
        used = []
        for event in sequence:
            self._step(0)
            used.append(self._played.handle(event))
        self._step(0)
        return any(used[:1])

    def advance(self, seconds: float) -> None:
        """Let time pass, in frames of a sixtieth of a second."""
        if not 0 <= seconds < math.inf:
            raise ValueError(f"expected a number of seconds from 0 up, not {seconds!r}")
        frames = max(1, math.ceil(seconds / FRAME - 1e-9))
        for _ in range(frames):
            self._step(seconds / frames)

    def hover(self, target: Target) -> bool:
        return self.send(events.PointerMove(*self._locate(target), time=self._now))

    def click(
        self, target: Target, button: str = "left", count: int = 1, modifiers: Iterable[str] = ()
    ) -> bool:
        x, y = self._locate(target)
        held = frozenset([modifiers] if isinstance(modifiers, str) else modifiers)
        self._pauses += 2 * DOUBLE_CLICK_TIME
        self.send(events.PointerMove(x, y, held, self._now))
        both = [events.PointerButton(x, y, button, down, held, self._now) for down in (True, False)]
        return self.send(*both * count)

    def double_click(self, target: Target) -> bool:
        return self.click(target, count=2)

    def right_click(self, target: Target) -> bool:
        return self.click(target, "right")

    def drag(self, target: Target, to: Target, release: bool = True) -> bool:
        """Press on `target`, move to `to` and, unless told otherwise, let go."""
        start, end = self._locate(target), self._locate(to)
        self._pauses += 2 * DOUBLE_CLICK_TIME
        self.send(events.PointerMove(*start, time=self._now))
        used = self.send(events.PointerButton(*start, time=self._now))
        self.send(*(events.PointerMove(*point, time=self._now) for point in _path(start, end)))
        if release:
            self.send(events.PointerButton(*end, down=False, time=self._now))
        return used

    def scroll(self, target: Target, dy: float, dx: float = 0) -> bool:
        """Turn the wheel over `target`, by so many pixels toward the end."""
        self.hover(target)
        return self.send(events.Wheel(dx / events.WHEEL_STEP, dy / events.WHEEL_STEP))

    def drop_files(self, target: Target, *paths: str | Path) -> bool:
        """Let go of files that were dragged from the desktop."""
        return self.send(events.FileDrop(*self._locate(target), tuple(map(str, paths))))

    def tap(self, target: Target, hold: float = 0) -> bool:
        point = self._locate(target)
        self._pauses += 2 * DOUBLE_CLICK_TIME
        used = self._touch(point, "down")
        self.advance(hold)
        self._touch(point, "up")
        return used

    def swipe(self, target: Target, to: Target, seconds: float = 0.15, hold: float = 0) -> bool:
        """Put a finger down, wait `hold`, move it over `seconds`, and lift it while moving."""
        start, end = self._locate(target), self._locate(to)
        used = self._touch(start, "down")
        self.advance(hold)
        for point in _path(start, end):
            self.advance(seconds / _DRAG_STEPS)
            self._touch(point, "move")
        self._touch(end, "up")
        return used

    def type(self, text: str) -> bool:
        """Type character by character. A line break is Enter, and a tab is Tab."""
        used = False
        for character in text:
            key = _KEYS.get(character, character.lower())
            held = frozenset(["shift"] if character.isupper() else [])
            typed = [] if character in "\n\t" else [events.Text(character)]
            used |= self.send(events.Key(key, True, held), *typed, events.Key(key, False, held))
        return used

    def press(self, *chords: str) -> bool:
        """Press and release keys such as "enter" or "ctrl+a". Returns whether the last was used."""
        used = False
        for key, held in map(parse_chord, chords):
            if key.startswith(("pad_", "mouse_")):
                raise ValueError(f"'{key}' is not a key; use pad() or click()")
            character = " " if key == "space" else key.upper() if "shift" in held else key
            types = len(character) == 1 and held.isdisjoint(set(MODIFIERS) - {"shift", "altgr"})
            typed = [events.Text(character)] if types else []
            used = self.send(events.Key(key, True, held), *typed, events.Key(key, False, held))
        return used

    def pad(self, *buttons: str, hold: float = 0, device: int = 0) -> bool:
        """Press and release pad buttons in turn. Returns whether the last was used."""
        used = False
        for button in buttons:
            if button not in PAD_BUTTONS:
                advice = suggest(button, PAD_BUTTONS) or f"; use one of {', '.join(PAD_BUTTONS)}"
                raise ValueError(f"unknown pad button {button!r}{advice}")
            used = self.send(events.PadButton(button, True, device))
            self.advance(hold)
            self.send(events.PadButton(button, False, device))
        return used

    def stick(
        self, x: float, y: float, side: Literal["left", "right"] = "left", device: int = 0
    ) -> bool:
        """Tilt a stick and leave it there."""
        tilts = (f"{side}_x", x), (f"{side}_y", y)
        used = [self.send(events.PadAxis(axis, value, device)) for axis, value in tilts]
        return any(used)

    def screenshot(self) -> Image:
        """The UI as it is now, over its theme's background. Needs a GL driver, but no display."""
        from grove_ui.testing.picture import take

        self._step(0)
        picture = take(self._played) if isinstance(self._played, UI) else self._played.screenshot()
        self.ui.tree.problems.announce()  # raises what went wrong while drawing
        return picture

    @property
    def _now(self) -> float:
        return self.ui.tree.clock.time + self._pauses

    def _touch(self, point: Point, phase: Literal["down", "move", "up"]) -> bool:
        return self.send(events.Touch(*point, phase, time=self._now))

    def _locate(self, target: Target) -> Point:
        self._step(0)
        router = self.ui.input
        widget = self.ui[target] if isinstance(target, str) else target
        if not isinstance(widget, Widget):
            return widget[0] * router.zoom, widget[1] * router.zoom
        if not widget.is_mounted:
            raise LookupError(f"{widget!r} is not on screen: it was removed, or an `if` is false")
        if not any(widget.bounds):  # it has no box, and the window's corner is someone else's
            return -1.0, -1.0
        # The middle, or failing that any part that shows.
        x, y, width, height = widget.bounds
        shares = (0.5, 0.25, 0.75, 0.05, 0.95)
        points = [(x + width * across, y + height * down) for across in shares for down in shares]
        showing = (
            point for point in points if is_within(router.element_at(*point), element_of(widget))
        )
        return self._locate(next(showing, points[0]))


def _path(start: Point, end: Point) -> list[Point]:
    shares = (step / _DRAG_STEPS for step in range(1, _DRAG_STEPS))
    (x, y), (to_x, to_y) = start, end
    return [*((x + (to_x - x) * share, y + (to_y - y) * share) for share in shares), end]
