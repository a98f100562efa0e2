"""Cells as text on the clipboard, in the form that spreadsheets read and write."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from typing import Any

from grove_ui import kinds
from grove_ui.authoring import native, unwrap
from grove_ui.authoring.models import is_data

# A spreadsheet runs what starts with one of these, so such text gets an apostrophe before it. Text
# that has apostrophes there already gets one too, so that exactly one can be taken off again.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_NEEDS_QUOTES = re.compile(r'["\t\r\n\ufeff]')
# A quote that does not end its cell, as in `"Big" Tom`, is only a character.
_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|([^\t\r\n]*))(\t|\r\n|\n|\r|\Z)')


def text_of(value: Any) -> str:
    """A value in full, as it is typed. What a layout may not show is blank, as its cell is."""
    value = native(unwrap(value))
    if type(value) in (str, int, float):
        return str(value)
    if isinstance(value, Enum):
        return str(value.name)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    try:
        return kinds.TEXT.parse(value, "") if is_data(value) else ""
    except ValueError:  # its text lists a private field
        return ""


def _cell(value: Any) -> str:
    value, text = native(unwrap(value)), text_of(value)
    is_number = type(value) is int or (isinstance(value, float | Decimal) and math.isfinite(value))
    if value is None or is_number:
        return text
    text = f"'{text}" if _FORMULA.match(text) else text
    is_quoted = not text or _NEEDS_QUOTES.search(text)
    return '"{}"'.format(text.replace('"', '""')) if is_quoted else text


def write_cells(rows: Iterable[Iterable[Any]]) -> str:
    """Null is an empty cell, and an empty text is `""`. One cell alone has no line break."""
    lines = ["\t".join(map(_cell, row)) for row in rows]
    is_alone = len(lines) == 1 and lines[0] and "\t" not in lines[0]
    return lines[0] if is_alone else "".join(f"{line}\r\n" for line in lines)


def read_cells(text: str, most: int) -> list[list[str | None]]:
    """Rows of texts, with None for an empty cell. It stops once there are more than `most`."""
    rows: list[list[str | None]] = []
    text, row, at = text.removeprefix("\ufeff"), list[str | None](), 0
    while (at < len(text) or row) and most >= 0:
        found = _CELL.match(text, at)
        assert found is not None
        quoted, plain, end = found.groups()
        cell = plain or None if quoted is None else quoted.replace('""', '"')
        row.append(cell[1:] if cell and cell[0] == "'" and _FORMULA.match(cell, 1) else cell)
        at, most = found.end(), most - 1
        if end != "\t" or most < 0:
            rows.append(row)
            row = []
    return rows
