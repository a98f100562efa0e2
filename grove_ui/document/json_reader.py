"""Reads JSON with the standard library."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from grove_ui import limits
from grove_ui.document.source import (
    FENCE,
    MOST_PROBLEMS,
    ODD_SPACE,
    TOO_DEEP,
    TOO_MANY,
    Source,
    repeated_key,
)
from grove_ui.errors import Diagnostic, LayoutError

_TOKEN = r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"]+'
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_STEP = {**dict.fromkeys(b"[{", 1), **dict.fromkeys(b"]}", -1)}


def parse_json(source: Source) -> list[Diagnostic]:
    """Set `source.data`. Returns the mistakes that it could read past, and raises at others."""
    repeats = False

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        result = dict(pairs)
        if len(result) < len(pairs):
            repeats = True
        return result

    _check_limits(source)
    try:
        source.data = json.loads(source.content, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        raise LayoutError([_explain(source, error)]) from None
    except ValueError:  # Python refuses to convert a very long integer
        digits = re.search(r"[0-9]{600}", source.content)
        position = source.at_offset(digits.start() if digits else 0)
        raise LayoutError([position.report("this number has too many digits")]) from None
    source.spelling = lambda container, key: _spelling(source, container, key)
    return list(islice(_repeated_keys(source), MOST_PROBLEMS)) if repeats else []


def _repeated_keys(source: Source) -> Iterator[Diagnostic]:
    seen = set()
    for entry in source.syntax.walk():
        if (entry.parent, entry.name) in seen:
            position = source.at(*source.syntax.line_column(entry.start))
            yield position.report(repeated_key(str(entry.name)))
        seen.add((entry.parent, entry.name))


def _check_limits(source: Source) -> None:
    """Done first, and without a Python loop, since the parser recurses and allocates freely."""
    text = source.content.encode(errors="replace")
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = text.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    structure = b"".join(marks.split(b'"')[::2])
    brackets = structure.replace(b",", b"")
    if len(structure) - len(brackets) // 2 > limits.FILE_VALUES:  # commas and containers
        raise LayoutError([source.at(0, 0).report(TOO_MANY)])
    depths = accumulate(map(_STEP.__getitem__, brackets))
    if not any(map(limits.FILE_DEPTH.__lt__, depths)):
        return
    depth = offset = 0
    for token in re.finditer(_TOKEN, source.content):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.FILE_DEPTH:
            offset = token.start()
            break
    raise LayoutError([source.at_offset(offset).report(TOO_DEEP)])


def _spelling(source: Source, container: Any, key: str | int) -> str | None:
    if not isinstance(container[key], float):
        return None
    node = source.node(container, key)
    return node.value if node else None


def _explain(source: Source, error: json.JSONDecodeError) -> Diagnostic:
    before, after = source.content[: error.pos].rstrip(), source.content[error.pos :]
    offset, message = error.pos, f"invalid JSON: {error.msg[0].lower()}{error.msg[1:]}"
    if not source.content.strip():
        message = "the file is empty"
    elif after.startswith("```"):
        message = FENCE
    elif after[:1].isspace() and not after[0].isascii():
        message = ODD_SPACE
    elif after.startswith(("//", "/*", "#")):
        message = "JSON does not allow a comment; remove it, or use a YAML file"
    elif re.match(r",\s*[\]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        offset = error.pos if after.startswith(",") else len(before) - 1
        message = "JSON does not allow a trailing comma; remove it"
    elif after.startswith(("'", "“", "‘")):
        message = 'JSON needs straight double quotes (") around text and keys'
    elif re.search(r"[0-9],$", before[-2:]) and after[:1].isdigit():
        message = "a number is split at its comma; write a decimal point, as in 12.5"
    elif word := re.match(r"True|False|None", after):
        message = f"JSON spells {word[0]} as {word[0].lower().replace('none', 'null')}"
    elif not after:
        message = "the file ends too early: a closing bracket is missing"
    elif "escape" in error.msg:
        message = "a backslash starts an escape in JSON; double it, or use '/'"
    return source.at_offset(offset).report(message.removesuffix(" at").removesuffix(" starting"))
