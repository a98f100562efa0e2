import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import focused_id, play

from grove_ui.authoring.ranges import snap

SLIDER = """
state: {volume: 50}
root:
  type: panel
  on_wheel: note("page")
  children:
    - {type: slider, id: s, width: 218, bind: volume, max: 100, step: 5}
    - {type: button, id: next}
"""


def at(ui, fraction):
    x, y, width, height = ui["s"].part("track").bounds
    return x + width * fraction, y + height / 2


def test_the_mouse_sets_it_and_keeps_hold_outside_it(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    pilot.click(at(ui, 0.21))
    assert repr(ui.state.volume) == "20"
    pilot.drag(ui["s"].part("thumb"), (at(ui, 0.8)[0], 300), release=False)
    assert ui.state.volume == 80
    pilot.drag(at(ui, 0.5), (590, 300))
    pilot.hover(at(ui, 0.1))
    assert ui.state.volume == 100


def test_pressing_the_thumb_off_centre_does_not_move_it(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    pilot.click(at(ui, 0.535))
    assert ui.state.volume == 50


def test_keys_and_pad_step_it_and_the_other_axis_moves_on(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    pilot.press("tab")
    values = [(pilot.press(key), ui.state.volume)[1] for key in ("right", "page_down", "end")]
    assert values == [55, 35, 100]
    pilot.pad("right", "left", "left", "down")
    assert ui.state.volume == 90 and focused_id(ui) == "next"


def test_the_page_keeps_the_wheel_unless_it_opts_in(tmp_path):
    ui, pilot, notes = play(tmp_path, SLIDER)
    pilot.click(at(ui, 0.5))
    pilot.scroll("s", 60)
    assert (ui.state.volume, notes) == (50, ["page"])
    ui["s"].wheel = True
    for _ in range(4):
        pilot.scroll("s", -30)
    assert (ui.state.volume, notes) == (60, ["page"])


def test_a_finger_that_scrolls_past_leaves_it_alone(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    pilot.swipe(at(ui, 0.1), (at(ui, 0.1)[0], 200))
    assert ui.state.volume == 50
    pilot.swipe(at(ui, 0.1), at(ui, 0.9))
    assert ui.state.volume == 90
    pilot.tap(at(ui, 0.3))
    assert ui.state.volume == 30


def test_right_to_left_and_scaled(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    ui["s"].set(direction="rtl", scale=0.5)
    pilot.click(at(ui, 0.2))
    pilot.press("left")
    x, _, width, _ = ui["s"].part("thumb").bounds
    assert ui.state.volume == 85 and x + width / 2 == pytest.approx(at(ui, 0.15)[0], abs=0.5)


def test_a_vertical_one_rises(tmp_path):
    ui, pilot, _ = play(tmp_path, SLIDER)
    ui["s"].orientation = "vertical"
    x, y, _, height = ui["s"].part("track").rect
    pilot.click((x, y + height / 4))
    pilot.pad("up")
    assert ui.state.volume == 80


def test_without_a_step_values_are_tidy_and_an_empty_range_is_inert(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: slider, value: 0.1}")
    pilot.press("tab", *["right"] * 4)
    assert ui.root.value == 0.3
    ui.root.max = 0
    pilot.press("right")
    pilot.click((20, 200))
    assert ui.root.value == 0.3 and not ui.errors


def test_a_users_own_look_keeps_the_behaviour(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        components:
          slider:
            root: {type: panel, children: [{type: text, id: shown, text: "${fraction:.0%}"}]}
        root: {type: slider}
        """,
    )
    pilot.click((150, 100))
    assert ui.root["shown"].text == "25%"


@given(st.floats(-1e6, 1e6), st.integers(-50, 50), st.sampled_from([0.1, 0.25, 1, 3]))
def test_snapping_stays_in_range_and_is_stable(value, low, step):
    snapped = snap(value, low, low + 30, step)
    assert low <= snapped <= low + 30 and snap(snapped, low, low + 30, step) == snapped
    assert len(repr(snapped)) < 8


@pytest.mark.parametrize(
    ("ends", "middle"),
    [("min: 0.01, max: 100", 1), ("min: -100, max: -0.01", -1), ("min: -50, max: 50", 0)],
)
def test_a_logarithmic_track_has_equal_ratios(tmp_path, ends, middle):
    layout = SLIDER.replace("max: 100, step: 5", f"{ends}, logarithmic: true")
    ui, pilot, _ = play(tmp_path, layout.replace("50}", "50.0}", 1))
    pilot.click(at(ui, 0.5))
    assert ui.state.volume == middle
    seen = []
    pilot.press("home")
    for _ in range(21):
        seen.append(ui.state.volume)
        pilot.press("right")
    assert seen == sorted(set(seen)) and ui.state.volume == ui["s"].max
