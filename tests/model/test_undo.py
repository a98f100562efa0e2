"""`on_commit` and `ui.history`."""

import gc
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import play

import grove_ui
from grove_ui.input.events import FocusLost, Key
from grove_ui.testing import Pilot

SCREEN = """
state:
  {volume: 50, name: Ada, secret: "", shown: false, sound: false, weight: 1, at: 0, asking: false,
   notes: [{text: a}, {text: b}]}
components:
  wrapped:
    props: {value: 0}
    root: {type: panel, children: [{type: slider, id: inner, bind: value, max: 100}]}
root:
  type: panel
  width: 218
  children:
    - {type: slider, id: volume, bind: volume, max: 100,
       on_commit: &note "note([event.old_value, event.value])"}
    - {type: wrapped, id: wrapped, bind: volume, on_commit: *note}
    - {type: text_input, id: name, bind: name, on_commit: *note, on_submit: note("submit")}
    - {type: text_input, id: secret, bind: secret, password: "${not shown}"}
    - {type: checkbox, id: sound, bind: sound, text: Sound, on_commit: *note}
    - {type: number_input, id: weight, bind: weight, on_commit: *note}
    - {type: text_input, id: note, bind: "notes[at].text"}
    - {type: button, id: undo, text: Undo, disabled: "${not can_undo()}", on_click: undo}
    - {type: dialog, open: "${asking}", children: [{type: switch, id: asked, bind: shown}]}
"""


@pytest.fixture
def screen(tmp_path):
    return play(tmp_path, SCREEN)


def along(slider, fraction):
    x, y, width, _ = slider.part("track").bounds
    return x + width * fraction, y


def test_a_drag_is_one_commit_and_one_step(screen):
    ui, pilot, notes = screen
    pilot.drag(along(ui["volume"], 0.2), along(ui["volume"], 0.9), release=False)
    pilot.advance(0.1)
    assert (ui.state.volume, notes) == (90, [])
    pilot.send(FocusLost())
    pilot.advance(0.1)
    assert notes == [[50, 90]]
    assert ui.history.undo() and not ui.history.can_undo
    assert (ui.state.volume, notes[1:]) == (50, [[90, 50]])
    assert ui.history.redo() and not ui.history.redo()
    assert ui.state.volume == 90


def test_a_swipe_and_a_component_around_the_slider_are_no_different(screen):
    ui, pilot, notes = screen
    inner = ui["wrapped"]["inner"]
    pilot.swipe(along(inner, 0.2), along(inner, 0.9))
    assert notes == [[50, 90]]
    pilot.click("undo")
    assert ui.state.volume == 50 and ui["undo"].disabled


def test_a_drag_that_ends_where_it_began_is_nothing(screen):
    ui, pilot, notes = screen
    pilot.drag(along(ui["volume"], 0.2), along(ui["volume"], 0.5))
    assert (ui.state.volume, notes, ui.history.can_undo) == (50, [], False)


def test_a_held_arrow_or_stepper_is_one_edit(screen):
    ui, pilot, notes = screen
    ui["volume"].focus()
    pilot.send(Key("right"), Key("right", repeat=True), Key("right", down=False))
    pilot.pad("left", hold=1)
    pilot.drag(ui["weight"].part("increase"), ui["weight"].part("increase"), release=False)
    pilot.advance(1)
    assert notes[0] == [50, 60] and len(notes) == 2 and ui.state.weight > 3


def test_an_entry_is_committed_once_before_it_is_submitted_or_left(screen):
    ui, pilot, notes = screen
    ui["name"].focus()
    pilot.type(" L\n\nove")
    pilot.click("sound")
    assert notes == [["Ada", "Ada L"], "submit", "submit", ["Ada L", "Ada Love"], [False, True]]


