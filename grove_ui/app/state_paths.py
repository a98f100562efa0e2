"""Reads and writes places in a UI's state by dotted name, such as `sound.music_volume`."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any


def _is_keyed(value: Any) -> bool:
    return hasattr(type(value), "__getitem__")


def _member(owner: Any, name: str) -> Any:
    return owner[name] if _is_keyed(owner) else getattr(owner, name)


def read(state: Any, path: str) -> Any:
    """A copy of what is there, as plain dicts, lists and scalars."""
    try:
        return plain(reduce(_member, path.split("."), state))
    except (LookupError, AttributeError):
        raise KeyError(f"the state has no '{path}'") from None


def write(state: Any, path: str, value: Any) -> None:
    """Set what is there. A mapping is updated in place, since the program may hold it too."""
    *owners, name = path.split(".")
    _assign(reduce(_member, owners, state), name, value)


def _assign(owner: Any, name: str, value: Any) -> None:
    if not _is_keyed(owner):
        current = getattr(owner, name)
    else:
        current = owner[name] if name in owner else None  # noqa: SIM401 (a key may hide `get`)
    if isinstance(value, dict) and _fields(current) is not None:
        for key, item in value.items():
            _assign(current, key, item)
    elif _is_keyed(owner):
        owner[name] = value
    else:
        setattr(owner, name, value)


def _fields(value: Any) -> list[Any] | None:
    if isinstance(value, Mapping):
        return list(value)
    names = getattr(type(value), "__dataclass_fields__", None)
    return None if names is None else list(names)


def plain(value: Any) -> Any:
    if (fields := _fields(value)) is not None:
        return {name: plain(_member(value, name)) for name in fields}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [plain(item) for item in value]
    return value
