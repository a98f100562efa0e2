"""Builds a syntax tree from the events of the parser that the loader uses, so the two agree."""

import re
from collections.abc import Callable
from typing import Any, cast

from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from grove_ui import limits
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode, SyntaxTree
from grove_ui.document.yaml_reader import Loader
from grove_ui.document.yaml_repair import YamlRepair

_ENDS = (MappingEndEvent, SequenceEndEvent)
_GAP = r"(?:\s|#[^\r\n]*+)*+"
_BEFORE_DASH = re.compile(_GAP)
_ANCHOR_AND_TAG = re.compile(rf"(?:{_GAP}(?:&[\w-]+|!<[^>]*>|![^\s,\]}}]*)){{1,2}}({_GAP})")
_COLON = re.compile(rf"(?:{_GAP}:)?")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]*")


def yaml_tree(text: str) -> SyntaxTree:
    repair = YamlRepair(text)
    root = _build(repair.text)
    if repair.text == text:
        return SyntaxTree(text, root, is_json=False)
    nodes = [root]
    for entry in root.walk():
        entry.start = repair.original(entry.start)
        nodes += (entry.key, entry.value) if entry.key else (entry.value,)
    for node in nodes:
        node.start, node.end = repair.original(node.start), repair.original(node.end)
        if node.style == "'" and not text.startswith("'", node.start):
            node.style = ""  # the quotes are a repair
    return SyntaxTree(text, root, is_json=False, repaired=repair.text)


def _build(text: str) -> SyntaxNode:
    skipped = len(text) - len(text.lstrip("\ufeff"))  # libyaml would not count a byte order mark
    next_event: Callable[[], Any] = Loader(text[skipped:]).get_event
    anchors: dict[str, SyntaxNode] = {}

    def node_of(event: Any, depth: int) -> SyntaxNode:
        kind = event.__class__
        start, end = event.start_mark.index + skipped, event.end_mark.index + skipped
        if kind is ScalarEvent and not (event.style or event.anchor or event.tag):
            return SyntaxNode("scalar", start, end, "", event.value)
        if kind is AliasEvent:
            node = SyntaxNode("alias", start, end, "", event.anchor)
            node.target = anchors.get(event.anchor)
            return node
        if (event.anchor or event.tag) and (found := _ANCHOR_AND_TAG.match(text, start)):
            start = min(found.end(), end)
        if kind is ScalarEvent:
            node = SyntaxNode("scalar", start, end, event.style or "", event.value)
            if node.style in ("|", ">"):  # the parser's end takes in the blank lines that follow
                filled = len(text[start:end].rstrip(" \t\r\n")) if event.value.strip() else 0
                node.end = start + filled if filled else _past(_BLOCK_HEADER, text, start)
        elif kind is MappingStartEvent:
            node = SyntaxNode("mapping", start, end, "{" if event.flow_style else "")
            fill(node, depth + 1)
        else:
            node = SyntaxNode("sequence", start, end, "[" if event.flow_style else "")
            fill(node, depth + 1)
        node.tag = event.tag
        if event.anchor:
            node.anchor, anchors[event.anchor] = event.anchor, node
        return node

    def fill(node: SyntaxNode, depth: int) -> None:
        if depth > limits.FILE_DEPTH:
            skip_container()
            return
        end, is_mapping = node.start, node.kind == "mapping"
        while (event := next_event()).__class__ not in _ENDS:
            start, key = event.start_mark.index + skipped, None
            if is_mapping:
                key, event = node_of(event, depth), next_event()
            elif not node.style:
                start = _past(_BEFORE_DASH, text, end)
            value = node_of(event, depth)
            if key and value.start == value.end and not (value.anchor or value.tag):
                value.start = value.end = _past(_COLON, text, key.end)
            SyntaxEntry(node, start, key, value)
            end = value.end
        # The parser's end for a block takes in the comments that follow.
        node.end = cast(Any, event).end_mark.index + skipped if node.style else end

    def skip_container() -> None:
        depth = 1
        while depth:
            name = type(next_event()).__name__
            depth += name.endswith("StartEvent") - name.endswith("EndEvent")

    next_event()
    if not isinstance(next_event(), DocumentStartEvent):
        return SyntaxNode("scalar", len(text), len(text))
    return node_of(next_event(), 0)


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
