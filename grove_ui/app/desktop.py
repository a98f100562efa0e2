"""Our own SDL windows, and the one queue of events that they share."""

from __future__ import annotations

import ctypes
import locale
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from grove_ui.app.surface import NoDisplayError
from grove_ui.hosts.base import c_text
from grove_ui.hosts.sdl2 import Host
from grove_ui.hosts.sdl_library import last_error, sdl, start_system
from grove_ui.render import egl
from grove_ui.render.backend import Backend
from grove_ui.render.gl import platform_driver

if TYPE_CHECKING:
    from grove_ui.app.config import Config
    from grove_ui.hosts.screens import Screens

_QUIET_SECONDS = 2.0  # with no event for this long, looking for one may be less keen
# While a window is dragged or resized, these run a loop of their own inside SDL's call.
HAS_MODAL_LOOPS = sys.platform in ("darwin", "win32")
_HINTS = {
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # sizes in points, as on macOS and Wayland
    b"SDL_IME_SUPPORT_EXTENDED_TEXT": b"1",
    b"SDL_MOUSE_FOCUS_CLICKTHROUGH": b"1",
    b"SDL_TOUCH_MOUSE_EVENTS": b"0",
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",
}
_CORE_3_3 = {
    sdl.SDL_GL_CONTEXT_MAJOR_VERSION: 3,
    sdl.SDL_GL_CONTEXT_MINOR_VERSION: 3,
    sdl.SDL_GL_CONTEXT_PROFILE_MASK: sdl.SDL_GL_CONTEXT_PROFILE_CORE,
    sdl.SDL_GL_CONTEXT_FLAGS: sdl.SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS insists
}
_ES_3_0 = {
    sdl.SDL_GL_CONTEXT_MAJOR_VERSION: 3,
    sdl.SDL_GL_CONTEXT_MINOR_VERSION: 0,
    sdl.SDL_GL_CONTEXT_PROFILE_MASK: sdl.SDL_GL_CONTEXT_PROFILE_ES,
}
_COLOR_BITS = dict.fromkeys((sdl.SDL_GL_RED_SIZE, sdl.SDL_GL_GREEN_SIZE, sdl.SDL_GL_BLUE_SIZE), 8)
_UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")


def _start_video() -> None:
    for name, value in _HINTS.items():
        sdl.SDL_SetHintWithPriority(name, value, sdl.SDL_HINT_DEFAULT)
    if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & os.environ.keys():
        drivers = b"x11,KMSDRM,offscreen"  # a look for Wayland would print an error of its own
        sdl.SDL_SetHintWithPriority(b"SDL_VIDEODRIVER", drivers, sdl.SDL_HINT_DEFAULT)
    if not start_system(sdl.SDL_INIT_VIDEO):
        cause = last_error()
    elif _is_unseen():
        cause = "neither X11 nor Wayland answers"
        sdl.SDL_QuitSubSystem(sdl.SDL_INIT_VIDEO)
    else:
        return
    raise NoDisplayError(
        f"There is no display to open a window on ({cause}). "
        "To draw without one, use App(headless=True) or `grove-ui shot`."
    )


def _is_unseen() -> bool:
    """SDL falls back on a driver that shows nothing, which is right only if it was asked for."""
    driver = sdl.SDL_GetCurrentVideoDriver()
    return driver in _UNSEEN_DRIVERS and driver.decode() != os.environ.get("SDL_VIDEODRIVER")


class _WindowContext:
    """An OpenGL 3.3 or ES 3.0 context, and the window that it needs, not yet shown."""

    def __init__(self, size: tuple[int, int], flags: int) -> None:
        _start_video()
        centre = sdl.SDL_WINDOWPOS_CENTERED
        flags |= sdl.SDL_WINDOW_OPENGL | sdl.SDL_WINDOW_HIDDEN
        _leave_headless_context()
        cause = ""
        for kind in (_CORE_3_3, _ES_3_0) if sys.platform == "linux" else (_CORE_3_3,):
            sdl.SDL_GL_ResetAttributes()
            for attribute, value in (kind | _COLOR_BITS).items():
                sdl.SDL_GL_SetAttribute(attribute, value)
            self.window = sdl.SDL_CreateWindow(b"", centre, centre, *size, flags)
            self._context = self.window and sdl.SDL_GL_CreateContext(self.window)
            if self._context:
                break
            cause = cause or last_error()
            if self.window:
                sdl.SDL_DestroyWindow(self.window)
        else:
            self.window = None
            self.close()
            raise egl.DriverError(f"Cannot open an OpenGL window ({cause}). {egl.INSTALL_ADVICE}")
        self._current_context = platform_driver().current_context
        self._native = self._current_context()

    def make_current(self) -> None:
        if self._current_context() != self._native:
            _leave_headless_context()
            sdl.SDL_GL_MakeCurrent(self.window, None)  # SDL may wrongly believe it still is
            sdl.SDL_GL_MakeCurrent(self.window, self._context)

    def close(self) -> None:
        if self._context:
            sdl.SDL_GL_DeleteContext(self._context)
        if self.window:
            sdl.SDL_DestroyWindow(self.window)
        self._context = self.window = None
        sdl.SDL_QuitSubSystem(sdl.SDL_INIT_VIDEO)


