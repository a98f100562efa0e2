"""No X server can be given a touch screen, so these events are queued as SDL would queue them."""

from textwrap import dedent

import pytest

SCENE = """
import grove_ui
box = {"type": "panel", "width": 50, "height": 50, "background": "red", "on_click": "taps += 1"}
ui = grove_ui.load({"state": {"taps": 0}, "root": {"type": "panel", "children": [box]}})
"""
TAPS = """
host.update(0)
for place in (90, 110):  # at scale 2, the box ends at 100
    print([host.handle(event) for down in (True, False) for event in touch(place, down)])
print(ui.state.taps)
host.close()
"""
HOSTS = {
    "pygame": """
        import pygame
        pygame.display.init()
        window = pygame.Window(size=(200, 200), opengl=True)
        host = grove_ui.hosts.pygame.Host(ui, window, scale=2)

        def touch(place, down):
            kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
            yield pygame.Event(kind, pos=(place, place), button=1, touch=True, window=window)
            kind = pygame.FINGERDOWN if down else pygame.FINGERUP
            yield pygame.Event(kind, x=place / 200, y=place / 200, finger_id=4, window=window)
    """,
    "sdl2": """
        import sdl2dll, sdl2.ext
        sdl2.ext.init()
        window = sdl2.ext.Window("", (200, 200), flags=sdl2.SDL_WINDOW_OPENGL)
        host = grove_ui.hosts.sdl2.Host(ui, window, scale=2)

        def touch(place, down):
            kind = sdl2.SDL_MOUSEBUTTONDOWN if down else sdl2.SDL_MOUSEBUTTONUP
            event = sdl2.SDL_Event(type=kind)
            event.button.which, event.button.button = 0xFFFFFFFF, 1
            event.button.x = event.button.y = place
            yield event
            event = sdl2.SDL_Event(type=sdl2.SDL_FINGERDOWN if down else sdl2.SDL_FINGERUP)
            event.tfinger.x = event.tfinger.y = place / 200
            yield event
    """,
}


@pytest.mark.parametrize("library", HOSTS)
def test_a_tap_clicks_once_and_its_made_up_click_follows_it(display, library):
    with display.python("-c", SCENE + dedent(HOSTS[library]) + TAPS) as program:
        program.finish()
        assert program.output == [str([True] * 4), str([False] * 4), "1"]
