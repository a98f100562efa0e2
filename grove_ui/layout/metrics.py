"""A style's lengths as pixels, worked out once and shared by the boxes that have that style."""

from math import inf
from operator import attrgetter
from typing import Any

from grove_ui.bounded import BoundedDict
from grove_ui.layout.style import Calc, Percent, Style, interned
from grove_ui.layout.tracing import Term

EPSILON = 1e-4  # rounding error must not wrap a line that fits exactly
LARGEST = 2.0**25  # where Chromium's lengths saturate: nested percentages cannot overflow
_VARIANTS = 64
_UNSETTLED = (Percent, Calc, str)
_UNSET = (None,) * 6

_across = attrgetter(
    *("width", "min_width", "max_width", "left", "right"),
    *("margin_left", "margin_top", "margin_right", "margin_bottom"),
    *("padding_left", "padding_top", "padding_right", "padding_bottom"),
)
_down = attrgetter("height", "min_height", "max_height", "top", "bottom")
_lines = attrgetter("grid_column_start", "grid_column_end", "grid_row_start", "grid_row_end")


def pixels(length: object, base: float | None) -> float | None:
    """A length in pixels. None for `auto`, a keyword, or a percentage of an unknown size."""
    if isinstance(length, Percent):
        return None if base is None else max(-LARGEST, min(length.of(base), LARGEST))
    return length if isinstance(length, (float, int, Term)) else None  # type: ignore[return-value]


def spacing(length: object, base: float | None) -> float:
    """A margin, padding or gap in pixels. There a percentage of an unknown size counts as 0."""
    return pixels(length, 0.0 if base is None else base) or 0.0


def clamp(size: float, low: float, high: float) -> float:
    """As in CSS, the minimum wins."""
    if size > high:
        size = high
    return low if size < low else size


