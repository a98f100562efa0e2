"""Draws scenes in the current OpenGL context, which is our own or a host's."""

import ctypes
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from grove_ui.render import gl as g
from grove_ui.render.batches import Batch, Batches
from grove_ui.render.buffers import QuadIndices, TexelBuffer, take_parts
from grove_ui.render.canvases import Canvases
from grove_ui.render.egl import INSTALL_ADVICE, DriverError
from grove_ui.render.gl_state import SCENE_UNIT, State
from grove_ui.render.programs import Programs, ShaderProgram, set_source
from grove_ui.render.textures import Textures
from grove_ui.render.variants import LeanVariant, Variant
from grove_ui.scene import store
from grove_ui.scene.scene import Drawing

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_SLOTS = 32
_SOFTWARE_RENDERERS = (b"llvmpipe", b"softpipe", b"swiftshader", b"software", b"basic render")
_INDEX_BYTES = 6 * 4  # of a quad
_BACKENDS: dict[int, "Backend"] = {}  # by context


class DrawStats(NamedTuple):
    draw_calls: int = 0
    quads: int = 0
    uploaded_bytes: int = 0


class _Resident:
    """What one context holds of one drawing."""

    def __init__(self, backend: "Backend") -> None:
        self.backend = backend
        self.buffer = TexelBuffer(backend.gl, backend.state, SCENE_UNIT, g.RGBA32UI)
        self.plan = Batches(backend.slots)
        self.variant = (LeanVariant if backend.is_software else Variant)(backend.slots)
        self.canvases = Canvases(backend.gl, backend.state)
        backend.parts.update((self.buffer, self.canvases))

    def __del__(self) -> None:  # any context may be current, on any thread
        self.backend.abandoned += self.buffer, self.canvases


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
                "context before drawing, or use App, which can also run headless."
            )
        self.gl = gl = g.Functions(self._driver)
        version = (gl.GetString(g.VERSION) or b"0").decode()
        if not "3.3" <= version < ":":  # OpenGL ES begins with its name
            asking = "Ask for a 3.3 core context when you open the window."
            raise DriverError(f"This context has OpenGL {version}. {asking} {INSTALL_ADVICE}")
        self.owned = owned
        self.state = State(gl, in_host=not owned)
        self.slots = min(MOST_SLOTS, gl.integer(g.MAX_TEXTURE_IMAGE_UNITS))
        renderer = gl.GetString(g.RENDERER).lower()
        self.is_software = any(name in renderer for name in _SOFTWARE_RENDERERS)
        self.parts: set[TexelBuffer | Canvases] = set()
        self.abandoned: list[TexelBuffer | Canvases] = []
        self._programs = Programs(gl, self.state)
        self._textures = Textures(gl, self.state)
        self._indices = QuadIndices(gl, self.state)
        self._clear_color: tuple[Sequence[float], object] = ((), None)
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
        return Backend()

    def is_current(self) -> bool:
        if self.closed or self._driver.current_context() != self._context:
            return False
        if self.owned:
            return True
        if not self.gl.IsShader(self._token_shader):
            return False
        self.gl.GetShaderSource(self._token_shader, len(self._token_read), None, self._token_read)
        return self._token_read.value == self._token

    def forget_state(self) -> None:
        """Call after other code may have changed the state of a context that you own."""
        self.state.forget()

    def clear(self, color: Sequence[float]) -> None:
        """Fill the bound framebuffer with a straight RGBA colour."""
        if color != self._clear_color[0]:
            red, green, blue, alpha = color
            self._clear_color = color, g.floats(red * alpha, green * alpha, blue * alpha, alpha)
        try:
            self.state.prepare()
            self.gl.ClearBufferfv(g.COLOR, 0, self._clear_color[1])
            if self.is_software:
                self.gl.Flush()  # its other threads then clear while this one goes on
        finally:
            self.state.restore()

    def draw(self, drawing: Drawing, origin: tuple[int, int] = (0, 0)) -> DrawStats:
        """Draw into the bound framebuffer, `origin` device pixels from its bottom left."""
        try:
            return self._draw(drawing, origin)
        except BaseException:
            drawing.resident = None  # its changes were taken, and may not have arrived
            raise
        finally:
            self.state.restore()

    def _draw(self, drawing: Drawing, origin: tuple[int, int]) -> DrawStats:
        resident, uploaded = drawing.resident, 0
        is_new = not isinstance(resident, _Resident) or resident.backend is not self
        if is_new:
            drawing.resident = resident = _Resident(self)
        assert isinstance(resident, _Resident)
        drawing.errors, drawing.animated = [], False
        if drawing.canvases or resident.canvases.targets:
            drawing.animated = resident.canvases.paint(drawing.canvases)
        if self.abandoned:
            self._delete_abandoned()
        if is_new or drawing.changed:
            parts = take_parts(drawing, is_new)
            uploaded = resident.buffer.send(parts)
            resident.plan.update(drawing, parts[0][1] + parts[1][1])
            resident.variant.notice(drawing, parts[0][1], parts[3][1])
        elif resident.plan.generation != store.STORE.generation:
            resident.plan.update(drawing, [])

        scale = drawing.scale
        width, height = round(drawing.size[0] * scale), round(drawing.size[1] * scale)
        if not (drawing.quads and width > 0 and height > 0):
            return DrawStats(0, 0, uploaded)
        state, textures, batches = self.state, self._textures, resident.plan.batches
        state.prepare()
        state.set("viewport", (*origin, width, height))
        textures.uploaded = self._indices.bind(len(drawing.instances))
        for batch in batches:
            pages = textures.bind(batch.pages)
            state.bind_texture(SCENE_UNIT, resident.buffer.texture)
            program = self._use_program(drawing, batch, resident.variant)
            program.set_frame(resident.buffer.starts[1:], (width, height, scale), pages)
            count = 6 * (batch.high - batch.low)
            self.gl.DrawElements(g.TRIANGLES, count, g.UNSIGNED_INT, batch.low * _INDEX_BYTES)
        return DrawStats(len(batches), drawing.quads, uploaded + textures.uploaded)

    def _use_program(self, drawing: Drawing, batch: Batch, variant: Variant) -> ShaderProgram:
        features, slots = variant.choose(drawing, len(batch.pages))
        if batch.effect is None:
            program = self._programs.get(features, slots)
            self.state.set("program", (program.name,))
            return program
        program, errors = self._programs.with_effect(features, slots, batch.effect)
        self.state.set("program", (program.name,))
        size = tuple(drawing.boxes.array[drawing.extras[batch.low, 0], 2:].tolist())
        problems = program.set_custom(batch.effect, {"time": (drawing.time,), "size": size})
        drawing.errors += [error for error in errors or problems if error not in drawing.errors]
        drawing.animated |= "time" in program.custom_uniforms
        return program

    def read_pixels(self, width: int, height: int) -> "Image":
        """The bottom left of the framebuffer that is bound for reading, with straight alpha."""
        from PIL import Image

        pixels = ctypes.create_string_buffer(4 * width * height)
        try:
            self.state.prepare()
            self.state.pixel_layout(unpack=False)
            self.gl.ReadPixels(0, 0, width, height, g.RGBA, g.UNSIGNED_BYTE, pixels)
        finally:
            self.state.restore()
        return Image.frombytes("RGBA", (width, height), pixels.raw, "raw", "RGBa", 0, -1)

    def _delete_abandoned(self) -> None:
        while self.abandoned:
            part = self.abandoned.pop()
            self.parts.discard(part)
            part.close()

    def release_unused(self) -> None:
        """Delete what is no longer drawn, and leave a host's context altogether if that is all."""
        if self.is_current():
            self._delete_abandoned()
            if not (self.parts or self.owned):
                self.close()

    def close(self) -> None:
        """Delete every object. If the context is not current they last until it is destroyed."""
        if self.is_current():
            if self.owned:
                self.state.set("program", (0,))  # one in use would outlive its deletion
            for part in (*self.parts, self._programs, self._textures, self._indices):
                part.close()
            self.gl.DeleteShader(self._token_shader)
        self.parts.clear()
        self.closed = True
        if _BACKENDS.get(self._context) is self:
            del _BACKENDS[self._context]


def draw(drawing: Drawing, origin: tuple[int, int] = (0, 0)) -> DrawStats:
    """Draw into the current context's bound framebuffer."""
    resident = drawing.resident
    if isinstance(resident, _Resident) and resident.backend.is_current():
        return resident.backend.draw(drawing, origin)
    return Backend.current().draw(drawing, origin)


def release(drawing: Drawing) -> None:
    """Free the GL objects of a drawing, at once if their context is current."""
    if isinstance(drawing.resident, _Resident):
        backend, drawing.resident = drawing.resident.backend, None
        backend.release_unused()
