"""Turns fills and strokes into quads, any number of them at once.

A shape is flattened into *pieces*, which are straight lines that know how they begin and end.
Its quads tile it without overlapping, and shaders/shape.glsl works out each pixel's coverage from
the pieces nearby. So edges are smooth under any transform, and nothing is painted twice.

A *cell* is a rectangle with the pieces that reach into it. A simple shape is one cell, cut into a
few strips, and an intricate one is a grid of cells. In the geometry, a cell is a slot of its own
and then one for each piece:

- a cell: left, top, right, bottom; half the stroke's width, `Pen.band`, `Pen.rule`, its margin;
- a piece: its start and its end; the next piece's span, or 0; how it starts, how it ends.

A quad's x is its cell's slot, and its y is 256 * pieces + 16 * (strips - 1) + its own strip.
"""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import store as kinds
from grove_ui.scene.flattening import (
    SMOOTH,
    Dashing,
    Indices,
    Polylines,
    counting,
    dashed,
    ends_of,
    flatten,
    run_starts,
    thinned,
)
from grove_ui.scene.store import Store
from grove_ui.style.path_data import CLOSE

# How a piece starts or ends, if it is not cut off flat so many half widths past its point.
ROUNDED, JOINED, UNUSED = -1.0, -2.0, -3.0
CAPS = {"butt": 0.0, "round": ROUNDED, "square": 1.0}
RULES = {"nonzero": 1, "evenodd": 2}

MOST_WORK = 2_000_000_000  # the pixels of each cell times its pieces, over all that are gridded
MOST_IN_CELL = 16_000
_SIMPLE = 64  # the most pieces of a shape that is one cell
_MARGIN = 1.5  # device pixels around a shape, for its soft edge
_STRIP_LENGTHS = np.array([48, 96, 192, 384])  # device pixels, past which it has twice the strips
_LARGEST_CELL, _MOST_CELLS = 48, 256  # device pixels; and along one side of a grid
INK, _PEN = Struct("<fI"), Struct("<8f")  # a packed pen: half its width and its tint; the rest
PEN_SIZE = INK.size + _PEN.size

Quads = NDArray[np.uint32]
Floats = NDArray[np.floating[Any]]


