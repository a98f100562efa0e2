"""Repeated widgets, and rows that are built only while in view."""

from __future__ import annotations

from functools import partial
from itertools import count, cycle, pairwise
from math import cos, sin
from typing import Any

from cases.stage import Node, Stage, Steps, assign, case, centre, panel, row, text
from grove_ui.authoring import has_state
from grove_ui.input.events import PointerButton, PointerMove, Wheel

TABLE = {
    "type": "table",
    "id": "table",
    "rows": "${rows}",
    "columns": ["name", "guild", {"field": "level", "align": "end"}, "gold"],
}


def records(stage: Stage, number: int) -> list[dict[str, Any]]:
    words, pick = stage.words, stage.random.randrange
    return [
        {"id": n, "name": words(3), "guild": words(1), "level": pick(99), "gold": pick(10**6)}
        for n in range(number)
    ]


def keyed(stage: Stage, number: int) -> list[dict[str, Any]]:
    rows = records(stage, number)
    cells = text("${row.name}", flex_grow=1), text("${row.gold}")
    line = row(*cells, padding=4, **{"for": "row in rows", "key": "row.id"})
    stage.show({"type": "scroll", "children": [panel(line)]}, given={"rows": rows})
    return rows


@case("shuffle_large", "The same with {:,}", 1000)
@case("shuffle", "Shuffling {} keyed rows", 100)
def shuffle(stage: Stage, number: int) -> Steps:
    rows = keyed(stage, number)
    while True:
        yield partial(rows.__setitem__, slice(None), stage.random.sample(rows, number))


@case("insert_large", "The same among {:,}", 1000)
@case("insert", "Inserting one row among {} keyed ones", 100)
def insert(stage: Stage, number: int) -> Steps:
    rows = keyed(stage, number)
    for id in count(number):
        yield partial(rows.insert, 3, records(stage, 1)[0] | {"id": id})
        del rows[3]
        stage.frame()


def shop_row(**keys: Any) -> Node:
    tick, slider = {"type": "checkbox"}, {"type": "slider", "width": 100}
    drop = {"type": "button", "text": "Drop", "on_click": "drop(row)"}
    name = text("${row.name}", flex_grow=1)
    return row(name, tick, slider, drop, **{"for": "row in rows", "key": "row.id"}, **keys)


@case("delete", "A click on the button that deletes its row, among {} of three controls", 300)
def delete(stage: Stage, number: int) -> Steps:
    rows = records(stage, number)
    ui = stage.show(
        {"type": "scroll", "id": "rows", "children": [shop_row()]}, given={"rows": rows}
    )
    ui.on("drop", rows.remove)
    for id in count(number):
        yield stage.click(ui["rows"].children[3].children[-1])
        rows.append(records(stage, 1)[0] | {"id": id})
        stage.rest()


@case("list_scroll_pointer", "The same under the pointer, which lights one row after another", True)
@case("list_scroll", "Scrolling a list of 5,000 such rows by 97 px", False)
def list_scroll(stage: Stage, has_pointer: bool) -> Steps:
    shop = {"type": "list", "id": "rows", "children": [shop_row(height=36)]}
    rows = stage.show(shop, given={"rows": records(stage, 5000)})["rows"]
    if has_pointer:
        stage.point_at(rows)()
    for frame in count(1):
        yield assign(rows, "scroll_y", frame * 97 % rows.max_scroll_y)


@case("list_filter", "A keystroke in a search that an `if` applies to those rows")
def list_filter(stage: Stage) -> Steps:
    found = shop_row(height=36) | {"if": "lower(query) in lower(row.name)"}
    given = {"rows": records(stage, 5000), "query": ""}
    ui = stage.show({"type": "list", "children": [found]}, given=given)
    for query in cycle(["A", "An", "Anc", "An"]):
        yield assign(ui.state, "query", query)


