"""`t(...)`: the current locale, and the chain of files that its messages come from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grove_ui.bindings.catalog import SUFFIXES, Catalog, files_in
from grove_ui.bindings.locales import checked, is_right_to_left, matches, tag
from grove_ui.bindings.messages import in_context
from grove_ui.bindings.operators import as_text, join_marked
from grove_ui.bindings.reader import Reader
from grove_ui.bindings.state import TrackedDict
from grove_ui.bindings.values import ExpressionError
from grove_ui.document.assets import Assets
from grove_ui.errors import Diagnostic, LayoutError, Position, logger, suggest

_MOST_MISSING = 1000


class Translator:
    """Finds messages in the locale's file, then its language's, then the fallback locale's.

    No file is read until a message is asked for or a locale is set.
    """

    def __init__(self, quiet: bool = False) -> None:
        self._is_quiet = quiet  # it logs no file that it passes over
        self.on_switch: list[Callable[[], object]] = []
        self._missing: dict[str, Diagnostic] = {}  # by the key that no file has
        self._ignored: list[Diagnostic] = []
        self._folders: dict[str, Assets] = {}
        self._catalogs: dict[tuple[str, str], tuple[object, Catalog]] = {}  # with their stamps
        self._locale: str | None = None
        self._fallback: str | None = None
        self._usual_fallback = ""  # kept, since finding it lists the folders
        # "chain" is a list of catalogs, or why it cannot be read. Bindings are its readers.
        self._current = TrackedDict()

    def add_folder(self, folder: str, assets: Assets) -> None:
        """Look for `<locale>.yaml` in a folder. Its messages win over those of earlier ones."""
        if folder not in self._folders:
            self._folders[folder] = assets
            self._current.clear()
            self._usual_fallback = ""

    def forget(self) -> None:
        """Let go of every folder, and of what was wrong in them."""
        self._folders, self._missing, self._ignored = {}, {}, []
        self._current.clear()
        self._usual_fallback = ""

    @property
    def folders(self) -> list[str]:
        return list(self._folders)

    @property
    def locales(self) -> list[str]:
        """The locales that have a file."""
        listings = (files_in(assets, folder)[0] for folder, assets in self._folders.items())
        return sorted({code for files in listings for code in files})

    @property
    def problems(self) -> list[Diagnostic]:
        """The files that were passed over, and the keys that were asked for in vain."""
        return [*self._ignored, *self._missing.values()]

    @property
    def fallback(self) -> str:
        """The locale that has every message: English, unless only others have a file."""
        if not (self._fallback or self._usual_fallback):
            locales = self.locales
            english = (code for code in locales if tag(code).language == "en")
            self._usual_fallback = next(english, [*locales, "en"][0])
        return self._fallback or self._usual_fallback

    @fallback.setter
    def fallback(self, code: str) -> None:
        self._switch(self._locale, checked(code))

    @property
    def locale(self) -> str:
        """Setting it raises LayoutError, and changes nothing, if one of its files is broken."""
        return self._locale or self.fallback

    @locale.setter
    def locale(self, code: str) -> None:
        if checked(code) != self._locale:
            self._switch(checked(code), self._fallback)

    @property
    def direction(self) -> str | None:
        """`rtl` for a locale that is written from right to left, and otherwise None."""
        return "rtl" if is_right_to_left(self.locale) else None

    def reload(self) -> None:
        """Read the files in use again. A bad one raises LayoutError, and the old ones stay."""
        self._catalogs.clear()
        self._usual_fallback = ""
        if self._current:
            self._switch(self._locale, self._fallback)

    def _switch(self, locale: str | None, fallback: str | None) -> None:
        last = fallback or self.fallback
        self._current["chain"] = self.read_chain(locale or last, last)
        self._locale, self._fallback = locale, fallback
        self._missing.clear()
        for listener in self.on_switch:
            listener()

    def read_chain(self, *codes: str) -> list[Catalog]:
        """The catalogs that suit these locales, in the order they are tried."""
        listings = [(assets, *files_in(assets, f)) for f, assets in reversed(self._folders.items())]
        known, self._ignored = self._ignored, [each for *_, ignored in listings for each in ignored]
        for problem in () if self._is_quiet else set(self._ignored).difference(known):
            logger().warning("%s", problem)
        for folder, assets in self._folders.items():  # so that a file that is added is noticed
            for name in {name for code in codes for name in _file_names(code)}:
                assets.stamp(assets.resolve(name, folder))
        available = sorted({code for _, files, _ in listings for code in files})
        return [
            self._catalog(code, files[code], assets)
            for code in dict.fromkeys(each for code in codes for each in matches(code, available))
            for assets, files, _ in listings
            if code in files
        ]

    def _catalog(self, code: str, path: str, assets: Assets) -> Catalog:
        stamp, known = assets.stamp(path), self._catalogs.get((code, path))
        if known is None or known[0] != stamp:
            known = self._catalogs[code, path] = stamp, Catalog(code, path, assets)
        return known[1]

    def _chain(self, reader: Reader) -> list[Catalog]:
        if "chain" not in self._current:
            try:
                self._current["chain"] = self.read_chain(self.locale, self.fallback)
            except LayoutError as error:
                self._current["chain"] = str(error.diagnostics[0]).partition("\n")[0]
        reader.subscribe(self._current, "chain")
        chain: list[Catalog] | str = self._current["chain"]
        if isinstance(chain, str):
            raise ExpressionError(chain)
        return chain

    def current(self, reader: Reader) -> str:
        """`locale()` in an expression."""
        self._chain(reader)
        return self.locale

    def translate(self, reader: Reader, key: str, arguments: dict[str, Any]) -> str:
        """`t(key, ...)` in an expression. A key that no file has is shown as it is."""
        chain, is_blank = self._chain(reader), False
        full = in_context(key, arguments["context"]) if "context" in arguments else key
        for catalog in chain:
            # A message that has yet to be translated in its context must not take another's words.
            own = full if full in catalog.messages or full in catalog.originals else key
            if message := catalog.messages.get(own):
                # Plural rules must be those of the language that the message is written in.
                is_own = self._locale and tag(catalog.locale).language == tag(self._locale).language
                rules = self.locale if is_own else catalog.locale
                label = f"'{own}' in {catalog.locale}"
                if (text := _filled(reader, message, rules, arguments, label)) is not None:
                    return text
                is_blank |= not catalog.is_gettext
        if "default" in arguments:
            return as_text(reader, arguments["default"])
        if is_blank and key not in chain[-1].originals:  # in the fallback too, so it is meant
            return ""
        for catalog in chain:
            if original := catalog.originals.get(full) or catalog.originals.get(key):
                return _filled(reader, original, "en", arguments, f"'{key}'") or ""
        self._note_missing(key[:200], chain)
        return key

    def _note_missing(self, key: str, chain: list[Catalog]) -> None:
        if key not in self._missing and len(self._missing) < _MOST_MISSING:
            is_worth_searching = len(self._missing) < 20
            known = [
                each for c in chain if is_worth_searching for each in c.originals or c.messages
            ]
            path = chain[-1].source.name if chain else next(reversed(self._folders), "locales")
            message = f"no message '{key}' for the locale {self.locale}{suggest(key, known)}"
            self._missing[key] = problem = Position(path).report(message)
            logger().warning("%s", problem)


def _filled(
    reader: Reader, message: Any, rules: str, arguments: dict[str, Any], label: str
) -> str | None:
    """None if the message, or the form that the arguments choose, is left empty."""
    try:
        parts = message.parts(rules, arguments, partial(as_text, reader))
    except ExpressionError as error:
        raise ExpressionError(f"message {label}: {error}") from None
    reader.spend(8 * len(parts))
    return join_marked(reader, *parts) if parts else None


def _file_names(code: str) -> set[str]:
    """The likeliest names for files that would suit a locale."""
    language, script, region, _ = tag(code)
    stems = code, language, f"{language}-{script}", f"{language}-{region}", f"{language}_{region}"
    return {stem.rstrip("-_") + suffix for stem in stems for suffix in SUFFIXES}
