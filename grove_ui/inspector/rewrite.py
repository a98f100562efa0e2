"""Changes one value in the text of a YAML or JSON file, and keeps every comment and anchor."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import takewhile
from operator import getitem
from typing import Any, NamedTuple

from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError
from grove_ui.inspector.spans import Keys, SpanEntry, SpanNode, Spans
from grove_ui.inspector.spelling import in_flow, in_json, in_yaml


class Splice(NamedTuple):
    """A stretch of the text to replace, and what goes before and after the value there."""

    start: int
    end: int
    before: str = ""
    after: str = ""


def rewrite(source: Source, keys: Keys, value: Any) -> str:
    """The file's text with `value` at `keys`. The last key may be new. Raises ValueError."""
    draft = Rewrite(source)
    draft.set(keys, value)
    return draft.source.content


class Rewrite:
    """Each step is tried in several spellings, and taken only if the text then reads as meant."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._is_json = source.path.lower().endswith(".json")
        self._spans = Spans(source.content, self._is_json)

    def set(self, keys: Keys, value: Any) -> None:
        parent, name = self._data(keys[:-1]), keys[-1]
        if isinstance(parent, dict) and name not in parent:
            self._add(keys, value)
            return
        old, node = parent[name], self._spans.node(keys)
        if repr(old) == repr(value):
            return
        # Item by item, so that what is written between them stays with them. An alias has none.
        if node.entries and isinstance(value, list) and isinstance(old, list) and value:
            self._set_list(keys, old, value)
        elif isinstance(value, dict) and isinstance(old, dict) and _is_editable(node, old, value):
            for key in dict.fromkeys([*old, *value]):
                if key in value:
                    self.set((*keys, key), value[key])
            for key in (key for key in old if key not in value):
                self._remove((*keys, key))
        else:
            spelt = self.source.content[node.start : node.end]
            self._write(keys, value, self._replacements(node), spelt)

    def _set_list(self, keys: Keys, old: list[Any], new: list[Any]) -> None:
        shorter = min(len(old), len(new))
        place = _shared(old, new)  # where items come or go: at the end, unless that is all they do
        if place + _shared(old[::-1], new[::-1]) < shorter:
            place = shorter
        for _ in old[shorter:]:
            self._remove((*keys, place))
        for index in range(place, place + len(new) - shorter):
            self._add((*keys, index), new[index])
        for index, item in enumerate(new):
            self.set((*keys, index), item)

    def _data(self, keys: Keys) -> Any:
        return reduce(getitem, keys, self.source.data)

    def _add(self, keys: Keys, value: Any) -> None:
        self._write(keys, value, self._additions(self._container(keys), keys[-1]), growth=1)

    def _container(self, keys: Keys) -> SpanNode:
        node = self._spans.node(keys[:-1])
        return node.anchored or node

    def _write(
        self, keys: Keys, value: Any, gaps: Iterable[Splice], old: str = "", growth: int = 0
    ) -> None:
        size = len(self._data(keys[:-1])) + growth
        for gap in gaps:
            for spelling in [in_json(value)] if self._is_json else in_yaml(value, old):
                if self._attempt(gap, spelling, keys, size, repr(value)):
                    return
        raise _refusal(keys)

    def _remove(self, keys: Keys) -> None:
        entries, spans = self._container(keys).entries, self._spans
        listed, index = list(entries.values()), list(entries).index(keys[-1])
        if index + 1 < len(listed):
            start, end = listed[index].start, listed[index + 1].start
            line = spans.new_line(start, start - spans.line_start(start))
            kept = "".join(text + line for _, text in _within(spans.comments, start, end))
        else:
            start, end = listed[index - 1].node.end, listed[index].node.end
            kept = self._comments_after(start, end)
        if not self._attempt(Splice(start, end), kept, keys, len(self._data(keys[:-1])) - 1):
            raise _refusal(keys)

    def _attempt(self, gap: Splice, text: str, keys: Keys, size: int, wanted: str = "") -> bool:
        """`size` is that of the container afterwards, and `wanted` the repr of the value."""
        old, content = self._spans, self.source.content
        for _, anchor in _within(old.anchors, gap.start, gap.end):
            raise ValueError(f"this would remove the anchor &{anchor}; edit the file")
        content = content[: gap.start] + gap.before + text + gap.after + content[gap.end :]
        try:
            source = parse(Source(self.source.path, content=content))
            parent = reduce(getitem, keys[:-1], source.data)
            if len(parent) != size or (wanted and repr(parent[keys[-1]]) != wanted):
                return False
        except (LayoutError, LookupError, TypeError):
            return False
        new = Spans(content, self._is_json)
        others = Counter(text for at, text in old.scalars.items() if not gap.start <= at < gap.end)
        if _notes(new) != _notes(old) or others - Counter(new.scalars.values()):
            return False
        self.source, self._spans = source, new
        return True

    # Gaps.

    def _replacements(self, node: SpanNode) -> Iterator[Splice]:
        spans, start = self._spans, node.start
        kept, lead = self._comments_after(start, node.end), len(spans.bare[:start].rstrip())
        if node.is_block and spans.bare[lead - 1] != "-" and "#" not in spans.content[lead:start]:
            yield Splice(lead, node.end, " ", kept)
        yield Splice(start, node.end, "", kept)
        yield Splice(start, node.end, " ", kept)  # there was no value, or a list level with its key

    def _comments_after(self, start: int, end: int) -> str:
        """Those of a stretch that goes, each on its line, and room for what follows it."""
        spans, kept = self._spans, ""
        for at, text in _within(spans.comments, start, end):
            gap = spans.content[start:at]
            is_beside = at < spans.line_end(start) and text.startswith("# ")
            kept += " " * max(1, len(gap) - len(gap.rstrip())) if is_beside else spans.new_line(at)
            kept += text
        rest = spans.content[end : spans.line_end(end)]
        if kept and rest.strip():
            line = spans.new_line(end)
            kept += line.removesuffix(" " * (len(rest) - len(rest.lstrip(" "))))
            kept += " " * (not rest.lstrip().startswith("#"))
        return kept

    def _additions(self, parent: SpanNode, name: str | int) -> Iterator[Splice]:
        """A key goes before the children. Either it or an item is set out as its neighbour is."""
        names, entries = list(parent.entries), list(parent.entries.values())
        if isinstance(name, int):
            place, head = name, "- " * parent.is_block
        else:
            place = names.index("children") if "children" in names[1:] else len(names)
            colon = ": "
            if self._is_json and entries:
                colon = self.source.content[entries[0].key_end : entries[0].node.start]
            head = (in_json(name) if self._is_json else in_flow(name)) + colon
        if not entries:
            yield Splice(parent.start + 1, parent.start + 1, head)
            return
        if place:
            yield self._after(entries[place - 1], parent, head)
        if not place or isinstance(name, str):
            entry = entries[max(0, place - 1)]
            yield Splice(entry.start, entry.start, head, self._separator(entry, parent))

    def _after(self, entry: SpanEntry, parent: SpanNode, head: str) -> Splice:
        spans, end, separator = self._spans, entry.node.end, self._separator(entry, parent)
        line_end = spans.line_end(end)
        if parent.is_block:
            return Splice(line_end, line_end, separator + head)
        if spans.bare[end:line_end] != (rest := spans.content[end:line_end]):  # it has a comment
            line = spans.new_line(entry.start, entry.start - spans.line_start(entry.start))
            if (mark := spans.bare[end:line_end].strip()) in ("", ","):
                return Splice(end, line_end, ("" if mark else ",") + rest + line + head, mark)
        return Splice(end, end, separator + head)

    def _separator(self, entry: SpanEntry, parent: SpanNode) -> str:
        spans = self._spans
        lead = spans.content[spans.line_start(entry.start) : entry.start]
        if parent.is_block:
            return spans.new_line(entry.start, len(lead))
        if not lead.strip():
            return "," + spans.new_line(entry.start)
        return "," if spans.content[entry.key_end : entry.node.start] == ":" else ", "


def _is_editable(node: SpanNode, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """A key that comes through a merge cannot be removed, and a block cannot be left empty."""
    return bool(new and node.entries) and old.keys() - new.keys() <= node.entries.keys()


def _shared(first: list[Any], second: list[Any]) -> int:
    """How many items they begin with in common."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: repr(pair[0]) == repr(pair[1]), pairs)))


def _within(found: dict[int, str], start: int, end: int) -> list[tuple[int, str]]:
    return [(at, text) for at, text in found.items() if start <= at < end]


def _notes(spans: Spans) -> list[str]:
    return [*map(str.rstrip, spans.comments.values()), *spans.anchors.values()]


def _refusal(keys: Keys) -> ValueError:
    name = next((key for key in reversed(keys) if isinstance(key, str)), keys[-1])
    return ValueError(f"'{name}' cannot be written here without changing more; edit the file")
