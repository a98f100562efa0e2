"""Changes one value in the text of a YAML or JSON file, and no other character."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from grove_ui.document.reader import parse
from grove_ui.document.source import Source
from grove_ui.document.yaml_reader import Loader, scalar
from grove_ui.errors import LayoutError

Keys = tuple[str | int, ...]  # the way from a file's top to a value

_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_ANCHOR_OR_TAG = re.compile(r"(?:[&!]\S*\s+)*")
_ALIAS = re.compile(r":\s+(?:#.*\s+)*(\*[^\s,\]}]+)")
_JSON_MARK = re.compile(r"[\s,:]*")


class Node(NamedTuple):
    """Where a value is in the text. A container has the key and value of each entry."""

    start: int
    end: int
    entries: "dict[str | int, tuple[Node, Node]]"
    is_block: bool = False  # a YAML container without brackets
    merged: "tuple[Node, ...]" = ()


def value_of(typed: str, is_text: bool = False) -> Any:
    """What a user means by `typed`: YAML, but with no need to quote a colour or a sentence."""
    if typed.startswith('"') or (not is_text and typed.lstrip()[:1] in tuple("[{'")):
        try:
            return parse(Source("value.yaml", content=typed)).data
        except LayoutError as error:
            if not is_text:
                raise ValueError(error.diagnostics[0].message) from None
    return typed if is_text else scalar(typed.strip())


def typed_form(value: Any, is_text: bool = False) -> str:
    """What to type for a value: the reverse of `value_of`."""
    if isinstance(value, str) and value.isprintable():
        try:
            if value_of(value, is_text) == value:
                return value
        except ValueError:
            pass
    return _flow(value)


def rewrite(source: Source, keys: Keys, value: Any) -> str:
    """The file's text with `value` at `keys`. The last key may be new. Raises ValueError."""
    is_json = source.path.lower().endswith(".json")
    content, name = source.content, keys[-1]
    parent, data = _outline(content, is_json), source.data
    for key in keys[:-1]:
        parent, data = _entry(parent, key)[1], data[key]
    if isinstance(data, dict) and name not in data:
        places = _additions(content, parent, str(name), is_json)
        old = ""
    else:
        key_node, node = _entry(parent, name)
        if node.start >= key_node.start and _is_alike(data[name], value):
            return _rewrite_items(source, keys, data[name], value)
        places = _replacements(content, key_node, node)
        old = content[node.start : node.end]
    for before, after in places:
        for spelling in [_json(value)] if is_json else _spellings(value, old):
            draft = Source(source.path, content=before + spelling + after)
            if _holds(draft, keys, value, len(after), is_json):
                return draft.content
    raise ValueError(f"'{name}' cannot be written here without changing more; edit the file")


def _is_alike(old: Any, new: Any) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new)
    return isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys()


def _rewrite_items(source: Source, keys: Keys, old: Any, new: Any) -> str:
    """Item by item, so that the line breaks and comments between them stay."""
    for key, item in new.items() if isinstance(new, dict) else enumerate(new):
        if (isinstance(old, dict) and key not in old) or repr(old[key]) != repr(item):
            source = parse(Source(source.path, content=rewrite(source, (*keys, key), item)))
    return source.content


def _holds(draft: Source, keys: Keys, value: Any, after: int, is_json: bool) -> bool:
    """Whether the new text reads as this value, and as nothing more."""
    try:
        found, node = parse(draft).data, _outline(draft.content, is_json)
        for key in keys:
            found, node = found[key], _entry(node, key)[1]
    except (LayoutError, LookupError, TypeError):
        return False
    return repr(found) == repr(value) and node.end == len(draft.content) - after


# Places: each is the text before a value and the text after it.


def _replacements(content: str, key: Node, node: Node) -> Iterator[tuple[str, str]]:
    if node.start < key.start:  # an alias: the anchor and its other uses stay as they are
        if alias := _ALIAS.search(content, key.end):
            yield content[: alias.start(1)], content[alias.end(1) :]
        return
    before, after = content[: node.start], content[node.end :]
    if node.is_block and key is not node and "#" not in content[key.end : node.start]:
        yield f"{before.rstrip()} ", after
    yield before, after
    yield f"{before} ", after  # there was no value, or a list no further in than its key


