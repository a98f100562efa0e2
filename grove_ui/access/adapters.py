"""Opens AccessKit's adapter for this platform."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grove_ui.access.served import ServedHost

_HIDE, _SHOW = 0, 5  # for Windows' ShowWindow


def open_adapter(
    host: ServedHost,
    came: Callable[[], None],
    requested: Callable[[Any], None],
    went: Callable[[], None],
) -> Any:
    """None where the adapter needs the system's own handle to the window, and there is none."""
    import accesskit

    if hasattr(accesskit, "unix"):
        return accesskit.unix.Adapter(came, requested, went)

    from grove_ui.access.windows import window_of

    window = window_of(host)
    if not (handle := window.handle()):
        return None
    if sys.platform == "win32":
        import ctypes

        user32, hwnd = ctypes.windll.user32, ctypes.c_void_p(handle)
        was_shown = user32.ShowWindow(hwnd, _HIDE)  # AccessKit refuses a window that shows
        try:
            return accesskit.windows.SubclassingAdapter(handle, came, requested)
        finally:
            if was_shown:
                user32.ShowWindow(hwnd, _SHOW)
    if window.cocoa_class:
        _forward_focus(accesskit.macos, window.cocoa_class)
    return accesskit.macos.SubclassingAdapter.for_window(handle, came, requested)


@cache
def _forward_focus(macos: Any, window_class: str) -> None:
    """SDL gives the keyboard to the window rather than to its view. Once is enough."""
    macos.add_focus_forwarder_to_window_class(window_class)
