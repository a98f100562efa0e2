"""Reads the program's lists, arrays and data-frame columns as numbers, and notices edits."""

from __future__ import annotations

import math
from collections import deque
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from grove_ui import kinds
from grove_ui.controls.charts.samples import Floats, Samples

MOST_POINTS = 100_000_000
MOST_CATEGORIES = 10_000
# Longer data is compared one part in each frame, so that a still plot costs little.
BYTES_PER_LOOK = 2**22
ITEMS_PER_LOOK = 2**17
_SPOT_CHECKS = 256
_MOST_APPENDED = 2000  # to a list between two frames, for its older items not to be read again


class Reading(NamedTuple):
    """Dates are seconds since 1970, and have a `zone`. Texts are their places among `names`."""

    values: Floats
    zone: tzinfo | None = None
    names: tuple[str, ...] = ()


class DataSource:
    """Holds a copy of what it last saw, so that nothing changes while it is being drawn."""

    def __init__(self) -> None:
        self.given: Any = None
        self.reading = Reading(np.zeros(0))
        self.problem = ""
        # The copy is `_bytes` for an array of numbers or dates, and `_items` for Python objects.
        # A data frame's column of texts is kept as it is, since making objects of those is slow.
        self._items: list[Any] | None = None
        self._column: Any = None
        self._bytes, self._dtype = b"", np.dtype(float)
        self._count = -1
        self._next = 0  # where the next look starts
        self._samples: dict[Any, Samples] = {}

    def samples(
        self, is_log: bool, places: tuple[int, ...] = (), along: Samples | None = None
    ) -> Samples:
        """The same object until the data changes. `places` has one for each of the `names`."""
        key = is_log, places
        if key not in self._samples:
            if len(self._samples) > 2:
                self._samples.clear()
            values = self.reading.values
            if places:
                values = np.array([*places, math.nan])[np.nan_to_num(values, nan=-1).astype(int)]
            self._samples[key] = Samples(np.log10(values, dtype=float) if is_log else values, along)
        return self._samples[key]

    def follow(self, given: Any) -> bool:
        """Take another object. Returns whether its numbers differ."""
        self.given = given
        # A data frame makes a new object each time that it is asked for the same column.
        return self.look(thoroughly=isinstance(given, np.ndarray | list | tuple | deque | range))

    def look(self, thoroughly: bool = False) -> bool:
        """Catch up with any edit. Returns whether there was one."""
        try:
            if not self._differs(thoroughly):
                return False
        except (ValueError, TypeError):  # an item that `==` has no plain answer for
            pass
        old, self.problem, self._samples = self.problem, "", {}
        try:
            self._read(was_good=not old)
        except (ValueError, TypeError, OverflowError) as error:
            self.reading, self.problem = Reading(np.zeros(0)), str(error)
        return not old or old != self.problem

    def _differs(self, thoroughly: bool) -> bool:
        given, items, count = self.given, self._items, self._count
        if len(given) != count:
            return True
        if isinstance(given, range):
            return items != [given]
        if self._column is not None:
            return type(given) is not type(self._column) or not self._column_holds(thoroughly)
        if items is None and isinstance(given, list | tuple | deque):
            return True
        most = ITEMS_PER_LOOK if items is not None else BYTES_PER_LOOK // self._dtype.itemsize
        if thoroughly or count <= most:
            return not self._holds(given, 0, count)
        start = self._next_part(most)
        if isinstance(given, deque):  # which has no slices, and is slow to index in its middle
            if items is None or [given[0], given[-1]] != [items[0], items[-1]]:
                return True
            return list(islice(given, start, start + most)) != items[start : start + most]
        step = count // _SPOT_CHECKS
        spots = given[(count - 1) % step :: step]
        if items is None:
            seen = np.frombuffer(self._bytes, self._dtype)[(count - 1) % step :: step]
            is_same = _as_array(spots).tobytes() == seen.tobytes()
        else:
            is_same = _are_same(_as_list(spots), items[(count - 1) % step :: step])
        return not (is_same and self._holds(given[start : start + most], start, start + most))

    def _next_part(self, length: int) -> int:
        """Where the part that this look compares starts."""
        start = self._next if self._next < self._count else 0
        self._next = start + length
        return start

    def _column_holds(self, thoroughly: bool) -> bool:
        if thoroughly or self._count <= ITEMS_PER_LOOK:
            return bool(self.given.equals(self._column))
        start, step = self._next_part(ITEMS_PER_LOOK), self._count // _SPOT_CHECKS
        parts = slice(start, start + ITEMS_PER_LOOK), slice((self._count - 1) % step, None, step)
        return all(self.given[part].equals(self._column[part]) for part in parts)

    def _holds(self, part: Any, start: int, end: int) -> bool:
        """Whether a part of the data is as it was last seen there."""
        if (items := self._items) is not None:
            return _are_same(
                _as_list(part), items if end - start == len(items) else items[start:end]
            )
        array = _as_array(part)
        if array.dtype != self._dtype or array.ndim != 1:
            return False
        content = np.ascontiguousarray(array).view(np.uint8)
        return self._bytes.startswith(content.data, start * array.itemsize)

    def _read(self, was_good: bool) -> None:
        given, old, self._items, self._bytes = self.given, self._items, None, b""
        self._count, self._column = len(given), None
        if self._count > MOST_POINTS:
            raise ValueError(f"it is over the limit of {MOST_POINTS:,} points")
        if isinstance(given, range):
            self._items = [given]
            self.reading = Reading(np.arange(given.start, given.stop, given.step, dtype=float))
            return
        array = None if isinstance(given, list | tuple | deque) else _as_array(given)
        if array is not None and array.ndim != 1:
            raise ValueError(f"expected one row of numbers, not an array of shape {array.shape}")
        if array is not None and array.dtype.kind in "biufmM":
            self._bytes, self._dtype, self._count = array.tobytes(), array.dtype, len(array)
            self.reading = _read_array(np.frombuffer(self._bytes, array.dtype), _zone_of(given))
            return
        if array is not None and hasattr(type(given), "equals"):
            self._column = deepcopy(given)
            self.reading = _read_items(array.tolist())
            return
        items = self._items = list(given) if array is None else array.tolist()
        self._count = len(items)
        kept = _kept(old, items) if old and was_good and not self.reading.names else 0
        values, zone, _ = self.reading
        try:
            added = _read_items(items[kept:] if kept else items)
        except ValueError:  # read them all, so that the message numbers the item from the start
            added, kept = _read_items(items), 0
        if kept and (added.names or added.zone != zone):
            added, kept = _read_items(items), 0
        self.reading = Reading(np.append(values[-kept:], added.values), zone) if kept else added


