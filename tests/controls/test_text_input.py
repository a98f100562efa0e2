"""One line of text, by keyboard, mouse, finger, pad and input method."""

import math

import pytest
from fields import caret_point, field, point_of, selected
from playing import focused_id, play
from support import load, overlays, write

import grove_ui
from grove_ui import keys
from grove_ui.authoring import has_state
from grove_ui.input.events import Composition, Key, Text

FAMILY = "👨\u200d👩\u200d👧"


@pytest.fixture(autouse=True)
def pc_keys(monkeypatch):
    monkeypatch.setattr(keys, "PRIMARY", "ctrl")


def test_bind_is_written_on_every_keystroke_and_enter_submits(tmp_path):
    handlers = "on_change: note(name), on_submit: 'note([event.value])'"
    box, pilot, notes = field(tmp_path, f"bind: name, {handlers}", state="{name: A}")
    pilot.type("da\n")
    assert notes == ["Ad", "Ada", ["Ada"]]
    assert box.is_editing
    pilot.ui.state.name = "Grace"
    pilot.type("!")
    assert box.value == "Grace!"


def test_a_submit_handler_can_empty_it_for_the_next_message(tmp_path):
    props = "bind: line, on_submit: [note(line), line = '']"
    box, pilot, notes = field(tmp_path, props, state="{line: ''}")
    pilot.type("hi\nho\n")
    pilot.press("ctrl+z")
    assert (notes, box.value) == (["hi", "ho"], "")


def test_a_handler_may_correct_what_was_typed(tmp_path):
    box, pilot, _ = field(tmp_path, "bind: tag, on_change: tag = shout(tag)", state="{tag: AD}")
    pilot.ui.function("shout", lambda text: text.upper().replace("!", ""))
    pilot.press("left")
    pilot.type("b!c")
    assert (box.value, box.selection) == ("ABCD", (3, 3))
    pilot.press("ctrl+z", "ctrl+z")
    assert box.value == "AD"


def test_text_input_is_on_only_while_editing(tmp_path):
    box, pilot, _ = field(tmp_path, edit=False)
    ui = pilot.ui
    assert ui.platform.caret is None
    assert not pilot.type("x")
    pilot.click("field")
    assert ui.platform.caret is not None
    assert ui.wants_keyboard
    assert pilot.press("escape")
    assert (ui.platform.caret, ui.wants_keyboard, ui.focused) == (None, False, box)
    pilot.press("space")
    assert (box.is_editing, box.value) == (True, "")
    box.disabled = True
    pilot.advance(0)
    assert ui.platform.caret is None


def test_tab_selects_all_and_leaves_again(tmp_path):
    box, pilot, _ = field(tmp_path, "value: old", edit=False)
    pilot.type("\t\tnew\t")
    assert (box.value, box.is_editing, focused_id(pilot.ui)) == ("new", False, "after")


def test_by_pad_being_focused_and_editing_are_separate(tmp_path):
    box, pilot, notes = field(tmp_path, "value: abc, on_submit: note(event.value)", edit=False)
    pilot.ui.input.screen_keyboard = False
    pilot.pad("down", "down")
    assert (pilot.ui.focused, box.is_editing) == (box, False)
    pilot.pad("a", "left", "x")
    assert (box.value, box.is_editing) == ("ac", True)
    pilot.pad("b")
    assert (pilot.ui.focused, box.is_editing, notes) == (box, False, [])
    pilot.pad("a", "a", "down")
    assert (focused_id(pilot.ui), notes) == ("after", ["ac"])


def test_the_caret_moves_by_grapheme_and_backspace_peels_accents(tmp_path):
    box, pilot, _ = field(tmp_path)
    box.value = f"e\u0301{FAMILY}🇫🇷🇩🇪"
    stops = []
    for _ in range(4):
        pilot.press("left")
        stops.append(box.selection[0])
    assert stops == [9, 7, 2, 0]
    pilot.press("end", "backspace", "backspace", "backspace")
    assert box.value == "e\u0301"
    pilot.press("backspace")
    assert box.value == "e"
    box.value = "e\u0301x"
    pilot.press("home", "delete")
    assert box.value == "x"