class Metrics:
    """One style in one containing block. Sizes are of the border box; edges are border + padding.

    `width` and `height` are within their limits, and None where the content decides.
    """

    __slots__ = (
        "auto_height", "auto_margins", "auto_width", "bottom", "edge_bottom", "edge_left",
        "edge_right", "edge_top", "edge_x", "edge_y", "height", "image", "inner", "key", "left",
        "margin_left", "margin_top", "margin_x", "margin_y", "max_height", "max_width",
        "min_height", "min_width", "percent_height", "percent_width", "pinned", "ratio",
        "ratio_inset", "raw_height", "raw_width", "right", "shift_y", "style", "top", "variants",
        "varies", "width", "width_keywords",
    )  # fmt: skip

    def __init__(
        self,
        style: Style,
        base_width: float | None = None,
        base_height: float | None = None,
        image_ratio: float | None = None,
    ) -> None:
        self.style = style
        across: Any = _across(style)
        down: Any = _down(style)
        kinds_across, kinds_down = set(map(type, across)), set(map(type, down))
        self.percent_width = Percent in kinds_across or Calc in kinds_across
        self.percent_height = Percent in kinds_down or Calc in kinds_down
        self.width_keywords = str in kinds_across
        self.varies = self.percent_width or self.percent_height or self.width_keywords
        self.variants: BoundedDict[object, Metrics] | None = None
        self.auto_width, self.auto_height = across[0] is None, down[0] is None
        self.auto_margins = None in across[5:9]
        if self.percent_width or self.width_keywords:
            sides = [spacing(n, base_width) if type(n) in _UNSETTLED else n for n in across[5:]]
            across = [pixels(n, base_width) if type(n) in _UNSETTLED else n for n in across[:5]]
            across += sides
        if self.percent_height or str in kinds_down:
            down = [pixels(n, base_height) if type(n) in _UNSETTLED else n for n in down]

        width, min_width, max_width, self.left, self.right = across[:5]
        height, min_height, max_height, self.top, self.bottom = down
        self.shift_y: float = -(self.bottom or 0.0) if self.top is None else self.top
        self._set_sides(*across[5:])
        self.limit_width(width, min_width, max_width)
        self.raw_height, self.height, self.min_height, self.max_height = _limited(
            height, min_height, max_height, self.edge_y
        )

        # `aspect_ratio` shapes the border box, and an image's own proportions its content box.
        self.image = image_ratio is not None
        self.ratio = style.aspect_ratio or image_ratio
        self.ratio_inset = (0.0, 0.0) if style.aspect_ratio else (self.edge_x, self.edge_y)

        # What the layout of the box's inside can depend on, besides its size.
        self.key: object = None
        self.inner: object = None
        if self.varies:
            edges = self.edge_left, self.edge_top, self.edge_right, self.edge_bottom
            self.key = edges, self.min_width, self.max_width, self.min_height, self.max_height

        # At a fixed offset from its parent's corner, with nothing but a size to work out.
        self.pinned = (
            style.position == "absolute"
            and style.display == "flex"
            and self.left is not None
            and self.top is not None
            and not (self.varies or self.auto_margins or self.edge_x or self.edge_y)
            and not (style.aspect_ratio or any(across[5:9]) or any(_lines(style)))
            and (self.right, self.bottom, min_width, max_width, min_height, max_height) == _UNSET
            and str not in kinds_down
        )

    def _set_sides(self, *sides: float | None) -> None:
        style = self.style
        left, top, right, bottom, pad_left, pad_top, pad_right, pad_bottom = sides
        self.margin_left, self.margin_top = left or 0.0, top or 0.0
        self.margin_x = self.margin_left + (right or 0.0)
        self.margin_y = self.margin_top + (bottom or 0.0)
        self.edge_left = (pad_left or 0.0) + style.border_left_width
        self.edge_top = (pad_top or 0.0) + style.border_top_width
        self.edge_right = (pad_right or 0.0) + style.border_right_width
        self.edge_bottom = (pad_bottom or 0.0) + style.border_bottom_width
        self.edge_x = self.edge_left + self.edge_right
        self.edge_y = self.edge_top + self.edge_bottom

    def limit_width(self, width: float | None, low: float | None, high: float | None) -> None:
        self.raw_width, self.width, self.min_width, self.max_width = _limited(
            width, low, high, self.edge_x
        )

    def variant(
        self, base_width: float | None, base_height: float | None, image_ratio: float | None
    ) -> "Metrics":
        """This style with its percentages resolved, or as an image's."""
        key = (
            base_width if self.percent_width else None,
            base_height if self.percent_height else None,
            image_ratio,
        )
        if self.variants is None:
            self.variants = BoundedDict(_VARIANTS)
        found = self.variants.get(key)
        if found is None:
            found = self.variants[key] = Metrics(self.style, *key)
        return found

    def find_inner(self) -> object:
        """All of it that the layout of the box's inside can read. Like boxes have equal ones."""
        edges = self.edge_left, self.edge_top, self.edge_right, self.edge_bottom
        limits = self.min_width, self.max_width, self.min_height, self.max_height
        self.inner = interned((edges, limits, self.height, self.ratio, self.image))
        return self.inner

    def shift_x(self, rtl: bool) -> float:
        """The offset of `position: relative`, in a parent of this direction."""
        if self.right is not None and (rtl or self.left is None):
            return -self.right  # type: ignore[no-any-return]
        return self.left or 0.0

    def width_from(self, height: float) -> float:
        """The width that the ratio gives to this height."""
        inset_x, inset_y = self.ratio_inset
        return clamp((height - inset_y) * (self.ratio or 1.0) + inset_x, self.edge_x, LARGEST)

    def height_from(self, width: float) -> float:
        """The height that the ratio gives to this width."""
        inset_x, inset_y = self.ratio_inset
        return clamp((width - inset_x) / (self.ratio or 1.0) + inset_y, self.edge_y, LARGEST)


def _limited(
    size: float | None, low: float | None, high: float | None, edges: float
) -> tuple[float | None, float | None, float, float]:
    """A size before and after its limits, and those limits. None is smaller than the edges."""
    if edges < 0:  # an easing may overshoot
        edges = 0.0
    if low is None or low < edges:
        low = edges
    high = inf if high is None else max(high, low)
    if size is None:
        return None, None, low, high
    return max(size, edges), clamp(size, low, high), low, high


def plain_metrics(style: Style) -> Metrics:
    """The style's metrics with no containing block."""
    metrics: Metrics | None = style.metrics
    if metrics is None:
        metrics = style.metrics = Metrics(style)
    return metrics
