"""A flex item's sizes before flexing, and flexing itself (CSS Flexbox, 9.2 and 9.7)."""

from functools import cache
from math import inf

from grove_ui.layout.alignment import auto_margin_share, distribute, share_before, stretch_of
from grove_ui.layout.metrics import EPSILON, Metrics, clamp, pixels
from grove_ui.layout.node import DEFINITE, FORCED, FREE, Node
from grove_ui.layout.sizing import (
    NO_STRETCH,
    STRETCH,
    content_height,
    content_widths,
    follows_height,
    height_limits,
    metrics_of,
    preferred_widths,
    used_width,
    widest,
    width_follows_height,
)
from grove_ui.layout.style import Percent, Style

_NO_BASIS = Percent(0.0)  # as in `flex: 1`


class Axes:
    """Which way a flex container runs. A flip is an axis that runs from right to left."""

    __slots__ = (
        "align_items", "backwards", "cross_flip", "lines_backwards", "main_flip", "reverse", "row",
        "rtl", "wrap_reverse", "wraps",
    )  # fmt: skip

    def __init__(self, flex_direction: str, wrap: str, direction: str, align_items: str) -> None:
        self.row = flex_direction.startswith("row")
        self.reverse = flex_direction.endswith("reverse")
        self.wraps = wrap != "nowrap"
        self.wrap_reverse = wrap == "wrap-reverse"
        self.rtl = direction == "rtl"
        self.main_flip = self.rtl and self.row
        self.cross_flip = self.rtl and not self.row
        self.backwards = self.reverse != self.main_flip
        self.lines_backwards = self.wrap_reverse != self.cross_flip
        self.align_items = align_items

    def is_sensitive(self, style: Style) -> bool:
        """Whether imposing a height can change the container, whatever its items are."""
        return isinstance(style.row_gap, Percent) or (self.wraps and not self.row)


axes_of = cache(Axes)  # there are only so many keywords


def align_lines(keyword: str, axes: Axes, free: float, count: int) -> tuple[float, float, float]:
    """The space before the leftmost or topmost line, between two lines, and added to each."""
    if free > 0 and keyword in ("normal", "stretch"):
        return 0.0, 0.0, free / count
    return *distribute(keyword, free, count, axes.wrap_reverse, axes.cross_flip), 0.0


class FlexItem:
    """A child in a flex container, kept on its node until its lengths or the axes change.

    `measure` must be called again once its content has changed, or the container's size.

    `size` is its hypothetical main size and `main` the flexed one. `low` is None until an
    automatic minimum is needed, since finding it makes the container depend on the content.
    """

    __slots__ = (
        "ascent", "auto_after", "auto_before", "auto_cross", "axes", "base", "by_baseline",
        "context", "cross", "cross_lead", "cross_margin", "fitted", "from_content", "high",
        "known_height", "lead", "low", "m", "main", "margin", "measured_at", "mode", "node",
        "refits", "sensitive", "share", "size", "special", "stretches",
    )  # fmt: skip

    ascent: float  # from its top margin edge to its baseline
    cross: float  # in a row its height; in a column the width at which it is measured
    fitted: float  # in a column, its width unless it stretches
    main: float

    def __init__(self, node: Node, axes: Axes, m: Metrics) -> None:
        self.node, self.axes, self.m = node, axes, m
        row, keyword = axes.row, node.style.align_self
        if keyword == "auto":
            keyword = axes.align_items
        self.share = share_before(keyword, axes.wrap_reverse, axes.cross_flip)
        self.by_baseline = keyword == "baseline"
        self.stretches = (m.auto_height if row else m.auto_width) and bool(
            stretch_of(keyword, m.image)
        )
        self.auto_before = self.auto_after = self.auto_cross = False
        if m.auto_margins:
            self._note_auto_margins(row)
        self.special = self.by_baseline or m.auto_margins

        left = m.margin_left
        if m.left is not None or m.right is not None:
            left += m.shift_x(axes.rtl)
        top = m.margin_top + m.shift_y
        if row:
            self.margin, self.cross_margin = m.margin_x, m.margin_y
            self.lead, self.cross_lead, self.high = left, top, m.max_width
        else:
            self.margin, self.cross_margin = m.margin_y, m.margin_x
            self.lead, self.cross_lead, self.high = top, left, m.max_height

    def measure(self, width: float | None, height: float | None, context: object) -> None:
        """`width` and `height` are the container's inner ones, where they are definite."""
        node, m, axes = self.node, self.m, self.axes
        style, row = node.style, axes.row
        if row:
            base, edges = self._base_width(axes, width, height), m.edge_x
            least, minimum = m.min_width, style.min_width
        else:
            base, edges = self._base_height(axes, width, height), m.edge_y
            least, minimum = m.min_height, style.min_height
        self.base = base = base if base > edges else edges
        self.measured_at = -1.0

        basis = style.flex_basis
        self.low: float | None = least
        if minimum is None and style.overflow == "visible":
            self.low = None
            # The automatic minimum is never above the item's own size, nor its content's.
            if m.ratio is not None or not (basis is None or self.from_content):
                least = self.minimum(row)
        self.size = clamp(base, least, self.high)
        percent_basis = basis is not None and isinstance(basis, Percent)
        self.sensitive = m.percent_height or (percent_basis and not row) or follows_height(node, m)
        follows_width = m.varies or (percent_basis and basis != _NO_BASIS)
        self.context = (context, width) if row and follows_width else context

    def _base_width(self, axes: Axes, width: float | None, height: float | None) -> float:
        """The flex base size in a row. It can follow from a height that is known already."""
        node, m = self.node, self.m
        self.mode = DEFINITE if self.stretches else FREE
        self.known_height = m.height
        if self.stretches and height is not None and not axes.wraps:
            self.known_height = clamp(height - m.margin_y, m.min_height, m.max_height)
        basis = node.style.flex_basis
        base = m.raw_width if basis is None else pixels(basis, width)
        self.from_content = base is None
        if base is not None:
            return base
        if basis == "min-content":
            return preferred_widths(node, m, self.known_height)[0]
        return widest(node, m, self.known_height)

    def _base_height(self, axes: Axes, width: float | None, height: float | None) -> float:
        """The flex base size in a column, which needs the item's width first."""
        node, m = self.node, self.m
        room = inf if width is None else width - m.margin_x
        stretch = STRETCH if self.stretches and not axes.wraps else NO_STRETCH
        self.cross = self.fitted = used_width(node, m, room, stretch, m.height)
        self.refits = not stretch and m.width is None and width_follows_height(node, m)
        if m.ratio is not None:  # its content size is the one that it has with no height given
            self.cross = used_width(node, m, room, stretch, None)
        basis = node.style.flex_basis
        base = m.raw_height if basis is None else pixels(basis, height)
        self.from_content = base is None
        self.mode = FORCED if base is None and m.ratio is None else DEFINITE
        if base is not None:
            return base
        return self._content_height() if m.ratio is None else m.height_from(self.cross)

    def _content_height(self) -> float:
        low, high, _ = height_limits(self.m, self.cross)
        return content_height(self.node, self.m, self.cross, low, high, None)

    def _note_auto_margins(self, row: bool) -> None:
        style = self.node.style
        across = style.margin_left, style.margin_right
        down = style.margin_top, style.margin_bottom
        main, cross = (across, down) if row else (down, across)
        self.auto_before, self.auto_after = main[0] is None, main[1] is None
        share = auto_margin_share(*cross)
        if share is not None:
            self.share, self.auto_cross = share, True
            self.stretches = self.by_baseline = False

    def width_in(self, room: float) -> float:
        """In a column, the width that goes with the flexed height."""
        return used_width(self.node, self.m, room, NO_STRETCH, self.main, not self.m.auto_height)

    def minimum(self, row: bool) -> float:
        """The least main size, which by default is the content's (CSS Flexbox, 4.5)."""
        if self.low is not None:
            return self.low
        node, m = self.node, self.m
        if row:
            specified = m.raw_width
            content = preferred_widths(node, m, self.known_height)[0]
            if m.ratio is not None and not m.image:
                inside = content_widths(node, m, self.known_height)[0]
                if self.known_height is None:
                    inside = min(inside, m.width_from(m.max_height))
                content = max(content, inside)
        else:
            specified = m.raw_height
            content, most = 0.0, inf
            if m.ratio is not None:
                content, most = m.height_from(self.cross), m.height_from(m.max_width)
            if not m.image:
                content = max(content, min(self._content_height(), most))
        self.low = min(content, self.high, inf if specified is None else specified)
        return self.low


