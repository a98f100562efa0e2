"""From the window to a widget's own coordinates."""

from __future__ import annotations

from cmath import isfinite
from typing import TYPE_CHECKING

from grove_ui.scene import resolve

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


def local_point(widget: Widget, x: float, y: float) -> tuple[float, float]:
    """A point in the window, measured from the top left of the widget's border box."""
    scene = widget.tree.scene
    landing, scale = resolve.land(scene, widget.scene_index), scene.scale
    point = resolve.untransformed(landing, complex(x * scale, y * scale))
    if not isfinite(point):
        return 0.0, 0.0
    left, top, _, _ = landing[resolve.EDGES]
    return (point.real - left) / scale, (point.imag - top) / scale
