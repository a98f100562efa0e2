"""The manual is true: its examples run, its links lead somewhere, and its tables match the code."""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from operator import attrgetter

import manual
import pytest
from display import environment, settings_in
from manual import ROOT

import grove_ui
from grove_ui import limits, stock
from grove_ui.cli import COMMANDS

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(manual.blocks(page))], ids=attrgetter("name")
)
def test_every_example_runs(page, tmp_path):
    env = environment(**settings_in(tmp_path / ".config"))
    command = [sys.executable, manual.__file__, page]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr


def test_the_site_builds_with_every_page_and_no_broken_link(tmp_path):
    pytest.importorskip("zensical")
    shutil.copytree(DOCS, tmp_path / "docs")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    command = [sys.executable, "-m", "zensical", "build", "--strict"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Tutorial" in (tmp_path / "site/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("contents", [ROOT / "README.md", DOCS / "index.md"])
def test_a_table_of_contents_leads_to_every_page(contents):
    text = contents.read_text(encoding="utf-8")
    targets = {contents.parent / link for link in re.findall(r"\]\(([^:)#]+)[)#]", text)}
    assert [target for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) - targets == {DOCS / "index.md"} - targets


def test_the_reference_is_what_the_declarations_give(tmp_path):
    tool = ROOT / "tools/write_reference.py"
    subprocess.run([sys.executable, tool, "--into", tmp_path], check=True, env=environment())
    made = {path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")}
    kept = {path.relative_to(DOCS / "reference") for path in (DOCS / "reference").rglob("*.*")}
    assert made == kept, "run: python tools/write_reference.py"
    for path in tmp_path.glob("*.md"):
        fresh = path.read_text(encoding="utf-8")
        assert read(f"reference/{path.name}") == fresh, "run: python tools/write_reference.py"


def test_each_limit_is_the_codes_own():
    sizes = read("limits.md").partition("\n## Sizes")[2].partition("\n## ")[0]
    rows = re.findall(
        r"^\|.+\| (\d(?:[\d,]*\d)?)( [MG]B)?[^|]*\| `([\w.]+)` \|$", sizes, re.MULTILINE
    )
    assert len(rows) == sizes.count("` |\n")
    for number, unit, name in rows:
        module, _, constant = name.rpartition(".")
        stated = int(number.replace(",", "")) * {"": 1, " MB": 2**20, " GB": 2**30}[unit]
        assert getattr(import_module(f"grove_ui.{module}"), constant) == stated, name
    declared = {f"limits.{name}" for name in vars(limits) if name.isupper()}
    assert declared - {name for *_, name in rows} == set()


def test_every_dependency_and_font_has_its_licence_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
    names = [
        re.match(r"[\w-]+", line)[0]
        for group in (project["dependencies"], *extras)
        for line in group
    ]
    names += [path.name.partition("-")[0] for path in stock.folder("themes").rglob("*-LICENSE.txt")]
    assert [name for name in names if f"\n| {name} " not in read("limits.md")] == []


def test_every_public_name_and_command_is_described():
    api = read("api.md")
    members = [name for cls in (grove_ui.UI, grove_ui.App) for name in vars(cls) if name[0] != "_"]
    missing = [name for name in (*grove_ui.__all__, *members) if not re.search(rf"`{name}\b", api)]
    assert missing == []
    assert [name for name in COMMANDS if f"[`{name}" not in read("commands.md")] == []
