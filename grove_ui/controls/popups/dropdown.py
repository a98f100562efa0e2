"""The `dropdown` control."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    layout_box,
    part_name,
)
from grove_ui.authoring.options import OPTIONS, ChoiceProp, OptionsProp, index_of
from grove_ui.authoring.overlays import (
    PLACEMENT,
    Opener,
)
from grove_ui.controls.popups.type_ahead import TypeAhead

_PAGE = 8  # options


class Dropdown(Opener, reusable=True):
    """Chooses one of any number of options, from a list that opens under it."""

    type = "dropdown"
    aria_role = "combobox"
    part_roles = {"popup": "", "list": "listbox", "option": "option"}
    watches_size = True
    look_names = {"chosen": None, "current": None, "longest": "", "span": 0}

    text = Prop(kinds.TEXT, "", "A caption before the chosen option.")
    options = OptionsProp(OPTIONS, (), "Texts, or {label, value, disabled} for each.")
    choices = property(options.parsed)
    value = ChoiceProp(kinds.ANY, None, "The chosen option's value.")
    placeholder = Prop(kinds.TEXT, "", "What it says while no option is chosen.")
    placement = Prop(PLACEMENT, "bottom-start", "Where the list opens, if there is room.")

    _chosen: int | None = None
    _current: int | None = None  # the option that accept would choose
    _current_value: Any = None  # that option's, once the player has moved to it
    _must_centre = False

    @property
    def aria_name(self) -> str:
        return super().aria_name or str(self.placeholder)

    def mounted(self) -> None:
        self._typing = TypeAhead()
        self.sync()

    def changed(self, name: str) -> None:
        if name == "options" and self.open and self._current is not None:
            self._take_options()
        elif name in ("options", "value", "open"):
            self.sync()

    def _take_options(self) -> None:
        """New ones must not undo the player's way through them, by keys, typing or scrolling."""
        before, held, typing = self._current, self._current_value, self._typing
        was_due, was_in_view = self._must_centre, self.aria_focus is not None
        self.sync()
        self._typing = typing
        self._must_centre = was_due or (was_in_view and self._current != before)
        if held is not None and (index := index_of(self.choices, held)) is not None:
            self._must_centre = False
            self._point_at(self._first_usable([index]), reveal=False)
            self._current_value = held

    def sync(self) -> None:
        self._chosen = index_of(self.choices, self.value)
        self.set_state("open", self.open)
        self.set_state("empty", self._chosen is None)
        self.publish(chosen=self._chosen)
        if self.open:
            self._typing, self._must_centre, self._current_value = TypeAhead(), True, None
            start = self._chosen or 0
            self._current = self._first_usable([*range(start, len(self.choices)), *range(start)])
            longest = max((option.label for option in self.choices), key=len, default="")
            self.publish(current=self._current, longest=longest)
            self.request_refresh()

    def resized(self) -> None:
        self.publish(span=layout_box(self).width)

    def refresh(self) -> None:
        if popup := self.part("popup"):
            # The popup is modal, so its input does not bubble out to the dropdown.
            listeners = {
                "key": self._key, "navigate": self._navigate, "accept": self._accept,
                "page": self._page, "click": self._click, "pointer_move": self._hover,
                "close": self._close,
            }  # fmt: skip
            for name, function in listeners.items():
                self.listen(popup, name, function)
        if self._must_centre and self.open:
            self._must_centre = False
            self._reveal("center")

    def _first_usable(self, indices: Iterable[int]) -> int | None:
        return next((index for index in indices if not self.choices[index].disabled), None)

    def _reveal(self, align: str = "nearest") -> None:
        if self._current is not None and (rows := self.part("list")) and rows.is_mounted:
            rows.scroll_to(self._current, align)

    def _point_at(self, index: int | None, reveal: bool = True) -> None:
        if index is not None and index != self._current:
            self._current, self._current_value = index, self.choices[index].value
            self.publish(current=index)
            if reveal:
                self.context.cue("focus")
                self._reveal()

    def _step(self, by: int) -> None:
        """Go so many options on, or else to the nearest that can be chosen."""
        if self._current is not None:
            count, way = len(self.choices), 1 if by > 0 else -1
            aim = max(0, min(self._current + by, count - 1))
            ahead = range(aim, count if way > 0 else -1, way)
            self._point_at(self._first_usable([*ahead, *range(aim, self._current, -way)]))

    def _choose(self, index: int | None) -> None:
        option = None if index is None else self.choices[index]
        self.close()
        if option is not None and index != self._chosen and self.is_mounted:
            self.commit(option.value)

    def _pointed(self, event: Event) -> int | None:
        rows = self.part("list")
        index = None if rows is None else rows.index_of(event.target)
        return self._first_usable([] if index is None else [index])

    @property
    def aria_focus(self) -> Widget | None:
        rows = self.parts("option") if self.open else ()
        return next((row for row in rows if "current" in row.classes), None)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if widget is self:
            return {"expanded": self.open}
        return {"selected": "chosen" in widget.classes} if part_name(widget) == "option" else {}

    def handle_click(self, event: Event) -> None:
        event.stop()
        self.show()

    def handle_key(self, event: Event) -> None:
        if event.value == "alt+down":
            self.handle_click(event)

    def _close(self, event: Event) -> None:
        self.close()

    def _click(self, event: Event) -> None:
        if (index := self._pointed(event)) is not None:
            self._choose(index)

    def _hover(self, event: Event) -> None:
        self._point_at(self._pointed(event), reveal=False)

    def _accept(self, event: Event) -> None:
        event.stop()
        self._choose(self._current)

    def _navigate(self, event: Event) -> None:
        event.stop()
        if event.dy:
            self._step(int(event.dy))

    def _page(self, event: Event) -> None:
        event.stop()
        self._step(event.value * _PAGE)

    def _key(self, event: Event) -> None:
        count = len(self.choices)
        steps = {"home": -count, "end": count, "page_up": -_PAGE, "page_down": _PAGE}
        if self._typing.takes(event, self.context.time):
            labels = ["" if option.disabled else option.label for option in self.choices]
            self._point_at(self._typing.find(labels, self._current or 0))
        elif event.key in steps:
            self._step(steps[event.key])
        elif event.value in ("tab", "shift+tab"):
            self.close()
        else:
            return
        event.stop()
