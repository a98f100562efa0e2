"""The mistakes in a file as it stands, each with its extent and perhaps a fix."""

import os.path
import re
from difflib import SequenceMatcher
from typing import NamedTuple

from grove_ui.assist.project import Project, ProjectFile
from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError

_SUGGESTED = re.compile(r"did you mean '(.+)'\?$")
# What a suggestion may stand for: a word, a token, a dotted key, or a file's name.
_PIECES = [re.compile(each) for each in (r"[\w-]+", r"\$[\w-]+", r"[\w.-]+", r"""[^/"'()]+""")]
_NAME = re.compile(r"[\w$-]+|.?")


class Finding(NamedTuple):
    start: int
    end: int
    message: str
    is_error: bool  # the file does not load; otherwise it may fail as it runs
    fix: str | None = None  # the text to put from `start` to `end`


def diagnose(project: Project, path: str) -> list[Finding]:
    if project.role(path) is None:
        return []
    file, surroundings = project.file(path), project.surroundings(path)
    unreadable = _syntax_errors(file)
    # What was made of a line that had to be mended is a guess, and so are its mistakes.
    lines = {each.line for each in unreadable}
    found = [_finding(file, each, True) for each in unreadable]
    for problems, is_error in (surroundings.mistakes, True), (surroundings.doubts(), False):
        own = (each for each in problems if each.path == path and each.line not in lines)
        found += (_finding(file, each, is_error) for each in own)
    for link, (_, start, end) in file.links.items():
        reached = project.reach(link) if surroundings.mistakes else {}
        inside = (
            each for each in surroundings.mistakes if each.path in reached and each.path != path
        )
        if first := next(inside, None):
            name = os.path.basename(first.path)  # noqa: PTH119
            found.append(Finding(start, end, f"{name}:{first.line}: {first.message}", True))
    return sorted(dict.fromkeys(found), key=lambda each: each[:3])


def _syntax_errors(file: ProjectFile) -> list[Diagnostic]:
    try:
        if file.tree.is_broken:
            parse(Source(file.path, content=file.text))
    except LayoutError as error:
        return error.diagnostics
    return []


def _finding(file: ProjectFile, problem: Diagnostic, is_error: bool) -> Finding:
    tree = file.tree
    start = tree.offset(problem.line - 1, problem.column - 1)
    node = tree.at(start).node
    if (suggested := _SUGGESTED.search(problem.message)) and node:
        fix, said = suggested[1], problem.message[: suggested.start()]
        if span := _misspelt(file.text, start, node.end, fix, said):
            needs_quotes = fix.startswith("#") and not node.style
            if not needs_quotes or span == (node.start, node.end):
                return Finding(
                    *span, problem.message, is_error, f'"{fix}"' if needs_quotes else fix
                )
    name = _NAME.match(file.text, start)
    end = node.end if node and node.start == start else name.end() if name else start
    return Finding(start, min(end, tree.line_end(start)), problem.message, is_error)


def _misspelt(text: str, start: int, end: int, fix: str, said: str) -> tuple[int, int] | None:
    """Of the pieces of a value that a message quotes, the one that is most like its suggestion."""
    pieces = [
        found
        for pattern in _PIECES
        for found in pattern.finditer(text, start, min(end, start + 2000))
        if found[0] != fix and found[0] in said
    ]
    best = max(pieces, key=lambda each: _likeness(each[0], fix), default=None)
    return best.span() if best and _likeness(best[0], fix) else None


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first.lower(), second.lower()).ratio()
