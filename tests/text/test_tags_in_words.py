"""A tag inside a word changes no letter's shape."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from typeset import ANY_TEXT, drawn, font, screen

from grove_ui.scene.store import pack_color
from grove_ui.text import Paragraph, Span

RED = pack_color((1, 0, 0, 1))
_WORDS = [
    "WAVY", "office", "To", "عسل", "لام", "كَتَبَ", "ع\xadسل", "किताब", "क्षत्रिय", "กำไร",
    "שָׁלוֹם", "e\u0301", "👨‍👩‍👧", "🇯🇵", "\u1112\u1161\u11ab", "12", " ", " ",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(_WORDS), min_size=1, max_size=5).map("".join) | ANY_TEXT
STYLES = [
    {},
    {"font_family": "DejaVu Serif", "text_outline": "2 blue"},
    {"width": 70, "text_align": "justify", "letter_spacing": 1},
    {"width": 50, "overflow_wrap": "anywhere", "direction": "rtl"},
    {"width": 60, "text_wrap": "nowrap", "text_overflow": "ellipsis"},
]


def glyphs_of(folder, text, **style):
    return drawn(screen(folder, {"text": text, "markup": True, "font_size": 24, **style})[1])


def ink(glyphs):
    picture = np.zeros((900, 1200), int)
    for glyph in glyphs:
        alpha = glyph.pixels[..., 3]
        top, left = int(glyph.top) + 50, int(glyph.left) + 400
        picture[top : top + alpha.shape[0], left : left + alpha.shape[1]] += alpha
    return picture


@given(TEXT, st.lists(st.integers(0, 40), min_size=2, max_size=2), st.sampled_from(STYLES))
@example("office", [2, 3], STYLES[1])
@example("عسل لام", [1, 5], STYLES[0])
def test_a_colour_on_any_range_leaves_the_ink_where_it_was(tmp_path_factory, text, cuts, style):
    folder = tmp_path_factory.getbasetemp()
    start, end = sorted(cut % (len(text) + 1) for cut in cuts)
    tagged = f"{text[:start]}[color=red]{text[start:end]}[/color]{text[end:]}"
    plain = glyphs_of(folder, text, **style)
    assert (ink(glyphs_of(folder, tagged, **style)) == ink(plain)).all()


@pytest.mark.parametrize("word", ["W{}A{}VY", "ع{}س{}ل"])
@pytest.mark.parametrize("tags", [("[u]", "[/u]"), ("[s]", "[/s]"), ("[url=a]", "[/url]")])
def test_a_rule_runs_along_its_own_letter_only(tmp_path, word, tags):
    *letters, rule = glyphs_of(tmp_path, word.format(*tags))
    assert (ink(letters) == ink(glyphs_of(tmp_path, word.format("", "")))).all()
    assert (rule.left, rule.right) == pytest.approx((letters[1].left, letters[1].right), abs=3)


@pytest.mark.parametrize("word", ["ك{}َ{}ت", "क{}ि{}त", "x{}\u0301{}y"])
def test_a_mark_can_have_a_colour_of_its_own(tmp_path, word):
    tints = [glyph.tint for glyph in glyphs_of(tmp_path, word.format("[color=red]", "[/color]"))]
    assert (tints.count(RED), tints.count(0)) == (1, 2)


def test_a_ligature_is_coloured_in_slices(tmp_path):
    [whole] = glyphs_of(tmp_path, "fi", font_family="DejaVu Serif")
    f, i = glyphs_of(tmp_path, "f[color=red]i[/color]", font_family="DejaVu Serif")
    assert (f.left, f.right, i.right) == (whole.left, i.left, whole.right)
    assert (f.tint, i.tint) == (0, RED)


@pytest.mark.parametrize(
    ("tags", "style"),
    [(("[b]", "[/b]"), {"font_weight": 700}), (("[size=36]", "[/size]"), {"font_size": 36})],
)
def test_letters_join_across_a_change_of_font(tmp_path, tags, style):
    def widths(glyphs):
        return [glyph.right - glyph.left for glyph in glyphs]

    (last, _, first), (_, middle, _) = (
        widths(glyphs_of(tmp_path, "ععع", **s)) for s in ({}, style)
    )
    mixed = glyphs_of(tmp_path, "ع{}ع{}ع".format(*tags))
    assert widths(mixed) == pytest.approx([last, middle, first], abs=1)


@pytest.mark.parametrize("word", ["e{}\u0301{}", "क{}ि{}", "👨‍{}👩{}‍👧", "🇯{}🇵{}"])
def test_a_change_of_font_never_cuts_a_cluster(tmp_path, word):
    assert glyphs_of(tmp_path, word.format("[b]", "[/b]")) == glyphs_of(
        tmp_path, word.format("", "")
    )


def test_the_typewriter_reveals_the_shapes_of_the_whole_word(tmp_path):
    text = "ع[color=red]س[/color][pause=0.1]ل"
    whole = glyphs_of(tmp_path, text)
    ui, label = screen(tmp_path, {"text": text, "markup": True, "font_size": 24, "typewriter": 1})
    for count in (1, 2, 3):
        ui.update(1.1)
        assert drawn(label) == whole[-count:]


@pytest.mark.parametrize("text", ["[color=rde]a[/color]", "[icon=haert]", "[size=big]a[/size]"])
def test_a_bad_value_in_a_tag_is_reported(tmp_path, text):
    ui, label = screen(tmp_path, {"text": text, "markup": True})
    assert ui.errors[0].message.startswith(f"in {text.partition(']')[0]}]: ")
    assert label.plain_text == text


@given(TEXT, st.lists(st.integers(0, 40), min_size=2, max_size=2), st.sampled_from([60, 500]))
@example("To: office To", [0, 2], 60)
@example("किताब", [1, 2], 500)
def test_colours_are_the_same_whether_text_is_revealed_or_drawn_whole(text, cuts, width):
    start, end = sorted(cut % (len(text) + 1) for cut in cuts)
    face, parts = font(), [(text[:start], 0), (text[start:end], RED), (text[end:], 0)]
    spans = [Span(part, face, tint) for part, tint in parts if part]
    lines = Paragraph(spans, face).lines(width)
    assert lines.quads() == lines.quads(upto=len(text))
