"""The `tooltip` control, and what shows the `tooltip` text of any widget."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from grove_ui.controls.floating import float_over, make
from grove_ui.controls.layer import TOOLTIPS, listen
from grove_ui.controls.placement import PLACEMENT, Pair
from grove_ui.controls.popup import DISTANCE, Beside
from grove_ui.core.prop import Prop
from grove_ui.input.later import Countdown
from grove_ui.input.router import Router
from grove_ui.input.traits import chain
from grove_ui.style.kinds import DURATION, TEXT

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget

DELAY = 0.5
_WARM = 0.3  # seconds after one closes in which the next shows at once
_LARGE = 160.0  # the middle of a taller or much wider widget may be far from the pointer


class Tooltip(Beside):
    """Appears when the pointer or the focus rests on its parent. It may hold any widgets."""

    type = "tooltip"
    aria_role = "tooltip"
    announces = False

    text = Prop(TEXT, "", "Text before its children.")
    placement = Prop(PLACEMENT, "top", "Its side of its parent, and how it lines up.")
    distance = Prop(DISTANCE, 6, "The space between it and its parent.")
    delay = Prop(DURATION, DELAY, "How long the pointer or the focus must rest.")

    subject: Widget | None = None  # what it describes, if that is not its parent
    _stop_listening: Callable[[], None] | None = None
    pointer: tuple[float, float] | None = None  # where the mouse came to rest

    @property
    def rank(self) -> int:
        return TOOLTIPS

    @property
    def anchor_widget(self) -> Widget:
        return self.subject or self.parent or self

    def target(self) -> Pair:
        x, y, width, height = super().target()
        if self.pointer is not None:
            if width > 2 * _LARGE:
                x, width = self.pointer[0], 0
            if height > _LARGE:
                y, height = self.pointer[1] - 4, 24
        return x, y, width, height

    def mounted(self) -> None:
        super().mounted()
        if self.parent is not None and self.subject is None:
            self.tree.service(Tooltips).own[self.parent] = self
            # The pointer finds a panel that listens, even where it paints nothing.
            self._stop_listening = listen(self.parent, "pointer_enter", lambda event: None)

    def unmounted(self) -> None:
        super().unmounted()
        own = self.tree.service(Tooltips).own
        if self.parent is not None and own.get(self.parent) is self:
            del own[self.parent]
        if self._stop_listening is not None:
            self._stop_listening()


class Tooltips:
    """Decides which tooltip of one UI shows, and when."""

    def __init__(self, tree: Tree) -> None:
        self.own: dict[Widget, Tooltip] = {}  # the `tooltip` children, by their parents
        self._tree, self._router = tree, tree.service(Router)
        self._subject: Widget | None = None  # stays after a press, which silences it
        self._shown: Tooltip | None = None
        self._resting = Countdown()
        self._hidden_at = -math.inf
        self._by_focus = False
        self._router.observers.append(self._notice)
        tree.after_change.append(self._review)

    def _notice(self, what: str) -> None:
        if what == "press":
            self._hide()
            self._hidden_at = -math.inf
        elif what == "hover" or (what == "focus" and self._router.shows_ring):
            # The pointer takes over only when it finds something, not when a page moves under it.
            self._by_focus = what == "focus" or (self._by_focus and self._router.shows_ring)
            self._by_focus &= what == "focus" or self._find(self._router.hovered) is None
            self._choose()

    def _find(self, start: Widget | None) -> Widget | None:
        return next((link for link in chain(start) if link.tooltip or link in self.own), None)

    def _choose(self) -> None:
        router = self._router
        subject = self._find(router.focus_keeper.current if self._by_focus else router.hovered)
        if subject is not self._subject:
            self._hide()
            self._subject = subject
            if subject is not None:
                delay = self.own[subject].delay if subject in self.own else DELAY
                is_warm = self._tree.time - self._hidden_at < _WARM
                self._resting.start(self._tree, 0 if is_warm else delay, self._show)

    def _show(self) -> None:
        subject = self._subject
        if subject is None or not subject.is_shown or self._router.drag is not None:
            return
        if subject in self.own:
            self._shown = self.own[subject]
        elif subject.tooltip:
            self._shown = make(self._tree, "tooltip", text=subject.tooltip, open=True)
            self._shown.subject = subject
            float_over(self._shown)
        else:
            return
        self._shown.pointer = None if self._by_focus else self._router.pointer.position
        self._shown.show()

    def _hide(self) -> None:
        self._resting.stop()
        if self._shown is not None:
            shown, self._shown, self._hidden_at = self._shown, None, self._tree.time
            shown.close()

    def _review(self) -> None:
        """What it describes may have gone, or have new text."""
        if self._shown is not None and (subject := self._subject) is not None:
            if not subject.is_shown or chain(subject)[-1] not in self._router.focus_keeper.roots():
                self._hide()
            elif self._shown.subject is not None:
                if subject.tooltip:
                    self._shown.text = subject.tooltip
                else:
                    self._hide()
