"""Mistakes in users' files, as values that say where they are."""

from collections.abc import Iterable
from typing import NamedTuple


class Position(NamedTuple):
    """A place in a file. Lines and columns count from 1."""

    path: str
    line: int = 1
    column: int = 1
    source_line: str = ""

    def report(self, message: str) -> "Diagnostic":
        return Diagnostic(self.path, self.line, self.column, message, self.source_line)


class Diagnostic(NamedTuple):
    """One mistake. `message` includes the suggestion."""

    path: str
    line: int
    column: int
    message: str
    source_line: str = ""

    def __str__(self) -> str:
        heading = f"{self.path}:{self.line}:{self.column}: {self.message}"
        if not self.source_line.strip():
            return heading
        start = max(0, self.column - 80)  # a minified file is one very long line
        excerpt = self.source_line[start : start + 120].rstrip().replace("\t", " ")
        return f"{heading}\n    {excerpt}\n    {' ' * (self.column - 1 - start)}^"


class LayoutError(Exception):
    """A layout, theme or other file cannot be used. `diagnostics` lists every reason."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def suggest(word: object, choices: Iterable[str]) -> str:
    """The end of a message that names the nearest choice, or nothing if none is near."""
    import difflib

    nearest = difflib.get_close_matches(str(word)[:100], list(choices), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
