"""What a whole process costs."""

from __future__ import annotations

import subprocess
import sys
import time
from functools import partial

import grove_ui
from cases.stage import Stage, Steps, case, panel, settings, text

TIMED = "import time; t = time.perf_counter(); {}; print((time.perf_counter() - t) * 1000)"


def python(*arguments: str) -> bytes:
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).stdout


@case("import_all", "`{}`, which brings in NumPy and the engine", "from grove_ui import load")
@case("import", "`{}` in a new process", "import grove_ui")
def importing(stage: Stage, statement: str) -> Steps:
    while True:
        yield lambda: float(python("-c", TIMED.format(statement)))


@case("check", "`grove-ui check` on 200 files of 20 controls, from start to exit")
def check(stage: Stage) -> Steps:
    import yaml

    for number in range(200):
        form = settings(20, lambda _: stage.words(2))
        screen = {"state": {"n": number}, "root": panel(text("Page ${n}"), form)}
        (stage.folder / f"{number}.yaml").write_text(yaml.safe_dump(screen))

    def run() -> float:
        start = time.perf_counter()
        python("-m", "grove_ui", "check", str(stage.folder))
        return (time.perf_counter() - start) * 1000

    yield from [run] * 2


@case("idle", "CPU time per 100 ms of an idle `App` in a window, so also its % of a core")
def idle(stage: Stage) -> Steps:
    app = grove_ui.App(stage.write("screen.json", {"root": settings(40)}))
    marks: list[tuple[float, float]] = []
    for seconds in (0.5, 3.0):
        app.after(seconds, lambda: marks.append((time.process_time(), time.perf_counter())))
    app.after(3.1, app.quit)
    app.run()
    (cpu_before, before), (cpu, now) = marks
    yield partial(float, (cpu - cpu_before) / (now - before) * 100)
