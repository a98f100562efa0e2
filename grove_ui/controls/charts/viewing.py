"""What ranges a plot shows: those that fit its data, or those that the user has moved to."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from grove_ui.authoring import UIContext
from grove_ui.controls.charts.axis import AxisScale, Ends, Interval
from grove_ui.controls.charts.dataset import Dataset
from grove_ui.controls.charts.ticks import round_step

AXES = "x", "y", "y2"
_MARGIN = 0.03  # of the data's span, on each side


def _united(extents: Iterable[Interval]) -> Interval:
    known = [extent for extent in extents if extent[0] <= extent[1]]  # leaves out NaN
    if not known:
        return math.nan, math.nan
    return min(low for low, _ in known), max(high for _, high in known)


def _with_margin(low: float, high: float) -> Interval:
    """Out to round values, so that the axis holds still while live data changes a little."""
    room, step = (high - low) * _MARGIN, round_step((high - low) / 40)
    return math.floor((low - room) / step) * step, math.ceil((high + room) / step) * step


class PlotLinks(dict[tuple[str, str], list["PlotView"]]):
    """One UI's plots that move together, by axis and the link's name."""

    def __init__(self, context: UIContext) -> None:
        super().__init__()


class PlotView:
    def __init__(self, data: Dataset, wake: Callable[[], object]) -> None:
        self.data, self.wake = data, wake  # `wake` has its plot drawn again
        self.scales = dict.fromkeys(AXES, AxisScale())
        self.given: dict[str, Ends | None] = dict.fromkeys(AXES)
        self.moved: dict[str, Interval] = {}  # the axes that no longer follow the data
        # By axis: the views that it is linked with, itself among them.
        self.peers: dict[str, list[PlotView]] = {axis: [self] for axis in AXES}
        self.margins = 0.0, 0.0  # that its labels need at the left and the right
        self._own_probe: float | None = None  # the x that its cursor is at
        self._links: dict[str, str] = {}

    def link(self, links: PlotLinks, axis: str, name: str) -> None:
        """Join the plots of a name, and leave the last ones. An empty name is nobody's."""
        if name == (old := self._links.get(axis, "")):
            return
        self.wake_peers()
        self.peers[axis].remove(self)
        if old and not self.peers[axis]:
            del links[axis, old]
        self._links[axis] = name
        peers = self.peers[axis] = links.setdefault((axis, name), []) if name else []
        if peers:
            self.moved.pop(axis, None)
            if axis in peers[0].moved:
                self.moved[axis] = peers[0].moved[axis]
        peers.append(self)
        self.wake_peers()

    def wake_peers(self) -> None:
        for peer in {*self.peers["x"], *self.peers["y"]} - {self}:
            peer.wake()

    def share_probe(self, x: float | None) -> None:
        if x != self._own_probe:
            self._own_probe = x
            self.wake_peers()

    @property
    def probe(self) -> float | None:
        """The x that the cursor of a linked plot is at."""
        probes = (peer._own_probe for peer in self.peers["x"] if peer is not self)
        return next((x for x in probes if x is not None), None)

    def _alike(self, axis: str) -> list[PlotView]:
        """Exponents and plain values cannot share a range."""
        is_log = self.scales[axis].kind == "log"
        return [each for each in self.peers[axis] if (each.scales[axis].kind == "log") == is_log]

    def rescale(self, axis: str, scale: AxisScale) -> None:
        if scale.kind != self.scales[axis].kind and len(self.peers[axis]) == 1:
            self.moved.pop(axis, None)
        self.scales[axis] = scale

    def move(self, axis: str, shown: Interval | None) -> None:
        """None follows the data again."""
        for peer in self._alike(axis):
            if shown is None:
                peer.moved.pop(axis, None)
            else:
                peer.moved[axis] = self.scales[axis].allowed(*shown)
            peer.wake()
            peer.wake_peers()  # those that share its y fit what it now has in view

    def shown(self, axis: str) -> Interval:
        if axis in self.moved:
            return self.scales[axis].allowed(*self.moved[axis])
        peers = self._alike(axis)
        given = next(filter(None, (each.given[axis] for each in (self, *peers))), None)
        if axis == "x":
            return self.scales[axis].fitted(given, *_united(each._x_extent() for each in peers))
        scale, (low, high) = self.scales[axis], _united(each._y_extent(axis) for each in peers)
        stands = scale.kind == "linear" and any(each._stands_on_zero(axis) for each in peers)
        if stands and low <= high:
            low, high = min(low, 0.0), max(high, 0.0) or float(low >= 0)
        if low < high:
            below, above = _with_margin(*scale.allowed(low, high))
            low, high = 0.0 if stands and not low else below, 0.0 if stands and not high else above
        return scale.fitted(given, low, high)

    def _stands_on_zero(self, axis: str) -> bool:
        shown = (each.series for each in self.data.all if each.is_visible)
        return any(series.axis == axis and series.kind in ("area", "bars") for series in shown)

    def _x_extent(self) -> Interval:
        """A line runs from edge to edge. Bars and markers need room beside them."""
        extents = []
        for each in self.data.visible:
            points, series, room = each.points, each.series, 0.0
            if series.kind == "bars":
                room = 0.6 * (points.bin_width or self.data.bar_pitch)
            elif series.marker or not points.is_ordered:
                room = _MARGIN * points.x.high - _MARGIN * points.x.low
            extents.append((points.x.low - room, points.x.high + room))
        return _united(extents)

    def _y_extent(self, axis: str) -> Interval:
        """Of what is in view along x."""
        extents = []
        is_whole = "x" not in self.moved and not any(each.given["x"] for each in self.peers["x"])
        across = (-math.inf, math.inf) if is_whole else sorted(self.shown("x"))
        for each in self.data.visible:
            if each.series.axis == axis and not each.points.is_empty:
                low, high = each.points.y_extent(*across)
                if math.isnan(low):
                    low, high = each.points.y.low, each.points.y.high
                extents.append((low, high))
        return _united(extents)
