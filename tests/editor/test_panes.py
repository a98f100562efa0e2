"""The editor's library, outline, commands, data, play mode, problems and templates."""

import json
import math

import pytest
from designer import Designer
from PIL import Image
from support import write

import grove_ui
from grove_ui.cli import main
from grove_ui.cli.edit import editor_app
from grove_ui.core.registry import TYPES
from grove_ui.input import events

SCREEN = """\
state: {gold: 3, asking: false}
root:
  type: panel
  id: top
  padding: 40
  gap: 20
  children:
    - {type: text, id: a, text: Alpha}
    # Buys it.
    - {type: button, id: b, text: Beta, on_click: gold -= 1}
    - {type: text, id: c, if: gold < 0, text: Gamma}
    - type: dialog
      id: ask
      open: ${asking}
      children:
        - {type: button, id: yes_, slot: footer, text: Sure}
"""


def order(designer):
    return [child.template.id for child in designer.inspector.bench.written if len(child.keys) == 3]


def test_widgets_are_dragged_from_the_library_into_an_empty_panel_that_has_been_given_room(edit):
    designer = edit("root:\n  type: panel\n  align_items: center\n  justify_content: center\n")
    designer.drag(designer.label("Row", "library"), designer.ui.root)
    row = designer.ui.root.children[0]
    assert designer.marks("vacant") == [designer.box(row)]
    designer.drag(designer.label("Button", "library"), row)
    designer.click(designer.label("Text", "library"), count=2)
    assert designer.text.endswith("""\
  children:
    - type: panel
      class: row
      children:
        - {type: button, text: Button}
        - {type: text, text: Text}
""")
    assert not designer.marks("vacant") and row.rect.height == pytest.approx(32, abs=2)


def test_every_stock_entry_can_be_added_and_has_the_picture_that_it_promises(edit):
    designer = edit("root: {type: panel}\n")
    others = {"slot", *TYPES.registered}  # other tests may have registered types
    entries = [entry for entry in designer.panel.state.entries if entry.node["type"] not in others]
    thumbnails = designer.editor.thumbnails
    for entry in entries:
        designer.inspector.bench.selection.choose()
        designer.panel.tree.reactor.actions["library_add"](entry)
        assert designer.status.startswith("Added"), entry.title
        designer.app.window.surface.make_current()
        if entry.specimen:
            picture = thumbnails.of_widget(entry.specimen, (76, 50))
            assert picture.min() < picture[..., :3].max() > 40, entry.title
    designer.wait()
    assert not designer.ui.errors


def test_the_projects_components_and_images_and_the_icons_are_offered(edit, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (40, 40), "lime").save(tmp_path / "art" / "leaf.png")
    designer = edit("""
        components:
          price_tag:
            props: {item: {type: any}}
            root: {type: text, text: "${item.name}: ${item.price * 2}"}
        root:
          type: panel
    """)
    designer.click(designer.label("Project", "library"))
    for _ in range(3):
        designer.app.step()
    leaf = designer.label("leaf", "library")
    assert designer.app.screenshot().getpixel(designer.at(leaf.parent, 0.5, 0.4))[:3] == (0, 255, 0)
    designer.drag(leaf, designer.ui.root)
    designer.click(designer.label("price_tag", "library"), count=2)
    designer.click(designer.label("Icons", "library"))
    designer.click(designer.field("Search", "library"))
    designer.type("bed")
    designer.click(designer.inspector.bench.find("tiles").children[0], count=2)
    assert "{type: image, src: art/leaf.png}" in designer.text
    assert "{type: icon, name: bed}" in designer.text
    assert designer.ui.root.children[1].text == "Item: 48"


def test_the_outline_has_what_does_not_show_and_selecting_opens_a_dialog_for_a_while(edit):
    designer = edit(SCREEN)
    assert {"if gold < 0", "slot footer", "Gamma"} <= set(designer.texts("outline"))
    designer.click(designer.label("Sure", "outline"))
    assert designer.ui["yes_"].is_shown
    assert designer.marks("chosen") == [designer.box("yes_")]
    designer.click(designer.label("Gamma", "outline"))
    assert (designer.selected, designer.ui["ask"].open) == (["c"], False)
    designer.press("delete")
    assert designer.text == SCREEN.replace(
        "    - {type: text, id: c, if: gold < 0, text: Gamma}\n", ""
    )


