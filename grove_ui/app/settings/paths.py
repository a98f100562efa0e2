"""Reads and writes places in a UI's state by dotted name, such as `sound.music_volume`."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from grove_ui.bindings.values import unwrap


def _key(owner: Any, name: str) -> str | int | None:
    """What to index it with, unless the name is that of an attribute."""
    if isinstance(owner, Mapping):
        return int(name) if name.isdecimal() and name not in owner else name
    if isinstance(owner, Sequence) and name.isdecimal():
        return int(name)
    return name if hasattr(type(owner), "__getitem__") and not hasattr(owner, name) else None


def _member(owner: Any, name: str) -> Any:
    key = _key(owner := unwrap(owner), name)
    return getattr(owner, name) if key is None else owner[key]


def read(state: Any, path: str) -> Any:
    try:
        return reduce(_member, path.split("."), state)
    except (LookupError, AttributeError, TypeError):
        raise KeyError(f"the state has no '{path}'") from None


def write(state: Any, path: str, value: Any) -> None:
    *owners, name = path.split(".")
    owner = unwrap(reduce(_member, owners, state))
    if (key := _key(owner, name)) is None:
        setattr(owner, name, value)
    else:
        owner[key] = value
