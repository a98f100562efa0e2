"""Faults that other toolkits have had, and that only show with several parts together."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from support import load

from grove_ui.authoring import has_state
from grove_ui.input import events
from grove_ui.testing import Pilot

RED = (255, 0, 0, 255)


def screen(folder, *children, top=""):
    listed = ", ".join(f"{{{child}}}" for child in children)
    root = f"root: {{type: panel, align_items: start, children: [{listed}]}}"
    ui = load(folder, f"{top}\n{root}", size=(200, 200))
    return ui, Pilot(ui)


def red_box(pilot):
    rows, columns = np.nonzero((np.asarray(pilot.screenshot()) == RED).all(axis=2))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if rows.size else None


def test_a_scroll_inside_another_paints_only_where_both_show(tmp_path):
    red = "{type: panel, width: 300, height: 300, background: red}"
    inner = f"{{type: scroll, bars: false, width: 50, height: 150, children: [{red}]}}"
    ui, pilot = screen(
        tmp_path,
        "type: scroll, id: outer, bars: false, width: 100, height: 60, margin_top: 40, "
        f"children: [{inner}, {{type: panel, height: 300}}]",
    )
    assert red_box(pilot) == (0, 40, 50, 100)
    ui["outer"].scroll_y = 130
    assert red_box(pilot) == (0, 40, 50, 60)
    ui["outer"].scroll_y = 160
    assert red_box(pilot) is None


def test_an_open_dropdown_is_drawn_and_clicked_outside_its_panel(tmp_path):
    ui, pilot = screen(
        tmp_path,
        "type: panel, height: 40, overflow: hidden, "
        "children: [{type: dropdown, id: it, options: [a, b, c]}]",
        top="styles: {'dropdown::option': {background: red}}",
    )
    pilot.click("it")
    pilot.advance(0.5)
    left, _, right, bottom = red_box(pilot)
    assert bottom > 100
    assert pilot.click(((left + right) / 2, bottom - 4)) and ui["it"].value == "c"


def test_while_composing_backspace_and_enter_leave_the_text_alone(tmp_path):
    ui, pilot = screen(
        tmp_path, "type: text_input, id: it, on_submit: sent = true", top="state: {sent: false}"
    )
    pilot.click("it")
    pilot.type("ab")
    pilot.send(events.Composition("にほ", 2))
    assert pilot.press("backspace") and pilot.press("enter")
    pilot.send(events.Text("に"))
    assert ui["it"].value == "abに" and not ui.state.sent


def test_a_hidden_button_gives_the_pad_to_its_neighbour(tmp_path):
    ui, pilot = screen(
        tmp_path,
        "type: button, id: first, autofocus: true, on_click: pressed = 1",
        "type: button, on_click: pressed = 2",
        top="state: {pressed: 0}",
    )
    ui["first"].visible = False
    pilot.pad("a")
    assert ui.state.pressed == 2


def test_hover_follows_what_scrolls_under_a_still_pointer(tmp_path):
    ui, pilot = screen(
        tmp_path,
        "type: scroll, id: page, children: [{type: button, for: n in range(20), height: 40}]",
    )
    pilot.hover((5, 20))
    ui["page"].scroll_y = 80
    pilot.advance(0)
    assert [n for n, row in enumerate(ui["page"].children) if has_state(row, "hover")] == [2]


def test_an_image_set_by_a_worker_thread_shows_in_the_next_frame(tmp_path):
    ui, pilot = screen(tmp_path, "type: image, id: it")
    with ThreadPoolExecutor() as pool:
        pool.submit(ui["it"].set, src=np.full((10, 20, 4), RED, np.uint8)).result()
    assert ui["it"].src is None
    assert red_box(pilot) == (0, 0, 20, 10)
