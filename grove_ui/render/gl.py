"""The few OpenGL functions and constants that we use, as bare ctypes bindings.

PyOpenGL's own wrappers are slow, raise errors that a host left behind, and switch on debug
output in the host's context, so only its platform layer is used, to find the addresses.
"""

import ctypes
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

from grove_ui.render.egl import INSTALL_ADVICE, DriverError

ACTIVE_TEXTURE = 0x84E0
ACTIVE_UNIFORMS = 0x8B86
ALPHA_BITS = 0x0D55
ARRAY_BUFFER, ARRAY_BUFFER_BINDING = 0x8892, 0x8894
BGRA = 0x80E1
BLEND = 0x0BE2
BLEND_EQUATIONS = (0x8009, 0x883D)
BLEND_FACTORS = (0x80C9, 0x80C8, 0x80CB, 0x80CA)  # in the order of glBlendFuncSeparate
CLAMP_TO_EDGE = 0x812F
CLIP_DEPTH_MODE = 0x935D
CLIP_DISTANCE0 = 0x3000
CLIP_ORIGIN = 0x935C
COLOR = 0x1800
COLOR_ATTACHMENT0 = 0x8CE0
COLOR_BUFFER_BIT = 0x4000
COLOR_LOGIC_OP = 0x0BF2
COLOR_WRITEMASK = 0x0C23
COMPILE_STATUS = 0x8B81
COPY_WRITE_BUFFER = 0x8F37
CULL_FACE = 0x0B44
CURRENT_PROGRAM = 0x8B8D
DEBUG_OUTPUT = 0x92E0
DELETE_STATUS = 0x8B80
DEPTH24_STENCIL8 = 0x88F0
DEPTH_STENCIL = 0x84F9
DEPTH_STENCIL_ATTACHMENT = 0x821A
DEPTH_TEST = 0x0B71
DEPTH_WRITEMASK = 0x0B72
DRAW_FRAMEBUFFER = 0x8CA9
DRAW_FRAMEBUFFER_BINDING = 0x8CA6
DYNAMIC_DRAW = 0x88E8
ELEMENT_ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER_BINDING = 0x8893, 0x8895
EXTENSIONS = 0x1F03
FILL = 0x1B02
FLOAT = 0x1406
FRAGMENT_SHADER = 0x8B30
FRAMEBUFFER = 0x8D40
FRAMEBUFFER_COMPLETE = 0x8CD5
FRAMEBUFFER_SRGB = 0x8DB9
FRONT, BACK, FRONT_AND_BACK = 0x0404, 0x0405, 0x0408
FUNC_ADD = 0x8006
LINEAR = 0x2601
LINEAR_MIPMAP_LINEAR = 0x2703
LINK_STATUS = 0x8B82
LOWER_LEFT = 0x8CA1
MAJOR_VERSION, MINOR_VERSION = 0x821B, 0x821C
MAX_COMBINED_TEXTURE_IMAGE_UNITS = 0x8B4D
MAX_TEXTURE_BUFFER_SIZE = 0x8C2B
MAX_TEXTURE_IMAGE_UNITS = 0x8872
MAX_TEXTURE_SIZE = 0x0D33
MULTISAMPLE = 0x809D
NEAREST = 0x2600
NUM_EXTENSIONS = 0x821D
ONE, ONE_MINUS_SRC_ALPHA = 1, 0x0303
PACK_ROW_LENGTH, PACK_SKIP_ROWS, PACK_SKIP_PIXELS, PACK_ALIGNMENT = range(0x0D02, 0x0D06)
PIXEL_PACK_BUFFER, PIXEL_UNPACK_BUFFER = 0x88EB, 0x88EC
PIXEL_PACK_BUFFER_BINDING, PIXEL_UNPACK_BUFFER_BINDING = 0x88ED, 0x88EF
POLYGON_MODE = 0x0B40
POLYGON_SMOOTH = 0x0B41
PRIMITIVE_RESTART = 0x8F9D
RASTERIZER_DISCARD = 0x8C89
READ_FRAMEBUFFER = 0x8CA8
READ_FRAMEBUFFER_BINDING = 0x8CAA
RENDERBUFFER = 0x8D41
RENDERBUFFER_BINDING = 0x8CA7
REPEAT = 0x2901
RENDERER, VERSION = 0x1F01, 0x1F02
RGB, RGB8 = 0x1907, 0x8051
RGBA, RGBA8, RGBA32F, RGBA32UI = 0x1908, 0x8058, 0x8814, 0x8D70
RGBA_INTEGER = 0x8D99
SAMPLE_ALPHA_TO_COVERAGE, SAMPLE_COVERAGE = 0x809E, 0x80A0
SAMPLE_BUFFERS = 0x80A8
SAMPLER_BINDING = 0x8919
SCISSOR_BOX = 0x0C10
SCISSOR_TEST = 0x0C11
STATIC_DRAW = 0x88E4
STENCIL_TEST = 0x0B90
TEXTURE0 = 0x84C0
TEXTURE_2D, TEXTURE_BINDING_2D = 0x0DE1, 0x8069
TEXTURE_BUFFER, TEXTURE_BINDING_BUFFER = 0x8C2A, 0x8C2C
TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S, TEXTURE_WRAP_T = range(0x2800, 0x2804)
TEXTURE_SWIZZLE_A = 0x8E45
TRIANGLES = 4
UNPACK_ROW_LENGTH, UNPACK_SKIP_ROWS, UNPACK_SKIP_PIXELS, UNPACK_ALIGNMENT = range(0x0CF2, 0x0CF6)
UNSIGNED_BYTE, UNSIGNED_INT = 0x1401, 0x1405
VERTEX_ARRAY_BINDING = 0x85B5
VERTEX_SHADER = 0x8B31
VIEWPORT = 0x0BA2

