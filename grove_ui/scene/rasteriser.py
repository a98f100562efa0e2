"""Draws SVG in one helper process, within limits of time and memory that all drawings share."""

import marshal
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from grove_ui import stock
from grove_ui.scene import svg_worker
from grove_ui.scene.svg import SvgDocument
from grove_ui.scene.workers import TimeBudget
from grove_ui.style.types import Color

# Each drawing has some processor time of its own. What it takes beyond that comes from a common
# allowance, which fills up again while nothing is being drawn.
OWN_SECONDS = 0.2
OWN_SECONDS_PER_MEGAPIXEL = 0.2
SHARED_SECONDS = 3.0

_FAMILY = "Inter Variable"
_FAMILIES = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {svg_worker.__name__} as w; w.serve()"
# A few bytes of these can ask for gigabytes, or for hours.
_UNBOUNDED = re.compile(r"<(filter|pattern|mask|marker|use|image)\b|dasharray|filter\s*[:=]")
_WARNING = re.compile(r"(?:Warning|Error) \(in [^)]*\): (.*)")
# These leave nothing out that a browser shows, or are reported when the file is read.
_HARMLESS = re.compile(
    r"No fonts provided|font-family|lacks the 'xlink:href'|has an invalid '\w+' value|"
    r"path stroking failed|empty paths"
)
_MOST_WARNINGS = 10


class Raster(NamedTuple):
    png: bytes
    seconds: float
    warnings: list[str]


class Rasteriser:
    """For one thread at a time. The process starts when it is needed, and again if it ends."""

    def __init__(self) -> None:
        self.allowance = TimeBudget(SHARED_SECONDS)
        self._command = _command()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_since = time.monotonic()

    def draw(
        self, drawing: SvgDocument, size: tuple[int, int], color: Color, path: str, may_be_mod: bool
    ) -> Raster:
        """Raises ValueError with the cause."""
        fonts = str(stock.folder("themes") / "fonts")
        options: dict[str, Any] = {
            "svg_string": drawing.text(*size, color),
            "dpi": 96.0,
            "resources_dir": fonts,
            "skip_system_fonts": True,
            "font_dirs": [fonts] if drawing.has_text else None,
            **{f"{kind}_family": _FAMILY for kind in _FAMILIES},
        }
        is_stock = Path(path).parent == stock.folder("widgets")  # known to be quick
        idle, self._idle_since = time.monotonic() - self._idle_since, time.monotonic()
        self.allowance.grant(idle)  # now, since starting the process again is not rest
        if not is_stock and (process := self._started()):
            own = OWN_SECONDS + OWN_SECONDS_PER_MEGAPIXEL * size[0] * size[1] / 1e6
            return self._draw_apart(process, options, own)
        if may_be_mod and (found := _UNBOUNDED.search(drawing.rest)):
            raise ValueError(
                f"this program cannot start a process to draw its '{found[0].strip('<:= ')}' "
                "safely; export a PNG"
            )
        import resvg_py

        return Raster(resvg_py.svg_to_bytes(**options), 0.0, [])

    def _draw_apart(self, process: Any, options: dict[str, Any], own: float) -> Raster:
        start = time.monotonic()
        limit, token = own + max(0.0, self.allowance.left), os.urandom(8).hex().encode()
        warnings: dict[str, None] = {}
        outcome, seconds, reply = b"ended", limit, b""
        with suppress(OSError):
            marshal.dump(marshal.dumps((token, limit, options)), process.stdin)
            process.stdin.flush()
            for line in process.stdout:
                if line.startswith(token):
                    _, outcome, spent, length = line.split()
                    seconds, reply = float(spent), process.stdout.read(int(length))
                    break
                found = _WARNING.match(line[:200].decode(errors="replace"))
                if found and len(warnings) < _MOST_WARNINGS and not _HARMLESS.search(found[1]):
                    warnings[found[1].strip()] = None
        self._idle_since = time.monotonic()
        seconds = min(seconds, self._idle_since - start)
        self.allowance.spend(max(0.0, seconds - own))
        if outcome == b"drawn":
            return Raster(reply, seconds, list(warnings))
        if outcome == b"refused":
            raise ValueError(f"it cannot be drawn ({reply[:200].decode(errors='replace')})")
        self.close()
        among = ", with the drawings before it," if limit < own + SHARED_SECONDS / 2 else ""
        raise ValueError(
            f"it takes{among} too much time or memory, as patterns or filters can; export a PNG"
        )

    def _started(self) -> "subprocess.Popen[bytes] | None":
        if self._process and self._process.poll() is not None:
            self.close()
        if self._command and not self._process:
            with suppress(OSError):
                self._process = process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                if not any(svg_worker.FLAG.encode() in line for line in process.stdout or ()):
                    self.close()
                    self._command = None
        return self._process

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()


def _command() -> list[str] | None:
    """In a frozen or embedded Python, `sys.executable` is the game, which must not start twice."""
    if svg_worker.is_hooked:
        return [sys.executable, svg_worker.FLAG]
    for python in sys.executable, getattr(sys, "_base_executable", None):
        if python and re.fullmatch(r"python[\d.dtw]*(exe)?", Path(python).name.lower()):
            folders = [*(Path(each).absolute() for each in sys.path), Path(__file__).parents[2]]
            return [python, "-I", "-S", "-c", _START, *map(str, folders)]
    return None
