"""The `color_bar` control."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grove_ui import Prop, UIImage, Widget, kinds
from grove_ui.authoring import Control, Graphics, Size, content_box
from grove_ui.authoring.colormaps import COLORMAP, VALUE_RANGE, colors_of
from grove_ui.controls.charts.axis import FORMAT, AxisScale, Interval, PlacedAxis
from grove_ui.controls.charts.rulers import GAP, TICK, Lettering, paint_upright

_BREADTH, _LENGTH = 12, 120
_STOPS = 52  # of its gradient: every fifth colour


class ColorBar(Control):
    """Shows which number each colour of a colour map stands for."""

    type = "color_bar"
    takes_focus = False
    aria_role = "figure"

    image = Prop(kinds.TEXT, "", "The id of an image, whose colour map and range it shows.")
    colormap = Prop(COLORMAP, None, "The colours, if it has no `image`. Null is viridis.")
    value_range = Prop(VALUE_RANGE, None, "The numbers at its ends, if it has no `image`.")
    label = Prop(kinds.TEXT, "", "A title beside the numbers.")
    format = Prop(FORMAT, "", "How the numbers are written, such as `.0%`.")
    orientation = Prop(kinds.choice("vertical", "horizontal"), "vertical", "Which way it runs.")

    _followed: UIImage | None = None
    _mapping: tuple[Any, Interval] = "viridis", (0.0, 1.0)
    _scale = AxisScale()
    _labels_width = 0.0  # it only grows, so that what is beside it holds still

    def mounted(self) -> None:
        super().mounted()
        self.watch("change", self._follow)

    def sync(self) -> None:
        self._followed, self._labels_width = None, 0.0
        self.set_state("vertical", self.orientation == "vertical")
        problem = AxisScale(format=self.format).problem()
        self._scale = AxisScale(format="" if problem else self.format)
        self.report(problem or None, "format")

    def restyled(self) -> None:
        self._labels_width = 0.0

    def _find_image(self) -> UIImage | None:
        """The nearest of that id, so that each row or component has its own."""
        for above in self.ancestors():
            with suppress(KeyError):
                return found if isinstance(found := above[self.image], UIImage) else None
        return None

    def _follow(self) -> None:
        if self.image and not (self._followed and self._followed.is_mounted):
            self._followed = self._find_image()
        is_lost = self.image and self._followed is None
        self.report(f"no image has the id '{self.image}'" if is_lost else None, "image")
        image, (low, high) = self._followed, self.value_range or (None, None)
        shown = (image and image.shown_range) or self._scale.fitted((low, high), math.nan, math.nan)
        mapping = (image or self).colormap or "viridis", self._scale.allowed(*shown)
        if mapping != self._mapping:
            self._mapping = mapping
            self.request_refresh()

    def _axis(self, font: Lettering, first: float, last: float) -> PlacedAxis:
        is_upright, shown = self.orientation == "vertical", self._mapping[1]
        ticks = self._scale.ticks(
            shown,
            max(abs(last - first), 1),
            (2 if is_upright else 3.5) * font.line,
            lambda label: font.line + (0 if is_upright else font.width(label)),
        )
        return PlacedAxis(self._scale, shown, first, last, ticks)

    def measure(self, width: float) -> Size:
        font = Lettering(self)
        across = _BREADTH + TICK + GAP + (font.line + GAP) * bool(self.label)
        if self.orientation == "horizontal":
            return Size(_LENGTH, across + font.line - GAP)
        ticks = (tick for length in (100, 400) for tick in self._axis(font, 0, length).ticks)
        self._labels_width = max(self._labels_width, *(font.width(tick.label) for tick in ticks), 0)
        return Size(across + math.ceil(self._labels_width), _LENGTH)

    def paint(self, graphics: Graphics) -> None:
        font, (x, y, width, height) = Lettering(self), content_box(self)
        colors = colors_of(self._mapping[0])[:: 255 // (_STOPS - 1)]
        stops = ", ".join(f"#{color.tobytes().hex()}" for color in colors)
        if width < 1 or height < 1:
            return
        if self.orientation == "vertical":
            graphics.box(x, y, _BREADTH, height, background=f"linear-gradient(to top, {stops})")
            axis = self._axis(font, y + height - 1, y)
            for at, label, _ in axis.ticks:
                down = round(axis.pixel_of(at))
                graphics.box(x + _BREADTH, down, TICK, 1, background="currentcolor")
                down = max(y, min(down - font.line / 2, y + height - font.line))
                graphics.text(label, x + _BREADTH + TICK + GAP, down)
            paint_upright(graphics, self.label, x + width - font.line, y + height / 2, font)
            return
        graphics.box(x, y, width, _BREADTH, background=f"linear-gradient(to right, {stops})")
        axis, y = self._axis(font, x, x + width - 1), y + _BREADTH
        for at, label, _ in axis.ticks:
            across, room = round(axis.pixel_of(at)), font.width(label)
            graphics.box(across, y, 1, TICK, background="currentcolor")
            graphics.text(label, max(x, min(across - room / 2, x + width - room)), y + TICK)
        graphics.text(self.label, x, y + TICK + font.line + GAP, width, text_align="center")

    @property
    def aria_name(self) -> str:
        return str(self.aria_label or self.label)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        return {"description": " to ".join(self._scale.text(end, 0) for end in self._mapping[1])}
