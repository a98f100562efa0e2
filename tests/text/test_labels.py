import pytest
from hypothesis import given
from hypothesis import strategies as st
from typeset import RESOURCES, font, glyphs

from grove_ui.text import Flow, Paragraph, Span, TextStyle
from grove_ui.text.one_line import one_line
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
    assert font.labels["سلام 12 שלום"] is not None
    for each in (text, "سلام " + text.strip(" 1a."), f"{len(text)} سلام 70 {len(text) ** 4}"):
        if (label := font.labels[each]) and "س" in each:
            paragraph = Paragraph(each, font)
            assert label == (paragraph.max_width, paragraph.min_width, paragraph.lines().quads())


WORDS = st.lists(st.sampled_from(["Word", "fi", " ", "12", ",", "-", "e\u0301", "漢"]), min_size=1)
SPANS = st.tuples(
    WORDS.map(lambda words: "".join(words[:4])),
    st.sampled_from([400, 400, 700]),
    st.sampled_from([0, 0xFF0000FF]),
    st.sampled_from([(), (), ("underline",)]),
)


@given(parts=st.lists(SPANS, min_size=1, max_size=3), room=st.sampled_from([0, 30, 61.5, 2000]))
def test_a_line_of_spans_is_set_just_as_a_paragraph_would_be(parts, room):
    spans = [Span(text, font(weight=weight), tint, rules) for text, weight, tint, rules in parts]
    whole = Paragraph(spans, font())
    assert one_line(whole.text, spans, font(), ())[0][:2] == (whole.max_width, whole.min_width)
    cut = Paragraph(spans, font(), Flow(wrap="nowrap", ellipsis=True)).lines(room)
    assert glyphs(one_line(whole.text, spans, font(), (), room)[0][2]) == glyphs(cut.quads())
