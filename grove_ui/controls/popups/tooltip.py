"""The `tooltip` control, and what shows the `tooltip` text of any widget."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from grove_ui import Prop, Widget, kinds
from grove_ui.authoring import (
    UIContext,
    ancestry,
)
from grove_ui.authoring.overlays import (
    PLACEMENT,
    TOOLTIPS,
    Popover,
)

DELAY = 0.5
_WARM = 0.3  # seconds after one closes in which the next shows at once
_LARGE = 160.0  # the middle of a taller or much wider widget may be far from the pointer


class Tooltip(Popover):
    """Appears when the pointer or the focus rests on its parent. It may hold any widgets."""

    type = "tooltip"
    aria_role = "tooltip"
    announces = False

    text = Prop(kinds.TEXT, "", "Text before its children.")
    placement = Prop(PLACEMENT, "top", "Its side of its parent, and how it lines up.")
    distance = Prop(kinds.number(-1000, 1000), 6, "The space between it and its parent.")
    delay = Prop(kinds.DURATION, DELAY, "How long the pointer or the focus must rest.")

    subject: Widget | None = None  # what it describes, if that is not its parent
    pointer: tuple[float, float] | None = None  # where the mouse came to rest

    @property
    def rank(self) -> int:
        return TOOLTIPS

    @property
    def anchor_widget(self) -> Widget:
        return self.subject or self.parent or self

    def anchor_box(self) -> Sequence[float]:
        x, y, width, height = super().anchor_box()
        if self.pointer is not None:
            if width > 2 * _LARGE:
                x, width = self.pointer[0], 0
            if height > _LARGE:
                y, height = self.pointer[1] - 4, 24
        return x, y, width, height

    def mounted(self) -> None:
        super().mounted()
        if self.parent is not None and self.subject is None:
            self.context.shared(Tooltips).own[self.parent] = self
            # The pointer finds a panel that listens, even where it paints nothing.
            self.listen(self.parent, "pointer_enter", lambda event: None)

    def unmounted(self) -> None:
        super().unmounted()
        own = self.context.shared(Tooltips).own
        if self.parent is not None and own.get(self.parent) is self:
            del own[self.parent]


class Tooltips:
    """Decides which tooltip of one UI shows, and when."""

    def __init__(self, context: UIContext) -> None:
        self.own: dict[Widget, Tooltip] = {}  # the `tooltip` children, by their parents
        self._context = context
        self._subject: Widget | None = None  # stays after a press, which silences it
        self._shown: Tooltip | None = None
        self._cancel_wait: Callable[[], object] = lambda: None
        self._hidden_at = -math.inf
        self._by_focus = False
        context.watch("press", self._pressed)
        context.watch("hover", self._hovered)
        context.watch("focus", self._focused)
        context.watch("change", self._review)

    def _pressed(self) -> None:
        self._hide()
        self._hidden_at = -math.inf

    def _hovered(self) -> None:
        # The pointer takes over only when it finds something, not when a page moves under it.
        self._by_focus &= self._context.shows_ring and self._find(self._context.hovered) is None
        self._choose()

    def _focused(self) -> None:
        if self._context.shows_ring:
            self._by_focus = True
            self._choose()

    def _find(self, start: Widget | None) -> Widget | None:
        return next((link for link in ancestry(start) if link.tooltip or link in self.own), None)

    def _choose(self) -> None:
        context = self._context
        subject = self._find(context.focused if self._by_focus else context.hovered)
        if subject is not self._subject:
            self._hide()
            self._subject = subject
            if subject is not None:
                delay = self.own[subject].delay if subject in self.own else DELAY
                is_warm = self._context.time - self._hidden_at < _WARM
                self._cancel_wait = context.after(0 if is_warm else delay, self._show)

    def _show(self) -> None:
        subject = self._subject
        if subject is None or not subject.is_shown or self._context.is_dragging:
            return
        if subject in self.own:
            self._shown = self.own[subject]
        elif subject.tooltip:
            self._shown = self._context.create("tooltip", text=subject.tooltip, open=True)
            self._shown.subject = subject
            self._shown.add_until_closed()
        else:
            return
        self._shown.pointer = None if self._by_focus else self._context.pointer
        self._shown.show()

    def _hide(self) -> None:
        self._cancel_wait()
        if self._shown is not None:
            shown, self._shown, self._hidden_at = self._shown, None, self._context.time
            shown.close()

    def _review(self) -> None:
        """What it describes may have gone, or have new text."""
        if self._shown is not None and (subject := self._subject) is not None:
            if not self._context.is_reachable(subject):
                self._hide()
            elif self._shown.subject is not None:
                if subject.tooltip:
                    self._shown.text = subject.tooltip
                else:
                    self._hide()
