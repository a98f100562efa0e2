import pytest
from playing import focused_id, play

import grove_ui
from grove_ui.authoring import has_state

RADIO = """
state: {level: 1}
root:
  type: panel
  align_items: start
  children:
    - {type: button, id: before}
    - type: radio_group
      id: radio
      bind: level
      on_change: note(event.value)
      options:
        - {label: Easy, value: 1}
        - {label: Normal, value: 2}
        - {label: Locked, value: 3, disabled: true}
        - {label: Hard, value: 4}
    - {type: button, id: after}
"""


@pytest.mark.parametrize("kind", ["checkbox", "switch"])
def test_a_toggle_by_mouse_keys_pad_and_binding(tmp_path, kind):
    ui, pilot, notes = play(
        tmp_path,
        f"""
        state: {{on: false}}
        root:
          type: panel
          children: [{{type: {kind}, id: it, text: Sound, bind: on, on_change: note(event.value)}}]
        """,
    )
    pilot.click("it")
    assert ui.state.on and has_state(ui["it"], "checked")
    pilot.press("space")
    pilot.pad("a")
    ui.state.on = False
    ui.update(0)
    assert notes == [True, False, True] and not has_state(ui["it"], "checked")
    assert (ui["it"].aria_role, ui["it"].aria_name) == (kind, "Sound")


@pytest.mark.parametrize(("direction", "travel"), [("ltr", 16), ("rtl", -16)])
def test_a_switchs_thumb_travels_in_reading_order(tmp_path, direction, travel):
    ui, pilot, _ = play(tmp_path, f"root: {{type: switch, direction: {direction}}}")
    start = ui.root.part("thumb").rect.x
    pilot.click(ui.root)
    pilot.advance(1)
    assert ui.root.part("thumb").rect.x - start == travel


def test_a_radio_group_by_mouse(tmp_path):
    ui, pilot, notes = play(tmp_path, RADIO)
    rows = ui["radio"].parts("option")
    for index in (1, 1, 2, 3):
        pilot.click(rows[index])
    assert notes == [2, 4] and ui.state.level == 4
    assert [has_state(row, "checked") for row in rows] == [False, False, False, True]
    assert rows[3].children[0].border_top_width > rows[0].children[0].border_top_width


def test_arrow_keys_choose_in_a_radio_group_that_was_tabbed_to(tmp_path):
    ui, pilot, notes = play(tmp_path, RADIO)
    pilot.press("tab", "tab", "down", "down", "down")
    assert notes == [2, 4] and focused_id(ui) == "after"


@pytest.mark.parametrize(("device", "accept"), [("press", "space"), ("pad", "a")])
def test_walking_through_a_radio_group_changes_nothing_until_accept(tmp_path, device, accept):
    ui, pilot, notes = play(tmp_path, RADIO)
    getattr(pilot, device)(*["down"] * 5)
    assert not notes and focused_id(ui) == "after"
    getattr(pilot, device)("up", "down", accept)
    assert notes == [2]


def test_a_click_on_the_chosen_option_brings_the_ring_back_to_it(tmp_path):
    ui, pilot, notes = play(tmp_path, RADIO)
    pilot.pad("down", "down", "down")
    pilot.click(ui["radio"].parts("option")[0])
    pilot.press("down")
    assert notes == [2]


def test_a_segmented_group_runs_right_to_left(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        "root: {type: radio_group, class: segmented, direction: rtl, options: [a, b], value: a}",
    )
    pilot.press("tab", "left")
    assert ui.root.value == "b"


def test_options_may_change_while_it_is_used(tmp_path):
    ui, pilot, notes = play(tmp_path, RADIO)
    pilot.pad("down", "down", "down", "down")
    ui["radio"].options = []
    pilot.pad("a")
    ui["radio"].options = ["only"]
    pilot.pad("a")
    assert notes == ["only"]


def test_a_misspelt_option_is_an_error_at_load(tmp_path):
    with pytest.raises(grove_ui.LayoutError, match="did you mean 'label'"):
        play(tmp_path, "root: {type: radio_group, options: [{lable: A}]}")


def test_options_stay_as_they_were_typed(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: radio_group, options: [1.10, 007, 2]}")
    assert ui.root.options == ["1.10", "007", 2]


def test_a_given_width_beats_the_least_of_a_look(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: panel, children: [{type: dropdown, id: d, width: 90}]}")
    assert ui["d"].rect.width == 90
    ui["d"].set(width="auto", align_self="start")
    assert ui["d"].rect.width == 140


def test_a_controls_own_least_size_beats_its_size_as_in_css(tmp_path):
    box = "width: 30, min_width: 100, height: 20, min_height: 50"
    ui, _, _ = play(tmp_path, f"root: {{type: panel, children: [{{type: dropdown, {box}}}]}}")
    assert ui.root.children[0].rect[2:] == (100, 50)
