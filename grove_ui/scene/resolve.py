"""Where things land: the CPU's one account of what shaders/quad.vert does with a scene's rows.

Lengths are device pixels, and a point is `x + y * 1j`. Each formula is written once, for plain
numbers and for arrays alike: one node costs no NumPy call, and thousands cost only a few.

As in the shader, all is flat: a node with a perspective is drawn without it, into a layer that is
then warped. Only the functions that say so take that warp into account.
"""

import cmath
import math
from collections.abc import Sequence
from struct import Struct
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import perspective, store
from grove_ui.scene.ancestry import all_parents, grouped, nearest
from grove_ui.scene.edges import NOWHERE, OUTWARD, Edges, confined, has_area, overlap, united
from grove_ui.scene.node_effects import ORIGIN
from grove_ui.scene.perspective import Warp
from grove_ui.scene.scene import (
    ALIGNMENT,
    BACKGROUND,
    CLIP,
    CLIP_INSET,
    COLOR,
    CONTENT,
    NODE_WIDTH,
    OFFSET,
    PARENT,
    RADII,
    ROTATE,
    SCALE,
    TRANSLATE,
    TRANSLATE_PERCENT,
    Nodes,
    Scene,
)

_HALF = 0.507  # as in the shader's SNAP
_FEW = 32  # nodes; NumPy is the slower way for so few
_read_four, _read_row = Struct("4f").unpack_from, Struct(f"{COLOR}f").unpack_from
_NUMBERS: Any = SimpleNamespace(floor=math.floor, any=bool, minimum=min, maximum=max)


# Where a node is drawn. Each item is a number, or an array for many nodes:
# - x, y: its exact corner, before any transform;
# - left, top, right, bottom: its edges on whole pixels, also before any transform;
# - across, down, shift: its own transform and its ancestors' take a point x, y of those to
#   `shift + x * across + y * down`.
# It is a plain tuple because a hit test makes dozens, and a named one costs half as much again.
Landing = tuple[Any, Any, Any, Any, Any, Any, Any, Any, Any]
CORNER, EDGES, TRANSFORM = slice(2), slice(2, 6), slice(6, 9)
WINDOW: Landing = 0.0, 0.0, 0, 0, 0, 0, 1 + 0j, 1j, 0j


def _land(parent: Sequence[Any], box: Any, row: Any, matrix: Any, scale: float, xp: Any) -> Landing:
    """`xp` is NumPy for arrays. Motion is in whole pixels, so nothing changes size as it moves."""
    x, y, _, _, _, _, across, down, shift = parent
    left, top, width, height = box
    _, offset_x, offset_y, _, move_x, move_y, _, angle, scale_x, scale_y, share_x, share_y = row
    floor = xp.floor
    x = x + left * scale + floor((offset_x + move_x + share_x * width) * scale + _HALF)
    y = y + top * scale + floor((offset_y + move_y + share_y * height) * scale + _HALF)
    left, right = floor(x + _HALF), floor(x + width * scale + _HALF)
    top, bottom = floor(y + _HALF), floor(y + height * scale + _HALF)
    has_own = (angle != 0.0) | (scale_x != 1.0) | (scale_y != 1.0)
    if matrix is not None or (has_own is not False and xp.any(has_own)):
        turn = 1j ** (angle / 90)
        own_across, own_down = turn * scale_x, 1j * turn * scale_y
        origin, moved = (left + right + (top + bottom) * 1j) / 2, 0j
        if matrix is not None:
            origin = _origin(matrix, (left, top, right, bottom), scale)
            _, _, move_x, move_y, a, b, c, d, *by_size = matrix[:ORIGIN]
            move_x = (move_x + by_size[0] * width + by_size[2] * height) * scale
            move_y = (move_y + by_size[1] * width + by_size[3] * height) * scale
            only_moves = (a == 0) & (b == 0) & (c == 0) & (d == 0)
            move_x = move_x + only_moves * (floor(move_x + _HALF) - move_x)
            move_y = move_y + only_moves * (floor(move_y + _HALF) - move_y)
            moved, own_across, own_down = (
                move_x * own_across + move_y * own_down,
                (1 + a) * own_across + b * own_down,
                c * own_across + (1 + d) * own_down,
            )
        own_shift = moved + origin.real * (1 - own_across) + origin.imag * (1j - own_down)
        across, down, shift = (
            own_across.real * across + own_across.imag * down,
            own_down.real * across + own_down.imag * down,
            own_shift.real * across + own_shift.imag * down + shift,
        )
    return x, y, left, top, right, bottom, across, down, shift


