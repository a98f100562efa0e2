"""Copies of a source's values for particular uses, and words for them in messages."""

import math
import os
import re
from collections.abc import Collection, Mapping
from typing import Any

from grove_ui import limits
from grove_ui.document.source import ODD_SPACE, TOO_DEEP, TOO_MANY, Source, plain_text
from grove_ui.errors import LayoutError, suggest

PYTHON = "<python>"


def from_python(data: Mapping[str, Any], folder: str | None = None) -> Source:
    """A source for data that the program gave. Its paths are relative to `folder`."""
    source = Source(os.path.join(folder or os.getcwd(), PYTHON), name=PYTHON)  # noqa: PTH109, PTH118
    count = 0

    def copy(value: Any, depth: int) -> Any:
        nonlocal count
        count += 1
        if depth > limits.FILE_DEPTH or count > limits.FILE_VALUES:
            message = TOO_DEEP if depth > limits.FILE_DEPTH else TOO_MANY
            raise LayoutError([source.position().report(message)])
        if isinstance(value, Mapping):
            result = {str(key): copy(item, depth + 1) for key, item in value.items()}
            typed = (key for key in value if not isinstance(key, str))
            source.typed_keys.update(((id(result), str(key)), key) for key in typed)
            return result
        if type(value) in (list, tuple):
            return [copy(item, depth + 1) for item in value]
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    source.data = copy(data, 0)
    return source


def as_data(source: Source, container: Any, key: str | int) -> Any:
    """A copy that shares nothing, with keys typed as values are. Raises LayoutError for NaN."""
    value = container[key]
    if isinstance(value, dict):
        typed = source.typed_keys
        return {typed.get((id(value), name), name): as_data(source, value, name) for name in value}
    if isinstance(value, list):
        return [as_data(source, value, index) for index in range(len(value))]
    if is_infinite(value):
        raise LayoutError([source.error(container, key, f"expected a finite number, not {value}")])
    return value


def as_text(source: Source, container: Any, key: str | int) -> Any:
    """A copy for a property that takes text, or a list of texts or of labelled values.

    In a list, a number that reads as it was typed stays a number.
    """
    value = container[key]
    if isinstance(value, dict):
        return {
            name: source.text(value, name) if name == "label" else as_data(source, value, name)
            for name in value
        }
    if isinstance(value, list):
        texts = (as_text(source, value, index) for index in range(len(value)))
        return [
            item if isinstance(item, int | float) and plain_text(item) == text else text
            for item, text in zip(value, texts, strict=True)
        ]
    return source.text(container, key)


def is_infinite(value: object) -> bool:
    return isinstance(value, float) and not math.isfinite(value)


def shown(value: object) -> str:
    """A value as a message names it."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if value is None:
        return "nothing"
    return f"'{value[:60]}'" if isinstance(value, str) else str(value).lower()[:60]


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[- ]", "_", name[:100]).lower()


def unknown_key(key: str, known: Collection[str], where: str = "") -> str:
    """The message for a key that is not among `known`, with the likeliest cause."""
    start = f"unknown key '{key[:100]}'{where}"
    if re.search(r"[^\S\x00-\x7f]", key):
        return f"{start}: {ODD_SPACE}"
    if snake_case(key) in known:
        return f"{start}: keys are written in snake_case; did you mean '{snake_case(key)}'?"
    advice = suggest(snake_case(key), known)
    if not advice and 0 < len(known) <= 12:
        advice = f"; the keys are {', '.join(known)}"
    return start + advice
