"""What a name stands for, and where one is used."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grove_ui.checking.contents_of import in_words
from grove_ui.checking.field_lookup import FieldLookup
from grove_ui.checking.inferred import UNKNOWN, Inferred
from grove_ui.document.source import Source
from grove_ui.errors import Position


class ValueAt(NamedTuple):
    """A value in a file, as `Source` names one."""

    source: Source
    container: Any
    key: Any

    def position(self, index: int | None = None) -> Position:
        """Of a character of its text, or else of the value."""
        if index is None:
            return self.source.position(self.container, self.key)
        return self.source.position_in(self.container, self.key, index)

    def key_position(self) -> Position:
        return self.source.key_position(self.container, self.key)


class Symbol:
    """A declared name. `value` is what it holds, or for a function what it returns."""

    __slots__ = ("_find", "_lookup", "doc", "kind", "name", "signature", "value")

    def __init__(
        self,
        name: str,
        kind: str,
        value: Inferred = UNKNOWN,
        find: Callable[[], Position | None] | Position | None = None,
        doc: str = "",
        signature: str = "",
        lookup: FieldLookup | None = None,
    ) -> None:
        self.name, self.kind, self.value, self.doc = name, kind, value, doc
        self.signature = signature
        self._find, self._lookup = find, lookup

    @property
    def position(self) -> Position | None:
        return self._find() if callable(self._find) else self._find

    @property
    def detail(self) -> str:
        """Its signature or its type, in words."""
        return self.signature or in_words(self.value)

    def fields(self) -> list["Symbol"]:
        return fields_of(self.value, self._lookup) if self._lookup else []

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


def field_symbol(owner: Inferred, name: str, lookup: FieldLookup) -> Symbol | None:
    if (found := lookup.find(owner, name)) is None:
        return None
    return Symbol(name, "field", found.value, found.member.position, found.member.doc, "", lookup)


def fields_of(owner: Inferred, lookup: FieldLookup) -> list[Symbol]:
    names = filter(str.isidentifier, lookup.names(owner))
    return [symbol for name in names if (symbol := field_symbol(owner, name, lookup))]


class Use(NamedTuple):
    """A name in the text of `container[key]`, from `start` up to `end`."""

    symbol: Symbol
    source: Source
    container: Any
    key: Any
    start: int
    end: int
