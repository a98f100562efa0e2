"""Works out the boxes of a dock's groups, and of the dividers between them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grove_ui import Rect
from grove_ui.controls.docking.pane_tree import DockNode, PaneTree

Pair = tuple[float, float]


class Seam(NamedTuple):
    """The gap between two neighbours in a split."""

    split: DockNode
    before: DockNode
    after: DockNode
    axis: int
    box: Rect


class Tiling:
    """`leasts` has the least size of each pane that the dock has. Boxes count from its corner."""

    def __init__(self, tree: PaneTree, leasts: Mapping[str, Pair], room: Pair, gap: float) -> None:
        self.tree, self.room, self._gap, self._pane_leasts = tree, room, gap, leasts
        self._open = leasts.keys() - tree.closed
        self.boxes: dict[DockNode, Rect] = {}  # of the splits and groups that show
        self.seams: list[Seam] = []
        self._leasts: dict[DockNode, Pair] = {}  # of those that hold an open pane
        for top in (tree.root, *tree.floating):
            self._measure(top)
        maximized = tree.group_of(tree.maximized) if tree.maximized in self._open else None
        self.maximized = maximized if maximized and maximized.box is None else None
        if (top := self.maximized or tree.root) in self._leasts:
            self._tile(top, Rect(0, 0, *room))
        for group in tree.floating:
            if group.box is not None and group in self._leasts:
                self.boxes[group] = self.inside(group.box, self._leasts[group])
        self.groups = [node for node in self.boxes if node.names]  # back to front

    def of(self, tree: PaneTree, more_leasts: Mapping[str, Pair]) -> Tiling:
        """Another tree's in the same dock, which may have more panes."""
        return Tiling(tree, {**self._pane_leasts, **more_leasts}, self.room, self._gap)

    def tabs_of(self, group: DockNode) -> list[str]:
        return [name for name in group.names if name in self._open]

    def shown_in(self, group: DockNode) -> str:
        """The chosen pane or, while that is away, its neighbour."""
        at = group.names.index(group.shown) if group.shown in group.names else 0
        order = (*group.names[at:], *reversed(group.names[:at]))
        return next(name for name in order if name in self._open)

    def least_of(self, node: DockNode) -> Pair:
        return self._leasts[node]

    def inside(self, box: Rect, least: Pair = (0, 0)) -> Rect:
        """The nearest box that is within the dock."""
        width, height = (min(max(box[2 + axis], least[axis]), self.room[axis]) for axis in (0, 1))
        x, y = min(box.x, self.room[0] - width), min(box.y, self.room[1] - height)
        return Rect(max(0, x), max(0, y), width, height)

    def _measure(self, node: DockNode) -> Pair | None:
        if node.axis is None:
            leasts = [self._pane_leasts[name] for name in self.tabs_of(node)]
        else:
            leasts = [least for child in node.children if (least := self._measure(child))]
        if not leasts:
            return None
        width, height = (
            sum(lengths) + self._gap * (len(lengths) - 1) if axis == node.axis else max(lengths)
            for axis, lengths in enumerate(zip(*leasts, strict=True))
        )
        self._leasts[node] = width, height
        return width, height

    def _tile(self, node: DockNode, box: Rect) -> None:
        self.boxes[node] = box
        if (axis := node.axis) is None:
            return
        children = [child for child in node.children if child in self._leasts]
        room = max(0.0, box[2 + axis] - self._gap * (len(children) - 1))
        lengths = _divided(room, children, [self._leasts[child][axis] for child in children])
        start = box[axis]
        for child, length in zip(children, lengths, strict=True):
            near, far = (math.floor(edge + 0.501) for edge in (start, start + length))
            self._tile(child, _along(box, axis, near, far - near))
            start += length + self._gap
        for before, after in pairwise(children):
            gap = _along(box, axis, self.boxes[after][axis] - self._gap, self._gap)
            self.seams.append(Seam(node, before, after, axis, gap))

    def shift(self, seam: Seam, distance: float) -> None:
        """Resize the tree's nodes so that a divider is that far from where this tiling has it."""
        axis = seam.axis
        showing = [child for child in seam.split.children if child in self.boxes]
        lengths = {child: self.boxes[child][2 + axis] for child in showing}
        back, forth = (
            max(0.0, lengths[side] - self._leasts[side][axis]) for side in (seam.before, seam.after)
        )
        distance = max(-back, min(distance, forth))
        lengths[seam.before] += distance
        lengths[seam.after] -= distance
        flexible = [child for child in showing if child.size is None]
        shares, pixels = (
            sum(each.share for each in flexible),
            sum(map(lengths.__getitem__, flexible)),
        )
        for child, length in lengths.items():
            if child.size is not None:
                child.size = max(1.0, length)
            elif length:
                child.share = shares * length / pixels


def _along(box: Rect, axis: int, start: float, length: float) -> Rect:
    return box._replace(y=start, height=length) if axis else box._replace(x=start, width=length)


def _divided(room: float, nodes: Sequence[DockNode], leasts: Sequence[float]) -> list[float]:
    """Nodes with a size keep it while the others have room. With no others, they stretch."""
    if sum(leasts) >= room:
        return [least * room / sum(leasts) for least in leasts]
    least_of = dict(zip(nodes, leasts, strict=True))
    sizes = {node: max(node.size, least_of[node]) for node in nodes if node.size is not None}
    shares = {node: node.share for node in nodes if node.size is None}
    left = max(room - sum(sizes.values()), sum(map(least_of.__getitem__, shares))) if shares else 0
    lengths = _spread(room - left, sizes, least_of) | _spread(left, shares, least_of)
    return [lengths[node] for node in nodes]


def _spread(
    room: float, weights: Mapping[DockNode, float], leasts: Mapping[DockNode, float]
) -> dict[DockNode, float]:
    """In proportion to the weights, but that none gets less than its least."""
    lengths = {}
    waiting = sorted(weights, key=lambda node: leasts[node] / weights[node])
    while waiting:
        total, node = sum(map(weights.__getitem__, waiting)), waiting.pop()
        lengths[node] = max(leasts[node], room * weights[node] / total)
        room -= lengths[node]
    return lengths


def contains(box: Rect, point: Pair) -> bool:
    return box.x <= point[0] < box.x + box.width and box.y <= point[1] < box.y + box.height
