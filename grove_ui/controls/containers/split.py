"""The `split` control."""

from __future__ import annotations

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    Control,
    fill_parent,
    given_children,
    has_state,
    is_within,
    laid_out_children,
    layout_box,
    local_point,
    set_offset,
    style_child,
)
from grove_ui.authoring.ranges import onward

_SHARE = kinds.number(0, 1)


class Split(Control):
    """Two children with a divider between them that can be moved."""

    type = "split"
    aria_role = "splitter"
    part_roles = {"divider": "splitter"}
    takes_focus = False  # its divider does
    takes_children = True
    watches_size = True
    layout_defaults = {"min_width": 0.0, "min_height": 0.0}

    value = Prop(_SHARE, 0.5, "The first child's share of the room.")
    min = Prop(_SHARE, 0.1, "The least share that the user can leave it.")
    max = Prop(_SHARE, 0.9, "The greatest.")
    step = Prop(_SHARE, 0.05, "How far one press of an arrow moves the divider.")
    orientation = Prop(
        kinds.choice("horizontal", "vertical"), "horizontal", "Side by side, or stacked."
    )

    _grip: float | None = None  # while dragging: from the pointer to the first child's edge

    def mounted(self) -> None:
        super().mounted()
        self.watch("layout", self._follow_panes)

    def unmounted(self) -> None:
        self._grip = None
        super().unmounted()

    def sync(self) -> None:
        self.set_state("vertical", self._axis)
        panes = self._panes
        for pane, share in zip(panes, (self.value, 1 - self.value), strict=False):
            style_child(pane, important=True, flex=f"1 1 {share * 100:.3f}%")
        if (divider := self.part("divider")) and divider.visible != (len(panes) > 1):
            divider.visible = len(panes) > 1
        advice = "a split takes two children; for more, put a split in a split"
        self.report(advice if len(panes) > 2 else None)

    def restyled(self) -> None:
        self.request_refresh()

    def refresh(self) -> None:
        fill_parent(self)

    def resized(self) -> None:
        fill_parent(self)

    @property
    def _axis(self) -> int:
        return int(self.orientation == "vertical")

    @property
    def _is_mirrored(self) -> bool:
        return self.is_rtl and not self._axis

    @property
    def _panes(self) -> list[Widget]:
        given = given_children(self)
        return [child for child in laid_out_children(self) if child in given]

    def _follow_panes(self) -> None:
        """Put the divider where layout has left the gap, which the children's limits may move."""
        if not self.is_mounted:
            return
        self.sync()
        panes, divider, axis = self._panes, self.part("divider"), self._axis
        if divider is not None and divider.is_mounted and len(panes) > 1:
            before, after = sorted((layout_box(pane) for pane in panes[:2]), key=lambda b: b[axis])
            middle, box = (before[axis] + before[2 + axis] + after[axis]) / 2, layout_box(divider)
            shift = middle - box[axis] - box[2 + axis] / 2
            set_offset(divider, *((0.0, shift) if axis else (shift, 0.0)))

    def _sizes(self) -> tuple[float, float]:
        """The first child's, and that of both."""
        sizes = [layout_box(pane)[2 + self._axis] for pane in self._panes[:2]] or [0.0]
        return sizes[0], sum(sizes) or 1.0

    def _move_to(self, share: float, direction: int = 0) -> None:
        share = round(max(self.min, min(share, self.max)), 4)
        if direction:
            share = onward(self.value, share, direction)
        if share != self.value:
            self.commit(share)

    def _reach(self, event: Event) -> float:
        place = local_point(self, event.x, event.y)[self._axis]
        return -place if self._is_mirrored else place

    def _on_divider(self, event: Event) -> Widget | None:
        divider = self.part("divider")
        return divider if is_within(event.target, divider) else None

    def handle_press(self, event: Event) -> None:
        if (divider := self._on_divider(event)) and event.button == "left":
            self.check_subject()
            self._grip = self._sizes()[0] - self._reach(event)
            self.context.focus(divider, "pointer")
            event.stop()

    def handle_pointer_move(self, event: Event) -> None:
        if self._grip is not None:
            self._move_to((self._reach(event) + self._grip) / self._sizes()[1])
            event.stop()

    def handle_release(self, event: Event) -> None:
        self._grip = None

    handle_cancel = handle_release

    def subject_changed(self) -> None:
        self._grip = None  # the rest of a drag must not change the next record

    # Arrows that merely cross the divider must not be caught by it, so they move it only once it
    # is `held`: by Tab, a click or accept.

    def handle_focus(self, event: Event) -> None:
        if divider := self._on_divider(event):
            divider.set_state("held", event.value != "arrow")

    def handle_blur(self, event: Event) -> None:
        if divider := self._on_divider(event):
            divider.set_state("held", False)

    def handle_accept(self, event: Event) -> None:
        if divider := self._on_divider(event):
            divider.set_state("held", not has_state(divider, "held"))
            event.stop()

    def handle_back(self, event: Event) -> None:
        if (divider := self._on_divider(event)) and has_state(divider, "held"):
            self.handle_accept(event)

    def handle_navigate(self, event: Event) -> None:
        divider, step = self._on_divider(event), self.step_of(event, bool(self._axis))
        if divider and step and has_state(divider, "held"):
            first, both = self._sizes()
            is_limited = abs(first / both - self.value) > self.step
            start = first / both if is_limited else self.value
            self._move_to(start + step * self.step, 0 if is_limited else step)
            event.stop()

    def handle_key(self, event: Event) -> None:
        if self._on_divider(event) and event.key in ("home", "end"):
            self._move_to(float(event.key == "end"))
            event.stop()
