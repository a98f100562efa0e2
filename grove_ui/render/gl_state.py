"""Sets OpenGL state, skipping what is already so, and puts back what a host had."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from grove_ui.render import gl as g

Value = tuple[int, ...]
Access = tuple[Callable[[], Value], Callable[..., object]]  # how to read it, and to write it

_SWITCHED_OFF = g.CULL_FACE, g.DEPTH_TEST, g.STENCIL_TEST, g.SCISSOR_TEST, g.RASTERIZER_DISCARD
# Without multisampling, none of the sample masks and coverage switches applies either.
_DESKTOP_SWITCHED_OFF = (
    g.FRAMEBUFFER_SRGB, g.MULTISAMPLE, g.COLOR_LOGIC_OP, g.PRIMITIVE_RESTART, g.POLYGON_SMOOTH,
    *range(g.CLIP_DISTANCE0, g.CLIP_DISTANCE0 + 8),
)  # fmt: skip
_ES_SWITCHED_OFF = g.SAMPLE_ALPHA_TO_COVERAGE, g.SAMPLE_COVERAGE
_LEGACY_SWITCHED_OFF = (0x0BC0, 0x0B42)  # the alpha test, polygon stipple
_PROFILE_MASK, _CORE = 0x9126, 1

# Where a game's textures seldom are. Every driver has 48 units, or 32 with OpenGL ES.
JOBS_UNIT, GEOMETRY_UNIT, SCENE_UNIT, RECORDS_UNIT, FIRST_PAGE_UNIT = range(12, 17)
_PAGE_UNITS = frozenset(range(FIRST_PAGE_UNIT, 48))


class State:
    """In a host, `restore` undoes every `set`. In our own context the values simply stay."""

    def __init__(self, gl: g.Functions, in_host: bool) -> None:
        self._gl = gl
        self.in_host = in_host
        self._known: dict[Hashable, Value] = {}
        self._originals: dict[Hashable, Value] = {}
        self._disabled: Value = ()
        self._prepared = self._disturbed = False
        self.version = 0  # while it stays the same, so does all that was set
        self._needed: list[Hashable] = []  # what has been read since the last `restore`
        self._expected: list[Hashable] = []  # and before that
        self._read_ahead: dict[Hashable, Value] = {}
        # Some compatibility contexts set neither bit of the mask.
        legacy = not (gl.is_es or gl.integer(_PROFILE_MASK) & _CORE)
        self._access = _accessors(gl, legacy)
        self._fixed: list[tuple[str, Value]] = [
            ("blend", (1,)),
            ("blend factors", (g.ONE, g.ONE_MINUS_SRC_ALPHA) * 2),
            ("blend equations", (g.FUNC_ADD,) * 2),
            ("color mask", (1, 1, 1, 1)),
        ]
        if not gl.is_es and (not in_host or _can_read_polygon_mode(gl)):
            self._fixed.append(("polygon mode", (g.FILL,) * (1 + legacy)))
        if (gl.integer(g.MAJOR_VERSION), gl.integer(g.MINOR_VERSION)) >= (4, 5):
            self._fixed.append(("clip origin", (g.LOWER_LEFT,)))

    def set(self, key: Hashable, value: Value) -> None:
        current = self._known.get(key)
        if current != value:
            if self.in_host:
                current = self._read(key) if current is None else current
                if current != value:
                    self._originals.setdefault(key, current)
            self._known[key] = value
            self.version += 1
            if current != value:
                self._access[key][1](*value)

    def get(self, key: Hashable) -> Value:
        """What has been set, or noted by `elsewhere`, since the last `forget_objects`."""
        return self._known[key]

    def _read(self, key: Hashable) -> Value:
        """Ask the driver. The first question brings the answers to all of the last frame's.

        A driver with a thread of its own must finish all earlier commands before it can answer.
        """
        if self.in_host:
            expected, self._expected = self._expected, []
            self._needed.append(key)
            for other in expected:
                if other not in self._known:
                    self._read_ahead[other] = self._access[other][0]()
            if key in self._known:  # reading a texture unit sets the active one
                return self._known[key]
            if key in self._read_ahead:
                return self._read_ahead.pop(key)
        return self._access[key][0]()

    def prepare(self) -> None:
        """Set everything that drawing relies on and that never varies."""
        if self._prepared:
            return
        self._prepared = True
        self._disabled = self._read("switches")
        for capability in self._disabled:
            self._gl.Disable(capability)
        for key, value in self._fixed:
            self.set(key, value)

    def bind_texture(self, unit: int, texture: int, sampler: int = 0) -> None:
        if unit not in self._access:
            self._access[unit] = self._texture_access(unit)
        is_buffer = unit < FIRST_PAGE_UNIT and not self._gl.wraps_tables
        self.set(unit, (texture,) if is_buffer else (texture, sampler))

    def edit_texture(self, unit: int, texture: int, sampler: int = 0) -> None:
        """Bind a texture and leave its unit active, for calls that change it."""
        self.bind_texture(unit, texture, sampler)
        self.set("active texture", (g.TEXTURE0 + unit,))
        self._disturbed = True

    def unbind_texture(self, texture: int) -> None:
        for unit, value in list(self._known.items()):
            if unit in _PAGE_UNITS and value[0] == texture:
                self.set(unit, (0, 0))

    def scissor(self, edges: Sequence[int] | None, height: int = 0) -> None:
        """Draw only within these, which are measured down from `height`; or else anywhere."""
        self.set("scissor test", (edges is not None,))
        if edges is not None:
            left, top, right, bottom = edges
            self.set("scissor box", (left, height - bottom, right - left, bottom - top))
            self._disturbed = True

    @contextmanager
    def elsewhere(self) -> Iterator[None]:
        """Afterwards the framebuffers and the viewport are as before, whoever has set them."""
        keys = "draw framebuffer", "read framebuffer", "viewport"
        trusted = self._known if self.in_host else {}  # a game may have drawn in our own context
        before: dict[Hashable, Value] = {key: trusted.get(key) or self._read(key) for key in keys}
        self._known.update(before)
        try:
            yield
        finally:
            self.scissor(None)
            for key, value in before.items():
                self._access[key][1](*value)
            self._known.update(before)
            self.version += 1

    def pixel_layout(self, unpack: bool, row_length: int = 0) -> None:
        """Have transfers use our own memory, in rows of this many pixels (0 for no gaps)."""
        self.set("unpack buffer" if unpack else "pack buffer", (0,))
        first = g.UNPACK_ROW_LENGTH if unpack else g.PACK_ROW_LENGTH
        for offset, value in enumerate((row_length, 0, 0, 4)):
            self.set(first + offset, (value,))

    def _texture_access(self, unit: int) -> Access:
        gl, active = self._gl, (g.TEXTURE0 + unit,)

        def read() -> Value:
            self.set("active texture", active)
            if unit < FIRST_PAGE_UNIT and not gl.wraps_tables:
                return (gl.integer(g.TEXTURE_BINDING_BUFFER),)
            return gl.integer(g.TEXTURE_BINDING_2D), gl.integer(g.SAMPLER_BINDING)

        def write(texture: int, sampler: int | None = None) -> None:
            self.set("active texture", active)
            self._disturbed = True
            gl.BindTexture(g.TEXTURE_BUFFER if sampler is None else g.TEXTURE_2D, texture)
            if sampler is not None:
                gl.BindSampler(unit, sampler)

        return read, write

    def restore(self) -> None:
        if not self.in_host:  # a game's own calls may rely on these, without setting them
            if self._disturbed:
                self.set(g.UNPACK_ROW_LENGTH, (0,))
                self.set("active texture", (g.TEXTURE0,))
                self.scissor(None)
                self._disturbed = False
            return
        originals, access = self._originals, self._access
        for key, value in list(originals.items()):
            if key != "active texture":  # which putting back a texture changes again
                access[key][1](*value)
        if "active texture" in originals:
            self._gl.ActiveTexture(*originals["active texture"])
        for capability in self._disabled:
            self._gl.Enable(capability)
        originals.clear()
        self._disabled = ()
        if self._needed:
            self._expected, self._needed = self._needed, []
        self.forget()

    def forget(self) -> None:
        """Assume nothing, since other code has used the context."""
        self.forget_objects()
        self._prepared = False

    def forget_objects(self) -> None:
        """Call after deleting any: that unbinds them, and their names may be given out again."""
        self._known.clear()
        self._read_ahead.clear()
        self.version += 1


def _can_read_polygon_mode(gl: g.Functions) -> bool:
    """Some of AMD's drivers refuse. What cannot be put back is left as the host has it."""
    gl.scratch[0] = 0
    if not (mode := gl.integer(g.POLYGON_MODE)):
        gl.GetError()  # so that the host is not blamed
    return bool(mode)


