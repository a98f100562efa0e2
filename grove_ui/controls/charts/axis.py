"""One axis: its scale, the range that it shows, and its ticks."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from datetime import date, datetime, tzinfo
from itertools import pairwise
from typing import Any, NamedTuple

from grove_ui import kinds
from grove_ui.authoring import formatted, native, unwrap
from grove_ui.controls.charts import ticks, time_ticks
from grove_ui.controls.charts.sources import seconds_of
from grove_ui.controls.charts.ticks import Tick

Interval = tuple[float, float]  # in an axis's units; the first is at the left or the bottom
Ends = tuple[float | date | None, float | date | None]  # as a user gives them

_BOUNDS = {"log": (-300.0, 300.0), "time": (time_ticks.EARLIEST, time_ticks.LATEST)}
_WIDEST = -1e300, 1e300
_FINEST = {"log": 1e-11, "time": 1e-4}
_PRECISION = 1e-12  # the least span, as a share of its values, that doubles can part into pixels


def _end(raw: Any) -> float | date | None:
    raw = native(raw)
    if raw is None or raw != raw:
        return None
    if isinstance(raw, str) and re.match(r"\d{4}-\d\d-", raw):
        return datetime.fromisoformat(raw)
    return raw if isinstance(raw, date) else float(kinds.NUMBER.parse(raw, ""))


def _range(raw: Any, folder: str) -> Ends:
    raw = unwrap(raw)
    if isinstance(raw, str | dict) or not hasattr(raw, "__len__") or len(raw) != 2:
        raise kinds.refusal("[low, high], where null fits the data", raw)
    low, high = map(_end, raw)
    return low, high


def _format(raw: Any, folder: str) -> str:
    text: str = kinds.TEXT.parse(raw, folder)
    if len(text) > 40 or re.search(r"\d{3}", text):
        raise ValueError("the format is too long")
    return text


_PAIR = {"items": {"type": ["number", "string", "null"]}, "minItems": 2, "maxItems": 2}
RANGE = kinds.optional(kinds.Kind("[low, high]", _range, {"type": "array", **_PAIR}))
SCALE = kinds.optional(kinds.choice("linear", "log", "time"))
FORMAT = kinds.Kind("text", _format, kinds.TEXT.schema, takes_text=True)


class AxisScale(NamedTuple):
    """How values are placed and written. On a log scale, the axis's units are exponents."""

    kind: str = "linear"
    format: str = ""
    zone: tzinfo | None = None
    names: tuple[str, ...] = ()  # if it is of categories
    is_english: bool = True
    is_whole: bool = False  # it counts, so no tick is between two whole numbers

    def units_of(self, value: float | date | None) -> float:
        """NaN for a value that has no place on it."""
        if isinstance(value, date):
            return seconds_of(value, self.zone)
        if value is None or (self.kind == "log" and value <= 0):
            return math.nan
        return math.log10(value) if self.kind == "log" else value

    def value_at(self, units: float) -> float:
        return float(f"{10 ** min(units, 308.0):.14g}") if self.kind == "log" else units

    def allowed(self, start: float, end: float) -> Interval:
        """The nearest range that can be drawn."""
        least, most = _BOUNDS.get(self.kind, _WIDEST)
        low, high = (min(max(each, least), most) for each in sorted((start, end)))
        finest = max(abs(low) * _PRECISION, abs(high) * _PRECISION, _FINEST.get(self.kind, 1e-290))
        if high - low < finest:
            low = min(max((low + high - finest) / 2, least), most - finest)
            high = low + finest
        return (low, high) if start <= end else (high, low)

    def fitted(self, given: Ends | None, low: float, high: float) -> Interval:
        """The range for data from `low` to `high`, which are NaN if there is none."""
        start, end = map(self.units_of, given or (None, None))
        if math.isnan(low):
            low, high = 0.0, time_ticks.DAY if self.kind == "time" else 1.0
        if math.isnan(start):
            start = low if math.isnan(end) or low < end else end - 2 * self._around(end)
        if math.isnan(end):
            end = high if high > start or given is None else start + 2 * self._around(start)
        if start == end:
            start, end = start - self._around(start), end + self._around(end)
        return self.allowed(start, end)

    def _around(self, lone: float) -> float:
        """The room to give on either side of a single value."""
        return {"log": 1.0, "time": 30.0}.get(self.kind) or abs(lone) / 10 or 1.0

    def ticks(
        self, shown: Interval, length: float, spacing: float, room: Callable[[str], float]
    ) -> tuple[Tick, ...]:
        """About `spacing` pixels apart, or further on a long axis or for a label's `room`."""
        low, high = sorted(shown)
        per_unit = length / (high - low)
        most = max(length / spacing / max(1, math.sqrt(length / spacing / 7)), 4)
        if sum(bool(each.label) for each in self._ticks(low, high, most)) < 3:
            most *= 1.7  # one or two say little of the scale, and more may still fit
        for _ in range(12):
            found = self._ticks(low, high, most)
            edges = [(each.at * per_unit, room(each.label) / 2) for each in found if each.label]
            if all(a + half <= b - other for (a, half), (b, other) in pairwise(edges)):
                break
            most /= 1.4
        return tuple(found)

    def _ticks(self, low: float, high: float, most: float) -> list[Tick]:
        if self.names:
            return ticks.category_ticks(low, high, 4 * most, self.names)
        if self.kind == "time":
            found = time_ticks.time_ticks(low, high, most, self.zone, self.is_english)
        elif self.kind == "log":
            found = ticks.log_ticks(low, high, most)
        else:
            found = ticks.linear_ticks(low, high, most, self.is_whole and high - low >= 1)
        if not self.format:
            return found
        return [Tick(at, label and self.text(at, 0)) for at, label, _ in found]

    def text(self, units: float, resolution: float) -> str:
        """A value in full. `resolution` is the units in a pixel."""
        if self.names:
            return self.names[min(max(round(units), 0), len(self.names) - 1)]
        if self.kind == "time" and self.format:
            return formatted(time_ticks.moment_at(units, self.zone), self.format)
        if self.kind == "time":
            return time_ticks.time_text(units, resolution, self.zone, self.is_english)
        value = self.value_at(units)
        if self.format:
            is_whole = self.format.partition("}")[0].endswith("d")
            return formatted(round(value) if is_whole else value, self.format)
        return ticks.number_text(value, resolution * (value if self.kind == "log" else 1))

    def problem(self) -> str:
        """What is wrong with its format, if anything."""
        try:
            self.text(0.0, 1.0)
        except ValueError:
            example = "%H:%M" if self.kind == "time" else ".1f, .0% or '{:,.0f} €'"
            return f"'{self.format}' is not a format such as {example}"
        return ""


class PlacedAxis(NamedTuple):
    """An axis as it is drawn, from the pixel at `first` to that at `last`."""

    scale: AxisScale
    shown: Interval
    first: float
    last: float
    ticks: tuple[Tick, ...]

    @property
    def resolution(self) -> float:
        return abs((self.shown[1] - self.shown[0]) / (self.last - self.first))

    def pixel_of(self, units: Any) -> Any:
        """Of a number, or of an array of doubles."""
        start, end = self.shown
        return (units - start) * ((self.last - self.first) / (end - start)) + self.first

    def units_at(self, pixel: float) -> float:
        start, end = self.shown
        return start + (pixel - self.first) / (self.last - self.first) * (end - start)

    def text(self, units: float) -> str:
        return self.scale.text(units, self.resolution)
