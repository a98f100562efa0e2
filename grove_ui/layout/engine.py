"""The tree of boxes: takes edits, and works out which boxes they affect."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from grove_ui.float_table import FloatTable
from grove_ui.layout.box_writer import BoxWriter
from grove_ui.layout.flex import FLEX
from grove_ui.layout.node import BARE, DEFINITE, HIDDEN, Algorithm, Content, Node
from grove_ui.layout.plans import Unit
from grove_ui.layout.style import FIELDS, GRID_LINES, Percent, Style, kind_of

_SIZE_COLUMNS = {"width": 2, "height": 3}
_NUMBERS = (float, int)
_KINDS = {float: float, int: float, Percent: Percent}  # of the commonest values, with no call
_UNSET = object()
_longhands = attrgetter(*FIELDS)


def _algorithm(node: Node) -> Algorithm | None:
    if node.style.display == "grid" and (node.flow or node.content is None):
        from grove_ui.layout.grid import GRID  # many screens have no grid

        return GRID
    return FLEX if node.flow else None


def _floats(node: Node) -> bool:
    """Whether it takes no space in its parent."""
    return node.style.position == "absolute" or node.style.display == "none"


def _depth(node: Node) -> int:
    depth, parent = 0, node.parent
    while parent is not None:
        depth, parent = depth + 1, parent.parent
    return depth


class LayoutTree(BoxWriter):
    """`dirty` is true while edits wait for `compute`."""

    def __init__(self, boxes: FloatTable) -> None:
        super().__init__(boxes)
        self._unsorted: dict[Node, None] = {}  # parents of nodes that entered or left the flow
        self._reordered: list[Node] = []  # those whose children have only changed places
        self.dirty: list[Node] = [self._window]

    def set_children(self, node: Node, children: Sequence[Node]) -> None:
        """Replace the node's children. One that moves must leave its old parent's list too."""
        if node.shape is not None:
            self._reshape(node)
        flow, arrivals = node.flow, [child for child in children if child.parent is not node]
        is_same_set = not arrivals and len(children) == len(node.children)
        if is_same_set and node is not self._window and node not in self._unsorted:
            if not flow:
                node.children = node.floating = tuple(children)  # their order moves none of them
                return
            if not node.floating and (order := tuple(children)) != flow:
                node.children = node.flow = order
                self._reorder(node)
                return
        for child in node.children:
            if child.parent is node:
                child.parent = None
        node.children = tuple(children)
        is_laid_out = not node.stale and node.frame is not None and node not in self._unsorted
        self._sort_children(node)
        if is_laid_out and node.children and tuple(flow) == tuple(node.flow):
            # Only absolute children came or went, and they move nothing else.
            for child in arrivals:
                self._invalidate(child)
            self.dirty += arrivals
        else:
            self._regrouped(node)

    def set_style(self, node: Node, style: Style) -> None:
        old = node.style
        if style is not old and (node.stale or _longhands(style) != _longhands(old)):
            if node.shape is not None:
                self._reshape(node)
            node.style, style.owner = style, None
            self._restyled(node, style.display != old.display or style.position != old.position)

    def set(self, node: Node, name: str, value: Any) -> None:
        """Change one longhand, for this node alone."""
        style = node.style
        if style.owner is not node:
            style = node.style = style.copy_for(node)
        fields = style.__dict__
        old = fields[name]
        if old == value:
            return
        fields[name] = value
        style.metrics = None
        # A grid's lines are no sizes: they decide a plan's structure.
        kind = value if name in GRID_LINES else _KINDS.get(type(value)) or kind_of(value)
        if style.own.get(name, _UNSET) != kind:
            style.own[name], style.kind = kind, None
            if node.shape is not None:
                self._reshape(node)
        if node.unit is not None and node.unit.root is not node:
            self._change_inside(node.unit)
        elif (
            node.room is not None
            and node.content is None
            and name in _SIZE_COLUMNS
            and type(value) in _NUMBERS
            and not node.watch
        ):
            boxes, index = self.boxes, node.index
            boxes.cells[index * 4 + _SIZE_COLUMNS[name]] = value if value > 0 else 0.0
            boxes.touched.add(index)
            self.laid_out += 1
        elif not (
            (name == "left" or name == "top")
            and _KINDS.get(type(old)) is _KINDS.get(type(value), _UNSET)
            and self._move(node, name == "left", old, value)
        ):
            self._restyled(node, name == "display" or name == "position")

    def set_content(self, node: Node, content: Content | None) -> None:
        """Give a leaf what it shows, or say that this has changed."""
        if content is node.content and (unit := node.unit) is not None and unit.root is not node:
            self._change_inside(unit)
            return
        old, node.content = node.content, content
        is_alike = old is not None and content is not None and old.ratio == content.ratio
        if node.shape is not None and not is_alike:
            self._reshape(node)
        if node.room is not None and not node.watch and self._size_pinned(node, node.room):
            return
        if is_alike and old is not None and content is not None:
            if (
                content.ratio is not None
                and old is not content
                and old.max_width == content.max_width
            ):
                return  # another image of the same size
            if node.unit is not None and node.unit.root is not node:
                self._change_inside(node.unit)
                return
            if content.ratio is None:
                if node.style.right is None or not self._grow_leftward(node, content):
                    self._invalidate(node)
                return
            self._reshape(node)
        node.algorithm = _algorithm(node)
        self._restyled(node, False)  # an image's proportions act like a style

    def discard(self, node: Node) -> None:
        """Forget a node that has left the tree, so that its row can be reused."""
        if node.unit is not None:
            node.unit.dissolve()
        node.shape = None
        node.parent = node.frame = node.room = node.memo = node.item = node.pack = node.cells = None
        node.children = node.flow = node.floating = ()
        node.algorithm = node.owner = node.style.owner = None
        node.stale = True

    def compute(self, roots: Sequence[Node], width: float, height: float) -> None:
        """Bring the boxes up to date. The first root fills the window; the rest float in it."""
        window = self._window
        while self._unsorted:
            node = self._unsorted.popitem()[0]
            self._sort_children(node)
            self._regrouped(node)
        window.owner = object()  # a new token for each layout, by which counts start afresh
        self._recheck_units()
        self.planner.begin()
        frame = width, height, DEFINITE, BARE
        if frame != window.frame or tuple(roots) != window.children:
            self.set_children(window, roots)
            window.frame, window.floating = frame, window.children
            self._place_floating(window, frame, roots)
        queue, self.dirty = self.dirty, []
        if len(queue) > 1:
            queue.sort(key=_depth)  # laying out an ancestor often settles its descendants
        for node in queue:
            parent = node.parent
            if not node.stale or parent is None or parent.frame is None:
                continue
            if parent.frame is HIDDEN:
                self._hide(node)
            elif parent is window or _floats(node) or node.frame is HIDDEN:
                self._place_floating(parent, parent.frame, (node,))
            elif node.frame is not None:
                self._settle(node, node.frame)
        while self._reordered:
            node = self._reordered.pop()
            if not node.stale and node.unit is None and node.frame and node.frame[2] >= 0:
                self._settle(node, node.frame)
        self.planner.end()

    def _recheck_units(self) -> None:
        """Lay out each unit that has changed inside, or else hand the change on to its parent."""
        queue, self.dirty = self.dirty, []
        for node in queue:
            unit = node.unit
            if unit is None or not unit.is_changed:
                self.dirty.append(node)
                continue
            unit.is_changed = False
            if not node.stale and unit.recheck():
                self.laid_out += len(unit.nodes)
            else:
                self._invalidate(node)
        if self.planner.resized:
            self._follow_plans()

    # What an edit affects

    def _change_inside(self, unit: Unit) -> None:
        if not (unit.is_changed or unit.root.stale):
            unit.is_changed = True
            self.dirty.append(unit.root)

    def _reshape(self, node: Node) -> None:
        """Drop the plans that cover this node: its structure or a keyword is about to change."""
        link: Node | None = node
        while link is not None and link.shape is not None:
            if (unit := link.unit) is not None:
                unit.dissolve()
                self._invalidate(unit.root)
            link.shape = None
            if link.flow:
                self.planner.candidates[link] = None
            link = None if _floats(link) else link.parent

    def _sort_children(self, node: Node) -> None:
        flow, floating = [], []
        for child in node.children:
            child.parent = node
            style = child.style
            if style.display == "grid" and child.unit is None:
                child.algorithm = _algorithm(child)
            if style.position == "absolute" or style.display == "none":
                floating.append(child)
            else:
                flow.append(child)
        if node is not self._window:
            # Where all are of one kind, share the list: each new one is work for the collector.
            node.flow = (flow or ()) if floating else node.children
            node.floating = (floating or ()) if flow else node.children

    def _regrouped(self, node: Node) -> None:
        """Call after the list of its in-flow children has changed."""
        if node is not self._window:
            node.pack = node.cells = None
            node.algorithm = _algorithm(node)
            self._invalidate(node)
            if node.flow:
                self.planner.candidates[node] = None

    def _reorder(self, node: Node) -> None:
        """One line of flex items has the same size in any order, so its parent need not hear."""
        memo, frame = node.memo, node.frame
        is_line = node.algorithm is FLEX and node.style.flex_wrap == "nowrap"
        if is_line and memo and not memo.gave_baseline and frame and frame[2] >= 0:
            memo.forget_arrangements()
            node.pack = None
            self._reordered.append(node)
            self.dirty.append(node)
        else:
            self._regrouped(node)

    def _restyled(self, node: Node, changes_role: bool) -> None:
        self._invalidate(node)
        if changes_role:
            node.algorithm, node.cells = _algorithm(node), None
        parent = node.parent
        if parent is None or parent is self._window:
            return
        if changes_role:
            self._reshape(parent)
            self._unsorted[parent] = None
            self._invalidate(parent)
        elif not _floats(node):
            parent.pack = parent.cells = None
            self._invalidate(parent)

    def _invalidate(self, node: Node) -> None:
        """Drop what is known of this node and of the ancestors that rest on it; queue the last."""
        while not node.stale:
            node.stale = True
            node.memo = node.room = None
            if node.item is not None:
                node.item.context = None
            consulted, node.consulted = node.consulted, False
            parent = node.parent
            if not consulted or parent is None or parent is self._window or _floats(node):
                self.dirty.append(node)
                return
            if parent.pack:
                parent.pack.settled = False
            node = parent
