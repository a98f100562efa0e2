"""What a `text` widget tells the program, and does with input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.core import geometry
from grove_ui.core.event import emit
from grove_ui.core.styling import set_control_style
from grove_ui.primitives.text_block import content_size, overflows
from grove_ui.primitives.text_painter import PaintedText
from grove_ui.scene.resolve import own_point

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.primitives.text_links import MarkedWord
    from grove_ui.text import Lines


class TextElement(PaintedText):
    _is_on_link = False

    @property
    def plain_text(self) -> str:
        if self.props.get("markup") and (block := self._settled()):
            return (block.rich.text if block.rich else "").replace("\ufffc", "")
        return str(self.props.get("text", ""))

    @property
    def line_count(self) -> int:
        block = self._settled()
        return len(block.fitted(*content_size(self))) if block else 0

    @property
    def overflows(self) -> bool:
        block = self._settled()
        if block is None or not block.text or not self.is_shown:
            return False
        width, height = content_size(self)
        lines = block.fitted(width, height)
        if lines.too_wide if self._reveal else overflows(lines, height):
            return True
        parent = self.parent
        if parent is None or self.top_layer or self.computed.get("position") == "absolute":
            return False
        if {parent.template.type, (parent.part_owner or parent).template.type} & {"scroll", "list"}:
            return False
        box, outer = geometry.layout_box(self), geometry.layout_box(parent)
        beyond = box.x + box.width - outer.width, box.y + box.height - outer.height
        return max(-box.x, -box.y, *beyond) > 0.5

    @property
    def undrawn_characters(self) -> str:
        block = self._settled()
        return block.lacking() if block else ""

    def shown_lines(self) -> tuple[Lines, float] | None:
        """Its lines, and how far down its content box they start. None while it has pages."""
        block = self._settled()
        if block is None or self._reveal:
            return None
        lines = block.fitted(*content_size(self))
        return lines, block.drop(lines) / lines.scale

    # The typewriter.

    @property
    def page(self) -> int:
        return self._reveal.page if self._settled() and self._reveal else 0

    @page.setter
    def page(self, page: int) -> None:
        if self._settled() and self._reveal:
            self._reveal.turn_to(page)

    @property
    def page_count(self) -> int:
        return self._reveal.page_count if self._settled() and self._reveal else 1

    @property
    def is_typing(self) -> bool:
        return bool(self._settled() and self._reveal and self._reveal.is_typing)

    def skip(self) -> None:
        if self._settled() and self._reveal:
            self._reveal.finish_page()

    def advance(self) -> bool:
        if self.is_typing:
            self.skip()
        elif self.page + 1 < self.page_count:
            self.page += 1
        else:
            return False
        return True

    @property
    def takes_focus(self) -> bool:
        return bool(self._reveal or self._links) or super().takes_focus

    def state_changed(self, name: str, on: bool) -> None:
        if self._links and name == "focus-visible":
            self.request_paint()

    # Input.

    def handles(self, event: str) -> bool:
        if event == "pointer_move" and self.behaviour is None:  # hearing it keeps a row from reuse
            return bool(self._links or self._is_on_link)
        return super().handles(event)

    def click(self, event: Event) -> None:
        word = self.word_at((event.x, event.y) if event.device in ("mouse", "touch") else None)
        if word and word.link:
            emit(self, "link", word.link, bubble=True)
            event.stop()
        elif self._reveal:
            if not self.advance():
                emit(self, "next")
            event.stop()

    def navigate(self, event: Event) -> None:
        if self._links and self._block and event.dx and not self._reveal:
            forward = (event.dx > 0) != self._block.look.flow.rtl
            if self._links.step(1 if forward else -1):
                self.request_paint()
                event.stop()

    def pointer_move(self, event: Event) -> None:
        word = self.word_at((event.x, event.y))
        is_on_link = bool(word and word.link)
        if is_on_link != self._is_on_link:
            self._is_on_link = is_on_link
            set_control_style(self, {"cursor": "pointer" if is_on_link else None}, important=True)

    @property
    def words(self) -> list[MarkedWord]:
        return self._links.words if self._links else []

    def word_at(self, point: tuple[float, float] | None) -> MarkedWord | None:
        """With no point, the one that keys have chosen. In a typewriter, they turn pages."""
        if self._links is None or (point is None and self._reveal):
            return None
        if point is None:
            return self._links.chosen
        return self._links.at(*own_point(self.tree.scene, self.scene_index, *point))
