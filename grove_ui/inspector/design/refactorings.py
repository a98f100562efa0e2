"""The commands that extract a class or a component from the selection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.inspector.design.class_extraction import extract_class
from grove_ui.inspector.design.component_extraction import extract_component

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.inspector.workbench import Workbench


class Refactorings:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        bench.on(extract_class=lambda: self._ask("class", self._extract_class))
        bench.on(extract_component=lambda: self._ask("component", self._extract_component))

    def _ask(self, kind: str, extract: Callable[[str], str]) -> None:
        bench, widget = self._bench, self._bench.selection.widget
        if widget is None:
            bench.say("Select a widget that is written in a file", is_failure=True)
            return
        bench.ask(
            f"Name the new {kind}",
            widget.template.id or "",
            lambda name: bench.attempt(lambda: extract(name), f"Extracted a {kind}"),
        )

    def _extract_class(self, name: str) -> str:
        name = name.removeprefix(".")
        stayed = extract_class(self._bench, self._bench.selection.widgets, name)
        note = f". {', '.join(stayed)} stayed on the widget, to go on beating other rules"
        return name + note * bool(stayed)

    def _extract_component(self, name: str) -> str:
        bench, widget = self._bench, self._bench.selection.widgets[-1]
        stayed = extract_component(bench, widget, name)
        bench.selection.choose_written([bench.written.at(widget.source.path, widget.keys)])
        note = (
            f". {stayed} of its widgets stayed outside, in slots, so that ids and names still work"
        )
        return name + note * bool(stayed)
