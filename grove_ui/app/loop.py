"""Runs an app's frames in real time, and sleeps between them for as long as it can."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from grove_ui.app.config import Config
    from grove_ui.app.desktop import Desktop

POLL_SECONDS = 0.1  # while asleep, for changes in the program's own objects
LONGEST_FRAME = 0.25  # after a stall the game slows down, and does not leap
_USUAL_RATE = 60.0
_VSYNC_HEADROOM = 1.25  # the cap matters only where waiting for the display does not work


class Frames(Protocol):
    closed: bool

    def quit(self) -> None: ...

    def _advance(self, dt: float, listen: bool = True) -> None: ...

    def _end_frame(self) -> bool: ...

    def _step_while_held(self, dt: float) -> None: ...

    def _idle_seconds(self) -> float: ...


class MainLoop:
    def __init__(self, app: Frames, config: Config, desktop: Desktop | None) -> None:
        self._app = app
        self._config = config
        self._desktop = desktop
        self._woken = threading.Event()
        self._asleep = False
        self._last = 0.0  # when the last frame began

    def wake(self) -> None:
        """End a sleep, from any thread."""
        if not self._woken.is_set():
            self._woken.set()
            if self._desktop and self._asleep:
                self._desktop.interrupt()

    def run(self) -> None:
        with self._quitting_on_terminate(), self._running_while_held():
            for seconds, until_input in self._frames():
                if not until_input:
                    time.sleep(seconds)
                elif self._desktop:
                    self._asleep = True
                    if not self._woken.is_set():
                        self._desktop.wait(seconds, self._woken)
                    self._asleep = False
                else:
                    self._woken.wait(seconds)

    async def run_async(self) -> None:
        import asyncio

        with self._quitting_on_terminate(), self._running_while_held():
            for seconds, until_input in self._frames():
                end = time.perf_counter() + seconds
                nap = self._desktop.poll_seconds if self._desktop else 1 / _USUAL_RATE
                await asyncio.sleep(min(seconds, nap) if until_input else seconds)
                while (
                    until_input and (left := end - time.perf_counter()) > 0 and not self._stirring()
                ):
                    await asyncio.sleep(min(left, nap))  # SDL cannot wake asyncio

    def _stirring(self) -> bool:
        return self._woken.is_set() or bool(self._desktop and self._desktop.has_events())

    def _frames(self) -> Iterator[tuple[float, bool]]:
        """Run frames. Between them, yield how long to wait, and whether input may cut it short."""
        app, slept = self._app, False
        self._last = due = time.perf_counter()
        while not app.closed:
            now = time.perf_counter()
            dt, self._last = min(now - self._last, LONGEST_FRAME), now
            self._woken.clear()
            if slept and self._desktop and self._desktop.has_events():
                app._advance(
                    dt, listen=False
                )  # the sleep came before this input, so it counts first
                dt = 0.0
            app._advance(dt)
            drew = app._end_frame()
            if app.closed:
                return
            idle = app._idle_seconds()
            if slept := idle > 0 and not drew:
                yield min(idle, POLL_SECONDS), True
            else:
                period = self._period(drew)
                due = max(due + period, now + period / 2)  # oversleeping is made up next time
                yield max(0.0, due - time.perf_counter()), False

    @contextmanager
    def _running_while_held(self) -> Iterator[None]:
        """Have frames go on while the user drags or resizes a window."""
        if self._desktop:
            self._desktop.while_held = self._held_frame
        try:
            yield
        finally:
            if self._desktop:
                self._desktop.while_held = None

    def _held_frame(self) -> None:
        now, was_asleep = time.perf_counter(), self._asleep
        if now - self._last >= self._period(drew=True):
            dt, self._last, self._asleep = min(now - self._last, LONGEST_FRAME), now, False
            self._app._step_while_held(dt)
            self._asleep = was_asleep

    def _period(self, drew: bool) -> float:
        """The least time from this frame to the next."""
        rate = self._desktop.refresh_rate() if self._desktop else _USUAL_RATE
        if self._config.max_fps:
            return 1 / self._config.max_fps
        if not (drew and self._desktop):
            return 1 / rate
        return 1 / (rate * _VSYNC_HEADROOM) if self._config.vsync else 0.0

    @contextmanager
    def _quitting_on_terminate(self) -> Iterator[None]:
        """Close cleanly when asked to stop, unless the program has its own plans for that."""
        ours = threading.current_thread() is threading.main_thread()
        ours = ours and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
        if ours:
            signal.signal(signal.SIGTERM, lambda *_: self._app.quit())
        try:
            yield
        finally:
            if ours:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
