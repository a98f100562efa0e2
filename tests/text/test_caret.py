"""Between indices and points."""

from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typeset import ANY_TEXT, font
from unicode_segmentation_rs import graphemes

from grove_ui.text import Flow, Paragraph, system
from grove_ui.text.caret import Caret, caret_at, caret_rect, selection_rects, step


def lay_out(text, width=500, **flow):
    return Paragraph(text, font(line_height=20), Flow(editable=True, **flow)).lines(width)


def walk(lines, index, direction):
    visited = [index]
    while (caret := step(lines, visited[-1], direction)) and len(visited) < 500:
        visited.append(caret.index)
    return visited


def test_the_caret_never_stops_between_a_letter_and_its_accent():
    assert walk(lay_out("e\u0301👍🏽x"), 0, 1) == [0, 2, 4, 5]


def test_the_caret_can_enter_a_ligature():
    lines = Paragraph("fit", font(families=(system.family("DejaVu Sans"),))).lines()
    xs = [caret_rect(lines, index)[0] for index in range(4)]
    assert all(left < right for left, right in pairwise(xs))


def test_arrows_move_the_way_they_point_in_mixed_text():
    lines = lay_out("ab אבג cd")
    assert walk(lines, 0, 1) == [0, 1, 2, 3, 5, 4, 6, 7, 8, 9]
    assert walk(lines, 9, -1) == walk(lines, 0, 1)[::-1]


def test_right_to_left_text_starts_at_the_right():
    lines = lay_out("אבג", rtl=True)
    assert caret_rect(lines, 0)[0] == pytest.approx(500)
    assert walk(lines, 0, -1) == [0, 1, 2, 3]


def test_a_selection_across_directions_is_in_two_parts():
    first, second = selection_rects(lay_out("ab אבג"), 1, 4)
    assert first[0] + first[2] < second[0] - 10


def test_a_selection_covers_each_line_and_shows_empty_ones():
    assert [rect[1] for rect in selection_rects(lay_out("ab\n\ncd"), 5, 1)] == [0, 20, 40]


def test_a_wrap_has_two_places_for_one_index():
    lines = lay_out("one two", 40)
    assert caret_at(lines, 999, 5) == Caret(4, upstream=True)
    assert caret_at(lines, -9, 25) == Caret(4)
    assert caret_rect(lines, 4, upstream=True)[1] == 0
    assert caret_rect(lines, 4)[:2] == (0, 20)


def test_spaces_and_final_newlines_move_the_caret():
    assert caret_rect(lay_out("a  "), 3)[0] > caret_rect(lay_out("a "), 2)[0]
    assert caret_rect(lay_out("a\n"), 2) == (0, 20, 0, 20)
    assert caret_rect(lay_out("", align="center"), 0) == (250, 0, 0, 20)


@given(ANY_TEXT, st.integers(20, 300), st.booleans())
def test_a_click_on_any_caret_lands_on_the_same_spot(text, width, rtl):
    lines = lay_out(text, width, rtl=rtl, overflow_wrap="break-word")
    for index in accumulate(map(len, graphemes(text, True)), initial=0):
        x, y, _, height = caret_rect(lines, index)
        assert caret_rect(lines, *caret_at(lines, x, y + height / 2))[:2] == pytest.approx((x, y))


@given(ANY_TEXT, st.integers(20, 300))
def test_the_arrows_reach_every_grapheme_and_nothing_else(text, width):
    text = "a" + text.replace("\n", "\na")  # so that every paragraph reads from the left
    text = text.replace("\u200d", "")  # after a space, a line may break before it
    boundaries = list(accumulate(map(len, graphemes(text, True)), initial=0))
    assert sorted(walk(lay_out(text, width), 0, 1)) == boundaries
