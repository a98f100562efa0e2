"""A laboratory for the Gray-Scott reaction, in which two chemicals make spots and stripes."""

import csv
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np

import grove_ui
from grove_ui import Hint

SIZE = 160  # cells along a side. The edges wrap around
PRESETS = {"Coral": (0.0545, 0.062), "Mitosis": (0.0367, 0.0649), "Waves": (0.014, 0.045)}


@dataclass
class Params:
    feed: Annotated[float, Hint(min=0, max=0.1, step=0.0001), "How fast U is added."] = 0.0545
    kill: Annotated[float, Hint(min=0.03, max=0.08, step=0.0001), "How fast V decays."] = 0.062
    spread_u: Annotated[float, Hint(min=0.02, max=0.22, step=0.005, label="Spread of U")] = 0.2
    spread_v: Annotated[float, Hint(min=0.02, max=0.22, step=0.005, label="Spread of V")] = 0.1
    speed: Annotated[int, range(1, 41), "Steps in each frame."] = 12


@dataclass(eq=False)
class Probe:
    name: str
    x: int
    y: int
    u: float = 1.0
    v: float = 0.0


def laplacian(grid):
    return sum(np.roll(grid, shift, axis) for shift in (1, -1) for axis in (0, 1)) - 4 * grid


class Lab:
    """The layout reads its fields, and each public method is an action."""

    def __init__(self, app):
        self._app = app
        self.params, self.running = Params(), True
        self.probes = [Probe("Centre", 80, 80), Probe("North", 80, 40), Probe("Corner", 24, 130)]
        self.chosen = self.probes[0]
        self.restart()

    def restart(self):
        self.u, self.v = np.ones((SIZE, SIZE), np.float32), np.zeros((SIZE, SIZE), np.float32)
        self.time = 0
        self.times, self.mean_u, self.mean_v = (deque(maxlen=2000) for _ in range(3))
        for x, y in np.random.default_rng(7).integers(0, SIZE, (12, 2)):
            self._seed(x, y)

    def _seed(self, x, y):
        rows, columns = np.ogrid[:SIZE, :SIZE]
        spot = (columns - x) ** 2 + (rows - y) ** 2 <= 16
        self.u[spot], self.v[spot] = 0.5, 0.3

    def advance(self):
        u, v, p = self.u, self.v, self.params
        for _ in range(p.speed):
            reacted = u * v * v  # U + 2V -> 3V
            u += p.spread_u * laplacian(u) - reacted + p.feed * (1 - u)
            v += p.spread_v * laplacian(v) + reacted - (p.feed + p.kill) * v
        self.time += p.speed
        self.times.append(self.time)
        self.mean_u.append(float(u.mean()))
        self.mean_v.append(float(v.mean()))
        for probe in self.probes:
            cell = probe.y % SIZE, probe.x % SIZE
            probe.u, probe.v = float(u[cell]), float(v[cell])

    def paint(self, event):
        """Add some V under the pointer. The picture is a square in the middle of its widget."""
        left, top, width, height = event.current.rect
        cell = min(width, height) / SIZE
        x, y = event.x - left - width / 2, event.y - top - height / 2
        if event.button == "left":
            self._seed(SIZE / 2 + x / cell, SIZE / 2 + y / cell)

    def use_preset(self, name):
        history = self._app.ui.history
        with history.group(name):
            for field, value in zip(("feed", "kill"), PRESETS[name], strict=True):
                history.assign(self.params, field, value)

    async def export(self):
        if path := await self._app.ask_save("Export", "means.csv", {"Tables": "*.csv"}):
            rows = zip(self.times, self.mean_u, self.mean_v, strict=True)
            try:
                with path.open("w", newline="") as file:
                    csv.writer(file).writerows([("step", "u", "v"), *rows])
            except OSError as error:
                self._app.ui.toast(f"Cannot write {path.name}: {error.strerror}", tone="danger")

    def toggle(self):
        self.running = not self.running

    def command(self, name):
        """A choice from the menu bar: an action or a preset."""
        history = self._app.ui.history
        actions = {"export": self.export, "quit": self._app.request_close, "undo": history.undo}
        actions |= {"redo": history.redo, "toggle": self.toggle, "restart": self.restart}
        return actions[name]() if name in actions else self.use_preset(name)


def open_lab(**options):
    config = {"window": {"title": "Reaction lab", "width": 1280, "height": 760}}
    app = grove_ui.App(None, config, **options)
    app.ui.state.lab = lab = Lab(app)
    app.ui.bind(lab)
    app.load(Path(__file__).with_name("lab.yaml"))
    app.on_update(lambda dt: lab.running and lab.advance())
    return app


if __name__ == "__main__":
    app = open_lab()
    app.persist("grove-ui-lab", "layout")
    app.run()
