"""A chart's line, as a few numbers for each column of pixels.

Its x is implied, so it needs no tessellation: shaders/shape.glsl looks up the columns near each
pixel. In the geometry it is a cell, as scene/tessellation.py describes them, with these changes:

- the cell: left, top, right, bottom; half the stroke's width, the baseline, minus its flags, and
  the width of a column;
- each later slot holds two columns: the y where the line enters, its extremes, where it leaves.

A quad's y is 256 * slots + its own strip.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grove_ui.scene.store import Store
from grove_ui.scene.tessellation import shape_record

MOST_COLUMNS = 16_384
WIDEST = 64  # of a stroke, since each pixel looks at all the columns within it
_TRACE, _FILLS, _STEPS = 1, 2, 4
_FAR, _ABSENT = 1e6, 1e30


def trace_quads(
    store: Store,
    columns: ArrayLike,
    box: tuple[float, float, float, float],
    stroke_width: float,
    baseline: float | None,
    steps: bool,
    tint: int,
) -> bytes:
    """Stores a trace. See `Graphics.trace`."""
    heights, (x, y, width, height) = np.asarray(columns, float), box
    if heights.ndim != 2 or len(heights) != 4 or (count := heights.shape[1]) > MOST_COLUMNS:
        raise ValueError(f"a trace is (4, up to {MOST_COLUMNS:,}) numbers, not {heights.shape}")
    if not 0 <= stroke_width <= WIDEST:
        raise ValueError(f"a trace's stroke is from 0 to {WIDEST} wide, not {stroke_width:g}")
    if not (count and width > 0 and height > 0):
        return b""
    slots = np.empty((1 + (count + 1) // 2, 8), np.float32)
    flags = _TRACE + _FILLS * (baseline is not None) + _STEPS * steps
    half_width = stroke_width / 2 if baseline is None else 0
    slots[0] = x, y, x + width, y + height, half_width, baseline or 0, -flags, width / count
    slots[-1] = _ABSENT
    table = slots.reshape(-1, 4)[2 : 2 + count]
    table.T[:] = heights.clip(-_FAR, _FAR)
    np.fmin(table, _ABSENT, out=table)  # which replaces NaN
    quads = _strips(len(slots) - 1, shape_record(store), tint).copy()
    quads[:, 0] = store.geometry.add(slots)
    return quads.tobytes()


@lru_cache(maxsize=256)
def _strips(slots: int, record: int, tint: int) -> NDArray[np.float32]:
    each = max(8, -(-2 * slots // 256))  # columns, as the shader works it out
    quads = np.empty((-(-2 * slots // each), 4), np.float32)
    quads[:, 1] = 256 * slots + np.arange(len(quads))
    quads.view(np.uint32)[:, 2:] = record, tint
    return quads
