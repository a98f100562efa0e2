"""Checks data against a JSON Schema, and says where each mistake is."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

from grove_ui import stock
from grove_ui.document.assets import Assets, StrPath
from grove_ui.document.reading import read
from grove_ui.document.source import MOST_PROBLEMS, Source, garbled_lines
from grove_ui.document.wording import from_python, is_infinite, shown, unknown_key
from grove_ui.errors import Diagnostic, LayoutError, suggest

Schema = Mapping[str, Any]
_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "nothing",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}


@cache
def published(name: str) -> Schema:
    """One of the schemas that ship with the package: "layout", "theme" or "config"."""
    schema: Schema = json.loads((stock.folder("schemas") / f"{name}.schema.json").read_bytes())
    return schema


def read_valid(
    given: StrPath | Mapping[str, Any], schema: Schema, assets: Assets | None = None
) -> Source:
    """Read a file, or copy a mapping, that must match `schema`. Raises LayoutError.

    Where the schema asks for text, an unquoted `007` or `1.10` in a file becomes that text.
    """
    problems: list[Diagnostic] = []
    if isinstance(given, Mapping):
        source = from_python(given)
    else:
        assets = assets or Assets()
        source = read(assets.resolve(given), assets, problems)
        if source.data is None:
            source.data = {}
    garbled = garbled_lines(problems)
    problems += (problem for problem in violations(source, schema) if problem[:2] not in garbled)
    if problems:
        raise LayoutError(sorted(problems))
    return source


def violations(
    source: Source, schema: Schema, mapping: Any = None, keys: Collection[str] | None = None
) -> list[Diagnostic]:
    """Every way in which the data breaks the schema; or only some `keys` of a `mapping` in it."""
    from jsonschema import Draft7Validator, validators

    validator = validators.validator_for(schema, Draft7Validator)(schema)
    start = source.data if mapping is None else mapping
    part = start if keys is None else {key: start[key] for key in keys}
    found = [*_not_finite(source, start)] if mapping is None else []
    for error in list(islice(validator.iter_errors(part), MOST_PROBLEMS)):
        found += _explain(source, start, error)
    return sorted(set(found))


def _not_finite(source: Source, container: Any) -> Iterator[Diagnostic]:
    if isinstance(container, dict | list):
        for key, value in (
            container.items() if isinstance(container, dict) else enumerate(container)
        ):
            if is_infinite(value):
                yield source.error(container, key, f"expected a finite number, not {value}")
            yield from _not_finite(source, value)


def _explain(source: Source, container: Any, error: Any) -> Iterator[Diagnostic]:
    steps = [*error.absolute_path]
    key: Any = steps.pop() if steps else None
    for step in steps:
        container = container[step]
    value, rule, wanted = error.instance, error.validator, error.validator_value
    if rule == "additionalProperties":
        known, patterns = error.schema.get("properties", {}), error.schema.get("patternProperties")
        for name in value:
            if name not in known and not any(re.search(each, name) for each in patterns or ()):
                yield source.key_error(value, name, unknown_key(name, known))
        return
    if rule == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        is_text = isinstance(value, int | float) and "string" in names and key is not None
        if is_text and source.content and not source.path.lower().endswith(".json"):
            container[key] = source.text(container, key)
            return
        message = f"expected {' or '.join(_TYPE_NAMES[name] for name in names)}, not {shown(value)}"
        if isinstance(value, str) and re.fullmatch(r"-?[0-9.]+|true|false", value):
            message += "; remove the quotes"
        elif isinstance(value, str) and re.fullmatch(r"-?[0-9]+,[0-9]+", value):
            message += f"; write a decimal point: {value.replace(',', '.')}"
    elif rule == "enum":
        choices = [str(choice) for choice in wanted]
        advice = suggest(value, choices) or f"; use one of {', '.join(choices[:20])}"
        message = f"{shown(value)} is not allowed{advice}"
    elif rule in ("anyOf", "oneOf", "pattern"):
        doc = error.schema.get("description")
        message = f"{shown(value)} is not allowed here" + (f". {doc}" if doc else "")
    else:
        message = error.message[:300]
    yield source.error(container, key, f"{key}: {message}" if isinstance(key, str) else message)
