"""BBCode-style tags. Whatever is not a complete, valid tag stays in the text as it was typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grove_ui.text.shaped import OBJECT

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


def parse(pieces: Sequence[tuple[str, bool]], convert: Callable[[str, str], Any]) -> list[Stretch]:
    """Read (text, may hold tags) pieces. A piece that may not can still be a tag's value.

    `convert(tag, value)` gives what to keep for a value, or None for a bad one.
    """
    text = "".join([part for part, _ in pieces])
    visible = "".join([part if trusted else "\0" * len(part) for part, trusted in pieces])
    stretches: list[Stretch] = []
    position = 0
    open_values: dict[str, list[Any]] = {}
    tags: dict[str, Any] = {}
    for start, end, name, value in _valid_tags(text, visible, convert):
        if position < start:
            stretches.append((text[position:start], tags))
        position = end
        if name == "page" and visible.startswith(("\r\n", "\n", " "), end):
            position += 1 + (visible[end] == "\r")  # so that it can end a line of the file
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


def _valid_tags(text: str, visible: str, convert: Callable[[str, str], Any]) -> list[_Tag]:
    tags: list[_Tag] = []
    unclosed: dict[str, list[_Tag]] = {}
    for match in _TAG.finditer(visible):
        name = match[1] or _SYNONYMS.get(match[4], match[4])
        raw = text[slice(*match.span(2 if match[1] else 5))]
        if match[3]:
            if not raw and unclosed.get(name):
                tags += unclosed[name].pop(), (*match.span(), name, None)
        elif name in _MAY_HAVE_VALUE or (
            (name in PAIRED or name in _SINGLE) and bool(raw) == (name in _WITH_VALUE)
        ):
            value = convert(name, raw.strip().strip("\"'")) if raw else True
            if value is not None:
                waiting = unclosed.setdefault(name, []) if name in PAIRED else tags
                waiting.append((*match.span(), name, value))
    return sorted(tags)  # no two start together
