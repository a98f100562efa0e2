"""Work that is done off the frame, and budgets of time for what is not."""

import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain

from grove_ui.scene.atlas import Pixels

_IDLE_SECONDS = 5.0


class TimeBudget:
    """Seconds that many pieces of work share. The last piece may overdraw it."""

    def __init__(self, most: float) -> None:
        self.most = self.left = most

    def grant(self, seconds: float) -> None:
        self.left = min(self.most, self.left + seconds)

    def spend(self, seconds: float) -> None:
        self.left -= seconds

    def refill(self) -> None:
        self.left = self.most

    @contextmanager
    def spending(self, clock: Callable[[], float]) -> Iterator[None]:
        start = clock()
        try:
            yield
        finally:
            self.spend(clock() - start)


class PixelJob:
    """Pixels that are being made. If nothing refers to it when its turn comes, it is dropped."""

    def __init__(self, work: Callable[[], Pixels]) -> None:
        self._work = work
        self.pixels: Pixels | None = None
        self.error: str | None = None
        self.done = threading.Event()
        self.listeners: list[Callable[[], object]] = []  # called on the thread that runs it

    def run(self) -> None:
        try:
            self.pixels = self._work()
        except ValueError as error:
            self.error = str(error)
        except Exception as error:  # such as MemoryError; whoever waits must hear of it
            self.error = f"cannot use the image: {error!r}"
        self.done.set()
        while self.listeners:
            self.listeners.pop()()


class Worker:
    """Runs jobs in order on a thread, which ends when it has had nothing to do for a while."""

    def __init__(self, on_end: Callable[[], None] = lambda: None) -> None:
        self._on_end = on_end
        self._queue: deque[weakref.ref[PixelJob]] = deque()
        self._condition = threading.Condition()
        self._thread: threading.Thread | None = None
        self._running: weakref.ref[PixelJob] | None = None
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        with self._condition:
            jobs = (each() for each in chain([self._running], self._queue) if each)
            return any(job and not job.done.is_set() for job in jobs)

    def submit(self, job: PixelJob) -> None:
        with self._condition:
            self._queue.append(weakref.ref(job))
            self._is_closed = False
            self._condition.notify()
            if not (self._thread and self._thread.is_alive()):  # a fork leaves threads behind
                self._thread = threading.Thread(target=self._run, name="grove-ui-pictures")
                self._thread.daemon = True
                self._thread.start()

    def close(self) -> None:
        """End the thread as soon as it is idle. A later job starts another."""
        with self._condition:
            self._is_closed, thread = True, self._thread
            self._condition.notify()
        if thread and not self.is_busy:
            thread.join()

    def _run(self) -> None:
        while job := self._next():
            job.run()
            del job

    def _next(self) -> PixelJob | None:
        with self._condition:
            while self._condition.wait_for(lambda: self._queue or self._is_closed, _IDLE_SECONDS):
                if not self._queue:
                    break
                self._running = self._queue.popleft()
                if job := self._running():
                    return job
            self._thread = None
            self._on_end()
            return None
