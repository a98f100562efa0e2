"""A box that the game draws into with OpenGL."""

from collections.abc import Mapping
from typing import Any, ClassVar

from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.primitives.image import UNTINTED, pixel_size
from grove_ui.scene import boxes, images
from grove_ui.scene.atlas import Canvas
from grove_ui.scene.scene import QUAD
from grove_ui.style.kinds import BOOLEAN, number

_LARGEST = 4096  # pixels along a side


class Viewport(Widget):
    """Shows what the game draws in `on_render`, into a framebuffer with depth and stencil.

    The event comes during `ui.render()`, with the framebuffer bound and cleared. It has
    `framebuffer` (the OpenGL name), `width` and `height`.
    """

    events = ("render",)
    takes_children = True
    watches_size = True
    aria_role = "image"
    layout_defaults: ClassVar[Mapping[str, Any]] = {"flex_shrink": 0.0}

    live = Prop(BOOLEAN, True, "False draws it only when resized and after `redraw()`.")
    resolution = Prop(number(0.05, 4), 1, "Its pixels for each of the screen's; 2 smooths edges.")

    def mounted(self) -> None:
        self._canvas = Canvas(self._paint, lambda: self.is_shown and min(pixel_size(self)) > 0)
        self._canvas.is_live = self.live
        self.tree.scene.canvases.append(self._canvas)

    def unmounted(self) -> None:
        self.tree.scene.canvases.remove(self._canvas)

    def changed(self, name: str) -> None:
        if name in ("live", "resolution"):
            self._canvas.is_live = self.live
            self.request_paint()
            self.redraw()

    def resized(self) -> None:
        self.request_paint()

    restyled = resized

    def redraw(self) -> None:
        """Have `on_render` called in the next frame."""
        if self.is_mounted:
            self._canvas.version += 1
            self.tree.scene.touch()

    def content_quads(self) -> bytes:
        width, height = (side * self.resolution for side in pixel_size(self))
        shrink = min(1.0, _LARGEST / max(width, height, 1))
        self._canvas.size = max(1, round(width * shrink)), max(1, round(height * shrink))
        look = images.Fitted("fill", boxes.sampling_of(self.computed))
        record = images.record(self.tree.scene.store, self._canvas, None, look)
        return QUAD.pack(0, 0, record, UNTINTED)

    def _paint(self, framebuffer: int) -> None:
        width, height = self._canvas.size
        self.emit("render", framebuffer=framebuffer, width=width, height=height)
