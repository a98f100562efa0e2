"""Places a field's caret and selects its text by mouse and by finger."""

from __future__ import annotations

from grove_ui.authoring.editing import sheet_caret
from grove_ui.authoring.editing.boundaries import next_grapheme, paragraph_around, word_around
from grove_ui.authoring.editing.editor import Editor
from grove_ui.authoring.queries import content_box, local_point
from grove_ui.core.event import Event
from grove_ui.core.widget import element_of
from grove_ui.input.traits import can_focus, chain, listens
from grove_ui.text.caret import Caret

_SCROLL_INTERVAL = 0.05  # while a selection is dragged past the edge


class Pointing:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._field = editor, editor.field
        self._clicks = 1  # 2 selects by word, and 3 by paragraph

    def handle(self, event: Event) -> None:
        name, is_mouse = event.name, event.device == "mouse"
        if name == "pointer_move":
            if self._editor.held is not None:
                self._extend(event.x, event.y)
        elif (
            next(filter(can_focus, chain(element_of(event.target))), None)
            is not self._field._element
        ):
            return  # a button in the field, or a field that takes no focus
        elif name == "press" and is_mouse and event.button == "left":
            event.stop()
            self._press(event, min(event.clicks, 3))
        elif name != "press" and event.device == "touch":  # a finger may only be scrolling past
            self._press(event, 2 if name == "right_click" else min(event.clicks, 3))
            self._editor.let_go()
            event.stop()
            if name == "right_click":
                self._offer_menu(event)
        elif name == "right_click" and (is_mouse or self._editor.is_active):
            self._offer_menu(event)
        elif name == "click":
            event.stop()

    def _offer_menu(self, event: Event) -> None:
        from grove_ui.authoring.editing.edit_menu import show_menu

        if not listens(self._field._element, ["right_click"]):
            event.stop()
            self._field.start_editing()
            show_menu(self._editor, event.x, event.y)

    def _press(self, event: Event, clicks: int) -> None:
        editor = self._editor
        if editor.draft.composition:  # stopping enters the composition, and resets the input method
            editor.stop()
        self._clicks, anchor = clicks, editor.draft.anchor
        if "shift" in event.modifiers and editor.is_active:
            self._editor.held = anchor, anchor
        else:
            self._editor.held = self._around(*self._locate(event.x, event.y)[:2])
        self._extend(event.x, event.y)
        self._field.start_editing()

    def _extend(self, x: float, y: float) -> None:
        assert self._editor.held is not None
        caret, under, is_outside = self._locate(x, y)
        (first, last), (start, end) = self._editor.held, self._around(caret, under)
        anchor, to = (last, start) if start < first else (first, max(last, end))
        self._editor.select(anchor, to, caret.upstream and to == caret.index)
        self._field.stop_timer("drag selection")
        if is_outside:
            self._field.start_timer("drag selection", _SCROLL_INTERVAL, lambda: self._extend(x, y))

    def _around(self, caret: Caret, under: int) -> tuple[int, int]:
        text = self._editor.draft.text
        if self._clicks == 1:
            return caret.index, caret.index
        if self._clicks == 2 and not self._field.is_secret:
            return word_around(text, min(under, len(text)))
        return paragraph_around(text, caret.index)

    def _locate(self, x: float, y: float) -> tuple[Caret, int, bool]:
        """The nearest caret, the character under the point, and whether it is outside the view."""
        view, sheet = self._field._text_view, self._editor.sheet
        if view is None or sheet is None:
            return self._editor.draft.shown_caret, self._editor.draft.caret, False
        (x, y), (left, top, width, height) = (
            local_point(view.widget, x, y),
            content_box(view.widget),
        )
        x, y = x - left, y - top
        is_outside = not (0 <= x <= width and 0 <= y <= height)
        x, y = x - self._field._text_origin[0], y - self._field._text_origin[1]
        caret = sheet_caret.caret_at(sheet, x, y)
        before = next_grapheme(sheet.text, caret.index, -1)
        rects = sheet_caret.selection_rects(sheet, before, caret.index, y - height, y + height)
        is_on_last = caret.upstream or any(at <= x < at + w for at, _, w, _ in rects)
        is_on_last = is_on_last and sheet.text[before : caret.index] != "\n"
        return caret, before if is_on_last else caret.index, is_outside
