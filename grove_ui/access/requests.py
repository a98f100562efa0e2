"""Does what a screen reader asks, by the events that a player's input would cause."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from grove_ui.access import roles
from grove_ui.access.outline import AccessItem, holder_of
from grove_ui.authoring.ranges import snap
from grove_ui.core import geometry
from grove_ui.core.event import emit
from grove_ui.input.traits import can_focus, click
from grove_ui.keys import ARROWS

if TYPE_CHECKING:
    from grove_ui.input.router import Router

_PAGE = 0.8  # of the view


def perform(router: Router, item: AccessItem, action: str, data: Any = None) -> None:
    """The UI may have moved on since the reader was told of it: then nothing happens."""
    element = item.element
    if action not in item.actions or not element.is_shown:
        return
    if action == "scroll_into_view":
        emit(element, "reveal", bubble=True)
    elif not router.focus_keeper.can_reach(element):
        return
    elif action == "focus":
        _focus(router, item)
    elif action in ("click", "expand", "collapse", "show_context_menu"):
        _press(router, item, action)
    elif action in ("increment", "decrement"):
        _step(item, 1 if action == "increment" else -1)
    elif action == "set_value":
        _set_value(item, data)
    elif action == "set_text_selection":
        item.widget.select(*data)
    else:
        across, down = ARROWS[action.removeprefix("scroll_")]
        _, _, width, height = geometry.layout_box(element)
        emit(element, "wheel", dx=across * width * _PAGE, dy=down * height * _PAGE, device="mouse")


def _focus(router: Router, item: AccessItem) -> None:
    element, parent = item.element, item.element.parent
    if taker := next(filter(can_focus, (element, *element.ancestors())), None):
        router.focus_keeper.show_ring(True)
        router.focus(taker)
    if "option" in element.states and parent is not None and element.is_mounted:
        parent.widget.current_index = parent.widget.index_of(item.widget)


def _press(router: Router, item: AccessItem, action: str) -> None:
    element, owner = item.element, item.element.part_owner
    _focus(router, item)
    if not element.is_mounted:
        return
    if action == "show_context_menu":
        click(element, "mouse", "right")
    elif item.role == "tree_item" and action != "click":
        arrows = (w for w in element.walk() if w.part_owner is owner and w.part_name == "arrow")
        click(next(arrows, element), "mouse")
    elif action == "collapse":
        emit(router.focused or element, "back", bubble=True, device="keyboard")
    elif can_focus(element):
        router.activate(element, "keyboard")
    else:  # a part of its control, which the keys cannot name
        click(element, "mouse")


def _step(item: AccessItem, steps: int) -> None:
    holder = holder_of(item)
    if hasattr(holder, "nudge"):  # as an arrow would, which keeps every digit
        holder.nudge(steps)
    else:
        _set_value(item, holder.value + steps * item.facts["numeric_value_step"])


def _set_value(item: AccessItem, value: Any) -> None:
    holder = holder_of(item)
    if isinstance(value, float) and not math.isfinite(value):
        return
    if item.role in roles.FIELDS:
        holder.select()
        holder.insert(value if isinstance(value, str) else f"{value:.15g}")
        holder.finish()
    elif isinstance(value, int | float):
        value = snap(round(value, 12), holder.min, holder.max, getattr(holder, "step", None))
        if value != holder.value:
            holder.commit(value)
