"""The size of a control's own content, and of text in its font."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from grove_ui.authoring.paints import Paints
from grove_ui.core.widget import Widget, element_of


class Size(NamedTuple):
    """Content, without padding or border. The `baseline` is from its top; by default its bottom.

    With `keeps_ratio`, a given width or height decides the other, as for an image.
    """

    width: float
    height: float
    baseline: float | None = None
    keeps_ratio: bool = False


class FontMetrics(NamedTuple):
    size: float
    line_height: float
    baseline: float  # from the top of a line
    cap_height: float


def font_metrics(widget: Widget, **style: Any) -> FontMetrics:
    """Of a styled widget's font, with any text properties over its own."""
    element = element_of(widget)
    font = element.tree.service(Paints).text_look(element, style).font
    scale = font.scale
    return FontMetrics(
        font.style.size, font.pitch / scale, font.baseline / scale, font.cap_height / scale
    )


def measure_text(widget: Widget, text: str, width: float = math.inf, **style: Any) -> Size:
    """The size at which `Graphics.text` draws a text, wrapped to `width`."""
    element = element_of(widget)
    paragraph = element.tree.service(Paints).paragraph(element, text, style)[1]
    width = max(paragraph.min_width, min(width, paragraph.max_width))
    return Size(width, paragraph.lines(width).height, paragraph.baseline)


class FixedContent(NamedTuple):
    """What layout is told of content that has the same height at any width."""

    max_width: float
    height: float
    baseline: float = 0.0
    min_width: float = 0.0
    ratio: None = None

    def height_at(self, width: float) -> float:
        return self.height


class MeasuredContent:
    """What layout is told of a control that has `measure`."""

    def __init__(self, measure: Callable[[float], Size], widest: Size) -> None:
        self._measure, self.widest = measure, widest
        narrowest = widest if widest.keeps_ratio else measure(0.0)
        self.is_rigid = narrowest == widest
        self.min_width, self.max_width = min(narrowest.width, widest.width), widest.width
        self.baseline = widest.height if widest.baseline is None else widest.baseline
        has_ratio = widest.keeps_ratio and widest.width > 0 and widest.height > 0
        self.ratio = widest.width / widest.height if has_ratio else None

    def height_at(self, width: float) -> float:
        if self.ratio is not None:
            return width / self.ratio
        if self.is_rigid or width >= self.max_width:
            return self.widest.height
        return self._measure(width).height
