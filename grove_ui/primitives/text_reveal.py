"""The typewriter: shows laid-out text a little at a time, one box-full after another."""

from __future__ import annotations

from bisect import bisect_right
from math import inf
from typing import TYPE_CHECKING

from unicode_segmentation_rs import graphemes

from grove_ui.core.event import emit
from grove_ui.core.tree import Element
from grove_ui.text.scripts import LONGEST_GRAPHEME

if TYPE_CHECKING:
    from grove_ui.text import Lines


class Typewriter:
    """Its place is an index in the text, so that it survives a new width, style or scale."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._lines: Lines | None = None
        self._firsts = [0]  # each page's first line
        self._anchor = 0  # an index on the page that is shown
        self._credit = 0.0  # seconds that have passed and not yet been spent on characters
        self._told = False  # whether the end of this page has been announced
        self.pauses: dict[int, float] = {}
        self.speeds: list[tuple[int, float]] = []  # from each index on, times its usual speed
        self.breaks: list[int] = []
        self.shown = 0
        self.page = 0

    @property
    def page_count(self) -> int:
        return len(self._firsts)

    @property
    def is_typing(self) -> bool:
        return not self._told

    def restart(self) -> None:
        self._lines, self._told = None, False
        self._anchor = self.shown = self.page = 0
        self._credit = 0.0

    def stop(self) -> None:
        self._element.tree.hooks.tick.discard(self._tick)
        self._element.tree.hooks.poll.discard(self._resume_if_shown)

    def _resume_if_shown(self) -> None:
        if self._element.is_shown:
            self.stop()
            self._element.tree.hooks.tick.add(self._tick)

    def quads(self, lines: Lines, height: float, clamp: int) -> bytes:
        """Divide the lines into pages for a box, and draw as much of this one as is shown."""
        self._lines, self._firsts = lines, [0]
        lines.shaped.font.meter.spend(len(self.breaks))
        forced = [*map(lines.row_of, self.breaks), len(lines)]
        while True:
            first = self._firsts[-1]
            following = first + min(lines.fitting(height, first), clamp or len(lines))
            following = min(following, forced[bisect_right(forced, first)])
            if following >= len(lines):
                break
            self._firsts.append(following)
        lines.shaped.font.meter.spend(2 * self.page_count)
        self.page = bisect_right(self._firsts, lines.row_of(self._anchor)) - 1
        if self._told and self.shown < self._end():
            self._told = False  # the page has grown
        if not self._told:
            self._element.tree.hooks.tick.add(self._tick)
        return lines.quads(*self.rows, self.shown)

    @property
    def rows(self) -> tuple[int, int]:
        """The first line of this page, and the one after its last."""
        assert self._lines is not None
        first, following, *_ = *self._firsts[self.page :], len(self._lines)
        return first, following

    def finish_page(self) -> None:
        self._tick(inf)

    def turn_to(self, page: int) -> None:
        if self._lines is not None:
            self.page = min(max(page, 0), self.page_count - 1)
            self._anchor = self.shown = self._lines[self.rows[0]].start
            self._credit, self._told = 0.0, False
            self._element.request_paint()

    def _end(self) -> int:
        assert self._lines is not None
        return self._lines[self.rows[1] - 1].end

    def _tick(self, seconds: float) -> None:
        if self._lines is None or self._told:
            self.stop()
            return
        element, text, end = self._element, self._lines.shaped.text, self._end()
        if not element.is_shown and seconds < inf:
            self.stop()  # a ticker would keep the UI awake
            element.tree.hooks.poll.add(self._resume_if_shown)
            return
        before, interval = self.shown, 1 / (element.props.get("typewriter") or inf)
        self._credit += seconds
        if seconds == inf or getattr(element.tree.animator, "reduced", False):
            self.shown = max(end, before)
        while self.shown < end:
            changes = bisect_right(self.speeds, (self.shown, inf))
            speed = self.speeds[changes - 1][1] if changes else 1.0
            cost = interval / speed + self.pauses.get(self.shown, 0.0)
            if self._credit < cost - 1e-9:
                break
            self._credit -= cost
            self.shown += len(graphemes(text[self.shown : self.shown + LONGEST_GRAPHEME], True)[0])
        if self.shown != before:
            element.request_paint()
        if self.shown >= end:
            self._told, self._credit = True, 0.0
            self.stop()
            page, is_last = self.page, self.page == self.page_count - 1
            emit(element, "page_end", page)
            if is_last and element.is_mounted:
                emit(element, "finished")
