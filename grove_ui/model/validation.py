"""Asks an object's own checks about a value, before it is written and without changing anything."""

import copy
import dis
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import Any

from grove_ui.model.objects import is_frozen

_CALLS_DEEP = 3


def has_checks(owner: Any) -> bool:
    kind = type(owner)
    is_model = hasattr(kind, "__pydantic_validator__") or hasattr(kind, "__attrs_attrs__")
    return is_model or _checks_after_init(kind)


def validated(owner: Any, key: Any, value: Any) -> Any:
    """The value as the owner would store it. Raises whatever the owner's checks do.

    A setter, and the constructor of something frozen, have their say when it is written.
    """
    kind = type(owner)
    if is_frozen(owner):
        return value
    if validator := getattr(kind, "__pydantic_validator__", None):
        trial = copy.copy(owner)
        validator.validate_assignment(trial, key, value)
        is_checked_again = getattr(kind, "model_config", {}).get("validate_assignment")
        return value if is_checked_again else getattr(trial, key)
    for field in getattr(kind, "__attrs_attrs__", ()):
        if field.name == key and field.validator and not field.converter:
            field.validator(owner, field, value)
    # An object that fails its check already accepts anything. Otherwise, with two fields wrong,
    # neither could be mended.
    error = _error_after_init(owner, {key: value}) if _checks_after_init(kind) else None
    if error and not _error_after_init(owner, {}):
        raise error
    return value


def _error_after_init(owner: Any, changes: dict[str, Any]) -> Exception | None:
    """`__post_init__` may write to anything that it reaches, so it gets a deep copy."""
    with suppress(Exception):  # it may hold something that cannot be copied
        trial, changes = copy.deepcopy((owner, changes))
        for key, value in changes.items():
            object.__setattr__(trial, key, value)
        try:
            _post_init(type(owner))(trial)
        except (ValueError, TypeError, ArithmeticError, AssertionError) as error:
            return error
    return None


def _post_init(kind: type) -> Any:
    return getattr(kind, "__post_init__", None) or getattr(kind, "__attrs_post_init__", None)


def _may_raise(function: Any, kind: type, depth: int = _CALLS_DEEP) -> bool:
    """Whether it, or a method or a function that it names, has a `raise` or an `assert`."""
    if not (isinstance(function, FunctionType) and depth):
        return False
    if any(step.opname == "RAISE_VARARGS" for step in dis.get_instructions(function)):
        return True
    spaces = [*map(vars, kind.__mro__), function.__globals__]
    named = (space.get(name) for name in function.__code__.co_names for space in spaces)
    return any(_may_raise(each, kind, depth - 1) for each in named)


def _find_checks_after_init(kind: type) -> bool:
    """Whether its `__post_init__` may raise. Any other is not run again: it may open files."""
    function = _post_init(kind)
    return _may_raise(function, kind) and function.__code__.co_argcount == 1


_checks_after_init: Callable[[Any], bool] = lru_cache(256)(_find_checks_after_init)


def complaint(error: Exception) -> str:
    """What to tell the user of an error from one of these checks."""
    if hasattr(error, "errors") and type(error).__module__.startswith("pydantic"):
        message = str(error.errors()[0]["msg"])
        return message.removeprefix("Value error, ").removeprefix("Assertion failed, ")
    first = error.args[0] if error.args else None  # attrs' other arguments are not for users
    return (first if isinstance(first, str) else str(error))[:500] or type(error).__name__
