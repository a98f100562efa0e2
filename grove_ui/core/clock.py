"""A UI's time, and the calls that wait for it."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

Call = Callable[[], object]


class Clock:
    def __init__(self) -> None:
        self.time = 0.0
        self.frame = 0
        self.wake: Call | None = None  # ends the sleep of the program's loop
        self.posted: deque[Call] = deque()
        self.timers: list[list[Any]] = []  # a heap of time, number and function (None if cancelled)
        self._numbers = count()

    def post(self, function: Call) -> None:
        """Call a function in the next update. Safe from any thread."""
        self.posted.append(function)
        if self.wake is not None:
            self.wake()

    def after(self, seconds: float, function: Call) -> Callable[[], None]:
        """Call a function later, without keeping the UI awake. Returns what cancels that."""
        timer = [self.time + seconds, next(self._numbers), function]
        heapq.heappush(self.timers, timer)
        return lambda: timer.__setitem__(2, None)

    @property
    def wait(self) -> float:
        """Seconds until a call is due."""
        if self.posted:
            return 0.0
        while self.timers and self.timers[0][2] is None:
            heapq.heappop(self.timers)
        return max(0.0, self.timers[0][0] - self.time) if self.timers else math.inf

    def due(self) -> Iterator[Call]:
        """The calls to make now. Those that they ask for in turn wait for the next update."""
        posted = [self.posted.popleft() for _ in range(len(self.posted))]
        timers = []
        while self.timers and self.timers[0][0] <= self.time + 1e-9:
            timers.append(heapq.heappop(self.timers))
        yield from posted
        yield from (timer[2] for timer in timers if timer[2] is not None)
