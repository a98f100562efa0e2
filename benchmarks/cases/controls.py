"""Input, from the event to the frame that answers it."""

from __future__ import annotations

from itertools import cycle

from cases.stage import Stage, Steps, case, panel, row, settings, text


@case("hover", "Moving the pointer to another of 200 buttons")
def hover(stage: Stage) -> Steps:
    ui = stage.show(row(*[{"type": "button", "text": "Use"}] * 200, flex_wrap="wrap", id="all"))
    for button in cycle(ui["all"].children):
        yield stage.point_at(button)


@case("pointer_large", "The same over {:,}", 10_000)
@case("pointer", "Pointer motion over {} tiles that restyle on hover", 100)
def pointer(stage: Stage, tiles: int) -> Steps:
    tile = panel(**{"for": f"n in range({tiles})", "class": "tile"})
    styles = {
        ".tile": {"width": 9, "height": 9, "background": "$surface"},
        ".tile:hover": {"background": "gold"},
    }
    children = stage.show(row(tile, flex_wrap="wrap", id="all"), styles=styles)["all"].children
    while True:
        yield stage.point_at(stage.random.choice(children))


@case("focus", "An arrow key that moves the focus among 200 buttons")
def focus(stage: Stage) -> Steps:
    stage.show(row(*[{"type": "button", "text": "Use"}] * 200, flex_wrap="wrap"))
    for key in cycle(["right"] * 5 + ["down"] * 5 + ["left"] * 5 + ["up"] * 5):
        yield stage.press(key)


def opening(stage: Stage, widget: str) -> Steps:
    while True:
        yield stage.click(stage.ui[widget])
        stage.rest()
        stage.press("escape")()
        stage.rest()


@case("dialog_frosted", "The same with a blur of all that is behind it", "blur(8px)")
@case("dialog", "A click that opens a dialog of 8 controls, over 40 others", "none")
def dialog(stage: Stage, backdrop: str) -> Steps:
    buttons = [{"type": "button", "slot": "footer", "text": word} for word in ("Cancel", "Save")]
    box = {"type": "dialog", "title": "Options", "text": stage.words(20), "open": "${asking}"}
    stage.show(
        {"type": "button", "id": "ask", "text": "Options", "on_click": "asking = true"},
        settings(40),
        box | {"children": [settings(6), *buttons]},
        state={"asking": False},
        styles={"dialog::backdrop": {"backdrop_filter": backdrop}},
    )
    return opening(stage, "ask")


@case("dropdown", "A click that opens a dropdown of 1,000 items")
def dropdown(stage: Stage) -> Steps:
    options = [f"{stage.words(2)} {n}" for n in range(1000)]
    stage.show({"type": "dropdown", "id": "pick", "options": options, "value": options[500]})
    return opening(stage, "pick")


@case("tabs", "Switching between pages of 200 widgets")
def tabs(stage: Stage) -> Steps:
    pages = [settings(40, title=f"Page {n}") for n in range(3)]
    ui = stage.show({"type": "tabs", "id": "tabs", "children": pages})
    first, *others = ui["tabs"].part("bar").children
    for tab in cycle([*others, first]):
        yield stage.click(tab)
        stage.rest()


@case("keystroke_large", "The same in the middle of {:,} characters", 100_000)
@case("keystroke", "A keystroke in a bound `text_area` of {:,} characters", 1000)
def keystroke(stage: Stage, length: int) -> Steps:
    from grove_ui.input.events import Text

    notes = "\n".join(stage.words(30) for _ in range(length // 100))[:length]
    area = {"type": "text_area", "id": "notes", "bind": "notes", "height": 600}
    ui = stage.show(text("Notes"), area, state={"notes": notes})
    ui["notes"].focus()
    ui["notes"].select(length // 2, length // 2)
    stage.rest()
    while True:
        for letter in stage.words(8):
            yield stage.send(Text(letter))
        for _ in range(45):
            yield stage.press("backspace")
