"""The dropdown: choosing by mouse, keys, pad and touch, and staying on screen."""

import pytest
from playing import focused_id, play
from support import write

import grove_ui
from grove_ui.testing import Pilot

SCREEN = """
state: {fruit: Banana, shown: true}
root:
  type: panel
  align_items: start
  children:
    - type: panel
      overflow: hidden
      padding: 10
      visible: ${shown}
      on_click: note("panel")
      focusable: false
      children:
        - type: dropdown
          id: pick
          bind: fruit
          options: [Apple, Banana, {label: Blueberry, disabled: true}, Cherry, Cranberry, Red fig]
          on_change: note(event.value)
    - {type: button, id: next, text: Next, width: 400, height: 200, on_click: note("next")}
"""


def rows(dropdown):
    return dropdown.part("list").children


def labels(dropdown):
    return [row.children[0].text for row in rows(dropdown)]


def test_the_mouse_chooses_and_nothing_underneath_hears_of_it(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pick = ui["pick"]
    assert pick.part("label").text == "Banana"
    pilot.click("pick")
    pilot.advance(0.3)
    assert pick.open and ui.wants_keyboard
    assert rows(pick)[3].rect.y > pick.parent.rect.height  # beyond the panel that clips
    assert pilot.click(rows(pick)[3])
    assert (ui.state.fruit, notes, pick.open) == ("Cherry", ["Cherry"], False)
    assert focused_id(ui) == "pick"


def test_a_press_outside_only_closes_it(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    for place in ((350, 150), (550, 350), "pick"):
        pilot.click("pick")
        assert ui["pick"].open
        assert pilot.click(place)
        assert (ui["pick"].open, notes) == (False, [])
    assert not pilot.click((550, 350))


def test_a_disabled_option_cannot_be_clicked(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.click("pick")
    pilot.click(rows(ui["pick"])[2])
    assert ui["pick"].open and not notes


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        (["down"], "Cherry"),
        (["up", "up"], "Apple"),
        (["end"], "Red fig"),
        (["page_down", "home"], "Apple"),
        (["c", "c"], "Cranberry"),
        (["c", "r"], "Cranberry"),
        (["b"], "Banana"),
        (["r", "e", "d", "space", "f"], "Red fig"),
    ],
)
def test_keys_choose(tmp_path, keys, chosen):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.press("tab", "enter", *keys)
    assert ui.state.fruit == "Banana"
    pilot.press("enter")
    assert (ui.state.fruit, focused_id(ui)) == (chosen, "pick")


def test_a_pad_chooses_cancels_and_moves_on(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.pad("down", "a", "down", "b")
    assert (ui["pick"].open, notes) == (False, [])
    pilot.pad("a", "up", "a", "down")
    assert (notes, focused_id(ui)) == (["Apple"], "next")


def test_a_finger_chooses(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.tap("pick")
    pilot.tap(rows(ui["pick"])[0])
    assert notes == ["Apple"]


def test_a_closed_one_leaves_letters_to_the_game(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    ui["pick"].focus()
    assert not pilot.press("a")
    assert ui.state.fruit == "Banana"


def test_a_thousand_options_build_a_screenful_and_closing_frees_it(tmp_path):
    layout = "root: {type: panel, children: [{type: dropdown, id: pick, options: '${many}'}]}"
    ui, pilot, _ = play(tmp_path, layout, state={"many": [f"Item {n}" for n in range(1000)]})
    pick, closed = ui["pick"], len(list(ui.root.walk()))
    pick.value = "Item 700"
    pilot.click("pick")
    assert "Item 700" in labels(pick) and len(rows(pick)) < 20
    pilot.type("item 42")
    assert "Item 42" in labels(pick)
    pilot.press("enter")
    pilot.advance(0.5)
    assert (pick.value, len(list(ui.root.walk())), ui.busy) == ("Item 42", closed, False)


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_it_flips_up_at_the_bottom_and_lines_up_with_its_start(tmp_path, direction):
    layout = f"""
    root:
      type: panel
      direction: {direction}
      justify_content: end
      align_items: center
      children: [{{type: dropdown, id: pick, options: [A, A label that is much the wider, C]}}]
    """
    ui, pilot, _ = play(tmp_path, layout)
    pilot.click("pick")
    box, own = ui["pick"].part("popup").rect, ui["pick"].rect
    assert box.y >= 0 and box.y + box.height <= own.y and box.width > own.width
    edges = [(each.x, each.x + each.width)[direction == "rtl"] for each in (box, own)]
    assert edges[0] == pytest.approx(edges[1], abs=1)


def test_a_long_list_shrinks_to_the_room_it_has(tmp_path):
    layout = """
    root:
      type: panel
      justify_content: center
      children: [{type: dropdown, id: pick, options: "${list(range(50))}"}]
    """
    ui, pilot, _ = play(tmp_path, layout)
    pilot.click("pick")
    box, own = ui["pick"].part("popup").rect, ui["pick"].rect
    assert own.y + own.height <= box.y and box.y + box.height <= 400
    pilot.press("end", "enter")
    assert ui["pick"].value == 49


def test_it_stays_open_across_a_reload(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.click("pick")
    write(tmp_path / "screen.yaml", SCREEN.replace("Apple", "Apricot"))
    assert ui.reload()
    pilot.press("up", "enter")
    assert ui.state.fruit == "Apricot"


def test_hiding_its_panel_closes_it(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.click("pick")
    ui.state.shown = False
    pilot.advance(0.3)
    assert not ui["pick"].open and not ui.wants_keyboard


def test_options_may_shrink_or_go_while_it_is_open(tmp_path):
    layout = (
        "root: {type: panel, children: [{type: dropdown, id: pick, options: '${few}', value: c}]}"
    )
    ui, pilot, _ = play(tmp_path, layout, state={"few": ["a", "b", "c"]})
    pilot.click("pick")
    ui.state.few.clear()
    pilot.press("down", "end", "x", "enter")
    assert (ui["pick"].open, ui["pick"].value, ui.errors) == (False, "c", [])


def long_open_dropdown(tmp_path):
    pick = "{type: dropdown, id: pick, options: '${many}', value: Item 2}"
    state = {"many": [f"Item {n}" for n in range(100)]}
    ui, pilot, _ = play(tmp_path, f"root: {{type: panel, children: [{pick}]}}", state=state)
    pilot.click("pick")
    pilot.advance(0.5)
    return ui, pilot, ui["pick"]


@pytest.mark.parametrize("at", [0, 100])
def test_a_new_option_leaves_a_scrolled_list_where_it_is(tmp_path, at):
    ui, pilot, pick = long_open_dropdown(tmp_path)
    pick.part("list").scroll_y = 900
    pilot.advance(0.1)
    ui.state.many.insert(at, "New")
    pilot.advance(0.1)
    assert pick.part("list").scroll_y == 900


def test_the_chosen_option_stays_in_view_when_many_come_before_it(tmp_path):
    ui, pilot, pick = long_open_dropdown(tmp_path)
    ui.state.many[:0] = [f"New {n}" for n in range(50)]
    pilot.advance(0.1)
    assert "Item 2" in labels(pick)


def test_a_new_option_does_not_cut_short_what_is_being_typed(tmp_path):
    ui, pilot, pick = long_open_dropdown(tmp_path)
    pilot.type("item 4")
    ui.state.many.append("New")
    pilot.type("2")
    pilot.press("enter")
    assert pick.value == "Item 42"


def test_options_read_back_as_given_and_can_change_in_place(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: dropdown, options: [a, 2, {label: C, value: 3}]}")
    assert ui.root.options == ["a", 2, {"label": "C", "value": 3}]
    ui.root.options += ["d"]
    ui.root.options.append("e")
    pilot.press("tab", "enter", "end", "enter")
    assert ui.root.value == "e" and len(ui.root.options) == 5


@pytest.mark.parametrize("typed", ["1.10", "007", "true", "No", "60"])
def test_a_value_finds_the_option_that_is_spelt_the_same(tmp_path, typed):
    ui, _, _ = play(tmp_path, f"root: {{type: dropdown, options: [x, {typed}], value: {typed}}}")
    assert ui.root.part("label").text == typed
    assert ui.root.value == ui.root.options[1]


def test_text_is_a_caption_before_the_choice(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: dropdown, text: Quality, options: [Low], value: Low}")
    caption, label = ui.root.part("caption"), ui.root.part("label")
    assert (caption.text, label.text) == ("Quality", "Low") and caption.rect.x < label.rect.x
    assert ui.root.aria_name == "Quality"


@pytest.mark.parametrize("kind", ["dropdown", "radio_group"])
def test_options_that_python_calls_equal_are_told_apart(kind):
    options = [{"label": "One", "value": 1}, {"label": "Always", "value": True}]
    root = {"type": "panel", "children": [{"type": kind, "options": options, "bind": "times"}]}
    ui = grove_ui.load({"root": root}, state={"times": 1})
    Pilot(ui).press("tab", *["enter"] * (kind == "dropdown"), "down", "enter")
    assert ui.state.times is True
    assert ui.root.children[0].value is True
