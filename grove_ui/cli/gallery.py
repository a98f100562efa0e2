"""The actions of the gallery in layouts/gallery/."""

from typing import Any

from grove_ui.core.event import Event
from grove_ui.ui import UI


class Gallery:
    """Give one to `ui.bind`."""

    def __init__(self, ui: UI) -> None:
        self._ui = ui

    def hello(self) -> None:
        self._ui.state.greetings += 1
        self._ui.toast("This came from an action in Python.", title="Hello!", tone="success")

    def reduce_motion(self, reduced: bool) -> None:
        self._ui.reduced_motion = reduced

    def hold_pointer(self, event: Event) -> None:
        event.stop()

    def swap(self, items: list[Any], first: int, second: int) -> None:
        items[first], items[second] = items[second], items[first]

    def append(self, items: list[Any], item: Any) -> None:
        items.append(item)

    def discard(self, items: list[Any], item: Any) -> None:
        items.remove(item)
