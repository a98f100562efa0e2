"""The links in rich text: which one is under the pointer, and which one the keys have chosen."""

from __future__ import annotations

from typing import NamedTuple

from grove_ui.text import Font, Lines
from grove_ui.text.caret import Rect, selection_rects
from grove_ui.text.quads import QUAD

_HIGHLIGHT_ALPHA = 0x50


class Link(NamedTuple):
    start: int
    end: int
    target: str
    tint: int


class Links:
    """Knows where its links were last drawn, in logical pixels from the content's corner."""

    def __init__(self, links: list[Link]) -> None:
        self._links = links
        self._shown: list[tuple[Link, list[Rect]]] = []
        self._chosen = 0

    def place(self, lines: Lines, start: int, end: int, top: float) -> None:
        """Note that the text from `start` to `end` is drawn, with the lines moved down by `top`."""
        self._shown = []
        for link in self._links:
            first, last = max(link.start, start), min(link.end, end)
            if first < last and (rects := selection_rects(lines, first, last)):
                self._shown.append((link, [(x, y + top, w, h) for x, y, w, h in rects]))
        self._chosen = max(0, min(self._chosen, len(self._shown) - 1))

    def at(self, x: float, y: float) -> str | None:
        for link, rects in self._shown:
            if any(0 <= x - left < w and 0 <= y - top < h for left, top, w, h in rects):
                return link.target
        return None

    @property
    def chosen(self) -> str | None:
        return self._shown[self._chosen][0].target if self._shown else None

    def step(self, direction: int) -> bool:
        """Choose the next or the previous link. False if there is none that way."""
        if not 0 <= self._chosen + direction < len(self._shown):
            return False
        self._chosen += direction
        return True

    def highlight(self, font: Font) -> bytes:
        """Quads that go behind the chosen link."""
        if not self._shown:
            return b""
        link, rects = self._shown[self._chosen]
        tint = link.tint & 0xFFFFFF | _HIGHLIGHT_ALPHA << 24
        boxes = ([round(length * font.scale) for length in rect] for rect in rects)
        return b"".join(QUAD.pack(x, y, font.glyphs.sink.rect(w, h), tint) for x, y, w, h in boxes)
