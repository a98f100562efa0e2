"""`enter` and `exit`."""

import pytest
from support import load

import grove_ui
from grove_ui.testing import Pilot

FADES = "enter: fade_in 1s linear, exit: fade_out 1s linear"


def switch(ui, on):
    ui.state.on = on
    ui.update(0)


def test_a_widget_fades_in_and_stays_until_it_has_faded_out(screen, drawn):
    ui = screen(f"if: on, {FADES}")
    box = ui["box"]
    switch(ui, True)
    assert drawn(box, "opacity") == 0
    ui.update(1)
    assert (drawn(box, "opacity"), ui.busy) == (1, False)
    switch(ui, False)
    ui.update(0.25)
    assert (drawn(box, "opacity"), box.rect.height, ui["top"].children) == (0.75, 100, [])
    ui.update(0.75)
    assert (box.is_mounted, ui.busy) == (False, False)


def test_the_first_frame_of_a_screen_is_complete(screen, drawn):
    ui = screen(FADES)
    assert (drawn(ui["box"], "opacity"), ui.busy) == (1, False)


def test_it_leaves_from_where_it_is_and_can_come_back(screen, drawn):
    ui = screen(f"if: on, {FADES}")
    switch(ui, True)
    ui.update(0.5)
    switch(ui, False)
    ui.update(0.5)
    assert drawn(ui["box"], "opacity") == 0.25
    switch(ui, True)
    ui.update(5)
    assert (drawn(ui["box"], "opacity"), ui["top"].children) == (1, [ui["box"]])


@pytest.mark.parametrize("reduced", [False, True])
def test_a_removed_row_keeps_its_place_and_its_text(tmp_path, reduced):
    ui = load(
        tmp_path,
        """
        state: {names: [a, b, c]}
        animations: {fold: {to: {height: 0}}}
        root:
          type: panel
          id: top
          children:
            - {type: text, for: name in names, text: "${name}", height: 40, exit: fold 1s linear}
        """,
    )
    ui.reduced_motion = reduced
    _, middle, last = ui["top"].children
    ui.state.names.remove("b")
    ui.update(0)
    ui.update(0.5)
    assert (last.rect.y, middle.text) == (40 if reduced else 60, "b")
    ui.update(0.5)
    assert (last.rect.y, middle.is_mounted, ui.errors) == (40, False, [])


def test_a_removed_widget_leaves_nothing_behind_for_the_next_in_its_row(screen, drawn):
    ui = screen("if: not on, animation: pulse 1s infinite")
    ui.update(0.5)
    switch(ui, True)
    added = [ui["top"].add(type(ui["top"])()) for _ in range(2)]
    ui.update(0.1)
    assert [drawn(widget, "opacity") for widget in added] == [1, 1]
    assert not ui.busy


def test_rows_that_are_leaving_keep_their_places_as_others_come_and_go():
    row = {"type": "text", "for": "name in names", "text": "${name}", "exit": "fade_out 1s"}
    ui = grove_ui.load({"root": {"type": "panel", "children": [row]}}, state={"names": [*"ABCDE"]})
    rows = ui.root.children

    def after(names, seconds):
        ui.state.names = [*names]
        ui.update(0)
        ui.update(seconds)
        shown = [each for each in rows if each.is_mounted]
        return "".join(each.text for each in sorted(shown, key=lambda each: each.rect.y))

    ui.update(0)
    assert after("BCDE", 0.4) == after("CDE", 0.4) == "ABCDE"
    assert after("NDE", 0.4) == after("MND", 0) == "BCDE"


def test_scrolling_a_list_plays_no_enter_and_no_transition(drawn):
    bar = {"type": "panel", "width": "${n % 90}", "height": 9, "transition": "width 1s"}
    row = {"type": "panel", "for": "n in ns", "height": "${20 + n * 37 % 90}", "children": [bar]}
    root = {"type": "list", "children": [row | {"enter": "fade_in 1s"}]}
    ui = grove_ui.load({"root": root}, state={"ns": list(range(500))}, size=(200, 300))
    pilot = Pilot(ui)
    for _ in range(30):
        ui.update(1)
        pilot.scroll((9, 9), 130)  # which brings rows before the frame begins
        moving = ui.tree.animator.stage.moving
        assert not [each for each in moving if each.element.part_name is None]  # but for its bar
    assert ui.root.scroll_y > 1000
    ui.state.ns = list(range(500, 1000))
    pilot.advance(0.5)
    assert all(drawn(each, "opacity") != 1 for each in ui.root.children)


def test_a_reload_that_changes_nothing_does_not_swallow_the_next_enter(screen, drawn):
    ui = screen(f"if: on, {FADES}, transition: width 1s")
    switch(ui, True)
    switch(ui, False)
    ui.update(2)
    ui.reload()
    ui.update(2)
    switch(ui, True)
    assert drawn(ui["box"], "opacity") == 0
