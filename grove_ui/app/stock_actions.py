"""The actions that an app adds to those of screens. A program's own replace them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.budget import SMALL_ACTION
from grove_ui.bindings.calls import StockAction
from grove_ui.hosts.screens import beside_layout, screens_of

if TYPE_CHECKING:
    from grove_ui.core.event import Event


def standard(app: Any) -> dict[str, Callable[..., Any]]:
    """Each acts on the window that the event came from, and finds files beside its layout."""

    def publish(topic: str, value: Any = None) -> None:
        app.topics.publish(topic, value)

    def play_sound(path: str, volume: float = 1.0, *, event: Event) -> None:
        app.sound.play(beside_layout(path, event), volume)

    def quit(*, event: Event) -> None:
        screens = screens_of(event)
        window = next((each for each in app.windows if each.screens is screens), app.window)
        window.surface.ask_to_close()

    return {
        "publish": StockAction(publish, 0),  # its listeners are counted
        "play_sound": StockAction(play_sound, SMALL_ACTION),
        "quit": StockAction(quit, 0),
    }
