"""Gives a value, or a typed text, the type of the place that it is going to."""

import re
from collections import deque
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Number
from pathlib import PurePath
from typing import Any, Literal, get_args, get_origin

import numpy as np

from grove_ui.bindings.values import native, unwrap
from grove_ui.model.annotations import alternatives, item_annotation, unwrapped
from grove_ui.model.number_text import read_number

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_CONTAINERS = (tuple, list, set, frozenset, deque)
_VECTORS = frozenset(
    ["Vector2", "Vector3", "Vec2", "Vec3", "Vec4", "Vec2d", "vec2", "vec3", "vec4", "Rect", "FRect"]
)
_DURATION = re.compile(r"(?:(-?\d+) days?, )?(\d+):(\d\d):(\d\d(?:\.\d+)?)")


def convert(value: Any, annotation: Any = None, like: Any = None) -> Any:
    """`value` in the type of an annotation or a dtype, or else in that of `like`.

    Raises ValueError, in words for the user. A type that is not known here changes nothing.
    """
    like, (members, is_optional) = unwrap(like), alternatives(annotation)
    is_blank = isinstance(value, str) and not value.strip()
    if is_optional and (value is None or (is_blank and not any(map(_takes_text, members)))):
        return None
    if len(members) > 1:
        return _to_any_of(value, members, like)
    bare = unwrapped(members[0])[0]
    if get_origin(bare) is Literal:
        return _chosen(value, {each: (each, str(each)) for each in get_args(bare)})
    kind = bare.type if isinstance(bare, np.dtype) else get_origin(bare) or bare
    if not isinstance(kind, type) or kind is np.object_:
        bare, kind = None, type(like)
    elif kind.__module__ == "collections.abc" and isinstance(like, _CONTAINERS):
        kind = type(like)
    if value is None:
        return None
    try:
        return _to_class(value, kind, bare, like)
    except (TypeError, ArithmeticError) as error:
        raise ValueError(f"it is no {kind.__name__}") from error


def _takes_text(annotation: Any) -> bool:
    return unwrapped(annotation)[0] is str


def _to_any_of(value: Any, members: list[Any], like: Any) -> Any:
    """The member that the value has already, or else that of `like`, or else the first to fit."""
    kinds = [get_origin(bare) or bare for bare in (unwrapped(each)[0] for each in members)]
    ranked = sorted(
        zip(kinds, members, strict=True),
        key=lambda pair: (pair[0] is not type(value), pair[0] is not type(like)),
    )
    errors = []
    for _, member in ranked:
        try:
            return convert(value, member, like)
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def _to_class(value: Any, kind: Any, declared: Any, like: Any) -> Any:
    """Without a `declared` type, `kind` is only a guess, so no rounding or the like is done."""
    if issubclass(kind, Enum):
        return value if isinstance(value, Enum) else _member(value, kind)
    if issubclass(kind, (np.ndarray, *_CONTAINERS)) or kind.__name__ in _VECTORS:
        return _to_container(value, kind, declared, like)
    if issubclass(kind, np.generic):
        return _to_scalar(value, kind, declared if isinstance(declared, np.dtype) else like)
    if kind is bool:
        if isinstance(value, str):
            return _read(lambda text: _TRUTHS[text.lower()], value, "true or false")
        return bool(value) if declared and value in (0, 1) else value
    if kind in (int, float, Decimal, Fraction):
        return _to_number(value, kind, declared is not None)
    if kind is str:
        return str(value) if declared and isinstance(value, Number | PurePath | date) else value
    if issubclass(kind, date) and isinstance(value, date):
        return _to_day(value, kind, like)
    if issubclass(kind, PurePath) and isinstance(value, str | PurePath):
        return (type(like) if isinstance(like, kind) else kind)(value)
    if kind is timedelta:
        return _to_duration(value)
    if isinstance(value, str):
        for base, expected in _ISO:
            if issubclass(kind, base):
                return _read(kind.fromisoformat, value, expected)
        if kind is complex or kind.__module__ == "uuid":
            return _read(kind, value, f"a {kind.__name__}")
    return complex(value) if kind is complex and isinstance(value, int | float) else value


_ISO = (
    (datetime, "a date and time such as 2030-12-31 23:59"),
    (date, "a date such as 2030-12-31"),
    (time, "a time such as 23:59"),
)


def _read(read: Callable[[str], Any], text: str, expected: str) -> Any:
    try:
        return read(text.strip())
    except (ValueError, KeyError):
        raise ValueError(f"expected {expected}") from None


def _chosen(value: Any, spellings: Mapping[Any, tuple[Any, ...]]) -> Any:
    """The choice that has the value among its spellings, or else has it in other letter case."""
    for choice, known in spellings.items():
        if value in known:
            return choice
    text = str(value).strip().casefold()
    for choice, known in spellings.items():
        if text in (str(each).casefold() for each in known):
            return choice
    names = [str(known[-1]) for known in spellings.values()]
    raise ValueError(f"expected one of {', '.join(names[:8])}{'…' * (len(names) > 8)}")


def _member(value: Any, kind: type[Enum]) -> Enum:
    try:
        return kind(value)
    except ValueError:
        members = kind.__members__.items()
        found: Enum = _chosen(value, {m: (m.value, str(m), name) for name, m in members})
        return found


