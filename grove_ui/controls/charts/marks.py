"""Paints the series. Each is thinned to what the area's pixels can show before it is drawn."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.authoring import Graphics
from grove_ui.controls.charts import polylines
from grove_ui.controls.charts.axis import PlacedAxis
from grove_ui.controls.charts.cloud import Hits, Sweep
from grove_ui.controls.charts.dataset import Dataset, ShownSeries
from grove_ui.controls.charts.rulers import PlotArea
from grove_ui.controls.charts.samples import Floats, envelope

MOST_MARKERS = 30_000  # in view. More are drawn as one picture
_PLACED_UP_TO = 200_000  # points, for which it is quick to work out each one's place
_MOST_COLUMNS = 8192
_LARGEST_IN_CLOUD = 9  # pixels across
_AREA_OPACITY = 0.22


class Manner(NamedTuple):
    scale: float  # device pixels in a logical one
    line_width: float  # of a series that gives none
    is_hurried: bool  # the view is moving, so very many points may be drawn from a sample


def sweeps(area: PlotArea, axis: PlacedAxis) -> tuple[Sweep, Sweep]:
    """The area from its left and from its top, in logical pixels."""
    across = Sweep(*area.x.shown, min(int(area.width), _MOST_COLUMNS))
    return across, Sweep(axis.shown[1], axis.shown[0], min(int(area.height), _MOST_COLUMNS))


def paint_series(
    graphics: Graphics,
    area: PlotArea,
    data: Dataset,
    manner: Manner,
) -> None:
    """Bars and areas lie behind the rest."""
    with graphics.clip(*area.box):
        for each in sorted(data.visible, key=lambda each: each.series.kind not in ("bars", "area")):
            if each.points.is_empty:
                continue
            painter = _SeriesPainter(graphics, area, each, manner)
            if each.series.kind == "bars":
                painter.bars(*data.bar_span(each))
            elif each.series.kind == "scatter":
                painter.scatter()
            else:
                painter.line()


class _SeriesPainter:
    def __init__(
        self, graphics: Graphics, area: PlotArea, shown: ShownSeries, manner: Manner
    ) -> None:
        self._graphics, self._area = graphics, area
        self._scale, width, self._is_hurried = manner
        series = self._series = shown.series
        self._points = shown.points
        axis = area.y2 if series.axis == "y2" else area.y
        assert axis is not None
        self._axis = axis
        self._width = width if series.width is None else series.width
        self._across = min(area.x.shown), max(area.x.shown)
        self._color = series.color if series.opacity == 1 else self._faded(1)

    def _faded(self, share: float) -> tuple[float, ...]:
        *color, alpha = self._graphics.rgba(self._series.color)
        return *color, alpha * share * self._series.opacity

    @property
    def _baseline(self) -> float:
        axis, top = self._axis, self._area.top
        zero = axis.pixel_of(0.0 if axis.scale.kind == "linear" else min(axis.shown))
        return float(min(max(zero, top - 1), top + self._area.height + 1))

    def _placed(self, part: slice) -> tuple[Floats, Floats]:
        x, y = (each.values[part].astype(float) for each in (self._points.x, self._points.y))
        return self._area.x.pixel_of(x), self._axis.pixel_of(y)

    def _columns(self, steps: bool, offset: float = 0.0) -> Floats:
        """The envelope in pixels, with a column for each of the device's."""
        count = max(1, min(round(self._area.width * self._scale), _MOST_COLUMNS))
        low, high = (end - offset for end in self._across)
        table = envelope(self._points.x, self._points.y, low, high, count, steps)
        is_flipped = self._area.x.shown[0] > self._area.x.shown[1]
        placed: Floats = self._axis.pixel_of(table[::-1, ::-1] if is_flipped else table)
        return placed

    def line(self) -> None:
        graphics, box, series = self._graphics, self._area.box, self._series
        if self._points.is_ordered:
            steps = series.kind == "steps"
            columns = self._columns(steps)
            if series.kind == "area":
                graphics.trace(columns, *box, self._faded(_AREA_OPACITY), baseline=self._baseline)
            if not (series.dash and self._dashed(columns, steps)) and self._width:
                graphics.trace(columns, *box, self._color, self._width, steps=steps)
        elif self._width:
            self._wandering_line()
        if series.marker:
            self._markers_on_line()
        elif len(self._points) == 1:
            self._markers(*self._placed(slice(1)), 6)

    def _dashed(self, columns: Floats, steps: bool) -> bool:
        """False if it is so dense that no dash could be told from the next."""
        part = self._points.between(self._across, beyond=1)
        if part.stop - part.start <= columns.shape[1]:
            x, y = self._placed(part)
            if steps:
                x, y = x.repeat(2)[1:], y.repeat(2)[:-1]
        else:
            left, _, width, _ = self._area.box
            x = (left + (np.arange(columns.shape[1]) + 0.5) * width / columns.shape[1]).repeat(2)
            enters, one, other, leaves = columns
            in_order = (one <= other) == (enters <= leaves)
            y = np.where(in_order, (one, other), (other, one)).T.ravel()
            is_spanned = (np.isnan(one) & ~np.isnan(enters + leaves)).repeat(2)
            y[is_spanned] = ((enters + leaves) / 2).repeat(2)[is_spanned]
        return self._stroke(polylines.clipped(x, y, self._reach))

    @property
    def _reach(self) -> polylines.Edges:
        left, top, width, height = self._area.box
        room = self._width + 1
        return left - room, top - room, left + width + room, top + height + room

    def _stroke(self, segments: polylines.Segments) -> bool:
        if not polylines.is_strokable(segments):
            return False
        points, dash = polylines.joined(segments), self._series.dash or "none"
        self._graphics.lines(points, self._color, self._width, stroke_dasharray=dash)
        return True

    def _wandering_line(self) -> None:
        across, down = sweeps(self._area, self._axis)
        x, y, is_partial = self._points.trajectory.in_view(across, down)
        x, y = polylines.thinned(self._area.x.pixel_of(x), self._axis.pixel_of(y), 1 / self._scale)
        segments = polylines.clipped(x, y, self._reach)
        if is_partial or not self._stroke(segments):
            corner, size = complex(*self._area.box[:2]), (down.pixels, across.pixels)
            hits = polylines.rasterised(segments, corner, size, self._is_hurried)
            if is_partial:
                hits |= self._points.cloud.hits(across, down, self._is_hurried)
            self._cloud(hits, max(1, self._width - 0.3))  # whole pixels already make it wider

    def _markers_on_line(self) -> None:
        """Only while there is room for them."""
        points = self._points
        part = points.between(self._across, 1) if points.is_ordered else slice(0, len(points))
        if part.stop - part.start <= (self._area.width / 3 if points.is_ordered else MOST_MARKERS):
            self._markers(*self._placed(part), 6)

    def _markers(self, x: Floats, y: Floats, usual_size: float) -> None:
        size, shape = self._series.size or usual_size, self._series.marker or "circle"
        self._graphics.markers(np.column_stack((x, y)), size, self._color, shape)

    def scatter(self) -> None:
        left, top, width, height = self._area.box
        count = len(self._points)
        size = self._series.size or (6 if count <= 1000 else 4 if count <= 10_000 else 3)
        if count <= _PLACED_UP_TO:
            x, y = self._placed(slice(None))
            is_seen = abs(x - (left + width / 2)) <= (width + size) / 2
            is_seen &= abs(y - (top + height / 2)) <= (height + size) / 2
            if np.count_nonzero(is_seen) <= MOST_MARKERS:
                self._markers(x[is_seen], y[is_seen], size)
                return
        hits = self._points.cloud.hits(*sweeps(self._area, self._axis), self._is_hurried)
        if np.count_nonzero(hits) > MOST_MARKERS:
            self._cloud(hits, size)
        else:
            rows, columns = np.divmod(np.flatnonzero(hits), hits.shape[1])
            x, y = (columns + 0.5) * width / hits.shape[1], (rows + 0.5) * height / hits.shape[0]
            self._markers(left + x, top + y, size)

    def _cloud(self, hits: Hits, size: float) -> None:
        *color, alpha = self._faded(1)
        coverage = _spread(hits, min(size, _LARGEST_IN_CLOUD), alpha)
        self._graphics.stencil(coverage, *self._area.box, (*color, 1.0))

    def bars(self, start: float, end: float) -> None:
        area, scale = self._area, self._scale
        part = self._points.between((self._across[0] - end, self._across[1] - start))
        breadth = (end - start) / area.x.resolution
        if breadth * scale < 1.5 or part.stop - part.start > _MOST_COLUMNS:
            columns = self._columns(False, (start + end) / 2)
            columns[::3] = math.nan  # nothing joins one bar to the next
            if breadth * scale > 0.5:
                columns[1:3, 1:] = _widened(columns[1:3])
            self._graphics.trace(columns, *area.box, self._color, baseline=self._baseline)
            return
        x, y = self._points.x.doubles[part], self._placed(part)[1]
        sides = np.sort([area.x.pixel_of(x + start), area.x.pixel_of(x + end)], 0)
        sides = np.round(sides.clip(area.left - 1, area.left + area.width + 1) * scale)
        sides[1] -= breadth * scale > 8  # a gap of one pixel between wide bars
        ends = np.round(y.clip(area.top - 1, area.top + area.height + 1) * scale)
        corners = np.empty((len(x), 4, 2))
        corners[..., 0] = sides[[0, 1, 1, 0]].T
        corners[:, :2, 1], corners[:, 2:, 1] = ends[:, None], round(self._baseline * scale)
        if len(corners := corners[~np.isnan(y)]):
            self._graphics.polygon(corners / scale, self._color)


