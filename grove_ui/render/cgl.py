"""An OpenGL context with no window, on macOS."""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_int, c_void_p
from functools import cache, partial

from grove_ui.render.egl import INSTALL_ADVICE, DriverError, declare

# The core profile, which gives the newest version; and any GPU, though it drives no display.
_ATTRIBUTES = 99, 0x3200, 96, 0


@cache
def _framework() -> ctypes.CDLL:
    cgl = ctypes.CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL")
    declare(cgl, "CGLGetCurrentContext", c_void_p)
    declare(cgl, "CGLSetCurrentContext", c_int, c_void_p)
    return cgl


class CglContext:
    def __init__(self) -> None:
        self._cgl = cgl = _framework()
        self._handle, pixel_format = c_void_p(), c_void_p()
        wanted = (c_int * len(_ATTRIBUTES))(*_ATTRIBUTES)
        cgl.CGLChoosePixelFormat(wanted, byref(pixel_format), byref(c_int()))
        if pixel_format:
            cgl.CGLCreateContext(pixel_format, None, byref(self._handle))
            cgl.CGLDestroyPixelFormat(pixel_format)
        if not self._handle:
            raise DriverError(f"The driver cannot make an OpenGL 3.3 context. {INSTALL_ADVICE}")

    def make_current(self) -> None:
        self._cgl.CGLSetCurrentContext(self._handle)

    def remember_current(self) -> Callable[[], None]:
        return partial(self._cgl.CGLSetCurrentContext, self._cgl.CGLGetCurrentContext())

    def close(self) -> None:
        if self._handle:
            if self._cgl.CGLGetCurrentContext() == self._handle.value:
                self._cgl.CGLSetCurrentContext(None)
            self._cgl.CGLDestroyContext(self._handle)
            self._handle = c_void_p()
