"""Our objects in one OpenGL context, which is our own or a host's."""

import ctypes
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.buffers import QuadIndices
from grove_ui.render.egl import INSTALL_ADVICE, DriverError
from grove_ui.render.gl_state import FIRST_PAGE_UNIT, State
from grove_ui.render.programs import Programs, set_source
from grove_ui.render.textures import Textures
from grove_ui.scene.atlas import Patch, Pixels
from grove_ui.scene.store import Store

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_SLOTS = 32
PYGAME_ADVICE = "To draw on a pygame Surface, use grove_ui.hosts.pygame.Host(ui).render()."
_SOFTWARE_RENDERERS = (b"llvmpipe", b"softpipe", b"swiftshader", b"software", b"basic render")
_BACKENDS: dict[int, "Backend"] = {}  # by context


class GlObjects(Protocol):
    def close(self) -> None: ...


P = TypeVar("P", bound=GlObjects)


class GlOwner:
    """Owns GL objects, which are deleted in their context after the last reference to it goes."""

    def __init__(self, backend: "Backend") -> None:
        self.backend = backend
        self._parts: list[GlObjects] = []

    def keep(self, part: P) -> P:
        self.backend.parts.add(part)
        self._parts.append(part)
        return part

    def __del__(self) -> None:  # any context may be current, on any thread
        self.backend.abandoned += self._parts


Owner = TypeVar("Owner", bound=GlOwner)


class PerContext(Generic[Owner]):
    """Keeps a `GlOwner` for the current context, and makes another when the context changes."""

    def __init__(self, make: Callable[["Backend"], Owner]) -> None:
        self._make = make
        self.owner: Owner | None = None

    def get(self) -> Owner:
        owner = self.owner
        if owner is None or not owner.backend.is_current():
            owner = self.owner = self._make(Backend.current())
        if owner.backend.abandoned:
            owner.backend.delete_abandoned()
        return owner

    def close(self) -> None:
        """Free the GL objects, at once if their context is current."""
        if self.owner is not None:
            backend, self.owner = self.owner.backend, None
            backend.release_unused()


class StoreCopy(GlOwner):
    """Is shared by all the drawings of one store."""

    def __init__(self, backend: "Backend", store: Store) -> None:
        super().__init__(backend)
        self._store = store  # so that its id is not given to another
        self.textures = self.keep(Textures(backend.gl, backend.state))