@pytest.mark.parametrize(
    ("chords", "value", "selection"),
    [
        ("ctrl+left", "one, two three", (9, 9)),
        ("home ctrl+right ctrl+shift+right", "one, two three", (3, 8)),
        ("ctrl+backspace", "one, two ", (9, 9)),
        ("home ctrl+delete", ", two three", (0, 0)),
        ("ctrl+left ctrl+shift+backspace", "three", (0, 0)),
        ("shift+home right", "one, two three", (14, 14)),
        ("ctrl+a left", "one, two three", (0, 0)),
        ("ctrl+shift+left ctrl+x home ctrl+v", "threeone, two ", (5, 5)),
        ("shift+left ctrl+insert end shift+insert", "one, two threee", (15, 15)),
        ("ctrl+a delete ctrl+z", "one, two three", (0, 14)),
        ("backspace backspace ctrl+z ctrl+y", "one, two thr", (12, 12)),
    ],
)
def test_keys(tmp_path, chords, value, selection):
    box, pilot, _ = field(tmp_path, "value: 'one, two three'")
    pilot.press(*chords.split())
    assert (box.value, box.selection) == (value, selection)


def test_a_mac_has_its_own_keys(tmp_path, monkeypatch):
    monkeypatch.setattr(keys, "PRIMARY", "meta")
    box, pilot, _ = field(tmp_path, "value: one two")
    pilot.press("alt+shift+left", "meta+x", "ctrl+a", "meta+v")
    assert box.value == "twoone "
    pilot.press("meta+right", "meta+backspace", "meta+z", "meta+z", "meta+shift+z")
    assert box.value == "twoone "


def test_typing_is_undone_a_word_at_a_time(tmp_path):
    box, pilot, _ = field(tmp_path)
    pilot.type("one two three")
    pilot.press("ctrl+z")
    assert box.value == "one two "
    pilot.press("ctrl+z", "ctrl+shift+z")
    assert box.value == "one two "


def test_other_shortcuts_still_work_but_letters_and_altgr_only_type(tmp_path):
    box, pilot, notes = field(tmp_path)
    pilot.ui["after"].set(shortcut=["ctrl+s", "s", "ctrl+alt+v"], on_click=lambda: notes.append(1))
    pilot.ui.platform.set_clipboard("no")
    pilot.press("s", "ctrl+s")
    pilot.send(Key("v", modifiers=frozenset(["ctrl", "alt", "altgr"])), Text("@"))
    assert (box.value, notes) == ("s@", [1])


def test_the_mouse_places_drags_and_selects_words_and_lines(tmp_path):
    box, pilot, _ = field(tmp_path, "value: alpha beta gamma")
    at = [point_of(box, index) for index in range(17)]
    pilot.click(at[2])
    assert box.selection == (2, 2)
    pilot.click(at[8], modifiers="shift")
    assert selected(box) == "pha be"
    pilot.drag(at[13], at[6])
    assert selected(box) == "beta ga"
    pilot.double_click((at[10][0] - 2, at[10][1]))
    assert selected(box) == "beta"
    pilot.click(at[1], count=3)
    assert selected(box) == box.value
    assert pilot.ui.platform.cursor == "text"


def test_a_tap_places_the_caret_and_a_long_touch_selects_a_word(tmp_path):
    box, pilot, _ = field(tmp_path, "value: alpha beta")
    point = point_of(box, 2)
    pilot.click("after")
    box.select(0, 0)
    pilot.tap(point)
    assert (box.is_editing, box.selection) == (True, (2, 2))
    pilot.tap(point, hold=1)
    assert selected(box) == "alpha"


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
@pytest.mark.parametrize("word", ["word ", "שלום "])
def test_a_long_line_scrolls_to_keep_the_caret_in_sight(tmp_path, direction, word):
    box, pilot, _ = field(tmp_path, f"direction: {direction}")
    x, _, width, _ = box.rect
    box.insert(word * 30)
    places = []
    for key in ("end", "home"):
        pilot.press(key)
        places.append(caret_point(box)[0])
    assert all(x < place < x + width for place in places)
    assert abs(places[0] - places[1]) > width * 0.8
    assert box.rect.width == 240


def test_arrows_move_on_screen_through_mixed_directions(tmp_path):
    box, pilot, _ = field(tmp_path, "value: ab אבג cd")
    pilot.press("home")
    places = [caret_point(box)[0]]
    for _ in box.value:
        pilot.press("right")
        places.append(caret_point(box)[0])
    assert places == sorted(set(places))
    box.select(1, 4)
    pilot.advance(0)
    assert len(box.parts("selection")) == 2


def test_a_composition_is_shown_inline_and_is_not_yet_the_value(tmp_path):
    box, pilot, notes = field(tmp_path, "value: ab, on_submit: note(1)")
    pilot.press("left")
    before = pilot.ui.platform.caret
    pilot.send(Composition("nihon", 5))
    pilot.press("backspace", "enter", "left")
    assert (box.value, box.aria_value, notes) == ("ab", "anihonb", [])
    assert box.parts("underline")[0].rect.width > 20
    assert pilot.ui.platform.caret[0] == pytest.approx(caret_point(box)[0], abs=1)
    assert pilot.ui.platform.caret[0] > before[0] + 20
    pilot.send(Text("日本"))
    assert (box.value, box.parts("underline")) == ("a日本b", [])
    pilot.send(Composition("x", 99, -5), Composition(""))
    assert box.aria_value == "a日本b"