def _origin(matrix: Any, edges: Sequence[Any], scale: float) -> Any:
    (left, top, right, bottom), (x, y, share_x, share_y) = edges, matrix[ORIGIN:]
    x = left + x * scale + (share_x + 0.5) * (right - left)
    return x + (top + y * scale + (share_y + 0.5) * (bottom - top)) * 1j


def around(landing: Landing, edges: Sequence[Any] | Edges | None = None) -> tuple[Any, ...]:
    """The upright rectangle around its box, or around other `edges`, once that is transformed."""
    left, top, right, bottom = landing[EDGES] if edges is None else edges
    across, down, shift = landing[TRANSFORM]
    if shift is WINDOW[-1]:  # nothing on the way has a transform
        return left, top, right, bottom
    centre = shift + ((left + right) * across + (top + bottom) * down) / 2
    across, down = across * (right - left) / 2, down * (bottom - top) / 2
    wide, tall = abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)
    return centre.real - wide, centre.imag - tall, centre.real + wide, centre.imag + tall


def _border_pixels(width: Any, scale: float, xp: Any = _NUMBERS) -> Any:
    return xp.maximum(xp.floor(width * scale + 0.01), width > 0)


def _indent(box_width: Any, row: Any, scale: float, xp: Any) -> Any:
    width, share, rtl = row[ALIGNMENT : ALIGNMENT + 3]
    spare = (box_width - row[CONTENT] - row[CONTENT + 2] - width) * scale
    return xp.floor(xp.maximum(spare, 0) * share + xp.minimum(spare, 0) * rtl + _HALF)


def snap_border(width: float, scale: float) -> float:
    """The logical width at which a border is drawn: whole device pixels, as in CSS."""
    return float(_border_pixels(width, scale) / scale)


# One node.


def land_in(scene: Scene, node: int, parent: Landing) -> Landing:
    box = _read_four(scene.boxes.cells, node * 16)
    row = _read_row(scene.nodes.cells, node * NODE_WIDTH * 4)
    effects = scene.effects.get(node)
    return _land(parent, box, row, effects and effects.matrix, scene.scale, _NUMBERS)


def land(scene: Scene, node: int, known: dict[int, Landing] | None = None) -> Landing:
    """`known` has those found so far, and the window's under -1. It is added to."""
    cells, chain, known = scene.nodes.cells, [], known or {-1: WINDOW}
    while node not in known:
        chain.append(node)
        node = int(cells[node * NODE_WIDTH + PARENT])
    landing = known[node]
    for link in reversed(chain):
        landing = known[link] = land_in(scene, link, landing)
    return landing


def indent(scene: Scene, node: int) -> int:
    """How far to the right `Scene.align` has moved its glyphs."""
    row = scene.nodes.cells[node * NODE_WIDTH : (node + 1) * NODE_WIDTH]
    return int(_indent(scene.boxes.cells[node * 4 + 2], row, scene.scale, _NUMBERS))


def laid_out_edges(scene: Scene, node: int) -> tuple[int, int, int, int]:
    """Its edges if no style moved it: scrolled, but not translated, scaled or rotated."""
    boxes, cells, scale, floor = scene.boxes.cells, scene.nodes.cells, scene.scale, math.floor
    width, height = boxes[node * 4 + 2] * scale, boxes[node * 4 + 3] * scale
    x = y = _HALF
    while node >= 0:
        row = node * NODE_WIDTH
        x += boxes[node * 4] * scale + floor(cells[row + OFFSET] * scale + _HALF)
        y += boxes[node * 4 + 1] * scale + floor(cells[row + OFFSET + 1] * scale + _HALF)
        node = int(cells[row + PARENT])
    return floor(x), floor(y), floor(x + width), floor(y + height)


def untransformed(landing: Landing, point: complex) -> complex:
    """The point that its transforms take to this one. NaN if they leave it no area."""
    _, _, _, _, _, _, across, down, shift = landing
    if shift is WINDOW[-1]:  # nothing on the way has a transform
        return point
    point, area = (point - shift).conjugate(), (across.conjugate() * down).imag or math.nan
    return complex((point * down).imag / area, -(point * across).imag / area)


