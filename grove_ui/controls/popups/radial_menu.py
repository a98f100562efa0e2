"""The `radial_menu` control."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    SHORTCUT,
    Chord,
    ancestry,
    layout_box,
    local_point,
    parse_chords,
    part_name,
    same,
)
from grove_ui.authoring.options import OptionsProp
from grove_ui.authoring.overlays import Overlay, on_screen
from grove_ui.controls.popups.menu_items import ITEMS, MenuItem

# In hundredths of its width. A point is x + y * 1j, from its middle.
MOST_SECTORS = 100
_HUB, _RIM, _GAP = 21.0, 49.0, 0.5
_AIMED = 0.4  # of a stick's tilt; with less, one that springs back would choose on its way
_TAP = 0.3  # seconds; a key that is let go sooner leaves it open


class Sector(NamedTuple):
    option: MenuItem
    d: str  # its outline in a box of 100 by 100
    x: float  # its middle in that
    y: float
    chosen: bool


def _direction(index: float, count: int) -> complex:
    """The first is at the top, and the rest follow clockwise."""
    return cmath.rect(1, math.tau * index / count - math.pi / 2)


def _outline(index: int, count: int) -> str:
    def arc(radius: float, way: int) -> str:
        half = max(0.0, math.pi / count - math.asin(_GAP / radius))  # so the gaps are even
        start, end = (
            50 + 50j + _direction(index, count) * cmath.rect(radius, side * half)
            for side in (-way, way)
        )
        flags = f"{int(half > math.pi / 2)} {int(way > 0)}"
        return (
            f"{start.real:f} {start.imag:f} A {radius} {radius} 0 {flags} {end.real:f} {end.imag:f}"
        )

    return f"M {arc(_RIM, 1)} L {arc(_HUB, -1)} Z"


class RadialMenu(Overlay):
    """Options in a ring, which a stick or the mouse points at: a weapon wheel."""

    type = "radial_menu"
    aria_role = "menu"
    part_roles = {"item": "menuitem", "sector": "", "hub": "", "ring": ""}
    look_names = {"sectors": (), "current": None}
    takes_focus = True
    is_modal = True

    options = OptionsProp(
        ITEMS, (), "Texts, or {label, value, icon, danger, disabled, options} for each."
    )
    value = Prop(kinds.ANY, None, "The value last chosen. `on_change` reports every choice.")
    keys = Prop(SHORTCUT, None, "Keys and pad buttons that open it while held. Letting go chooses.")

    _path: Sequence[int] = ()  # to the ring that shows, through options that have options
    _items: Sequence[MenuItem] = ()
    _current: int | None = None
    _point: tuple[float, float] | None = None
    _held: tuple[str, float] | None = None  # the key that opened it, and when
    _pointer: tuple[float, float] | None = None  # where the mouse was last seen
    _stop_watching: Callable[[], object] | None = None

    def show(self, at: tuple[float, float] | None = None) -> None:
        """Open it in the middle of the window, or around a point."""
        self._point = at
        super().show()

    def corner(self) -> tuple[float, float]:
        if self._point is None:
            return super().corner()
        size, window = layout_box(self)[2:], self.context.size
        x, y = (on_screen(self._point[n] - size[n] / 2, size[n], window[n]) for n in (0, 1))
        return x, y

    def closed(self) -> None:
        self._point, self._path = None, ()
        self._current = None

    def mounted(self) -> None:
        self._stop_watching = None
        super().mounted()
        if (parent := self.parent) is not None:
            if parent.aria_role == "button":
                self.listen(parent, "click", self._summon)
            for name in ("key", "pad"):
                self.listen(ancestry(parent)[-1], name, self._summon)

    def sync(self) -> None:
        if self.parent is not None and self.parent.aria_role == "button":
            self.parent.set_state("expanded", self.open)
        if self.open and self._stop_watching is None:
            self._path, self._current, self._pointer = (), None, self.context.pointer
            self._stop_watching = self.watch("update", self._follow)
        elif not self.open and self._stop_watching is not None:
            self._stop_watching()
            self._stop_watching = self._held = None
        if self.open:
            self._show_ring()

    def _show_ring(self) -> None:
        items = [item for item in RadialMenu.options.parsed(self) if not item.separator]
        for index in self._path:
            inner = items[index].options if index < len(items) else ()
            items = [item for item in inner if not item.separator] or items
        is_crowded = len(items) > MOST_SECTORS
        self.report(f"a ring has at most {MOST_SECTORS} options" if is_crowded else None, "options")
        items = items[:MOST_SECTORS]
        self._items, sectors = items, []
        for index, item in enumerate(items):
            middle = 50 + 50j + _direction(index, len(items)) * (_HUB + _RIM) / 2
            is_chosen = item.checked or same(item.value, self.value)
            outline = _outline(index, len(items))
            sectors.append(Sector(item, outline, middle.real, middle.imag, is_chosen))
        if self._current not in self._usable:
            self._current = None
        self.publish(sectors=tuple(sectors), current=self._current)

    # Pointing and choosing.

    @property
    def _usable(self) -> list[int]:
        return [index for index, item in enumerate(self._items) if not item.disabled]

    def _point_at(self, index: int | None) -> None:
        index = index if index in self._usable else None
        if index != self._current:
            self._current = index
            self.publish(current=index)
            if index is not None:
                self.context.cue("focus")

    def _toward(self, direction: complex) -> int | None:
        count = len(self._items)
        return round(cmath.phase(direction * 1j) / math.tau * count) % count if count else None

    def _from_middle(self, x: float, y: float) -> complex:
        _, _, width, height = layout_box(self)
        x, y = local_point(self, x, y)
        return complex(x / (width or 1), y / (height or 1)) * 100 - (50 + 50j)

    def _aim(self, x: float, y: float, reach: float = _RIM) -> None:
        point = self._from_middle(x, y)
        self._point_at(self._toward(point) if _HUB <= abs(point) <= reach else None)

    def _choose(self) -> None:
        if self._current is None:
            return
        item = self._items[self._current]
        if item.options:
            self._turn_to([*self._path, self._current], None)
            return
        self.close()
        if self.is_mounted:
            self.commit(item.value)

    def _turn_to(self, path: Sequence[int], current: int | None) -> None:
        self._path, self._current = path, current
        self._show_ring()

    def _follow(self) -> None:
        """In each update while it is open: the mouse outside it, and the key that holds it."""
        context = self.context
        if not (self.is_enabled and (self.parent is None or self.parent.is_shown)):
            self.close()
            return
        pointer, before = context.pointer, self._pointer
        self._pointer = pointer
        if pointer is not None and pointer != before and context.is_reachable(self):
            self._aim(*pointer, math.inf if self._held else _RIM)
        if self._held is not None and not context.is_held(self._held[0]):
            (_, since), self._held = self._held, None
            if self._current is not None:
                self._choose()
            elif context.time - since > _TAP:
                self.close()

    # Input.

    def _chord_of(self, event: Event) -> Chord | None:
        """The one of its `keys` that an event is."""
        chord = Chord(event.key or f"pad_{event.button}", event.modifiers)
        return chord if self.keys and chord in parse_chords(self.keys) else None

    def _summon(self, event: Event) -> None:
        parent, chord = self.parent, self._chord_of(event)
        if event.stopped or event.repeat or not (self.is_enabled and parent and parent.is_shown):
            return
        if event.name == "click" or (chord and not self.context.is_typing):
            event.stop()
            self.show()
            self._held = (chord.key, self.context.time) if chord else None

    def handle_key(self, event: Event) -> None:
        if self._chord_of(event):
            event.stop()
            if not event.repeat:
                self.close()
        elif len(event.key) == 1 and event.key in "123456789" and not self.context.is_typing:
            event.stop()
            self._point_at(int(event.key) - 1)
            self._choose()

    handle_pad = handle_key

    def handle_stick(self, event: Event) -> None:
        event.stop()
        if abs(tilt := complex(event.dx, event.dy)) > _AIMED:
            self._point_at(self._toward(tilt))

    def handle_navigate(self, event: Event) -> None:
        """An arrow goes to the option that lies that way, or else one step toward it."""
        event.stop()
        usable, wanted = self._usable, complex(event.dx, -event.dy)
        if self._current in usable:
            place = usable.index(self._current)
            # The current one comes last, so that a neighbour wins a tie.
            usable = [usable[(place + 1) % len(usable)], usable[place - 1], self._current]
        count = len(self._items)
        nearness = {index: round((_direction(index, count) * wanted).real, 6) for index in usable}
        self._point_at(max(nearness, key=nearness.__getitem__, default=None))

    def handle_page(self, event: Event) -> None:
        event.stop()
        if usable := self._usable:
            place = usable.index(self._current) if self._current in usable else min(0, -event.value)
            self._point_at(usable[(place + event.value) % len(usable)])

    def handle_accept(self, event: Event) -> None:
        if event.target is self:
            event.stop()
            self._choose()

    def handle_back(self, event: Event) -> None:
        if self._path:
            event.stop()
            self._turn_to(self._path[:-1], self._path[-1])
        else:
            super().handle_back(event)

    def handle_press(self, event: Event) -> None:
        if event.button == "left":
            self._aim(event.x, event.y)

    def handle_pointer_move(self, event: Event) -> None:
        if event.device == "touch":  # the mouse is followed outside it too
            self._aim(event.x, event.y)

    def handle_click(self, event: Event) -> None:
        event.stop()
        if event.device in ("mouse", "touch"):
            self._aim(event.x, event.y)
            if _HUB <= abs(self._from_middle(event.x, event.y)) <= _RIM:
                self._choose()
            else:
                self.handle_back(event)

    handle_right_click = handle_back

    def handle_dismiss(self, event: Event) -> None:
        event.stop()
        self.close()

    # Screen readers.

    @property
    def aria_focus(self) -> Widget | None:
        items, index = self.parts("item"), self._current
        return items[index] if index is not None and index < len(items) else None

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) != "item":
            return {}
        item = self._items[self.parts("item").index(widget)]
        return {"label": item.label} | ({"expanded": False} if item.options else {})
