"""Shows a value while it is dragged, with no write and no reload."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.core import theming
from grove_ui.core.styling import set_control_style
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError
from grove_ui.style.declarations import declare
from grove_ui.style.selectors import ALWAYS, parse_selectors
from grove_ui.style.sheets import Rule
from grove_ui.style.theme import read_theme

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from grove_ui.core.tree import Element, Tree
    from grove_ui.style.sheets import Sheet
    from grove_ui.style.theme import Theme
    from grove_ui.templates.model import Document


class StyleTrial:
    """What it shows stays until `end`. A method that raises ValueError has changed nothing."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._old_values: dict[tuple[Element, str], tuple[Any, bool]] = {}
        self._old_look: tuple[Document, Theme, Sheet] | None = None

    def on_elements(self, elements: Iterable[Element], values: Mapping[str, Any]) -> None:
        for element in elements:
            for name in values:
                before = element.control_style.get(name, (None, False))
                self._old_values.setdefault((element, name), before)
            set_control_style(element, values, important=True)

    def in_rule(self, text: str, values: Mapping[str, Any], folder: str) -> None:
        """As if they were written last in the layout's last rule with this selector."""
        _, theme, sheet = self._look()
        for selector in parse_selectors(text):
            key = selector, ALWAYS
            same = (n for n, rule in enumerate(sheet, 1) if (rule.selector, rule.condition) == key)
            at = max(same, default=len(sheet))
            sheet = (*sheet[:at], Rule(selector, declare(dict(values), folder)), *sheet[at:])
        self._show(theme, sheet)

    def in_theme(self, tokens: Mapping[str, Any]) -> None:
        _, base, sheet = self._look()
        data = {"theme": {"extends": base, "tokens": dict(tokens)}}
        try:
            theme = read_theme(Source(base.name, data), data, "theme", self._tree.assets)
        except LayoutError as error:
            raise ValueError(error.diagnostics[0].message) from None
        self._show(theme, sheet)

    def end(self) -> None:
        for (element, name), (raw, important) in self._old_values.items():
            set_control_style(element, {name: raw}, important)
        self._old_values.clear()
        if self._old_look and self._old_look[0] is self._tree.document:
            self._show(*self._old_look[1:])
        self._old_look = None

    def _look(self) -> tuple[Document, Theme, Sheet]:
        """As it was before the trial, or as a reload has left it since."""
        tree = self._tree
        if self._old_look is None or self._old_look[0] is not tree.document:
            self._old_look = tree.document, tree.theme, tree.document.sheet
        return self._old_look

    def _show(self, theme: Theme, sheet: Sheet) -> None:
        self._tree.document.sheet = sheet
        theming.set_theme(self._tree, theme)
        theming.restyle_all(self._tree)
