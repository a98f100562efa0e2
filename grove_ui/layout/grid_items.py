"""A grid item's size, and its place in an area."""

from typing import Any, TypeVar

from grove_ui.layout.alignment import auto_margin_share, share_before, stretch_of
from grove_ui.layout.metrics import Metrics, clamp, plain_metrics
from grove_ui.layout.node import DEFINITE, FREE, Frame, Node
from grove_ui.layout.sizing import (
    NO_STRETCH,
    STRETCH,
    WEAK_STRETCH,
    contributions,
    follows_height,
    metrics_of,
    used_height,
    used_width,
)
from grove_ui.layout.style import Percent

_REMEMBERED = 8  # answers; a layout asks for about three

Axes = tuple[str, str, bool]  # a grid's `justify_items` and `align_items`, and if it is mirrored
Widths = tuple[Metrics, float, float, bool]  # min-content, max-content, and if they follow the rows
Fit = tuple[float, float, Frame]  # how far it is from its area's top left
_Answer = TypeVar("_Answer")


class GridItem:
    """A child and how it is aligned. An automatic margin aligns it too, but never overflows.

    It is kept on its node, as a `FlexItem` is. `context` has its answers until the node changes.
    """

    __slots__ = (
        "axes", "by_baseline", "context", "m", "node", "safe_x", "safe_y", "share_x", "share_y",
        "stretch_x", "stretch_y",
    )  # fmt: skip

    def __init__(self, node: Node, axes: Axes) -> None:
        self.node, self.axes = node, axes
        self.context: dict[object, Any] | None = None
        style = node.style
        self.m = m = plain_metrics(style)
        image = node.content is not None and node.content.ratio is not None
        justify = axes[0] if style.justify_self == "auto" else style.justify_self
        align = axes[1] if style.align_self == "auto" else style.align_self
        margins_x = auto_margin_share(style.margin_left, style.margin_right)
        margins_y = auto_margin_share(style.margin_top, style.margin_bottom)
        self.safe_x, self.safe_y = margins_x is not None, margins_y is not None
        self.share_x = share_before(justify, False, axes[2]) if margins_x is None else margins_x
        self.share_y = share_before(align) if margins_y is None else margins_y
        self.stretch_x = self.stretch_y = NO_STRETCH
        if m.auto_width and not self.safe_x:
            self.stretch_x = stretch_of(justify, image)
        if m.auto_height and not self.safe_y:
            self.stretch_y = stretch_of(align, image)
        self.by_baseline = align == "baseline" and not self.safe_y

    def shares_baseline(self, m: Metrics, intrinsic_rows: bool) -> bool:
        """An empty box cannot if its height, and so its baseline, depends on such rows."""
        empty = not self.node.flow and (self.node.content is None or m.image)
        return self.by_baseline and not (
            empty and intrinsic_rows and isinstance(m.style.height, Percent)
        )

    def widths(self, height: float | None) -> Widths:
        """What it asks of its columns, in rows of this height."""
        answer: Widths | None = self.context.get(height) if self.context else None
        if answer:
            return answer
        m = metrics_of(self.node, None, height)
        low, high = contributions(self.node, m, self._known_height(m, height))
        by_height = bool(self.stretch_y or m.percent_height) and follows_height(self.node, m)
        return self._remember(height, (m, low, high, by_height))

    def fit(self, width: float, height: float | None = None) -> Fit:
        """Its place in an area of this size, baselines aside. With no height, only its frame."""
        answer: Fit | None = self.context.get((width, height)) if self.context else None
        if answer:
            return answer
        node = self.node
        m = metrics_of(node, width, height)
        known = self._known_height(m, height)
        if m.ratio and self.stretch_x and self.stretch_y == WEAK_STRETCH:
            known = None
        firm = self.stretch_y != WEAK_STRETCH
        own_width = used_width(node, m, width - m.margin_x, self.stretch_x, known, firm)
        if known is None or (m.ratio and self.stretch_y != STRETCH):
            frame = own_width, used_height(node, m, own_width), FREE, m
        else:
            frame = own_width, known, DEFINITE if self.stretch_y else FREE, m
        x = y = 0.0
        if height is not None:
            free, rtl = width - own_width - m.margin_x, self.axes[2]
            x = free * (rtl if self.safe_x and free < 0 else self.share_x)
            free = height - frame[1] - m.margin_y
            y = 0.0 if self.safe_y and free < 0 else free * self.share_y
            x, y = x + m.margin_left + m.shift_x(rtl), y + m.margin_top + m.shift_y
        return self._remember((width, height), (x, y, frame))

    def _remember(self, question: object, answer: _Answer) -> _Answer:
        if self.context is None or len(self.context) >= _REMEMBERED:
            self.context = {}
        self.context[question] = answer
        return answer

    def _known_height(self, m: Metrics, room: float | None) -> float | None:
        if self.stretch_y and room is not None:
            return clamp(room - m.margin_y, m.min_height, m.max_height)
        return m.height


def items_of(node: Node, axes: Axes) -> list[GridItem]:
    """Those of children that have not changed are the same as before."""
    for child in node.flow:
        item = child.item
        if item is None or item.context is None or item.axes != axes:
            child.item = GridItem(child, axes)
    return [child.item for child in node.flow]
