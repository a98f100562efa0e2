import pytest
from playing import play

import grove_ui
from grove_ui.input.events import Key, PadButton, PointerButton, PointerMove, Touch

BUTTONS = """
root:
  type: panel
  align_items: start
  children:
    - {type: button, id: play, text: Play, on_click: note(event.device)}
    - {type: button, id: gear, icon: settings}
    - {type: button, id: own, children: [{type: text, id: inside, text: Hi}]}
"""


def test_it_is_clicked_by_mouse_touch_keys_and_pad(tmp_path):
    _, pilot, notes = play(tmp_path, BUTTONS)
    pilot.click("play")
    pilot.tap("play")
    pilot.press("enter", "space")
    pilot.pad("a")
    assert notes == ["mouse", "touch", "keyboard", "keyboard", "pad"]


def test_a_disabled_one_takes_nothing(tmp_path):
    ui, pilot, notes = play(tmp_path, BUTTONS)
    ui["play"].disabled = True
    pilot.click("play")
    pilot.pad("down", "a")
    assert not notes and ui.focused is ui["gear"]


def test_a_given_height_beats_the_looks_least_height(tmp_path):
    ui, _, _ = play(tmp_path, BUTTONS)
    heights = []
    for height in (None, 20, 50, None):
        ui["play"].height = height
        heights.append(ui["play"].rect.height)
    assert heights == [32, 20, 50, 32]


def test_hover_and_press_show(tmp_path):
    ui, pilot, _ = play(tmp_path, BUTTONS)
    colours = {ui["play"].background_color}
    pilot.hover("play")
    colours.add(ui["play"].background_color)
    pilot.drag("play", "play", release=False)
    assert len(colours | {ui["play"].background_color}) == 3


def test_it_holds_children_and_has_a_name_even_without_text(tmp_path):
    ui, _, _ = play(tmp_path, BUTTONS)
    assert ui["own"].children == [ui["inside"]] and not ui["play"].children
    assert [ui[id].aria_name for id in ("play", "gear")] == ["Play", "settings"]


def test_an_unknown_icon_is_an_error_at_load(tmp_path):
    with pytest.raises(grove_ui.LayoutError, match="settings"):
        play(tmp_path, "root: {type: button, icon: setings}")


def test_focus_follows_a_moving_mouse_only_where_asked(tmp_path):
    layout = """
    root:
      type: panel
      children:
        - {type: button, id: first, autofocus: true}
        - {type: button, id: plain}
        - {type: button, id: eager, focus_on_hover: true}
    """
    ui, pilot, _ = play(tmp_path, layout)
    pilot.hover("eager")  # where it was resting
    pilot.hover("plain")
    assert ui.focused is ui["first"]
    pilot.hover("eager")
    assert ui.focused is ui["eager"]


HELD = """
root:
  type: panel
  align_items: start
  on_right_click: note('menu')
  children:
    - {type: button, id: wipe, text: Delete, hold: 1, shortcut: delete, autofocus: true,
       on_click: note(event.device)}
    - {type: button, id: other, text: Keep}
"""
HOLDS = {
    "mouse": (PointerButton(9, 9), PointerButton(9, 9, down=False)),
    "touch": (Touch(9, 9, "down"), Touch(9, 9, "up")),
    "keyboard": (Key("enter"), Key("enter", False)),
    "keyboard shortcut": (Key("delete"), Key("delete", False)),
    "pad": (PadButton("a"), PadButton("a", False)),
}


@pytest.mark.parametrize("device", HOLDS)
def test_with_hold_it_clicks_once_and_only_when_held_that_long(tmp_path, device):
    ui, pilot, notes = play(tmp_path, HELD)
    down, up = HOLDS[device]
    for _ in range(2):  # two short holds do not add up
        pilot.send(down)
        pilot.advance(0.75)
        gauge, fill = ui["wipe"].children[0].walk()
        assert fill.rect.width == pytest.approx(0.75 * gauge.rect.width, abs=1)
        pilot.send(up)
    pilot.advance(2)
    assert not notes
    pilot.send(down)
    pilot.advance(1.01)
    assert notes == device.split()[:1]
    pilot.advance(2)
    pilot.send(up)
    assert len(notes) == 1 and not ui.tree.hooks.tick


@pytest.mark.parametrize("mishap", ["slides off", "loses focus", "disabled", "removed"])
def test_a_hold_is_called_off(tmp_path, mishap):
    ui, pilot, notes = play(tmp_path, HELD)
    pilot.send(HOLDS["mouse" if mishap == "slides off" else "pad"][0])
    pilot.advance(0.5)
    {
        "slides off": lambda: pilot.send(PointerMove(300, 9)),
        "loses focus": lambda: pilot.pad("down"),
        "disabled": lambda: ui["wipe"].set(disabled=True),
        "removed": ui["wipe"].remove,
    }[mishap]()
    pilot.advance(2)
    assert not notes
