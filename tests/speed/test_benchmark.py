import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "interactions.py"


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="it needs Xvfb")
def test_chosen_cases_run_and_make_a_table(tmp_path):
    results = tmp_path / "results.json"
    command = [sys.executable, SCRIPT, "hover", "dropdown", "--seconds", "0", "--json", results]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [line.split("|")[1].strip() for line in table.splitlines()[2:]] == [
        "`hover`",
        "`dropdown`",
    ]
    assert all(result["median"] > 0 for result in json.loads(results.read_text()).values())