def _to_number(value: Any, kind: Any, is_declared: bool) -> Any:
    if isinstance(value, str):
        text, is_whole = value.strip(), kind is int and is_declared
        if kind is Fraction and re.fullmatch(r"-?\d{1,999}/[1-9]\d{0,999}", text):
            return Fraction(text)
        if kind is float and text.lower() in ("nan", "inf", "-inf"):
            return float(text)
        value = read_number(text, is_whole)
        if value is None or (is_whole and value != int(value)):
            raise ValueError("expected a whole number" if is_whole else "expected a number")
        if kind is int and value != int(value):
            return float(value)
    if not isinstance(value, Number) or (isinstance(value, bool) and not is_declared):
        return value
    number: Any = native(value)
    if kind is int:
        return round(number) if is_declared or (number % 1 == 0 and abs(number) < 2**53) else value
    return kind(repr(number) if type(number) is float and kind is not float else number)


def _to_scalar(value: Any, kind: Any, like: Any) -> Any:
    """A NumPy scalar. `like` is another, or a dtype, and gives the unit of a date or a duration.

    What the dtype cannot hold is refused, since NumPy would cut it short or wrap it round.
    """
    dtype = np.dtype(getattr(like, "dtype", like if isinstance(like, np.dtype) else kind))
    plain = {"b": bool, "i": int, "u": int, "f": float, "c": complex, "m": timedelta}
    if dtype.kind in "SU" and isinstance(like, np.dtype) and isinstance(value, str | bytes):
        _check_text(value, dtype)
    if dtype.kind == "M":
        value = convert(value, date if np.datetime_data(dtype)[0] in "DWMY" else datetime)
    elif dtype.kind in plain:
        value = convert(value, plain[dtype.kind])
    else:
        return value
    if dtype.kind in "iu" and not (span := np.iinfo(dtype)).min <= value <= span.max:
        raise ValueError(f"expected a number from {span.min} to {span.max}")
    with np.errstate(over="ignore"):
        stored = np.array(value, dtype)[()]
    if _has_overflowed(value, stored):
        raise ValueError(f"it is outside the range of a {dtype}")
    return stored


def _check_text(text: str | bytes, dtype: np.dtype[Any]) -> None:
    if 0 < (room := dtype.itemsize // (4 if dtype.kind == "U" else 1)) < len(text):
        raise ValueError(f"expected at most {room} characters")
    if dtype.kind == "S" and isinstance(text, str) and not text.isascii():
        raise ValueError("expected only ASCII characters")


def _has_overflowed(value: Any, stored: Any) -> bool:
    dtype = stored.dtype
    if dtype.kind in "mM" and isinstance(value, date | timedelta):
        usual = np.dtype(f"{dtype.kind}8[us]")  # which holds all of Python's dates
        is_finer = dtype != usual and np.can_cast(usual, dtype)
        return bool(is_finer and value == value and stored.astype(usual) != np.array(value, usual))
    return dtype.kind == "f" and type(value) is float and np.isinf(stored) > np.isinf(value)


def _to_day(value: date, kind: Any, like: Any) -> date:
    """A `date` that replaces a `datetime` keeps the old time of day."""
    if not issubclass(kind, datetime):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, datetime):
        return value
    moment: date = kind.combine(value, like.timetz() if isinstance(like, datetime) else time())
    return moment


def _to_duration(value: Any) -> Any:
    """From seconds, or from the text that a `timedelta` prints as."""
    if isinstance(value, str) and (found := _DURATION.fullmatch(value.strip())):
        days, hours, minutes, seconds = map(float, found.groups("0"))
        return timedelta(days, seconds, minutes=minutes, hours=hours)
    return timedelta(seconds=convert(value, float)) if isinstance(value, str | Number) else value


def _to_container(value: Any, kind: Any, declared: Any, like: Any) -> Any:
    if isinstance(value, str):
        inside = value.strip().strip("()[]{}")
        value = [each.strip() for each in inside.split("," if "," in inside else None)]
        value = [each.strip("'\"") for each in value if each]
        if issubclass(kind, tuple | np.ndarray) and declared is None and len(value) != len(like):
            raise ValueError(f"expected {len(like)} values")
    elif not isinstance(value, Collection) or isinstance(value, Mapping | bytes):
        return value
    elif declared is None and type(value) not in (list, tuple):
        return value  # one of the program's own, such as an option that was chosen
    elif declared is None and type(value) is kind is list and not _has_numbers(value):
        return value
    arguments = get_args(declared) if kind is tuple else ()
    if arguments and arguments[-1] is not ... and len(arguments) != len(value):
        raise ValueError(f"expected {len(arguments)} values")
    if issubclass(kind, np.ndarray):
        dtype = like.dtype if isinstance(like, np.ndarray) else np.dtype(float)
        return np.array([convert(each, dtype) for each in np.ravel(value).tolist()], dtype).reshape(
            np.shape(value)
        )
    likes = list(like) if isinstance(like, kind) and len(like) == len(value) else None
    items = [
        convert(item, item_annotation(declared or kind, at), likes[at] if likes else None)
        for at, item in enumerate(value)
    ]
    if isinstance(value, kind) and all(new is old for new, old in zip(items, value, strict=True)):
        return value
    if isinstance(like, deque):
        return deque(items, like.maxlen)
    return kind(*items) if hasattr(kind, "_fields") or kind.__name__ in _VECTORS else kind(items)


def _has_numbers(items: list[Any]) -> bool:
    return any(isinstance(each, Number) for each in items)
