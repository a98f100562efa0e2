"""Moving the focus by Tab and by direction."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from grove_ui.input.events import Rect
from grove_ui.input.focus import Focus, focusables
from grove_ui.input.spatial import STEPS, nearest_toward
from grove_ui.input.traits import chain, send

if TYPE_CHECKING:
    from grove_ui.tree.widget import Widget


def _tab_order(focus: Focus) -> list[Widget]:
    """As in a browser: positive indices first, then the tree's order."""
    stops = [each for each in focus.reachable() if each.tab_index >= 0 or each is focus.current]
    return sorted(stops, key=lambda widget: (widget.tab_index <= 0, max(0, widget.tab_index)))


def tab(focus: Focus, step: int) -> bool:
    stops = _tab_order(focus)
    if not stops:
        return False
    if focus.current in stops:
        place = (stops.index(focus.current) + step) % len(stops)
    else:
        place = 0 if step > 0 else -1
    focus.move_to(stops[place], "tab")
    return True


def move(focus: Focus, direction: str, device: str, repeat: bool) -> bool:
    """Act on an arrow. False only if there is nothing to focus at all."""
    current = focus.current
    if current is None:
        first = next(iter(_tab_order(focus) or focus.reachable()), None)
        focus.move_to(first, "arrow")
        return first is not None
    dx, dy = STEPS[direction]
    details = {"value": direction, "dx": dx, "dy": dy, "device": device, "repeat": repeat}
    if send("navigate", current, True, **details).stopped or not current.is_mounted:
        return True
    if _follow_override(focus, current, direction):
        return True
    origin, links = current.bounds, chain(current)
    for group in links[1:]:
        listens = hasattr(group, "handle_edge")
        if listens or _clips(group) or group is links[-1]:
            choices = _in_view(focusables(group), links)
            if (found := nearest_toward(origin, direction, choices)) is not None:
                focus.move_to(found, "arrow")
                return True
            if listens and send("edge", group, False, related=current, **details).stopped:
                return True
    if len(focus.roots()) > 1:
        found = nearest_toward(origin, direction, _in_view(focus.reachable(), links))
        focus.move_to(found or current, "arrow")
    return True


def _follow_override(focus: Focus, current: Widget, direction: str) -> bool:
    name = current.own_props.get(f"focus_{direction}")
    if not name:
        return False
    for scope in (current, *current.ancestors()):  # the nearest row or component first
        try:
            target = scope[name]
        except KeyError:
            continue
        return focus.request(target, "arrow")
    return False


def _clips(widget: Widget) -> bool:
    return bool(widget.computed.get("overflow", "visible") != "visible")


def _in_view(widgets: list[Widget], links: list[Widget]) -> Iterator[tuple[Widget, Rect]]:
    """Each widget with as much of it as shows. Clips around the focus will scroll, so they pass."""
    for widget in widgets:
        if widget in links:
            continue
        left, top, width, height = widget.bounds
        right, bottom = left + width, top + height
        for link in chain(widget)[1:]:
            if _clips(link) and link not in links:
                x, y, width, height = link.bounds
                left, top = max(left, x), max(top, y)
                right, bottom = min(right, x + width), min(bottom, y + height)
        if left < right and top < bottom:
            yield widget, (left, top, right - left, bottom - top)
