"""Where a widget is in the window, worked out on demand from the scene's local values."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from grove_ui.scene import scene as columns

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


NOWHERE = Rect(0, 0, 0, 0)


def _has_box(widget: Widget) -> bool:
    if widget._is_built:
        widget.tree.settle()
    chain = (widget, *widget.ancestors())
    return widget.is_mounted and all(link.computed.get("display") != "none" for link in chain)


def _frames(widget: Widget) -> Iterator[tuple[memoryview[float], memoryview[float]]]:
    """The box and the node row of a widget, then of each ancestor that carries it along."""
    scene, index = widget.tree.scene, widget.scene_index
    while index >= 0:
        row = scene.nodes.cells[index * columns.NODE_WIDTH : (index + 1) * columns.NODE_WIDTH]
        yield scene.boxes.cells[index * 4 : index * 4 + 4], row
        index = int(row[columns.PARENT])


def rect(widget: Widget) -> Rect:
    if not _has_box(widget):
        return NOWHERE
    x = y = 0.0
    for box, row in _frames(widget):
        x += box[0] + row[columns.OFFSET]
        y += box[1] + row[columns.OFFSET + 1]
    _, _, width, height = widget.layout_box
    scale = widget.tree.scale
    # Edges are snapped, not sizes, as the shader does: neighbours then leave no seam.
    left, top, right, bottom = (
        math.floor(edge * scale + 0.507) / scale for edge in (x, y, x + width, y + height)
    )
    return Rect(left, top, right - left, bottom - top)


def bounds(widget: Widget) -> Rect:
    if not _has_box(widget):
        return NOWHERE
    _, _, width, height = widget.layout_box
    corners = [complex(x, y) for x in (0, width) for y in (0, height)]
    for box, row in _frames(widget):
        centre = complex(box[2], box[3]) / 2
        shift = complex(
            *(
                box[axis]
                + row[columns.OFFSET + axis]
                + row[columns.TRANSLATE + axis]
                + row[columns.TRANSLATE_PERCENT + axis] * box[2 + axis]
                for axis in (0, 1)
            )
        )
        turn = cmath.rect(1, math.radians(row[columns.ROTATE]))
        across, down = row[columns.SCALE], row[columns.SCALE + 1]
        arms = (corner - centre for corner in corners)
        corners = [complex(a.real * across, a.imag * down) * turn + centre + shift for a in arms]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
