"""What one pass over a layout has found, and where in an expression it is."""

import ast
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grove_ui.checking.inferred import Inferred
from grove_ui.checking.symbols import Symbol, Use, ValueAt
from grove_ui.errors import Diagnostic


@lru_cache(8192)
def names_read(tree: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


class InScope(NamedTuple):
    symbol: Symbol
    value: Inferred  # here; each use of a component may give its props other values


class Setting(NamedTuple):
    """All that an expression's meaning rests on, other than the screen's state."""

    names: Mapping[str, InScope]
    tested: frozenset[str] = frozenset()  # the names that the conditions around it read
    is_guarded: bool = False  # there is such a condition, or its screen is not open yet
    is_whole: bool = True  # no names are in scope but these and the state's
    component: str = ""  # that it lies in
    caller: ValueAt | None = None  # the use of that component

    def under(self, condition: ast.AST) -> "Setting":
        return self._replace(tested=self.tested | names_read(condition), is_guarded=True)

    def adding(self, names: Mapping[str, InScope]) -> "Setting":
        return self._replace(names={**self.names, **names})


class Snippet(NamedTuple):
    """The text of a value, and the index in it at which a parsed piece starts."""

    spot: ValueAt
    text: str
    start: int = 0
    has_lines: bool = False  # as a handler may

    def index_of(self, node: ast.expr, word: str = "") -> int:
        """Where a node starts; or where `word` does, which for a field is at the node's end."""
        start = self.start
        for _ in range(node.lineno - 1 if self.has_lines else 0):
            start = self.text.find("\n", start) + 1
        is_field = word and isinstance(node, ast.Attribute)
        column = (node.end_col_offset or 0) - len(word.encode()) if is_field else node.col_offset
        if not self.text.isascii():  # Python counts the bytes of UTF-8
            before = self.text[max(start, 0) :].encode(errors="replace")[: column + min(start, 0)]
            column = len(before.decode(errors="ignore")) - min(start, 0)
        index = max(start + column, 0)
        found = self.text.find(word, index)  # past a quote; and columns in f-strings are unsound
        return found if found >= 0 else max(self.text.find(word), 0)


class Unresolved(NamedTuple):
    """A name that can only be judged once all the others have been seen."""

    kind: str  # "name", "function" or "action"
    name: str
    spot: ValueAt
    start: int
    setting: Setting


@dataclass
class Findings:
    # Each by its place, since a component is visited once for each kind of use.
    uses: dict[Hashable, Use] = field(default_factory=dict)
    problems: dict[Hashable, tuple[ValueAt, int | None, str]] = field(default_factory=dict)
    unresolved: dict[Hashable, Unresolved] = field(default_factory=dict)
    assigned: dict[Hashable, list[Inferred]] = field(default_factory=dict)  # by what is assigned
    optional: set[str] = field(default_factory=set)  # the fields that the layout tests for
    screens: dict[str, None] = field(default_factory=dict)  # pushed, by their paths

    def use(self, symbol: Symbol, spot: ValueAt, index: int) -> None:
        use = Use(symbol, *spot, index, index + len(symbol.name))
        self.uses.setdefault(_place(spot, index), use)

    def report(self, spot: ValueAt, index: int | None, message: str) -> None:
        self.problems.setdefault(_place(spot, index), (spot, index, message))

    def defer(self, unresolved: Unresolved) -> None:
        self.unresolved.setdefault(_place(unresolved.spot, unresolved.start), unresolved)

    def diagnostics(self) -> list[Diagnostic]:
        found = (spot.position(at).report(text) for spot, at, text in self.problems.values())
        return sorted(set(found))


def _place(spot: ValueAt, index: int | None) -> Hashable:
    return id(spot.container), spot.key, index
