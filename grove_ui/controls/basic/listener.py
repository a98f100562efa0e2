"""The way for a layout to hear what the program publishes."""

from __future__ import annotations

from grove_ui import HandlerProp, Prop, kinds
from grove_ui.authoring import (
    Control,
    UIContext,
    set_style,
)


class Listener(Control):
    """Unseen. It fires `message`, with `event.value`, whenever its topic is published."""

    type = "listener"
    takes_focus = False

    topic = Prop(kinds.TEXT, "", "The topic that it subscribes to.")
    on_message = HandlerProp("Its topic has a message, which is the `value`.")

    _subscribed: str | None = None

    def sync(self) -> None:
        set_style(self, important=True, display="none")
        self._subscribe(self.topic)

    def unmounted(self) -> None:
        self._subscribe(None)

    def _subscribe(self, topic: str | None) -> None:
        topics, old = self.context.shared(listeners_by_topic), self._subscribed
        if topic == old:
            return
        if old is not None:
            del topics[old][self]
            if not topics[old]:
                del topics[old]
        if topic is not None:
            topics.setdefault(topic, {})[self] = None
        self._subscribed = topic


def listeners_by_topic(context: UIContext) -> dict[str, dict[Listener, None]]:
    """For `context.shared`: the mounted listeners of one UI."""
    return {}
