"""Plays the gallery at random for a long time, with hot reloads, and checks that nothing grows.

Now and then it also opens a screen with the next of the stock types, and plays that.
Exits with 1 if memory, GL objects, threads or file handles grow, or OpenGL reports an error.
It reads its own use of them from /proc, so it needs Linux.
"""

import argparse
import ctypes
import gc
import json
import logging
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from monkey import gesture
from specimens import NAMES, specimen

import grove_ui
from grove_ui import stock
from grove_ui.cli.gallery import Gallery
from grove_ui.render import egl

SAMPLES = 10
THEMES = ("dark", "light", "high-contrast", "pixel")
GL_KINDS = (
    "Buffer", "Framebuffer", "Program", "Renderbuffer", "Sampler", "Shader", "Texture",
    "VertexArray",
)  # fmt: skip
HANDLERS = {
    "canvas": {"on_draw": "draw_dot"},
    "viewport": {"on_render": "data.value = event.width"},
    "listener": {"topic": "news", "on_message": "data.value = event.value"},
}
GL_NAMES = range(1, 5000)  # Mesa uses the lowest that are free


class Usage(NamedTuple):
    megabytes: float
    python_objects: int
    gl_objects: int
    threads: int
    handles: int


# How far the end may lie above the highest sample of the first half: caches fill and empty.
SLACK = Usage(megabytes=16, python_objects=20_000, gl_objects=12, threads=0, handles=0)


def count_gl_objects(kind: str) -> int:
    address = egl.library().eglGetProcAddress(f"glIs{kind}".encode())
    return sum(map(ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(address), GL_NAMES))


def measure(app: grove_ui.App) -> Usage:
    """On the same page at the same size, with all that is not shown just evicted."""
    app.ui.state.page, app.ui.theme, app.window.scale = 0, "dark", 1
    app.window.resize(800, 600)
    app.step(1)
    app.ui.scene.store.collect(force=True)
    app.step(1)
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # or what was freed would still count
    process = Path("/proc/self")
    resident, mapped_files = map(int, (process / "statm").read_text().split()[1:3])
    return Usage(
        round((resident - mapped_files) * os.sysconf("SC_PAGE_SIZE") / 2**20, 1),
        len(gc.get_objects()),
        sum(map(count_gl_objects, GL_KINDS)),
        len([*(process / "task").iterdir()]),
        len([*(process / "fd").iterdir()]),
    )


