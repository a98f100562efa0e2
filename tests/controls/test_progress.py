import pytest
from playing import play

BAR = "root: {type: panel, children: [{type: progress, id: p, width: 200, max: 80, value: 20}]}"


@pytest.mark.parametrize(("value", "width"), [(20, 50), (-5, 0), (999, 200)])
def test_the_fill_is_the_share_of_the_range(tmp_path, value, width):
    ui, pilot, _ = play(tmp_path, BAR)
    ui["p"].value = value
    assert ui["p"].part("fill").rect.width == width
    assert not pilot.press("tab")


def test_it_fills_from_the_right_in_right_to_left(tmp_path):
    ui, _, _ = play(tmp_path, BAR)
    ui["p"].direction = "rtl"
    assert ui["p"].part("fill").rect.x == 150


def test_a_ring_sweeps_clockwise_from_the_top(tmp_path):
    ui, pilot, _ = play(tmp_path, BAR)
    ui["p"].set(shape="radial", width=96, height=96)
    picture = pilot.screenshot()
    filled, empty, hole = (picture.getpixel(at)[2] for at in ((78, 18), (18, 18), (48, 48)))
    assert filled > 200 > empty > hole


def test_with_no_value_it_moves_until_it_has_one(tmp_path):
    ui, pilot, _ = play(tmp_path, BAR)
    ui["p"].value = None
    pilot.advance(0.3)
    before = ui["p"].part("fill").bounds.x
    pilot.advance(0.3)
    assert ui["p"].part("fill").bounds.x > before
    ui["p"].value = 40
    pilot.advance(0.1)
    assert not ui.busy and ui["p"].part("fill").bounds.x == 0
