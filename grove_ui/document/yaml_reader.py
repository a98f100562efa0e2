"""Builds data from YAML's parser events, with the scalar rules of YAML 1.2.

PyYAML's own loaders follow YAML 1.1, where `No` is false and `12:30` is 750, let a repeated key
pass, and take several times as long.
"""

import re
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from grove_ui import limits
from grove_ui.document.source import (
    MOST_PROBLEMS,
    TOO_DEEP,
    TOO_MANY,
    Source,
    plain_text,
    repeated_key,
)
from grove_ui.errors import Diagnostic, LayoutError

Loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"([-+]?[0-9]+)|(0o[0-7]+|0x[0-9a-fA-F]+)|([-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_LONGEST_NUMBER = 400
_CHARACTERS_PER_VALUE = 32  # an alias of a long text weighs as much as one of many values
_TIGHT_COMMENT = re.compile(r"#(?<!\S#)[^\s#]")
_QUOTED_VALUE = re.compile(r""": (?:"[^"\n]*"|'[^'\n]*')""")
_CORE_TAG = "tag:yaml.org,2002:"
_CORE_TAGS = {_CORE_TAG + name for name in ("str", "int", "float", "bool", "null", "map", "seq")}
_MERGE = "<<"


def parse_yaml(source: Source) -> list[Diagnostic]:
    """Set `source.data`. Returns the mistakes that it could read past, and raises at others."""
    builder = _YamlBuilder(source)
    try:
        source.data = builder.document()
    except yaml.YAMLError as error:
        from grove_ui.document.yaml_advice import explain_syntax

        problem = explain_syntax(source, error, yaml.parse(source.content, Loader))
        earlier = [each for each in builder.problems if each.line < problem.line]
        raise LayoutError([*earlier, problem]) from None
    spellings = builder.spellings
    source.spelling = lambda container, key: spellings.get((id(container), key))
    if not (builder.doubtful or _has_tight_comment(source.content)):
        return builder.problems

    from grove_ui.document.yaml_advice import find_unquoted

    unquoted = find_unquoted(source, yaml.parse(source.content, Loader))
    lines = {problem.line for problem in unquoted}
    return unquoted + [problem for problem in builder.problems if problem.line not in lines]


def _has_tight_comment(text: str) -> bool:
    """Whether a value may have been cut short at a `#`. Making sure takes a second parse."""
    return bool(_TIGHT_COMMENT.search(text) and _TIGHT_COMMENT.search(_QUOTED_VALUE.sub(":", text)))


def scalar(text: str) -> Any:
    """What an unquoted scalar means."""
    if text in _WORDS:
        return _WORDS[text]
    match = len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text)
    if not match:
        return text
    if match[1] or match[2]:
        return int(text, 10 if match[1] else 0)
    return float(text.replace(".", "") if match[3] else text)


