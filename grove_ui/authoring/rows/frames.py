"""Data that is stored by column: pandas, Polars and Arrow frames, and NumPy's structured arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from grove_ui.bindings.frame_like import is_frame, row_labels
from grove_ui.bindings.values import array_items, native
from grove_ui.model.converting import convert

__all__ = ["Cells", "Columnar", "frame_of"]

Positions = NDArray[np.intp]
Cells = Mapping[str, tuple[Positions, Any]]  # by column: some rows, and a part of a column for them

_TYPES = {
    "Boolean": bool, "String": str, "Categorical": str, "Date": date, "Datetime": datetime,
    "Time": time, "Duration": timedelta, "Decimal": Decimal, "Float64": float,
}  # fmt: skip


class Columnar:
    """A structured array, and the interface of the others. A *position* is a row's place in it."""

    is_mutable = True
    has_views = True  # indexing `native` gives a row that reads and writes it

    def __init__(self, data: Any) -> None:
        self.native = data

    def __len__(self) -> int:
        return len(self.native)

    @property
    def names(self) -> Sequence[str]:
        return list(self.native.dtype.names)

    def fetch(
        self, positions: Positions, names: Sequence[str] | None = None
    ) -> dict[str, list[Any]]:
        """Python's values for some rows, by column. What is missing is None."""
        return {name: array_items(self.native[name][positions]) for name in names or self.names}

    def sort_keys(self, name: str, start: int, stop: int) -> tuple[Any, NDArray[np.bool_]]:
        """For a run of rows: the values that are there, and which are missing.

        The values are an array of numbers if they can be, and otherwise a list.
        """
        values = self.native[name][start:stop]
        missing = np.isnat(values) if values.dtype.kind in "mM" else np.zeros(len(values), bool)
        return _sortable(values[~missing]), missing

    def find(self, name: str, values: Sequence[Any]) -> Positions:
        """The rows that have any of these values."""
        return np.flatnonzero(np.isin(self.native[name], values))

    def annotation(self, name: str) -> Any:
        """What a column can hold, for `convert`. None if it may be anything."""
        dtype = self.native.dtype[name]
        return None if dtype.kind == "O" or dtype.shape else dtype

    def can_write(self, name: str) -> bool:
        return bool(self.native.flags.writeable)

    def part(self, name: str, positions: Positions) -> Any:
        """Some of a column, exactly as it is stored."""
        return self.native[name][positions]

    def pack(self, name: str, values: list[Any]) -> Any:
        """Values as a part of a column. Raises if they do not fit its type."""
        packed = np.empty(len(values), self.native.dtype[name])
        for at, value in enumerate(values):
            packed[at] = convert(value, packed.dtype) if packed.dtype.kind in "SU" else value
        return packed

    def write(self, cells: Cells) -> Any:
        """Returns the frame that has the new values: `native`, unless that is immutable."""
        for name, (positions, part) in cells.items():
            self.native[name][positions] = part
        return self.native


def _sortable(values: NDArray[Any]) -> Any:
    if values.dtype.kind not in "biufmM" or values.ndim > 1:
        return values.tolist()
    return values.view(np.int64) if values.dtype.kind in "mM" else values


