"""The functions that every expression can call, and calls to the program's own."""

import math
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import islice
from typing import Any

from grove_ui import limits
from grove_ui.bindings.frame_like import column_names
from grove_ui.bindings.marked import Marked
from grove_ui.bindings.operators import (
    BINARY,
    INTEGER_BITS,
    as_text,
    bounded,
    check_format,
)
from grove_ui.bindings.reader import CHARACTERS_PER_ITEM, LENGTH, SHORT_TEXT, Reader
from grove_ui.bindings.values import (
    MAPPING,
    REALS,
    SCALARS,
    ExpressionError,
    allowed,
    describe,
    is_record,
    sort_of,
    unwrap,
)
from grove_ui.errors import suggest

Builtin = Callable[..., Any]

STRIP_LENGTH = 256


class Numbered(Sequence[Any]):
    """`enumerate` for a virtual list: it pairs only the items that are asked for."""

    def __init__(self, items: Sequence[Any], start: int) -> None:
        self.items = items
        self._start = start

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self.items))[index]
        if isinstance(place, range):
            return [self[i] for i in place]
        return place + self._start, self.items[place]


def numbered(reader: Reader, items: Any, start: int = 0) -> Any:
    """`enumerate`, where it is all of a `for` source."""
    if reader.depth is LENGTH:
        return Numbered(reader.sequence(items), start)
    return _enumerate(reader, items, start)


def _enumerate(reader: Reader, items: Any, start: int = 0) -> list[Any]:
    return list(enumerate(reader.items(items), start))


def _on_scalars(function: Callable[..., Any]) -> Builtin:
    return lambda reader, *values: bounded(reader, function(*map(reader.use, values)))


def _on_text(method: Callable[..., Any]) -> Builtin:
    def call(reader: Reader, text: Any, *more: Any) -> Any:
        if type(text) is not str or len(text) > SHORT_TEXT:
            text = reader.use(as_text(reader, text))
        result = method(text, *map(reader.use, more)) if more else method(text)
        if type(result) is bool or (type(result) is str and len(result) <= SHORT_TEXT):
            return result
        return bounded(reader, reader.use(result))

    return call


def _sort_keys(reader: Reader, items: list[Any], key: Any) -> list[Any]:
    if key is None:
        return [reader.use(item) for item in items]
    if not isinstance(key, str):
        raise ExpressionError("key= takes the name of a field, such as key='price'")
    reader.spend(len(items))
    return [reader.use(reader.attribute(item, key)) for item in items]


def _extreme(choose: Callable[..., Any]) -> Builtin:
    def call(reader: Reader, *values: Any, key: Any = None, **fallback: Any) -> Any:
        items = reader.items(values[0]) if len(values) == 1 else list(values)
        if not items or fallback.keys() - {"default"}:
            return choose((), **fallback)
        keys = _sort_keys(reader, items, key)
        return items[choose(range(len(items)), key=keys.__getitem__)]

    return call


def _sorted(reader: Reader, values: Any, key: Any = None, reverse: Any = False) -> list[Any]:
    items = reader.items(values, 2)
    keys = _sort_keys(reader, items, key)
    order = sorted(range(len(items)), key=keys.__getitem__, reverse=reader.truth(reverse))
    return [items[i] for i in order]


def _sum(reader: Reader, values: Any, start: Any = 0) -> Any:
    items = reader.items(values)
    if REALS.issuperset(map(type, [start, *items])):
        return sum(items, start)
    reader.spend(len(items))
    for item in items:
        start = BINARY["Add"](reader, start, item)
    return start


def _round(number: Any, digits: int | None = None) -> Any:
    if digits is not None and abs(digits) > INTEGER_BITS // 4:
        raise ExpressionError("round() was asked for too many digits")
    return round(number, digits)


def _format(reader: Reader, value: Any, spec: str = "", missing: str | None = None) -> str:
    """With `missing`, it suits untidy data: a value that the format does not suit goes without."""
    check_format(spec)
    if missing is not None:
        if value is None or (isinstance(value, float) and value != value):
            return _format(reader, missing)
        if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
            return str(value.name)
        try:
            return _format(reader, value, spec)
        except ExpressionError:
            spec = ""
    return bounded(reader, as_text(reader, value, spec))  # type: ignore[no-any-return]


