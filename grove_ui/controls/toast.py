"""The `toast` control, and what `ui.toast` makes them with."""

from __future__ import annotations

from _thread import get_ident
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grove_ui.controls.arranging import pixels
from grove_ui.controls.floating import float_over, make
from grove_ui.controls.icon_name import ICON
from grove_ui.controls.layer import TOASTS, Layer
from grove_ui.controls.placement import inside, on_screen
from grove_ui.core.prop import Prop
from grove_ui.input.later import Countdown
from grove_ui.style.kinds import BOOLEAN, DURATION, TEXT, choice

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.tree import Tree

MOST = 5  # from `ui.toast` at once; the oldest makes way
_CORNERS = [side + end for side in ("bottom", "top") for end in ("", "-start", "-end")]


class Toast(Layer):
    """A short notice at the edge of the window, which goes away by itself."""

    type = "toast"
    aria_role = "status"
    events = ("action",)
    body_takes = ()  # its body is only its words

    open = Prop(BOOLEAN, True, "Whether it is showing.")
    text = Prop(TEXT, "", "The notice.")
    tone = Prop(choice("info", "success", "warning", "danger"), "info", "Its colour and icon.")
    icon = Prop(ICON, "", "An icon in place of its tone's.")
    action = Prop(TEXT, "", "The label of a button that sends `on_action` and closes it.")
    duration = Prop(DURATION, 4.0, "How long it stays. With 0, until it is clicked.")
    placement = Prop(choice(*_CORNERS), "bottom-end", "Its edge or corner of the window.")

    @cached_property
    def _countdown(self) -> Countdown:
        return Countdown()

    @property
    def rank(self) -> int:
        return TOASTS

    def sync(self) -> None:
        for tone in ("success", "warning", "danger"):
            self.set_state(tone, self.tone == tone)
        self._count_down()

    def unmounted(self) -> None:
        super().unmounted()
        self._countdown.stop()

    def _count_down(self, event: Event | None = None) -> None:
        """Start its time afresh, unless the player is reading it."""
        self._countdown.stop()
        if self.open and self.duration and self.style_states.isdisjoint(("hover", "focus-within")):
            self._countdown.start(self.tree, self.duration, self.close)

    handle_pointer_enter = handle_pointer_leave = handle_focus = handle_blur = _count_down

    def corner(self) -> tuple[float, float]:
        size, window = self.layout_box[2:], self.tree.size
        inset, gap = (pixels(self.computed.get(name)) for name in ("margin_left", "margin_top"))
        x, y = inside(size, window, self.placement, inset, self.is_rtl)
        for other in self.tree.layers[: self.tree.layers.index(self)]:
            if isinstance(other, Toast) and other.placement == self.placement and other.is_shown:
                step = other.layout_box.height + gap
                y += step if self.placement.startswith("top") else -step
        return on_screen(x, size[0], window[0]), on_screen(y, size[1], window[1])

    def handle_click(self, event: Event) -> None:
        event.stop()
        if self.part_index("action", event) is not None:
            self.emit("action")
        self.close()


class Toasts:
    """The toasts that the program asks for."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._shown: list[Toast] = []

    def show(self, text: str, **options: Any) -> Toast | None:
        """From another thread it is shown in the next update, and so not returned."""
        if get_ident() != self._tree.thread:
            self._tree.post(lambda: self.show(text, **options))
            return None
        toast: Toast = make(self._tree, "toast", text=text, **options)
        float_over(toast)
        self._shown = [other for other in self._shown if other.is_mounted] + [toast]
        if len(self._shown) > MOST:
            self._shown.pop(0).remove()
        return toast
