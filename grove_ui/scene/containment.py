"""A quick test that spares a layer from being measured again for each small change in it.

It says no to all that is not simple. Lengths are device pixels, and are not rounded.
"""

from collections.abc import Sequence
from math import floor, inf
from struct import Struct

from grove_ui.scene import resolve
from grove_ui.scene.scene import ALIGNMENT, COLOR, CONTENT, NODE_WIDTH, QUAD, ROTATE, Scene
from grove_ui.scene.store import COLOR_GLYPH, GLYPH, SHAPE, Store

ROUNDING = 2  # by which what is drawn may be past the edges that it was found to be within

_FEW_QUADS = 100
_UNTRANSFORMED = 0.0, 1.0, 1.0, 0.0, 0.0  # a row from `ROTATE` up to `COLOR`
_read_four, _read_row = Struct("4f").unpack_from, Struct(f"{COLOR}f").unpack_from


def stays_within(scene: Scene, node: int, ancestor: int, edges: Sequence[float]) -> bool:
    """Whether a node and all in it are sure to paint within `edges`, from an ancestor's corner.

    Asked of the ancestor itself, it is only about that node's own quads.
    """
    cells, boxes, scale = scene.nodes.cells, scene.boxes.cells, scene.scale
    # What is tested is the node, or else the outermost box that clips it, which is at x and y.
    inner, is_clip, x, y = node, False, 0.0, 0.0
    is_simple = node == ancestor or node not in scene.containers
    while node != ancestor:
        box, row = _read_four(boxes, node * 16), _read_row(cells, node * NODE_WIDTH * 4)
        parent, offset_x, offset_y, _, move_x, move_y = row[:6]
        is_simple = is_simple and row[ROTATE:] == _UNTRANSFORMED and node not in scene.effects
        x += box[0] * scale + floor((offset_x + move_x) * scale + 0.507)
        y += box[1] * scale + floor((offset_y + move_y) * scale + 0.507)
        if (node := int(parent)) < 0:
            return False
        if node in scene.clipping:
            inner, is_clip, is_simple, x, y = node, True, True, 0.0, 0.0
    left, top, right, bottom = edges
    _, _, width, height = _read_four(boxes, inner * 16)
    if x < left or y < top or x + width * scale > right or y + height * scale > bottom:
        return False
    if is_clip or not is_simple:
        return is_simple
    inset = _read_four(cells, (inner * NODE_WIDTH + CONTENT) * 4)
    x, y = x + inset[0] * scale, y + inset[1] * scale
    if cells[inner * NODE_WIDTH + ALIGNMENT]:
        x += resolve.indent(scene, inner)
    return _glyphs_fit(scene.store, scene.quads[inner], left - x, top - y, right - x, bottom - y)


def _glyphs_fit(
    store: Store, quads: bytes, left: float, top: float, right: float, bottom: float
) -> bool:
    if len(quads) > _FEW_QUADS * QUAD.size:
        return False
    inks: dict[int, tuple[float, ...]] = store.cache.setdefault("inks", {})
    for x, y, record, _ in QUAD.iter_unpack(quads):
        if (ink := inks.get(record)) is None:
            ink = inks[record] = _ink_of(store, record)
        if ink and not (
            left - ink[0] <= x <= right - ink[2] and top - ink[1] <= y <= bottom - ink[3]
        ):
            return False
    return True


def _ink_of(store: Store, record: int) -> tuple[float, ...]:
    """Where it paints, from its quad's position. Empty if that is within its node's box."""
    kind, *_, x, y, width, height = store.records[record, :12].tolist()
    if kind in (GLYPH, COLOR_GLYPH):
        return x, y, x + width, y + height
    return (-inf, -inf, inf, inf) if kind == SHAPE or store.reach[record] else ()
