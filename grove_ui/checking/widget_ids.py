"""The ids of a screen's widgets, and the places that refer to one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from glob import escape
from typing import Any

from grove_ui.bindings import ExpressionError
from grove_ui.bindings.expressions import pieces
from grove_ui.checking.findings import Findings
from grove_ui.checking.layout_walk import SeenWidget
from grove_ui.checking.near_misses import near_miss
from grove_ui.checking.provided import Provided
from grove_ui.checking.python_files import ANY_NAME, Deed
from grove_ui.checking.symbols import Symbol, ValueAt
from grove_ui.errors import Diagnostic, suggest
from grove_ui.style.selectors import compounds, parse_selectors
from grove_ui.templates.keywords import NEIGHBOURS
from grove_ui.templates.model import Document


class WidgetIds:
    """`live` are the ids in a running UI, which may include some that Python gave."""

    def __init__(
        self, widgets: Iterable[SeenWidget], provided: Provided, live: Iterable[str]
    ) -> None:
        self.symbols: dict[str, Symbol] = {}
        self._widgets, self._provided = list(widgets), provided
        self._patterns: list[str] = []  # of bound ids, such as `slot_*`
        for seen in self._widgets:
            name = seen.source.text(seen.node, "id") if "id" in seen.node else None
            if isinstance(name, str) and "${" in name:
                with suppress(ExpressionError):
                    parts = (escape(p) if isinstance(p, str) else "*" for p in pieces(name))
                    self._patterns.append("".join(parts))
            elif isinstance(name, str) and name not in self.symbols:
                find, type = (
                    ValueAt(seen.source, seen.node, "id").position,
                    str(seen.node.get("type")),
                )
                self.symbols[name] = Symbol(name, "id", find=find, signature=type)
        for name in live:
            self.symbols.setdefault(name, Symbol(name, "id"))

    def may_have(self, name: str) -> bool:
        return (
            name in self.symbols
            or any(fnmatchcase(name, each) for each in self._patterns if each.strip("*"))
            or self._provided.text.does(name, Deed.ID)
        )

    def _complaint(self, name: str, is_sure: bool) -> str | None:
        if self.may_have(name):
            return None
        text = self._provided.text
        is_computed = "*" in self._patterns or text.does(ANY_NAME, Deed.ID)
        is_sure = (
            is_sure
            and self._provided.is_running
            and not is_computed
            and not text.does("id", Deed.ASSIGN)
        )
        advice = (
            suggest(name, self.symbols)
            if is_sure
            else near_miss(name, self.symbols, not text.files)
        )
        return f"no widget has the id '{name}'{advice}" if is_sure or advice else None

    def check_neighbours(self, found: Findings) -> None:
        for seen in self._widgets:
            for key in NEIGHBOURS:
                name = seen.node.get(key)
                if name and isinstance(name, str) and "${" not in name:
                    spot = ValueAt(seen.source, seen.node, key)
                    if name in self.symbols:
                        found.use(self.symbols[name], spot, 0)
                    elif message := self._complaint(name, seen.inner.is_whole):
                        found.report(spot, 0, message)

    def check_selectors(self, document: Document) -> Iterator[Diagnostic]:
        """An imported file's rules may be meant for the ids of other screens, so they pass."""
        source = document.sources[-1]
        for section, text in selectors_in(source.data.get("styles")) if document.root else ():
            with suppress(ValueError):  # which compiling reports
                named = (each.id for s in parse_selectors(text) for each in compounds(s))
                for name in filter(None, named):
                    if message := self._complaint(name, is_sure=True):
                        at = source.key_position(section, text)
                        found = re.compile(f"#{re.escape(name)}").search(
                            at.source_line, at.column - 1
                        )
                        yield at._replace(column=found.start() + 2 if found else at.column).report(
                            message
                        )


def selectors_in(section: Any) -> Iterator[tuple[Any, str]]:
    """Each selector under `styles`, with the mapping that it is a key of."""
    for text, block in section.items() if isinstance(section, dict) else ():
        if text.startswith("@"):
            yield from selectors_in(block)
        else:
            yield section, text
