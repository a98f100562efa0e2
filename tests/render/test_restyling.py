"""Values that rest on other values, or on a box's size, after any edits."""

from hypothesis import given, settings
from random_screens import RANDOMS

import grove_ui

VALUES = {
    "width": (30, "3em", "calc(80% - 1em)", "40vw"),
    "height": (24, "2em", "30vh"),
    "padding": (0, "10%", "0.3em"),
    "font_size": (12, "1.5em", "8vmin"),
    "color": (
        "red",
        "lime",
        "linear-gradient(red, blue)",
        "radial-gradient(red 1em, currentcolor)",
    ),
    "background": (
        *("navy", "currentcolor", "linear-gradient(currentcolor 9px, gold)"),
        "conic-gradient(red, #00f8) right / 1em 50%, teal",
    ),
    "border": ("none", "0.2em", "3 dashed gold"),
    "border_left_color": ("aqua", "currentcolor"),
    "border_top_style": ("none", "double"),
    "border_radius": (0, "0.5em", "calc(20% + 2px)", "1em / calc(50% - 2px)"),
    "box_shadow": ("none", "0 0.2em 2px currentcolor"),
    "text_transform": ("none", "uppercase"),
}


def screen(size):
    text = {"type": "text", "id": "label", "text": "word", "width": "4em"}
    box = {"type": "panel", "id": "box", "children": [text]}
    root = {"type": "panel", "id": "top", "children": [box]}
    return grove_ui.load({"styles": {"#box": {"border": "0.1em"}}, "root": root}, size=size)


@settings(max_examples=15)
@given(RANDOMS)
def test_the_picture_is_that_of_a_fresh_screen(headless, random):
    ui, edits = screen((80, 60)), []
    with headless.current():
        kept, new = grove_ui.MemoryTarget(), grove_ui.MemoryTarget()
        for _ in range(20):
            name = random.choice(list(VALUES))
            edits.append((random.choice(["top", "box", "label"]), name))
            edits[-1] += (random.choice([*VALUES[name], None]),)
            setattr(ui[edits[-1][0]], *edits[-1][1:])
            if random.random() < 0.1:
                ui.resize(random.choice([80, 100]), random.choice([60, 90]))
            ui.update(0)
            ui.draw(kept)
        fresh = screen(ui.size)
        for id, name, value in edits:
            setattr(fresh[id], name, value)
        fresh.update(0)
        fresh.draw(new)
        try:
            assert abs(kept.pixels.astype(int) - new.pixels).max() <= 1, edits
            assert not ui.errors
        finally:
            for each in (kept, new, ui, fresh):
                each.close()
