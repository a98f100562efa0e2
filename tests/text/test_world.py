"""Fallback, shaping, direction and colour glyphs. These need the Noto fonts."""

import logging
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typeset import RESOURCES, block_font, font, glyphs, rows

from grove_ui.text import Flow, FontFile, Paragraph, direction, system
from grove_ui.text.embedding_levels import embedding_levels
from grove_ui.text.fontfile import pick


def drawn(text, flow=None, **style):
    return glyphs(Paragraph(text, font(**style), flow or Flow()).lines().quads())


def order(lines, row=0):
    return [piece.text.strip() for _, piece in lines.placed(row) if piece.text.strip()]


@pytest.mark.parametrize("text", ["漢字かな한글", "مرحبا", "שלום", "नमस्ते", "ไทย", "Ωж", "⚔"])
def test_other_scripts_need_no_set_up(text):
    box = drawn("\U0010fff1")[0].pixels
    assert drawn(text)
    assert not any(g.pixels.shape == box.shape and (g.pixels == box).all() for g in drawn(text))


def test_arabic_letters_join():
    apart, joined = (Paragraph(text, font(size=40)) for text in ("س\u200cس\u200cس", "سسس"))
    assert joined.max_width < 0.85 * apart.max_width


@pytest.mark.parametrize("word", ["سلام", "ܫܠܡܐ", "ߒߞߏ"])
def test_letter_spacing_does_not_tear_joined_letters(word):
    assert drawn(word, letter_spacing=5) == drawn(word)


def test_an_indic_conjunct_is_one_glyph():
    assert len(drawn("क्ष")) == 1


def test_chinese_breaks_between_characters_but_not_before_a_stop():
    assert rows(Paragraph("你好。世界", font()).lines(1)) == ["你", "好。", "世", "界"]


def test_language_chooses_the_regional_form_of_han():
    japanese, chinese = (drawn("直", size=40, language=tag)[0].pixels for tag in ("ja", "zh-CN"))
    assert japanese.tobytes() != chinese.tobytes()


def test_wrapped_persian_reads_from_the_top_down():
    lines = Paragraph("یک دو سه چهار", font()).lines(Paragraph("سه چهار", font()).max_width)
    assert [order(lines, row) for row in range(2)] == [["دو", "یک"], ["چهار", "سه"]]


def test_mixed_directions_are_reordered_within_the_line():
    assert order(Paragraph("go אב גד now", font()).lines()) == ["go", "גד", "אב", "now"]
    assert order(Paragraph("אב go now גד", font()).lines()) == ["גד", "go", "now", "אב"]


def test_a_right_to_left_layout_leaves_purely_latin_text_in_order():
    assert order(Paragraph("3 of 10!", font(), Flow(rtl=True)).lines()) == ["3", "of", "10!"]
    assert order(Paragraph("go אב", font(), Flow(rtl=True)).lines()) == ["אב", "go"]


@given(st.text("ab אבسل12٣+.,$\u2067\u2069", min_size=1, max_size=24), st.sampled_from([0, 1]))
def test_whole_words_get_the_levels_that_their_letters_would(text, base):
    text = f"א{text}b"
    levels = []
    for end, level in direction.level_runs(text, base):
        levels += [level] * (end - len(levels))
    assert bytes(levels) == embedding_levels(text, base)


def test_a_heart_is_coloured_only_with_the_emoji_selector():
    assert [g.is_colored for g in drawn("❤")] == [False]
    assert [g.is_colored for g in drawn("❤\ufe0f")] == [True]


@pytest.mark.parametrize("emoji", ["😀", "👍🏽", "👨‍👩‍👧", "🇯🇵", "1️⃣", "⭐"])
def test_an_emoji_sequence_is_one_coloured_glyph_of_the_font_size(emoji):
    [glyph] = drawn(emoji, size=20)
    assert glyph.is_colored
    assert 18 <= glyph.bottom - glyph.top <= 26


def test_layered_colour_fonts_keep_their_colour():
    [glyph] = drawn("A", families=((FontFile(block_font(color=(1, 0.5, 0, 1))),),))
    assert glyph.pixels[8, 8].tolist() == pytest.approx([255, 128, 0, 255], abs=1)
    assert (glyph.top, glyph.bottom) == pytest.approx((0, 16), abs=1)


def test_a_missing_glyph_is_a_box_and_is_logged_once(caplog):
    family = (FontFile(block_font()),)  # its own box is blank
    with caplog.at_level(logging.WARNING, "grove_ui"):
        for size in (20, 30):
            [box] = drawn("\U0010fff2", size=size, families=(family,))
    assert box.pixels[0, :, 3].all()
    assert not box.pixels[10, 7, 3]
    assert caplog.text.count("U+10FFF2") == 1


def test_control_characters_and_lone_surrogates_do_no_harm():
    assert len(drawn("a\0\x1b\x7fb")) == 2
    assert len(drawn("a\ud800b")) == 3


def test_unsmoothed_glyphs_have_only_full_and_empty_pixels():
    found = drawn("Pixel 5", smooth=False)
    assert {value for glyph in found for value in glyph.pixels.ravel().tolist()} == {0, 255}


def test_bold_and_italic_are_made_up_where_a_family_lacks_them():
    families = ((FontFile(block_font()),),)
    plain, bold, italic = (
        drawn("A", size=48, families=families, **style)[0]
        for style in ({}, {"weight": 700}, {"italic": True})
    )
    assert (plain.right, bold.right, italic.right) == (48, 50, 60)


def test_the_nearest_weight_is_chosen_as_in_css():
    family = tuple(FontFile(block_font(), weight=weight) for weight in (300, 500, 800))
    chosen = [pick(family, weight, False).cut.weights[0] for weight in (200, 390, 400, 510, 900)]
    assert chosen == [300, 300, 500, 800, 800]


def test_installed_families_are_found_by_name():
    assert pick(system.family("dejavu sans"), 700, False).source.endswith("DejaVuSans-Bold.ttf")
    assert system.family("No Such Family") == ()
    narrow, wide = (Paragraph(c * 9, font(families=(system.family("monospace"),))) for c in "iW")
    assert narrow.max_width == wide.max_width


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not a font"), (b"hello" * 9, "not a font"), (b"wOF2....", "WOFF"),
     (block_font()[:-60], "cut short"), (block_font()[:9], "cut short")],
    ids=["empty", "text", "woff", "cut", "stub"],
)  # fmt: skip
def test_bad_font_files_are_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        FontFile(data)


def test_text_is_shaped_again_after_the_store_is_emptied():
    chosen = font()
    old = Paragraph("again", chosen)
    before = [glyph.pixels.tobytes() for glyph in glyphs(old.lines().quads())]
    RESOURCES.store.collect(force=True)
    new = Paragraph("again", chosen)
    assert [glyph.pixels.tobytes() for glyph in glyphs(new.lines().quads())] == before


def test_latin_text_imports_and_scans_nothing_extra():
    program = """
import sys
from grove_ui.scene.store import Store
from grove_ui.text import Paragraph, TextStyle, Typesetter
Paragraph("Déjà vu, “well-known”…", Typesetter(Store()).font(TextStyle())).lines(50).quads()
print(*{"icu4py", "PIL", "logging", "grove_ui.text.system"} & set(sys.modules))
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert output.stdout.strip() == b""
