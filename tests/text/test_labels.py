import pytest
from hypothesis import given
from hypothesis import strategies as st
from typeset import RESOURCES

from grove_ui.text import Paragraph, TextStyle
from grove_ui.text.quads import moved


@pytest.mark.parametrize("tabular", [False, True])
@given(number=st.integers(0, 10**12))
def test_a_number_is_set_just_as_shaping_it_whole_would(tabular, number):
    font = RESOURCES.typesetter.font(TextStyle(size=13.5, tabular=tabular), 1.0)
    for text in (f"{number} ", str(number)):
        assert font.word(text) == font._shape(text, False, 0)
    _, width, quads = font.word(str(number))
    assert font.labels[str(number)][1:] == (font.logical(width), moved(quads, 0, font.baseline))


@given(text=st.text("سلامَשלום 1a.", min_size=1, max_size=12))
def test_a_right_to_left_label_is_set_just_as_a_paragraph_would_be(text):
    font = RESOURCES.typesetter.font(TextStyle(size=13.5), 1.0)
    assert font.labels["سلام שלום"] is not None
    for each in (text, "سلام " + text.strip(" 1a.")):
        if (label := font.labels[each]) and "س" in each:
            paragraph = Paragraph(each, font)
            assert label == (paragraph.max_width, paragraph.min_width, paragraph.lines().quads())
