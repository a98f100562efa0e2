"""The `toast` control, and what `ui.toast` makes them with."""

from __future__ import annotations

from typing import Any

from grove_ui import Event, HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import (
    ICON,
    UIContext,
    computed_style,
    has_state,
    layout_box,
    pixels,
)
from grove_ui.authoring.overlays import (
    TOASTS,
    Overlay,
    against_edge,
    on_screen,
)

MOST = 5  # from `ui.toast` at once; the oldest makes way
_CORNERS = [side + end for side in ("bottom", "top") for end in ("", "-start", "-end")]


class Toast(Overlay):
    """A short notice at the edge of the window, which goes away by itself."""

    type = "toast"
    aria_role = "status"

    open = Prop(kinds.BOOLEAN, True, "Whether it is showing.")
    text = Prop(kinds.TEXT, "", "The notice.")
    tone = Prop(
        kinds.choice("info", "success", "warning", "danger"), "info", "Its colour and icon."
    )
    icon = Prop(ICON, "", "An icon in place of its tone's.")
    action = Prop(kinds.TEXT, "", "The label of a button that sends `on_action` and closes it.")
    duration = Prop(kinds.DURATION, 4.0, "How long it stays. With 0, until it is clicked.")
    placement = Prop(kinds.choice(*_CORNERS), "bottom-end", "Its edge or corner of the window.")
    on_action = HandlerProp("Its `action` button was pressed.")

    @property
    def rank(self) -> int:
        return TOASTS

    def sync(self) -> None:
        for tone in ("success", "warning", "danger"):
            self.set_state(tone, self.tone == tone)
        self._count_down()

    def arrange_body(self, body: Widget) -> None:
        """Its body is only its words, so the flex properties stay its own."""

    def _count_down(self, event: Event | None = None) -> None:
        """Start its time afresh, unless the player is reading it."""
        self.stop_timer("duration")
        is_read = has_state(self, "hover") or has_state(self, "focus-within")
        if self.open and self.duration and not is_read:
            self.start_timer("duration", self.duration, self.close)

    handle_pointer_enter = handle_pointer_leave = handle_focus = handle_blur = _count_down

    def corner(self) -> tuple[float, float]:
        size, window = layout_box(self)[2:], self.context.size
        inset, gap = (
            pixels(computed_style(self).get(name)) for name in ("margin_left", "margin_top")
        )
        x, y = against_edge(size, window, self.placement, inset, self.is_rtl)
        for other in self.overlays_behind():
            if isinstance(other, Toast) and other.placement == self.placement and other.is_shown:
                step = layout_box(other).height + gap
                y += step if self.placement.startswith("top") else -step
        return on_screen(x, size[0], window[0]), on_screen(y, size[1], window[1])

    def handle_click(self, event: Event) -> None:
        event.stop()
        if self.part_index("action", event) is not None:
            self.emit("action")
        self.close()


class Toasts:
    """The toasts that the program asks for."""

    def __init__(self, context: UIContext) -> None:
        self._context = context
        self._shown: list[Toast] = []

    def show(self, text: str, **options: Any) -> Toast | None:
        """From another thread it is shown in the next update, and so not returned."""
        if not self._context.is_ui_thread:
            self._context.post(lambda: self.show(text, **options))
            return None
        toast: Toast = self._context.create("toast", text=text, **options)
        toast.add_until_closed()
        self._shown = [other for other in self._shown if other.is_mounted] + [toast]
        if len(self._shown) > MOST:
            self._shown.pop(0).remove()
        return toast
