"""The other end of `display.Program.ask`, and a virtual gamepad, for programs under test."""

import ctypes
import json
import sys
import threading
from functools import partial


def answer_questions(post, names):
    """Evaluate each line of standard input on the thread that `post` leads to."""

    def answer(line):
        print("answer:", json.dumps(eval(line, names), default=repr))

    def listen():
        with open(sys.stdin.fileno(), encoding="utf-8", closefd=False) as lines:
            for line in lines:
                post(partial(answer, line))

    threading.Thread(target=listen, daemon=True).start()


class VirtualPad:
    """A gamepad inside whichever SDL this process has loaded."""

    BUTTONS = ("a", "b", "x", "y", "back", "guide", "start", "ls", "rs", "lb", "rb")
    BUTTONS += ("up", "down", "left", "right")

    def __init__(self):
        with open("/proc/self/maps") as maps:  # noqa: PTH123
            self.sdl = sdl = ctypes.CDLL(next(m.split()[-1] for m in maps if "/libSDL2-" in m))
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = sdl.SDL_JoystickAttachVirtual(1, 6, len(self.BUTTONS), 0)
        self.joystick = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))

    def button(self, name, down):
        self.sdl.SDL_JoystickSetVirtualButton(self.joystick, self.BUTTONS.index(name), down)
        self.sdl.SDL_JoystickUpdate()

    def tap(self, name):
        self.button(name, True)
        self.button(name, False)

    def axis(self, number, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.joystick, number, round(value * 32767))
        self.sdl.SDL_JoystickUpdate()

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)