def _leave_headless_context() -> None:
    if egl.library.cache_info().currsize:  # GLX refuses a thread that EGL holds
        egl.release()


class DesktopWindow:
    """A `Surface` whose size is in logical pixels."""

    ask_to_close: Callable[[], None]
    hears_quit = True  # false for an app's further windows, which go or stay with its first

    def __init__(self, target: Screens, config: Config) -> None:
        flags = sdl.SDL_WINDOW_ALLOW_HIGHDPI | sdl.SDL_WINDOW_RESIZABLE * config.resizable
        self._context = _WindowContext((config.width, config.height), flags)
        self.window = self._context.window
        self.make_current = self._context.make_current
        self._swapped_viewport: object = None
        self.visible = self.damaged = True
        self.is_closing = self._shown = self._serves_readers = False
        if not config.vsync or sdl.SDL_GL_SetSwapInterval(-1):  # adaptive, where there is that
            sdl.SDL_GL_SetSwapInterval(int(config.vsync))
        try:
            self.backend = Backend(owned=True)
        except egl.DriverError:  # a context older than the one asked for
            self._context.close()
            raise
        self.host = Host(target, self.window, **config.scaling.options())
        self.title = config.title
        self.resize(config.width, config.height)
        centre = sdl.SDL_WINDOWPOS_CENTERED
        sdl.SDL_SetWindowPosition(self.window, centre, centre)
        self.fullscreen = config.fullscreen
        desktop().windows.append(self)

    @property
    def title(self) -> str:
        return str(sdl.SDL_GetWindowTitle(self.window).decode(errors="replace"))

    @title.setter
    def title(self, title: str) -> None:
        # In a UTF-8 locale SDL gives WM_NAME a type that X11's tools cannot read.
        current = locale.setlocale(locale.LC_CTYPE)
        is_plain = title.isascii() and sdl.SDL_GetCurrentVideoDriver() == b"x11"
        try:
            locale.setlocale(locale.LC_CTYPE, "C" if is_plain else None)
            sdl.SDL_SetWindowTitle(self.window, c_text(title).encode())
        finally:
            locale.setlocale(locale.LC_CTYPE, current if is_plain else None)

    @property
    def fullscreen(self) -> bool:
        return bool(sdl.SDL_GetWindowFlags(self.window) & sdl.SDL_WINDOW_FULLSCREEN)

    @fullscreen.setter
    def fullscreen(self, on: bool) -> None:
        sdl.SDL_SetWindowFullscreen(self.window, sdl.SDL_WINDOW_FULLSCREEN_DESKTOP if on else 0)

    def resize(self, width: int, height: int) -> None:
        density = self.host.density
        sdl.SDL_SetWindowSize(self.window, round(width * density), round(height * density))
        self.host.fit()
        self.make_current()
        self.backend.clear((0, 0, 0, 1))  # on Wayland, to swap with nothing drawn is fatal
        self.present()
        self.damaged = True

    def show(self) -> None:
        """Not sooner than the first frame, so that a slow start shows no empty window."""
        # Only on Linux can screen readers wait until the first frame is done.
        if not self._serves_readers and (self._shown or sys.platform != "linux"):
            self._serves_readers = True
            self.host.serve_screen_readers()
        if not self._shown:
            self._shown = True
            sdl.SDL_ShowWindow(self.window)
        self.host.fit()  # Wayland changes a window's density with no event

    def present(self) -> None:
        sdl.SDL_GL_SwapWindow(self.window)
        # Mesa learns a window's new size only in a swap, so the frame before that is no good.
        self.damaged = self.host.viewport != self._swapped_viewport
        self._swapped_viewport = self.host.viewport

    def handle(self, event: Any) -> None:
        if event.type == sdl.SDL_QUIT:
            if self.hears_quit:
                self.ask_to_close()
        elif event.type == sdl.SDL_WINDOWEVENT and event.window.windowID == self.host.window_id:
            kind = event.window.event
            if kind == sdl.SDL_WINDOWEVENT_CLOSE:
                self.ask_to_close()
                if not (self.visible or self.is_closing):  # it may have a question to show
                    sdl.SDL_RestoreWindow(self.window)
            elif kind in (sdl.SDL_WINDOWEVENT_MINIMIZED, sdl.SDL_WINDOWEVENT_HIDDEN):
                self.visible = False
            elif kind in _REVEALING:
                self.visible = self.damaged = True
        elif event.type in _PAD_PRESSES and self is not desktop().pad_window():
            return
        self.host.handle(event)

    def close(self) -> None:
        desktop().windows.remove(self)
        self.make_current()
        self.backend.close()
        self._context.close()


