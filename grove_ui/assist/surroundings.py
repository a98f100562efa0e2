"""A screen or a theme, compiled as far as it can be, and the names in its expressions."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from grove_ui.assist.grammar import Role
from grove_ui.assist.vocabulary import Suggestion, Vocabulary
from grove_ui.checking import Analysis, Symbol, Use, provided_beside
from grove_ui.checking.selector_parts import check_parts
from grove_ui.core.registry import Registry
from grove_ui.document.assets import Assets
from grove_ui.document.syntax import Keys, SyntaxTree
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.style.theme import load_theme, stock_theme
from grove_ui.templates.compiler import compile_tolerantly
from grove_ui.templates.model import Document


def symbol_suggestion(symbol: Symbol) -> Suggestion:
    return Suggestion(symbol.name, symbol.kind, symbol.detail, symbol.doc)


class FileSurroundings:
    def __init__(
        self, path: str, role: Role, is_screen: bool, assets: Assets, types: Registry
    ) -> None:
        self._assets = assets
        self.document: Document | None = None
        self.mistakes: list[Diagnostic] = []
        theme = stock_theme()
        try:
            if role == "theme":
                theme = load_theme(path, assets)
            else:
                self.document, self.mistakes = compile_tolerantly(
                    path, assets, types, screen=is_screen
                )
        except LayoutError as error:
            self.mistakes = error.diagnostics
        except ValueError as error:
            self.mistakes = [Position(path).report(str(error))]
        theme = self.document.theme if self.document else theme
        self.vocabulary = Vocabulary(theme, assets, self.document)

    def is_stale(self) -> bool:
        return any(self._assets.peek(path) != stamp for path, stamp in self._assets.used.items())

    @cached_property
    def analysis(self) -> Analysis | None:
        document = self.document
        if document is None:
            return None
        return Analysis(document, self._assets, provided_beside(document.path))

    def doubts(self) -> list[Diagnostic]:
        """The mistakes that would not keep it from loading."""
        if self.analysis is None:
            return []
        parts = () if self.mistakes else check_parts(self.analysis.document)  # it takes a sound one
        return [*self.analysis.problems, *parts]

    def names_at(
        self, path: str, keys: Keys, text: str, index: int
    ) -> tuple[int, list[Suggestion]]:
        """What may be typed at an index of the value `text`, and where the word there starts."""
        container = self._container(path, keys)
        if container is None or self.analysis is None:
            return index, []
        start, symbols = self.analysis.complete(container, keys[-1], text, index)
        return start, [symbol_suggestion(symbol) for symbol in symbols]

    def use_at(self, path: str, tree: SyntaxTree, offset: int) -> Use | None:
        cursor = tree.at(offset)
        container = self._container(path, cursor.keys)
        if cursor.role != "value" or container is None or self.analysis is None:
            return None
        return self.analysis.use_at(container, cursor.keys[-1], len(cursor.prefix))

    def positions_of(self, symbol: Symbol) -> Iterator[Position]:
        for use in self.analysis.uses if self.analysis else ():
            if use.symbol is symbol:
                yield use.source.position_in(use.container, use.key, use.start)

    def _container(self, path: str, keys: Keys) -> Any:
        """The list or mapping, in the compiled data, that holds the value at some keys."""
        sources = self.document.sources if self.document and keys else ()
        found = next((source.data for source in sources if source.path == path), None)
        try:
            for key in keys[:-1]:
                found = found[key]  # type: ignore[index]
        except (LookupError, TypeError):
            return None
        return found if isinstance(found, dict | list) else None