def test_rows_of_the_outline_are_dragged_and_renamed(edit):
    designer = edit(SCREEN)
    designer.drag(
        designer.label("Gamma", "outline"), designer.at(designer.label("Alpha", "outline"), 0.5, 0)
    )
    assert order(designer) == ["c", "a", "b", "ask"]
    designer.drag(
        designer.label("Button", "library"), designer.at(designer.label("Sure", "outline"), 0.5, 0)
    )
    assert "{type: button, text: Button, slot: footer}" in designer.text
    designer.click(designer.label("Beta", "outline"))
    designer.press("f2")
    designer.type("buy\n")
    assert order(designer) == ["c", "a", "buy", "ask"]
    designer.click("a")
    designer.press("f2")
    designer.type("buy\n")
    assert designer.panel["asking"].open and "buy" in designer.status
    designer.enter("Name", "name", within="asking")
    assert (order(designer)[1], designer.panel["asking"].open) == ("name", False)


def test_copies_get_ids_of_their_own_and_the_clipboard_holds_yaml(edit):
    designer = edit(SCREEN)
    designer.click("b")
    designer.press("mod+d", "mod+c")
    assert (
        "- {type: button, id: b_2, text: Beta, on_click: gold -= 1}"
        in designer.ui.platform.get_clipboard()
    )
    designer.click("a")
    designer.press("mod+v")
    assert (order(designer), designer.selected) == (["a", "b_3", "b", "b_2", "c", "ask"], ["b_3"])
    designer.press("mod+x", "mod+v")
    assert order(designer) == ["a", "b", "b_3", "b_2", "c", "ask"]


@pytest.mark.parametrize("text", ["", "just words", "{type: buton}", "- [", "a: 1"])
def test_pasting_what_is_no_widget_says_why_and_changes_nothing(edit, text):
    designer = edit(SCREEN)
    designer.ui.platform.set_clipboard(text)
    designer.press("mod+v")
    assert (designer.panel.state.is_failure, designer.text) == (True, SCREEN)


def test_wrapping_unwrapping_and_reordering_by_keys(edit):
    designer = edit(SCREEN)
    designer.click("a")
    designer.click("b", "shift")
    designer.press("mod+r")
    assert designer.ui["a"].parent.classes == ("row",) == designer.ui["b"].parent.classes
    designer.press("mod+shift+g")
    assert (designer.text, designer.selected) == (SCREEN, ["a", "b"])
    designer.press("down")
    assert order(designer) == ["c", "a", "b", "ask"]
    designer.click("b")
    box = designer.box("b")
    designer.press("mod+shift+a")
    assert designer.ui["b"].position == "absolute"
    assert designer.box("b")[:2] == pytest.approx(box[:2], abs=1)
    designer.press("escape", "delete")
    assert "root cannot be deleted" in designer.status


def test_a_save_from_a_text_editor_is_taken_in_and_the_selection_stays(edit):
    designer = edit(SCREEN)
    designer.click("b")
    designer.file.write_text(
        SCREEN.replace("  children:\n", "  children:\n    - {type: text, id: new}\n", 1)
    )
    designer.ui.reload()
    designer.press("delete")
    assert order(designer) == ["new", "a", "c", "ask"]


def test_play_mode_gives_the_screen_the_input_and_stopping_starts_it_afresh(edit):
    designer = edit(SCREEN.replace("gold -= 1", "[gold -= 1, buy('rope'), quit]"))
    designer.click(designer.panel["play"])
    designer.click("b")
    designer.press("enter", "delete")
    assert (designer.ui.state.gold, designer.marks("chosen"), designer.app.closed) == (1, [], False)
    assert designer.status == "The program would be called: quit()"
    designer.press("mod+p")
    designer.click("b")
    assert (designer.ui.state.gold, designer.selected, order(designer)[:2]) == (
        3,
        ["b"],
        ["a", "b"],
    )


NEEDY = """\
state: {quests: []}
components:
  dish_row:
    props: {dish: {type: any}}
    root: {type: button, icon: "${dish.icon}", text: "${dish.name} ${dish.price:,}"}
root:
  type: panel
  children:
    - {type: text, id: who, text: "${hero.name} has ${hero.gold} gold, ${minutes(clock)}"}
    - {type: progress, value: "${hero.hp}", max: "${hero.max_hp}", width: "${span}px"}
    - {type: slider, bind: volume}
    - {type: checkbox, bind: options.vsync, if: not hidden, color: "${tint}"}
    - {type: dish_row, for: "i, dish in enumerate(sorted(dishes, key='rank'))", dish: "${dish}"}
    - {type: text, id: mode, if: mode == "fight", text: "${len([q for q in quests if q.done])}"}
    - {type: text, for: "key, count in pairs", text: "${upper(key)} ${count + 1} ${slots[at]}"}
"""


