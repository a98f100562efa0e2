"""A software renderer copies what has only moved, and the picture is the same as if it drew all."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from random_screens import EFFECTS, PAINTS, RANDOMS, SHAPES, choose
from redrawn import edit, whole
from support import write

import grove_ui
from grove_ui.render import redrawing
from grove_ui.scene import damage

LOG = """
root:
  type: panel
  padding: 20
  background: linear-gradient(red, blue)
  children:
    - type: list
      id: log
      flex: 1
      background: "#234"
      border: 2px white
      border_radius: 12
      box_shadow: 0 4 9 black
      children:
        - {type: text, for: i in range(500), text: "Line ${i} of a long log, which fills its row"}
"""
UPRIGHT = {"rotate": (0,), "scale": (1,), "transform": ("none",)}
LAYERS = EFFECTS | {"backdrop_filter": ("none",), "mix_blend_mode": ("normal",)}  # which forbid it
FLAT = {"background": ("#234", "#2348", "transparent"), "outline": ("none",)}


def scrolling(random, kinds):
    """Boxes in a panel that will move, in a frame that stays, among others that stay."""
    ui = grove_ui.load({"root": {"type": "panel"}}, size=(150, 110), scale=random.choice([1, 1.5]))

    def add(parent, **given):
        look = choose(random, kinds | random.choice([{}, UPRIGHT, UPRIGHT | FLAT, UPRIGHT | FLAT]))
        box = parent.add(ui.create("panel", position="absolute", **look | given))
        if not given:
            box.add(ui.create("text", text="Hi"))
        return box

    boxes = [add(ui.root)]
    outer = add(ui.root, width=140, height=100, left=2, top=3)
    frame = add(outer, width=120, height=80)
    content = frame.add(ui.create("panel", position="absolute"))
    for number in range(6):
        boxes.append(add(random.choice([content, content, content, *boxes[1:]])))
        boxes[-1].margin_top = 17 * number
    boxes.append(add(random.choice([frame, outer, ui.root])))
    ui.update(0)
    return ui, content, boxes, [outer, frame]


@given(RANDOMS)
def test_a_shifted_redraw_equals_a_full_one(headless, random):
    kinds = SHAPES | PAINTS | random.choice([{}, {}, {}, LAYERS])
    ui, content, boxes, frames = scrolling(random, kinds)
    target, undo, x, y = grove_ui.MemoryTarget(), None, 0, 0
    with headless.current(), ui, pytest.MonkeyPatch.context() as patch:
        for cost in ("_PATCH", "_QUAD", "COPIED_PIXEL", "_SHIFTED_PIXEL", "_SHIFTING"):
            patch.setattr(redrawing, cost, 0)
        patch.setattr(redrawing, "_MOST_SPOILT", 1)
        patch.setattr(damage, "_TILE", 1)
        ui.draw(target)
        for _ in range(8):
            x += random.choice([0, 0, 0, 3, -4.5])
            y += random.choice([0, 1, -7, 12, -9.5])
            setattr(content, *random.choice([("translate", (x, y))] * 4 + [("top", y)]))
            if undo:
                undo()
                undo = None
            elif random.random() < 0.1:
                name = random.choice(["translate", "background", "border_radius", "z_index"])
                setattr(random.choice(frames), name, random.choice(kinds[name]))
            elif random.random() < 0.5:
                undo = edit(random, ui, random.choice(boxes), np.zeros(1), kinds)
            ui.update(0.1)
            ui.draw(target)
            slack = 6 if "filter" in kinds else 2 if ui.scene.turning else 1
            assert abs(target.pixels - whole(ui)).max() <= slack
        target.close()


@pytest.mark.parametrize("scale", [1, 1.5])
def test_scrolling_a_list_draws_only_the_rows_that_come_into_view(screen, quads_drawn, scale):
    ui, target = screen.load(LOG, size=(400, 600), scale=scale), grove_ui.MemoryTarget()
    ui.draw(target)
    everything = sum(quads_drawn)
    for position in (30, 75, 61, 140):
        ui["log"].scroll_y = position
        ui.update(1)
        quads_drawn.clear()
        ui.draw(target)
        assert sum(quads_drawn) < everything / 3
        assert abs(target.pixels - whole(ui)).max() <= 1


def test_what_goes_behind_a_flat_panel_as_it_moves_is_not_copied(screen):
    cover = "type: panel, position: absolute, inset: 0, background: navy"
    screen.show(cover, "type: panel, id: a, height: 250, background: red", size=(300, 300))
    screen.ui.draw(target := grove_ui.MemoryTarget())
    screen.ui["a"].translate, screen.ui["a"].z_index = (0, 9), -1
    screen.ui.draw(target)
    assert (target.pixels == whole(screen.ui)).all()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_a_real_window_is_shifted_the_right_way_up(tmp_path):
    program = """if True:
        import sys, numpy as np, grove_ui
        shifts, shift = [], grove_ui.TextureTarget.shift
        grove_ui.TextureTarget.shift = lambda *given: shifts.append(shift(*given))
        with grove_ui.App(sys.argv[1], {"window": {"width": 400, "height": 600}}) as app:
            for app.ui["log"].scroll_y in (0, 30, 75):
                shown = np.asarray(app.screenshot())[..., :3].astype(int)
            app.ui.draw(target := grove_ui.MemoryTarget())
            assert len(shifts) == 2 and abs(shown - target.pixels[..., :3]).max() <= 1
    """
    command = ["xvfb-run", "-a", sys.executable, "-c", program, write(tmp_path / "a.yaml", LOG)]
    subprocess.run(command, check=True, timeout=60)
