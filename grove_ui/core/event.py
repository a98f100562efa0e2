"""What a widget hears about, and how it gets there."""

from typing import Any

from grove_ui.bindings.values import explain
from grove_ui.core.sealing import is_shut_out, seal_around
from grove_ui.core.tree import Element, Tree

COMMON_EVENTS = (
    "click", "double_click", "right_click", "press", "release", "pointer_move", "pointer_enter",
    "pointer_leave", "wheel", "key", "focus", "blur", "back", "drag_start", "drag_end", "drop",
    "animation_end", "stick", "file_drop",
)  # fmt: skip
# For widget classes, and so not offered to layouts. docs/authoring.md says what each means.
CLASS_EVENTS = (
    "accept", "cancel", "carry", "chord", "composition", "dismiss", "drag_over", "edge", "navigate",
    "pad", "page", "pan", "pan_end", "pan_start", "pinch", "put", "reveal", "text",
)  # fmt: skip
# An overlay is not drawn inside its parent, so it does not scroll or page it.
_LOCAL = frozenset(["wheel", "pan_start", "reveal", "page", "stick"])
_CUES = frozenset(["click", "hover", "focus", "change", "open", "close", "back"])


class Event:
    """Something that happened to the widget `target`.

    Fields that its kind does not use keep their default.
    """

    value: Any = None
    old_value: Any = None  # before the edit that a `commit` ends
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
    repeats = False  # set by a handler of `pad`, to hear of the button again while it is held
    seconds = 0.0  # since the last `stick`
    panner: Any = None  # set by a handler of `press`: the widget that the mouse pans if it drags
    drags: Any = None  # set by a handler of `press`: a widget and its payload, if it moves
    caret = length = 0  # of a composition
    related: Any = None  # the widget at the other end of a move of focus, or of a drag
    tap = True  # whether a press may still become a click
    stopped = False
    layer: int | None = None  # which of the target's nested components sent it

    # These have no default: only the events of the widgets named have them.
    source: Any  # where a drag began
    renderer: Any  # of a canvas
    item: Any  # of a list, a table or a tree
    index: int
    descending: bool
    move: Any  # where a payload was dropped among rows
    field: str | int  # of a table's cell
    refuse: Any  # of a request: a function that takes the reason, if there is one
    is_accepted: bool  # of `drag_over`: whether the widget's own `on_drop` would take the payload

    def __init__(self, name: str, target: Any, **details: Any) -> None:
        self.name = name
        self.target = target
        self.current = target  # the widget that it has bubbled to
        self.__dict__.update(details)

    def stop(self) -> None:
        """Keep the event from bubbling further."""
        self.stopped = True

    def __repr__(self) -> str:
        return f"<Event {self.name} on {self.target!r}>"


def emit(
    target: Element, name: str, value: Any = None, bubble: bool = False, **details: Any
) -> bool:
    """Send an event. Returns whether a handler of the user's ran, or the event was stopped."""
    link: Element | None = target
    while link is not None and not _may_hear(link, name):
        link = link.parent if bubble else None
    if link is None:  # as for most scrolls, motions of the pointer and ends of animations
        return False
    return _dispatch(_event(name, target, value=value, **details), target, bubble)


def send(name: str, target: Element, bubble: bool = True, **details: Any) -> Event:
    """Send an event, and return it so that the caller can see who stopped it."""
    event = _event(name, target, **details)
    _dispatch(event, target, bubble)
    return event


def cue(tree: Tree, name: str) -> None:
    """Announce a moment that the theme may have a sound for."""
    if tree.on_cue is not None and name in _CUES:
        tree.on_cue(name, tree.theme.sounds.get(name))


def _may_hear(element: Element, name: str) -> bool:
    if not element.is_built or name in element.listeners or name in element.template.handlers:
        return True
    for root in element.resolved.roots:
        if name in root.handlers:
            return True
    return name in _CUES or bool(element.tree.hooks.event) or element.handles(name)


def _event(name: str, target: Element, /, **details: Any) -> Event:
    for key in ("related", "source"):
        if isinstance(other := details.get(key), Element):
            seal = seal_around(other)
            details[key] = (seal if seal and seal is not seal_around(target) else other).widget
    return Event(name, target.widget, **details)


def _dispatch(event: Event, target: Element, bubble: bool) -> bool:
    """Offer an event to its target, then to each ancestor, until it is stopped.

    At each widget the user's handlers run first, and then its `handle_<name>` method.
    """
    heard, tree = False, target.tree
    path = [target, *target.ancestors()] if bubble else [target]  # handlers may remove any of them
    method = f"handle_{event.name}"
    cue(tree, event.name)
    if tree.hooks.event:
        tree.hooks.event(event)
    for element in path:
        event.current = widget = element.widget
        heard |= _run_handlers(element, event, target)
        if element.is_mounted and (behaviour := getattr(widget, method, None)):
            try:
                behaviour(event)
            except Exception as error:  # a class of the program's is no more trusted than a handler
                tree.problems.report(element, f"on_{event.name}", explain(error), error)
        if event.stopped:
            return True
        if element.top_layer and (event.name in _LOCAL or (element.is_modal and event.device)):
            break
    return heard


def _run_handlers(element: Element, event: Event, target: Element) -> bool:
    """Run the handlers of each layer, from the inside out. Returns whether there were any.

    A component that declares an event of the same name keeps the inner one to itself.
    """
    if not element.is_built:
        return False
    reactor, name, heard = element.tree.reactor, event.name, False
    first = event.layer if element is target else None
    for layer in range(len(element.inner) if first is None else first, -1, -1):
        template, context = element.layer(layer)
        if (handler := template.handlers.get(name)) and not is_shut_out(template, target):
            heard = True
            reactor.run(handler, context.scope, event, element, f"on_{name}")
        if layer and element.resolved.declares(layer - 1, name):
            return heard
    for listener in element.listeners.get(name, ()):
        heard = True
        reactor.call(listener, event, element, f"on_{name}")
    return heard
