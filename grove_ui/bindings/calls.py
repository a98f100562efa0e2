"""Calls to the program's actions, `async def` ones included."""

import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.values import ExpressionError

if TYPE_CHECKING:
    import asyncio

# A finished sleep takes one turn of the loop to wake its future and another to resume its task.
_TURNS_PER_FRAME = 4


class StockAction:
    """One of the toolkit's own actions. It gets read-only views as they are, and has a `cost`.

    That is in runs of a handler, so that a layout cannot call a slow one without end.
    """

    def __init__(self, function: Callable[..., Any], cost: int) -> None:
        self.__wrapped__, self.cost = function, cost  # which gives it the function's signature

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.__wrapped__(*arguments, **keywords)


def public_methods(owner: object) -> dict[str, Callable[..., Any]]:
    """The public methods of an object, or the functions of a module. No property is run."""
    import inspect

    def is_borrowed(member: Any) -> bool:
        """`from os import remove` must not hand that to every layout."""
        if not (inspect.ismodule(owner) and inspect.isroutine(member)) or inspect.ismethod(member):
            return False
        home = getattr(member, "__module__", None) or ""
        return home.partition(".")[0] != owner.__name__.partition(".")[0]

    return {
        name: getattr(owner, name)
        for name, member in inspect.getmembers_static(owner)
        if not name.startswith("_")
        and (callable(member) or isinstance(member, classmethod))
        and not (isinstance(member, type) or is_borrowed(member))
    }


def call_action(
    name: str,
    action: Callable[..., Any],
    arguments: list[Any],
    keywords: dict[str, Any],
    event: object,
) -> Any:
    """Call an action, with `event` too if it has a parameter of that name left to fill."""
    import inspect

    try:
        signature = inspect.signature(action)
    except ValueError:  # some built-ins have none
        return action(*arguments, **keywords)
    parameter = signature.parameters.get("event")
    if parameter is not None and "event" not in keywords:
        positional = [p for p in signature.parameters.values() if p.kind < p.VAR_POSITIONAL]
        required = [p for p in positional if p.default is p.empty and p.name not in keywords]
        if parameter in positional[: len(arguments) + 1]:
            place = positional.index(parameter)
            if place == len(arguments) or len(arguments) < len(required):
                arguments.insert(place, event)
        else:
            keywords["event"] = event
    try:
        signature.bind(*arguments, **keywords)
    except TypeError as error:
        advice = "" if parameter or arguments else "; a parameter named 'event' gets the event"
        raise ExpressionError(
            f"cannot call the action {name}{signature}: {error}{advice}"
        ) from None
    return action(*arguments, **keywords)


def call_listener(listener: Callable[..., Any], event: object) -> Any:
    """A listener has no other arguments, so its one parameter is the event, whatever its name."""
    import inspect

    try:
        inspect.signature(listener).bind()
    except TypeError:
        if "event" not in inspect.signature(listener).parameters:
            return listener(event)
    except ValueError:  # some built-ins have no signature
        pass
    return call_action(getattr(listener, "__name__", ""), listener, [], {}, event)


class Tasks:
    """Runs `async def` actions on the program's asyncio loop, or else on one stepped by frames."""

    def __init__(self) -> None:
        self.running: dict[asyncio.Future[Any], Callable[[BaseException], None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._clock = 0.0
        self._stepped_at = 0.0

    def start(self, work: Awaitable[Any], on_failure: Callable[[BaseException], None]) -> None:
        import asyncio

        if not self.running:
            self._stepped_at = time.monotonic()
        loop = _running_loop() or self._own_loop()
        self.running[asyncio.ensure_future(work, loop=loop)] = on_failure

    def _own_loop(self) -> "asyncio.AbstractEventLoop":
        import asyncio

        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            self._loop.time = lambda: self._clock  # type: ignore[method-assign]
        return self._loop

    def step(self, seconds: float) -> None:
        """Let the tasks run, and report those that failed."""
        self._turn()  # a task starts its first sleep at the time when it was called
        # Sleeps follow the frame's time, so a manual clock drives them, but never lag real time.
        now = time.monotonic()
        self._clock += max(seconds, now - self._stepped_at)
        self._stepped_at = now
        for _ in range(_TURNS_PER_FRAME):
            self._turn()
        for task in [task for task in self.running if task.done()]:
            on_failure = self.running.pop(task)
            if not task.cancelled() and (error := task.exception()):
                on_failure(error)

    def _turn(self) -> None:
        if self._loop is not None and _running_loop() is None:
            self._loop.call_soon(self._loop.stop)
            self._loop.run_forever()

    def close(self) -> None:
        for task in self.running:
            if not task.get_loop().is_closed():
                task.cancel()
        self.running.clear()
        if self._loop is not None and not self._loop.is_running():
            for _ in range(_TURNS_PER_FRAME):
                self._turn()
            self._loop.close()
            self._loop = None


def _running_loop() -> "asyncio.AbstractEventLoop | None":
    import asyncio

    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