def test_the_keys_belong_to_a_field_while_it_is_edited(screen):
    ui, pilot, _ = screen
    pilot.click("sound")
    ui["name"].focus()
    pilot.type("m")
    pilot.press("mod+z", "mod+z")
    assert (ui.state.name, ui.state.sound) == ("Ada", True)
    pilot.press("escape", "mod+z")
    assert ui.state.sound is False
    pilot.press("mod+shift+z")
    assert ui.state.sound is True


def test_undo_goes_to_the_record_that_was_edited(screen):
    ui, pilot, _ = screen
    ui["note"].focus()
    pilot.type("1")
    ui.state.at = 1
    pilot.type("2")
    ui.history.undo()
    assert [note.text for note in ui.state.notes] == ["a1", "b"]
    ui.history.undo()
    assert [note.text for note in ui.state.notes] == ["a", "b"]


def test_no_password_is_kept_even_while_it_is_shown(screen):
    ui, pilot, _ = screen
    ui["secret"].focus()
    pilot.type("hunter\n")
    ui.state.shown = True
    pilot.type("2\n")
    assert (ui.state.secret, ui.history.can_undo) == ("hunter2", False)


def test_a_widget_can_stay_out_and_the_program_writes_no_steps(screen):
    ui, pilot, notes = screen
    ui["sound"].undoable = False
    pilot.click("sound")
    ui["volume"].value = 3
    assert (notes, ui.history.can_undo) == ([[False, True]], False)


def test_under_a_dialog_the_keys_reach_only_its_own_steps(screen):
    ui, pilot, _ = screen
    pilot.click("sound")
    ui.state.asking = True
    pilot.advance(0.5)
    pilot.click("asked")
    pilot.press("mod+z", "mod+z")
    assert (ui.state.shown, ui.state.sound) == (False, True)


def ticked(load=grove_ui.load, **more):
    root = {"type": "panel", "children": [{"type": "checkbox", "id": "c", "bind": "on"}], **more}
    ui = load({"root": root, "state": {"on": False}})
    pilot = Pilot(ui)
    pilot.click("c")
    return ui, pilot


def test_a_game_keeps_the_keys_until_it_asks_for_the_history():
    ui, pilot = ticked()
    assert not pilot.press("mod+z") and ui.state.on
    ui.history.shortcuts = False
    assert not pilot.press("mod+z")
    ui.history.shortcuts = None
    assert pilot.press("mod+z") and not ui.state.on
    assert not pilot.press("mod+z")


def test_a_shortcut_or_a_handler_comes_first():
    ui, pilot = ticked(shortcut="mod+z")
    assert ui.history.can_undo
    pilot.press("mod+z")
    assert ui.state.on
    ui, pilot = ticked(on_key="undo")
    ui.history.record(lambda: None, lambda: None)
    pilot.press("mod+z")
    assert ui.state.on and ui.history.can_redo


@pytest.mark.parametrize("listens", [False, True])
def test_an_app_has_the_keys_unless_the_program_listens_for_them(listens):
    layout = {"root": {"type": "checkbox", "id": "c", "bind": "on"}, "state": {"on": False}}
    with grove_ui.App(headless=True) as app:
        app.load(layout)
        heard, pilot = [], Pilot(app)
        if listens:
            app.input.on("mod+z")(lambda: heard.append(1))
        pilot.click("c")
        pilot.press("mod+z")
        assert (app.ui.state.on, bool(heard)) == (listens, listens)


def test_what_handlers_record_or_correct_is_part_of_the_step():
    ui, pilot = ticked()
    other, log = SimpleNamespace(count=0), []
    ui["c"].on_change = lambda: ui.history.is_restoring or ui.history.assign(other, "count", 1)
    ui["c"].on_commit = lambda: ui.history.record(lambda: log.append("undo"), list)
    pilot.click("c")
    ui.history.undo()
    assert (ui.state.on, other.count, log) == (True, 0, ["undo"])
    assert ui.history.can_undo and ui.history.can_redo