def test_data_is_made_up_from_how_it_is_used_and_reaches_the_file_only_when_asked(edit):
    designer = edit(NEEDY)
    ui = designer.ui
    assert not ui.errors
    assert (ui["who"].text, ui["mode"].text) == ("Hero has 24 gold, Clock", "3")
    assert next(each.text for each in ui.root.children if each.type == "dish_row") == "Dish 1 24"
    assert designer.text == NEEDY
    designer.click(designer.label("Data"))
    designer.enter("volume", "0.25", within="sample")
    assert designer.text == NEEDY.replace("[]}", "[], volume: 0.25}")
    designer.click(designer.field("Make up what the program would provide"))
    assert (ui.state.quests, ui.state.volume, "hero" in ui.state) == ([], 0.25, False)


def test_a_problem_is_listed_as_it_arises_and_a_click_leads_to_it(edit):
    designer = edit(SCREEN)
    designer.click(designer.label("No problems", "status"))
    designer.file.write_text(SCREEN.replace("text: Gamma", 'text: "${glod}"'))
    designer.ui.reload()
    designer.wait()
    designer.click(designer.label("screen.yaml:11", "problem_list"))
    assert designer.selected == ["c"]
    assert "did you mean 'gold'" in designer.status
    designer.file.write_text(SCREEN.replace("gap: 20", "gap: [20"))
    designer.ui.reload()
    designer.wait()
    designer.click(designer.label("screen.yaml:6", "problem_list"))
    line = designer.panel.state.marked_lines[0]
    assert designer.panel["code"].is_shown
    assert designer.panel.state.lines[line - 1].text == "  gap: [20"


def test_the_text_pane_marks_the_selection_and_a_click_there_selects(edit):
    designer = edit(SCREEN)
    designer.click("b")
    assert designer.panel.state.marked_lines == [10, 10]
    designer.click(designer.label("8", "code"))
    assert designer.selected == ["a"]


@pytest.mark.parametrize(("text", "name"), [(None, "new/menu.yaml"), ("\n", "menu.JSON")])
def test_a_new_or_blank_file_starts_from_a_template(edit, text, name):
    designer = edit(text, name)
    assert designer.file.exists() == (text is not None)
    designer.click(designer.label("Main menu", "start"))
    designer.click(designer.label("Create", "start"))
    assert designer.ui.path == str(designer.file)
    assert "My Game" in (json.dumps(json.loads(designer.text)) if text else designer.text)
    assert not designer.panel.state.problems


def test_with_no_file_it_asks_for_a_name_and_never_takes_one_that_is_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taken = write(tmp_path / "screen.yaml", "# mine")
    with editor_app(None, headless=True) as app:
        designer = Designer(app, tmp_path / "hud.yaml")
        assert designer.panel.state.new_name == "screen2.yaml"
        designer.enter("File", "screen", within="start")
        assert ("there already" in designer.status, taken.read_text()) == (True, "# mine")
        designer.enter("File", "hud", within="start")
        assert designer.text.startswith("root:")
        assert app.window.title.startswith("hud.yaml")


def test_a_file_of_components_shows_one_of_each_and_they_are_edited_directly(edit):
    designer = edit(
        "components:\n  chip:\n    root: {type: panel, children: [{type: button, text: Hi}]}"
    )
    designer.click(designer.ui.root.children[0].children[0], count=2)
    designer.type("Ho\n")
    assert designer.text.endswith("text: Ho}]}")


def test_such_a_file_gets_the_theme_state_and_other_imports_of_a_screen_that_uses_it(
    edit, tmp_path
):
    write(tmp_path / "look.yaml", "tokens: {ember: '#ff8800'}")
    write(tmp_path / "a.yaml", "components: {word: {root: {type: text, text: '${who}'}}}")
    write(
        tmp_path / "main.yaml",
        "{theme: look.yaml, import: [a.yaml, parts.yaml], state: {who: Ada}, root: {type: text}}",
    )
    designer = edit("components: {chip: {root: {type: word, color: $ember}}}", "parts.yaml")
    (chip,) = designer.ui.root.children
    assert (chip.text, chip.color, designer.panel.state.problems) == ("Ada", "#ff8800", 0)


