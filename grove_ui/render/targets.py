"""Where a scene can be drawn: the host's framebuffer, a texture or memory."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.backend import Backend, GlOwner, PerContext
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene.atlas import HostTexture, Patch, Pixels
from grove_ui.style.kinds import to_color
from grove_ui.style.types import TRANSPARENT


class HostFramebuffer(NamedTuple):
    """Whichever is bound. It gets the whole picture each time, over what it holds."""

    origin: tuple[int, int] = (0, 0)  # in device pixels from its bottom left
    cleared_to: Sequence[float] | None = None  # straight RGBA, if that is all that it holds

    def overwritten(self, width: int, height: int) -> AbstractContextManager["HostFramebuffer"]:
        return nullcontext(self)


class Frame(NamedTuple):
    """The part of the bound framebuffer that is being drawn into."""

    origin: tuple[int, int]  # from its bottom left
    size: tuple[int, int]
    is_top_first: bool = False


class _HeldTexture(GlOwner):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.surface = self.keep(RenderTexture(backend.gl, backend.state))

    @cached_property
    def spare(self) -> RenderTexture:
        return self.keep(RenderTexture(self.backend.gl, self.backend.state))


class TextureTarget:
    """Keeps a picture in a texture of the scene's size, and is drawn only where that has changed.

    After a draw, `texture` has the picture, over the colour `background`.
    """

    def __init__(self, background: Any = TRANSPARENT) -> None:
        self.background: Sequence[float] = to_color(background)
        self.texture: HostTexture | None = None
        self.holds: object = None  # a mark left by whoever last drew here
        self._per_context = PerContext(_HeldTexture)

    def surface(self, width: int, height: int, like_window: bool = False) -> RenderTexture:
        """In the current context. At a new size, or in a new context, it holds nothing."""
        owner = self._per_context.owner
        surface = self._per_context.get().surface
        form = (width, height), like_window
        if owner is not self._per_context.owner or (surface.size, surface.like_window) != form:
            self.holds = None
            surface.resize(width, height, like_window)
            self.texture = HostTexture(
                surface.texture, surface.size, alpha="premultiplied", bottom_up=True
            )
        return surface

    def shift(self, area: Patch, x: int, y: int) -> None:
        """Fill a part of the picture from so far left of it and above. It binds framebuffers."""
        held, (left, top, right, bottom) = self._per_context.get(), area
        surface, spare, size = held.surface, held.spare, (right - left, bottom - top)
        if not surface.like_window:
            top, y = surface.size[1] - bottom, -y
        spare.resize(*surface.size, surface.like_window)  # a copy onto itself is not defined
        spare.copy_from(surface, (left - x, top - y), (left, top), size)
        surface.copy_from(spare, (left, top), (left, top), size)

    def finish(self, backend: Backend, changed: Sequence[Patch]) -> None:
        """Called with its surface bound, once these rectangles have been drawn."""

    @contextmanager
    def overwritten(self, width: int, height: int) -> Iterator[HostFramebuffer]:
        """Have it cleared and bound for a while, to draw several scenes into."""
        backend, size = Backend.current(), (max(1, width), max(1, height))
        try:
            with backend.state.elsewhere():
                surface, self.holds = self.surface(*size), None
                backend.state.restore()
                backend.gl.BindFramebuffer(g.FRAMEBUFFER, surface.framebuffer)
                backend.state.forget()
                backend.clear(self.background)
                yield HostFramebuffer((0, 0), self.background)
                self.finish(backend, [(0, 0, *size)])
        finally:
            backend.state.restore()

    def close(self) -> None:
        """Free the texture, at once if its context is current."""
        self.texture = self.holds = None
        self._per_context.close()


class MemoryTarget(TextureTarget):
    """Keeps a picture in `pixels`: (height, width, 4) premultiplied RGBA, top row first.

    Only the rectangles that have changed are read back. At a new size it is a new array.
    """

    def __init__(self, background: Any = TRANSPARENT) -> None:
        super().__init__(background)
        self.pixels: Pixels = np.zeros((0, 0, 4), np.uint8)

    def finish(self, backend: Backend, changed: Sequence[Patch]) -> None:
        assert self.texture is not None
        width, height = self.texture.size
        if self.pixels.shape[:2] != (height, width):
            self.pixels = np.zeros((height, width, 4), np.uint8)
        for left, top, right, bottom in changed:
            rows = backend.read(left, height - bottom, right - left, bottom - top)
            self.pixels[top:bottom, left:right] = rows[::-1]


Target = HostFramebuffer | TextureTarget
