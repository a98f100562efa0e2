"""Checks a program in a process of its own, which has no display and is never left running."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grove_ui.cli.shared import CommandError
from grove_ui.errors import Diagnostic, Position

STOPPED, RESULT, OUTPUT = "stopped", "result.json", "output.txt"  # in the folder that both share
_GRACE_SECONDS = 10.0  # for Python to start, and for the program to be stopped from inside
_CHECKING_SECONDS = 600.0
_NO_DISPLAY = {
    "SDL_VIDEODRIVER": "offscreen" if sys.platform == "linux" else "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "MPLBACKEND": "agg",
    **({"PYGLET_HEADLESS": "1", "ARCADE_HEADLESS": "True"} if sys.platform == "linux" else {}),
}


def check_program(
    name: str, arguments: Sequence[str], timeout: float, runner: str = "grove_ui.cli.first_frame"
) -> tuple[list[Diagnostic], Any]:
    """Its problems, and the number of its screens or whatever another `runner` reports."""
    program = Path(name).absolute()
    if not program.is_file():
        raise CommandError(f"cannot find the file '{name}'")
    with TemporaryDirectory(prefix="grove-ui-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        # -P keeps the current folder's modules from hiding ours, and -B leaves no __pycache__.
        command = [sys.executable, "-B", "-P", "-m", runner, temporary]
        status = _run([*command, str(timeout), str(program), *arguments], folder, timeout)
        with suppress(OSError, ValueError):
            problems, screens = json.loads((folder / RESULT).read_bytes())
            return [Diagnostic(*each) for each in problems], screens
        said = _last_line(folder / OUTPUT)
    if status is None:
        message = f"the program did not reach its first frame in {timeout:g} seconds"
    else:
        message = (
            f"the program ended with status {status} before its first frame{said and ': '}{said}"
        )
    return [Position(str(program)).report(message)], 0


def without_display() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return kept | _NO_DISPLAY


def _run(command: list[str], folder: Path, timeout: float) -> int | None:
    """Its exit status, or None if it had to be killed."""
    with (folder / OUTPUT).open("wb") as output:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=output,
            env=without_display(),
            start_new_session=True,
        )
    started = time.monotonic()
    try:
        while child.poll() is None:
            more = _CHECKING_SECONDS if (folder / STOPPED).exists() else _GRACE_SECONDS
            if time.monotonic() > started + timeout + more:
                return None
            time.sleep(0.01)
        return child.returncode
    finally:
        if sys.platform != "win32":  # with any processes that the program has started
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()


def _last_line(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1000))
        return file.read().decode(errors="replace").strip().rpartition("\n")[2]
