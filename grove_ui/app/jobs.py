"""Work on other threads, whose progress and results arrive on the UI's."""

import logging
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

Post = Callable[[Callable[[], object]], None]
Listener = Callable[[Any], object]


class Listeners(NamedTuple):
    done: Listener | None
    progress: Listener | None
    error: Listener | None


class Job:
    """Its attributes change only on the UI's thread, so a layout may bind to them."""

    def __init__(self, post: Post, listeners: Listeners) -> None:
        self.progress: Any = 0.0
        self.result: Any = None
        self.error: Exception | None = None
        self.done = False
        self.cancelled = False
        self._post = post
        self._listeners = listeners
        self._latest: Any = 0.0
        self._announced = False

    def cancel(self) -> None:
        """Hear no more of it. It stops at its next `yield`, or never starts."""
        self.cancelled = not self.done

    def _work(self, function: Callable[[], Any]) -> None:
        if self.cancelled:
            return
        try:
            result = function()
            if isinstance(result, Generator):
                result = self._follow(result)
        except Exception as error:
            self._post(partial(self._fail, error))
        else:
            self._post(partial(self._succeed, result))

    def _follow(self, steps: Generator[Any, None, Any]) -> Any:
        try:
            while not self.cancelled:
                self._latest = next(steps)
                if not self._announced:  # a quick worker must not flood a slow frame
                    self._announced = True
                    self._post(self._report)
        except StopIteration as end:
            return end.value
        steps.close()
        return None

    def _report(self) -> None:
        self._announced = False
        if not self.cancelled:
            self.progress = self._latest
            if self._listeners.progress:
                self._listeners.progress(self.progress)

    def _succeed(self, result: Any) -> None:
        if not self.cancelled:
            self.result, self.done = result, True
            if self._listeners.done:
                self._listeners.done(result)

    def _fail(self, error: Exception) -> None:
        if not self.cancelled:
            self.error, self.done = error, True
            if self._listeners.error:
                self._listeners.error(error)
            else:
                logging.getLogger("grove_ui").error("a job failed", exc_info=error)


class Jobs:
    """A pool of threads. In a host, make one with `Jobs(ui.post)`."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._pool = ThreadPoolExecutor(thread_name_prefix="grove-ui-job")
        self._unfinished: set[Job] = set()

    def start(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        on_done: Listener | None = None,
        on_progress: Listener | None = None,
        on_error: Listener | None = None,
    ) -> Job:
        """Call `function` on another thread. If it is a generator, what it yields is progress."""
        job = Job(self._post, Listeners(on_done, on_progress, on_error))
        self._unfinished.add(job)
        future = self._pool.submit(job._work, partial(function, *arguments))
        future.add_done_callback(lambda _: self._unfinished.discard(job))
        return job

    def close(self) -> None:
        """Cancel every job, without waiting for those that are running."""
        for job in self._unfinished.copy():
            job.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)
