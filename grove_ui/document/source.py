"""A file's data, and where in the file each part of it is."""

from __future__ import annotations

import os.path
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grove_ui import limits
from grove_ui.errors import Diagnostic, Position

if TYPE_CHECKING:
    from grove_ui.document.syntax import Keys, SyntaxNode, SyntaxTree

Key = str | int | None
MOST_PROBLEMS = 100  # reported in one run; past that, more help nobody
TOO_DEEP = f"lists and mappings are nested too deeply: the limit is {limits.FILE_DEPTH} levels"
REPEATED = "duplicate key"
FENCE = "this line is a Markdown code fence; remove it, and the one at the other end"
ODD_SPACE = "this is a non-breaking or other special space; replace it with an ordinary one"
TOO_MANY = f"too many values: the limit is {limits.FILE_VALUES:,}, with aliases expanded"


class Source:
    """`data` is plain dicts, lists and scalars; keys are always text. Leave it unchanged.

    A value is named by its container and its key or index: `source.position(mapping, "color")`.
    Positions cost a second parse, so they are only found when first asked for.
    """

    def __init__(self, path: str, data: Any = None, content: str = "", name: str = "") -> None:
        self.path = path
        self.name = name or path  # as messages show it: with layered assets, the real file
        self.folder = os.path.dirname(path)  # noqa: PTH120
        self.data = data
        self.content = content
        self.read_syntax: Callable[[str, str], SyntaxTree] | None = None  # set by the reader
        self.spelling: Callable[[Any, Any], str | None] = lambda container, key: None
        self.typed_keys: dict[tuple[int, str], Any] = {}  # `1:` and `true:`, by mapping and text

    @cached_property
    def syntax(self) -> SyntaxTree:
        if self.read_syntax is None:
            raise ValueError("this is not written in a YAML or JSON file")
        return self.read_syntax(self.content, self.path)

    def node(self, container: object, key: Key = None) -> SyntaxNode | None:
        """Where `container[key]` is written; without such a key, the container."""
        node = self._nodes.get(id(container))
        found = node.get(key) if node and key is not None else None
        return (found.target or found) if found else node

    def keys_to(self, container: object) -> Keys:
        """The way to where a list or mapping of the data is written. Raises ValueError."""
        if (node := self.node(container)) is None:
            raise ValueError("this is not written in the file")
        return node.keys

    @cached_property
    def lines(self) -> list[str]:
        return self.content.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def position(self, container: object = None, key: Key = None) -> Position:
        """Where `container[key]` is; without such a key, where the container is."""
        if id(container) not in self._nodes:
            container = self.data
        return self._start(self.node(container, key))

    def position_in(self, container: object, key: Key, index: int) -> Position:
        """Where one character of the text `container[key]` is."""
        node = self.node(container, key)
        if node is None or node.kind != "scalar":
            return self.position(container, key)
        return self.at(*self.syntax.line_column(self.syntax.inner_offset(node, index)))

    def key_position(self, container: object, key: Key) -> Position:
        node = self.node(container) or self.node(self.data)
        entry = node.find(key) if node and key is not None else None
        return self._start(entry.key) if entry and entry.key else self.position(container, key)

    def error(self, container: object, key: Key, message: str) -> Diagnostic:
        """A mistake in the value `container[key]`."""
        return self.position(container, key).report(message)

    def key_error(self, container: object, key: Key, message: str) -> Diagnostic:
        """A mistake in the key itself."""
        return self.key_position(container, key).report(message)

    def text(self, container: Any, key: str | int) -> Any:
        """`container[key]` as it was typed: "007", not 7. A list or mapping is given unchanged."""
        value = container[key]
        if value is None or isinstance(value, int | float):
            spelling = self.spelling(container, key)
            return plain_text(value) if spelling is None else spelling
        return value

    def at(self, line: int, column: int) -> Position:
        """The position of a line and column that count from 0."""
        return Position(self.name, line + 1, column + 1, self.line(line))

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def at_offset(self, offset: int) -> Position:
        before = self.content[:offset]
        return self.at(before.count("\n"), offset - before.rfind("\n") - 1)

    def _start(self, node: SyntaxNode | None) -> Position:
        return self.at(*self.syntax.line_column(node.start)) if node else self.at(0, 0)

    @cached_property
    def _nodes(self) -> dict[int, SyntaxNode]:
        """The node of each list and mapping in the data, by its id."""
        nodes: dict[int, SyntaxNode] = {}
        pending = [(self.data, self.syntax.root)] if self.read_syntax else []
        while pending:
            value, node = pending.pop()
            if id(value) in nodes or not isinstance(value, dict | list):
                continue
            nodes[id(value)] = node = node.target or node
            for key, child in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(child, dict | list) and (inner := node.get(key)):
                    pending.append((child, inner))
        return nodes


def plain_text(value: float | None) -> str:
    """The usual way to write a scalar."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else repr(value)


def repeated_key(key: str) -> str:
    return f"{REPEATED} '{key[:100]}': it is already set in this mapping; remove one of the two"


def garbled_lines(problems: Iterable[Diagnostic]) -> set[tuple[str, int]]:
    """Where the reader found that the data is not what was meant, so other mistakes follow."""
    return {problem[:2] for problem in problems if not problem.message.startswith(REPEATED)}
