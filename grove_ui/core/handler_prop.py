"""`widget.on_click = function`, as a file would write it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any


class HandlerProp:
    """Assigning replaces what was assigned before, and leaves other handlers alone."""

    __slots__ = ("event", "name")

    def __init__(self, event: str) -> None:
        self.event, self.name = event, f"on_{event}"

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        return self if widget is None else vars(widget).get(self.name)

    def __set__(self, widget: Any, function: Callable[..., Any] | None) -> None:
        if function is not None and not callable(function):
            raise TypeError(f"{self.name} takes a function or None, not {function!r}")
        if old := self.__get__(widget):
            widget.off(self.event, old)
        vars(widget)[self.name] = function
        if function is not None:
            widget.on(self.event, function)


def add_handler_props(cls: type, events: Iterable[str]) -> None:
    for event in events:
        if not hasattr(cls, f"on_{event}"):
            setattr(cls, f"on_{event}", HandlerProp(event))
