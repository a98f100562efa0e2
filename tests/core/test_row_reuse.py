"""A `for` hands rows on to new items only where nobody could tell."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import Control
from grove_ui.testing import Pilot

CELLS = [
    {"type": "text", "text": "${x.name}", "color": "${'red' if x.on else None}"},
    {"type": "checkbox", "bind": "x.on", "text": "${x.name if x.on else ''}"},
    {"type": "slider", "bind": "x.level", "width": 80},
    {"type": "progress", "value": "${x.level}", "if": "x.on"},
    {"type": "text", "for": "letter in list(x.name)", "text": "${letter}"},
    {"type": "button", "text": "Buy", "disabled": "${not x.on}", "tooltip": "${x.name}"},
    {"type": "panel", "width": "${x.level * 50}", "height": 9, "transition": "width 1s"},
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
    ui = screen([item(), item()], *CELLS[:4])
    assert built_for(ui, [item("b"), item("c")]) == 0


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


@pytest.mark.parametrize(
    "cell",
    [
        {"type": "panel", "enter": "fade 1s"},
        {"type": "panel", "exit": "fade 1s"},
        {"type": "panel", "animation": "fade 1s"},
        {"type": "text", "text": "Hello", "typewriter": 5},
        {"type": "button", "autofocus": True},
        {"type": "text", "id": "${x.name}"},
        {"type": "text_input"},
    ],
    ids=str,
)
def test_what_happens_when_a_row_comes_or_goes_still_does(cell):
    ui = screen([item()], cell, animations={"fade": {"from": {"opacity": 0}}})
    assert built_for(ui, [item("b")]) > 0


def test_a_control_of_the_program_is_mounted_for_each_item():
    mounts = []

    @grove_ui.register_widget
    class Counted(Control):
        def mounted(self):
            mounts.append(self)

    ui = screen([item()], {"type": "counted"})
    show(ui, [item("b")])
    assert len(set(mounts)) == 2
