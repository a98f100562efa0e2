import pytest
from support import load

from grove_ui.testing import Pilot

SPLIT = """
state: {{share: 0.25, both: true}}
root:
  type: panel
  children:
    - type: split
      id: s
      bind: share
      {}
      children:
        - {{type: scroll, id: first, children: [{{type: button, id: one, text: One}}]}}
        - type: panel
          id: second
          if: both
          min_width: 100
          children: [{{type: button, id: two}}]
"""


def make(tmp_path, more=""):
    ui = load(tmp_path, SPLIT.format(more), size=(401, 201))
    return ui, ui["s"].part("divider"), Pilot(ui)


@pytest.mark.parametrize(
    ("more", "to", "first"),
    [
        ("", (240.5, 50), (0, 0, 240, 201)),
        ("direction: rtl", (160.5, 50), (161, 0, 240, 201)),
        ("orientation: vertical", (50, 120.5), (0, 0, 401, 120)),
    ],
)
def test_dragging_moves_the_divider(tmp_path, more, to, first):
    ui, divider, pilot = make(tmp_path, more)
    pilot.drag(divider, to)
    assert ui.state.share == pytest.approx(0.6, abs=0.004)
    assert ui["first"].rect == pytest.approx(first, abs=1)


def test_limits_hold(tmp_path):
    ui, divider, pilot = make(tmp_path)
    pilot.drag(divider, (-50, 50))
    assert ui.state.share == 0.1
    pilot.drag(divider, (900, 50))
    assert (ui["second"].rect.width, divider.children[0].rect.x) == (100, pytest.approx(300, abs=1))


def test_keys_move_it(tmp_path):
    ui, divider, pilot = make(tmp_path)
    pilot.press("shift+tab", "right", "right", "left")
    assert (ui.focused, ui.state.share) == (divider, 0.3)


def test_a_pad_crosses_it_unless_it_takes_hold(tmp_path):
    ui, _, pilot = make(tmp_path)
    ui["one"].focus()
    pilot.pad("right", "a", "right", "b", "right")
    assert (ui.focused, ui.state.share) == (ui["two"], 0.3)


def test_a_lone_child_fills_it(tmp_path):
    ui, divider, _ = make(tmp_path)
    ui.state.both = False
    assert (ui["first"].rect.width, divider.visible) == (401, False)
