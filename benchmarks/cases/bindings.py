"""A game's values reaching the screen in every frame."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from cases.stage import Node, Stage, Steps, case, panel, row, text

CELLS, CHANGED, UNITS = 600, 100, 500


@dataclass
class Cell:
    number: int = 100
    bar: int = 10


@dataclass
class Unit:
    name: str
    position: tuple[float, float]
    health: float = 1.0


def grid(number: Any, bar: Any, loop: str) -> Node:
    label = text(number, position="absolute", left=4, top=16, font_variant_numeric="tabular-nums")
    gauge = panel(position="absolute", left=2, top=30, width=bar, height=3, background="gold")
    cell = panel(label, gauge, width=36, height=34, background="$surface", **{"for": loop})
    return row(cell, id="grid", flex_wrap="wrap", gap=2, font_size=12)


def changes(stage: Stage, apply: Callable[[list[tuple[int, int, int]]], None]) -> Steps:
    pick = stage.random
    while True:
        chosen = pick.sample(range(CELLS), CHANGED)
        yield partial(apply, [(at, pick.randrange(100, 1000), pick.randrange(32)) for at in chosen])


@case("hud_handles", "New numbers and bar widths in 100 of 600 cells, through handles")
def handles(stage: Stage) -> Steps:
    ui = stage.show(grid("100", 10, f"n in range({CELLS})"))
    cells = [cell.children for cell in ui["grid"].children]

    def apply(values: list[tuple[int, int, int]]) -> None:
        for at, number, width in values:
            label, bar = cells[at]
            label.text = str(number)
            bar.width = width

    return changes(stage, apply)


@case("hud_objects", "The same through the program's own objects, which are polled", True)
@case("hud_state", "The same through the layout's `state`", False)
def bound(stage: Stage, polled: bool) -> Steps:
    screen = grid("${cell.number}", "${cell.bar}", "cell in cells")
    if polled:
        ui = stage.show(screen, given={"cells": [Cell() for _ in range(CELLS)]})
    else:
        ui = stage.show(screen, state={"cells": [vars(Cell())] * CELLS})
    cells = ui.state.cells

    def apply(values: list[tuple[int, int, int]]) -> None:
        for at, number, width in values:
            cell = cells[at]
            cell.number = number
            cell.bar = width

    return changes(stage, apply)


@case("nameplates", "500 nameplates that all follow their units, while 20 health bars change")
def nameplates(stage: Stage) -> Steps:
    pick = stage.random
    units = [Unit(stage.words(1), (0, 0)) for _ in range(UNITS)]
    bar = {"type": "progress", "value": "${unit.health}", "width": 48}
    plate = panel(text("${unit.name}"), bar, anchor="${unit.position}", **{"for": "unit in units"})
    stage.show(plate, given={"units": units})
    while True:
        for unit in units:
            unit.position = pick.uniform(0, 1280), pick.uniform(0, 720)
        for unit in pick.sample(units, 20):
            unit.health = pick.random()
        yield lambda: None
