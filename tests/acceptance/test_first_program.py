"""The first program, from Python and from the command line, by public names alone."""

import json
import subprocess
import sys

import pytest
from PIL import Image

import grove_ui
from grove_ui.testing import Pilot

pytestmark = pytest.mark.usefixtures("project")


@pytest.fixture
def app(project):
    with grove_ui.App("menu.yaml", headless=True) as app:

        @app.ui.on("drop")
        def drop(item):
            app.ui.state.items.remove(item)

        @app.ui.on("start")
        def start():
            app.ui.state.player.hp -= 10

        yield app


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)


def test_it_is_played_by_mouse_keys_and_pad(app):
    ui, pilot = app.ui, Pilot(app.ui)
    assert ui["health"].text == "Ada has 80% health"
    pilot.click("play")
    assert ui["health"].text == "Ada has 70% health"
    pilot.pad("up", "a")
    assert ui.state.items == [{"id": 1, "name": "Rope"}]
    pilot.click("volume")
    pilot.press("end")
    assert ui.state.volume == 1
    assert not pilot.click((5, 5)) and not pilot.press("w")


def test_it_is_one_draw_call_and_then_rests(app):
    x, y, width, height = app.ui["play"].parent.children[1].rect
    assert (width, height) == (96, 128)
    assert app.screenshot().getpixel((x + 48, y + 64))[:3] == (255, 0, 0)
    app.step(1 / 60)
    app.step(1 / 60)
    stats = app.ui.stats
    assert (stats.draw_calls, stats.uploaded_bytes, stats.laid_out) == (1, 0, 0)


def test_a_bad_save_and_a_good_one_lose_nothing(app, project):
    ui, pilot, file = app.ui, Pilot(app.ui), project / "menu.yaml"
    play, good = ui["play"], file.read_bytes()
    pilot.click("play")
    file.write_bytes(good.replace(b"type: slider", b"type: slidr"))
    ui.reload()
    assert "did you mean 'slider'" in ui.errors[0].message
    pilot.click("play")
    file.write_bytes(good.replace(b"text: Play", b"text: No").replace(b"Ada", b"Bo"))
    ui.reload()
    assert (ui.errors, ui.focused, play.text) == ([], play, "No")
    assert ui["health"].text == "Bo has 60% health"


def test_the_commands_and_their_exit_codes(project):
    def grove(line):
        return python("-m", "grove_ui", *line.split())

    assert grove("shot menu.yaml -o menu.png --size 320x200 --scale 1.5").returncode == 0
    with Image.open("menu.png") as picture:
        assert picture.size == (480, 300)
    tree = json.loads(grove("dump menu.yaml --size 320x500").stdout)
    assert tree["rect"] == [0, 0, 320, 500]
    assert tree["children"][0]["children"][0]["text"] == "Ada has 80% health"

    (project / "bad.yaml").write_bytes(b"root:\n  type: text\n  color: #fff\n")
    checked = grove("check menu.yaml bad.yaml")
    assert checked.returncode == 1 and checked.stdout.startswith("bad.yaml:3:10: ")
    (project / "unbound.yaml").write_bytes(b"root:\n  type: text\n  text: ${hp}\n")
    dumped = grove("dump unbound.yaml")
    assert dumped.returncode == 1 and dumped.stderr.startswith("unbound.yaml:3:9: ")


def test_loading_it_imports_neither_sdl_nor_opengl():
    code = "import grove_ui, sys; grove_ui.load('menu.yaml').update(0); print(*sys.modules)"
    modules = python("-c", code).stdout.split()
    assert "grove_ui.controls.basic.slider" in modules and not {"sdl2", "OpenGL"} & set(modules)
