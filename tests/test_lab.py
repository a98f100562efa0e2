"""examples/lab, with real input."""

import csv
import runpy
from pathlib import Path

import numpy as np
import pytest

from grove_ui.testing import Pilot

MAIN = Path(__file__).parents[1] / "examples/lab/main.py"


@pytest.fixture
def pilot():
    with runpy.run_path(str(MAIN))["open_lab"](headless=True, watch=False) as app:
        yield Pilot(app)


def test_it_is_short():
    assert len(MAIN.read_text().splitlines()) < 150


def test_the_panes_follow_the_simulation(pilot):
    ui, lab = pilot.ui, pilot.ui.state.lab
    before = pilot.screenshot()
    pilot.advance(0.5)
    after = pilot.screenshot()
    assert lab.mean_v[-1] > lab.mean_v[0] and ui["means"].view["x"][1] >= lab.time
    x, y, width, height = ui["heat"].rect
    assert before.crop((x, y, x + width, y + height)) != after.crop((x, y, x + width, y + height))


def test_with_no_feed_and_no_decay_the_reaction_keeps_its_matter(pilot):
    lab = pilot.ui.state.lab
    lab.params.feed = lab.params.kill = 0
    total = np.sum(lab.u + lab.v)
    pilot.advance(0.2)
    assert np.sum(lab.u + lab.v) == pytest.approx(total, rel=1e-4)


def test_pausing_painting_presets_and_undo(pilot):
    lab = pilot.ui.state.lab
    pilot.click("run")
    lab.v[:] = 0
    pilot.click("heat")
    assert lab.v[80, 80] == pytest.approx(0.3) and lab.v[80, 90] == 0
    pilot.click("Waves")
    assert pilot.ui["params"]["feed"].value == 0.014
    pilot.press("mod+z")
    assert (lab.params.feed, lab.params.kill) == (0.0545, 0.062)


def test_the_menus_close_a_pane_and_export(pilot, tmp_path):
    pilot.press("mod+p", "alt+v", "d", "enter", "mod+e")
    pilot.advance(0.1)
    pilot.press("mod+a")
    pilot.type(f"{tmp_path / 'run'}\n")
    pilot.advance(0.1)
    heading, *rows = csv.reader((tmp_path / "run.csv").read_text().splitlines())
    assert heading == ["step", "u", "v"] and len(rows) == len(pilot.ui.state.lab.times)
    assert not pilot.ui["dish"].is_shown


def test_a_probe_is_chosen_and_moved_in_the_table(pilot):
    lab = pilot.ui.state.lab
    pilot.click(pilot.ui["probes"].children[1].children[2])
    pilot.type("12\n")
    assert lab.probes[1].y == 12 and lab.chosen is not lab.probes[0]
    assert lab.probes[1].v == lab.v[12, 80]
