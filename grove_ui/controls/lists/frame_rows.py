"""The rows of a data frame or a structured array, fetched as they are needed, in sorted order."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from math import inf
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from grove_ui.authoring import same, unwrap
from grove_ui.authoring.rows.frames import Columnar, frame_of
from grove_ui.controls.lists.sorting import (
    SortKey,
    Steps,
    advance,
    order_of,
    order_of_runs,
    release,
)

_BLOCK = 32  # rows that are fetched together
_MOST_KEPT = 512  # rows that nothing else holds
_RUN = 10_000  # values that are read in one step of a sort
_SORTED_AT_ONCE = 5_000  # rows
_FIRST_WORK = 30_000  # about microseconds of sorting, before rows are first shown
_SORTED_A_SECOND = 200_000  # rows, on average, for values that keep changing
_POLL_INTERVAL = 0.1  # seconds between looks for changes in place

Positions = NDArray[np.intp]


class FrameRow(dict[str, Any]):
    """A row's values by column. `frame_index` is its place in the frame. Assigning writes there."""

    __slots__ = ("__weakref__", "_write", "frame_index")

    def __init__(self, position: int, write: Callable[[int, str, Any], None]) -> None:
        self.frame_index, self._write = position, write

    def __setitem__(self, name: str, value: Any) -> None:
        self._write(self.frame_index, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class FrameRows(Sequence[Any]):
    """A row is one object for as long as anything holds it, so it stays selected in a new frame."""

    def __init__(self, frame: Columnar, write: Callable[[int, str, Any], None]) -> None:
        self.frame, self._write = frame, write
        self.lineage = object()  # is replaced along with the frame, unless that was by an edit
        self._count = len(frame)
        self._rows: WeakValueDictionary[int, FrameRow] = WeakValueDictionary()
        self._kept: list[FrameRow] = []
        self._key: SortKey | None = None
        self._order: Positions | None = None
        self._job: Steps[Positions] | None = None
        self._is_unsorted = False
        self._runs: list[int] = []  # a fingerprint of each run of the values that it was sorted by
        self._seen: dict[int, Any] = {}  # those of the rows in view, at the last poll
        self._swept = 0
        self._next_poll = self._next_sort = 0.0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        index = range(self._count)[index]
        position = index if self._order is None else int(self._order[index])
        if self.frame.has_views:
            return self.frame.native[position]
        if (row := self._rows.get(position)) is None:
            start = index - index % _BLOCK
            self._kept = [*self._kept[-_MOST_KEPT:], *self.between(start, start + _BLOCK)]
            row = self._rows[position]
        return row

    def positions(self, start: int, stop: int) -> Positions:
        """Where a run of rows is in the frame."""
        stop = min(stop, self._count)
        return np.arange(start, stop) if self._order is None else self._order[start:stop]

    def between(self, start: int, stop: int, names: Sequence[str] | None = None) -> list[Any]:
        """A run of rows, up to date. If all are known, `names` can limit that to some columns."""
        return self._read(self.positions(start, stop), names)

    def at(self, indices: Sequence[int]) -> list[Any]:
        """Some rows, in one fetch."""
        found = np.array(indices, np.intp)
        return self._read(found if self._order is None else self._order[found])

    def _read(self, positions: Positions, names: Sequence[str] | None = None) -> list[Any]:
        if self.frame.has_views:
            return list(map(self.frame.native.__getitem__, positions.tolist()))
        rows = []
        for position in positions.tolist():
            row = self._rows.get(position)
            if row is None:
                row = self._rows[position] = FrameRow(position, self._write)
                names = None
            rows.append(row)
        self._fill(rows, names)
        return rows

    def _fill(self, rows: list[FrameRow], names: Sequence[str] | None = None) -> None:
        """Values that are as they were stay the same objects, and so wake no binding."""
        columns = self.frame.fetch(np.array([row.frame_index for row in rows], np.intp), names)
        for row, values in zip(rows, zip(*columns.values(), strict=True), strict=False):
            new = dict(zip(columns, values, strict=True))
            if row.keys() == new.keys() or (names is not None and row.keys() >= new.keys()):
                new = {name: value for name, value in new.items() if differs(row[name], value)}
            else:
                row.clear()
            row.update(new)

    def indices_of(self, items: Iterable[Any], field: Any, keys: Sequence[Any]) -> list[int]:
        """The rows that have some keys in a field or, with no field, that are some items."""
        if field is None:
            found = np.array([*map(self._position_of, items)], np.intp)
        else:
            try:
                found = self.frame.find(field, keys)
            except Exception:  # each library has its own for a key of the wrong type
                return []
        found = found[(found >= 0) & (found < self._count)]
        if self._order is not None and len(found):
            found = np.flatnonzero(
                np.isin(self._order, found, kind="sort" if len(found) < 8 else None)
            )
        return sorted(found.tolist())

    def _position_of(self, item: Any) -> int:
        if isinstance(item, np.void) and self.frame.has_views and self._count:
            array = self.frame.native
            offset = np.asarray(item).ctypes.data - array.ctypes.data
            return int(offset // (array.strides[0] or 1))
        return item.frame_index if isinstance(item, FrameRow) else -1

    # Following the data.

    def adopt(self, data: Any, edited: Sequence[Any] | None = None, is_keyed: bool = False) -> None:
        """Take a frame that is new or has changed: anywhere, or else in the columns `edited`."""
        frame = frame_of(unwrap(data))
        assert frame is not None
        if edited is None and frame.native is not self.frame.native:
            self.lineage = object()
            if is_keyed:  # a row is then known by its key, wherever that now is
                self._rows = WeakValueDictionary()
        self.frame, self._count, self._kept = frame, len(frame), []
        self._is_unsorted |= edited is None or bool(self._key and self._key.field in edited)
        if edited is not None:
            self._next_sort = 0.0
        self._take_order(self._order)
        if edited is None or edited:
            self._fill([row for row in self._rows.values() if row.frame_index < self._count])

    def is_out_of_order(self, now: float, in_view: range, skipped: Container[Any]) -> bool:
        """Look for changes in place now and then, but not in the columns that are `skipped`."""
        if now >= self._next_poll and self.frame.is_mutable and len(self.frame) == self._count:
            frame = self.frame = frame_of(self.frame.native) or self.frame
            self._next_poll = now + _POLL_INTERVAL
            names = [name for name in frame.names if name not in skipped] if skipped else None
            self._kept, rows = [], self.between(in_view.start, in_view.stop, names)
            if self._key and not (self._job or self._is_unsorted):
                self._is_unsorted = self._has_other_values(self._key.field, rows)
        return self._is_unsorted and not self._job and now >= self._next_sort

    def _has_other_values(self, name: Any, rows: list[Any]) -> bool:
        """Than it was sorted by: in the rows in view, or in one run of the others."""
        if name not in self.frame.names or not self._runs:
            return False
        seen, self._seen = self._seen, {self._position_of(row): row[name] for row in rows}
        if any(differs(seen[at], self._seen[at]) for at in seen.keys() & self._seen.keys()):
            return True
        run = self._swept = (self._swept + 1) % len(self._runs)
        now = self.frame.sort_keys(name, run * _RUN, (run + 1) * _RUN)
        return _fingerprint(*now) != self._runs[run]

    # Sorting.

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def order(self, key: SortKey | None, now: float, is_shown: bool) -> None:
        """Begin a sort if one is due. Until it is done, the rows keep their order."""
        is_new, self._key = key != self._key, key
        if key is None or key.field not in self.frame.names:
            self._job, self._is_unsorted, self._runs = None, False, []
            self._take_order(None)
        elif is_new or (self._is_unsorted and not self._job and self._is_due(now)):
            self._job, self._is_unsorted = self._sort(self.frame, key), False
            self._next_sort = now + self._count / _SORTED_A_SECOND
            if self._count <= _SORTED_AT_ONCE or not is_shown:
                self.work(inf if self._count <= _SORTED_AT_ONCE else _FIRST_WORK)

    def _is_due(self, now: float) -> bool:
        return self._count <= _SORTED_AT_ONCE or now >= self._next_sort

    def work(self, budget: float) -> None:
        job, self._job = self._job, None  # one that raises is over
        if job is not None:
            if (order := advance(job, budget)) is None:
                self._job = job
            else:
                self._take_order(order)

    def _take_order(self, order: Positions | None) -> None:
        """Rows that have come since it was worked out go last."""
        if order is not None and len(order) != self._count:
            order = np.append(order[order < self._count], np.arange(len(order), self._count))
        self._order = order

    def _sort(self, frame: Columnar, key: SortKey) -> Steps[Positions]:
        runs, prints = [], []
        for start in range(0, len(frame), _RUN):
            runs.append(frame.sort_keys(str(key.field), start, start + _RUN))
            prints.append(_fingerprint(*runs[-1]))
            yield 2500 if isinstance(runs[-1][0], list) else 700
        self._runs, self._seen = prints, {}
        if not runs:
            return np.arange(0)
        missing = np.concatenate([missing for _, missing in runs])
        if any(isinstance(values, list) for values, _ in runs):
            merged: list[Any] = []
            while runs:
                merged.extend(runs.pop(0)[0])
                yield 200
            order = yield from order_of(merged, key.descending)
            yield from release(merged)
        else:
            order = yield from order_of_runs([values for values, _ in runs], key.descending)
        if missing.any():
            yield len(order) / 100
            order = np.append(np.flatnonzero(~missing)[order], np.flatnonzero(missing))
        return order


def differs(old: Any, new: Any) -> bool:
    if same(old, new):
        return False
    try:
        return type(old) is not type(new) or bool(old != new)
    except (TypeError, ValueError):  # arrays have no plain answer
        return not np.array_equal(old, new)


def _fingerprint(values: Any, missing: NDArray[np.bool_]) -> int:
    return hash((repr(values) if isinstance(values, list) else values.tobytes(), missing.tobytes()))
