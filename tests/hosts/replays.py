"""Replays what other platforms send to real hosts, as read in their libraries' source.

`python replays.py NAME` runs one library's. test_platforms.py runs them all.
"""

import sys
from contextlib import contextmanager
from unittest import mock

import grove_ui
from grove_ui.input import events

LAYOUT = {
    "state": {"saves": 0},
    "root": {
        "type": "panel",
        "children": [
            {"type": "text_input", "id": "name"},
            {"type": "button", "shortcut": ["meta+s", "alt+s"], "on_click": "saves += 1"},
        ],
    },
}
ui = grove_ui.load(LAYOUT)


def on(platform):
    return mock.patch.object(sys, "platform", platform)


@contextmanager
def wheels(host, expected):
    heard = []
    host.screens.overhear = lambda event, used: heard.append((event.dx, event.dy))
    yield
    host.screens.overhear = lambda event, used: None
    assert [
        (round(x * events.WHEEL_STEP), round(y * events.WHEEL_STEP)) for x, y in heard
    ] == expected


@contextmanager
def drops(expected):
    heard = []
    ui.root.on_file_drop = lambda event: heard.append([str(path) for path in event.value])
    yield
    assert heard == [expected]


def edit(host):
    ui["name"].focus()
    host.update(0)
    assert host.wants_keyboard


def pyglet():
    import pyglet
    from pyglet.window import key

    window = pyglet.window.Window(200, 200)
    host = grove_ui.hosts.pyglet.Host(ui, window)
    host.update(0)
    with drops(["a", "b"]):
        assert host.on_file_drop(5, 195, ["a", "b"])
    if sys.platform == "linux":
        with wheels(host, [(60, 0), (0, 60)]):  # buttons 7 and 5 of X11
            host.on_mouse_scroll(0, 0, 1, 0)
            host.on_mouse_scroll(0, 0, 0, -1)
    with on("darwin"):
        with wheels(host, [(0, 60), (0, 15)]):
            host.on_mouse_scroll(0, 0, 0, 1.0)
            host.on_mouse_scroll(0, 0, 0, 1.5)
        assert not host.on_key_press(None, 0)
        host.on_key_press(key.LCOMMAND, key.MOD_COMMAND)
        for _ in range(3):
            host.on_key_press(key.S, key.MOD_COMMAND)
        host.on_key_release(key.LCOMMAND, 0)
    assert ui.state.saves == 3
    edit(host)
    assert all(map(host.on_text, "a\ud83d\ude00b"))
    assert ui["name"].value == "a😀b"
    for shape in ("none", "default"):
        host.set_cursor(shape)


def sdl2():
    from grove_ui.hosts import sdl2 as adapter
    from grove_ui.hosts.sdl_library import sdl

    assert sdl.SDL_GetHint(b"SDL_IME_SHOW_UI") == b"1"
    sdl.SDL_Init(sdl.SDL_INIT_VIDEO)
    host = adapter.Host(ui, sdl.SDL_CreateWindow(b"", 0, 0, 200, 200, 0), pixel_art=True)

    def send(kind, part, **fields):
        event = sdl.SDL_Event(type=kind)
        for name, value in fields.items():
            setattr(getattr(event, part), name, value)
        host.handle(event)

    def alt_s():
        for kind in (sdl.SDL_KEYDOWN, sdl.SDL_KEYUP):
            for symbol in (sdl.SDLK_RALT, sdl.SDLK_s):
                send(kind, "key", keysym=sdl.SDL_Keysym(sym=symbol, mod=sdl.KMOD_RALT))

    with on("darwin"), wheels(host, [(0, 60), (0, 5), (0, 20)]):  # a notch, and then a swipe
        for amount in (-1.0, -0.5, -2.0):
            send(sdl.SDL_MOUSEWHEEL, "wheel", preciseY=amount)
    with on("win32"):
        alt_s()
        edit(host)
        alt_s()  # as on a Polish keyboard, where it types
    assert ui.state.saves == 1

    sizes = {id(sdl.SDL_GetWindowSize): (801, 400), id(sdl.SDL_GL_GetDrawableSize): (1601, 800)}
    calls = mock.Mock()
    names = ("SDL_StartTextInput", "SDL_StopTextInput", "SDL_SetTextInputRect")
    spies = {name: getattr(calls, name) for name in names} | {"SDL_IsTextInputActive": bool}
    at_200_percent = mock.patch.object(adapter, "size_from", lambda get, _: sizes[id(get)])
    with on("win32"), at_200_percent, mock.patch.multiple(sdl, **spies):
        host.density = 1
        host.fit()
        assert ui.scale == 2
        host.start_text_input((10, 20, 1, 16))
        host.stop_text_input()
        send(sdl.SDL_WINDOWEVENT, "window", event=sdl.SDL_WINDOWEVENT_FOCUS_GAINED)
    assert [call[0] for call in calls.mock_calls] == [names[0], names[2], names[1], names[1]]
    assert calls.SDL_SetTextInputRect.call_args.args == (sdl.SDL_Rect(20, 40, 2, 32),)


def pygame():
    """As built on SDL 3."""
    import pygame

    sys.modules["pygame._sdl2"] = None
    pygame.display.set_mode((200, 200))
    host = grove_ui.hosts.pygame.Host(ui)
    assert host.render()
    with drops(["a", "b"]):
        for name in "ab":
            host.handle(pygame.event.Event(pygame.DROPFILE, file=name))
        assert host.handle(pygame.event.Event(pygame.DROPCOMPLETE))


def dragged_window():
    """The system keeps the thread for a while, and SDL says again and again that it is exposed."""
    import time

    from grove_ui.app import desktop
    from grove_ui.hosts.sdl_library import sdl

    desktop.HAS_MODAL_LOOPS, frames, poll = True, [], sdl.SDL_PollEvent
    app = grove_ui.App()
    exposed = sdl.SDL_Event(type=sdl.SDL_WINDOWEVENT)
    exposed.window.event = sdl.SDL_WINDOWEVENT_EXPOSED

    @app.on_render
    def draw(renderer):
        frames.append(sdl.SDL_PollEvent is drag)
        if len(frames) == 3:
            raise ZeroDivisionError

    def drag(event):
        for _ in range(5):
            time.sleep(0.05)
            sdl.SDL_PushEvent(exposed)
        sdl.SDL_PollEvent = poll
        return 0

    sdl.SDL_PollEvent = drag
    try:
        app.run()
    except ZeroDivisionError:
        assert frames == [True] * 3 and app.closed
    else:
        raise AssertionError("the hook's error was lost")


globals()[sys.argv[1]]()
print("done")
