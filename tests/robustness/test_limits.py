"""Past a limit the answer is a short error, whichever way the value came, within 2 GB."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")

HERE = Path(__file__).parent
# BLAS reserves address space for each core, and never uses it.
ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1"}


def run(script, *arguments):
    command = [sys.executable, HERE / script, *arguments]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.splitlines()


def test_each_limit_through_a_file_a_binding_and_python(tmp_path):
    outcomes = dict(map(json.loads, run("oversized.py", tmp_path)))
    assert len(outcomes) > 50
    for case, errors in outcomes.items():
        assert errors, f"{case}: it was accepted"
        line, message = errors[0]
        assert len(message) < 400, case
        assert line or case.endswith("by python") or "zip" in case, f"{case}: it has no position"


def test_extreme_values_on_every_property():
    """A sample of them, unless the run is a long one."""
    assert run("extremes.py", "1" if "GROVE_TEST_EXAMPLES" in os.environ else "0.05") == []
