"""Questions that input asks about a widget."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from grove_ui.core import geometry
from grove_ui.core.event import emit
from grove_ui.core.tree import Element, Tree
from grove_ui.keys import Chord, parse_chords


def listens(element: Element, events: Collection[str]) -> bool:
    """Whether the user handles any of these events on it."""
    if element.listeners and not element.listeners.keys().isdisjoint(events):
        return True
    for template in element.templates:  # Tab asks this of every widget
        if template.handlers and not template.handlers.keys().isdisjoint(events):
            return True
    return False


def is_usable(element: Element) -> bool:
    return element.is_shown and element.is_enabled


def is_draggable(element: Element) -> bool:
    return element.props.get("drag") is not None


def can_focus(element: Element) -> bool:
    """Controls take focus, and so does whatever else a pad must reach to click or drag."""
    chosen: bool | None = element.props.get("focusable")
    if chosen is not None:
        return chosen
    if element.takes_focus or is_draggable(element) or element.props.get("selectable"):
        return True
    is_frame = element.parent is None or element.top_layer
    return not is_frame and listens(element, ("click", "drop"))


def chain(element: Element | None) -> list[Element]:
    """A widget and its ancestors, as far as the root or the popup that it is in."""
    links = []
    while element is not None:
        links.append(element)
        element = None if element.top_layer else element.parent
    return links


def first_enabled(element: Element | None) -> Element | None:
    return next((link for link in chain(element) if link.is_enabled), None)


def centre(rect: Sequence[float]) -> tuple[float, float]:
    return rect[0] + rect[2] / 2, rect[1] + rect[3] / 2


def is_within(element: Element | None, ancestor: Element) -> bool:
    return element is not None and (element is ancestor or ancestor in element.ancestors())


def shortcut_owners(tree: Tree, chord: Chord) -> list[Element]:
    """Those whose `shortcut` includes a chord, even if they are disabled or covered."""
    return [
        each for each in tree.having["shortcut"] if chord in parse_chords(each.props["shortcut"])
    ]


def move_state(name: str, old: Iterable[Element], new: list[Element]) -> None:
    for element in old:
        if element not in new:
            element.set_state(name, False)
    for element in new:
        element.set_state(name, True)


def click(element: Element, device: str, button: str = "left") -> bool:
    """Click the middle of a widget, on behalf of a device that does not point."""
    (x, y), name = centre(geometry.bounds(element)), "click" if button == "left" else "right_click"
    return emit(element, name, None, True, x=x, y=y, button=button, clicks=1, device=device)
