"""The `scroll` control."""

from __future__ import annotations

from grove_ui import Prop, kinds
from grove_ui.authoring import (
    hand_down,
    set_offset,
)
from grove_ui.authoring.scrolling import Scroller


class Scroll(Scroller):
    """A panel whose content may be larger than it is."""

    type = "scroll"
    aria_role = "scroll_view"

    orientation = Prop(
        kinds.choice("both", "vertical", "horizontal"), "both", "The ways it may scroll."
    )

    _reach: object = None  # of the content, when it was last measured
    _start = 0.0, 0.0  # how far the content sticks out before its box, as centred content can

    def arrange(self) -> None:
        super().arrange()
        if (content := self.part("content")) and content.is_mounted:
            hand_down(self, content, padding=True)

    def view_changed(self) -> None:
        self._reach = None

    def measure_content(self) -> None:
        content = self.part("content")
        if content is None or not content.is_mounted:
            return
        if (reach := self.reach_of(content)) is not self._reach:
            self._reach = low, high = reach
            self._start = -low[0], -low[1]
            self.set_extent(
                0.0 if self.orientation == "vertical" else high[0] - low[0],
                0.0 if self.orientation == "horizontal" else high[1] - low[1],
            )
        elif self.wanted() == self.scrolled:
            return
        self.settle_at(self.wanted())

    def place(self) -> None:
        if (content := self.part("content")) and content.is_mounted:
            x = self._start[0] * bool(self.scroll_range[0]) - self.scrolled[0]
            y = self._start[1] * bool(self.scroll_range[1]) - self.scrolled[1]
            set_offset(content, -x if self.is_rtl else x, y)
