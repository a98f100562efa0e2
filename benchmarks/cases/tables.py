"""Data frames in tables, editing cells, moving rows and selecting text."""

from __future__ import annotations

from functools import partial
from itertools import count, cycle
from typing import Any

import numpy as np

from cases.stage import WORDS, Stage, Steps, assign, case, centre, text
from grove_ui.authoring import has_state
from grove_ui.input.events import Key, PointerButton, PointerMove

ROWS = 1_000_000
TABLE = {"type": "table", "id": "table", "rows": "${rows}", "editable": True}


def frame(library: str) -> Any:
    random = np.random.default_rng(1)
    columns = {
        "mass": random.lognormal(3, 1, ROWS),
        "count": random.integers(10**6, size=ROWS),
        "kind": random.choice(WORDS, ROWS),
        "seen": np.datetime64("2030", "us") + random.integers(10**7, size=ROWS) * 10**6,
        "is_new": random.random(ROWS) < 0.5,
    }
    if library == "numpy":
        return np.rec.fromarrays(list(columns.values()), names=list(columns))
    module = __import__(library)
    return module.table(columns) if library == "pyarrow" else module.DataFrame(columns)


def shown(stage: Stage, library: str) -> Any:
    table = stage.show(TABLE, given={"rows": frame(library)})["table"]
    table.focus()
    return table


@case("frame_open", "Showing a {} frame of a million rows, with inferred columns", "pandas")
def frame_open(stage: Stage, library: str) -> Steps:
    ui = stage.show(TABLE | {"if": "shown"}, given={"rows": frame(library), "shown": False})
    while True:
        yield assign(ui.state, "shown", True)
        ui.state.shown = False
        stage.rest()


@case("frame_scroll_arrow", "The same in {}", "pyarrow")
@case("frame_scroll_polars", "The same in {}", "polars")
@case("frame_scroll", "Scrolling it by 97 px", "pandas")
def frame_scroll(stage: Stage, library: str) -> Steps:
    table = shown(stage, library)
    for step in count(1):
        yield assign(table, "scroll_y", step * 97)


@case("frame_sort_array", "The same in a structured array", "numpy")
@case("frame_sort", "Each frame from a click on a heading until it is sorted", "pandas")
def frame_sort(stage: Stage, library: str) -> Steps:
    table = shown(stage, library)
    for heading in cycle(table.headings):
        yield stage.click(heading)
        while has_state(table, "sorting"):
            yield lambda: None
        stage.rest()


@case("cell_move", "Moving its cell cursor down", "pandas")
def cell_move(stage: Stage, library: str) -> Steps:
    shown(stage, library)
    while True:
        yield stage.press("down")


@case("cell_edit_arrow", "The same in {}, which makes a new table", "pyarrow")
@case("cell_edit", "Opening a cell's field, or entering its number", "pandas")
def cell_edit(stage: Stage, library: str) -> Steps:
    shown(stage, library)
    for number in count():
        yield stage.press("f2")
        stage.ui.focused.insert(str(number))
        yield stage.press("enter")


@case("cell_paste", "Pasting 1,000 cells into it", "pandas")
def cell_paste(stage: Stage, library: str) -> Steps:
    table = shown(stage, library)
    for number in count():
        stage.ui.platform.set_clipboard(f"{number}.5\t{number}\r\n" * 500)
        yield partial(table.perform, "paste")


@case("row_drag", "Dragging a node over a tree of {:,}", 100_000)
def row_drag(stage: Stage, number: int) -> Steps:
    nodes = [
        {"text": stage.words(2), "open": True, "children": [stage.words(2) for _ in range(9)]}
        for _ in range(number // 10)
    ]
    tree = {"type": "tree", "id": "tree", "nodes": "${nodes}", "reorderable": True}
    row = stage.show(tree, given={"nodes": nodes})["tree"].children[1]
    stage.send(PointerButton(*centre(row)))()
    for step in count():
        yield stage.send(PointerMove(200, 100 + step * 7 % 500))


@case("row_move", "Moving a row of a list of {:,} down by Alt and an arrow", 100_000)
def row_move(stage: Stage, number: int) -> Steps:
    rows = {"type": "list", "id": "list", "reorderable": True}
    rows["children"] = [text("${item}", **{"for": "item in items"})]
    stage.show(rows, given={"items": [f"Row {n}" for n in range(number)]})["list"].focus()
    while True:
        yield stage.send(Key("down", True, frozenset(["alt"])), Key("down", False))


def log(stage: Stage, number: int) -> Any:
    lines = {"type": "list", "id": "log", "selectable": True}
    lines["children"] = [text("${line}", **{"for": "line in lines"})]
    return stage.show(lines, given={"lines": [stage.words(12) for _ in range(number)]})["log"]


@case("log_select", "Dragging a selection over a log of {:,} lines", 100_000)
def log_select(stage: Stage, number: int) -> Steps:
    log(stage, number)
    stage.send(PointerButton(40, 30))()
    for step in count():
        yield stage.send(PointerMove(60 + step * 13 % 300, 100 + step * 7 % 500))


@case("log_copy", "Copying all of a log of {:,} lines", 10_000)
def log_copy(stage: Stage, number: int) -> Steps:
    log(stage, number).focus()
    while True:
        yield stage.send(
            *(Key(key, down, frozenset(["ctrl"])) for key in "ac" for down in (True, False))
        )
