"""Tooltips that follow the pointer, that can be entered, and that open from words."""

import pytest
from playing import focused_id, play
from support import overlays

from grove_ui.authoring.overlays import marked_words

SCREEN = """
root:
  type: panel
  padding: [200, 100, 0]
  align_items: start
  gap: 10
  children:
    - type: text
      id: rule
      markup: true
      padding: 5
      text: "Costs [tip=mana]mana[/tip] and a [tip=One move]turn[/tip]: [link=well]see here[/link]"
      on_link: note(event.value)
    - type: button
      id: item
      text: A very long sword
      on_click: note('item')
      children:
        - type: tooltip
          id: card
          interactive: true
          placement: bottom
          children: [{type: button, id: sell, text: Sell, on_click: note('sell')}]
    - type: tooltip
      id: mana
      term: mana
      children: [{type: text, id: about, markup: true, text: "From a [tip=well]well[/tip]"}]
    - type: tooltip
      id: well
      term: well
      children: [{type: text, id: deeper, markup: true, text: "Holds [tip=mana]mana[/tip]"}]
"""


def showing(ui):
    return [each.id or each.text for each in overlays(ui) if each.open]


def word(text, index=0):
    x, y, width, height = marked_words(text)[index].box
    return text.rect.x + x + width / 2, text.rect.y + y + height / 2


def rest(pilot, target):
    pilot.hover(target)
    pilot.advance(0.7)
    return showing(pilot.ui)


def test_one_follows_the_pointer(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    ui["card"].set(interactive=False, follows_pointer=True)
    x, y, _, _ = ui["item"].rect
    rest(pilot, (x + 5, y + 5))
    before = ui["card"].rect
    pilot.hover((x + 45, y + 15))
    assert ui["card"].rect[:2] == (before.x + 40, before.y + 10)


def test_the_pointer_crosses_the_gap_into_one_and_clicks_there(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    assert rest(pilot, "item") == ["card"]
    pilot.hover((ui["card"].rect.x + 5, ui["card"].rect.y - 2))
    pilot.advance(0.2)
    assert rest(pilot, "sell") == ["card"]
    pilot.click("sell")
    assert notes == ["sell"] and showing(ui) == ["card"]
    assert rest(pilot, (5, 5)) == []


def test_each_word_has_its_own_above_it(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    for index, name in enumerate(["mana", "One move", "well"]):
        x, y = word(ui["rule"], index)
        assert rest(pilot, (x, y)) == [name]
        box = overlays(ui)[-1].rect
        assert box.x + box.width / 2 == pytest.approx(x, abs=1) and 0 < y - box.y - box.height < 20
        pilot.click((x, y))
    assert notes == ["well"]
    ui["rule"].text = "Nothing to explain"
    pilot.advance(0.1)
    assert showing(ui) == []


def test_they_nest_stop_at_a_cycle_and_unwind(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    rest(pilot, word(ui["rule"]))
    assert rest(pilot, word(ui["about"])) == ["mana", "well"]
    assert rest(pilot, word(ui["deeper"])) == ["mana", "well"]
    assert rest(pilot, (ui["mana"].rect.x + 12, ui["mana"].rect.y + 16)) == ["mana"]
    assert rest(pilot, (5, 5)) == [] and ui.sleep_time > 1


def test_a_finger_taps_its_way_in_and_out(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    for text in ("rule", "about"):
        pilot.tap(word(ui[text]))
        pilot.advance(0.7)
    assert showing(ui) == ["mana", "well"]
    pilot.tap((5, 5))
    assert showing(ui) == []


def test_a_pad_walks_the_words_and_goes_in_and_out(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    steps = [
        ("down", "rule", ["mana"]), ("right", "rule", ["One move"]), ("left", "rule", ["mana"]),
        ("a", "about", ["mana", "well"]), ("a", "deeper", ["mana", "well"]),
        ("b", "about", ["mana"]), ("b", "rule", []), ("down", "item", ["card"]),
        ("y", "sell", ["card"]), ("a", "sell", ["card"]), ("b", "item", []),
    ]  # fmt: skip
    for button, focused, tips in steps:
        pilot.pad(button)
        pilot.advance(0.7)
        assert (focused_id(ui), showing(ui)) == (focused, tips), button
    assert notes == ["sell"]


def test_a_tip_needs_no_other_tooltip_on_the_screen(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: text, markup: true, text: '[tip=Hi]a word[/tip]'}")
    assert rest(pilot, word(ui.root)) == ["Hi"]


COMING_AND_GOING = """
state: {first: false, second: false}
root:
  type: panel
  children:
    - type: button
      id: item
      children:
        - {type: tooltip, id: one, if: first, text: One}
        - {type: tooltip, id: two, if: second, text: Two}
"""


def test_one_that_comes_under_a_resting_pointer_shows(tmp_path):
    ui, pilot, _ = play(tmp_path, COMING_AND_GOING)
    assert rest(pilot, "item") == []
    ui.state.first = True
    pilot.advance(0.7)
    assert showing(ui) == ["one"]


def test_of_two_the_other_shows_once_the_later_has_gone(tmp_path):
    ui, pilot, _ = play(tmp_path, COMING_AND_GOING)
    for second in (True, False):
        ui.state.update(first=True, second=second)
        pilot.advance(0.1)
    assert rest(pilot, "item") == ["one"]


def test_a_text_that_comes_under_a_resting_pointer_is_shown(tmp_path):
    text = "{state: {item: null}, root: {type: button, id: slot, tooltip: '${item}'}}"
    ui, pilot, _ = play(tmp_path, text)
    pilot.hover("slot")
    for item in (None, "Sword", None, "Rope"):
        ui.state.item = item
        pilot.advance(2)
        assert [tip.text for tip in overlays(ui)] == [item] * bool(item)
