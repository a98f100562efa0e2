"""How each type with no parts of its own is written as JSON, and read again."""

import math
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

_READABLE_ITEMS = 64  # a larger array is written as its bytes


class Atom(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _base64(content: bytes) -> str:
    return b64encode(content).decode()


def _write_moment(moment: datetime) -> str:
    zone = getattr(moment.tzinfo, "key", None)
    return moment.isoformat() + (f"[{zone}]" if zone else "")


def _read_moment(text: str) -> datetime:
    from zoneinfo import ZoneInfo

    stamp, _, zone = text.partition("[")
    moment = datetime.fromisoformat(stamp)
    return moment.astimezone(ZoneInfo(zone[:-1])) if zone else moment


def _read_ratio(body: list[int]) -> Fraction:
    return Fraction(int(body[0]), int(body[1]))  # given text, it would work out 1e999999999


def _write_array(value: Any) -> list[Any]:
    """Its type, its shape, which a scalar lacks, and its contents."""
    array, dtype = np.asarray(value), value.dtype
    if dtype.hasobject:
        raise ValueError("is an array of objects; make it a list")
    is_readable = _is_numeric(dtype) and array.size <= _READABLE_ITEMS and np.isfinite(array).all()
    contents = array.tolist() if is_readable else _base64(array.tobytes())
    shape = list(array.shape) if isinstance(value, np.ndarray) else None
    return [_nested(dtype_to_descr(array.dtype)), shape, contents]


def _read_array(body: list[Any]) -> Any:
    description, shape, contents = body
    dtype = descr_to_dtype(description)
    if isinstance(contents, str):
        array = np.frombuffer(b64decode(contents), dtype).copy()  # which refuses objects
    elif _is_numeric(dtype):
        array = np.array(contents, dtype)
    else:
        raise ValueError(f"expected the bytes of an array of {dtype}")
    return array.reshape(())[()] if shape is None else array.reshape(shape)


def _is_numeric(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biuf" and dtype.itemsize <= 8


def _nested(value: Any) -> Any:
    return list(map(_nested, value)) if isinstance(value, list | tuple) else value


def _pygame_atom(name: str) -> Atom:
    """pygame is the program's to import."""

    def read(numbers: list[float]) -> Any:
        if "pygame" not in sys.modules:
            raise ValueError(f"a pygame.{name} cannot be read before pygame is imported")
        return getattr(sys.modules["pygame"], name)(*map(_number, numbers))

    return Atom(lambda value: [n if math.isfinite(n) else repr(n) for n in value], read)


def _number(saved: Any) -> Any:
    return float(saved) if isinstance(saved, str) else saved


PYGAME_KINDS = "Vector2", "Vector3", "Rect", "FRect", "Color"
ATOMS = {
    **{name: _pygame_atom(name) for name in PYGAME_KINDS},
    "float": Atom(lambda number: repr(float(number)), float),  # only inf and NaN need it
    "complex": Atom(repr, complex),
    "Decimal": Atom(str, Decimal),
    "Fraction": Atom(lambda ratio: [*ratio.as_integer_ratio()], _read_ratio),
    "date": Atom(date.isoformat, date.fromisoformat),
    "time": Atom(time.isoformat, time.fromisoformat),
    "datetime": Atom(_write_moment, _read_moment),
    "timedelta": Atom(lambda t: [t.days, t.seconds, t.microseconds], lambda b: timedelta(*b)),
    "UUID": Atom(str, UUID),
    "Path": Atom(str, Path),
    "PurePosixPath": Atom(str, PurePosixPath),
    "PureWindowsPath": Atom(str, PureWindowsPath),
    "bytes": Atom(_base64, b64decode),
    "bytearray": Atom(_base64, lambda text: bytearray(b64decode(text))),
    "range": Atom(lambda span: [span.start, span.stop, span.step], lambda b: range(*b)),
    "numpy": Atom(_write_array, _read_array),
}
_ON_ITS_OWN = (complex, Decimal, Fraction, date, time, datetime, timedelta, UUID, range)
_KINDS: dict[type, str] = {
    **{cls: cls.__name__ for cls in (*_ON_ITS_OWN, bytes, bytearray)},
    **{cls: cls.__name__ for cls in (PurePosixPath, PureWindowsPath)},
    type(Path()): "Path",
    np.ndarray: "numpy",
}


def atom_kind(cls: type) -> str | None:
    """A subclass has none: it may hold more than would be written."""
    if cls.__module__.partition(".")[0] == "pygame" and cls.__name__ in PYGAME_KINDS:
        return cls.__name__
    return "numpy" if issubclass(cls, np.generic) else _KINDS.get(cls)
