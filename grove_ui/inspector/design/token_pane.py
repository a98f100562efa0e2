"""The Theme pane: the tokens of the theme in force, edited live."""

from __future__ import annotations

import re
from collections import ChainMap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.document.spelling import typed_form, value_of
from grove_ui.inspector.design.token_shades import SHADED, SHADES, shade_of
from grove_ui.inspector.field_editors import NumberRange
from grove_ui.inspector.field_sheet import (
    FieldOption,
    FieldOptions,
    FieldRow,
    FieldSheet,
    swatch_in,
    swatch_of,
)
from grove_ui.inspector.origins import theme_files
from grove_ui.inspector.property_pane import PropertyGroup
from grove_ui.live import LiveFile
from grove_ui.style.theme import stock_theme

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.document.source import Source
    from grove_ui.document.syntax import Keys
    from grove_ui.document.workspace import EditStep
    from grove_ui.inspector.workbench import Workbench

_OWN = "Your own"
# Each stock token is under the first heading whose pattern matches the start of its name.
_HEADINGS = {
    "Accents": "(on_)?(accent|danger|success|warning)",
    "Surfaces and text": "background|surface|overlay|border|text|placeholder|link",
    "Type": "font",
    "Space": "space",
    "Corners": "radius",
    "Sizes": r"\w+_(height|padding|size|width|offset|opacity)",
    "Shadows": "shadow",
    "Plots": "series|plot",
    "Time": "duration",
    "Controls": "",
}


class _ThemePlace(NamedTuple):
    """The mapping of a theme: a whole file, or the `theme` of a layout."""

    source: Source
    keys: Keys
    tokens: dict[str, Any]


