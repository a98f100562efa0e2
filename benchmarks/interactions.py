"""Time Grove UI's features as users call them, each in a process of its own.

A sample is one whole frame: the change or the input, the update, and the drawing, by default on
Mesa's no-op driver. `first` is the first sample, which pays for imports and empty caches. The
median and p99 are of the rest. It needs Linux with Xvfb and Mesa, and the `dev` extra for hosts.
"""

from __future__ import annotations

import argparse
import ctypes
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cases import CASES, Stage
from run import MODES, environment, markdown, x_server

CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}
MIN_SAMPLES, MAX_SAMPLES, TIMEOUT = 4, 2000, 120


def sample(name: str, folder: Path, seconds: float, clock: Callable[[], float]) -> list[float]:
    """Run a case in this process. A step that returns a float has measured itself."""
    stage, samples, end = Stage(folder), [], math.inf
    finish = ctypes.PyDLL("libGL.so.1").glFinish
    for step in CASES[name].steps(stage):
        start = clock()
        own = step()
        stage.frame()
        finish()  # or a driver's threads would fall behind, and some later frame would wait
        samples.append(own if type(own) is float else (clock() - start) * 1000)
        end = min(end, time.monotonic() + seconds)
        if len(samples) >= (MIN_SAMPLES if time.monotonic() > end else MAX_SAMPLES):
            break
    if stage.ui and stage.ui.errors:
        raise RuntimeError(stage.ui.errors)
    return samples


def spawn(name: str, args: argparse.Namespace, display: str, scratch: Path) -> dict[str, Any]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    command = [sys.executable, __file__, name, "--worker", str(folder)]
    command += ["--seconds", str(args.seconds), "--clock", args.clock]
    env = environment(display, args.mode, scratch)
    try:
        subprocess.run(command, env=env, stdout=subprocess.DEVNULL, timeout=TIMEOUT, check=True)
    except subprocess.SubprocessError as error:
        return {"error": str(error)}
    first, *rest = json.loads((folder / "samples.json").read_text())
    rest = sorted(rest or [first])
    p99 = rest[math.ceil(len(rest) * 0.99) - 1]
    return {"first": first, "median": statistics.median(rest), "p99": p99, "samples": len(rest)}


def figures(result: dict[str, Any]) -> list[str]:
    if "error" in result:
        return ["FAILED"] * 3
    values = result["first"], result["median"], result["p99"]
    return [f"{value:.{sum(value < limit for limit in (100, 10))}f}" for value in values]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Cases: {', '.join(CASES)}.")
    add = parser.add_argument
    add("cases", nargs="*", help="names of cases, or their beginnings (default: all)")
    add("--seconds", type=float, default=0.5, help="measuring time per case")
    add("--mode", choices=MODES, default="cpu", help="`gpu` takes any driver on the desktop")
    add("--clock", choices=CLOCKS, default="wall", help="`cpu` suits a busy machine")
    add("--json", type=Path, help="save the results in this file")
    add("--worker", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    for prefix in args.cases:
        if not any(name.startswith(prefix) for name in CASES):
            parser.error(f"no case begins with '{prefix}'; see --help")
    return args


def main() -> int:
    args = arguments()
    if args.worker:
        samples = sample(args.cases[0], args.worker, args.seconds, CLOCKS[args.clock])
        (args.worker / "samples.json").write_text(json.dumps(samples))
        os._exit(0)  # tearing a large screen down is no part of any case

    results = {}
    with x_server(args.mode) as display, tempfile.TemporaryDirectory() as scratch:
        for name in CASES:
            if name.startswith(tuple(args.cases) or ""):
                results[name] = spawn(name, args, display, Path(scratch))
                print(name, *figures(results[name]), file=sys.stderr)
    rows = [[f"`{name}`", CASES[name].about, *figures(result)] for name, result in results.items()]
    print(markdown([["Case", "What is timed", "First, ms", "Median", "p99"], *rows]))
    if args.json:
        args.json.write_text(json.dumps(results, indent=1) + "\n")
    return int(any("error" in result for result in results.values()))


if __name__ == "__main__":
    sys.exit(main())
