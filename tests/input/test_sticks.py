import pytest
from playing import focused_id, play

SCREEN = """
state: {x: 0}
root:
  type: panel
  on_stick: note(['screen', event.value, event.dx])
  children:
    - {type: button, id: first, autofocus: true}
    - {type: button, id: second}
    - type: dialog
      id: lock
      on_stick: x += event.dx * event.seconds
      children: [{type: button, id: left}, {type: button, id: right}]
"""


def test_a_held_stick_is_heard_in_every_frame_and_once_at_rest(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.stick(1, 0, "right")
    notes.clear()
    pilot.advance(0.5)
    assert notes == [["screen", "right", 1]] * 30
    pilot.stick(0.1, 0, "right")
    pilot.advance(0.5)
    assert notes[-2:] == [["screen", "right", 1], ["screen", "right", 0]]
    assert not ui.tree.hooks.tick


def test_it_moves_the_focus_unless_a_handler_stops_it(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.stick(0, 1)
    assert focused_id(ui) == "second"
    pilot.stick(0, 0)
    ui["lock"].on("stick", lambda event: event.stop())
    ui["lock"].show()
    assert pilot.stick(0, 1)
    pilot.advance(1)
    assert focused_id(ui) == "left"


def test_a_modal_that_opens_takes_over_a_stick_that_is_held(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.stick(1, 0)
    ui["lock"].show()
    pilot.advance(0)
    pilot.advance(1)
    assert ui.state.x == pytest.approx(1) and notes[-1] == ["screen", "left", 0]