class _YamlBuilder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Diagnostic] = []
        self.spellings: dict[tuple[int, str | int], str] = {}
        self.doubtful = False  # whether something may have been meant as one quoted value
        self._meanings: dict[str, Any] = {}  # unquoted scalars that need no further care
        self._keys: set[str] = set()  # keys that need none
        self._anchors: dict[str, tuple[Any, str | None, int, int]] = {}
        self._kept: list[Any] = []  # values left out of the data, whose ids must not be reused
        self._count = 0  # values so far, with aliases expanded
        self._deepest = 0

    def document(self) -> Any:
        parser = Loader(self.source.content)
        self._next, self._peek = parser.get_event, parser.peek_event
        self._next()
        if not isinstance(self._next(), yaml.DocumentStartEvent):
            return None
        data = self._value(self._next(), None, 0, 0)
        self._next()
        while isinstance(start := self._next(), yaml.DocumentStartEvent):
            if getattr(self._next(), "value", None) != "":
                raise self._fatal(start, "a second document starts here; a file holds only one")
            self._next()
        return data

    def _mapping(self, depth: int) -> dict[str, Any]:
        result: dict[str, Any] = {}
        next_event, meanings, keys = self._next, self._meanings, self._keys
        merges: list[Any] = []
        while (event := next_event()).__class__ is not MappingEndEvent:
            key = event.value if event.__class__ is ScalarEvent else None
            if key not in keys or key in result or event.anchor or event.tag:
                key = self._key(event, result)
                if key == _MERGE and not getattr(event, "style", None):
                    merges += self._merge_sources(next_event(), depth)
                    continue
            event = next_event()
            if event.__class__ is ScalarEvent and not (event.anchor or event.tag):
                text = event.value
                if event.style:
                    result[key] = text
                elif text in meanings:
                    result[key] = meanings[text]
                else:
                    result[key] = self._unquoted(text, result, key)
            else:
                result[key] = self._value(event, result, key, depth)
        self._count += len(result)
        for other in merges:
            self._merge(other, result)
        return result

    def _sequence(self, depth: int) -> list[Any]:
        result: list[Any] = []
        while (event := self._next()).__class__ is not SequenceEndEvent:
            result.append(self._value(event, result, len(result), depth))
            self._count += 1
        return result

    def _value(self, event: Any, container: object, key: str | int, depth: int) -> Any:
        kind = event.__class__
        if self._count > limits.FILE_VALUES:
            raise self._fatal(event, TOO_MANY)
        if kind is AliasEvent:
            return self._alias(event, container, key, depth)
        if event.tag and event.tag not in _CORE_TAGS:
            self._report(event, _tag_advice(event.tag))
        if event.anchor:
            return self._anchored(event, container, key, depth)
        if kind is ScalarEvent:
            literal = event.style or event.tag == _CORE_TAG + "str"
            return event.value if literal else self._unquoted(event.value, container, key)
        if depth >= self._deepest:
            self._reach(depth + 1, event)
        return self._mapping(depth + 1) if kind is MappingStartEvent else self._sequence(depth + 1)

    def _unquoted(self, text: str, container: object, key: str | int) -> Any:
        if text.isdigit() and text.isascii() and text[0] != "0" and len(text) < 20:
            value = self._meanings[text] = int(text)
            return value
        value = scalar(text)
        if not text or ("(" in text and text.count("(") > text.count(")")):
            self.doubtful = True
        if value is text or text == plain_text(value):
            self._meanings[text] = value
        else:
            self.spellings[id(container), key] = text
        return value

    def _key(self, event: Any, mapping: dict[str, Any]) -> str:
        if isinstance(event, ScalarEvent):
            key = str(event.value)
            self._value(event, None, 0, 0)
        elif isinstance(event, AliasEvent):
            key = self._alias(event, None, 0, 0)
            if not isinstance(key, str):
                raise self._fatal(event, "a key must be text")
        else:
            doubled = "{{" in self.source.line(event.start_mark.line)
            advice = "; bindings are written ${x}, not {{ x }}" if doubled else ""
            raise self._fatal(event, f"a key must be text, not a list or mapping{advice}")
        if self._count + len(mapping) > limits.FILE_VALUES:
            raise self._fatal(event, TOO_MANY)
        if key in mapping:
            self._report(event, repeated_key(key))
            self._kept.append(mapping[key])
        meaning = scalar(key)
        if meaning is key and key != _MERGE:
            self._keys.add(key)
        elif meaning is not key and isinstance(event, ScalarEvent) and not event.style:
            self.source.typed_keys[id(mapping), key] = meaning
        return key

    def _anchored(self, event: Any, container: object, key: str | int, depth: int) -> Any:
        name, event.anchor, event.tag = event.anchor, None, event.tag in _CORE_TAGS and event.tag
        if isinstance(event, ScalarEvent) and not (event.value or event.style):
            self._report(event, f"YAML reads '&{name}' as an anchor; put the value in quotes")
        self._anchors.pop(name, None)
        count, deepest, self._deepest = self._count, self._deepest, depth
        value = self._value(event, container, key, depth)
        spelling = self.spellings.get((id(container), key))
        length = self._peek().start_mark.index - event.start_mark.index
        weight = self._count - count + length // _CHARACTERS_PER_VALUE
        self._anchors[name] = value, spelling, weight, self._deepest - depth
        self._kept.append(value)
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: Any, container: object, key: str | int, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._fatal(
                event,
                f"no anchor '&{event.anchor}' is complete before this alias, and a value cannot "
                "contain itself; if it is text, put the value in quotes",
            )
        value, spelling, count, height = self._anchors[event.anchor]
        self._count += count
        if self._count > limits.FILE_VALUES:
            raise self._fatal(event, TOO_MANY)
        self._reach(depth + height, event)
        if spelling is not None:
            self.spellings[id(container), key] = spelling
        return value

    def _merge_sources(self, event: Any, depth: int) -> list[Any]:
        value = self._value(event, None, 0, depth)
        self._kept.append(value)
        others = value if isinstance(value, list) else [value]
        if all(isinstance(other, dict) for other in others):
            return others
        self._report(event, "'<<' merges a mapping or a list of mappings, such as '<<: *base'")
        return []

    def _merge(self, other: dict[str, Any], into: dict[str, Any]) -> None:
        notes: tuple[dict[Any, Any], ...] = self.spellings, self.source.typed_keys
        for key, value in other.items():
            if key not in into:
                into[key] = value
                for note in notes:
                    if (id(other), key) in note:
                        note[id(into), key] = note[id(other), key]

    def _reach(self, depth: int, event: Any) -> None:
        if depth > limits.FILE_DEPTH:
            raise self._fatal(event, TOO_DEEP)
        self._deepest = max(self._deepest, depth)

    def _report(self, event: Any, message: str) -> None:
        mark = event.start_mark
        self.problems.append(self.source.at(mark.line, mark.column).report(message))
        if len(self.problems) >= MOST_PROBLEMS:
            raise LayoutError(self.problems)

    def _fatal(self, event: Any, message: str) -> LayoutError:
        self._report(event, message)
        return LayoutError(self.problems)


def _tag_advice(tag: str) -> str:
    typed = tag.replace(_CORE_TAG, "!!")
    return (
        f"YAML reads '{typed}' as a tag and drops it; put the value in quotes, "
        f"or in an expression write 'not {typed.lstrip('!') or 'x'}'"
    )