class Pen(NamedTuple):
    """A stroke has a `width` and a fill has a `rule`. With both, it is the stroke less the fill."""

    width: float = 0.0
    rule: int = 0
    density: float = 1.0  # device pixels for each of the path's units
    cap: float = CAPS["butt"]
    miter_limit: float = ROUNDED  # sharper corners are bevelled, so 0 bevels them all
    band: float = 0.0  # if not 0, only so much of the stroke is drawn, from its outer edge
    dashes: tuple[float, ...] = ()  # the lengths of a dash, a gap, and so on
    dash_offset: float = 0.0
    path_length: float = 0.0  # what the whole path measures for those, or 0 for its own length

    def packed(self, tint: int) -> tuple[bytes, bytes]:
        """The last two parts of a `Figure`."""
        lengths = self.dashes * (1 + len(self.dashes) % 2) if any(self.dashes) else ()
        dashing = (len(lengths) // 2, *self[-2:]) if lengths else (0, 0, 0)
        marks = array("d", accumulate(lengths, initial=0) if lengths else ())
        return INK.pack(self.width / 2, tint) + _PEN.pack(*self[1:6], *dashing), marks.tobytes()


# One or more shapes that have equal numbers of points. Each part has those of all its shapes, end
# to end: their tags and points as in `PathData`, and their pens and marks from `Pen.packed`.
Figure = tuple[bytes, bytes, bytes, bytes]


def tessellate(store: Store, figures: Sequence[Figure]) -> tuple[Quads, Indices]:
    """The quads of them all in order, and where each one's end. Raises ValueError past a limit."""
    nothing = np.zeros((0, 4), np.uint32), np.zeros(len(figures), np.intp)
    parts = [*chain.from_iterable(figures)]
    tags, points, rows, marks = (parts[first::4] for first in range(4))
    if not (any(rows) and any(tags)):
        return nothing
    table = np.frombuffer(b"".join(rows), np.float32).reshape(-1, PEN_SIZE // 4).T.copy()
    pens = _Pens(*table)
    copies, sizes = (np.fromiter(map(len, part), np.intp, len(part)) for part in (rows, tags))
    copies //= PEN_SIZE
    owners = np.arange(table.shape[1]).repeat((sizes // np.maximum(copies, 1)).repeat(copies))
    given = np.frombuffer(b"".join(points), complex), np.frombuffer(b"".join(tags), np.uint8)
    lines = flatten(*given, owners, pens.density)
    if len(lines.points) and any(marks):
        lines = dashed(lines, Dashing(np.frombuffer(b"".join(marks)), *pens[-3:]))
    lines, contours = _tidied(thinned(lines, pens.density), pens)
    if not len(lines.points):
        return nothing
    quads, owners = _quads(store, _cells(lines, _pieces(lines, contours, pens), pens), pens)
    quads[:, 3] = pens.tint.view(np.uint32)[owners]
    return quads, owners.searchsorted(copies.cumsum())


def shape_record(store: Store) -> int:
    return store.record(kinds.SHAPE, store.white, features=kinds.SHAPES)


class _Pens(NamedTuple):
    """The numbers of packed pens, with an item for each shape."""

    half_width: Floats
    tint: Floats
    rule: Floats
    density: Floats
    cap: Floats
    miter_limit: Floats
    band: Floats
    dashes: Floats
    dash_offset: Floats
    path_length: Floats


class _Contours(NamedTuple):
    firsts: Indices
    lasts: Indices
    is_closed: NDArray[np.bool_]


def _tidied(lines: Polylines, pens: _Pens) -> tuple[Polylines, _Contours]:
    """With fills closed, and with no line of no length but for those that are dots."""
    firsts, lasts = lines.contours()
    is_closed, shapes = lines.tags[lasts] == CLOSE, lines.owners[firsts]
    if len(open_fills := ((pens.rule[shapes] > 0) & ~is_closed).nonzero()[0]):
        at = lasts[open_fills] + 1
        lines = lines.pick(np.insert(np.arange(len(lines.tags)), at, firsts[open_fills]))
        lines.tags[at + np.arange(len(at))] = CLOSE
        (firsts, lasts), is_closed[open_fills] = lines.contours(), True
    is_kept = np.ones(len(lines.points), bool)
    np.not_equal(lines.points[1:], lines.points[:-1], out=is_kept[1:])
    is_kept[firsts] = lasts > firsts
    if is_kept.all():
        return lines, _Contours(firsts, lasts, is_closed)
    is_point = np.add.reduceat(is_kept, firsts, dtype=np.intp) < 2
    is_dot = is_point & (lasts > firsts) & (pens.cap[shapes] != CAPS["butt"])
    is_kept[firsts], is_kept[firsts[is_dot] + 1] = is_dot | ~is_point, True
    is_closed, lines = (is_closed & ~is_dot)[is_kept[firsts]], lines.pick(is_kept.nonzero()[0])
    return lines, _Contours(*lines.contours(), is_closed)


def _pieces(lines: Polylines, contours: _Contours, pens: _Pens) -> NDArray[np.float32]:
    """A slot for each point, with the piece that ends there. That of a move is `UNUSED`."""
    (points, tags, owners), (firsts, lasts, is_closed) = lines, contours
    spans = np.zeros(len(points) + 1, np.complex64)
    np.subtract(points[1:], points[:-1], out=spans[1:-1])
    pairs = np.empty((len(points), 4), np.complex64)
    pairs[1:, 0], pairs[:, 1], pairs[:, 2] = points[:-1], points, spans[1:]
    pairs[:, 3] = complex(JOINED, ROUNDED)
    pairs[firsts, 0], pairs[lasts, 2] = points[firsts], spans[firsts + 1] * is_closed
    slots = pairs.view(np.float32)
    if pens.miter_limit.max() >= 0:
        corners = (tags != SMOOTH).nonzero()[0]
        limits = pens.miter_limit[owners[corners]]
        bevel = abs(np.sign(spans[corners]) + np.sign(pairs[corners, 2])) / 2
        miter = 1 / np.maximum(bevel, 1e-6)
        slots[corners, 7] = np.where(limits < 0, ROUNDED, np.where(miter <= limits, miter, bevel))
    slots[firsts, 6:] = UNUSED
    firsts, lasts = firsts[~is_closed], lasts[~is_closed]
    slots[firsts + 1, 6] = slots[lasts, 7] = pens.cap[owners[firsts]]
    return slots


class _ShapeCells(NamedTuple):
    slots: NDArray[np.float32]  # of them all; the first of each is yet to be filled in
    firsts: Indices
    edges: Floats  # (4, cells)
    owners: Indices
    strips: Indices


def _cells(lines: Polylines, slots: NDArray[np.float32], pens: _Pens) -> _ShapeCells:
    firsts = run_starts(lines.owners)
    shapes, x, y = lines.owners[firsts], lines.points.real.copy(), lines.points.imag.copy()
    reaches = np.maximum(np.maximum(pens.miter_limit, pens.cap * 1.42), 1) * pens.half_width
    reach, density = (reaches + _MARGIN / pens.density)[shapes], pens.density[shapes]
    edges = np.array([f.reduceat(axis, firsts) for f in (np.fmin, np.fmax) for axis in (x, y)])
    edges[:2] -= reach
    edges[2:] += reach
    # Powers of two, so that a shape that moves seldom changes its number of quads.
    longest = np.maximum(*(edges[2:] - edges[:2])) * density
    strips = 1 << _STRIP_LENGTHS.searchsorted(longest)
    whole = _ShapeCells(slots, firsts, edges, shapes, strips)
    if (ends_of(firsts, len(slots)) - firsts).max() <= _SIMPLE:
        return whole
    return _gridded(whole, reach, density, pens.rule[shapes] > 0)


def _gridded(
    whole: _ShapeCells, reach: Floats, density: Floats, is_filled: NDArray[np.bool_]
) -> _ShapeCells:
    """Cuts the cells that have many pieces. Arrays of two rows are across and down."""
    pieces = whole.slots
    counts = ends_of(whole.firsts, len(pieces)) - whole.firsts
    corner, size = whole.edges[:2], whole.edges[2:] - whole.edges[:2]
    points = pieces[:, :4].T.copy()
    spans = points[2:] - points[:2]
    lengths = np.add.reduceat(abs(spans), whole.firsts, 1)
    side = np.maximum(np.minimum(4 * lengths / counts, _LARGEST_CELL / density), 4 * reach)
    grid = np.ceil(size / side).clip(1, _MOST_CELLS).astype(np.intp)
    grid[:, counts <= _SIMPLE] = 1
    # A fill counts all the edges above a pixel, and a chart's line crosses each column once.
    grid[1, is_filled | (lengths[0] < 1.5 * size[0])] = 1
    side, areas = (size / grid).astype(np.float32), grid[0] * grid[1]
    bases, shape = areas.cumsum() - areas, np.arange(len(counts)).repeat(counts)

    # In cells from here on. A long piece is taken in steps, or it would claim all in its box.
    per_cell = (1 / side).repeat(counts, 1)
    starts, spans = (points[:2] - corner.repeat(counts, 1)) * per_cell, spans * per_cell
    steps = np.ceil(abs(spans).max(0)).clip(1)
    spans, steps = spans / steps, steps.astype(np.intp) * (pieces[:, 6] != UNUSED)
    piece, spans = np.arange(len(pieces)).repeat(steps), spans.repeat(steps, 1)
    middles = starts.repeat(steps, 1) + spans * (counting(steps).astype("f4") + 0.5)
    shape = shape[piece]
    around, last = abs(spans) / 2 + (reach / side).take(shape, 1), (grid - 1).take(shape, 1)
    low = np.minimum((middles - around).astype(np.intp), last)
    across, down = np.minimum((middles + around).astype(np.intp), last) - low + 1
    rows = last[1] + 1
    keys = (bases[shape] + low[0] * rows + low[1]) * len(pieces) + piece
    found = [
        keys[chosen] + (column * rows[chosen] + row) * len(pieces)
        for column in range(across.max())
        for row in range(down.max())
        for chosen in [((across > column) & (down > row)).nonzero()[0]]
    ]
    keys = np.sort(np.concatenate(found))
    numbers, members = np.divmod(keys[run_starts(keys)], len(pieces))

    firsts = run_starts(numbers)
    shape = bases.searchsorted(numbers[firsts], "right") - 1
    place = np.array(np.divmod(numbers[firsts] - bases[shape], grid[1, shape]))
    corner, side = corner.take(shape, 1), side.take(shape, 1)
    edges = np.concatenate((corner + place * side, corner + (place + 1) * side))
    crowds = ends_of(firsts, len(members)) - firsts
    pixels = (side * density[shape]).clip(max=2048).prod(0) * (counts[shape] > _SIMPLE)
    if crowds.max() > MOST_IN_CELL or np.bincount(shape, crowds * pixels).max() > MOST_WORK:
        raise ValueError(
            "the path is too dense: the lines near each of its pixels come to over the limit of "
            f"{MOST_WORK:,} in all, or {MOST_IN_CELL:,} in one place"
        )
    strips = np.where(areas > 1, 1, whole.strips)[shape]
    slots = pieces.take(np.insert(members, firsts, 0), 0)
    return _ShapeCells(slots, firsts + np.arange(len(firsts)), edges, whole.owners[shape], strips)


def _quads(store: Store, cells: _ShapeCells, pens: _Pens) -> tuple[Quads, Indices]:
    """Stores the cells. Returns their quads, and the shape that each is of."""
    slots, heads, edges, owners, strips = cells
    counts = ends_of(heads, len(slots)) - heads - 1
    look = np.array((pens.half_width, pens.band, pens.rule, _MARGIN / pens.density))
    slots[heads] = np.concatenate((edges, look.take(owners, 1))).T
    quads = np.empty((strips.sum(), 4), np.uint32)
    numbers = quads.view(np.float32)
    numbers[:, 0] = (heads + store.geometry.add(slots)).repeat(strips)
    numbers[:, 1] = (256 * counts + 16 * (strips - 1)).repeat(strips) + counting(strips)
    quads[:, 2] = shape_record(store)
    return quads, owners.repeat(strips)
