"""Edits the data of a YAML or JSON file by the smallest changes to its text.

The lines of each change are read back, and it is taken only if they say what was meant.
"""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise, product, takewhile
from typing import Any, NamedTuple

from grove_ui.document.excerpts import FileExcerpt, Splice, data_of, indented, retree, spliced
from grove_ui.document.file_style import FileStyle, has_mappings_in_braces
from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.document.splicing import Splicer, Splices
from grove_ui.document.syntax import Keys, SyntaxEntry, SyntaxNode, SyntaxTree
from grove_ui.errors import LayoutError

_ALIAS = re.compile(r"\*(?<![^\s\[{,]\*)\w")
_BLOCK_TEXT = re.compile(r"[|>][-+0-9]*(?:[ \t]+#|[ \t]*(?:[\r\n]|$))")
# People write these first, in this order, and those last.
_FIRST_KEYS = (
    *("$schema", "version", "theme", "extends", "import", "tokens"),
    *("type", "id", "class", "slot"),
)
_LAST_KEYS = ("children", "root")


class EditError(ValueError):
    """An edit was refused, and nothing was changed."""


class _EntryChange(NamedTuple):
    """`parent.entries[start:stop]` become `added`. Any of `ways` may do that to the text."""

    parent: SyntaxNode
    start: int
    stop: int
    added: list[tuple[str | None, Any]]
    ways: Iterable[Splices]


class _EditedLines(NamedTuple):
    """The lines of a node, and the changes to make in them."""

    node: SyntaxNode
    start: int
    end: int
    splices: Splices


