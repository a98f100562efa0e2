"""Turns a plot's props and data into what its look shows."""

from __future__ import annotations

import math
from operator import is_
from threading import Thread
from typing import Any

import numpy as np

from grove_ui import Widget
from grove_ui.authoring import Control, Graphics, computed_style, layout_box, set_offset
from grove_ui.controls.charts import cursor, marks, rulers
from grove_ui.controls.charts.axis import AxisScale
from grove_ui.controls.charts.cursor import Spot
from grove_ui.controls.charts.dataset import Dataset, Nature, ShownSeries
from grove_ui.controls.charts.plot_props import PlotProps
from grove_ui.controls.charts.rulers import Lettering, PlotArea
from grove_ui.controls.charts.series import entries_of, read_series
from grove_ui.controls.charts.viewing import AXES, PlotLinks, PlotView

_RULER_LAYERS = "grid", "axes", "ticks", "titles"
_STILL = 0.25  # seconds for which data has to stay the same, to be worth indexing
_MISMATCH_LASTS = 0.5  # seconds. Until then, another thread may be between its x and its y
_READOUT_GAP = 14.0


class PlotPresenter:
    """Does each step only when what it rests on has changed: list, prepare, arrange, paint."""

    def __init__(self, plot: PlotProps) -> None:
        self._plot = plot
        self.data = Dataset()
        self.view = PlotView(self.data, self._plot.request_refresh)
        self.area: PlotArea | None = None
        self._entries: list[Any] = []  # what `series` held when it was last read
        self._is_listed = False  # `series` has been read since it changed
        self._is_set_up = False  # the axes' props have been read since they changed
        self._is_prepared = False  # each series' points are up to date with its data
        self._was_replaced = False  # the last frame brought new data
        self._must_look = False  # the look for edits was put off until the next refresh
        self._is_mismatched = self._is_hurried = False
        self._list_problem: str | None = None
        self._indexer: Thread | None = None
        self._nature: Nature | None = None  # that the axes were set up for
        self._fonts: tuple[Lettering, Lettering] | None = None
        self._arranged: tuple[Any, ...] | None = None  # all that the area was laid out from
        self.pointer: tuple[float, float] | None = None  # in the chart
        self.chosen: tuple[int, int] | None = None  # by keys: a series' place, and a point
        self.spot: Spot | None = None  # what either of those is on
        self.spots: tuple[float, list[Spot]] | None = None  # with the other series' at its x
        self._readout: dict[str, Any] | None = None

    # Following the props and the data.

    def mounted(self) -> None:
        self._is_listed = self._is_set_up = False
        self._plot.watch("update", self._look)
        self._plot.watch("layout", self._follow_layout)
        self._plot.request_refresh()

    def unmounted(self) -> None:
        self.pointer = self.chosen = None
        self._is_mismatched = self._is_hurried = False  # unmounting cancels their timers
        self.view.share_probe(None)
        for axis in "xy":
            self.view.link(self._plot.context.shared(PlotLinks), axis, "")

    def changed(self, name: str) -> None:
        if name == "series":
            self._is_listed = False
        else:
            self._is_set_up = False
        self._plot.request_refresh()

    def restyled(self) -> None:
        self._fonts = None
        self._plot.request_refresh()

    def redraw(self) -> None:
        with np.errstate(all="ignore"):
            self._is_prepared &= not self.data.look(thoroughly=True)
        self._plot.request_refresh()

    def _look(self) -> None:
        if self._was_replaced:  # if this frame replaces it too, comparing it now would be wasted
            self._was_replaced, self._must_look = False, True
            self._plot.request_refresh()
        elif not self._plot.is_shown:
            self._must_look = True
        elif self._is_listed and self._is_edited():
            self._plot.request_refresh()

    def _is_edited(self) -> bool:
        entries = entries_of(self._plot.series)
        if len(entries) != len(self._entries) or not all(map(is_, entries, self._entries)):
            self._is_listed = False
            return True
        with np.errstate(all="ignore"):
            self._is_prepared &= not self.data.look()
        is_english = self._plot.context.locale.startswith("en")
        self._is_set_up &= is_english == self.view.scales["x"].is_english
        return not (self._is_prepared and self._is_set_up)

    def refresh(self) -> None:
        with np.errstate(all="ignore"):
            if self._must_look and self._is_listed:
                self._is_edited()
            is_new, self._must_look = not self._is_listed, False
            if is_new:
                self._list_series()
            if not (self._is_prepared and self._is_set_up):
                self._prepare(is_new)
            self._arrange()
            self._follow_cursor()

    def _list_series(self) -> None:
        self._entries, self._is_listed = entries_of(self._plot.series), True
        try:
            listed = read_series(self._plot.series)
        except ValueError as error:  # the prop was checked, but has since been edited in place
            self._list_problem = str(error)
            self._check_data()
            return
        if self._list_problem:
            self._list_problem, self._is_prepared = None, False
        self._was_replaced = self.data.take(listed)
        self._is_prepared &= not self._was_replaced

    def _prepare(self, is_new: bool) -> None:
        data = self.data
        if (nature := data.nature) != self._nature or not self._is_set_up:
            self._nature, self._is_set_up = nature, True
            self._set_up_axes(nature)
        data.prepare(nature.names, self.view.scales)
        self._is_prepared = True
        self._check_data(is_new)
        if any(each.points.is_slow for each in data.all):
            self._plot.start_timer("index", _STILL, self._index_points)
        self._show_series()

    def _set_up_axes(self, nature: Nature) -> None:
        plot, is_english = self._plot, self._plot.context.locale.startswith("en")
        for axis in AXES:
            zone, names = nature.zones.get(axis), nature.names * (axis == "x")
            kind = getattr(plot, f"{axis}_scale") or ("time" if zone else "linear")
            form, is_whole = getattr(plot, f"{axis}_format"), nature.counts and axis == "x"
            scale = AxisScale("linear" if names else kind, form, zone, names, is_english, is_whole)
            plot.report((problem := scale.problem()) or None, f"{axis}_format")
            self.view.rescale(axis, scale._replace(format="") if problem else scale)
            self.view.given[axis] = getattr(plot, f"{axis}_range")
        for axis, name in (("x", plot.x_link), ("y", plot.y_link)):
            self.view.link(plot.context.shared(PlotLinks), axis, name)

    def _check_data(self, is_settled: bool = True) -> None:
        problem, mismatch = self._list_problem or self.data.problem(), self.data.mismatch()
        if mismatch and not (problem or is_settled):
            if not self._is_mismatched:
                self._plot.start_timer("mismatch", _MISMATCH_LASTS, self._check_data)
        else:
            self._plot.report(problem or mismatch, "series")
        self._is_mismatched = bool(mismatch)

    def hurry(self) -> None:
        """The user is moving the view, so draw very many loose points roughly until that rests."""
        if not all(each.points.is_ordered for each in self.data.all):
            self._index_points()
            self._is_hurried = True
            self._plot.start_timer("hurry", _STILL, self._stop_hurrying)

    def _stop_hurrying(self) -> None:
        self._is_hurried = False
        self._repaint("marks")

    def _index_points(self) -> None:
        """One series at a time, so that data that keeps changing cannot pile up threads."""
        slow = (each.points.cloud for each in self.data.all if each.points.is_slow)
        if waiting := [cloud for cloud in slow if not cloud.is_started]:
            if not (self._indexer and self._indexer.is_alive()):
                self._indexer = waiting[0].start_indexing()
            self._plot.start_timer("index", _STILL, self._index_points)

    @property
    def listed(self) -> list[ShownSeries]:
        """Those in the legend."""
        return [each for each in self.data.all if each.series.label] if self._plot.legend else []

    def toggle(self, place: int) -> ShownSeries:
        """Hide or show the series of one of the legend's entries."""
        each = self.listed[place]
        self.data.show(each, not each.is_visible)
        self._show_series()
        self._plot.request_refresh()
        return each

    def _show_series(self) -> None:
        entries = [
            {**each.series.legend_entry, "is_visible": each.is_visible} for each in self.listed
        ]
        self._plot.publish(entries=entries)
        self._repaint("marks")
        self.view.wake_peers()

    # Laying out and painting.

    @property
    def chart(self) -> Widget:
        return self._plot.part("chart") or self._plot

    @property
    def _size(self) -> tuple[float, float]:
        return layout_box(self.chart)[2:]

    @property
    def titles(self) -> dict[str, str]:
        return {"x": self._plot.x_label, "y": self._plot.y_label, "y2": self._plot.y2_label}

    def _repaint(self, *layers: str) -> None:
        for name in layers:
            if isinstance(layer := self._plot.part(name), Control):
                layer.request_paint()

    def _follow_layout(self) -> None:
        if self._arranged is not None and self._size != self._arranged[0]:
            self._plot.request_refresh()
        self._place_readout()
        self._place_reset()

    def _place_reset(self) -> None:
        """In the area's top right corner."""
        if (area := self.area) and (button := self._plot.part("reset")) and button.is_mounted:
            set_offset(button, area.left + area.width - self._size[0], area.top)

    def _arrange(self) -> None:
        view, size, titles = self.view, self._size, self.titles
        if self._fonts is None:
            ticks, title = (self._plot.part(name) or self._plot for name in ("ticks", "titles"))
            self._fonts = Lettering(ticks), Lettering(title)
        sides = {each.series.axis for each in self.data.all} or {"y"}
        axes = {axis: (view.scales[axis], view.shown(axis)) for axis in ("x", *sorted(sides))}
        others = [peer.margins for peer in view.peers["x"] if peer is not view]
        if (inputs := (size, axes, titles, self._fonts, others, self._plot.axes)) != self._arranged:
            self._arranged = inputs
            if self._plot.axes:
                self.area = rulers.lay_out(size, axes, titles, self._fonts, self._share_margins)
            else:
                self.area = rulers.lay_out_bare(size, axes)
            self._repaint("marks", *_RULER_LAYERS)
            self._place_reset()
        self._plot.publish(is_moved=bool(view.moved) and self._plot.interactive)

    def _share_margins(self, left: float, right: float) -> tuple[float, float]:
        """Linked plots line up."""
        view = self.view
        if view.margins != (left, right):
            view.margins = left, right
            view.wake_peers()
        lefts, rights = zip(*(peer.margins for peer in view.peers["x"]), strict=True)
        return max(lefts), max(rights)

    def paint_layer(self, name: str, graphics: Graphics) -> None:
        if (area := self.area) is None or (fonts := self._fonts) is None:
            return
        if name in _RULER_LAYERS and not self._plot.axes:
            return
        with np.errstate(all="ignore"):
            if name == "marks":
                style = computed_style(self._plot.part(name) or self._plot)
                width = min(style.get("stroke_width", 1.5), 32)
                manner = marks.Manner(self._plot.context.scale, width, self._is_hurried)
                marks.paint_series(graphics, area, self.data, manner)
            elif name == "grid":
                rulers.paint_grid(graphics, area)
            elif name == "axes":
                rulers.paint_axes(graphics, area)
            elif name == "ticks":
                rulers.paint_ticks(graphics, area, fonts[0], self._size[0])
            elif name == "titles":
                rulers.paint_titles(graphics, area, self.titles, fonts[1], self._size)
            elif name == "cursor" and self.spots:
                cursor.paint_cursor(graphics, area, *self.spots)

    # The cursor.

    def point_at(self, pixel: tuple[float, float] | None) -> None:
        if pixel != self.pointer:
            self.pointer, self.chosen = pixel, None if pixel else self.chosen
            self._plot.request_refresh()

    def choose(self, spot: Spot | None) -> None:
        self.pointer, self.chosen = None, (spot.shown.place, spot.point) if spot else None
        self._plot.request_refresh()

    def _find_spot(self, area: PlotArea) -> Spot | None:
        if self.pointer is not None:
            is_inside = area.holds(*self.pointer)
            return cursor.spot_near(area, self.data, *self.pointer) if is_inside else None
        for each in self.data.visible:
            if self.chosen and each.place == self.chosen[0] and self.chosen[1] < len(each.points):
                spot = Spot(each, self.chosen[1])
                return None if math.isnan(spot.at[0]) else spot
        return None

    def _follow_cursor(self) -> None:
        area, had_spots = self.area, self.spots
        self.spot = spot = self._find_spot(area) if area else None
        self.view.share_probe(spot.at[0] if spot and spot.shown.points.is_ordered else None)
        x = spot.at[0] if spot else self.view.probe
        self.spots = self._readout = None
        if area and x is not None and (spots := cursor.spots_at(area, self.data.visible, x, spot)):
            self.spots, heading = (x, spots), cursor.heading_of(area, spot, x)
            self._readout = {"x": heading, "rows": cursor.rows_of(area, spots, spot)}
        if had_spots or self.spots:
            self._plot.publish(readout=self._readout)
            self._repaint("cursor")
            self._place_readout()

    def _place_readout(self) -> None:
        """Beside the cursor, on the side that has more room."""
        box, area = self.spots and self._plot.part("readout"), self.area
        if not (box and box.is_mounted and area and self.spots):
            return
        (left, top, width, height), size = layout_box(box), self._size
        x = area.x.pixel_of(self.spots[0])
        x += _READOUT_GAP if x < area.left + area.width / 2 else -_READOUT_GAP - width
        y = area.top + _READOUT_GAP / 2
        if (spot := self.spot) and not math.isnan(spot.at[1]):
            y = (self.pointer or spot.pixel(area))[1] - height / 2
        x, y = min(x, size[0] - width), min(y, area.top + area.height - height)
        set_offset(box, round(max(x, 0) - left), round(max(y, 0) - top))
