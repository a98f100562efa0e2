"""Turns offsets and answers into the protocol's positions and messages."""

from lsprotocol import types

from grove_ui.assist.completion import Choices
from grove_ui.assist.diagnosis import Finding
from grove_ui.assist.headings import Heading
from grove_ui.assist.project import ProjectFile
from grove_ui.assist.vocabulary import Suggestion

MOST_SUGGESTIONS = 400  # past that, as for icons, the editor asks again as the word grows
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_Item, _Symbol = types.CompletionItemKind, types.SymbolKind
_ITEM_KINDS = {
    "type": _Item.Class, "key": _Item.Property, "keyword": _Item.Keyword, "event": _Item.Event,
    "token": _Item.Constant, "color": _Item.Color, "class": _Item.Reference, "id": _Item.Reference,
    "file": _Item.File, "folder": _Item.Folder, "state": _Item.Variable, "row": _Item.Variable,
    "prop": _Item.Variable, "field": _Item.Field, "function": _Item.Function,
    "action": _Item.Method, "message": _Item.Text,
}  # fmt: skip
_SYMBOL_KINDS = {
    "widget": _Symbol.Object, "component": _Symbol.Class, "prop": _Symbol.Property,
    "rule": _Symbol.Struct, "keyframes": _Symbol.Function, "state": _Symbol.Variable,
    "token": _Symbol.Constant,
}  # fmt: skip


class FileView:
    """A file as the editor counts it: columns are in units of the encoding that was agreed on.

    pygls has its own conversion, but that also ends a line at characters such as U+2028.
    """

    def __init__(self, file: ProjectFile, encoding: str) -> None:
        self._text, self._lines = file.text, file.lines
        self._codec, self._unit = _UNITS[encoding]

    def offset(self, position: types.Position) -> int:
        start = self._lines.offset(position.line, 0)
        line = self._text[start : self._lines.line_end(start)].encode(self._codec, "replace")
        return start + len(line[: position.character * self._unit].decode(self._codec, "ignore"))

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.line_column(offset)
        before = self._text[offset - column : offset]
        return types.Position(line, len(before.encode(self._codec, "replace")) // self._unit)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        levels = types.DiagnosticSeverity
        return types.Diagnostic(
            range=self.range(finding.start, finding.end),
            message=finding.message,
            severity=levels.Error if finding.is_error else levels.Warning,
            source="grove-ui",
        )

    def symbol(self, heading: Heading) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            name=heading.name,
            kind=_SYMBOL_KINDS.get(heading.kind, _Symbol.Namespace),
            range=self.range(*heading.span),
            selection_range=self.range(*heading.name_span),
            detail=heading.detail or None,
            children=[self.symbol(each) for each in heading.inside],
        )

    def completions(self, choices: Choices, offset: int) -> types.CompletionList:
        found, span = choices.suggestions, self.range(choices.start, choices.end)
        is_cut = len(found) > MOST_SUGGESTIONS
        if is_cut:
            typed = self._text[choices.start : offset].lower()
            found = [each for each in found if typed in each.label.lower()]
            found = sorted(found, key=lambda each: not each.label.startswith(typed))

        def item(place: int, each: Suggestion) -> types.CompletionItem:
            return types.CompletionItem(
                label=each.label,
                kind=_ITEM_KINDS.get(each.kind, _Item.Value),
                detail=each.detail or None,
                documentation=markdown(each.doc) if each.doc else None,
                sort_text=f"{place:03}",
                text_edit=types.TextEdit(span, choices.before + each.label + choices.after),
            )

        items = [item(place, each) for place, each in enumerate(found[:MOST_SUGGESTIONS])]
        return types.CompletionList(is_incomplete=is_cut, items=items)


def markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)
