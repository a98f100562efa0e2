"""Changes to a whole screen: its theme, language, size and text."""

from __future__ import annotations

from functools import partial
from itertools import count, cycle

from cases.stage import Node, Stage, Steps, assign, case, panel, row, settings, text

HAN = [chr(0x4E00 + 7 * n) for n in range(2500)]
ARABIC = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"


@case("theme_large", "The same with {} controls", 200)
@case("theme", "Switching the theme of {} labelled controls", 40)
def theme(stage: Stage, controls: int) -> Steps:
    ui = stage.show(settings(controls))
    for name in cycle(["light", "dark"]):
        yield assign(ui, "theme", name)
        stage.rest()


@case("locale_rtl", "The same to and from Arabic, which mirrors the layout", 40, "ar")
@case("locale", "Switching the language of {} labelled controls, with 2,000 messages", 40, "fr")
def locale(stage: Stage, controls: int, other: str) -> Steps:
    for code in ("en", other):
        words = partial(arabic, stage) if code == "ar" else stage.words
        stage.write(f"locales/{code}.json", {f"m{n}": words(2) for n in range(2000)})
    ui = stage.show(settings(controls, lambda n: f"${{t('m{n}')}}"))
    for code in cycle([other, "en"]):
        yield assign(ui, "locale", code)


def card(stage: Stage) -> Node:
    heading = row(text(stage.words(2), font_weight=700, flex_grow=1), text("12 gold"), gap=8)
    buttons = row({"type": "button", "text": "Buy"}, justify_content="end")
    return panel(heading, text(stage.words(24)), buttons, padding=8, gap=4, background="$surface")


@case("resize_large", "The same with {} cards", 120)
@case("resize", "Resizing a window: nested flex and a grid of {} cards with wrapped text", 24)
def resize(stage: Stage, cards: int) -> Steps:
    side = panel(*(text(stage.words(4)) for _ in range(12)), width="18%", gap=6)
    grid = panel(
        *(card(stage) for _ in range(cards)),
        display="grid",
        grid_template_columns="repeat(auto-fill, minmax(220px, 1fr))",
        gap=8,
    )
    bar = row(text("Market", flex_grow=1), {"type": "button", "text": "Leave"}, padding=8)
    stage.show(bar, row(side, {"type": "scroll", "children": [grid]}, flex=1, min_height=0))
    for frame in count():
        shrunk = frame * 7 % 500 + 1
        yield partial(stage.app.window.resize, 1280 - shrunk, 720 - shrunk // 2)


@case("neighbours_large", "The same among {:,} labels", 1000)
@case("neighbours", "A label whose width moves its neighbours, in a wrapping row of {}", 40)
def neighbours(stage: Stage, labels: int) -> Steps:
    others = (text(stage.words(1)) for _ in range(labels - 1))
    ui = stage.show(row(text("", id="score"), *others, flex_wrap="wrap", gap=6))
    for frame in count():
        yield assign(ui["score"], "text", str(frame) * (1 + frame % 4))


def arabic(stage: Stage, words: int) -> str:
    pick = stage.random
    return " ".join("".join(pick.choices(ARABIC, k=pick.randint(2, 7))) for _ in range(words))


@case("text_cjk", "A new paragraph of 200 Chinese characters, out of 2,500")
def chinese(stage: Stage) -> Steps:
    ui = stage.show(text("", id="speech", width=600))
    weights = [1 / rank for rank in range(1, len(HAN) + 1)]  # Zipf's law
    while True:
        characters = stage.random.choices(HAN, weights, k=200)
        yield assign(ui["speech"], "text", "".join(characters))


@case("text_arabic", "A new paragraph of 60 Arabic words, none seen before")
def right_to_left(stage: Stage) -> Steps:
    ui = stage.show(text("", id="speech", width=600))
    while True:
        yield assign(ui["speech"], "text", arabic(stage, 60))


@case("text_markup", "A new paragraph of 100 words with 20 tags")
def markup(stage: Stage) -> Steps:
    ui = stage.show(text("", id="speech", width=600, markup=True))
    words = stage.words
    while True:
        parts = (f"{words(7)} [b]{words(2)}[/b] [color=gold]{words(1)}[/color]" for _ in range(10))
        yield assign(ui["speech"], "text", " ".join(parts))


@case("page_if", "An `if` that shows a page of 200 widgets")
def page(stage: Stage) -> Steps:
    ui = stage.show(settings(40, **{"if": "shown"}), state={"shown": False})
    while True:
        yield assign(ui.state, "shown", True)
        ui.state.shown = False
        stage.rest()
