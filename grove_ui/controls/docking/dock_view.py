"""Shows a dock's tiling: it places the parts of its look, and each pane over its group's body.

Panes stay the dock's own children wherever they are drawn. That is why a move loses nothing.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from grove_ui import Rect, Widget
from grove_ui.authoring import (
    Control,
    computed_style,
    layout_box,
    local_point,
    owner_of,
    part_name,
    pixels,
    set_reading_order,
    set_style,
    style_child,
)
from grove_ui.controls.containers.tab_strip import TabStrip
from grove_ui.controls.docking.dock_gestures import PaneCarry
from grove_ui.controls.docking.pane_tree import DockNode, PaneTree
from grove_ui.controls.docking.tiling import Pair, Tiling, contains

_LEAST_PANE = 72.0, 32.0
_MIRRORED = {"left": "right", "right": "left"}


class GroupParts(NamedTuple):
    """The widgets that show one group."""

    frame: Widget
    bar: Widget | None
    body: Widget | None
    tabs: dict[str, Widget]


class DockView:
    def __init__(self, dock: Control) -> None:
        self._dock = dock
        self.panes: Mapping[str, Widget] = {}
        self.groups: dict[DockNode, GroupParts] = {}
        self._room: Pair = 0.0, 0.0
        self._leasts: dict[str, Pair] = {}  # the sizes that the panes were last tiled by
        # Around a group's body: left, top, right and bottom, by whether it floats.
        self._insets: dict[bool, tuple[float, ...]] = {}
        self._strips: dict[Widget, tuple[TabStrip, object]] = {}  # by bar, with what it last showed
        self._shown: dict[DockNode, str] = {}

    @property
    def _area(self) -> Widget:
        return self._dock.part("area") or self._dock

    def tile(self, tree: PaneTree) -> Tiling:
        self._leasts = self._find_leasts()
        gap = pixels(computed_style(self._dock).get("column_gap"))
        return Tiling(tree, self._leasts, self._room, gap)

    def _find_leasts(self) -> dict[str, Pair]:
        left, top, right, bottom = self._insets.get(False, (0, 0, 0, 0))
        leasts = {}
        for name, pane in self.panes.items():
            width, height = (
                max(least, pixels(computed_style(pane).get(key), whole))
                for key, least, whole in zip(
                    ("min_width", "min_height"), _LEAST_PANE, self._room, strict=True
                )
            )
            leasts[name] = width + left + right, height + top + bottom
        return leasts

    # The tiling knows nothing of direction: it is mirrored here, on the way out and on the way in.

    def point(self, x: float, y: float) -> Pair:
        """A point of the window in the tiling's coordinates."""
        x, y = local_point(self._area, x, y)
        return self._room[0] - x if self._dock.is_rtl else x, y

    def side(self, side: str) -> str:
        return _MIRRORED.get(side, side) if self._dock.is_rtl else side

    def _drawn(self, box: Rect) -> Rect:
        return box._replace(x=self._room[0] - box.x - box.width) if self._dock.is_rtl else box

    def arrange(self, tiling: Tiling, active: str) -> None:
        """Call once the look has parts for what the dock last published."""
        dock, order = self._dock, []
        self.groups = {
            group: self._parts_of(frame, tiling.tabs_of(group))
            for group, frame in zip(tiling.groups, dock.parts("group"), strict=False)
        }
        self._shown = {group: tiling.shown_in(group) for group in self.groups}
        hidden = dict(self.panes)
        for depth, (group, parts) in enumerate(self.groups.items()):
            box, is_floating = self._drawn(tiling.boxes[group]), group.box is not None
            layer = 2 * depth + 2 * is_floating  # dividers lie between the docked and the floating
            _put(parts.frame, box, z_index=layer)
            parts.frame.set_state("floating", is_floating)
            parts.frame.set_state("current", active in group.names)
            for name, tab in parts.tabs.items():
                tab.set_state("selected", name == self._shown[group])
            order.append(parts.frame)
            if self._insets:  # until the look has been laid out, no pane's size is known
                pane = hidden.pop(self._shown[group])
                left, top, right, bottom = (
                    self._insets.get(is_floating) or self._insets[not is_floating]
                )
                size = max(0, box.width - left - right), max(0, box.height - top - bottom)
                _put(pane, Rect(box.x + left, box.y + top, *size), z_index=layer + 1, margin=0)
                style_child(pane, important=True, display=None)
                style_child(pane, overflow="hidden")
                pane.set_state("afloat", is_floating)
                order.append(pane)
        for pane in hidden.values():
            style_child(pane, important=True, display="none")
        set_reading_order(self._area, order)
        docked = sum(group.box is None for group in self.groups)
        for seam, divider in zip(tiling.seams, dock.parts("divider"), strict=False):
            _put(divider, self._drawn(seam.box), z_index=2 * docked)
            divider.set_state("vertical", seam.axis)

    def _parts_of(self, frame: Widget, names: list[str]) -> GroupParts:
        found: dict[str | None, list[Widget]] = {}
        for widget in frame.walk():
            if owner_of(widget) is self._dock:
                found.setdefault(part_name(widget), []).append(widget)
        bar, body = (next(iter(found.get(name, ())), None) for name in ("tabs", "body"))
        return GroupParts(frame, bar, body, dict(zip(names, found.get("tab", ()), strict=False)))

    def show_landing(self, carry: PaneCarry | None) -> None:
        landing = carry.landing if carry else None
        for group, parts in self.groups.items():
            before = landing.before if landing and landing.beside in group.names else None
            for number, (name, tab) in enumerate(parts.tabs.items(), 1):
                tab.set_state("dragging", carry and name in carry.names)
                tab.set_state("drop-before", before == name)
                tab.set_state("drop-after", before == "" and number == len(parts.tabs))
        if carry is None:
            return
        targets = zip(carry.targets().items(), self._dock.parts("target"), strict=False)
        for (aim, box), target in targets:
            _put(target, self._drawn(box))
            target.set_state("selected", aim == landing)
        if preview := self._dock.part("preview"):
            place = carry.preview()
            set_style(preview, important=True, display=None if place else "none")
            preview.set_state("floating", landing and landing.box)
            if place:
                _put(preview, self._drawn(place))

    def measure(self) -> bool:
        """After a layout. Returns whether the panes must be placed again."""
        before = self._room, self._insets
        self._room, self._insets = layout_box(self._area)[2:], dict(self._insets)
        largest = sorted(self.groups, key=lambda each: min(layout_box(self.groups[each].frame)[2:]))
        for group in largest:  # last, since a crushed one says little
            self._insets[group.box is not None] = _insets_of(self.groups[group])
            self._reveal_tab(group)
        return before != (self._room, self._insets) or self._leasts != self._find_leasts()

    def _reveal_tab(self, group: DockNode) -> None:
        _, bar, _, tabs = self.groups[group]
        if bar is not None and (tab := tabs.get(self._shown[group])) and tab.is_mounted:
            strip, known = self._strips.get(bar) or (TabStrip(), None)
            now = tab, layout_box(tab), layout_box(bar).width, len(tabs)
            if now != known:
                strip.reveal(bar, list(tabs.values()), tab)
                self._strips = {each: old for each, old in self._strips.items() if each.is_mounted}
                self._strips[bar] = strip, now

    def reveal_tabs(self) -> None:
        for group in self.groups:
            self._reveal_tab(group)

    def scroll_tabs(self, group: DockNode, distance: float) -> bool:
        _, bar, _, tabs = self.groups[group]
        known = self._strips.get(bar) if bar else None
        return bool(bar and known and known[0].scroll(bar, list(tabs.values()), distance, 0))

    def tab_at(self, group: DockNode, point: Pair) -> str | None:
        """The tab that a point is before; "" past the last; None if it is not on the bar."""
        parts = self.groups.get(group)
        if parts is None or parts.bar is None or not contains(self._box_of(parts.bar), point):
            return None
        boxes = ((name, self._box_of(tab)) for name, tab in parts.tabs.items())
        return next((name for name, box in boxes if point[0] < box.x + box.width / 2), "")

    def _box_of(self, widget: Widget) -> Rect:
        box, area = widget.rect, self._area.rect
        return self._drawn(box._replace(x=box.x - area.x, y=box.y - area.y))


def _put(widget: Widget, box: Rect, **style: object) -> None:
    x, y, width, height = map(float, box)
    place = {"left": x, "top": y, "width": width, "height": height}
    style_child(widget, True, position="absolute", **place, **style)


def _insets_of(parts: GroupParts) -> tuple[float, ...]:
    link, left, top = parts.body, 0.0, 0.0
    while link is not None and link is not parts.frame:
        box, link = layout_box(link), link.parent
        left, top = left + box.x, top + box.y
    outer, inner = layout_box(parts.frame), layout_box(parts.body or parts.frame)
    insets = left, top, outer.width - inner.width - left, outer.height - inner.height - top
    return tuple(max(0.0, round(inset, 2)) for inset in insets)
