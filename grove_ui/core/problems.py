"""Mistakes that only show while a UI runs: failed bindings, handlers that raise, bad files."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from grove_ui.bindings import ExpressionError
from grove_ui.errors import Diagnostic, LayoutError, Position, logger

_MOST_REMEMBERED = 1000


class Problems:
    """What is wrong now. Each is logged once, however many widgets or frames it shows in."""

    def __init__(self, cause: Callable[[], BaseException | None]) -> None:
        self._cause = cause  # of the failure that is being reported
        self.strict = False  # raise instead of logging, as tests want
        self.current: dict[Any, dict[str, str]] = {}  # messages, by element or `for`, and by key
        self.unannounced: dict[tuple[Any, str], BaseException | None] = {}
        self._logged: set[Position] = set()

    def report(
        self, target: Any, key: str, message: str | None, cause: BaseException | None = None
    ) -> None:
        """Note a failure of what `key` says on a widget, or with None that it is well again."""
        if message is None:
            if target in self.current:
                self.current[target].pop(key, None)
                if not self.current[target]:
                    del self.current[target]
        else:
            self.current.setdefault(target, {})[key] = message
            self.unannounced[target, key] = cause or self._cause()

    def clear(self) -> None:
        """Forget what may have been mended by an edit. Bindings report for themselves."""
        self._logged.clear()
        for target, messages in list(self.current.items()):
            for key in [key for key in messages if key.startswith("on_") or key == "type"]:
                self.report(target, key, None)

    def repeat(self) -> None:
        """Announce again the bindings that are still failing."""
        for target, messages in self.current.items():
            keys = (key for key in messages if not key.startswith("on_"))
            self.unannounced.update(((target, key), None) for key in keys)

    def diagnostics(self) -> list[Diagnostic]:
        found = (
            target.position(key).report(message)
            for target, messages in self.current.items()
            for key, message in messages.items()
        )
        return list(dict.fromkeys(found))

    def announce(self) -> None:
        """Log or raise what is new. A binding that has since recovered is not mentioned."""
        pending, self.unannounced = self.unannounced, {}
        for (target, key), cause in pending.items():
            if message := self.current.get(target, {}).get(key):
                position = target.position(key)
                is_programs = key.startswith("on_") and not isinstance(cause, ExpressionError)
                in_handler = cause if is_programs else None  # only then is a traceback of use
                if self.strict:
                    if in_handler is not None:
                        in_handler.add_note(str(position.report(message)))
                        raise in_handler
                    raise LayoutError([position.report(message)]) from cause
                if position not in self._logged and len(self._logged) < _MOST_REMEMBERED:
                    self._logged.add(position)
                    log(position.report(message), in_handler)


def log(problem: object, cause: BaseException | None = None) -> None:
    logger().error("%s", problem, exc_info=cause)
