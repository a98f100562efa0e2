"""Works out a table's columns, with their formats and alignment, from some of its rows."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

from grove_ui.authoring import formatted, native, unknown_key, unwrap
from grove_ui.authoring.models import keys_of
from grove_ui.controls.lists.table_columns import MOST_COLUMNS, Column, title_of

MISSING_TEXT = "–"
_SIGNIFICANT = 4  # digits of a usual value
_DECIMALS = range(2, 7)
_LONGEST = 28  # characters that a column makes room for
_LABELS = re.compile(r"(?:^|[_ ])(?:id|index|key|code|zip|seed|port|year)$", re.IGNORECASE)


def fields_in(item: Any) -> Iterable[str | int]:
    """The public names or indices of a record's fields."""
    item = unwrap(item)
    keys = range(len(item)) if isinstance(item, np.ndarray) else keys_of(item) or ()
    return islice((key for key in keys if isinstance(key, str | int)), MOST_COLUMNS + 1)


def _present(values: Iterable[Any]) -> list[Any]:
    return [each for each in map(native, map(unwrap, values)) if each is not None]


class Guess:
    """What is known of one field. More values only ever add digits and room."""

    def __init__(self, field: str | int) -> None:
        self.field = field
        self.kinds: set[type] = set()
        self.example: Any = None
        self.longest = ""
        self._decimals = 0
        self._is_large = self._is_scientific = self._has_time = False

    @property
    def is_numeric(self) -> bool:
        return bool(self.kinds) and all(
            issubclass(kind, Number) and not issubclass(kind, bool | Enum) for kind in self.kinds
        )

    def take(self, values: list[Any]) -> None:
        is_first = not self.kinds
        self.kinds.update(map(type, values))
        self.example = values[0] if values else self.example
        if self.is_numeric:
            self._take_numbers([abs(v) for v in values if v == v and abs(v) != math.inf], is_first)
        self._has_time |= any(isinstance(v, datetime) and v.time() != time() for v in values)
        if self.is_numeric or is_first or self._has_time:
            self.longest = max([self.longest, *map(self._text, values)], key=len)

    def _take_numbers(self, sizes: list[Any], is_first: bool) -> None:
        self._is_large |= max(sizes, default=0) >= 10_000
        if self.kinds.isdisjoint((float, Decimal)):
            return
        sizes = sorted(float(min(size, 1e300)) for size in sizes if size)
        self._is_scientific |= max(sizes, default=0) >= 1e15
        usual = sizes[len(sizes) // 2] if sizes else 1.0
        # Later on, it takes a value that would show hardly a digit.
        is_fresh = is_first or self._decimals == _DECIMALS[0]
        self._is_scientific |= usual < (1e-4 if is_fresh else 1e-5)
        most = _SIGNIFICANT - 1 - math.floor(math.log10(usual))
        enough = (d for d in _DECIMALS if d >= most or all(round(s, d) == s for s in sizes))
        self._decimals = max(self._decimals, next(enough, _DECIMALS[-1]))

    @property
    def format(self) -> str:
        if self.kinds and all(issubclass(kind, datetime) for kind in self.kinds):
            return "%Y-%m-%d %H:%M:%S" if self._has_time else "%Y-%m-%d"
        if not self.is_numeric:
            return ""
        if self._decimals:
            return ".3e" if self._is_scientific else f",.{self._decimals}f"
        return "," if self._is_large and not _LABELS.search(str(self.field)) else ""

    def _text(self, value: Any) -> str:
        try:
            text = value.name if isinstance(value, Enum) else format(value, self.format)
        except Exception:  # the cell will say what is wrong
            return ""
        return text[:_LONGEST].partition("\n")[0]

    def fill(self, column: Column) -> Column:
        """A column that says nothing of how its values look, with that added."""
        missing = MISSING_TEXT if column.missing is None else column.missing
        if not column.is_plain:
            return column._replace(missing=missing)
        align = "end" if self.is_numeric else "start"
        return column._replace(format=self.format, align=align, missing=missing)

    def column(self, room_for: Callable[[str, str], float]) -> Column:
        title = title_of(self.field) or str(self.field)
        least = room_for(title, self.longest)
        is_named = not str(self.field).startswith("_") and len(title) <= 150
        return self.fill(Column(title, self.field, min_width=least, sortable=is_named))


class Survey:
    def __init__(self, read: Callable[[Any, Any], list[Any]]) -> None:
        self._read = read
        self.guesses: dict[Any, Guess] = {}

    def take(
        self,
        rows: Sequence[Any],
        names: Sequence[Any] | None,
        is_afresh: bool,
        skipped: Container[Any],
    ) -> None:
        """Learn from some rows. `names` are their fields, where the data itself lists them.

        Fields that are `skipped` are only read from new data.
        """
        if names is None:
            names = list(dict.fromkeys(name for row in rows for name in fields_in(row)))
            if not (is_afresh and rows):
                names = list(dict.fromkeys([*self.guesses, *names]))
        known = self.guesses if list(self.guesses) == list(names) or not is_afresh else {}
        self.guesses = {name: known.get(name) or Guess(name) for name in names[: MOST_COLUMNS + 1]}
        for name, guess in self.guesses.items() if rows else ():
            if is_afresh or name not in skipped:
                values = _present(self._read(rows, name))
                if is_afresh and values and guess.kinds.isdisjoint(map(type, values)):
                    guess = self.guesses[name] = Guess(name)  # only the name is the same
                guess.take(values)

    def complaint(self, columns: Iterable[Column]) -> str | None:
        """The first of a layout's columns that a frame lacks, or whose format does not suit."""
        for column in columns if 0 < len(self.guesses) <= MOST_COLUMNS else ():
            if (guess := self.guesses.get(column.field)) is None:
                return unknown_key(str(column.field), list(self.guesses), " in the data frame")
            try:
                if guess.is_numeric:
                    formatted(guess.example, column.format)
            except ValueError:
                return f"'{column.format}' is not a format such as .2f or '{{:,.2f}} €'"
        return None
