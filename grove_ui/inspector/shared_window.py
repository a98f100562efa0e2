"""Shares one window, and its input, between a UI and the inspector's panel.

The panel is a UI of the window's size. The inspected UI is the *page*, which shows in a part of it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from grove_ui.core.geometry import Rect
from grove_ui.input import events

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.ui import UI

_LEAST_ROOM = 1000, 560  # the panel is scaled up no further than leaves it this much
_POSITIONED = (events.PointerMove, events.PointerButton, events.Touch, events.FileDrop)
_TYPED = (events.Key, events.Text, events.Composition)


class SharedWindow:
    """`pick(x, y, pressed, modifiers)` is set while the pointer on the page chooses a widget."""

    def __init__(self, ui: UI, panel: UI) -> None:
        self._ui = ui
        self._panel = panel
        self.size, self.scale = ui.size, ui.scale  # the window's
        self.page = Rect(0, 0, 0, 0)  # in the framebuffer's pixels, from the top left
        self.page_scale = ui.scale  # those pixels to one of the page's units
        # Whether the pointer goes on to the page, given what it is over in the panel.
        self.is_open_to_page: Callable[[Element | None], bool] = lambda element: False
        self.pick: Callable[[float, float, bool, events.Modifiers], None] | None = None
        self.has_keys = False  # whether the panel does
        self.holds_input = False  # whether it has the pads too, as while designing
        self.is_on_page = False  # where the pointer is
        self._holders: dict[Any, UI | None] = {}  # who got each press; None if it picked

    def fit_panel(self) -> None:
        columns, rows = (round(side * self.scale) for side in self.size)
        roomy = math.floor(4 * min(columns / _LEAST_ROOM[0], rows / _LEAST_ROOM[1])) / 4
        unit = max(1.0, min(self.scale, roomy))
        self._panel.resize(columns / unit, rows / unit, unit)

    def release_page(self) -> None:
        """The page is to get no more of the pointer, and so will not see its buttons come up."""
        self._ui.input.pointer.release_all()
        self._ui.input.handle(events.PointerLeft())

    def page_origin(self, origin: tuple[int, int]) -> tuple[int, int]:
        x, y, _, height = self.page
        rows = round(self.size[1] * self.scale)
        return origin[0] + round(x), origin[1] + round(rows - y - height)

    @property
    def is_pressed(self) -> bool:
        return bool(self._holders)

    @property
    def wants_pointer(self) -> bool:
        if self._holders:
            return any(holder is not self._ui for holder in self._holders.values())
        return not self.is_on_page or self.pick is not None

    def handle(self, event: events.InputEvent) -> bool:
        page, panel = self._ui.input, self._panel
        if isinstance(event, _POSITIONED):
            return self._point(event)
        if isinstance(event, events.Wheel):
            return page.handle(event) if self.is_on_page else panel.handle(event) or True
        if isinstance(event, _TYPED) and getattr(event, "down", True):
            return panel.handle(event) or True if self.has_keys else page.handle(event)
        if isinstance(event, events.PadButton | events.PadAxis) and self.holds_input:
            return panel.handle(event) or True
        if isinstance(event, events.FocusLost):
            self._holders.clear()
        if isinstance(event, events.Key | events.FocusLost | events.PointerLeft):
            panel.handle(event)  # whichever of them saw it begin must see it end
        return page.handle(event)

    def _point(
        self, event: events.PointerMove | events.PointerButton | events.Touch | events.FileDrop
    ) -> bool:
        ui, panel = self._ui, self._panel
        x, y = event.x * self.scale, event.y * self.scale
        in_panel = event._replace(x=x / panel.scale, y=y / panel.scale)
        x, y = (x - self.page.x) / self.page_scale, (y - self.page.y) / self.page_scale
        in_page = event._replace(x=x, y=y)
        held = getattr(event, "button", getattr(event, "finger", None))
        phase = getattr(event, "phase", "move")
        if isinstance(event, events.PointerButton):
            phase = "down" if event.down else "up"
        if self._holders:
            taker = self._holders.get(held, next(iter(self._holders.values())))
        else:
            taker = self._under(in_panel, in_page)
        if phase == "down":
            self._holders[held] = taker
            self.give_keys(taker is not ui)
        elif phase in ("up", "cancel"):
            self._holders.pop(held, None)
        if taker is ui:
            return ui.input.handle(in_page)
        if taker is panel:
            panel.handle(in_panel)
        elif self.pick is not None:
            self.pick(
                in_page.x, in_page.y, phase == "down", getattr(event, "modifiers", frozenset())
            )
        return True

    def _under(self, in_panel: Any, in_page: Any) -> UI | None:
        ui, panel = self._ui, self._panel
        is_inside = 0 <= in_page.x < ui.size[0] and 0 <= in_page.y < ui.size[1]
        is_open = self.is_open_to_page(panel.input.element_at(*in_panel[:2]))
        is_covered = panel.input.focus_keeper.modal() or not is_open
        self.is_on_page, was_on_page = is_inside and not is_covered, self.is_on_page
        if self.is_on_page != was_on_page:
            (ui if was_on_page else panel).input.handle(events.PointerLeft())
        return panel if not self.is_on_page else None if self.pick else ui

    def give_keys(self, to_panel: bool) -> None:
        if to_panel:
            self._ui.input.stop_editing()
        else:
            self._panel.focused = None
        self.has_keys = to_panel