def test_a_component_that_has_its_own_commit_event_keeps_it(tmp_path):
    _, pilot, notes = play(
        tmp_path,
        """
        components:
          mine:
            props: {value: 0}
            events: [commit]
            root: {type: button, on_click: [value += 1, emit("commit", "mine")]}
        root: {type: mine, id: it, on_commit: note(event.value)}
        """.replace('emit("commit", "mine")', "\"emit('commit', 'mine')\""),
    )
    pilot.click("it")
    assert notes == ["mine"]


def test_groups_labels_the_limit_and_the_saved_mark():
    history, data = grove_ui.load(None).history, {"a": 0}
    with history.group("Both"):
        history.assign(data, "a", 1)
        with history.group("Inner"):
            history.assign(data, "b", 2)
    assert (history.undo_label, history.is_modified) == ("Both", True)
    history.undo()
    assert (data, history.redo_label, history.is_modified) == ({"a": 0}, "Both", False)
    history.limit = 2
    for number in range(1, 5):
        history.assign(data, "a", number)
    while history.undo():
        pass
    assert (data, history.is_modified) == ({"a": 2}, True)
    history.mark_saved()
    assert not history.is_modified


def test_a_step_that_fails_changes_nothing_and_blocks_nothing():
    history, data = grove_ui.load(None).history, {"a": 0}
    history.assign(data, "a", 1)
    with history.group():
        history.record(lambda: 1 / 0, list)
        history.assign(data, "a", 2)
    with pytest.raises(ZeroDivisionError):
        history.undo()
    assert data == {"a": 2}
    assert history.undo() and data == {"a": 0}


def test_arrays_that_are_written_in_place_come_back():
    history, grid = grove_ui.load(None).history, np.zeros((2, 2))
    history.assign(grid, 0, [1, 2])
    history.assign(grid, (0, 1), 5)
    history.undo(), history.undo()
    assert not grid.any()
    history.redo()
    assert grid.tolist() == [[1, 2], [0, 0]]


def test_a_menus_shortcut_comes_first(tmp_path):
    ui, pilot, notes = play(
        tmp_path,
        """
        state: {ticked: false}
        root:
          type: panel
          children:
            - {type: checkbox, id: box, bind: ticked}
            - {type: menu, options: [{label: Zoom, shortcut: mod+z}], on_change: note(event.value)}
        """,
    )
    pilot.click("box")
    assert ui.history.can_undo and pilot.press("mod+z")
    assert (ui.state.ticked, notes) == (True, ["Zoom"])


def test_a_large_array_that_was_chosen_comes_back_itself():
    first, second = np.zeros(5000), np.zeros(5000)
    history, data = grove_ui.load(None).history, {"shown": first}
    history.assign(data, "shown", second)
    assert history.undo() and data["shown"] is first


def test_an_index_that_has_come_to_mean_another_item_is_left_alone():
    history, items = grove_ui.load(None).history, ["a", "b"]
    history.assign(items, 0, "A")
    del items[0]
    history.undo()
    assert items == ["b"]


def test_screens_share_a_history_which_outlasts_them():
    first = grove_ui.load(None)
    second, pilot = ticked(lambda layout: grove_ui.UI(layout, share=first))
    second.close()
    del second, pilot
    gc.collect()
    assert first.history.undo() and first.state.on is False


@given(st.lists(st.sampled_from(["undo", "redo", 0, 1, 2]), max_size=30))
def test_any_sequence_walks_through_the_states_that_were(moves):
    history, data = grove_ui.load(None).history, [0, 0, 0]
    states, at = [list(data)], 0
    for move in moves:
        if isinstance(move, int):
            history.assign(data, move, data[move] + 1)
            states[(at := at + 1) :] = [list(data)]
        else:
            at += getattr(history, move)() * (1 if move == "redo" else -1)
        assert (data, history.can_redo) == (states[at], at < len(states) - 1)


def test_undo_takes_away_an_attribute_that_the_step_made():
    history, data = grove_ui.load(None).history, SimpleNamespace()
    history.assign(data, "name", "Ada")
    assert history.undo() and not vars(data)
    assert history.redo() and data.name == "Ada"
