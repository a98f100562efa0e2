"""BBCode-style tags. Whatever is not a complete, valid tag stays in the text as it was typed."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from grove_ui.text.pieces import OBJECT

PAIRED = ("b", "i", "u", "s", "color", "size", "font", "link", "tip", "wave", "shake", "speed")
_SINGLE = {
    "img": OBJECT, "icon": OBJECT, "pause": "", "page": "\n", "br": "\n", "lb": "[", "rb": "]",
}  # fmt: skip
_WITH_VALUE = {"color", "size", "font", "link", "img", "icon", "pause", "tip", "speed"}
_MAY_HAVE_VALUE = {"wave", "shake"}
_SYNONYMS = {"url": "link", "image": "img", "colour": "color"}
_TAG = re.compile(r"\[(img|icon)\]([^\[\]]+)\[/\1\]|\[(/?)([a-z]+)(?:=([^\[\]]+))?\]")


# Text, and the innermost value of each tag around it (True for a tag that takes none).
Stretch = tuple[str, Mapping[str, Any]]
_Tag = tuple[int, int, str, Any]  # its start, end, name and value, which is None if it closes


class Markup:
    """Reads the tags of a text. If that has `pieces`, only those marked as markup may hold tags.

    Any other piece stays literal, though it can be a tag's value. `convert(tag, value)` gives what
    to keep for a value, or None for a bad one.
    """

    def __init__(self, text: str, convert: Callable[[str, str], Any]) -> None:
        self._outline, self._data = _outline(text)
        self._convert = convert
        self._has_data_in_tags = False
        self._stretches = _parse(self._outline, self._value)

    @property
    def stretches(self) -> list[Stretch]:
        return [(part.format(*self._data), tags) for part, tags in self._stretches]

    def refill(self, text: str) -> bool:
        """Take another text, if it differs only in the literal pieces between its tags."""
        outline, data = _outline(text)
        if is_alike := outline == self._outline and not self._has_data_in_tags:
            self._data = data
        return is_alike

    def _value(self, tag: str, raw: str) -> Any:
        self._has_data_in_tags |= "{" in raw
        return self._convert(tag, raw.format(*self._data).strip().strip("\"'"))


def _outline(text: str) -> tuple[str, tuple[str, ...]]:
    """Its markup as a format string, and the literal pieces that go in that."""
    outline, data = "", list[str]()
    for part, is_markup in getattr(text, "pieces", [(text, True)]):
        if is_markup:
            outline += part.replace("{", "{{").replace("}", "}}")
        else:
            outline += f"{{{len(data)}}}"
            data.append(part)
    return outline, tuple(data)


def _parse(text: str, convert: Callable[[str, str], Any]) -> list[Stretch]:
    stretches: list[Stretch] = []
    position = 0
    open_values: dict[str, list[Any]] = {}
    tags: dict[str, Any] = {}
    for start, end, name, value in _valid_tags(text, convert):
        if position < start:
            stretches.append((text[position:start], tags))
        position = end
        if name == "page" and text.startswith(("\r\n", "\n", " "), end):
            position += 1 + (text[end] == "\r")  # so that it can end a line of the file
        if name in _SINGLE:
            stretches.append((_SINGLE[name], {**tags, name: value}))
            continue
        if value is None:
            open_values[name].pop()
        else:
            open_values.setdefault(name, []).append(value)
        tags = {name: values[-1] for name, values in open_values.items() if values}
    if position < len(text):
        stretches.append((text[position:], tags))
    return stretches


def _valid_tags(text: str, convert: Callable[[str, str], Any]) -> list[_Tag]:
    tags: list[_Tag] = []
    unclosed: dict[str, list[_Tag]] = {}
    for match in _TAG.finditer(text):
        name = match[1] or _SYNONYMS.get(match[4], match[4])
        raw = match[2] or match[5]
        if match[3]:
            if not raw and unclosed.get(name):
                tags += unclosed[name].pop(), (*match.span(), name, None)
        elif name in _MAY_HAVE_VALUE or (
            (name in PAIRED or name in _SINGLE) and bool(raw) == (name in _WITH_VALUE)
        ):
            value = convert(name, raw) if raw else True
            if value is not None:
                waiting = unclosed.setdefault(name, []) if name in PAIRED else tags
                waiting.append((*match.span(), name, value))
    return sorted(tags)  # no two start together
