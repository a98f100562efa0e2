"""Tells a field's look where its caret and selection are, and the input method too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.controls import sheet_caret
from grove_ui.input.later import Countdown, without
from grove_ui.primitives.text_block import content_insets
from grove_ui.text.caret import Rect

if TYPE_CHECKING:
    from grove_ui.controls.editor import Editor
    from grove_ui.controls.sheet import Sheet
    from grove_ui.controls.text_view import TextView
    from grove_ui.core.widget import Widget

BLINK = 0.53  # seconds on, and as many off


class Marks:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._field = editor, editor.field
        self._caret = 0.0, 0.0, 0.0  # x, y and height, in the view
        self._has_moved = False
        self._must_reveal = False  # the scrollers around the field have yet to follow it
        self._blinking = Countdown()

    def start(self) -> None:
        self.stop()
        self._field.tree.after_change.append(self._tell_router)
        self._tell_router()

    def stop(self) -> None:
        tree = self._field.tree
        tree.after_change = without(tree.after_change, self._tell_router)
        self._blinking.stop()

    def wake(self, by_user: bool) -> None:
        """The caret has moved: light it, and scroll to it. Only the user scrolls the page too."""
        self._has_moved = True
        self._must_reveal |= by_user
        self._blink(True)

    def _blink(self, on: bool) -> None:
        field, draft = self._field, self._editor.draft
        self._blinking.stop()
        is_hidden = draft.anchor != draft.caret and not self._editor.composition
        field.publish(blink=int(on and not is_hidden))
        if not (is_hidden or field.read_only):
            self._blinking.start(field.tree, BLINK, lambda: self._blink(not on))

    def caret_to_reveal(self, sheet: Sheet) -> Rect | None:
        has_moved, self._has_moved = self._has_moved, False
        if has_moved or not self._field.is_multiline:
            return sheet_caret.caret_rect(sheet, self._editor.caret)
        return None

    def publish(self, view: TextView, sheet: Sheet) -> None:
        editor, scale = self._editor, sheet.font.scale
        left, top = (round(length * scale) / scale for length in self._field.text_origin)
        band = view.band(top)

        def cover(start: int, end: int) -> tuple[Rect, ...]:
            rects = sheet_caret.selection_rects(sheet, start, end, *band)
            return tuple((x + left, y + top, width, height) for x, y, width, height in rects)

        x, y, _, height = sheet_caret.caret_rect(sheet, editor.caret)
        far = self._field.layout_box.height + height  # further than this is out of sight too
        self._caret = x + left, max(-far, min(y + top, far)), height
        start, end = editor.draft.span
        underlines = cover(start, start + len(editor.composition))
        if editor.composition:
            start, end = start + editor.clause[0], start + editor.clause[1]
        self._field.publish(caret=self._caret, selection=cover(start, end), underlines=underlines)

    def _tell_router(self) -> None:
        """Keep text input on, and the candidate list at the caret wherever the field goes."""
        field = self._field
        if not self._editor.is_active:
            return
        x, y, height = self._caret
        view = field.view or field
        is_placed = not (self._has_moved and field.view) and not field.tree.layout.dirty
        if self._must_reveal and is_placed:
            self._must_reveal = False
            self._reveal(view)
        if field.read_only or not field.is_mounted:
            return
        drawn, box, insets = view.bounds, view.layout_box, content_insets(view)
        across, down = drawn.width / (box.width or 1), drawn.height / (box.height or 1)
        x, y = insets[0] + x, max(0.0, min(insets[1] + y, box.height - height))
        if self._editor.is_active and field.is_mounted:  # reading `bounds` may have run handlers
            caret = drawn.x + x * across, drawn.y + y * down, 1.0, height * down
            field.router.start_editing(field, caret)

    def _reveal(self, view: Widget) -> None:
        """A field may be larger than the scroller that it is in."""
        field, (x, y, height) = self._field, self._caret
        inner, outer, insets = view.rect, field.rect, content_insets(view)
        x, y = inner.x - outer.x + insets[0] + x, inner.y - outer.y + insets[1] + y
        if not field.is_multiline:
            field.emit("reveal", bubble=True)
        field.emit("reveal", (x, y, 1.0, height), bubble=True)
