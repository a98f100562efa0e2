import copy
import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, outline, texts, write

import grove_ui
from grove_ui import UIText
from grove_ui.testing import Pilot

SCREEN = """
state: {score: 1, name: Ada}
components:
  counter:
    state: {count: 0}
    root: {type: text, text: "count ${count}", on_click: count += 1}
root:
  type: panel
  children:
    - {type: text, id: title, text: Title, width: 100}
    - {type: text, id: score, text: "${name} ${score}"}
    - {type: counter}
"""


def edit(ui, tmp_path, old, new, **options):
    path = tmp_path / "screen.yaml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    ui.reload(**options)
    ui.update(0)


def test_state_stays_unless_the_author_edits_it(tmp_path):
    ui = load(tmp_path, SCREEN)
    ui.state.score, ui.state.name = 50, "Bo"
    edit(ui, tmp_path, "name: Ada", "name: Cy")
    assert ui["score"].text == "Cy 50"


def test_the_later_change_of_a_property_wins(tmp_path):
    ui = load(tmp_path, SCREEN)
    ui["title"].set(text="Mine", width=10)
    edit(ui, tmp_path, "width: 100", "width: 200")
    assert (ui["title"].text, ui["title"].rect.width) == ("Mine", 200)
    edit(ui, tmp_path, "text: Title", "text: Theirs")
    assert ui["title"].text == "Theirs"


def test_local_state_survives_edits_to_its_component_and_neighbours(tmp_path):
    ui = load(tmp_path, SCREEN)
    counter = ui.root.children[2]
    counter.emit("click")
    edit(ui, tmp_path, '"count $', '"clicks $')
    edit(
        ui,
        tmp_path,
        "    - {type: counter}",
        "    - {type: counter, width: 9}\n    - {type: counter}",
    )
    assert ui.root.children[3] is counter
    assert texts(ui.root)[2:] == ["clicks 0", "clicks 1"]


def test_a_handle_survives_a_move_and_a_new_type(tmp_path):
    ui = load(tmp_path, SCREEN)
    title, clicks = ui["title"], []
    title.on("click", lambda: clicks.append(1))
    old = "{type: text, id: title, text: Title, width: 100}"
    edit(ui, tmp_path, old, "{type: panel, children: [{type: button, id: title, text: Go}]}")
    assert ui["title"] is title
    assert (title.type, title.parent) == ("button", ui.root.children[0])
    Pilot(ui).click("title")
    edit(
        ui,
        tmp_path,
        "{type: panel, children: [{type: button, id: title, text: Go}]}",
        "{type: button, id: title}",
    )
    assert (clicks, ui.focused, title.parent) == ([1], title, ui.root)


@pytest.mark.parametrize("place", [0, -1, None])
def test_what_python_added_keeps_its_order(tmp_path, place):
    ui = load(tmp_path, "root: {type: panel, children: [{type: text, id: footer}]}")
    for name in "abc":
        ui.root.add(ui.create("text", id=name), place)
    before = [child.id for child in ui.root.children]
    ui.reload()
    assert [child.id for child in ui.root.children] == before


def test_what_python_added_or_removed_stays_so(tmp_path):
    ui = load(tmp_path, SCREEN)
    ui["score"].remove()
    ui.root.add(UIText(text="Added"))
    edit(ui, tmp_path, "Title", "New")
    assert texts(ui.root) == ["New", "count 0", "Added"]


def test_a_widget_emptied_and_hidden_in_one_frame_comes_back_empty(tmp_path):
    children = ", children: [{type: text}]"
    box = f"{{type: panel, id: box, if: open{children}}}"
    ui = load(tmp_path, f"state: {{open: true}}\nroot: {{type: panel, children: [{box}]}}")
    ui.state.open = False
    edit(ui, tmp_path, children, "")
    ui.state.open = True
    ui.update(0)
    assert list(ui["box"].walk()) == [ui["box"]]


def test_a_reset_forgets_everything_but_handles(tmp_path):
    ui = load(tmp_path, SCREEN)
    fresh, title = outline(ui.root), ui["title"]
    ui.state.score, title.text = 9, "Mine"
    ui.root.children[2].emit("click")
    ui.root.add(UIText(text="Added"))
    ui.reload(reset=True)
    assert outline(ui.root) == fresh
    assert ui["title"] is title


def test_a_bad_save_keeps_the_last_good_ui_under_its_errors(tmp_path):
    ui = load(tmp_path, SCREEN, size=(400, 300))
    good, pilot = outline(ui.root), Pilot(ui)
    clean = pilot.screenshot()
    edit(ui, tmp_path, "width: 100", "widht: 100")
    assert outline(ui.root) == good
    assert [error.line for error in ui.errors] == [9]
    assert pilot.screenshot() != clean
    edit(ui, tmp_path, "widht", "width")
    assert ui.errors == []
    assert pilot.screenshot() == clean


def test_errors_point_at_lines_as_they_are_after_an_edit(tmp_path):
    ui = load(tmp_path, SCREEN.replace("count ${count}", "${1 / (score - 2)}"))
    edit(ui, tmp_path, "components:", "\n\ncomponents:")
    ui.state.score = 2
    ui.update(0)
    assert [error.line for error in ui.errors] == [7]


