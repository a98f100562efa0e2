"""The `menu` control."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    Chord,
    ancestry,
    computed_style,
    focusables,
    has_state,
    is_within,
    owner_of,
    part_name,
    pixels,
)
from grove_ui.authoring.options import OptionsProp
from grove_ui.authoring.overlays import (
    Popover,
)
from grove_ui.controls.popups.menu_items import ITEMS, MenuItem, item_for_key, usable_items
from grove_ui.controls.popups.type_ahead import TypeAhead

_LINGER = 0.2  # seconds on an item before submenus follow, so the pointer may cut a corner


class Menu(Popover, reusable=True):
    """Commands that pop up from its parent: on a click if that is a button, else a right click."""

    type = "menu"
    aria_role = "menu"
    part_roles = {"item": "menuitem"}
    look_names = {"has_marks": False}

    options = OptionsProp(
        ITEMS,
        (),
        'Texts, "-" for a line, or {label, value, icon, shortcut, checked, danger, disabled, '
        "options} for each.",
    )
    choices = property(options.parsed)
    value = Prop(kinds.ANY, None, "The value last chosen. `on_change` reports every choice.")
    opens_on = Prop(
        kinds.choice("auto", "click", "right_click", "none"),
        "auto",
        "Its parent's event that opens it.",
    )

    _point: tuple[float, float] | None = None  # where a context menu was asked for
    _stops: Sequence[Callable[[], object]] = ()
    _is_lingering = False  # since the pointer came to the item that has the focus

    @property
    def _outer(self) -> Menu | None:
        """The menu that it is a submenu of."""
        owner = owner_of(self)
        return owner if isinstance(owner, Menu) else None

    @property
    def is_modal(self) -> bool:  # type: ignore[override]
        return self._outer is None

    def show(self, at: tuple[float, float] | None = None) -> None:
        """Open it next to its parent, or at a point in the window."""
        self._point = at
        super().show()

    def anchor_box(self) -> Sequence[float]:
        if self._point is not None:
            return (*self._point, 0, 0)
        x, y, width, height = super().anchor_box()
        # A submenu's first item lines up with the item that opened it.
        rise = sum(
            pixels(computed_style(self).get(name)) for name in ("padding_top", "border_top_width")
        )
        return x, y - rise * self.anchor_scale * (self._outer is not None), width, height

    def place(self) -> None:
        self.close_if_stranded()
        self.fit_room()
        super().place()

    def mounted(self) -> None:
        self._typing, self._is_lingering = TypeAhead(), False
        super().mounted()
        self._attach()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("opens_on", "options"):
            self._attach()
        elif name == "open" and not self.open:
            self._stop_lingering()
            for submenu in self.parts("submenu"):
                submenu.open = False

    def closed(self) -> None:
        self._point = None

    def sync(self) -> None:
        self.publish(has_marks=any(item.icon or item.checked for item in self.choices))
        if self.parent is not None:
            self.parent.set_state("expanded", self.open)

    def refresh(self) -> None:
        super().refresh()
        # The scroll would otherwise keep Home and End for itself.
        self.listen(self.part("scroll") or self, "key", self._jump)

    def restyled(self) -> None:
        super().restyled()
        self.set_state("rtl", self.is_rtl)

    def _attach(self) -> None:
        for stop in self._stops:
            stop()
        self._stops = stops = []
        parent, opener = self.parent, self.opens_on
        if parent is None or self._outer is not None:
            return
        if opener == "auto":
            opener = "click" if parent.aria_role == "button" else "right_click"
        if opener != "none":
            stops.append(self.listen(parent, opener, self._summon))
        if any(item.shortcut for item in usable_items(self.choices)):
            # A context menu acts on its parent, so its keys only work there.
            scope = parent if opener == "right_click" else ancestry(parent)[-1]
            stops.append(self.listen(scope, "key", self._shortcut))

    def _summon(self, event: Event) -> None:
        if self.is_enabled and not event.stopped:
            event.stop()
            self.show((event.x, event.y) if event.name == "right_click" else None)

    def _shortcut(self, event: Event) -> None:
        if not event.stopped and self.is_enabled and self.parent and self.parent.is_shown:
            item = item_for_key(self.choices, Chord(event.key, event.modifiers), self.context)
            if item is not None:
                event.stop()
                self._choose(item)

    def _choose(self, item: MenuItem | None) -> None:
        if (outer := self._outer) is not None:
            outer._choose(item)
            return
        self.close()
        if item is not None and self.is_mounted:
            self.commit(item.value)

    def _row_of(self, event: Event) -> tuple[Widget, MenuItem] | None:
        rows, links = self.parts("item"), ancestry(event.target)
        return next(
            (pair for pair in zip(rows, self.choices, strict=False) if pair[0] in links), None
        )

    def _unfold(self, row: Widget | None, enter: bool = False) -> bool:
        """Open the submenu of one row and close the others. Returns whether it has one."""
        self._stop_lingering()
        found = None
        for submenu in self.parts("submenu"):
            submenu.open = is_within(submenu, row)
            found = submenu if submenu.open else found
        if found is not None and enter:
            self.context.focus(found, "arrow")
        return found is not None

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) != "item":
            return {}
        item = self.choices[self.parts("item").index(widget)]
        facts = {"label": item.label, "keyboard_shortcut": item.hint}
        if item.separator:
            return {"role": ""}
        if item.options:
            return facts | {"expanded": has_state(widget, "expanded")}
        return facts | {"role": "menu_item_check_box", "toggled": True} if item.checked else facts

    def handle_click(self, event: Event) -> None:
        event.stop()
        if (found := self._row_of(event)) is None:
            if any(link.aria_role == "button" for link in ancestry(event.target)):
                self._choose(None)  # a button among its children
        elif not self._unfold(found[0], enter=event.device in ("keyboard", "pad")):
            self._choose(found[1])

    def handle_pointer_move(self, event: Event) -> None:
        if ancestry(event.target)[-1] is not self:  # it has reached a submenu, which stays
            self._stop_lingering()
        elif found := self._row_of(event):
            row = found[0]
            if self.context.focused is not row or not self._is_lingering:
                self.context.focus(row, "pointer")
                self._is_lingering = True
                self.start_timer("linger", _LINGER, lambda: self._unfold(row))

    def _stop_lingering(self) -> None:
        self._is_lingering = False
        self.stop_timer("linger")

    def _go_to(self, stop: Widget) -> None:
        self._unfold(None)
        self.context.focus(stop, "arrow")

    def handle_navigate(self, event: Event) -> None:
        event.stop()
        stops, found = focusables(self), self._row_of(event)
        if event.dy and event.target in stops:
            self._go_to(stops[(stops.index(event.target) + int(event.dy)) % len(stops)])
        elif self.step_of(event, vertical=False) > 0:
            if not self._unfold(found and found[0], enter=True):
                self._pass_on(event)
        elif self._outer is not None:
            self.close()
        else:
            self._pass_on(event)

    def _pass_on(self, event: Event) -> None:
        """A menu bar takes the arrows that lead out of the side of its menu."""
        if (outer := self._outer) is not None:
            outer._pass_on(event)
        elif event.dx:
            self.emit("edge", event.value, dx=event.dx, device=event.device)

    def handle_key(self, event: Event) -> None:
        if self._outer is None:
            self._shortcut(event)
        if event.stopped or ancestry(event.target)[-1] is not self or self.context.is_typing:
            return
        rows = self.parts("item")
        if self._typing.takes(event, self.context.time):
            labels = ["" if item.disabled else item.label for item in self.choices[: len(rows)]]
            start = rows.index(event.target) if event.target in rows else 0
            if (index := self._typing.find(labels, start)) is not None:
                self._go_to(rows[index])
        elif event.key == "tab":
            self._choose(None)
        else:
            return
        event.stop()

    def _jump(self, event: Event) -> None:
        if (
            event.key in ("home", "end")
            and not self.context.is_typing
            and (stops := focusables(self))
        ):
            event.stop()
            self._go_to(stops[0 if event.key == "home" else -1])

    def handle_dismiss(self, event: Event) -> None:
        if self._outer is None:
            event.stop()
        if not is_within(event.related, self.parent or self) or event.stopped:
            self.close()
