"""Brings damage to a host's framebuffer, which keeps nothing from one frame to the next.

The picture is kept in a texture, mended there, and copied. That only pays on a software renderer,
and only while little changes.
"""

from collections.abc import Sequence

from grove_ui.render import gl as g
from grove_ui.render.backend import Backend
from grove_ui.render.gl_state import FIRST_PAGE_UNIT
from grove_ui.render.redrawing import COPIED_PIXEL, Redrawer
from grove_ui.render.render_texture import RenderTexture
from grove_ui.render.scene_painter import ScenePainter
from grove_ui.render.targets import HostFramebuffer, TextureTarget
from grove_ui.scene.scene import Nodes
from grove_ui.style.types import TRANSPARENT

_PATIENCE = 3  # frames in a row for which keeping it does not pay
_SHORTEST_REST, _LONGEST_REST = 30, 120  # frames


class KeptPicture:
    def __init__(self, backend: Backend, painter: ScenePainter) -> None:
        self._backend, self._redrawer = backend, Redrawer(painter)
        self._target = TextureTarget()
        self._losses = 0
        self._rest = 0  # frames that are still to be drawn straight into the framebuffer
        self._next_rest = _SHORTEST_REST
        self._is_used, self._was_still = True, False

    def is_worth_using(self, is_still: bool) -> bool:
        """Ask once in each frame."""
        # Blended from a texture, a colour can round the other way. So the frame after a change is
        # drawn as that was, if it is the same picture.
        if not is_still:
            self._is_used, self._rest = not self._rest, max(0, self._rest - 1)
        elif self._was_still:
            self._is_used, self._rest = True, 0
        self._was_still = is_still
        return self._is_used

    def background_of(self, host: HostFramebuffer) -> Sequence[float] | None:
        """The colour that the picture is kept on, if it can then be copied and not blended."""
        return None if self._backend.gl.integer(g.SAMPLE_BUFFERS) else host.cleared_to

    def draw(self, host: HostFramebuffer, stale: Nodes, size: tuple[int, int]) -> None:
        gl, redrawer, copying = self._backend.gl, self._redrawer, 0.0
        background = self.background_of(host)
        self._target.background = background or TRANSPARENT
        # Between like framebuffers a copy is a hundred times as quick as between unlike ones.
        like_window = bool(background) and not (gl.is_es or gl.integer(g.DRAW_FRAMEBUFFER_BINDING))
        redrawer.draw(self._target, stale, (), like_window)
        surface = self._target.surface(*size, like_window)
        self._backend.state.set("viewport", (*host.origin, *size))
        if background:
            self._copy(surface, *host.origin)
        else:
            self._blend(surface, *host.origin)
            copying = COPIED_PIXEL * sum((r - x) * (b - y) for x, y, r, b in redrawer.painted)
        if redrawer.saving is None:
            return
        if redrawer.saving > copying:
            self._losses, self._next_rest = 0, _SHORTEST_REST
        elif (losses := self._losses + 1) < _PATIENCE:
            self._losses = losses
        else:
            self._losses, self._rest = 0, self._next_rest
            self._next_rest = min(2 * self._rest, _LONGEST_REST)

    def _copy(self, surface: RenderTexture, x: int, y: int) -> None:
        """The picture has the background in it."""
        (width, height), state = surface.size, self._backend.state
        low, high = (height, 0) if surface.like_window else (0, height)
        with state.elsewhere():
            state.set("read framebuffer", (surface.framebuffer,))
            corners = 0, low, width, high, x, y, x + width, y + height
            self._backend.gl.BlitFramebuffer(*corners, g.COLOR_BUFFER_BIT, g.NEAREST)

    def _blend(self, surface: RenderTexture, x: int, y: int) -> None:
        backend = self._backend
        backend.state.bind_texture(FIRST_PAGE_UNIT, surface.texture)
        backend.programs.use_copy(x, y)
        backend.indices.bind(1)
        for left, top, right, bottom in self._redrawer.painted:
            backend.state.scissor((left + x, top, right + x, bottom), surface.size[1] + y)
            backend.gl.DrawArrays(g.TRIANGLES, 0, 3)
