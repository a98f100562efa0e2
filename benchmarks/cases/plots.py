"""Plots and heat maps."""

from __future__ import annotations

import threading
from collections import deque
from itertools import count, cycle
from typing import Any

import numpy as np

from cases.stage import Stage, Steps, assign, case, centre


def data_of(kind: str, points: int) -> dict[str, Any]:
    random = np.random.default_rng(1)
    if kind == "scatter":
        return {"x": random.normal(size=points), "y": random.normal(size=points), "kind": kind}
    walks = random.normal(size=(2, points)).cumsum(1)
    return {"x": walks[0] if kind == "orbit" else np.arange(points) / 1000, "y": walks[1]}


def show(stage: Stage, *series: dict[str, Any]) -> Any:
    plot = {"type": "plot", "id": "plot", "flex": 1, "series": "${series}"}
    ui = stage.show(plot, given={"series": list(series)})
    for thread in threading.enumerate():  # that which indexes points in no order
        if thread.name.endswith("plot index"):
            thread.join()
    return ui["plot"]


@case("plot_zoom_orbit", "The same for a line that goes back and forth", "orbit", 10_000_000)
@case("plot_zoom_scatter", "The same for a scatter", "scatter", 10_000_000)
@case("plot_zoom", "Zooming in and out of a {} of {:,} points", "line", 10_000_000)
def zoom(stage: Stage, kind: str, points: int) -> Steps:
    from grove_ui.input.events import Wheel

    plot = show(stage, data_of(kind, points))
    stage.point_at(plot)()
    for notches in cycle([-1] * 30 + [1] * 30):
        yield stage.send(Wheel(0, notches))


@case("plot_pan_scatter", "The same for a scatter", "scatter", 10_000_000)
@case("plot_pan", "Dragging a {} of {:,} points", "line", 10_000_000)
def pan(stage: Stage, kind: str, points: int) -> Steps:
    from grove_ui.input.events import PointerButton, PointerMove

    x, y = centre(show(stage, data_of(kind, points)))
    stage.send(PointerMove(x, y), PointerButton(x, y))()
    for step in count(1):
        yield stage.send(PointerMove(x + 200 * np.sin(step / 20), y + 90 * np.sin(step / 13)))


@case("plot_hover", "Moving the pointer over four lines of 100,000 points")
def hover(stage: Stage) -> Steps:
    from grove_ui.input.events import PointerMove

    show(stage, *(data_of("line", 100_000) | {"label": f"Line {n}"} for n in range(4)))
    for x in cycle(range(100, 1200, 7)):
        yield stage.send(PointerMove(x, 300))


@case("plot_still", "A frame in which a plot of {:,} points stays the same", 10_000_000)
def still(stage: Stage, points: int) -> Steps:
    show(stage, data_of("line", points))
    while True:
        yield lambda: None


@case("plot_stream", "A new sample in each of three rolling deques of {:,}, and their times", 2000)
def stream(stage: Stage, length: int) -> Steps:
    times, *lines = (deque(map(float, range(length)), length) for _ in range(4))
    show(stage, *({"x": times, "y": line, "label": f"Line {n}"} for n, line in enumerate(lines)))

    def step() -> None:
        times.append(times[-1] + 1)
        for line in lines:
            line.append(line[-1] + stage.random.gauss(0, 1))

    while True:
        yield step


@case("heat_map", "A new array of {0} by {0} for an image with a colour map and a colour bar", 512)
def heat_map(stage: Stage, side: int) -> Steps:
    arrays = np.random.default_rng(1).normal(size=(4, side, side))
    image = {"type": "image", "id": "heat", "src": "${heat}", "colormap": "viridis"}
    ui = stage.show(image, {"type": "color_bar", "image": "heat"}, given={"heat": arrays[-1]})
    for array in cycle(arrays):
        yield assign(ui.state, "heat", array)
