import pytest
from playing import focused_id, open_layer, play, record
from support import context_of

from grove_ui.authoring import has_state
from grove_ui.core.widget import Widget, element_of
from grove_ui.input.events import (
    FocusLost,
    PointerButton,
    PointerLeft,
    PointerMove,
    Touch,
    Wheel,
)

CARD = """
state: {shown: true}
root:
  type: panel
  align_items: start
  children:
    - type: panel
      id: card
      if: shown
      background: gray
      padding: 20
      gap: 20
      on_click: note("card")
      children:
        - {type: button, id: a, text: A, width: 100, on_click: note("a")}
        - {type: button, id: b, text: B, width: 100, on_click: note("b")}
"""
ON_A, ON_B, GAME = (30, 30), (30, 90), (500, 300)


def test_a_click_bubbles_until_it_is_stopped(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    ui["b"].on("click", lambda event: event.stop())
    assert pilot.click("a") and pilot.click("b")
    assert notes == ["a", "card", "b"]


def test_sliding_off_a_button_calls_the_click_off(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    pilot.drag("a", "b", release=False)
    assert has_state(ui["a"], "pressed")
    pilot.send(PointerButton(*ON_B, down=False))
    assert not notes and not has_state(ui["a"], "pressed")


def test_double_and_right_clicks(tmp_path):
    ui, pilot, _ = play(tmp_path, CARD)
    heard = record(ui["a"], "click", "double_click", "right_click")
    pilot.click("a")
    pilot.click("a")
    pilot.double_click("a")
    pilot.right_click("a")
    assert heard == ["click"] * 4 + ["double_click", "right_click"]


def test_time_stamps_tell_two_slow_clicks_in_one_frame_from_a_double_click(tmp_path):
    ui, _, _ = play(tmp_path, CARD)
    heard = record(ui["a"], "double_click")
    for time in (1.0, 3.0):
        for down in (True, False):
            ui.handle(PointerButton(*ON_A, down=down, time=time))
    assert not heard


def test_events_in_one_frame_each_see_what_the_last_did(tmp_path):
    ui, _, notes = play(tmp_path, CARD)
    ui["a"].on("click", lambda: ui.state.update(shown=False))
    used = [ui.handle(PointerButton(*at, down=down)) for at in (ON_A, ON_B) for down in (1, 0)]
    assert used == [True, True, False, False] and "b" not in notes


def test_two_clicks_in_one_frame_do_not_drop_the_same_item_twice(tmp_path):
    bag = ["rope", "lamp", "key"]
    rows = "root: {type: panel, children: [{type: button, for: x in bag, on_click: drop(x)}]}"
    ui, _, _ = play(tmp_path, rows, state={"bag": bag})
    ui.on("drop", lambda item: bag.remove(item))
    for down in (True, False) * 2:
        ui.handle(PointerButton(10, 10, down=down))
    assert bag == ["key"]


def test_a_release_goes_to_the_side_that_saw_the_press(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    assert ui.handle(PointerButton(*ON_A))
    assert ui.handle(PointerMove(*GAME)) and ui.wants_pointer
    assert ui.handle(PointerButton(*GAME, down=False))

    assert not ui.handle(PointerButton(*GAME))
    assert not pilot.hover("a") and not ui.wants_pointer
    assert not has_state(ui["a"], "hover")
    assert not ui.handle(PointerButton(*ON_A, down=False))
    assert has_state(ui["a"], "hover") and not notes


def test_a_popup_that_closes_on_the_press_keeps_the_release_from_the_game(tmp_path):
    ui, _, _ = play(tmp_path, CARD)
    layer = open_layer(ui, height=100)
    layer.on("press", lambda: layer.remove())
    assert ui.handle(PointerButton(250, 150))
    assert ui.handle(PointerButton(250, 150, down=False))


def test_a_press_outside_a_popup_offers_to_dismiss_it(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    layer = open_layer(ui, height=100)
    layer.handle_dismiss = lambda event: (event.stop(), layer.remove())
    pilot.click((250, 150))
    assert layer.is_mounted
    assert pilot.click("a") and not layer.is_mounted and not notes


def test_whoever_stops_a_press_captures_the_pointer(tmp_path):
    ui, pilot, _ = play(tmp_path, CARD)
    ui["card"].on("press", lambda event: event.stop())
    targets = set()
    ui["card"].on("pointer_move", lambda event: event.button and targets.add(event.target))
    heard = record(ui["card"], "release")
    pilot.drag("a", GAME)
    assert targets == {ui["card"]} and heard == ["release"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("visible", False), ("disabled", True), ("translate", [300, 0]), ("display", "none")],
)
def test_hover_follows_changes_under_a_still_pointer(tmp_path, name, value):
    ui, pilot, _ = play(tmp_path, CARD)
    button = ui["a"]
    heard, before = record(button, "pointer_enter", "pointer_leave"), getattr(button, name)
    pilot.hover("a")
    assert "hover" in element_of(button).states & element_of(ui["card"]).states
    setattr(button, name, value)
    ui.update(0)
    assert not has_state(button, "hover")
    setattr(button, name, before)
    ui.update(0)
    pilot.send(PointerLeft())
    assert heard == ["pointer_enter", "pointer_leave"] * 2


def test_a_handler_may_remove_its_own_widget(tmp_path):
    ui, pilot, _ = play(tmp_path, CARD)
    card, button = ui["card"], ui["a"]
    button.on("click", lambda: card.remove())
    assert pilot.click("a")
    assert (ui.focused, context_of(ui).hovered, ui.wants_pointer) == (None, ui.root, False)
    assert not element_of(button).states


def test_a_button_disabled_while_pressed_does_not_click(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    pilot.send(PointerButton(*ON_A))
    ui["a"].disabled = True
    assert pilot.send(PointerButton(*ON_A, down=False)) and not notes


def test_losing_the_window_cancels_a_press(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    pilot.send(PointerButton(*ON_A), FocusLost())
    assert element_of(ui["a"]).states.isdisjoint({"pressed", "hover"})
    pilot.send(PointerButton(*ON_A, down=False))
    assert not notes


def test_the_cursor_follows_the_style(tmp_path):
    ui, pilot, _ = play(tmp_path, CARD)
    ui["b"].cursor = "crosshair"
    seen = [(pilot.hover(at), ui.platform.cursor)[1] for at in ("a", "b", GAME)]
    assert seen == ["pointer", "crosshair", "default"]


def test_the_wheel_is_in_pixels_and_shift_turns_it_sideways(tmp_path):
    ui, pilot, _ = play(tmp_path, CARD)
    turns = []
    ui["card"].on("wheel", lambda event: turns.append((event.dx, event.dy)))
    pilot.scroll("a", 120)
    pilot.send(Wheel(0, 1, frozenset(["shift"])))
    assert turns == [(0, 120), (60, 0)]


def test_zoom_maps_the_hosts_positions(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    ui.input.zoom = 3
    pilot.send(PointerButton(90, 270), PointerButton(90, 270, down=False))
    assert notes[0] == "b"


def test_a_tap_clicks_and_focuses_without_hover(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    assert pilot.tap("a") and not pilot.send(Touch(*GAME, "down", 5))
    assert notes == ["a", "card"] and not has_state(ui["a"], "hover")
    pilot.tap("b")
    assert focused_id(ui) == "b"


def test_two_fingers_press_two_buttons(tmp_path):
    _, pilot, notes = play(tmp_path, CARD)
    fingers = [(*ON_A, "down", 1), (*ON_B, "down", 2), (*ON_B, "up", 2), (*ON_A, "cancel", 1)]
    pilot.send(*(Touch(*finger) for finger in fingers))
    assert notes == ["b", "card"]


def test_a_long_touch_is_a_right_click_and_no_click(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    heard = record(ui["a"], "right_click")
    pilot.tap("a", hold=1)
    assert heard == ["right_click"] and not notes


class Scroller(Widget):
    takes_children = True
    travelled, velocity = 0, None

    def handle_pan_start(self, event):
        event.stop()

    def handle_pan(self, event):
        self.travelled += event.dy

    def handle_pan_end(self, event):
        self.velocity = event.dy


def test_a_swipe_goes_to_the_scroller_with_its_velocity_and_clicks_nothing(tmp_path):
    ui, pilot, notes = play(tmp_path, CARD)
    card, scroller = ui["card"], ui.root.add(Scroller())
    scroller.add(card)
    pilot.swipe(ON_A, (30, 230), seconds=0.2)
    assert (scroller.travelled, scroller.velocity) == pytest.approx((200, 1000))
    assert not notes and not has_state(ui["a"], "pressed") and ui.focused is None


def test_bad_events_are_refused_clearly(tmp_path):
    ui, _, _ = play(tmp_path, CARD)
    with pytest.raises(TypeError, match=r"grove_ui\.hosts"):
        ui.handle({"type": "click"})
    with pytest.raises(ValueError, match="finite"):
        ui.handle(PointerMove(float("nan"), 0))
