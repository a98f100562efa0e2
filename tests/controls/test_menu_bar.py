import pytest
from playing import focused_id, play

from grove_ui.access.outline import outline
from grove_ui.input.events import Key

BAR = """
state: {dirty: false, asking: false}
root:
  type: panel
  children:
    - type: menu_bar
      id: bar
      on_change: note(event.value)
      options:
        - label: File
          options:
            - {label: New, shortcut: ctrl+n}
            - {label: Save, shortcut: ctrl+s, disabled: "${not dirty}"}
            - {label: Recent, options: [{label: Cave, shortcut: ctrl+1}]}
        - {label: Tools, disabled: true, options: [{label: Bake, shortcut: ctrl+b}]}
        - {label: "Format [b]", options: [Bold, {label: Grid, shortcut: g}]}
        - {label: Run, shortcut: f9}
      children: [{type: text, id: status, text: Ready}]
    - {type: text_input, id: field}
    - {type: dialog, open: "${asking}", children: [{type: button}]}
"""


@pytest.fixture
def bar(tmp_path):
    return play(tmp_path, BAR)


def showing(ui):
    ui.update(0)
    menu = ui["bar"].part("menu")
    return [label.text for label in menu.parts("label")] if menu.open else None


def test_a_click_opens_and_the_pointer_then_passes_between_menus(bar):
    ui, pilot, notes = bar
    file, tools, format, _ = ui["bar"].parts("item")
    pilot.click("field")
    pilot.hover(format)
    assert showing(ui) is None
    pilot.click(file)
    pilot.hover(tools)
    assert showing(ui) == ["New", "Save", "Recent"]
    pilot.hover(format)
    assert showing(ui) == ["Bold", "Grid"] and ui["bar"].part("menu").rect.x == format.rect.x
    pilot.click(ui["bar"].part("menu").parts("item")[0])
    assert (notes, showing(ui), focused_id(ui)) == (["Bold"], None, "field")


def test_a_finger_switches_menus_and_closes_one(bar):
    ui, pilot, _ = bar
    file, _, format, _ = ui["bar"].parts("item")
    pilot.tap(file)
    pilot.tap(format)
    assert showing(ui) == ["Bold", "Grid"]
    pilot.tap(format)
    pilot.advance(0.5)
    assert showing(ui) is None and not ui.busy


def test_alt_keys_are_the_first_free_letters(bar):
    ui, pilot, notes = bar
    pilot.click("field")
    pilot.send(Key("left_alt"))
    assert [each.plain_text for each in ui["bar"].parts("label")][2] == "Format [b]"
    assert "[u]o[/u]" in ui["bar"].parts("label")[2].text
    pilot.send(Key("left_alt", False))
    assert ui["bar"].parts("label")[0].text == "File"
    pilot.press("alt+o")
    assert showing(ui) == ["Bold", "Grid"]
    pilot.press("alt+t", "alt+f", "enter", "alt+r")
    assert notes == ["New", "Run"] and ui["field"].value == ""


@pytest.mark.parametrize(
    ("direction", "on", "back"), [("ltr", "right", "left"), ("rtl", "left", "right")]
)
def test_arrows_go_round_the_menus_and_through_submenus(bar, direction, on, back):
    ui, pilot, notes = bar
    ui.root.direction = direction
    pilot.press("f10", on)
    assert showing(ui) == ["Bold", "Grid"]
    pilot.press(back, "down", on, on)
    assert showing(ui) == ["Bold", "Grid"]
    pilot.press(on, "down", on, "enter")
    assert notes == ["Cave"]


def test_a_pad(bar):
    ui, pilot, notes = bar
    pilot.pad("start", "rb", "down", "a", "start", "start")
    assert notes == ["Grid"] and showing(ui) is None


def test_shortcuts_work_while_the_menus_are_closed(bar):
    ui, pilot, notes = bar
    pilot.press("ctrl+s", "ctrl+b", "ctrl+1", "g", "f9")
    assert notes == ["Cave", "Grid", "Run"]
    notes.clear()
    ui.state.dirty = True
    pilot.click("field")
    pilot.press("g", "ctrl+s", "alt+o", "ctrl+n", "ctrl+n")
    ui.state.asking = True
    pilot.press("ctrl+n")
    assert notes == ["Save", "New", "New"] and ui["field"].value == "g"


def test_an_open_menu_follows_its_options(bar):
    ui, pilot, _ = bar
    pilot.press("alt+o")
    ui["bar"].options = [{"label": "Only", "options": ["One"]}]
    assert showing(ui) is None
    pilot.press("f10")
    ui["bar"].options = [{"label": "Only", "options": ["Two"]}]
    assert showing(ui) == ["Two"]


def test_a_screen_reader_gets_the_menus_and_their_keys(bar):
    item = outline(bar[0])[0]
    first = item.children[0]
    assert (item.role, first.role, first.name) == ("menu_bar", "menu_item", "File")
    assert first.facts["keyboard_shortcut"] == "Alt+F" and "expand" in first.actions
