"""What may be typed in a field: values from the language server's lists, and names in bindings."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from grove_ui.assist.vocabulary import Suggestion, Vocabulary
from grove_ui.checking import Analysis, provided_beside, provided_by
from grove_ui.inspector.field_editors import is_color, keywords
from grove_ui.inspector.field_sheet import FieldOption, FieldOptions, swatch_of

if TYPE_CHECKING:
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget
    from grove_ui.style.kinds import Property

_LAST_WORD = re.compile(r"[^\s,(\[]*$")
_PATH = re.compile(r"[\w.-]+/[^,({]*")  # in which a space does not end the word


class FieldCompletion:
    """Good until the next reload."""

    def __init__(self, bench: Workbench) -> None:
        self._bench, tree = bench, bench.ui.tree
        self.document = tree.document
        self._words = Vocabulary(tree.theme, tree.assets, tree.document)
        self._analysis: Analysis | None = None

    def names(self, widget: WrittenWidget, key: str, text: str, caret: int) -> FieldOptions:
        bench, tree = self._bench, self._bench.ui.tree
        if self._analysis is None:
            is_alone = bench.panel.state.get("is_alone")  # then the program is not running
            provided = provided_beside(tree.document.path) if is_alone else provided_by(tree)
            self._analysis = Analysis(tree.document, tree.assets, provided)
        start, symbols = self._analysis.complete(widget.node, key, text, caret)
        return FieldOptions(start, [FieldOption(s.name, s.detail or s.kind) for s in symbols])

    def classes(self, text: str, caret: int) -> FieldOptions:
        unused = (each for each in self._words.classes() if each.label not in text.split()[:-1])
        return FieldOptions(_word_start(text, caret), [FieldOption(each.label) for each in unused])

    def values(self, declared: Property, folder: str, text: str, caret: int) -> FieldOptions:
        start = 0 if _PATH.fullmatch(text, 0, caret) else _word_start(text, caret)
        word = text[start:caret]
        is_whole = not (start or text[caret:])
        is_single = is_color(declared) or keywords(declared) or " " not in declared.kind.name
        is_final = is_whole and bool(is_single or word.startswith("$"))
        options = [
            self._option(each, declared, is_final and each.label[-1] not in "(/")
            for each in self._words.values(declared, folder, word)
        ]
        return FieldOptions(start + word.rfind("/") + 1, options)

    def _option(self, each: Suggestion, declared: Property, is_final: bool) -> FieldOption:
        swatch = swatch_of(each.detail or each.label) if each.kind == "color" else ""
        icon = each.label if declared.kind.name == "icon" and each.kind == "value" else ""
        return FieldOption(each.label, "" if swatch else each.detail, swatch, icon, is_final)


def _word_start(text: str, caret: int) -> int:
    found = _LAST_WORD.search(text, 0, caret)
    return found.start() if found else caret
