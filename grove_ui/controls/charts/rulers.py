"""Lays out a plot's axes around its area, and paints them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grove_ui import Widget
from grove_ui.authoring import Graphics, font_metrics, measure_text
from grove_ui.controls.charts.axis import AxisScale, Interval, PlacedAxis
from grove_ui.controls.charts.ticks import category_ticks

TICK, GAP = 4, 4  # the length of a tick's mark; the space between that and its label
_ROWS_APART, _COLUMNS_APART = 2.0, 3.8  # the least space from tick to tick, in lines of text
_MOST_MEASURED = 2000
_SLANT = 35  # degrees, of the names of categories that do not fit side by side
_SIN, _COS = math.sin(math.radians(_SLANT)), math.cos(math.radians(_SLANT))


class PlotArea(NamedTuple):
    """The box that the data is drawn in, with the axes around it."""

    left: float
    top: float
    width: float
    height: float
    x: PlacedAxis
    y: PlacedAxis | None  # None while all the series are on the other
    y2: PlacedAxis | None
    slanted: float = 0.0  # the greatest length of a label along x, if those are slanted

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self[:4]

    @property
    def axes(self) -> dict[str, PlacedAxis]:
        named = zip(("x", "y", "y2"), (self.x, self.y, self.y2), strict=True)
        return {name: axis for name, axis in named if axis}

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= self.width and 0 <= y - self.top <= self.height


class Lettering:
    """The sizes of texts in a widget's font. Make a new one when that is restyled."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._widths: dict[str, float] = {}
        self.line = font_metrics(widget).line_height  # the height of one

    def width(self, text: str) -> float:
        if text not in self._widths:
            if len(self._widths) > _MOST_MEASURED:
                self._widths.clear()
            self._widths[text] = measure_text(self._widget, text).width
        return self._widths[text]


def lay_out(
    size: tuple[float, float],
    axes: Mapping[str, tuple[AxisScale, Interval]],
    titles: Mapping[str, str],
    fonts: tuple[Lettering, Lettering],
    share_margins: Callable[[float, float], tuple[float, float]],
) -> PlotArea | None:
    """None if there is no room. `fonts` are those of the ticks and of the titles.

    `share_margins` is given what the labels need at the left and the right, and may widen that.
    """
    (width, height), (font, title_font), (x_scale, x_shown) = size, fonts, axes["x"]
    line, title = font.line, title_font.line + GAP
    rows = 2 if x_scale.kind == "time" and not x_scale.format else 1
    slanted = min(_slanted_length(x_scale, x_shown, width, font), 0.3 * height / _SIN)
    top, under = math.ceil(line / 2), rows * line + slanted * _SIN
    bottom = math.floor(height - TICK - GAP / 2 - under - title * bool(titles["x"]))
    if bottom - top < 2:
        return None
    sides: dict[str, PlacedAxis] = {}
    needs = {"y": line, "y2": line}
    for name in needs.keys() & axes.keys():
        scale, shown = axes[name]
        ticks = scale.ticks(shown, bottom - top, _ROWS_APART * line, lambda label: 1.2 * line)
        widest = max((font.width(tick.label) for tick in ticks), default=0)
        # In steps, so that the area seldom changes size while the labels do.
        needs[name] = 8 * math.ceil(widest / 8) + 2 * GAP + title * bool(titles[name])
        sides[name] = PlacedAxis(scale, shown, bottom, top, ticks)
    left, right = share_margins(math.ceil(needs["y"]), math.ceil(needs["y2"]))
    right = math.floor(width - right)
    if right - left < 2:
        return None
    apart = 1.5 * GAP if x_scale.names else line  # a category cannot be guessed from its neighbours
    if slanted:
        ticks = x_scale.ticks(x_shown, right - left, line, lambda label: 0.9 * line / _SIN)
    else:
        ticks = x_scale.ticks(
            x_shown, right - left, _COLUMNS_APART * line, lambda label: font.width(label) + apart
        )
    x = PlacedAxis(x_scale, x_shown, left, right, ticks)
    box = left, top, right - left, bottom - top
    return PlotArea(*box, x, sides.get("y"), sides.get("y2"), slanted)


def _slanted_length(scale: AxisScale, shown: Interval, width: float, font: Lettering) -> float:
    """The longest name of a category in view. 0 if they fit upright, or slanting would not help."""
    low, high = sorted(shown)
    ticks = category_ticks(low, high, width / font.line + 1, scale.names) if scale.names else []
    longest = max((font.width(tick.label) for tick in ticks), default=0)
    pitch = (width - 6 * font.line) / (high - low)  # the y axis has yet to be measured
    return longest if longest + GAP > max(pitch, font.line / _SIN) else 0


