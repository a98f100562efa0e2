"""The order that people expect of any of Python's values."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Generator, Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from numbers import Number
from random import Random
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from grove_ui.authoring import (
    native,
    same,
    unwrap,
)

T = TypeVar("T")
# Work that can be paused. It yields about how many microseconds each step took, and returns a T.
Steps: TypeAlias = Generator[float, None, T]
CHUNK = 1000  # values in one step
_RUN = 12_500

# Values of different sorts come in this order.
_NUMBER, _MOMENT, _TIME, _MEMBER, _TEXT, _SEQUENCE = range(6)
_DEEPEST = 4  # tuples inside tuples

# The accents of the Latin, Greek and Cyrillic scripts; and letters that Unicode does not decompose.
_PLAIN_LETTERS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th"}
)
_DIGITS = re.compile(r"\d+")


def folded(text: str) -> str:
    """Text without its case and its accents."""
    if text.isascii():
        return text.lower()
    # Й is a letter of its own, which decomposing would take for an accented И.
    text = unicodedata.normalize("NFKD", text.casefold()).replace("и\u0306", "й")
    return text.translate(_PLAIN_LETTERS)


def _by_size(digits: re.Match[str]) -> str:
    """A number's length goes before it, so that comparing characters puts 2 before 10."""
    number = digits[0].lstrip("0")
    return f"0{chr(min(len(number), 0xD000))}{number}"


def _text_rank(text: str) -> str:
    """Accents only settle ties."""
    rank = _DIGITS.sub(_by_size, folded(text))
    return rank if text.isascii() else f"{rank}\0{text.casefold()}"


def rank(value: Any, depth: int = 0) -> tuple[int, Any] | None:
    """What a value is compared by. None if it is missing, as None, NaN and NaT are."""
    value = native(unwrap(value))
    if isinstance(value, str):
        return _TEXT, _text_rank(value)
    if value is None or (isinstance(value, Number | date) and value != value):
        return None
    if isinstance(value, Enum):
        if isinstance(value.value, int | float):
            return rank(value.value)
        return _MEMBER, list(type(value).__members__.values()).index(value)
    if isinstance(value, Number):
        return _NUMBER, abs(value) if isinstance(value, complex) else value
    if isinstance(value, timedelta):
        return _NUMBER, value.total_seconds()
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _MOMENT, moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    if isinstance(value, time):
        return _TIME, value.replace(tzinfo=None)
    if isinstance(value, tuple | list) and depth < _DEEPEST:
        return _SEQUENCE, [rank(part, depth + 1) or (_SEQUENCE + 1, 0) for part in value]
    return _TEXT, _text_rank(str(value))


def sorts_alike(first: Any, second: Any) -> bool:
    return same(first, second) or rank(first) == rank(second)


def order_of(values: list[Any], descending: bool) -> Steps[NDArray[np.intp]]:
    """The indices of the values in a stable order, with what is missing last either way."""
    kinds: set[type] = set()
    for chunk in _chunks(values):
        kinds.update(map(type, chunk))
        yield len(chunk) / 20
    if kinds <= {int, bool} or kinds == {float}:  # mixing them could round a long integer
        try:
            return (yield from _order_of_numbers(values, float in kinds, descending))
        except OverflowError:
            pass
    rank_of, cost = (_text_rank, 2) if kinds == {str} else (rank, 4)
    ranks: list[Any] = []
    for chunk in _chunks(values):
        ranks += map(rank_of, chunk)
        yield len(chunk) * cost
    return (yield from _order_of_ranks(ranks, descending))


def _chunks(values: list[Any], size: int = CHUNK) -> Iterator[list[Any]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _order_of_numbers(
    values: list[Any], are_floats: bool, descending: bool
) -> Steps[NDArray[np.intp]]:
    """Sorts long runs apart. NumPy's stable sort then only has to merge them."""
    numbers = np.empty(len(values), float if are_floats else np.int64)
    order, start = np.empty(len(values), np.intp), 0
    for chunk in _chunks(values, _RUN):
        run = np.array(chunk, numbers.dtype)
        if descending:
            run = -run if are_floats else ~run
        inside, end = run.argsort(kind="stable"), start + len(chunk)
        numbers[start:end], order[start:end], start = run[inside], inside + start, end
        yield len(chunk) / 5
    yield len(values) / 10
    return order[numbers.argsort(kind="stable")]


def _order_of_ranks(ranks: list[Any], descending: bool) -> Steps[NDArray[np.intp]]:
    """A sample sort: deals the indices into ranges of ranks, and sorts each range by itself."""
    sample = Random(0).choices(ranks, k=len(ranks) // CHUNK * 4)
    bounds = sorted(each for each in sample if each is not None)
    buckets: list[list[int]] = [[] for _ in range(len(bounds) + 1)]
    missing: list[int] = []
    for at, each in enumerate(ranks):
        (missing if each is None else buckets[bisect_right(bounds, each)]).append(at)
        if not at % CHUNK:
            yield CHUNK
    order = array("q")
    for bucket in reversed(buckets) if descending else buckets:
        order.extend(sorted(bucket, key=ranks.__getitem__, reverse=descending))
        yield len(bucket)
    order.extend(missing)
    return np.array(order, np.intp)
