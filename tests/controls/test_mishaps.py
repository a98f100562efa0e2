"""Input that meets data or widgets which the program has just changed, or which are faulty."""

import pytest
from playing import play

from grove_ui.input.events import Key, PointerButton, PointerMove, Text, Wheel
from grove_ui.testing import Pilot

SORTED = "root: {type: table, rows: '${rows}', columns: [a], sort_by: a}"


@pytest.mark.parametrize("event", [Key("down"), Key("end"), Key("enter"), Wheel(0, 3)])
def test_a_sorted_table_takes_input_straight_after_rows_are_removed(tmp_path, event):
    rows = [{"a": -number} for number in range(100)]
    ui, pilot, _ = play(tmp_path, SORTED, state={"rows": rows})
    pilot.click((100, 200))
    pilot.advance(0.1)
    del rows[2:]
    assert ui.handle(event)
    pilot.advance(0)
    assert len(ui.root.children) == 2 and not ui.errors


def test_a_sequence_that_raises_is_reported(tmp_path):
    class Remote:
        def __len__(self):
            return 1000

        def __getitem__(self, index):
            if index > 500:
                raise OSError("the server has gone")
            return index

    text = "root: {type: list, selection: single, children: [{type: text, for: r in rows}]}"
    ui, _, _ = play(tmp_path, text, state={"rows": Remote()})
    Pilot(ui, strict=False).press("tab", "end")
    assert "the server has gone" in ui.errors[0].message


def test_a_tree_takes_lists_as_keys(tmp_path):
    text = "root: {type: tree, key_field: at, nodes: [{at: [1, 2], text: a, children: [b]}]}"
    ui, pilot, _ = play(tmp_path, text)
    pilot.press("tab", "right")
    assert len(ui.root.children) == 2


def test_a_drop_test_that_raises_refuses_the_payload(tmp_path):
    text = """
    root:
      type: panel
      children:
        - {type: button, id: a, drag: 1}
        - {type: button, id: b, on_drop: note(1)}
    """
    ui, _, notes = play(tmp_path, text)
    ui["b"].accepts = lambda payload: payload.kind
    Pilot(ui, strict=False).drag("a", "b")
    assert not notes and "kind" in ui.errors[0].message


def test_a_number_too_large_for_a_float_is_not_pasted(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: number_input, value: 5}")
    ui.root.insert("9" * 400 + "\t")
    assert ui.root.value == 5


def test_a_key_with_no_name_leaves_a_key_capture_listening(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: key_capture}")
    pilot.click(ui.root)
    pilot.send(Key("volume_up"))
    pilot.press("q")
    assert ui.root.value == "q"


def test_a_shortcut_outlives_the_clearing_of_one_of_its_chords(tmp_path):
    text = """
    state: {input_actions: {map: [m, pad_back]}}
    root:
      type: panel
      children:
        - {type: key_capture, bind: "input_actions.map[0]"}
        - {type: button, shortcut: "${input_actions.map}", on_click: note(1)}
    """
    _, pilot, notes = play(tmp_path, text)
    pilot.press("tab", "delete", "m")
    assert not notes
    pilot.pad("back")
    assert notes == [1]


def test_a_split_that_goes_in_mid_drag_comes_back_at_rest(tmp_path):
    text = """
    state: {shown: true}
    root:
      type: panel
      children: [{type: split, id: s, if: shown, children: [{type: panel}, {type: panel}]}]
    """
    ui, pilot, _ = play(tmp_path, text)
    pilot.send(PointerButton(300, 100))
    ui.state.shown = False
    pilot.send(PointerButton(300, 100, down=False))
    ui.state.shown = True
    pilot.send(PointerMove(298, 100), PointerMove(100, 100))
    assert ui["s"].value == 0.5


def test_new_options_keep_the_one_that_the_player_has_moved_to(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: dropdown, options: [a, b, c]}")
    pilot.press("tab", "enter", "down", "down")
    ui.root.options = ["new", "a", "b", "c"]
    pilot.advance(0)
    ui.root.options = ["newer", *ui.root.options]
    pilot.press("enter")
    assert ui.root.value == "c"


def test_a_lone_surrogate_is_typed_as_the_replacement_character(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: text_input}")
    ui.root.start_editing()
    pilot.send(Text("a\ud800"))
    assert ui.root.value == "a\ufffd"