class _Narwhals(Columnar):
    """Any frame that the library of that name knows."""

    has_views = False

    def __init__(self, data: Any) -> None:
        try:
            import narwhals.stable.v2 as nw
        except ImportError:
            raise ValueError(
                'showing a data frame takes narwhals: pip install "grove-ui[frames]"'
            ) from None
        self.native, self._nw = data, nw
        self.is_mutable = hasattr(data, "replace_column") or hasattr(data, "iloc")

    @cached_property
    def _frame(self) -> Any:
        return self._nw.from_native(self.native, eager_only=True)

    @cached_property
    def _schema(self) -> Any:
        return self._frame.schema

    @property
    def names(self) -> Sequence[str]:
        return list(self._frame.columns)

    def fetch(
        self, positions: Positions, names: Sequence[str] | None = None
    ) -> dict[str, list[Any]]:
        frame = self._frame[:, list(names)] if names else self._frame
        columns: dict[str, list[Any]] = self._lists(frame[positions])
        for name, dtype in frame.schema.items():
            if dtype == self._nw.Float32:  # as it prints, and not with the digits of a double
                columns[name] = [each and native(np.float32(each)) for each in columns[name]]
        return columns

    def _lists(self, frame: Any) -> Any:
        return frame.to_dict(as_series=False)

    def sort_keys(self, name: str, start: int, stop: int) -> tuple[Any, NDArray[np.bool_]]:
        series, dtype = self._frame[name][start:stop], self._frame[name].dtype
        present, missing = series.drop_nulls(), series.is_null().to_numpy()
        if dtype == self._nw.Enum:
            places = {category: at for at, category in enumerate(dtype.categories)}
            return np.array([places[each] for each in present.to_list()], np.intp), missing
        if dtype.is_numeric() or dtype.is_temporal() or dtype == self._nw.Boolean:
            return _sortable(present.to_numpy()), missing
        return present.to_list(), missing

    def find(self, name: str, values: Sequence[Any]) -> Positions:
        return np.flatnonzero(self._frame[name].is_in(list(values)).fill_null(False).to_numpy())

    def annotation(self, name: str) -> Any:
        dtype = self._schema[name]
        kind: Any = _TYPES.get(type(dtype).__name__)
        if dtype == self._nw.Enum:
            kind = Literal[tuple(dtype.categories)]
        elif kind is None and dtype.is_numeric():
            kind = getattr(np, type(dtype).__name__.lower(), int)
        return kind and kind | None

    def can_write(self, name: str) -> bool:
        return name in self._schema and not self._schema[name].is_nested()

    def part(self, name: str, positions: Positions) -> Any:
        return self._frame[name][positions]

    def pack(self, name: str, values: list[Any]) -> Any:
        values, like = self._localised(name, values), self._frame[name].to_native()
        if self.is_mutable:
            packed = type(like)(name, values, dtype=like.dtype)
        else:
            library = self._frame.implementation.to_native_namespace()
            packed = library.chunked_array([values], like.type)
        return self._nw.from_native(packed, series_only=True)

    def _localised(self, name: str, values: list[Any]) -> list[Any]:
        """A moment that is typed with no time zone is in the column's."""
        values = list(map(native, values))
        if zone := getattr(self._schema[name], "time_zone", None):
            like = next(iter(self._frame[name].drop_nulls()[:1].to_list()), None)
            from zoneinfo import ZoneInfo

            zone = like.tzinfo if like else ZoneInfo(zone)
            return [
                v and (v.astimezone(zone) if v.tzinfo else v.replace(tzinfo=zone)) for v in values
            ]
        return values

    def write(self, cells: Cells) -> Any:
        frame = self._frame
        new = [frame[name].scatter(at.tolist(), part) for name, (at, part) in cells.items()]
        if not self.is_mutable:
            return frame.with_columns(*new).to_native()
        for series in new:
            self.native.replace_column(frame.columns.index(series.name), series.to_native())
        return self.native


class _Pandas(_Narwhals):
    """Its index holds data too, its labels need not be text, and it has several kinds of null."""

    @cached_property
    def _levels(self) -> int:
        """How many columns come from the index. One that only numbers the rows gives none."""
        return 0 if (index := row_labels(self.native)) is None else int(index.nlevels)

    @cached_property
    def _frame(self) -> Any:
        data = self.native if self.native.ndim > 1 else self.native.to_frame(self._column_name)
        data = data.reset_index(allow_duplicates=True) if self._levels else data
        names: dict[str, None] = {}
        for label in data.columns:
            name = " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)
            while name in names:
                name += "'"
            names[name] = None
        return self._nw.from_native(data.set_axis(list(names), axis=1), eager_only=True)

    @property
    def _column_name(self) -> Any:
        """Of a Series, which is shown as a frame of one column."""
        return "value" if self.native.name is None else self.native.name

    def _lists(self, frame: Any) -> Any:
        rows = frame.to_native()
        values = rows.astype(object).to_numpy(copy=True)  # at once: by column takes much longer
        values[rows.isna().to_numpy(bool)] = None
        return dict(zip(frame.columns, values.T.tolist(), strict=True))

    def annotation(self, name: str) -> Any:
        dtype = self._frame[name].to_native().dtype
        if hasattr(dtype, "categories"):
            return Literal[tuple(dtype.categories)] | None
        if isinstance(dtype, np.dtype) and dtype.kind in "biu":
            return dtype  # these have no null
        return super().annotation(name)

    def can_write(self, name: str) -> bool:
        return super().can_write(name) and self.names.index(name) >= self._levels

    def pack(self, name: str, values: list[Any]) -> Any:
        like = self._frame[name].to_native()
        packed = type(like)(self._localised(name, values), dtype=like.dtype)
        return self._nw.from_native(packed, series_only=True)

    def write(self, cells: Cells) -> Any:
        for name, (positions, part) in cells.items():
            column = self.names.index(name) - self._levels
            cells_at = (positions, column) if self.native.ndim > 1 else positions
            self.native.iloc[cells_at] = part.to_native().array
        return self.native


def frame_of(data: Any) -> Columnar | None:
    """The data as it is now, or None if it is not stored by column. Ask again after a change."""
    if isinstance(data, np.ndarray):
        return Columnar(data) if data.ndim == 1 and data.dtype.names else None
    if hasattr(type(data), "iloc"):
        return _Pandas(data)
    if not is_frame(type(data)):
        return None
    if hasattr(data, "column_names") and not hasattr(data, "to_batches"):
        raise ValueError("expected an Arrow Table; `pyarrow.table(batch)` makes one of a batch")
    return _Narwhals(data)
