"""Many look-ups in one call."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")


def looked_up(table: Mapping[Any, T] | Sequence[T], keys: Sequence[Any]) -> Sequence[T]:
    """`table[key]` for each key, twice as quickly as with a `map`."""
    return itemgetter(*keys)(table) if len(keys) > 1 else [table[key] for key in keys]
