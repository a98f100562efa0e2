"""Framebuffers that a game draws into, for a scene to show."""

import ctypes

from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.target import RenderTarget
from grove_ui.scene.atlas import Canvas


class Canvases:
    """The targets of one drawing's canvases."""

    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self.targets: dict[Canvas, RenderTarget] = {}

    def paint(self, canvases: list[Canvas]) -> bool:
        """Have the game fill those that need it. Returns whether any is live."""
        for gone in self.targets.keys() - canvases:
            self.targets.pop(gone).close()
        shown = [canvas for canvas in canvases if canvas.is_shown()]
        for canvas in shown:
            target = self.targets.get(canvas)
            if target is None:
                target = self.targets[canvas] = RenderTarget(self._gl, self._state)
            if canvas.is_live or canvas.is_stale or target.size != canvas.size:
                canvas.name, canvas.framebuffer = target.texture, target.framebuffer
                canvas.is_stale = False
                self._paint(canvas, target)
        return any(canvas.is_live for canvas in shown)

    def _paint(self, canvas: Canvas, target: RenderTarget) -> None:
        """The game gets the state that it left, but for the target, since it may keep a copy."""
        gl, state = self._gl, self._state
        drawing_to = gl.integer(g.DRAW_FRAMEBUFFER_BINDING)
        reading_from = gl.integer(g.READ_FRAMEBUFFER_BINDING)
        viewport = gl.viewport()
        scissored = gl.IsEnabled(g.SCISSOR_TEST)
        try:
            state.prepare()
            state.set("depth mask", (1,))
            target.bind(*canvas.size)
            gl.ClearBufferfv(g.COLOR, 0, g.floats(0, 0, 0, 0))
            gl.ClearBufferfi(g.DEPTH_STENCIL, 0, ctypes.c_float(1), 0)
            state.restore()
            gl.BindFramebuffer(g.FRAMEBUFFER, target.framebuffer)
            gl.Viewport(0, 0, *canvas.size)
            gl.Disable(g.SCISSOR_TEST)
            canvas.paint()
        finally:
            state.restore()
            state.forget()
            gl.BindFramebuffer(g.DRAW_FRAMEBUFFER, drawing_to)
            gl.BindFramebuffer(g.READ_FRAMEBUFFER, reading_from)
            gl.Viewport(*viewport)
            (gl.Enable if scissored else gl.Disable)(g.SCISSOR_TEST)

    def close(self) -> None:
        while self.targets:
            self.targets.popitem()[1].close()
