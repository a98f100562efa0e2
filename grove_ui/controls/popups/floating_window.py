"""The `window` control."""

from __future__ import annotations

import math

from grove_ui import Event, HandlerProp, Prop, Rect, Widget, kinds
from grove_ui.authoring import (
    ancestry,
    computed_style,
    focusables,
    hand_down,
    pixels,
)
from grove_ui.authoring.overlays import (
    POPUPS,
    WINDOWS,
    Overlay,
    on_screen,
)
from grove_ui.controls.popups.dialog import Titled

_STEP = 16.0  # pixels for one press of an arrow
_SIDES = (("left", "right"), ("top", "bottom"))


class FloatingWindow(Titled):
    """A panel above the screen that the player can move and resize."""

    type = "window"
    aria_role = "window"
    part_roles = {"bar": "title_bar"}
    look_names = {"mode": ""}

    open = Prop(kinds.BOOLEAN, True, "Whether it is showing.")
    movable = Prop(kinds.BOOLEAN, True, "Whether its bar drags it.")
    resizable = Prop(kinds.BOOLEAN, True, "Whether its edges and corners drag.")
    on_move = HandlerProp("The user has moved it.")
    on_resize = HandlerProp("The user has resized it.")

    # While dragged: the edges that follow (none to move it), and its box and the pointer at first.
    _grip: tuple[tuple[str, ...], Rect, float, float] | None = None
    _mode = ""  # what arrows do while its bar has the focus: "move", "resize" or nothing
    _wants_focus = False

    @property
    def rank(self) -> int:
        holders = (above for above in self.ancestors() if isinstance(above, Overlay))
        return POPUPS if any(holder.is_modal for holder in holders) else WINDOWS

    def arrange_body(self, body: Widget) -> None:
        hand_down(self, body, padding=True)  # so that the bar stays flush

    def unmounted(self) -> None:
        super().unmounted()
        self._grip = None

    def changed(self, name: str) -> None:
        super().changed(name)
        if name == "open":
            self._wants_focus = self.open and self.context.shows_ring
            self._grip = None
            self._set_mode("")

    def place(self) -> None:
        super().place()
        if self._wants_focus:
            self._wants_focus = False
            inside = [each for each in focusables(self) if each is not self.part("bar")]
            self.context.focus(inside[0] if inside else self)

    def _shift(self, box: Rect, edges: tuple[str, ...], dx: float, dy: float) -> None:
        """Move some edges of a box, or with none all four, and take that box."""
        start, size, before = [box.x, box.y], [box.width, box.height], self.rect
        for axis, step in enumerate((dx, dy)):
            (near, far), window, name = (
                _SIDES[axis],
                self.context.size[axis],
                ("width", "height")[axis],
            )
            least = pixels(computed_style(self).get(f"min_{name}"), window)
            most = pixels(computed_style(self).get(f"max_{name}"), window) or math.inf
            end = start[axis] + size[axis]
            if not edges:
                start[axis] = on_screen(start[axis] + step, size[axis], window, margin=0)
            elif far in edges:
                size[axis] = max(least, min(size[axis] + step, most, window - start[axis]))
            elif near in edges:
                size[axis] = max(least, min(size[axis] - step, most, end))
                start[axis] = end - size[axis]
            self.set(**{near: start[axis], far: "auto"})
            if near in edges or far in edges:
                self.set(**{name: size[axis]})
        if (after := self.rect) != before:
            self.emit("resize" if edges else "move", after)

    def handle_press(self, event: Event) -> None:
        links = ancestry(event.target)
        if links[-1] is not self:
            return
        self.bring_to_front()
        if event.button != "left" or self.part("close") in links:
            return
        if event.target in self.parts("edge") and self.resizable:
            self._grip = event.target.classes, self.rect, event.x, event.y
            event.stop()
        elif self.part("bar") in links and self.movable:
            self._grip = (), self.rect, event.x, event.y
            event.stop()

    def handle_pointer_move(self, event: Event) -> None:
        if self._grip is not None:
            event.stop()
            edges, box, x, y = self._grip
            self._shift(box, edges, event.x - x, event.y - y)

    def handle_release(self, event: Event) -> None:
        self._grip = None

    handle_cancel = handle_release

    def handle_focus(self, event: Event) -> None:
        if event.value != "restore":
            self.bring_to_front()

    def handle_blur(self, event: Event) -> None:
        self._set_mode("")

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        self.set_state("adjusting", mode)
        self.publish(mode=mode)

    def handle_accept(self, event: Event) -> None:
        if event.target is self.part("bar"):
            event.stop()
            modes = ["", *["move"] * self.movable, *["resize"] * self.resizable, ""]
            self._set_mode(modes[modes.index(self._mode) + 1] if self._mode in modes else "")

    def handle_navigate(self, event: Event) -> None:
        if self._mode:
            event.stop()
            edges = ("left" if self.is_rtl else "right", "bottom") * (self._mode == "resize")
            self._shift(self.rect, edges, event.dx * _STEP, event.dy * _STEP)

    def handle_back(self, event: Event) -> None:
        if self._mode:
            event.stop()
            self._set_mode("")
        else:
            super().handle_back(event)
