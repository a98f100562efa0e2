"""Explains the places where YAML does not read what its author meant."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import yaml

from grove_ui.document.source import FENCE, MOST_PROBLEMS, ODD_SPACE, TOO_DEEP, Source
from grove_ui.errors import Diagnostic

_COMMENT_AFTER = re.compile(r"[ \t]*(#[^\s#]\S*)")
_LOOKS_LIKE_A_VALUE = re.compile(r"#(?:[0-9a-fA-F]{3,8}\b|[0-9$])")
_SELECTOR = re.compile(r"(\s*)(#[A-Za-z_][^{}\"']*?):(?:\s+[{&*].*|\s*)")
_KEY_AND_VALUE = re.compile(r"\s*(?:- +)*(?:(?:[^\s:\"'{\[][^:]*|\"[^\"]*\"): +)?(.*?)\s*")
_ODD_SPACE = re.compile(r" *(?:-|(?:- )?[\w$]+:)?[\xa0\u2000-\u200b\u202f\u3000]")
_QUOTED = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'[^']*'")


def find_unquoted(source: Source, events: Iterable[Any]) -> list[Diagnostic]:
    """Values of a valid file that YAML has dropped or split."""
    found: dict[int, Diagnostic] = {}  # the first on each line: the rest follow from it
    for problem in islice(_unquoted(source, events), MOST_PROBLEMS):
        found.setdefault(problem.line, problem)
    return list(found.values())


def _unquoted(source: Source, events: Iterable[Any]) -> Iterable[Diagnostic]:
    stack: list[tuple[Any, list[Any]]] = []  # each open container, with its events so far
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            start, members = stack.pop()
            if not stack and isinstance(start, yaml.MappingStartEvent):
                yield from _lost_selectors(source, members, event)
            continue
        if not isinstance(event, yaml.NodeEvent):
            continue
        if stack:
            start, members = stack[-1]
            members.append(event)
            if isinstance(event, yaml.ScalarEvent) and not event.style:
                problem = _split(source, start, members) or _cut_at_hash(source, event)
                if problem:
                    yield problem
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((event, []))


def _cut_at_hash(source: Source, event: Any) -> Diagnostic | None:
    end = event.end_mark
    match = _COMMENT_AFTER.match(source.line(end.line), end.column)
    if not match:
        return None
    is_number_or_flag = re.fullmatch(r"[-+0-9.]+|true|false", event.value)
    if is_number_or_flag and not _LOOKS_LIKE_A_VALUE.match(match[1]):
        return None
    whole = f"{event.value} {match.string[match.start(1) :]}".strip()
    return source.at(end.line, match.start(1)).report(_hash_advice(whole))


def _hash_advice(whole: str) -> str:
    return (
        f"YAML drops what follows '#' as a comment; {_quote(whole)}, "
        "or put a space after '#' if it is a comment"
    )


def _split(source: Source, start: Any, members: list[Any]) -> Diagnostic | None:
    """A comma that was meant as part of a value, inside brackets or braces."""
    if not start.flow_style:
        return None
    event = members[-1]
    mark, line = event.start_mark, source.line(event.end_mark.line)
    if event.value.count("(") > event.value.count(")"):
        close = line.find(")", event.end_mark.column)
        if close < 0:
            return None
        advice = _quote(line[mark.column : close + 1])
        return source.at(mark.line, mark.column).report(
            f"inside brackets, YAML splits this value at its commas; {advice}"
        )
    if event.value or len(members) % 2 or not isinstance(start, yaml.MappingStartEvent):
        return None
    key = members[-2]
    after_key = source.line(key.end_mark.line)[key.end_mark.column : key.end_mark.column + 100]
    if after_key.lstrip().startswith(":") or not hasattr(key, "value"):
        return None
    before = getattr(members[-3], "value", "") if len(members) > 2 else None
    return source.at(key.start_mark.line, key.start_mark.column).report(
        _lone_key_advice(before, key.value)
    )


def _lone_key_advice(before: str | None, key: str) -> str:
    if re.fullmatch(r"\w+:\S.*", key):
        return f"put a space after the colon: '{key.replace(':', ': ', 1)}'"
    if before is None:
        return (
            f"YAML reads '{{{key}}}' as a mapping; write ${{{key}}} for a binding, "
            "or put the value in quotes"
        )
    if re.fullmatch(r"-?[0-9]+,[0-9]+\w*%?", f"{before},{key}"):
        return f"'{before},{key}' is split at its comma; write a decimal point: {before}.{key}"
    return f"inside braces, YAML splits this value at its comma; {_quote(f'{before}, {key}')}"


def _lost_selectors(source: Source, members: list[Any], end: Any) -> Iterable[Diagnostic]:
    """`#id:` rules in the top-level `styles`, which YAML has taken for comments."""
    keys = members[::2]
    for key, following in zip(keys, [*keys[1:], end], strict=False):
        if getattr(key, "value", None) == "styles":
            first = key.start_mark.line + 1
            lines = enumerate(source.lines[first : following.start_mark.line + 1], first)
            yield from filter(None, (_lost_selector(source, at) for at, line in lines if line))


def _lost_selector(source: Source, line: int) -> Diagnostic | None:
    match = _SELECTOR.fullmatch(source.line(line)[:1000])
    if not match or not match[1]:
        return None
    return source.at(line, match.start(2)).report(
        f'YAML reads the selector {match[2]} as a comment; put it in quotes: "{match[2]}", '
        "or put a space after '#' if it is a comment"
    )


def explain_syntax(source: Source, error: Any, events: Iterable[Any]) -> Diagnostic:
    """The likely cause of an error that stopped the parser."""
    if isinstance(error, yaml.reader.ReaderError):
        character = chr(error.character) if isinstance(error.character, int) else error.character
        return source.at_offset(max(0, source.content.find(character))).report(
            f"YAML does not allow the control character U+{ord(character):04X}; remove it"
        )
    mark = error.problem_mark
    opened = error.context_mark or mark
    position = source.at(mark.line, mark.column)
    if "\t" in position.source_line[: -len(position.source_line.lstrip()) or None]:
        tab = position.source_line.index("\t")
        return source.at(mark.line, tab).report("YAML cannot be indented with a tab; use spaces")
    for line in range(mark.line, max(-1, mark.line - 3), -1):
        if odd := _ODD_SPACE.match(source.line(line)):
            return source.at(line, odd.end() - 1).report(ODD_SPACE)
    if position.source_line.startswith("```"):
        return position.report(FENCE)
    if "nesting depth" in error.problem:
        return position.report(TOO_DEEP)
    bracket = _open_bracket(events)
    before = position.source_line[: mark.column]  # the parser may lag behind its scanner
    if bracket or re.search(r"(?:^|[-:] )\s*(?:\{|\[[^\]]*$)", before[:2000]):
        for line in range(max((bracket or mark).line, mark.line - 50), mark.line + 1):
            if problem := _in_brackets(source, line):
                return problem
    for line in range(mark.line, max(0, mark.line - 50), -1):
        if problem := _lost_selector(source, line - 1):
            return problem
    if advice := _value_advice(position.source_line, error.problem):
        return position.report(advice)
    in_quotes = "quoted" in (error.context or "")
    if in_quotes or bracket:
        unclosed, start = ("quote", opened) if in_quotes else ("bracket", bracket)
        return source.at(start.line, start.column).report(
            f"this {unclosed} is not closed as YAML expects: {error.problem} on line "
            f"{mark.line + 1}"
        )
    if "simple key" in (error.context or ""):
        return source.at(opened.line, opened.column).report(
            "this line needs a colon and a space between its key and its value"
        )
    return position.report(
        f"invalid YAML: {error.problem}; check the indentation of this line, and that a colon and "
        "a space follow each key"
    )


def _open_bracket(events: Iterable[Any]) -> Any:
    """The mark of the innermost bracket that is open when the parser stops."""
    stack = []
    with suppress(yaml.YAMLError):
        for event in events:
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
    return stack[-1].start_mark if stack and stack[-1].flow_style else None


def _in_brackets(source: Source, line: int) -> Diagnostic | None:
    text = source.line(line)[:2000]
    bare = _QUOTED.sub(lambda match: "_" * len(match[0]), text).partition(" # ")[0]
    if match := re.search(r"\$\{[^}]*\}?", bare):
        return source.at(line, match.start()).report(
            f"inside brackets, YAML ends a value at the brace of {text[slice(*match.span())]}; "
            "put the whole value in quotes"
        )
    if match := re.search(r"(?<!\S)#[^\s#][^\s,}\]]*", bare):
        return source.at(line, match.start()).report(_hash_advice(match[0]))
    if match := re.search(r"(?<=\w)\[", bare):
        return source.at(line, match.start()).report(
            "inside brackets, YAML ends a value at '['; put the whole value in quotes"
        )
    if match := re.search(r": [^,{}\[\]]*(: )", bare):
        return source.at(line, match.start(1)).report(
            "a second ': ' starts here; put the whole value in quotes, or add a missing comma"
        )
    return None


def _value_advice(line: str, problem: str) -> str | None:
    match = _KEY_AND_VALUE.fullmatch(line[:1000])
    value = match[1] if match else ""
    if not value:
        return None
    if value.startswith("{{"):
        return "bindings are written ${x}, not {{ x }}"
    if "escape" in problem or "hexdecimal" in problem:
        return "a backslash starts an escape inside double quotes; use single quotes, or '/'"
    if value[0] in "@`%*&!|>,?" or value.startswith("- ") or value == "-":
        return f"YAML gives '{value[0]}' a meaning at the start of a value; {_quote(value)}"
    if re.match(r"\[[^\]]*\]\s*[^\s,\]}]|\{[^{}]*\}\s*[^\s,\]}]", value):
        return f"YAML reads '{value[0]}' as the start of a list or mapping; {_quote(value)}"
    if (quoted := _QUOTED.match(value)) and value[quoted.end() :].strip(" ,]}"):
        return f"the value goes on after its closing quote; {_quote(value)}"
    if (
        "mapping values" in problem
        and (": " in value or value.endswith(":"))
        and value != line.strip()
    ):
        return f"YAML reads the colon in this value as the end of a key; {_quote(value)}"
    return None


def _quote(value: str) -> str:
    mark = "'" if '"' in value else '"'
    return f"put the value in quotes: {mark}{value[:80]}{mark}"
