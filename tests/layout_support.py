"""Trees of boxes for the layout library's tests, with no widgets involved."""

from typing import NamedTuple

from grove_ui.float_table import FloatTable
from grove_ui.layout import LayoutTree, Node, Style

LINE = 10


class Words(NamedTuple):
    """Text made of words of these widths, with no space between them."""

    widths: tuple
    baseline: float = 8
    ratio: None = None

    @property
    def min_width(self):
        return max(self.widths)

    @property
    def max_width(self):
        return sum(self.widths)

    def height_at(self, width):
        lines, used = 1, 0
        for word in self.widths:
            if used and used + word > width:
                lines, used = lines + 1, 0
            used += word
        return lines * LINE


class Picture:
    def __init__(self, width, height):
        self.min_width = self.max_width = width
        self.ratio, self.baseline = width / height, height

    def height_at(self, width):
        return width / self.ratio


class Boxes:
    """Call it to make a node: `box(child, child, width=10)`."""

    def __init__(self):
        self.tree = LayoutTree(FloatTable(4))
        self.count = 0

    def __call__(self, *children, content=None, **longhands):
        node = Node(Style(**longhands), self.count)
        self.count += 1
        self.tree.boxes.reserve(self.count)
        if content is not None:
            self.tree.set_content(node, content)
        if children:
            self.tree.set_children(node, children)
        return node

    def rect(self, node):
        return tuple(round(number, 2) for number in self.tree.boxes.array[node.index].tolist())

    def lay_out(self, root, width=300, height=200):
        """The rectangles of the root's children."""
        self.tree.compute([root], width, height)
        return [self.rect(child) for child in root.children]
