"""The way for a layout to hear what the program publishes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.style.kinds import TEXT

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


class Listener(Widget):
    """Unseen. It fires `message`, with `event.value`, whenever its topic is published."""

    topic = Prop(TEXT, "", "The topic that it subscribes to.")
    events = ("message",)

    _subscribed: str | None = None

    def mounted(self) -> None:
        self.display = "none"
        self._subscribe(self.topic)

    def changed(self, name: str) -> None:
        self._subscribe(self.topic)

    def unmounted(self) -> None:
        self._subscribe(None)

    def _subscribe(self, topic: str | None) -> None:
        topics, old = self.tree.service(_listeners), self._subscribed
        if topic == old:
            return
        if old is not None:
            del topics[old][self]
            if not topics[old]:
                del topics[old]
        if topic is not None:
            topics.setdefault(topic, {})[self] = None
        self._subscribed = topic


def _listeners(tree: Tree) -> dict[str, dict[Listener, None]]:
    return {}


def deliver(tree: Tree, topic: str, value: Any) -> None:
    listeners, allowance = tree.service(_listeners).get(topic, ()), tree.reactor.allowance
    if allowance.is_in_handler:
        allowance.spend(len(listeners))
    for listener in list(listeners):
        if listener.is_mounted and listener.topic == topic:
            listener.emit("message", value)
