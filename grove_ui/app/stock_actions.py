"""The actions that an app gives every layout. A program's own of the same name replace them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from grove_ui.bindings.budget import SLOW_ACTION, SMALL_ACTION
from grove_ui.bindings.calls import StockAction
from grove_ui.core.widget import element_of

if TYPE_CHECKING:
    from grove_ui.app.window import Window
    from grove_ui.core.event import Event


def standard(app: Any) -> dict[str, Callable[..., Any]]:
    """Each acts on the window that the event came from, and finds files beside its layout."""

    def window_of(event: Event) -> Window:
        tree = element_of(event.current).tree
        windows: list[Window] = app.windows
        holders = (w for w in windows if any(ui.tree is tree for ui in w.screens))
        return next(holders, None) or cast("Window", app.window)

    def file(name: str, event: Event) -> str:
        element = element_of(event.current)
        return element.tree.assets.resolve(name, element.template.folder)

    def push(path: str, modal: bool = False, transition: str = "fade", *, event: Event) -> None:
        window_of(event).screens.push(file(path, event), modal, transition)

    def replace(
        path: str, modal: bool | None = None, transition: str = "fade", *, event: Event
    ) -> None:
        window_of(event).screens.replace(file(path, event), modal, transition)

    def pop(transition: str | None = None, *, event: Event) -> None:
        window_of(event).screens.pop(transition)

    def publish(topic: str, value: Any = None) -> None:
        app.topics.publish(topic, value)

    def play_sound(path: str, volume: float = 1.0, *, event: Event) -> None:
        app.sound.play(file(path, event), volume)

    def quit(*, event: Event) -> None:
        window_of(event).close()

    return {
        "push": StockAction(push, SLOW_ACTION),
        "replace": StockAction(replace, SLOW_ACTION),
        "pop": StockAction(pop, 0),
        "publish": StockAction(publish, 0),  # its listeners are counted
        "play_sound": StockAction(play_sound, SMALL_ACTION),
        "quit": StockAction(quit, 0),
    }