def own_point(scene: Scene, node: int, x: float, y: float) -> tuple[float, float]:
    """A point of the window, measured from a node's top left. Both are in logical pixels."""
    landing, scale = land(scene, node), scene.scale
    point = complex(x, y) * scale
    if (warp := whole_warp(scene, node)) is not None:
        point = perspective.warped(perspective.inverse(warp), point)
    point = untransformed(landing, point) - complex(landing[2], landing[3])
    return (point.real / scale, point.imag / scale) if cmath.isfinite(point) else (0.0, 0.0)


def own_warp(scene: Scene, node: int, landing: Landing) -> Warp:
    """Takes a point from where it is drawn flat to where a node's own perspective puts it."""
    from grove_ui.style.transforms import matrix_of

    effects, (across, down, shift), scale = scene.effects[node], landing[TRANSFORM], scene.scale
    origin = _origin(effects.matrix, landing[EDGES], scale)
    origin = shift + origin.real * across + origin.imag * down
    own = matrix_of(effects.perspective, *scene.box(node)[2:])[[0, 1, 3]][:, [0, 1, 3]]
    placed = perspective.affine(across * scale, down * scale, origin)
    return np.asarray(placed @ own @ perspective.inverse(placed))


def whole_warp(scene: Scene, node: int) -> Warp | None:
    """Its own and its ancestors' together, if any has a perspective."""
    warp = None
    while scene.warping and node >= 0:
        if node in scene.warping:
            own = own_warp(scene, node, land(scene, node))
            warp = own if warp is None else own @ warp
        node = scene.parent(node)
    return warp


def bounds(scene: Scene, node: int) -> tuple[float, ...]:
    """The upright rectangle around its box as that is seen, in perspective too."""
    landing = land(scene, node)
    if (warp := whole_warp(scene, node)) is None:
        return around(landing)
    return perspective.warped_edges(warp @ perspective.affine(*landing[TRANSFORM]), landing[EDGES])


def in_clip_path(scene: Scene, node: int, landing: Landing, point: complex) -> bool:
    """Whether a node with effects shows anything at an untransformed point."""
    if (clip := scene.effects[node].clip_path) is None:
        return True
    from grove_ui.scene.clip_shapes import covers

    left, top, right, bottom = (edge / scene.scale for edge in landing[EDGES])
    return covers(clip, right - left, bottom - top, point / scene.scale - complex(left, top))


def in_box(scene: Scene, node: int, landing: Landing, point: complex) -> bool:
    """Whether an untransformed point is inside a node's border box and its rounded corners."""
    _, _, left, top, right, bottom, _, _, _ = landing
    if not (left <= point.real < right and top <= point.imag < bottom):
        return False
    radii = corner_radii(scene, node, right - left, bottom - top)
    return not radii or _in_corners(point, left, top, right, bottom, radii)


def in_clip(scene: Scene, node: int, landing: Landing, point: complex) -> bool:
    """Whether a node lets what is in it show at an untransformed point."""
    if not scene.nodes.cells[node * NODE_WIDTH + CLIP]:
        return True
    _, _, left, top, right, bottom, _, _, _ = landing
    radii = corner_radii(scene, node, right - left, bottom - top)
    if any(borders := scene.borders(node)):
        sides = [_border_pixels(width, scene.scale) for width in borders]
        left, top, right, bottom = _inset(landing, sides)
        radii = [(x - a, y - b) for (x, y), (a, b) in zip(radii, _by_corner(*sides), strict=False)]
    is_within = left <= point.real < right and top <= point.imag < bottom
    return is_within and (not radii or _in_corners(point, left, top, right, bottom, radii))


def _inset(landing: Landing, sides: Any) -> tuple[Any, ...]:
    _, _, left, top, right, bottom, _, _, _ = landing
    return left + sides[0], top + sides[1], right - sides[2], bottom - sides[3]


def corner_radii(scene: Scene, node: int, width: float, height: float) -> list[tuple[float, float]]:
    """Across and down, all scaled together until no neighbours overlap. Empty for a square box."""
    at = (node * NODE_WIDTH + RADII) * 4
    given, scale = _read_four(scene.nodes.cells, at), scene.scale
    if given == store.ZEROS:
        return []
    (a, e), (b, f), (c, g), (d, h) = radii = [
        (max(x * scale, -x * width), max(y * scale, -y * height))
        if y
        else (radius := max(x * scale, -x * min(width, height)), radius)
        for x, y in zip(given, _read_four(scene.nodes.cells, at + 16), strict=True)
    ]
    share = min(width / max(a + b, c + d, 1e-4), height / max(f + g, h + e, 1e-4))
    return radii if share >= 1 else [(x * share, y * share) for x, y in radii]


