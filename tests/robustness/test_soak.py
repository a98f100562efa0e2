import subprocess
import sys
from pathlib import Path

import pytest

SOAK = Path(__file__).parents[2] / "tools" / "soak.py"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_short_soak_ends_flat():
    command = [sys.executable, SOAK, "--frames", "500", "--reloads", "15"]
    command += ["--megabytes", "80"]  # caches are still filling
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0 and not result.stderr, result.stdout + result.stderr
    assert result.stdout.splitlines()[-2].split()[:2] == ["500", "15"]
