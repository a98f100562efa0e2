"""What a table's `columns` may say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

from grove_ui import kinds, limits
from grove_ui.authoring import unknown_key
from grove_ui.authoring.rows import FIELD

MOST_COLUMNS = 200

ColumnKey = tuple[str | int, int]  # a field, and how many columns before this one show it too


class Column(NamedTuple):
    title: str
    field: str | int
    width: float | None = None  # None for a share of what the others leave
    min_width: float = 64
    align: str = "start"
    format: str = ""
    sortable: bool = True
    resizable: bool = True
    editable: bool = True
    missing: str | None = None  # shown for null and NaN
    is_plain: bool = True  # it says nothing of its alignment or format, so those may be inferred


_KINDS: dict[str, kinds.Kind] = {
    "title": kinds.TEXT,
    "field": FIELD,
    "width": kinds.optional(kinds.number(1, limits.LENGTH)),
    "min_width": kinds.number(1, limits.LENGTH),
    "align": kinds.choice("start", "center", "end", "left", "right"),
    "format": kinds.TEXT,
    "sortable": kinds.BOOLEAN,
    "resizable": kinds.BOOLEAN,
    "editable": kinds.BOOLEAN,
    "missing": kinds.TEXT,
}


def title_of(field: str | int) -> str:
    """`unit_price` as "Unit price". An index gives no title."""
    words = field.replace("_", " ").strip() if isinstance(field, str) else ""
    return words[:1].upper() + words[1:]


def column_keys(columns: Iterable[Column]) -> list[ColumnKey]:
    """What each is known by while others come, go or move."""
    uses: dict[str | int, count[int]] = defaultdict(count)
    return [(column.field, next(uses[column.field])) for column in columns]


def _column(raw: Any, place: int, folder: str) -> Column:
    if isinstance(raw, Column):
        return raw
    if isinstance(raw, str):
        raw = {"field": raw}
    if not isinstance(raw, Mapping):
        raise kinds.refusal("a field's name, or a mapping such as {title: Name, field: name}", raw)
    given = {}
    for key in raw:
        if key not in _KINDS:
            raise ValueError(unknown_key(key, _KINDS, " in a column"))
        try:
            given[key] = _KINDS[key].parse(raw[key], folder)
        except ValueError as error:
            raise ValueError(f"the {key} of column {place + 1}: {error}") from None
    field = given.setdefault("field", place)
    given.setdefault("title", title_of(field))
    return Column(**given, is_plain=given.keys().isdisjoint(("align", "format")))


def _columns(raw: Any, folder: str) -> tuple[Column, ...]:
    listed = kinds.LIST.parse(raw, folder)
    if len(listed) > MOST_COLUMNS:
        raise ValueError(f"a table has at most {MOST_COLUMNS} columns")
    return tuple(_column(column, place, folder) for place, column in enumerate(listed))


_SCHEMA = {
    "type": ["string", "object"],
    "properties": {
        key: {"anyOf": [kind.schema, {"type": "string"}]} for key, kind in _KINDS.items()
    },
    "additionalProperties": False,
}
COLUMNS = kinds.Kind("list of columns", _columns, {"type": ["array", "null"], "items": _SCHEMA})
