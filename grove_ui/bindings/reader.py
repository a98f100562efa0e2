"""The one door through which an expression reads data, and pays for the work that it does.

Each read leaves a way to notice a change: a subscription to own state, a probe of anything else,
or, when neither can tell, the `volatile` mark that asks for evaluation in every frame.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from operator import contains, getitem, is_, truth
from typing import Any, NoReturn, Protocol, TypeVar

from grove_ui import limits
from grove_ui.bindings.budget import SharedBudget
from grove_ui.bindings.frame_like import column_names, is_frame
from grove_ui.bindings.state import CONTENTS, KEYS, StateDict, TrackedDict
from grove_ui.bindings.values import (
    ARRAY,
    ATOM,
    COLLECTION,
    ENGINE,
    FORBIDDEN,
    FROZEN,
    MAPPING,
    OBJECT,
    REALS,
    SCALARS,
    ExpressionError,
    Readonly,
    allowed,
    array_items,
    describe,
    is_fixed,
    is_plain_object,
    is_record,
    readonly,
    same,
    sort_of,
    unwrap,
)
from grove_ui.errors import suggest

T = TypeVar("T")
# (read, owner, key, seen): nothing changed while read(owner, key) is still `seen`.
Probe = tuple[Callable[[Any, Any], Any], Any, Any, Any]

CHARACTERS_PER_ITEM = 16
SHORT_TEXT = 64  # characters; to count fewer would take longer than to work on them
FRAME_ITEMS = 5 * limits.EXPRESSION_ITEMS  # or a `for` would multiply what one expression may do
CHEAP_ITEMS = 100  # so little that it goes on working beside expressions that overspent
_NUMBERS = REALS | {type(None)}
# What an event or a widget carries for the layout. The rest of its objects are the engine's.
_CARRIED = frozenset(
    {"value", "old_value", "data", "item", "row", "related", "target", "current", "source"}
)


class Depth(Enum):
    """How much of a result that is a container counts as the result."""

    DEEP = "all that it holds, at any depth"
    ITEMS = "which items it holds; the result is a new list of them"
    LENGTH = "which sequence it is, and how long"
    IDENTITY = "which object it is"
    TRUTH = "whether it is true"


DEEP, ITEMS, LENGTH, IDENTITY, TRUTH = Depth


class Messages(Protocol):
    def current(self, reader: "Reader") -> str: ...
    def translate(self, reader: "Reader", key: str, arguments: dict[str, Any]) -> str: ...


class Environment(Protocol):
    """What expressions can call, beside the built-ins."""

    functions: TrackedDict
    budget: SharedBudget
    work: int  # of all evaluations in this frame

    @property
    def translator(self) -> "Messages": ...


def _length(owner: Any, _: object) -> int:
    return len(owner)


def _truth(owner: Any, _: object) -> bool:
    return truth(owner)


def _bytes(owner: Any, _: object) -> tuple[Any, bytes]:
    return owner.shape, owner.tobytes()


def _holds(owner: Any, items: list[Any]) -> bool:
    return len(owner) == len(items) and (
        all(map(is_, owner, items)) or all(map(same, owner, items))
    )


def _values(mapping: Any) -> Any:
    return dict.values(mapping) if type(mapping) is StateDict else mapping.values()


def _maps(owner: Any, entries: tuple[list[Any], list[Any]]) -> bool:
    return _holds(owner, entries[0]) and _holds(owner.values(), entries[1])


class Reader:
    """Reads for one evaluation. This base class forgets what it read; a Binding remembers."""

    __slots__ = ("depth", "environment", "probes", "scope", "trail", "volatile", "work")
    environment: Environment
    scope: Any  # the `Scope` of what it evaluates; None if that is no expression
    depth: Depth
    probes: list[Probe]
    trail: list[tuple[Any, Any]]  # each object that was read from, with the field or key
    volatile: bool
    work: int

    @staticmethod
    def once(environment: Environment, scope: Any = None) -> "Reader":
        """A reader for an evaluation that nothing will follow up."""
        reader = Reader()
        reader.environment, reader.scope, reader.depth = environment, scope, IDENTITY
        reader.probes, reader.trail, reader.volatile, reader.work = [], [], False, 0
        return reader

    def subscribe(self, owner: TrackedDict, key: Any) -> None:
        """Note a read of own state."""

    def probe(self, read: Callable[[Any, Any], T], owner: Any, key: Any = None) -> T:
        """Ask the program's object something, now and in each frame, even if it fails for now."""
        try:
            answer = read(owner, key)
        except Exception:
            self.volatile = True
            raise
        self.probes.append((read, owner, key, answer))
        return answer

    def spend(self, items: int) -> None:
        self.work += items
        if self.work > limits.EXPRESSION_ITEMS:
            raise ExpressionError(
                f"the expression makes or visits more than {limits.EXPRESSION_ITEMS:,} items;"
                " do that work in Python"
            )
        self.environment.work += items
        if self.environment.work > FRAME_ITEMS and self.work > CHEAP_ITEMS:
            raise ExpressionError(
                f"together, the expressions make or visit more than {FRAME_ITEMS:,} items in one"
                " frame; do that work in Python"
            )

    def weight_of(self, result: Any) -> int:
        """About how many items a result holds. For a container, no more than it took to make."""
        if type(result) in SCALARS:
            return len(result) // CHARACTERS_PER_ITEM if isinstance(result, str) else 0
        return self.work

    def attribute(self, owner: Any, name: str) -> Any:
        """`owner.name`, which for a mapping is its key."""
        kind = type(owner)
        self.trail.append((owner, name))
        if kind is StateDict or kind is dict:
            return self._entry(owner, name)
        if is_plain_object(kind) and name[:1] != "_":
            try:
                value = getattr(owner, name)
            except Exception as error:
                self._fail_to_read(owner, name, error)
            self.probes.append((getattr, owner, name, value))
            return value if type(value) in SCALARS else allowed(value)
        if kind is Readonly:
            return readonly(self.attribute(unwrap(owner), name))
        sort = sort_of(kind)
        if sort is MAPPING and (name in owner or not hasattr(owner, name)):
            return self._entry(owner, name)
        if sort is FORBIDDEN or name.startswith("_"):
            allowed(owner)
            raise ExpressionError(f"'{name}' is private")
        if sort is OBJECT and is_record(owner):  # a field may be named like `size`, an attribute
            if name not in owner.dtype.names:
                raise _lacks(owner, name, owner.dtype.names)
            return self.item(owner, name)
        if sort is COLLECTION and name in column_names(owner):  # and so may a frame's column
            return self.item(owner, name)
        try:
            value = getattr(owner, name)
        except Exception as error:
            self._fail_to_read(owner, name, error)
        if (
            isinstance(owner, Enum)
            if sort is ATOM
            else not (sort is FROZEN and is_fixed(kind, name))
        ):
            self.probes.append((getattr, owner, name, value))
        if type(value) in SCALARS or (sort in (ATOM, ENGINE) and _is_plain_tuple(value)):
            return value
        if sort is ENGINE and name not in _CARRIED:
            raise ExpressionError(f"'{name}' of {describe(owner)} is not open to expressions")
        # An enum's member is a constant of the program, and `readonly` makes no view of one.
        return readonly(allowed(value)) if sort is ATOM else allowed(value)

    def _fail_to_read(self, owner: Any, name: str, error: Exception) -> NoReturn:
        self.volatile |= sort_of(type(owner)) is not ATOM
        if isinstance(error, AttributeError) and not hasattr(type(owner), name):
            raise _lacks(owner, name, [*column_names(owner)] or dir(owner)) from None
        raise error

    def item(self, owner: Any, key: Any) -> Any:
        """`owner[key]`."""
        if type(owner) is Readonly:
            return readonly(self.item(unwrap(owner), key))
        sort = sort_of(type(owner))
        if type(key) is not int:
            key = unwrap(self.use(key))
        self.trail.append((owner, key))
        if sort is MAPPING:
            return self._entry(owner, key)
        if sort is ENGINE or not hasattr(allowed(owner), "__getitem__"):
            raise ExpressionError(f"{describe(owner)} has no items to look up")
        if isinstance(key, str) and key.startswith("_"):  # an object may look keys up by getattr
            raise ExpressionError(f"'{key[:100]}' is private")
        if sort is ARRAY and not all(
            type(k) is int for k in (key if type(key) is tuple else [key])
        ):
            raise ExpressionError("an array is indexed by whole numbers")
        try:
            value = owner[key]
        except IndexError:
            raise ExpressionError(
                f"there is no item {key} in {describe(owner)} of length {self.length(owner)}"
            ) from None
        except Exception:
            self.volatile |= sort is not ATOM
            raise
        if sort is not ATOM and sort is not FROZEN:
            self.probes.append((getitem, owner, key, value))
        return value if type(value) in SCALARS else allowed(value)

    def _entry(self, owner: Any, key: Any) -> Any:
        if type(owner) is StateDict:
            self.subscribe(owner, key)
            if key not in owner:
                raise _lacks(owner, key, owner)
            value = owner[key]
        elif key in owner:
            value = owner[key]
            # Looking up a deleted key would put it back into a defaultdict.
            has_default = type(owner) is not dict and isinstance(owner, defaultdict)
            self.probes.append((dict.get if has_default else getitem, owner, key, value))
        else:
            self.probes.append((contains, owner, key, False))
            if isinstance(owner, defaultdict) and owner.default_factory:
                value = owner.default_factory()
            elif hasattr(type(owner), "__missing__"):
                value = owner[key]
            else:
                raise _lacks(owner, key, owner)
        return value if type(value) in SCALARS else allowed(value)

    def has_key(self, owner: Any, key: Any) -> bool:
        """`key in owner` for a mapping or a set, at the cost of one look-up."""
        found = key in owner
        if type(owner) is StateDict:
            self.subscribe(owner, KEYS)
        elif type(owner) is not frozenset:
            self.probes.append((contains, owner, key, found))
        return found

    def section(self, owner: Any, start: Any, stop: Any, step: Any) -> Any:
        """`owner[start:stop:step]`, at the cost of the part alone."""
        if type(owner) is Readonly:
            return readonly(self.section(unwrap(owner), start, stop, step))
        part = slice(start, stop, step)
        if isinstance(owner, str):
            self.spend(len(owner) // CHARACTERS_PER_ITEM)
            return owner[part]
        if isinstance(owner, range):
            return owner[part]
        if sort_of(type(owner)) is ARRAY and owner.ndim:
            return self.items(owner[part])
        if not isinstance(owner, list | tuple):
            return self.items(owner)[part]
        items = owner[part]
        self.spend(len(items))
        if isinstance(owner, list):
            self.probes.append(
                (lambda whole, seen: _holds(whole[part], seen), owner, items[:], True)
            )
        return items

    def length(self, value: Any) -> int:
        value = allowed(unwrap(value))
        if not hasattr(type(value), "__len__"):
            raise ExpressionError(f"{describe(value)} has no length")
        if type(value) is StateDict:
            self.subscribe(value, KEYS)
        elif sort_of(type(value)) not in (ATOM, FROZEN):
            return self.probe(_length, value)
        return len(value)

    def truth(self, value: Any) -> bool:
        if type(value) in SCALARS:
            return truth(value)
        value = allowed(unwrap(value))
        kind = type(value)
        if is_frame(kind):  # whose libraries refuse to say
            return self.length(value) > 0
        if kind is StateDict:
            self.subscribe(value, KEYS)
        elif hasattr(kind, "__len__") or hasattr(kind, "__bool__"):
            return self.probe(_truth, value)
        return truth(value)

    def items(self, value: Any, cost: int = 1) -> list[Any]:
        """A new list of what iterating over `value` gives, at `cost` for each item."""
        kind = type(value)
        if kind is Readonly:
            return list(map(readonly, self.items(unwrap(value), cost)))
        sort = sort_of(kind)
        if sort is ENGINE or not hasattr(kind, "__len__"):
            allowed(value)
            advice = "; to count, write range(n)" if kind is int else ""
            raise ExpressionError(f"{describe(value)} is not a list of items{advice}")
        if len(value) * cost > limits.EXPRESSION_ITEMS - self.work:
            self.length(value)  # so that the binding recovers when there are fewer
        self.spend((value.size if sort is ARRAY else len(value)) * cost)
        if sort is ARRAY:
            self.probes.append((_bytes, value, None, _bytes(value, None)))
            return array_items(value)
        items = list(value)
        if kind is StateDict:
            self.subscribe(value, KEYS)
        elif sort is not ATOM and sort is not FROZEN:
            self.probes.append((_holds, value, items[:], True))
        return items

    def sequence(self, value: Any) -> Sequence[Any]:
        """`value` as something to index, visiting its items only if there is no other way."""
        viewed = unwrap(value)
        if sort_of(type(viewed)) in (MAPPING, ENGINE) or not hasattr(viewed, "__getitem__"):
            return self.items(value)
        self.length(value)
        return value  # type: ignore[no-any-return]

    def use(self, value: Any, as_text: bool = False) -> Any:
        """`value`, for an operation that may look at anything in it."""
        kind = type(value)
        if kind in _NUMBERS:
            return value
        if kind is str:
            if len(value) > SHORT_TEXT:
                self.spend(len(value) // CHARACTERS_PER_ITEM)
            return value
        value = allowed(value)
        self.spend(self._weigh(value, {}, as_text, False))
        if kind is not Readonly:
            return value
        viewed = unwrap(value)
        if isinstance(viewed, list | tuple):  # so that `+` and `<` work, and give views
            return (list if isinstance(viewed, list) else tuple)(map(readonly, viewed))
        return value

    def show(self, value: Any) -> None:
        """Watch all of a result that a widget will show."""
        self.work = 0
        self.spend(self._weigh(value, {}, False, True))

    def _weigh(self, value: Any, weights: dict[int, int], as_text: bool, shown: bool) -> int:
        """Watch all that `value` holds, and count it as often as a full walk would meet it."""
        if isinstance(value, str | bytes):
            return len(value) // CHARACTERS_PER_ITEM
        value = unwrap(value)
        kind = type(value)
        sort = sort_of(kind)
        if sort is ATOM:
            return value.bit_length() // 64 if kind is int else 0
        if id(value) in weights:
            return weights[id(value)]
        if sort is ARRAY:
            self.probes.append((_bytes, value, None, _bytes(value, None)))
            return 0 if shown else int(value.size)
        if sort is MAPPING:
            keys, values = list(value), list(_values(value))
            if kind is StateDict:
                self.subscribe(value, CONTENTS)
            else:
                self.probes.append((_maps, value, (keys, values), True))
            inside = keys + values
        elif sort is COLLECTION or sort is FROZEN:
            if len(value) > limits.EXPRESSION_ITEMS:
                self.spend(self.length(value))
            if kind is range:
                return len(value)
            inside = self.items(value, 0)
        else:
            self._watch_object(value, sort, as_text, shown)
            return 0
        weights[id(value)] = 0  # it may contain itself
        weight = len(inside)
        kinds = set(map(type, inside)).difference(_NUMBERS)
        if kinds and not (as_text or shown) and all(map(is_plain_object, kinds)):
            self.volatile = True  # as `_watch_object` would have it for each
        elif kinds or as_text or shown:
            for item in inside:
                weight += self._weigh(item, weights, as_text, shown)
                if weight > limits.EXPRESSION_ITEMS:
                    self.spend(weight)
        weights[id(value)] = weight
        return weight

    def _watch_object(self, value: Any, sort: str, as_text: bool, shown: bool) -> None:
        kind: Any = type(value)
        if sort is FORBIDDEN:
            if as_text:
                allowed(value)
        elif not shown:
            self.volatile = True
        elif kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__:
            self.probe(format, value, "")


def _is_plain_tuple(value: Any) -> bool:
    return isinstance(value, tuple | frozenset) and SCALARS.issuperset(map(type, value))


def _lacks(owner: Any, name: Any, names: Any) -> ExpressionError:
    public = [n for n, _ in zip(names, range(1000), strict=False) if isinstance(n, str)]
    advice = suggest(name, [n for n in public if not n.startswith("_")])
    what = (
        "key" if isinstance(owner, Mapping) else "column" if is_frame(type(owner)) else "attribute"
    )
    return ExpressionError(f"{describe(owner)} has no {what} '{str(name)[:100]}'{advice}")