@case("table_open", "Showing a table of 100,000 rows")
def table_open(stage: Stage) -> Steps:
    ui = stage.show(TABLE | {"if": "shown"}, given={"rows": records(stage, 100_000), "shown": 0})
    while True:
        yield assign(ui.state, "shown", True)
        ui.state.shown = False
        stage.rest()


@case("table_jump", "Dragging its scrollbar, so that every row is new", 97_003)
@case("table_scroll", "Scrolling it by {} px", 97)
def table_scroll(stage: Stage, step: int) -> Steps:
    table = stage.show(TABLE, given={"rows": records(stage, 100_000)})["table"]
    for frame in count(1):
        yield assign(table, "scroll_y", frame * step % table.max_scroll_y)


@case("table_sort", "Each frame from a click on a heading until it is sorted by that column")
def table_sort(stage: Stage) -> Steps:
    table = stage.show(TABLE, given={"rows": records(stage, 100_000)})["table"]
    for heading in cycle(table.headings):
        yield stage.click(heading)
        while has_state(table, "sorting"):
            yield lambda: None
        stage.rest()


@case("table_delete", "Removing one row from it while it is sorted by a text")
def table_delete(stage: Stage) -> Steps:
    rows = records(stage, 100_000)
    stage.show(TABLE | {"sort_by": "name"}, given={"rows": rows})
    while True:
        yield partial(rows.pop, 500)


@case("table_column", "Dragging the edge of one of its columns")
def table_column(stage: Stage) -> Steps:
    table = stage.show(TABLE, given={"rows": records(stage, 100_000)})["table"]
    grip = table.headings[0].children[-1]
    x, y = centre(grip)
    return stage.drag(grip, [(x + by, y) for by in range(3, 200, 3)])


@case("table_wide", "Scrolling a table of {} columns sideways by 97 px", 200)
def table_wide(stage: Stage, number: int) -> Steps:
    rows = [[stage.random.randrange(10**6) for _ in range(number)] for _ in range(100)]
    wide = TABLE | {"columns": [{"title": str(at), "width": 90} for at in range(number)]}
    table = stage.show(wide, given={"rows": rows})["table"]
    for frame in count(1):
        yield assign(table, "scroll_x", frame * 97 % table.max_scroll_x)


def node_map(stage: Stage, number: int) -> Any:
    """Buttons in a rough grid, each joined by a curve to the one before."""
    pick = stage.random.randrange
    spots = [(n % 50 * 160 + pick(60), n // 50 * 110 + pick(50)) for n in range(number)]
    wires = [f"M {x} {y} C {x + 60} {y} {u - 60} {v} {u} {v}" for (x, y), (u, v) in pairwise(spots)]
    wire = {"type": "path", "for": "d in wires", "d": "${d}", "stroke": "$track", "stroke_width": 2}
    node = {"type": "button", "for": "x, y in spots", "left": "${x}", "top": "${y}", "text": "${x}"}
    floating = {"position": "absolute"}
    sheet = panel(wire | floating, node | floating, width=8100, height=spots[-1][1] + 200)
    view = {"type": "scroll", "id": "map", "min_zoom": 0.2, "drag_to_pan": True}
    wires = [each for n, each in enumerate(wires) if n % 50 != 49]
    return stage.show(view | {"children": [sheet]}, given={"spots": spots, "wires": wires})["map"]


@case("map_pan", "Dragging a map of {:,} buttons with connectors", 2000)
def map_pan(stage: Stage, number: int) -> Steps:
    node_map(stage, number).set(scroll_x=3000, scroll_y=1500)
    stage.send(PointerButton(940, 360))()
    for frame in count(1):
        yield stage.send(PointerMove(640 + 300 * cos(frame / 20), 360 + 300 * sin(frame / 20)))


@case("map_zoom", "Zooming it by the wheel", 2000)
def map_zoom(stage: Stage, number: int) -> Steps:
    node_map(stage, number).set(scroll_x=3000, scroll_y=1500)
    stage.send(PointerMove(640, 360))()
    for turn in cycle([0.3] * 12 + [-0.3] * 12):
        yield stage.send(Wheel(0, turn))
