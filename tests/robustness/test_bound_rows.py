"""Rows that are bound to changing data look like the same rows written out, with no shortcuts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.layout import plans
from grove_ui.testing import Pilot

LENGTHS = [0, 7, 40, "50%", "auto", "2em", "calc(50% - 4px)"]
COLORS = ["red", "#0f08", [255, 128, 0], "$accent"]
TEXTS = ["", "7", "1234", "Iron sword", "a much longer name that wraps", "אב גד", "two\nlines"]
VALUES = {
    **dict.fromkeys(["width", "min_width", "height", "flex_basis", "left"], LENGTHS),
    **dict.fromkeys(["padding", "padding_left", "margin", "margin_top", "gap"], (0, 3, "1em")),
    **dict.fromkeys(["background", "background_color", "color", "border_color"], COLORS),
    **dict.fromkeys(["grid_column", "grid_row"], (1, 2, "span 2", "auto")),
    **dict.fromkeys(["visible", "disabled"], (True, False)),
    "flex": [1, "none", "0 1 30px"], "flex_grow": [0, 2], "flex_wrap": ["wrap", "nowrap"],
    "flex_direction": ["row", "column"], "align_items": ["center", "stretch", "baseline"],
    "display": ["flex", "grid", "none"], "position": ["absolute", "relative"],
    "direction": ["ltr", "rtl"], "overflow": ["hidden", "visible"], "z_index": [0, 1, -1],
    "opacity": [1, 0.5], "border": [0, "2 solid blue"], "border_radius": [0, 4, "50%"],
    "translate": [[3, 2], "10% 0"], "font_size": [10, "1.2em"], "font_weight": [400, 700],
    "text_align": ["start", "center", "justify"], "text_overflow": ["ellipsis", "clip"],
    "line_clamp": [1, "none"], "text_decoration": ["underline", "none"], "class": ["", "lit"],
}  # fmt: skip
CONTENTS = {
    "text": {"text": TEXTS},
    "button": {"text": TEXTS},
    "checkbox": {"text": TEXTS, "value": [True, False]},
    "progress": {"value": [0, 0.3, 1]},
    "panel": {},
}


class Field(str):
    """The name of one of an item's fields, in place of a value."""


def some_widget(random, choices, depth=2):
    """`choices` gets the values that each of its fields may have."""
    kind = "panel" if depth == 2 else random.choice([*CONTENTS, "text"])
    bound = CONTENTS[kind] | {name: VALUES[name] for name in random.sample([*VALUES], 2)}
    if depth < 2 and random.random() < 0.2:
        bound["if"] = [True, False]
    fixed = [name for name in random.sample([*VALUES], 2) if name not in bound]
    widget = {"type": kind} | {name: random.choice(VALUES[name]) for name in fixed}
    for name, values in bound.items():
        widget[name] = field = Field(f"f{len(choices)}")
        choices[field] = values
    if kind == "panel" and depth:
        count = random.randint(1, 3)
        widget["children"] = [some_widget(random, choices, depth - 1) for _ in range(count)]
    return widget


def filled(widget, value_of):
    made = {key: value_of(each) if type(each) is Field else each for key, each in widget.items()}
    if type(made.get("if")) is str:
        made["if"] = made["if"].strip("${}")
    return made | {"children": [filled(child, value_of) for child in widget.get("children", ())]}


def screen(rows, **options):
    root = {"type": "panel", "children": [{"type": "panel", "flex_shrink": 0, "children": rows}]}
    styles = {".lit": {"background": "#335", "padding": 2}, ".lit > text": {"color": "gold"}}
    return grove_ui.load({"styles": styles, "root": root}, size=(300, 400), **options)


def rects(ui):
    return [widget.rect for widget in ui.root.walk()]


@given(st.randoms(use_true_random=True))
def test_bound_rows_equal_rows_that_are_written_out(random):
    def some_item():
        return {str(field): random.choice(values) for field, values in choices.items()}

    row = some_widget(random, choices := {})
    items = [some_item() for _ in range(28)]
    bound = filled(row, lambda field: f"${{item.{field}}}") | {"for": "item in items"}
    with screen([bound], state={"items": items}) as ui, pytest.MonkeyPatch.context() as patch:
        for _ in range(5):
            for item in random.sample(items, random.choice([1, 28])):
                item.update(random.sample([*some_item().items()], 2))
            replaced = random.choice([0, 3, 28])
            items[:replaced] = [some_item() for _ in range(replaced)]
            if random.random() < 0.3:
                random.shuffle(items)
            ui.update(1)
        pictures, found = [Pilot(ui).screenshot()], rects(ui)
        patch.setattr(plans, "HOT", 10**9)
        with screen([filled(row, item.get) for item in items]) as written:
            pictures.append(Pilot(written).screenshot())
            np.testing.assert_allclose(found, rects(written), atol=0.05)
        assert ui.errors == []
        assert np.abs(np.subtract(*pictures, dtype=int)).max() <= 8
