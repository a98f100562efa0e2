"""What may be typed next, in an expression or a handler that is not finished."""

import re
from typing import NamedTuple

from grove_ui.checking.symbols import Symbol

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"""{_STRING}|\$?\$\{{|['"()\[\]{{}}:;\n]""")
_CLAUSE = re.compile(r"\bfor\s+([\w\s,()]+?)\s+in\s+(\w+\([^()]*\)|[\w.]+)")


class Completions(NamedTuple):
    """`symbols` may replace the text from `start` up to the caret."""

    start: int
    symbols: list[Symbol]


class HalfTyped(NamedTuple):
    """What the text before a caret is in the middle of."""

    start: int  # of the word, or of the text in quotes
    before: str  # the expression or step up to there
    is_quoted: bool

    @property
    def called(self) -> str:
        """The function whose first argument it is."""
        found = re.search(r"(\w+)\(\s*['\"]?$", self.before[-100:])
        return found[1] if found else ""

    @property
    def owner(self) -> str | None:
        """The expression before a dot, if the word follows one."""
        if not self.before.endswith("."):
            return None
        text = re.sub(_STRING, lambda found: "_" * len(found[0]), self.before[:-1])
        start, depth = len(text), 0
        while start:
            mark = text[start - 1]
            depth += (mark in ")]") - (mark in "([")
            if depth < 0 or not (depth or mark.isalnum() or mark in "_.(["):
                break
            start -= 1
        return self.before[start:-1]


def half_typed(text: str, index: int, is_bare: bool) -> HalfTyped | None:
    """None outside an expression, and in a format."""
    start: int | None = 0 if is_bare else None
    position = depth = 0
    while True:
        pattern = re.compile(r"\$?\$\{") if start is None else _TOKEN
        if (token := pattern.search(text, position, index)) is None:
            break
        mark, position = token[0], token.end()
        if start is None:
            start, depth = (position if mark == "${" else None), 0
        elif mark in ("'", '"'):
            return HalfTyped(position, text[start:position], True)
        elif depth <= 0 and mark in ("}", ":") and not is_bare:
            start = None
        elif depth <= 0 and mark in (";", "\n") and is_bare:
            start = position
        else:
            depth += (mark in ("(", "[", "{")) - (mark in (")", "]", "}"))
    if start is None:
        return None
    word = index
    while word > start and (text[word - 1].isalnum() or text[word - 1] == "_"):
        word -= 1
    return HalfTyped(word, text[start:word], False)


def clauses_in(text: str) -> list[str]:
    """The `x in xs` of comprehensions, whose names are typed before the clause that gives them."""
    return [f"{names} in {source.rstrip('.')}" for names, source in _CLAUSE.findall(text)]
