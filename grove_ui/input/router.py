"""One UI's input: `tree.service(Router)`, which users know as `ui.input`.

A widget class takes part by defining `handle_<event>(event)`. Events bubble from their target,
unless marked *, but never out of a modal. Calling `event.stop()` says "this was mine": the router
then does nothing more with it, and the host is told that the UI used it. `event.device` is "mouse",
"touch", "keyboard" or "pad". Positions are in the window; `local_point(widget, x, y)` in
`input.geometry` maps them.

Pointer (`x`, `y`, `button`, `modifiers`)
    press           Has `clicks` (1, 2, 3...). Whoever stops it captures the gesture: no drag and
                    drop starts, and only that widget is offered a pan. Set `event.tap = False` to
                    prevent the click, as a scroller does when a finger stops its momentum.
    pointer_move    Has `dx`, `dy`; `button` is the one held, or "". While one is held, this and
    release         `release` go to the capturer or else the pressed widget, from anywhere.
    cancel          The gesture ended with no release: a pan or drag began, or focus was lost.
    click, double_click, right_click        A long touch is a right click too.
    pointer_enter*, pointer_leave*
    wheel           `dx`, `dy` in pixels, positive toward the end. The right stick sends it too.
    pan_start       A finger has travelled `dx`, `dy`. Stop it to receive the rest:
    pan*, pan_end*  `dx`, `dy` since the last one; at the end, the velocity in pixels a second.
    carry           Each frame, to what is under a dragged payload. `value` is the frame's seconds.
    dismiss*        To each open layer that a press misses, top first. Stop it to take the press.

Keys and pad, sent to the focused widget in this order until something stops them
    key, pad        The raw press: `key` ("a", "page_up") and `modifiers`, or `button`; `repeat`.
    (shortcuts)
    navigate        `value` is "up", "down", "left" or "right" on screen; `dx`, `dy` are -1, 0 or 1.
                    Unstopped, focus moves to the nearest widget that way, innermost clip first.
    edge*           Like `navigate`, to each ancestor that has no more to focus that way.
    accept          Enter, Space or A. Unstopped, it becomes a `click`.
    back            Escape or B. Unstopped, editing ends if there is any.
    page            Ctrl+Tab or a shoulder button; `value` is 1 or -1.
    text, composition   `text`; a composition also has `caret` and `length`. Only while editing.
                    While composing, keys belong to the input method and are not sent.
    chord*          Every press, as a `Chord` in `value`, to the widget that called `grab`.

Focus
    focus, blur     `value` is the cause: "pointer", "tab", "arrow", "restore" or "program".
                    `related` is the widget on the other end, or None.
    reveal          Bring `event.target` into view or, if `value` is a box within it, that box.
                    Sent after layout, innermost ancestor first.

Class attributes, or properties: `takes_focus` is the default of `focusable`; `catches_pointer`
makes an unpainted widget stop the pointer; a layer that `is_modal` traps all input. Focus returns
by itself when a layer that held it closes. The router sets the states `hover`, `pressed`, `focus`,
`focus-within`, `focus-visible`, `editing`, `dragging` and `drop-target`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any

from grove_ui.input import events
from grove_ui.input.actions import Actions
from grove_ui.input.events import InputEvent, MemoryPlatform, Platform, Rect
from grove_ui.input.focus import Focus
from grove_ui.input.traits import click
from grove_ui.style.kinds import ordinary

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget
    from grove_ui.input.buttons import Buttons
    from grove_ui.input.drag import Drag
    from grove_ui.input.pads import Pads
    from grove_ui.input.pointer import Pointer

# For each kind of event: the part that handles it, its method, and the device that it comes from.
_ROUTES: dict[type, tuple[str, str, str | None]] = {
    events.PointerMove: ("pointer", "move", "mouse"),
    events.PointerButton: ("pointer", "button", "mouse"),
    events.PointerLeft: ("pointer", "left", "mouse"),
    events.Wheel: ("pointer", "wheel", "mouse"),
    events.Touch: ("pointer", "touch", "touch"),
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


class Router:
    """Sends a host's events to widgets, and says whether the UI used them."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.actions = Actions(tree.reactor.state)
        # None for all, or some of "keyboard", "mouse", "touch" and the ids of pads.
        self.devices: Collection[str | int] | None = None
        self.navigation = True  # False leaves arrows, Tab and pads to the game, outside modals
        self.zoom = 1.0  # the host's units to one of the layout's
        self.device: str | None = None  # where the last press came from
        self.pad_name = ""  # of the pad last used
        # Each is told what happened: "hover", "focus", "press" or "device".
        self.observers: list[Callable[[str], None]] = []
        self.editing: Widget | None = None
        self.composing = False
        self.grabber: Widget | None = None
        self.drag: Drag | None = None
        self.focus_keeper = Focus(self)
        self._platform: Platform = MemoryPlatform()
        self._caret: Rect | None = None
        self._is_handling = self._owes_stop = False
        self._cursor = "default"
        self._has_pointer = False
        self._acted_in: int | None = None  # the frame of the last event, if that ran any action
        tree.after_change.append(self._review)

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
        if not _PLAIN.issuperset(map(type, event)):
            event = type(event)(*map(_plain, event))
        if not all(math.isfinite(field) for field in event if isinstance(field, float)):
            raise ValueError(f"expected finite numbers in {event}")
        part, method, device = _ROUTES[type(event)]
        # A key or pad button that is held as its device is taken away must still come up.
        if self.devices is not None and (part == "pointer" or getattr(event, "down", True)):
            source = device or getattr(event, "device", None)
            if source not in self.devices and method not in ("added", "removed"):
                return False
        # It is aimed at what earlier events did, drawn yet or not, to the program's objects too.
        if self._acted_in == self.tree.frame:
            self.tree.reactor.poll()
        self.tree.settle()
        self._is_handling = True
        try:
            used = bool(getattr(getattr(self, part), method)(event))
        finally:
            self._is_handling = False
            self._settle_text_input()
        self._acted_in = self.tree.frame if used and method != "move" else None
        return used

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

        return Pads(self)

    @property
    def platform(self) -> Platform:
        return self._platform

    @platform.setter
    def platform(self, platform: Platform) -> None:
        self._platform = platform
        if self._cursor != "default":
            platform.set_cursor(self._cursor)
        if self._caret is not None:
            platform.start_text_input(self._caret)

    @property
    def focused(self) -> Widget | None:
        self.tree.settle()
        return self.focus_keeper.current

    @property
    def hovered(self) -> Widget | None:
        """The innermost widget under the mouse, even if it is disabled."""
        return self.pointer.over if self._has_pointer else None

    @property
    def shows_ring(self) -> bool:
        """Whether the player is getting about by keys or pad."""
        return self.focus_keeper.ring

    @property
    def wants_pointer(self) -> bool:
        """Whether a game that polls the mouse should ignore it now."""
        self.tree.settle()
        return self.pointer.is_wanted

    @property
    def wants_keyboard(self) -> bool:
        """Whether a game that polls the keys should ignore them now."""
        self.tree.settle()
        holders = self.editing, self.grabber, self.focus_keeper.modal()
        return any(holder is not None for holder in holders)

    def focus(self, widget: Widget | None, cause: str = "program") -> bool:
        """Focus a widget, or else the first in it that takes focus; or, with None, nothing."""
        self.tree.settle()
        return self.focus_keeper.request(widget, cause)

    def widget_at(self, x: float, y: float) -> Widget | None:
        """The innermost widget that the pointer would meet there."""
        self.tree.settle()
        return self.pointer.hit(x, y).widget

    def start_editing(self, widget: Widget, caret: Rect) -> None:
        """Focus `widget` and turn text input on. Call again whenever the caret moves."""
        if self.editing is not widget:
            if self.focus_keeper.current is not widget:
                self.focus_keeper.move_to(widget, "program")
            self.editing = widget
            widget.set_state("editing", True)
        x, y, width, height = (length * self.zoom for length in caret)
        if self._caret != (x, y, width, height):
            self._caret = x, y, width, height
            self._platform.start_text_input(self._caret)

    def stop_editing(self) -> None:
        """Turn text input off and keep the focus. Losing focus does this too."""
        widget = self.editing
        if widget is None:
            return
        was_composing = self.composing
        self.end_composition(keep=True)
        self.editing = self._caret = None
        widget.set_state("editing", False)
        if self._is_handling and not was_composing:
            self._owes_stop = True
        else:
            self._platform.stop_text_input()

    def _settle_text_input(self) -> None:
        """From field to field it stays on, since SDL drops queued text when it stops."""
        owed, self._owes_stop = self._owes_stop, False
        if owed and self.editing is None:
            self._platform.stop_text_input()

    def end_composition(self, keep: bool = False) -> None:
        """`keep` is for when text input is turned off, and the input method will send no more."""
        if self.composing and self.editing is not None:
            self.composing = False
            self.editing.emit("composition", keep, text="", caret=0, length=0, device="keyboard")

    def grab(self, widget: Widget | None) -> None:
        """Send every press to the focused `widget` as a `chord`, until None or a blur."""
        self.grabber = widget

    def release_all(self) -> None:
        """Forget every held key and button, and cancel every gesture."""
        if self.drag is not None:
            self.drag.cancel()
        self.end_composition()
        self.buttons.release_all()
        self.pads.release_all()
        self.pointer.release_all()

    def show_cursor(self, cursor: str) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            self._platform.set_cursor(cursor)

    def note_press(self, device: str, pad_name: str | None = None) -> None:
        before = self.device, self.pad_name
        self.device, self.pad_name = device, self.pad_name if pad_name is None else pad_name
        if (self.device, self.pad_name) != before:
            self.notify("device")
        self.notify("press")

    def notify(self, what: str) -> None:
        for observer in self.observers.copy():
            observer(what)

    def activate(self, widget: Widget, device: str) -> None:
        """Do what Enter or the pad's A does to a focused widget."""
        if not widget.emit("accept", bubble=True, device=device) and widget.is_mounted:
            click(widget, device)

    def _review(self) -> None:
        """The tree changed, maybe under a still pointer or the focus."""
        self.focus_keeper.review()
        if self._has_pointer:
            self.pointer.review()
        if self.drag is not None:
            self.drag.review()
