"""Docks, menu bars and the file dialog."""

from __future__ import annotations

from itertools import cycle
from typing import Any

from cases.stage import Stage, Steps, case, settings


def docked(stage: Stage) -> Any:
    """Eight panes of 100 widgets each, in four groups."""
    panes = [settings(20, id=f"p{n}", title=f"Pane {n}") for n in range(8)]
    left, top, bottom, right = ({"tabs": [f"p{n}", f"p{n + 4}"]} for n in range(4))
    initial = {"row": [left | {"size": 300}, {"column": [top, bottom]}, right | {"size": 300}]}
    ui = stage.show({"type": "dock", "id": "desk", "initial": initial, "children": panes})
    return ui["desk"]


@case("dock_divider", "Dragging a divider between three panes of 100 widgets")
def dock_divider(stage: Stage) -> Steps:
    divider = docked(stage).parts("divider")[1]
    return stage.drag(divider, [(x, 360) for x in range(305, 600, 3)])


@case("dock_carry", "Dragging a tab over a dock of 8 such panes")
def dock_carry(stage: Stage) -> Steps:
    tab = docked(stage).parts("tab")[0]
    return stage.drag(tab, [(x, 180) for x in range(100, 1200, 9)])


@case("dock_move", "A pane landing at another side of that dock")
def dock_move(stage: Stage) -> Steps:
    desk = docked(stage)
    for side in cycle(["right", "top", "float", "left"]):
        yield lambda side=side: desk.move("p0", side)


@case("menu_bar", "The pointer passing between open menus of 15 commands")
def menu_bar(stage: Stage) -> Steps:
    menus = [
        {"label": stage.words(1), "options": [stage.words(2) for _ in range(15)]} for _ in range(6)
    ]
    ui = stage.show({"type": "menu_bar", "id": "bar", "options": menus}, settings(40))
    first, *others = ui["bar"].parts("item")
    yield stage.click(first)
    for item in cycle([*others, first]):
        yield stage.point_at(item)


@case("file_dialog_large", "The same on {:,}, which arrive later", 50_000)
@case("file_dialog", "Opening a file dialog on a folder of {} files", 50)
def file_dialog(stage: Stage, count: int) -> Steps:
    (folder := stage.folder / "files").mkdir()
    for number in range(count):
        (folder / f"{stage.words(2)} {number}.png").touch()
    ui = stage.show(settings(40), {"type": "file_dialog", "id": "files", "start": str(folder)})
    while True:
        yield ui["files"].show
        while ui["files"].part("notice").is_mounted:
            stage.frame()
        ui["files"].close()
        stage.rest()
