"""The `menu` control."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from grove_ui.controls.arranging import pixels
from grove_ui.controls.layer import listen
from grove_ui.controls.menu_items import ITEMS, MenuItem, usable_items
from grove_ui.controls.options import OptionsProp
from grove_ui.controls.placement import Pair
from grove_ui.controls.popup import Beside
from grove_ui.controls.type_ahead import TypeAhead
from grove_ui.core.prop import Prop
from grove_ui.input.focus import focusables
from grove_ui.input.later import Countdown
from grove_ui.input.traits import chain, is_within
from grove_ui.keys import Chord
from grove_ui.style.kinds import ANY, choice

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget
    from grove_ui.templates.model import Template

_LINGER = 0.2  # seconds on an item before submenus follow, so the pointer may cut a corner


def _repeats(template: Template) -> bool:
    return (
        template.loop is not None
        or "options" in template.bound
        or any(map(_repeats, template.children))
    )


class Menu(Beside):
    """Commands that pop up from its parent: on a click if that is a button, else a right click."""

    type = "menu"
    aria_role = "menu"
    look_names = {"has_marks": False}  # noqa: RUF012

    options = OptionsProp(
        ITEMS,
        (),
        'Texts, "-" for a line, or {label, value, icon, shortcut, checked, danger, disabled, '
        "options} for each.",
    )
    choices = property(options.parsed)
    value = Prop(ANY, None, "The value last chosen. `on_change` reports every choice.")
    opens_on = Prop(
        choice("auto", "click", "right_click", "none"), "auto", "Its parent's event that opens it."
    )

    _point: tuple[float, float] | None = None  # where a context menu was asked for
    _stops: Sequence[Callable[[], None]] = ()
    _scroll: Widget | None = None

    @cached_property
    def _lingering(self) -> Countdown:
        return Countdown()

    @property
    def outer(self) -> Menu | None:
        """The menu that it is a submenu of."""
        owner = self.part_owner if self._is_built else None
        return owner if isinstance(owner, Menu) else None

    @property
    def is_modal(self) -> bool:  # type: ignore[override]
        return self.outer is None

    def show(self, at: tuple[float, float] | None = None) -> None:
        """Open it next to its parent, or at a point in the window."""
        self._point = at
        super().show()

    def parts(self, name: str) -> list[Widget]:
        # Its items lie inside the parts of a `scroll`, where the usual search stops.
        own = (widget for widget in self.walk() if widget.part_owner is self)
        return [widget for widget in own if widget.part_name == name and not widget.is_leaving]

    def target(self) -> Pair:
        if self._point is not None:
            return (*self._point, 0, 0)
        x, y, width, height = super().target()
        # A submenu's first item lines up with the item that opened it.
        rise = sum(pixels(self.computed.get(name)) for name in ("padding_top", "border_top_width"))
        return x, y - rise * self._zoom * (self.outer is not None), width, height

    def follow(self) -> None:
        if self.computed:
            self.close_if_stranded()
            self.fit_room()
            super().follow()

    def mounted(self) -> None:
        self._typing = TypeAhead()
        super().mounted()
        self._attach()
        look = self._recipe.components[self._recipe.class_layer]
        if not look.slots and not _repeats(look.root):  # it would be closed, and so unseen
            message = "a component named 'menu' replaces the look of the pop-up menu; rename yours"
            self.tree.problems.report(self, "type", message)

    def unmounted(self) -> None:
        super().unmounted()
        self._detach()
        self._lingering.stop()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("opens_on", "options"):
            self._attach()
        elif name == "open" and not self.open:
            self._lingering.stop()
            for submenu in self.parts("submenu"):
                submenu.open = False

    def _vanish(self) -> None:
        super()._vanish()
        self._point = None

    def sync(self) -> None:
        self.publish(has_marks=any(item.icon or item.checked for item in self.choices))
        if self.parent is not None:
            self.parent.set_state("expanded", self.open)

    def refresh(self) -> None:
        super().refresh()
        if (scroll := self.part("scroll") or self) is not self._scroll:
            self._scroll = scroll
            scroll.on("key", self._jump)  # or it would keep Home and End for itself

    def restyled(self) -> None:
        super().restyled()
        self.set_state("rtl", self.is_rtl)

    def _detach(self) -> None:
        for stop in self._stops:
            stop()
        self._stops = ()

    def _attach(self) -> None:
        self._detach()
        parent, opener = self.parent, self.opens_on
        if parent is None or self.outer is not None:
            return
        if opener == "auto":
            opener = "click" if parent.aria_role == "button" else "right_click"
        self._stops = stops = [] if opener == "none" else [listen(parent, opener, self._summon)]
        if any(item.shortcut for item in usable_items(self.choices)):
            # A context menu acts on its parent, so its keys only work there.
            scope = parent if opener == "right_click" else chain(parent)[-1]
            stops.append(listen(scope, "key", self._shortcut))

    def _summon(self, event: Event) -> None:
        if self.is_enabled and not event.stopped:
            event.stop()
            self.show((event.x, event.y) if event.name == "right_click" else None)

    def _shortcut(self, event: Event) -> None:
        is_typing = self.router.editing is not None and len(event.key) == 1
        if event.stopped or (is_typing and not event.modifiers & {"ctrl", "alt", "meta"}):
            return
        if self.is_enabled and self.parent is not None and self.parent.is_shown:
            chord = Chord(event.key, event.modifiers)
            item = next((i for i in usable_items(self.choices) if chord in i.shortcut), None)
            if item is not None:
                event.stop()
                self._choose(item)

    def _choose(self, item: MenuItem | None) -> None:
        if (outer := self.outer) is not None:
            outer._choose(item)
            return
        self.close()
        if item is not None and self.is_mounted:
            self.commit(item.value)

    def _row_of(self, event: Event) -> tuple[Widget, MenuItem] | None:
        rows, links = self.parts("item"), chain(event.target)
        return next(
            (pair for pair in zip(rows, self.choices, strict=False) if pair[0] in links), None
        )

    def _unfold(self, row: Widget | None, enter: bool = False) -> bool:
        """Open the submenu of one row and close the others. Returns whether it has one."""
        self._lingering.stop()
        found = None
        for submenu in self.parts("submenu"):
            submenu.open = is_within(submenu, row) if row is not None else False
            found = submenu if submenu.open else found
        if found is not None and enter:
            self.router.focus(found, "arrow")
        return found is not None

    def handle_click(self, event: Event) -> None:
        event.stop()
        if (found := self._row_of(event)) is None:
            if any(link.aria_role == "button" for link in chain(event.target)):
                self._choose(None)  # a button among its children
        elif not self._unfold(found[0], enter=event.device in ("keyboard", "pad")):
            self._choose(found[1])

    def handle_pointer_move(self, event: Event) -> None:
        if chain(event.target)[-1] is not self:  # it has reached a submenu, which stays
            self._lingering.stop()
        elif found := self._row_of(event):
            row = found[0]
            if self.router.focus_keeper.current is not row or not self._lingering.is_started:
                self.router.focus(row, "pointer")
                self._lingering.start(self.tree, _LINGER, lambda: self._unfold(row))

    def _go_to(self, stop: Widget) -> None:
        self._unfold(None)
        self.router.focus(stop, "arrow")

    def handle_navigate(self, event: Event) -> None:
        event.stop()
        stops, found = focusables(self), self._row_of(event)
        if event.dy and event.target in stops:
            self._go_to(stops[(stops.index(event.target) + int(event.dy)) % len(stops)])
        elif self.step_of(event, vertical=False) > 0:
            self._unfold(found and found[0], enter=True)
        elif self.outer is not None:
            self.close()

    def handle_key(self, event: Event) -> None:
        if self.outer is None:
            self._shortcut(event)
        if event.stopped or chain(event.target)[-1] is not self or self.router.editing:
            return
        rows = self.parts("item")
        if self._typing.takes(event):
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
        if event.key in ("home", "end") and not self.router.editing and (stops := focusables(self)):
            event.stop()
            self._go_to(stops[0 if event.key == "home" else -1])

    def handle_dismiss(self, event: Event) -> None:
        if self.outer is None:
            event.stop()
        if not is_within(event.related, self.parent or self) or event.stopped:
            self.close()
