"""Loading and reloading a large file, in each format."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path

import yaml

from cases.stage import Node, Stage, Steps, case, panel, row, text

CELLS = 600
CELL = {
    "props": {"number": 0, "bar": 0},
    "root": panel(text("${number}"), panel(width="${bar}", height=2), width=36, height=34),
}


def save(stage: Stage, suffix: str, cells: list[Node]) -> Path:
    layout = json.dumps({"components": {"cell": CELL}, "root": row(*cells, flex_wrap="wrap")})
    if suffix == "yaml":
        layout = yaml.safe_dump(json.loads(layout), default_flow_style=None)
    path = stage.folder / f"grid.{suffix}"
    path.write_text(layout)
    return path


def cell(stage: Stage) -> Node:
    pick = stage.random.randrange
    return {"type": "cell", "number": pick(10_000), "bar": pick(30)}


@case("load_yaml", "The same from YAML", "yaml")
@case("load_json", "Loading 600 new instances of a component of three widgets, from JSON", "json")
def load(stage: Stage, suffix: str) -> Steps:
    stage.show()
    while True:
        stage.app.load(None)
        stage.rest()
        yield partial(stage.app.load, save(stage, suffix, [cell(stage) for _ in range(CELLS)]))


@case("reload_yaml", "Reloading that YAML file after an edit to one instance")
def reload(stage: Stage) -> Steps:
    ui = stage.show()
    cells = [cell(stage) for _ in range(CELLS)]
    ui.load(save(stage, "yaml", cells))
    stage.rest()
    while True:
        cells[stage.random.randrange(CELLS)] = cell(stage)
        save(stage, "yaml", cells)
        yield ui.reload
