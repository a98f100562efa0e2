"""Scrolling goes where it is meant, and what the user is working on stays in view."""

import pytest

import grove_ui
from grove_ui.input.events import Touch
from grove_ui.testing import Pilot


def play(*children, **style):
    layout = {"root": {"type": "panel", "children": list(children), **style}}
    ui = grove_ui.load(layout, size=(400, 300))
    return ui, Pilot(ui)


TALL = {"type": "panel", "height": 3000}


def test_each_axis_of_the_wheel_goes_to_the_scroller_that_can_use_it():
    wide = {"type": "panel", "width": 3000, "height": 200}
    strip = {"type": "scroll", "id": "strip", "height": 220, "children": [wide]}
    ui, pilot = play({"type": "scroll", "id": "page", "children": [strip, TALL]})
    pilot.scroll((100, 100), 20, dx=3)
    assert (ui["strip"].scroll_x, ui["page"].scroll_y) == pytest.approx((3, 20))


def test_content_follows_one_finger_and_then_the_other():
    ui, pilot = play({"type": "scroll", "id": "page", "children": [TALL]})
    pilot.send(Touch(100, 250, "down", 0), Touch(200, 250, "down", 1))
    for y in (230, 210, 190):
        pilot.send(Touch(100, y, "move", 0), Touch(200, y, "move", 1))
    assert ui["page"].scroll_y == 60
    pilot.send(Touch(100, 190, "up", 0), Touch(200, 170, "move", 1))
    pilot.advance(0.2)
    assert ui["page"].scroll_y == 80


def test_scaled_content_stays_under_the_finger():
    page = {"type": "scroll", "id": "page", "height": 150, "children": [TALL]}
    ui, pilot = play(page, scale=2, justify_content="center")
    pilot.send(Touch(200, 250, "down"), Touch(200, 150, "move"))
    assert ui["page"].scroll_y == 50


@pytest.mark.parametrize("keys", [["mod+end"], ["mod+end", *["up"] * 30], ["down"] * 20])
def test_the_page_follows_the_caret_of_a_tall_field(keys):
    area = {"type": "text_area", "id": "area", "max_rows": 100, "value": "x\n" * 60}
    ui, pilot = play({"type": "scroll", "children": [area]})
    pilot.press("tab", "mod+home", *keys)
    _, top, _, height = ui["area"].part("caret").bounds
    assert 0 <= top <= 300 - height


def test_the_chosen_tab_stays_in_a_bar_that_has_no_room():
    page = {"type": "panel", "for": "i in range(40)", "title": "Page ${i}"}
    ui, pilot = play({"type": "tabs", "id": "t", "orientation": "vertical", "children": [page]})
    for value in (39, 5, 20):
        ui["t"].value = value
        pilot.advance(0)
        _, top, _, height = ui["t"].part("bar").children[value].rect
        assert 0 <= top <= 300 - height
    pilot.scroll((20, 100), -5000)
    assert ui["t"].part("bar").children[0].rect.y == 0


@pytest.mark.parametrize("scale", [0.5, 2])
@pytest.mark.parametrize("type", ["popup", "menu", "tooltip"])
def test_a_popup_is_as_large_as_its_owner_is_drawn(type, scale):
    inside = (
        {"options": ["Oak"]} if type == "menu" else {"children": [{"type": "text", "text": "Oak"}]}
    )
    popup = {"type": type, "id": "pop", "placement": "bottom-start", "distance": 4, **inside}
    owner = {"type": "panel", "id": "owner", "width": 80, "height": 20, "children": [popup]}
    ui, pilot = play({"type": "panel", "scale": scale, "margin": [60, 160], "children": [owner]})
    ui["pop"].show()
    pilot.advance(0.5)
    drawn, beside = ui["pop"].bounds, ui["owner"].bounds
    assert drawn.height == pytest.approx(ui["pop"].rect.height * scale, abs=1)
    assert drawn.y == pytest.approx(beside.y + beside.height + 4 * scale, abs=0.5)
    assert 0 <= drawn.x <= beside.x + 0.5
