"""Watches fields of the program's own objects, which change without telling anyone."""

from collections.abc import Callable
from itertools import compress
from operator import is_not
from typing import Any, Protocol

from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import same


class FieldReader(Protocol):
    slot: int  # in the lists of its `PolledFields`
    order: int


class PolledFields:
    """Parallel lists, so that Python visits only the readers whose field holds another object.

    A reader keeps its own places in `owners` and `seen` up to date.
    """

    __slots__ = ("fields", "owners", "read", "readers", "seen")

    def __init__(self, read: Callable[[Any, Any], Any]) -> None:
        self.read = read
        self.readers: list[Any] = []
        self.owners: list[Any] = []
        self.fields: list[str] = []
        self.seen: list[Any] = []

    def add(self, reader: FieldReader, field: str) -> None:
        reader.slot = len(self.readers)
        self.readers.append(reader)
        self.owners.append(None)
        self.fields.append(field)
        self.seen.append(MISSING)

    def remove(self, reader: FieldReader) -> None:
        """The last one takes its slot."""
        self.readers[-1].slot = slot = reader.slot
        for column in (self.readers, self.owners, self.fields, self.seen):
            column[slot] = column[-1]
            column.pop()

    def poll(self, dirty: dict[int, Any]) -> None:
        """Queue each reader whose field has a new value."""
        try:
            values = list(map(self.read, self.owners, self.fields))
            for reader in compress(self.readers, map(is_not, values, self.seen)):
                value, seen = values[reader.slot], self.seen[reader.slot]
                if value != seen or not same(value, seen):
                    dirty[reader.order] = reader
        except Exception:  # evaluating them will say what went wrong, and where
            dirty.update((reader.order, reader) for reader in self.readers)
