"""Values as a person types them, and as a file spells them."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.document.wording import as_text
from grove_ui.document.yaml_reader import scalar
from grove_ui.errors import LayoutError


def value_of(typed: str, is_text: bool = False, takes_list: bool = False) -> Any:
    """What a user means by `typed`: YAML, but with no need to quote a colour or a sentence."""
    first = typed.lstrip()[:1]
    is_list = takes_list and first == "["
    if typed.startswith('"') or is_list or (not is_text and first in tuple("[{'")):
        try:
            source = parse(Source("value.yaml", content=typed))
            return as_text(source, [source.data], 0) if is_text else source.data
        except LayoutError as error:
            if not is_text or (is_list and typed.strip() != "["):
                raise ValueError(error.diagnostics[0].message) from None
    return typed if is_text else scalar(typed.strip())


def typed_form(value: Any, is_text: bool = False, takes_list: bool = False) -> str:
    """What to type for a value: the reverse of `value_of`."""
    if isinstance(value, str) and value.isprintable():
        try:
            if value_of(value, is_text, takes_list) == value:
                return value
        except ValueError:
            pass
    return in_flow(value)


def in_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def in_yaml(value: Any, old: str) -> Iterator[str]:
    """The old value's quotes if they will do, then none, then those that always do."""
    if not isinstance(value, str):
        yield in_flow(value)
        return
    if value.isprintable() and old.startswith("'"):
        yield "'{}'".format(value.replace("'", "''"))
    if value and value.isprintable() and not old.startswith('"'):
        yield value
    yield _quoted(value)


def in_flow(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(in_flow, value))}]"
    if isinstance(value, dict):
        pairs = (f"{in_flow(key)}: {in_flow(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, str):
        return in_json(value)
    is_plain = re.fullmatch(r"[\w$][\w$%./ -]*(?<! )", value) and scalar(value) == value
    return value if is_plain else _quoted(value)


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).rstrip("\n")