_REVEALING = (
    *(sdl.SDL_WINDOWEVENT_SHOWN, sdl.SDL_WINDOWEVENT_EXPOSED, sdl.SDL_WINDOWEVENT_RESTORED),
    *(sdl.SDL_WINDOWEVENT_MAXIMIZED, sdl.SDL_WINDOWEVENT_SIZE_CHANGED),
)
_PAD_PRESSES = (sdl.SDL_CONTROLLERBUTTONDOWN, sdl.SDL_CONTROLLERAXISMOTION)


class Desktop:
    """SDL has one queue for the whole process, so whoever pumps it serves every window."""

    def __init__(self) -> None:
        self.windows: list[DesktopWindow] = []
        self._event = sdl.SDL_Event()
        self._last_event = 0.0
        self._long_text = ctypes.c_void_p.from_buffer(
            self._event, sdl.SDL_TextEditingExtEvent.text.offset
        )
        self._dropped_text = ctypes.c_void_p.from_buffer(self._event, sdl.SDL_DropEvent.file.offset)
        self._alarm = sdl.SDL_Event(type=sdl.SDL_RegisterEvents(1))
        self.while_held: Callable[[], object] | None = None  # runs a frame during a window's drag
        self._watch = sdl.SDL_EventFilter(self._overhear)
        self._may_run_frame = False
        self._failure: BaseException | None = None

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call one of SDL's functions that hands the thread to the system."""
        if not (HAS_MODAL_LOOPS and self.while_held):
            return function(*arguments)
        sdl.SDL_AddEventWatch(self._watch, None)
        self._may_run_frame = True
        try:
            result = function(*arguments)
        finally:
            self._may_run_frame = False
            sdl.SDL_DelEventWatch(self._watch, None)
        if failure := self._failure:
            self._failure = None
            raise failure
        return result

    def _overhear(self, data: object, pointer: Any) -> int:
        """Run a frame at each exposure, which SDL keeps reporting while a window is dragged."""
        event = pointer.contents
        is_window_event = event.type == sdl.SDL_WINDOWEVENT
        is_exposure = is_window_event and event.window.event == sdl.SDL_WINDOWEVENT_EXPOSED
        if is_exposure and self._may_run_frame and self.while_held:
            self._may_run_frame = False
            try:
                for window in self.windows:
                    window.host.fit()
                self.while_held()
                self._may_run_frame = True
            except BaseException as failure:  # it cannot pass through the system's code
                self._failure = failure
        return 0

    def pump(self) -> None:
        for window in self.windows:
            window.show()
        event = self._event
        while self.windows and self._ask(sdl.SDL_PollEvent, event):
            self._last_event = time.monotonic()
            try:
                for window in tuple(self.windows):
                    window.handle(event)
            finally:
                if event.type == sdl.SDL_TEXTEDITING_EXT:
                    sdl.SDL_free(self._long_text.value)
                elif event.type in (sdl.SDL_DROPFILE, sdl.SDL_DROPTEXT):
                    sdl.SDL_free(self._dropped_text.value)

    def pad_window(self) -> DesktopWindow:
        """Pads belong to no window, so they go with the keyboard."""
        focus = sdl.SDL_GetKeyboardFocus()
        number = sdl.SDL_GetWindowID(focus) if focus else 0
        return next((w for w in self.windows if w.host.window_id == number), self.windows[0])

    def has_events(self) -> bool:
        self._ask(sdl.SDL_PumpEvents)
        return bool(sdl.SDL_HasEvents(sdl.SDL_FIRSTEVENT, sdl.SDL_LASTEVENT))

    def wait(self, seconds: float, woken: threading.Event) -> None:
        """Sleep until there is an event or an `interrupt`."""
        if not (self.windows[0].host.has_pads or _is_polled()):
            self._ask(sdl.SDL_WaitEventTimeout, None, max(1, round(seconds * 1000)))
            return
        while seconds > 0 and not self.has_events():  # here SDL would look 1,000 times a second
            nap = min(seconds, self.poll_seconds)
            if woken.wait(nap):
                return
            seconds -= nap

    @property
    def poll_seconds(self) -> float:
        """How long to wait between looks for events, where nothing can wake us for them."""
        return 1 / 60 if time.monotonic() - self._last_event < _QUIET_SECONDS else 1 / 20

    def interrupt(self) -> None:
        """End a `wait`, from any thread."""
        sdl.SDL_PushEvent(self._alarm)

    def refresh_rate(self) -> float:
        mode = sdl.SDL_DisplayMode()
        sdl.SDL_GetCurrentDisplayMode(sdl.SDL_GetWindowDisplayIndex(self.windows[0].window), mode)
        return float(mode.refresh_rate or 60)


def _is_polled() -> bool:
    return sdl.SDL_GetCurrentVideoDriver() not in (b"x11", b"wayland", b"windows", b"cocoa")


@cache
def desktop() -> Desktop:
    return Desktop()