class TokenPane(FieldSheet):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._opened = {_OWN: True, "Accents": True, "Surfaces and text": True}
        self._places: list[_ThemePlace] = []  # the theme, then those that it extends
        self._lock = ""
        self._shown_for: object = None
        bench.show(token_groups=[], token_note="", token_lock="")
        bench.panel.state["token_search"] = ""
        bench.on(fold_tokens=self._opened.__setitem__, add_token=self._add)

    def refresh(self) -> None:
        tree, search = self._bench.ui.tree, self._bench.panel.state["token_search"]
        now = tree.document, tree.theme.name, search, self._opened.copy()
        if self._shown_for != now and not self._is_trying:
            self._shown_for = now
            self._find_places()
            self._show(search.strip().lstrip("$").lower())

    def _find_places(self) -> None:
        tree, files = self._bench.ui.tree, self._bench.files
        layout = tree.document.sources[-1]
        self._places = [
            _ThemePlace(source, () if data is source.data else ("theme",), data.get("tokens") or {})
            for source, data in theme_files(tree)
        ]
        self._lock = files.why_locked(self._places[0].source) if self._places else "it has no file"
        if self._lock and tree.service(LiveFile).chosen_theme is None:
            # A theme that cannot be edited is extended, in the layout itself.
            self._places.insert(0, _ThemePlace(layout, ("theme",), {}))
            self._lock = files.why_locked(layout)
        elif self._lock:
            name = Path(tree.theme.name).name
            self._lock = f"the program or the preview has chosen {name}, which cannot be edited"

    def _show(self, sought: str) -> None:
        tokens, stock = self._bench.ui.tree.tokens, stock_theme().tokens
        members: dict[str, list[str]] = {title: [] for title in (_OWN, *_HEADINGS)}
        written = (name for place in reversed(self._places) for name in place.tokens)
        for name in dict.fromkeys([*written, *tokens]):
            titles = (title for title, start in _HEADINGS.items() if re.match(start, name))
            if sought in name.lower():
                members[next(titles) if name in stock else _OWN].append(name)
        groups = []
        for title, names in members.items():
            rows, is_open = list(map(self._row, names)), bool(sought or self._opened.get(title))
            count = sum(row.is_set for row in rows)
            groups += [PropertyGroup(title, rows, is_open, count, 0)] * bool(rows)
        file = Path(self._places[0].source.name).name if self._places else ""
        self._show_palette()
        self._bench.show(token_groups=groups, token_note=file, token_lock=self._lock)

    def _place_of(self, name: str) -> _ThemePlace | None:
        """Where it is written, if that can be edited."""
        place = next((each for each in self._places if name in each.tokens), None)
        return place if place and not self._bench.files.why_locked(place.source) else None

    def _row(self, name: str) -> FieldRow:
        value, is_set = self._bench.ui.tree.tokens.get(name), self._place_of(name) is not None
        raw = next((each.tokens[name] for each in self._places if name in each.tokens), None)
        text, swatch = typed_form(str(value) if raw is None else raw), swatch_of(value)
        numbers = NumberRange(0.01 if value % 1 else 1) if isinstance(value, int | float) else None
        return FieldRow(
            self, f"${name}", name, "color" if swatch else "text", text * is_set, text,
            is_set=is_set, is_locked=bool(self._lock), swatch=swatch, numbers=numbers,
        )  # fmt: skip

    def _edit(self, step: EditStep, name: str, value: Any) -> Path:
        place = self._place_of(name) or self._places[0]
        for each, raw in {name: value, **self._shades(name, value)}.items():
            if raw is not None or self._place_of(each):
                self._put(step, self._place_of(each) or place, each, raw)
        return Path(place.source.name)

    def _try(self, name: str, value: Any) -> None:
        self._bench.trial.in_theme({name: value, **self._shades(name, value)})

    def _shades(self, name: str, value: Any) -> dict[str, str | None]:
        """Those that follow a colour, with their new values: all that the user has not chosen."""
        why_locked, found = self._bench.files.why_locked, dict[str, str | None]()
        if name not in SHADED:
            return found
        stock = ChainMap(*(each.tokens for each in self._places if why_locked(each.source)))
        written = ChainMap(*(each.tokens for each in self._places))
        for shade in SHADES:
            token = f"{name}_{shade}"
            model = shade, self._hex(stock.get(name)), self._hex(stock.get(token))
            old, new = self._hex(written.get(name)), self._hex(value)
            if not all(model) or not (new or value is None):
                continue
            if not self._place_of(token) or (old and written[token] == shade_of(old, *model)):
                found[token] = shade_of(new, *model) if new else None
        return found

    def _hex(self, raw: Any) -> str:
        return swatch_in(self._bench.ui.tree.tokens, raw)

    @staticmethod
    def _put(step: EditStep, place: _ThemePlace, name: str, value: Any) -> None:
        source, keys, _ = place
        draft = step.draft(source)
        theme = draft.data(keys) if draft.has(keys) else None
        if value is None:
            draft.delete((*keys, "tokens", name), prune=True)
            if keys and not (left := draft.data(keys)):
                draft.delete(keys)
            elif keys and list(left) == ["extends"]:
                draft.set(keys, left["extends"])
        elif isinstance(theme, str):
            draft.set(keys, {"extends": theme, "tokens": {name: value}})
        else:
            draft.set((*keys, "tokens", name), value)

    def _options(self, row: FieldRow, text: str, caret: int) -> FieldOptions:
        """The other tokens of its kind."""
        tokens, start = self._bench.ui.tree.tokens, text.rfind(" ", 0, caret) + 1
        options = [
            FieldOption(f"${name}", "" if swatch else str(value), swatch, is_final=not start)
            for name, value in tokens.items()
            for swatch in [swatch_of(value)]
            if name != row.name and (start or bool(swatch) == bool(row.swatch))
        ]
        return FieldOptions(start, options)

    def _add(self, event: Event) -> None:
        name, colon, typed = (part.strip() for part in event.value.partition(":"))
        try:
            value = value_of(typed) if name and colon else None
        except ValueError:
            value = None
        if value is None:
            self._bench.say("Write a name and a value, as in gold: #e0b040", is_failure=True)
        elif self.write(name.lstrip("$"), value):
            event.target.value = ""
