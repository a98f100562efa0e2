"""A UI inside each host library's own window."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count, islice
from threading import Thread
from typing import Any

import grove_ui
from cases.stage import FRAMES_BEFORE_INPUT, Stage, Steps, assign, case, panel, settings, text

SIZE = 1280, 720
Opened = tuple[Any, Callable[[], object]]  # the adapter, and what passes the window's events on


def in_pygame(ui: Any) -> Opened:
    import pygame

    from grove_ui.hosts.pygame import Host

    pygame.init()
    pygame.display.set_mode(SIZE, pygame.OPENGL)
    host = Host(ui)
    return host, lambda: [host.handle(event) for event in pygame.event.get()]


def in_sdl2(ui: Any) -> Opened:
    import sdl2

    from grove_ui.hosts.sdl2 import Host

    sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
    window = sdl2.SDL_CreateWindow(b"", 0, 0, *SIZE, sdl2.SDL_WINDOW_OPENGL)
    sdl2.SDL_GL_CreateContext(window)
    host, event = Host(ui, window), sdl2.SDL_Event()

    def pump() -> None:
        while sdl2.SDL_PollEvent(event):
            host.handle(event)

    return host, pump


def in_pyglet(ui: Any) -> Opened:
    import pyglet

    from grove_ui.hosts.pyglet import Host

    window = pyglet.window.Window(*SIZE)
    return Host(ui, window), window.dispatch_events


def in_glfw(ui: Any) -> Opened:
    import glfw

    from grove_ui.hosts.glfw import Host

    glfw.init()
    window = glfw.create_window(*SIZE, "", None, None)
    glfw.make_context_current(window)
    return Host(ui, window), glfw.poll_events


@case("host_glfw", "The same in GLFW", in_glfw)
@case("host_pyglet", "The same in pyglet", in_pyglet)
@case("host_sdl2", "The same in pysdl2", in_sdl2)
@case("host_pygame", "A new number over 40 controls, in a pygame-ce window", in_pygame)
def hosted(stage: Stage, open_window: Callable[[Any], Opened]) -> Steps:
    ui = stage.ui = grove_ui.load({"root": panel(text("", id="score"), settings(40))})
    host, pump = open_window(ui)

    def frame() -> None:
        pump()
        host.update(1 / 60)
        host.render()

    stage.frame = frame
    frame()
    for score in count():
        yield assign(ui["score"], "text", str(score))


@case("host_busy", "The same in pygame-ce, beside a thread that runs Python all the time")
def beside_a_thread(stage: Stage) -> Steps:
    def simulate() -> None:
        while True:
            sum(step * step for step in range(100))

    steps = hosted(stage, in_pygame)
    for step in islice(steps, FRAMES_BEFORE_INPUT):
        step()
        stage.frame()
    Thread(target=simulate, daemon=True).start()
    yield from steps
