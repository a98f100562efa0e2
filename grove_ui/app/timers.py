"""Calls that wait for the app's clock, which is the sum of its frames' `dt`."""

import heapq
import math
from collections.abc import Callable
from itertools import count


class Timer:
    """A call that is waiting. `active` turns false once it is cancelled or has finished."""

    __slots__ = ("active", "callback", "period")

    def __init__(self, callback: Callable[[], object], period: float | None) -> None:
        self.callback = callback
        self.period = period
        self.active = True

    def cancel(self) -> None:
        self.active = False


class Timers:
    def __init__(self, carry_on: Callable[[object], None]) -> None:
        self._carry_on = carry_on  # with what each callback returns
        self._now = 0.0
        self._queue: list[tuple[float, int, Timer]] = []
        self._order = count()

    def add(self, seconds: float, callback: Callable[[], object], repeat: bool) -> Timer:
        if not 0 <= seconds < math.inf or (repeat and not seconds):
            raise ValueError(f"a timer needs a positive number of seconds, not {seconds}")
        timer = Timer(callback, seconds if repeat else None)
        heapq.heappush(self._queue, (self._now + seconds, next(self._order), timer))
        return timer

    @property
    def until_next(self) -> float:
        return self._queue[0][0] - self._now if self._queue else math.inf

    def advance(self, dt: float) -> None:
        """Make the calls that are due. Those that they add wait for the next frame."""
        self._now += dt
        queue, newest = self._queue, next(self._order)
        while queue and queue[0][0] <= self._now + 1e-9 and queue[0][1] < newest:
            due, _, timer = heapq.heappop(queue)
            if not timer.active:
                continue
            if timer.period is None:
                timer.active = False
            else:  # it keeps its beat, and skips the beats that a long frame covered
                missed = max(0.0, self._now - due + 1e-9) // timer.period
                due += (missed + 1) * timer.period
                heapq.heappush(queue, (due, next(self._order), timer))
            self._carry_on(timer.callback())
