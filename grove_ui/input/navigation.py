"""Moving the focus by Tab and by direction."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.core import ids, order
from grove_ui.core.event import send
from grove_ui.core.tree import Element
from grove_ui.input.focus import Focus
from grove_ui.input.spatial import nearest_toward
from grove_ui.input.traits import can_focus, chain
from grove_ui.keys import ARROWS
from grove_ui.scene.resolve import shown_bounds

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


def _tab_index(element: Element) -> int:
    return int(element.props.get("tab_index", 0))


def _tab_order(focus: Focus) -> list[Element]:
    """As in a browser: positive indices first, then the tree's order."""
    stops = [each for each in focus.reachable() if _tab_index(each) >= 0 or each is focus.current]
    return sorted(
        stops, key=lambda element: (_tab_index(element) <= 0, max(0, _tab_index(element)))
    )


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
    dx, dy = ARROWS[direction]
    details = {"value": direction, "dx": dx, "dy": dy, "device": device, "repeat": repeat}
    if send("navigate", current, True, **details).stopped or not current.is_mounted:
        return True
    if _follow_override(focus, current, direction):
        return True
    current.tree.settle()
    links = chain(current)
    for group in links[1:]:
        listens = group.handles("edge")
        if listens or _clips(group) or group is links[-1]:
            if (found := _nearest([group], links, direction)) is not None:
                focus.move_to(found, "arrow")
                return True
            if listens and send("edge", group, False, related=current, **details).stopped:
                return True
    if len(focus.roots()) > 1:
        focus.move_to(_nearest(focus.roots(), links, direction) or current, "arrow")
    return True


def _follow_override(focus: Focus, current: Element, direction: str) -> bool:
    name = current.props.get(f"focus_{direction}")
    if not name:
        return False
    for scope in (current, *current.ancestors()):  # the nearest row or component first
        try:
            target = ids.find_inside(scope, name)
        except KeyError:
            continue
        return focus.request(target, "arrow")
    return False


def _clips(element: Element) -> bool:
    return bool(element.computed.get("overflow", "visible") != "visible")


class _Directory:
    """Finds a widget by its row in the scene. A service of the tree."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._elements: dict[int, Element] = {}

    def __getitem__(self, row: int) -> Element:
        found = self._elements.get(row)
        if (
            found is None
            or not found.is_mounted
            or row not in (found.scene_index, *found.extra_nodes)
        ):
            self._elements = {
                node: e for e in self._tree.walk() for node in (e.scene_index, *e.extra_nodes)
            }
        return self._elements[row]


def _place_in_tree(element: Element, roots: list[Element]) -> list[int]:
    links = chain(element)[::-1]
    below = (parent.mounted_children.index(child) for parent, child in pairwise(links))
    return [roots.index(links[0]) if links[0] in roots else 0, *below]


def _nearest(groups: list[Element], links: list[Element], direction: str) -> Element | None:
    """Goes by as much of each as shows. Clips around the focus will scroll, so they pass."""
    scene, around = links[0].tree.scene, [link.scene_index for link in links]
    rows = np.concatenate([np.array(order.of(group), np.intp) for group in groups])
    rows, directory = rows[~np.isin(rows, around)], links[0].tree.service(_Directory)

    def will_do(place: int) -> bool:
        element = directory[int(rows[place])]
        return element.scene_index == rows[place] and can_focus(element) and element.is_enabled

    with np.errstate(all="ignore"):  # absurd scales overflow, and then nothing is found
        edges = shown_bounds(scene, np.append(around[0], rows), around) / scene.scale
        found = nearest_toward(edges[:, :1], direction, edges[:, 1:], will_do)
    equals = (directory[row] for row in rows[found].tolist())
    return min(equals, key=lambda element: _place_in_tree(element, groups), default=None)