def _as_array(given: Any) -> NDArray[Any]:
    if type(given) is np.ndarray:
        return given
    if isinstance(given, np.ndarray) and hasattr(given, "mask") and given.dtype.kind in "biuf":
        return np.ma.filled(given.astype(float), math.nan)
    if getattr(getattr(given, "dtype", None), "tz", None):  # or pandas makes an object of each
        return np.asarray(given.to_numpy("datetime64[us]"))
    if hasattr(type(given), "to_flat_index") and given.nlevels > 1:  # pandas' MultiIndex
        return np.array([", ".join(map(str, labels)) for labels in given], object)
    return np.asarray(given)


def _as_list(given: Any) -> list[Any]:
    if isinstance(given, list):
        return given
    return list(given if isinstance(given, tuple | deque) else _as_array(given).tolist())


def _are_same(items: list[Any], seen: list[Any]) -> bool:
    """Reading a column may make a new NaN each time, and no NaN equals another."""
    if items == seen:
        return True
    pairs = zip(items, seen, strict=False)
    return len(items) == len(seen) and all(
        a is b or a == b or (a != a and b != b) for a, b in pairs
    )


def _kept(old: list[Any], new: list[Any]) -> int:
    """How many items at the end of the old list start the new, as when a log grows or rolls."""
    for count in range(min(len(old), len(new)), max(0, len(new) - _MOST_APPENDED), -1):
        if new[count - 1] is old[-1]:
            return count if new[:count] == old[-count:] else 0
    return 0


