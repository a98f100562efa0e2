"""A locale's file of messages, and the names of locales."""

import os.path
import re
from collections.abc import Iterator
from typing import Any

from grove_ui.bindings.messages import Message, is_plural, plural_pattern
from grove_ui.bindings.values import ExpressionError
from grove_ui.document.assets import Assets
from grove_ui.document.reader import read
from grove_ui.errors import Diagnostic, LayoutError, Position

SUFFIXES = (".yaml", ".yml", ".json")

_RIGHT_TO_LEFT = frozenset(
    {"ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "ug", "ur", "yi"}
)
_RIGHT_TO_LEFT_SCRIPTS = frozenset({"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"})


def canonical(code: str) -> str | None:
    """`pt_br` as `pt-BR`, or None if it is not a language tag."""
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,4}", code):
        return None
    language, *rest = re.split("[-_]", code.lower())
    cased = [{2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest]
    return "-".join([language, *cased])


def lineage(code: str) -> list[str]:
    """`zh-Hant-TW`, `zh-Hant`, `zh`."""
    parts = code.split("-")
    return ["-".join(parts[:end]) for end in range(len(parts), 0, -1)]


def is_right_to_left(code: str) -> bool:
    language, *rest = code.split("-")
    if rest and len(rest[0]) == 4:
        return rest[0] in _RIGHT_TO_LEFT_SCRIPTS
    return language in _RIGHT_TO_LEFT


def files_in(assets: Assets, folder: str) -> dict[str, str]:
    """The path of each locale's file in a folder."""
    files: dict[str, str] = {}
    for name in assets.listdir(folder):
        stem, suffix = os.path.splitext(name)  # noqa: PTH122
        if suffix.lower() in SUFFIXES and (code := canonical(stem)):
            files.setdefault(code, assets.resolve(name, folder))
    return files


class Catalog:
    """The messages in one file, by dotted key. Raises LayoutError with every mistake in it."""

    def __init__(self, locale: str, path: str, assets: Assets) -> None:
        self.locale = locale
        self.source = source = read(path, assets)
        self.messages: dict[str, Message] = {}
        self._places: dict[str, tuple[dict[str, Any], str]] = {}
        if not isinstance(source.data, dict | None):
            advice = "a locale's file maps keys to messages, as in 'play: Jouer'"
            raise LayoutError([source.position().report(advice)])
        if problems := list(self._add(source.data or {}, "")):
            raise LayoutError(problems)

    def position(self, key: str) -> Position:
        """Where a message is, or else the start of the file."""
        return self.source.position(*self._places.get(key, (None, None)))

    def _add(self, group: dict[str, Any], prefix: str) -> Iterator[Diagnostic]:
        for name, entry in group.items():
            key = prefix + name
            if isinstance(entry, dict) and not is_plural(entry):
                yield from self._add(entry, f"{key}.")
            elif key in self._places:
                yield self.source.key_error(group, name, f"the message '{key}' is given twice")
            elif entry is not None and key != "$schema":  # an empty one is not translated yet
                self._places[key] = group, name
                try:
                    self.messages[key] = Message(self._pattern(group, name))
                except ExpressionError as error:
                    yield self.source.error(group, name, str(error))

    def _pattern(self, group: dict[str, Any], name: str) -> str:
        entry = group[name]
        if isinstance(entry, dict):
            return plural_pattern({form: self._text(entry, form) for form in entry})
        return self._text(group, name)

    def _text(self, group: dict[str, Any], name: str) -> str:
        text = self.source.text(group, name)
        if not isinstance(text, str):
            raise ExpressionError("a message is text; quote one that starts with '[' or '{'")
        return text
