"""Builds a syntax tree from JSON, and supplies whatever a half-typed file lacks."""

import json
import re

from grove_ui import limits
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode, SyntaxTree

_TOKEN = re.compile(r'"(?:[^"\\\r\n]++|\\.?)*+"?|[{}\[\],:]|[^ \t\r\n,:{}\[\]"]+|\Z')
_SIMPLE = re.compile(r'"[^"\\\x00-\x1f]*"')
_LITERAL = re.compile(
    r"true|false|null|NaN|-?(?:Infinity|(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)"
)
_CLOSER = {"{": "}", "[": "]"}


def json_tree(text: str) -> SyntaxTree:
    parser = _JsonParser(text)
    root = parser.value(0, 0)
    while parser.token:
        parser.drop()
    if not parser.repairs:
        return SyntaxTree(text, root, is_json=True)
    pieces: list[str] = []
    done = 0
    for start, end, replacement in sorted(parser.repairs, key=lambda repair: repair[:2]):
        pieces += text[done:start], replacement
        done = end
    return SyntaxTree(text, root, is_json=True, repaired="".join(pieces) + text[done:])


class _JsonParser:
    def __init__(self, text: str) -> None:
        self.repairs: list[tuple[int, int, str]] = []
        self._tokens = _TOKEN.finditer(text)
        self._open: list[str] = []  # the closer of each container that we are in
        self.token, self._start, self._end = "", 0, 0
        self._advance()

    def _advance(self) -> None:
        """The token is empty at the end of the text."""
        self._previous_end = self._end
        found = next(self._tokens, None)
        self.token = found[0] if found else ""
        if found:
            self._start, self._end = found.span()

    def drop(self) -> None:
        self.repairs.append((self._start, self._end, " " * len(self.token)))
        self._advance()

    def _supply(self, text: str, at: int) -> None:
        self.repairs.append((at, at, text))

    def value(self, after: int, depth: int) -> SyntaxNode:
        if self.token in _CLOSER and depth < limits.FILE_DEPTH:
            return self._container(depth + 1)
        if self.token in "{}[],:":
            self._supply("null", after)
            return SyntaxNode("scalar", after, after)
        return self._scalar(is_key=False)

    def _scalar(self, is_key: bool) -> SyntaxNode:
        token = self.token
        node = SyntaxNode("scalar", self._start, self._end, '"' * (token[0] == '"'), token)
        if _SIMPLE.fullmatch(token):
            node.value = token[1:-1]
        elif node.style or is_key or not _LITERAL.fullmatch(token):
            try:
                node.value = json.loads(token if node.style else "")
            except ValueError:
                node.value = token.removeprefix('"').removesuffix('"')
                self.repairs.append((node.start, node.end, json.dumps(node.value)))
        self._advance()
        return node

    def _container(self, depth: int) -> SyntaxNode:
        is_mapping, closer = self.token == "{", _CLOSER[self.token]
        node = SyntaxNode("mapping" if is_mapping else "sequence", self._start, 0, self.token)
        self._open.append(closer)
        self._advance()
        comma = None  # the offset of one that no entry has followed yet
        while self.token and self.token not in self._open:
            is_too_deep = self.token in _CLOSER and depth == limits.FILE_DEPTH
            if self.token == "," and node.entries and comma is None:
                comma = self._start
                self._advance()
            elif is_too_deep or self.token in ("{}[],:" if is_mapping else "}],:"):
                self.drop()
            else:
                if node.entries and comma is None:
                    self._supply(",", node.entries[-1].end)
                self._entry(node, depth)
                comma = None
        if comma is not None:
            self.repairs.append((comma, comma + 1, " "))
        self._open.pop()
        if self.token == closer:
            node.end = self._end
            self._advance()
        else:
            node.end = self._start
            self._supply(closer, node.end)
        return node

    def _entry(self, parent: SyntaxNode, depth: int) -> None:
        start = self._start
        if parent.kind == "sequence":
            SyntaxEntry(parent, start, None, self.value(start, depth))
            return
        key = self._scalar(is_key=True)
        if self.token == ":":
            self._advance()
            SyntaxEntry(parent, start, key, self.value(self._previous_end, depth))
        else:
            self._supply(": null", key.end)
            SyntaxEntry(parent, start, key, SyntaxNode("scalar", key.end, key.end))
