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
    "padding": (0, (1, 7.5, 0, 2)),
    "markup": (False, False, True),
}
CHANGES = {
    "text": ("7", "1234", "Longwinded", "Two words", "a  \n[b]bc[/b] d", "سلام 12 يا", PROSE[:60]),
    "width": (20, 61.5, 90, 91, 150, 180),
}


def show(scale, **text):
    label = {"type": "text", "id": "label", "margin_left": 40, **text}
    root = {"type": "panel", "background": "black", "children": [label]}
    return grove_ui.load({"root": root}, size=(240, 90), scale=scale)


@given(random=RANDOMS)
def test_text_is_where_its_lines_say_whatever_it_was_before(random):
    ui = show(random.choice([1, 1.5]), **choose(random, LOOKS))
    label = ui["label"]
    for _ in range(6):
        name = random.choice(list(CHANGES))
        setattr(label, name, random.choice(CHANGES[name]))
        ui.update(0)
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
        setattr(pilot.ui["label"], name, now[name])
    fresh = Pilot(show(scale, **look, **now))
    assert pilot.screenshot().tobytes() == fresh.screenshot().tobytes()


@pytest.mark.parametrize("look", [{"text_align": "center"}, {"direction": "rtl"}])
@pytest.mark.parametrize("width", [20, 151])
def test_the_shader_puts_glyphs_where_the_scene_says(look, width):
    ui = show(1, text="Longwinded", width=width, color="white", **look)
    columns = np.asarray(Pilot(ui).screenshot())[..., 0].any(axis=0).nonzero()[0]
    assert columns[-1] + 1 - 40 == pytest.approx(drawn(ui["label"])[-1].right, abs=1)
