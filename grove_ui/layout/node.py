"""A box in the tree, what it remembers between layouts, and what an algorithm gives back."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grove_ui.layout.metrics import Metrics, plain_metrics
from grove_ui.layout.style import Style

# How a box came by its height, which decides what percentages inside it refer to.
FREE = 0  # from its own style and content
FORCED = 1  # from its parent; definite only if the parent's own height is
DEFINITE = 2  # from its parent, and definite

KEPT = 3  # arrangements that a container may carry from one layout to the next


class Content(Protocol):
    """What a leaf shows. Sizes leave out the leaf's padding and border."""

    @property
    def min_width(self) -> float:
        """The narrowest it can be without overflowing."""

    @property
    def max_width(self) -> float:
        """Its width with all the room it wants."""

    @property
    def baseline(self) -> float:
        """From its top to its first baseline."""

    @property
    def ratio(self) -> float | None:
        """An image's width over its height; None for text."""

    def height_at(self, width: float) -> float: ...


Frame: TypeAlias = tuple[float, float, int, Metrics]  # width, height, how it came by that height
Spot: TypeAlias = tuple["Node", float, float, Frame]  # a child, its x and y

BARE = plain_metrics(Style())  # no edges, margins or limits
HIDDEN: Frame = (0.0, 0.0, -1, BARE)  # of all that is under `display: none`


class Pack:
    """Children of fixed sizes, as arrays. Row 0 of `outer` and `margins` is across, row 1 down."""

    __slots__ = (
        "_edges", "_edges_key", "frames", "margins", "nodes", "outer", "rows", "settled",
        "shrinks", "span",
    )  # fmt: skip

    def __init__(self, nodes: Sequence["Node"], frames: list[Frame]) -> None:
        self.nodes, self.frames = nodes, frames
        self.settled = False  # the children have these frames, and need only be moved
        self.rows = np.array([node.index for node in nodes])
        self.span = int(self.rows.min()), int(self.rows.max()) + 1
        kinds = {frame: number for number, frame in enumerate(set(frames))}
        table = np.array(
            [(w + m.margin_x, h + m.margin_y, m.margin_left, m.margin_top) for w, h, _, m in kinds],
            float,
        )
        columns = table[[kinds[frame] for frame in frames]].T.copy()
        self.outer, self.margins = columns[:2], columns[2:]
        self.shrinks = any(m.style.flex_shrink for _, _, _, m in kinds)
        self._edges_key: object = None

    def edges(self, axis: int, gap: float) -> tuple[NDArray[np.float64], list[float]]:
        """Where each child would start on one endless line, and then where the next one would."""
        if self._edges_key != (axis, gap):
            edges = np.concatenate(([0.0], np.cumsum(self.outer[axis] + gap)))
            self._edges, self._edges_key = (edges, edges.tolist()), (axis, gap)
        return self._edges


class Arrangement:
    """Where a container's in-flow children go, under one set of constraints."""

    __slots__ = ("areas", "bulk", "content_height", "height", "lead", "sensitive", "spots")

    def __init__(
        self,
        height: float,
        content_height: float,
        spots: Sequence[Spot],
        lead: Spot | None,
        sensitive: bool,
    ) -> None:
        self.height = height
        self.content_height = content_height  # the height before the container's own limits
        self.spots = spots
        self.lead = lead  # the child whose baseline is the container's
        self.sensitive = sensitive  # would differ if this same height were imposed
        # In place of spots: rigid children, with each one's x and y.
        self.bulk: tuple[Pack, NDArray[np.float64], NDArray[np.float64]] | None = None
        self.areas: Any = None  # a grid's lines, for its absolute children


class Algorithm(NamedTuple):
    """Flexbox or grid. Both functions take the container and its metrics first.

    `widths(..., height)` gives the min-content and max-content widths of its content box, and
    whether they can depend on that height. `arrange(..., width, low, high, seen)` lays it out at
    a height between `low` and `high`; `seen` is the height that its children may rely on, if any.
    """

    widths: Callable[["Node", Metrics, float | None], tuple[float, float, bool]]
    arrange: Callable[["Node", Metrics, float, float, float, float | None], Arrangement]


class Memo:
    """A container's answers so far, dropped whole when anything they rest on changes."""

    __slots__ = (
        "arrangements", "asked", "asked_in", "by_height", "gave_baseline", "is_full", "is_partial",
        "recent", "widths",
    )  # fmt: skip

    def __init__(self) -> None:
        self.arrangements: dict[Any, Arrangement] = {}
        self.is_full = False  # the next arrangement takes the place of the oldest
        self.is_partial = False  # the parent may rest on an answer that is not in here
        self.gave_baseline = False  # the one answer that a line's order decides
        self.recent: tuple[float, object, Arrangement] | None = None  # with its width and key
        self.widths: dict[Any, tuple[float, float]] = {}  # of its content box
        self.by_height = False  # its content's widths can depend on its height
        self.asked = 0  # new questions, counted for a box with a ratio,
        self.asked_in: object = None  # during this call of `compute`

    def trim(self) -> None:
        """Keep the newest few, so that a long resize neither grows nor triggers a collection."""
        while len(self.arrangements) > KEPT:
            self.drop_oldest()
        self.is_full = True

    def drop_oldest(self) -> None:
        del self.arrangements[next(iter(self.arrangements))]
        self.is_full, self.is_partial = False, True

    def forget_arrangements(self) -> None:
        self.is_partial |= bool(self.arrangements)
        self.arrangements.clear()
        self.is_full, self.recent = False, None


class Node:
    """A box. `index` is its row in the table of boxes, and `owner` is the caller's to use.

    Set `watch` to have it listed in `LayoutTree.resized`. If that is a pair of widths, it need not
    be listed while its own is between them. Change the rest through the tree.
    """

    __slots__ = (
        "algorithm", "cells", "children", "consulted", "content", "floating", "flow", "frame",
        "index", "item", "memo", "owner", "pack", "parent", "room", "shape", "stale", "style",
        "unit", "watch",
    )  # fmt: skip

    def __init__(self, style: Style, index: int, owner: Any = None) -> None:
        self.style = style
        self.index = index
        self.owner = owner
        self.watch: bool | tuple[float, float] = False
        self.parent: Node | None = None
        self.children: Sequence[Node] = ()
        self.flow: Sequence[Node] = ()  # the children that take up space
        self.floating: Sequence[Node] = ()  # the others: absolute, or `display: none`
        self.content: Content | None = None
        self.algorithm: Algorithm | None = None  # None for a leaf
        self.stale = True  # its inside must be laid out again
        self.consulted = False  # its parent's layout rests on its content
        self.frame: Frame | None = None  # as last laid out
        self.room: float | None = None  # the width open to it, while it is a pinned leaf
        self.memo: Memo | None = None
        self.item: Any = None  # its `FlexItem` or `GridItem`, which keeps its sizes
        self.cells: Any = None  # of a grid: where its items go, until one of them is restyled
        self.shape: Any = None  # its `shapes.Shape`, once that has been worked out
        self.unit: Any = None  # the `plans.Unit` that lays it out, if one does
        self.pack: Pack | Literal[False] | None = None  # False if its children are not all rigid
