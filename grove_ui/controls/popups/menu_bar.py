"""The `menu_bar` control."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import SHORTCUT, Chord, Control, ancestry, parse_chords, part_name
from grove_ui.authoring.options import OptionsProp
from grove_ui.controls.popups.menu_items import BAR_ITEMS, MenuItem, item_for_key

_ALT_KEYS = ("left_alt", "right_alt")


def _alt_letters(menus: Sequence[MenuItem]) -> list[tuple[str, str, str]]:
    """Each label, cut around the first of its letters that no earlier menu has taken."""
    taken, pieces = set(), []
    for menu in menus:
        label = menu.label
        free = (at for at, each in enumerate(label) if each.isalnum() and each.lower() not in taken)
        at = next(free, len(label))
        pieces.append((label[:at], label[at : at + 1], label[at + 1 :]))
        taken.add(pieces[-1][1].lower())
    return pieces


class _PaneChoice(NamedTuple):
    dock: str
    pane: str


class MenuBar(Control):
    """A row of menus, as at the top of a window."""

    type = "menu_bar"
    aria_role = "menu_bar"
    part_roles = {"item": "menuitem"}
    takes_focus = False  # so that a command acts on whatever has it
    takes_children = True
    records_commits = False
    look_names = {"letters": (), "shows_letters": False, "commands": ()}

    options = OptionsProp(BAR_ITEMS, (), "The menus: {label, options, disabled, dock} for each.")
    _given = property(options.parsed)
    value = Prop(kinds.ANY, None, "The value last chosen. `on_change` reports every choice.")
    keys = Prop(SHORTCUT, ("f10", "pad_start"), "What opens the first menu, from anywhere.")

    _current: int | None = None  # the menu that is open
    _pointer: tuple[float, float] | None = None
    _stop_following: Callable[[], object] | None = None

    @property
    def menus(self) -> tuple[MenuItem, ...]:
        return tuple(self._with_panes(menu) if menu.dock else menu for menu in self._given)

    def _dock(self, id: str) -> Any:
        for above in self.ancestors():
            with suppress(KeyError):
                return above[id] if above[id].type == "dock" else None
        return None

    def _with_panes(self, menu: MenuItem) -> MenuItem:
        dock = self._dock(menu.dock)
        panes = (
            MenuItem(each["label"], _PaneChoice(menu.dock, each["value"]), checked=each["checked"])
            for each in (dock.pane_options if dock and dock.is_mounted else ())
        )
        return menu._replace(options=(*panes, *menu.options))

    def mounted(self) -> None:
        self._current = None
        for event in ("key", "pad"):
            self.listen(ancestry(self)[-1], event, self._hear_press)
        super().mounted()

    def sync(self) -> None:
        menus, current = self.menus, self._current
        self._letters = _alt_letters(menus)
        self.publish(letters=self._letters)
        if current is not None and current < len(menus) and not menus[current].disabled:
            self.publish(commands=menus[current].options)
        elif menu := self.part("menu"):
            menu.close()

    def _open(self, index: int) -> None:
        menu, items, chosen = self.part("menu"), self.parts("item"), self.menus[index]
        if menu is None or chosen.disabled or index >= len(items):
            return
        x, y, width, height = items[index].bounds  # first, or the closed menu would lose its rows
        menu.close()
        is_lost = chosen.dock and not self._dock(chosen.dock)
        self.report(f"no dock has the id '{chosen.dock}'" if is_lost else None, "options")
        if not chosen.options:
            if not chosen.dock:
                self.commit(chosen.value)
            return
        for event, listener in (
            ("change", self._chosen),
            ("close", self._closed),
            ("dismiss", self._pressed_outside),
            ("edge", self._step),
            ("page", self._step),
            ("key", self._hear_press),
            ("pad", self._hear_press),
        ):
            self.listen(menu, event, listener)
        self._current, self._pointer = index, self.context.pointer
        self.publish(commands=chosen.options)
        items[index].set_state("expanded", True)
        menu.show((x + width * self.is_rtl, y + height))
        self.context.focus(menu, "arrow")
        self._follow_input()

    def _chosen(self, event: Event) -> None:
        if not isinstance(choice := event.value, _PaneChoice):
            self.commit(choice)
        elif dock := self._dock(choice.dock):
            dock.toggle(choice.pane)

    def _closed(self, event: Event) -> None:
        self._current = None
        for item in self.parts("item"):
            item.set_state("expanded", False)

    def _step(self, event: Event) -> None:
        """Left and right, or a shoulder button, in a menu that has no use for them."""
        menus, start = self.menus, self._current
        if start is not None:
            event.stop()
            step = event.value if event.name == "page" else self.step_of(event, vertical=False)
            ahead = ((start + step * far) % len(menus) for far in range(1, len(menus)))
            if (index := next((at for at in ahead if self._has_menu(at)), None)) is not None:
                self._open(index)

    def _has_menu(self, index: int) -> bool:
        return bool(self.menus[index].options) and not self.menus[index].disabled

    def _switch_to(self, point: tuple[float, float]) -> bool:
        """Open the menu whose title is at a point, in place of the one that is open."""
        for index, item in enumerate(self.parts("item")):
            x, y, width, height = item.bounds
            is_on = x <= point[0] < x + width and y <= point[1] < y + height
            if is_on and index != self._current and self._has_menu(index):
                self._open(index)
                return True
        return False

    def _pressed_outside(self, event: Event) -> None:
        """The menu is about to close, so a finger on another title opens that one afterwards."""
        current, point = self._current, (event.x, event.y)

        def switch() -> None:
            self._current = current  # so that a press on its own title only closes it
            if not self._switch_to(point):
                self._current = None

        self.start_timer("switch", 0, switch)

    def _follow_input(self) -> None:
        """An open menu is modal, and no event tells of a key coming up. So look in each update."""
        context = self.context
        is_open, has_alt = self._current is not None, any(map(context.is_held, _ALT_KEYS))
        self.publish(shows_letters=has_alt or (is_open and context.device == "keyboard"))
        if is_open or has_alt:
            self._stop_following = self.watch("update", self._follow_input)
        elif self._stop_following:
            self._stop_following()
        if is_open and context.pointer not in (None, self._pointer):
            self._pointer = point = context.pointer
            self._switch_to(point or (0, 0))

    def _hear_press(self, event: Event) -> None:
        if event.stopped or not (self.is_enabled and self.is_shown):
            return
        chord = Chord(event.key or f"pad_{event.button}", event.modifiers)
        menu = self.part("menu")
        if chord.key in _ALT_KEYS:
            self._follow_input()
        elif (item := item_for_key(self.menus, chord, self.context)) is not None:
            event.stop()
            if menu is not None:
                menu.close()
            self.commit(item.value)
        elif chord in parse_chords(self.keys) and not event.repeat:
            event.stop()
            if menu is not None and menu.open:
                menu.close()
            elif usable := list(filter(self._has_menu, range(len(self.menus)))):
                self._open(usable[0])
        elif (index := self._index_for(chord)) is not None:
            event.stop()
            if not event.repeat:
                self._open(index)

    def _index_for(self, chord: Chord) -> int | None:
        letters = [letter.lower() for _, letter, _ in self._letters]
        types = sys.platform == "darwin" and self.context.is_typing  # Option makes characters
        if chord.modifiers == {"alt"} and chord.key in letters and not types:
            return letters.index(chord.key)
        return None

    def handle_click(self, event: Event) -> None:
        if (index := self.part_index("item", event)) is not None:
            event.stop()
            self._open(index)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) != "item":
            return {}
        index = self.parts("item").index(widget)
        menu, letter = self.menus[index], self._letters[index][1]
        facts = {"label": menu.label, "keyboard_shortcut": letter and f"Alt+{letter.upper()}"}
        return facts | {"expanded": index == self._current} if menu.options else facts
