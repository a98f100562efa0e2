"""Menus of buttons, context menus and submenus."""

import pytest
from playing import focused_id, play
from support import load, overlays, write

from grove_ui import LayoutError

SCREEN = """
root:
  type: panel
  align_items: start
  children:
    - type: button
      id: file
      text: File
      children:
        - type: menu
          id: menu
          on_change: note(event.value)
          options:
            - New
            - {label: Save, value: save, icon: save, shortcut: ctrl+s}
            - {label: Print, disabled: true, shortcut: ctrl+p}
            - "-"
            - {label: Recent, options: [One, {label: More, options: [Deep]}]}
    - type: panel
      id: map
      width: 100%
      flex: 1
      focusable: true
      on_click: note("map")
      children:
        - type: menu
          id: context
          options: [Walk, {label: Dig, shortcut: delete}]
          on_change: note(event.value)
"""


def items(menu):
    return menu.parts("item")


def test_the_mouse_chooses_the_same_item_twice(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    for _ in range(2):
        pilot.click("file")
        assert ui["menu"].rect.y >= ui["file"].rect.height
        assert [part.text for part in ui["menu"].parts("hint")] == ["Ctrl+S", "Ctrl+P"]
        pilot.click(items(ui["menu"])[1])
        assert not ui["menu"].open
    assert (notes, focused_id(ui)) == (["save", "save"], "file")


def test_a_submenu_opens_under_a_resting_pointer_and_survives_a_cut_corner(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.click("file")
    pilot.hover(items(ui["menu"])[4])
    pilot.advance(0.5)
    (submenu,) = ui["menu"].parts("submenu")
    assert items(submenu)[0].rect.y == items(ui["menu"])[4].rect.y
    pilot.hover(items(ui["menu"])[1])
    pilot.advance(0.05)
    pilot.hover(items(submenu)[0])
    pilot.advance(0.5)
    pilot.click(items(submenu)[0])
    pilot.advance(0.5)
    assert (notes, overlays(ui), focused_id(ui)) == (["One"], [], "file")


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        (["enter"], ["New"]),
        (["down", "down", "right", "enter"], ["One"]),
        (["up", "enter", "down", "right", "enter"], ["Deep"]),
        (["end", "right", "left", "down", "enter"], ["New"]),
        (["s", "enter"], ["save"]),
        (["r", "right", "escape", "escape"], []),
        (["r", "right", "ctrl+s"], ["save"]),
        (["tab"], []),
    ],
)
def test_keys_choose(tmp_path, keys, chosen):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.press("tab", "enter", *keys)
    assert (notes, ui["menu"].open, focused_id(ui)) == (chosen, False, "file")


def test_a_pad_works_both_kinds(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.pad("down", "a", "up", "a", "a", "down", "y", "down", "a")
    assert (notes, focused_id(ui)) == (["One", "Dig"], "map")


def test_right_to_left_swaps_the_sides(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    ui.root.direction = "rtl"
    pilot.press("tab", "enter", "up", "left")
    assert ui["menu"].parts("submenu")[0].rect.x < ui["menu"].rect.x
    pilot.press("enter")
    assert notes == ["One"]


def test_a_context_menu_opens_at_the_pointer_and_stays_on_screen(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.right_click((200, 100))
    assert ui["context"].rect[:2] == pytest.approx((200, 100), abs=5)
    assert pilot.click((50, 300))
    pilot.right_click((595, 395))
    x, y, width, height = ui["context"].rect
    assert x + width <= 600 and y + height <= 395
    pilot.click(items(ui["context"])[0])
    assert notes == ["Walk"]


def test_a_long_touch_opens_a_context_menu(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.tap((200, 100), hold=0.8)
    pilot.tap(items(ui["context"])[1])
    assert notes == ["Dig"]


def test_shortcuts_work_while_closed_and_a_context_menus_only_in_its_parent(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    assert pilot.press("ctrl+s")
    assert not pilot.press("ctrl+p") and not pilot.press("delete")
    ui["map"].focus()
    pilot.press("delete")
    ui["menu"].remove()
    assert not pilot.press("ctrl+s")
    assert notes == ["save", "Dig"]


def test_a_tall_menu_scrolls(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    ui["menu"].options = list(range(40))
    pilot.press("tab", "enter", "end")
    last = items(ui["menu"])[-1].rect
    assert last.y + last.height <= 400
    pilot.press("enter")
    assert notes == [39]


def test_it_stays_open_across_a_reload(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.click("file")
    write(tmp_path / "screen.yaml", SCREEN.replace("New", "Fresh"))
    assert ui.reload()
    pilot.click(items(ui["menu"])[0])
    assert notes == ["Fresh"]


@pytest.mark.parametrize(
    ("option", "advice"),
    [("{label: A, shortcutt: a}", "shortcut"), ("{label: A, shortcut: ctlr+a}", "ctrl")],
)
def test_a_mistake_in_an_option_is_found_at_load(tmp_path, option, advice):
    with pytest.raises(LayoutError, match=advice):
        load(tmp_path, f"root: {{type: panel, children: [{{type: menu, options: [{option}]}}]}}")


def test_a_list_and_its_reused_rows_have_context_menus(tmp_path):
    layout = """
    root:
      type: list
      children:
        - {type: menu, options: [Sort], on_change: note(event.value)}
        - type: panel
          for: n in range(1000)
          height: 40
          width: 300
          children: [{type: menu, options: [Drop], on_change: note(n)}]
    """
    ui, pilot, notes = play(tmp_path, layout)
    ui.root.scroll_y = 4000
    for place in ((100, 20), (500, 20)):
        pilot.right_click(place)
        pilot.press("enter")
    assert notes == [100, "Sort"]


def test_options_read_back_in_a_form_that_can_be_assigned(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: panel, children: [{type: menu, id: menu}]}")
    save = {"label": "Save", "value": "save", "shortcut": ["ctrl+s"], "options": ["Here"]}
    ui["menu"].options = given = ["Open", "-", save]
    assert ui["menu"].options == given
