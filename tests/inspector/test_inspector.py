"""The inspector, as someone at the window uses it."""

import math
import subprocess
import sys

import pytest
from support import load, write

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.input import events
from grove_ui.testing import Pilot

SCREEN = """
    state: {hp: 7, bag: [{name: Rope}], secret: hunter2}
    styles:
      .card: {padding: 10, gap: 4, color: "#ff0000"}  # every card
      "#box": {padding: 20, margin: [1, 2, 3, 4], border: 2 blue}
      "#play:hover": {opacity: 0.5}
    root:
      type: panel
      align_items: start
      children:
        - type: panel
          id: box
          class: card
          width: 200
          children:
            - {type: text, id: label, text: "HP ${hp}", width: "${hp * 10}"}
        - {type: button, id: play, text: Play, on_click: hp += 1}
        - {type: text_input, id: pin, password: true, bind: secret, width: 200}
        - {type: text, id: ghost, text: Boo, pointer_events: none}
"""


def test_f12_docks_it_beside_the_ui_and_closes_it_again(inspect):
    window = inspect(SCREEN)
    ui = window.ui
    assert ui.size == (round(window.panel["dock"].rect.x), 720)
    ui.resize(1000, 600)
    assert ui.size == (660, 600)
    window.pilot.press("f12")
    assert ui.inspector is None
    assert (ui.size, ui.scale) == ((1000, 600), 1)