def _switches(gl: g.Functions, legacy: bool) -> Value:
    """Those that must be off while we draw."""
    if not gl.is_es:
        return _SWITCHED_OFF + _DESKTOP_SWITCHED_OFF + _LEGACY_SWITCHED_OFF * legacy
    has_srgb_switch = b"GL_EXT_sRGB_write_control" in gl.GetString(g.EXTENSIONS)
    return _SWITCHED_OFF + _ES_SWITCHED_OFF + (g.FRAMEBUFFER_SRGB,) * has_srgb_switch


def _accessors(gl: g.Functions, legacy: bool) -> dict[Hashable, Access]:
    scratch, get, switches = gl.scratch, gl.GetIntegerv, _switches(gl, legacy)

    def values(name: int, count: int = 1) -> Callable[[], Value]:
        def read() -> Value:
            get(name, scratch)
            return tuple(scratch[:count])

        return read

    def each(names: Value) -> Callable[[], Value]:
        return lambda: tuple(map(gl.integer, names))

    def program() -> Value:
        if name := gl.integer(g.CURRENT_PROGRAM):
            gl.GetProgramiv(name, g.DELETE_STATUS, scratch)
        return (0 if scratch[0] else name,)  # a deleted one vanishes once it is out of use

    def switch(name: int) -> Access:
        return values(name), lambda on: (gl.Enable if on else gl.Disable)(name)

    def polygon_mode(front: int, back: int | None = None) -> None:
        gl.PolygonMode(g.FRONT_AND_BACK, front)
        if back not in (None, front):
            gl.PolygonMode(g.BACK, back)

    def clip_origin(origin: int) -> None:
        gl.ClipControl(origin, gl.integer(g.CLIP_DEPTH_MODE))

    def binding(name: int, bind: Any, target: int) -> Access:
        return values(name), partial(bind, target)

    buffer, framebuffer = gl.BindBuffer, gl.BindFramebuffer
    access: dict[Hashable, Access] = {
        "active texture": (values(g.ACTIVE_TEXTURE), gl.ActiveTexture),
        "blend": switch(g.BLEND),
        "blend factors": (each(g.BLEND_FACTORS), gl.BlendFuncSeparate),
        "blend equations": (each(g.BLEND_EQUATIONS), gl.BlendEquationSeparate),
        "clip origin": (values(g.CLIP_ORIGIN), clip_origin),
        "color mask": (values(g.COLOR_WRITEMASK, 4), gl.ColorMask),
        "depth mask": (values(g.DEPTH_WRITEMASK), gl.DepthMask),
        "polygon mode": (values(g.POLYGON_MODE, 1 + legacy), polygon_mode),
        "program": (program, gl.UseProgram),
        "scissor box": (values(g.SCISSOR_BOX, 4), gl.Scissor),
        "scissor test": switch(g.SCISSOR_TEST),
        "switches": (lambda: tuple(filter(gl.IsEnabled, switches)), gl.Enable),
        "vertex array": (values(g.VERTEX_ARRAY_BINDING), gl.BindVertexArray),
        "viewport": (values(g.VIEWPORT, 4), gl.Viewport),
        "array buffer": binding(g.ARRAY_BUFFER_BINDING, buffer, g.ARRAY_BUFFER),
        "buffer": binding(g.COPY_WRITE_BUFFER, buffer, g.COPY_WRITE_BUFFER),
        "pack buffer": binding(g.PIXEL_PACK_BUFFER_BINDING, buffer, g.PIXEL_PACK_BUFFER),
        "unpack buffer": binding(g.PIXEL_UNPACK_BUFFER_BINDING, buffer, g.PIXEL_UNPACK_BUFFER),
        "draw framebuffer": binding(g.DRAW_FRAMEBUFFER_BINDING, framebuffer, g.DRAW_FRAMEBUFFER),
        "read framebuffer": binding(g.READ_FRAMEBUFFER_BINDING, framebuffer, g.READ_FRAMEBUFFER),
        "renderbuffer": binding(g.RENDERBUFFER_BINDING, gl.BindRenderbuffer, g.RENDERBUFFER),
    }
    if not gl.is_es:  # a host may have set each of its draw buffers differently
        access["blend"] = (
            values(g.BLEND),
            lambda on: (gl.Enablei if on else gl.Disablei)(g.BLEND, 0),
        )
        access["color mask"] = values(g.COLOR_WRITEMASK, 4), partial(gl.ColorMaski, 0)
    for first in (g.UNPACK_ROW_LENGTH, g.PACK_ROW_LENGTH):
        for name in range(first, first + 4):
            access[name] = binding(name, gl.PixelStorei, name)
    return access
