import numpy as np
import pytest
from PIL import Image
from support import load

from grove_ui.render.headless import Headless


class Screen:
    """A real framebuffer, and layouts to show on it. Pictures are RGB arrays over black."""

    def __init__(self, headless, folder):
        self.headless, self.folder = headless, folder
        self.gl = headless.backend.gl
        self.opened = []

    def load(self, text, size=(40, 40), **options):
        self.ui = load(self.folder, text, size=size, **options)
        self.opened.append(self.ui)
        return self.ui

    def show(self, *children, size=(40, 40), **options):
        """Draw a root that holds these widgets, each a YAML flow mapping without its braces."""
        listed = ", ".join(f"{{{child}}}" for child in children)
        self.load(
            f"root: {{type: panel, background: black, children: [{listed}]}}", size, **options
        )
        return self.frame()

    def frame(self, dt=0.0):
        self.ui.update(dt)
        self.begin(*(round(side * self.ui.scale) for side in self.ui.size))
        self.ui.render()
        return self.pixels()

    def begin(self, width, height):
        self.headless.resize(width, height)
        self.headless.backend.clear((0, 0, 0, 1))

    def pixels(self):
        assert self.gl.GetError() == 0
        return np.asarray(self.headless.read_pixels())[..., :3].astype(int)

    def save(self, name, rows, **options):
        """An image file from rows of pixels."""
        Image.fromarray(np.array(rows, np.uint8)).save(self.folder / name, **options)


@pytest.fixture(scope="session")
def headless():
    made = Headless(8, 8, current=False)
    yield made
    made.close()


@pytest.fixture
def screen(headless, tmp_path):
    with headless.current():
        made = Screen(headless, tmp_path)
        yield made
        for ui in made.opened:
            ui.close()


@pytest.fixture
def quads_drawn(screen, monkeypatch):
    counts, draw = [], screen.gl.DrawElements
    monkeypatch.setattr(screen.gl, "DrawElements", lambda *a: (counts.append(a[1] // 6), draw(*a)))
    return counts
