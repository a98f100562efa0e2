"""Dialogs, windows and plain popups."""

import pytest
from playing import focused_id, play
from support import context_of, overlays, write

from grove_ui import UIText
from grove_ui.input.events import Key

DIALOG = """
state: {asking: false, item: null}
root:
  type: panel
  align_items: start
  children:
    - {type: button, id: ask, text: Ask, on_click: asking = true}
    - type: dialog
      id: dialog
      title: Leave?
      open: ${asking}
      on_close: note("closed")
      children:
        - {type: dropdown, id: slot, options: [One, Two]}
        - {type: button, id: ok, slot: footer, text: OK, on_click: asking = false}
    - type: dialog
      id: details
      open: ${item is not null}
      on_close: item = null
      children: [{type: text, id: name, text: "${item.name}"}]
"""


def test_a_closed_dialog_mounts_nothing_and_takes_nothing(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    assert not ui["ok"].is_mounted and overlays(ui) == [] and not ui.busy
    assert ui["dialog"].rect == (0, 0, 0, 0)
    assert not pilot.click((300, 200))


def test_it_is_centred_and_keeps_the_mouse_from_the_screen(tmp_path):
    ui, pilot, notes = play(tmp_path, DIALOG)
    pilot.click("ask")
    x, y, width, height = ui["dialog"].rect
    assert (x + width / 2, y + height / 2) == pytest.approx((300, 200), abs=1)
    assert ui["dialog"].part("backdrop").rect == (0, 0, 600, 400)
    assert pilot.click((590, 390)) and ui["dialog"].open and ui.wants_pointer
    pilot.click(ui["dialog"].part("close"))
    assert (ui.state.asking, notes, focused_id(ui)) == (False, ["closed"], "ask")
    pilot.click("ask")
    ui["dialog"].dismissible = True
    assert pilot.click((590, 390)) and not ui["dialog"].open


def test_one_in_a_disabled_parent_leaves_the_focus_nowhere(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    pilot.click("ask")
    ui.root.disabled = True
    for _ in range(2):
        ui.update(1)
        assert ui.focused is None and not ui.busy
    ui.root.disabled = False
    ui.update(0)
    assert focused_id(ui) == "slot"


def test_keys_are_trapped_and_focus_returns(tmp_path):
    ui, pilot, notes = play(tmp_path, DIALOG)
    pilot.press("tab", "enter")
    visited = [focused_id(ui)]
    for _ in range(2):
        pilot.press("tab")
        visited.append(focused_id(ui))
    assert visited == ["slot", "ok", "slot"]
    pilot.press("enter", "escape")
    assert ui["dialog"].open and focused_id(ui) == "slot"
    pilot.press("escape")
    assert (notes, focused_id(ui)) == (["closed"], "ask")


def test_a_pad_works_it_and_back_can_be_refused(tmp_path):
    ui, pilot, notes = play(tmp_path, DIALOG)
    ui["dialog"].closable = False
    pilot.pad("down", "a")
    assert pilot.pad("b") and ui["dialog"].open
    pilot.pad("down", "a")
    assert (ui["dialog"].open, notes, focused_id(ui)) == (False, [], "ask")


def test_it_fades_in_and_out_and_can_come_back_half_way(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    dialog, closed = ui["dialog"], len(list(ui.root.walk()))
    for pause in (0.05, 1, 0.05):
        pilot.click("ask")
        assert dialog.bounds.width < dialog.rect.width
        pilot.advance(0.5)
        assert dialog.bounds.width == pytest.approx(dialog.rect.width)
        box = dialog.rect
        pilot.click("ok")
        pilot.advance(pause)
        assert dialog.rect == (box if pause < 1 else (0, 0, 0, 0))
        assert not ui.wants_keyboard
    pilot.advance(1)
    assert (len(list(ui.root.walk())), ui.busy) == (closed, False)


def test_it_keeps_what_it_showed_while_it_leaves(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    ui.state.item = {"name": "Lamp"}
    pilot.advance(0.5)
    pilot.press("escape")
    pilot.advance(0.05)
    assert (ui["name"].text, ui["name"].is_mounted, ui.errors) == ("Lamp", True, [])


def test_with_reduced_motion_it_goes_at_once(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    ui.reduced_motion = True
    pilot.click("ask")
    pilot.click("ok")
    assert overlays(ui) == []


def test_a_dialog_under_an_if_leaves_cleanly(tmp_path):
    layout = DIALOG.replace("open: ${asking}", "open: ${asking}\n      if: asking")
    ui, pilot, _ = play(tmp_path, layout)
    for _ in range(2):
        pilot.click("ask")
        assert focused_id(ui) == "slot"
        pilot.press("escape")
        pilot.advance(0.5)
        assert (ui["dialog"].is_mounted, overlays(ui), focused_id(ui)) == (False, [], "ask")


def test_a_tall_dialog_scrolls_and_python_can_fill_a_closed_one(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    lines = [ui["dialog"].add(UIText(text=f"Line {n}")) for n in range(40)]
    assert not lines[0].is_mounted
    pilot.click("ask")
    pilot.advance(0.5)
    assert ui["ok"].rect.y < ui["dialog"].rect.height <= 400
    pilot.scroll(lines[0], 5000)
    assert lines[-1].rect.y < ui["ok"].rect.y


def test_it_stays_open_across_a_reload(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG.replace("      open: ${asking}\n", ""))
    ui["dialog"].show()
    pilot.press("tab")
    edited = DIALOG.replace("      open: ${asking}\n", "").replace("Leave?", "Stay?")
    write(tmp_path / "screen.yaml", edited)
    assert ui.reload()
    assert (ui["dialog"].aria_name, ui["dialog"].open, focused_id(ui)) == ("Stay?", True, "ok")


WINDOWS = """
root:
  type: panel
  align_items: start
  children:
    - {type: button, id: outside, text: Outside, on_click: note("outside")}
    - type: window
      id: bag
      title: Bag
      left: 100
      top: 100
      width: 200
      height: 150
      on_move: note("moved")
      on_close: note("closed")
      children: [{type: button, id: use, text: Use, on_click: note("used")}]
    - {type: window, id: map, title: Map, left: 250, top: 200, width: 200, height: 150}
"""


def test_a_window_is_dragged_by_its_bar_and_stays_on_screen(tmp_path):
    ui, pilot, notes = play(tmp_path, WINDOWS)
    pilot.drag((150, 115), (170, 145))
    assert (ui["bag"].rect, notes[0]) == ((120, 130, 200, 150), "moved")
    pilot.drag((170, 145), (0, 399))
    assert ui["bag"].rect == (0, 250, 200, 150)
    ui.resize(300, 300)
    assert ui["bag"].rect == (0, 150, 200, 150)


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
@pytest.mark.parametrize(
    ("start", "end", "box"),
    [
        ((299, 150), (349, 170), (100, 100, 250, 150)),
        ((101, 101), (81, 71), (80, 70, 220, 180)),
        ((101, 150), (401, 150), (140, 100, 160, 150)),
    ],
)
def test_edges_and_corners_resize_it_within_its_limits(tmp_path, direction, start, end, box):
    ui, pilot, _ = play(tmp_path, WINDOWS)
    ui.root.direction = direction
    pilot.drag(start, end)
    assert ui["bag"].rect == box


def test_a_press_brings_it_forward_and_the_screen_still_works(tmp_path):
    ui, pilot, notes = play(tmp_path, WINDOWS)
    assert ui["map"] in context_of(ui).widget_at(280, 220).ancestors()
    pilot.click("use")
    assert ui["bag"] in context_of(ui).widget_at(280, 220).ancestors()
    pilot.click("outside")
    pilot.click(ui["bag"].part("close"))
    assert notes == ["used", "outside", "closed"]


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_keys_and_pad_move_resize_and_close_it(tmp_path, device):
    ui, pilot, _ = play(tmp_path, WINDOWS)
    send, accept, back = (
        (pilot.pad, "a", "b") if device == "pad" else (pilot.press, "enter", "escape")
    )
    ui["use"].focus()
    send("up", accept, "right", "right", accept, "down", back)
    assert ui["bag"].rect == (132, 100, 200, 166)
    send(back)
    assert not ui["bag"].open
    ui["bag"].show()
    assert focused_id(ui) == "use"


def test_a_moved_window_keeps_its_place_across_a_reload(tmp_path):
    ui, pilot, _ = play(tmp_path, WINDOWS)
    pilot.drag((150, 115), (170, 145))
    write(tmp_path / "screen.yaml", WINDOWS.replace("Bag", "Pack"))
    assert ui.reload()
    assert ui["bag"].rect[:2] == (120, 130)


def test_a_popup_follows_its_parent_and_closes_on_a_press_outside(tmp_path):
    layout = """
    state: {shown: false}
    root:
      type: panel
      align_items: start
      children:
        - type: button
          id: more
          text: More
          margin: 50
          on_click: shown = true
          children:
            - type: popup
              id: popup
              open: ${shown}
              placement: end-start
              children: [{type: checkbox, id: tick, text: Hints}]
    """
    ui, pilot, _ = play(tmp_path, layout)
    pilot.click("more")
    pilot.click("tick")
    ui["more"].margin = 80
    assert ui["popup"].rect[:2] == (80 + ui["more"].rect.width + 4, 80)
    assert pilot.click((590, 390))
    assert (ui["tick"].value, ui.state.shown) == (True, False)


def test_a_dialog_that_only_an_if_governs_comes_back(tmp_path):
    layout = DIALOG.replace("open: ${asking}", "open: true\n      if: asking")
    ui, pilot, _ = play(tmp_path, layout.replace('note("closed")', "asking = false"))
    for _ in range(2):
        pilot.click("ask")
        assert focused_id(ui) == "slot"
        pilot.press("escape")
        pilot.advance(0.5)


def test_a_key_that_the_game_saw_go_down_comes_up_there_too(tmp_path):
    ui, pilot, _ = play(tmp_path, DIALOG)
    assert not pilot.send(Key("w", True))
    ui["dialog"].show()
    assert not pilot.send(Key("w", False))
    assert pilot.press("w")


def test_a_dialog_can_be_a_screens_root(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: dialog, open: true, text: Paused}")
    assert ui.root.rect.height < 100
    assert pilot.pad("b") and not ui.root.open


def pair_in(tmp_path, popup):
    boxes = ", ".join(f"{{type: panel, id: {id}, width: 20, height: 20}}" for id in "ab")
    layer = f"{{type: {popup}, id: layer, open: true, title: Pair, children: [{boxes}]}}"
    ui, _, _ = play(tmp_path, f"root: {{type: panel, children: [{layer}]}}")
    return ui


def step_between(ui):
    return ui["b"].rect.x - ui["a"].rect.x, ui["b"].rect.y - ui["a"].rect.y


@pytest.mark.parametrize("popup", ["dialog", "window", "popup", "tooltip"])
def test_flex_properties_arrange_the_children_that_it_was_given(tmp_path, popup):
    ui = pair_in(tmp_path, f"{popup}, flex_direction: row, gap: 7")
    assert step_between(ui) == (27, 0)
    ui["layer"].set(flex_direction="column", gap=30)
    assert step_between(ui) == (0, 50)
    for is_open in (False, True):
        ui["layer"].open = is_open
        ui.update(1)
    ui.theme = "light"
    assert step_between(ui) == (0, 50)


def test_a_grid_dialog_keeps_its_title_above_the_cells(tmp_path):
    ui = pair_in(tmp_path, "dialog, display: grid, grid_template_columns: 50px 50px, gap: 0")
    assert step_between(ui) == (50, 0)
    title = ui["layer"].part("title").rect
    assert title.y + title.height <= ui["a"].rect.y


def test_a_windows_padding_is_around_its_children_and_not_its_bar(tmp_path):
    ui = pair_in(tmp_path, "window, padding: 30, border_width: 0")
    window, bar = ui["layer"].rect, ui["layer"].part("bar").rect
    assert bar[:3] == window[:3]
    assert ui["a"].rect[:2] == (bar.x + 30, bar.y + bar.height + 30)


def test_a_list_in_a_dialog_has_room_with_no_height_given(tmp_path):
    saves = "{type: list, id: saves, children: [{type: text, for: i in range(99), text: Save}]}"
    dialog = f"{{type: dialog, open: true, children: [{saves}]}}"
    ui, _, _ = play(tmp_path, f"root: {{type: panel, children: [{dialog}]}}")
    assert ui["saves"].rect.height == 160 and 5 < len(ui["saves"].children) < 20
    ui["saves"].height = 50
    assert ui["saves"].rect.height == 50


def test_an_if_alone_shows_a_dialog(tmp_path):
    dialog = "{type: dialog, id: dialog, if: asking, on_close: asking = false}"
    ui, pilot, _ = play(
        tmp_path, f"state: {{asking: false}}\nroot: {{type: panel, children: [{dialog}]}}"
    )
    for _ in range(2):
        ui.state.asking = True
        pilot.advance(0.5)
        assert ui["dialog"].rect.width == 420
        pilot.press("escape")
        pilot.advance(0.5)
        assert not ui.state.asking and overlays(ui) == []


def test_it_widens_for_content_that_cannot_wrap_up_to_the_window(tmp_path):
    layout = """
    root:
      type: dialog
      open: true
      text: Words wrap, however many of them there are, and so they never make it any wider at all.
      children: [{type: panel, id: wide, width: 100, height: 20}]
    """
    ui, _, _ = play(tmp_path, layout, size=(1000, 600))
    widths = []
    for width in (100, 700, 2000, 100):
        ui["wide"].width = width
        widths.append(ui.root.rect.width)
    assert widths == [420, 750, 940, 420]
    ui.resize(300, 600)
    assert ui.root.rect.width == 282
    ui.root.width = 200
    assert ui.root.rect.width == 200
