import pytest
from playing import play

from grove_ui.authoring import has_state
from grove_ui.input.events import Key, PadAdded

SETTINGS = """
state: {saved: ""}
root:
  type: panel
  align_items: start
  children:
    - {type: key_capture, id: free, on_change: note(event.value)}
    - {type: key_capture, id: key, action: jump, device: keyboard, bind: saved}
    - {type: key_capture, id: button, action: jump, device: pad}
    - {type: prompt, id: hint, action: jump, text: Jump}
    - {type: button, shortcut: ctrl+s, on_click: note("saved")}
"""


@pytest.fixture
def playing(tmp_path):
    ui, pilot, notes = play(tmp_path, SETTINGS)
    ui.input.actions["jump"] = ["space", "pad_a"]
    return ui, pilot, notes


def test_it_takes_the_next_key_mouse_button_or_pad_button(playing):
    ui, pilot, notes = playing
    pilot.click("free")
    assert ui.wants_keyboard
    pilot.send(Key("left_ctrl"))
    pilot.press("ctrl+s")
    pilot.press("enter", "left_shift")
    pilot.press("space")
    pilot.right_click((500, 300))
    pilot.pad("a", "down", hold=1)
    pilot.press("delete")
    assert notes == ["ctrl+s", "left_shift", "mouse_right", "pad_down", ""]
    assert ui.focused is ui["free"] and not ui.wants_keyboard


@pytest.mark.parametrize(
    "give_up",
    [
        lambda pilot: pilot.press("escape"),
        lambda pilot: pilot.pad("b"),
        lambda pilot: pilot.click((500, 300)),
        lambda pilot: pilot.advance(6),
        lambda pilot: pilot.ui["button"].focus(),
    ],
)
def test_listening_can_be_called_off(playing, give_up):
    ui, pilot, _ = playing
    pilot.click("key")
    pilot.pad("x")
    give_up(pilot)
    pilot.press("k")
    assert ui["key"].value == "space" and not has_state(ui["key"], "editing")


def test_it_rebinds_only_its_own_devices_part_of_an_action(playing):
    ui, pilot, _ = playing
    pilot.click("key")
    pilot.press("j")
    pilot.pad("down", "a", "rb")
    assert ui.input.actions["jump"] == ("j", "pad_rb") and ui.state.saved == "j"


def test_a_saved_value_reaches_the_action_and_a_reset_reaches_the_value(playing):
    ui, _, _ = playing
    ui.state.saved = "k"
    ui.update(0)
    assert ui.input.actions["jump"] == ("k", "pad_a")
    ui.input.actions["jump"] = ["up", "pad_x"]
    assert (ui.state.saved, ui["button"].value) == ("up", "pad_x")


def test_a_prompt_follows_the_device_the_make_of_pad_and_rebinding(playing):
    ui, pilot, _ = playing
    pilot.press("w")
    said = [ui["hint"].aria_name]
    for device, name in enumerate(["Xbox Wireless", "PS5 Controller", "Nintendo Switch Pro"]):
        pilot.send(PadAdded(device, name))
        pilot.pad("start", device=device)
        said.append(ui["hint"].aria_name)
    ui.input.actions["jump"] = "shift+page_up"
    ui.update(0)
    assert said == ["Space Jump", "A Jump", "Cross Jump", "B Jump"]
    assert [cap.children[0].text for cap in ui["hint"].parts("cap")] == ["Shift", "PgUp"]
    ui.input.actions["jump"] = "mouse_right"
    ui.update(0)
    assert ui["hint"].parts("cap")[0].children[0].name == "mouse-right"


GAME = """
state:
  input_actions: {jump: [space, pad_a], items: [i, pad_y]}
  open: true
root:
  type: panel
  children:
    - {type: key_capture, id: key, if: open, action: jump, device: keyboard, swap: true}
    - {type: prompt, id: hint, action: jump}
"""


def test_actions_in_the_state_apply_with_no_control_on_screen(tmp_path, caplog):
    ui, _, _ = play(tmp_path, GAME)
    ui.state.open = False
    ui.update(0)
    ui.state.input_actions.jump[0] = "k"
    ui.update(0)
    assert ui["hint"].aria_name == "K"
    ui.state.input_actions = {"jump": ["no such key"], "accept": "x"}
    assert (ui.input.actions["jump"], ui.input.actions["accept"]) == (("k", "pad_a"), ("x",))
    assert "items" not in ui.input.actions and caplog.text.count("unknown key") == 1
    del ui.state.input_actions["accept"]
    assert "enter" in ui.input.actions["accept"]


def test_rebinding_reaches_the_state_and_swaps_with_the_games_actions_only(tmp_path):
    ui, pilot, _ = play(tmp_path, GAME)
    pilot.click("key")
    pilot.press("i")
    assert ui.state.input_actions == {"jump": ["i", "pad_a"], "items": ["space", "pad_y"]}
    pilot.press("enter", "enter")
    assert ui.input.actions["jump"][0] == ui.input.actions["accept"][0] == "enter"


def test_a_locale_may_rename_keys(tmp_path, caplog):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales" / "fr.yaml").write_text("keys: {Space: Espace}")
    ui, _, _ = play(tmp_path, "root: {type: prompt, keys: ctrl+space}")
    ui.locale = "fr"
    ui.update(0)
    assert [cap.children[0].text for cap in ui.root.parts("cap")] == ["Ctrl", "Espace"]
    assert not caplog.records
