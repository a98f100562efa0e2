"""The nodes of a tree that are not inside a closed branch, as flat lists."""

# The control whose props are read here imports this module, so its class cannot be named.
# mypy: disable-error-code="attr-defined"

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count, islice, repeat
from operator import is_
from typing import Any

from grove_ui import kinds, limits
from grove_ui.authoring import same
from grove_ui.authoring.rows import Virtual
from grove_ui.controls.lists.row_nesting import Nesting

_POLLED = 32  # open branches out of view, in one frame


class Branch:
    """An open node. The roots are in one with no node."""

    __slots__ = ("count", "depth", "node", "parent", "size")

    def __init__(self, node: Any, parent: Branch | None) -> None:
        self.node, self.parent = node, parent
        self.depth: int = 0 if parent is None else parent.depth + 1  # of its children
        self.count = 0  # children
        self.size = 0  # rows, at any depth

    def is_inside(self, node: Any) -> bool:
        return self.node is node or (self.parent is not None and self.parent.is_inside(node))


class Outline(Nesting):
    """Opening and closing splice the lists, so they take no Python step for each node."""

    def __init__(self, control: Virtual) -> None:
        super().__init__(control)
        self._roots: Sequence[Any] = ()
        self.nodes: list[Any] = []
        self.owners: list[Branch] = []
        self._places: list[int] = []  # of each node among its siblings
        self._branches: deque[Branch] = deque()
        # By key, what was opened or closed, with the node itself so that its id stays its own.
        self._turned: dict[Hashable, tuple[bool, Any]] = {}
        self._all_open: bool | None = None  # None leaves it to each node's `open` field

    def children_of(self, node: Any) -> Sequence[Any]:
        control = self.control
        children = control.field_of(node, control.children_field)
        found: Sequence[Any] = kinds.LIST.parse(children, "")
        return found

    def sibling_lists(self) -> Iterator[tuple[tuple[Any, ...], list[Any]]]:
        """Each list of siblings, shown or not, after the nodes that it lies inside."""
        pending: deque[tuple[tuple[Any, ...], Sequence[Any]]] = deque([((), self._roots)])
        seen: set[int] = set()  # a node may contain itself
        visited = 0
        while pending and (visited := visited + len(pending[0][1])) <= limits.EXPRESSION_ITEMS:
            above, nodes = pending.popleft()
            yield above, (nodes := list(nodes))
            for node in nodes if len(above) < limits.FILE_DEPTH else ():
                if id(node) not in seen and len(inside := self.children_of(node)):
                    seen.add(id(node))
                    pending.append(((*above, node), inside))

    def _keys(self, nodes: Sequence[Any]) -> list[Any]:
        field = self.control.key_field
        if field is None:
            return [*map(id, nodes)]
        keys = self.control.fields_of(nodes, field)
        if any(issubclass(kind, list) for kind in set(map(type, keys))):  # such as paths
            return [tuple(key) if isinstance(key, list) else key for key in keys]
        return keys

    def _openness(self, nodes: Sequence[Any]) -> list[Any]:
        turned = self._turned
        if self._all_open is None:
            states = self.control.fields_of(nodes, "open")
        else:
            states = [self._all_open] * len(nodes)
        if turned:
            keys = self._keys(nodes)
            for at in compress(count(), map(turned.__contains__, keys)):
                states[at] = turned[keys[at]][0]
        return states

    def wants_open(self, node: Any) -> bool:
        return bool(self._openness([node])[0])

    def turn(self, node: Any, is_open: bool) -> None:
        self._turned[self._keys([node])[0]] = is_open, node

    def turn_all(self, is_open: bool) -> None:
        self._turned.clear()
        self._all_open = is_open

    def is_open(self, index: int) -> bool:
        owners = self.owners
        return index + 1 < len(owners) and owners[index + 1].depth > owners[index].depth

    def parent_of(self, index: int) -> int | None:
        owner = self.owners[index]
        return None if owner.parent is None else self.owners.index(owner) - 1

    def depth_of(self, row: int) -> int:
        return self.owners[row].depth

    def end_of(self, row: int) -> int:
        return row + 1 + (self.owners[row + 1].size if self.is_open(row) else 0)

    def position(self, gap: int, depth: int) -> tuple[tuple[Any, ...], int]:
        if not self.owners:
            return (), 0
        is_before = gap < len(self.owners) and self.owners[gap].depth == depth
        branches = [self.owners[gap if is_before else gap - 1]]
        while branches[-1].parent is not None:
            branches.append(branches[-1].parent)
        branches = branches[::-1][: depth + 1]
        index = self._places[gap] if is_before else branches[-1].count
        return tuple(branch.node for branch in branches[1:]), index

    def can_hold(self, item: Any) -> bool:
        return self.control.field_of(item, self.control.children_field) is not None

    def inside(self, parent: Any) -> Sequence[Any]:
        return self._roots if parent is None else self.children_of(parent)

    def rows_at(self, parent: Any, index: int, count: int) -> Sequence[int]:
        branch = next((each for each in self._branches if each.node is parent), None)
        rows = compress(range(len(self.owners)), map(is_, self.owners, repeat(branch)))
        return list(islice(rows, index, index + count))

    def rebuild(self, roots: Sequence[Any]) -> None:
        self._roots, self._branches = roots, deque()
        self.nodes, self.owners, self._places = [], [], []
        self._insert(0, Branch(None, None), roots)

    def open(self, index: int) -> None:
        node = self.nodes[index]
        self.turn(node, True)
        self._insert(index + 1, Branch(node, self.owners[index]), self.children_of(node))

    def close(self, index: int) -> None:
        self.turn(self.nodes[index], False)
        branch = self.owners[index + 1]
        span = slice(index + 1, index + 1 + branch.size)
        closed = set(self.owners[span])
        self._branches = deque(each for each in self._branches if each not in closed)
        del self.nodes[span], self.owners[span], self._places[span]
        _grow(branch.parent, -branch.size)

    def _insert(self, at: int, branch: Branch, children: Sequence[Any]) -> None:
        columns: tuple[list[Any], list[Any], list[Any]] = [], [], []
        self._flatten(branch, children, columns)
        self.nodes[at:at], self.owners[at:at], self._places[at:at] = columns
        _grow(branch.parent, branch.size)

    def _flatten(self, branch: Branch, children: Sequence[Any], into: Sequence[list[Any]]) -> None:
        nodes, owners, places = into
        if len(nodes) + len(children) > limits.EXPRESSION_ITEMS or branch.depth > limits.FILE_DEPTH:
            raise ValueError(
                f"a tree shows at most {limits.EXPRESSION_ITEMS:,} nodes at a time, "
                f"{limits.FILE_DEPTH} deep"
            )
        children, before, done = list(children), len(nodes), 0
        for at in (*compress(count(), self._openness(children)), len(children)):
            run = children[done : at + 1]
            nodes += run
            owners += [branch] * len(run)
            places += range(done, done + len(run))
            done = at + 1
            inside = self.children_of(children[at]) if at < len(children) else ()
            if len(inside) and not branch.is_inside(children[at]):  # it may contain itself
                self._flatten(Branch(children[at], branch), inside, into)
        branch.count, branch.size = len(children), len(nodes) - before
        self._branches.append(branch)

    def is_stale(self, first: int, last: int) -> bool:
        """Whether the data has changed: for certain in view, and elsewhere a little at a time."""
        owners, branches = self.owners[first:last], self._branches
        some = [branches[at] for at in range(min(_POLLED, len(branches)))]
        branches.rotate(-len(some))
        siblings = {branch: self.inside(branch.node) for branch in {*owners, *some}}
        if any(len(children) != branch.count for branch, children in siblings.items()):
            return True
        now = [siblings[o][at] for o, at in zip(owners, self._places[first:last], strict=True)]
        return not all(map(same, now, self.nodes[first:last]))


def _grow(branch: Branch | None, rows: int) -> None:
    while branch is not None:
        branch.size += rows
        branch = branch.parent
