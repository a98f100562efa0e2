"""The names that are the same all over a screen: its state, and its messages."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import Any

from grove_ui.bindings import Translator
from grove_ui.bindings.catalog import Catalog
from grove_ui.bindings.messages import Message, in_context
from grove_ui.bindings.state import own
from grove_ui.checking.contents_of import items_of
from grove_ui.checking.field_lookup import FieldLookup
from grove_ui.checking.inferred import OPEN, UNKNOWN, Inferred, join, undeclared
from grove_ui.checking.provided import Provided
from grove_ui.checking.python_files import ANY_NAME, Deed
from grove_ui.checking.symbols import Symbol, ValueAt
from grove_ui.document.assets import Assets
from grove_ui.errors import LayoutError, suggest
from grove_ui.templates.model import Document

LOCALES = "locales"


class ScreenState:
    """`others` are screens that share the state, so the names that they declare count too."""

    def __init__(
        self,
        document: Document,
        others: Sequence[Document],
        provided: Provided,
        lookup: FieldLookup,
    ) -> None:
        self._documents = [document, *others]
        self._provided, self._lookup = provided, lookup
        self._symbols: dict[str, Symbol | None] = {}

    def get(self, name: str) -> Symbol | None:
        if name not in self._symbols:
            self._symbols[name] = self._symbol(name)
        return self._symbols[name]

    def names(self) -> list[str]:
        declared = (name for document in self._documents for name in document.state)
        names = dict.fromkeys(
            [*declared, *self._provided.state, *self._provided.text.named(Deed.STATE)]
        )
        return [name for name in names if type(name) is str and name != ANY_NAME]

    def _symbol(self, name: str) -> Symbol | None:
        provided = self._provided
        home = next((each for each in self._documents if name in each.state), None)
        if name in provided.state or home:
            held = (
                own(home.state[name])
                if home and name not in provided.state
                else provided.state[name]
            )
            value = self._value(name, held)
            if not provided.is_running and home is not self._documents[0]:
                value = value.at_most(OPEN)  # that screen may have nothing to do with this one
        elif provided.text.does(name, Deed.STATE):
            value = provided.annotation_of(name) or UNKNOWN
        else:
            return None
        return Symbol(
            name, "state", value, partial(self._position, name, home), lookup=self._lookup
        )

    def _value(self, name: str, held: Any) -> Inferred:
        value = undeclared([held], self._lookup.varies(name))
        is_empty = held is None or (type(held) in (list, dict) and not items_of(value).present)
        declared = self._provided.annotation_of(name) if is_empty else None
        return join([value, declared]) if declared else value

    def _position(self, name: str, home: Document | None) -> Any:
        if home:
            source = home.sources[-1]
            return ValueAt(source, source.data["state"], name).key_position()
        facts = self._provided.text.named(Deed.STATE).get(name)
        return facts[0].position if facts else None


class ScreenMessages:
    """The keys of the fallback locale, which is meant to have every message."""

    def __init__(self, document: Document, assets: Assets, provided: Provided) -> None:
        self._document, self._assets, self._provided = document, assets, provided

    @cached_property
    def _translator(self) -> Translator:
        """One of our own, so that reading files changes nothing in the program's."""
        translator, live = Translator(quiet=True), self._provided.translator
        beside = self._assets.resolve(LOCALES, self._document.sources[-1].folder)
        for folder in [*(live.folders if live else ()), beside]:
            translator.add_folder(folder, self._assets)
        return translator

    @cached_property
    def _fallback(self) -> str:
        live = self._provided.translator
        return (live if live and live.locales else self._translator).fallback

    @cached_property
    def _catalogs(self) -> dict[str, Catalog] | None:
        """By key. None if a file is broken, which is reported where it is read."""
        try:
            chain = self._translator.read_chain(self._fallback)
        except LayoutError:
            return None
        return {key: each for each in chain[::-1] for key in (*each.messages, *each.originals)}

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        def symbol(key: str, catalog: Catalog) -> Symbol:
            text = (catalog.messages.get(key) or catalog.originals[key]).written
            return Symbol(key, "message", UNKNOWN, partial(catalog.position, key), text)

        return {key: symbol(key, catalog) for key, catalog in (self._catalogs or {}).items()}

    def complaint(self, key: str, context: str | None, keywords: Collection[str]) -> str | None:
        """`context` is None unless it is written out."""
        known = self._catalogs
        # A file for importing finds the messages of the screen that imports it.
        if known is None or not (known or self._document.root):
            return None
        if found := next((each for each in (in_context(key, context), key) if each in known), None):
            message = known[found].messages.get(found)
            needed = message.arguments if isinstance(message, Message) else set()
            if lacking := sorted(needed.difference(keywords)):
                return f"the message '{key}' needs the argument '{lacking[0]}'"
            return None
        in_some_context = context is None and any(each.startswith(f"{key} [") for each in known)
        if in_some_context or "default" in keywords:
            return None
        return f"no message '{key}' in {LOCALES}/{self._fallback}{suggest(key, known)}"

    def complaint_of_ends(self, start: str, end: str) -> str | None:
        """For a key that is computed, as in `t("item." + name + ".lore")`."""
        known, where = self._catalogs, f"{LOCALES}/{self._fallback}"
        fitting = [key for key in known or () if key.startswith(start)]
        if not known or any(key.partition(" [")[0].endswith(end) for key in fitting):
            return None
        if fitting:
            ends = {key[key.rfind(end[0]) :] for key in fitting}
            return f"no message in {where} is like '{start}…{end}'{suggest(end, ends)}"
        starts = {key[: n + 1] for key in known for n, mark in enumerate(key) if mark == start[-1]}
        return f"no message in {where} starts with '{start}'{suggest(start, starts)}"
