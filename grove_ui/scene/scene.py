"""Everything that one UI draws: a table of nodes, and their quads in drawing order.

Node values are local. The vertex shader walks each quad's parents for its position, transform,
opacity and clips, so moving, scrolling, fading and recolouring write one row and no quads.
"""

from array import array
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from grove_ui.errors import Diagnostic
from grove_ui.float_table import FloatTable
from grove_ui.scene.atlas import Canvas

# Columns of `Scene.nodes`, which shaders/quad.vert reads four at a time. Lengths are logical
# pixels, colours straight sRGB, and sides go left, top, right, bottom.
TRANSLATE = 0
OFFSET = 2  # scrolling and placement
OPACITY = 4
PARENT = 5  # -1 for none
CLIP = 6  # 0, CLIP_SQUARE or CLIP_ROUND
ROTATE = 7  # degrees clockwise, about the centre
SCALE = 8
TRANSLATE_PERCENT = 10  # fractions of the node's own size
COLOR = 12
BACKGROUND = 16
BORDER_COLOR = 20
CONTENT = 24  # from each side to the content box; glyphs start at its top left
CLIP_INSET = 28  # from each side to the clip's edge
CLIP_RADII = 32  # clockwise from the top left; a negative one is a fraction of the shorter side
NODE_WIDTH = 36

CLIP_SQUARE, CLIP_ROUND = 1.0, 2.0
_FIRST_ROWS = 256

QUAD = Struct("<ffII")  # x, y, record, tint

Span = tuple[int, int]  # from a first row up to, but not including, a last


def blank_row() -> "array[float]":
    """A node that has no parent and changes nothing."""
    return _BLANK_ROW[:]


_BLANK_ROW = array("f", bytes(4 * NODE_WIDTH))
_BLANK_ROW[PARENT] = -1.0
for _column in (OPACITY, SCALE, SCALE + 1, *range(COLOR, COLOR + 4)):
    _BLANK_ROW[_column] = 1.0


class Drawing:
    """What a backend draws: quads back to front, and the tables that they refer to."""

    def __init__(self) -> None:
        self.size: tuple[float, float] = (0.0, 0.0)
        self.scale = 1.0
        self.time = 0.0  # seconds, for custom shaders
        self.boxes = FloatTable(4, _FIRST_ROWS)
        self.nodes = FloatTable(NODE_WIDTH, 1)
        self.instances: NDArray[np.uint32] = np.zeros((0, 4), np.uint32)
        self.extras: NDArray[np.uint32] = np.zeros((0, 1), np.uint32)  # a row for each quad
        self.quads = 0  # how many of `instances` draw something
        self.features = 0  # shader features that no record or node implies
        self.errors: list[Diagnostic] = []  # of custom shaders, as of the last draw
        self.animated = False  # whether the last draw had a live canvas, or a shader with time
        self.canvases: list[Canvas] = []
        self.resident: object = None  # the backend's copy of all this

    @property
    def changed(self) -> bool:
        """Whether anything was written since the last draw."""
        raise NotImplementedError

    def take_changes(self) -> tuple[list[Span], list[Span]]:
        """The rows of `instances` and of `extras` that were written since the last call."""
        raise NotImplementedError


