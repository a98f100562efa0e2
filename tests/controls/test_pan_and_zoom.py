import pytest
from playing import focused_id, play

from grove_ui.input.events import PointerButton, Touch

MAP = """
root:
  type: panel
  padding: 20
  direction: DIRECTION
  children:
    - type: scroll
      id: map
      border: 3 red
      min_zoom: 0.2
      max_zoom: 3
      drag_to_pan: true
      on_zoom: note(event.value)
      children:
        - type: panel
          width: 2000
          height: 1500
          children:
            - {type: button, id: node, for: i in range(8), position: absolute, text: Skill,
               left: "${200 + 220 * i}", top: "${150 + 160 * i}", on_click: note('click')}
"""


def open_map(folder, direction="ltr"):
    ui, pilot, notes = play(folder, MAP.replace("DIRECTION", direction))
    return ui, pilot, notes, [each for each in ui["map"].walk() if each.type == "button"]


def middle(widget):
    x, y, width, height = widget.bounds
    return x + width / 2, y + height / 2


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_the_wheel_zooms_about_the_pointer_within_the_bounds(tmp_path, direction):
    ui, pilot, notes, nodes = open_map(tmp_path, direction)
    nodes[4].focus()
    at, width = middle(nodes[4]), nodes[4].bounds.width
    for notches in (-2, -30, 8):
        pilot.scroll(at, 60 * notches)
        assert middle(nodes[4]) == pytest.approx(at, abs=2)
        assert nodes[4].bounds.width == pytest.approx(width * ui["map"].zoom, abs=2)
    assert notes == pytest.approx([1.44, 3, 3 / 1.2**8])
    pilot.click(at)
    assert notes[-1] == "click"


def test_content_that_is_zoomed_out_past_the_view_is_centred(tmp_path):
    ui, _, notes, _ = open_map(tmp_path)
    ui["map"].zoom = 0.01
    assert ui["map"].zoom == 0.2 and not notes
    assert middle(ui["map"].children[0]) == pytest.approx((300, 200), abs=1)
    assert ui["map"].max_scroll_x == ui["map"].max_scroll_y == 0


def test_the_mouse_drags_it_from_a_button_without_clicking_and_it_coasts(tmp_path):
    ui, pilot, notes, nodes = open_map(tmp_path)
    ui["map"].zoom_to(2, (23, 23))
    pilot.drag(nodes[0], (300, 100), release=False)
    assert middle(nodes[0]) == pytest.approx((300, 100), abs=1)
    assert ui.platform.cursor == "grabbing"
    pilot.advance(0.02)
    pilot.send(PointerButton(280, 100, down=False, time=ui.tree.clock.time + 0.8))
    at = ui["map"].scroll_x
    pilot.advance(0.5)
    assert ui["map"].scroll_x > at + 50 and "click" not in notes


def test_without_those_props_the_mouse_neither_drags_nor_zooms(tmp_path):
    ui, pilot, _, _ = open_map(tmp_path)
    ui["map"].set(min_zoom=None, max_zoom=None, drag_to_pan=False)
    pilot.drag((400, 300), (100, 100))
    pilot.scroll((400, 300), 60)
    assert (ui["map"].zoom, ui["map"].scroll_x, ui["map"].scroll_y) == (1, 0, 60)


def test_a_pinch_keeps_what_is_under_a_still_finger_there(tmp_path):
    ui, pilot, notes, nodes = open_map(tmp_path)
    x, y = middle(nodes[0])
    pilot.send(Touch(x, y, "down", 1), Touch(x + 100, y, "down", 2))
    pilot.send(*(Touch(x + span, y, "move", 2) for span in range(120, 201, 20)))
    pilot.send(Touch(x + 200, y, "up", 2), Touch(x, y, "up", 1))
    pilot.advance(1)
    assert ui["map"].zoom == pytest.approx(2) and "click" not in notes
    assert middle(nodes[0]) == pytest.approx((x, y), abs=2)


