"""Scrolls a bar of tabs that has more of them than room."""

from grove_ui import Widget
from grove_ui.authoring import computed_style, layout_box, pixels, set_offset

_END_PADDING = ("padding_right", "padding_bottom")


class TabStrip:
    """It shifts the tabs themselves, so that they stay the bar's own children for selectors."""

    def __init__(self) -> None:
        self._shift = [0.0, 0.0]

    def scroll(self, bar: Widget, tabs: list[Widget], dx: float, dy: float) -> bool:
        """Returns whether the tabs moved."""
        before, boxes = self._shift.copy(), [layout_box(tab) for tab in tabs]
        for axis, step in enumerate((dx, dy)):
            least = min([0.0, *(box[axis] for box in boxes)])  # right-to-left bars run off the left
            end = max([0.0, *(box[axis] + box[2 + axis] for box in boxes)])
            most = (
                end
                + pixels(computed_style(bar).get(_END_PADDING[axis]))
                - layout_box(bar)[2 + axis]
            )
            self._shift[axis] = max(least, min(before[axis] + step, most if most > 1 else 0.0))
        if any(self._shift) or any(before):
            for tab in tabs:
                set_offset(tab, -self._shift[0], -self._shift[1])
        return self._shift != before

    def reveal(self, bar: Widget, tabs: list[Widget], tab: Widget) -> None:
        box, room = layout_box(tab), layout_box(bar)[2:]
        steps = (
            min(box[axis] - at, max(0.0, box[axis] + box[2 + axis] - at - room[axis]))
            for axis, at in enumerate(self._shift)
        )
        self.scroll(bar, tabs, *steps)
