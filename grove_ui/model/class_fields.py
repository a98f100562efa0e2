"""The fields that a dataclass, an attrs class or a named tuple declares."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple


class ClassField(NamedTuple):
    argument: str | None  # the constructor's name for it; None if that does not take it
    default: Callable[[Any], Any] | None  # makes the default, from the half-made object


def _fields(cls: Any) -> Iterator[tuple[str, ClassField]]:
    field: Any
    if issubclass(cls, tuple):
        yield from ((name, ClassField(name, None)) for name in getattr(cls, "_fields", ()))
    elif dataclasses.is_dataclass(cls):
        for field in dataclasses.fields(cls):
            default = _default(field.default, field.default_factory, dataclasses.MISSING)
            yield field.name, ClassField(field.name if field.init else None, default)
    for field in getattr(cls, "__attrs_attrs__", ()):
        nothing = getattr(type(field.default), "NOTHING", object())
        default = _default(field.default, getattr(field.default, "factory", nothing), nothing)
        if getattr(field.default, "takes_self", False):
            default = field.default.factory
        yield field.name, ClassField(field.alias if field.init else None, default)


def _default(value: Any, factory: Any, absent: object) -> Callable[[Any], Any] | None:
    if factory is not absent:
        return lambda made: factory()
    return None if value is absent else lambda made: value


declared: Callable[[Any], dict[str, ClassField]] = lru_cache(256)(lambda cls: dict(_fields(cls)))
