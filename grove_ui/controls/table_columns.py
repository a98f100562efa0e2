"""What a table's `columns` may say."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from grove_ui import limits
from grove_ui.controls.list_fields import FIELD
from grove_ui.errors import suggest
from grove_ui.style.kinds import BOOLEAN, LIST, TEXT, Kind, choice, number, optional, refusal

_MOST_COLUMNS = 200


class Column(NamedTuple):
    title: str
    field: str | int
    width: float | None = None  # None for a share of what the others leave
    min_width: float = 64
    align: str = "start"
    format: str = ""
    sortable: bool = True
    resizable: bool = True


_KINDS = {
    "title": TEXT,
    "field": FIELD,
    "width": optional(number(1, limits.LENGTH)),
    "min_width": number(1, limits.LENGTH),
    "align": choice("start", "center", "end", "left", "right"),
    "format": TEXT,
    "sortable": BOOLEAN,
    "resizable": BOOLEAN,
}


def _column(raw: Any, place: int, folder: str) -> Column:
    if isinstance(raw, Column):
        return raw
    if isinstance(raw, str):
        raw = {"field": raw}
    if not isinstance(raw, Mapping):
        raise refusal("a field's name, or a mapping such as {title: Name, field: name}", raw)
    given = {}
    for key in raw:
        if key not in _KINDS:
            advice = suggest(str(key), _KINDS) or f"; use {', '.join(_KINDS)}"
            raise ValueError(f"a column has no '{key}'{advice}")
        try:
            given[key] = _KINDS[key].parse(raw[key], folder)
        except ValueError as error:
            raise ValueError(f"the {key} of column {place + 1}: {error}") from None
    field = given.setdefault("field", place)
    given.setdefault("title", field.replace("_", " ").capitalize() if type(field) is str else "")
    return Column(**given)


def _columns(raw: Any, folder: str) -> tuple[Column, ...]:
    listed = LIST.parse(raw, folder)
    if len(listed) > _MOST_COLUMNS:
        raise ValueError(f"a table has at most {_MOST_COLUMNS} columns")
    return tuple(_column(column, place, folder) for place, column in enumerate(listed))


_SCHEMA = {
    "type": ["string", "object"],
    "properties": {
        key: {"anyOf": [kind.schema, {"type": "string"}]} for key, kind in _KINDS.items()
    },
    "additionalProperties": False,
}
COLUMNS = Kind("list of columns", _columns, {"type": ["array", "null"], "items": _SCHEMA})
