"""Limits on all of a UI's text together: how much it holds, and how much work it asks for.

A text that is refused shows nothing, and is tried again once there may be room for it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol
from weakref import WeakSet

from grove_ui.core.tree import Element
from grove_ui.text.font import LABEL_LENGTH
from grove_ui.text.meter import BURST, TOO_MUCH_WORK

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

TOTAL_LENGTH = 2_500_000  # characters, in all the UIs that share their state
_KEPT_FOR_SHORT = 500_000  # of those, so that a few long texts leave room for the others
_SHORT = 10_000
_TRIES = 3
_SLOW_WEIGHT = 5  # what a character counts for in text that is set piece by piece


class RefusedError(ValueError):
    """A text was turned away before any work was done on it."""


class Costed(Protocol):
    """What a `TextLook` says of the work that its text takes."""

    layers: tuple[Any, ...]
    steps: float


class _Held:
    """The characters that some UIs hold together."""

    def __init__(self) -> None:
        self.length = 0
        self.refusers: WeakSet[TextBudget] = WeakSet()  # those that have had to refuse some

    def has_room(self, length: int, besides: int) -> bool:
        return not length or besides + length <= TOTAL_LENGTH - _KEPT_FOR_SHORT * (length > _SHORT)


class TextBudget:
    """One UI's part. Get it from `tree.service`."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._held = tree.resources.service(_Held)  # or a mod would just open more screens
        self._typesetter = tree.resources.typesetter
        self._meter = self._typesetter.meter
        self._lengths: dict[Element, int] = {}
        self._refused: dict[Element, int] = {}  # until so many characters are let go
        self._waiting: dict[Element, None] = {}  # for the meter to fill
        self._failed: dict[Element, tuple[object, int]] = {}  # in mid-work: on what, and how often
        self._wants_atlas = False  # whether one has failed for want of room for its letters
        self._round = -1
        tree.hooks.poll.add(self._poll)

    def _poll(self) -> None:
        self._round = self._meter.refill(self._round)

    def admit(self, element: Element, text: str, look: Costed, is_slow: bool) -> None:
        """Count a widget's text in place of its last, before it is set. Raises RefusedError."""
        weight = (_SLOW_WEIGHT if is_slow else 1) * (len(text) > LABEL_LENGTH)
        length = int(len(text) * (weight + len(look.layers) / 2))
        self._drop(element)
        if not self._held.has_room(length, self._held.length):
            self._refused[element] = length
            self._held.refusers.add(self)
            raise RefusedError(
                f"all of a UI's text together is limited to {TOTAL_LENGTH:,} characters, or fewer"
                " if it is long or has tags or shadows; show it in parts, in a `list`"
            )
        self.begin(element, text, look)
        self._lengths[element] = length
        self._held.length += length

    def begin(self, element: Element, text: str, look: Costed) -> None:
        """Raise RefusedError unless there is time now to work on a text."""
        if not self._meter.has_room(len(text) * look.steps):
            self._wait(element)
            raise RefusedError(TOO_MUCH_WORK)

    def release(self, element: Element) -> None:
        """Stop counting a widget's text."""
        if length := self._lengths.pop(element, 0):
            self._held.length -= length
            for other in self._held.refusers or ():
                if other._refused:
                    other._tree.hooks.tick.add(other._retry)

    def failed(self, element: Element, subject: object) -> None:
        """Other text may have been in its way, so the same text gets a few tries."""
        last, count = self._failed.get(element, (None, 0))
        count = count + 1 if last == subject else 1
        self._failed[element] = subject, count
        if count < _TRIES:
            self._wants_atlas |= self._typesetter.glyphs.is_full
            self._wait(element)

    def forget(self, element: Element) -> None:
        """Call when it is unmounted."""
        self._drop(element)
        if self._failed.pop(element, None):  # its glyphs may have filled the atlas for the others
            self._wants_atlas = self._typesetter.glyphs.is_full
            while self._failed:
                self._wait(self._failed.popitem()[0])

    def _drop(self, element: Element) -> None:
        if self._refused.pop(element, None) and self._refused:  # it may have been promised room
            self._tree.hooks.tick.add(self._retry)
        self._waiting.pop(element, None)
        self.release(element)

    def _wait(self, element: Element) -> None:
        self._waiting[element] = None
        self._tree.hooks.tick.add(self._retry)

    def _retry(self, seconds: float) -> None:
        held, promised = self._held, 0
        for element, length in self._refused.items():
            if held.has_room(length, held.length + promised):
                promised += length
                element.request_refresh()
        if self._waiting and self._meter.left >= 0.9 * BURST:
            waiting, self._waiting = self._waiting, {}
            if self._wants_atlas:  # evict the glyphs that are no longer shown
                self._wants_atlas = False
                self._tree.scene.store.collect(force=True)
            for element in waiting:
                element.request_refresh()
        if not self._waiting:
            self._tree.hooks.tick.discard(self._retry)
