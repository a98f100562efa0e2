"""Reads a field that a table or a tree knows only by name, as `get` does in an expression."""

from __future__ import annotations

from itertools import repeat
from operator import getitem
from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui import limits
from grove_ui.bindings import StateDict
from grove_ui.bindings.functions import BUILTINS
from grove_ui.bindings.reader import Reader
from grove_ui.bindings.values import SCALARS, array_items, is_record, unwrap
from grove_ui.style.kinds import Kind, refusal

if TYPE_CHECKING:
    from grove_ui.bindings import Reactor

_DICTS = frozenset((dict, StateDict))
_LONGEST_NAME = 150  # it becomes part of an expression


def _field(raw: Any, folder: str) -> str | int:
    is_name = isinstance(raw, str) and len(raw) <= _LONGEST_NAME and not raw.startswith("_")
    if not (is_name or (type(raw) is int and abs(raw) <= limits.EXPRESSION_ITEMS)):
        raise refusal("a field's name that does not start with '_', or an index", raw)
    field: str | int = raw
    return field


FIELD = Kind("field", _field, {"type": ["string", "integer"]})


def field_of(reactor: Reactor, item: Any, field: str | int) -> Any:
    """None if the item has no such field."""
    if type(item) in _DICTS:
        return dict.get(item, field)
    return None if type(item) in SCALARS else BUILTINS["get"](Reader.once(reactor), item, field)


def fields_of(reactor: Reactor, items: Any, field: str | int) -> list[Any]:
    """`field_of` each item, at C's speed if the items are of one kind."""
    if type(items) is np.ndarray and items.ndim == 1 and field in (items.dtype.names or ()):
        return array_items(items[field])
    kinds = set(map(type, items))
    if kinds <= _DICTS:
        return list(map(dict.get, items, repeat(field)))
    if len(kinds) == 1 and not is_record(unwrap(items[0])):
        field_of(reactor, items[0], field)  # refuses what expressions may not read
        if isinstance(field, str) and not hasattr(items[0], "keys"):
            return list(map(getattr, items, repeat(field), repeat(None)))
        if isinstance(items[0], list | tuple) and min(map(len, items)) > int(field) >= 0:
            return list(map(getitem, items, repeat(field)))
    return [field_of(reactor, item, field) for item in items]