class Designer:
    """Saves the gallery's files with small edits. Every third save is broken."""

    def __init__(self, folder: Path, random: Random) -> None:
        files = [*folder.glob("*.yaml"), *folder.glob("art/*.png"), folder / "lake.frag"]
        self._originals = {path: path.read_bytes() for path in sorted(files)}
        self.folder, self._random = folder, random
        self._broken: Path | None = None
        self.saves = 0

    def save(self) -> bool:
        """Returns whether the files are sound."""
        self.saves += 1
        is_sound = self.saves % 3 != 2
        choices = [path for path in self._originals if is_sound or path.suffix != ".frag"]
        path = self._broken or self._random.choice(choices)
        content = self._originals[path]
        if not is_sound:
            content = content[: self._random.randrange(len(content) // 2)] + b'\n{"'
        elif path.suffix == ".yaml":
            content = content.replace(b"heading: ", b"heading: %d " % self.saves, 1)
            content = content.replace(b"gap: $space_sm", b"gap: %d" % self._random.randrange(12))
        elif path.suffix == ".frag":
            content += b"// %d\n" % (self.saves % 2)  # a context keeps dozens of old programs
        path.write_bytes(content)
        self._broken = None if is_sound else path
        return is_sound


def warm_up(app: grove_ui.App) -> None:
    """Load all the code, fonts and shaders, so that even a short run can tell what grows."""
    ui = app.ui
    app.step()
    for is_layer in (True, False):  # or the first drag would compile every shader again
        ui.scene.set_layer(ui.scene.order[0], is_layer)
        app.step()
    for theme, locale in zip(THEMES, cycle(ui.locales)):
        ui.theme, ui.locale = theme, locale
        for page in range(len(ui.state.pages)):
            ui.state.page = page
            app.step()


def visit(app: grove_ui.App, name: str, folder: Path, random: Random) -> None:
    """Push a screen with a widget of one type, play it for a moment, and pop it."""
    nodes, it, app.ui.state.data = specimen(name)
    it |= HANDLERS.get(name, {})
    path = folder / "specimen.json"
    path.write_text(json.dumps({"root": {"type": "panel", "children": nodes}}), encoding="utf-8")
    ui = app.push(path, transition="none")
    for _ in range(10):
        app.topics.publish("news", name)
        for event in gesture(ui, random):
            app.handle(event)
        app.step(1 / 60)
    if app.ui is ui:
        app.pop()
    app.step(1)


def play(
    app: grove_ui.App, designer: Designer, frames: int, reloads: int, seed: int
) -> Iterator[int]:
    """Yields the number of each frame, after it is drawn."""
    random, ui, names = Random(seed), app.ui, cycle(NAMES)
    ui.on("draw_dot", lambda event: event.renderer.draw_circle((40, 40), 30, "gold"))
    for frame in range(1, frames + 1):
        if random.random() < 0.5:
            for event in gesture(ui, random):
                app.handle(event)
        if frame % 50 == 0:
            ui.state.page = frame // 50 % len(ui.state.pages)
        if frame % 200 == 0:
            visit(app, next(names), designer.folder.parent, random)
        if frame % 370 == 0:
            ui.theme, ui.locale = random.choice(THEMES), random.choice(ui.locales)
            app.window.resize(random.randint(600, 1280), random.randint(400, 720))
            app.window.scale = random.choice([1, 1, 1.5])
        if designer.saves < frame * reloads // frames and designer.save() != ui.reload():
            raise AssertionError(f"save {designer.saves} was misjudged: {ui.errors}")
        app.step(1 / 60)
        yield frame


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--reloads", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--megabytes", type=float, default=SLACK.megabytes, help="that memory may grow by"
    )
    parser.add_argument(
        "--draw", action="store_true", help="have Mesa's llvmpipe fill the pixels too"
    )
    args = parser.parse_args()
    if not args.draw:
        os.environ["LP_NO_RAST"] = "1"  # Mesa's no-op driver is quicker, but leaks each texture
    logging.getLogger("grove_ui").setLevel(logging.CRITICAL)  # the broken saves are meant

    samples, gl_errors = [], Counter[int]()
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(stock.folder("layouts") / "gallery", Path(scratch, "gallery"))
        with grove_ui.App(folder / "main.yaml", headless=True) as app:
            app.ui.bind(Gallery(app.ui))
            warm_up(app)
            designer = Designer(folder, Random(args.seed))
            print(*(f"{name:>15}" for name in ("frame", "reloads", *Usage._fields)))
            for frame in play(app, designer, args.frames, args.reloads, args.seed):
                if code := app.window.surface.backend.gl.GetError():
                    gl_errors[code] += 1
                if frame * SAMPLES // args.frames > len(samples):
                    samples.append(measure(app))
                    row = frame, designer.saves, *samples[-1]
                    print(*(f"{value:>15,}" for value in row), flush=True)

    faults = [f"OpenGL error {code:#x} in {count} frames" for code, count in gl_errors.items()]
    slacks = SLACK._replace(megabytes=args.megabytes)
    for name, slack, values in zip(Usage._fields, slacks, zip(*samples, strict=True), strict=True):
        before, after = max(values[: SAMPLES // 2]), min(values[-2:])
        if after > before + slack:
            faults.append(f"{name} grew from {before:,} to {after:,}")
    print("\n".join(faults) or "All flat, and no OpenGL error.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
