from pathlib import Path

import extra_controls  # noqa: F401 (importing it registers the types)
import pytest

import grove_ui
from grove_ui.testing import Pilot


@pytest.fixture
def pilot():
    return Pilot(grove_ui.load(Path(__file__).with_name("synth.yaml"), size=(480, 420)))


def suggestions(pilot):
    return [row.text for row in pilot.ui["preset"].parts("option")]


def test_a_knob_turns_by_mouse_and_by_finger(pilot):
    x, y, width, height = pilot.ui["resonance"].rect
    middle = x + width / 2, y + height / 2
    pilot.drag(middle, (middle[0], middle[1] - 40))
    assert pilot.ui.state.patch.resonance == 55
    pilot.scroll(middle, 60)
    assert pilot.ui.state.patch.resonance == 54
    pilot.swipe(middle, (middle[0], middle[1] + 150))
    assert pilot.ui.state.patch.resonance == 0


def test_a_knob_turns_by_keys_and_by_pad(pilot):
    pilot.ui["cutoff"].focus()
    pilot.press("right", "right")
    pilot.pad("left")
    assert pilot.ui.state.patch.cutoff == 66
    pilot.press("end")
    assert pilot.ui.state.patch.cutoff == 100
    pilot.pad("up")
    assert pilot.ui.focused is pilot.ui["preset"].part("field")


def test_a_knob_lights_its_ticks_as_far_as_its_value(pilot):
    def lit():
        x, y, width, height = pilot.ui["drive"].rect
        pixels = pilot.screenshot().convert("RGB").crop((x, y, x + width, y + height))
        return sum(count for count, (r, g, b) in pixels.getcolors(10_000) if r > 200 > g + b)

    pilot.ui["drive"].color = "red"
    counts = []
    for value in (0, 50, 100):
        pilot.ui.state.patch.drive = value
        counts.append(lit())
    assert counts[0] == 0
    assert counts[1] == pytest.approx(counts[2] / 2, rel=0.2)
    assert counts[1] > 20


def test_typing_narrows_the_suggestions_and_enter_takes_one(pilot):
    pilot.click(pilot.ui["preset"].part("field"))
    pilot.press("ctrl+a")
    pilot.type("BASS")
    assert suggestions(pilot) == ["Acid bass", "Sub bass"]
    pilot.press("down", "down", "enter")
    assert pilot.ui.state.patch.name == "Sub bass"
    assert not pilot.ui["preset"].open


def test_any_text_may_be_typed_and_escape_keeps_it(pilot):
    pilot.click(pilot.ui["preset"].part("field"))
    pilot.press("ctrl+a")
    pilot.type("Be")
    pilot.press("escape")
    assert not pilot.ui["preset"].open
    pilot.type("ep")
    assert pilot.ui.state.patch.name == "Beep"
    assert not pilot.ui["preset"].open


def test_the_arrow_opens_and_closes_the_list_and_a_click_chooses(pilot):
    box = pilot.ui["preset"]
    for is_open in (True, False, True):
        pilot.click(box.part("arrow"))
        pilot.advance(0.5)
        assert box.open == is_open
    pilot.click(next(row for row in box.parts("option") if row.text == "Pluck"))
    assert (pilot.ui.state.patch.name, box.open) == ("Pluck", False)


def test_a_pad_opens_the_list_and_chooses(pilot):
    pilot.pad("down", "a", "up", "a")
    assert pilot.ui.state.patch.name == "Sub bass"
    pilot.pad("a", "down", "b")
    assert (pilot.ui.state.patch.name, pilot.ui["preset"].open) == ("Sub bass", False)
    pilot.pad("down")
    assert pilot.ui.focused.type == "knob"


def test_the_list_closes_when_the_focus_leaves(pilot):
    pilot.press("tab", "alt+down")
    assert pilot.ui["preset"].open
    pilot.press("tab")
    assert not pilot.ui["preset"].open
