"""The pytest plugin, as a user's test run meets it."""

import subprocess
import sys

import pytest
from display import environment
from PIL import Image
from support import write

import grove_ui
from grove_ui.testing.snapshots import Snapshots

MENU = """
    root:
      type: panel
      children:
        - {type: panel, width: 20, height: 10, background: %s}
"""
BROKEN = {"root": {"type": "button", "id": "go", "on_click": "missing"}}


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)


def test_an_unrelated_run_imports_none_of_the_toolkit(tmp_path):
    test = """
        import sys

        def test_other(pytestconfig):
            assert pytestconfig.pluginmanager.has_plugin("grove_ui")
            ours = {name for name in sys.modules if name.startswith("grove_ui")}
            assert ours == {"grove_ui", "grove_ui.testing", "grove_ui.testing.plugin"}
            assert not {"numpy", "PIL", "yaml"} & set(sys.modules)
    """
    write(tmp_path / "test_other.py", test)
    done = run_pytest(tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_picture_is_saved_on_request_and_a_change_is_shown(tmp_path):
    test = """
        def test_menu(pilot, assert_picture):
            assert_picture(pilot("menu.yaml", size=(60, 40)))
    """
    write(tmp_path / "test_looks.py", test)
    write(tmp_path / "menu.yaml", MENU % "red")
    saved = tmp_path / "pictures/test_looks/test_menu.png"
    assert run_pytest(tmp_path, "--update-pictures").returncode == 0
    before = saved.read_bytes()

    write(tmp_path / "menu.yaml", MENU % "lime")
    failed = run_pytest(tmp_path)
    report = saved.with_suffix(".diff.png")
    assert failed.returncode == 1
    assert "200 pixels differ" in failed.stdout and str(report) in failed.stdout
    counts = {colour: count for count, colour in Image.open(report).getcolors(1 << 24)}
    assert counts[255, 0, 0] == counts[0, 255, 0] == counts[255, 0, 255] == 200
    assert saved.read_bytes() == before


def test_a_missing_or_damaged_picture_fails_until_updated(tmp_path):
    red = Image.new("RGB", (4, 4), "red")
    for _ in range(2):
        with pytest.raises(AssertionError, match="--update-pictures"):
            Snapshots(tmp_path, "test")(red)
        assert (tmp_path / "test.diff.png").exists()
        (tmp_path / "test.png").write_text("not a picture")
    Snapshots(tmp_path, "test", update=True)(red)
    Snapshots(tmp_path, "test")(red)
    assert [path.name for path in tmp_path.iterdir()] == ["test.png"]


def test_tolerances_and_sizes(tmp_path):
    check = Snapshots(tmp_path, "test")
    picture = Image.new("RGB", (4, 4), (100, 100, 100))
    picture.save(tmp_path / "test-grey.png")
    picture.putpixel((0, 0), (108, 92, 100))
    check(picture, "grey")
    with pytest.raises(AssertionError, match="1 pixels differ"):
        check(picture, "grey", tolerance=7)
    check(picture, "grey", tolerance=7, pixels=1)
    with pytest.raises(AssertionError, match="is 4x3, not 4x4"):
        check(picture.crop((0, 0, 4, 3)), "grey", pixels=100)


def test_every_test_and_call_has_a_file_of_its_own(tmp_path):
    picture = Image.new("RGB", (1, 1))
    for test in ("test[a/b]", "test[a b]", "test[../é]", "test" * 200, "Menu::test"):
        check = Snapshots(tmp_path, test, update=True)
        check(picture)
        check(picture)
        check(picture, "open")
    assert len(list(tmp_path.glob("*.png"))) == 15


def test_the_pilot_fixture_takes_a_layout_a_ui_or_an_app(pilot):
    assert pilot(BROKEN, size=(50, 40)).ui.size == (50, 40)
    ui, app = grove_ui.load(BROKEN), grove_ui.App(headless=True)
    assert pilot(app).ui is app.ui
    pilot(ui, strict=False).click("go")
    assert "missing" in ui.errors[0].message
    with pytest.raises(TypeError, match="size"):
        pilot(ui, size=(1, 1))
