from support import load

from grove_ui import Camera2D
from grove_ui.testing import Pilot

PLATES = """
root:
  type: panel
  padding: 30
  children:
    - type: panel
      for: i, unit in enumerate(units)
      id: plate_${i}
      anchor: ${unit.at}
      width: 40
      height: 10
      on_click: picked = i
state: {picked: null}
"""


def centre(widget):
    x, y, width, height = widget.rect
    return x + width / 2, y + height / 2


def test_widgets_follow_their_points_and_the_camera_without_layout(tmp_path):
    units = [{"at": (10 * i, 0)} for i in range(50)]
    ui = load(tmp_path, PLATES, size=(400, 300), state={"units": units})
    assert centre(ui["plate_3"]) == (30, 0)
    ui.camera = camera = Camera2D(position=(0, 0), zoom=2, size=(400, 300))
    for step in (1, 2):
        units[3]["at"] = (5, 20 * step)
        camera.position = (step, 0)
        ui.update(0)
        assert centre(ui["plate_3"]) == camera.world_to_screen(units[3]["at"])
        assert ui.stats.laid_out == 0
    Pilot(ui).click("plate_3")
    assert ui.state.picked == 3


def test_a_widget_returns_to_the_flow_when_it_loses_its_anchor(tmp_path):
    ui = load(tmp_path, PLATES, state={"units": [{"at": (90, 90)}, {"at": (50, 50)}]})
    ui.state.units[0]["at"] = None
    ui.update(0)
    assert ui["plate_0"].rect == (30, 30, 40, 10)
    assert centre(ui["plate_1"]) == (50, 50)
    assert not ui.busy
