"""The files in a folder of locales, and the messages in each."""

import os.path
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.locales import canonical, tag
from grove_ui.bindings.messages import PLURAL_FORMS, Message, in_context, is_plural, plural_pattern
from grove_ui.bindings.values import ExpressionError
from grove_ui.document.assets import Assets
from grove_ui.document.reading import read
from grove_ui.errors import Diagnostic, LayoutError, Position

if TYPE_CHECKING:
    from grove_ui.bindings.po_files import PoMessage

SUFFIXES = (".yaml", ".yml", ".json", ".arb", ".po")
_GETTEXT = (".po", ".pot")
_END_OF_ARB = r"(?:^|_)([a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_](?:[A-Z]{2}|[0-9]{3}))?)$"

# What editors and systems leave in any folder, and what people write for each other.
_NO_TRANSLATION = (
    r"(?i)[.#].*|.*(~|\.bak|\.pot)|(readme|licen[cs]e|credits)\b.*|thumbs\.db|desktop\.ini"
)


def locale_of(name: str) -> str | None:
    """The locale that a file's name gives. Flutter's have a prefix, as in `app_pt_BR.arb`."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    if suffix.lower() == ".arb" and (found := re.search(_END_OF_ARB, stem)):
        stem = found[1]
    return canonical(stem) if suffix.lower() in SUFFIXES else None


def files_in(assets: Assets, folder: str) -> tuple[dict[str, str], list[Diagnostic]]:
    """The path of each locale's file in a folder, and why each other file is not read."""
    files: dict[str, str] = {}
    ignored = []
    # A locale's YAML or JSON wins over what may have been exported from it.
    names = sorted(assets.listdir(folder), key=lambda name: name.lower().endswith((".arb", ".po")))
    for name in names:
        code, path = locale_of(name), assets.resolve(name, folder)
        if name.endswith(".mo") and f"{name[:-3]}.po" in names:  # editors compile as they save
            continue
        if code is None:
            why = (
                "a translation is a YAML, JSON, ARB or .po file, named by its locale as pt-BR.po is"
            )
        elif code in files:
            why = f"{code} has the file '{os.path.basename(files[code])}' too; merge the two"  # noqa: PTH119
        else:
            files[code] = path
            continue
        if not re.fullmatch(_NO_TRANSLATION, name):
            ignored.append(Position(assets.locate(path)).report(f"'{name}' is not read: {why}"))
    is_gettext = files and all(path.lower().endswith(".po") for path in files.values())
    if is_gettext and not any(tag(code).language == "en" for code in files):
        # As is gettext's custom, the ids are the English. The template has all of them.
        templates = (assets.resolve(name, folder) for name in names if name.endswith(".pot"))
        files["en"] = next(templates, next(iter(files.values())))
    return files, ignored


class Catalog:
    """The messages in one file, by dotted key. Raises LayoutError with every mistake in it."""

    def __init__(self, locale: str, path: str, assets: Assets) -> None:
        self.locale = locale
        self.messages: dict[str, Message | PoMessage] = {}
        self.originals: dict[str, PoMessage] = {}  # gettext's ids, for when no file has a message
        self.blank: set[str] = set()  # the keys that are left empty, or that are no whole message
        self._places: dict[str, tuple[dict[str, Any], str]] = {}
        self._lines: dict[str, int] = {}
        self.is_gettext = path.lower().endswith(_GETTEXT)
        self._is_arb = path.lower().endswith(".arb")
        if self.is_gettext:
            self._read_po(path, assets)
            return
        self.source = source = read(path, assets)
        if not isinstance(source.data, dict | None):
            advice = "a locale's file maps keys to messages, as in 'play: Jouer'"
            raise LayoutError([source.position().report(advice)])
        if problems := list(self._add(source.data or {}, "")):
            raise LayoutError(problems)

    def _read_po(self, path: str, assets: Assets) -> None:
        from grove_ui.bindings.po_files import PoFile, PoMessage, english_rule

        code = locale_of(os.path.basename(path))  # noqa: PTH119
        file = PoFile(path, assets, code and tag(code).language)
        self.source = file.source
        entry: Any
        for entry in filter(lambda entry: entry.id, file.entries):
            is_plural = entry.pluralizable
            ids, texts = (entry.id, entry.string) if is_plural else ([entry.id], [entry.string])
            key = in_context(ids[0], entry.context)
            self._lines[key] = entry.lineno - 1
            self.originals[key] = PoMessage(ids, english_rule if is_plural else None)
            if code == self.locale and any(texts) and not entry.fuzzy:
                self.messages[key] = PoMessage(texts, file.rule if is_plural else None)

    def position(self, key: str) -> Position:
        """Where a message is, or else the start of the file."""
        if key in self._lines:
            return self.source.at(self._lines[key], 0)
        return self.source.position(*self._places.get(key, (None, None)))

    def _add(self, group: dict[str, Any], prefix: str) -> Iterator[Diagnostic]:
        for name, entry in group.items():
            key = prefix + name
            if self._is_arb and name.startswith("@"):  # notes for translators and tools
                said = canonical(str(entry)) if name == "@@locale" else None
                if said and tag(said).language != tag(self.locale).language:
                    message = f"this says {said}, but the file's name says {self.locale}"
                    yield self.source.error(group, name, f"{message}; name it as app_pt_BR.arb is")
            elif isinstance(entry, dict) and not is_plural(entry):
                yield from self._add(entry, f"{key}.")
            elif key in self._places:
                yield self.source.key_error(group, name, f"the message '{key}' is given twice")
            elif key != "$schema" and (entry is not None or self._text(group, name)):
                self._places[key] = group, name
                try:
                    self._read(key, group, name)
                    if name.endswith("_other") and name[:-6] not in group:
                        self._join_forms(prefix, group, name[:-6])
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

    def _join_forms(self, prefix: str, group: dict[str, Any], stem: str) -> None:
        """i18next gives each plural form a key of its own, as in `coins_one` and `coins_other`."""
        names = {form: f"{stem}_{form}" for form in sorted(PLURAL_FORMS)}
        forms = {f: group[name] for f, name in names.items() if isinstance(group.get(name), str)}
        if "other" not in forms or not ("one" in forms or "{{count}}" in forms["other"]):
            return
        self.blank.update(prefix + names[form] for form in forms)
        if "zero" in forms:  # which it uses for 0 in any language
            forms["0"] = forms["zero"]
        pattern = plural_pattern({form: text.replace("#", "'#'") for form, text in forms.items()})
        self.messages.setdefault(prefix + stem, Message(pattern))

    def _text(self, group: dict[str, Any], name: str) -> str:
        text = self.source.text(group, name)
        if not isinstance(text, str):
            raise ExpressionError("a message is text; quote one that starts with '[' or '{'")
        # A message that YAML reads as null may be a word, such as the German "Null".
        return "" if group[name] is None and text in ("~", "null") else text
