"""Makes values from their saved form, inside the containers and objects that the program has."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, MutableMapping, MutableSequence, MutableSet
from contextlib import suppress
from enum import Enum, Flag
from functools import partial
from typing import Any

import numpy as np

from grove_ui.app.settings.atoms import ATOMS, PYGAME_KINDS
from grove_ui.app.settings.classes import may_set
from grove_ui.app.settings.encoding import FACTORIES, Encoder, Fields, UnsavableError, kind_of
from grove_ui.app.settings.form import (
    MAPPINGS,
    SEQUENCES,
    SETS,
    Entries,
    Saved,
    entries,
    family,
    is_class,
    key_of,
    keyed,
    label,
    same,
    split,
    tagged,
)
from grove_ui.bindings.state import MISSING, StateDict, StateList
from grove_ui.bindings.values import Readonly, readonly, unwrap
from grove_ui.model.class_fields import declared

_CONTAINERS: dict[str, Callable[..., Any]] = {
    cls.__name__: cls for cls in (list, tuple, set, frozenset, dict, Counter, OrderedDict)
}


class Restorer:
    """One reading of a file. What cannot be restored goes to `report`, and stops nothing else."""

    def __init__(self, encoder: Encoder, report: Callable[[str, Exception], object]) -> None:
        self._encoder = encoder
        self._classes = encoder.classes
        self._report = report
        self._taken: dict[int, Any] = {}  # objects already filled; none is filled twice

    def put(self, saved: Saved, current: Any, path: str, assign: Callable[[Any], object]) -> None:
        """Restore one place, which has `current` or else MISSING."""
        try:
            if (value := self._value(saved, current, path)) is not current:
                assign(value)
        except Exception as error:  # from the file, or from a setter of the program's
            self._report(path, error)

    def respelt(self, saved: Saved) -> Saved:
        """Keys and members as they would be written now, though their classes have changed."""
        kind, body = split(saved)
        if kind in SETS and isinstance(body, list):
            return tagged(kind, list(map(self._rewritten, body)))
        if (found := entries(saved)) is None:
            return saved
        names = (label(self._rewritten(key_of(n))) if type(n) is tuple else n for n in found)
        items = (self.respelt(item) if type(item) is dict else item for item in found.values())
        return keyed(kind, dict(zip(names, items, strict=True)))

    def _rewritten(self, key: Saved) -> Saved:
        with suppress(Exception):  # it is reported when it is restored
            return self._encoder.encode(self._value(key, MISSING, ""))
        return key

    def _value(self, saved: Saved, current: Any, path: str, is_own: bool = False) -> Any:
        """`is_own` means inside the layout's own state, whose containers report their changes."""
        if type(current) is Readonly:
            return readonly(self._value(saved, unwrap(current), path))
        kind, body = split(saved)
        if current is MISSING or kind_of(current) != kind:
            current = MISSING
        elif self._holds(current, saved):
            self._taken[id(current)] = current
            return current
        elif id(current) in self._taken:
            current = MISSING
        else:
            self._taken[id(current)] = current
        is_own = is_own if current is MISSING else type(current) in (StateDict, StateList)
        if (found := entries(saved)) is not None:
            if is_class(kind):
                return self._object(kind, found, current, path)
            return self._mapping(kind, found, current, path, is_own)
        if family(kind) in SEQUENCES and isinstance(body, list):
            return self._sequence(kind, body, current, path, is_own)
        if is_class(kind):
            return self._member(kind, body)
        return saved if body is saved else _poured(ATOMS[kind].read(body), current)

    def _holds(self, current: Any, saved: Saved) -> bool:
        with suppress(UnsavableError):
            return same(self._encoder.encode(current), saved)
        return False

    def _mapping(self, kind: str, found: Entries, current: Any, path: str, is_own: bool) -> Any:
        values, before = {}, {} if current is MISSING else current
        for name, saved in found.items():
            try:
                key = self._value(key_of(name), MISSING, path)
                values[key] = old = current[key] if key in before else MISSING
                if old is MISSING and isinstance(saved, dict) and _has_factory(current):
                    old = current.default_factory()  # an object of the right class, to fill
                values[key] = self._value(saved, old, f"{path}.{key}", is_own)
            except Exception as error:
                self._report(f"{path}.{key_of(name)}", error)
        values = {key: value for key, value in values.items() if value is not MISSING}
        if not isinstance(current, MutableMapping):
            return _container(kind, values, is_own)
        kept = [key for key in current if key in values]
        is_in_order = kept == list(values)[: len(kept)]
        for key in [key for key in current if key not in values or not is_in_order]:
            del current[key]
        for key, value in values.items():
            try:
                if key not in current or current[key] is not value:
                    current[key] = value
            except Exception as error:
                self._report(f"{path}.{key}", error)
        return current

    def _sequence(self, kind: str, body: list[Any], current: Any, path: str, is_own: bool) -> Any:
        before, items = [] if current is MISSING else list(current), []
        if kind == "tuple":  # each place has its meaning, so none may be left out
            before = before if len(before) == len(body) else [MISSING] * len(body)
            pairs = enumerate(zip(body, before, strict=True))
            return tuple(self._value(*pair, f"{path}[{index}]") for index, pair in pairs)
        spare: dict[str, deque[Any]] = defaultdict(deque)
        for index, item in enumerate(before):
            with suppress(UnsavableError):
                spare[_identity(self._encoder.item(item, index))].append(item)
        for index, saved in enumerate(body):
            old = known.popleft() if (known := spare.get(_identity(saved))) else MISSING
            if old is not MISSING and is_class((parts := split(saved))[0]):
                saved = tagged(family(parts[0]), parts[1])
            try:
                items.append(self._value(saved, old, f"{path}[{index}]", is_own))
            except Exception as error:
                self._report(f"{path}[{index}]", error)
        if isinstance(current, MutableSet):
            current.clear()
            current |= set(items)
        elif isinstance(current, MutableSequence):
            while current:
                current.pop()
            current.extend(items)
        else:
            return _container(kind, items, is_own)
        return current

    def _object(self, kind: str, found: Entries, current: Any, path: str) -> Any:
        cls = self._classes.find(family(kind)) if current is MISSING else type(current)
        if issubclass(cls, Enum):
            raise ValueError(f"expected a member of {cls.__name__}")
        fields = declared(cls) if self._classes.is_vouched(cls) else {}
        values: dict[str, Any] = {}
        for name, saved in found.items():
            if isinstance(name, str) and (name in fields if fields else may_set(cls, name)):
                old = getattr(current, name, MISSING)
                values[name] = old
                self.put(saved, old, f"{path}.{name}", partial(values.__setitem__, name))
        values = {name: value for name, value in values.items() if value is not MISSING}
        if current is MISSING:
            return self._classes.make(cls, values)
        for name, value in values.items():
            try:
                if value is not getattr(current, name, MISSING):
                    setattr(current, name, value)
            except AttributeError:  # it is frozen
                return self._classes.make(cls, values)
            except Exception as error:
                self._report(f"{path}.{name}", error)
        for name in set(self._classes.attributes(current)) - found.keys() - declared(cls).keys():
            delattr(current, name)
        return current

    def _member(self, kind: str, body: Any) -> Any:
        cls = self._classes.find(kind)
        if issubclass(cls, Flag) and type(body) is int:  # several at once
            return cls(body)
        if not (issubclass(cls, Enum) and isinstance(body, str) and body in cls.__members__):
            raise LookupError(f"{cls.__name__} has no member {body!r}")
        return cls.__members__[body]