def test_the_selection_stays_in_a_row_whose_sample_an_edit_replaces(edit):
    designer = edit("""
        root:
          type: panel
          children:
            - {type: panel, for: dish in dishes, children: [{type: text, id: a, text: Soup}]}
    """)
    designer.click(designer.ui.root.children[1]["a"], count=2)
    designer.type("${dish.name}\n")
    assert (designer.selected, designer.inspector.selected.text) == (["a"], "Dish 1")


@pytest.mark.parametrize(
    "keys",
    [
        "for: 'i, x in enumerate()'",
        "for: '(a, b), c in pairs', text: '${a}${b.x}${c[0]}${pairs[0][1]}'",
        "text: '${a[\"999999999\"]} ${a.b.c.d.e.f.g.h.i} ${a[1:]} ${max()} ${sorted(key=a)}'",
        "for: x in x, text: '${x.x}', on_click: 'x.y[z] += event.value'",
    ],
)
def test_no_expression_stops_the_guessing(edit, keys):
    designer = edit(f"root: {{type: panel, children: [{{type: text, {keys}}}]}}")
    assert designer.ui.root.type == "panel"


def test_a_file_that_does_not_load_opens_on_its_problems_and_comes_alive_when_mended(edit):
    designer = edit("root: {type: txet}")
    assert any("did you mean 'text'" in text for text in designer.texts("problem_list"))
    designer.file.write_text(SCREEN)
    designer.ui.reload()
    designer.click("b")
    assert (designer.selected, designer.panel.state.problems) == (["b"], 0)


def test_among_absolute_widgets_a_new_one_stays_where_it_is_dropped(edit):
    corner = "{type: text, text: Hi, position: absolute}"
    designer = edit(f"root: {{type: panel, children: [{corner}, {corner}]}}")
    designer.drag(designer.label("Button", "library"), designer.ui.root)
    assert "position: absolute, left: 640, top: 360}" in designer.text


def test_what_fails_only_for_made_up_data_is_not_counted(edit):
    designer = edit("root: {type: text, text: '${100 / (count - 24)}'}")
    designer.click(designer.label("No problems", "status"))
    assert "With sample data:" in designer.texts("problem_list")


def test_undo_does_not_reach_into_a_file_that_was_open_before(edit):
    first = edit(SCREEN)
    first.click("a")
    first.press("delete")
    edit(SCREEN, "other.yaml").press("mod+z")
    assert "Alpha" not in first.text


def test_the_command_refuses_what_is_no_layout(capsys):
    assert main(["edit", "main.py"]) == 1
    assert "press F12" in capsys.readouterr().err


def test_f12_grows_into_the_editor_on_a_running_program_and_back(tmp_path):
    file = write(tmp_path / "a.yaml", SCREEN)
    with grove_ui.App(file, headless=True, watch=False, state={"gold": 9}) as app:
        app.handle(events.Key("f12"))
        app.ui.inspector.select(app.ui["b"])
        app.ui.inspector.panel["design"].emit("click")
        app.step()
        designer = Designer(app, file)
        assert (app.ui.size, designer.selected) == ((1280, 720), ["b"])
        designer.press("up", "mod+p")
        designer.click("b")
        designer.press("mod+p")
        assert (order(designer)[0], app.ui.state.gold) == ("b", 8)
        app.push(write(tmp_path / "b.yaml", "root: {type: panel}"))
        app.step(draw=False)
        assert app.ui.inspector.designing
        app.pop()
        app.step(draw=False)
        designer = Designer(app, file)
        designer.click(designer.panel["leave"])
        assert not designer.inspector.designing
        designer.press("mod+z", "f12")
        assert (designer.text, app.ui.size, app.ui.scale) == (SCREEN, (1280, 720), 1)


def test_at_rest_it_sleeps(edit):
    designer = edit(SCREEN)
    designer.panel["desk"].close("library")
    for _ in range(6):
        designer.app.ui.update(0.3)
        if designer.ui.needs_draw:
            designer.app.window.draw()
    assert (designer.ui.needs_draw, designer.ui.sleep_time) == (False, math.inf)
