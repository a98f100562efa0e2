"""What a drag, or a spell of arrow keys, does to a dock's tree.

Each gesture begins from a `Tiling`, which keeps the boxes as they were then.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import NamedTuple

from grove_ui import Rect
from grove_ui.controls.docking.pane_tree import SIDES, DockNode, PaneTree
from grove_ui.controls.docking.tiling import Pair, Seam, Tiling, contains

_STEP = 16.0  # pixels for one press of an arrow
_TARGET = 40.0  # the side of a target
_EDGE_TARGET = 26.0, 56.0  # slim, to leave room for the cross of a narrow group
_EDGE_STRIP = 280.0  # the most that panes get which land at the dock's edge
_LARGEST_TORN_OFF = 420.0, 320.0
_STAND_IN = "\0"  # a name that no pane has
_OFFSETS = {"center": (0, 0), "left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_SIDE_AT = {offset: side for side, offset in _OFFSETS.items()}


class DockGesture:
    def __init__(self, tiling: Tiling) -> None:
        self.tiling = tiling

    def follow(self, point: Pair, travel: Pair) -> None:
        """The pointer is at `point`, which is `travel` from where it was pressed."""

    def step(self, dx: int, dy: int) -> None:
        """An arrow was pressed."""

    def finish(self) -> None:
        """The user has let go, or accepted."""


class SeamDrag(DockGesture):
    def __init__(self, tiling: Tiling, seam: Seam) -> None:
        super().__init__(tiling)
        self._seam = seam

    def follow(self, point: Pair, travel: Pair) -> None:
        self.tiling.shift(self._seam, travel[self._seam.axis])


class GroupResize(DockGesture):
    """Arrows move the divider after a docked group or, at the dock's edge, the one before it."""

    def __init__(self, tiling: Tiling, group: DockNode) -> None:
        super().__init__(tiling)
        self._group = group

    def step(self, dx: int, dy: int) -> None:
        tiling = self.tiling.of(self.tiling.tree, {})
        seams = [seam for seam in tiling.seams if seam.axis == bool(dy)]  # the innermost first
        after = [seam for seam in seams if self._group in seam.before.walk()]
        before = [seam for seam in seams if self._group in seam.after.walk()]
        if seam := next(iter(after + before), None):
            tiling.shift(seam, (dx + dy) * _STEP)


class FloatingDrag(DockGesture):
    """Moves some edges of a floating group or, with none, all of it."""

    def __init__(self, tiling: Tiling, group: DockNode, edges: tuple[str, ...] = ()) -> None:
        super().__init__(tiling)
        self._group, self._edges, self._box = group, edges, tiling.boxes[group]

    def follow(self, point: Pair, travel: Pair) -> None:
        box, least = list(self._box), self.tiling.least_of(self._group)
        if not self._edges:
            box[0], box[1] = box[0] + travel[0], box[1] + travel[1]
        for axis, is_far in map(SIDES.__getitem__, self._edges):
            start, length = box[axis], box[2 + axis]
            most = self.tiling.room[axis] - start if is_far else start + length
            wanted = length + travel[axis] if is_far else length - travel[axis]
            box[2 + axis] = max(least[axis], min(wanted, most))
            box[axis] = start if is_far else start + length - box[2 + axis]
        self._group.box = self.tiling.inside(Rect(*box))

    def step(self, dx: int, dy: int) -> None:
        self.follow((0, 0), (dx * _STEP, dy * _STEP))
        self._box = self._group.box or self._box


class PaneLanding(NamedTuple):
    """Where panes go: `center` is among a group's tabs, and a side with no group is the dock's."""

    side: str
    beside: str = ""  # a pane of the group
    before: str | None = None  # over a bar: the tab that they go before, or "" for the end
    box: Rect | None = None  # for `float`

    def apply(self, tree: PaneTree, names: list[str], room: Pair) -> None:
        group = tree.group_of(self.beside)
        if self.box is not None:
            tree.lift(names, self.box)
        elif self.side != "center":
            strip = min(_EDGE_STRIP, room[SIDES[self.side][0]] / 4 or _EDGE_STRIP)
            tree.split(names, self.side, group, None if group else strip)
        elif group is not None and (self.before is not None or names[0] not in group.names):
            tree.join(names, group, self.before or "")


