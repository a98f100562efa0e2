"""A field that nobody has touched is drawn more cheaply, but no differently."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import grove_ui
from grove_ui.testing import Pilot

LOOKS = st.fixed_dictionaries(
    {"type": st.just("text_input"), "width": st.floats(40, 200)},
    optional={
        "text_align": st.sampled_from(["center", "right", "justify"]),
        "font_size": st.floats(9, 22),
        "letter_spacing": st.floats(-1, 3),
        "line_height": st.floats(1, 2),
        "text_shadow": st.just("1px 1px 2px red"),
        "password": st.booleans(),
    },
)


@settings(max_examples=40)
@given(LOOKS, st.lists(st.text("fiAV17., -é", max_size=14), min_size=1, max_size=3), st.booleans())
def test_its_text_does_not_move_when_it_is_first_used(look, texts, is_scaled):
    root = {"type": "panel", "children": [look]}
    ui = grove_ui.load({"root": root}, size=(210, 60), scale=1.25 if is_scaled else 1)
    field, pilot = ui.root.children[0], Pilot(ui)
    for field.value in texts:
        untouched = np.asarray(pilot.screenshot())
    field.select(0, 0)
    field.value = f"{texts[-1]}x"
    field.value = texts[-1]
    assert (np.asarray(pilot.screenshot()) == untouched).all()
    ui.close()
