"""Mistakes in users' files, as values that say where they are."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from logging import Logger

_MOST_SLIPS = 2
_LONG_NAME = 7  # letters; a shorter name with two slips in it is more likely another word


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

    @property
    def suggestion(self) -> str | None:
        """What was probably meant, if the message says."""
        found = re.search(r"; did you mean '(.+)'\?", self.message)
        return found[1] if found else None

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


def with_failures(
    checked: Sequence[Diagnostic], failures: Iterable[Diagnostic]
) -> list[Diagnostic]:
    """A binding that fails because of a mistake that was found adds nothing to it."""
    lines = {each[:2] for each in checked}
    return [*checked, *(each for each in failures if each[:2] not in lines)]


def suggest(word: object, choices: Iterable[str]) -> str:
    """The end of a message that names the choice that was probably meant, if there is one."""
    text = str(word)[:100]
    typed = _words(text)
    letters = "".join(typed)
    near, longer, lacked_by = [], [], set(letters).difference
    for choice in choices:
        if len(lacked_by(choice.casefold())) > _MOST_SLIPS:
            continue  # so a binding that names a wrong icon, of thousands, does not stall a frame
        meant = _words(choice)
        if (slips := _slips_between(typed, meant)) is not None:
            near.append((slips, choice != text, sorted(choice) != sorted(text), choice))
        elif len(letters) > 3 and (
            "".join(meant).startswith(letters) or meant[-len(typed) :] == typed
        ):
            longer.append(choice)  # as for `flex_dir`, or `weight` for `font_weight`
    likely = [min(near)[-1]] if near else longer
    return f"; did you mean '{likely[0]}'?" if len(likely) == 1 else ""


@lru_cache(4096)
def _words(name: str) -> list[str]:
    """The same for snake_case, kebab-case and camelCase."""
    return re.findall(r"[^\s_.$-]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def _slips_between(typed: list[str], meant: list[str]) -> int | None:
    """How many slips of the hand make one name of the other, or None if it takes too many."""
    first, second = "".join(typed), "".join(meant)
    if first == second or sorted(typed) == sorted(meant):
        return int(first != second)
    if abs(len(first) - len(second)) > _MOST_SLIPS or len(first) < 2:
        return None
    # Words that both have say nothing: `menu.quit` is no nearer to `menu.edit` than its end is.
    while len(typed) > 1 < len(meant) and (typed[0] == meant[0] or typed[-1] == meant[-1]):
        rest = slice(1, None) if typed[0] == meant[0] else slice(-1)
        typed, meant = typed[rest], meant[rest]
    first, second = "".join(typed), "".join(meant)
    most = 1 if max(len(first), len(second)) < _LONG_NAME else _MOST_SLIPS
    # People seldom get the first letter wrong: `plot` is not a misspelt `slot`.
    doubt = first[:1] != second[:1] and first[:1] != second[1:2] and first[1:2] != second[:1]
    return next((n + doubt for n in range(1, most + 1 - doubt) if _within(first, second, n)), None)


def _within(first: str, second: str, slips: int) -> bool:
    """A slip adds, drops or changes one letter, or swaps two neighbours."""
    if not slips or first == second or abs(len(first) - len(second)) > slips:
        return first == second
    at = next(n for n in range(len(first) + 1) if first[n : n + 1] != second[n : n + 1])
    first, second = first[at:], second[at:]
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)


def logger() -> "Logger":
    """The toolkit's logger. `logging` is slow to import, so it waits for the first message."""
    import logging

    return logging.getLogger("grove_ui")
