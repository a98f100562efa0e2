"""Does what a screen reader asks, by the events that a player's input would cause."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from grove_ui.access import roles
from grove_ui.access.outline import AccessItem, holder_of
from grove_ui.controls.ranges import snap
from grove_ui.input.traits import can_focus, click
from grove_ui.keys import ARROWS

if TYPE_CHECKING:
    from grove_ui.input.router import Router

_PAGE = 0.8  # of the view


def perform(router: Router, item: AccessItem, action: str, data: Any = None) -> None:
    """The UI may have moved on since the reader was told of it: then nothing happens."""
    widget = item.widget
    if action not in item.actions or not widget.is_shown:
        return
    if action == "scroll_into_view":
        widget.emit("reveal", bubble=True)
    elif not router.focus_keeper.can_reach(widget):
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
        widget.select(*data)
    else:
        across, down = ARROWS[action.removeprefix("scroll_")]
        _, _, width, height = widget.layout_box
        widget.emit("wheel", dx=across * width * _PAGE, dy=down * height * _PAGE, device="mouse")


def _focus(router: Router, item: AccessItem) -> None:
    widget, parent = item.widget, item.widget.parent
    if taker := next(filter(can_focus, (widget, *widget.ancestors())), None):
        router.focus_keeper.show_ring(True)
        router.focus(taker)
    if "option" in widget.style_states and parent is not None and widget.is_mounted:
        parent.current_index = parent.index_of(widget)


def _press(router: Router, item: AccessItem, action: str) -> None:
    widget, owner = item.widget, item.widget.part_owner
    _focus(router, item)
    if not widget.is_mounted:
        return
    if action == "show_context_menu":
        click(widget, "mouse", "right")
    elif item.role == "tree_item" and action != "click":
        arrows = (w for w in widget.walk() if w.part_owner is owner and w.part_name == "arrow")
        click(next(arrows, widget), "mouse")
    elif action == "collapse":
        (router.focused or widget).emit("back", bubble=True, device="keyboard")
    elif can_focus(widget):
        router.activate(widget, "keyboard")
    else:  # a part of its control, which the keys cannot name
        click(widget, "mouse")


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
