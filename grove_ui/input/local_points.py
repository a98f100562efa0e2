"""From the window to a widget's own coordinates, undoing what the vertex shader does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grove_ui.input.traits import chain
from grove_ui.scene import scene as columns

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


def from_parent(scene: columns.Scene, index: int, x: float, y: float) -> tuple[float, float]:
    """A point in a node's parent, measured from the node's own corner. NaN if it has no area."""
    left, top, width, height = scene.boxes.cells[index * 4 : index * 4 + 4]
    cells, row = scene.nodes.cells, index * columns.NODE_WIDTH
    moved, offset, share = (
        row + columns.TRANSLATE,
        row + columns.OFFSET,
        row + columns.TRANSLATE_PERCENT,
    )
    x -= left + cells[moved] + cells[offset] + cells[share] * width
    y -= top + cells[moved + 1] + cells[offset + 1] + cells[share + 1] * height
    angle = cells[row + columns.ROTATE]
    across, down = cells[row + columns.SCALE], cells[row + columns.SCALE + 1]
    if not angle and across == 1 and down == 1:
        return x, y
    if not across or not down:
        return math.nan, math.nan
    x, y = x - width / 2, y - height / 2
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return (x * cos + y * sin) / across + width / 2, (y * cos - x * sin) / down + height / 2


def local_point(widget: Widget, x: float, y: float) -> tuple[float, float]:
    """A point in the window, measured from the top left of the widget's border box."""
    for link in reversed(chain(widget)):
        x, y = from_parent(widget.tree.scene, link.scene_index, x, y)
    return (0.0, 0.0) if math.isnan(x) else (x, y)


def in_corners(x: float, y: float, width: float, height: float, radii: Sequence[float]) -> bool:
    """Whether a point in a box is also inside its rounded corners, clockwise from the top left."""
    shorter = min(width, height)
    right, bottom = x > width / 2, y > height / 2
    radius = radii[3 - right if bottom else right]
    radius = min(shorter / 2, radius if radius >= 0 else -radius * shorter)
    across, down = radius - min(x, width - x), radius - min(y, height - y)
    return across <= 0 or down <= 0 or math.hypot(across, down) <= radius


def in_clip(scene: columns.Scene, index: int, x: float, y: float) -> bool:
    """Whether a node lets its children show at a point of its own."""
    cells, row = scene.nodes.cells, index * columns.NODE_WIDTH
    if not cells[row + columns.CLIP]:
        return True
    left, top, right, bottom = cells[row + columns.CLIP_INSET : row + columns.CLIP_INSET + 4]
    width = scene.boxes.cells[index * 4 + 2] - left - right
    height = scene.boxes.cells[index * 4 + 3] - top - bottom
    x, y = x - left, y - top
    radii = cells[row + columns.CLIP_RADII : row + columns.CLIP_RADII + 4]
    return 0 <= x < width and 0 <= y < height and in_corners(x, y, width, height, radii)
