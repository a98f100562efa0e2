import numpy as np
import pytest
from playing import focused_id, open_layer, play, record
from support import context_of

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.core.widget import element_of
from grove_ui.input import focus, navigation
from grove_ui.input.events import PadAdded
from grove_ui.input.traits import can_focus
from grove_ui.scene import resolve
from grove_ui.testing import Pilot

GRID = """
state: {cells: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
root:
  type: panel
  id: grid
  display: grid
  grid_template_columns: repeat(3, 100px)
  grid_auto_rows: 40
  gap: 8
  children:
    - type: button
      for: n in cells
      id: b${n}
      text: ${n}
      on_click: note(n)
"""
YES, NO = ({"type": "button", "id": name, "text": name} for name in ("yes", "no"))


def walk(ui, press, moves):
    return [(press(move), focused_id(ui))[1] for move in moves.split()]


@pytest.mark.parametrize("device", ["press", "pad"])
def test_arrows_need_no_set_up(tmp_path, device):
    ui, pilot, _ = play(tmp_path, GRID)
    path = walk(ui, getattr(pilot, device), "down down right right right down left up up up")
    assert path == ["b0", "b3", "b4", "b5", "b5", "b8", "b7", "b4", "b1", "b1"]


def test_arrows_follow_the_screen_in_right_to_left(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    ui.root.direction = "rtl"
    assert walk(ui, pilot.press, "tab left left right") == ["b0", "b1", "b2", "b1"]


def test_down_never_skips_a_row_and_right_stays_in_its_row():
    def reached(direction, **others):
        boxes = {"start": (200, 0, 100), **others}
        children = [
            {"type": "button", "id": id, "position": "absolute", "left": x, "top": y, "width": w}
            for id, (x, y, w) in boxes.items()
        ]
        ui = grove_ui.load({"root": {"type": "panel", "children": children}})
        ui["start"].focus()
        Pilot(ui).press(direction)
        return ui.focused.id

    assert reached("down", aside=(0, 40, 50), in_line=(200, 80, 100)) == "aside"
    assert reached("right", near=(310, 40, 50), in_line=(900, 0, 50)) == "in_line"
    assert reached("up", below=(200, 80, 100)) == "start"


def test_arrows_measure_widgets_where_they_are_drawn():
    inner = {"type": "button", "width": 60, "rotate": 30, "translate": ["50%", 4], "scale": [2, 1]}
    outer = {"type": "panel", "margin": 40, "rotate": -70, "scale": 0.5, "children": [inner] * 2}
    ui = grove_ui.load({"root": {"type": "panel", "children": [outer]}})
    widgets = list(ui.root.walk())
    expected = [
        (x, y, x + width, y + height) for x, y, width, height in (w.bounds for w in widgets)
    ]
    rows = np.array([element_of(widget).scene_index for widget in widgets])
    assert np.allclose(resolve.shown_bounds(ui.scene, rows).T, expected, atol=0.01)


def test_tab_order_wraps_skips_and_obeys_indices(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    ui["b1"].disabled, ui["b2"].visible, ui["b3"].focusable = True, False, False
    ui["b4"].tab_index, ui["b8"].tab_index = -1, 1
    path = walk(ui, pilot.press, "tab tab tab tab tab tab shift+tab")
    assert path == ["b8", "b0", "b5", "b6", "b7", "b8", "b7"]


def test_an_override_wins_unless_its_target_is_unusable(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    ui["b0"].focus_down = "b8"
    assert walk(ui, pilot.pad, "down down") == ["b0", "b8"]
    ui["b8"].disabled = True
    ui["b0"].focus()
    assert walk(ui, pilot.pad, "down") == ["b3"]


def test_a_click_focuses_and_the_ring_is_only_for_keys_and_pad(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    pilot.click("b4")
    assert element_of(ui["b4"]).states >= {"focus"} and not ui["b4"].outline_width
    pilot.pad("right")
    assert ui["b5"].outline_width and not has_state(ui["b4"], "focus")
    assert has_state(ui.root, "focus-within")
    pilot.click("b5")
    assert not ui["b5"].outline_width
    assert not pilot.click((500, 300)) and ui.focused is None


def test_a_pad_that_is_there_from_the_start_shows_the_ring(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    ui["b2"].autofocus = True
    pilot.send(PadAdded(0, "Pad"))
    assert has_state(ui["b2"], "focus-visible")


@pytest.mark.parametrize("how", ["hide", "disable", "remove"])
def test_focus_leaves_an_unusable_widget_for_a_neighbour(tmp_path, how):
    ui, pilot, notes = play(tmp_path, GRID)
    ui["b8"].focus()
    if how == "remove":
        ui.state.cells.remove(8)
    else:
        ui["b8"].set(visible=how != "hide", disabled=how == "disable")
    pilot.pad("a")
    assert focused_id(ui) == "b5" and notes == [5]


def test_a_modal_traps_all_input_and_gives_the_focus_back(tmp_path):
    ui, pilot, notes = play(tmp_path, GRID)
    ui["b0"].shortcut = "f2"
    ui["b7"].focus()
    modal = open_layer(ui, YES, NO, modal=True)
    assert focused_id(ui) == "yes" and ui.wants_keyboard and ui.wants_pointer
    assert walk(ui, pilot.press, "tab tab left up down") == ["no", "yes", "yes", "yes", "no"]
    assert pilot.click("b0") and pilot.press("f2") and not context_of(ui).focus(ui["b0"])
    assert not notes
    modal.remove()
    assert focused_id(ui) == "b7" and not ui.wants_keyboard


def test_nested_modals_unwind_even_if_the_lower_closes_first(tmp_path):
    ui, _, _ = play(tmp_path, GRID)
    ui["b7"].focus()
    lower = open_layer(ui, YES, modal=True)
    assert focused_id(ui) == "yes"
    upper = open_layer(ui, NO, modal=True)
    assert focused_id(ui) == "no"
    lower.remove()
    assert focused_id(ui) == "no"
    upper.remove()
    assert focused_id(ui) == "b7"


def test_closing_a_modal_gives_the_keys_back_to_the_game_if_it_had_them(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    modal = open_layer(ui, YES, modal=True)
    assert pilot.press("w")
    modal.visible = False
    assert ui.focused is None and not pilot.press("space")


def test_a_modal_whose_opener_is_gone_returns_to_a_neighbour(tmp_path):
    ui, _, _ = play(tmp_path, GRID)
    ui["b8"].focus()
    modal = open_layer(ui, YES, modal=True)
    ui.update(0)
    ui.state.cells.remove(8)
    ui.update(0)
    modal.remove()
    assert focused_id(ui) == "b5"


def test_autofocus_acts_each_time_a_widget_appears(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        state: {asking: false}
        root:
          type: panel
          children:
            - {type: button, id: first, autofocus: true}
            - {type: button, id: other}
            - {type: button, id: sure, if: asking, autofocus: true}
        """,
    )
    assert focused_id(ui) == "first"
    for _ in range(2):
        ui.state.asking = True
        assert walk(ui, pilot.pad, "x up") == ["sure", "other"]
        ui.state.asking = False
        assert focused_id(ui) == "other"


def test_focus_asks_ancestors_to_reveal_it_unless_the_pointer_chose(tmp_path):
    ui, pilot, _ = play(tmp_path, GRID)
    revealed = []
    ui.root.handle_reveal = lambda event: revealed.append(event.target.id)
    heard = record(ui["b0"], "focus", "blur")
    pilot.click("b0")
    pilot.pad("down")
    ui["b8"].focus()
    assert revealed == ["b3", "b8"] and heard == ["focus", "blur"]


def test_arrows_finish_a_clipped_area_before_leaving_it_and_enter_at_what_shows(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        root:
          type: panel
          children:
            - type: panel
              height: 40
              overflow: hidden
              children: [{type: button, id: a}, {type: button, id: b}, {type: button, id: c}]
            - {type: button, id: after}
        """,
    )
    assert walk(ui, pilot.pad, "down down down")[1:] == ["b", "c"]
    ui["after"].focus()
    assert walk(ui, pilot.pad, "up") == ["b"]


def test_a_clickable_panel_is_reached_by_pad(tmp_path):
    _, pilot, notes = play(
        tmp_path, "root: {type: panel, children: [{type: panel, height: 40, on_click: note(1)}]}"
    )
    pilot.pad("down", "a")
    assert notes == [1]


def test_each_ui_has_its_own_focus_and_devices(tmp_path):
    (one, first, _), (two, second, _) = play(tmp_path, GRID), play(tmp_path, GRID)
    one.input.devices, two.input.devices = {"keyboard", 0}, {1}
    for pilot in (first, second):
        pilot.pad("down", "down", device=0)
        pilot.pad("right", "right", device=1)
    assert not second.press("down") and not first.click("b8")
    assert (focused_id(one), focused_id(two), context_of(one).hovered) == ("b3", "b1", None)


def test_an_arrow_asks_only_the_nearest_widgets_whether_they_take_focus(tmp_path, monkeypatch):
    text = "root: {type: panel, children: [{type: button, for: i in range(300), text: Go}]}"
    ui, pilot, _ = play(tmp_path, text)
    pilot.press("down")
    asked = []
    monkeypatch.setattr(navigation, "can_focus", lambda w: asked.append(w) or can_focus(w))
    ui.root.children[1].disabled = True
    pilot.press("down")
    assert ui.focused is ui.root.children[2] and len(asked) < 20


def test_removing_a_row_asks_only_its_neighbours_to_take_the_focus(tmp_path, monkeypatch):
    text = """
    root:
      type: scroll
      children:
        - type: panel
          for: n in rows
          flex_direction: row
          children: [{type: button, text: Edit}, {type: button, id: delete, text: Delete}]
    """
    ui, _, _ = play(tmp_path, f"\n    state: {{rows: {[*range(300)]}}}{text}")
    ui.root.children[150]["delete"].focus()
    ui.update()
    asked, following = [], ui.root.children[151]["delete"]
    monkeypatch.setattr(focus, "can_focus", lambda w: asked.append(w) or can_focus(w))
    del ui.state.rows[150]
    ui.update()
    assert ui.focused is following and len(asked) < 300
