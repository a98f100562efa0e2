"""One playing of an animation or a transition."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from enum import IntEnum

from grove_ui.motion.tracks import KeyframeTrack
from grove_ui.style.sheets import Keyframes
from grove_ui.style.types import Animation

_SLACK = 1e-9  # the tree's timers may fire this early


class Cause(IntEnum):
    """What started a run. Where two animate one longhand, the greater is seen."""

    TRANSITION = 0
    ANIMATION = 1
    ENTER = 2
    PROGRAM = 3
    EXIT = 4


class Run:
    is_over = False  # its end has been announced
    is_still = False  # with reduced motion, it lasts as long but does not move
    paused_at: float | None = None
    keyframes: Keyframes | None = None  # None for a run from one value straight to another
    on_end: Callable[[bool], object] | None = None  # told whether it got to its end
    cancel_timer: Callable[[], object] | None = None

    def __init__(
        self, cause: Cause, timing: Animation, tracks: Sequence[KeyframeTrack], now: float
    ):
        self.cause = cause
        self.tracks = tracks
        self._created = now
        self.retime(timing)

    def retime(self, timing: Animation) -> None:
        self.timing, duration = timing, timing.duration
        self.start = self._created + timing.delay
        self.end = self.start + (duration and duration * timing.iterations)
        # The seconds after which it repeats exactly.
        self.period = duration * (2 if timing.direction.startswith("alternate") else 1)

    def clock(self, now: float) -> float:
        return now if self.paused_at is None else self.paused_at

    def is_waiting(self, now: float) -> bool:
        return not self.is_over and self.clock(now) + _SLACK < self.start

    def has_ended(self, now: float) -> bool:
        return self.is_over or self.clock(now) + _SLACK >= self.end

    def is_seen(self, now: float) -> bool:
        if self.is_waiting(now):
            return not self.is_still and self.timing.fill in ("backwards", "both")
        if self.has_ended(now):
            return self.timing.fill in ("forwards", "both")
        return not self.is_still

    def next_change(self, now: float) -> float:
        """When it starts or ends; infinite if it will do neither."""
        if self.is_over or self.paused_at is not None:
            return math.inf
        return self.start if self.is_waiting(now) else self.end

    def set_paused(self, paused: bool, now: float) -> None:
        if paused:
            self.paused_at = self.clock(now)
        elif self.paused_at is not None:
            self._created += now - self.paused_at
            self.paused_at = None
            self.retime(self.timing)

    def rewind(self, now: float) -> None:
        self._created, self.is_over = now, False
        self.retime(self.timing)
        if self.paused_at is not None:
            self.paused_at = now

    def progress(self, now: float) -> float:
        """The place among the keyframes, from 0 to 1."""
        timing = self.timing
        if self.has_ended(now):
            count = 1.0 if timing.iterations == math.inf else timing.iterations
            lap = max(0, math.ceil(count) - 1)
        else:
            count = (
                0.0 if self.is_waiting(now) else (self.clock(now) - self.start) / timing.duration
            )
            lap = max(0, math.floor(count))
        is_back = timing.direction.endswith("reverse")
        if timing.direction.startswith("alternate") and lap % 2:
            is_back = not is_back
        along = max(0.0, count - lap)
        return 1 - along if is_back else along
