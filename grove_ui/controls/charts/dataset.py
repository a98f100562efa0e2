"""A plot's series, kept in step with the program's data."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from datetime import tzinfo
from typing import Any, NamedTuple

import numpy as np

from grove_ui.controls.charts.axis import AxisScale
from grove_ui.controls.charts.binning import binned
from grove_ui.controls.charts.points import Points
from grove_ui.controls.charts.samples import Samples
from grove_ui.controls.charts.series import Series
from grove_ui.controls.charts.sources import DataSource

_BAR_SHARE = 0.76  # of the room from one place to the next


class Nature(NamedTuple):
    """What the data asks of the axes."""

    zones: dict[str, tzinfo]  # of the axes that have dates on them
    names: tuple[str, ...]  # the categories along x
    counts: bool  # whether x is only each value's index


class ShownSeries:
    """One series with its data."""

    def __init__(self, series: Series, place: int) -> None:
        self.series, self.place = series, place
        self.sources: dict[str, DataSource] = {}  # by "x" and "y"
        self.points: Points
        self.counted: Hashable = None  # what a histogram's points were worked out from
        self.key: Hashable = place  # what it is known by when the list of series changes
        self.is_visible = series.visible


def _identity(data: Any) -> Hashable:
    """Indexing an array makes a new object each time, for the same memory."""
    if type(data) is np.ndarray:
        return data.__array_interface__["data"], data.shape, data.strides, data.dtype
    return data if type(data) is range else id(data)


class Dataset:
    """Series that are given the same data share one copy of it, and one look for edits."""

    def __init__(self) -> None:
        self.all: list[ShownSeries] = []
        self._sources: dict[Hashable, DataSource] = {}
        self._counts: dict[int, DataSource] = {}  # the x of series that have none, by length
        # By series: whether the legend shows it, and what its `visible` was at that click.
        self._toggled: dict[Hashable, tuple[bool, bool]] = {}

    @property
    def visible(self) -> list[ShownSeries]:
        return [each for each in self.all if each.is_visible]

    def take(self, listed: list[Series]) -> bool:
        """Returns whether anything that is shown differs."""
        old, spare, self._sources = self.all, self._sources, {}
        self.all = [ShownSeries(series, place) for place, series in enumerate(listed)]
        wanted = [
            (each, name, data, _identity(data))
            for each in self.all
            for name, data in (("x", each.series.x), ("y", each.series.y))
            if data is not None
        ]
        self._sources = {key: spare.pop(key) for *_, key in wanted if key in spare}
        differs, unused = self.look() or len(old) != len(listed), list(spare.values())[::-1]
        for each, name, data, key in wanted:
            if key not in self._sources:
                self._sources[key] = unused.pop() if unused else DataSource()
                differs |= self._sources[key].follow(data)
            each.sources[name] = self._sources[key]
        for each, before in zip(self.all, old, strict=False):
            each.points, each.counted = before.points, before.counted
            differs |= each.series[2:] != before.series[2:] or each.sources != before.sources
        self._restore_toggles()
        return differs

    def _restore_toggles(self) -> None:
        """A choice in the legend lasts until the series goes, or the program sets `visible`."""
        toggled, self._toggled = self._toggled, {}
        labels = [each.series.label for each in self.all]
        for each, label in zip(self.all, labels, strict=True):
            each.key = label if label and labels.count(label) == 1 else each.place
            if each.key in toggled and toggled[each.key][1] == each.series.visible:
                self.show(each, toggled[each.key][0])

    def show(self, each: ShownSeries, is_visible: bool) -> None:
        each.is_visible = is_visible
        self._toggled[each.key] = is_visible, each.series.visible

    def look(self, thoroughly: bool = False) -> bool:
        """Catch up with edits in place. Returns whether there were any."""
        return sum(source.look(thoroughly) for source in self._sources.values()) > 0

    @property
    def nature(self) -> Nature:
        zones: dict[str, tzinfo] = {}
        names: dict[str, None] = {}
        for each in self.all:
            for name, source in each.sources.items():
                if source.reading.zone:
                    zones.setdefault("x" if name == "x" else each.series.axis, source.reading.zone)
                elif source.reading.names and name == "x":
                    names |= dict.fromkeys(source.reading.names)
        return Nature(zones, tuple(names), all("x" not in each.sources for each in self.all))

    def prepare(self, names: tuple[str, ...], scales: Mapping[str, AxisScale]) -> None:
        """Bring the `points` of each series up to date, for these categories and axes."""
        places = {name: place for place, name in enumerate(names)}
        counts, self._counts = self._counts, {}
        for each in self.all:
            heights, kind = each.sources["y"], each.series.kind
            if (source := each.sources.get("x")) is None:
                count = len(heights.reading.values)
                source = self._counts.get(count) or counts.get(count) or DataSource()
                if source.given is None:
                    source.follow(range(count))
                self._counts[count] = source
            own = tuple(map(places.__getitem__, source.reading.names))
            x = source.samples(scales["x"].kind == "log", own)
            is_log = scales[each.series.axis].kind == "log"
            if (bins := each.series.bins) is not None:
                if each.counted != (counted := (x, bins, is_log)):
                    centres, tally, width = binned(x, bins, bool(own))
                    y = Samples(np.log10(tally) if is_log else tally)
                    each.points, each.counted = Points(Samples(centres), y, kind, width), counted
                continue
            y, each.counted = heights.samples(is_log, along=x), None
            if heights.reading.names:  # y cannot be text: draw nothing, and `problem` says why
                y = Samples(np.full(len(y), math.nan))
            if not hasattr(each, "points") or each.points.given != (x, y, kind):
                each.points = Points(x, y, kind)

    def problem(self) -> str | None:
        """The first thing that is wrong with the data itself."""
        for each in self.all:
            for name, source in each.sources.items():
                if source.problem:
                    return f"the {name} of series {each.place + 1}: {source.problem}"
            if names := each.sources["y"].reading.names:
                return f"the y of series {each.place + 1} holds text, such as {names[0][:40]!r}"
        return None

    def mismatch(self) -> str | None:
        for each in self.all:
            x, y, _ = each.points.given
            if len(x) != len(y):
                said = f"series {each.place + 1} has {len(x):,} values of x, but {len(y):,} of y"
                are_edges = each.series.kind == "bars" and len(x) == len(y) + 1
                return said + "; to count values, give them to 'kind: histogram'" * are_edges
        return None

    def bar_span(self, one: ShownSeries) -> tuple[float, float]:
        """Where a series' bars start and end, from their x. Several stand side by side."""
        if width := one.points.bin_width:
            return -width / 2, width / 2
        bars = self._bars
        breadth = self.bar_pitch * _BAR_SHARE / len(bars)
        start = breadth * (bars.index(one) - len(bars) / 2)
        return start, start + breadth

    @property
    def _bars(self) -> list[ShownSeries]:
        return [s for s in self.visible if s.series.kind == "bars" and s.series.bins is None]

    @property
    def bar_pitch(self) -> float:
        """The room along x that the bars at one place have together."""
        steps = (each.points.x.least_step for each in self._bars)
        return min((step for step in steps if not math.isnan(step)), default=1.0)
