"""The program's objects as things with fields: which they have, and copies with one changed.

pydantic and attrs are known by what they put on a class, so neither is ever imported.
"""

import copy
import dataclasses
import sys
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from enum import Flag
from typing import Any

from grove_ui.bindings.values import FORBIDDEN, OBJECT, is_record, sort_of
from grove_ui.model.annotations import field_annotations
from grove_ui.model.class_fields import declared


def is_pydantic(kind: type) -> bool:
    return hasattr(kind, "__pydantic_fields__") and hasattr(kind, "model_copy")


def field_names(kind: type) -> list[str]:
    """Those that a class declares, in any of the ways that there are."""
    is_typed_dict = hasattr(kind, "__required_keys__")
    return list(field_annotations(kind) if is_typed_dict else _model_fields(kind) or declared(kind))


def _model_fields(kind: Any) -> Mapping[str, Any]:
    return kind.__pydantic_fields__ if is_pydantic(kind) else {}


def keys_of(owner: Any) -> Iterable[Any] | None:
    """The public fields, keys or indices of something, lazily. None if it is a single value."""
    kind, sort = type(owner), sort_of(type(owner))
    keys: Iterable[Any]
    if isinstance(owner, Flag):
        return [member.name for member in kind]
    if isinstance(owner, Mapping):
        keys = owner
    elif isinstance(owner, Sequence) and not hasattr(owner, "_fields"):
        return None if isinstance(owner, str | bytes | bytearray | range) else range(len(owner))
    elif is_record(owner):
        keys = owner.dtype.names
    elif sort is not FORBIDDEN and field_names(kind):
        keys = field_names(kind)
    elif sort is OBJECT and hasattr(kind, "__slots__") | hasattr(owner, "__dict__"):
        members = (each for base in reversed(kind.__mro__) for each in vars(base).items())
        settable = (name for name, member in members if getattr(member, "fset", None))
        notes = field_annotations(kind)
        annotated = (n for n in notes if not isinstance(getattr(kind, n, None), property))
        known = [*getattr(owner, "__dict__", ()), *getattr(kind, "__slots__", ()), *settable]
        keys = dict.fromkeys([*annotated, *known])
    else:
        return None
    return (key for key in keys if not (isinstance(key, str) and key.startswith("_")))


def is_frozen(owner: Any) -> bool:
    """Whether it cannot change, so that an edit has to make a new one."""
    kind = type(owner)
    if is_pydantic(kind):
        return bool(kind.model_config.get("frozen"))
    if hasattr(kind, "__attrs_attrs__"):
        return kind.__setattr__.__name__ == "_frozen_setattrs"
    is_frozen_data = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return is_frozen_data or isinstance(owner, tuple | Flag)


def is_fixed_field(owner: Any, key: Any) -> bool:
    """Whether its class says that this field is not for users to set."""
    kind = type(owner)
    if isinstance(owner, Mapping):
        return not isinstance(owner, MutableMapping)
    if field := _model_fields(kind).get(key):
        return bool(field.frozen)
    if key in declared(kind):
        return declared(kind)[key].argument is None
    member = getattr(kind, key, None) if isinstance(key, str) else None
    return isinstance(member, property) and member.fset is None


def replaced(owner: Any, key: Any, value: Any) -> Any:
    """A copy of something frozen with one value changed. Its class checks it as it would any."""
    kind: Any = type(owner)
    if isinstance(owner, Flag):
        return owner | kind[key] if value else owner & ~kind[key]
    if isinstance(owner, tuple):
        items = list(owner)
        items[kind._fields.index(key) if isinstance(key, str) else key] = value
        return kind(*items) if hasattr(kind, "_fields") else kind(items)
    if is_pydantic(kind):
        given = {name: each for name, each in owner if name in owner.model_fields_set}
        checked = validated_model(kind, given | {key: value})
        return owner.model_copy(update={key: getattr(checked, key)})
    if dataclasses.is_dataclass(kind):
        return dataclasses.replace(owner, **{key: value})
    return sys.modules["attr"].evolve(owner, **{str(declared(kind)[key].argument): value})


def validated_model(kind: Any, values: Mapping[str, Any]) -> Any:
    """A pydantic model from values by their fields' names. It takes them by their aliases."""
    fields = _model_fields(kind)
    aliases = {name: field.validation_alias for name, field in fields.items()}
    aliases = {name: alias for name, alias in aliases.items() if isinstance(alias, str)}
    return kind.model_validate({aliases.get(name, name): each for name, each in values.items()})


def trial_copy(owner: Any, key: Any, value: Any) -> Any:
    """A throwaway with one value changed, for what holds it to check. None if there can be none."""
    if is_frozen(owner):
        return replaced(owner, key, value)
    if isinstance(owner, dict | list):
        made: Any = dict(dict.items(owner)) if isinstance(owner, dict) else list(owner)
        made[key] = value
    elif key in field_names(type(owner)):
        made = copy.copy(owner)
        object.__setattr__(made, key, value)
    else:  # a setter might write to what the copy shares with the original
        return None
    return made
