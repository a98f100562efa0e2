"""Runs a layout in a real window, and answers questions about it: LAYOUT [CONFIG AS JSON]."""

import ctypes
import json
import signal
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from remote import VirtualPad, answer_questions

import grove_ui

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
app = grove_ui.App(sys.argv[1], json.loads(sys.argv[2]))
frames, left_over, pads = [], [], []
present = app.window.surface.present
app.window.surface.present = lambda: (present(), frames.append(time.monotonic()))
app.on_event(left_over.append)
app.on_destroy(lambda: print("destroyed"))
app.ui.on("report")(lambda word: print("called:", word))


def push(kind, part, **fields):
    """Queue an event that only a window manager or an input method could cause."""
    import sdl2

    event = sdl2.SDL_Event(type=getattr(sdl2, kind))
    for name, value in {"windowID": app.window.surface.host.window_id, **fields}.items():
        is_constant = isinstance(value, str)
        setattr(getattr(event, part), name, getattr(sdl2, value) if is_constant else value)
    return sdl2.SDL_PushEvent(event)


def drop(*paths):
    """As SDL does it: each name is in memory that the receiver must free."""
    import sdl2

    for path in paths:
        memory = sdl2.SDL_malloc(len(name := path.encode() + b"\0"))
        ctypes.memmove(memory, name, len(name))
        push("SDL_DROPFILE", "drop", file=memory)
    return push("SDL_DROPCOMPLETE", "drop")


def typing():
    return bool(sys.modules["sdl2"].SDL_IsTextInputActive())


answer_questions(app.ui.post, {**globals(), "ui": app.ui, "VirtualPad": VirtualPad})
app.run()
