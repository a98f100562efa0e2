"""Extracting a class or a component leaves a screen looking and acting the same."""

import random
import shutil

import pytest
from repository import ROOT
from support import write

import grove_ui
from grove_ui.core import geometry
from grove_ui.inspector import EditError
from grove_ui.inspector.design.class_extraction import extract_class
from grove_ui.inspector.design.component_extraction import extract_component
from grove_ui.inspector.workbench import Workbench
from grove_ui.testing import Pilot

SHOP = """\
state: {items: [{name: Rope, count: 0}], picked: ""}
styles:
  .item:hover: {background: red}
root:
  type: panel
  children:
    # One for each.
    - type: panel
      class: item
      for: item in items
      padding: 8  # room
      background: blue
      on_click: picked = item.name
      children:
        - {type: text, text: "${item.name}"}
        - {type: button, text: Buy, on_click: item.count += 1}
"""
ITEM = ("root", "children", 0)


def bench_of(file):
    return Workbench(grove_ui.load(file), grove_ui.load({"root": {"type": "panel"}}))


def extract(file, function, keys, name="new"):
    bench = bench_of(file)
    widget = bench.written.at(bench.ui.path, keys)
    function(bench, [widget] if function is extract_class else widget, name)
    return bench.ui


def test_a_class_takes_what_no_other_rule_would_take_from_it(edit):
    designer = edit(SHOP)
    bench = designer.inspector.bench
    bench.selection.choose_written([bench.written.at(designer.ui.path, ITEM)])
    bench.run("extract_class")
    designer.wait()
    designer.type("roomy\n")
    wanted = SHOP.replace("      padding: 8  # room\n", "").replace("item\n", "item roomy\n")
    assert designer.text == wanted.replace("red}\n", "red}\n  .roomy:\n    padding: 8  # room\n")
    assert "background stayed" in designer.status


def test_a_component_gets_the_names_that_it_reads_as_props(tmp_path):
    ui = extract(file := write(tmp_path / "a.yaml", SHOP), extract_component, ITEM, "ware")
    assert file.read_text() == SHOP[: SHOP.index("root:")] + (
        """\
components:
  ware:
    props:
      item: {type: any}
    root:
      type: panel
      class: item
      padding: 8  # room
      background: blue
      children:
        - {type: text, text: "${item.name}"}
        - {type: button, text: Buy, on_click: item.count += 1}
root:
  type: panel
  children:
    # One for each.
    - type: ware
      for: item in items
      item: ${item}
      on_click: picked = item.name
"""
    )
    row, pilot = ui.root.children[0], Pilot(ui)
    pilot.click(next(each for each in row.walk() if each.type == "button"))
    pilot.click((row.rect.x + 2, row.rect.y + 2))
    assert (ui.state.items[0].count, ui.state.picked) == (1, "Rope")


def test_ids_events_and_private_state_go_on_working_through_slots(tmp_path):
    text = """\
state: {heard: 0}
components:
  ask:
    state: {tries: 0}
    events: [answer]
    root:
      type: panel
      children:
        - type: dialog
          open: true
          children:
            - {type: text, text: "${tries}"}
            - {type: button, text: Try, on_click: tries += 1}
            - {type: button, slot: footer, id: ok, on_click: 'emit("answer", tries)'}
root: {type: ask, on_answer: heard = event.value}
"""
    keys = ("components", "ask", "root", "children", 0)
    ui = extract(write(tmp_path / "a.yaml", text), extract_component, keys)
    pilot = Pilot(ui)
    pilot.advance(0.5)
    pilot.click(next(w for w in ui.root.walk() if w.type == "button" and w.text == "Try"))
    pilot.click(ui.root["ok"])
    assert ui.state.heard == 1 and ui.root["ok"].parent.type == "panel"


@pytest.mark.parametrize(
    ("function", "name", "reason"),
    [
        (extract_class, "card", "already"),
        (extract_class, "a b", "letters"),
        (extract_component, "button", "already"),
        (extract_component, "", "letters"),
    ],
)
def test_a_name_that_would_change_something_else_is_refused(tmp_path, function, name, reason):
    with pytest.raises(EditError, match=reason):
        extract(file := write(tmp_path / "a.yaml", SHOP), function, ITEM, name)
    assert file.read_text() == SHOP


def looks_of(ui):
    ui.update(0)
    ui.update(5)
    return [
        (each.id, geometry.rect(each), each.computed, each.props.get("text"))
        for each in ui.tree.root.walk()
        if each.template.type != "slot"
    ]


@pytest.mark.parametrize("screen", ["inventory", "menu"])
def test_a_games_screens_look_the_same_after_many_extractions(tmp_path, screen):
    file = shutil.copytree(ROOT / "examples/arena", tmp_path / "arena") / f"ui/{screen}.yaml"
    bench, chance, done = bench_of(file), random.Random(1), 0
    before = looks_of(bench.ui)
    for number in range(8):
        widgets = [each for each in bench.written if bench.written.elements(each)]
        try:
            if number % 2:
                styled = [each for each in widgets if each.template.style.raw]
                extract_class(bench, [chance.choice(styled)], f"new_{number}")
            else:
                extract_component(bench, chance.choice(widgets), f"new_{number}")
            done += 1
        except EditError:
            continue
    assert done >= 5 and looks_of(grove_ui.load(file)) == before
