"""The order that people expect of any of Python's values."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.authoring import (
    native,
    same,
    unwrap,
)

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


def order_of(values: list[Any], descending: bool) -> NDArray[np.intp]:
    """The indices of the values in a stable order, with what is missing last either way."""
    kinds = set(map(type, values))
    if kinds <= {int, bool} or kinds == {float}:  # mixing them could round a long integer
        numbers = np.array(values)
        if numbers.dtype.kind in "if":
            flipped = ~numbers if numbers.dtype.kind == "i" else -numbers
            return np.argsort(flipped if descending else numbers, kind="stable")
    ranks: list[Any] = list(map(_text_rank if kinds == {str} else rank, values))
    present = [at for at, each in enumerate(ranks) if each is not None]
    missing = [at for at, each in enumerate(ranks) if each is None]
    return np.array(sorted(present, key=ranks.__getitem__, reverse=descending) + missing, np.intp)
