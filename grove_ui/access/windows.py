"""What screen readers need to know of a host's window, in each library's terms."""

from __future__ import annotations

import sys
from typing import Any

_IS_WINDOWS = sys.platform == "win32"


class NativeWindow:
    """As it is, this stands for the window of a library that we do not know."""

    cocoa_class = ""  # of a window that keeps the focus from its view

    def __init__(self, window: Any) -> None:
        self.window = window

    def title(self) -> str:
        return ""

    def has_focus(self) -> bool:
        return True

    def position(self) -> tuple[int, int]:
        """Of its inside, on the screen."""
        return 0, 0

    def handle(self) -> Any:
        """Its `HWND` or `NSWindow`."""
        return None


class _Sdl(NativeWindow):
    cocoa_class = "SDLWindow"

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._sdl: Any = sys.modules["sdl2"]

    def title(self) -> str:
        return str(self._sdl.SDL_GetWindowTitle(self.window).decode(errors="replace"))

    def has_focus(self) -> bool:
        return bool(self._sdl.SDL_GetWindowFlags(self.window) & self._sdl.SDL_WINDOW_INPUT_FOCUS)

    def position(self) -> tuple[int, int]:
        from ctypes import c_int

        x, y = c_int(), c_int()
        self._sdl.SDL_GetWindowPosition(self.window, x, y)
        return x.value, y.value

    def handle(self) -> Any:
        found = self._sdl.SDL_SysWMinfo()
        self._sdl.SDL_VERSION(found.version)
        if not self._sdl.SDL_GetWindowWMInfo(self.window, found):
            return None
        return found.info.win.window if _IS_WINDOWS else found.info.cocoa.window


class _Pygame(NativeWindow):
    """`window` is None for that of `pygame.display`."""

    cocoa_class = "SDLWindow"

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._pygame: Any = sys.modules["pygame"]

    def title(self) -> str:
        if self.window:
            return str(self.window.title)
        return str(next(iter(self._pygame.display.get_caption()), ""))

    def has_focus(self) -> bool:
        return bool(self.window.focused if self.window else self._pygame.key.get_focused())

    def position(self) -> tuple[int, int]:
        of_display = getattr(self._pygame.display, "get_window_position", super().position)
        x, y = self.window.position if self.window else of_display()
        return x, y

    def handle(self) -> Any:
        if self.window:
            return getattr(self.window, "handle", None)
        return self._pygame.display.get_wm_info().get("window")


class _Pyglet(NativeWindow):
    def title(self) -> str:
        return str(self.window.caption)

    def position(self) -> tuple[int, int]:
        x, y = self.window.get_location()
        return x, y

    def handle(self) -> Any:
        return self.window._hwnd if _IS_WINDOWS else self.window._nswindow.ptr.value


class _Glfw(NativeWindow):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._glfw: Any = sys.modules["glfw"]

    def title(self) -> str:
        read = getattr(self._glfw, "get_window_title", None)  # since GLFW 3.4
        return str(read(self.window)) if read else ""

    def has_focus(self) -> bool:
        return bool(self._glfw.get_window_attrib(self.window, self._glfw.FOCUSED))

    def position(self) -> tuple[int, int]:
        glfw = self._glfw
        if hasattr(glfw, "get_platform") and glfw.get_platform() == glfw.PLATFORM_WAYLAND:
            return super().position()  # it is not told, and asking is an error
        x, y = glfw.get_window_pos(self.window)
        return x, y

    def handle(self) -> Any:
        glfw = self._glfw
        return (glfw.get_win32_window if _IS_WINDOWS else glfw.get_cocoa_window)(self.window)


_BY_HOST = {
    "grove_ui.hosts.sdl2": _Sdl,
    "grove_ui.hosts.pygame": _Pygame,
    "grove_ui.hosts.pyglet": _Pyglet,
    "grove_ui.hosts.glfw": _Glfw,
}


def window_of(host: object) -> NativeWindow:
    modules = (base.__module__ for base in type(host).__mro__)
    kind = next((_BY_HOST[name] for name in modules if name in _BY_HOST), NativeWindow)
    return kind(getattr(host, "window", None))
