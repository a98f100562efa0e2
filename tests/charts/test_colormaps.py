"""Images with a colour map, and colour bars."""

import math

import numpy as np
import pytest
from support import load

import grove_ui
from grove_ui.access.outline import outline
from grove_ui.testing import Pilot

SCREEN = """
root:
  type: panel
  flex_direction: row
  align_items: start
  image_rendering: pixelated
  background: "#008000"
  children:
    - {type: image, id: heat, src: "${heat}", colormap: viridis, width: 40}
    - {type: color_bar, id: bar, image: heat, height: 100, label: Heat}
"""
LOW, HIGH = (68, 1, 84), (253, 231, 37)


def start(tmp_path, heat, strict=True):
    ui = load(tmp_path, SCREEN, size=(120, 100), state={"heat": heat})
    return ui, Pilot(ui, strict)


def cells(pilot):
    picture = pilot.screenshot().convert("RGB")
    return [picture.getpixel((x, 5)) for x in (5, 15, 25, 35)]


def bar_says(ui):
    return outline(ui)[-1].facts["description"]


@pytest.mark.parametrize("kind", [np.array, list, lambda rows: np.array(rows, "f4").T.copy().T])
def test_the_range_fits_the_finite_values_and_follows_edits(tmp_path, kind):
    heat = kind([[10, math.nan, 30, -math.inf]])
    ui, pilot = start(tmp_path, heat)
    assert cells(pilot) == [LOW, (0, 128, 0), HIGH, LOW] and bar_says(ui) == "10 to 30"
    heat[0][0] = 50
    assert cells(pilot) == [HIGH, (0, 128, 0), LOW, LOW] and bar_says(ui) == "30 to 50"


def test_the_map_and_the_range_can_change(tmp_path):
    ui, pilot = start(tmp_path, np.array([[0, 100, 200, 255]], np.uint8))
    ui["heat"].set(colormap=["black", "red"], value_range=[0, 200])
    assert [red for red, _, _ in cells(pilot)] == [0, 128, 255, 255]
    ui["heat"].colormap = "Grey_r"
    assert cells(pilot)[0] == (255, 255, 255)
    assert pilot.screenshot().getpixel((45, 98))[0] > 245  # the bar's low end
    ui["heat"].colormap = None
    assert cells(pilot)[1] == (100, 100, 100) and ui["heat"].shown_range is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ends", [None, [7, None], [None, 7], [9, None], [None, -3], [7, 7]])
@pytest.mark.parametrize("value", [7, math.nan])
def test_a_range_is_never_empty(tmp_path, value, ends):
    ui, _ = start(tmp_path, np.full((2, 2), value))
    ui["heat"].value_range = ends
    low, high = ui["heat"].shown_range
    assert low < high


def test_a_new_array_in_each_frame_keeps_one_texture(tmp_path):
    ui, pilot = start(tmp_path, np.zeros((600, 600)))
    for value in range(6):
        ui.state.heat = np.eye(600) * value
        pilot.advance(0)
    assert len(ui.tree.scene.store.pages) <= 3


@pytest.mark.parametrize("heat", [np.zeros((2, 2, 3)), [[1], [2, 3]], np.array([["a"]])])
def test_what_is_no_grid_of_numbers_is_reported_until_it_is_one(tmp_path, heat):
    ui, pilot = start(tmp_path, np.eye(4), strict=False)
    ui.state.heat = heat
    pilot.advance(0)
    assert "a colormap needs a 2D array of numbers" in str(ui.errors[0])
    ui.state.heat = np.eye(4)
    assert cells(pilot)[0] == HIGH and ui.errors == []


def test_mistakes_are_named(tmp_path):
    with pytest.raises(grove_ui.LayoutError, match="did you mean 'viridis'"):
        load(tmp_path, "root: {type: image, colormap: virdis}")
    ui = load(tmp_path, "root: {type: panel, children: [{type: color_bar, image: hot}]}")
    assert "no image has the id 'hot'" in str(ui.errors[0])


def test_an_enlarged_picture_keeps_its_contrast_once_it_has_changed(tmp_path):
    image = '{type: image, src: "${heat}", colormap: gray, width: 9, height: 270}'
    ui = load(tmp_path, f"root: {image}", size=(9, 270), state={"heat": np.zeros((90, 3))})
    ui.state.heat[::2] = 1
    column = np.asarray(Pilot(ui).screenshot().convert("L"))[:, 4]
    assert column[1::6].min() >= 252 and column[4::6].max() <= 3
