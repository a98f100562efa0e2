"""The order that people expect of any of Python's values."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Generator, Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from math import inf
from numbers import Number
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from grove_ui.authoring import native, same, unwrap

T = TypeVar("T")
# Work that can be paused. It yields about how many microseconds each step took, and returns a T.
Steps: TypeAlias = Generator[float, None, T]
CHUNK = 1000  # values in one step
WORK_A_FRAME = 5_000  # about microseconds, but counted so that every computer agrees
_RUN = 12_500
_PIECE = 20_000  # numbers that are merged in one step
_STRIDE = 100  # one number in so many is looked at, to choose the pieces
_FEW = 1000  # distinct texts

# Values of different sorts come in this order.
_NUMBER, _MOMENT, _TIME, _MEMBER, _TEXT, _SEQUENCE = range(6)
_DEEPEST = 4  # tuples inside tuples

# The accents of the Latin, Greek and Cyrillic scripts; and letters that Unicode does not decompose.
_PLAIN_LETTERS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th"}
)
_DIGITS = re.compile(r"\d+")


class SortKey(NamedTuple):
    field: str | int
    descending: bool


def advance(steps: Steps[T], budget: float) -> T | None:
    """Do some of the work. Returns its result once there is one."""
    try:
        while budget > 0:
            budget -= next(steps)
    except StopIteration as done:
        result: T = done.value
        return result
    return None


def finish(steps: Steps[T]) -> T:
    """Do all of the work."""
    result = advance(steps, inf)
    assert result is not None
    return result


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
    if kinds <= {str, type(None)} and len(values) > _RUN:
        order = yield from _order_of_few(values, descending)
        if order is not None:
            return order
    rank_of, cost = (_text_rank, 2) if kinds == {str} else (rank, 4)
    ranks: list[Any] = []
    for chunk in _chunks(values):
        ranks += map(rank_of, chunk)
        yield len(chunk) * cost
    order = yield from _order_of_ranks(ranks, descending)
    yield from release(ranks)
    return order


def release(values: list[Any]) -> Steps[None]:
    """Empty a list a part at a time: freeing a million objects at once takes over a frame."""
    while values:
        del values[-_RUN:]
        yield _RUN / 20


def _chunks(values: list[Any], size: int = CHUNK) -> Iterator[list[Any]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _order_of_numbers(
    values: list[Any], are_floats: bool, descending: bool
) -> Steps[NDArray[np.intp]]:
    runs = []
    for chunk in _chunks(values, _RUN):
        runs.append(np.array(chunk, float if are_floats else np.int64))
        yield len(chunk) / 20
    return (yield from order_of_runs(runs, descending))


def order_of_runs(runs: list[NDArray[Any]], descending: bool) -> Steps[NDArray[np.intp]]:
    """`order_of` the numbers in some arrays, end to end. NaN comes last.

    Each run is sorted by itself, and cut at the same values. The like pieces are then merged.
    """
    numbers, places, count = [], [], 0
    for run in runs:
        if descending:
            run = -run if run.dtype.kind == "f" else ~run
        inside = run.argsort(kind="stable")
        numbers.append(run[inside])
        places.append(inside + count)
        count += len(run)
        yield len(run) / 8
    order, done = np.empty(count, np.intp), 0
    if not count:
        return order
    samples = np.sort(np.concatenate([run[::_STRIDE] for run in numbers]))
    bounds, _ = np.unique(samples[:: _PIECE // _STRIDE], return_counts=True)  # needs no numpy.ma
    cuts = []
    for run in numbers:  # on both sides of each bound, so that equal values make a piece alone
        sides = np.stack([run.searchsorted(bounds, "left"), run.searchsorted(bounds, "right")], 1)
        cuts.append([0, *sides.ravel().tolist(), len(run)])
        yield 20 + len(bounds) / 4
    for at in range(2 * len(bounds) + 1):
        spans = [slice(cut[at], cut[at + 1]) for cut in cuts]
        piece = np.concatenate([each[span] for each, span in zip(places, spans, strict=True)])
        if not at % 2:
            merged = [each[span] for each, span in zip(numbers, spans, strict=True)]
            piece = piece[np.concatenate(merged).argsort(kind="stable")]
        order[done : done + len(piece)], done = piece, done + len(piece)
        yield len(runs) + len(piece) / (200 if at % 2 else 12)
    return order


def _order_of_few(values: list[Any], descending: bool) -> Steps[NDArray[np.intp] | None]:
    """For texts that repeat, as categories do: ranks each once. None if there are too many."""
    distinct: dict[str, Any] = {}
    for chunk in _chunks(values, _RUN):
        distinct.update(dict.fromkeys(chunk))
        if len(distinct) > _FEW:
            return None
        yield len(chunk) / 15
    ranks = dict(zip(distinct, map(rank, distinct), strict=True))
    ordered = sorted({each for each in ranks.values() if each is not None}, reverse=descending)
    codes = {each: at for at, each in enumerate([*ordered, None])}
    code_of, runs = {text: codes[each] for text, each in ranks.items()}.__getitem__, []
    for chunk in _chunks(values, _RUN):
        yield len(chunk) / 10
        runs.append(np.fromiter(map(code_of, chunk), np.int16, len(chunk)))
    return (yield from order_of_runs(runs, False))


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
        bucket.clear()
    order.extend(missing)
    return np.array(order, np.intp)
