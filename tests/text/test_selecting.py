from collections import deque

import numpy as np
import pytest

import grove_ui
from grove_ui.input.events import PointerButton
from grove_ui.testing import Pilot


def play(root, **state):
    ui = grove_ui.load(
        {"root": {"type": "panel", "children": [root]}}, state=state, size=(300, 200)
    )
    return ui, ui.root.children[0], Pilot(ui)


def log(lines, row=None, **more):
    row = row or {"type": "text", "text": "${line}"}
    children = [row | {"for": "line in lines", "height": 20}]
    return play({"type": "list", "selectable": True, "children": children, **more}, lines=lines)


def start(widget):
    return widget.rect.x + 1, widget.rect.y + 10


def test_plain_text_is_selected_by_character_word_and_paragraph():
    ui, text, pilot = play({"type": "text", "text": "one two\nthree", "selectable": True})
    before = np.asarray(pilot.screenshot())
    pilot.drag((0, 10), (200, 30))
    pilot.press("ctrl+c")
    assert (ui.platform.clipboard, ui.platform.cursor) == ("one two\nthree", "text")
    pilot.double_click((36, 10))
    assert ui.selected_text == "two"
    changed = np.argwhere((np.asarray(pilot.screenshot()) != before).any(2))
    assert 24 <= changed[:, 1].min() < changed[:, 1].max() <= 56 and changed[:, 0].max() < 22
    pilot.press("escape")
    text.selectable = False
    pilot.drag((0, 10), (200, 30))
    assert ui.selected_text == "" and (np.asarray(pilot.screenshot()) == before).all()


def test_text_is_not_selectable_by_default():
    ui, _, pilot = play({"type": "text", "text": "one two"})
    assert not pilot.drag((0, 10), (200, 10)) and ui.selected_text == ""


def test_a_panel_is_one_document_without_its_controls_and_tags():
    pair = [{"type": "text", "text": "Seed"}, {"type": "text", "text": "[b]42[/b]", "markup": True}]
    children = [
        {"type": "panel", "flex_direction": "row", "children": pair},
        {"type": "button", "id": "go", "text": "Go", "on_click": "clicks += 1"},
        {"type": "text", "text": "hidden", "visible": False},
        {"type": "text", "text": "done", "text_transform": "uppercase"},
    ]
    ui, panel, pilot = play({"type": "panel", "selectable": True, "children": children}, clicks=0)
    pilot.drag(start(panel), (290, 190))
    assert ui.selected_text == "Seed 42\ndone"
    pilot.click("go")
    assert (ui.state.clicks, ui.selected_text) == (1, "")


def test_a_drag_scrolls_a_log_and_rows_out_of_view_are_copied():
    lines = [f"line {n}" for n in range(5000)]
    ui, control, pilot = log(lines)
    pilot.drag(start(control.children[2]), (290, 260), release=False)
    pilot.advance(0.5)
    pilot.send(PointerButton(290, 260, down=False))
    selected = ui.selected_text.split("\n")
    assert len(selected) > 30 and selected == lines[2 : 2 + len(selected)]
    shown = [row.text for row in control.children]
    pilot.press("ctrl+a", "ctrl+c")
    assert ui.platform.clipboard == "\n".join(lines)
    assert [row.text for row in control.children] == shown


def test_rows_of_several_texts_are_read_with_their_conditions():
    children = [
        {"type": "text", "text": "odd", "if": "line % 2"},
        {"type": "text", "text": "[i]${line}[/i]", "markup": True},
    ]
    ui, _, pilot = log(range(40), {"type": "panel", "flex_direction": "row", "children": children})
    pilot.press("tab", "ctrl+a")
    assert ui.selected_text.split("\n") == [f"odd {n}" if n % 2 else str(n) for n in range(40)]


def test_a_selection_keeps_to_its_lines_as_a_log_rolls():
    lines = deque((f"line {n}" for n in range(8)), 8)
    ui, control, pilot = log(lines, follow=True)
    pilot.drag(start(control.children[2]), (290, control.children[4].rect.y + 10))
    for count, expected in [(2, "line 2\nline 3\nline 4"), (1, "line 3\nline 4"), (2, "")]:
        lines.extend(["more"] * count)
        pilot.advance(0)
        assert ui.selected_text == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["shift+right"] * 2, "aa"),
        (["ctrl+shift+right"], "aa"),
        (["shift+end", "shift+right", "shift+right"], "aa 0\na"),
        (["shift+down"] * 12 + ["shift+up"], "".join(f"aa {n}\n" for n in range(11))),
        (["ctrl+shift+end", "shift+home"], "".join(f"aa {n}\n" for n in range(29))),
    ],
)
def test_keys_extend_a_selection(keys, expected):
    ui, _, pilot = log([f"aa {n}" for n in range(30)])
    pilot.press("tab", *keys)
    assert ui.selected_text == expected


def test_a_finger_and_a_pad_copy_through_the_menu():
    ui, control, pilot = log(["one", "two", "three", "four"])
    for row in (2, 1):
        pilot.tap(start(control.children[row]), hold=0.7)
        pilot.pad("b")
    assert ui.selected_text == "two\nthree"
    pilot.tap(control.children[0])
    assert ui.selected_text == ""
    for _ in "select all", "copy":
        pilot.pad("y", "a")
        pilot.advance(0.3)
    assert ui.platform.clipboard == "one\ntwo\nthree\nfour"


def test_too_many_rows_are_refused_with_a_notice():
    ui, _, pilot = log(range(10**9))
    pilot.press("tab", "ctrl+a", "ctrl+c")
    assert ui.platform.clipboard == ""
    assert any("more than" in getattr(each, "text", "") for each in ui.root.walk())


def test_shift_extends_with_a_click_and_steps_from_one_text_to_the_next():
    pair = [{"type": "text", "text": "${line}"}, {"type": "text", "text": "ok"}]
    ui, rows, pilot = log(["a", "b"], {"type": "panel", "flex_direction": "row", "children": pair})
    pilot.click(start(rows.children[0]))
    pilot.press(*["shift+right"] * 3)
    assert ui.selected_text == "a o"
    pilot.click((200, 30), modifiers=["shift"])
    assert ui.selected_text == "a ok\nb ok"
    pilot.press("shift+right")
    assert ui.selected_text == "a ok\nb ok"


@pytest.mark.parametrize("holder", ["panel", "list"])
def test_rows_of_selectable_text_are_handed_on_but_not_a_selection(holder):
    row = {"type": "text", "for": "x in xs", "key": "x", "text": "${x}", "selectable": True}
    ui, _, pilot = play({"type": holder, "children": [row]}, xs=["one", "two"])
    before = set(ui.tree.walk())
    ui.state.xs = ["three", "four"]
    pilot.advance(0.1)
    assert set(ui.tree.walk()) == before
    pilot.double_click((9, 9))
    assert ui.selected_text == "three"
    ui.state.xs = ["five", "six"]
    pilot.advance(0.1)
    assert ui.selected_text == ""
    pilot.double_click((9, 9))
    assert ui.selected_text == "five"