class PaneCarry(DockGesture):
    """Carries panes to a target, which is a small box that stands for a landing.

    `tab_at` tells which tab of a group a point is before, or None if it is not on its bar.
    """

    def __init__(
        self, tiling: Tiling, names: list[str], tab_at: Callable[[DockNode, Pair], str | None]
    ) -> None:
        super().__init__(tiling)
        self.names, self._tab_at = names, tab_at
        self._source = source = next(group for group in tiling.groups if names[0] in group.names)
        self._shown = tiling.shown_in(source) if len(names) > 1 else names[0]
        self._is_whole = names == tiling.tabs_of(source)
        # A floating group that is carried whole moves with the pointer, and needs no stand-in.
        is_window = self._is_whole and source.box is not None
        self._slide = FloatingDrag(tiling, source) if is_window else None
        self._groups = [each for each in tiling.groups if not (is_window and each is source)]
        self._over = source if source in self._groups else next(iter(self._groups), None)
        self.landing: PaneLanding | None = PaneLanding("center", self._name_of(self._over))
        if self._over is None:
            self.landing = PaneLanding("left")

    @staticmethod
    def _name_of(group: DockNode | None) -> str:
        return group.names[0] if group else ""

    def targets(self) -> dict[PaneLanding, Rect]:
        """One at each edge of the dock, and a cross of them in the group under the pointer."""
        room, over, targets = self.tiling.room, self._over, {}
        for side, (axis, is_far) in SIDES.items():
            size = _EDGE_TARGET[::-1] if axis else _EDGE_TARGET
            corner = [(whole - length) // 2 for whole, length in zip(room, size, strict=True)]
            corner[axis] = (room[axis] - size[axis]) * is_far
            targets[PaneLanding(side)] = Rect(corner[0], corner[1], *size)
        if over is not None:
            x, y, width, height = self.tiling.boxes[over]
            x, y = x + (width - _TARGET) // 2, y + (height - _TARGET) // 2
            for side in _OFFSETS if self._can_split(over) else ["center"]:
                dx, dy = _OFFSETS[side]
                box = Rect(x + dx * _TARGET, y + dy * _TARGET, _TARGET, _TARGET)
                targets[PaneLanding(side, over.names[0])] = box
        return targets

    def _can_split(self, group: DockNode) -> bool:
        return group.box is None and not (self._is_whole and group is self._source)

    def preview(self) -> Rect | None:
        """Where the panes will land among the groups as they are now, with theirs still there."""
        if self.landing is None or self.landing.before is not None:
            return None
        tree = copy.deepcopy(self.tiling.tree)
        self.landing.apply(tree, [_STAND_IN], self.tiling.room)
        tiling = self.tiling.of(tree, {_STAND_IN: self.tiling.least_of(self._source)})
        return tiling.boxes.get(tree.group_of(_STAND_IN) or tree.root)

    def follow(self, point: Pair, travel: Pair) -> None:
        if self._slide:
            self._slide.follow(point, travel)
        if not self.point_at(point):
            self.landing = None if self._slide else self._torn_off(point, travel)

    def point_at(self, point: Pair) -> bool:
        """Aim at the target or the bar that is at a point. False if there is neither."""
        if self._aim_at(point):  # first, since the cross may reach beyond a small group
            return True
        under = (each for each in self._groups[::-1] if contains(self.tiling.boxes[each], point))
        self._over = over = next(under, None)
        if over is not None and (before := self._tab_at(over, point)) is not None:
            self.landing = PaneLanding("center", over.names[0], before)
            return True
        return self._aim_at(point)

    def _aim_at(self, point: Pair) -> bool:
        hits = [landing for landing, box in self.targets().items() if contains(box, point)]
        self.landing = hits[-1] if hits else self.landing
        return bool(hits)

    def _torn_off(self, point: Pair, travel: Pair) -> PaneLanding:
        x, y, *size = self.tiling.boxes[self._source]
        width, height = map(min, size, _LARGEST_TORN_OFF)
        left = max(x + travel[0], point[0] - width / 2)
        return PaneLanding(
            "float", box=self.tiling.inside(Rect(left, y + travel[1], width, height))
        )

    def step(self, dx: int, dy: int) -> None:
        """Arrows walk across each group's cross, on to the next, and out to the dock's edge."""
        side, over, now = _SIDE_AT[dx, dy], self._over, self.landing
        at = _OFFSETS.get(now.side if now else "center", (0, 0))
        if over is None or (now and not now.beside and at != (-dx, -dy)):
            self.landing = PaneLanding(side)
        elif now and (not now.beside or at == (-dx, -dy)):
            self.landing = PaneLanding("center", over.names[0])
        elif at != (dx, dy) and self._can_split(over):
            self.landing = PaneLanding(side, over.names[0])
        elif (beyond := self._beyond(over, dx, dy)) is not None:
            self._over, self.landing = beyond, PaneLanding("center", beyond.names[0])
        else:
            self.landing = PaneLanding(side)

    def _beyond(self, group: DockNode, dx: int, dy: int) -> DockNode | None:
        """The nearest group that way, of those that are level with this one."""
        boxes, axis = self.tiling.boxes, int(bool(dy))

        def middle(each: DockNode, axis: int) -> float:
            return boxes[each][axis] + boxes[each][2 + axis] / 2

        def distance(each: DockNode) -> tuple[float, float]:
            along, aside = (middle(each, at) - middle(group, at) for at in (axis, 1 - axis))
            return along * (dx + dy), abs(aside)

        breadth = boxes[group][3 - axis]
        ahead = (
            each
            for each in self._groups
            if distance(each)[0] > 1 and distance(each)[1] < (breadth + boxes[each][3 - axis]) / 2
        )
        return min(ahead, key=lambda each: sum(distance(each)), default=None)

    def turn(self, step: int) -> None:
        """Aim one place further along the tabs of the group that it is over."""
        if (over := self._over) is None:
            return
        tabs = self.tiling.tabs_of(over)
        places = [*(name for name in tabs if name not in self.names), ""]
        if self.landing and self.landing.before in places:
            at = places.index(self.landing.before)
        else:
            at = tabs.index(self.names[0]) if over is self._source else len(places) - 1
        before = places[max(0, min(at + step, len(places) - 1))]
        self.landing = PaneLanding("center", over.names[0], before)

    def finish(self) -> None:
        if self.landing is not None:
            self.landing.apply(self.tiling.tree, self.names, self.tiling.room)
        self.tiling.tree.show(self._shown)