def _join(reader: Reader, values: Any, separator: str = ", ") -> str:
    if isinstance(values, str) or not isinstance(separator, str):
        raise ExpressionError("write join(items, separator)")
    texts = [_format(reader, item) for item in reader.items(values, 4)]
    reader.spend(len(texts) * len(separator) // CHARACTERS_PER_ITEM)
    return bounded(reader, separator.join(texts))  # type: ignore[no-any-return]


def _replace(reader: Reader, text: str, old: str, new: str) -> str:
    reader.spend(str.count(reader.use(text), old) * len(new) // CHARACTERS_PER_ITEM)
    return bounded(reader, text.replace(old, new))  # type: ignore[no-any-return]


def _strip(text: str, characters: str | None = None) -> str:
    """`str.strip` searches `characters` once for each one that it removes."""
    if len(characters or "") > STRIP_LENGTH:
        raise ExpressionError(f"strip() takes at most {STRIP_LENGTH} characters to remove")
    return text.strip(characters)


def _keys(reader: Reader, mapping: Any) -> list[Any]:
    if sort_of(type(unwrap(mapping))) is not MAPPING:
        raise ExpressionError(f"expected a mapping, not {describe(mapping)}")
    return reader.items(mapping, 2)


def _get(reader: Reader, owner: Any, key: Any, default: Any = None) -> Any:
    viewed = allowed(unwrap(owner))
    if viewed is None:
        return default
    if sort_of(type(viewed)) is MAPPING:
        found = reader.has_key(viewed, reader.use(key))
    elif isinstance(key, str) and is_record(viewed):
        found = key in viewed.dtype.names
    elif isinstance(key, str):
        if not key.startswith("_") and not (hasattr(viewed, key) or key in column_names(viewed)):
            reader.probes.append((hasattr, viewed, key, False))
            return default
        return reader.attribute(owner, key)
    else:
        length = reader.length(viewed)
        found = -length <= key < length
    return reader.item(owner, key) if found else default


def _markup(reader: Reader, value: Any) -> Marked:
    text = _format(reader, value)
    return text if type(text) is Marked else Marked.of([(text, True)])


def _translate(reader: Reader, key: Any, /, **arguments: Any) -> str:
    if not isinstance(key, str):
        raise ExpressionError(f"t() takes the key of a message, not {describe(key)}")
    return reader.environment.translator.translate(reader, key, arguments)


BUILTINS: dict[str, Builtin] = {
    "abs": _on_scalars(abs),
    "ceil": _on_scalars(math.ceil),
    "clamp": _on_scalars(lambda value, low, high: max(low, min(value, high))),
    "cos": _on_scalars(math.cos),
    "degrees": _on_scalars(math.degrees),
    "float": _on_scalars(float),
    "floor": _on_scalars(math.floor),
    "int": _on_scalars(int),
    "radians": _on_scalars(math.radians),
    "range": _on_scalars(range),
    "sin": _on_scalars(math.sin),
    "sqrt": _on_scalars(math.sqrt),
    "round": lambda reader, number, ndigits=None: _round(reader.use(number), ndigits),
    "bool": Reader.truth,
    "len": Reader.length,
    "all": lambda reader, values: all(map(reader.truth, reader.items(values))),
    "any": lambda reader, values: any(map(reader.truth, reader.items(values))),
    "enumerate": _enumerate,
    "list": lambda reader, values: reader.items(values),
    "max": _extreme(max),
    "min": _extreme(min),
    "reversed": lambda reader, values: reader.items(values)[::-1],
    "sorted": _sorted,
    "sum": _sum,
    "zip": lambda reader, *lists: list(zip(*map(reader.items, lists), strict=False)),
    "get": _get,
    "items": lambda reader, mapping: [(k, reader.item(mapping, k)) for k in _keys(reader, mapping)],
    "keys": _keys,
    "values": lambda reader, mapping: [reader.item(mapping, k) for k in _keys(reader, mapping)],
    "capitalize": _on_text(str.capitalize),
    "endswith": _on_text(str.endswith),
    "format": _format,
    "join": _join,
    "lower": _on_text(str.lower),
    "replace": _replace,
    "split": _on_text(str.split),
    "startswith": _on_text(str.startswith),
    "str": lambda reader, value: _format(reader, value),
    "strip": _on_text(_strip),
    "title": _on_text(str.title),
    "upper": _on_text(str.upper),
    "locale": lambda reader: reader.environment.translator.current(reader),
    "markup": _markup,
    "t": _translate,
}


def for_program(reader: Reader, value: Any) -> Any:
    """An argument on its way to the program's code, which may well walk all of a range."""
    if type(value) is range:
        reader.spend(len(value))
    return unwrap(value)


def call(reader: Reader, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """Call the program's function of this name, or else the built-in one."""
    functions = reader.environment.functions
    reader.subscribe(functions, name)
    for value in arguments:
        if type(value) not in SCALARS:
            reader.trail.append((value, name))
    if name in functions and not (reader.scope is not None and reader.scope.is_sealed):
        return _call_program(reader, functions[name], arguments, keywords)
    if (builtin := BUILTINS.get(name)) is None:
        if name in functions:
            raise ExpressionError(f"{name}() cannot be called inside a control that is private")
        advice = suggest(name, [*functions, *BUILTINS]) or "; register it with ui.function"
        raise ExpressionError(f"unknown function '{name}'{advice}")
    try:
        if len(arguments) == 1 and not keywords:  # unpacking would take as long as `lower` does
            result = builtin(reader, arguments[0])
        else:
            result = builtin(reader, *arguments, **keywords)
        return result if type(result) in SCALARS else allowed(result)
    except (TypeError, AttributeError):
        given = ", ".join([*map(describe, arguments), *[f"{key}=" for key in keywords]])
        raise ExpressionError(f"{name}() does not take ({given})") from None


def _call_program(
    reader: Reader, function: Builtin, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> Any:
    reader.volatile = True
    result = function(
        *[for_program(reader, value) for value in arguments],
        **{key: for_program(reader, value) for key, value in keywords.items()},
    )
    if isinstance(result, Iterator) and not hasattr(result, "read"):
        result = list(islice(result, limits.EXPRESSION_ITEMS + 1))
        reader.spend(len(result))
    return allowed(result)
