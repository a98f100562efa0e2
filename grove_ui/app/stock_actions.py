"""The actions that an app adds to those of screens. A program's own replace them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.budget import SMALL_ACTION
from grove_ui.bindings.calls import StockAction
from grove_ui.hosts.screens import beside_layout

if TYPE_CHECKING:
    from grove_ui.core.event import Event


def standard(app: Any) -> dict[str, Callable[..., Any]]:
    def publish(topic: str, value: Any = None) -> None:
        app.topics.publish(topic, value)

    def play_sound(path: str, volume: float = 1.0, *, event: Event) -> None:
        app.sound.play(beside_layout(path, event), volume)

    return {
        "publish": StockAction(publish, 0),  # its listeners are counted
        "play_sound": StockAction(play_sound, SMALL_ACTION),
    }
