"""What a widget hears about."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.bindings.values import explain
from grove_ui.core import components

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

COMMON_EVENTS = (
    "click", "double_click", "right_click", "press", "release", "pointer_move", "pointer_enter",
    "pointer_leave", "wheel", "key", "focus", "blur", "back", "drag_start", "drag_end", "drop",
    "animation_end",
)  # fmt: skip


# For widget classes, and so not offered to layouts. input/router.py says what each means.
CLASS_EVENTS = (
    "accept", "cancel", "chord", "composition", "dismiss", "edge", "navigate", "pad", "page", "pan",
    "pan_end", "pan_start", "reveal", "text",
)  # fmt: skip
# A popup is not drawn inside its parent, so it does not scroll or page it.
_LOCAL = frozenset(["wheel", "pan_start", "reveal", "page"])


class Event:
    """Something that happened to `target`. Fields that its kind does not use keep their default."""

    value: Any = None
    x = y = 0.0  # the pointer, in window coordinates
    dx = dy = 0.0
    button = ""
    clicks = 0
    width = height = framebuffer = 0  # of a viewport
    key = ""
    text = ""
    modifiers: frozenset[str] = frozenset()
    device: Any = None
    repeat = False  # a key or a button that is being held
    caret = length = 0  # of a composition
    related: Widget | None = None  # the other end of a move of focus
    tap = True  # whether a press may still become a click
    stopped = False
    layer: int | None = None  # which of the target's nested components sent it

    def __init__(self, name: str, target: Widget, **details: Any) -> None:
        self.name = name
        self.target = target
        self.current = target  # the widget that it has bubbled to
        self.__dict__.update(details)

    def stop(self) -> None:
        """Keep the event from bubbling further."""
        self.stopped = True

    def __repr__(self) -> str:
        return f"<Event {self.name} on {self.target!r}>"


def dispatch(event: Event, bubble: bool = True) -> bool:
    """Offer an event to its target, then to each ancestor, until it is stopped.

    At each widget the user's handlers run first, and then its `handle_<name>` method. Returns
    whether a handler of the user's ran or the event was stopped.
    """
    heard = False
    path = [event.target, *event.target.ancestors()] if bubble else [event.target]
    method = f"handle_{event.name}"
    tree = event.target.tree
    tree.cue(event.name)
    if tree.on_event is not None:
        tree.on_event(event)
    for widget in path:  # fixed beforehand: a handler may remove any of them
        event.current = widget
        heard |= components.run_handlers(widget, event)
        if widget.is_mounted and (behaviour := getattr(widget, method, None)):
            try:
                behaviour(event)
            except Exception as error:  # a class of the program's is no more trusted than a handler
                widget.tree.problems.report(widget, f"on_{event.name}", explain(error), error)
        if event.stopped:
            return True
        if widget.top_layer and (event.name in _LOCAL or (widget.is_modal and event.device)):
            break
    return heard
