"""An entry of a file with its comments, and its text as it would stand in another place."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from grove_ui.document.file_style import FileStyle
from grove_ui.document.reading import read_syntax
from grove_ui.document.spelling import in_flow, quoted
from grove_ui.document.syntax import Keys, SyntaxEntry, SyntaxNode, SyntaxTree
from grove_ui.document.yaml_reader import scalar

_BREAK = re.compile(r"\r\n?|\n")
_COLON = re.compile(r"\s*:")


class Splice(NamedTuple):
    """A stretch of a text, and what replaces it."""

    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        pieces += text[done:start], replacement
        done = max(done, end)
    return "".join(pieces) + text[done:]


def retree(tree: SyntaxTree, text: str) -> SyntaxTree:
    """The tree of another text in the same language."""
    return read_syntax(text, ".json" if tree.is_json else ".yaml")


def data_of(node: SyntaxNode, is_json: bool = False) -> Any:
    """What the loader makes of a node."""
    node = node.target or node
    if node.kind == "sequence":
        return [data_of(entry.value, is_json) for entry in node.entries]
    if node.kind != "mapping":
        is_text = node.style or (node.tag or "").endswith(":str")
        return node.value if is_text else json.loads(node.value) if is_json else scalar(node.value)
    data = {each.name: data_of(each.value, is_json) for each in node.entries if not each.is_merge}
    for merged in (data_of(entry.value) for entry in node.entries if entry.is_merge):
        for other in merged if isinstance(merged, list) else [merged]:
            data |= {name: value for name, value in other.items() if name not in data}
    return data


class FileExcerpt:
    """An entry's comments are those inside it, beside it, and on the lines just above it."""

    def __init__(self, tree: SyntaxTree, entry: SyntaxEntry, with_above: bool = True) -> None:
        self._with_above = with_above
        self.tree = tree
        self.entry = entry
        self.node = entry.value
        self.column = tree.column(entry.start)

    @classmethod
    def at(cls, tree: SyntaxTree, keys: Keys, with_above: bool = True) -> FileExcerpt:
        return cls(tree, tree.entry(keys), with_above)

    @classmethod
    def of_item(cls, text: str, style: FileStyle) -> FileExcerpt:
        """From the text of a list of one."""
        return cls.at(read_syntax(text, ".json" if style.is_json else ".yaml"), (0,))

    @property
    def data(self) -> Any:
        return data_of(self.node, self.tree.is_json)

    # Its extent.

    @cached_property
    def has_own_lines(self) -> bool:
        tree, end = self.tree, self.entry.end
        rest = tree.bare[end : tree.line_end(end)]
        return tree.starts_line(self.entry.start) and rest.strip() in ("", ",")

    @cached_property
    def start(self) -> int:
        """Of the comments above it. Those above a file's first key are about the file."""
        tree, entry, start = self.tree, self.entry, self.entry.start
        is_first = entry.key and entry is tree.root.entries[0]
        if is_first or not (self.has_own_lines and self._with_above):
            return start
        while line := tree.line_start(start):
            above = tree.line_start(line - 1) + self.column
            if above >= line or above not in tree.comments or not tree.starts_line(above):
                break
            start = above
        return start

    @cached_property
    def end(self) -> int:
        """Of its last line, or of the comments that are indented under it."""
        tree = self.tree
        if self.entry.parent.is_flow:
            return tree.line_end(self.entry.end) if self.has_own_lines else self.entry.end
        end = tree.line_end(self.entry.end)
        while found := _BREAK.match(tree.text, end):
            column = len(tree.indentation(found.end()))
            if column <= self.column or found.end() + column not in tree.comments:
                break
            end = tree.line_end(found.end())
        return end

    @cached_property
    def head_end(self) -> int:
        """After its colon or dash."""
        entry = self.entry
        if entry.key is None:
            return entry.start + entry.parent.is_block
        found = _COLON.match(self.tree.bare, entry.key.end, self.node.start)
        return found.end() if found else entry.key.end

    @cached_property
    def comments_above(self) -> list[str]:
        return list(self.tree.comments_in(self.start, self.entry.start).values())

    @cached_property
    def is_inline(self) -> bool:
        """Whether it is one line, with no comment and no block in it."""
        tree, node = self.tree, self.node
        is_bare = not tree.comments_in(self.start, self.end)
        return is_bare and not node.is_block and tree.is_one_line(node.start, node.end)

    # Its text elsewhere. Lines are indented as if the entry started in the first column.

    def block_lines(self, head: str, style: FileStyle) -> list[str]:
        """As an entry of a block, after `head`, which is a dash or a key with its colon."""
        tree, node, is_item = self.tree, self.node, head == "-"
        if self.entry.parent.is_flow:
            above, lines, beside = self.flow_lines(style)
            lines[0] = f"{head} {lines[0]}"
            lines[-1] += beside
            return [*above, *lines]
        first, *rest = self._lines(self.head_end, self.end, self.column)
        if node.is_block and is_item != (self.entry.key is None):
            inner = tree.column(node.start) - self.column
            if tree.is_one_line(self.head_end, node.start):
                first, rest = "", [" " * inner + first.lstrip(), *rest]
            wanted = 2 if is_item else style.indent(node.kind == "sequence")
            rest = indented([_dedented(line, inner) for line in rest], " " * wanted)
            if is_item and not tree.text[self.head_end : node.start].strip():
                while not rest[0].strip():
                    del rest[0]
                first = rest.pop(0)[1:]
        return [*self.comments_above, head + first, *rest]

    def flow_lines(self, style: FileStyle, anew: bool = False) -> tuple[list[str], list[str], str]:
        """As a value between brackets: the comments above, its lines and the comment beside."""
        tree, node, entry = self.tree, self.node, self.entry
        beside = tree.comments_in(entry.end, min(self.end, tree.line_end(entry.end)))
        is_verbatim = (node.is_flow or tree.is_json) and not anew
        others = tree.comments_in(self.start, self.end).items()
        stays = range(node.start, node.end) if is_verbatim else range(0)
        above = [text for at, text in others if at not in beside and at not in stays]
        lines = [self._respelt(node, style)]
        if is_verbatim:
            is_listed = entry.parent.is_flow
            column = len(tree.indentation(entry.start)) if is_listed else self.column
            lines = self._lines(node.start, node.end, column)
            lines[0] = _anchor(node) + lines[0]
        return above, lines, "".join(self._spaced(at) + text for at, text in beside.items())

    def _spaced(self, comment: int) -> str:
        before = self.tree.text[self.entry.end : comment]
        return before[len(before.rstrip()) :] or " "

    def _lines(self, start: int, end: int, column: int) -> list[str]:
        first, *rest = _BREAK.split(self.tree.text[start:end])
        return [first, *(_dedented(line, column) for line in rest)]

    def _respelt(self, node: SyntaxNode, style: FileStyle) -> str:
        if node.kind == "alias":
            return f"*{node.value}"
        if node.kind != "scalar":
            entries = [
                (f"{self._respelt(entry.key, style)}: " if entry.key else "")
                + self._respelt(entry.value, style)
                for entry in node.entries
            ]
            return _anchor(node) + style.brackets(node.kind == "sequence", entries)
        text = self.tree.text[node.start : node.end]
        if node.style in ("|", ">") or _BREAK.search(text):
            text = quoted(node.value, style.quote)
        elif not node.style and text != "<<" and isinstance(data_of(node), str):
            text = in_flow(node.value, style.quote)
        return _anchor(node) + (text or "null")

    # Other excerpts.

    def nested(self, name: str | int, style: FileStyle, in_braces: bool = False) -> FileExcerpt:
        """A new list or mapping that holds only this."""
        is_list = isinstance(name, int)
        if style.is_json:
            lines = self.flow_lines(style)[1]
            lines[0] = (
                "" if is_list else style.key(str(name), True) + style.separators[1]
            ) + lines[0]
            if style.json_indent and not in_braces and (self.node.entries or not is_list):
                lines = ["", *indented(lines, style.json_indent), ""]
            return self.of_item(("[[%s]]" if is_list else "[{%s}]") % "\n".join(lines), style)
        if in_braces:
            pair = f"{style.key(str(name), True)}: {self.flow_lines(style)[1][0]}"
            return self.of_item(f"- {style.brackets(False, [pair])}", style)
        lines = self.block_lines("-" if is_list else style.key(str(name), False) + ":", style)
        lines = indented(lines, " " * style.indent(is_list))
        return self.at(read_syntax("\n".join(["key:", *lines, ""]), ".yaml"), ("key",))

    def without_anchors(self, expand: bool) -> FileExcerpt:
        """A copy must not define them again. With `expand`, data takes the place of aliases."""
        tree, splices = self.tree, []
        inside = (node for entry in self.node.walk() for node in (entry.key, entry.value))
        for node in filter(None, (self.node, *inside)):
            if node.anchor:
                start = tree.bare.rindex(f"&{node.anchor}", 0, node.start)
                end = start + len(node.anchor) + 1
                is_last = end == tree.line_end(end)
                splices.append(Splice(start - is_last, end + tree.text.startswith(" ", end)))
            elif expand and node.kind == "alias":
                splices.append(Splice(node.start, node.end, in_flow(data_of(node))))
        if not splices:
            return self
        return self.at(retree(tree, spliced(tree.text, splices)), self.entry.keys)


def indented(lines: list[str], indent: str) -> list[str]:
    return [indent + line if line else line for line in lines]


def _dedented(line: str, column: int) -> str:
    return line[:column].lstrip(" \t") + line[column:]


def _anchor(node: SyntaxNode) -> str:
    return f"&{node.anchor} " if node.anchor else ""
