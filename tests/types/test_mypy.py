"""What real mypy makes of programs that use the toolkit."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import grove_ui
from grove_ui.cli import main

HERE = Path(__file__).parent


def test_it_finds_each_mistake_and_nothing_else(tmp_path):
    pytest.importorskip("mypy", reason="needs the whole dev extra")
    stubs = tmp_path / "party_ui.py"
    assert main(["stubs", str(HERE / "party.yaml"), "-o", str(stubs)]) == 0
    program = HERE / "typed_program.py"
    cache = "--cache-dir=.mypy_cache/types"  # another test may be running mypy meanwhile
    command = [sys.executable, "-m", "mypy", "--strict", cache, program, stubs]
    done = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, text=True)
    said = done.stdout + done.stderr
    found = set(re.findall(r"(\w+\.pyi?):(\d+): error", said))
    lines = enumerate(program.read_text(encoding="utf-8").splitlines(), 1)
    assert found == {(program.name, str(n)) for n, line in lines if line.endswith("# wrong")}, said


def test_stubs_run_say_when_they_are_stale_and_replace_only_stubs(tmp_path, capsys):
    stubs = tmp_path / "party_ui.py"
    command = ["stubs", str(HERE / "party.yaml"), "-o", str(stubs)]
    assert [main([*command, "--check"]), main(command), main([*command, "--check"])] == [1, 0, 0]
    assert "out of date" in capsys.readouterr().err
    with grove_ui.load(HERE / "party.yaml") as ui:
        assert runpy.run_path(str(stubs))["typed"](ui) is ui
    stubs.write_text("mine = 1")
    assert main(command) == 1 and stubs.read_text() == "mine = 1"


def test_stubs_of_a_program_have_the_classes_of_its_state(tmp_path, capsys):
    (tmp_path / "hud.yaml").write_text("root: {type: gauge, id: fuel}")
    program = """if True:
    import decimal, pathlib, grove_ui
    class Game: ...
    @grove_ui.register_widget
    class Gauge(grove_ui.UIPanel): ...
    state = {"game": Game(), "prices": {"rope": decimal.Decimal(1)}, "act": lambda: 0}
    grove_ui.load(pathlib.Path(__file__).with_name("hud.yaml"), state=state)"""
    (tmp_path / "game.py").write_text(program)
    assert main(["stubs", str(tmp_path / "game.py")]) == 0
    text = capsys.readouterr().out
    for line in (
        "game: _game.Game",
        "prices: dict[str, _decimal.Decimal]",
        "act: Any",
        "-> _game.Gauge",
    ):
        assert line in text
