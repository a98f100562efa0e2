"""What everything that scrolls has in common: a position in its content, and bars."""

from __future__ import annotations

import math
from _thread import get_ident
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, SupportsFloat

from grove_ui.authoring.arranging import PADDING, fill_parent
from grove_ui.authoring.control import Control
from grove_ui.authoring.measuring import FixedContent
from grove_ui.authoring.queries import ancestry, pixels
from grove_ui.authoring.scrolling.overflow import Overflow, Reach
from grove_ui.authoring.scrolling.scrollbar import Bar
from grove_ui.authoring.scrolling.turns import Turns
from grove_ui.core import order
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget, element_of
from grove_ui.layout.sizing import unstretched_height
from grove_ui.style.kinds import BOOLEAN, NUMBER

_REVEAL_MARGIN = 8.0  # room for a focus ring
POSITIONS = ("scroll_x", "scroll_y")


class _ScrollProp(Prop[float, SupportsFloat]):
    """Any number may be set, and what is read is within the content as it is by then."""

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is not None and widget.is_mounted:
            tree = element_of(widget).tree
            if get_ident() == tree.thread:
                tree.settle()
        return super().__get__(widget, owner)


class Scrollable(Control):
    """A `Scroller` without its input.

    Pairs are indexed by axis: 0 across and 1 down. Positions count from the start of the content,
    which in right-to-left layout is its right.
    """

    takes_children = True
    watches_size = True
    arranged_by: ClassVar[tuple[str, ...]] = ("bars", "follow", "orientation", "columns")  # props
    placed_by: ClassVar[tuple[str, ...]] = (*POSITIONS, "follow")  # props that can move the view
    layout_defaults: ClassVar[Mapping[str, Any]] = {"min_width": 0.0, "min_height": 0.0}

    scroll_x = _ScrollProp(NUMBER, 0, "How far it is scrolled from the side where lines start.")
    scroll_y = _ScrollProp(NUMBER, 0, "How far it is scrolled from the top.")
    bars = Prop(BOOLEAN, True, "Whether scroll bars show when there is more to see.")
    follow = Prop(BOOLEAN, False, "Start at the end, and stay there while the reader does.")
    on_scroll = HandlerProp("Its position changed. `value` is `(x, y)`.")

    def __init__(self, **properties: Any) -> None:
        self.view_size = 0.0, 0.0  # inside its border
        self.scroll_range = [0.0, 0.0]  # the furthest position
        self.scrolled = [0.0, 0.0]
        self._is_rtl = False  # quicker to read than `is_rtl`
        self._overflow: Overflow | None = None
        self._reach_found: Reach = [], []
        self._natural = math.inf  # the content's height if nothing stretched it
        self._needed = 0.0  # the last height that was asked for, while that still holds
        self._is_measured = False  # since it was last arranged
        self._is_stale = True  # more than the position has changed
        self._is_at_end = False  # for `follow`: it stays at the end as the content grows
        # Its view and its content may change again before the passes settle. So a position past
        # the end is remembered until then: the count of `settlings`, and x and y.
        self._cut_short: tuple[int, float, float] | None = None
        self._bars: list[Bar | None] = [None, None]
        self._cancel_turn: Callable[[], object] | None = None  # its place in the order of measuring
        super().__init__(**properties)

    # For subclasses.

    def measure_content(self) -> None:
        """Layout has run, and `view_size` is not empty: call `set_extent` if there is any news."""
        raise NotImplementedError

    def place(self) -> None:
        """Move the content to `scrolled`."""
        raise NotImplementedError

    @property
    def main_axis(self) -> int:
        """The axis that `follow` and the page keys act on."""
        return int(bool(self.scroll_range[1]) or not self.scroll_range[0])

    def set_extent(self, width: float, height: float) -> None:
        """Note the size of the content, padding included. Call `settle_at` afterwards."""
        self._find_bars()
        for axis, length in enumerate((width, height)):
            beyond = length - self.view_size[axis]
            self.scroll_range[axis] = beyond = beyond if beyond > 0.5 else 0.0
            if bar := self._bars[axis]:
                bar.fit(self.view_size[axis], beyond * self.bars, self._is_rtl)
        self._ask_for_room(height)

    def _find_bars(self) -> None:
        for axis, bar in enumerate(self._bars):
            track = self._element.part(("bar_x", "bar_y")[axis])
            if track is None or not track.is_mounted:
                self._bars[axis] = None
            elif bar is None or bar.track is not track:
                self._bars[axis] = Bar(track, axis)
                self.request_arrange()  # once the track has been laid out as a bar

    def wanted(self) -> list[float]:
        """The position that was last asked for, which may lie outside the content."""
        if (cut := self._cut_short) and cut[0] == self._tree.settlings:
            return [cut[1], cut[2]]
        props = self._element.props
        wanted = [props.get("scroll_x", 0), props.get("scroll_y", 0)]
        if self._is_at_end:
            wanted[self.main_axis] = math.inf
        return wanted

    def settle_at(self, position: Sequence[float]) -> None:
        """After `set_extent`: scroll as near to a position as the content now allows."""
        self._go_to(*position)
        self._is_at_end = self._reaches_end(self.scrolled[self.main_axis])

    def reach_of(self, content: Widget) -> Reach:
        """The least and the greatest x and y of all that is in a part, with the scroller's padding.

        The result is the same object for as long as nothing in the part has moved.
        """
        element = element_of(content)
        if self._overflow is None or self._overflow.order is not order.of(element):
            self._overflow = Overflow(element)
            self.watch("change", self._follow_moves)
        if self._overflow.has_moved():
            self._reach_found = self._overflow.reach(self._padding(), self._is_rtl)
            if self._hugs_content and element.layout_node.frame:
                before, self._natural = self._natural, unstretched_height(element.layout_node)
                if self._natural < before:
                    self._needed = 0.0
        return self._reach_found

    def _follow_moves(self) -> None:
        """An absolute widget may move or grow with no layout."""
        overflow, scene = self._overflow, self._tree.scene
        if scene.boxes.touched and overflow and overflow.is_outdated:
            self._laid_out()

    def _go_to(self, x: float, y: float) -> bool:
        """Scroll as near to a position as there is content for. Returns whether it moved."""
        old, beyond, element = self.scrolled, self.scroll_range, self._element
        at = self.scrolled = [max(0.0, min(x, beyond[0])), max(0.0, min(y, beyond[1]))]
        if beyond[0] < x < math.inf or beyond[1] < y < math.inf:
            self._cut_short = element.tree.settlings, x, y
        elif self._cut_short and max(x, y) < math.inf:
            self._cut_short = None
        for axis, name in enumerate(POSITIONS):
            if element.props.get(name, 0) != at[axis]:
                element.props[name] = at[axis]
                if element.look is not None:
                    element.look.set(name, at[axis])
            if (bar := self._bars[axis]) and bar.is_shown:
                bar.show(at[axis] / beyond[axis])
        self.place()
        if at != old:
            self.emit("scroll", (at[0], at[1]))
        return at != old

    def steer(self, axis: int, position: float) -> bool:
        """Scroll along one axis on someone's behalf. Returns whether it moved."""
        at = self.scrolled.copy()
        at[axis] = position = max(0.0, min(position, self.scroll_range[axis]))
        if axis == self.main_axis:
            self._is_at_end = self._reaches_end(position)
        return self._go_to(*at)

    def bring_into_view(self, axis: int, start: float, end: float, covered: float = 0.0) -> None:
        """Scroll as little as will show a stretch of the content, or else its start."""
        at, view = self.scrolled[axis], self.view_size[axis]
        first, last = start - covered, end - view
        if not min(first, last) <= at <= max(first, last):
            self.steer(axis, min(first, max(last, at)))

    # For everyone.

    @property
    def max_scroll_x(self) -> float:
        """The greatest `scroll_x`: 0 if the content is no wider than the view."""
        return self._furthest(0)

    @property
    def max_scroll_y(self) -> float:
        return self._furthest(1)

    def _furthest(self, axis: int) -> float:
        if self.is_mounted:
            self._tree.settle()
        return self.scroll_range[axis]

    def scroll_into_view(self, widget: Widget, area: Sequence[float] | None = None) -> None:
        """Scroll as little as will show a widget that is in this one, or a box within that."""
        if self not in ancestry(widget)[1:]:
            raise ValueError(f"{widget!r} is not inside {self!r}")
        inner: Sequence[float] = widget.rect
        if area is not None:
            inner = inner[0] + area[0], inner[1] + area[1], area[2], area[3]
        if not self.is_shown:
            return
        links = ancestry(widget)
        for link in links[1 : links.index(self) + 1]:
            if isinstance(link, Scrollable):
                inner = link.shown_box(inner)
        outer, border = self.rect, self._borders()
        for axis in (0, 1):
            start, size = inner[axis] - outer[axis] - border[axis], inner[2 + axis]
            if self._is_rtl and not axis:
                start = self.view_size[0] - start - size
            start += self.scrolled[axis]
            room = max(0.0, min(self.reveal_margin(axis), (self.view_size[axis] - size) / 2))
            self.bring_into_view(axis, start - room, start + size + room, self.covered(axis))

    def reveal_margin(self, axis: int) -> float:
        """The room that it leaves around what it scrolls into view."""
        return _REVEAL_MARGIN

    def shown_box(self, box: Sequence[float]) -> Sequence[float]:
        """Where the `rect` of something in it is drawn, if it scales its content."""
        return box

    def covered(self, axis: int) -> float:
        """How much of the view's start is under something that does not scroll."""
        return 0.0

    # Hooks.

    def mounted(self) -> None:
        self._is_at_end |= self.follow and self._element.props.keys().isdisjoint(POSITIONS)
        for template in self._element.templates:  # where it comes to rest depends on its past
            if any(name in template.props or name in template.bound for name in self.placed_by):
                self._element.forbid_reuse()
        self._find_bars()
        self._turns = self._tree.service(Turns)
        self._cancel_turn = self.watch("layout", self._laid_out)
        for element in self._element.ancestors():  # its size is part of what those measure
            if isinstance(outer := element.behaviour, Scrollable) and outer._cancel_turn:
                outer._cancel_turn()
                outer._cancel_turn = outer.watch("layout", outer._laid_out)
        super().mounted()

    def unmounted(self) -> None:
        self._bars, self._is_measured, self._cancel_turn = [None, None], False, None
        super().unmounted()

    def changed(self, name: str) -> None:
        if name in POSITIONS:
            if self._cut_short:
                self._cut_short = None
            if self.follow and name == POSITIONS[axis := self.main_axis]:
                # A position past the end may be within content that has yet to be measured.
                end = self.scroll_range[axis]
                self._is_at_end = end > 0 and abs(self._element.props[name] - end) <= 1
                self.request_arrange()
            self.request_refresh()
        elif name in self.arranged_by:
            if name == "follow":
                self._is_at_end = self.follow
            self.request_arrange()
        if name not in POSITIONS:
            super().changed(name)

    def request_arrange(self) -> None:
        """Have `arrange` called, and then `view_changed`."""
        self._is_stale = True
        self.request_refresh()

    def _reaches_end(self, position: float) -> bool:
        return bool(self.follow) and position >= self.scroll_range[self.main_axis] - 1

    def restyled(self) -> None:
        super().restyled()
        self._is_rtl = self._element.computed.get("direction") == "rtl"
        self.set_state("rtl", self._is_rtl)
        self.request_arrange()

    def resized(self) -> None:
        fill_parent(self)

    def refresh(self) -> None:
        if self._is_stale:
            self._is_stale, self._is_measured = False, False
            self.arrange()
        self._tree.needs_layout = True

    def arrange(self) -> None:
        """Tell layout what follows from its style and props."""
        fill_parent(self)

    def _laid_out(self) -> None:
        tree = self._tree
        if not self.is_mounted:
            return
        if not self._turns.may_measure(self._element):
            tree.needs_layout = tree.moved = True  # sizes are about to change again
            return
        _, _, width, height = tree.scene.box(self._element.scene_index)
        if width or height:  # or else it is hidden, and keeps its position
            left, top, right, bottom = self._borders()
            view = max(0.0, width - left - right), max(0.0, height - top - bottom)
            if view != self.view_size or not self._is_measured:
                self.view_size, self._is_measured, self._overflow = view, True, None
                self.view_changed()
            self.measure_content()
            self._turns.end(self._element)

    def view_changed(self) -> None:
        """Its size or style is new, so nothing that `measure_content` remembers holds."""

    def _borders(self) -> memoryview[float]:
        element = self._element
        return element.tree.scene.borders(element.scene_index)

    def _padding(self) -> list[float]:
        """Left, top, right and bottom."""
        return [pixels(self._element.computed.get(side), self.view_size[0]) for side in PADDING]

    @property
    def _hugs_content(self) -> bool:
        """With a `max_height` and no `height`, it is as tall as its content up to that."""
        style = self._element.computed
        return style.get("max_height") is not None and style.get("height") is None

    def _ask_for_room(self, height: float) -> None:
        element, room = self._element, None
        if self._hugs_content:
            if height <= self.view_size[1] + 0.5:  # it may reach so far only because it stretches
                height = min(height, max(self._natural, self._needed))
            self._needed = height
            _, top, _, bottom = self._padding()
            room = FixedContent(0.0, max(0.0, height - top - bottom))
        if room != element.layout_node.content:
            element.tree.layout.set_content(element.layout_node, room)
