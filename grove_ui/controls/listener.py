"""The way for a layout to hear what the program publishes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.style.kinds import TEXT
from grove_ui.tree.prop import Prop
from grove_ui.tree.widget import Widget

if TYPE_CHECKING:
    from grove_ui.tree.tree import Tree


class Listener(Widget):
    """Unseen. It fires `message`, with `event.value`, whenever its topic is published."""

    topic = Prop(TEXT, "", "The topic that it subscribes to.")
    events = ("message",)

    def mounted(self) -> None:
        self.display = "none"
        self.tree.service(_listeners)[self] = None

    def unmounted(self) -> None:
        del self.tree.service(_listeners)[self]


def _listeners(tree: Tree) -> dict[Listener, None]:
    return {}


def deliver(tree: Tree, topic: str, value: Any) -> None:
    for listener in list(tree.service(_listeners)):
        if listener.is_mounted and listener.topic == topic:
            listener.emit("message", value)