def _additions(content: str, parent: Node, name: str, is_json: bool) -> Iterator[tuple[str, str]]:
    """After the last entry that comes before the children, and set out as that one is."""
    written = _json(name) if is_json else name
    if not parent.entries:
        yield f"{content[: parent.start + 1]}{written}: ", content[parent.start + 1 :]
        return
    names = list(parent.entries)
    stop = names.index("children") if "children" in names[1:] else len(names)
    key, node = parent.entries[names[stop - 1]]
    alias = _ALIAS.search(content, key.end) if node.start < key.start else None
    end = alias.end(1) if alias else node.end
    line = max(content.rfind(mark, 0, key.start) for mark in "\r\n") + 1
    newline = _first_break(content, max(0, line - 2))
    if parent.is_block:
        end = _line_end(content, end).start()
        lead = newline + " " * (key.start - line)
    elif content[line : key.start].isspace() or line == key.start:
        lead = f",{newline}{content[line : key.start]}"
    else:
        lead = ", " if content[key.end : node.start] != ":" else ","
    colon = content[key.end : node.start] if is_json else ": "
    yield f"{content[:end]}{lead}{written}{colon}", content[end:]


def _line_end(content: str, start: int) -> re.Match[str]:
    found = _LINE_END.search(content, start)
    assert found is not None
    return found


def _first_break(content: str, start: int) -> str:
    return _line_end(content, start)[0] or "\n"


# Spellings.


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _spellings(value: Any, old: str) -> Iterator[str]:
    """The old value's quotes if they will do, then none, then those that always do."""
    if not isinstance(value, str):
        yield _flow(value)
        return
    if value.isprintable() and old.startswith("'"):
        yield "'{}'".format(value.replace("'", "''"))
    if value and value.isprintable() and not old.startswith('"'):
        yield value
    yield _quoted(value)


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).rstrip("\n")


def _flow(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_flow(key)}: {_flow(item)}' for key, item in value.items())}}}"
    if not isinstance(value, str):
        return _json(value)
    is_plain = re.fullmatch(r"[\w$][\w$%./ -]*(?<! )", value) and scalar(value) == value
    return value if is_plain else _quoted(value)


# Outlines.


def _entry(parent: Node, key: str | int) -> tuple[Node, Node]:
    """A key that comes from a `<<` merge is found where it is written."""
    pending = [parent]
    while pending:
        if key in (node := pending.pop()).entries:
            return node.entries[key]
        pending += reversed(node.merged)
    raise KeyError(key)


def _outline(content: str, is_json: bool) -> Node:
    if is_json:
        return _json_node(content, 0, json.JSONDecoder())
    return _yaml_node(content, yaml.compose(content, Loader), {})


def _json_node(content: str, at: int, decoder: json.JSONDecoder) -> Node:
    start = _past(_JSON_MARK, content, at)
    if content[start] not in "[{":
        return Node(start, decoder.raw_decode(content, start)[1], {})
    entries: dict[str | int, tuple[Node, Node]] = {}
    at = start + 1
    while content[at := _past(_JSON_MARK, content, at)] not in "]}":
        key = node = _json_node(content, at, decoder)
        if content[start] == "{":
            node = _json_node(content, key.end, decoder)
        entries[len(entries) if key is node else json.loads(content[at : key.end])] = key, node
        at = node.end
    return Node(start, at + 1, entries)


def _yaml_node(content: str, parsed: Any, known: dict[int, Node]) -> Node:
    if id(parsed) in known:
        return known[id(parsed)]
    end = parsed.end_mark.index
    start = min(_past(_ANCHOR_OR_TAG, content, parsed.start_mark.index), end)
    entries: dict[str | int, tuple[Node, Node]] = {}
    merged: list[Node] = []
    if isinstance(parsed, yaml.SequenceNode):
        for item in parsed.value:
            entries[len(entries)] = (_yaml_node(content, item, known),) * 2
    elif isinstance(parsed, yaml.MappingNode):
        for key, item in parsed.value:
            node = _yaml_node(content, item, known)
            if key.value == "<<" and not key.style:
                listed = isinstance(item, yaml.SequenceNode)
                merged += [each for _, each in node.entries.values()] if listed else [node]
            else:
                entries[key.value] = _yaml_node(content, key, known), node
    is_block = bool(entries or merged) and not parsed.flow_style
    if is_block:  # the parser's end for it takes in the comments that follow
        end = max((node.end for pair in entries.values() for node in pair), default=end)
    elif getattr(parsed, "style", None) in ("|", ">"):
        end = start + len(content[start:end].rstrip())
    known[id(parsed)] = Node(start, end, entries, is_block, tuple(merged))
    return known[id(parsed)]


def _past(pattern: re.Pattern[str], content: str, start: int) -> int:
    found = pattern.match(content, start)
    return found.end() if found else start
