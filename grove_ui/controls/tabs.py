"""The `tabs` control."""

from typing import Any, NamedTuple

from grove_ui.controls.control import Control
from grove_ui.controls.tab_strip import TabStrip
from grove_ui.core.event import Event
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.input.later import without
from grove_ui.input.traits import is_within
from grove_ui.style.kinds import Kind, choice, ordinary, refusal


def _page(raw: Any, folder: str) -> int | str | None:
    raw = ordinary(raw)
    if raw is None or (isinstance(raw, int | str) and not isinstance(raw, bool)):
        return raw
    raise refusal("a page's number, id or title", raw)


class _Tab(NamedTuple):
    title: str
    disabled: bool


class Tabs(Control):
    """Shows one of its children at a time, under a bar made from each one's `title`."""

    type = "tabs"
    aria_role = "tabs"
    takes_focus = False  # its bar does, so that the pages are not inside the focus
    takes_children = True
    look_names = {"tabs": ()}  # noqa: RUF012

    value = Prop(
        Kind("page", _page, {"type": ["integer", "string", "null"]}),
        0,
        "The page shown: its number from 0 or, if you give a text, its id or else its title.",
    )
    orientation = Prop(choice("horizontal", "vertical"), "horizontal", "Which way the bar runs.")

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
        self.tree.after_change.append(self._follow_pages)
        self.sync()

    def unmounted(self) -> None:
        self.tree.after_change = without(self.tree.after_change, self._follow_pages)

    def _listed(self) -> tuple[tuple[Widget, ...], tuple[_Tab, ...]]:
        pages = tuple(page for page in self.children if not page.top_layer)
        return pages, tuple(
            _Tab(str(page.title or page.id or number), bool(page.disabled))
            for number, page in enumerate(pages, 1)
        )

    def _follow_pages(self) -> None:
        """Pages come and go by `if` and `for`, and their titles may be bound."""
        escaped = {page for page in self._hidden if page.computed.get("display") != "none"}
        if escaped or self._listed() != (self._pages, self._tabs):
            self._hidden -= {page for page in escaped if page.is_mounted}  # its `display` was set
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
            self.value = value = self._name_of(index)
        if self._settled is None:
            self.check_subject()
        self._settled = value, page, index
        self._reveal_tab(index)

    def _reveal_tab(self, index: int) -> None:
        bar, known = self.part("bar"), self._revealed
        if bar is None or not bar.is_mounted or len(tabs := bar.mounted_children) <= index:
            return
        self._revealed = index, tabs[index].layout_box, bar.layout_box[2:], len(tabs)
        if self._revealed != known:
            self._strip.reveal(bar, self.parts("tab"), tabs[index])
            if "focus" in bar.style_states:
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
            page.display = "none" if page in hidden else None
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
        page, focused = self._pages[index], self.router.focus_keeper.current
        follows = self._shown is not None and is_within(focused, self._pages[self._shown])
        name = self._name_of(index)
        self._settled = name, page, index  # another page may have the same title
        self.commit(name)
        if self.is_mounted:
            self.sync()
        if follows and self.is_mounted and not self.router.focus(page, "arrow"):
            self.router.focus(self, "arrow")

    def _beyond(self, step: int, wraps: bool) -> int | None:
        """The next page that way that can be chosen."""
        count, start = len(self._tabs), self._shown or 0
        ahead = (start + step * distance for distance in range(1, count))
        indices = (index % count for index in ahead if wraps or 0 <= index < count)
        return next((index for index in indices if not self._tabs[index].disabled), None)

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
        is_on_bar = bar is not None and is_within(event.target, bar)
        if bar and is_on_bar and self._strip.scroll(bar, self.parts("tab"), event.dx, event.dy):
            event.stop()
