"""Finds the points that the pointer or the keys are on, and says what they are."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from grove_ui.authoring import Graphics
from grove_ui.controls.charts.axis import Interval
from grove_ui.controls.charts.dataset import Dataset, ShownSeries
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


def spot_near(area: PlotArea, data: Dataset, x: float, y: float) -> Spot | None:
    """A loose point within reach of a pixel; or else the ordered point that is nearest along x."""
    found: list[tuple[tuple[bool, float, float], Spot]] = []
    for each in data.visible:
        points, axis = each.points, area.axes[each.series.axis]
        if points.is_ordered:
            spot = _aimed_at(area, each, x, y)
            across, down = spot.pixel(area)
            distance = abs(across - x)
            if each.series.kind == "bars":  # from its nearer side
                one, other = (area.x.pixel_of(spot.at[0] + end) - x for end in data.bar_span(each))
                distance = min(abs(one), abs(other)) if one * other > 0 else 0
            if area.holds(across, area.top) and not math.isnan(down):
                found.append(((True, max(distance, _AIM), abs(down - y)), spot))
        elif not points.is_empty:
            views = sweeps(area, axis)
            if nearest := points.cloud.nearest(x - area.left, y - area.top, *views, _REACH):
                found.append(((False, nearest[0], 0), Spot(each, nearest[1])))
    return min(found, key=lambda each: each[0])[1] if found else None


def _aimed_at(area: PlotArea, shown: ShownSeries, x: float, y: float) -> Spot:
    """Where many points share a few pixels, the height chooses, so that a spike can be read."""
    points = shown.points
    near = points.between(area.x.units_at(x + side) for side in (-_AIM, _AIM))
    if not 4 < near.stop - near.start <= _MOST_AIMED:
        return Spot(shown, points.nearest_to(area.x.units_at(x)))
    heights = area.axes[shown.series.axis].pixel_of(points.y.values[near].astype(float))
    return Spot(shown, near.start + int(np.fmin(abs(heights - y), math.inf).argmin()))


def spots_at(
    area: PlotArea, visible: Sequence[ShownSeries], x: float, chosen: Spot | None
) -> list[Spot]:
    """The point that each ordered series has at an x. For steps, that is the one in force."""
    if chosen and not chosen.shown.points.is_ordered:
        return [chosen]
    spots = []
    for each in visible:
        points = each.points
        if chosen and each is chosen.shown:
            spots.append(chosen)
        elif points.is_ordered and points.x.low <= x <= points.x.high:
            if points.kind == "steps":
                spots.append(Spot(each, points.between((x, x)).stop - 1))
            elif area.holds((spot := Spot(each, points.nearest_to(x))).pixel(area)[0], area.top):
                spots.append(spot)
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


def end_of(among: Sequence[ShownSeries], step: int, view: Interval | None = None) -> Spot | None:
    """Of the first series that has any, the first point in a direction; in a `view`, if given."""
    for each in among:
        points = each.points
        part = points.between(view) if view and points.is_ordered else slice(0, len(points))
        if spot := known_from(each, part.start if step > 0 else part.stop - 1, step):
            return spot
    return None


def beside(visible: Sequence[ShownSeries], spot: Spot, step: int) -> Spot | None:
    """The same x on the next series or the one before. None past the last."""
    for each in [each for each in visible if (each.place - spot.shown.place) * step > 0][::step]:
        index = each.points.nearest_to(spot.at[0]) if each.points.is_ordered else 0
        if found := known_from(each, index, 1) or known_from(each, index, -1):
            return found
    return None


def known_from(shown: ShownSeries, index: int, step: int) -> Spot | None:
    """The first point from an index on, in one direction, that is no gap."""
    if not 0 <= index < len(shown.points):
        return None
    x, y = (each.values[index::step] for each in (shown.points.x, shown.points.y))
    for end in (1, 10_000, len(x)):
        if (is_known := ~(np.isnan(x[:end]) | np.isnan(y[:end]))).any():
            return Spot(shown, index + step * int(is_known.argmax()))
    return None


def heading_of(area: PlotArea, chosen: Spot | None, x: float) -> str:
    """For the look's readout: a value of x, or the edges of a histogram's bin."""
    width = chosen.shown.points.bin_width if chosen else 0
    if not width or area.x.scale.names or (width == 1 and x % 1 == 0):
        return area.x.text(x)
    return f"{area.x.text(x - width / 2)} – {area.x.text(x + width / 2)}"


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