def _zone_of(column: Any) -> tzinfo:
    """Dates with no zone are shown as they are written, which UTC does."""
    kind = getattr(column, "dtype", None) or getattr(column, "type", None)
    zone = getattr(kind, "tz", None) or getattr(kind, "time_zone", None) or UTC
    if not isinstance(zone, str):
        return zone
    try:
        return datetime.strptime(zone, "%z").tzinfo or UTC if zone[0] in "+-" else ZoneInfo(zone)
    except KeyError:
        raise ValueError(f"this system does not know the time zone '{zone}'") from None


def _read_array(array: NDArray[Any], zone: tzinfo = UTC) -> Reading:
    if array.dtype.kind == "M":
        return Reading((array - np.datetime64(0, "s")) / np.timedelta64(1, "s"), zone)
    if array.dtype.kind == "m":
        return Reading(array / np.timedelta64(1, "s"))
    return Reading(array if array.dtype in (np.float32, np.float64) else array.astype(float))


def _is_missing(item: Any) -> bool:
    """None, NaN, NaT, or the NA of pandas, which is neither equal nor unequal to itself."""
    return item is None or not isinstance(is_equal := item == item, bool | np.bool_) or not is_equal


def seconds_of(moment: date, zone: tzinfo | None = UTC) -> float:
    """`zone` is for a date that has none. None is the system's."""
    if not isinstance(moment, datetime):
        moment = datetime(moment.year, moment.month, moment.day)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()


def _read_items(items: list[Any]) -> Reading:
    if items and hasattr(items[0], "__len__") and not isinstance(items[0], str):
        raise ValueError("expected one row of numbers, not a list of lists")
    first = next((item for item in items if not _is_missing(item)), None)
    if hasattr(first, "start_time"):  # pandas' Period
        return _read_items([item if _is_missing(item) else item.start_time for item in items])
    if isinstance(first, str) or hasattr(first, "closed_left"):  # or pandas' Interval
        return _read_names(items)
    if isinstance(first, np.datetime64 | np.timedelta64):
        return _read_array(np.array(items, f"{first.dtype.kind}8[us]"))
    if isinstance(first, date):
        return Reading(_each(items, seconds_of, "a date"), getattr(first, "tzinfo", None) or UTC)
    if isinstance(first, timedelta):
        return Reading(_each(items, timedelta.total_seconds, "a duration"))
    try:
        return Reading(np.fromiter(items, float, len(items)))
    except (TypeError, ValueError, OverflowError):
        return Reading(_each(items, float, "a number"))


def _read_names(items: list[Any]) -> Reading:
    places: dict[str, int] = {}  # by name
    codes: dict[Any, float] = dict.fromkeys(items, math.nan)  # by item
    for item in codes:
        if not _is_missing(item):
            codes[item] = places.setdefault(kinds.TEXT.parse(item, ""), len(places))
        if len(places) > MOST_CATEGORIES:
            raise ValueError(f"it is over the limit of {MOST_CATEGORIES:,} different texts")
    return Reading(np.fromiter(map(codes.get, items), float, len(items)), names=tuple(places))


def _each(items: list[Any], convert: Any, expected: str) -> Floats:
    values = []
    try:
        for item in items:
            values.append(math.nan if _is_missing(item) else convert(item))
    except (TypeError, ValueError, AttributeError, OverflowError):
        kind = type(items[len(values)]).__name__
        raise ValueError(f"item {len(values)} is not {expected}, but of type {kind}") from None
    return np.array(values, float)
