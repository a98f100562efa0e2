"""Work on other threads, whose progress and results arrive on the UI's."""

import logging
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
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

    _future: Future[Any]

    def __init__(self, post: Post, listeners: Listeners) -> None:
        self.progress: Any = 0.0
        self.result: Any = None
        self.error: BaseException | None = None
        self.done = False
        self.cancelled = False
        self._post = post
        self._listeners = listeners
        self._latest: Any = 0.0
        self._announced = False

    def cancel(self) -> None:
        """Hear no more of it. It never starts, or stops at its next `yield`; then it is `done`."""
        if not self.done:
            self.cancelled = True
            self._future.cancel()

    def _work(self, function: Callable[[], Any]) -> Any:
        result = function()
        if isinstance(result, Coroutine):
            import asyncio

            return asyncio.run(result)
        return self._follow(result) if isinstance(result, Generator) else result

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

    # These two are posted. They return what the listener does, in case it is an `async def`.

    def _report(self) -> object:
        self._announced = False
        if self.cancelled:
            return None
        self.progress = self._latest
        return self._listeners.progress and self._listeners.progress(self.progress)

    def _finish(self) -> object:
        self.done, listeners = True, self._listeners
        if self.cancelled:
            return None
        self.error = self._future.exception()
        if self.error is None:
            self.result = self._future.result()
            return listeners.done and listeners.done(self.result)
        if listeners.error:
            return listeners.error(self.error)
        logging.getLogger("grove_ui").error("a job failed", exc_info=self.error)
        return None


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
        job._future = self._pool.submit(job._work, partial(function, *arguments))
        self._unfinished.add(job)
        job._future.add_done_callback(lambda _: self._post(partial(self._finish, job)))
        return job

    def _finish(self, job: Job) -> object:
        self._unfinished.discard(job)
        return job._finish()

    def close(self) -> None:
        """Cancel every job, without waiting for those that are running."""
        for job in self._unfinished.copy():
            job.cancel()
            job.done = True  # there may be no further frame to say so
        self._pool.shutdown(wait=False, cancel_futures=True)
