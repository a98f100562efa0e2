"""Rich text's links and tips: which one is under the pointer, and which the keys have chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grove_ui.text import Font, Lines
from grove_ui.text.caret import Rect, selection_rects
from grove_ui.text.quads import QUAD

_HIGHLIGHT_ALPHA = 0x50


class Link(NamedTuple):
    start: int
    end: int
    target: str  # empty for a word that only has a tip
    tip: str
    tint: int


class MarkedWord(NamedTuple):
    """One line's worth of a link or a tip."""

    link: str
    tip: str
    box: Rect  # from the text widget's top left


class Links:
    """Knows where its links were last drawn, in logical pixels from the content's corner."""

    def __init__(self, links: list[Link]) -> None:
        self._links = links
        self._shown: list[tuple[Link, list[Rect]]] = []
        self._chosen = 0
        self.words: list[MarkedWord] = []

    def place(
        self, lines: Lines, insets: Sequence[float], start: int, end: int, top: float
    ) -> None:
        """Note that the text from `start` to `end` is drawn, with the lines moved down by `top`."""
        self._shown = []
        for link in self._links:
            first, last = max(link.start, start), min(link.end, end)
            if first < last and (rects := selection_rects(lines, first, last)):
                self._shown.append((link, [(x, y + top, w, h) for x, y, w, h in rects]))
        self._chosen = max(0, min(self._chosen, len(self._shown) - 1))
        self.words = [
            MarkedWord(link.target, link.tip, (x + insets[0], y + insets[1], width, height))
            for link, rects in self._shown
            for x, y, width, height in rects
        ]

    def at(self, x: float, y: float) -> MarkedWord | None:
        """The point is from the widget's top left."""
        for word in self.words:
            left, top, width, height = word.box
            if 0 <= x - left < width and 0 <= y - top < height:
                return word
        return None

    @property
    def chosen(self) -> MarkedWord | None:
        before = sum(len(rects) for _, rects in self._shown[: self._chosen])
        return self.words[before] if self.words else None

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
