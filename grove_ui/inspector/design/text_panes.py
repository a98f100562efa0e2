"""The file's text as it now is, and the problems in it."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grove_ui.document.reading import decode
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError

if TYPE_CHECKING:
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget

_LONGEST_LINE = 400
_TOKENS = re.compile(
    r"""(?P<comment>(?<!\S)\#.*)
      | (?P<word>(?:"[^"]*"|[\w.$@\#-][\w.#:-]*?)(?=:(?:\s|$)))
      | (?P<bound>"?\$\{[^}]*\}"?|\$\w+)
      | (?P<sign>^\s*-(?=\s)|[][{},]|:(?=\s|$))
      | (?P<plain>"[^"$]*"|\w+|.)""",
    re.VERBOSE,
)
_COLORS = {
    "word": "$code_name",
    "bound": "$code_id",
    "sign": "$code_faint",
    "comment": "$code_faint",
}


class CodeLine(NamedTuple):
    number: int
    text: str

    @property
    def coloured(self) -> str:
        return _as_markup(self.text[:_LONGEST_LINE])


@lru_cache(512)
def _as_markup(line: str) -> str:
    def tagged(token: re.Match[str]) -> str:
        text, color = token.group().replace("[", "[lb]"), _COLORS.get(str(token.lastgroup))
        return f"[color={color}]{text}[/color]" if color else text

    return _TOKENS.sub(tagged, line)


def widget_at(
    bench: Workbench, file: str, line: int, column: int = 1 << 20
) -> WrittenWidget | None:
    """The innermost widget that is written around a place. Both numbers count from 1."""
    found = None
    for widget in bench.written:
        if widget.source.name == file and (node := widget.source.node(widget.node)):
            syntax = widget.source.syntax
            if syntax.line_column(node.start) <= (line - 1, column - 1):
                found = widget if line - 1 <= syntax.line_column(node.end)[0] else found
    return found


class CodePane:
    """Shows the file of the selected widget, with that widget's lines marked."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._source: Source | None = None
        self._shown_for: object = None
        bench.on(code_select=self._select)

    def refresh(self) -> None:
        bench, widget = self._bench, self._bench.selection.widget
        if self._shown_for == (now := (bench.selection.version, bench.ui.tree.document)):
            return
        self._shown_for = now
        source = widget.source if widget else bench.ui.tree.document.sources[-1]
        node = source.node(widget.node) if widget and widget.keys != ("root",) else None
        ends = (node.start, node.end) if node else ()
        self._show(source, *(source.syntax.line_column(end)[0] + 1 for end in ends))

    def show_problem(self, problem: Diagnostic) -> None:
        """The file is read afresh, since a broken one was never loaded."""
        bench = self._bench
        self._shown_for = bench.selection.version, bench.ui.tree.document
        try:
            content = decode(bench.ui.tree.assets.fetch(problem.path), problem.path)
        except (ValueError, LayoutError):
            content = "\n" * (problem.line - 1) + problem.source_line
        self._show(Source(problem.path, content=content), problem.line, problem.line)

    def _show(self, source: Source, first: int = 0, last: int = -1) -> None:
        bench, lines = self._bench, self._bench.find("lines")
        if source is not self._source:
            self._source = source
            bench.show(lines=[CodeLine(*each) for each in enumerate(source.lines, 1)])
        bench.show(
            marked_lines=[first, last], code_file=Path(source.name).name if source.content else ""
        )
        in_view = [lines.index_of(row) for row in lines.children[1:-1]]
        if 0 < first <= len(source.lines) and first - 1 not in in_view:
            lines.scroll_to(max(0, first - 3), "start")

    def _select(self, line: int) -> None:
        if self._source and (widget := widget_at(self._bench, self._source.name, line)):
            self._bench.selection.choose_written([widget])


class ProblemRow(NamedTuple):
    place: str
    message: str
    number: int
    is_doubtful: bool


class ProblemsPane:
    def __init__(self, bench: Workbench, code: CodePane) -> None:
        self._bench, self._code = bench, code
        self._problems: list[Diagnostic] = []
        bench.on(go_to_problem=self._go_to)

    def refresh(self) -> None:
        certain, doubtful = self._bench.problems.found()
        self._problems = certain + doubtful
        rows = [
            ProblemRow(
                f"{Path(problem.path).name}:{problem.line}",
                problem.message,
                number,
                number >= len(certain),
            )
            for number, problem in enumerate(self._problems)
        ]
        self._bench.show(problem_rows=rows)

    def _go_to(self, number: int) -> None:
        bench, problem = self._bench, self._problems[number]
        sources = bench.ui.tree.document.sources
        source = next((each for each in sources if each.name == problem.path), None)
        is_loaded = source is not None and source.line(problem.line - 1) == problem.source_line
        widget = widget_at(bench, problem.path, problem.line, problem.column) if is_loaded else None
        if widget:
            bench.selection.choose_written([widget])
        else:
            bench.panel["desk"].show("code")
            bench.panel.tree.settle()
        self._code.show_problem(problem)
        bench.say(problem.message, is_failure=True)
