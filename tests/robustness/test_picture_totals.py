"""A mod whose pictures are each within the limits still cannot stop a game, within 2 GB."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps the game's memory")

GAME = """
import logging, resource, sys, grove_ui
resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
logging.disable()
with grove_ui.App("mod.json", headless=True, assets=["."]) as app:
    for frame in range(100):  # a busy machine opens fewer files in each
        app.step()
        if frame >= 4 and (app.ui.errors or not sys.argv[1]):
            break
    print(*(error.message for error in app.ui.errors), sep="\\n")
"""
DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40)
)
VARIABLES = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(40))


def drawing(inside):
    return lambda path: path.write_text(f'<svg width="1000" height="1000">{inside}</svg>')


def blank(side):
    return lambda path: Image.new("1", (side, side)).save(path, "PNG")


EACH = {"src": "${n}.png"}
MODS = {
    "many vast pictures": (blank(8192), 200, EACH, "less detail"),
    "many regions of one": (
        blank(6000),
        200,
        {"src": "0.png", "region": "${[n, 0, 5000, 5000]}"},
        "",
    ),
    "many small regions": (
        blank(2048),
        9000,
        {"src": "0.png", "region": "${[n % 99, n // 99, 256, 256]}"},
        "",
    ),
    "many sizes of one": (drawing("<rect/>"), 200, {"src": "0.png", "width": "${4000 - n}"}, ""),
    "many that multiply": (drawing(f'<rect id="g0"/>{DOUBLING}'), 200, EACH, "cannot use"),
    "many that are long": (drawing("<g/>" * 90_000), 200, EACH, "in all"),
    "doubling variables": (
        drawing(f'<g style="--v0:a;{VARIABLES}fill:var(--v40)"/>'),
        1,
        EACH,
        "ignored",
    ),
}


@pytest.mark.parametrize("name", MODS)
def test_the_game_goes_on(tmp_path, name):
    make, count, props, cause = MODS[name]
    make(tmp_path / "0.png")
    for n in range(1, count if props is EACH else 0):
        os.link(tmp_path / "0.png", tmp_path / f"{n}.png")
    image = {"type": "image", "for": f"n in range({count})", "position": "absolute", **props}
    # All are in the window, but clipped, so that a software renderer has little to fill.
    clip = {"type": "panel", "width": 1, "height": 1, "overflow": "hidden", "children": [image]}
    (tmp_path / "mod.json").write_text(json.dumps({"root": {"type": "panel", "children": [clip]}}))
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    game = subprocess.run(
        [sys.executable, "-c", GAME, cause],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert game.returncode == 0, game.stderr
    assert cause in game.stdout