@pytest.mark.parametrize("zoom", [0.5, 2.5])
def test_it_follows_the_focus_at_any_zoom(tmp_path, zoom):
    ui, pilot, _, nodes = open_map(tmp_path)
    ui["map"].zoom = zoom
    for node in nodes:
        pilot.pad("right")
        x, y, width, height = node.bounds
        assert ui.focused is node and 23 < x < 577 - width and 23 < y < 377 - height


def test_triggers_and_keys_zoom_about_the_focus_and_the_right_stick_pans(tmp_path):
    ui, pilot, _, nodes = open_map(tmp_path)
    nodes[4].focus()
    at = middle(nodes[4])
    pilot.pad("rt", hold=1.5)
    assert ui["map"].zoom == 3
    pilot.press("-", "0", "-")
    assert ui["map"].zoom == pytest.approx(1 / 1.2) and focused_id(ui) == "node"
    assert middle(nodes[4]) == pytest.approx(at, abs=2)
    pilot.stick(0, 1, "right")
    pilot.advance(0.1)
    assert middle(nodes[4])[1] < at[1] - 100 and ui["map"].zoom == pytest.approx(1 / 1.2)


def test_panning_and_zooming_lay_nothing_out(tmp_path):
    ui, pilot, _, _ = open_map(tmp_path)
    pilot.scroll((500, 50), -60)
    before = ui.tree.layout.laid_out
    pilot.scroll((500, 50), -60)
    pilot.drag((500, 50), (300, 40))
    assert ui.tree.layout.laid_out == before


def test_a_tooltip_on_a_map_keeps_its_size(tmp_path):
    ui, pilot, _, nodes = open_map(tmp_path)
    ui["map"].zoom, nodes[1].tooltip = 0.3, "Fire"
    pilot.hover(nodes[1])
    pilot.advance(1)
    [tip] = ui.tree.layers
    assert tip.widget.bounds.width == tip.widget.rect.width


@pytest.mark.parametrize(
    "handlers", ["on_pointer_move: take", "on_press: take, on_pointer_move: x = event.x"]
)
def test_a_drag_that_a_handler_takes_is_no_click(tmp_path, handlers):
    layout = f"{{state: {{x: 0}}, root: {{type: panel, on_click: note(1), {handlers}}}}}"
    ui, pilot, notes = play(tmp_path, layout)
    ui.on("take", lambda event: event.stop())
    pilot.drag((50, 50), (200, 50))
    pilot.swipe((50, 50), (200, 50))
    pilot.drag((50, 50), (52, 50))
    assert notes == [1]


def test_components_keep_their_own_zoom_and_hold(tmp_path):
    layout = """
    components:
      lens:
        props: {zoom: 3}
        root: {type: scroll, children: [{type: text, id: said, text: "${zoom}"}]}
      crate:
        props: {hold: 5}
        root: {type: button, text: "${hold}", on_click: note(hold)}
    root: {type: panel, children: [{type: lens, id: lens, zoom: 7}, {type: crate, id: crate}]}
    """
    ui, pilot, notes = play(tmp_path, layout)
    said = ui["lens"]["said"]
    pilot.click("crate")
    assert (said.text, said.bounds, ui["lens"].zoom, notes) == ("7", said.rect, 7, [5])
    assert not ui["crate"].children


def test_a_zoom_may_be_set_before_the_bound_that_allows_it(tmp_path):
    area = open_map(tmp_path)[0]["map"]
    area.zoom, area.max_zoom = 5, 6
    assert area.zoom == 5
    area.zoom_to(9)
    area.max_zoom = 10
    assert area.zoom == 6


def test_a_zoom_outlasts_a_new_style(tmp_path):
    ui, _, _, nodes = open_map(tmp_path)
    ui["map"].zoom = 2
    before = nodes[0].bounds
    ui.theme = "light"
    assert nodes[0].bounds[2:] == before[2:]
