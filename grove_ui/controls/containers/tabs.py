"""The `tabs` control."""

from typing import Any, NamedTuple

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    Control,
    has_state,
    is_overlay,
    is_within,
    layout_box,
    set_style,
)
from grove_ui.controls.containers.tab_strip import TabStrip


def _page(raw: Any, folder: str) -> int | str | None:
    raw = kinds.ordinary(raw)
    if raw is None or (isinstance(raw, int | str) and not isinstance(raw, bool)):
        return raw
    raise kinds.refusal("a page's number, id or title", raw)


class _Tab(NamedTuple):
    title: str
    disabled: bool


def _title_of(page: Widget) -> Any:
    """As the program would read it: a component may declare a `title` of its own."""
    return type(page).title.__get__(page)


class Tabs(Control):
    """Shows one of its children at a time, under a bar made from each one's `title`."""

    type = "tabs"
    aria_role = "tabs"
    part_roles = {"bar": "tablist", "tab": "tab"}
    takes_focus = False  # its bar does, so that the pages are not inside the focus
    takes_children = True
    look_names = {"tabs": ()}

    value = Prop(
        kinds.Kind("page", _page, {"type": ["integer", "string", "null"]}),
        0,
        "The page shown: its number from 0 or, if you give a text, its id or else its title.",
    )
    orientation = Prop(
        kinds.choice("horizontal", "vertical"), "horizontal", "Which way the bar runs."
    )

    _pages: tuple[Widget, ...] = ()
    _tabs: tuple[_Tab, ...] = ()
    _shown: int | None = None
    _hidden: frozenset[Widget] = frozenset()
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

    def _listed(self) -> tuple[tuple[Widget, ...], tuple[_Tab, ...]]:
        pages = tuple(page for page in self.children if not is_overlay(page))
        return pages, tuple(
            _Tab(str(_title_of(page) or page.id or number), bool(page.disabled))
            for number, page in enumerate(pages, 1)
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
        self._reveal_tab(index)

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
        self._pages, self._tabs = self._listed()
        self._shown = self._index_of(self.value)
        hidden = frozenset(page for at, page in enumerate(self._pages) if at != self._shown)
        for page in hidden ^ self._hidden:
            set_style(page, important=True, display="none" if page in hidden else None)
        self._hidden = hidden
        self.publish(tabs=self._tabs)
        self.request_refresh()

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
        for index, tab in enumerate(self.parts("tab")):
            tab.set_state("selected", index == self._shown)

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
        count, start = len(self._tabs), self._shown or 0
        ahead = (start + step * distance for distance in range(1, count))
        indices = (index % count for index in ahead if wraps or 0 <= index < count)
        return next((index for index in indices if not self._tabs[index].disabled), None)

    @property
    def aria_focus(self) -> Widget | None:
        return next((tab for tab in self.parts("tab") if has_state(tab, "selected")), None)

    def handle_click(self, event: Event) -> None:
        if (index := self.part_index("tab", event)) is not None:
            event.stop()
            self._show(index)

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
