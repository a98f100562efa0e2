"""Joins two versions of a text that were each made from a third, line by line."""

from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple


class _Hunk(NamedTuple):
    """`lines` take the place of some lines of the base."""

    start: int
    end: int
    lines: tuple[str, ...]

    @property
    def is_in_place(self) -> bool:
        return len(self.lines) == self.end - self.start


def merged(base: str, ours: str, theirs: str) -> str | None:
    """None if both have changed the same lines, or if it is not clear which change comes first."""
    if theirs in (base, ours):
        return ours
    lines = base.splitlines(keepends=True)
    hunks = sorted({*_hunks(lines, ours), *_hunks(lines, theirs)})
    for first, second in pairwise(hunks):
        # A key that is added at the end of a widget that the other side removes would go astray.
        may_touch = first.is_in_place or second.is_in_place
        if second.start < first.end + (not may_touch):
            return None
    for start, end, new in reversed(hunks):
        lines[start:end] = new
    return "".join(lines)


def _hunks(old: list[str], text: str) -> list[_Hunk]:
    new = text.splitlines(keepends=True)
    # The common ends are left out, since the matcher is slow on many like lines.
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    return [
        _Hunk(head + start, head + end, tuple(new[first:last]))
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _common(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
