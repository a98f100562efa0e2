"""The `options` of a control that chooses one of several."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from grove_ui.document.values import unknown_key
from grove_ui.style.kinds import BOOLEAN, LIST, TEXT, Kind, refusal

_KEYS = ("label", "value", "disabled")


class Option(NamedTuple):
    label: str
    value: Any
    disabled: bool = False


def _option(raw: Any) -> Option:
    if isinstance(raw, Option):
        return raw
    if isinstance(raw, list | tuple):
        raise refusal("a text, or {label: ..., value: ...}", raw)
    if not isinstance(raw, Mapping):
        return Option(TEXT.parse(raw.name if isinstance(raw, Enum) else raw, ""), raw)
    if "label" not in raw and "value" not in raw:
        wrong = next((key for key in raw if key not in _KEYS), None)
        raise ValueError(unknown_key(wrong, _KEYS) if wrong else "an option needs a label")
    label = TEXT.parse(raw.get("label", raw.get("value")), "")
    return Option(label, raw.get("value", label), BOOLEAN.parse(raw.get("disabled"), ""))


def options_of(raw: Any, folder: str = "") -> tuple[Option, ...]:
    return tuple(map(_option, LIST.parse(raw, folder)))


def index_of(options: tuple[Option, ...], value: Any) -> int | None:
    return next((index for index, option in enumerate(options) if option.value == value), None)


_ITEM = {"type": ["string", "number", "boolean", "null", "object"]}
OPTIONS = Kind("options", options_of, {"type": ["array", "null"], "items": _ITEM}, takes_text=True)