def _by_corner(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _in_corners(
    point: complex,
    left: float,
    top: float,
    right: float,
    bottom: float,
    radii: list[tuple[float, float]],
) -> bool:
    corners = _by_corner(
        point.real - left, point.imag - top, right - point.real, bottom - point.imag
    )
    for (across, down), (x, y) in zip(radii, corners, strict=True):
        if x < across and y < down and math.hypot(1 - x / across, 1 - y / down) > 1:
            return False
    return True


# Many nodes. Call these under `np.errstate(all="ignore")`: absurd scales overflow.


def land_all(scene: Scene, nodes: Nodes) -> Landing:
    """A node of -1 is the window."""
    if len(nodes) <= _FEW:
        known = {-1: WINDOW}
        return _as_arrays([land(scene, node, known) for node in nodes.tolist()])
    is_window = nodes < 0
    parents, which = grouped(np.where(is_window, -1, scene.parents(nodes)))
    outer = [field.take(which) for field in land_all(scene, parents)]
    landing = land_all_in(scene, nodes, outer)
    if is_window.any():
        for field, value in zip(landing, WINDOW, strict=True):
            field[is_window] = value
    return landing


def land_all_in(scene: Scene, nodes: Nodes, parents: Sequence[Any] = WINDOW) -> Landing:
    boxes = scene.boxes.array.take(nodes, 0).T.astype(float, order="C")
    rows = scene.nodes.array.take(nodes, 0).T[:COLOR].astype(float, order="C")
    matrices = None
    if scene.effects and scene.features & store.MATRICES:
        matrices = scene.matrices.array.take(nodes, 0).T.astype(float)
        matrices = matrices if matrices.any() else None
    return _land(parents, boxes, rows, matrices, scene.scale, np)


def rough_corners(boxes: NDArray[np.float32], rows: NDArray[np.float32]) -> NDArray[np.complex64]:
    """From their parents', in logical pixels, without rounding or transforms: a quick estimate."""
    moves = rows[:, TRANSLATE_PERCENT:COLOR] * boxes[:, 2:]
    moves += boxes[:, :2]
    moves += rows[:, OFFSET : OFFSET + 2]
    moves += rows[:, TRANSLATE : TRANSLATE + 2]
    return moves.view(np.complex64)[:, 0]


def own_transforms(scene: Scene, nodes: Nodes, rows: NDArray[np.float32]) -> Nodes:
    """The places of those that are rotated, scaled or transformed. `rows` are their own."""
    has_any = (rows[:, ROTATE] != 0) | (rows[:, SCALE] != 1) | (rows[:, SCALE + 1] != 1)
    if scene.effects and scene.features & store.MATRICES:
        has_any |= scene.matrices.array.take(nodes, 0).any(axis=1)
    if scene.warping:
        has_any |= np.isin(nodes, list(scene.warping))
    places: Nodes = has_any.nonzero()[0]
    return places


def _as_arrays(landings: list[Landing]) -> Landing:
    table = np.array(landings, complex).reshape(-1, len(WINDOW)).T
    return *table[:6].real, *table[TRANSFORM]


def all_bounds(scene: Scene, nodes: Nodes, landing: Landing) -> Edges:
    """`bounds`, for many."""
    edges = np.array(around(landing), float).reshape(4, -1)
    if scene.warping:
        for at in np.flatnonzero(nearest(scene, list(scene.warping))[nodes] >= 0).tolist():
            edges[:, at] = bounds(scene, int(nodes[at]))
    return edges


def is_transformed(landing: Landing) -> Any:
    across, down, shift = landing[TRANSFORM]
    return (across != 1) | (down != 1j) | (shift != 0)


def clips(
    scene: Scene,
    nodes: Nodes,
    passed: Sequence[int] = (),
    tops: Sequence[int] = (),
    soft: bool = False,
) -> Edges:
    """The rectangle that all in each node is confined to, by its own clip and its ancestors'.

    The clips of the `passed` nodes do not count, nor do any above one of the `tops`.
    """
    edges = (-NOWHERE).repeat(len(nodes), 1)
    if not (scene.clipping and len(nodes)):
        return edges
    parents, does_clip = all_parents(scene, tops), np.append(scene.nodes.array[:, CLIP] != 0, True)
    does_clip[list(passed)] = False
    nodes = nodes.copy()
    while len(rising := np.flatnonzero(~does_clip[nodes])):
        nodes[rising] = parents[nodes[rising]]
    if (is_clipped := nodes >= 0).any():
        clipping, which = grouped(nodes[is_clipped])
        landing = land_all(scene, clipping)
        sides = _border_pixels(scene.nodes.array[clipping, CLIP_INSET:RADII].T, scene.scale, np)
        own = _covered(landing, np.array(_inset(landing, sides)), soft)
        outer = clips(scene, parents[clipping], passed, tops, soft)
        edges[:, is_clipped] = overlap(own, outer)[:, which]
    return edges


def _covered(landing: Landing, edges: Edges, soft: bool) -> Edges:
    """`around`, and if `soft` with the whole pixels that smoothing a transformed edge reaches."""
    if not (which := is_transformed(landing)).any():
        return edges
    if not soft:
        return np.array(around(landing, edges))
    across, down, _ = landing[TRANSFORM]
    zoom, outward = np.sqrt(abs((across.conjugate() * down).imag)).clip(1e-4), OUTWARD * which
    return np.array(np.round(around(landing, edges + outward * (0.5 + 1 / zoom))) + outward)


def shown_bounds(scene: Scene, nodes: Nodes, passed: Sequence[int] = ()) -> Edges:
    """As much of their boxes as clips leave, but for those of the `passed` nodes."""
    boxes = all_bounds(scene, nodes, land_all(scene, nodes))
    if scene.warping:  # the clips in there are known only as they lie flat
        passed = [*passed, *np.flatnonzero(nearest(scene, list(scene.warping)) >= 0)]
    return overlap(boxes, clips(scene, scene.parents(nodes), passed))


def painted_bounds(
    scene: Scene, nodes: Nodes, tops: Sequence[int] = (), landing: Landing | None = None
) -> Edges:
    """Whole pixels around all that their own quads may draw, or `NOWHERE`. See `clips`.

    Give their `landing` if it is at hand.
    """
    quads, counts = scene.gather(nodes.tolist())
    painted, draws = NOWHERE.repeat(len(nodes), 1), counts > 0
    if not len(quads):
        return painted
    nodes, counts = nodes[draws], counts[draws]
    landing = land_all(scene, nodes) if landing is None else tuple(part[draws] for part in landing)
    own = united(_quad_bounds(scene, quads, nodes, counts, landing), counts.cumsum() - counts)
    own = np.ceil(own * OUTWARD) * OUTWARD  # glyphs that were drawn for a zoom lie between pixels
    own = np.where(has_area(own), _covered(landing, own, soft=True), NOWHERE)
    outer = all_parents(scene, tops)[nodes] if tops else scene.parents(nodes)
    painted[:, draws] = confined(own, clips(scene, outer, tops=tops, soft=True))
    return painted


def _quad_bounds(
    scene: Scene, quads: NDArray[np.uint32], nodes: Nodes, counts: Nodes, landing: Landing
) -> Edges:
    """Before transforms. A glyph has a place of its own, and all else takes its node's box."""
    records, scale, rows = quads[:, 2], scene.scale, scene.nodes.array.take(nodes, 0)
    numbers, reach = scene.store.records.take(records, 0), scene.store.reach.take(records)
    box = np.array(landing[EDGES]).repeat(counts, 1)
    box += OUTWARD * np.ceil(reach * scale + 3 * (reach > 0))  # its parts are rounded one by one
    content = np.floor(landing[CORNER] + rows[:, CONTENT : CONTENT + 2].T * scale + _HALF)
    if rows[:, ALIGNMENT].any():  # no node has both shapes and an alignment
        content[0] += _indent(scene.boxes.array[nodes, 2].astype(float), rows.T, scale, np)
    start = content.repeat(counts, 1) + np.floor(quads[:, :2].view(np.float32).T + _HALF)
    start += numbers[:, 8:10].T
    kinds = numbers[:, 0]
    is_glyph = (kinds == store.GLYPH) | (kinds == store.COLOR_GLYPH)
    edges = np.where(is_glyph, np.vstack((start, start + numbers[:, 10:12].T)), box)
    if len(shapes := np.flatnonzero(kinds == store.SHAPE)):
        cells = scene.store.geometry.edges(quads[shapes])
        edges[:, shapes] = np.tile(content.repeat(counts, 1)[:, shapes], (2, 1)) + cells * scale
        edges[:, shapes] = np.round(edges[:, shapes] + OUTWARD / 2)
    is_plain_box = (kinds == store.BOX) & (scene.store.features.take(records) == 0)
    edges[:, is_plain_box & (rows[:, BACKGROUND + 3] == 0).repeat(counts)] = NOWHERE
    return edges