class Scene(Drawing):
    """A retained drawing. Each node owns a slice of the quads, and `extras` names the owners."""

    def __init__(self) -> None:
        super().__init__()
        self._slices: list[bytes] = []  # by node, padded with quads that draw nothing
        self._lengths: list[int] = []  # by node, without the padding
        self._free: list[int] = []
        self._removed: list[int] = []
        self._order: list[int] = []
        self._starts: dict[int, int] = {}  # byte offsets of the nodes in `_order`
        self._stream = memoryview(bytearray())
        self._redrawn: set[int] = set()
        self._reordered = False
        self._stale_pixels = False
        self._packed: tuple[list[Span], list[Span]] | None = (
            None  # changes that are yet to be taken
        )

    def touch(self) -> None:
        """Note that the picture has changed although the scene has not, as when an image has."""
        self._stale_pixels = True

    def add_node(self) -> int:
        """The index of an unused row of `boxes` and `nodes`, reset to change nothing."""
        if not self._free:
            self._restock()
        return self._free.pop()

    def _restock(self) -> None:
        """Reset rows in bulk: those that were removed, or else new ones."""
        rows, self._removed = self._removed, []
        if not rows:
            count = len(self._slices)
            rows = list(range(count, max(_FIRST_ROWS, 2 * count)))
            self._slices += [b""] * len(rows)
            self._lengths += [0] * len(rows)
        chosen = np.array(rows)
        for table, blank in ((self.boxes, 0.0), (self.nodes, _BLANK_ROW)):
            table.reserve(len(self._slices))
            table.array[chosen] = blank
            table.touched.update(rows)
        self._free = sorted(rows, reverse=True)

    def remove_node(self, node: int) -> None:
        self._slices[node], self._lengths[node] = b"", 0
        self._removed.append(node)
        self._reordered = True

    def draw(self, node: int, quads: bytes) -> None:
        """Replace what a node draws."""
        old = self._slices[node]
        room, needed = len(old), len(quads)
        if not room and needed <= 32:  # a new widget's box or image
            if needed:
                self._slices[node], self._lengths[node], self._reordered = quads, needed, True
            return
        growth, self._lengths[node] = needed - self._lengths[node], needed
        if needed > room or room > 2 * needed + 512:
            room = (needed + (needed >> 3 if room else 0) + 63) & -64
            self._slices[node] = quads.ljust(room, b"\0")
            self._reordered = True
            return
        quads = quads.ljust(room, b"\0")
        if quads != old:
            self._slices[node] = quads
            start = self._starts.get(node)
            if start is not None and not self._reordered:
                self._stream[start : start + room] = quads
                self._redrawn.add(node)
                self.quads += growth >> 4

    def set_order(self, nodes: list[int]) -> None:
        """Say which nodes are drawn, back to front."""
        if nodes != self._order:
            self._order = nodes.copy()
            self._reordered = True

    @property
    def changed(self) -> bool:
        written = self._reordered or self._redrawn or self._stale_pixels or self._packed
        return bool(written or self.nodes.changed or self.boxes.changed)

    def pack(self) -> None:
        """Bring `instances` and `extras` up to date."""
        if self._reordered:
            changes, whole = self._repack(), [(0, len(self.instances))]
            self._packed = changes if self._packed is None else (whole, whole)

    def replace_records(self, rows: NDArray[np.intp], records: NDArray[np.uint32]) -> None:
        """Change what some rows of `instances` show, until their nodes are next drawn."""
        self.instances[rows, 2] = records
        for node in set(self.extras[rows, 0].tolist()):
            start = self._starts[node]
            self._slices[node] = bytes(self._stream[start : start + len(self._slices[node])])
            self._redrawn.add(node)

    def take_changes(self) -> tuple[list[Span], list[Span]]:
        self.pack()
        quads, owners = self._packed or ([], [])
        self._stale_pixels, self._packed = False, None
        if redrawn := self._redrawn:
            starts, slices = self._starts, self._slices
            spans = [(at := starts[node] >> 4, at + (len(slices[node]) >> 4)) for node in redrawn]
            quads = quads + spans
            redrawn.clear()
        return quads, owners

    def _repack(self) -> tuple[list[Span], list[Span]]:
        order, old_instances, old_owners = self._order, self.instances, self.extras
        slices = list(map(self._slices.__getitem__, order))
        sizes = np.fromiter(map(len, slices), np.intp, len(slices))
        self._stream = memoryview(bytearray().join(slices))
        self.instances = np.frombuffer(self._stream, np.uint32).reshape(-1, 4)
        self.extras = np.array(order, np.uint32).repeat(sizes >> 4).reshape(-1, 1)
        self.quads = sum(map(self._lengths.__getitem__, order)) >> 4
        unsent = [  # these are in the old array already, so comparing would miss them
            (min(self._starts[node] >> 4, len(self.instances)), len(self.instances))
            for node in self._redrawn
        ]
        self._starts = dict(zip(order, (sizes.cumsum() - sizes).tolist(), strict=True))
        self._redrawn.clear()
        self._reordered = False
        changed = difference(old_instances, self.instances)
        if unsent:
            changed = [(min(changed + unsent)[0], len(self.instances))]
        return changed, difference(old_owners, self.extras)


def difference(old: NDArray[np.uint32], new: NDArray[np.uint32]) -> list[Span]:
    """At most one span, outside which `new` has the rows of `old`."""
    shared = min(len(old), len(new))
    unequal = (old[:shared] != new[:shared]).tobytes()
    first = unequal.find(1)
    low = shared if first < 0 else first // new.shape[1]
    high = len(new) if len(new) > shared else unequal.rfind(1) // new.shape[1] + 1
    return [(low, high)] if low < high else []