def test_the_candidate_list_follows_a_field_that_moves(tmp_path):
    box, pilot, _ = field(tmp_path)
    x, y, _, _ = pilot.ui.platform.caret
    box.translate = 30, 40
    pilot.advance(0)
    assert pilot.ui.platform.caret[:2] == pytest.approx((x + 30, y + 40))


def test_the_caret_blinks_and_the_ui_sleeps_in_between(tmp_path):
    box, pilot, _ = field(tmp_path)
    ui, caret = pilot.ui, box.part("caret")
    assert 0.3 < ui.sleep_time < 1
    pilot.advance(0.6)
    assert caret.opacity == 0
    pilot.type("a")
    assert caret.opacity == 1
    pilot.press("escape")
    assert ui.sleep_time == math.inf


def test_a_password_never_leaves_the_field(tmp_path):
    box, pilot, _ = field(tmp_path, "password: true, placeholder: Password")
    pilot.type("open sesame")
    pilot.press("ctrl+a", "ctrl+c", "ctrl+x", "end", "ctrl+shift+left")
    assert (box.value, pilot.ui.platform.get_clipboard()) == ("open sesame", "")
    assert box.selection == (0, 11)  # or the words' lengths would show
    assert (box.aria_role, box.aria_name) == ("password_input", "Password")
    assert box.aria_value == "•" * 11
    secret = pilot.screenshot().tobytes()
    box.value = "wwww wwwwww"
    box.select(11, 0)
    assert pilot.screenshot().tobytes() == secret


def test_the_placeholder_shows_while_it_is_empty(tmp_path):
    box, pilot, _ = field(tmp_path, "placeholder: Name")
    assert box.part("placeholder").is_shown
    pilot.send(Composition("n", 1))
    assert not box.part("placeholder").is_shown


def test_max_length_never_cuts_a_grapheme(tmp_path):
    box, pilot, _ = field(tmp_path, "max_length: 4")
    box.insert(f"ab{FAMILY}")
    assert box.value == "ab"
    pilot.type("cdef")
    pilot.press("shift+left", "x")
    assert box.value == "abcx"


def test_what_is_entered_is_cleaned_and_stays_text(tmp_path):
    box, pilot, _ = field(tmp_path, "bind: line", state="{line: ''}")
    pilot.ui.platform.set_clipboard("${1 + 1}\r\n[b]\ud800\0\n")
    pilot.press("ctrl+v")
    assert box.value == box.aria_value == pilot.ui.state.line == "${1 + 1} [b]\ufffd"
    box.value = "a\udfff\rb"
    assert box.value == "a\ufffd b"


def test_read_only_text_can_be_selected_and_copied_but_not_changed(tmp_path):
    box, pilot, _ = field(tmp_path, "value: key, read_only: true")
    pilot.press("ctrl+a", "x", "ctrl+x", "backspace", "ctrl+v", "ctrl+z")
    assert (box.value, pilot.ui.platform.get_clipboard()) == ("key", "key")
    assert pilot.ui.platform.caret is None
    box.read_only = False
    pilot.type("x")
    assert box.value == "x"


def test_validation_marks_it_and_holds_back_submit(tmp_path):
    rules = "required: true, pattern: '[a-z]+[0-9]', allow: '[a-z0-9]'"
    props = f"{rules}, on_submit: note(event.value), on_validity: note(event.value)"
    box, pilot, notes = field(tmp_path, props)
    assert not box.is_valid
    assert not has_state(box, "invalid")
    pilot.type("\n")
    assert has_state(box, "invalid")
    pilot.type("a-b\n7\n")
    assert notes == [True, "ab7"]
    assert not has_state(box, "invalid")
    box.invalid = True
    assert (has_state(box, "invalid"), notes[-1]) == (True, False)


def test_no_pattern_can_hang_and_a_bad_one_is_an_error_at_load(tmp_path):
    box, _, _ = field(tmp_path, "pattern: '(a+)+b'")
    box.insert("a" * 200)
    assert not box.is_valid
    for pattern in ("(a", r"(a)\1", "(a{999}){999}"):
        with pytest.raises(grove_ui.LayoutError, match=r":1:\d+: .*pattern"):
            load(tmp_path, f"root: {{type: text_input, pattern: '{pattern}'}}")