class FileDraft:
    """A file's text under edit. A method that raises `EditError` leaves it as it was.

    Keys that lead through an alias or a `<<` merge edit the place where the value is written.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self.text = source.content
        self._parsed = source.syntax
        self._style = FileStyle(self._parsed)

    @property
    def _tree(self) -> SyntaxTree:
        if self._parsed.text != self.text:
            self._parsed = retree(self._parsed, self.text)
        return self._parsed

    @property
    def source(self) -> Source:
        if (old := self._source).content != self.text:
            self._source = parse(Source(old.path, content=self.text, name=old.name))
        return self._source

    def has(self, keys: Keys) -> bool:
        return self._written(keys) == len(keys)

    def data(self, keys: Keys = ()) -> Any:
        return data_of(self._tree.node(keys), self._tree.is_json)

    def set(self, keys: Keys, value: Any) -> None:
        """Mappings on the way are made if need be. No comment is lost."""
        with self._editing(keys):
            self._set(keys, _plain(value))

    def update(self, keys: Keys, values: Mapping[str, Any]) -> None:
        """Set keys of one mapping, or with None delete them, without parsing the rest each time."""
        if not values:
            return
        with self._editing(keys):
            node = self._tree.node(keys)
            outer, start, end, _ = self._stretch([node], [])
            if outer.entry is None or _ALIAS.search(text := self.text[start:end]):
                inner = self
            else:
                inner = self._aside(retree(self._tree, text))
                keys = (inner._tree.root.entries[0].name, *node.keys[len(outer.keys) :])
            for name, value in values.items():
                if value is not None:
                    inner.set((*keys, name), value)
                elif inner.has((*keys, name)):
                    inner.delete((*keys, name))
            if inner is not self:
                self.text = self.text[:start] + inner.text + self.text[end:]

    def insert(self, keys: Keys, value: Any) -> Keys:
        """Add an item at the index that `keys` end in, or else at the end. Gives its keys."""
        with self._editing(keys):
            return self._add(keys, self._spelt(keys, _plain(value)))

    def delete(self, keys: Keys, prune: bool = False) -> None:
        """Its comments go too. With `prune`, so does the key of a list or mapping left empty."""
        with self._editing(keys):
            self._apply(self._removal(self._to_remove(keys, prune)))

    def move(self, keys: Keys, to: Keys, prune: bool = False) -> Keys:
        """`to` is a new key, or an index as it is before the move. Gives the keys after it."""
        with self._editing(keys):
            moved, target = FileExcerpt.at(self._tree, keys), self._container(to)
            if moved.node.holds(target):
                raise EditError("this cannot be moved into itself")
            to = self._clamped(to)
            is_sibling = target is moved.entry.parent and self.has(to[:-1])
            if is_sibling and to[-1] in (keys[-1], moved.entry.index + 1):
                return keys
            self._refuse_redefined(moved.node)
            prune = prune and not moved.entry.parent.holds(target)
            self._make_room(to, moved)
            gone = self._to_remove(keys, prune)
            self._apply(self._addition(to, moved), self._removal(gone))
            depth = len(gone.keys) - 1
            is_in_list = gone.key is None and to[:-1][:depth] == gone.keys[:-1]
            if is_in_list and int(to[depth]) > gone.index:
                return (*to[:depth], int(to[depth]) - 1, *to[depth + 1 :])
            return to

    def rename(self, keys: Keys, name: str) -> None:
        """Change a key, and leave its value where it is."""
        with self._editing(keys):
            entry = self._tree.entry(keys)
            if entry.key is None:
                raise EditError("an item of a list has no name")
            if name == entry.name:
                return
            if any(other.name == name for other in entry.parent.entries):
                raise EditError(f"there is already a '{name}' here")
            text = self._style.key(name, entry.parent.is_flow)
            ways = [[Splice(entry.key.start, entry.key.end, text)]]
            added: list[tuple[str | None, Any]] = [(name, _outline(entry.value))]
            self._apply(_EntryChange(entry.parent, entry.index, entry.index + 1, added, ways))

    def duplicate(self, keys: Keys) -> Keys:
        """Put a copy of an item after it. Gives the copy's keys."""
        with self._editing(keys):
            if not (keys and isinstance(keys[-1], int)):
                raise EditError("only an item of a list can be duplicated")
            copy = FileExcerpt.at(self._tree, keys).without_anchors(expand=False)
            return self._add((*keys[:-1], keys[-1] + 1), copy)

    def wrap(
        self,
        items: Sequence[Keys],
        wrapper: dict[str, Any],
        under: str = "children",
        comments_stay: bool = False,
    ) -> Keys:
        """Put items of one list, or the value of one key, into a list in a new mapping.

        The comments above an item go in with it, unless they stay.
        """
        first, *_ = items = sorted(set(items), key=lambda keys: str(keys[-1]).zfill(9))
        with self._editing(first):
            is_item = isinstance(first[-1], int)
            if any(keys[:-1] != first[:-1] for keys in items) or not (is_item or len(items) == 1):
                raise EditError("only neighbours in one list can be wrapped together")
            takes_above = is_item and not comments_stay
            inner = self._aside(self._spelt(first, _plain(wrapper)).tree)
            for index, keys in enumerate(items):
                self._refuse_redefined(self._tree.node(keys))
                inner._add((0, under, index), FileExcerpt.at(self._tree, keys, takes_above))
            whole = FileExcerpt.at(inner._tree, (0,))
            for keys in reversed(items[1:]):
                self._apply(self._removal(self._tree.entry(keys)))
            entry = self._tree.entry(first)
            self._apply(
                _replacement(entry, whole, self._splicer.overwritings(entry, whole, takes_above))
            )
            return first

    def copy(self, items: Sequence[Keys]) -> str:
        """A YAML list of these values, with their comments, that needs nothing else of the file."""
        lines: list[str] = []
        for keys in items:
            with self._editing(keys):
                excerpt = FileExcerpt.at(self._tree, keys).without_anchors(expand=True)
                if self._tree.is_json:
                    lines += _yaml_item(excerpt.data).splitlines()
                else:
                    lines += excerpt.block_lines("-", self._style)
        return "".join(line + "\n" for line in lines)

    def paste(self, keys: Keys, text: str) -> list[Keys]:
        """Insert the items of a YAML list, or one other value. Gives the keys of each."""
        with self._editing(keys):
            tree, placed = _as_list(text), []
            for entry in tree.root.entries:
                excerpt = FileExcerpt(tree, entry).without_anchors(expand=True)
                if self._tree.is_json:
                    excerpt = self._spelt(keys, excerpt.data)
                placed.append(keys := self._add(keys, excerpt))
                keys = (*keys[:-1], int(keys[-1]) + 1)
            return placed

    # Setting.

    def _set(self, keys: Keys, value: Any) -> None:
        if not self.has(keys):
            self._add(keys, self._spelt(keys, value))
            return
        old, node = self.data(keys), self._tree.node(keys)
        if repr(old) == repr(value):
            return
        # Entry by entry, so that what is written between them stays with them. An alias has none.
        if node.entries and value and isinstance(value, list) and isinstance(old, list):
            self._set_list(keys, old, value)
        elif isinstance(value, dict) and isinstance(old, dict) and _is_editable(node, old, value):
            for key in dict.fromkeys([*old, *value]):
                if key in value:
                    self._set((*keys, key), value[key])
            for key in (key for key in old if key not in value):
                self._discard((*keys, key))
        else:
            entry, new = self._tree.entry(keys), self._spelt(keys, value)
            _refuse_anchors(node.walk())
            self._apply(_replacement(entry, new, self._splicer.replacements(entry, new)))
            if node.tag and repr(self.data(keys)) != repr(value):
                raise _NoWayError

    def _set_list(self, keys: Keys, old: list[Any], new: list[Any]) -> None:
        shorter = min(len(old), len(new))
        place = _shared(old, new)  # where items come or go: at the end, unless that is all they do
        if place + _shared(old[::-1], new[::-1]) < shorter:
            place = shorter
        for _ in old[shorter:]:
            self._discard((*keys, place))
        for index in range(place, place + len(new) - shorter):
            self._add((*keys, index), self._spelt((*keys, index), new[index]))
        for index, item in enumerate(new):
            self._set((*keys, index), item)

    def _discard(self, keys: Keys) -> None:
        entry = self._tree.entry(keys)
        _refuse_anchors([entry, *entry.value.walk()])
        self._apply(self._removal(entry, keep_comments=True))

    # Adding and removing.

    def _written(self, keys: Keys) -> int:
        """How many of the keys lead somewhere."""
        node: SyntaxNode | None = self._tree.root
        for count, key in enumerate(keys):
            if (node := node and node.get(key)) is None:
                return count
        return len(keys)

    def _container(self, keys: Keys) -> SyntaxNode:
        """The last node on the way to a new entry that is written already."""
        node = self._tree.node(keys[: self._written(keys[:-1])])
        return node.target or node

    def _clamped(self, keys: Keys) -> Keys:
        """With no index past the end of its list."""
        depth, count = self._written(keys[:-1]), len(self._container(keys).entries)
        counts = [count, *[0] * len(keys)]
        new = zip(keys[depth:], counts, strict=False)
        return (*keys[:depth], *(k if isinstance(k, str) else max(0, min(k, n)) for k, n in new))

    def _spelt(self, keys: Keys, value: Any) -> FileExcerpt:
        parent, name = self._container(keys), keys[-1]
        index = name if isinstance(name, int) else len(parent.entries)
        if not self.has(keys[:-1]):
            parent = SyntaxNode("sequence", self._tree.root.start, self._tree.root.end)
        try:
            text = self._style.as_item(value, self._tree, parent, index, isinstance(name, int))
        except ValueError:
            raise EditError("JSON has no way to write this number") from None
        return FileExcerpt.of_item(text, self._style)

    def _add(self, keys: Keys, new: FileExcerpt) -> Keys:
        keys = self._clamped(keys)
        self._make_room(keys, new)
        try:
            self._apply(self._addition(keys, new))
        except _NoWayError:
            if isinstance(keys[-1], int):
                raise
            self._apply(self._addition(keys, new, earlier=1))  # nothing can follow some `|` texts
        return keys

    def _make_room(self, keys: Keys, new: FileExcerpt) -> None:
        """Unfold the brackets around a place, if a person would not put this between them."""
        parent, tree = self._container(keys), self._tree
        is_nested = not (self.has(keys[:-1]) and parent.entries)
        node = parent if parent.entries or not parent.entry else parent.entry.parent
        if not node.is_flow or not self._splicer.can_unfold(node):
            return
        length = tree.column(tree.line_end(parent.end)) + new.node.end - new.node.start
        is_mapping = new.node.kind == "mapping"
        is_first_child = is_nested and is_mapping and isinstance(keys[-1], int)
        overflows = length + len(f", {keys[-1]}: ") > self._style.width
        overflows &= is_mapping or parent.kind == "mapping"  # a list of numbers may run on
        if new.is_inline and not (is_first_child or overflows):
            return
        way = node.keys
        for depth in range(1, len(way) + 1):
            if (entry := self._tree.entry(way[:depth])).value.is_flow:
                self._apply(_EntryChange(entry.parent, 0, 0, [], [self._splicer.unfolding(entry)]))

    def _addition(self, keys: Keys, new: FileExcerpt, earlier: int = 0) -> _EntryChange:
        parent, depth = self._container(keys), self._written(keys[:-1])
        is_leaf = len(keys) == depth + 2 and isinstance(keys[-1], str) and new.is_inline
        is_in_braces = parent.is_flow and not self._style.is_json
        in_braces = is_leaf and (is_in_braces or has_mappings_in_braces(self._tree, parent))
        for inner in reversed(keys[depth + 1 :]):
            new = new.nested(inner, self._style, in_braces)
        name, is_empty = keys[depth], parent.kind == "scalar" and self.data(keys[:depth]) is None
        if not is_empty and parent.kind != ("sequence" if isinstance(name, int) else "mapping"):
            raise KeyError(name)
        names = [entry.name for entry in parent.entries]
        if isinstance(name, str) and name in names:
            raise EditError(f"there is already a '{name}' here")
        is_opened = not names and (bool(new.node.entries) or not new.is_inline)
        if parent.entry and (is_empty or is_opened) and self._is_bare(parent):
            whole = new.nested(name, self._style)
            return _replacement(
                parent.entry, whole, self._splicer.replacements(parent.entry, whole)
            )
        if is_empty:
            raise _NoWayError
        index = name if isinstance(name, int) else max(0, _place_of(name, names) - earlier)
        added = [(name if isinstance(name, str) else None, _outline(new.node))]
        ways = self._splicer.insertions(parent, index, name, new)
        return _EntryChange(parent, index, index, added, ways)

    def _is_bare(self, node: SyntaxNode) -> bool:
        return not self._tree.comments_in(node.start, node.end)

    def _to_remove(self, keys: Keys, prune: bool) -> SyntaxEntry:
        entry = self._tree.entry(keys)
        outer = entry.parent.entry
        if not (prune and outer and outer.key and len(entry.parent.entries) == 1):
            return entry
        inside, around = (FileExcerpt(self._tree, each) for each in (entry, outer))
        comments = [self._tree.comments_in(each.start, each.end) for each in (inside, around)]
        return outer if comments[0] == comments[1] and not entry.parent.anchor else entry

    def _removal(self, entry: SyntaxEntry, keep_comments: bool = False) -> _EntryChange:
        ways = [self._splicer.removal(entry, keep_comments)]
        return _EntryChange(entry.parent, entry.index, entry.index + 1, [], ways)

    # Trying.

    @property
    def _splicer(self) -> Splicer:
        return Splicer(self._tree, self._style)

    def _aside(self, tree: SyntaxTree) -> FileDraft:
        """A draft of another text, in this file's style."""
        other = FileDraft(self._source)
        other.text, other._parsed, other._style = tree.text, tree, self._style
        return other

    def _apply(self, *changes: _EntryChange) -> None:
        for ways in product(*(change.ways for change in changes)):
            pairs = zip(changes, ways, strict=True)
            parts = [self._stretch([change.parent], way) for change, way in pairs]
            parts.sort(key=lambda part: part.start)
            if any(first.end >= second.start for first, second in pairwise(parts)):
                splices = [each for way in ways for each in way]
                parts = [self._stretch([change.parent for change in changes], splices)]
            trees = [self._read_back(part, changes) for part in parts]
            if len(good := [tree for tree in trees if tree]) == len(parts):
                texts = zip(parts, good, strict=True)
                self.text = spliced(self.text, [Splice(p.start, p.end, t.text) for p, t in texts])
                self._parsed = self._parsed if parts[0].node.entry else good[0]
                return
        raise _NoWayError

    def _stretch(self, nodes: list[SyntaxNode], splices: Splices) -> _EditedLines:
        """The least text with these that reads alone: one entry of a block, or else the file."""
        tree, node = self._tree, nodes[0]
        while entry := node.entry:
            if entry.parent.is_block and tree.starts_line(entry.start):
                start, end = tree.line_start(entry.start), FileExcerpt(tree, entry).end
                is_whole = all(entry.start < each.start and each.end <= end for each in splices)
                if is_whole and all(map(node.holds, nodes)):
                    texts = self.text[start:end], *(each.text for each in splices)
                    if any(map(_BLOCK_TEXT.search, texts)):  # which the lines after it may join
                        break
                    return _EditedLines(node, start, end, splices)
            node = entry.parent
        return _EditedLines(tree.root, 0, len(self.text), splices)

    def _read_back(self, part: _EditedLines, changes: Sequence[_EntryChange]) -> SyntaxTree | None:
        """The tree of its new text, if that says what was meant."""
        node, start, end, splices = part
        moved = [Splice(each.start - start, each.end - start, each.text) for each in splices]
        tree = retree(self._tree, spliced(self.text[start:end], moved))
        meant = _outline(node, changes)
        if entry := node.entry:
            meant = entry.parent.kind, [(entry.key and entry.name, meant)]
        return tree if not tree.is_broken and _outline(tree.root) == meant else None

    @contextmanager
    def _editing(self, keys: Keys) -> Iterator[None]:
        before = self.text, self._parsed
        name = next((key for key in reversed(keys) if isinstance(key, str)), "this")
        try:
            yield
            for entry in self._tree.walk() if _ALIAS.search(self.text) else ():
                for node in entry.key, entry.value:
                    if node and node.kind == "alias" and not node.target:
                        raise EditError(
                            f"the anchor &{node.value} must stay above its alias; edit the file"
                        )
        except BaseException as error:
            self.text, self._parsed = before
            if isinstance(error, _NoWayError):
                reason = f"'{name}' cannot be written here without changing more; edit the file"
                raise EditError(reason) from None
            if isinstance(error, KeyError):
                raise EditError(f"there is no {'.'.join(map(str, keys))} in the file") from None
            raise

    def _refuse_redefined(self, moved: SyntaxNode) -> None:
        """If an anchor's name is used twice, a move may change what its aliases stand for."""
        if "&" not in self.text:
            return
        anchors = [entry.value.anchor for entry in self._tree.walk() if entry.value.anchor]
        for node in moved, *(entry.value for entry in moved.walk()):
            name = node.value if node.kind == "alias" else node.anchor
            if name and anchors.count(name) > 1:
                raise EditError(f"the anchor &{name} is defined twice; rename one in the file")