def test_a_chosen_theme_stays_until_the_file_names_another(tmp_path):
    ui = load(tmp_path, "theme: dark\n" + SCREEN)
    ui.theme = "light"
    edit(ui, tmp_path, "Title", "New")
    assert ui.theme == "light"
    edit(ui, tmp_path, "theme: dark", "theme: high-contrast")
    assert ui.theme == "high-contrast"


def test_watching_covers_an_import_that_is_not_there_yet(tmp_path):
    def until(condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)
            ui.update(0)

    with load(tmp_path, SCREEN, watch=True) as ui:
        write(tmp_path / "screen.yaml", "import: [parts/chip.yaml]\nroot: {type: chip}")
        until(lambda: ui.errors)
        write(tmp_path / "parts/chip.yaml", "components: {chip: {root: {type: text, text: Hi}}}")
        until(lambda: not ui.errors)
        assert ui.root.text == "Hi"


CHOICES = {
    "width": [20, "50%", "${n * 10}"],
    "padding": [3, [1, 5]],
    "padding_left": [7, "${n}"],
    "color": ["red", "$accent"],
    "font_size": [10, "${n + 12}"],
    "class": ["big", "${'big' if n > 1 else ''}"],
    "visible": [False, "${n > 1}"],
    "flex_direction": ["row"],
    "if": ["n > 1", "n < 3"],
    "for": ["x in xs", "y in range(n)"],
    "id": ["a", "b", "c"],
}
OWN = {
    "text": {"text": ["one", "two words", "${n}"]},
    "box": {"caption": ["hi", "${n}"]},
    "panel": {},
}


@st.composite
def nodes(draw, depth, types=("panel", "text", "box")):
    kind = draw(st.sampled_from(types))
    choices = {key: st.sampled_from(values) for key, values in (CHOICES | OWN[kind]).items()}
    keys = draw(st.lists(st.sampled_from(list(choices)), max_size=3, unique=True))
    node = {"type": kind, **{key: draw(choices[key]) for key in keys}}
    if kind != "text" and depth:
        node["children"] = draw(st.lists(nodes(depth - 1, types), max_size=3))
    return node


@st.composite
def components(draw):
    inside = [*draw(st.lists(nodes(1, ("panel", "text")), max_size=2)), {"type": "slot"}]
    inside.append({"type": "text", "text": "${caption}"})
    root = {"type": "panel", "children": draw(st.permutations(inside))}
    root |= draw(st.sampled_from([{}, {"width": "${n * 30}"}, {"padding": 2}, {"class": "big"}]))
    return {"box": {"props": {"caption": draw(st.sampled_from(["", "x"]))}, "root": root}}


PARTS = {
    "root": st.lists(nodes(2), max_size=4).map(lambda c: {"type": "panel", "children": c}),
    "components": components(),
    "styles": st.sampled_from([{}, {".big": {"font_size": 30}}, {"#a > text": {"margin": 4}}]),
    "theme": st.sampled_from(["dark", "light"]),
}
EDITS = st.one_of([part.map(lambda value, key=key: {key: value}) for key, part in PARTS.items()])


def without_repeated_ids(node, seen):
    node = dict(node)
    if node.get("id") in seen:
        del node["id"]
    seen.add(node.get("id", "none"))
    if "children" in node:
        node["children"] = [without_repeated_ids(child, seen) for child in node["children"]]
    return node


@given(st.fixed_dictionaries(PARTS), st.lists(st.tuples(EDITS, st.integers(0, 3)), max_size=5))
def test_any_series_of_edits_ends_like_a_fresh_load(tmp_path_factory, first, edits):
    path = tmp_path_factory.mktemp("edits") / "screen.json"

    def save(layout):
        layout = copy.deepcopy(layout) | {"state": {"n": 0, "xs": [1, 2]}}
        for holder in (layout, layout["components"]["box"]):
            holder["root"] = without_repeated_ids(holder["root"], set())
        path.write_text(json.dumps(layout))

    save(layout := first)
    ui = grove_ui.load(path, size=(400, 300))
    ui.update(0)
    for change, n in edits:
        save(layout := layout | change)
        assert ui.reload()
        ui.state.n = n
        ui.update(0)
        fresh = grove_ui.load(path, size=(400, 300), state={"n": n})
        fresh.update(0)
        assert outline(ui.root) == outline(fresh.root)
        assert ui.errors == fresh.errors == []
        assert not ui.busy
        for name in "abc":
            assert (name in ui) == (name in fresh)
            assert name not in ui or ui[name].rect == fresh[name].rect


def test_a_widget_keeps_its_id_when_it_moves_into_a_panel_that_loses_its_if(tmp_path):
    named = "{type: panel, id: a}"
    ui = load(tmp_path, f"root: {{type: panel, children: [{{type: panel, if: false}}, {named}]}}")
    handle = ui["a"]
    moved = f"root: {{type: panel, children: [{{type: panel, children: [{named}]}}]}}"
    write(tmp_path / "screen.yaml", moved)
    assert ui.reload()
    assert ui["a"] is handle is ui.root.children[0].children[0]


def test_an_added_widget_keeps_its_own_class_when_a_component_is_edited(tmp_path):
    class Mine(grove_ui.UIPanel):
        pass

    text = "components: {{card: {{root: {{type: panel, gap: {}}}}}}}\nroot: {{type: panel}}"
    ui = load(tmp_path, text.format(1))
    mine = ui.root.add(Mine())
    write(tmp_path / "screen.yaml", text.format(2))
    ui.reload()
    assert type(mine) is Mine
