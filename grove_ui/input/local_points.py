"""From the window to a widget's own coordinates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.scene import resolve

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


def local_point(widget: Widget, x: float, y: float) -> tuple[float, float]:
    """A point in the window, measured from the top left of the widget's border box."""
    return resolve.own_point(widget.tree.scene, widget.scene_index, x, y)
