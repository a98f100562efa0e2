"""Questions that input asks about a widget."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from grove_ui.core.components import layers
from grove_ui.core.event import Event, dispatch

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


def listens(widget: Widget, events: Collection[str]) -> bool:
    """Whether the user handles any of these events on it."""
    if widget._listeners and not widget._listeners.keys().isdisjoint(events):
        return True
    for template, _ in layers(widget):  # Tab asks this of every widget
        if template.handlers and not template.handlers.keys().isdisjoint(events):
            return True
    return False


def is_usable(widget: Widget) -> bool:
    return widget.is_shown and widget.is_enabled


def is_draggable(widget: Widget) -> bool:
    return widget.own_props.get("drag") is not None


def can_focus(widget: Widget) -> bool:
    """Controls take focus, and so does whatever else a pad must reach to click or drag."""
    chosen: bool | None = widget.own_props.get("focusable")
    if chosen is not None:
        return chosen
    if getattr(widget, "takes_focus", False) or is_draggable(widget):
        return True
    is_frame = widget.parent is None or widget.top_layer
    return not is_frame and listens(widget, ("click", "drop"))


def chain(widget: Widget | None) -> list[Widget]:
    """A widget and its ancestors, as far as the root or the popup that it is in."""
    links = []
    while widget is not None:
        links.append(widget)
        widget = None if widget.top_layer else widget.parent
    return links


def first_enabled(widget: Widget | None) -> Widget | None:
    return next((link for link in chain(widget) if link.is_enabled), None)


def centre(rect: Sequence[float]) -> tuple[float, float]:
    return rect[0] + rect[2] / 2, rect[1] + rect[3] / 2


def is_within(widget: Widget | None, ancestor: Widget) -> bool:
    return widget is not None and (widget is ancestor or ancestor in widget.ancestors())


def move_state(name: str, old: Iterable[Widget], new: list[Widget]) -> None:
    for widget in old:
        if widget not in new:
            widget.set_state(name, False)
    for widget in new:
        widget.set_state(name, True)


def send(name: str, target: Widget, bubble: bool = True, **details: Any) -> Event:
    """Dispatch an event, and return it so that the caller can see who stopped it."""
    event = Event(name, target, **details)
    dispatch(event, bubble)
    return event


def click(widget: Widget, device: str, button: str = "left") -> bool:
    """Click the middle of a widget, on behalf of a device that does not point."""
    (x, y), name = centre(widget.bounds), "click" if button == "left" else "right_click"
    return widget.emit(name, None, True, x=x, y=y, button=button, clicks=1, device=device)
