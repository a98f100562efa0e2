"""The files in a folder of locales, and the messages in each."""

import os.path
import re
from collections.abc import Iterator
from typing import Any

from grove_ui.bindings.locales import canonical
from grove_ui.bindings.messages import Message, is_plural, plural_pattern
from grove_ui.bindings.values import ExpressionError
from grove_ui.document.assets import Assets
from grove_ui.document.reading import read
from grove_ui.errors import Diagnostic, LayoutError, Position

SUFFIXES = (".yaml", ".yml", ".json")

# What editors and systems leave in any folder, and what people write for each other.
_NO_TRANSLATION = r"(?i)[.#].*|.*(~|\.bak)|(readme|licen[cs]e|credits)\b.*|thumbs\.db|desktop\.ini"


def files_in(assets: Assets, folder: str) -> tuple[dict[str, str], list[Diagnostic]]:
    """The path of each locale's file in a folder, and why each other file is not read."""
    files: dict[str, str] = {}
    ignored = []
    for name in assets.listdir(folder):
        (stem, suffix), path = os.path.splitext(name), assets.resolve(name, folder)  # noqa: PTH122
        code = canonical(stem) if suffix.lower() in SUFFIXES else None
        if code is None:
            why = "a translation is one YAML or JSON file, named by its locale as pt-BR.yaml is"
        elif code in files:
            why = f"{code} has the file '{os.path.basename(files[code])}' too; merge the two"  # noqa: PTH119
        else:
            files[code] = path
            continue
        if not re.fullmatch(_NO_TRANSLATION, name):
            ignored.append(Position(assets.locate(path)).report(f"'{name}' is not read: {why}"))
    return files, ignored


class Catalog:
    """The messages in one file, by dotted key. Raises LayoutError with every mistake in it."""

    def __init__(self, locale: str, path: str, assets: Assets) -> None:
        self.locale = locale
        self.source = source = read(path, assets)
        self.messages: dict[str, Message] = {}
        self.blank: set[str] = set()  # the keys of those that are left empty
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
            elif key != "$schema" and (entry is not None or self._text(group, name)):
                self._places[key] = group, name
                try:
                    self._read(key, group, name)
                except ExpressionError as error:
                    yield self.source.error(group, name, str(error))

    def _read(self, key: str, group: dict[str, Any], name: str) -> None:
        if isinstance(entry := group[name], dict):
            forms = {form: self._text(entry, form) for form in entry}
            pattern, is_blank = plural_pattern(forms), not forms["other"]
        else:
            pattern = self._text(group, name)
            is_blank = not pattern
        self.messages[key] = Message(pattern)
        if is_blank:
            self.blank.add(key)

    def _text(self, group: dict[str, Any], name: str) -> str:
        text = self.source.text(group, name)
        if not isinstance(text, str):
            raise ExpressionError("a message is text; quote one that starts with '[' or '{'")
        # A message that YAML reads as null may be a word, such as the German "Null".
        return "" if group[name] is None and text in ("~", "null") else text
