"""From the window to a widget's own coordinates."""

from __future__ import annotations

from grove_ui.core.tree import Element
from grove_ui.scene import resolve


def local_point(element: Element, x: float, y: float) -> tuple[float, float]:
    """A point in the window, measured from the top left of the widget's border box."""
    return resolve.own_point(element.tree.scene, element.scene_index, x, y)
