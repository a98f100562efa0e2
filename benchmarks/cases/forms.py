"""Forms, editors and undo."""

from __future__ import annotations

from dataclasses import make_dataclass
from typing import Annotated, Any

from cases.controls import opening
from cases.stage import Stage, Steps, assign, case, centre, panel

KINDS = [(Annotated[float, {"min": 0, "max": 10}], 2.5), (int, 3), (bool, True), (str, "Fern")]


def parameters(count: int) -> Any:
    return make_dataclass("Parameters", [(f"field_{n}", *KINDS[n % 4]) for n in range(count)])


def form(**more: Any) -> Any:
    return {"type": "form", "id": "form", "of": "${subject}", "width": 400, **more}


def dragging(stage: Stage, widget: Any) -> Steps:
    x, y = centre(widget)
    return stage.drag(widget, [(x + shift, y + shift / 10) for shift in range(-30, 31, 3)])


@case("form_open", "Showing a form of {} fields", 20)
def form_open(stage: Stage, count: int) -> Steps:
    given = {"subject": parameters(count)(), "shown": 0}
    ui = stage.show(panel(form(), **{"for": "n in range(shown)"}), given=given)
    while True:
        yield assign(ui.state, "shown", 1)
        ui.state.shown = 0
        stage.rest()


@case("form_switch", "Giving a form of {} fields another object", 20)
def form_switch(stage: Stage, count: int) -> Steps:
    kind = parameters(count)
    ui = stage.show(form(), given={"subject": kind()})
    while True:
        yield assign(
            ui.state, "subject", kind(stage.random.uniform(0, 10), stage.random.randrange(99))
        )


@case("form_idle", "A frame with no change, beside a form of {} fields", 100)
def form_idle(stage: Stage, count: int) -> Steps:
    stage.show(form(), given={"subject": parameters(count)()})
    while True:
        yield lambda: None


@case("form_drag", "Dragging a slider in a form of {} fields", 100)
def form_drag(stage: Stage, count: int) -> Steps:
    ui = stage.show(form(), given={"subject": parameters(count)()})
    return dragging(stage, ui["form"].parts("slider")[0])


@case("scrub", "Scrubbing a number of a bound `vector_input`")
def scrub(stage: Stage) -> Steps:
    vector = {"type": "vector_input", "id": "at", "bind": "at", "width": 300}
    return dragging(stage, stage.show(vector, state={"at": [1.5, 2.0, 3.0]})["at"])


@case("color_drag", "Dragging in the square of a `color_input`")
def color_drag(stage: Stage) -> Steps:
    color = {"type": "color_input", "id": "tint", "bind": "tint", "open": True}
    return dragging(stage, stage.show(color, state={"tint": "#e8794a"})["tint"].part("square"))


@case("picker_date", "The same for the calendar of a `date_input`", "date_input")
@case("picker_color", "A click that opens the picker of a `color_input`", "color_input")
def picker(stage: Stage, type: str) -> Steps:
    ui = stage.show({"type": type, "id": "editor", "width": 240})
    ui["editor"].part("button").id = "open"
    return opening(stage, "open")
