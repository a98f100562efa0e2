"""The syntax tree of a YAML or JSON file: where each key, value and comment is in its text.

Offsets count characters, and an end is the offset after the last one. Lines and columns count
from 0. `reading.read_syntax` makes a tree of any text, however broken.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

Keys = tuple[str | int, ...]  # the way from a file's top to a value
NodeKind = Literal["mapping", "sequence", "scalar", "alias"]

MERGE = "<<"
_NO_ENTRIES: list[SyntaxEntry] = []  # shared, to spare the garbage collector
_COMMENT = re.compile(r"#[^\r\n\x85\u2028\u2029]*")
_BLANKS = " \t\r\n\x85\u2028\u2029"
# What spells one character of a scalar. Group 1 is white space, which line folding may drop.
_UNQUOTED_CHARACTER = re.compile(rf"([{_BLANKS}])|.")
_CHARACTER = {
    "'": re.compile(rf"([{_BLANKS}])|''|."),
    '"': re.compile(
        rf"(\\?[{_BLANKS}]|\\[nrtNLP]|\\(?:x|u00|U0{{6}})(?:20|85|0[9aAdD])|\\u202[89])"
        r"|\\u[dD][89abAB]..\\u....|\\(?:x..|u....|U.{8}|.)|."
    ),
}


class SyntaxNode:
    """A value. Its span has its quotes or brackets, but not its anchor or tag.

    `style` is its first character if that is one of `' " | > { [`, and otherwise empty. `value`
    is a scalar's text, with escapes resolved, or the name in an alias.
    """

    __slots__ = (
        "_by_name",
        "anchor",
        "end",
        "entries",
        "entry",
        "kind",
        "start",
        "style",
        "tag",
        "target",
        "value",
    )

    def __init__(
        self, kind: NodeKind, start: int, end: int, style: str = "", value: str = ""
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.style = style
        self.value = value
        # As written, so `<<` and repeated keys are among them.
        self.entries: list[SyntaxEntry] = _NO_ENTRIES if kind == "scalar" else []
        self.entry: SyntaxEntry | None = None  # whose value this is
        self.anchor: str | None = None
        self.tag: str | None = None
        self.target: SyntaxNode | None = None  # what an alias stands for
        self._by_name: dict[str | int, SyntaxEntry] | None = None

    @property
    def keys(self) -> Keys:
        return self.entry.keys if self.entry else ()

    @property
    def is_flow(self) -> bool:
        """Whether it is a list or mapping in brackets."""
        return self.style in ("[", "{")

    @property
    def is_block(self) -> bool:
        """Whether it is a list or mapping without brackets."""
        return bool(self.entries) and not self.style

    @property
    def is_missing(self) -> bool:
        """Whether nothing is written, as after a key alone."""
        return self.start == self.end

    def find(self, name: str | int) -> SyntaxEntry | None:
        """An alias, or a `<<` merge, leads to where the entry is written."""
        pending, seen = [self], set()
        while pending:
            node = pending.pop()
            node = node.target or node
            if node in seen:
                continue
            seen.add(node)
            if isinstance(name, int):
                is_there = node.kind == "sequence" and 0 <= name < len(node.entries)
                return node.entries[name] if is_there else None
            if node._by_name is None:
                node._by_name = {entry.name: entry for entry in node.entries}
            if name in node._by_name:
                return node._by_name[name]
            if MERGE in node._by_name:
                for entry in (each for each in reversed(node.entries) if each.is_merge):
                    merged = entry.value.target or entry.value
                    listed = [item.value for item in reversed(merged.entries)]
                    pending += listed if merged.kind == "sequence" else [merged]
        return None

    def get(self, name: str | int) -> SyntaxNode | None:
        entry = self.find(name)
        return entry.value if entry else None

    def holds(self, other: SyntaxNode) -> bool:
        """Whether `other` is this node, or is written inside it."""
        while other is not self and other.entry:
            other = other.entry.parent
        return other is self

    def walk(self) -> Iterator[SyntaxEntry]:
        """Every entry inside, in the order of the text."""
        pending = self.entries[::-1]
        while pending:
            yield (entry := pending.pop())
            pending += entry.value.entries[::-1]


class SyntaxEntry:
    """A key with its value, or an item of a list. It starts at its key, dash or anchor."""

    __slots__ = ("key", "name", "parent", "start", "value")

    def __init__(
        self, parent: SyntaxNode, start: int, key: SyntaxNode | None, value: SyntaxNode
    ) -> None:
        self.name: str | int = (key.target or key).value if key else len(parent.entries)
        self.parent = parent
        self.start = start
        self.key = key
        self.value = value
        value.entry = self
        parent.entries.append(self)

    @property
    def end(self) -> int:
        return self.value.end

    @property
    def index(self) -> int:
        return self.parent.entries.index(self) if isinstance(self.name, str) else self.name

    @property
    def is_merge(self) -> bool:
        return self.name == MERGE and self.key is not None and not self.key.style

    @property
    def keys(self) -> Keys:
        names = [self.name]
        entry = self
        while outer := entry.parent.entry:
            names.append((entry := outer).name)
        return tuple(reversed(names))


class SyntaxCursor(NamedTuple):
    """What is at an offset, or would be if it were typed there."""

    role: Literal["key", "value", "comment"]
    keys: Keys  # of the value; for a key, of its mapping, which may not be written yet
    container: SyntaxNode | None
    node: SyntaxNode | None = None  # the scalar there
    prefix: str = ""  # its text before the offset
    may_be_key: bool = False  # a colon after this value would make it a key of a new mapping


class SyntaxTree:
    def __init__(
        self, text: str, root: SyntaxNode, is_json: bool, repaired: str | None = None
    ) -> None:
        self.text = text
        self.root = root
        self.is_json = is_json
        self.is_broken = repaired is not None
        self.repaired = text if repaired is None else repaired  # valid, and on the same lines

    def entry(self, keys: Keys) -> SyntaxEntry:
        """Raises KeyError."""
        entry = self.node(keys[:-1]).find(keys[-1]) if keys else None
        if entry is None:
            raise KeyError(keys)
        return entry

    def node(self, keys: Keys) -> SyntaxNode:
        """Raises KeyError."""
        return self.entry(keys).value if keys else self.root

    def walk(self) -> Iterator[SyntaxEntry]:
        return self.root.walk()

    # Lines.

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.text))]

    def line_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset) - 1
        return line, offset - self._line_starts[line]

    def offset(self, line: int, column: int) -> int:
        """A place past the end of its line, or of the text, is taken as that end."""
        if line >= len(self._line_starts):
            return len(self.text)
        start = self._line_starts[line]
        return min(start + column, self.line_end(start))

    def column(self, offset: int) -> int:
        return self.line_column(offset)[1]

    def line_start(self, offset: int) -> int:
        return offset - self.column(offset)

    def line_end(self, offset: int) -> int:
        following = bisect_right(self._line_starts, offset)
        if following == len(self._line_starts):
            return len(self.text)
        end = self._line_starts[following]
        return end - 1 - self.text.endswith("\r\n", 0, end)

    def starts_line(self, offset: int) -> bool:
        """Whether only indentation comes before it."""
        return not self.text[self.line_start(offset) : offset].strip(" \t")

    def indentation(self, offset: int) -> str:
        line = self.text[self.line_start(offset) : self.line_end(offset)]
        return line.removesuffix(line.lstrip(" \t"))

    def is_one_line(self, start: int, end: int) -> bool:
        return end <= self.line_end(start)

    # Comments.

    def comments_in(self, start: int, end: int) -> dict[int, str]:
        if "#" not in self.text[start:end]:
            return {}
        return {offset: text for offset, text in self.comments.items() if start <= offset < end}

    @cached_property
    def comments(self) -> dict[int, str]:
        """Each, from its `#`, by where it starts."""
        if self.is_json or "#" not in self.text:
            return {}
        nodes = [self.root, *(node for each in self.walk() for node in (each.key, each.value))]
        gaps, start = [], 0
        for node in nodes:
            if node and node.kind == "scalar":
                is_block = node.style in ("|", ">")  # its first line may have a comment
                gaps.append((start, self.line_end(node.start) if is_block else node.start))
                start = max(node.end, gaps[-1][1])
        gaps.append((start, len(self.text)))
        return {
            each.start(): each[0] for gap in gaps for each in _COMMENT.finditer(self.text, *gap)
        }

    @cached_property
    def bare(self) -> str:
        """The text, with spaces in place of its comments."""
        pieces: list[str] = []
        start = 0
        for offset, comment in self.comments.items():
            pieces += self.text[start:offset], " " * len(comment)
            start = offset + len(comment)
        return "".join(pieces) + self.text[start:]

    # Inside a scalar.

    def inner_offset(self, node: SyntaxNode, index: int) -> int:
        """Where `node.value[index]` is written. The index may be the length, for the end."""
        offsets = self._inner_offsets(node)
        return offsets[min(index, len(offsets) - 1)]

    def inner_index(self, node: SyntaxNode, offset: int) -> int:
        """How many characters of `node.value` are written before an offset."""
        return min(bisect_left(self._inner_offsets(node), offset), len(node.value))

    def _inner_offsets(self, node: SyntaxNode) -> list[int]:
        at = node.start + bool(node.style or node.kind == "alias")
        if node.style in ("|", ">"):
            at = self.line_end(at)
        spellings = _CHARACTER.get(node.style, _UNQUOTED_CHARACTER).finditer(
            self.text, at, node.end
        )
        offsets, spelling = [], next(spellings, None)
        for character in node.value:
            is_blank = character in _BLANKS
            while spelling and spelling[1] and not is_blank:
                spelling = next(spellings, None)
            offsets.append(spelling.start() if spelling else at)
            if spelling and bool(spelling[1]) == is_blank:
                at, spelling = spelling.end(), next(spellings, None)
        return [*offsets, at]

    # The cursor.

    def at(self, offset: int) -> SyntaxCursor:
        path = self._entries_before(offset)
        last = path[-1] if path else None
        node, container = (last.value, last.parent) if last else (self.root, None)
        if self.comments_in(self.line_start(offset), offset):
            return SyntaxCursor("comment", node.keys, container)
        if last and last.key and offset <= last.key.end:
            prefix = self._prefix(last.key, offset)
            return SyntaxCursor("key", last.parent.keys, container, last.key, prefix)
        is_word = node.kind in ("scalar", "alias") and not node.is_missing
        if is_word and node.start <= offset <= node.end:
            prefix = self._prefix(node, offset)
            return SyntaxCursor("value", node.keys, container, node, prefix, self._may_be_key(node))
        for inner in reversed([self.root, *(entry.value for entry in path)]):
            if inner.is_flow and inner.start < offset < inner.end + self._is_unclosed(inner):
                return self._in_brackets(inner, offset)
        if last and max(last.start, node.end * (node.end <= offset)) >= self.line_start(offset):
            is_new_item = last.key is None and node.is_missing
            return SyntaxCursor("value", node.keys, container, may_be_key=is_new_item)
        return self._by_indentation(path, offset)

    def _entries_before(self, offset: int) -> list[SyntaxEntry]:
        """At each depth, the last entry that starts no later."""
        path, node = [], self.root
        while count := bisect_right(node.entries, offset, key=lambda entry: entry.start):
            path.append(node.entries[count - 1])
            node = path[-1].value
        return path

    def _is_unclosed(self, node: SyntaxNode) -> bool:
        is_childs = bool(node.entries) and node.entries[-1].end == node.end
        return is_childs or self.text[node.end - 1] != ("]" if node.style == "[" else "}")

    def _prefix(self, node: SyntaxNode, offset: int) -> str:
        return node.value[: self.inner_index(node, offset)]

    def _may_be_key(self, node: SyntaxNode) -> bool:
        entry = node.entry
        if self.is_json or node.style or node.kind == "alias" or (entry and entry.parent.is_flow):
            return False
        return entry is None or entry.key is None or self.starts_line(node.start)

    def _in_brackets(self, node: SyntaxNode, offset: int) -> SyntaxCursor:
        before = [entry for entry in node.entries if entry.start <= offset]
        if before and "," not in self.bare[before[-1].end : offset]:
            key = before[-1].key
            if key is None or ":" in self.bare[key.end : offset]:
                return SyntaxCursor("value", before[-1].keys, node)
        return self._new_entry(node, len(before))

    def _by_indentation(self, path: list[SyntaxEntry], offset: int) -> SyntaxCursor:
        """On a line with nothing before the offset, or nothing that could be read."""
        typed = self.text[self.line_start(offset) : offset]
        column = len(typed) - len(typed.lstrip())
        outer = (entry.value for entry in reversed(path) if self.column(entry.start) < column)
        node = next((each for each in outer if each.is_block or each.is_missing), self.root)
        count = sum(entry.start <= offset for entry in node.entries)
        return self._new_entry(node, count)._replace(prefix=typed.lstrip())

    def _new_entry(self, node: SyntaxNode, count: int) -> SyntaxCursor:
        if node.kind == "sequence":
            return SyntaxCursor("value", (*node.keys, count), node)
        return SyntaxCursor("key", node.keys, node if node.kind == "mapping" else None)
