"""Builds the one shader with the features that a drawing needs, and custom shaders onto it."""

import ctypes
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from grove_ui import stock
from grove_ui.errors import Diagnostic, Position, logger
from grove_ui.render import gl as g
from grove_ui.render.egl import DriverError
from grove_ui.render.gl_state import (
    FIRST_PAGE_UNIT,
    GEOMETRY_UNIT,
    JOBS_UNIT,
    RECORDS_UNIT,
    SCENE_UNIT,
    State,
)
from grove_ui.scene import store
from grove_ui.scene.store import Effect

KEPT_PROGRAMS = 64
STEP_OPERATIONS = (  # of shaders/steps.glsl
    "COPY", "BLUR", "RECOLOR", "DROP_SHADOW", "MASK", "CLIP_ROUNDED", "CLIP_POLYGON", "BACKDROP",
    "WARP", "BLEND", "LIFT", "SHADE",
)  # fmt: skip
_STEP_SHIFT = 40  # above the bits of any feature
_ES_TYPES = "float", "int", "sampler2D", "usampler2D"
_ES_HEADER = "#version 300 es\n" + "".join(f"precision highp {name}; " for name in _ES_TYPES)
_SQUARE = store.HOSTED | store.CLIPS | store.SPRITES | store.LAYERS  # these need no distance field
# By GLSL type: float, vec2 to vec4, int, ivec2 to ivec4, bool.
_UNIFORM_TYPES = {0x1406: (1, "f"), 0x1404: (1, "i"), 0x8B56: (1, "i")}
_SAMPLER = 0x8B5E
_UNIFORM_TYPES |= {0x8B50 + n: (2 + n % 3, "fi"[n // 3]) for n in range(6)}
_floats = lru_cache(32)(g.floats)  # layers take turns with the same few views and pages
_Linking = tuple[int, list[int]]  # a program and its shaders, which may yet fail


class CompileError(DriverError):
    """The message is the driver's log."""


@cache
def _file(name: str) -> str:
    return (stock.folder("shaders") / name).read_text(encoding="utf-8")


def step_features(operation: int) -> int:
    """Stands for the features of a program that draws one kind of step of a layer's effects."""
    return operation + 1 << _STEP_SHIFT


SHADE_FEATURES = step_features(STEP_OPERATIONS.index("SHADE"))
STOCK_STEPS = [step_features(at) for at, name in enumerate(STEP_OPERATIONS) if name != "SHADE"]


def sources(
    features: int, slots: int, custom: str = "", wraps_tables: bool = False
) -> tuple[str, str]:
    """The vertex and the fragment shader for these features and this many textures."""
    own, tables = custom and _effect_source(custom), ["WRAPPED_TABLES"] * wraps_tables
    if step := features >> _STEP_SHIFT:
        names = "SLOTS 1", STEP_OPERATIONS[step - 1], *tables, *["CUSTOM"] * bool(custom)
        text = "".join(f"#define {name}\n" for name in names) + _file("common.glsl")
        text += _file("steps.glsl")
        return f"\n#define VERTEX\n#define PASS out\n{text}", f"{own}\n#define PASS in\n{text}"
    if features & ~_SQUARE:
        features |= store.ROUND
    if features & store.MASK_FEATURES[-1]:
        features |= store.MASKS | store.TRANSFORMS
    if features & store.TRANSFORMS:
        features |= store.CLIPS
    lines = [f"#define {name}" for bit, name in enumerate(store.FEATURES) if features >> bit & 1]
    lines += [f"#define {name}" for name in (*tables, f"SLOTS {slots}")]
    lines.append("#define EACH_SLOT(F) " + " ".join(f"F({slot})" for slot in range(slots)))
    common = "\n".join([*lines, _file("common.glsl"), _file("shape.glsl")])
    return (
        f"\n#define VERTEX\n#define PASS out\n{common}{_file('quad.vert')}",
        f"{own}\n#define PASS in\n{common}{_file('quad.frag')}",
    )


def with_header(source: str, is_es: bool) -> str:
    """A whole shader. The source begins on its second line, so it may not start with a `#`."""
    return (_ES_HEADER if is_es else "#version 330 core\n") + source


def _effect_source(source: str) -> str:
    """A user's shader goes first, where none of our macros can touch it, and takes its own away."""
    given = {"time": "uniform float time;", "size": "uniform vec2 size;"}
    missing = (
        line for name, line in given.items() if not re.search(rf"uniform.*\b{name}\b", source)
    )
    body = re.sub(r"(?m)^[ \t]*#version.*", "", source)
    body = re.sub(r"[^\t-~]", " ", body)  # some drivers refuse other characters even in comments
    macros = (f"#undef {name}\n" for name in re.findall(r"(?m)^\s*#\s*define\s+(\w+)", body))
    return f"vec4 image(vec2 uv); {' '.join(missing)}\n{body}\n{''.join(macros)}"


def set_source(gl: g.Functions, shader: int, source: bytes) -> None:
    gl.ShaderSource(shader, 1, (ctypes.c_char_p * 1)(source), None)


def link(gl: g.Functions, vertex: str, fragment: str) -> int:
    """A program, from sources that are both GLSL 330 and GLSL ES 300 and name no version."""
    return _finish_link(gl, _start_link(gl, vertex, fragment))


def _start_link(gl: g.Functions, vertex: str, fragment: str) -> _Linking:
    """It asks the driver nothing, so that one which compiles on other threads need not wait."""
    program, shaders = gl.CreateProgram(), []
    for stage, source in ((g.VERTEX_SHADER, vertex), (g.FRAGMENT_SHADER, fragment)):
        shaders.append(shader := gl.CreateShader(stage))
        gl.AttachShader(program, shader)
        set_source(gl, shader, with_header(source, gl.is_es).encode())
        gl.CompileShader(shader)
        gl.DeleteShader(shader)  # it lasts as long as the program
    gl.LinkProgram(program)
    return program, shaders


def _finish_link(gl: g.Functions, linking: _Linking) -> int:
    program, shaders = linking
    checks = [(shader, gl.GetShaderiv, g.COMPILE_STATUS, gl.GetShaderInfoLog) for shader in shaders]
    get_program = gl.bind("GetProgramiv", may_wait=True)
    checks.append((program, get_program, g.LINK_STATUS, gl.GetProgramInfoLog))
    for name, get, status, get_log in checks:
        get(name, status, gl.scratch)
        if not gl.scratch[0]:
            log = ctypes.create_string_buffer(8192)
            get_log(name, len(log), None, log)
            gl.DeleteProgram(program)
            raise CompileError(log.value.decode(errors="replace").strip())
    return program


class ShaderProgram:
    def __init__(self, gl: g.Functions, state: State, name: int, slots: int, is_custom: bool):
        self._gl, self.name = gl, name
        state.set("program", (self.name,))
        gl.Uniform1i(self._location(b"u_scene"), SCENE_UNIT)
        gl.Uniform1i(self._location(b"u_records"), RECORDS_UNIT)
        gl.Uniform1i(self._location(b"u_geometry"), GEOMETRY_UNIT)
        gl.Uniform1i(self._location(b"u_jobs"), JOBS_UNIT)
        names = b"u_starts", b"u_view", b"u_pages", b"u_matrices", b"u_first_job", b"u_textures"
        self._frame_locations = [self._location(name) for name in names]
        self._tables: object = None  # these three are what its uniforms were last set to
        self._view: object = None
        self._pages: object = None
        self._slots, self._used_slots = slots, -1
        self._samplers: dict[str, int] = {}  # a custom shader's own, and their locations
        self.custom_uniforms = self._active_uniforms() if is_custom else {}

    def _location(self, name: bytes) -> int:
        location: int = self._gl.GetUniformLocation(self.name, name)
        return location

    def _active_uniforms(self) -> dict[str, tuple[int, int, str]]:
        """The location, length and number type of each uniform that a layout can set."""
        gl, found = self._gl, {}
        gl.GetProgramiv(self.name, g.ACTIVE_UNIFORMS, gl.scratch)
        name, size, kind = ctypes.create_string_buffer(256), (ctypes.c_int * 1)(), gl.scratch
        for index in range(gl.scratch[0]):
            gl.GetActiveUniform(self.name, index, len(name), None, size, kind, name)
            location = self._location(name.value)
            if kind[0] in _UNIFORM_TYPES and location not in self._frame_locations:
                found[name.value.decode()] = (location, *_UNIFORM_TYPES[kind[0]])
            elif kind[0] == _SAMPLER and not name.value.startswith(b"u_"):
                self._samplers[name.value.decode()] = location
        return found

    def set_frame(
        self,
        starts: tuple[int, ...],
        part: int,
        view: tuple[float, ...],
        pages: tuple[float, ...],
        matrices: int = -1,
    ) -> None:
        at_starts, at_view, at_pages, at_matrices, _, _ = self._frame_locations
        if (tables := (starts, part, matrices)) != self._tables:
            self._tables = tables
            self._gl.Uniform4i(at_starts, starts[part], *(*starts, 0)[2:5])
            self._gl.Uniform1i(at_matrices, matrices)
        if view != self._view:
            self._view = view
            self._gl.Uniform4fv(at_view, 1, _floats(*view))
        if pages != self._pages:
            self._pages = pages
            unused = (0.5,) * (4 * self._slots - len(pages))  # no page has that number
            self._gl.Uniform4fv(at_pages, self._slots, _floats(*pages, *unused))
            if len(pages) // 4 != self._used_slots:
                self._use_slots(len(pages) // 4)

    def set_step(self, first_job: int, units: tuple[int, int]) -> None:
        """In place of `set_frame`, for a step of effects. It reads the textures of these units."""
        if (first_job, units) != self._tables:
            self._tables = first_job, units
            self._gl.Uniform1i(self._frame_locations[4], first_job)
            self._gl.Uniform1iv(self._frame_locations[5], 2, (ctypes.c_int * 2)(*units))

    def _use_slots(self, count: int) -> None:
        """The others read the first one's unit, since macOS warns of a sampler with no texture."""
        self._used_slots = count
        units = [FIRST_PAGE_UNIT + slot * (slot < count) for slot in range(self._slots)]
        array = (ctypes.c_int * self._slots)(*units)
        self._gl.Uniform1iv(self._frame_locations[5], self._slots, array)

    def mistakes(self, effect: Effect) -> Iterator[Diagnostic]:
        """In the uniforms that a layout gives its custom shader."""
        for name in sorted(self._samplers.keys() - effect.textures):
            message = f"'{name}' has no image; give it one, as in textures: {{{name}: art/a.png}}"
            yield _at_word(effect, name, message)
        for name in effect.textures:
            if not re.search(rf"sampler2D\b[^;]*\b{name}\b", effect.source):
                message = f"the layout gives a texture '{name}', but there is no such sampler2D"
                yield _at_word(effect, name, message)
        for name, values in effect.uniforms:
            if name not in self.custom_uniforms:
                if name not in effect.source:
                    message = f"the layout sets '{name}', but there is no such uniform"
                    yield _at_word(effect, name, message)
            elif not _fits(values, length := self.custom_uniforms[name][1]):
                message = f"'{name}' takes {length} numbers, but the layout gives {len(values)}"
                yield _at_word(effect, name, message)

    def set_custom(self, effect: Effect, given: dict[str, tuple[float, ...]], unit: int) -> None:
        """Set all of a custom shader's uniforms, since widgets share it.

        Its textures are bound from `unit` on.
        """
        for name, location in self._samplers.items():
            has_own = name in effect.textures
            self._gl.Uniform1i(
                location, unit + effect.textures.index(name) if has_own else FIRST_PAGE_UNIT
            )
        given.update(effect.uniforms)
        for name, (location, length, number) in self.custom_uniforms.items():
            if not _fits(values := given.get(name, ()), length):
                values = (0.0,) * length
            array = g.floats(*values) if number == "f" else (ctypes.c_int * 4)(*map(round, values))
            getattr(self._gl, f"Uniform{length}{number}v")(location, 1, array)


def _fits(values: tuple[float, ...], length: int) -> bool:
    return len(values) == length or (length, len(values)) == (3, 4)  # a colour fits a vec3


class Programs:
    """The programs of one context."""

    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self._built: dict[tuple[int, int, str], ShaderProgram] = {}
        self._begun: dict[tuple[int, int, str], _Linking] = {}
        self._failed: dict[str, tuple[str, list[Diagnostic]]] = {}  # by path: source, errors
        self._last_good: dict[str, str] = {}
        self._copy = 0

    def has(self, features: int, slots: int) -> bool:
        key = features, slots, ""
        return key in self._built or key in self._begun

    def begin(self, features: int, slots: int) -> None:
        """Have the driver compile a program that `get` may be asked for later."""
        if not self.has(features, slots):
            self._begun[features, slots, ""] = self._start(features, slots, "")

    def _start(self, features: int, slots: int, custom: str) -> _Linking:
        return _start_link(self._gl, *sources(features, slots, custom, self._gl.wraps_tables))

    def get(self, features: int, slots: int, custom: str = "") -> ShaderProgram:
        key = features, slots, custom
        program = self._built.pop(key, None)
        if program is None:
            if len(self._built) >= KEPT_PROGRAMS:
                self._gl.DeleteProgram(self._built.pop(next(iter(self._built))).name)
            linking = self._begun.pop(key) if key in self._begun else self._start(*key)
            name = _finish_link(self._gl, linking)
            program = ShaderProgram(self._gl, self._state, name, slots, bool(custom))
        self._built[key] = program  # the most recently used is last
        return program

    def use_copy(self, x: int, y: int) -> None:
        """Of the picture in the first slot, with its bottom left at this pixel."""
        gl = self._gl
        if not self._copy:
            self._copy = link(gl, "\n#define VERTEX\n" + _file("copy.glsl"), _file("copy.glsl"))
        self._state.set("program", (self._copy,))
        gl.Uniform1i(gl.GetUniformLocation(self._copy, b"u_picture"), FIRST_PAGE_UNIT)
        gl.Uniform2i(gl.GetUniformLocation(self._copy, b"u_origin"), x, y)

    def with_effect(
        self, features: int, slots: int, effect: Effect
    ) -> tuple[ShaderProgram, list[Diagnostic]]:
        """While a shader's file is broken, this is its last good version, or else no effect."""
        failed_source, errors = self._failed.get(effect.path, (None, []))
        if effect.source != failed_source:
            try:
                program = self.get(features | store.EFFECT, slots, effect.source or "\n")
            except CompileError as error:
                errors = _diagnostics(effect, str(error))
                self._failed[effect.path] = effect.source, errors
                for each in errors:
                    logger().error("%s", each)
            else:
                self._last_good[effect.path] = effect.source
                return program, []
        good = self._last_good.get(effect.path, "")
        return self.get(features | store.EFFECT * bool(good), slots, good), errors

    def close(self) -> None:
        for program in self._built.values():
            self._gl.DeleteProgram(program.name)
        self._built.clear()
        while self._begun:
            self._gl.DeleteProgram(self._begun.popitem()[1][0])
        self._gl.DeleteProgram(self._copy)


def _position(effect: Effect, line: int, column: int = 1) -> Position:
    lines = effect.source.splitlines() or [""]
    line = min(max(line, 1), len(lines))
    return Position(effect.path, line, min(column, len(lines[line - 1]) + 1), lines[line - 1])


def _at_word(effect: Effect, word: str, message: str) -> Diagnostic:
    before = effect.source[: max(0, effect.source.find(word))]
    return _position(effect, before.count("\n") + 1, len(before) - before.rfind("\n")).report(
        message
    )


def _diagnostics(effect: Effect, log: str) -> list[Diagnostic]:
    """Reads Mesa's `0:5(12): error`, NVIDIA's `0(5) : error` and the others' `ERROR: 0:5:`."""
    pattern = r"(?m)^(?:ERROR: )?\d+[:(](\d+)(?:\((\d+)\)|\))? ?: *(?!warning)(?:error:? *)?(\S.*)"
    found = [
        _position(effect, int(line) - 2, int(column or 1)).report(message)
        for line, column, message in re.findall(pattern, log)
        if int(line) - 2 <= effect.source.count("\n") + 1  # our own source follows the user's
    ]
    advice = "; a shader defines `vec4 effect(vec4 color, vec2 uv)`, and no `main`"
    cause = next((match[2] for match in re.findall(pattern, log)), " ".join(log.split()))
    return found or [_position(effect, 1).report(cause + advice)]
