"""The habits of a file's author, so that what an edit adds looks like what is there."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from grove_ui.document.spelling import in_block, in_flow
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode, SyntaxTree

_WIDTH = 100  # unless the file has longer lines
_SAMPLE = 300  # entries that are looked at


class FileStyle:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._sample = list(islice(tree.walk(), _SAMPLE))
        self.is_json = tree.is_json
        self.newline = found[0] if (found := re.search(r"\r\n?|\n", tree.text)) else "\n"

    @cached_property
    def width(self) -> int:
        return max(_WIDTH, *map(len, self._tree.text.splitlines()), 0)

    @cached_property
    def quote(self) -> str:
        styles = [entry.value.style for entry in self._sample]
        return "'" if styles.count("'") > styles.count('"') else '"'

    @cached_property
    def _padding(self) -> str:
        """Inside braces."""
        tree = self._tree
        braces = (each.parent for each in self._sample if each.parent.style == "{")
        first = next((node for node in braces if tree.is_one_line(node.start, node.end)), None)
        return " " * bool(first and tree.text[first.start + 1] == " ")

    @cached_property
    def separators(self) -> tuple[str, str]:
        """Between entries in brackets, and after a key."""
        first = next((entry for entry in self._sample if entry.key), None)
        if not (self.is_json and first and first.key):
            return ", ", ": "
        colon = self._tree.text[first.key.end : first.value.start]
        return ("," if colon == ":" else ", "), (colon if colon.strip(" ") == ":" else ": ")

    @cached_property
    def json_indent(self) -> str:
        """Empty if the file is on one line."""
        lines = (self._tree.indentation(entry.start) for entry in self._sample)
        return next(filter(None, lines), "")

    def indent(self, is_list: bool) -> int:
        """How far the entries of a block are to the right of its key."""
        column = self._tree.column
        for entry in self._sample:
            if entry.key and entry.value.is_block and (entry.value.kind == "sequence") == is_list:
                return column(entry.value.start) - column(entry.start)
        return self.indent(is_list=False) if is_list else 2

    def key(self, name: str, is_in_flow: bool) -> str:
        if self.is_json:
            return json.dumps(name, ensure_ascii=False)
        return (in_flow if is_in_flow else in_block)(name, self.quote)

    def brackets(self, is_list: bool, entries: list[str]) -> str:
        text = ", ".join(entries)
        return f"[{text}]" if is_list else f"{{{self._padding}{text}{self._padding * bool(text)}}}"

    def as_item(
        self, value: Any, tree: SyntaxTree, parent: SyntaxNode, index: int, is_item: bool
    ) -> str:
        """A list of one value, which is spelt for that place among the entries of `parent`."""
        like = _nearest_mapping(parent.entries, index)
        if self.is_json:
            example = like.value if like else parent
            is_inline = tree.is_one_line(example.start, example.end)
            indent = None if is_inline or not _has_mapping(value) else self.json_indent or None
            comma, colon = self.separators
            options = {"indent": indent, "separators": ("," if indent else comma, colon)}
            return f"[{json.dumps(value, ensure_ascii=False, allow_nan=False, **options)}]"  # type: ignore[arg-type]
        is_flow = like.value.is_flow if like else is_item and self._has_flow_items
        is_flow &= parent.entry is not None or is_item  # the sections of a file are blocks
        room = self.width - (tree.column(parent.start) if parent.is_block else 0)
        return "\n".join(self._lines(None, value, is_flow or parent.is_flow, room))

    @cached_property
    def _has_flow_items(self) -> bool:
        """Whether a mapping in a list, such as a widget with no children, is put in braces."""
        items = [each.value for each in self._sample if not each.key and _is_leaf(each.value)]
        return 2 * sum(node.is_flow for node in items) >= len(items)

    def _lines(self, name: str | None, value: Any, is_flow: bool, room: int) -> Iterator[str]:
        """An entry of a block; an item has no name."""
        head = "-" if name is None else self.key(name, is_in_flow=False) + ":"
        is_list = isinstance(value, list)
        if not (value and isinstance(value, list | dict)):
            yield f"{head} {in_block(value, self.quote)}"
            return
        line = f"{head} {self._in_flow(value)}"
        fits = is_flow and len(line) <= room and not _has_list_of_mappings(value)
        if fits or not _has_mapping(value):
            yield line
            return
        indent = 2 if name is None else self.indent(is_list)
        pairs = value.items() if isinstance(value, dict) else [(None, item) for item in value]
        is_terse = is_list or all(isinstance(v, dict) and len(v) == 1 for _, v in pairs)
        is_flow = is_terse and self._has_flow_items
        lines = [
            each for key, item in pairs for each in self._lines(key, item, is_flow, room - indent)
        ]
        yield f"- {lines.pop(0)}" if name is None else head
        yield from (" " * indent + each for each in lines)

    def _in_flow(self, value: Any) -> str:
        if isinstance(value, list):
            return self.brackets(True, list(map(self._in_flow, value)))
        if isinstance(value, dict):
            pairs = [f"{self._in_flow(key)}: {self._in_flow(item)}" for key, item in value.items()]
            return self.brackets(False, pairs)
        return in_flow(value, self.quote)


def has_mappings_in_braces(tree: SyntaxTree, parent: SyntaxNode) -> bool:
    """Whether most of the short mappings in it are, on one line."""
    leaves = [entry.value for entry in parent.entries if _is_leaf(entry.value)]
    inline = [node for node in leaves if node.is_flow and tree.is_one_line(node.start, node.end)]
    return parent.entry is not None and 2 * len(inline) > len(leaves)


def _nearest_mapping(entries: list[SyntaxEntry], index: int) -> SyntaxEntry | None:
    nearest = [*reversed(entries[:index]), *entries[index:]]
    return next((entry for entry in nearest if _is_leaf(entry.value)), None)


def _is_leaf(node: SyntaxNode) -> bool:
    """A mapping that could as well be in braces as in a block."""
    is_filled = node.kind == "mapping" and bool(node.entries)
    return is_filled and not any(entry.value.is_block for entry in node.entries)


def _has_mapping(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_has_mapping, value)))


def _has_list_of_mappings(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_has_list_of_mappings, value.values()))
    return isinstance(value, list) and _has_mapping(value)