class Backend:
    """All our objects in one context, shared by whatever is drawn there.

    Make one yourself only for a context that you own: then no state is saved or restored. In any
    other context, `current` makes one on demand.
    """

    def __init__(self, owned: bool = False, driver: g.Driver | None = None) -> None:
        self._driver = driver or g.platform_driver()
        self._context = self._driver.current_context() or 0
        if not self._context:
            raise DriverError(
                "No OpenGL context is current on this thread. Open your window with an OpenGL 3.3 "
                "context before drawing, or use App, which can also run headless. " + PYGAME_ADVICE
            )
        self.gl = gl = g.Functions(self._driver)
        version = gl.version.removeprefix("OpenGL ")
        if not (version.startswith("ES 3") if gl.is_es else version >= "3.3"):
            asking = "Ask for a 3.3 core or an ES 3.0 context when you open the window."
            raise DriverError(f"This context has OpenGL {version}. {asking} {INSTALL_ADVICE}")
        if not (owned or gl.has_debug_output):  # in our own, a program may switch that on later
            self.gl = gl = g.Functions(self._driver, is_quiet=True)
        self._clear = gl.bind("ClearBufferfv", may_wait=True)  # for the display, as a frame begins
        self.owned = owned
        self.state = State(gl, in_host=not owned)
        units = gl.integer(g.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - FIRST_PAGE_UNIT
        for_pages = gl.integer(g.MAX_TEXTURE_IMAGE_UNITS) - 1  # shapes read their geometry too
        self.slots = min(MOST_SLOTS, units, for_pages)
        renderer = gl.GetString(g.RENDERER).lower()
        self.is_software = any(name in renderer for name in _SOFTWARE_RENDERERS)
        self.parts: set[GlObjects] = set()
        self.abandoned: list[GlObjects] = []
        self.programs = Programs(gl, self.state)
        self._copies: WeakValueDictionary[int, StoreCopy] = WeakValueDictionary()
        self.indices = QuadIndices(gl, self.state)
        # A new context can have a destroyed one's address, but will not hold this text.
        self._token = b"//" + os.urandom(8).hex().encode()
        self._token_shader = gl.CreateShader(g.VERTEX_SHADER)
        set_source(gl, self._token_shader, self._token)
        self._token_read = ctypes.create_string_buffer(len(self._token) + 1)
        self.closed = False
        if previous := _BACKENDS.get(self._context):
            previous.closed = True
        _BACKENDS[self._context] = self

    @staticmethod
    def current() -> "Backend":
        for backend in reversed(_BACKENDS.values()):
            if backend.is_current():
                return backend
        backend = Backend()
        if shows_pygame_surface() and not backend.gl.integer(g.DRAW_FRAMEBUFFER_BINDING):
            message = (
                f"pygame's window was opened without OPENGL, so it hides this. {PYGAME_ADVICE}"
            )
            warnings.warn(message, stacklevel=2)
        return backend

    def is_current(self) -> bool:
        if self.closed or self._driver.current_context() != self._context:
            return False
        if self.owned:
            return True
        if not self.gl.IsShader(self._token_shader):
            return False
        self.gl.GetShaderSource(self._token_shader, len(self._token_read), None, self._token_read)
        return self._token_read.value == self._token and self.indices.is_in_current_context()

    def forget_state(self) -> None:
        """Call after other code may have changed the state of a context that you own."""
        self.state.forget()

    def clear(self, color: Sequence[float]) -> None:
        """Fill the bound framebuffer with a straight RGBA colour."""
        try:
            self.state.prepare()
            self._clear(g.COLOR, 0, _premultiplied(*color))
            if self.is_software:
                self.gl.Flush()  # its other threads then clear while this one goes on
        finally:
            self.state.restore()

    def fill(self, color: Sequence[float], patch: Patch | None = None, height: int = 0) -> None:
        """`clear`, in the middle of a draw. See `State.scissor` for the rest."""
        self.state.scissor(patch, height)
        self.gl.ClearBufferfv(g.COLOR, 0, _premultiplied(*color))

    def copy_of(self, store: Store) -> StoreCopy:
        return self._copies.get(id(store)) or self._copies.setdefault(
            id(store), StoreCopy(self, store)
        )

    def read_pixels(self, width: int, height: int, is_opaque: bool = False) -> "Image":
        """The bottom left of the framebuffer that is bound for reading, with straight alpha."""
        from PIL import Image

        try:
            self.state.prepare()
            pixels = self.read(0, 0, width, height)
        finally:
            self.state.restore()
        if is_opaque:  # a window shows its colours whatever their alpha
            pixels[..., 3] = 255
        return Image.frombytes("RGBA", (width, height), pixels.tobytes(), "raw", "RGBa", 0, -1)

    def read(self, x: int, y: int, width: int, height: int) -> Pixels:
        """As OpenGL has them: from the bottom left, lowest row first."""
        return self.read_all([(x, y, width, height)]).reshape(height, width, 4)

    def read_all(self, areas: Sequence[tuple[int, int, int, int]]) -> Pixels:
        """The pixels of several such rectangles, end to end."""
        pixels = np.empty((sum(width * height for _, _, width, height in areas), 4), np.uint8)
        self.state.pixel_layout(unpack=False)
        address = pixels.ctypes.data
        for area in areas:
            self.gl.ReadPixels(*area, g.RGBA, g.UNSIGNED_BYTE, address)
            address += 4 * area[2] * area[3]
        return pixels

    def delete_abandoned(self) -> None:
        while self.abandoned:
            part = self.abandoned.pop()
            self.parts.discard(part)
            part.close()

    def release_unused(self) -> None:
        """Delete what is no longer drawn, and leave a host's context altogether if that is all."""
        if self.is_current():
            self.delete_abandoned()
            if not (self.parts or self.owned):
                self.close()

    def close(self) -> None:
        """Delete every object. If the context is not current they last until it is destroyed."""
        if self.is_current():
            if self.owned:
                self.state.set("program", (0,))  # one in use would outlive its deletion
            for part in (*self.parts, self.programs, self.indices):
                part.close()
            self.gl.DeleteShader(self._token_shader)
        self.parts.clear()
        self.closed = True
        if _BACKENDS.get(self._context) is self:
            del _BACKENDS[self._context]


@lru_cache(8)
def _premultiplied(red: float, green: float, blue: float, alpha: float) -> object:
    return g.floats(red * alpha, green * alpha, blue * alpha, alpha)


def shows_pygame_surface() -> bool:
    """SDL may show a Surface through a context of its own, which looks like the game's to us."""
    pygame = sys.modules.get("pygame")
    if not (pygame and pygame.display.get_surface()):
        return False
    try:
        pygame.display.update([])
    except pygame.error:  # only an OpenGL display refuses that
        return False
    return True