class LooseRestorer(Restorer):
    """For an older file: objects are dicts, and an enum's member that has gone is its name."""

    def _object(self, kind: str, found: Entries, current: Any, path: str) -> Any:
        with suppress(LookupError):
            if issubclass(self._classes.find(family(kind)), tuple):
                return super()._object(kind, found, current, path)
        fields = Fields(self._mapping("dict", found, MISSING, path, False))
        fields.kind = kind
        return fields

    def _member(self, kind: str, body: Any) -> Any:
        with suppress(LookupError):
            return super()._member(kind, body)
        return body


def _has_factory(mapping: Any) -> bool:
    return isinstance(mapping, defaultdict) and mapping.default_factory is not None


def _identity(item: Saved) -> str:
    """A list's item is one that the program has if it says so, or if it is equal to it."""
    kind = split(item)[0]
    return kind if is_class(kind) and kind != family(kind) else repr(item)


def _container(kind: str, contents: Any, is_own: bool) -> Any:
    name, _, detail = kind.partition(" ")
    if name == "deque":
        return deque(contents, int(detail) if detail.isdecimal() else None)
    if name == "defaultdict":
        return defaultdict(FACTORIES.get(detail), contents)
    if is_own and name in ("dict", "list"):
        return StateDict(contents) if name == "dict" else StateList(contents)
    if isinstance(contents, dict) and name not in MAPPINGS:
        raise ValueError(f"expected a {name}, not a mapping")
    return _CONTAINERS[name](contents)


def _poured(value: Any, current: Any) -> Any:
    """The program's own buffer with the value in it, if that fits."""
    is_alike = type(value) is type(current)
    if is_alike and isinstance(current, np.ndarray):
        is_alike = (value.shape, value.dtype) == (current.shape, current.dtype)
        if is_alike and current.flags.writeable:
            current[...] = value
            return current
    elif is_alike and type(current).__name__ in PYGAME_KINDS:
        current.update(value)
        return current
    elif is_alike and isinstance(current, bytearray):
        current[:] = value
        return current
    return value
