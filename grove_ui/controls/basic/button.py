"""The `button` control."""

import re

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    ICON,
    Control,
    ancestry,
    has_state,
    layout_box,
    local_point,
    set_style,
)

_DRAIN = 0.25  # seconds in which a full gauge empties


class Button(Control, reusable=True):
    """Something to click. The classes `primary`, `danger`, `ghost`, `small` and `large` vary it."""

    type = "button"
    aria_role = "button"
    takes_children = True

    text = Prop(kinds.TEXT, "", "Its label.")
    icon = Prop(ICON, "", "An icon before the label.")
    focus_on_hover = Prop(
        kinds.BOOLEAN, False, "The mouse moves the focus to it, as in a game's menu."
    )

    hold = Prop(kinds.DURATION, 0.0, "How long it must be held down before it clicks.")

    _pressed_by: Event | None = None  # while it is being held
    _gauge: Widget | None = None
    _filled = 0.0  # a share of `hold`

    def sync(self) -> None:
        self.set_state("icon-only", self.icon and not self.text)
        if self.hold and self._gauge is None:
            self._gauge = self.add(self.context.create("panel", classes="hold-gauge"))
            self._gauge.add(self.context.create("panel", classes="hold-fill"))
        elif self._gauge is not None and not self.hold:
            self._gauge.remove()
            self._gauge = None

    def handle_pointer_move(self, event: Event) -> None:
        # A menu that opens under a resting mouse keeps its own first choice.
        if self.focus_on_hover and (event.dx or event.dy):
            self.context.focus(self, "pointer")
        if self._pressed_by is not None and self._pressed_by.name == "press":
            (x, y), box = local_point(self, event.x, event.y), layout_box(self)
            if not (0 <= x <= box.width and 0 <= y <= box.height):
                self._let_go()

    # Holding.

    def handle_press(self, event: Event) -> None:
        if self.hold and event.button == "left" and self in ancestry(event.target):
            event.tap = False
            self._take_hold(event)

    def handle_accept(self, event: Event) -> None:
        # A screen reader presses nothing and so cannot hold: its click goes through.
        if self.hold and event.target is self and has_state(self, "pressed"):
            event.stop()
            self._take_hold(event)

    def state_changed(self, name: str, on: bool) -> None:
        press = self._pressed_by
        if press and not on and (name == "pressed" or (name == "focus" and press.name == "accept")):
            self._let_go()

    def subject_changed(self) -> None:
        self._let_go()

    def unmounted(self) -> None:
        if self._filled or self._pressed_by:
            self._let_go()
            self._show_fill(0.0)

    def _take_hold(self, event: Event) -> None:
        if self._pressed_by is None:
            self._pressed_by = event
            self.set_state("holding", True)
            self._show_fill(0.0)
            self._stop_filling = self.watch("tick", self._fill)

    def _let_go(self) -> None:
        self._pressed_by = None
        self.set_state("holding", False)

    def _fill(self, seconds: float) -> None:
        if not (self.hold and self.is_enabled and self.context.is_reachable(self)):
            self._let_go()
        press = self._pressed_by
        step = seconds / self.hold if press else -seconds / _DRAIN
        self._show_fill(max(0.0, min(self._filled + step, 1.0)))
        if press is None and not self._filled:
            self._stop_filling()
        elif press is not None and self._filled > 1 - 1e-9:
            self._let_go()
            x, y, width, height = self.bounds
            x, y = (press.x, press.y) if press.name == "press" else (x + width / 2, y + height / 2)
            details = {"button": "left", "clicks": 1, "modifiers": press.modifiers}
            self.emit("click", None, True, x=x, y=y, device=press.device, **details)

    def _show_fill(self, share: float) -> None:
        self._filled = share
        for fill in self._gauge.children if self._gauge else ():
            if fill.is_mounted:
                set_style(fill, important=True, width=f"{share:.2%}")

    @property
    def aria_name(self) -> str:
        return super().aria_name or _spoken(str(self.icon))


def _spoken(icon: str) -> str:
    """`arrow-left` or `art/items.json#iron_sword.png` as words."""
    return re.sub(r".*[#/]|\.\w+$", "", icon).replace("-", " ").replace("_", " ")
