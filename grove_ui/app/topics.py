"""Messages by topic, between a game and its layouts, with neither knowing the other."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from threading import get_ident
from typing import TYPE_CHECKING, Any, TypeVar, overload

from grove_ui.authoring import UIContext
from grove_ui.bindings.values import unwrap
from grove_ui.controls.basic.listener import listeners_by_topic

if TYPE_CHECKING:
    from grove_ui.ui import UI

Subscriber = TypeVar("Subscriber", bound=Callable[[Any], object])


class Topics:
    """Subscribers are functions, and the `listener` widgets of `uis()`: by default, of `ui`."""

    def __init__(self, ui: UI, uis: Callable[[], Iterable[UI]] | None = None) -> None:
        self._ui = ui
        self._uis = uis or (lambda: [ui])
        self._subscribers: dict[str, tuple[Callable[[Any], object], ...]] = {}

    @overload
    def subscribe(self, topic: str) -> Callable[[Subscriber], Subscriber]: ...
    @overload
    def subscribe(self, topic: str, subscriber: Subscriber) -> Subscriber: ...
    def subscribe(self, topic: str, subscriber: Any = None) -> Any:
        """Call `subscriber(value)` for each message. It also works as a decorator."""
        if subscriber is None:
            return partial(self.subscribe, topic)
        self._subscribers[topic] = (*self._subscribers.get(topic, ()), subscriber)
        return subscriber

    def unsubscribe(self, topic: str, subscriber: Callable[[Any], object]) -> None:
        if rest := tuple(s for s in self._subscribers.pop(topic, ()) if s != subscriber):
            self._subscribers[topic] = rest

    def publish(self, topic: str, value: Any = None) -> None:
        """Deliver a message now or, from another thread, in the next frame."""
        if get_ident() != self._ui.tree.thread:
            self._ui.post(partial(self.publish, topic, value))
            return
        for subscriber in self._subscribers.get(topic, ()):
            # As actions do, they get the object behind a read-only view.
            self._ui.tree.carry_on(subscriber(unwrap(value)))
        for ui in self._uis():
            _deliver(ui, topic, value)


def _deliver(ui: UI, topic: str, value: Any) -> None:
    listeners = ui.tree.service(UIContext).shared(listeners_by_topic).get(topic, ())
    allowance = ui.tree.reactor.budget
    if allowance.is_in_handler:
        allowance.spend(len(listeners))
    for listener in list(listeners):
        if listener.is_mounted and listener.topic == topic:
            listener.emit("message", value)
