"""The `scroll` control."""

from __future__ import annotations

from typing import Any

import numpy as np

from grove_ui.controls.arranging import FLOW, PADDING, hand_down, pixels
from grove_ui.controls.scroller import Scroller
from grove_ui.core import order
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.scene.scene import CLIP, PARENT
from grove_ui.style.kinds import choice


class Scroll(Scroller):
    """A panel whose content may be larger than it is."""

    type = "scroll"
    aria_role = "scroll_view"

    orientation = Prop(choice("both", "vertical", "horizontal"), "both", "The ways it may scroll.")

    _family: _ScrolledBoxes | None = None
    _start = 0.0, 0.0  # how far the content sticks out before its box, as centred content can

    def arrange(self) -> None:
        super().arrange()
        if (content := self.part("content")) and content.is_mounted:
            hand_down(self, content, FLOW + PADDING)

    def view_changed(self) -> None:
        self._family = None

    def measure(self) -> None:
        content = self.part("content")
        if content is None or not content.is_mounted:
            return
        if self._family is None or self._family.order is not order.of(content):
            self._family = _ScrolledBoxes(content)
        if self._family.has_moved():
            low, high = self._family.reach(self.padding(), self._is_rtl)
            self._start = -low[0], -low[1]
            self.set_extent(
                0.0 if self.orientation == "vertical" else high[0] - low[0],
                0.0 if self.orientation == "horizontal" else high[1] - low[1],
            )
        elif self.wanted() == self._at:
            return
        self.go_to(*self.wanted())
        self._is_at_end = self._reaches_end(self._at[self.main_axis])

    def place(self) -> None:
        if (content := self.part("content")) and content.is_mounted:
            x = self._start[0] * bool(self._beyond[0]) - self._at[0]
            y = self._start[1] * bool(self._beyond[1]) - self._at[1]
            content.set_offset(-x if self._is_rtl else x, y)


class _ScrolledBoxes:
    """All that is in the content, as arrays: finding how far it reaches visits no widget."""

    def __init__(self, content: Widget) -> None:
        self.order = order.of(content)  # a new list whenever anything in it comes or goes
        self._content, self._scene = content, content.tree.scene
        self._flow = np.array([node.index for node in content.layout_node.flow], np.intp)
        self._rows = np.array(self.order[1:], np.intp)
        self._watched = np.concatenate((self._rows, self._flow))
        self._seen: bytes | None = None

    def has_moved(self) -> bool:
        seen, self._seen = self._seen, self._scene.boxes.array.take(self._watched, 0).tobytes()
        return seen != self._seen

    def reach(self, padding: list[float], rtl: bool) -> tuple[list[float], list[float]]:
        """The corners of all that can be scrolled to, with x from the side where lines start."""
        boxes, nodes = self._scene.boxes.array, self._scene.nodes.array
        top, width = self._content.scene_index, self._content.layout_box.width

        def corners(found: Any) -> tuple[Any, Any]:
            if rtl:
                found[:, 0] = width - found[:, 0] - found[:, 2]
            return found[:, :2].min(axis=0), (found[:, :2] + found[:, 2:]).max(axis=0)

        low, high = np.zeros(2), np.zeros(2)
        if len(self._flow):
            first, last = corners(boxes[self._flow])
            left, above, right, below = padding
            style = self._content.layout_node.flow[-1].style
            low = np.minimum(low, first - (right if rtl else left, above))
            below += pixels(style.margin_bottom, width)
            high = np.add(last, (left if rtl else right, below))
        found, parents = boxes[self._rows], nodes[self._rows, PARENT].astype(np.intp)
        while len(found):  # up a level at a time, leaving out what a box on the way clips
            arrived = parents == top
            if arrived.any():
                high = np.maximum(high, corners(found[arrived])[1])
            rising = ~arrived & (parents >= 0) & (nodes[parents, CLIP] == 0)
            found, parents = found[rising], parents[rising]
            found[:, :2] += boxes[parents, :2]
            parents = nodes[parents, PARENT].astype(np.intp)
        return low.tolist(), high.tolist()
