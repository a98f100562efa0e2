"""Recognises the data frames of pandas, Polars and Arrow, without importing any of those."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

_LIBRARIES = frozenset({"pandas", "polars", "pyarrow"})


def _is_frame(kind: type) -> bool:
    libraries = {base.__module__.partition(".")[0] for base in kind.__mro__}
    return bool(libraries & _LIBRARIES) and hasattr(kind, "columns") and hasattr(kind, "__len__")


is_frame: Callable[[Any], bool] = lru_cache(maxsize=1024)(_is_frame)


def column_names(data: Any) -> Collection[Any]:
    """Those of a data frame. Anything else has none."""
    if not is_frame(type(data)):
        return ()
    names: Collection[Any] = getattr(data, "column_names" if _is_arrow(data) else "columns")
    return names


def _is_arrow(frame: Any) -> bool:
    return hasattr(type(frame), "column_names")


def row_labels(data: Any) -> Any:
    """The index of a pandas frame or column. None if it only numbers the rows, or there is none."""
    if not hasattr(type(data), "iloc"):
        return None
    index = data.index
    return None if index.names == [None] and index.dtype.kind in "iu" else index
