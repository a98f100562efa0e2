"""`grove-ui new` makes projects that check, pass their own tests, and run in a real window."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml
from display import environment, wait_until

from grove_ui.cli import main
from grove_ui.cli.new import TEMPLATES

# The window's title, the layout to edit, and a point that the root's background shows through.
WINDOWS = {
    "game": ("Fireflies", "title.yaml", (5, 5)),
    "tool": ("Item editor", "main.yaml", (5, 590)),
    "pygame": ("Bubbles", "hud.yaml", (5, 5)),
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module", params=TEMPLATES)
def project(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "my project é" / request.param
    assert main(["new", str(folder), "--template", request.param]) == 0
    return folder


def test_its_own_tests_pass(project):
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=project, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_its_files_check_and_fit_the_schemas_that_they_name(project):
    assert main(["check", str(project / "ui")]) == 0
    for path in project.glob("ui/*.yaml"):
        text = path.read_text()
        named = re.match(r"# yaml-language-server: \$schema=(\S+)", text)[1]
        jsonschema.validate(yaml.safe_load(text), json.loads((path.parent / named).read_text()))
    settings = json.loads((project / ".vscode/settings.json").read_text())
    assert all((project / name).is_file() for name in settings["yaml.schemas"])


def test_its_readme_says_how_to_write_the_same_schemas(project, monkeypatch):
    monkeypatch.chdir(project)
    before = contents(project / "schemas")
    line = re.search(r"^grove-ui (schema .*)", (project / "README.md").read_text(), re.M)[1]
    assert main(line.split()) == 0
    assert contents(project / "schemas") == before


def test_it_opens_a_window_that_follows_a_save(project, display, tmp_path):
    title, name, point = WINDOWS[project.name]
    display.environment["XDG_CONFIG_HOME"] = str(tmp_path)
    with display.python(project / "main.py", cwd=tmp_path) as program:
        window = display.window(title)
        wait_until(lambda: len(window.picture().getcolors(1 << 24)) > 200, "the first frame")
        layout = project / "ui" / name
        layout.write_text(layout.read_text().replace("\nroot:\n", "\nroot:\n  background: red\n"))
        wait_until(lambda: window.picture().getpixel(point) == (255, 0, 0), "the reload")
    assert not [line for line in program.output if "Traceback" in line or ".yaml:" in line]


def test_it_joins_other_files_in_the_current_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["new", "."]) == 0
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "ui/title.yaml").is_file()
    assert "cd " not in capsys.readouterr().out


@pytest.mark.parametrize("obstacle", ["main.py", "ui", "schemas", ".gitignore"])
@pytest.mark.parametrize("is_link", [False, True])
def test_with_anything_in_the_way_nothing_is_written(tmp_path, capsys, obstacle, is_link):
    if is_link:
        (tmp_path / obstacle).symlink_to(tmp_path / "nowhere")
    else:
        (tmp_path / obstacle).write_text("mine")
    before = contents(tmp_path)
    assert main(["new", str(tmp_path)]) == 1
    assert contents(tmp_path) == before
    assert re.search(f"{obstacle}.*nothing was written", capsys.readouterr().err)


def test_a_folder_that_cannot_be_made_is_a_message(tmp_path, capsys):
    assert main(["new", str(tmp_path / "parent" / ("x" * 300))]) == 1
    assert "cannot write" in capsys.readouterr().err
    assert not contents(tmp_path)
