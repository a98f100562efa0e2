"""An OpenGL context that nobody sees, on Windows."""

import ctypes
import struct
from collections.abc import Callable
from ctypes import c_int, c_void_p, c_wchar_p
from functools import cache
from typing import Any

from grove_ui.render.egl import INSTALL_ADVICE, DriverError, declare

_CORE_3_3 = 0x2091, 3, 0x2092, 3, 0x9126, 1, 0
# A PIXELFORMATDESCRIPTOR: its size and version; for a window, with OpenGL; RGBA; 32 bits.
_PIXEL_FORMAT = struct.pack("<HHIBB30x", 40, 1, 0x24, 0, 32)


@cache
def _libraries() -> tuple[ctypes.CDLL, ...]:
    """Our own handles, since `ctypes.windll` shares its declarations with the program."""
    opengl, user, gdi = map(ctypes.CDLL, ("opengl32", "user32", "gdi32"))
    handle = c_void_p
    texts, numbers = (c_wchar_p,) * 2, (c_int,) * 5
    declare(user, "CreateWindowExW", handle, c_int, *texts, *numbers, *(handle,) * 4)
    declare(user, "DestroyWindow", c_int, handle)
    declare(user, "GetDC", handle, handle)
    declare(gdi, "ChoosePixelFormat", c_int, handle, handle)
    declare(gdi, "SetPixelFormat", c_int, handle, c_int, handle)
    declare(opengl, "wglCreateContext", handle, handle)
    declare(opengl, "wglDeleteContext", c_int, handle)
    declare(opengl, "wglGetCurrentContext", handle)
    declare(opengl, "wglGetCurrentDC", handle)
    declare(opengl, "wglGetProcAddress", handle, ctypes.c_char_p)
    declare(opengl, "wglMakeCurrent", c_int, handle, handle)
    return opengl, user, gdi


class WglContext:
    """Its window is not one of SDL's, whose games end only when all of those are closed."""

    def __init__(self) -> None:
        self._opengl, self._user, gdi = _libraries()
        self._window = self._user.CreateWindowExW(0, "STATIC", "", 0, 0, 0, 1, 1, *(None,) * 4)
        self._device = device = self._user.GetDC(self._window)
        gdi.SetPixelFormat(device, gdi.ChoosePixelFormat(device, _PIXEL_FORMAT), _PIXEL_FORMAT)
        self._handle = self._create()
        if not self._handle:
            self.close()
            raise DriverError(f"The driver cannot make an OpenGL 3.3 context. {INSTALL_ADVICE}")

    def _create(self) -> Any:
        """The function that makes a modern context can be found only from an old one."""
        opengl, restore = self._opengl, self.remember_current()
        old = opengl.wglCreateContext(self._device)
        try:
            opengl.wglMakeCurrent(self._device, old)
            if not (address := opengl.wglGetProcAddress(b"wglCreateContextAttribsARB")):
                return None
            create = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_void_p)(address)
            return create(self._device, None, (c_int * len(_CORE_3_3))(*_CORE_3_3))
        finally:
            restore()
            opengl.wglDeleteContext(old)

    def make_current(self) -> None:
        is_current = self._opengl.wglGetCurrentContext() == self._handle
        if not (is_current or self._opengl.wglMakeCurrent(self._device, self._handle)):
            raise DriverError("The headless context is closed, or in use on another thread.")

    def remember_current(self) -> Callable[[], None]:
        opengl = self._opengl
        device, context = opengl.wglGetCurrentDC(), opengl.wglGetCurrentContext()

        def restore() -> None:
            if opengl.wglGetCurrentContext() != context:
                opengl.wglMakeCurrent(device, context)

        return restore

    def close(self) -> None:
        if self._handle:
            self._opengl.wglDeleteContext(self._handle)
        self._user.DestroyWindow(self._window)
        self._handle = self._window = None
