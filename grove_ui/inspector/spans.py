"""Where each value, comment and anchor is in the text of a YAML or JSON file."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import yaml

from grove_ui.document.yaml_reader import Loader

Keys = tuple[str | int, ...]  # the way from a file's top to a value

_COMMENT = re.compile(r"#[^\r\n\x85\u2028\u2029]*")
_LINE = re.compile(r"[^\r\n]*")
_BREAK = re.compile(r"\r\n|\r|\n")
_ANCHOR_OR_TAG = re.compile(r"(?:&[\w-]+|!\S*)\s*")
_JSON_MARK = re.compile(r"[\s,:]*")


class SpanNode(NamedTuple):
    """A value, without its anchor and tag."""

    start: int
    end: int
    entries: "dict[str | int, SpanEntry]"  # as written, so `<<` is among them
    is_block: bool = False  # a YAML container without brackets
    anchored: "SpanNode | None" = None  # what an alias stands for


class SpanEntry(NamedTuple):
    start: int  # of its key, its dash or its anchor
    key_end: int
    node: SpanNode


class Spans:
    def __init__(self, content: str, is_json: bool) -> None:
        self.content = self.bare = content  # the second has spaces in place of comments
        self.comments: dict[int, str] = {}  # each of these is by where it starts
        self.anchors: dict[int, str] = {}
        self.scalars: dict[int, str] = {}
        if is_json:
            self.root = self._json_node(0, json.JSONDecoder())
        else:
            self._scan()
            events = yaml.parse(content, Loader)
            first = next(event for event in events if isinstance(event, yaml.NodeEvent))
            self.root = self._yaml_node(first, events, {})

    def node(self, keys: Keys) -> SpanNode:
        """An alias on the way, or a `<<` merge, leads to where the value is written."""
        node = self.root
        for key in keys:
            node = _entry(node, key).node
        return node

    def line_start(self, at: int) -> int:
        return max(self.content.rfind(mark, 0, at) for mark in "\r\n") + 1

    def line_end(self, at: int) -> int:
        return _past(_LINE, self.content, at)

    def new_line(self, at: int, column: int | None = None) -> str:
        """A line break like those near `at`, and that line's indentation or so many spaces."""
        line = self.line_start(at)
        found = _BREAK.search(self.content, max(0, line - 2))
        text = self.content[line : self.line_end(at)]
        indent = text.removesuffix(text.lstrip(" \t")) if column is None else " " * column
        return (found[0] if found else "\n") + indent

    def _scan(self) -> None:
        content, at = self.content, 0
        token: Any
        for token in yaml.scan(content, Loader):
            start, end = token.start_mark.index, token.end_mark.index
            is_block = getattr(token, "style", None) in ("|", ">")  # its first line may have one
            for found in _COMMENT.finditer(
                content, at, self.line_end(start) if is_block else start
            ):
                self.comments[found.start()] = found[0]
            if isinstance(token, yaml.AnchorToken):
                self.anchors[start] = token.value
            elif isinstance(token, yaml.ScalarToken):
                self.scalars[start] = token.value
            at = max(at, end)
        bare = list(content)
        for start, text in self.comments.items():
            bare[start : start + len(text)] = " " * len(text)
        self.bare = "".join(bare)

    def _yaml_node(
        self, event: Any, events: Iterator[Any], anchors: dict[str, SpanNode]
    ) -> SpanNode:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return SpanNode(start, end, {}, anchored=anchors[str(event.anchor)])
        for _ in filter(None, (event.anchor, event.tag)):
            start = _past(_ANCHOR_OR_TAG, self.bare, start)
        entries: dict[str | int, SpanEntry] = {}
        is_block = isinstance(event, yaml.CollectionStartEvent) and not event.flow_style
        if isinstance(event, yaml.ScalarEvent):
            start = min(start, end)
            if event.style in ("|", ">"):
                end = start + len(self.bare[start:end].rstrip())
        else:
            while not isinstance(first := next(events), yaml.CollectionEndEvent):
                lead, node = first.start_mark.index, self._yaml_node(first, events, anchors)
                if isinstance(event, yaml.MappingStartEvent):
                    name = self.scalars.get((node.anchored or node).start, "")
                    entry = SpanEntry(
                        lead, node.end, self._yaml_node(next(events), events, anchors)
                    )
                    entries[name] = entry
                else:
                    dash = self.bare.rfind("-", 0, lead) if is_block else lead
                    entry = entries[len(entries)] = SpanEntry(dash, lead, node)
                end = entry.node.end
            if not is_block:  # the parser's end for a block takes in the comments that follow
                end = cast(Any, first).end_mark.index
        node = SpanNode(start, end, entries, is_block)
        if event.anchor:
            anchors[event.anchor] = node
        return node

    def _json_node(self, at: int, decoder: json.JSONDecoder) -> SpanNode:
        content = self.content
        start = _past(_JSON_MARK, content, at)
        if content[start] not in "[{":
            return SpanNode(start, decoder.raw_decode(content, start)[1], {})
        entries: dict[str | int, SpanEntry] = {}
        at = start + 1
        while content[at := _past(_JSON_MARK, content, at)] not in "]}":
            name, key_end = (len(entries), at)
            if content[start] == "{":
                name, key_end = decoder.raw_decode(content, at)
            entries[name] = SpanEntry(at, key_end, node := self._json_node(key_end, decoder))
            at = node.end
        return SpanNode(start, at + 1, entries)


def _entry(parent: SpanNode, key: str | int) -> SpanEntry:
    pending = [parent]
    while pending:
        entries = ((node := pending.pop()).anchored or node).entries
        if key in entries:
            return entries[key]
        if merge := entries.get("<<"):
            listed = (merge.node.anchored or merge.node).entries
            pending += (
                [each.node for each in reversed(listed.values())] if 0 in listed else [merge.node]
            )
    raise KeyError(key)


def _past(pattern: re.Pattern[str], content: str, start: int) -> int:
    found = pattern.match(content, start)
    return found.end() if found else start
