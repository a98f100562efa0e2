"""Places a field's caret and selects its text by mouse and by finger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.controls import boundaries, sheet_caret
from grove_ui.input.later import Countdown
from grove_ui.input.local_points import local_point
from grove_ui.input.traits import can_focus, chain, listens
from grove_ui.primitives.text_block import content_insets, content_size
from grove_ui.text.caret import Caret

if TYPE_CHECKING:
    from grove_ui.controls.editor import Editor
    from grove_ui.core.event import Event

_SCROLL_INTERVAL = 0.05  # while a selection is dragged past the edge


class Pointing:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._field = editor, editor.field
        self._held: tuple[int, int] | None = None  # what the press selected, which a drag extends
        self._clicks = 1  # 2 selects by word, and 3 by paragraph
        self._scrolling = Countdown()

    def handle(self, event: Event) -> None:
        name, is_mouse = event.name, event.device == "mouse"
        if name == "pointer_move":
            if self._held is not None:
                self._extend(event.x, event.y)
        elif next(filter(can_focus, chain(event.target)), None) is not self._field:
            return  # a button in the field, or a field that takes no focus
        elif name == "press" and is_mouse and event.button == "left":
            event.stop()
            self._press(event, min(event.clicks, 3))
        elif name != "press" and event.device == "touch":  # a finger may only be scrolling past
            self._press(event, 2 if name == "right_click" else min(event.clicks, 3))
            self.let_go()
            event.stop()
            if name == "right_click":
                self._offer_menu(event)
        elif name == "right_click" and (is_mouse or self._field.is_active):
            self._offer_menu(event)
        elif name == "click":
            event.stop()

    def _offer_menu(self, event: Event) -> None:
        from grove_ui.controls.edit_menu import show_menu

        if not listens(self._field, ["right_click"]):
            event.stop()
            self._field.start_editing()
            show_menu(self._field, event.x, event.y)

    def let_go(self) -> None:
        self._held = None
        self._scrolling.stop()

    def _press(self, event: Event, clicks: int) -> None:
        editor = self._editor
        if editor.composition:  # keep it, and have the input method start afresh
            editor.stop()
        self._clicks, anchor = clicks, editor.draft.anchor
        if "shift" in event.modifiers and editor.is_active:
            self._held = anchor, anchor
        else:
            self._held = self._around(*self._locate(event.x, event.y)[:2])
        self._extend(event.x, event.y)
        self._field.start_editing()

    def _extend(self, x: float, y: float) -> None:
        assert self._held is not None
        caret, under, is_outside = self._locate(x, y)
        (first, last), (start, end) = self._held, self._around(caret, under)
        anchor, to = (last, start) if start < first else (first, max(last, end))
        self._editor.select(anchor, to, caret.upstream and to == caret.index)
        self._scrolling.stop()
        if is_outside:
            self._scrolling.start(self._field.tree, _SCROLL_INTERVAL, lambda: self._extend(x, y))

    def _around(self, caret: Caret, under: int) -> tuple[int, int]:
        text = self._editor.draft.text
        if self._clicks == 1:
            return caret.index, caret.index
        if self._clicks == 2 and not self._field.is_secret:
            return boundaries.word_around(text, min(under, len(text)))
        return boundaries.paragraph_around(text, caret.index)

    def _locate(self, x: float, y: float) -> tuple[Caret, int, bool]:
        """The nearest caret, the character under the point, and whether it is outside the view."""
        view, sheet = self._field.view, self._editor.sheet
        if view is None or sheet is None:
            return self._editor.caret, self._editor.draft.caret, False
        (x, y), insets = local_point(view, x, y), content_insets(view)
        x, y, (width, height) = x - insets[0], y - insets[1], content_size(view)
        is_outside = not (0 <= x <= width and 0 <= y <= height)
        x, y = x - self._field.text_origin[0], y - self._field.text_origin[1]
        caret = sheet_caret.caret_at(sheet, x, y)
        before = boundaries.next_grapheme(sheet.text, caret.index, -1)
        rects = sheet_caret.selection_rects(sheet, before, caret.index, y - height, y + height)
        is_on_last = caret.upstream or any(left <= x < left + w for left, _, w, _ in rects)
        is_on_last = is_on_last and sheet.text[before : caret.index] != "\n"
        return caret, before if is_on_last else caret.index, is_outside
