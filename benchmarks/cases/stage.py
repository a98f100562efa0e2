"""What cases are written with.

A case is a generator of steps. Each step is timed, with the frame after it. What the generator
does between steps is not.
"""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import grove_ui

Steps = Iterator[Callable[[], object]]
Node = dict[str, Any]
FRAMES_BEFORE_INPUT = 60  # a second, which is as soon as anyone acts on a new screen
WORDS = (  # noqa: SIM905 (a list would take a line for each)
    "ancient amber blade bridge copper crown distant ember forest glimmer harbour iron journey "
    "kingdom lantern meadow night of oak path quiet river silver stone the tower under valley "
    "winter a in and"
).split()


class Case(NamedTuple):
    about: str
    steps: Callable[[Stage], Steps]


CASES: dict[str, Case] = {}


def case(name: str, about: str, *arguments: Any) -> Callable[[Any], Any]:
    """Register `function(stage, *arguments)`. `about` is formatted with the arguments."""

    def register(function: Callable[..., Steps]) -> Any:
        CASES[name] = Case(about.format(*arguments), lambda stage: function(stage, *arguments))
        return function

    return register


class Stage:
    """A folder for files, seeded data, and the app that a case shows its screen in."""

    app: Any

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.random = random.Random(1)
        self.ui: Any = None
        self.frame: Callable[[], object] = lambda: None

    def write(self, name: str, data: Any) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
        return path

    def show(self, *children: Node, given: Any = None, **keys: Any) -> Any:
        """Open a screen of these widgets. `given` is the program's state; `keys` are the file's."""
        path = self.write("screen.json", {**keys, "root": panel(*children)})
        self.app = grove_ui.App(path, headless=True, state=given)
        self.ui, self.frame = self.app.ui, self.app.step
        self.app.step()
        time.sleep(0.5)  # the frames take less than a real second, in which the watcher starts
        for _ in range(FRAMES_BEFORE_INPUT):
            self.app.step()
        return self.ui

    def rest(self) -> None:
        """Let transitions end."""
        for _ in range(3):
            self.app.step(0.25)

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(WORDS, k=count))

    def send(self, *events: Any) -> Callable[[], None]:
        """A step that gives the app some input."""

        def step() -> None:
            for event in events:
                self.app.handle(event)

        return step

    def point_at(self, widget: Any) -> Callable[[], None]:
        from grove_ui.input.events import PointerMove

        return self.send(PointerMove(*centre(widget)))

    def click(self, widget: Any) -> Callable[[], None]:
        from grove_ui.input.events import PointerButton

        return self.send(*(PointerButton(*centre(widget), "left", down) for down in (True, False)))

    def drag(self, widget: Any, path: list[tuple[float, float]]) -> Steps:
        """Press a widget, and move to and fro along the path."""
        from grove_ui.input.events import PointerButton, PointerMove

        self.send(PointerButton(*centre(widget)))()
        for point in cycle(path + path[-2:0:-1]):
            yield self.send(PointerMove(*point))

    def press(self, key: str) -> Callable[[], None]:
        from grove_ui.input.events import Key

        return self.send(Key(key), Key(key, down=False))


def assign(target: Any, name: str, value: Any) -> Callable[[], None]:
    return partial(setattr, target, name, value)


def centre(widget: Any) -> tuple[float, float]:
    x, y, width, height = widget.rect
    return x + width / 2, y + height / 2


def panel(*children: Node, **properties: Any) -> Node:
    return {"type": "panel", **properties, "children": children}


def row(*children: Node, **properties: Any) -> Node:
    return panel(*children, flex_direction="row", **properties)


def text(content: str, **properties: Any) -> Node:
    return {"type": "text", "text": content, **properties}


def settings(count: int, label: Callable[[int], str] = "Setting {}".format, **more: Any) -> Node:
    """A form of labelled controls. Each takes five widgets on average, with its row and parts."""
    controls = [
        {"type": "slider", "value": 0.5, "width": 90},
        {"type": "checkbox", "value": True},
        {"type": "button", "text": "Change"},
        {"type": "switch"},
    ]
    rows = (
        row(text(label(n), flex_grow=1), controls[n % 4], width=240, align_items="center")
        for n in range(count)
    )
    return row(*rows, flex_wrap="wrap", gap=8, **more)
