import pytest
from playing import play
from support import overlays

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.core.widget import element_of
from grove_ui.input.events import FocusLost, PointerButton
from grove_ui.testing import Pilot

BAG = """
state: {sword: {kind: weapon, name: Sword}, held: true}
styles:
  .slot: {width: 80, height: 80, background: "#000"}
root:
  type: panel
  flex_direction: row
  gap: 20
  children:
    - type: panel
      id: item
      if: held
      class: slot
      drag: ${sword}
      on_drag_end: note(event.dropped)
      children: [{type: panel, margin: 20, height: 40, background: "#f00"}]
    - {type: panel, id: head, class: slot, accepts: [hat], on_drop: note("head")}
    - {type: panel, id: hand, class: slot, accepts: weapon, on_drop: note(event.value.name)}
"""


def test_a_payload_is_dropped_where_it_is_accepted(tmp_path):
    ui, pilot, notes = play(tmp_path, BAG)
    pilot.drag("item", "head")
    pilot.drag("item", "hand")
    assert notes == [False, "Sword", True]
    assert not overlays(ui) and len(ui.root.children) == 3


def test_accepts_may_be_a_function(tmp_path):
    ui, pilot, notes = play(tmp_path, BAG)
    ui["head"].accepts = lambda payload: payload["name"] == "Sword"
    pilot.drag("item", "head")
    assert notes == ["head", True]


def test_the_ghost_looks_like_the_source_and_follows_the_pointer(tmp_path):
    ui, pilot, _ = play(tmp_path, BAG)
    pilot.drag("item", (300, 300), release=False)
    red, green, _ = pilot.screenshot().getpixel((300, 300))[:3]
    assert red > 180 and green < 30
    assert has_state(ui["item"], "dragging") and ui.platform.cursor == "grabbing"
    pilot.hover("hand")
    assert has_state(ui["hand"], "drop-target")
    pilot.hover("head")
    assert "drop-target" not in element_of(ui["hand"]).states | element_of(ui["head"]).states


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda pilot: pilot.press("escape"),
        lambda pilot: pilot.send(FocusLost()),
        lambda pilot: pilot.right_click("hand"),
    ],
)
def test_a_drag_can_be_called_off(tmp_path, interrupt):
    ui, pilot, notes = play(tmp_path, BAG)
    pilot.drag("item", "hand", release=False)
    interrupt(pilot)
    pilot.send(PointerButton(240, 40, down=False))
    assert notes == [False] and not overlays(ui) and not has_state(ui["item"], "dragging")


def test_a_drag_outlives_its_source(tmp_path):
    ui, pilot, notes = play(tmp_path, BAG)
    pilot.drag("item", (300, 300), release=False)
    ui.state.held = False
    pilot.send(PointerButton(140, 40, down=False))
    assert notes[0] == "Sword"


def test_a_press_that_barely_moves_is_a_click(tmp_path):
    ui, pilot, notes = play(tmp_path, BAG)
    ui["item"].on("click", lambda: notes.append("click"))
    pilot.drag((10, 10), (12, 11))
    assert notes == ["click"]


def test_a_finger_drags(tmp_path):
    _, pilot, notes = play(tmp_path, BAG)
    pilot.swipe("item", "hand")
    assert notes == ["Sword", True]


def test_pick_and_place_by_pad_and_keys(tmp_path):
    ui, pilot, notes = play(tmp_path, BAG)
    pilot.pad("down", "a", "right", "a")
    assert not notes and ui.input.drag.payload["name"] == "Sword"
    pilot.pad("right", "a")
    pilot.press("left", "left", "ctrl+space", "right", "escape")
    assert notes == ["Sword", True, False]


def test_the_ghost_leaves_the_focus_ring_behind(tmp_path):
    ui, pilot, _ = play(tmp_path, BAG)
    ui["item"].outline = "6 lime"
    x, y, width, height = ui["item"].rect
    pilot.drag("item", (300, 300), release=False)
    picture = pilot.screenshot()
    assert picture.getpixel((x + width + 3, y + height / 2))[1] > 100
    assert picture.getpixel((300 + width / 2 + 3, 300))[1] < 50


def test_a_payload_held_near_an_edge_scrolls_to_targets_out_of_sight(tmp_path):
    ui, pilot, notes = play(
        tmp_path,
        """
        root:
          type: list
          children:
            - {type: panel, for: i in range(30), height: 40, drag: "${i + 1}", on_drop: note(i)}
        """,
    )
    pilot.drag((50, 20), (50, 200), release=False)
    pilot.advance(0.5)
    assert ui.root.scroll_y == 0
    pilot.hover((50, 395))
    pilot.advance(3)
    pilot.send(PointerButton(50, 395, down=False))
    assert notes == [29] and ui.root.scroll_y == 800
    pilot.advance(1)
    assert not ui.busy


def test_a_toast_may_open_during_a_drag(tmp_path):
    item = "{type: panel, id: item, drag: 1, width: 20, height: 20}"
    ui, pilot, _ = play(tmp_path, f"root: {{type: panel, children: [{item}]}}")
    pilot.drag("item", (200, 100), release=False)
    assert ui.toast("Heavy").is_shown and has_state(ui["item"], "dragging")


def test_a_control_starts_a_drag_and_claims_the_payload():
    heard = []

    class Tray(grove_ui.UIPanel):
        def handle_press(self, event):
            event.drags = self.children[0], "coin"

        def handle_drag_over(self, event):
            if event.x > 100:
                event.stop()

        def handle_put(self, event):
            heard.append((event.value, event.x))
            if event.x > 200:
                event.stop()

    ui = grove_ui.load({"root": {"type": "panel"}})
    coin = grove_ui.UIPanel(width=40, height=40, on_drag_end=lambda e: heard.append(e.dropped))
    ui.root.add(Tray(width=300, height=40, background="gray", children=[coin]))
    for x in (80, 150, 250):
        Pilot(ui).drag(coin, (x, 20))
    assert heard == [False, ("coin", 150), False, ("coin", 250), True]
