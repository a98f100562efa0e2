"""`for`: its source, the names of a row, and the keys that tell rows apart."""

import ast
import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import count, islice, repeat
from typing import Any

from grove_ui import limits
from grove_ui.bindings.codegen import Compiler, called_name, parse, pattern, unpack
from grove_ui.bindings.expressions import CACHE_SIZE, Compiled, Expression
from grove_ui.bindings.reader import Reader
from grove_ui.bindings.scope import Scope
from grove_ui.bindings.state import StateDict
from grove_ui.bindings.values import (
    ATOM,
    ENGINE,
    SCALARS,
    VIEWS,
    ExpressionError,
    Readonly,
    allowed,
    describe,
    is_plain_object,
    is_small_tuple,
    memory_of,
    native,
    sort_of,
    unwrap,
)

_HASH_MODULUS = sys.hash_info.modulus


class Loop(Compiled):
    """`names in source`."""

    def __init__(self, text: str) -> None:
        self.text = text
        clause = _parse_clause(text)
        names, self._shape = pattern(clause.target)
        self.names, self.unpacks = tuple(names), self._shape is not None
        compiler = Compiler()
        source = clause.iter
        self._is_numbered = False
        if isinstance(source, ast.Call) and called_name(source) == "enumerate":
            self._is_numbered = True
            code = f"numbered(r, {compiler.arguments(source)})"
        else:
            code = compiler.checked(source)
        self.source = Expression(text, compiler, f"rows(r, {code}, {self._shape})")

    def row(self, item: Any) -> dict[str, Any]:
        """The names of the row that shows `item`."""
        if self._shape is None:
            return {self.names[0]: item}
        return dict(zip(self.names, unpack(_parts, item, self._shape), strict=True))

    def is_keyed_by_index(self, key: Expression) -> bool:
        """Whether a key is only the number that `enumerate` gives."""
        return self._is_numbered and key.name == self.names[0] and key.field is None

    def values(
        self, key: Expression | None, reader: Reader, scope: Scope, items: Sequence[Any]
    ) -> list[Any]:
        """What stands for each item: the value of `key`, or else the item itself."""
        if key is not None:
            return self._evaluate(key, reader, scope, items)
        return [item[1] for item in items] if self._is_numbered else list(items)

    def keys(
        self, key: Expression | None, reader: Reader, scope: Scope, items: Sequence[Any]
    ) -> dict[Hashable, int]:
        """A different key for each item, with its place. Repeats are told apart by their order."""
        keys = identities(reader, self.values(key, reader, scope, items), key is not None)
        places = dict(zip(keys, count()))
        if len(places) < len(keys):
            seen: Counter[Hashable] = Counter()
            for place, value in enumerate(keys):
                if seen[value]:
                    keys[place] = (Loop, value, seen[value])
                seen[value] += 1
            places = dict(zip(keys, count()))
        return places

    def _evaluate(
        self, key: Expression, reader: Reader, scope: Scope, items: Sequence[Any]
    ) -> list[Any]:
        field = key.field
        if field and key.name in self.names and (self._shape is None or not any(self._shape)):
            place = self.names.index(key.name)
            owners = [item[place] for item in items] if self._shape else items
            kinds = set(map(type, owners))
            try:
                if kinds <= {dict, StateDict}:
                    return [owner[field] for owner in owners]
                if all(map(is_plain_object, kinds)):
                    values = list(map(getattr, owners, repeat(field)))
                    if SCALARS.issuperset(map(type, values)):
                        return values
            except (KeyError, AttributeError):
                pass  # the general way has the message
        row: dict[str, Any] = {}
        holders = [row if name in self.names else scope.holder(name).names for name in key.names]
        function = key.function
        keys = []
        for item in items:
            row.update(self.row(item))
            reader.work = 0
            keys.append(function(reader, holders))
        return keys


def _parse_clause(text: str) -> ast.comprehension:
    if not isinstance(text, str) or "in" not in text.replace("(", " ").replace("[", " ").split():
        raise ExpressionError("'for' is written 'item in items', or 'i, x in enumerate(xs)'")
    try:
        tree = parse(f"[0 for {text}]", "eval")
    except ExpressionError as error:
        raise ExpressionError(str(error).replace(f"[0 for {text}]", text, 1)) from None
    if not isinstance(tree, ast.ListComp) or len(tree.generators) > 1:
        raise ExpressionError("'for' takes one 'item in items'; nest a widget for another")
    if tree.generators[0].ifs:
        raise ExpressionError("put the condition in an 'if' beside the 'for'")
    return tree.generators[0]


def _parts(item: Any) -> list[Any]:
    if not hasattr(unwrap(allowed(item)), "__len__") or sort_of(type(item)) is ENGINE:
        raise ExpressionError(f"{describe(item)} cannot be unpacked into several names")
    return list(islice(item, limits.EXPRESSION_LENGTH))  # more than a pattern can have


def identities(reader: Reader, values: list[Any], are_keys: bool) -> list[Hashable]:
    """A hashable stand-in for each of `Loop.values`. Keys go by equality, and items by identity."""
    if not are_keys:
        is_by_id = all(map(_goes_by_id, set(map(type, values))))
        return list(map(id if is_by_id else _identity, values))
    return values if _are_plain(values) else [_hashable(reader, value) for value in values]


def _goes_by_id(kind: type) -> bool:
    return kind is dict or kind is StateDict or is_plain_object(kind)


def _are_plain(keys: list[Any]) -> bool:
    kinds = set(map(type, keys))
    return kinds == {str} or (kinds == {int} and max(map(abs, keys)) < _HASH_MODULUS)


def _spread(key: Any) -> Hashable:
    """Huge numbers as text: a `range` can make any number of them that share one hash."""
    if type(key) is tuple:
        return tuple(map(_spread, key))
    return (int, hex(key)) if type(key) is int and abs(key) >= _HASH_MODULUS else key


def _identity(item: Any, levels: int = 2) -> Hashable:
    kind: Any = type(item)
    if kind is str:
        return item  # type: ignore[no-any-return]
    if kind is int:
        return _spread(item)
    if levels and is_small_tuple(item):
        return (tuple, *[_identity(part, levels - 1) for part in item])
    if kind is Readonly:
        return _identity(unwrap(item), levels)
    if sort_of(kind) is ATOM:
        item = native(item)
        kind = type(item)
        return _identity(item) if kind in (int, str) else (kind, _comparable(item))
    # A row keeps its item alive, so the id cannot pass to another object meanwhile.
    return memory_of(item) if issubclass(kind, VIEWS) else id(item)


def _comparable(atom: Hashable) -> Hashable:
    return atom if atom == atom else "NaN"  # which does not equal itself


def _hashable(reader: Reader, key: Any) -> Hashable:
    reader.work = 0
    key = unwrap(allowed(key))
    if isinstance(key, list | tuple):
        key = tuple(reader.use(key))
    try:
        hash(key)
    except TypeError:
        if isinstance(key, tuple):
            raise ExpressionError("a key of several parts holds only text and numbers") from None
        return _identity(key)
    return _comparable(_spread(key))


@lru_cache(CACHE_SIZE)
def compile_loop(text: str) -> Loop:
    """Compile the value of `for`."""
    return Loop(text)
