"""OpenGL contexts that need no display. It imports only ctypes, so it can load a driver early."""

import ctypes
from _thread import allocate_lock
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_char_p, c_int, c_ulong, c_void_p
from functools import cache
from typing import Any

INSTALL_ADVICE = (
    "Grove UI needs a driver for OpenGL 3.3 or ES 3.0. Without a graphics card Mesa's will do: "
    "on Debian or Ubuntu run `sudo apt install libegl1 libgl1 libopengl0 libgl1-mesa-dri`, on "
    "Fedora `sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers`. Elsewhere, update the "
    "graphics driver."
)

_PLATFORM_DEVICE, _PLATFORM_SURFACELESS = 0x313F, 0x31DD
_NONE, _DRAW, _READ = 0x3038, 0x3059, 0x305A
_RENDERABLE_TYPE, _SURFACE_TYPE = 0x3040, 0x3033
_MAJOR, _MINOR, _PROFILE = 0x3098, 0x30FB, 0x30FD
# A kind of context: its API, its bit of a config's renderable type, and its attributes.
CORE_3_3 = 0x30A2, 0x08, (_MAJOR, 3, _MINOR, 3, _PROFILE, 1, _NONE)
ES_3_0 = 0x30A0, 0x40, (_MAJOR, 3, _NONE)
_LOADING = allocate_lock()


class DriverError(RuntimeError):
    """There is no usable OpenGL. The message says what to do about it."""


def declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> None:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments


@cache
def library() -> ctypes.CDLL:
    try:
        egl = ctypes.CDLL("libEGL.so.1")
    except OSError:
        raise DriverError(f"Drawing with no display needs EGL. {INSTALL_ADVICE}") from None
    handle = c_void_p
    declare(egl, "eglGetProcAddress", handle, c_char_p)
    declare(egl, "eglGetDisplay", handle, handle)
    declare(egl, "eglInitialize", c_int, handle, handle, handle)
    declare(egl, "eglChooseConfig", c_int, handle, handle, handle, c_int, handle)
    declare(egl, "eglCreateContext", handle, handle, handle, handle, handle)
    declare(egl, "eglDestroyContext", c_int, handle, handle)
    declare(egl, "eglMakeCurrent", c_int, handle, handle, handle, handle)
    declare(egl, "eglGetCurrentContext", handle)
    declare(egl, "eglGetCurrentDisplay", handle)
    declare(egl, "eglGetCurrentSurface", handle, c_int)
    return egl


def open_display() -> int:
    """Load the driver, which is slow the first time. Any thread may call this."""
    with _LOADING:
        return _display()


@cache
def _display() -> int:
    egl = library()
    for find in (_surfaceless_display, _device_display, lambda: egl.eglGetDisplay(None)):
        display: int | None = find()
        if display and egl.eglInitialize(display, None, None):
            return display
    raise DriverError(f"EGL found no driver. {INSTALL_ADVICE}")


def _extension(name: bytes, result: Any, *arguments: Any) -> Any:
    address = library().eglGetProcAddress(name)
    return ctypes.CFUNCTYPE(result, *arguments)(address) if address else lambda *_: None


def _platform_display(platform: int, native: int | None) -> Any:
    get = _extension(b"eglGetPlatformDisplayEXT", c_void_p, c_int, c_void_p, c_void_p)
    return get(platform, native, None)


def _surfaceless_display() -> Any:
    return _platform_display(_PLATFORM_SURFACELESS, None)


def _device_display() -> Any:
    device, count = c_void_p(), c_int()
    query = _extension(b"eglQueryDevicesEXT", c_int, c_int, c_void_p, c_void_p)
    query(1, ctypes.byref(device), ctypes.byref(count))
    return _platform_display(_PLATFORM_DEVICE, device.value) if count.value else None


class EglContext:
    """A context with no default framebuffer, of the first of these kinds that the driver has."""

    def __init__(self, kinds: Iterable[tuple[int, int, Sequence[int]]] = (CORE_3_3, ES_3_0)):
        self._egl, self._display = library(), open_display()
        self.handle = next(filter(None, (self._create(*kind) for kind in kinds)), 0)
        if not self.handle:
            raise DriverError(f"The driver cannot make a recent enough context. {INSTALL_ADVICE}")

    def _create(self, api: int, renderable: int, attributes: Sequence[int]) -> int | None:
        egl, config, count = self._egl, c_void_p(), c_int()
        wanted = (c_int * 5)(_RENDERABLE_TYPE, renderable, _SURFACE_TYPE, 0, _NONE)
        egl.eglChooseConfig(self._display, wanted, ctypes.byref(config), 1, ctypes.byref(count))
        previous_api = egl.eglQueryAPI()
        if not egl.eglBindAPI(api):
            return None
        listed = (c_int * len(attributes))(*attributes)
        handle: int | None = egl.eglCreateContext(self._display, config, None, listed)
        egl.eglBindAPI(previous_api)
        return handle

    def make_current(self) -> None:
        if self._egl.eglGetCurrentContext() != self.handle:
            if glx := _current_glx():  # EGL refuses a thread that GLX holds
                glx.glXMakeContextCurrent(glx.glXGetCurrentDisplay(), 0, 0, None)
            if not self._egl.eglMakeCurrent(self._display, None, None, self.handle):
                raise DriverError("The headless context is closed, or in use on another thread.")

    def remember_current(self) -> Callable[[], None]:
        return remember_current()

    def close(self) -> None:
        if self.handle:
            if self._egl.eglGetCurrentContext() == self.handle:
                release()
            self._egl.eglDestroyContext(self._display, self.handle)
            self.handle = 0


def release() -> None:
    """Leave this thread with no EGL context."""
    egl = library()
    if egl.eglGetCurrentContext():
        egl.eglMakeCurrent(egl.eglGetCurrentDisplay(), None, None, None)


def remember_current() -> Callable[[], None]:
    """A function that makes current again whichever context is current now, EGL's or GLX's."""
    egl = library()
    if glx := _current_glx():
        make = glx.glXMakeContextCurrent
        drawables = glx.glXGetCurrentDrawable(), glx.glXGetCurrentReadDrawable()
        current = glx.glXGetCurrentDisplay(), *drawables, glx.glXGetCurrentContext()
    else:
        make = egl.eglMakeCurrent
        drawables = egl.eglGetCurrentSurface(_DRAW), egl.eglGetCurrentSurface(_READ)
        current = egl.eglGetCurrentDisplay(), *drawables, egl.eglGetCurrentContext()

    def restore() -> None:
        if egl.eglGetCurrentContext() != current[-1]:
            release()
            if current[-1]:
                make(*current)

    return restore


def _current_glx() -> ctypes.CDLL | None:
    """GLX, if something else has made a context current with it."""
    glx = _glx()
    return glx if glx and glx.glXGetCurrentContext() else None


@cache
def _glx() -> ctypes.CDLL | None:
    try:
        glx = ctypes.CDLL("libGLX.so.0")
    except OSError:
        return None
    declare(glx, "glXGetCurrentContext", c_void_p)
    declare(glx, "glXGetCurrentDisplay", c_void_p)
    declare(glx, "glXGetCurrentDrawable", c_ulong)
    declare(glx, "glXGetCurrentReadDrawable", c_ulong)
    declare(glx, "glXMakeContextCurrent", c_int, c_void_p, c_ulong, c_ulong, c_void_p)
    return glx