# Arguments: i an int, z a size, p an address. ctypes is quicker without declared types, so the
# functions that take only ints, bytes and ctypes arrays are not listed.
_TYPES: dict[str, Any] = {"i": ctypes.c_int, "z": ctypes.c_ssize_t, "p": ctypes.c_void_p}
_ARGUMENTS = {
    "BufferData": "izpi",
    "BufferSubData": "izzp",
    "DrawElements": "iiip",
    "ReadPixels": "iiiiiip",
    "TexImage2D": "iiiiiiiip",
    "TexSubImage2D": "iiiiiiiip",
    "VertexAttribPointer": "iiiiip",
}
_RESULTS: dict[str, Any] = {
    **dict.fromkeys(("GetString", "GetStringi"), ctypes.c_char_p),
    **dict.fromkeys(("IsEnabled", "IsShader", "IsTexture", "IsVertexArray"), ctypes.c_bool),
    **dict.fromkeys(("CreateShader", "CreateProgram", "CheckFramebufferStatus"), ctypes.c_int),
    **dict.fromkeys(("GetError", "GetUniformLocation"), ctypes.c_int),
}
# These may wait for the driver. `IsShader` is the first call of each draw in a host's context.
_SLOW = frozenset([
    "BlitFramebuffer", "CompileShader", "GenerateMipmap", "GetShaderiv", "IsShader", "LinkProgram",
    "ReadPixels", "TexImage2D",
])  # fmt: skip


Function = Callable[..., Any]


class Driver(NamedTuple):
    """How to reach the contexts of one window system."""

    address_of: Callable[[bytes], int | None]
    current_context: Callable[[], int | None]


@cache
def platform_driver() -> Driver:
    """Reaches any context, whoever made it."""
    from OpenGL.platform import PLATFORM

    try:
        library = PLATFORM.GL
    except (ImportError, OSError, AttributeError):
        library = None
    if library is None:
        raise DriverError(f"No OpenGL library was found. {INSTALL_ADVICE}")

    def address_of(name: bytes) -> Any:
        exported = getattr(library, name.decode(), None)  # Windows exports only version 1.1
        return ctypes.cast(exported or PLATFORM.getExtensionProcedure(name), ctypes.c_void_p).value

    return Driver(address_of, PLATFORM.GetCurrentContext)


class Functions:
    """`gl.Clear` is `glClear`, bound on first use, which needs the context to be current.

    Quick calls keep the GIL: beside a busy thread, getting it back takes 5 ms each time. A query
    is quick only in a context that `is_quiet`. In any other it may wait for a thread of the
    driver's that needs the GIL, to call a debug callback.
    """

    def __init__(self, driver: Driver, is_quiet: bool = False) -> None:
        self._address_of, self._is_quiet = driver.address_of, is_quiet
        self.scratch = (ctypes.c_int * 4)()

    def __getattr__(self, name: str) -> Any:
        is_query = name.startswith(("Get", "Is", "Check"))
        function = self.bind(name, may_wait=name in _SLOW or (is_query and not self._is_quiet))
        setattr(self, name, function)
        return function

    def bind(self, name: str, may_wait: bool) -> Any:
        """If it `may_wait`, other threads run while it does."""
        address = self._address_of(b"gl" + name.encode())
        if not address:
            raise DriverError(f"The OpenGL driver lacks gl{name}. {INSTALL_ADVICE}")
        arguments = [_TYPES[code] for code in _ARGUMENTS.get(name, "")]
        kind = ctypes.CFUNCTYPE if may_wait else ctypes.PYFUNCTYPE
        return kind(_RESULTS.get(name), *arguments)(address)

    @cached_property
    def version(self) -> str:
        return (self.GetString(VERSION) or b"0").decode()

    @cached_property
    def is_es(self) -> bool:
        return self.version.startswith("OpenGL ES")

    @cached_property
    def wraps_tables(self) -> bool:
        """ES has no buffer textures, and softpipe misreads long ones."""
        return self.is_es or b"softpipe" in self.GetString(RENDERER)

    @property
    def has_debug_output(self) -> bool:
        names = (self.GetStringi(EXTENSIONS, at) for at in range(self.integer(NUM_EXTENSIONS)))
        return b"GL_KHR_debug" in names and bool(self.IsEnabled(DEBUG_OUTPUT))

    def integer(self, name: int) -> int:
        self.GetIntegerv(name, self.scratch)
        value: int = self.scratch[0]
        return value

    def viewport(self) -> tuple[int, ...]:
        self.GetIntegerv(VIEWPORT, self.scratch)
        return tuple(self.scratch)

    def create(self, kind: str) -> int:
        """One new object of a kind such as "Buffers"."""
        getattr(self, f"Gen{kind}")(1, self.scratch)
        name: int = self.scratch[0]
        return name

    def delete(self, kind: str, *names: int) -> None:
        getattr(self, f"Delete{kind}")(len(names), (ctypes.c_int * len(names))(*names))


def floats(*values: float) -> "ctypes.Array[ctypes.c_float]":
    return (ctypes.c_float * len(values))(*values)
