"""Loads pysdl2 quietly, and mends the few of its bindings that lose memory."""

import ctypes
from typing import Any

import sdl2dll  # noqa: F401  # first, or pysdl2 warns about using it

import sdl2  # isort: skip

sdl: Any = sdl2
# An input method's list of candidates. SDL reads this as the first window opens.
sdl.SDL_SetHintWithPriority(b"SDL_IME_SHOW_UI", b"1", sdl.SDL_HINT_DEFAULT)

# pysdl2 copies this result and drops the pointer, which is ours to free.
clipboard_pointer = ctypes.cast(sdl.SDL_GetClipboardText, ctypes.CFUNCTYPE(ctypes.c_void_p))


def take_text(pointer: int | None) -> str:
    """Read a string that SDL allocated for us, and free it."""
    if not pointer:
        return ""
    try:
        return ctypes.string_at(pointer).decode(errors="replace")
    finally:
        sdl.SDL_free(pointer)


def start_system(flag: int) -> bool:
    """Start a part of SDL for our own use. Each success needs one `SDL_QuitSubSystem`."""
    sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")  # signals stay the program's
    return bool(sdl.SDL_InitSubSystem(flag) == 0)


def last_error() -> str:
    message: bytes = sdl.SDL_GetError()
    return message.decode(errors="replace")


def size_from(getter: Any, window: Any) -> tuple[int, int]:
    width, height = ctypes.c_int(), ctypes.c_int()
    getter(window, width, height)
    return width.value, height.value
