"""Where a file declares or uses a component, an id, a token, a class or an animation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grove_ui.assist.grammar import STYLED, Role, parts, scalars
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode, SyntaxTree
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.tokens import NAME as TOKEN
from grove_ui.templates.keywords import NEIGHBOURS

ANIMATION_KEYS = frozenset(["animation", "enter", "exit"])
_PROSE_KEYS = frozenset(["text", "title", "tooltip", "placeholder", "aria_label", "label", "doc"])
# The first branch passes over what only looks like a name, as in `:nth-child(odd)`.
_SELECTOR_PIECE = re.compile(r":(?:state|nth-[\w-]+)\([^)]*\)|(::|[.#:]?)([\w-]+)")
_KIND_BY_MARK = {"": "type", ".": "class", "#": "id"}
_DECLARED_BY_KEYS = {"components": "type", "tokens": "token", "animations": "animation"}
_QUOTED = re.compile(r"""(["'])([\w\s-]*)\1""")
_WORD = re.compile(r"[\w-]+")


class Mention(NamedTuple):
    kind: str  # "type", "id", "token", "class" or "animation"
    name: str
    start: int
    end: int
    declares: bool  # a class is declared by each selector that has it
    entry: SyntaxEntry  # in whose key or value it is


def find_mentions(tree: SyntaxTree, top: Role, near: int | None = None) -> list[Mention]:
    """All of them, or only those in the entries that hold an offset."""
    finder = _MentionFinder(tree)
    for role, node in parts(tree.root, top, near):
        for entry in node.entries:
            if near is None or entry.start <= near <= entry.end:
                finder.read(role, entry)
    return finder.found


class _MentionFinder:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self.found: list[Mention] = []

    def read(self, role: Role, entry: SyntaxEntry) -> None:
        name, key, value = entry.name, entry.key, entry.value
        if key is None or entry.is_merge:
            return
        if kind := _DECLARED_BY_KEYS.get(role):
            self._add(kind, key, 0, len(key.value), entry, declares=True)
        if role == "sheet" and not key.value.startswith("@"):
            for piece in _SELECTOR_PIECE.finditer(key.value):
                if kind := _KIND_BY_MARK.get(piece[1]):
                    self._add(kind, key, *piece.span(2), entry, declares=kind == "class")
        elif role == "widget" and (name in ("type", "id") or name in NEIGHBOURS):
            if value.kind == "scalar" and value.value and "${" not in value.value:
                kind = "type" if name == "type" else "id"
                self._add(kind, value, 0, len(value.value), entry, declares=name == "id")
        elif role == "widget" and name == "class":
            self._words("class", entry)
        elif role in (*STYLED, "tokens", "state", "props") and name != "children":
            if role in STYLED and name in ANIMATION_KEYS:
                self._words("animation", entry)
            self._tokens(entry, role == "tokens" or (role in STYLED and name in PROPERTIES))

    def _words(self, kind: str, entry: SyntaxEntry) -> None:
        for node in scalars(entry.value):
            for start, end in _literal_spans(node.value):
                for word in _WORD.finditer(node.value, start, end):
                    self._add(kind, node, *word.span(), entry)

    def _tokens(self, entry: SyntaxEntry, is_style: bool) -> None:
        if not entry.value.entries and "$" not in entry.value.value:
            return
        for node in scalars(entry.value):
            text = node.value
            for found in TOKEN.finditer(text):
                # Elsewhere `$name` may be mere text, unless it is a whole value, a whole string in
                # an expression, or the value of a tag such as [color=$name].
                around = text[found.start() - 1 : found.start()] + text[found.end() :][:1]
                is_prose = node.entry is not None and node.entry.name in _PROSE_KEYS
                if is_style or around == "=]" or (around in ("", "''", '""') and not is_prose):
                    self._add("token", node, *found.span(1), entry)

    def _add(
        self,
        kind: str,
        node: SyntaxNode,
        first: int,
        last: int,
        entry: SyntaxEntry,
        declares: bool = False,
    ) -> None:
        start, end = span_inside(self._tree, node, first, last)
        self.found.append(Mention(kind, node.value[first:last], start, end, declares, entry))


def span_inside(tree: SyntaxTree, node: SyntaxNode, first: int, last: int) -> tuple[int, int]:
    """Where `node.value[first:last]` is written."""
    if not node.style and node.end - node.start == len(node.value):  # as most are
        return node.start + first, node.start + last
    start = tree.inner_offset(node, first)
    # A character may be written as several, and a line break may follow it.
    end = tree.inner_offset(node, last)
    return start, start + len(tree.text[start:end].rstrip())


def _literal_spans(text: str) -> Iterator[tuple[int, int]]:
    """What lies outside `${}`, and the plain strings inside."""
    start = 0
    for expression in re.finditer(r"\$\{[^}]*\}?", text):
        yield start, expression.start()
        yield from (each.span(2) for each in _QUOTED.finditer(text, *expression.span()))
        start = expression.end()
    yield start, len(text)
