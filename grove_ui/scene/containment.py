"""A quick test that spares a layer from being measured again for each small change in it.

It says no to all that is not simple, and leaves the rounding of edges to `ROUNDING`.
"""

import math
from collections.abc import Sequence
from struct import Struct

from grove_ui.scene.resolve import FAR
from grove_ui.scene.scene import (
    COLOR,
    CONTENT,
    NODE_WIDTH,
    OFFSET,
    PARENT,
    QUAD,
    ROTATE,
    TRANSLATE,
    Scene,
)
from grove_ui.scene.store import COLOR_GLYPH, GLYPH, SHAPE, Store

ROUNDING = 2  # device pixels by which its answer may be out

_ANYWHERE = -FAR, -FAR, FAR, FAR
_FEW_QUADS = 100
_UNTRANSFORMED = 0.0, 1.0, 1.0, 0.0, 0.0  # a row from `ROTATE` up to `COLOR`
_read_four, _read_row = Struct("4f").unpack_from, Struct(f"{COLOR}f").unpack_from


def stays_within(scene: Scene, node: int, ancestor: int, edges: Sequence[float]) -> bool:
    """Whether a node and all in it are sure to paint within `edges`, from an ancestor's corner.

    Asked of the ancestor itself, it is only about that node's own quads.
    """
    cells, boxes, scale = scene.nodes.cells, scene.boxes.cells, scene.scale
    left, top, right, bottom = _own_reach(scene, node, node == ancestor)
    while node != ancestor:
        x, y, _, _ = _read_four(boxes, node * 16)
        row = _read_row(cells, node * NODE_WIDTH * 4)
        if row[ROTATE:] != _UNTRANSFORMED or node in scene.effects:
            left, top, right, bottom = _ANYWHERE
        x = x * scale + math.floor(0.507 + (row[OFFSET] + row[TRANSLATE]) * scale)
        y = y * scale + math.floor(0.507 + (row[OFFSET + 1] + row[TRANSLATE + 1]) * scale)
        left, top, right, bottom = left + x, top + y, right + x, bottom + y
        if (node := int(row[PARENT])) < 0:
            return False
        if node in scene.clipping:
            _, _, width, height = _read_four(boxes, node * 16)
            left, right = max(left, 0.0), min(right, width * scale)
            top, bottom = max(top, 0.0), min(bottom, height * scale)
    return edges[0] <= left and edges[1] <= top and right <= edges[2] and bottom <= edges[3]


def _own_reach(scene: Scene, node: int, alone: bool) -> tuple[float, float, float, float]:
    """Around its box and its glyphs, from its corner; or everywhere, if that is not all."""
    quads, scale, known = scene.quads[node], scene.scale, scene.store.cache
    if (node in scene.containers and not alone) or len(quads) > _FEW_QUADS * QUAD.size:
        return _ANYWHERE
    _, _, width, height = _read_four(scene.boxes.cells, node * 16)
    x, y, _, _ = _read_four(scene.nodes.cells, (node * NODE_WIDTH + CONTENT) * 4)
    x, y, xs, ys = x * scale, y * scale, [0.0, width * scale], [0.0, height * scale]
    inks: dict[int, tuple[float, ...]] = known.get("inks") or known.setdefault("inks", {})
    for quad_x, quad_y, record, _ in QUAD.iter_unpack(quads):
        if (ink := inks.get(record)) is None:
            ink = inks[record] = _ink_of(scene.store, record)
        if ink:
            xs += x + quad_x + ink[0], x + quad_x + ink[2]
            ys += y + quad_y + ink[1], y + quad_y + ink[3]
    return min(xs), min(ys), max(xs), max(ys)


def _ink_of(store: Store, record: int) -> tuple[float, ...]:
    """Where it paints, from its quad's position. Empty if that is within its node's box."""
    kind, *_, x, y, width, height = store.records[record, :12].tolist()
    if kind in (GLYPH, COLOR_GLYPH):
        return x, y, x + width, y + height
    return _ANYWHERE if kind == SHAPE or store.reach[record] else ()
