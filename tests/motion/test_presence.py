"""`enter` and `exit`."""

import pytest
from support import load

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
