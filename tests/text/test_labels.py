import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.paint.store import STORE
from grove_ui.text import TextStyle, typesetter
from grove_ui.text.quads import moved


@pytest.mark.parametrize("tabular", [False, True])
@given(number=st.integers(0, 10**12))
def test_a_number_is_set_just_as_shaping_it_whole_would(tabular, number):
    font = typesetter(STORE).font(TextStyle(size=13.5, tabular=tabular), 1.0)
    _, width, quads = font.word(str(number))
    assert font.labels[str(number)][1:] == (font.logical(width), moved(quads, 0, font.baseline))
