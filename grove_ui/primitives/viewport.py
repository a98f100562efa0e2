"""A box that the game draws into with OpenGL."""

from typing import cast

from grove_ui.core.event import emit
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.tree import Element
from grove_ui.core.widget import TypedWidget, element_of
from grove_ui.primitives.image_element import RIGID, UNTINTED, pixel_size
from grove_ui.scene import boxes, images
from grove_ui.scene.atlas import Canvas
from grove_ui.scene.scene import QUAD
from grove_ui.style.kinds import BOOLEAN, number

_LARGEST = 4096  # pixels along a side


class ViewportElement(Element):
    layout_defaults = RIGID

    def mounted(self) -> None:
        self._canvas = Canvas(
            self._paint_canvas, lambda: self.is_shown and min(pixel_size(self)) > 0
        )
        self._canvas.is_live = self.props.get("live", True)
        self.tree.scene.canvases.append(self._canvas)
        self.layout_node.watch = True
        super().mounted()

    def unmounted(self) -> None:
        super().unmounted()
        self.tree.scene.canvases.remove(self._canvas)
        self._canvas.close()

    def changed(self, name: str) -> None:
        if name in ("live", "resolution"):
            self._canvas.is_live = self.props.get("live", True)
            self.request_paint()
            self.redraw()
        super().changed(name)

    def resized(self) -> None:
        self.request_paint()
        super().resized()

    def restyled(self) -> None:
        self.request_paint()

    def redraw(self) -> None:
        if self.is_mounted:
            self._canvas.version += 1
            self.tree.scene.touch()

    @property
    def resolution(self) -> float:
        return float(self.props.get("resolution", 1))

    def content_quads(self) -> bytes:
        width, height = (side * self.resolution for side in pixel_size(self))
        shrink = min(1.0, _LARGEST / max(width, height, 1))
        self._canvas.size = max(1, round(width * shrink)), max(1, round(height * shrink))
        look = images.Fitted("fill", boxes.sampling_of(self.computed))
        record = images.record(self.tree.scene.store, self._canvas, None, look)
        return QUAD.pack(0, 0, record, UNTINTED)

    def _paint_canvas(self, framebuffer: int) -> None:
        self.paint(framebuffer, *self._canvas.size)

    def paint(self, framebuffer: int, width: int, height: int) -> None:
        emit(self, "render", framebuffer=framebuffer, width=width, height=height)


class DrawnByProgram(TypedWidget, element=ViewportElement, passive=True):
    """What a `viewport` and a `canvas` have in common."""

    takes_children = True
    aria_role = "image"

    live = Prop(BOOLEAN, True, "False draws it only when resized and after `redraw()`.")

    def redraw(self) -> None:
        """Have it drawn again in the next frame."""
        cast(ViewportElement, element_of(self)).redraw()


class Viewport(DrawnByProgram, passive=True):
    """Shows what the game draws in `on_render`, into a framebuffer with depth and stencil.

    The event comes during `ui.render()`, with the framebuffer bound and cleared. It has
    `framebuffer` (the OpenGL name), `width` and `height`.
    """

    type = "viewport"

    resolution = Prop(number(0.05, 4), 1, "Its pixels for each of the screen's; 2 smooths edges.")
    on_render = HandlerProp("It needs drawing, into the framebuffer that is bound.")
