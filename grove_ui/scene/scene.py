"""Everything that one UI draws: a table of nodes, the quads of each, and their order.

Node values are local. The vertex shader walks each quad's parents for its position, transform,
opacity and clips, so moving, scrolling, fading and recolouring write one row and no quads.
scene/resolve.py does the same on the CPU, for whoever needs to know where things land.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import FloatTable
from grove_ui.scene.atlas import Canvas
from grove_ui.scene.changes import ChangeLog, Changes
from grove_ui.scene.node_effects import MATRIX_WIDTH, NO_EFFECTS, TURNS, NodeEffects
from grove_ui.scene.store import CLIPS, ELLIPSES, MATRICES, ROUND, TRANSFORMS, UNEVEN_RADII, Store

# Columns of `Scene.nodes`, which shaders/quad.vert reads four at a time. Lengths are logical
# pixels, colours straight sRGB, and sides go left, top, right, bottom.
PARENT = 0  # -1 for none
OFFSET = 1  # scrolling and placement
OPACITY = 3  # from here up to `ALIGNMENT`, all come from the style
TRANSLATE = 4
CLIP = 6  # 1 if it clips what is in it
ROTATE = 7  # degrees clockwise
SCALE = 8
TRANSLATE_PERCENT = 10  # fractions of the node's own size
COLOR = 12
BACKGROUND = 16
BORDER_COLOR = 20
CONTENT = 24  # from each side to the content box; glyphs start at its top left
CLIP_INSET = 28  # the border's widths
RADII = 32  # clockwise from the top left; a negative one is a fraction of the shorter side
RADII_DOWN = 36  # 0 for a circular corner. In any other, fractions are of the width and height
ALIGNMENT = 40  # of its glyphs: see `Scene.align`
NODE_WIDTH = 44

# The style properties that are nothing but numbers in a row, and so can be animated there.
COLUMNS = {
    "translate": TRANSLATE,
    "translate_percent": TRANSLATE_PERCENT,
    "scale": SCALE,
    "rotate": ROTATE,
    "opacity": OPACITY,
    "color": COLOR,
    "background_color": BACKGROUND,
    "border_color": BORDER_COLOR,
}

QUAD = Struct("<ffII")  # x, y, record, tint

Nodes = NDArray[np.intp]

_FIRST_ROWS = 256
_OF_FADES = "opacity", "background_color"
_write_three = Struct("3f").pack_into


def blank_row() -> "array[float]":
    """A node that has no parent and changes nothing."""
    return _BLANK_ROW[:]


_BLANK_ROW = array("f", bytes(4 * NODE_WIDTH))
_BLANK_ROW[PARENT] = -1.0
for _column in (OPACITY, SCALE, SCALE + 1, *range(COLOR, COLOR + 4)):
    _BLANK_ROW[_column] = 1.0


def _is_oval_inside(radii: Sequence[float], sides: Sequence[float]) -> bool:
    """Whether borders of unlike widths meet at a round corner. One pixel is too little to see."""
    is_uneven = max(sides) - min(sides) > 1
    return is_uneven and any(r and abs(sides[at] - sides[at - 3]) > 1 for at, r in enumerate(radii))


class NodeStyle:
    """The part of a row that a style decides, its effects, and the features that it calls for."""

    __slots__ = ("cells", "effects", "features", "is_plain", "scales", "turns")

    def __init__(self, row: "array[float]", effects: NodeEffects | None = None) -> None:
        self.cells, self.effects = row[OPACITY:ALIGNMENT], effects
        self.turns, self.scales = bool(row[ROTATE]), not row[SCALE] == row[SCALE + 1] == 1
        self.features = 0
        if any(radii := row[RADII:RADII_DOWN]):
            self.features = ROUND | UNEVEN_RADII * (len(set(radii)) > 1)
            if any(row[RADII_DOWN:ALIGNMENT]) or _is_oval_inside(radii, row[CLIP_INSET:RADII]):
                self.features |= ELLIPSES | UNEVEN_RADII
        if row[CLIP]:
            self.features |= CLIPS
        if row[ROTATE:COLOR] != _BLANK_ROW[ROTATE:COLOR]:
            self.features |= TRANSFORMS
        self.is_plain = not (self.features or effects or 0 < row[OPACITY] < 1)


class Scene:
    """A retained drawing. Its readers follow `changes`, and write nothing here.

    Layout writes `boxes`, and animations write `nodes` in bulk. All else goes through methods.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.size: tuple[float, float] = (0.0, 0.0)
        self.scale = 1.0
        self.time = 0.0  # seconds, for custom shaders
        self.boxes = FloatTable(4, _FIRST_ROWS)  # x and y in the parent, width, height
        self.nodes = FloatTable(NODE_WIDTH, 1)
        self.matrices = FloatTable(MATRIX_WIDTH, 1)  # it has all nodes only once one needs it
        self.effects: dict[int, NodeEffects] = {}  # by node
        self.quads: list[bytes] = []  # by node
        self.order: list[int] = []  # the nodes that are drawn, back to front
        self.canvases: list[Canvas] = []
        self.features = 0  # of the shader, that any row has called for
        self.expects_effects = False  # such as filters, so their shaders are worth building ahead
        self.scaled: set[int] = set()  # the nodes that have or have had a `scale`
        # Those that are hit on their outlines, not their boxes. One that leaves gaps in its outline
        # has a function for the edges around all of it, from the corner of its content.
        self.paths: dict[int, Callable[[], Sequence[float]] | None] = {}
        # What scene/pass_list.py makes layers from, and a count of the changes to that.
        self.layers: set[int] = set()
        self.clipping: dict[int, bool] = {}  # whether each is rounded
        self.turning: set[int] = set()  # those that are rotated, or have been
        self.nesting_version = 0
        # Those that are translucent or have an animated opacity, and whether each has a background.
        self.fading: dict[int, bool] = {}
        self.containers: set[int] = set()  # those that have or have had children
        self.warping: set[int] = set()  # those with a perspective
        self._animated: set[tuple[int, str]] = set()  # opacities and background colours
        self._special: set[int] = set()  # all that may be in any of the others but `containers`
        self._affected: set[int] = set()
        self._faded: set[int] = set()
        self._log = ChangeLog()
        self._free: list[int] = []
        self._removed: list[int] = []
        self._redrawn: set[int] = set()
        self._reordered = self._is_touched = False
        store.drawings.add(self)

    # Nodes, their quads and their order.

    def add_node(self) -> int:
        """The index of an unused row of `boxes` and `nodes`, reset to change nothing."""
        if not self._free:
            self._restock()
        return self._free.pop()

    def _restock(self) -> None:
        """Reset rows in bulk: those that were removed, or else new ones."""
        rows, self._removed = self._removed, []
        if not rows:
            count = len(self.quads)
            rows = list(range(count, max(_FIRST_ROWS, 2 * count)))
            self.quads += [b""] * len(rows)
        chosen = np.array(rows)
        for table, blank in ((self.boxes, 0.0), (self.nodes, _BLANK_ROW)):
            table.reserve(len(self.quads))
            table.array[chosen] = blank
            table.touched.update(rows)
        if self.features & MATRICES:
            self.matrices.reserve(len(self.quads))
        self._free = sorted(rows, reverse=True)

    def remove_node(self, node: int) -> None:
        if self.quads[node]:
            self.quads[node] = b""
            self._redrawn.add(node)
        if node in self._special:
            self._forget(node)
        self.containers.discard(node)
        self.scaled.discard(node)
        self.paths.pop(node, None)
        self._removed.append(node)
        self._reordered = True  # even if a new node takes its number and its place

    def _forget(self, node: int) -> None:
        if node in self.effects:
            self.set_effects(node, None)
        self._special.remove(node)
        if self.fading.pop(node, None) is not None:
            self._faded.add(node)
        self._animated.discard((node, "opacity"))
        self._animated.discard((node, "background_color"))
        if node in self.clipping or node in self.turning or node in self.layers:
            self.clipping.pop(node, None)
            self.turning.discard(node)
            self.layers.discard(node)
            self.nesting_version += 1

    def draw(self, node: int, quads: bytes) -> None:
        """Replace what a node draws."""
        if quads != self.quads[node]:
            self.quads[node] = quads
            self._redrawn.add(node)

    def set_order(self, nodes: Iterable[int]) -> None:
        """Say which nodes are drawn, back to front. Each is followed by all that is in it."""
        if (order := list(nodes)) != self.order:
            self.order = order
            self._reordered = True

    def set_layer(self, node: int, is_layer: bool = True) -> None:
        """Have a node and all in it drawn as one cached picture, which its opacity then fades."""
        if is_layer != (node in self.layers):
            self.layers ^= {node}
            self._special.add(node)
            self.nesting_version += 1
            self._is_touched = True

    def touch(self) -> None:
        """Ask for a draw although nothing was written, as when an image's pixels have changed."""
        self._is_touched = True

    # Writing rows.

    def set_style(self, node: int, style: NodeStyle, parent: int) -> None:
        cells, at = self.nodes.cells, node * NODE_WIDTH
        cells[at + OPACITY : at + ALIGNMENT] = style.cells
        cells[at + PARENT] = parent
        self.nodes.touched.add(node)
        self.containers.add(parent)
        if not style.is_plain or node in self._special:
            self._take_features(node, style)
            self._take_opacity(node)
            self.set_effects(node, style.effects)

    def set_shape(self, node: int, style: NodeStyle) -> None:
        """Take only the insets, the radii and the clip, which no animation writes."""
        cells, at = self.nodes.cells, node * NODE_WIDTH
        cells[at + CLIP] = style.cells[CLIP - OPACITY]
        cells[at + CONTENT : at + ALIGNMENT] = style.cells[CONTENT - OPACITY :]
        self.nodes.touched.add(node)
        self._take_features(node, style)

    def set_value(self, node: int, name: str, value: float | tuple[float, ...]) -> None:
        """Set one of the properties in `COLUMNS`."""
        cells, numbers = self.nodes.cells, value if isinstance(value, tuple) else (value,)
        for column, number in enumerate(numbers, COLUMNS[name]):
            cells[node * NODE_WIDTH + column] = number
            if ROTATE <= column < COLOR and number != _BLANK_ROW[column]:
                self.expose(node, name)
        if name in _OF_FADES:
            self._take_opacity(node)
        self.nodes.touched.add(node)

    def set_effects(self, node: int, effects: NodeEffects | None) -> None:
        if effects == (old := self.effects.get(node)):
            return
        if effects is None:
            del self.effects[node]
        else:
            self.effects[node] = effects
        old, new = old or NO_EFFECTS, effects or NO_EFFECTS
        self._special.add(node)
        self._affected.add(node)
        self._is_touched = True
        (self.warping.add if new.perspective else self.warping.discard)(node)
        if new.matrix != old.matrix:
            self.features |= TRANSFORMS | MATRICES
            self.matrices.reserve(len(self.quads))
            self.matrices.array[node] = new.matrix
            if new.matrix[TURNS]:
                self.expose(node, "rotate")
        if new.roles != old.roles:
            self.nesting_version += 1

    def expose(self, node: int, name: str) -> None:
        """Prepare for any value in one of the `COLUMNS`."""
        if ROTATE <= COLUMNS[name] < COLOR:
            self.features |= TRANSFORMS
        if name == "scale":
            self.scaled.add(node)
        if name == "rotate" and node not in self.turning:
            self.turning.add(node)
            self._special.add(node)
            self.nesting_version += 1
        elif name in _OF_FADES:
            self._animated.add((node, name))
            self._special.add(node)
            self._take_opacity(node)

    def settle_value(self, node: int, name: str, value: float | tuple[float, ...]) -> None:
        """`set_value`, at the end of the animation that `expose` prepared for."""
        self._animated.discard((node, name))
        self.set_value(node, name, value)

    def _take_opacity(self, node: int) -> None:
        is_filled = None
        if (node, "opacity") in self._animated or 0 < self.opacity(node) < 1:
            is_filled = (node, "background_color") in self._animated or self.has_background(node)
        if is_filled is not self.fading.get(node):
            if is_filled is None:
                del self.fading[node]
            else:
                self.fading[node] = is_filled
            self._special.add(node)
            self._faded.add(node)
            self._is_touched = True

    def _take_features(self, node: int, style: NodeStyle) -> None:
        self.features |= style.features
        if style.scales:
            self.scaled.add(node)
        if style.turns:
            self.expose(node, "rotate")
        is_rounded = bool(style.features & ROUND) if style.features & CLIPS else None
        if self.clipping.get(node) is not is_rounded:
            self.nesting_version += 1
            if is_rounded is None:
                del self.clipping[node]
            else:
                self.clipping[node] = is_rounded
                self._special.add(node)

    def set_offset(self, node: int, x: float, y: float) -> None:
        cells, at = self.nodes.cells, node * NODE_WIDTH + OFFSET
        cells[at] = x
        cells[at + 1] = y
        self.nodes.touched.add(node)

    def set_offsets(self, nodes: Nodes, offsets: NDArray[np.float32]) -> None:
        cells = self.nodes.array[:, OFFSET : OFFSET + 2]
        if not np.array_equal(cells[nodes], offsets):
            cells[nodes] = offsets
            self.nodes.touch_range(int(nodes.min()), int(nodes.max()) + 1)

    def set_content_insets(self, node: int, insets: Sequence[float]) -> bool:
        """Returns whether they are new."""
        new, at = array("f", insets), node * NODE_WIDTH + CONTENT
        if self.nodes.cells[at : at + 4] == new:
            return False
        self.nodes.cells[at : at + 4] = new
        self.nodes.touched.add(node)
        return True

    def align(self, node: int, width: float = 0.0, share: float = 0.0, rtl: bool = False) -> None:
        """Have its glyphs, which take up `width`, moved right by a share of the room left over.

        If they are too wide they stay where they are, or with `rtl` end where the content box does.
        """
        _write_three(self.nodes.bytes, (node * NODE_WIDTH + ALIGNMENT) * 4, width, share, rtl)
        self.nodes.touched.add(node)

    # Reading rows.

    def box(self, node: int) -> "memoryview[float]":
        return self.boxes.cells[node * 4 : node * 4 + 4]

    def parent(self, node: int) -> int:
        return int(self.nodes.cells[node * NODE_WIDTH + PARENT])

    def parents(self, nodes: Nodes) -> Nodes:
        return np.asarray(self.nodes.array[:, PARENT][nodes], np.intp)

    def style(self, node: int) -> NodeStyle:
        """As it is at this moment of any animation."""
        return NodeStyle(array("f", self.nodes.array[node].tobytes()), self.effects.get(node))

    def offset(self, node: int) -> "memoryview[float]":
        at = node * NODE_WIDTH + OFFSET
        return self.nodes.cells[at : at + 2]

    def opacity(self, node: int) -> float:
        return self.nodes.cells[node * NODE_WIDTH + OPACITY]

    def has_background(self, node: int) -> bool:
        return self.nodes.cells[node * NODE_WIDTH + BACKGROUND + 3] > 0

    def borders(self, node: int) -> "memoryview[float]":
        at = node * NODE_WIDTH + CLIP_INSET
        return self.nodes.cells[at : at + 4]

    def content_insets(self, node: int) -> "memoryview[float]":
        """Its border and padding together."""
        at = node * NODE_WIDTH + CONTENT
        return self.nodes.cells[at : at + 4]

    def content_size(self, node: int) -> tuple[float, float]:
        boxes, nodes, at = self.boxes.cells, self.nodes.cells, node * NODE_WIDTH + CONTENT
        width = boxes[node * 4 + 2] - nodes[at] - nodes[at + 2]
        return width, boxes[node * 4 + 3] - nodes[at + 1] - nodes[at + 3]

    # For readers.

    @property
    def pixel_size(self) -> tuple[int, int]:
        return round(self.size[0] * self.scale), round(self.size[1] * self.scale)

    @property
    def version(self) -> int:
        """It differs once anything has been written. Pass it to `changes` later."""
        boxes, nodes = self.boxes, self.nodes
        is_moved = nodes.touched or boxes.touched or nodes.high or boxes.high
        if is_moved or self._redrawn or self._reordered or self._is_touched:
            rest = (*self._affected,), (*self._faded,), nodes.scattered
            rows = boxes.take_written(), nodes.take_written()
            self._log.add(Changes._make((*rows, self._redrawn, self._reordered, *rest)))
            self._affected.clear()
            self._faded.clear()
            self._redrawn, self._reordered, self._is_touched = set(), False, False
        return self._log.version

    def changes(self, since: int) -> tuple[Changes | None, int]:
        """What was written after a version, or None if that is not known; and the version now."""
        version = self.version
        return self._log.since(since), version

    def gather(self, nodes: Sequence[int]) -> tuple[NDArray[np.uint32], Nodes]:
        """The quads of some nodes, end to end, and how many each has."""
        chunks = list(map(self.quads.__getitem__, nodes))
        counts = np.fromiter(map(len, chunks), np.intp, len(chunks)) // QUAD.size
        return np.frombuffer(b"".join(chunks), np.uint32).reshape(-1, 4), counts

    def records(self, nodes: Iterable[int] | None = None) -> NDArray[np.uint32]:
        """All that some nodes' quads refer to; or else that all do, those of hidden nodes too."""
        quads = self.quads if nodes is None else map(self.quads.__getitem__, nodes)
        return np.frombuffer(b"".join(quads), np.uint32)[2::4]
