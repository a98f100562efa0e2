"""A real window on any desktop: `pytest --desktop` opens it on the one that it is started on."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from support import write

DRIVER = Path(__file__).with_name("driver.py")
BOX = "root: {type: panel, children: [{type: panel, width: 50%, height: 40, background: red}]}"
IS_HALF_RED = """
[(p := app.screenshot()).getpixel((p.width // 2 + x, 30))[:3] == (255, 0, 0) for x in (-3, 3)]
""".strip()


@pytest.fixture
def app(desktop, tmp_path):
    config = json.dumps({"window": {"width": 400, "height": 300}})
    with desktop.python(DRIVER, write(tmp_path / "box.yaml", BOX), config) as program:
        program.until("len(frames)")
        yield program
        program.ask("app.quit()")
        assert program.finish() == 0, program.output


def test_it_can_be_resized_again_and_again(app):
    for size in ((600, 400), (301, 203), (500, 500)):
        app.ask(f"app.window.resize(*{size})")
        app.until(f"tuple(map(round, ui.size)) == {size}")
        assert app.ask(IS_HALF_RED) == [True, False]


def test_a_pilots_screenshot_leaves_the_windows_context_current(app):
    other = "grove_ui.testing.Pilot(grove_ui.load(None, size=(9, 9))).screenshot().size"
    is_current = "app.window.surface.backend.is_current()"
    assert app.ask(f"__import__('grove_ui.testing') and ({other}, {is_current})") == [[9, 9], True]


@pytest.mark.skipif("SWAYSOCK" not in os.environ, reason="`dev.py on wayland` runs it")
def test_it_follows_the_scale_of_each_wayland_output(app):
    for output, scale in ((1, 2), (2, 1), (1, 2)):
        move = f"[title=.*] move container to output HEADLESS-{output}"
        subprocess.run(["swaymsg", move], check=True, capture_output=True)
        app.until(f"(ui.scale, app.window.pixels) == ({scale}, ({400 * scale}, {300 * scale}))")
        assert app.ask(IS_HALF_RED) == [True, False]
