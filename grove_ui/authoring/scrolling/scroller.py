"""What everything that scrolls has in common: a position, bars, and the input that moves them."""

from __future__ import annotations

import math
from _thread import get_ident
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, SupportsFloat

from grove_ui.authoring.arranging import PADDING, fill_parent
from grove_ui.authoring.control import Control
from grove_ui.authoring.queries import ancestry, local_point, pixels
from grove_ui.authoring.scrolling.overflow import Overflow, Reach
from grove_ui.authoring.scrolling.scrollbar import Bar
from grove_ui.authoring.scrolling.turns import Turns
from grove_ui.core import geometry, order
from grove_ui.core.event import Event
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget, element_of
from grove_ui.input.focus import focusables
from grove_ui.input.traits import chain
from grove_ui.style.kinds import BOOLEAN, NUMBER

STEP = 48.0  # pixels for one press of an arrow
PAGE = 0.9  # of the view
_REVEAL_MARGIN = 8.0  # room for a focus ring
_FRICTION = 3.0  # a fling loses all but 1/e of its speed in a third of a second
_SLOWEST = 20.0  # pixels a second
_EDGE = 32.0  # a payload that is held this near an edge scrolls
_EDGE_SPEED = 600.0  # pixels a second, at the very edge
_NAMES = ("scroll_x", "scroll_y")
_PAGE_BUTTONS = {"lt": "page_up", "rt": "page_down"}


class _ScrollProp(Prop[float, SupportsFloat]):
    """Any number may be set, and what is read is within the content as it is by then."""

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is not None and widget.is_mounted:
            tree = element_of(widget).tree
            if get_ident() == tree.thread:
                tree.settle()
        return super().__get__(widget, owner)


class _Room(NamedTuple):
    """To layout, a scroller's content: as much as it asks for of its own accord."""

    max_width: float
    height: float
    min_width: float = 0.0
    baseline: float = 0.0
    ratio: None = None

    def height_at(self, width: float) -> float:
        return self.height


