"""Gives nodes their boxes, and writes those into the table that is drawn from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import FloatTable
from grove_ui.layout.absolute import place_absolute
from grove_ui.layout.metrics import EPSILON, pixels, plain_metrics
from grove_ui.layout.node import BARE, FORCED, HIDDEN, KEPT, Content, Frame, Node, Pack, Spot
from grove_ui.layout.plans import Planner
from grove_ui.layout.sizing import arrange_in, is_definite, within
from grove_ui.layout.style import Percent


def is_hidden(node: Node) -> bool:
    """Whether the last layout found it under `display: none`."""
    return node.frame is HIDDEN


class BoxWriter:
    """Keeps row `node.index` of `boxes` equal to each node's x, y, width and height.

    Positions are from the corner of the parent's border box. The caller reserves the rows.
    `laid_out` counts the boxes that were sized, and `resized` lists the watched ones whose size
    changed; the caller resets both.
    """

    def __init__(self, boxes: FloatTable) -> None:
        self.boxes = boxes
        self._window = Node(BARE.style, -1)
        self.laid_out = 0
        self.resized: list[Node] = []
        self.planner = Planner(boxes)

    def _move(self, node: Node, across: bool, old: Any, new: Any) -> bool:
        """Move an absolute box to a new `left` or `top`, unless its size may change.

        Both are numbers, or both are percentages.
        """
        style, parent, frame = node.style, node.parent, node.frame
        if node.stale or frame is HIDDEN or style.position != "absolute":
            return False
        if parent is None or parent is self._window or parent.frame is None:
            return False
        outer = parent.style
        if outer.display != "flex" or (style.right if across else style.bottom) is not None:
            return False
        if type(new) is Percent:
            if across:
                whole = parent.frame[0] - outer.border_left_width - outer.border_right_width
            else:
                whole = parent.frame[1] - outer.border_top_width - outer.border_bottom_width
            old, new = pixels(old, whole), pixels(new, whole)
        if not across:
            position = outer.border_top_width + new + (frame[3].margin_top if frame else 0.0)
        elif frame is None:
            position = outer.border_left_width + new
            if (
                node.watch
                or node.room is None
                or not self._size_pinned(node, node.room + old - new)
            ):
                return False
            node.room += old - new
        else:
            width, _, _, m = frame
            position = outer.border_left_width + new + m.margin_left
            room = parent.frame[0] - outer.border_left_width - outer.border_right_width
            if m.width is None and width + m.margin_x >= room - max(old, new) - EPSILON:
                return False
        self.boxes.cells[node.index * 4 + (not across)] = position
        self.boxes.touched.add(node.index)
        return True

    def _grow_leftward(self, node: Node, content: Content) -> bool:
        """Resize a label that is held by its `right`, if it stays one line of the same height."""
        style, parent, frame = node.style, node.parent, node.frame
        if node.stale or node.watch or frame is None or frame is HIDDEN or node.children:
            return False
        if style.position != "absolute" or parent is None or parent is self._window:
            return False
        _, height, mode, m = frame
        if m.left is not None or style.width is not None or m.ratio or m.varies or m.auto_margins:
            return False
        width = content.max_width + m.edge_x
        if content.min_width != content.max_width or not m.min_width <= width <= m.max_width:
            return False
        if m.width_keywords or content.height_at(content.max_width) + m.edge_y != height:
            return False
        if parent.frame is None or parent.stale or parent.style.display != "flex":
            return False
        node.frame = width, height, mode, m
        cells, at = self.boxes.cells, node.index * 4
        edge = parent.frame[0] - parent.style.border_right_width - (m.right or 0.0)
        cells[at], cells[at + 2] = edge - m.margin_x + m.margin_left - width, width
        self.boxes.touched.add(node.index)
        self.laid_out += 1
        return True

    def _put(self, spots: Sequence[Spot], definite: bool) -> None:
        cells, touch = self.boxes.cells, self.boxes.touched.add
        for node, x, y, frame in spots:
            touch(node.index)
            at = node.index * 4
            cells[at] = x
            cells[at + 1] = y
            if definite and frame[2] == FORCED:
                frame = within(frame, True)
            old = node.frame
            if node.stale or frame != old:
                cells[at + 2] = frame[0]
                cells[at + 3] = frame[1]
                if node.watch and _is_news(node.watch, old, frame):
                    self.resized.append(node)
                if node.children or node.algorithm:
                    self._settle(node, frame)
                else:
                    node.frame, node.stale, node.room = frame, False, None
                    self.laid_out += 1

    def _settle(self, node: Node, frame: Frame) -> None:
        """Lay out the inside of a node whose own size is decided."""
        node.frame, node.stale, node.room = frame, False, None
        self.laid_out += 1
        if node.memo is not None and len(node.memo.arrangements) >= KEPT:
            node.memo.trim()
        if node.unit is not None and node.unit.settle(frame):
            self.laid_out += len(node.unit.nodes) - 1
            if self.planner.resized:
                self._follow_plans()
        elif node.algorithm is not None:
            if node.shape is None or not node.shape.is_erratic:
                self.planner.candidates[node] = None
            arrangement = arrange_in(node, node.algorithm, frame)
            if arrangement.bulk is not None:
                self._put_bulk(*arrangement.bulk)
            else:
                if node.pack:
                    node.pack.settled = False
                self._put(arrangement.spots, is_definite(frame))
        if node.floating:
            self._place_floating(node, frame, node.floating)

    def _follow_plans(self) -> None:
        """See to the nodes inside units that are watched, or have absolute children."""
        resized, self.planner.resized = self.planner.resized, []
        for node, frame in resized:
            old, node.frame = node.frame, frame
            if node.watch and _is_news(node.watch, old, frame):
                self.resized.append(node)
            if node.floating:
                self._place_floating(node, frame, node.floating)

    def _put_bulk(self, pack: Pack, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> None:
        if pack.settled:
            array = self.boxes.array
            array[:, 0][pack.rows] = xs
            array[:, 1][pack.rows] = ys
            self.boxes.touch_range(*pack.span)
        else:
            spots = zip(pack.nodes, xs.tolist(), ys.tolist(), pack.frames, strict=True)
            self._put(list(spots), False)
            pack.settled = True

    def _place_floating(self, parent: Node, frame: Frame, nodes: Sequence[Node]) -> None:
        cells, outer = self.boxes.cells, parent.style
        left, top = outer.border_left_width, outer.border_top_width
        width = frame[0] - left - outer.border_right_width
        main = parent.children[0] if parent is self._window and nodes else None
        for node in nodes:
            style = node.style
            if style.display == "none":
                self._hide(node)
                continue
            m = style.metrics or plain_metrics(style)
            if m.pinned and not (node.children or node.algorithm or node.watch or node is main):
                room = width - m.left
                if self._size_pinned(node, room):
                    at = node.index * 4
                    cells[at] = left + m.left
                    cells[at + 1] = top + m.top
                    node.room, node.frame, node.stale = room, None, False
                    continue
            self._put((place_absolute(node, parent, frame, node is main),), False)

    def _size_pinned(self, node: Node, room: float) -> bool:
        """Size a leaf that has no edges and no limits, unless it is an image given one side."""
        style, content = node.style, node.content
        width: Any = style.width
        height: Any = style.height
        if content is None:
            width, height = width or 0.0, height or 0.0
        elif width is None or height is None:
            if content.ratio is not None and width is not height:
                return False
            if width is None:
                width = content.max_width
                if width > room and content.ratio is None:
                    width = max(room, content.min_width)
            if height is None:
                height = content.height_at(width + EPSILON)
        boxes, index = self.boxes, node.index
        cells = boxes.cells
        cells[index * 4 + 2] = width if width > 0 else 0.0
        cells[index * 4 + 3] = height if height > 0 else 0.0
        boxes.touched.add(index)
        self.laid_out += 1
        return True

    def _hide(self, top: Node) -> None:
        """Give an empty box to a node with `display: none`, and to all that is in it.

        What is known of their sizes stays true, and saves measuring them when they come back.
        """
        waiting, rows = [top], []
        while waiting:
            node = waiting.pop()
            if node.stale or node.frame is not HIDDEN:
                if node.unit is not None and node.unit.root is node:
                    node.unit.hide()
                    waiting += node.unit.nodes[1:]
                if node.watch and node.frame is not HIDDEN:
                    self.resized.append(node)
                node.frame, node.stale, node.room = HIDDEN, False, None
                if node.pack:
                    node.pack.settled = False
                rows.append(node.index)
                waiting += node.children
        if rows:
            self.boxes.array[rows] = 0.0
            self.boxes.touched.update(rows)


def _is_news(watch: bool | tuple[float, float], old: Frame | None, new: Frame) -> bool:
    """Whether a watched node has a size that it has asked to hear of."""
    if old is None or old is HIDDEN:
        return True
    return old[:2] != new[:2] and not (type(watch) is tuple and watch[0] <= new[0] < watch[1])
