"""Turns the program's values into their saved form."""

import math
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableSet, Sequence, Set
from enum import Enum
from functools import lru_cache
from itertools import count
from typing import Any

from grove_ui.app.settings.atoms import ATOMS, atom_kind
from grove_ui.app.settings.classes import Classes, is_data, is_plain, name_of
from grove_ui.app.settings.form import (
    MAPPINGS,
    SETS,
    Entries,
    Saved,
    entries,
    family,
    is_class,
    keyed,
    label,
    split,
    tagged,
)
from grove_ui.bindings.values import describe, unwrap
from grove_ui.model.class_fields import declared

DEEPEST = 100
FACTORIES = {cls.__name__: cls for cls in (bool, int, float, str, list, set, dict, Counter)}
_AS_THEY_ARE = frozenset((str, int, bool, type(None)))


class UnsavableError(ValueError):
    """Its path grows as it passes through the containers around the value."""

    def __init__(self, reason: str, path: str = "") -> None:
        self.reason = reason
        self.path = path

    def within(self, step: str) -> "UnsavableError":
        self.path = step + self.path
        return self

    def __str__(self) -> str:
        return f"'{self.path[:100]}' {self.reason}"


class Fields(dict[str, Any]):
    """An object as `migrate` gets it, since its class may have changed or gone."""

    kind = "dict"

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)  # it may be a key, or in a set


class Encoder:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        # Each object in a default list gets a name, such as `doors:0`. It is saved with that name,
        # so that loading fills the same object even if the list's order has changed.
        self._first_names: Iterator[str] | None = None  # set only while a default is encoded
        self._firsts: dict[int, tuple[str, Any]] = {}  # each name and its object, by id

    def encode_default(self, key: str, value: Any) -> Saved:
        """The program vouches for the classes of its defaults."""
        self._first_names = (f"{key}:{number}" for number in count())
        try:
            return self.encode(value)
        finally:
            self._first_names = None

    def encode(self, value: Any, last: Saved = None, depth: int = 0) -> Saved:
        """Raises UnsavableError. Given the `last` saved form, a bad entry keeps its old value."""
        if type(value) in _AS_THEY_ARE or (type(value) is float and math.isfinite(value)):
            return value
        if depth > DEEPEST:
            raise UnsavableError(f"contains itself, or is nested over {DEEPEST} deep")
        value = unwrap(value)
        kind = kind_of(value)
        if kind in ("str", "int") or (kind == "float" and math.isfinite(value)):
            return _BARE[kind](value)
        if kind in ATOMS:
            try:
                return tagged(kind, ATOMS[kind].write(value))
            except ValueError as error:
                raise UnsavableError(str(error)) from None
        if family(kind) in MAPPINGS or type(value) is Fields:
            pairs = ((key, value[key]) for key in list(value))
            return keyed(kind, self._entries(pairs, last, depth + 1))
        if is_class(kind):
            return self._object(value, kind, last, depth + 1)
        items = list(value)
        if not _AS_THEY_ARE.issuperset(map(type, items)):
            items = [self.item(each, index, depth + 1) for index, each in enumerate(items)]
        return tagged(kind, sorted(items, key=repr) if kind in SETS else items)

    def item(self, value: Any, index: int, depth: int = 0) -> Saved:
        """Encode an item of a list, with its name if it is one of the default objects."""
        try:
            saved = self.encode(value, None, depth)
        except UnsavableError as error:
            raise error.within(f"[{index}]") from None
        if self._first_names and _is_object(saved) and not isinstance(value, tuple):
            self._firsts.setdefault(id(value), (next(self._first_names), value))
        if first := self._firsts.get(id(value)):
            kind, fields = split(saved)
            return tagged(f"{kind} {first[0]}", fields)
        return saved

    def _entries(self, pairs: Iterable[tuple[Any, Any]], last: Saved, depth: int) -> Entries:
        found: Entries = {}
        before = None if last is None else entries(last)
        for key, value in pairs:
            if type(key) is str and type(value) in _AS_THEY_ARE:
                found[key] = value
                continue
            name = None
            try:
                name = label(self.encode(key, None, depth))
                found[name] = self.encode(value, before.get(name) if before else None, depth)
            except UnsavableError as error:
                if before is None:
                    raise error.within(f".{key}" if type(key) is str else f"[{key!r}]") from None
                if name in before:
                    found[name] = before[name]
        return found

    def _object(self, value: Any, kind: str, last: Saved, depth: int) -> Saved:
        cls = type(value)
        if not (isinstance(value, Enum) or is_plain(value)):
            advice = "settings hold numbers, text, dates, containers and objects made of those"
            raise UnsavableError(f"is {describe(value)}; {advice}")
        if self._first_names:
            self.classes.vouched[kind] = cls
        elif not (self.classes.is_vouched(cls) or is_data(cls)):
            raise UnsavableError(f"is {describe(value)}; give persist types=[{cls.__name__}]")
        if isinstance(value, Enum):
            return tagged(
                kind, value.name if value.name in type(value).__members__ else value.value
            )
        pairs = ((name, getattr(value, name)) for name in self.classes.attributes(value))
        return tagged(kind, self._entries(pairs, last, depth))


def kind_of(value: Any) -> str:
    if isinstance(value, defaultdict):
        factory: Any = value.default_factory
        return f"defaultdict {factory.__name__ if factory in FACTORIES.values() else None}"
    if isinstance(value, deque):
        return f"deque {value.maxlen}"
    return value.kind if type(value) is Fields else _class_kind(type(value))


def _classify(cls: type) -> str:
    if issubclass(cls, Enum) or (declared(cls) and not issubclass(cls, Mapping)):
        return name_of(cls)
    kinds = (kind for base, kind in _BASES if issubclass(cls, base))
    return atom_kind(cls) or next(kinds, name_of(cls))


def _is_object(saved: Saved) -> bool:
    kind, body = split(saved)
    return is_class(kind) and isinstance(body, dict)


_class_kind: Callable[[Any], str] = lru_cache(256)(_classify)
_BARE: dict[str, Any] = {"str": str.__str__, "int": int.__int__, "float": float.__float__}
_BASES: tuple[tuple[Any, str], ...] = (
    *((cls, cls.__name__) for cls in (str, int, float, Counter, OrderedDict)),
    (Mapping, "dict"),
    (tuple, "tuple"),
    (Sequence, "list"),
    (MutableSet, "set"),
    (Set, "frozenset"),
)
