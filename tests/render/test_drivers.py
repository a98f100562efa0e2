"""The same pictures on other drivers. `pytest --es` runs any other test on OpenGL ES."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import grove_ui
from grove_ui import stock
from grove_ui.cli.gallery import Gallery
from grove_ui.render import egl
from grove_ui.render.headless import Headless

pytestmark = pytest.mark.linux("it picks among Mesa's drivers")


@pytest.fixture(scope="module")
def es():
    made = Headless(8, 8, egl.EglContext([egl.ES_3_0]), current=False)
    assert made.backend.gl.is_es
    yield made
    made.close()


def picture(headless, size, draw):
    headless.resize(*size)
    with headless.current():
        headless.backend.clear((0, 0, 0, 1))
        draw()
        assert headless.backend.gl.GetError() == 0
        return np.asarray(headless.read_pixels()).astype(int)


def test_es_draws_the_gallery_as_desktop_gl_does(headless, es):
    with grove_ui.load(stock.folder("layouts") / "gallery/main.yaml", size=(900, 600)) as ui:
        ui.bind(Gallery(ui))
        for page in (1, 3, 7):
            ui.state.page = page
            ui.update(1)
            ui.wait_for_pictures()
            first, second = (picture(each, ui.size, ui.render) for each in (headless, es))
            assert first[..., :3].std() > 10 and abs(first - second).max() <= 1


@pytest.mark.parametrize("count", [3, 9001])
def test_es_follows_tables_of_any_length_as_they_change(headless, es, count):
    pictures = []
    for each in (headless, es):
        renderer = grove_ui.Renderer2D(size=(64, 64))
        dot = renderer.load_texture(np.full((2, 2, 4), 40, np.uint8))
        for seed in range(2):
            renderer.begin_frame()
            places = np.random.default_rng(seed).uniform(0, 62, (count, 2)).astype(np.float32)
            renderer.draw_sprites(dot, places)
            drawn = picture(each, (64, 64), renderer.end_frame)
        pictures.append(drawn)
        renderer.close()
    assert pictures[0][..., :3].any() and (pictures[0] == pictures[1]).all()


@pytest.mark.parametrize("effect", ["none", "invert(1)"])
def test_softpipe_draws_rounded_clips_and_filters(screen, effect):
    inner = "{type: panel, width: 36, height: 36, background: red}"
    clip = "type: panel, overflow: hidden, width: 36, height: 30, border_radius: 14"
    turned = f"{{{clip}, rotate: 20, children: [{inner}]}}"
    expected = screen.show(f"{clip}, filter: {effect}, children: [{turned}]")
    program = (
        "import grove_ui; from grove_ui.render.headless import Headless; h = Headless(40, 40);"
        "grove_ui.load('screen.yaml', size=(40, 40)).render(); h.read_pixels().save('out.png')"
    )
    env = os.environ | {"GALLIUM_DRIVER": "softpipe", "LIBGL_ALWAYS_SOFTWARE": "1"}
    subprocess.run([sys.executable, "-c", program], cwd=screen.folder, env=env, check=True)
    drawn = np.asarray(Image.open(screen.folder / "out.png"))[..., :3]
    assert np.abs(np.subtract(drawn, expected, dtype=int)).max() <= 8