class Scroller(Control):
    """A subclass says how large its content is, in `measure_content`, and moves it, in `place`.

    Pairs are indexed by axis: 0 across and 1 down. Positions count from the start of the content,
    which in right-to-left layout is its right.
    """

    takes_children = True
    watches_size = True
    arranged_by: ClassVar[tuple[str, ...]] = ("bars", "follow", "orientation", "columns")  # props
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
        self._is_measured = False  # since it was last arranged
        self._is_stale = True  # more than the position has changed
        self._is_at_end = False  # for `follow`: it stays at the end as the content grows
        # Its view and its content may change again before the passes settle. So a position past
        # the end is remembered until then: the count of `settlings`, and x and y.
        self._cut_short: tuple[int, float, float] | None = None
        self._bars: list[Bar | None] = [None, None]
        self._held: int | None = None  # the axis whose bar is being dragged
        self._speed = [0.0, 0.0]
        self._cancel_turn: Callable[[], object] | None = None  # its place in the order of measuring
        self._holds_focusables = -1, False  # as of this version of the drawing order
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
        if self._overflow.has_moved():
            self._reach_found = self._overflow.reach(self._padding(), self._is_rtl)
        return self._reach_found

    def _go_to(self, x: float, y: float) -> bool:
        """Scroll as near to a position as there is content for. Returns whether it moved."""
        old, beyond, element = self.scrolled, self.scroll_range, self._element
        at = self.scrolled = [max(0.0, min(x, beyond[0])), max(0.0, min(y, beyond[1]))]
        if beyond[0] < x < math.inf or beyond[1] < y < math.inf:
            self._cut_short = element.tree.settlings, x, y
        elif self._cut_short and max(x, y) < math.inf:
            self._cut_short = None
        for axis, name in enumerate(_NAMES):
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
        at[axis] = position = min(position, self.scroll_range[axis])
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
            if isinstance(link, Scroller):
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
        return self._reveal_margin

    @property
    def _reveal_margin(self) -> float:
        return _REVEAL_MARGIN

    def shown_box(self, box: Sequence[float]) -> Sequence[float]:
        """Where the `rect` of something in it is drawn, if it scales its content."""
        return box

    def covered(self, axis: int) -> float:
        """How much of the view's start is under something that does not scroll."""
        return 0.0

    @property
    def takes_focus(self) -> bool:  # type: ignore[override]
        """Keys and pads need somewhere to be, to scroll what has no controls in it."""
        if not any(self.scroll_range):
            return False
        if self._holds_focusables[0] != self._tree.order_version:
            holds = any(focusables(child) for child in self._element.mounted_children)
            self._holds_focusables = self._tree.order_version, holds
        return not self._holds_focusables[1]

    # Hooks.

    def mounted(self) -> None:
        self._is_at_end |= self.follow and self._element.props.keys().isdisjoint(_NAMES)
        self._find_bars()
        self._turns = self._tree.service(Turns)
        self._cancel_turn = self.watch("layout", self._laid_out)
        for element in self._element.ancestors():  # its size is part of what those measure
            if isinstance(outer := element.behaviour, Scroller) and outer._cancel_turn:
                outer._cancel_turn()
                outer._cancel_turn = outer.watch("layout", outer._laid_out)
        super().mounted()

    def unmounted(self) -> None:
        self.halt()
        self._bars, self._held, self._is_measured = [None, None], None, False
        self._cancel_turn = None
        super().unmounted()

    def changed(self, name: str) -> None:
        if name in _NAMES:
            if self._cut_short:
                self._cut_short = None
            if self._speed != [0.0, 0.0]:
                self.halt()
            if self.follow and name == _NAMES[axis := self.main_axis]:
                # A position past the end may be within content that has yet to be measured.
                end = self.scroll_range[axis]
                self._is_at_end = end > 0 and abs(self._element.props[name] - end) <= 1
                self.request_arrange()
            self.request_refresh()
        elif name in self.arranged_by:
            if name == "follow":
                self._is_at_end = self.follow
            self.request_arrange()
        if name not in _NAMES:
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

    def _ask_for_room(self, height: float) -> None:
        """With a `max_height` and no `height`, it is as tall as its content up to that."""
        element, room = self._element, None
        if (
            element.computed.get("max_height") is not None
            and element.computed.get("height") is None
        ):
            _, top, _, bottom = self._padding()
            room = _Room(0.0, max(0.0, height - top - bottom))
        if room != element.layout_node.content:
            element.tree.layout.set_content(element.layout_node, room)

    # Input. What it cannot use, at the end of its content, goes on to the scroller around it.

    def holds(self, widget: Widget) -> bool:
        """Whether a widget scrolls with it. Events also bubble out of popups, which do not."""
        return self in ancestry(widget)

    def _nudge(self, dx: float, dy: float) -> bool:
        """Scroll by so much toward the right and the bottom."""
        across = bool(dx) and self.steer(0, self.scrolled[0] + (-dx if self._is_rtl else dx))
        return (bool(dy) and self.steer(1, self.scrolled[1] + dy)) or across

    def _share(self, dx: float, dy: float) -> bool:
        """Scroll, each axis in the innermost scroller that can. False if this one cannot at all."""
        moved = self._nudge(dx, 0.0), self._nudge(0.0, dy)
        if any(moved) and not all(moved):
            rest = (0.0, dy) if moved[0] else (dx, 0.0)
            any(outer._nudge(*rest) for outer in self._outer())
        return any(moved)

    def _own_step(self, event: Event) -> tuple[float, float]:
        """An event's `dx` and `dy` as it is scaled or turned, so that it stays under a finger."""
        end = local_point(self, event.x, event.y)
        start = local_point(self, event.x - event.dx, event.y - event.dy)
        return end[0] - start[0], end[1] - start[1]

    def _has_room(self, axis: int, step: float) -> bool:
        if self._is_rtl and not axis:
            step = -step
        return (
            self.scrolled[axis] > 0
            if step < 0
            else step > 0 and self.scrolled[axis] < self.scroll_range[axis]
        )

    def _outer(self) -> list[Scroller]:
        return [link for link in ancestry(self)[1:] if isinstance(link, Scroller)]

    def handle_wheel(self, event: Event) -> None:
        if self.holds(event.target):
            self.halt()
            dx, dy = event.dx, event.dy
            is_upright = self.scroll_range[1] or any(
                outer.scroll_range[1] for outer in self._outer()
            )
            if abs(dy) > abs(dx) and not is_upright:
                dx, dy = -dy if self._is_rtl else dy, 0.0  # most mice have only one wheel
            if self._share(dx, dy):
                event.stop()

    def handle_press(self, event: Event) -> None:
        if math.hypot(*self._speed) > 4 * _SLOWEST:
            event.tap = False
        self.halt()
        for axis, bar in enumerate(self._bars):
            if bar and event.button == "left" and bar.track in chain(element_of(event.target)):
                self._held = axis
                bar.grab(event.x, event.y)
                self.handle_pointer_move(event)
                event.tap = False

    def handle_pointer_move(self, event: Event) -> None:
        if self._held is not None and (bar := self._bars[self._held]):
            self.steer(self._held, bar.share_at(event.x, event.y) * self.scroll_range[self._held])
            event.stop()

    def handle_release(self, event: Event) -> None:
        if self._held is not None and (bar := self._bars[self._held]):
            bar.let_go()
        self._held = None

    def handle_cancel(self, event: Event) -> None:
        self.handle_release(event)

    def handle_carry(self, event: Event) -> None:
        if self.holds(event.target):
            point, steps = local_point(self, event.x, event.y), []
            for axis, size in enumerate(geometry.layout_box(self._element)[2:]):
                edge = min(_EDGE, size / 4) or 1.0
                depth = max(0.0, point[axis] - size + edge) - max(0.0, edge - point[axis])
                steps.append(depth / edge * _EDGE_SPEED * event.value)
            if self._share(*steps):
                event.stop()

    def handle_pan_start(self, event: Event) -> None:
        steps = self._own_step(event)
        axis = int(abs(steps[1]) >= abs(steps[0]))
        step = -steps[axis]
        if self._held is None and self.holds(event.target) and self.scroll_range[axis]:
            others = (outer._has_room(axis, step) for outer in self._outer())
            if self._has_room(axis, step) or not any(others):
                event.stop()

    def handle_pan(self, event: Event) -> None:
        dx, dy = self._own_step(event)
        self._nudge(-dx, -dy)

    def handle_pan_end(self, event: Event) -> None:
        dx, dy = self._own_step(event)
        self._speed = [-dx * bool(self.scroll_range[0]), -dy * bool(self.scroll_range[1])]
        self._tree.hooks.tick.add(self._coast)

    def _coast(self, seconds: float) -> None:
        kept = math.exp(-_FRICTION * seconds)
        dx, dy = (speed * (1 - kept) / _FRICTION for speed in self._speed)
        self._speed = [speed * kept for speed in self._speed]
        if (seconds and not self._nudge(dx, dy)) or math.hypot(*self._speed) < _SLOWEST:
            self.halt()

    def halt(self) -> None:
        """End a fling."""
        self._speed = [0.0, 0.0]
        self._tree.hooks.tick.discard(self._coast)

    def handle_key(self, event: Event) -> None:
        axis = self.main_axis
        at, page = self.scrolled[axis], (self.view_size[axis] - self.covered(axis)) * PAGE
        to = {"page_up": at - page, "page_down": at + page, "home": 0.0, "end": math.inf}
        if event.key in to and self.holds(event.target) and self.steer(axis, to[event.key]):
            event.stop()

    def handle_pad(self, event: Event) -> None:
        if event.button in _PAGE_BUTTONS:
            event.key = _PAGE_BUTTONS[event.button]
            self.handle_key(event)

    def handle_navigate(self, event: Event) -> None:
        if event.target is self:
            self.handle_edge(event)

    def handle_edge(self, event: Event) -> None:
        if self._nudge(event.dx * STEP, event.dy * STEP):
            event.stop()

    def handle_reveal(self, event: Event) -> None:
        if event.target is not self and self.holds(event.target):
            self.halt()
            self.scroll_into_view(event.target, event.value)
