"""A box that the game draws into with a `Renderer2D`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.core.event import emit
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.sharpening import Sharpener
from grove_ui.primitives.viewport import DrawnByProgram, ViewportElement

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.render.renderer2d import Renderer2D


class _SharedRenderer:
    """The canvases of one UI take turns with it, so that they share glyphs and textures."""

    def __init__(self, tree: Tree) -> None:
        self.users = 0
        self.renderer: Renderer2D | None = None


class CanvasElement(ViewportElement):
    def mounted(self) -> None:
        super().mounted()
        self.tree.service(_SharedRenderer).users += 1
        self.tree.service(Sharpener).follow(self)

    def unmounted(self) -> None:
        super().unmounted()
        shared = self.tree.service(_SharedRenderer)
        shared.users -= 1
        if shared.renderer and not shared.users:
            shared.renderer.close()
            shared.renderer = None

    @property
    def resolution(self) -> float:
        return self.zoom

    def paint(self, framebuffer: int, width: int, height: int) -> None:
        from grove_ui.render.renderer2d import Renderer2D  # a layout is loaded without OpenGL

        tree, shared = self.tree, self.tree.service(_SharedRenderer)
        renderer = shared.renderer = shared.renderer or Renderer2D(assets=tree.assets)
        size = tree.scene.content_size(self.scene_index)
        scale = max(width, height) / max(size)
        renderer.camera, renderer.pixelated = None, tree.pixel_art
        renderer.begin_frame((width / scale, height / scale), scale)
        emit(self, "draw", renderer=renderer, width=size[0], height=size[1])
        problem = None
        try:
            if renderer is shared.renderer:  # the handler may have removed the last canvas
                renderer.end_frame()
        except ValueError as error:  # its shapes are over a limit
            problem = str(error)
        if self.is_mounted and (problem or tree.problems.current):
            tree.problems.report(self, "paint", problem)


class CanvasWidget(DrawnByProgram, element=CanvasElement, passive=True):
    """Shows what `on_draw` draws with `event.renderer`, a `Renderer2D` in its own coordinates.

    The event comes during `ui.render()`, and also has the canvas's `width` and `height`.
    """

    type = "canvas"

    on_draw = HandlerProp("It needs drawing, with the event's `renderer`.")
