"""What a small subtree's layout depends on, apart from its numbers. Like rows share one shape."""

from collections.abc import Callable
from typing import Any

from grove_ui.bounded import BoundedDict
from grove_ui.layout.metrics import plain_metrics
from grove_ui.layout.node import Node
from grove_ui.layout.rigid import PACK_SIZE
from grove_ui.layout.style import Calc, Percent

MOST_NODES = 48
_MOST_SHAPES = 1000


class Plan:
    """The compiled answers to one kind of request: one for each way through the branches."""

    __slots__ = ("misses", "paths")

    def __init__(self) -> None:
        self.paths: list[Callable[..., Any]] = []  # the last one that served comes first
        self.misses = 0


class Shape:
    """Styles and structure. The sizes of text and images, and bound lengths, are left open."""

    __slots__ = ("is_erratic", "plans", "size", "uses")

    def __init__(self, size: int) -> None:
        self.size = size  # nodes
        self.uses = 0  # times that a subtree of this shape was built or laid out
        self.plans: dict[object, Plan] = {}
        self.is_erratic = False  # its layouts branch in too many ways for plans to pay


IRREGULAR = Shape(MOST_NODES + 1)  # too large, or with something that a plan cannot express
IRREGULAR.is_erratic = True


class Shapes:
    def __init__(self) -> None:
        self._known: BoundedDict[object, Shape] = BoundedDict(_MOST_SHAPES)

    def of(self, node: Node) -> Shape:
        """The shape of a node and of what is in its flow. Absolute children are not part of it."""
        if node.shape is None:
            node.shape = self._find(node)
        shape: Shape = node.shape
        return shape

    def _find(self, node: Node) -> Shape:
        style, content = node.style, node.content
        too_many = MOST_NODES if style.display == "grid" else PACK_SIZE  # grids are not packed
        if len(node.flow) >= too_many or (node.floating and _ties_floating_children(node)):
            return IRREGULAR
        inside = [child.shape or self.of(child) for child in node.flow]
        ratio = False if content is None else content.ratio
        key = style.kind or style.find_kind(), ratio, bool(node.floating), *inside
        shape = self._known.get(key)
        if shape is None:
            size = 1 + sum(each.size for each in inside)
            sides = style.padding_left, style.padding_top, style.padding_right, style.padding_bottom
            # The widget of a box with percentage padding reads what that came to.
            is_regular = size <= MOST_NODES and {Percent, Calc}.isdisjoint(map(type, sides))
            shape = self._known[key] = Shape(size) if is_regular else IRREGULAR
        return shape


def _ties_floating_children(node: Node) -> bool:
    """Whether placing its absolute children takes more than its size."""
    return node.style.display == "grid" or plain_metrics(node.style).varies
