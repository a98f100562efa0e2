"""The example package installs, passes its own tests and strict mypy, and can be read aloud."""

import shutil
import subprocess
import sys

import pytest
from display import environment
from sources import ROOT

READER = """
import extra_controls, grove_ui
from grove_ui.access.outline import focus_among, outline
from grove_ui.access.requests import perform

ui = grove_ui.load("synth.yaml")

def items():
    ui.update(1)
    return [item for top in outline(ui) for item in top.walk()]

def find(role, name):
    return next(item for item in items() if (item.role, item.name) == (role, name))

knob = find("slider", "cutoff")
assert (knob.facts["numeric_value"], knob.facts["max_numeric_value"]) == (65, 100)
perform(ui.input, knob, "increment")
assert ui.state.patch.cutoff == 66
perform(ui.input, knob, "set_value", 20.4)
assert ui.state.patch.cutoff == 20

box = find("combo_box", "Preset")
assert (box.facts["value"], box.facts["expanded"]) == ("Warm pad", False)
perform(ui.input, box, "expand")
assert find("combo_box", "Preset").facts["expanded"]
assert focus_among(ui, items()).name == "Warm pad"
perform(ui.input, find("list_box_option", "Pluck"), "click")
assert find("combo_box", "Preset").facts["value"] == ui.state.patch.name == "Pluck"
"""

DECORATED = """
from typing import assert_type

from grove_ui import UIPanel, register_widget

@register_widget
class Bare(UIPanel): ...

@register_widget("named")
class Named(UIPanel): ...

@register_widget(look="look.yaml")
class Looking(UIPanel): ...

assert_type((Bare(), Named(), Looking()), tuple[Bare, Named, Looking])
assert_type(register_widget("again", Bare), type[Bare])
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs Python beside the example's layout, with the package only as pip has installed it."""
    pytest.importorskip("mypy", reason="needs the whole dev extra, and pip")
    folder = tmp_path_factory.mktemp("example")
    work, site = shutil.copytree(ROOT / "examples/extra_controls", folder / "work"), folder / "site"

    def run(*arguments, cwd=work):
        env = environment(PYTHONPATH=str(site))
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]

    offline = "--no-deps", "--no-build-isolation", "--no-index"
    run("-m", "pip", "install", "--quiet", *offline, "--target", site, ".")
    shutil.rmtree(work / "extra_controls")
    return run


def test_its_own_tests_pass(run):
    run("-m", "pytest", "-q", "test_controls.py")


def test_a_screen_reader_can_use_both(run):
    run("-c", READER)


def test_it_passes_strict_mypy_as_does_each_form_of_the_decorator(run, tmp_path):
    (tmp_path / "decorated.py").write_text(DECORATED)
    package = ROOT / "examples/extra_controls/extra_controls"
    run("-m", "mypy", "--strict", package, tmp_path / "decorated.py", cwd=ROOT)
