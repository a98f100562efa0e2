"""The layout's own state, and how a reloaded `state:` is merged into it.

Own mappings report their writes. Lists cannot, since `heapq` and other C code go around a
subclass's methods, so their readers are polled like those of the program's objects.
"""

from collections.abc import Callable, Container, Mapping, MutableMapping
from itertools import compress, islice, repeat
from operator import is_not
from typing import Any, Protocol, Self

from grove_ui.bindings.values import ATOM, Readonly, alike, sort_of, unwrap
from grove_ui.errors import suggest


class Wakeable(Protocol):
    order: int
    queue: dict[int, Any]


Readers = dict[Any, set[Any]]

CONTENTS = object()  # stands for every key and value, among a mapping's readers
KEYS = object()  # stands for which keys there are
MISSING: Any = object()


def wake(readers: set[Wakeable] | None) -> None:
    if readers:
        for reader in tuple(readers):  # the write may come from another thread
            reader.queue[reader.order] = reader


class TrackedDict(dict[Any, Any]):
    """A dict that wakes the bindings which read a key when that key is written."""

    __slots__ = ("_readers",)
    _readers: Readers

    def __init__(self, entries: Any = ()) -> None:
        dict.__init__(self, entries)
        object.__setattr__(self, "_readers", {})

    def __setitem__(self, key: Any, value: Any) -> None:
        old = _fetch(self, key, MISSING)
        if old is not value:
            _store(self, key, value)
            readers = self._readers
            for reader in tuple(readers.get(key, ())):  # `wake`, in the commonest write of all
                reader.queue[reader.order] = reader
            if CONTENTS in readers:
                wake(readers.get(CONTENTS))
            if old is MISSING:
                wake(readers.get(KEYS))

    def __delitem__(self, key: Any) -> None:
        dict.__delitem__(self, key)
        for read in (key, KEYS, CONTENTS):
            wake(self._readers.get(read))

    def update(self, entries: Any = (), /, **more: Any) -> None:
        for key, value in dict(entries, **more).items():
            self[key] = value

    def __ior__(self, entries: Any) -> Self:  # type: ignore[misc]
        TrackedDict.update(self, entries)
        return self

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        if key not in self and default is not MISSING:
            return default
        value = self[key]
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        key = next(reversed(self))
        return key, TrackedDict.pop(self, key)

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(dict.items(self)),)  # a copy has no readers


_store = dict.__setitem__
_fetch: Callable[..., Any] = dict.get


class StateDict(TrackedDict):
    """A mapping of the layout's own state. Keys are attributes too, and win over methods."""

    def __init__(self, entries: Any = ()) -> None:
        TrackedDict.__init__(self, entries)
        object.__setattr__(self, "__dict__", self)

    __setattr__ = TrackedDict.__setitem__

    def __getattr__(self, name: str) -> Any:
        advice = "" if name.startswith("_") else suggest(name, map(str, islice(self, 1000)))
        raise AttributeError(f"the state has no '{name}'{advice}")

    def __delattr__(self, name: str) -> None:
        if name not in self:
            raise AttributeError(name)
        del self[name]


class StateList(list[Any]):
    """A list that the layout made, which a reload may replace. The program's are left alone."""

    __slots__ = ()


class Mirror:
    """Keeps the names in the program's mapping equal to the state's, whichever was written."""

    def __init__(self, given: MutableMapping[str, Any], state: StateDict) -> None:
        self.given = given
        self._state = state
        self._agreed = dict(given)

    def sync(self) -> None:
        given, state, agreed = self.given, self._state, self._agreed
        if list(given) != list(agreed):
            for name in agreed.keys() - given.keys():
                TrackedDict.pop(state, name, None)
            agreed = self._agreed = {name: agreed.get(name, MISSING) for name in given}
        for name in list(compress(agreed, map(is_not, given.values(), agreed.values()))):
            state[name] = agreed[name] = given[name]
        held = map(_fetch, repeat(state), agreed, agreed.values())
        for name in list(compress(agreed, map(is_not, held, agreed.values()))):
            given[name] = agreed[name] = state[name]


def own(value: Any) -> Any:
    """A copy of data from a file, as own state."""
    if type(value) is dict:
        return StateDict({key: own(item) for key, item in value.items()})
    if type(value) is list:
        return StateList(map(own, value))
    return value


def plain(value: Any) -> Any:
    """A deep copy of state as plain dicts and lists, ready for `json` or `yaml`."""
    if type(value) is Readonly:
        return plain(unwrap(value))
    if isinstance(value, dict):
        return {key: plain(value[key]) for key in value}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return tuple(map(plain, value)) if type(value) is tuple else value


def _is_programs(value: Any) -> bool:
    """Whether a value is an object that the program put in, and may still hold."""
    return type(value) not in (StateDict, StateList) and sort_of(type(value)) is not ATOM


def merge(
    state: StateDict, old: Mapping[Any, Any], new: Mapping[Any, Any], keep: Container[Any] = ()
) -> None:
    """Carry over to `state` what the author changed between two versions of its initial values."""
    for key in old:
        if key not in new and key in state and key not in keep:
            value = state[key]
            if not _is_programs(value) and alike(value, old[key]):
                del state[key]
    for key, initial in new.items():
        edited = key in old and not alike(old[key], initial)
        if key not in state:
            if edited or key not in old:
                state[key] = own(initial)
        elif edited and key not in keep and not _is_programs(state[key]):
            if type(state[key]) is StateDict and type(old[key]) is type(initial) is dict:
                merge(state[key], old[key], initial)
            else:
                state[key] = own(initial)
    if len(state) == len(new) and list(old) != list(new):
        _reorder(state, new)


def _reorder(state: StateDict, order: Mapping[Any, Any]) -> None:
    """A `for` over a mapping shows the order of its keys."""
    if list(state) != list(order) and all(key in state for key in order):
        for key in order:
            state[key] = TrackedDict.pop(state, key)


def reset(state: StateDict, initial: Mapping[Any, Any], keep: Container[Any] = ()) -> None:
    """Put back the initial values, wherever the program has not put an object of its own."""
    for key, value in initial.items():
        current = dict.get(state, key)
        if key in keep or _is_programs(current):
            continue
        if type(current) is StateDict and type(value) is dict:
            for extra in [k for k in current if k not in value and not _is_programs(current[k])]:
                del current[extra]
            reset(current, value)
            _reorder(current, value)
        else:
            state[key] = own(value)
