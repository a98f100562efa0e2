import pytest
from playing import focused_id, open_layer, play

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.core.widget import Widget, element_of
from grove_ui.input.events import (
    Composition,
    FocusLost,
    Key,
    PadAxis,
    PadButton,
    PadRemoved,
    Text,
)
from grove_ui.keys import PRIMARY, parse_chord

MENU = """
root:
  type: panel
  children:
    - type: button
      for: n in range(10)
      id: b${n}
      on_click: note(n)
    - type: button
      id: save
      shortcut: [ctrl+s, q, ctrl+alt+8, pad_rt]
      on_click: note("save")
"""
CTRL_ALT = frozenset(["ctrl", "alt"])


class Field(Widget):
    """The least that a text field is."""

    takes_focus = True
    typed = composed = ""

    def handle_accept(self, event):
        event.stop()
        self.ui.input.start_editing(element_of(self), (1, 2, 0, 10))

    def handle_text(self, event):
        self.typed += event.text

    def handle_composition(self, event):
        self.composed = event.text

    def handle_key(self, event):
        if event.key == "backspace":
            self.typed = self.typed[:-1]
            event.stop()


def editing(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    field = ui.root.add(Field(height=20))
    field.ui = ui
    field.focus()
    assert ui.platform.caret is None
    pilot.press("space")
    return ui, pilot, notes, field


@pytest.mark.parametrize(
    ("text", "canonical"),
    [("Shift + Ctrl+S", "ctrl+shift+s"), ("ctrl++", "ctrl++"), ("mod+Esc", f"{PRIMARY}+escape")],
)
def test_chords_have_one_spelling(text, canonical):
    assert str(parse_chord(text)) == canonical


def test_a_misspelt_shortcut_is_an_error_at_load(tmp_path):
    with pytest.raises(grove_ui.LayoutError, match="did you mean 'escape'"):
        play(tmp_path, "root: {type: button, shortcut: escpe}")


def test_keys_that_the_ui_has_no_use_for_go_to_the_game(tmp_path):
    ui, pilot, _ = play(tmp_path, MENU)
    assert not any(map(pilot.press, ["w", "space", "escape"])) and not pilot.pad("a")
    pilot.click("b0")
    assert pilot.press("space") and not pilot.press("w") and not pilot.press("escape")
    assert focused_id(ui) == "b0" and not ui.wants_keyboard


def test_navigation_can_be_left_to_the_game(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    ui.input.navigation = False
    pilot.click("b0")
    assert not (pilot.press("down") or pilot.press("space") or pilot.stick(0, 1))
    assert pilot.press("ctrl+s") and notes == [0, "save"]


def test_shortcuts_click_usable_widgets_without_moving_the_focus(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    assert pilot.press("ctrl+s") and not pilot.press("ctrl+shift+s") and ui.focused is None
    ui["save"].disabled = True
    assert not pilot.press("ctrl+s") and notes == ["save"]


def test_back_bubbles_to_whoever_handles_it(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    ui.root.on("back", lambda event: notes.append(event.device))
    assert pilot.press("escape") and pilot.pad("down", "b")
    assert notes == ["keyboard", "pad"]


def test_accept_can_be_rebound_and_never_repeats(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    ui.input.actions["accept"] = ["e", "pad_b"]
    assert not pilot.pad("down", "a")
    pilot.pad("b", hold=2)
    pilot.send(Key("e"), Key("e", repeat=True))
    assert has_state(ui["b0"], "pressed")
    pilot.send(Key("e", False))
    assert notes == [0, 0] and not has_state(ui["b0"], "pressed")


def test_a_release_reaches_the_side_that_saw_the_press(tmp_path):
    ui, _, _ = play(tmp_path, MENU)
    assert not ui.handle(Key("w")) and not ui.handle(PadButton("x"))
    modal = open_layer(ui, modal=True)
    assert ui.handle(Key("a"))
    assert not ui.handle(Key("w", repeat=True))
    assert not ui.handle(Key("w", False)) and not ui.handle(PadButton("x", False))
    modal.remove()
    assert ui.handle(Key("a", False))


def test_losing_the_window_forgets_keys_and_repeats(tmp_path):
    ui, pilot, notes = play(tmp_path, MENU)
    pilot.send(PadButton("down"), Key("enter"), Key("right_alt"), FocusLost())
    pilot.advance(2)
    assert focused_id(ui) == "b0" and not has_state(ui["b0"], "pressed") and not ui.busy
    pilot.press("ctrl+alt+8")  # it would pass for AltGr if the right Alt still counted as held
    assert notes == [0, "save"]


def test_altgr_types_and_fires_no_shortcut(tmp_path):
    _, pilot, notes, field = editing(tmp_path)
    pilot.send(Key("left_ctrl"), Key("right_alt"), Key("8", True, CTRL_ALT), Text("["))
    pilot.send(Key("q", True, frozenset(["altgr"])), Text("@"))
    assert field.typed == "[@" and not notes


def test_typing_beats_plain_shortcuts_and_the_opening_space_is_not_typed(tmp_path):
    ui, pilot, notes, field = editing(tmp_path)
    assert pilot.type("q Q") and ui.wants_keyboard and ui.platform.caret == (1, 2, 0, 10)
    pilot.press("ctrl+s")
    assert field.typed == "q Q" and notes == ["save"]


def test_back_leaves_editing_and_keeps_the_focus(tmp_path):
    ui, pilot, notes, field = editing(tmp_path)
    ui.root.on("back", lambda: notes.append("back"))
    assert pilot.pad("b")
    assert (ui.focused, ui.platform.caret, ui.wants_keyboard, notes) == (field, None, False, [])


def test_removing_a_field_turns_text_input_off(tmp_path):
    ui, pilot, _, field = editing(tmp_path)
    field.remove()
    assert not pilot.send(Text("x")) and ui.platform.caret is None


def test_keys_belong_to_the_input_method_while_it_composes(tmp_path):
    ui, pilot, _, field = editing(tmp_path)
    pilot.send(Text("a"), Composition("かん", 2))
    assert pilot.press("backspace") and pilot.press("escape") and pilot.press("down")
    assert (field.typed, field.composed, ui.input.editing) == ("a", "かん", element_of(field))
    pilot.send(Text("漢"))
    assert (field.typed, field.composed) == ("a漢", "")


def test_a_held_direction_repeats_after_a_delay_and_once_per_frame_at_most(tmp_path):
    ui, pilot, _ = play(tmp_path, MENU)
    pilot.send(PadButton("down"))
    pilot.advance(0.35)
    assert focused_id(ui) == "b0"
    pilot.advance(0.3)
    assert focused_id(ui) == "b3"
    ui.update(5)
    assert focused_id(ui) == "b4"
    pilot.send(PadRemoved(0))
    pilot.advance(1)
    assert focused_id(ui) == "b4" and not ui.busy


def test_a_stick_has_a_dead_zone_and_does_not_chatter(tmp_path):
    ui, pilot, _ = play(tmp_path, MENU)
    assert not pilot.stick(0.1, 0.25) and ui.focused is None
    for tilt in (0.6, 0.5, 0.6, 0.45, 0.9):
        pilot.stick(0.2, tilt)
    assert focused_id(ui) == "b0"
    pilot.stick(0, 0)
    assert pilot.stick(0, 1) and focused_id(ui) == "b1"


def test_the_game_sees_a_stick_come_back_if_it_saw_it_move(tmp_path):
    ui, _, _ = play(tmp_path, MENU)
    tilts = 0.4, 0.9, 0.0, 0.9, 0.0
    used = [ui.handle(PadAxis("left_y", tilt)) for tilt in tilts]
    assert used == [False, True, False, True, True]


def test_a_trigger_is_a_button(tmp_path):
    _, pilot, notes = play(tmp_path, MENU)
    pilot.send(*(PadAxis("rt", pull) for pull in (0.2, 0.7, 1.0, 0.0, 0.8)))
    assert notes == ["save", "save"]


def test_the_right_stick_scrolls_around_the_focus(tmp_path):
    ui, pilot, _ = play(tmp_path, MENU)
    assert not pilot.stick(0, 1, "right")
    moved = []
    ui.root.on("wheel", lambda event: (moved.append(event.dy), event.stop()))
    pilot.pad("down")
    assert pilot.stick(0, 1, "right")
    pilot.advance(0.5)
    pilot.stick(0, 0, "right")
    assert sum(moved) == pytest.approx(600, abs=30) and not ui.busy
