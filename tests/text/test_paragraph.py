"""The text library by itself: measuring, wrapping and placing."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typeset import ANY_TEXT, PROSE, font, glyphs, rows

from grove_ui.text import Flow, Paragraph, Span, scripts


def width(text, **style):
    return Paragraph(text, font(**style)).max_width


def test_pairs_are_kerned():
    assert width("AV", size=100) < width("A", size=100) + width("V", size=100) - 4


def test_tabular_figures_share_one_width():
    assert width("111") < width("000")
    assert width("111", tabular=True) == width("000", tabular=True)


def test_letter_spacing_is_added_to_each_letter():
    assert width("nnnnn", letter_spacing=3) == width("nnnnn") + 15


def test_weight_is_continuous_in_a_variable_font():
    widths = [width("Weight", size=100, weight=weight) for weight in (100, 400, 450, 700, 900)]
    assert all(lighter < heavier for lighter, heavier in pairwise(widths))


def test_lines_break_at_spaces_hyphens_and_newlines():
    lines = Paragraph("one two well-known\r\n\nlast\n", font()).lines(1)
    assert rows(lines) == ["one ", "two ", "well-", "known", "", "last"]


def test_no_break_space_holds_words_together():
    assert rows(Paragraph("10\xa0km away", font()).lines(1)) == ["10\xa0km ", "away"]


def test_only_editable_text_ends_in_an_empty_line():
    assert len(Paragraph("a\n", font()).lines()) == 1
    assert len(Paragraph("a\n", font(), Flow(editable=True)).lines()) == 2


def test_empty_text_has_one_line_and_no_width():
    paragraph = Paragraph("", font(line_height=20))
    assert (paragraph.max_width, paragraph.height_at(0), paragraph.lines().quads()) == (0, 20, b"")


def test_a_soft_hyphen_shows_only_at_a_break():
    paragraph = Paragraph("know\xadledge", font())
    assert len(glyphs(paragraph.lines().quads())) == 9
    assert len(glyphs(paragraph.lines(50).quads())) == 10


def test_a_long_word_overflows_unless_it_may_break():
    word = "abcdefghij" * 5
    assert Paragraph(word, font()).lines(100).too_wide
    lines = Paragraph(word, font(), Flow(overflow_wrap="break-word")).lines(100)
    assert "".join(rows(lines)) == word
    assert all(80 < line.width <= 101 for line in list(lines)[:-1])


@pytest.mark.parametrize(
    ("align", "rtl", "share"),
    [("start", False, 0), ("center", False, 0.5), ("end", False, 1), ("start", True, 1),
     ("end", True, 0), ("left", True, 0), ("right", False, 1)],
)  # fmt: skip
def test_alignment(align, rtl, share):
    lines = Paragraph("word", font(), Flow(align, rtl=rtl)).lines(200)
    assert lines[0].x == pytest.approx((200 - lines[0].width) * share)
    assert glyphs(lines.quads())[0].left == pytest.approx(lines[0].x, abs=1.5)


def test_justified_lines_reach_the_edge_except_the_last():
    lines = Paragraph(PROSE, font(), Flow("justify")).lines(300)
    ends = [max(g.right for g in glyphs(lines.quads(row, row + 1))) for row in range(len(lines))]
    assert all(297 <= end <= 301 for end in ends[:-1])
    assert ends[-1] < 290


def test_balanced_lines_are_as_many_and_more_even():
    text = "A heading that would leave one word"
    room = width(text) - 10
    greedy = Paragraph(text, font()).lines(room)
    balanced = Paragraph(text, font(), Flow(wrap="balance")).lines(room)
    assert len(balanced) == len(greedy) == 2
    assert balanced.width < 0.7 * greedy.width


@pytest.mark.parametrize(("flow", "limit"), [(Flow(wrap="nowrap", ellipsis=True), 0), (Flow(), 2)])
def test_cut_text_ends_in_an_ellipsis_inside_the_box(flow, limit):
    lines = Paragraph(PROSE, font(), flow).lines(150, limit)
    drawn = glyphs(lines.quads())
    assert len(lines) == (limit or 1)
    assert drawn[-1].bitmap == glyphs(Paragraph("…", font()).lines().quads())[0].bitmap
    assert max(glyph.right for glyph in drawn) <= 151


def test_a_larger_span_makes_only_its_own_line_taller():
    spans = [Span("small ", font()), Span("BIG", font(size=40)), Span("\nsmall", font())]
    first, second = Paragraph(spans, font()).lines()
    assert first.height == font(size=40).pitch
    assert second.height == font().pitch


def test_a_beginning_is_drawn_where_it_lies_in_the_whole():
    lines = Paragraph("AVATAR Wave wraps here", font(), Flow("center")).lines(110)
    whole = glyphs(lines.quads())
    for shown in range(23):
        part = glyphs(lines.quads(upto=shown))
        assert part == whole[: len("AVATAR Wave wraps here"[:shown].replace(" ", ""))]


@pytest.mark.parametrize("breaker", [scripts._dictionary_breaker, lambda: None])
def test_thai_wraps_with_or_without_a_dictionary(breaker, monkeypatch):
    monkeypatch.setattr(scripts, "_dictionary_breaker", breaker)
    lines = Paragraph("ภาษาไทยไม่มีช่องว่างระหว่างคำจึงต้องใช้พจนานุกรม", font()).lines(120)
    assert len(lines) > 1
    assert not lines.too_wide


@given(ANY_TEXT, st.floats(0, 300), st.sampled_from(["normal", "anywhere"]), st.booleans())
def test_lines_cover_any_text_in_order(text, room, overflow_wrap, rtl):
    paragraph = Paragraph(text, font(), Flow(overflow_wrap=overflow_wrap, rtl=rtl))
    lines = paragraph.lines(room)
    assert "".join(rows(lines)) == text.translate(dict.fromkeys(map(ord, scripts.NEWLINES)))
    assert all(glyph.right > glyph.left for glyph in glyphs(lines.quads()))
    assert paragraph.min_width <= paragraph.max_width
    assert paragraph.height_at(paragraph.max_width) == paragraph.lines().height
    if overflow_wrap == "normal" and room >= paragraph.min_width:
        assert not lines.too_wide


@given(st.text("ab AV-.1", max_size=40), st.sampled_from([1, 1.25, 2]))
def test_a_label_is_the_same_as_a_paragraph(text, scale):
    chosen = font(scale, size=13)
    paragraph = Paragraph(text, chosen)
    assert chosen.labels[text] == (
        paragraph.max_width,
        paragraph.min_width,
        paragraph.lines().quads(),
    )


@given(st.integers(0, 400), st.sampled_from(["start", "center", "end"]))
def test_one_span_is_drawn_as_plain_text_is(room, align):
    plain = Paragraph(PROSE, font(), Flow(align)).lines(room)
    rich = Paragraph([Span(PROSE, font())], font(), Flow(align)).lines(room)
    assert rich.quads() == plain.quads()


_LOOKS = [{}, {"weight": 700}, {"italic": True}, {"size": 23.0}]
_STRETCHES = st.tuples(ANY_TEXT.filter(bool), st.sampled_from(_LOOKS), st.sampled_from([0, 255]))


@given(
    st.lists(_STRETCHES, min_size=1, max_size=4),
    st.integers(0, 300),
    st.sampled_from(["start", "center", "end"]),
)
def test_several_fonts_look_the_same_whole_as_when_typed_out(stretches, width, align):
    spans = [Span(text, font(**look), tint) for text, look, tint in stretches]
    paragraph = Paragraph(spans, font(), Flow(align))
    lines = paragraph.lines(width)
    assert lines.quads() == lines.quads(upto=len(paragraph.text))
