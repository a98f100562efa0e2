"""The `tabs` control."""

import math
from typing import Any, NamedTuple

from grove_ui import Event, HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import (
    ARROWS,
    Control,
    given_children,
    has_state,
    is_overlay,
    is_within,
    layout_box,
    style_child,
)
from grove_ui.controls.containers.tab_pages import CLOSABLE, DRAG_SLOP, may_close, title_of
from grove_ui.controls.containers.tab_strip import TabStrip


def _page(raw: Any, folder: str) -> int | str | None:
    raw = kinds.ordinary(raw)
    if raw is None or (isinstance(raw, int | str) and not isinstance(raw, bool)):
        return raw
    raise kinds.refusal("a page's number, id or title", raw)


class _Tab(NamedTuple):
    title: str
    disabled: bool
    closable: bool


class Tabs(Control):
    """Shows one of its children at a time, under a bar made from each one's `title`."""

    type = "tabs"
    aria_role = "tabs"
    part_roles = {"bar": "tablist", "tab": "tab", "close": ""}
    takes_focus = False  # its bar does, so that the pages are not inside the focus
    takes_children = True
    look_names = {"tabs": (), "subject": None}

    value = Prop(
        kinds.Kind("page", _page, {"type": ["integer", "string", "null"]}),
        0,
        "The page shown: its number from 0 or, if you give a text, its id or else its title.",
    )
    orientation = Prop(
        kinds.choice("horizontal", "vertical"), "horizontal", "Which way the bar runs."
    )
    closable = Prop(CLOSABLE, False, "Whether tabs have a cross, or the ids or titles of those.")
    reorderable = Prop(kinds.BOOLEAN, False, "Whether the user can put the tabs in another order.")

    on_close = HandlerProp("The user wants a page gone. `event.value` is its id or else its title.")
    on_move = HandlerProp("A tab has moved along the bar, from `event.old_index` to `event.index`.")

    _bar: tuple[int, ...] = ()  # the pages' numbers, in the order of their tabs
    _grip: tuple[int, float, float] | None = None  # a pressed tab's place, and the pointer's
    _landing: int | None = None  # while that is dragged: the place of the tab that it goes before
    _subject: Widget | None = None  # the page that the menu is for
    _pages: tuple[Widget, ...] = ()
    _tabs: tuple[_Tab, ...] = ()
    _shown: int | None = None
    # The value and the page that it led to, as of the last whole frame. The page stays in view
    # while the value is the same, wherever it moves and whatever it comes to be called.
    _settled: tuple[Any, Widget, int] | None = None
    _revealed: object = None  # the tab that was last brought into view, and where it was

    def subject_changed(self) -> None:
        self._settled = None
        if self.is_mounted:
            self.sync()

    def mounted(self) -> None:
        self._strip = TabStrip()
        self.watch("change", self._follow_pages)
        self.sync()

    def restyled(self) -> None:
        self.set_state("rtl", self.is_rtl)

    def _listed(self) -> tuple[tuple[Widget, ...], tuple[_Tab, ...]]:
        self.context.rebuild()
        pages = tuple(page for page in given_children(self) if not is_overlay(page))
        titles = (title_of(page) or page.id or str(at) for at, page in enumerate(pages, 1))
        return pages, tuple(
            _Tab(title, bool(page.disabled), may_close(self.closable, page.id, title))
            for page, title in zip(pages, titles, strict=True)
        )

    def _follow_pages(self) -> None:
        """Pages come and go by `if` and `for`, and their titles may be bound."""
        if self._listed() != (self._pages, self._tabs):
            if self._settled is not None:
                self.check_subject()
            self.sync()
        elif self._shown is not None and self.is_mounted:
            self._settle(self._shown)

    def _settle(self, index: int) -> None:
        """Make the value say which page shows, unless it waits for one that has yet to come."""
        page, value = self._pages[index], self.value
        if not self._is_named(index, value):
            if self._settled is None or self._settled[0] != value:
                self._settled = None
                return
            value = self._name_of(index)
            self._settled = value, page, index  # first, since another page may have that title
            self.value = value
        if self._settled is None:
            self.check_subject()
        self._settled = value, page, index
        self._reveal_tab(self._bar.index(index))

    def _reveal_tab(self, index: int) -> None:
        bar, known = self.part("bar"), self._revealed
        if bar is None or not bar.is_mounted or len(tabs := bar.children) <= index:
            return
        self._revealed = index, layout_box(tabs[index]), layout_box(bar)[2:], len(tabs)
        if self._revealed != known:
            self._strip.reveal(bar, self.parts("tab"), tabs[index])
            if has_state(bar, "focus"):
                tabs[index].emit("reveal", bubble=True)

    def _is_named(self, index: int, value: Any) -> bool:
        if isinstance(value, str):
            return value in (self._pages[index].id, self._tabs[index].title)
        return bool(index == (value or 0))

    def _name_of(self, index: int) -> int | str:
        by_name = isinstance(self.value, str)
        return (self._pages[index].id or self._tabs[index].title) if by_name else index

    def sync(self) -> None:
        self.set_state("vertical", self.orientation == "vertical")
        pages, self._tabs = self._listed()
        if pages != self._pages:
            self._bar, self._pages, self._grip = self._bar_for(pages), pages, None
        self._shown = self._index_of(self.value)
        for at, page in enumerate(self._pages):
            style_child(page, important=True, display=None if at == self._shown else "none")
        self.publish(tabs=tuple(self._tabs[index] for index in self._bar))
        self.request_refresh()

    def _bar_for(self, pages: tuple[Widget, ...]) -> tuple[int, ...]:
        """The user's order outlasts pages that come and go, unless the program reorders them."""
        numbers = {page: number for number, page in enumerate(pages)}
        kept = [numbers[page] for page in self._pages if page in numbers]
        bar = [numbers[self._pages[old]] for old in self._bar if self._pages[old] in numbers]
        if bar == kept or kept != sorted(kept):
            return tuple(numbers.values())
        return (*bar, *sorted(set(numbers.values()).difference(bar)))

    def _index_of(self, value: int | str | None) -> int | None:
        if not self._pages:
            return None
        if self._settled is not None and self._settled[0] == value:
            _, page, index = self._settled
            if page in self._pages:
                return self._pages.index(page)
            named = (at for at in range(len(self._pages)) if self._is_named(at, value))
            return next(named, min(index, len(self._pages) - 1))  # its neighbour takes over
        if isinstance(value, int):
            return max(0, min(value, len(self._pages) - 1))
        names = [*(page.id for page in self._pages), *(tab.title for tab in self._tabs)]
        return names.index(value) % len(self._pages) if value and value in names else 0

    def refresh(self) -> None:
        landing = self._landing if self._grip else None
        for place, (tab, index) in enumerate(zip(self.parts("tab"), self._bar, strict=False)):
            tab.set_state("selected", index == self._shown)
            tab.set_state("dragging", landing is not None and self._grip and self._grip[0] == place)
            tab.set_state("drop-before", landing == place)
            tab.set_state("drop-after", landing == place + 1 == len(self._bar))

    def _show(self, index: int) -> None:
        if index == self._shown or self._tabs[index].disabled:
            return
        page, focused = self._pages[index], self.context.focused
        follows = self._shown is not None and is_within(focused, self._pages[self._shown])
        name = self._name_of(index)
        self._settled = name, page, index  # another page may have the same title
        self.commit(name)
        if self.is_mounted:
            self.sync()
        if follows and self.is_mounted and not self.context.focus(page, "arrow"):
            self.context.focus(self, "arrow")

    def _beyond(self, step: int, wraps: bool) -> int | None:
        """The next page that way that can be chosen."""
        count, start = len(self._bar), self._shown_place
        ahead = (start + step * distance for distance in range(1, count))
        indices = (self._bar[place % count] for place in ahead if wraps or 0 <= place < count)
        return next((index for index in indices if not self._tabs[index].disabled), None)

    @property
    def _shown_place(self) -> int:
        return 0 if self._shown is None else self._bar.index(self._shown)

    def _close(self, place: int) -> None:
        """Pages are the program's, so this only asks for one to go."""
        index = self._bar[place]
        if (tab := self._tabs[index]).closable and not tab.disabled:
            self.emit("close", self._pages[index].id or tab.title, index=index)

    def _move(self, place: int, to: int) -> None:
        if self.reorderable and to != place and 0 <= to < len(self._bar):
            bar = list(self._bar)
            bar.insert(to, index := bar.pop(place))
            self._bar = tuple(bar)
            name = self._pages[index].id or self._tabs[index].title
            self.sync()
            self.emit("move", name, old_index=place, index=to)

    @property
    def aria_focus(self) -> Widget | None:
        return next((tab for tab in self.parts("tab") if has_state(tab, "selected")), None)

    def handle_click(self, event: Event) -> None:
        if (place := self.part_index("tab", event)) is not None:
            event.stop()
            if self.part_index("close", event) is None:
                self._show(self._bar[place])
            else:
                self._close(place)

    def handle_press(self, event: Event) -> None:
        if not (self.closable or self.reorderable):
            return
        if (place := self.part_index("tab", event)) is None:
            return
        if event.button == "middle":
            event.stop()
            self._close(place)
        elif event.button == "left" and self.reorderable:
            event.stop()
            self._grip, self._landing = (place, event.x, event.y), None

    def handle_pointer_move(self, event: Event) -> None:
        point = event.x, event.y
        boxes = [tab.bounds for tab in self.parts("tab")] if self._grip else []
        if self._grip is None or not boxes:  # measuring may bring other pages, which ends a drag
            return
        if self._landing is not None or math.dist(point, self._grip[1:]) > DRAG_SLOP[event.device]:
            event.stop()
            middles = [(x + width / 2, y + height / 2) for x, y, width, height in boxes]
            near = min(range(len(boxes)), key=lambda place: math.dist(middles[place], point))
            axis = int(self.orientation == "vertical")
            self._landing = near + (
                (point[axis] > middles[near][axis]) != (self.is_rtl and not axis)
            )
            self.request_refresh()

    def handle_release(self, event: Event) -> None:
        grip, landing = self._grip, self._landing
        self.handle_cancel(event)
        if grip is not None and landing is not None:
            self._move(grip[0], landing - (landing > grip[0]))

    def handle_cancel(self, event: Event) -> None:
        if self._grip is not None:
            self._grip = None
            self.request_refresh()

    def handle_key(self, event: Event) -> None:
        if event.target is not self.part("bar") or not self._bar:
            return
        place, (dx, dy) = self._shown_place, ARROWS.get(event.key, (0, 0))
        step = dy if self.orientation == "vertical" else -dx if self.is_rtl else dx
        if event.key == "escape" and self._grip is not None:
            self.handle_cancel(event)
        elif event.key == "delete" and self.closable:
            self._close(place)
        elif step and event.modifiers == {"alt"} and self.reorderable:
            self._move(place, place + step)
        else:
            return
        event.stop()

    def handle_right_click(self, event: Event) -> None:
        """A menu gives a pad what the mouse and keys have more directly."""
        is_bar = event.target is self.part("bar") and event.device in ("keyboard", "pad")
        place = self._shown_place if is_bar else self.part_index("tab", event)
        if place is None or not self._bar or not (self.closable or self.reorderable):
            return
        self._subject = self._pages[self._bar[place]]
        self.publish(subject={"place": place, "closable": self._tabs[self._bar[place]].closable})
        x, y, width, height = self.parts("tab")[place].bounds
        if menu := self.part("menu"):
            event.stop()
            self.listen(menu, "change", self._choose)
            menu.show((x + width * self.is_rtl, y + height))

    def _choose(self, event: Event) -> None:
        if self._subject in self._pages:
            place = self._bar.index(self._pages.index(self._subject))
            if event.value == "close":
                self._close(place)
            else:
                self._move(place, place + event.value)

    def handle_navigate(self, event: Event) -> None:
        step = self.step_of(event, self.orientation == "vertical")
        if step and event.target is self.part("bar"):
            index = self._beyond(step, wraps=False)
            if index is not None:
                event.stop()
                self._show(index)

    def handle_page(self, event: Event) -> None:
        if (index := self._beyond(event.value, wraps=True)) is not None:
            event.stop()
            self._show(index)

    def handle_wheel(self, event: Event) -> None:
        bar = self.part("bar")
        is_on_bar = is_within(event.target, bar)
        if bar and is_on_bar and self._strip.scroll(bar, self.parts("tab"), event.dx, event.dy):
            event.stop()
