"""What kind of thing a value is, which things an expression may hold, and `readonly`."""

import math
import re
import types
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum, EnumType
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from grove_ui.bindings.frame_like import is_frame
from grove_ui.bindings.marked import Marked

T = TypeVar("T")

REALS = frozenset({int, float, bool})
SCALARS = REALS | {str, type(None), Marked}
VIEWS = (np.ndarray, np.void)

# The sorts of value, by how a change to one is noticed.
ATOM = "atom"  # never changes
FROZEN = "frozen"  # a container that never changes, though its items may
COLLECTION = "collection"
MAPPING = "mapping"
ARRAY = "array"
OBJECT = "object"
ENGINE = "engine"  # one of Grove UI's own objects, such as an event or a widget
FORBIDDEN = "forbidden"

_INTERPRETER = (
    types.ModuleType,
    types.FrameType,
    types.CodeType,
    types.TracebackType,
    types.CellType,
    types.CoroutineType,
    types.AsyncGeneratorType,
    memoryview,
    property,
    classmethod,
    Iterator,  # generators and open files too: reading one would use it up
)
_ENGINE_MODULES = ("grove_ui.core.", "grove_ui.ui", "grove_ui.app.app")
_IMMUTABLE_MODULES = frozenset({"datetime", "decimal", "fractions", "pathlib", "uuid"})
_PANDAS_NULLS = frozenset({"NAType", "NaTType"})


class ExpressionError(ValueError):
    """An expression is not allowed, or cannot be evaluated."""


class RefusalError(ExpressionError):
    """The program's object would not take a value, as when its setter validates."""


class Readonly:
    """A view of an object, and of all that is reached through it, that cannot be written."""

    __slots__ = ("__weakref__", "_viewed")
    _viewed: Any

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return readonly(getattr(self._viewed, name))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"'{name}' is read-only")

    def __getitem__(self, key: Any) -> Any:
        return readonly(self._viewed[key])

    def __iter__(self) -> Iterator[Any]:
        return map(readonly, self._viewed)

    def __len__(self) -> int:
        return len(self._viewed)

    def __bool__(self) -> bool:
        return bool(self._viewed)

    def __eq__(self, other: object) -> bool:
        return bool(self._viewed == unwrap(other))

    def __lt__(self, other: object) -> bool:
        return bool(self._viewed < unwrap(other))

    def __gt__(self, other: object) -> bool:
        return bool(self._viewed > unwrap(other))

    def __hash__(self) -> int:
        return hash(self._viewed)

    def __format__(self, spec: str) -> str:
        return format(self._viewed, spec)

    def __str__(self) -> str:
        return str(self._viewed)

    def __repr__(self) -> str:
        return repr(self._viewed)


# One view for each object, so that rows keyed by identity keep their widgets.
_views: WeakValueDictionary[int, Readonly] = WeakValueDictionary()


def readonly(value: T) -> T:
    """A live view of `value` that layouts can read but not write, at any depth."""
    if type(value) is Readonly or sort_of(type(value)) in (ATOM, FORBIDDEN):
        return value
    view = _views.get(id(value))
    if view is None:
        view = _views[id(value)] = Readonly()
        object.__setattr__(view, "_viewed", value)
    return cast(T, view)


def unwrap(value: Any) -> Any:
    """The object behind a read-only view, or any other value as it is."""
    return value._viewed if type(value) is Readonly else value


def _classify(kind: type) -> str:
    if issubclass(kind, EnumType):  # the one sort of class that is data: it lists its members
        return FROZEN
    if issubclass(kind, _INTERPRETER) or any("__call__" in vars(base) for base in kind.__mro__):
        return FORBIDDEN
    if issubclass(kind, (str, bytes, int, float, complex, Enum, np.generic, type(None))):
        return OBJECT if issubclass(kind, np.void) else ATOM
    if kind.__module__.partition(".")[0] in _IMMUTABLE_MODULES or kind.__name__ in _PANDAS_NULLS:
        return ATOM
    if issubclass(kind, (tuple, frozenset, range)):
        return FROZEN
    if any(base.__module__.startswith(_ENGINE_MODULES) for base in kind.__mro__):
        return ENGINE
    if issubclass(kind, Mapping):
        return MAPPING
    if kind is Readonly:
        return OBJECT
    if issubclass(kind, np.ndarray):
        return ARRAY
    return COLLECTION if issubclass(kind, Collection) or is_frame(kind) else OBJECT


def _is_fixed(kind: type, name: str) -> bool:
    """Whether a name is a field of a named tuple, which can never change and needs no probe."""
    return sort_of(kind) is FROZEN and type(getattr(kind, name, None)) is _TUPLE_FIELD


def _is_plain_object(kind: type) -> bool:
    """Whether an expression's `owner.field` is just `getattr` on values of this type."""
    return sort_of(kind) is OBJECT and not issubclass(kind, (Readonly, *VIEWS))


