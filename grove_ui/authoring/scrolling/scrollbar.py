"""The behaviour of a scroll bar, whose look is in widgets/scrollbar.yaml."""

from __future__ import annotations

from grove_ui.authoring.queries import pixels
from grove_ui.core.common_props import CommonProps
from grove_ui.core.styling import set_control_style
from grove_ui.core.tree import Element
from grove_ui.input.local_points import local_point

_SHORTEST_THUMB = 24.0


class Bar:
    """Keeps a thumb in step with a position, and turns a drag into one. Both are shares of 1."""

    def __init__(self, track: Element, axis: int) -> None:
        self.track, self._axis = track, axis
        track.set_state("vertical" if axis else "horizontal", True)
        self.is_shown = False
        self._sign = 1.0  # -1 where the thumb starts on the right
        self._length = self._travel = self._shift = self._grip = 0.0

    def fit(self, view: float, beyond: float, rtl: bool) -> None:
        """Size the thumb for a view with so much more to scroll to."""
        if not (beyond or self.is_shown or self.track.props.get("visible", True)):
            return
        track, axis, thumb = self.track, self._axis, self.track.part("thumb")
        track.set_state("rtl", rtl)
        self._sign = -1.0 if rtl and not axis else 1.0
        self.is_shown = beyond > 0 and thumb is not None and thumb.is_mounted
        if track.props.get("visible", True) != self.is_shown:
            CommonProps.visible.store(track, self.is_shown)
        length = 0
        if self.is_shown:
            room = max(0.0, track.tree.scene.box(track.scene_index)[2 + axis] - 2 * self._padding)
            length = round(max(room * view / (view + beyond), min(_SHORTEST_THUMB, room / 2)))
            self._travel = room - length
        if thumb is not None and length != self._length:
            self._length = length
            set_control_style(thumb, {"height" if axis else "width": length or None}, True)

    @property
    def _padding(self) -> float:
        return pixels(self.track.computed.get("padding_top" if self._axis else "padding_left"))

    def show(self, share: float) -> None:
        self._shift = shift = share * self._travel
        if thumb := self.track.part("thumb"):
            thumb.set_offset(0.0 if self._axis else shift * self._sign, shift * self._axis)

    def grab(self, x: float, y: float) -> None:
        """Take the thumb where it was pressed, or by its middle if the press missed it."""
        grip = self._along(x, y) - self._shift
        self._grip = grip if 0 <= grip <= self._length else self._length / 2
        self.track.set_state("held", True)

    def let_go(self) -> None:
        self.track.set_state("held", False)

    def share_at(self, x: float, y: float) -> float:
        return (self._along(x, y) - self._grip) / self._travel if self._travel > 0 else 0.0

    def _along(self, x: float, y: float) -> float:
        place = local_point(self.track, x, y)[self._axis]
        return (
            self.track.tree.scene.box(self.track.scene_index)[2] - place
            if self._sign < 0
            else place
        ) - self._padding
