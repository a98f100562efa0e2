import numpy as np
import pytest
from support import load

from grove_ui import Camera2D, Camera3D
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


# Down -z from the origin, with a right angle of view, from 1 to 101 away.
AHEAD = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1.02, -2.02], [0, 0, -1, 0]])
TURNED_ROUND = AHEAD @ np.diag([-1, 1, -1, 1])
FLAT = np.diag([0.1, 0.1, -0.1, 1]) + np.eye(4, k=3)[[1, 1, 0, 1]] * -1  # orthographic


def world(tmp_path, *points):
    ui = load(tmp_path, PLATES, size=(400, 300), state={"units": [{"at": at} for at in points]})
    ui.camera = Camera3D(AHEAD)
    return ui


@pytest.mark.parametrize("matrix", [AHEAD, AHEAD.tolist(), tuple(AHEAD.T.flat)])
def test_a_3d_point_lands_where_the_matrix_puts_it(tmp_path, matrix):
    ui = world(tmp_path, (2, 1, -4), np.array([-5.0, 0, -10]))
    ui.camera = Camera3D(matrix)
    assert (centre(ui["plate_0"]), centre(ui["plate_1"])) == pytest.approx(
        np.array([(300, 112.5), (100, 150)]), abs=0.5
    )


@pytest.mark.parametrize("matrix", [AHEAD, FLAT])
def test_the_nearest_is_on_top_and_what_is_behind_is_gone(tmp_path, matrix):
    ui = world(tmp_path, (0, 0, -3), (0, 0, -9), (0, 0, 4), (0, 0, -5))
    ui.camera.matrix, pilot = matrix, Pilot(ui)
    for change, nearest in [
        (lambda: None, 0),
        (lambda: ui.state.units[1].update(at=(0, 0, -2)), 1),
        (lambda: setattr(ui.camera, "matrix", TURNED_ROUND), 2),
        (lambda: setattr(ui.camera, "matrix", AHEAD), 1),
    ]:
        change()
        pilot.click((200, 150))
        assert ui.state.picked == nearest
        assert bool(ui["plate_2"].bounds.width) == (nearest == 2)
    ui.camera = Camera2D()
    pilot.click((200, 150))
    assert ui.state.picked == 3 and ui["plate_2"].bounds.width


def test_sorting_needs_no_layout_and_leaves_the_hud_on_top(tmp_path):
    ui = world(tmp_path, (0, 0, -3), (0, 0, -4))
    hud = ui.root.add(
        ui.create("panel", height=240, on_click=lambda: ui.state.update(picked="hud"))
    )
    ui.update(0)
    ui.state.units[1]["at"] = (0, 0, -2)
    ui.update(0)
    assert ui.stats.laid_out == 0 and not ui.busy
    Pilot(ui).click((200, 150))
    assert ui.state.picked == "hud" and hud.bounds.height == 240


@pytest.mark.parametrize("matrix", [np.eye(3), AHEAD * np.nan])
def test_a_bad_matrix_is_refused(matrix):
    with pytest.raises(ValueError, match="4 rows"):
        Camera3D(matrix)
