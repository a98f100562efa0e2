"""Finds the points that the pointer or the keys are on, and says what they are."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from grove_ui.authoring import Graphics
from grove_ui.controls.charts.dataset import ShownSeries
from grove_ui.controls.charts.marks import sweeps
from grove_ui.controls.charts.rulers import PlotArea

_REACH = 16.0  # pixels, within which a loose point is picked
_AIM = 2.0  # pixels to either side, within which a spike is picked
_MOST_AIMED = 100_000  # points
_MOST_ROWS = 12
_PRESSES = 100  # of an arrow key from one side of the view to the other, at most


class Spot(NamedTuple):
    """A point of a series."""

    shown: ShownSeries
    point: int

    @property
    def at(self) -> tuple[float, float]:
        return self.shown.points.at(self.point)

    def pixel(self, area: PlotArea) -> tuple[float, float]:
        x, y = self.at
        return area.x.pixel_of(x), area.axes[self.shown.series.axis].pixel_of(y)


def spot_near(area: PlotArea, visible: Sequence[ShownSeries], x: float, y: float) -> Spot | None:
    """A loose point within reach of a pixel; or else the ordered point that is nearest along x."""
    found: list[tuple[tuple[bool, float, float], Spot]] = []
    for each in visible:
        points, axis = each.points, area.axes[each.series.axis]
        if points.is_ordered:
            spot = Spot(each, points.nearest_to(area.x.units_at(x)))
            near = points.between(area.x.units_at(x + side) for side in (-_AIM, _AIM))
            if 4 < near.stop - near.start <= _MOST_AIMED:
                heights = axis.pixel_of(points.y.values[near].astype(float))
                spot = Spot(each, near.start + int(np.fmin(abs(heights - y), math.inf).argmin()))
            across, down = spot.pixel(area)
            if area.holds(across, area.top) and not math.isnan(down):
                found.append(((True, max(abs(across - x), _AIM), abs(down - y)), spot))
        elif not points.is_empty:
            views = sweeps(area, axis)
            if nearest := points.cloud.nearest(x - area.left, y - area.top, *views, _REACH):
                found.append(((False, nearest[0], 0), Spot(each, nearest[1])))
    return min(found, key=lambda each: each[0])[1] if found else None


def spots_at(visible: Sequence[ShownSeries], x: float, chosen: Spot | None = None) -> list[Spot]:
    """The point that each ordered series has at an x. For steps, that is the one in force."""
    if chosen and not chosen.shown.points.is_ordered:
        return [chosen]
    spots = []
    for each in visible:
        points = each.points
        if chosen and each is chosen.shown:
            spots.append(chosen)
        elif points.is_ordered and points.x.low <= x <= points.x.high:
            is_held = points.kind == "steps"
            spots.append(
                Spot(each, points.between((x, x)).stop - 1 if is_held else points.nearest_to(x))
            )
    return spots


def stepped(area: PlotArea, spot: Spot, step: int) -> Spot | None:
    """The next point that way, or one further on where they are dense. None past the end."""
    points, index = spot.shown.points, spot.point
    if points.is_ordered:
        span = area.x.shown[1] - area.x.shown[0]
        further = points.nearest_to(spot.at[0] + step * span / _PRESSES)
        step *= 1 if span > 0 else -1
    else:
        further = min(max(index + step * (len(points) // _PRESSES), 0), len(points) - 1)
    return known_from(spot.shown, index + step if further == index else further, step)


def known_from(shown: ShownSeries, index: int, step: int) -> Spot | None:
    """The first point from an index on, in one direction, that is no gap."""
    if not 0 <= index < len(shown.points):
        return None
    x, y = (each.values[index::step] for each in (shown.points.x, shown.points.y))
    for end in (1, 10_000, len(x)):
        if (is_known := ~np.isnan(x[:end] + y[:end])).any():
            return Spot(shown, index + step * int(is_known.argmax()))
    return None


def rows_of(area: PlotArea, spots: Sequence[Spot], chosen: Spot | None) -> list[dict[str, Any]]:
    """For the look's readout. Of very many, those around the chosen one."""
    first = spots.index(chosen) - _MOST_ROWS // 2 if chosen else 0
    first = max(0, min(first, len(spots) - _MOST_ROWS))
    rows = []
    for spot in spots[first : first + _MOST_ROWS]:
        series, y = spot.shown.series, spot.at[1]
        value = "–" if math.isnan(y) else area.axes[series.axis].text(y)
        is_chosen = spot == chosen and len(spots) > 1
        rows.append({"label": series.label, "color": series.color, "value": value})
        rows[-1]["is_chosen"] = is_chosen
    return rows


def paint_cursor(graphics: Graphics, area: PlotArea, x: float, spots: Sequence[Spot]) -> None:
    """A line at `x`, unless the point is a loose one, and a ring around each point."""
    across = area.x.pixel_of(x)
    if area.holds(across, area.top) and all(spot.shown.points.is_ordered for spot in spots):
        across = min(math.floor(across), area.left + area.width - 1)
        graphics.box(across, area.top, 1, area.height, background="currentcolor")
    for spot in spots:
        if area.holds(*(place := spot.pixel(area))) and spot.shown.series.kind != "bars":
            graphics.markers([place], 12, "$surface")
            graphics.markers([place], 8, spot.shown.series.color)


def summary(
    area: PlotArea | None, visible: Sequence[ShownSeries], titles: Mapping[str, str]
) -> str:
    """For a screen reader: the range of x, and the range and the last value of each series."""
    if area is None:
        return ""
    sentences = [f"{titles['x'] or 'x'}: {' to '.join(map(area.x.text, area.x.shown))}"]
    for each in visible[:_MOST_ROWS]:
        points, axis = each.points, area.axes[each.series.axis]
        name = each.series.label or titles[each.series.axis] or each.series.axis
        said = f"{name}: {len(points):,} point{'s' * (len(points) != 1)}"
        if not points.is_empty:
            said += f", from {axis.text(points.y.low)} to {axis.text(points.y.high)}"
        if points.is_ordered and (last := known_from(each, len(points) - 1, -1)):
            said += f", ending at {axis.text(last.at[1])}"
        sentences.append(said)
    return ". ".join(sentences) + "."
