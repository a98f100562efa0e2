import string

import pytest
from playing import focused_id, play
from support import overlays

from grove_ui.access import outline
from grove_ui.authoring import computed_style

FORM = """
root:
  type: panel
  padding: 10
  children:
    - {type: text_input, id: name, autofocus: true, on_submit: note(event.value)}
    - {type: number_input, id: age}
"""


def keyboard(ui):
    tops = ui.root, *overlays(ui)
    return next((each for top in tops for each in top.walk() if each.type == "keyboard"), None)


def keys(ui):
    return {key.aria_label: key for key in keyboard(ui).parts("key")}


def begin(folder, layout=FORM, **options):
    ui, pilot, notes = play(folder, layout, **options)
    pilot.pad("b", "a")
    return ui, pilot, notes


def test_a_pad_types_with_shift_symbols_and_shortcuts(tmp_path):
    ui, pilot, notes = begin(tmp_path)
    pilot.pad("lt", "a", "right", "a", "y", "rt", "a", "rt", "lt", "lt", "a", "a")
    assert ui["name"].value == "Qw ?WW" and focused_id(ui) == "name"
    pilot.pad("lb", "lb", "x", "rb", "up", "a", "start")
    assert notes == ["Qw W2W"] and keyboard(ui) is None
    pilot.pad("down")
    assert focused_id(ui) == "age"


def test_the_cursor_wraps_and_keeps_its_column_and_backspace_repeats(tmp_path):
    ui, pilot, _ = begin(tmp_path)
    pilot.pad(*["right"] * 4, *["up"] * 5, *"aaaaaaaa")
    assert ui["name"].value == "tttttttt"
    pilot.pad("x", hold=0.6)
    assert ui["name"].value == "tttt"
    pilot.pad("b")
    assert keyboard(ui) is None and not ui["name"].is_editing


def test_a_number_gets_a_number_pad(tmp_path):
    ui, pilot, _ = begin(tmp_path)
    pilot.pad("b", "down", "a", "x", "a", "down", "right", "a", "start")
    assert ui["age"].value == 42
    pilot.pad("a")
    assert len(keys(ui)) == 16


@pytest.mark.parametrize(("locale", "typed"), [("fr-CA", "aA"), ("ru", "йЙ"), ("ja", "qQ")])
def test_the_letters_follow_the_locale(tmp_path, locale, typed):
    ui, pilot, _ = begin(tmp_path)
    ui.locale = locale
    pilot.pad("b", "a", "a", "lt", "a")
    assert ui["name"].value == typed
    pilot.click(keys(ui)["More"])
    assert ("q" if locale == "ru" else "é") in keys(ui) and ui["name"].is_editing


@pytest.mark.parametrize("locale", ["de", "ru"])
def test_no_ascii_character_is_out_of_reach(tmp_path, locale):
    ui, pilot, _ = play(tmp_path, FORM)
    ui.locale = locale
    pilot.pad("b", "a")
    offered = set(keys(ui))
    for page in ("Symbols", "More"):
        pilot.click(keys(ui)[page])
        offered.update(keys(ui))
    assert offered >= set(string.ascii_lowercase + string.digits + string.punctuation)


def test_it_offers_only_what_the_field_allows(tmp_path):
    ui, pilot, _ = begin(tmp_path, "root: {type: text_input, allow: '[A-Z]', autofocus: true}")
    pilot.pad("a", "y", "up", "a")
    assert ui.root.value == "Q" and keys(ui)["1"].disabled


@pytest.mark.parametrize("top", [0, 120, 185, 250, 360])
def test_it_stays_in_the_window_and_clear_of_its_field(tmp_path, top):
    ui, pilot, _ = begin(tmp_path)
    ui["name"].margin_top = top
    pilot.advance(0.2)
    field, box = ui["name"].rect, keyboard(ui).rect
    assert box.y >= field.y + field.height or box.y + box.height <= field.y
    last = keys(ui)["Done"].rect
    assert box.y >= 0 and last.y + last.height <= box.y + box.height <= 400
    assert 0 <= box.x <= 600 - box.width


@pytest.mark.parametrize("cause", ["deck", "game", "field", "read only"])
def test_it_gives_way(tmp_path, monkeypatch, cause):
    ui, pilot, notes = play(tmp_path, FORM)
    monkeypatch.setenv("SteamDeck", str(int(cause == "deck")))
    ui.input.screen_keyboard = False if cause == "game" else None
    ui["name"].set(keyboard="none" if cause == "field" else "auto", read_only=cause == "read only")
    pilot.pad("b", "a")
    assert keyboard(ui) is None
    pilot.pad("a")
    assert notes == [""]


def test_it_leaves_for_a_real_keyboard_and_with_its_field(tmp_path):
    ui, pilot, _ = begin(tmp_path)
    pilot.type("k")
    assert keyboard(ui) is None and ui["name"].value == "k"
    pilot.pad("a", "a")
    assert ui["name"].value == "kq"
    ui["name"].remove()
    pilot.advance(0.1)
    assert keyboard(ui) is None


def test_in_a_dialog_it_takes_taps_and_back_closes_only_itself(tmp_path):
    layout = (
        "root: {type: dialog, open: true, dismissible: true, children: [{type: text_area, id: n}]}"
    )
    ui, pilot, _ = begin(tmp_path, layout, size=(900, 700))
    for name in ("h", "Enter", "i"):
        pilot.tap(keys(ui)[name])
    pilot.pad("b")
    assert ui["n"].value == "h\ni" and ui.root.open and keyboard(ui) is None


def test_one_in_the_layout_serves_mouse_and_pad_and_no_other_opens(tmp_path):
    ui, pilot, _ = play(tmp_path, FORM.replace("autofocus: true,", "") + "    - {type: keyboard}")
    for name in ("Shift", "H", "i"):
        pilot.click(keys(ui)[name])
    pilot.pad("b", "a", "a")
    assert ui["name"].value == "Hiq" and not overlays(ui)


def test_a_screen_reader_follows_the_cursor(tmp_path):
    ui, pilot, _ = begin(tmp_path)
    pilot.pad("right")

    def flat(items):
        return [each for item in items for each in (item, *flat(item.children))]

    assert outline.focus_among(ui, flat(outline.outline(ui))).name == "w"


@pytest.mark.parametrize("theme", ["dark", "pixel"])
@pytest.mark.parametrize("name", ["keyboard", "radial_menu"])
def test_a_component_of_the_same_name_is_the_authors(tmp_path, name, theme):
    layout = f"theme: {theme}\ncomponents: {{{name}: {{root: {{type: text, text: Mine}}}}}}{FORM}"
    layout += f"    - {{type: {name}, id: mine}}\n    - {{type: text, id: plain, text: Mine}}"
    ui, pilot, _ = begin(tmp_path, layout)
    pilot.pad("a")
    assert ui["name"].value == "q"
    assert computed_style(ui["mine"]) == computed_style(ui["plain"])
