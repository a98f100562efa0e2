import logging

import pytest
from support import load, texts

from grove_ui import LayoutError
from grove_ui.core.widget import element_of
from grove_ui.testing import Pilot

ROWS = """
root:
  type: panel
  id: rows
  children:
    - type: panel
      for: i, item in enumerate(items)
      key: item.id
      children:
        - {type: text, id: name, text: "${i}. ${item.name}"}
"""


def items(*numbers):
    return [{"id": number, "name": f"n{number}"} for number in numbers]


def test_rows_keep_their_widgets_when_reordered(tmp_path):
    ui = load(tmp_path, ROWS, state={"items": items(1, 2, 3)})
    before = ui["rows"].children
    ui.state.items.reverse()
    ui.update(0)
    assert ui["rows"].children == before[::-1]
    assert [row["name"].text for row in ui["rows"].children] == ["0. n3", "1. n2", "2. n1"]
    with pytest.raises(KeyError, match="belongs to a row"):
        ui["name"]


def test_inserting_into_a_thousand_rows_builds_one(tmp_path):
    ui = load(tmp_path, ROWS, state={"items": items(*range(1000))})
    before = set(ui["rows"].children)
    ui.state.items.insert(500, *items(-1))
    ui.update(0)
    assert len(set(ui["rows"].children) - before) == 1
    assert len(ui["rows"].children) == 1001


def test_an_if_beside_a_for_is_asked_per_item_and_bound_ids_are_global(tmp_path):
    layout = """
    state: {numbers: [1, 2, 3, 4], least: 3}
    root:
      type: panel
      children:
        - {type: text, for: n in numbers, if: n >= least, id: "n_${n}", text: "${n}"}
    """
    ui = load(tmp_path, layout)
    assert texts(ui.root) == ["3", "4"]
    ui.state.least = 2
    assert texts(ui.root) == ["2", "3", "4"]
    assert ui["n_2"] is ui.root.children[0]


def test_a_handle_is_valid_while_its_if_is_false(tmp_path):
    layout = """
    state: {chosen: null}
    root:
      type: panel
      children:
        - type: panel
          if: chosen
          children:
            - {type: text, id: name, text: "${chosen.name}"}
    """
    ui = load(tmp_path, layout)
    name = ui["name"]
    name.width = 33
    for _ in range(2):
        ui.state.chosen = {"name": "Rope"}
        ui.update(0)
        assert (name.text, name.rect.width) == ("Rope", 33)
        ui.state.chosen = None
        ui.update(0)
        assert (ui.root.children, ui.errors, ui["name"]) == ([], [], name)


CARDS = """
state: {title: outer, log: "", amount: 1}
components:
  card:
    props: {title: "", size: {type: number, default: 64}}
    state: {count: 0}
    events: [pick]
    root:
      type: panel
      width: ${size}
      min_height: 20
      on_click: [count += 1, 'emit("pick", count)']
      children:
        - {type: text, id: heading, text: "${title}"}
        - {type: slot}
        - type: slot
          name: footer
          children: [{type: text, text: no footer}]
  shout:
    props: {text: ""}
    root: {type: text, text: "${text}!"}
  stepper:
    props: {value: 0}
    root: {type: panel, height: 20, on_click: value += 1}
root:
  type: panel
  children:
    - type: card
      id: one
      title: inner
      on_pick: log = "one" + str(event.value)
      children:
        - {type: text, slot: footer, text: foot}
        - {type: text, text: "${title}"}
    - {type: card, id: two, width: 200, on_pick: 'log = "two" + str(event.value)'}
    - {type: shout, id: shout, text: Hey}
    - {type: stepper, id: stepper, bind: amount, on_change: log = event.value}
"""


def test_slots_are_filled_in_the_callers_scope(tmp_path):
    ui = load(tmp_path, CARDS)
    assert texts(ui["one"]) == ["inner", "outer", "foot"]
    assert texts(ui["two"]) == ["", "no footer"]


@pytest.mark.parametrize("given", ["", ", counts: [[1]]"])
@pytest.mark.parametrize("kind", ["tally", "wrapper"])
def test_instances_do_not_share_a_list_from_the_file(tmp_path, kind, given):
    text = f"""
    components:
      tally:
        props: {{counts: {{type: list, default: [[1]]}}}}
        root: {{type: button, text: "${{counts[0][0]}}", on_click: "counts[0][0] += 1"}}
      wrapper:
        root: {{type: tally{given}}}
    root: {{type: panel, id: all, children: [{{type: {kind}, for: n in range(count){given}}}]}}
    """
    ui = load(tmp_path, text, state={"count": 2})
    Pilot(ui).click(ui["all"].children[0])
    ui["all"].children[1].counts[0][0] = 7
    ui.state.count = 3
    ui.update(0)
    assert [each.text for each in ui["all"].children] == ["2", "7", "1"]


def test_props_are_attributes(tmp_path):
    ui = load(tmp_path, CARDS)
    assert (ui["one"].title, ui["one"].size, ui["one"].rect.width) == ("inner", 64, 64)
    ui["one"].set(title="new", size=90)
    assert (ui["one"].rect.width, ui["one"]["heading"].text) == (90, "new")
    with pytest.raises(ValueError, match="size"):
        ui["one"].size = "big"


