"""What the program's annotations say of a field or an item."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from inspect import get_annotations
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Final,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

_QUALIFIERS = (ClassVar, Final, Required, NotRequired)
_VAGUE = frozenset(map(id, (Any, object, *_QUALIFIERS)))  # by id, since a dtype equals `object`


def unwrapped(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """The type inside `Annotated`, `NewType` and the like, and what `Annotated` adds to it.

    The type is None where nothing is said, as with `Any`.
    """
    notes: tuple[Any, ...] = ()
    while True:
        if (origin := get_origin(annotation)) is Annotated:
            annotation, *more = get_args(annotation)
            notes = (*more, *notes)
        elif origin in _QUALIFIERS:
            annotation = get_args(annotation)[0]
        elif hasattr(annotation, "__supertype__"):
            annotation = annotation.__supertype__
        elif type(annotation).__name__ == "TypeAliasType":
            annotation = annotation.__value__
        else:
            is_vague = id(annotation) in _VAGUE
            return None if is_vague or isinstance(annotation, str) else annotation, notes


def alternatives(annotation: Any) -> tuple[list[Any], bool]:
    """The members of a union other than None, or else the type itself; and whether None is one."""
    bare = unwrapped(annotation)[0]
    if get_origin(bare) not in (Union, UnionType):
        return [annotation], False
    members = [each for each in get_args(bare) if each is not NoneType]
    return members, len(members) < len(get_args(bare))


def item_annotation(container: Any, key: Any) -> Any:
    """That of `container[key]`, given the container's own. None if it does not say."""
    members = alternatives(container)[0]
    bare = unwrapped(members[0])[0] if len(members) == 1 else None
    origin, arguments = get_origin(bare), get_args(bare)
    if origin is None:  # a TypedDict or a named tuple has fields
        names = getattr(bare, "_fields", None)
        key = names[key] if names and type(key) is int and key < len(names) else key
        return field_annotations(bare).get(key) if isinstance(bare, type) else None
    if not (arguments and isinstance(origin, type)):
        return None
    if issubclass(origin, Mapping):
        return arguments[1] if len(arguments) == 2 else None
    if origin is tuple and arguments[-1] is not ...:
        return arguments[key] if type(key) is int and key < len(arguments) else None
    return arguments[0] if origin is tuple or len(arguments) == 1 else None


def _written(cls: type) -> Iterator[tuple[type, str, Any]]:
    """Each annotation as it is written, with the class that has it. Bases come first."""
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items():
            if isinstance(member, property) and hasattr(member.fget, "__annotations__"):
                yield base, name, member.fget.__annotations__.get("return")
        for field in vars(base).get("__attrs_attrs__", ()):
            yield base, field.name, field.type
        with suppress(NameError):  # from Python 3.14 on, asking for annotations evaluates them
            yield from ((base, *entry) for entry in get_annotations(base).items())


def _field_annotations(cls: type) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for base, name, written in _written(cls):
        if written is not None:
            # One at a time, since a name that is imported only for type checkers spoils the rest.
            holder = SimpleNamespace(__annotations__={name: written})
            names = vars(sys.modules.get(base.__module__, sys))
            inner = {k: v for k, v in vars(base).items() if isinstance(v, type)}
            with suppress(Exception):
                found |= get_type_hints(holder, names, {base.__name__: base, **inner}, True)
    if isinstance(fields := getattr(cls, "__pydantic_fields__", None), dict):
        found |= {name: Annotated[field.annotation, field] for name, field in fields.items()}
    return found


field_annotations: Callable[[Any], dict[str, Any]] = lru_cache(256)(_field_annotations)
