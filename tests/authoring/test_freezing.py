"""A starter, built by PyInstaller with no options, runs away from its sources."""

import shutil
import subprocess
import sys
from pathlib import Path

from display import Program, environment, wait_until
from support import write

from grove_ui import stock
from grove_ui.cli import main
from grove_ui.core.registry import TYPES
from grove_ui.freezing import contents

ACCENT = (0xF2, 0xC1, 0x4E)
PATTERN = """<svg width="8" height="8"><rect width="8" height="8" fill="url(#p)"/>
<pattern id="p" width="{0}" height="{0}"><rect width="2" height="4"/></pattern></svg>"""
TRY_A_DRAWING = """
import os, sys, grove_ui
if sys.argv[1:]:
    print("started")
    try:
        layout = {"root": {"type": "image", "src": sys.argv[1]}}
        grove_ui.load(layout, assets=os.path.dirname(sys.argv[1]))
        print("drawn")
    except grove_ui.LayoutError as error:
        print(error)
    sys.exit()
"""
TAKE_STOCK = """
import importlib.util, sys, grove_ui
if sys.argv[1:2] == ["--types"]:
    ui = grove_ui.load(None)
    for name in sys.argv[2:]:
        ui.create(name)
    ui.inspect()
    ui.update(1.0)
    ui.update(1.0)
    tools = "assist checking cli inspector.design language_server".split()
    names = ["tkinter", *(f"grove_ui.{tool}" for tool in tools)]
    print([name for name in names if importlib.util.find_spec(name)], ui.errors)
    sys.exit()
"""


def accent_pixels(window):
    return sum(count for count, colour in window.picture().getcolors(1 << 24) if colour == ACCENT)


def test_a_frozen_starter_runs(tmp_path, display):
    project = tmp_path / "project"
    assert main(["new", str(project)]) == 0
    script = (project / "main.py").read_text()
    (project / "main.py").write_text(f"{TAKE_STOCK}\n{TRY_A_DRAWING}\n{script}")
    env = environment(PYINSTALLER_CONFIG_DIR=str(tmp_path / "cache"))
    command = [sys.executable, "-m", "PyInstaller", "main.py"]
    built = subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    shipped = shutil.move(project / "dist/main", tmp_path / "shipped")
    shutil.rmtree(project)
    assert list(shipped.glob("_internal/uharfbuzz-*/**/LICENSE*"))
    stock_types = [name for name in TYPES if TYPES[name].cls.__module__.startswith("grove_ui")]
    taken = subprocess.run(
        [shipped / "main", "--types", *stock_types], capture_output=True, text=True
    )
    assert (taken.stdout, taken.stderr) == ("[] []\n", "")
    for side, outcome in (4, "drawn"), (10**7, "too much time or memory"):
        drawing = write(tmp_path / "mod/a.svg", PATTERN.format(side))
        tried = subprocess.run([shipped / "main", drawing], capture_output=True, text=True)
        assert tried.stdout.count("started") == 1 and outcome in tried.stdout, tried

    env = display.environment | {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    with Program([shipped / "main"], env, cwd=tmp_path) as program:
        window = display.window("Fireflies")
        wait_until(lambda: accent_pixels(window) > 5000, "the title screen")
        title = accent_pixels(window)
        display.xdotool("key", "Down", "Return")  # Settings has controls that are imported late
        wait_until(lambda: accent_pixels(window) > 1.3 * title, "the settings")
        display.xdotool("key", "shift+Tab", "shift+Tab", "Right")
        saved = tmp_path / "config/Fireflies/settings.json"
        wait_until(lambda: saved.exists() and '"Wild"' in saved.read_text(), "the saved pace")
        program.process.terminate()
        assert program.finish() == 0
    assert not [line for line in program.output if "Traceback" in line or "Warning" in line]


def test_every_control_is_bundled_and_only_the_hosts_in_use():
    modules = contents.modules(hosts=["glfw"])
    classes = [TYPES[name].cls for name in TYPES]
    assert {c.__module__ for c in classes if c.__module__.startswith("grove_ui")} <= set(modules)
    assert "grove_ui.inspector" in modules
    assert not [name for name in modules if ".design" in name]
    assert not [path for path, folder in contents.stock_files() if "design" in folder]
    assert [name for name in modules if ".hosts" in name] == [
        "grove_ui.hosts.glfw",
        "grove_ui.hosts.texture",
    ]
    bundled = {path for path, _ in contents.stock_files()}
    assert {str(path) for path in stock.folder("themes").rglob("*-LICENSE.txt")} < bundled


def test_a_programs_folders_are_bundled_without_code_or_hidden_files(tmp_path):
    for name in ("ui/a.yaml", "assets/b/c.ogg", "ui/d.py", "ui/.git/e", "assets/.env", "f.yaml"):
        write(tmp_path / name, "")
    assert list(contents.program_files([tmp_path / "main.py"])) == [
        (str(tmp_path / "ui/a.yaml"), "ui"),
        (str(tmp_path / "assets/b/c.ogg"), str(Path("assets/b"))),
    ]