_TUPLE_FIELD = type(getattr(NamedTuple("Single", [("only", int)]), "only"))  # noqa: B009
sort_of: Callable[[Any], str] = lru_cache(maxsize=1024)(_classify)
is_plain_object: Callable[[Any], bool] = lru_cache(maxsize=1024)(_is_plain_object)
is_fixed: Callable[[Any, Any], bool] = lru_cache(maxsize=1024)(_is_fixed)


def allowed(value: Any) -> Any:
    """`value`, unless it is something that no expression may hold."""
    kind = type(value)
    if kind in SCALARS:
        return value
    sort = sort_of(kind)
    if sort is FORBIDDEN:
        what = "a class" if isinstance(value, type) else describe(value)
        raise ExpressionError(
            f"an expression cannot reach {what}; give it data, or register a function with"
            " ui.function"
        )
    return native(value) if sort is ATOM else value


def native(value: Any) -> Any:
    """A NumPy scalar as the Python value that it prints as, and pandas' NA and NaT as None."""
    if not isinstance(value, np.generic) or isinstance(value, np.void):
        return None if type(value).__name__ in _PANDAS_NULLS else value
    if isinstance(value, np.floating):
        return float(str(value))  # `item()` would make 0.10000000149011612 of a float32's 0.1
    item = value.item()
    if type(item) is int and value.dtype.kind in "mM":  # finer than `datetime` can hold
        return value.astype(f"{value.dtype.kind}8[us]").item()
    return item


def array_items(array: Any) -> list[Any]:
    """An array's items. Records stay views, so that their fields keep their names."""
    if array.dtype.names:
        return list(array)
    if array.dtype.kind in "mM" or (array.dtype.kind == "f" and array.dtype != float):
        return list(map(array_items if array.ndim > 1 else native, array))
    return list(array.tolist())


def is_record(value: Any) -> bool:
    """Whether a value is one row of a structured array."""
    return isinstance(value, np.void) and value.dtype.names is not None


def memory_of(view: Any) -> tuple[Any, ...]:
    """What tells array views apart: indexing an array makes a new object each time."""
    if isinstance(view, np.void):
        view = np.asarray(view)
    return view.__array_interface__["data"][0], view.shape, view.strides, view.dtype


def public_text(text: str) -> str:
    """An object's text, unless it lists a private field, as that of a dataclass does."""
    if found := "_" in text and re.search(r"(?:\w\(|, )(_\w{0,100})=", text):
        raise ExpressionError(
            f"the object's text would show the private field '{found[1]}'; show one of its other"
            " fields, or give its class a __repr__"
        )
    return text


def is_small_tuple(value: Any) -> bool:
    """Whether to go by a tuple's items. Nested ones can stand for more than could be visited."""
    return isinstance(value, tuple) and len(value) <= 8


def same(first: Any, second: Any, levels: int = 2) -> bool:
    """Whether two values are the same object, or equal ones that can never differ."""
    if first is second:
        return True
    kind = type(first)
    if kind is not type(second):
        return False
    if kind is float:
        if first == second:  # but -0.0 is shown differently
            return first != 0 or math.copysign(1, first) == math.copysign(1, second)
        return first != first and second != second  # type: ignore[no-any-return]  # NaN
    if kind in SCALARS or kind is range or kind is bytes:
        return bool(first == second)
    if kind is not tuple and sort_of(kind) is ATOM:
        # Equal is not enough: Decimal("1.0") and Decimal("1.00") are shown differently, as is one
        # moment in two time zones.
        return bool(first == second or first != first) and repr(first) == repr(second)
    if issubclass(kind, VIEWS):
        return memory_of(first) == memory_of(second)
    if levels and is_small_tuple(first) and len(first) == len(second):
        return all(map(same, first, second, repeat(levels - 1)))
    return False


def alike(first: Any, second: Any) -> bool:
    """Whether two trees of lists and dicts hold the same values, of the same types."""
    if isinstance(first, dict) and isinstance(second, dict):
        return list(first) == list(second) and all(alike(first[k], second[k]) for k in first)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(alike, first, second))
    return same(first, second)


def describe(value: Any) -> str:
    """A value's type, in the words of a message."""
    value = unwrap(value)
    if value is None:
        return "null"
    for kinds, words in (
        (bool, "true or false"),
        ((int, float), "a number"),
        (str, "text"),
        (list, "a list"),
        (Mapping, "a mapping"),
    ):
        if isinstance(value, kinds):
            return words
    name = type(value).__name__
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} {name}"


def explain(error: BaseException) -> str:
    """An exception as a short message."""
    if isinstance(error, ExpressionError):
        return str(error)
    if isinstance(error, RecursionError):
        return "the value is nested too deeply, or contains itself"
    return f"{type(error).__name__}: {str(error)[:500]}".removesuffix(": ")
