"""`widget.on_click = function`, as a file would write it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Self, overload

from grove_ui.core.event import Event

Listener = Callable[[Event], object] | Callable[[], object]


class HandlerProp:
    """An event that a widget class declares: `on_empty = HandlerProp("It has run dry.")`.

    Assigning a function replaces the one assigned before, and leaves other handlers alone.
    """

    __slots__ = ("doc", "event", "name")

    def __init__(self, doc: str = "", event: str = "") -> None:
        self.doc, self.event, self.name = doc, event, f"on_{event}"

    def __set_name__(self, owner: Any, name: str) -> None:
        if not name.startswith("on_"):
            raise TypeError(f"an event is declared as 'on_{name}', not as '{name}'")
        self.event, self.name = name.removeprefix("on_"), name
        owner.events = (*vars(owner).get("events", ()), self.event)

    @overload
    def __get__(self, widget: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, widget: object, owner: type | None = None) -> Listener | None: ...
    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        return self if widget is None else vars(widget).get(self.name)

    def __set__(self, widget: Any, function: Listener | None) -> None:
        if function is not None and not callable(function):
            raise TypeError(f"{self.name} takes a function or None, not {function!r}")
        if old := vars(widget).get(self.name):
            widget.off(self.event, old)
        vars(widget)[self.name] = function
        if function is not None:
            widget.on(self.event, function)


def add_handler_props(cls: type, events: Iterable[str]) -> None:
    for event in events:
        if not hasattr(cls, f"on_{event}"):
            setattr(cls, f"on_{event}", HandlerProp(event=event))
