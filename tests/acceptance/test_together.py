"""Features in combinations that the tests of no single area try."""

import heapq
from dataclasses import dataclass

import pytest
from playing import play
from support import write

PARTY = """
state: {shown: true}
components:
  member:
    props: {hero: {type: any}, value: 0}
    events: [dismiss_hero]
    root:
      type: panel
      flex_direction: row
      gap: 8
      children:
        - {type: checkbox, id: ready, bind: hero.ready}
        - {type: slider, id: level, bind: value, max: 10, step: 1, width: 100}
        - {type: dropdown, id: job, options: [Bard, Cook], bind: hero.job}
        - {type: text_input, id: name, bind: hero.name, width: 100}
        - {type: menu, id: menu, options: [Dismiss], on_change: emit("dismiss_hero")}
root:
  type: panel
  direction: ${direction}
  children:
    - type: dialog
      width: 560
      open: ${shown}
      children:
        - type: tabs
          id: tabs
          children:
            - type: list
              id: list
              title: Cards
              children:
                - type: member
                  for: hero in heroes
                  if: hero.id != 1
                  key: hero.id
                  hero: ${hero}
                  bind: hero.level
                  on_dismiss_hero: dismiss(hero)
            - {type: table, title: Table, columns: [name, level], rows: "${heroes}"}
"""


@dataclass
class Hero:
    id: int
    name: str = ""
    ready: bool = False
    job: str = "Bard"
    level: int = 0


@pytest.mark.parametrize(("direction", "scale"), [("ltr", 1), ("rtl", 1.5)])
def test_controls_in_components_in_a_list_in_tabs_in_a_dialog(tmp_path, direction, scale):
    heroes = [Hero(id) for id in range(200)]
    state = {"heroes": heroes, "direction": direction}
    ui, pilot, _ = play(tmp_path, PARTY, state=state, scale=scale)
    ui.on("dismiss", lambda hero: heroes.remove(hero))
    pilot.advance(0.5)
    row = ui["list"].children[1]
    for id in ("ready", "level", "name"):
        pilot.click(row[id])
    pilot.type("Wren")
    pilot.click(row["job"])
    write(tmp_path / "screen.yaml", PARTY.replace("gap: 8", "gap: 9"))
    ui.reload()
    pilot.press("down", "enter")
    assert heroes[2] == Hero(2, "Wren", True, "Cook", 5)

    pilot.right_click(row["ready"])
    pilot.press("enter")
    assert [hero.id for hero in heroes[:3]] == [0, 1, 3]
    pilot.click(ui["list"].children[0]["job"])
    del heroes[0]  # with its list open
    pilot.advance(0.5)
    pilot.pad(*["down"] * 12)
    assert ui["list"].scroll_y > 100
    pilot.pad("rb")
    assert ui["tabs"].value == 1 and ui["tabs"].children[1].children
    pilot.pad("b")
    assert ui.state.shown is False


@pytest.mark.parametrize("typed", ["No", "off", "007", "1.10", "12:30", "2027-01-02", "null"])
def test_text_is_what_was_typed_in_every_control(tmp_path, typed):
    ui, _, _ = play(
        tmp_path,
        f"""
        components:
          badge: {{props: {{caption: ""}}, root: {{type: panel}}}}
        root:
          type: panel
          children:
            - {{type: button, text: {typed}, tooltip: {typed}, title: {typed}}}
            - {{type: text_input, value: {typed}}}
            - {{type: radio_group, options: [{typed}]}}
            - {{type: badge, caption: {typed}}}
        """,
    )
    button, field, radio, badge = ui.root.children
    read = button.text, button.tooltip, button.title, field.value, *radio.options, badge.caption
    assert read == (typed,) * 6


def test_any_change_in_place_shows_next_frame(tmp_path):
    hero, scores = Hero(1), {"best": 1}
    ui, pilot, _ = play(
        tmp_path,
        """
        state: {queue: [5]}
        root:
          type: button
          text: ${hero.level} ${scores.best} ${queue[0]}
          on_click: [hero.level += 1, scores.best *= 2]
        """,
        state={"hero": hero, "scores": scores},
    )
    hero.level, scores["best"] = 3, 4
    heapq.heappush(ui.state.queue, 2)
    ui.update(0)
    assert ui.root.text == "3 4 2"
    pilot.click(ui.root)
    assert (hero.level, scores) == (4, {"best": 8})


FORM = """
root:
  type: panel
  children:
    - {type: text_input, id: name}
    - {type: slider, id: volume, width: 200}
    - {type: scroll, id: page, children: [{type: panel, height: 2000}]}
"""


def test_a_reload_in_the_middle_of_a_word_and_of_a_drag(tmp_path):
    ui, pilot, _ = play(tmp_path, FORM)

    def edit(old, new):
        write(tmp_path / "screen.yaml", FORM.replace(old, new))
        ui.reload()

    pilot.scroll("page", 300)
    pilot.click("name")
    pilot.type("Wrn")
    pilot.press("left")
    edit("{type: text_input, id: name}", "{type: panel, children: [{type: text_input, id: name}]}")
    pilot.type("e")
    assert (ui["name"].value, ui["page"].scroll_y) == ("Wren", 300)
    pilot.drag("volume", (50, 40), release=False)
    edit("width: 200", "width: 400")
    pilot.hover((500, 40))
    assert ui["volume"].value == 1


def test_a_dialog_wrapped_in_a_component_opens_again_after_escape(tmp_path):
    ui, pilot, notes = play(
        tmp_path,
        """
        state: {asking: false}
        components:
          confirm:
            props: {open: false}
            events: [answer]
            root:
              type: dialog
              open: ${open}
              children: [{type: button, text: Yes, on_click: 'emit("answer", true)'}]
        root:
          type: panel
          children:
            - {type: button, id: ask, on_click: asking = true}
            - {type: confirm, open: "${asking}", on_answer: note(event.value)}
        """,
    )
    pilot.click("ask")
    pilot.press("escape")
    assert ui.focused is ui["ask"] and not ui.state.asking
    pilot.press("enter", "enter")
    assert notes == [True]


def test_a_pad_walks_down_every_control_and_changes_none(tmp_path):
    types = ["button", "checkbox", "switch", "slider", "number_input", "text_input", "text_area",
             "dropdown", "key_capture"]  # fmt: skip
    controls = ", ".join(f"{{type: {type}, on_change: note(1)}}" for type in types[1:])
    ui, pilot, notes = play(
        tmp_path, f"root: {{type: panel, children: [{{type: button}}, {controls}]}}"
    )
    for type in types:
        pilot.pad("down")
        assert ui.focused.type == type
    assert notes == []