def lay_out_bare(
    size: tuple[float, float], axes: Mapping[str, tuple[AxisScale, Interval]]
) -> PlotArea | None:
    """With no ticks or titles, and so no margins."""
    width, height = map(math.floor, size)
    if min(width, height) < 2:
        return None
    x, y, y2 = (
        PlacedAxis(*axes[name], *ends, ()) if name in axes else None
        for name, ends in (("x", (0, width)), ("y", (height, 0)), ("y2", (height, 0)))
    )
    assert x is not None
    return PlotArea(0, 0, width, height, x, y, y2)


def _pixel(axis: PlacedAxis, units: float) -> float:
    """Where a line of one pixel starts, so that it stays in the area."""
    return min(math.floor(axis.pixel_of(units) + 1e-6), max(axis.first, axis.last) - 1)


def _rules(
    graphics: Graphics, axis: PlacedAxis, is_x: bool, start: float, *looks: tuple[float, Any]
) -> None:
    """A line across the axis at each tick. `looks` are a length and a colour: major, then minor."""
    for is_major, (length, color) in zip((True, False), looks, strict=True):
        places = [_pixel(axis, at) for at, label, _ in axis.ticks if bool(label) == is_major]
        if places and is_x:
            graphics.boxes([(place, start) for place in places], 1, length, color)
        elif places:
            graphics.boxes([(start, place) for place in places], length, 1, color)


def paint_grid(graphics: Graphics, area: PlotArea) -> None:
    *color, alpha = graphics.rgba()
    faint, side = (*color, 0.4 * alpha), area.y or area.y2
    if not area.x.scale.names:
        _rules(graphics, area.x, True, area.top, (area.height, None), (area.height, faint))
    if side:
        _rules(graphics, side, False, area.left, (area.width, None), (area.width, faint))


def paint_axes(graphics: Graphics, area: PlotArea) -> None:
    bottom, marks = area.top + area.height, ((TICK, None), (TICK / 2, None))
    graphics.boxes([(area.left, bottom - 1)], area.width, 1)
    _rules(graphics, area.x, True, bottom, *marks)
    if area.y and area.y2:  # the grid is the first one's
        _rules(graphics, area.y2, False, area.left + area.width, *marks)


def paint_ticks(graphics: Graphics, area: PlotArea, font: Lettering, width: float) -> None:
    top, taken = area.top + area.height + TICK + GAP / 2, [-math.inf, -math.inf]
    for at, label, _ in area.x.ticks if area.slanted else ():
        end = _pixel(area.x, at) + 0.5
        text = _within(label, min(area.slanted, end / _COS), font)
        half = font.width(text) / 2  # it turns about its centre, and has to end at the tick
        graphics.text(text, end - half * _COS - half, top + half * _SIN, rotate=-_SLANT)
    for tick in () if area.slanted else area.x.ticks:
        for row, text in enumerate(tick[1:]):
            if text:
                x = _pixel(area.x, tick.at) + 0.5 - font.width(text) / 2
                x = max(0, min(x, width - font.width(text)))
                if area.x.shown[0] > area.x.shown[1] or x >= taken[row]:
                    graphics.text(text, x, top + row * font.line)
                    taken[row] = x + font.width(text) + GAP
    for axis in filter(None, (area.y, area.y2)):
        for at, label, _ in axis.ticks:
            if label:
                x = area.left + area.width + 2 * GAP
                x = area.left - 2 * GAP - font.width(label) if axis is area.y else x
                graphics.text(label, x, _pixel(axis, at) + 0.5 - font.line / 2)


def paint_titles(
    graphics: Graphics,
    area: PlotArea,
    titles: Mapping[str, str],
    font: Lettering,
    size: tuple[float, float],
) -> None:
    for name in filter(titles.get, area.axes):
        text = _within(titles[name], size[name != "x"], font)
        length = font.width(text)
        if name == "x":
            x = max(0, min(area.left + (area.width - length) / 2, size[0] - length))
            graphics.text(text, x, size[1] - font.line)
        else:
            y = max(length / 2, area.top + area.height / 2)
            paint_upright(graphics, text, 0 if name == "y" else size[0] - font.line, y, font)


def paint_upright(
    graphics: Graphics, text: str, left: float, middle: float, font: Lettering
) -> None:
    """Reading upward. It turns about its centre, which is so placed that its pixels stay whole."""
    length = 2 * math.ceil((font.width(text) + font.line % 2) / 2) + font.line % 2
    x, y = left + (font.line - length) / 2, round(middle - font.line / 2)
    graphics.text(text, x, y, length, rotate=-90)


def _within(text: str, room: float, font: Lettering) -> str:
    text = " ".join(text[:200].split())
    while len(text) > 1 and font.width(text) > room:
        text = text[:-2] + "…"
    return text
