"""Sends a host's events to the part of input that deals with each. Users know it as `ui.input`.

docs/authoring.md lists the events that widgets then get, and in what order.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any

from grove_ui.core.tree import Element
from grove_ui.input import events
from grove_ui.input.events import InputEvent
from grove_ui.input.seat import Seat
from grove_ui.style.kinds import ordinary

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.input.buttons import Buttons
    from grove_ui.input.pads import Pads
    from grove_ui.input.pointer import Pointer

# For each kind of event: the part that handles it, its method, and the device that it comes from.
_ROUTES: dict[type, tuple[str, str, str | None]] = {
    events.PointerMove: ("pointer", "move", "mouse"),
    events.PointerButton: ("pointer", "button", "mouse"),
    events.PointerLeft: ("pointer", "left", "mouse"),
    events.Wheel: ("pointer", "wheel", "mouse"),
    events.Touch: ("pointer", "touch", "touch"),
    events.FileDrop: ("pointer", "drop_files", "mouse"),
    events.Key: ("buttons", "key", "keyboard"),
    events.Text: ("buttons", "text", "keyboard"),
    events.Composition: ("buttons", "composition", "keyboard"),
    events.PadButton: ("pads", "button", None),
    events.PadAxis: ("pads", "axis", None),
    events.PadAdded: ("pads", "added", None),
    events.PadRemoved: ("pads", "removed", None),
}


_PLAIN = frozenset((int, float, bool, str, frozenset, type(None)))


def _plain(field: Any) -> Any:
    """A program's own kinds of number and collection, such as NumPy's, as the usual ones."""
    field = ordinary(field)
    if isinstance(field, set | list | tuple):
        return frozenset(field)
    return field if type(field) in _PLAIN or not isinstance(field, Number) else float(field)  # type: ignore[arg-type]


class Router(Seat):
    """Sends a host's events to widgets, and says whether the UI used them."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._has_pointer = False
        self._acted_in: int | None = None  # the frame of the last event, if that ran any action
        self._event: InputEvent | None = None  # the one that is being handled
        tree.press_in_hand = self.press_in_hand
        tree.hooks.review_input.add(self._review)

    def handle(self, event: InputEvent) -> bool:
        """Act on one event. True means that the UI used it and the game should not."""
        if type(event) is events.FocusLost:
            self.release_all()
            return False
        if type(event) not in _ROUTES:
            raise TypeError(
                f"expected an event from grove_ui.input.events, not {type(event).__name__}; "
                "the adapters in grove_ui.hosts translate a host's own"
            )
        if not _PLAIN.issuperset(map(type, event)) and type(event) is not events.FileDrop:
            event = type(event)(*map(_plain, event))
        if not all(math.isfinite(field) for field in event if isinstance(field, float)):
            raise ValueError(f"expected finite numbers in {event}")
        part, method, device = _ROUTES[type(event)]
        # A key or pad button that is held as its device is taken away must still come up.
        if self.devices is not None and (part == "pointer" or getattr(event, "down", True)):
            source = device or getattr(event, "device", None)
            if source not in self.devices and method not in ("added", "removed"):
                return False
        # An earlier event of this frame may have changed the program's data, so look again first.
        if self._acted_in == self.tree.clock.frame:
            self.tree.reactor.poll()
        if method != "move" or self.pointer.is_held:
            self.tree.hooks.before_input()
        self.tree.settle()
        self._is_handling, self._event = True, event
        try:
            used = bool(getattr(getattr(self, part), method)(event))
        finally:
            self._is_handling, self._event = False, None
            self._settle_text_input()
        if self.tree.hooks.handled:
            self.tree.hooks.handled()
        self._acted_in = self.tree.clock.frame if used and method != "move" else None
        return used

    def press_in_hand(self) -> Callable[[], bool] | None:
        """If the event being handled is part of a press: a test of whether that is still down."""
        event = self._event
        if isinstance(event, events.PointerMove | events.PointerButton | events.Touch):
            return self.pointer.press_of(getattr(event, "finger", None))
        if isinstance(event, events.Key | events.PadButton | events.PadAxis):
            return self.buttons.stepping_press(getattr(event, "key", None))
        return None

    # These are made when first needed, so that a UI starts without them.

    @cached_property
    def pointer(self) -> Pointer:
        from grove_ui.input.pointer import Pointer

        self._has_pointer = True
        return Pointer(self)

    @cached_property
    def buttons(self) -> Buttons:
        from grove_ui.input.buttons import Buttons

        return Buttons(self)

    @cached_property
    def pads(self) -> Pads:
        from grove_ui.input.pads import Pads

        return Pads(self, self.buttons)

    @property
    def focused(self) -> Element | None:
        self.tree.settle()
        return self.focus_keeper.current

    @property
    def hovered(self) -> Element | None:
        """The innermost widget under the mouse, even if it is disabled."""
        return self.pointer.over if self._has_pointer else None

    @property
    def wants_pointer(self) -> bool:
        """Whether a game that polls the mouse should ignore it now."""
        self.tree.settle()
        return self.pointer.is_wanted

    def focus(self, element: Element | None, cause: str = "program") -> bool:
        """Focus a widget, or else the first in it that takes focus; or, with None, nothing."""
        self.tree.settle()
        return self.focus_keeper.request(element, cause)

    def element_at(self, x: float, y: float) -> Element | None:
        """The innermost widget that the pointer would meet there."""
        self.tree.settle()
        return self.hit(x, y).element

    def release_all(self) -> None:
        """Forget every held key and button, and cancel every gesture."""
        if self.drag is not None:
            self.drag.cancel()
        self.end_composition()
        self.buttons.release_all()
        self.pads.release_all()
        self.pointer.release_all()

    def _review(self) -> None:
        """The tree changed, maybe under a still pointer or the focus."""
        self.focus_keeper.review()
        if self.tree.passes.is_dirty:
            return  # it will be here again, once that has been laid out
        if self._has_pointer:
            self.pointer.review()
        if self.drag is not None:
            self.drag.review()