class _NoWayError(Exception):
    """No change to the text that was tried reads as meant."""


def _outline(node: SyntaxNode, changes: Sequence[_EntryChange] = ()) -> Any:
    """What a node says, in whichever style and with aliases unexpanded, after some changes."""
    if node.kind == "scalar":
        return node.value if node.value or node.style else "null"
    if node.kind == "alias":
        return "alias", node.value
    entries = [(each.key and each.name, _outline(each.value, changes)) for each in node.entries]
    if own := [change for change in changes if change.parent is node]:
        for change in sorted(own, key=lambda change: (change.start, change.stop), reverse=True):
            entries[change.start : change.stop] = change.added
    return node.kind, entries


def _replacement(entry: SyntaxEntry, new: FileExcerpt, ways: Iterable[Splices]) -> _EntryChange:
    added = [(str(entry.name) if entry.key else None, _outline(new.node))]
    return _EntryChange(entry.parent, entry.index, entry.index + 1, added, ways)


def _place_of(name: str, names: list[str | int]) -> int:
    if name in _FIRST_KEYS:
        earlier = _FIRST_KEYS[: _FIRST_KEYS.index(name)]
        return max((index + 1 for index, other in enumerate(names) if other in earlier), default=0)
    last = (index for index, other in enumerate(names) if other in _LAST_KEYS)
    return len(names) if name in _LAST_KEYS else next(last, len(names))


