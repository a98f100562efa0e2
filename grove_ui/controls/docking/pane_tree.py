"""Which panes of a dock lie where, and the edits that users make to that.

Panes are known by name. One that is closed, or that the dock does not have just now, stays in the
tree and only takes no room, so it comes back to where it was.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from grove_ui import Rect

# For each side: the axis that it splits (0 across, 1 down), and whether it is the far end of that.
SIDES = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}
FLOATING_BOX = Rect(48, 48, 360, 280)
MOST_ABSENT = 200


@dataclass(eq=False)
class DockNode:
    """A *split*, which has an `axis` and `children`, or a *group* of tabs, which has `names`."""

    names: list[str] = field(default_factory=list)
    shown: str = ""
    axis: int | None = None
    children: list[DockNode] = field(default_factory=list)
    size: float | None = None  # the pixels that it keeps in its split
    share: float = 1.0  # without a size: its weight in the room that is left
    box: Rect | None = None  # of a floating group

    def walk(self) -> Iterator[DockNode]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all_names(self) -> list[str]:
        return [name for node in self.walk() for name in node.names]


@dataclass(eq=False)
class PaneTree:
    root: DockNode = field(default_factory=DockNode)
    floating: list[DockNode] = field(default_factory=list)  # back to front
    closed: list[str] = field(default_factory=list)
    maximized: str = ""

    def groups(self) -> list[DockNode]:
        return [node for node in (*self.root.walk(), *self.floating) if node.names]

    def names(self) -> list[str]:
        return [name for group in self.groups() for name in group.names]

    def group_of(self, name: str) -> DockNode | None:
        return next((group for group in self.groups() if name in group.names), None)

    def parent_of(self, node: DockNode) -> DockNode | None:
        return next((each for each in self.root.walk() if node in each.children), None)

    def show(self, name: str) -> None:
        """Open a pane, and bring it in front of the other tabs and of the other floating groups."""
        if (group := self.group_of(name)) is None:
            return
        group.shown = name
        self.closed = [each for each in self.closed if each != name]
        self.floating.sort(key=lambda each: each is group)
        if group.box is None and self.maximized not in group.names:
            self.maximized = ""

    def close(self, name: str) -> None:
        self.closed.append(name)
        if self.maximized == name:
            self.maximized = ""

    def join(self, names: Sequence[str], group: DockNode, before: str = "") -> None:
        """Make panes tabs of a group: before one of its own, or else last."""
        order = group.names
        later = order[order.index(before) :] if before in order else []
        self._take_out(names)
        at = next((group.names.index(name) for name in later if name not in names), len(order))
        group.names[at:at] = names
        self._prune()

    def split(
        self, names: Sequence[str], side: str, beside: DockNode | None, size: float | None
    ) -> None:
        """Give panes one half of a group or, with no group, a strip along the dock's edge."""
        self._take_out(names)
        self._put(DockNode(list(names), size=size), side, beside or self.root)
        self._prune()

    def lift(self, names: Sequence[str], box: Rect) -> None:
        """Have panes float."""
        self._take_out(names)
        self.floating.append(DockNode(list(names), box=box))
        self._prune()

    def _take_out(self, names: Collection[str]) -> None:
        for group in self.groups():
            group.names = [name for name in group.names if name not in names]
        if self.maximized in names:
            self.maximized = ""

    def _put(self, new: DockNode, side: str, old: DockNode) -> None:
        axis, is_after = SIDES[side]
        parent = self.parent_of(old)
        if old.axis == axis:
            old.children.insert(len(old.children) * is_after, new)
        elif parent is not None and parent.axis == axis:
            if new.size is None:
                new.share = old.share = old.share / 2
                new.size = old.size = old.size and old.size / 2
            parent.children.insert(parent.children.index(old) + is_after, new)
        else:
            pair = [old, new] if is_after else [new, old]
            both = DockNode(axis=axis, children=pair, size=old.size, share=old.share)
            old.size, old.share = None, 1.0
            if parent is None:
                self.root = both
            else:
                parent.children[parent.children.index(old)] = both

    def _prune(self) -> None:
        self.root = pruned(self.root) or DockNode()
        self.floating = [group for group in self.floating if group.names]

    def forget(self, present: Collection[str]) -> None:
        """Keep the places of only so many absent panes, or each document ever opened would stay."""
        gone = set([name for name in self.names() if name not in present][:-MOST_ABSENT])
        self._take_out(gone)
        self._prune()
        known = set(self.names())
        self.closed = [name for name in self.closed if name in known]

    def adopt(self, name: str, plan: PaneTree, previous: str) -> None:
        """Find a new pane a place: as near as can be to its place in `plan`, or by `previous`."""
        planned = plan.group_of(name)
        if name in plan.closed:
            self.closed.append(name)
        mates = planned.names if planned else [previous]
        if group := next(filter(None, map(self.group_of, mates)), None):
            after = group.names.index(previous) + 1 if previous in group.names else len(group.names)
            group.names.insert(after, name)
        elif planned is not None and planned.box is not None:
            self.lift([name], planned.box)
        elif planned is not None and (place := plan.neighbour_of(planned, self.root)):
            side, neighbours, node = place
            holders = [each for each in self.root.walk() if neighbours <= set(each.all_names())]
            self._put(DockNode([name], size=node.size, share=node.share), side, holders[-1])
        else:
            self.join([name], next(each for each in self.root.walk() if each.axis is None))

    def neighbour_of(self, node: DockNode, tree: DockNode) -> tuple[str, set[str], DockNode] | None:
        """The nearest panes to a node that another tree has too.

        Returns which side of them it is on, their names, and it or its ancestor that is there.
        """
        known = set(tree.all_names())
        while (parent := self.parent_of(node)) is not None:
            at = parent.children.index(node)
            for index in sorted(range(len(parent.children)), key=lambda index: abs(index - at)):
                if index != at and (names := known & set(parent.children[index].all_names())):
                    place = parent.axis, int(at > index)
                    return next(side for side in SIDES if SIDES[side] == place), names, node
            node = parent
        return None


def pruned(node: DockNode) -> DockNode | None:
    """Without empty groups, and with each split of one thing replaced by that thing."""
    if node.axis is None:
        return node if node.names else None
    node.children = [kept for child in node.children if (kept := pruned(child))]
    if len(node.children) != 1:
        return node if node.children else None
    only = node.children[0]
    only.size, only.share = node.size, node.share
    return only
