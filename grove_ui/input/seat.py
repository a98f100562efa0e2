"""What the mouse, the keyboard and the pads of one UI share: the focus, text input, the cursor."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from grove_ui.core.event import emit
from grove_ui.core.hooks import Hook
from grove_ui.core.tree import Element, Tree
from grove_ui.input.actions import Actions
from grove_ui.input.events import MemoryPlatform, Platform, Rect
from grove_ui.input.focus import Focus
from grove_ui.input.traits import click

if TYPE_CHECKING:
    from grove_ui.input.hit import Hit, HitTester


class Carrying(Protocol):
    """A drag that is under way."""

    by_pointer: bool

    def act(self, actions: list[str]) -> bool: ...
    def review(self) -> None: ...
    def cancel(self) -> None: ...


class Seat:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.actions = Actions(tree.reactor.state)
        # None for all, or some of "keyboard", "mouse", "touch" and the ids of pads.
        self.devices: Collection[str | int] | None = None
        self.navigation = True  # False leaves arrows, Tab and pads to the game, outside modals
        self.screen_keyboard: bool | None = None  # see `opens_keyboard`
        self.zoom = 1.0  # the host's units to one of the layout's
        self.device: str | None = None  # where the last press came from
        self.pad_name = ""  # of the pad last used
        self.hooks = {what: Hook() for what in ("hover", "focus", "press", "device")}
        self.editing: Element | None = None
        self.composing = False
        self.grabber: Element | None = None
        self.drag: Carrying | None = None
        self.focus_keeper = Focus(tree, self)
        self._platform: Platform = MemoryPlatform()
        self._caret: Rect | None = None
        self._is_handling = self._owes_stop = False
        self._cursor = "default"

    @cached_property
    def tester(self) -> HitTester:
        from grove_ui.input.hit import HitTester  # a UI starts without it

        return HitTester(self.tree.scene)

    def hit(self, x: float, y: float) -> Hit:
        """What the pointer would meet at a point. A modal stops it everywhere."""
        focus, (width, height) = self.focus_keeper, self.tree.size
        is_inside = 0 <= x < width and 0 <= y < height
        hit = self.tester.find(reversed(focus.roots()) if is_inside else (), x, y)
        return hit.as_solid() if is_inside and self.tree.layers and focus.modal() else hit

    def focus_is_leaving(self) -> None:
        self.stop_editing()
        self.grab(None)

    @property
    def platform(self) -> Platform:
        return self._platform

    @platform.setter
    def platform(self, platform: Platform) -> None:
        self._platform = platform
        if self._cursor != "default" or type(self._cursor) is not str:
            platform.set_cursor(self._cursor)
        if self._caret is not None:
            platform.start_text_input(self._caret)

    @property
    def shows_ring(self) -> bool:
        """Whether the player is getting about by keys or pad."""
        return self.focus_keeper.ring

    @property
    def wants_keyboard(self) -> bool:
        """Whether a game that polls the keys should ignore them now."""
        self.tree.settle()
        holders = self.editing, self.grabber, self.focus_keeper.modal()
        return any(holder is not None for holder in holders)

    @property
    def opens_keyboard(self) -> bool:
        """Whether a pad gets an on-screen keyboard. By default, unless the system has its own."""
        if self.screen_keyboard is not None:
            return self.screen_keyboard
        return os.environ.get("SteamDeck") != "1"  # noqa: SIM112 (as Steam spells it)

    def start_editing(self, element: Element, caret: Rect) -> None:
        """Focus `element` and turn text input on. Call again whenever the caret moves."""
        if self.editing is not element:
            if self.focus_keeper.current is not element:
                self.focus_keeper.move_to(element, "program")
            self.editing = element
            element.set_state("editing", True)
        x, y, width, height = (length * self.zoom for length in caret)
        if self._caret != (x, y, width, height):
            self._caret = x, y, width, height
            self._platform.start_text_input(self._caret)

    def stop_editing(self) -> None:
        """Turn text input off and keep the focus. Losing focus does this too."""
        element = self.editing
        if element is None:
            return
        was_composing = self.composing
        self.end_composition(keep=True)
        self.editing = self._caret = None
        element.set_state("editing", False)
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
            emit(self.editing, "composition", keep, text="", caret=0, length=0, device="keyboard")

    def grab(self, element: Element | None) -> None:
        """Send every press to the focused `element` as a `chord`, until None or a blur."""
        self.grabber = element

    def show_cursor(self, cursor: str) -> None:
        are_names = type(cursor) is type(self._cursor) is str  # two pictures may have one name
        if cursor != self._cursor if are_names else cursor is not self._cursor:
            self._cursor = cursor
            self._platform.set_cursor(cursor)

    def note_press(self, device: str, pad_name: str | None = None) -> None:
        before = self.device, self.pad_name
        self.device, self.pad_name = device, self.pad_name if pad_name is None else pad_name
        if (self.device, self.pad_name) != before:
            self.notify("device")
        self.notify("press")

    def notify(self, what: str) -> None:
        self.hooks[what]()

    def activate(self, element: Element, device: str) -> None:
        """Do what Enter or the pad's A does to a focused widget."""
        if not emit(element, "accept", bubble=True, device=device) and element.is_mounted:
            click(element, device)
