"""The shader aligns most text, so that a new width for its box needs no new quads."""

import numpy as np
import pytest
from hypothesis import given
from random_screens import RANDOMS, choose
from typeset import PROSE, drawn, glyphs

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.testing import Pilot

LOOKS = {
    "text_align": ("start", "center", "center", "right", "justify"),
    "direction": ("ltr", "ltr", "rtl"),
    "text_wrap": ("wrap", "wrap", "nowrap", "balance"),
    "text_overflow": ("clip", "ellipsis"),
    "overflow_wrap": ("normal", "normal", "break-word"),
    "line_clamp": (None, None, 2),
    "position": ("relative", "relative", "absolute"),
    "font_variant_numeric": ("tabular-nums",),
    "markup": (False, False, True),
}
CHANGES = {
    "text": (
        "7",
        "1234",
        "4321",
        "Longwinded",
        "Two words",
        "words Two",
        "a  \n[b]bc[/b] d",
        "سلام 12 يا",
        PROSE[:60],
    ),
    "width": (20, 61.5, 90, 91, 150, 180, "auto"),
    "padding": (0, (1, 7.5, 0, 2), "5%"),
    "display": ("flex", "flex", "none"),
}


def show(scale, rows=1, **text):
    label = {"type": "text", "id": "label", "margin_left": 40, **text}
    row = {"type": "panel", "for": f"n in range({rows})", "height": 90, "children": [label]}
    root = {"type": "panel", "background": "black", "children": [row | {"flex_shrink": 0}]}
    return grove_ui.load({"root": root}, size=(240, 90), scale=scale)


def first_label(ui):
    return ui.root.children[0]["label"]


@given(random=RANDOMS)
def test_text_is_where_its_lines_say_whatever_it_was_before(random):
    rows = random.choice([1, 25])  # so many are laid out from a plan
    ui = show(random.choice([1, 1.5]), rows, **choose(random, LOOKS))
    label = first_label(ui)
    for _ in range(10):
        name = random.choice(list(CHANGES))
        setattr(label, name, random.choice(CHANGES[name]))
        ui.update(0)
        if label.display == "none":
            continue
        lines, _ = element_of(label).shown_lines()
        exact = glyphs(lines.quads(), ui.scene.store)
        assert [glyph.top for glyph in drawn(label)] == [glyph.top for glyph in exact]
        lefts = [glyph.left for glyph in exact]
        assert [glyph.left for glyph in drawn(label)] == pytest.approx(lefts, abs=1)


@given(random=RANDOMS)
def test_aligned_text_leaves_no_trace_of_where_it_was(random):
    look = choose(random, LOOKS) | choose(
        random, {"opacity": (1, 0.5), "text_outline": ("1px red",)}
    )
    scale, now = random.choice([1, 1.5]), choose(random, CHANGES)
    pilot = Pilot(show(scale, **look, **now))
    for _ in range(3):
        pilot.screenshot()
        name = random.choice(list(CHANGES))
        now[name] = random.choice(CHANGES[name])
        setattr(first_label(pilot.ui), name, now[name])
    fresh = Pilot(show(scale, **look, **now))
    assert pilot.screenshot().tobytes() == fresh.screenshot().tobytes()


@pytest.mark.parametrize("look", [{"text_align": "center"}, {"direction": "rtl"}])
@pytest.mark.parametrize("width", [20, 151])
def test_the_shader_puts_glyphs_where_the_scene_says(look, width):
    ui = show(1, text="Longwinded", width=width, color="white", **look)
    columns = np.asarray(Pilot(ui).screenshot())[..., 0].any(axis=0).nonzero()[0]
    assert columns[-1] + 1 - 40 == pytest.approx(drawn(first_label(ui))[-1].right, abs=1)