def _widened(extremes: Floats) -> Floats:
    """Bars of about a pixel leave some columns empty, which would show as stripes."""
    return np.where(np.isnan(extremes[:, 1:]), extremes[:, :-1], extremes[:, 1:])


def _spread(hits: Hits, size: float, opacity: float) -> NDArray[np.uint8]:
    """The coverage, as bytes, that a disc at each hit gives. Where they overlap, they add up."""
    reach, (height, width) = math.ceil(size / 2 - 0.5), hits.shape
    parts = 3 if reach > 2 else 10  # of a pixel's coverage, so that their sum fits in a byte
    padded = np.zeros((height + 2 * reach, width + 2 * reach), np.uint8)
    padded[reach : reach + height, reach : reach + width] = hits
    offsets = np.arange(-reach, reach + 1)
    weights = (size / 2 + 0.5 - np.hypot(offsets, offsets[:, None])).clip(0, 1) * parts + 0.5
    weights, total = weights.astype(np.uint8), np.zeros(hits.shape, np.uint8)
    for weight in set(weights[weights > 0].tolist()):
        weighted = padded * weight
        for row, column in np.argwhere(weights == weight).tolist():
            total += weighted[row : row + height, column : column + width]
    layers, rest = np.divmod(np.arange(256), parts)
    table = 255.5 - 255 * (1 - opacity) ** layers * (1 - opacity * rest / parts)
    coverage = total.tobytes().translate(table.astype(np.uint8).tobytes())
    return np.frombuffer(coverage, np.uint8).reshape(hits.shape)
