"""The base for fields of many lines, which wrap and scroll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.authoring.editing.text_field import TextField
from grove_ui.authoring.scrolling.scroller import Scroller
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import integer, optional

if TYPE_CHECKING:
    from grove_ui.authoring.editing.sheet import Sheet
    from grove_ui.authoring.editing.text_view import TextViewElement
    from grove_ui.core.event import Event
    from grove_ui.text.caret import Rect

_ROWS = integer(1, 10_000)
_PAUSE = 0.25  # seconds after a change, when the text below the view is wrapped
_BLOCKS_A_FRAME = 16
_SCROLLER_PROPS = ("scroll_x", "scroll_y", "bars", "follow")


__all__ = ["MultilineField"]


class MultilineField(TextField, Scroller):
    """Many lines of text that the user edits, wrapped and scrolled."""

    aria_role = "multiline_text_input"
    takes_children = False
    layout_defaults = TextField.layout_defaults
    is_multiline = True

    rows = Prop(_ROWS, 4, "Its height in lines, unless it is given a size.")
    max_rows = Prop(optional(_ROWS), None, "It grows with its text, up to so many lines.")

    _is_placing = False

    def _rows_wanted(self, sheet: Sheet | None) -> int:
        rows = min(sheet.row_count, self.max_rows) if sheet and self.max_rows else 0
        return int(max(self.rows, rows))

    def _scroll_text(
        self, view: TextViewElement, sheet: Sheet, caret: Rect | None
    ) -> tuple[float, float]:
        if not self._is_measured:
            return self._text_origin  # it is about to be measured, and then drawn again
        width, height = view.tree.scene.content_size(view.scene_index)
        at, is_rtl = self.wanted(), sheet.flow.rtl
        if caret is not None:
            x, y = width - caret[0] if is_rtl else caret[0], caret[1]
            at = [max(x - width, min(at[0], x)), min(y, max(at[1], y + caret[3] - height))]
        sheet.block_at((at[1] + self.view_size[1] + height) / sheet.row_height)
        self.stop_timer("wrap")
        if not sheet.tighten(1):
            self.start_timer("wrap", _PAUSE, self._wrap_more)
        view.fit()
        self._is_placing = True
        try:
            beyond = sheet.widest - width, sheet.row_count * sheet.row_height - height
            self.set_extent(self.view_size[0] + beyond[0], self.view_size[1] + beyond[1])
            self._go_to(*at)
            if caret is not None:
                self._is_at_end = self._reaches_end(at[self.main_axis])
        finally:
            self._is_placing = False
        return self.scrolled[0] if is_rtl else -self.scrolled[0], -self.scrolled[1]

    def _wrap_more(self) -> None:
        sheet = self._text_view.sheet() if self._text_view else None
        if sheet is None or sheet.tighten(_BLOCKS_A_FRAME):
            self.place()
        else:
            self.start_timer("wrap", 0, self._wrap_more)

    # As a scroller.

    def _furthest(self, axis: int) -> float:
        if self.is_mounted:
            self._tree.settle()
            if (view := self._text_view) and (sheet := view.sheet()) and not sheet.tighten(0):
                sheet.block_of(len(sheet.text))
                self.place()
        return super()._furthest(axis)

    def view_changed(self) -> None:
        self.place()

    def measure_content(self) -> None:
        """That is left until its text is drawn."""

    def place(self) -> None:
        if not self._is_placing and (view := self._text_view):
            view.request_paint()

    def arrange(self) -> None:
        """Unlike a `scroll`, it has a size of its own."""

    resized = arrange

    def _ask_for_room(self, height: float) -> None:
        """Its text does that."""

    # Both a field and a scroller hear of these.

    def changed(self, name: str) -> None:
        if name in _SCROLLER_PROPS:
            Scroller.changed(self, name)
            self.place()
            return
        super().changed(name)
        if name in ("rows", "max_rows") and (view := self._text_view):
            view.fit()

    def handle_press(self, event: Event) -> None:
        Scroller.handle_press(self, event)  # which stops one on a bar
        self._point(event)

    def handle_pointer_move(self, event: Event) -> None:
        Scroller.handle_pointer_move(self, event)
        self._point(event)

    def handle_release(self, event: Event) -> None:
        Scroller.handle_release(self, event)
        self._point(event)

    handle_cancel = handle_release

    def handle_key(self, event: Event) -> None:
        if self.is_active and event.device != "pad":
            self._edit(event)
        else:
            Scroller.handle_key(self, event)

    def handle_pad(self, event: Event) -> None:
        self._edit(event)
        if not event.stopped:
            Scroller.handle_pad(self, event)

    def handle_navigate(self, event: Event) -> None:
        if self.is_active:
            self._edit(event)
        elif self.read_only:
            Scroller.handle_navigate(self, event)
