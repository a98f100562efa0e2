"""Values as a person types them, and as a file spells them."""

import json
import re
from typing import Any

import yaml

from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.document.wording import as_text
from grove_ui.document.yaml_reader import scalar
from grove_ui.errors import LayoutError

_NEEDS_QUOTES = re.compile(r"""^(?:[ ,:?\[\]{}#&*!|>'"%@`]|-[ -]|-$|\.\.\.|<<$)|: | #|[: ]$""")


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


def in_flow(value: Any, quote: str = '"') -> str:
    """YAML on one line, which may stand between brackets."""
    if isinstance(value, list):
        return f"[{', '.join(in_flow(item, quote) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{in_flow(key, quote)}: {in_flow(item, quote)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, str):
        return json.dumps(value).replace("Infinity", ".inf").replace("NaN", ".nan")
    is_split = re.search(r"[,:?\[\]{}]", value) or value.count("(") > value.count(")")
    return quoted(value, quote) if is_split else in_block(value, quote)


def in_block(value: Any, quote: str = '"') -> str:
    """YAML on one line, outside brackets, where fewer texts need quotes."""
    if not isinstance(value, str):
        return in_flow(value, quote)
    is_plain = value.isprintable() and scalar(value) is value and not _NEEDS_QUOTES.search(value)
    return value if is_plain else quoted(value, quote)


def quoted(text: str, quote: str = '"') -> str:
    """In the given quotes if they will do without escapes."""
    if text.isprintable():
        for mark in quote, '"', "'":
            if mark not in text and (mark == "'" or "\\" not in text):
                return mark + text + mark
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).rstrip("\n")
