"""What real mypy makes of programs that use the toolkit."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def test_it_finds_each_mistake_and_nothing_else():
    pytest.importorskip("mypy", reason="needs the whole dev extra")
    program = HERE / "typed_program.py"
    command = [sys.executable, "-m", "mypy", "--strict", program]
    said = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, text=True).stdout
    found = set(re.findall(r"(\w+\.pyi?):(\d+): error", said))
    lines = enumerate(program.read_text(encoding="utf-8").splitlines(), 1)
    assert found == {(program.name, str(n)) for n, line in lines if line.endswith("# wrong")}, said
