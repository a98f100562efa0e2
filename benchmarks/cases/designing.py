"""The visual editor, with all its panes, on a file of 1,000 widgets."""

from __future__ import annotations

import math
from functools import partial
from itertools import count, cycle
from typing import Any

from cases.stage import Stage, Steps, case
from grove_ui.input.events import Key, PointerButton, PointerMove, Wheel

CARDS, ROWS = 100, 9


def open_editor(stage: Stage) -> Any:
    from grove_ui.cli.edit import editor_app, shorten_collections

    lines = ["root:", "  type: panel", "  flex_direction: row", "  flex_wrap: wrap", "  children:"]
    for card in range(CARDS):
        lines += ["    - type: panel", f"      id: card{card}", "      children:"]
        for row in range(ROWS):
            kind = "type: text, font_size: 10" if row else "type: button, class: small"
            lines.append(f"        - {{{kind}, text: {stage.words(1)}}}")
    lines.append(
        "    - {type: button, id: free, position: absolute, left: 600, top: 680, text: Go}"
    )
    path = stage.folder / "screen.yaml"
    path.write_text("\n".join(lines) + "\n")
    stage.app = editor_app(path, headless=True)
    stage.ui, stage.frame = stage.app.ui, stage.app.step
    for _ in range(30):  # the library draws its pictures
        stage.app.step(0.1)
    shorten_collections()  # as `grove-ui edit` does
    return stage.ui.inspector


def place(inspector: Any, widget: Any, across: float = 0.5) -> tuple[float, float]:
    x, y, width, height = inspector.view.artboard.on_canvas(widget.bounds)
    canvas = inspector.bench.find("surface").rect
    return canvas.x + x + width * across, canvas.y + y + height / 2


def chosen(stage: Stage) -> Any:
    inspector = open_editor(stage)
    inspector.select(stage.ui["card45"].children[3])
    stage.rest()
    return inspector


@case(
    "editor_set", "Setting a property in the editor, on 1,000 widgets, until it is saved and shown"
)
def set_value(stage: Stage) -> Steps:
    inspector = chosen(stage)
    for width in cycle(range(40, 60)):
        yield partial(inspector.edit, "width", str(width))
        stage.rest()


@case("editor_move", "The same for moving a widget among its siblings", "down", "up")
def press_keys(stage: Stage, *keys: str) -> Steps:
    chosen(stage)
    for key in cycle(keys):
        yield stage.press(key)
        stage.rest()


@case("editor_delete", "The same for deleting one, and for undoing that")
def delete(stage: Stage) -> Steps:
    inspector = chosen(stage)
    while True:
        yield stage.send(Key("delete"), Key("delete", down=False))
        stage.rest()
        yield inspector.undo
        stage.rest()


@case("editor_drop", "The same for letting go of a widget over another card", "")
@case("editor_place", "The same for letting go of an absolute one", "free")
def drop(stage: Stage, id: str) -> Steps:
    inspector = chosen(stage)
    for card in cycle(("card12", "card77")):
        start = place(inspector, stage.ui[id] if id else inspector.selected)
        end = place(inspector, stage.ui[card].children[4])
        stage.send(PointerMove(*start), PointerButton(*start), PointerMove(*end))()
        stage.rest()
        yield stage.send(PointerButton(*end, down=False))
        assert inspector.panel.state.status.startswith("Moved")
        stage.rest()


@case("editor_pick", "Clicking a widget on its canvas")
def pick(stage: Stage) -> Steps:
    inspector = open_editor(stage)
    while True:
        at = place(inspector, stage.ui[f"card{stage.random.randrange(CARDS)}"].children[4])
        yield stage.send(PointerMove(*at), PointerButton(*at), PointerButton(*at, down=False))
        stage.rest()


@case(
    "editor_resize",
    "A frame of dragging a card's edge, which moves the cards after it",
    "card45",
    1,
    20,
)
@case("editor_slide", "A frame of dragging an absolute widget, with guides", "free", 0.5, 150)
@case("editor_drag", "A frame of dragging a widget over the others", "", 0.5, 150)
def drag(stage: Stage, id: str, across: float, reach: float) -> Steps:
    inspector = chosen(stage)
    inspector.select(widget := stage.ui[id] if id else inspector.selected)
    stage.rest()
    x, y = place(inspector, widget, across)
    y -= 12 if across == 1 else 0  # beside the handles in the middle of the edge
    stage.send(PointerMove(x, y), PointerButton(x, y))()
    for turn in count(3):
        yield stage.send(
            PointerMove(x + reach * math.sin(turn / 9), y - reach * abs(math.sin(turn / 14)))
        )
        assert inspector.panel.state.canvas_cursor != "default"


@case("editor_zoom", "A frame of zooming its canvas")
def zoom(stage: Stage) -> Steps:
    inspector = chosen(stage)
    stage.app.handle(PointerMove(*place(inspector, inspector.selected)))
    for notches in cycle([-0.5] * 20 + [0.5] * 20):
        yield stage.send(Wheel(0, notches, frozenset(["ctrl"])))
