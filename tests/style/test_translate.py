"""Setting `translate` again and again takes a short way, which must come to the same."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import computed_style

OFFSETS = [(3.0, 4.5), [7, -2], np.array([1.5, 9], "f4"), ("50%", 2), "8 9", 5, None]


def panel(**style):
    child = {"type": "panel", "width": 40, "height": 20, **style}
    ui = grove_ui.load({"root": {"type": "panel", "children": [child]}})
    ui.update(0)
    return ui, ui.root.children[0]


@given(st.lists(st.tuples(st.sampled_from(OFFSETS), st.booleans()), min_size=1, max_size=6))
def test_only_the_last_value_counts(steps):
    ui, moved = panel()
    for offset, restyles in steps:
        moved.translate = offset
        moved.set_state("hover", restyles)
        ui.update(0)
    _, fresh = panel(**({} if offset is None else {"translate": np.array(offset, object).tolist()}))
    assert moved.bounds == fresh.bounds
    assert computed_style(moved) == computed_style(fresh)


@pytest.mark.parametrize("offset", [(float("nan"), 0.0), (1e9, 0.0), (1.0, 2.0, 3.0), (True, 1)])
def test_a_bad_value_is_still_refused(offset):
    _, moved = panel()
    moved.translate = 1.0, 2.0
    with pytest.raises(ValueError, match="translate"):
        moved.translate = offset
    assert moved.translate == (1.0, 2.0)
