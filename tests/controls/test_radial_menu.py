import pytest
from playing import focused_id, play

from grove_ui.access import outline
from grove_ui.input.events import Key, PadButton

WHEEL = """
state: {weapon: Sword}
root:
  type: panel
  align_items: start
  children:
    - type: button
      id: arms
      text: Arms
      autofocus: true
      children:
        - type: radial_menu
          id: wheel
          bind: weapon
          keys: [q, pad_lb]
          on_change: note(event.value)
          options:
            - Sword
            - {label: Bow, icon: bow-arrow}
            - {label: Shield, disabled: true}
            - {label: Spells, options: [Fire, Frost]}
"""
TOP, RIGHT, BOTTOM, LEFT, HUB = (300, 80), (420, 200), (300, 320), (180, 200), (300, 200)


def opened(folder):
    ui, pilot, notes = play(folder, WHEEL)
    pilot.click("arms")
    pilot.advance(0.3)
    return ui, pilot, notes


@pytest.mark.parametrize("press", ["click", "tap"])
def test_the_pointer_chooses_by_direction(tmp_path, press):
    ui, pilot, notes = opened(tmp_path)
    for point in (BOTTOM, LEFT, HUB, LEFT, BOTTOM):
        assert ui["wheel"].open
        getattr(pilot, press)(point)
    assert notes == ["Frost"] and ui.state.weapon == "Frost" and not ui["wheel"].open


@pytest.mark.parametrize("point", [HUB, (590, 10)])
def test_a_press_off_the_ring_closes_it(tmp_path, point):
    ui, pilot, notes = opened(tmp_path)
    pilot.click(point)
    assert not (ui["wheel"].open or notes) and focused_id(ui) == "arms"


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_stick_points_and_what_it_pointed_at_stays_when_it_springs_back(tmp_path, side):
    ui, pilot, notes = opened(tmp_path)
    for tilt in ((0.9, 0.3), (0.9, 0), (-0.4, 0), (0, 0)):
        pilot.stick(*tilt, side)
        pilot.advance(0.5)
    assert ui["wheel"].part("title").text == "Bow" and not notes
    pilot.pad("a")
    assert notes == ["Bow"]


def test_held_by_a_button_it_chooses_on_release_from_a_stick_that_was_tilted_already(tmp_path):
    ui, pilot, notes = play(tmp_path, WHEEL)
    ui.input.navigation = False
    assert not pilot.stick(1, 0)
    pilot.pad("lb", hold=0.1)
    assert notes == ["Bow"] and not ui["wheel"].open
    assert not pilot.stick(0, 0)  # the game sees it come back
    pilot.pad("lb", hold=1)
    assert not ui["wheel"].open
    pilot.pad("lb")
    assert ui["wheel"].open
    pilot.send(PadButton("lb"))
    assert notes == ["Bow"] and not ui["wheel"].open


def test_held_by_a_key_the_mouse_points_from_any_distance(tmp_path):
    _, pilot, notes = play(tmp_path, WHEEL)
    pilot.send(Key("q"))
    pilot.hover((599, 210))
    pilot.send(Key("q", repeat=True), Key("q", False))
    assert notes == ["Bow"]


@pytest.mark.parametrize(
    ("presses", "chosen"),
    [("right enter", "Bow"), ("right up enter", "Sword"), ("2", "Bow"), ("3 4 escape 1", "Sword"),
     ("left enter up enter", "Fire"), ("ctrl+tab ctrl+tab enter", "Bow")],
)  # fmt: skip
def test_keys(tmp_path, presses, chosen):
    _, pilot, notes = opened(tmp_path)
    pilot.press(*presses.split())
    assert notes == [chosen]


@pytest.mark.parametrize("count", [0, 1, 2, 3, 13])
def test_any_number_of_options_can_be_drawn_and_reached(tmp_path, count):
    ui, pilot, _ = opened(tmp_path)
    ui["wheel"].options = names = [f"n{n}" for n in range(count)]
    seen = set()
    for arrow in ("up", "right", "down", "left", "up"):
        for _ in range(count // 2 + 1):
            pilot.pad(arrow)
            seen.add(ui["wheel"].part("title").text)
    assert seen >= set(names) and not ui.errors


def test_a_screen_reader_has_its_items(tmp_path):
    ui, pilot, _ = opened(tmp_path)
    pilot.pad("right")
    [menu] = outline.outline(ui)
    assert [item.name for item in menu.children][:4] == ["Sword", "Bow", "Shield", "Spells"]
    assert outline.focus_among(ui, menu.children).name == "Bow"