def _plain(value: Any) -> Any:
    """As the loader would give it: lists for tuples, and text for keys."""
    try:
        return json.loads(json.dumps(value))
    except (TypeError, ValueError) as error:
        raise EditError(f"this cannot be written in a file: {error}") from None


def _yaml_item(value: Any) -> str:
    tree = _as_list("[]")
    return FileStyle(tree).as_item(value, tree, SyntaxNode("sequence", 0, 0), 0, is_item=True)


def _as_list(text: str) -> SyntaxTree:
    """The tree of pasted text, as a list whether it was one or not."""
    text = textwrap.dedent(text.lstrip("\ufeff").replace("\r\n", "\n"))
    try:
        tree = parse(Source("pasted.yaml", content=text)).syntax
    except LayoutError as error:
        raise EditError(f"this is not YAML: {error.diagnostics[0].message}") from None
    if tree.root.is_missing:
        raise EditError("there is nothing to paste")
    if tree.root.kind == "sequence":
        return tree
    start = tree.root.start
    first, *rest = text[start : tree.line_end(tree.root.end)].split("\n")
    lines = [*tree.comments_in(0, start).values(), f"- {first}", *indented(rest, "  "), ""]
    return retree(tree, "\n".join(lines))


def _refuse_anchors(entries: Iterable[SyntaxEntry]) -> None:
    for entry in entries:
        if entry.value.anchor:
            raise EditError(f"this would remove the anchor &{entry.value.anchor}; edit the file")


def _is_editable(node: SyntaxNode, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """A key that comes through a merge cannot be removed, and a block cannot be left empty."""
    return bool(new and node.entries) and old.keys() - new.keys() <= {e.name for e in node.entries}


def _shared(first: list[Any], second: list[Any]) -> int:
    """How many items they begin with in common."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: repr(pair[0]) == repr(pair[1]), pairs)))