@pytest.mark.parametrize("type", ["text_input", "text_area"])
@pytest.mark.parametrize(
    "edited", ["FIELD", "{type: panel, padding: 9, children: [FIELD]}"], ids=["kept", "remounted"]
)
def test_text_caret_and_history_survive_a_reload(tmp_path, type, edited):
    def screen(child, more=""):
        child = child.replace("FIELD", f"{{type: {type}, id: name, value: Ad{more}}}")
        return f"root: {{type: panel, children: [{child}]}}"

    ui, pilot, _ = play(tmp_path, screen("FIELD"))
    pilot.click("name")
    pilot.type("a Lace")
    pilot.press("left", "left", "left")
    write(tmp_path / "screen.yaml", screen(edited, ", font_size: 20"))
    ui.reload()
    pilot.type("ovel")
    assert ui["name"].value == "Ada Lovelace"
    assert ui["name"].part("caret").is_shown
    pilot.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert ui["name"].value == "Ad"


def test_a_field_that_its_own_handler_removes_lets_go_of_the_keyboard(tmp_path):
    _, pilot, _ = field(tmp_path, "if: shown, on_change: shown = false", state="{shown: true}")
    pilot.type("ab")
    assert (pilot.ui.platform.caret, pilot.ui.sleep_time) == (None, math.inf)


def test_a_read_only_field_that_goes_comes_back_without_a_caret(tmp_path):
    box, pilot, _ = field(tmp_path, "if: shown, read_only: true", state="{shown: true}")
    for shown in (False, True):
        pilot.ui.state.shown = shown
        pilot.advance(0)
    assert not box.part("caret").is_shown


def test_a_look_of_ones_own_needs_only_some_parts(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        components:
          text_input: {root: {type: panel, children: [{type: text, text: "<${value}>"}]}}
        root: {type: text_input, id: name, autofocus: true}
        """,
    )
    pilot.click("name")
    pilot.type("ac")
    pilot.press("left", "b", "end", "d")
    assert ui["name"].value == "abcd"


@pytest.mark.parametrize("target", ["after", "field", (500, 300)])
def test_a_click_keeps_unfinished_text(tmp_path, target):
    box, pilot, _ = field(tmp_path, "bind: line", state="{line: a}")
    pilot.send(Composition("にほん", 3))
    pilot.click(target)
    assert pilot.ui.state.line == box.aria_value == "aにほん"
    assert not pilot.ui.input.composing and box.is_editing == (target == "field")


def labels_on_offer(ui):
    (menu,) = (layer for layer in overlays(ui) if layer.open)
    return [option.label for option in menu.choices if not option.disabled]


def test_a_right_click_offers_the_clipboard(tmp_path):
    box, pilot, _ = field(tmp_path, "value: rope")
    box.select(0, 2)
    pilot.right_click(box)
    assert labels_on_offer(pilot.ui) == ["Cut", "Copy", "Paste", "Select all"]
    pilot.press("enter", "end")
    assert (box.value, box.is_editing) == ("pe", True)
    pilot.right_click(box)
    assert labels_on_offer(pilot.ui) == ["Paste", "Select all"]
    pilot.press("enter")
    pilot.right_click(box)
    pilot.press("escape")
    pilot.advance(1)
    assert (box.value, box.is_editing) == ("pero", True)
    assert len(pilot.ui.root.children) == 3 and not overlays(pilot.ui)


def test_the_menu_is_translated_and_never_copies_a_password(tmp_path):
    write(tmp_path / "locales/fr.yaml", "edit: {paste: Coller}")
    box, pilot, _ = field(tmp_path, "value: secret, password: true")
    box.select()
    pilot.right_click(box)
    assert labels_on_offer(pilot.ui) == ["Coller", "Select all"]


def test_a_right_click_handler_replaces_the_menu(tmp_path):
    box, pilot, notes = field(tmp_path, "on_right_click: note(1)")
    pilot.right_click(box)
    assert notes == [1] and not overlays(pilot.ui)


def test_text_input_stays_on_from_field_to_field(tmp_path):
    fields = "{type: text_input, id: a}, {type: number_input}, {type: button}"
    ui, pilot, stops = play(tmp_path, f"root: {{type: panel, children: [{fields}]}}")
    ui.platform.stop_text_input = lambda: stops.append(ui.input.editing)
    pilot.press("tab", "tab")
    pilot.click("a")
    assert stops == []
    pilot.send(Composition("に", 1))
    pilot.click((20, 45))  # which must reset the input method
    assert len(stops) == 1
    pilot.press("tab")
    assert len(stops) == 2
