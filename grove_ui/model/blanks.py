"""A first value of a type, for an item that is added or a field that was None."""

import copy
from collections.abc import Mapping
from datetime import date, datetime
from enum import Enum, Flag
from typing import Any, Literal, get_args, get_origin

from grove_ui.model.annotations import alternatives, field_annotations, unwrapped
from grove_ui.model.class_fields import declared
from grove_ui.model.converting import convert
from grove_ui.model.field_hints import hints_for
from grove_ui.model.objects import field_names, is_pydantic, validated_model

_MADE_EMPTY = ("builtins", "collections", "datetime", "decimal", "fractions", "pathlib")


def blank(annotation: Any, like: Any = None, hints: Mapping[str, Any] | None = None) -> Any:
    """The emptiest value of a type or, if it has none that is valid, a copy of `like`."""
    try:
        return _blank(alternatives(annotation)[0][0], hints or hints_for(None, None, annotation))
    except Exception:  # from the class's own checks
        if like is None:
            raise
        return copy.deepcopy(like)


def _blank(annotation: Any, hints: Mapping[str, Any]) -> Any:
    bare = unwrapped(annotation)[0]
    kind, arguments = get_origin(bare) or bare, get_args(bare)
    if kind is Literal:
        return arguments[0]
    if not isinstance(kind, type):
        raise ValueError("its type is not declared")
    if issubclass(kind, Enum):
        return kind(0) if issubclass(kind, Flag) else next(iter(kind))
    if field_names(kind):
        return _blank_object(kind)
    if kind is tuple and ... not in arguments:
        return tuple(map(_required, arguments))
    if issubclass(kind, date):
        return convert(date.today(), datetime if issubclass(kind, datetime) else date)
    if kind.__module__ == "collections.abc":
        return {} if issubclass(kind, Mapping) else []
    if kind.__module__.partition(".")[0] not in _MADE_EMPTY:  # its constructor may do anything
        raise ValueError(f"a {kind.__name__} cannot be made here")
    lows = [hints.get("min", 0), 0, *([hints["above"] + 1] if "above" in hints else [])]
    return kind(min(max(lows), hints.get("max", max(lows)))) if kind in (int, float) else kind()


def _required(annotation: Any) -> Any:
    return None if alternatives(annotation)[1] else blank(annotation)


def _blank_object(kind: Any) -> Any:
    """Fields with defaults keep them."""
    types, fields = field_annotations(kind), declared(kind)
    if is_pydantic(kind):
        needed = [name for name, field in kind.__pydantic_fields__.items() if field.is_required()]
        return validated_model(kind, {name: _required(types[name]) for name in needed})
    if issubclass(kind, dict):
        return {name: _required(each) for name, each in types.items()}
    given = getattr(kind, "_field_defaults", ())
    needed = [name for name, f in fields.items() if f.argument and not (f.default or name in given)]
    return kind(**{str(fields[name].argument): _required(types.get(name)) for name in needed})
