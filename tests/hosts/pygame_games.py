"""Each way to show a pygame game, with a UI over it. Run with real SDL by test_pygame.py."""

import sys

import pygame
from pygame._sdl2 import video

import grove_ui
from grove_ui.hosts.pygame import Host

SKY, RED, PINK = (0, 0, 200), (255, 0, 0), (128, 0, 100)
BOX = {"type": "panel", "width": 40, "height": 20, "on_click": "clicks += 1"}
BOXES = [BOX | {"id": "a", "background": "red"}, BOX | {"background": "#ff000080"}]
LAYOUT = {"state": {"clicks": 0}, "root": {"type": "panel", "children": BOXES}}


def is_near(seen, expected, tolerance=2):
    return all(abs(a - b) <= tolerance for a, b in zip(seen, expected, strict=False))


def check(host, clear, size, target=None, click=(30, 10), tolerance=2):
    """Two frames, with a change and a click between them."""
    for color, expected in (("lime", (0, 255, 0)), ("red", RED)):
        host.ui["a"].background = color
        pygame.event.pump()
        host.update(0)
        clear()
        assert host.render(target)
        picture = host.screenshot()
        seen = [picture.getpixel(point) for point in ((5, 5), (5, 25), (45, 5))]
        for pixel, wanted in zip(seen, (expected, PINK, SKY), strict=True):
            assert is_near(pixel, wanted, tolerance), seen
        assert picture.size == host.ui.size == size, (picture.size, host.ui.size)
    before = host.ui.state.clicks
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        assert host.handle(pygame.event.Event(kind, pos=click, button=1))
    assert host.ui.state.clicks == before + 1


def clear_gl():
    from grove_ui.render.backend import Backend

    Backend.current().clear((0, 0, 200 / 255, 0.999))


def modes(ui):
    host = Host(ui)  # before there is a window
    for flags, size in [(0, (90, 60)), (pygame.SCALED, (80, 50)), (pygame.RESIZABLE, (99, 70))]:
        screen = pygame.display.set_mode(size, flags)
        check(host, lambda screen=screen: screen.fill(SKY), size)
        pygame.display.flip()
    for flags in (pygame.OPENGL, pygame.SCALED):
        screen = pygame.display.set_mode((80, 50), flags)
        check(host, clear_gl if flags == pygame.OPENGL else lambda s=screen: s.fill(SKY), (80, 50))
        pygame.display.flip()


def surfaces(ui):
    screen, host = pygame.display.set_mode((200, 200)), Host(ui)
    for flags, depth in ((0, 32), (pygame.SRCALPHA, 32), (0, 24), (0, 16)):
        canvas = pygame.Surface((50, 50), flags, depth)
        check(host, lambda c=canvas: c.fill(SKY), (50, 50), canvas, (150, 70), 2 + 8 * (depth < 24))
    part = screen.subsurface((100, 120, 60, 50))
    check(host, lambda: part.fill(SKY), (60, 50), part, (130, 130))
    check(host, lambda: screen.fill(SKY), (200, 200))


def window(ui):
    if hasattr(pygame, "Window"):
        made = pygame.Window(size=(90, 60))
        host = Host(ui, made)
        check(host, lambda: made.get_surface().fill(SKY), (90, 60))
        made.flip()
        made = pygame.Window(size=(90, 60), opengl=True)
        check(Host(ui, made), clear_gl, (90, 60))
        made.destroy()


def renderers(ui):
    for accelerated in (0, -1):
        made = video.Window(size=(180, 120))
        renderer, host = video.Renderer(made, accelerated=accelerated), Host(ui, made)
        renderer.draw_color = (*SKY, 255)
        check(host, renderer.clear, (180, 120), renderer)
        renderer.logical_size = 90, 60
        check(host, renderer.clear, (90, 60), renderer)
        ui["a"].set(background="transparent", backdrop_filter="invert(1)")
        renderer.clear()
        host.render(renderer)
        assert is_near(seen := host.screenshot().getpixel((5, 5)), (255, 255, 55)), seen
        ui["a"].backdrop_filter = "none"
        renderer.present()
        host.close()


def clipboard(ui):
    pygame.display.set_mode((90, 60))
    host = Host(ui)
    host.set_clipboard("Zoë 漢")
    assert host.get_clipboard() == "Zoë 漢"


for game in (modes, surfaces, window, renderers, clipboard):
    pygame.display.init()
    with grove_ui.load(LAYOUT) as loaded:
        game(loaded)
    pygame.display.quit()
assert "sdl2" not in sys.modules
print("done")