def test_the_callers_style_beats_the_components(tmp_path):
    assert load(tmp_path, CARDS)["two"].rect.width == 200


def test_a_prop_may_share_its_name_with_one_of_the_root(tmp_path):
    ui = load(tmp_path, CARDS)
    ui["shout"].align_self = "start"
    plain = ui.root.add(ui.create("text", text="Hey!", align_self="start"))
    assert ui["shout"].text == "Hey"
    assert ui["shout"].rect.width == plain.rect.width


def test_each_instance_has_its_own_state_and_events(tmp_path):
    ui = load(tmp_path, CARDS)
    pilot = Pilot(ui)
    pilot.click("one")
    pilot.click("one")
    assert ui.state.log == "one2"
    pilot.click("two")
    assert ui.state.log == "two1"


def test_a_value_prop_binds_both_ways(tmp_path):
    ui = load(tmp_path, CARDS)
    Pilot(ui).click("stepper")
    assert (ui.state.amount, ui.state.log) == (2, 2)
    ui.state.amount = 10
    ui.update(0)
    assert ui["stepper"].value == 10
    ui["stepper"].value = 5
    assert (ui.state.amount, ui.state.log) == (5, 2)


NESTED = """
components:
  nest:
    props: {left_over: 0}
    root:
      type: panel
      children:
        - {type: nest, if: left_over, left_over: "${left_over - 1}"}
        - {type: nest, if: left_over > 100, left_over: "${left_over - 1}"}
root: {type: nest, left_over: "${depth}"}
"""


def test_a_component_may_contain_itself_down_to_the_limit(tmp_path):
    assert len(list(load(tmp_path, NESTED, state={"depth": 60}).root.walk())) == 61
    with pytest.raises(LayoutError, match=r"screen.yaml:7:.*nested over"):
        load(tmp_path, NESTED, state={"depth": 1000})


def test_too_many_rows_are_refused(tmp_path):
    ui = load(tmp_path, ROWS, state={"items": items(1)})
    ui.state.items = [ui.state.items[0]] * 200_000
    ui.update(0)
    assert "limit" in ui.errors[0].message
    assert len(ui["rows"].children) == 1


def test_a_failing_binding_is_logged_once_and_recovers(tmp_path, caplog):
    layout = "state: {n: 1}\nroot:\n  type: text\n  text: ${10 // n}"
    ui = load(tmp_path, layout)
    with caplog.at_level(logging.ERROR, "grove_ui"):
        for n in (0, 5, 0):
            ui.state.n = n
            ui.update(0)
            assert [(error.line, error.column) for error in ui.errors] == ([] if n else [(4, 9)])
    assert len(caplog.records) == 1
    assert ui.root.text == "2"


def test_a_binding_that_failed_earlier_fails_a_pilot(tmp_path):
    pilot = Pilot(load(tmp_path, "root:\n  type: text\n  text: ${missing}"))
    with pytest.raises(LayoutError, match="missing"):
        pilot.advance(0)


def test_a_handler_that_raises_leaves_the_ui_running_but_fails_a_pilot(tmp_path):
    ui = load(tmp_path, "root:\n  type: panel\n  id: all\n  on_click: boom")
    ui.on("boom", lambda: [][0])
    ui.root.emit("click")
    ui.update(0)
    assert ui.errors[0].line == 4
    with pytest.raises(IndexError):
        Pilot(ui).click("all")


def test_a_controls_look_may_be_replaced_even_by_a_text(tmp_path):
    layout = """
    state: {clicks: 0}
    components:
      button:
        root: {type: text, text: "> ${text}"}
    root: {type: button, id: go, text: Go, on_click: clicks += 1}
    """
    ui = load(tmp_path, layout)
    pilot = Pilot(ui)
    pilot.press("tab")
    pilot.press("enter")
    assert (ui.state.clicks, ui["go"].text, texts(ui["go"])) == (1, "Go", ["> Go"])


def test_a_popup_may_be_the_root_and_take_children_from_python(tmp_path):
    ui = load(tmp_path, "root: {type: dialog, open: true, title: Sure?}")
    note = ui.root.add(ui.create("text", text="Really"))
    Pilot(ui).advance(1)
    assert ui.root.children == [note]
    assert 0 < ui.root.rect.width < 1280


def test_a_layout_can_switch_the_theme_and_toast_by_itself(tmp_path):
    ui = load(tmp_path, "root: {type: button, id: b, on_click: [set_theme('light'), toast('Hi')]}")
    Pilot(ui).click("b")
    assert ui.theme == "light"
    assert "Hi" in [getattr(widget, "text", None) for widget in ui.root.walk()]


def test_props_cost_no_bindings_until_they_change(tmp_path):
    ui = load(tmp_path, CARDS)
    heading = ui["one"]["heading"]
    assert not element_of(heading).bindings
    for title in ("first", "second"):
        ui["one"].title = title
        ui.update(0)
        assert (heading.text, len(element_of(heading).bindings)) == (title, 1)
