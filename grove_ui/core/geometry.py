"""Where a widget is in the window, worked out on demand from the scene's local values."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from grove_ui.scene import resolve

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


def _logical(edges: tuple[float, ...], scale: float) -> Rect:
    left, top, right, bottom = edges
    return Rect(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)


def rect(widget: Widget) -> Rect:
    if not _has_box(widget):
        return NOWHERE
    scene = widget.tree.scene
    return _logical(resolve.laid_out_edges(scene, widget.scene_index), scene.scale)


def bounds(widget: Widget) -> Rect:
    if not _has_box(widget):
        return NOWHERE
    scene = widget.tree.scene
    return _logical(resolve.around(resolve.land(scene, widget.scene_index)), scene.scale)