def test_it_is_off_in_a_frozen_build_unless_asked_for(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    ui = load(tmp_path, SCREEN)
    assert not Pilot(ui).press("f12")
    assert ui.inspector is None
    ui.inspectable = True
    assert Pilot(ui).press("f12")
    assert ui.inspector is not None


def test_nothing_of_it_is_imported_until_it_opens():
    code = """if True:
        import sys, grove_ui
        with grove_ui.App(headless=True) as app:
            app.step()
        print([name for name in sys.modules if "inspector" in name or "access" in name])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_picking_selects_without_using_and_then_the_ui_works_again(inspect):
    window = inspect(SCREEN)
    ui = window.ui
    assert window.click(ui["play"])
    assert window.inspector.selected is ui["play"]  # and not the label in its stock look
    assert (ui.state.hp, ui.focused) == (7, None)
    window.click(ui["play"])
    assert ui.state.hp == 8
    window.pick("ghost")
    assert window.inspector.selected is ui["ghost"]


def test_the_tree_shows_the_selection_selects_and_follows_changes(inspect):
    window = inspect(SCREEN)
    window.pick("label")
    (row,) = (w for w in window.shown("widgets") if has_state(w, "selected"))
    assert window.find("#label", "widgets") in row.walk()
    window.click(window.find("#play", "widgets"))
    assert window.inspector.selected is window.ui["play"]
    window.ui["box"].add(window.ui.create("text", id="late", text="New"))
    window.ui["play"].remove()
    window.wait()
    assert "#late" in window.texts("widgets")
    assert "#play" not in window.texts("widgets")
    assert window.inspector.selected is window.ui.root


def test_the_box_model_is_listed_and_drawn_over_the_widget(inspect):
    window = inspect(SCREEN)
    window.inspector.select(window.ui["box"])
    window.turn_to("Computed")
    x, y, width, height = window.ui["box"].rect
    box = window.panel.state.box
    assert (box["margin"], box["border"], box["padding"]) == (list("1234"), ["2"] * 4, ["20"] * 4)
    assert f"156 × {height - 44:g}" in window.texts("computed")
    marks = window.panel["stage"]["marks"]
    assert marks.rect == (x - 4, y - 1, width + 6, height + 4)
    assert list(marks.walk())[-1].rect == (x + 22, y + 22, width - 44, height - 44)


def places(window):
    window.turn_to("Computed")
    return {row.name: (row.text, row.place) for row in window.panel.state.computed}


def test_each_computed_property_names_its_file_and_line(inspect):
    window = inspect(SCREEN)
    window.inspector.select(window.ui["box"])
    window.ui["box"].height = 90
    found = places(window)
    assert found["padding_left"] == ("20", "screen.yaml:4")
    assert found["row_gap"] == ("4", "screen.yaml:3")
    assert found["width"] == ("200", "screen.yaml:13")
    assert found["height"] == ("90", "Python")
    assert found["font_size"][1].startswith("dark.yaml:")
    window.pick("label")
    found = places(window)
    assert found["color"] == ("#ff0000", "screen.yaml:3")
    assert found["width"] == ("70", "screen.yaml:15")
    window.pick("play")
    assert places(window)["cursor"][1].startswith("button.yaml:")


def test_rules_are_traced_through_themes_imports_and_media(inspect, tmp_path):
    write(tmp_path / "base.yaml", "extends: light\nstyles:\n  text: {opacity: 0.9}")
    write(tmp_path / "parts.yaml", "styles:\n  '@media (min-width: 9px)':\n    text: {margin: 3}")
    window = inspect("""
        import: [parts.yaml]
        theme: {extends: base.yaml, styles: {"text, .a": {rotate: 2}}}
        root: {type: text, class: a, text: Hi}
    """)
    found = places(window)
    wanted = {"opacity": "base.yaml:3", "margin_top": "parts.yaml:3", "rotate": "screen.yaml:2"}
    assert {name: found[name][1] for name in wanted} == wanted
    window.enter("opacity", "0.25")
    assert (tmp_path / "base.yaml").read_text().endswith("{opacity: 0.25}")
    assert window.ui.root.opacity == 0.25


def test_typing_in_a_rule_changes_that_value_and_can_be_undone(inspect, tmp_path):
    window, file = inspect(SCREEN), tmp_path / "screen.yaml"
    before = file.read_text()
    window.inspector.select(window.ui["box"])
    window.wait()
    rules = {
        s.title: {row.name: row.is_beaten for row in s.rows} for s in window.panel.state.sections
    }
    assert (rules[".card"]["padding"], rules["#box"]["padding"]) == (True, False)
    window.enter("color", "#00ff00")
    assert file.read_text() == before.replace("#ff0000", "#00ff00")
    assert window.ui["label"].color == "#00ff00"
    window.enter("Add a property", "height: 120")
    assert "width: 200\n      height: 120\n      children" in file.read_text()
    window.click(window.panel["undo"])
    window.pilot.press("ctrl+z")
    assert file.read_text() == before
    window.pilot.press("ctrl+shift+z")
    assert window.ui["label"].color == "#00ff00"


def test_a_wrong_value_is_explained_and_never_reaches_the_file(inspect, tmp_path):
    window, file = inspect(SCREEN), tmp_path / "screen.yaml"
    before = file.read_text()
    window.inspector.select(window.ui["box"])
    window.wait()
    window.enter("Add a property", "hieght: 3")
    assert "did you mean 'height'" in window.status
    window.enter("width", "wide")
    assert "width" in window.status
    window.pilot.press("escape")
    assert "wide" not in window.texts("styles")
    assert file.read_text() == before


def test_a_stock_value_is_overridden_on_the_widget(inspect, tmp_path):
    window = inspect(SCREEN)
    window.pick("play")
    window.turn_to("Computed")
    window.enter("font_weight", "700")
    assert "on_click: hp += 1, font_weight: 700}" in (tmp_path / "screen.yaml").read_text()


def test_a_state_can_be_held_until_the_inspector_closes(inspect):
    window = inspect(SCREEN)
    window.pick("play")
    window.click(window.find(":hover", "styles"))
    assert window.ui["play"].opacity == 0.5
    assert "#play:hover" in window.texts("styles")
    window.inspector.close()
    assert window.ui["play"].opacity == 1


def test_state_is_live_and_opens_into_the_programs_objects(inspect):
    class Hero:
        level = property(lambda self: 1 / 0)

        def __init__(self):
            self.gold, self.me = 5, self

    window = inspect(SCREEN, state={"hero": (hero := Hero())})
    window.turn_to("State")
    window.panel["state"]["data"].expand({"key": ("state", "hero")})
    hero.gold, window.ui.state.hp = 99, 3
    window.wait()
    texts = window.texts("state")
    assert texts[texts.index("hp") + 1] == "3"
    assert texts[texts.index("gold") + 1] == "99"


def test_events_are_listed_and_a_password_is_on_no_page(inspect):
    window = inspect(SCREEN)
    window.pick("pin")
    window.click(window.ui["play"])
    window.click(window.ui["pin"])
    window.pilot.type("q")
    assert window.ui.state.secret == "hunter2q"
    for page in ("Styles", "Computed", "State", "Events"):
        window.turn_to(page)
        assert not [text for text in window.texts() if "hunter" in text]
    heard = [(each.name, each.target, each.detail) for each in window.panel.state.events]
    assert any(name == "click" and "button#play" in target for name, target, _ in heard)
    assert {detail for _, target, detail in heard if "#pin" in target} == {""}


def test_keys_go_to_the_side_that_was_clicked_last(inspect):
    window = inspect(SCREEN)
    ui = window.ui
    window.pilot.press("escape")
    assert not ui.handle(events.Key("w"))
    assert not ui.handle(events.PointerMove(500, 600))
    assert not (ui.wants_pointer or ui.wants_keyboard)
    window.click(ui["pin"])
    window.turn_to("Computed")
    window.enter("Filter", "font")
    assert (ui.wants_pointer, ui.wants_keyboard, ui.state.secret) == (True, True, "hunter2")
    assert {row.name[:4] for row in window.panel.state.computed} == {"font"}


@pytest.mark.parametrize("scale", [1, 2])
def test_previews_apply_keep_input_true_and_end_with_the_inspector(inspect, tmp_path, scale):
    write(tmp_path / "locales/ar.yaml", "hi: مرحبا")
    window = inspect(SCREEN, scale=scale)
    ui, locale = window.ui, window.ui.locale
    window.pilot.press("escape")
    window.click(window.panel["preview"])
    window.enter("Size", "3840x2160", within="stage")
    for name, choice in {"scale": "200%", "theme": "light", "locale": "ar"}.items():
        window.click(window.panel["stage"][name])
        window.click(window.find(choice, "stage"))
    assert (ui.size, ui.theme, ui.locale) == ((1920, 1080), "light", "ar")
    window.click(ui["play"])
    assert ui.state.hp == 8
    window.enter("Size", "huge", within="stage")
    assert "1280x720" in window.status
    window.pilot.press("f12")
    assert (ui.size, ui.scale, ui.theme, ui.locale) == ((1280, 720), scale, "dark", locale)


def test_at_rest_it_lets_the_app_sleep_and_its_graph_counts_real_frames(tmp_path):
    with grove_ui.App(write(tmp_path / "a.yaml", SCREEN), headless=True, watch=False) as app:
        app.handle(events.Key("f12"))
        panel = app.ui.inspector.panel
        panel.state.page = "frames"
        for _ in range(8):
            app.ui.state.hp += 1
            app.step(0.3)
        for _ in range(3):
            app.ui.update(0.3)
            if app.ui.needs_draw:
                app.ui.render()
        assert (app.ui.needs_draw, app.ui.sleep_time) == (False, math.inf)
        graph = panel.state.graph
        assert [row[0] for row in graph["passes"]] == [*app.ui.stats.seconds, "total"]
        assert sum(map(any, graph["bars"])) == 8


def test_it_follows_the_top_screen(tmp_path):
    with grove_ui.App(write(tmp_path / "a.yaml", SCREEN), headless=True, watch=False) as app:
        first = app.ui
        app.handle(events.Key("f12"))
        app.screens.push(write(tmp_path / "b.yaml", "root: {type: text, text: Paused}"))
        app.step()
        assert first.inspector is None
        assert app.ui.inspector.selected.text == "Paused"


def test_formulas_and_gradients_read_as_css(inspect):
    window = inspect("""
        root:
          type: panel
          children:
            - type: panel
              id: box
              width: calc(50% - 1em)
              height: 40
              color: linear-gradient(red, blue)
              grid_template_areas: [a b]
    """)
    window.pick("box")
    window.turn_to("Computed")
    texts = {row.name: row.text for row in window.panel.state.computed}
    assert texts["width"] == "max(calc(50% + -14), 0)"
    assert (texts["color"], texts["grid_template_areas"]) == ("linear-gradient(red, blue)", '"a b"')
