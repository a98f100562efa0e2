"""A `for` hands rows on to new items only where nobody could tell."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import overlays

import grove_ui
from grove_ui.authoring import Control
from grove_ui.input.events import PointerMove
from grove_ui.testing import Pilot

NAME = {"type": "text", "text": "${x.name}"}
CELLS = [
    {"type": "text", "text": "${x.name}", "color": "${'red' if x.on else None}"},
    {"type": "checkbox", "bind": "x.on", "text": "${x.name if x.on else ''}"},
    {"type": "slider", "bind": "x.level", "width": 80},
    {"type": "progress", "value": "${x.level}", "if": "x.on"},
    {"type": "text", "for": "letter in list(x.name)", "text": "${letter}"},
    {"type": "button", "text": "Buy", "disabled": "${not x.on}", "tooltip": "${x.name}"},
    {"type": "panel", "width": "${x.level * 50}", "height": 9, "transition": "width 1s"},
    {"type": "text_input", "bind": "x.name", "min_length": 2, "placeholder": "Name"},
    {"type": "number_input", "bind": "x.level", "min": 0, "max": 0.5},
    {"type": "dropdown", "bind": "x.name", "options": ["a", "ab"], "placeholder": "Other"},
    {"type": "radio_group", "bind": "x.name", "options": "${['a', 'ab', x.name + 'c']}"},
    {"type": "disclosure", "text": "${x.name}", "open": "${x.on}", "children": [NAME]},
    {"type": "prompt", "action": "${'accept' if x.on else 'back'}", "text": "${x.name}"},
    {"type": "tooltip", "children": [NAME]},
    {"type": "menu", "options": ["Use ${x.name}"]},
    {"type": "popup", "children": [NAME]},
    {"type": "dialog", "title": "${x.name}"},
    {"type": "scroll", "width": 20, "max_height": 15, "children": [NAME]},
    {"type": "text_area", "value": "${x.name} ${x.name}", "rows": 1, "max_rows": 2, "width": 50},
    {"type": "vector_input", "value": "${[x.level, len(x.name)]}"},
    {"type": "color_input", "value": "${'red' if x.on else 'gray'}"},
    {"type": "date_input", "value": "${'2030-01-02' if x.on else None}"},
    {"type": "path_input", "bind": "x.name"},
]
ITEMS = st.lists(
    st.fixed_dictionaries(
        {"name": st.text("ab", max_size=3), "on": st.booleans(), "level": st.floats(0, 1)}
    ),
    max_size=4,
)


def item(name="a"):
    return {"name": name, "on": True, "level": 0.5}


def screen(items, *cells, **sections):
    row = {"type": "panel", "for": "x in xs", "flex_direction": "row", "children": list(cells)}
    ui = grove_ui.load({"root": {"type": "panel", "children": [row]}, **sections}, state={"xs": []})
    show(ui, items)
    return ui


def show(ui, items):
    ui.state.xs = items
    ui.update(0.01)


def looks(ui):
    ui.tree.settle()
    return [
        (each.props.get("text", ""), each.states, dict(each.computed), each.widget.rect)
        for each in ui.tree.root.walk()
    ]


def built_for(ui, items):
    show(ui, items)
    return ui.tree.builder.built


@given(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4), st.lists(ITEMS, min_size=2))
def test_reused_rows_look_like_new_ones(cells, pages):
    ui = screen([], *cells)
    for page in pages[:4]:
        show(ui, page)
    assert looks(ui) == looks(screen(page, *cells))


def test_a_new_page_of_rows_builds_nothing():
    ui = screen([item(), item()], *CELLS[:4], *CELLS[7:])
    assert built_for(ui, [item("b"), item("c")]) == 0


def test_the_pointer_passing_over_rows_leaves_them_fit_for_new_items():
    ui = screen([item(), item()], *CELLS[:2])
    for y in range(0, 60, 5):
        ui.handle(PointerMove(3, y))
    assert built_for(ui, [item("b"), item("b")]) == 0


def test_a_widget_that_the_program_holds_goes_with_its_item():
    ui = screen([item()], CELLS[0])
    held = ui.root.children[0].children[0]
    show(ui, [item("b")])
    assert (held.is_mounted, held.text) == (False, "a")


def test_what_the_player_did_to_a_row_goes_with_its_item():
    ui = screen([item()], {"type": "checkbox", "text": "Pick me"})
    pilot = Pilot(ui)
    pilot.click((8, 12))
    assert ui.focused is not None
    show(ui, [item("b")])
    assert ui.root.children[0].children[0].value is False


def test_the_tooltip_and_menu_of_a_reused_row_are_those_of_its_item():
    menu = {"type": "menu", "options": ["Use"], "on_change": "x.on = False"}
    ui = screen([first := item()], NAME, {"type": "tooltip", "children": [NAME]}, menu)
    assert built_for(ui, [item("b")]) == 0
    pilot = Pilot(ui)
    pilot.send(PointerMove(3, 5))
    pilot.advance(1)
    assert [each.text for each in overlays(ui)[0].children] == ["b"]
    pilot.right_click((3, 5))
    pilot.press("down", "enter")
    assert (first["on"], ui.state.xs[0]["on"]) == (True, False)


def test_a_grey_in_a_reused_row_has_not_the_hue_of_the_item_before():
    hues = []
    for before in ("blue", "gray"):
        ui = screen([item(before)], {"type": "color_input", "bind": "x.name"})
        assert built_for(ui, [item("gray")]) == 0
        editor = ui.root.children[0].children[0]
        editor.show()
        ui.update(0.01)
        hues.append(editor.parts("hue")[0].value)
    assert hues == [0, 0]


@pytest.mark.parametrize("kind", ["dialog", "popup"])
def test_what_is_open_goes_with_its_item(kind):
    ui = screen([item()], {"type": kind, "open": "${x.on}"})
    assert built_for(ui, [item("b")]) > 0


def test_what_the_player_typed_goes_with_its_item():
    ui = screen([item()], {"type": "text_input", "value": "${x.name}"})
    pilot = Pilot(ui)
    pilot.click((20, 12))
    pilot.type("typed")
    show(ui, [item()])
    field = ui.root.children[0].children[0]
    field.perform("undo")
    assert (field.value, field.is_active) == ("a", False)


@pytest.mark.parametrize(
    "cell",
    [
        {"type": "panel", "exit": "fade 1s"},
        {"type": "text", "text": "Hello", "typewriter": 5},
        {"type": "button", "autofocus": True},
        {"type": "text", "id": "${x.name}"},
        {"type": "text_input", "password": True},
        {"type": "text_input", "on_validity": "quit"},
        {"type": "dropdown", "options": ["a"], "open": True},
        {"type": "scroll", "follow": True},
        {"type": "scroll", "zoom": "${x.level}"},
        {"type": "text_area", "scroll_y": 20},
        {"type": "key_capture"},
    ],
    ids=str,
)
def test_what_happens_when_a_row_comes_or_goes_still_does(cell):
    ui = screen([item()], cell, animations={"fade": {"from": {"opacity": 0}}})
    assert built_for(ui, [item("b")]) > 0


ENDING = ["rise 1s", "rise 1s .3s both", "rise .4s forwards"]
ENDLESS = ["rise .5s infinite", "rise 1s paused"]
ANIMATIONS = [*(("animation", each) for each in ENDING + ENDLESS), *(("enter", e) for e in ENDING)]


@given(st.sampled_from(ANIMATIONS), st.lists(st.floats(0, 1.2), min_size=2, max_size=4))
def test_a_reused_row_plays_its_animation_as_a_new_one_does(animation, waits):
    cell = {"type": "text", "text": "${x.name}", "margin": "${x.level}"} | dict([animation])
    rise = {"rise": {"from": {"opacity": 0.5}, "to": {"translate": [0, 40], "width": 90}}}
    old, items = screen([item()], cell, animations=rise), [item("b") | {"level": 3} for _ in "12"]
    old.update(waits[0])
    assert built_for(old, items[:1]) == 0
    show(new := screen([], cell, animations=rise), items[1:])
    for wait in waits:
        seen = []
        for ui in (old, new):
            ui.update(wait)
            label = ui.tree.root.mounted_children[0].mounted_children[0]
            seen.append(
                [*ui.scene.style(label.scene_index).cells, *ui.scene.box(label.scene_index)]
            )
        assert seen[0] == pytest.approx(seen[1], abs=1e-3)
        assert old.busy == new.busy


def test_a_row_of_a_list_enters_for_a_new_item_but_not_for_scrolling():
    row = {"type": "text", "for": "x in xs", "text": "${x}", "height": 30, "enter": "fade 1s"}
    log = {"type": "list", "height": 95, "follow": True, "children": [row]}
    layout = {"root": {"type": "panel", "children": [log]}}
    layout["animations"] = {"fade": {"from": {"opacity": 0}}}
    ui = grove_ui.load(layout, state={"xs": list(range(50))})

    def faded():
        ui.update(0.01)
        texts = [each for each in ui.tree.root.walk() if "text" in each.props]
        return [each.props["text"] for each in texts if ui.scene.opacity(each.scene_index) < 1]

    assert faded() == []
    ui.state.xs.append(50)
    assert faded() == ["50"]
    ui.root.children[0].scroll_y = 0
    assert faded() == []


@pytest.mark.parametrize("kind", ["panel", "line", "framed"])
def test_a_list_gives_an_item_a_row_that_already_has_its_switches(kind):
    cells = [CELLS[1] | {"text": "Owned"}, {"type": "text", "text": "High", "if": "x.level > 0.5"}]
    components = {
        "line": {"props": {"x": {"type": "any"}}, "root": {"type": "panel", "children": cells}},
        "framed": {"props": {"of": {"type": "any"}}, "root": {"type": "line", "x": "${of}"}},
    }
    given = {"panel": {"children": cells}, "line": {"x": "${x}"}, "framed": {"of": "${x}"}}
    row = {"type": kind, "for": "x in xs", "height": 30, **given[kind]}
    layout = {"components": components, "root": {"type": "list", "children": [row]}}
    ui = grove_ui.load(layout, state={"xs": []})
    kinds = [{"on": on, "level": level} for on in (True, False) for level in (0, 1)]
    show(ui, [item() | kind for kind in kinds])
    parts = {each: each.layout_node for each in ui.tree.root.walk()}
    show(ui, [item() | kind for kind in reversed(kinds)])
    assert {each: each.layout_node for each in ui.tree.root.walk()} == parts
    rows = [row.mounted_children for row in ui.tree.root.mounted_children if "row" in row.states]
    shown = [(cells[0].widget.value, len(cells)) for cells in rows]
    assert shown == [(False, 2), (False, 1), (True, 2), (True, 1)]


def test_a_control_of_the_program_is_mounted_for_each_item():
    mounts = []

    @grove_ui.register_widget
    class Counted(Control):
        def mounted(self):
            mounts.append(self)

    ui = screen([item()], {"type": "counted"})
    show(ui, [item("b")])
    assert len(set(mounts)) == 2
