"""Tells a field's look where its caret and selection are, and the input method too."""

from __future__ import annotations

from collections.abc import Callable

from grove_ui.authoring.editing import sheet_caret
from grove_ui.authoring.editing.draft import Draft
from grove_ui.authoring.editing.editable import Editable
from grove_ui.authoring.editing.sheet import Sheet
from grove_ui.authoring.editing.text_view import TextViewElement
from grove_ui.authoring.queries import content_box, layout_box
from grove_ui.core.widget import Widget
from grove_ui.text.caret import Rect

BLINK = 0.53  # seconds on, and as many off


class Marks:
    def __init__(self, field: Editable, draft: Draft) -> None:
        self._field, self._draft = field, draft
        self._caret = 0.0, 0.0, 0.0  # x, y and height, in the view
        self._has_moved = False
        self._must_reveal = False  # the scrollers around the field have yet to follow it
        self._stop_watching: Callable[[], object] | None = None  # set while the caret shows

    def start(self) -> None:
        self.stop()
        self._stop_watching = self._field.watch("change", self._tell_router)
        self._tell_router()

    def stop(self) -> None:
        if self._stop_watching is not None:
            self._stop_watching()
            self._stop_watching = None
        self._field.stop_timer("blink")

    def wake(self, by_user: bool) -> None:
        """The caret has moved: light it, and scroll to it. Only the user scrolls the page too."""
        self._has_moved = True
        self._must_reveal |= by_user
        self._blink(True)

    def _blink(self, on: bool) -> None:
        field, draft = self._field, self._draft
        self._field.stop_timer("blink")
        is_hidden = draft.anchor != draft.caret and not draft.composition
        field.publish(blink=int(on and not is_hidden))
        if not (is_hidden or field.read_only):
            field.start_timer("blink", BLINK, lambda: self._blink(not on))

    def caret_to_reveal(self, sheet: Sheet) -> Rect | None:
        has_moved, self._has_moved = self._has_moved, False
        if has_moved or not self._field.is_multiline:
            return sheet_caret.caret_rect(sheet, self._draft.shown_caret)
        return None

    def publish(self, view: TextViewElement, sheet: Sheet) -> None:
        draft, scale = self._draft, sheet.font.scale
        left, top = (round(length * scale) / scale for length in self._field._text_origin)
        band = view.band(top)

        def cover(start: int, end: int) -> tuple[Rect, ...]:
            rects = sheet_caret.selection_rects(sheet, start, end, *band)
            return tuple((x + left, y + top, width, height) for x, y, width, height in rects)

        x, y, _, height = sheet_caret.caret_rect(sheet, draft.shown_caret)
        far = layout_box(self._field).height + height  # further than this is out of sight too
        self._caret = x + left, max(-far, min(y + top, far)), height
        start, end = draft.span
        underlines = cover(start, start + len(draft.composition))
        if draft.composition:
            start, end = start + draft.clause[0], start + draft.clause[1]
        self._field.publish(caret=self._caret, selection=cover(start, end), underlines=underlines)

    def _tell_router(self) -> None:
        """Keep text input on, and the candidate list at the caret wherever the field goes."""
        field = self._field
        if self._stop_watching is None:
            return
        x, y, height = self._caret
        view = (field._text_view or field._element).widget
        is_placed = not (self._has_moved and field._text_view) and not field._tree.layout.dirty
        if self._must_reveal and is_placed:
            self._must_reveal = False
            self._reveal(view)
        if field.read_only or not field.is_mounted:
            return
        drawn, box, insets = view.bounds, layout_box(view), content_box(view)
        across, down = drawn.width / (box.width or 1), drawn.height / (box.height or 1)
        x, y = insets[0] + x, max(0.0, min(insets[1] + y, box.height - height))
        # Reading `bounds` may have run handlers.
        if self._stop_watching is not None and field.is_mounted:
            caret = drawn.x + x * across, drawn.y + y * down, 1.0, height * down
            field._router.start_editing(field._element, caret)

    def _reveal(self, view: Widget) -> None:
        """A field may be larger than the scroller that it is in."""
        field, (x, y, height) = self._field, self._caret
        inner, outer, insets = view.rect, field.rect, content_box(view)
        x, y = inner.x - outer.x + insets[0] + x, inner.y - outer.y + insets[1] + y
        if not field.is_multiline:
            field.emit("reveal", bubble=True)
        field.emit("reveal", (x, y, 1.0, height), bubble=True)
