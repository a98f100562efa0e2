"""Framebuffers that a game draws into, for a scene to show."""

import ctypes
from typing import Any

from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene.atlas import Canvas


class Canvases:
    """The targets of one drawing's canvases."""

    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self.targets: dict[Any, RenderTexture] = {}  # by canvas
        self.paints: dict[Canvas, int] = {}  # how often each has been painted
        self._versions: dict[Canvas, int] = {}

    def paint(self, canvases: list[Canvas]) -> bool:
        """Have the game fill those that need it. Returns whether any is live."""
        if not (canvases or self.targets):
            return False
        for gone in self.targets.keys() - canvases:
            self.targets.pop(gone).close()
            del self._versions[gone], self.paints[gone]
        shown = [canvas for canvas in canvases if canvas.is_shown()]
        for canvas in shown:
            target = self.targets.get(canvas)
            if target is None:
                target = self.targets[canvas] = RenderTexture(self._gl, self._state, has_depth=True)
            is_stale = self._versions.get(canvas) != canvas.version or target.size != canvas.size
            if canvas.is_live or is_stale:
                self._versions[canvas] = canvas.version
                self.paints[canvas] = self.paints.get(canvas, 0) + 1
                self._paint(canvas, target)
        return any(canvas.is_live for canvas in shown)

    def _paint(self, canvas: Canvas, target: RenderTexture) -> None:
        """The game gets the state that it left, but for the target, since it may keep a copy."""
        gl, state = self._gl, self._state
        drawing_to = gl.integer(g.DRAW_FRAMEBUFFER_BINDING)
        reading_from = gl.integer(g.READ_FRAMEBUFFER_BINDING)
        viewport = gl.viewport()
        scissored = gl.IsEnabled(g.SCISSOR_TEST)
        try:
            state.prepare()
            state.set("depth mask", (1,))
            target.resize(*canvas.size)
            target.bind()
            gl.ClearBufferfv(g.COLOR, 0, g.floats(0, 0, 0, 0))
            gl.ClearBufferfi(g.DEPTH_STENCIL, 0, ctypes.c_float(1), 0)
            state.restore()
            gl.BindFramebuffer(g.FRAMEBUFFER, target.framebuffer)
            gl.Viewport(0, 0, *canvas.size)
            gl.Disable(g.SCISSOR_TEST)
            canvas.paint(target.framebuffer)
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
