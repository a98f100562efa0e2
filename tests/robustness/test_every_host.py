"""The hosts that redraw only what has changed end with the picture that a whole redraw gives."""

from random import Random

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from monkey import gesture
from random_screens import EFFECTS, choose
from specimens import NAMES, specimen

import grove_ui
from grove_ui.hosts import pygame as over_pygame
from grove_ui.hosts import texture
from grove_ui.testing import Pilot

SIZE = 320, 240


@pytest.fixture(scope="module")
def screen():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        pygame.display.init()
        yield pygame.display.set_mode(SIZE)
        pygame.display.quit()


@pytest.fixture(scope="module")
def app():
    with grove_ui.App({"root": {"type": "panel"}}, headless=True) as made:
        yield made


def compare(seed, open_host, draw):
    """After random input on a random type, which may have effects."""
    random = Random(seed)
    nodes, _, data = specimen(random.choice(NAMES))
    root = {"type": "panel", "background": "#123", "padding": 20, "children": nodes}
    with grove_ui.load({"root": root}, SIZE, state={"data": data}) as ui:
        host = open_host(ui)
        for _ in range(10):
            for event in gesture(ui, random):
                ui.handle(event)
            if random.random() < 0.15:
                ui["it"].set(**choose(random, EFFECTS))
            host.update(random.choice([0.016, 0.3]))
            draw(host)
        for _ in range(3):  # transformed text is drawn sharp once it rests, as in any screenshot
            host.update(1)
            drawn = draw(host)
        whole = np.asarray(Pilot(ui, strict=False).screenshot().convert("RGB"))
        host.close()
    assert np.abs(np.subtract(drawn, whole, dtype=int)).max() <= 3


@settings(max_examples=settings().max_examples // 10)
@given(seed=st.integers(0, 2**32))
def test_a_surface(screen, seed):
    def draw(host):
        screen.fill("white")
        host.render()
        return pygame.surfarray.array3d(screen).swapaxes(0, 1)

    compare(seed, over_pygame.Host, draw)


@settings(max_examples=settings().max_examples // 10)
@given(seed=st.integers(0, 2**32))
def test_a_texture(app, seed):
    def draw(host):
        host.render()
        return np.asarray(host.screenshot().convert("RGB"))

    compare(seed, lambda ui: texture.Host(ui, window=app.window.host), draw)
