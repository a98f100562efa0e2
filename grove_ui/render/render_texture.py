"""A texture with a framebuffer to draw into it, and with depth and stencil if asked."""

from grove_ui.render import gl as g
from grove_ui.render.egl import DriverError
from grove_ui.render.gl_state import FIRST_PAGE_UNIT, State

Pair = tuple[int, int]


class RenderTexture:
    def __init__(
        self, gl: g.Functions, state: State, has_depth: bool = False, has_alpha: bool = True
    ) -> None:
        self._gl, self._state = gl, state
        self.framebuffer, self.texture = gl.create("Framebuffers"), gl.create("Textures")
        self._depth = gl.create("Renderbuffers") if has_depth else 0
        self._format = (g.RGBA8, g.RGBA) if has_alpha else (g.RGB8, g.RGB)
        self.size = (0, 0)
        self.like_window = False  # top row first and BGRA, as Mesa keeps a window's pixels

    def bind(self) -> None:
        """Draw and read here from now on."""
        state = self._state
        state.set("draw framebuffer", (self.framebuffer,))
        state.set("read framebuffer", (self.framebuffer,))
        state.set("viewport", (0, 0, *self.size))

    def resize(self, width: int, height: int, like_window: bool = False) -> None:
        """At a new size, what it held is lost."""
        if ((width, height), like_window) == (self.size, self.like_window):
            return
        gl, state = self._gl, self._state
        largest = gl.integer(g.MAX_TEXTURE_SIZE)
        if max(width, height) > largest:
            raise DriverError(f"{width}x{height} pixels is over the driver's limit of {largest}.")
        state.edit_texture(FIRST_PAGE_UNIT, self.texture)
        state.pixel_layout(unpack=True)
        inner, outer = (g.RGBA, g.BGRA) if like_window else self._format
        gl.TexImage2D(g.TEXTURE_2D, 0, inner, width, height, 0, outer, g.UNSIGNED_BYTE, None)
        gl.TexParameteri(g.TEXTURE_2D, g.TEXTURE_MIN_FILTER, g.LINEAR)
        with state.elsewhere():
            self.bind()
            gl.FramebufferTexture2D(
                g.FRAMEBUFFER, g.COLOR_ATTACHMENT0, g.TEXTURE_2D, self.texture, 0
            )
            if self._depth:
                state.set("renderbuffer", (self._depth,))
                gl.RenderbufferStorage(g.RENDERBUFFER, g.DEPTH24_STENCIL8, width, height)
                attachment = g.DEPTH_STENCIL_ATTACHMENT
                gl.FramebufferRenderbuffer(g.FRAMEBUFFER, attachment, g.RENDERBUFFER, self._depth)
            is_complete = gl.CheckFramebufferStatus(g.FRAMEBUFFER) == g.FRAMEBUFFER_COMPLETE
        if not is_complete:
            raise DriverError(f"The driver cannot make a framebuffer of {width}x{height} pixels.")
        self.size, self.like_window = (width, height), like_window

    def copy_from(self, other: "RenderTexture", start: Pair, destination: Pair, size: Pair) -> None:
        """Places count from the first row. Afterwards the two are bound."""
        self._state.set("draw framebuffer", (self.framebuffer,))
        self._state.set("read framebuffer", (other.framebuffer,))
        self._state.scissor(None)
        corners = [(x, y, x + size[0], y + size[1]) for x, y in (start, destination)]
        self._gl.BlitFramebuffer(*corners[0], *corners[1], g.COLOR_BUFFER_BIT, g.NEAREST)

    def close(self) -> None:
        self._gl.delete("Framebuffers", self.framebuffer)
        self._gl.delete("Textures", self.texture)
        self._gl.delete("Renderbuffers", self._depth)
        self._state.forget_objects()