def items_of(node: Node, axes: Axes, width: float | None, height: float | None) -> list[FlexItem]:
    """The container's items. Those of a row seldom depend on its width, and outlast a resize."""
    context = axes, width is None if axes.row else width, height
    items = []
    for child in node.flow:
        item = child.item
        if item is None or (item.context != context and item.context != (context, width)):
            m = metrics_of(child, width, height)
            if item is None or item.m is not m or item.axes is not axes:
                item = child.item = FlexItem(child, axes, m)
            item.measure(width, height, context)
        items.append(item)
    return items


def flex_line(line: list[FlexItem], free: float, row: bool) -> float:
    """Share out the space that the hypothetical sizes leave, or lack. Returns what is left."""
    growing = free > 0
    flexible = []
    for item in line:
        item.main = size = item.size
        if growing:
            if item.node.style.flex_grow > 0 and item.base <= size:
                flexible.append(item)
        elif item.node.style.flex_shrink > 0 and item.base >= size:
            flexible.append(item)
    if not flexible or -EPSILON < free < EPSILON:
        return free

    for item in flexible:
        free += item.size - item.base
    initial = free
    while flexible:
        factors = total = 0.0
        weights = []
        for item in flexible:
            if growing:
                weight = factor = item.node.style.flex_grow
            else:
                factor = item.node.style.flex_shrink
                weight = factor * (item.base - _edges(item.m, row))
            factors += factor
            total += weight
            weights.append(weight)
        shared = initial * factors if factors < 1 and abs(initial * factors) < abs(free) else free
        unit = shared / total if total > 0 and (shared > 0) == growing else 0.0

        excess = 0.0
        raised, lowered = [], []
        for item, weight in zip(flexible, weights):  # noqa: B905 (a keyword slows the call)
            item.main = wanted = item.base + unit * weight
            if wanted > item.high:
                item.main = item.high
                lowered.append(item)
            elif wanted < item.size and wanted < item.minimum(row):
                item.main = item.minimum(row)
                raised.append(item)
            excess += item.main - wanted
        if -EPSILON < excess < EPSILON:
            return free - unit * total - excess
        frozen = set(raised if excess > 0 else lowered)
        for item in flexible:
            if item in frozen:
                free -= item.main - item.base
        flexible = [item for item in flexible if item not in frozen]
    return free


def _edges(m: Metrics, row: bool) -> float:
    return m.edge_x if row else m.edge_y
