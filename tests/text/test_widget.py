"""The `text` and `icon` widgets, in layouts."""

import gc
import sys
import threading

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import load, write
from typeset import PROSE, block_font, drawn, screen

import grove_ui
from grove_ui.scene.store import Store
from grove_ui.testing import Pilot
from grove_ui.text import TextStyle, Typesetter


def picture(ui):
    return np.asarray(Pilot(ui).screenshot().convert("RGB")).astype(int)


def ink_box(mask):
    """Left, top, right and bottom of what is set."""
    ys, xs = np.nonzero(mask)
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.fixture
def blocks(tmp_path):
    """Text in a font of solid squares, 20 pixels each, from (20, 20) on black."""
    (tmp_path / "block.ttf").write_bytes(block_font())

    def make(scale=1, **properties):
        style = {"font_family": "block.ttf", "font_size": 20, "color": "white", "margin": 20}
        return screen(tmp_path, {"text": "AB", **style, **properties}, scale=scale)

    return make


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_glyphs_are_drawn_sharp_at_the_real_size(blocks, scale):
    ui, label = blocks(scale)
    red = picture(ui)[..., 0]
    assert label.rect == (20, 20, 40, 20)
    assert ink_box(red) == (20 * scale, 20 * scale, 60 * scale, 40 * scale)
    assert set(red.ravel().tolist()) == {0, 255}


def test_alignment_is_within_the_padding(blocks):
    ui, label = blocks(width=150, padding=[0, 30, 0, 10], text_align="right")
    assert ink_box(picture(ui)[..., 0])[2] == 140
    label.padding_right = 10
    assert ink_box(picture(ui)[..., 0])[2] == 160


def test_an_outline_surrounds_the_letters(blocks):
    ui, _ = blocks(text_outline="3 red")
    image = picture(ui)
    assert ink_box(image[..., 0]) == (17, 17, 63, 43)
    assert (image[20:40, 20:60] == 255).all()  # nor does one letter's outline cover its neighbour


@pytest.mark.parametrize("smooth", ["auto", "never"])
def test_the_widest_outline_is_as_wide_as_it_says(blocks, smooth):
    _, label = blocks(text_outline="128 red", font_smooth=smooth)
    outline, *_, letter, _ = drawn(label)
    assert letter.left - outline.left == pytest.approx(128, abs=1)


def test_a_shadow_is_offset_and_may_be_blurred(blocks):
    ui, label = blocks(text_shadow="4 6 0 blue")
    assert ink_box(picture(ui)[..., 2]) == (20, 20, 64, 46)
    label.text_shadow = "0 0 8 blue"
    fading = picture(ui)[30, 60:72, 2].tolist()
    assert fading == sorted(fading, reverse=True)
    assert 60 < fading[0] < 140
    assert fading[-1] < 5


def test_an_underline_runs_below_the_text(blocks):
    ui, _ = blocks(text_decoration="underline")
    assert ink_box(picture(ui)[41:, :, 0]) == (20, 1, 60, 2)


def test_text_wraps_and_wraps_again_when_its_box_changes(tmp_path):
    ui, label = screen(tmp_path, {"text": "one two", "line_height": "20px", "width": 100})
    assert (label.line_count, label.rect.height) == (1, 20)
    label.width = 30
    assert (label.line_count, label.rect.height) == (2, 40)
    assert drawn(label)[-1].bottom > 30
    assert not ui.errors


def test_new_text_of_the_same_size_needs_no_layout(tmp_path):
    ui, label = screen(tmp_path, {"text": "1234", "font_variant_numeric": "tabular-nums"})
    before = drawn(label)
    label.text = "5678"
    ui.update(0)
    assert ui.stats.laid_out == 0
    assert drawn(label) != before


def test_an_ellipsis_lets_text_shrink_in_a_row(tmp_path):
    text = {"text": PROSE, "text_wrap": "nowrap", "text_overflow": "ellipsis"}
    _, label = screen(tmp_path, text, flex_direction="row")
    assert label.rect.width == 200
    assert 180 < drawn(label)[-1].right <= 201
    assert label.overflows


@pytest.mark.parametrize("limit", [{"line_clamp": 2}, {"height": 50, "text_overflow": "ellipsis"}])
def test_lines_are_limited_by_count_or_by_height(tmp_path, limit):
    _, label = screen(tmp_path, {"text": PROSE, "width": 120, "line_height": "20px", **limit})
    assert label.line_count == 2
    assert label.overflows
    assert max(glyph.bottom for glyph in drawn(label)) <= 40


def test_text_shrinks_just_enough_and_no_further_than_allowed(blocks):
    _, label = blocks(text="ABAB", width=48, min_font_size=8)
    assert (drawn(label)[-1].right, label.overflows) == (48, False)
    assert (drawn(label)[0].top, label.rect.height) == (4, 20)
    label.text = "AB"
    assert drawn(label)[-1].right == 40
    label.text = "AB" * 5
    assert (drawn(label)[-1].right, label.overflows) == (80, True)


def test_wrapped_text_shrinks_to_its_height(tmp_path):
    _, label = screen(tmp_path, {"text": PROSE, "width": 150, "height": 45, "min_font_size": 4})
    assert not label.overflows
    assert 30 < max(glyph.bottom for glyph in drawn(label)) <= 45


def test_text_that_leaves_its_parent_overflows(tmp_path):
    _, label = screen(tmp_path, {"text": "Start"})
    assert not label.overflows
    label.text = "Donaudampfschifffahrtsgesellschaftskapitän"
    assert label.overflows


def test_the_themes_fonts_are_named_and_serve_as_fallbacks(tmp_path):
    (tmp_path / "block.ttf").write_bytes(block_font("A漢", advance=2000))
    write(tmp_path / "theme.yaml", "fonts: {Block: block.ttf}")
    ui = load(
        tmp_path,
        """
        theme: theme.yaml
        root:
          type: panel
          align_items: start
          font_size: 10
          children:
            - {type: text, text: A, font_family: Block}
            - {type: text, text: A}
            - {type: text, text: 漢}
        """,
    )
    assert [label.rect.width for label in ui.root.children] == [20, 7, 20]


def test_an_edited_font_file_is_used_after_a_reload(blocks, tmp_path):
    ui, label = blocks()
    (tmp_path / "block.ttf").write_bytes(block_font(advance=1500))
    ui.reload()
    assert label.rect.width == 60


def test_a_damaged_font_is_reported_where_it_is_named(tmp_path):
    (tmp_path / "bad.ttf").write_bytes(block_font()[:200])
    try:
        errors = load(tmp_path, "root:\n  type: text\n  text: a\n  font_family: bad.ttf").errors
    except grove_ui.LayoutError as error:
        errors = error.diagnostics
    assert [(e.line, "cut short" in e.message) for e in errors] == [(4, True)]


def test_text_looks_the_same_after_its_glyphs_are_evicted(tmp_path):
    text = {"text": "[u]a[/u] [icon=x] b", "markup": True, "text_outline": "1 red"}
    ui, _ = screen(tmp_path, text)
    ui.root.add(grove_ui.UIText(text="label"))
    before = picture(ui)
    ui.scene.store.collect(force=True)
    assert (picture(ui) == before).all()


def test_text_set_on_another_thread_arrives_in_the_next_update(tmp_path):
    ui, label = screen(tmp_path, {"text": "old"})
    worker = threading.Thread(target=setattr, args=(label, "text", "newer"))
    worker.start()
    worker.join()
    assert label.text == "old"
    ui.update(0)
    assert len(drawn(label)) == 5


def test_animating_the_size_reaches_a_steady_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("grove_ui.primitives.text_look._REMEMBERED", 64)
    ui, label = screen(tmp_path, {"text": "Grow"})
    generation, most = ui.scene.store.generation, 0
    for step in range(400):
        label.font_size = 300 + step / 8
        ui.update(0)
        most = max(most, len(ui.scene.store.pages))
    gc.collect()
    assert ui.scene.store.generation > generation + 1
    assert most <= 4
    assert len(ui.tree.resources.typesetter._live) < 300


def test_too_many_huge_glyphs_are_an_error_and_not_the_end_of_memory(tmp_path):
    ui, label = screen(tmp_path, {"text": "a", "font_size": 1024})
    label.text = "".join(map(chr, range(0x4E00, 0x6000)))
    ui.update(0)
    assert "smaller font" in ui.errors[0].message
    label.text = "a"
    ui.update(0)
    assert (ui.errors, len(drawn(label))) == ([], 1)


def test_streams_of_new_words_and_labels_fill_only_their_budgets(monkeypatch):
    for budget in ("_WORD_BYTES", "_LABEL_BYTES"):
        monkeypatch.setattr(sys.modules[Typesetter.__module__], budget, 30_000)
    font = Typesetter(Store()).font(TextStyle())
    for number in range(1000):
        assert font.labels[f"{chr(0x4E00 + number % 300)} {number}"]
        assert max(len(font.labels), len(font.words[0])) < 120


EDITS = {
    "text": ["", "7", "1234", "4321", "two words", "words two", "a\nb", PROSE, "[b]x[/b] אב"],
    "width": [None, 10, 45, 150],
    "height": [None, 25],
    "padding": [0, 7],
    "align_self": ["start", "stretch"],
    "position": ["relative", "absolute"],
    "text_align": ["start", "center"],
    "text_wrap": ["wrap", "nowrap"],
    "text_overflow": ["clip", "ellipsis"],
    "overflow_wrap": ["normal", "break-word"],
    "min_font_size": [None, 6],
    "markup": [False, True],
}
EDIT = st.sampled_from([(name, value) for name, values in EDITS.items() for value in values])


@given(st.lists(st.lists(EDIT, min_size=1, max_size=3), max_size=8))
def test_edited_text_equals_text_made_afresh(tmp_path_factory, frames):
    folder, properties = tmp_path_factory.getbasetemp(), {"text": "1234"}
    ui, label = screen(folder, properties)
    for edits in frames:
        label.set(**dict(edits))
        properties |= edits
        ui.update(0)
        _, fresh = screen(folder, {k: v for k, v in properties.items() if v is not None})
        assert (label.rect, drawn(label)) == (fresh.rect, drawn(fresh))


def test_an_icon_follows_the_font_size_and_colour(tmp_path):
    icon = {"type": "icon", "name": "square", "font_size": 40, "color": "red"}
    ui, icon = screen(tmp_path, icon, align_items="normal")
    image = picture(ui)
    assert icon.rect == (0, 0, 46, 46)
    assert ink_box(image[..., 0] > 127) == (4, 4, 42, 42)
    assert not image[..., 1].any()
    icon.size = 24
    assert ink_box(picture(ui)[..., 0] > 127) == (2, 2, 22, 22)


def test_a_misspelt_icon_gets_a_suggestion(tmp_path):
    with pytest.raises(grove_ui.LayoutError, match="did you mean 'arrow-left'"):
        load(tmp_path, "root: {type: icon, name: arow-left}")


@pytest.mark.parametrize(("text", "markup"), [("a ש", False), ("[br]", True), ("a\xad", False)])
def test_text_that_is_slow_to_set_has_a_lower_limit(tmp_path, text, markup):
    ui = load(tmp_path, "root: {type: text}")
    ui.root.set(markup=markup, text=text * 110_000)
    ui.update(0)
    assert "limited to 200,000 characters" in ui.errors[0].message
    ui.root.set(markup=False, text="a " * 110_000)
    ui.update(0)
    assert not ui.errors


LINES = st.lists(st.sampled_from(["a", "many", "wide-ish", "1234", "\n", "אב"]), max_size=9)


@given(
    st.lists(LINES.map(" ".join), min_size=2, max_size=2),
    st.lists(st.integers(30, 260), min_size=3, max_size=12),
    st.sampled_from(
        [{}, {"padding": 5}, {"padding": "9%"}, {"text_align": "center"}, {"line_clamp": 2}]
    ),
)
@example(["אב many wide-ish wide-ish \n", ""], [30, 30, 180], {})
def test_resized_rows_of_text_equal_ones_made_at_that_size(texts, widths, style):
    def rows(width, text):
        label = {"type": "text", "text": "${text}", "flex_grow": 1, **style}
        row = {"type": "panel", "flex_direction": "row", "for": "i in range(26)"}
        root = {"type": "panel", "width": width, "children": [row | {"children": [label]}]}
        ui = grove_ui.load({"root": root}, state={"text": text})
        ui.update(0)
        return ui

    ui = rows(300, texts[0])
    for step, width in enumerate(widths):
        ui.root.width, ui.state.text = width, texts[step // 3 % 2]
        ui.update(0)
        old, new = (each.root.children[-1].children[0] for each in (ui, rows(width, ui.state.text)))
        assert (old.rect, drawn(old)) == (new.rect, drawn(new))


NOWRAP = {"text_wrap": "nowrap", "text_overflow": "ellipsis"}
SHORTENED = [
    NOWRAP,
    NOWRAP | {"text_align": "center"},
    NOWRAP | {"text_shadow": "1 1 black", "markup": True},
    {"text_overflow": "ellipsis"},
    {"line_clamp": 1, "text_overflow": "ellipsis"},
    {"line_clamp": 2},
    {"line_clamp": 2, "overflow_wrap": "anywhere"},
    {"line_clamp": 2, "padding": 3},
]


@given(
    st.lists(st.sampled_from(["a", "AVA", "wide-ish", "[b]1234[/b]", "\n", "", "אב"]), max_size=16),
    st.integers(0, 200),
    st.lists(st.integers(-12, 12), min_size=3, max_size=12),
    st.sampled_from(SHORTENED),
)
def test_shortened_text_follows_a_box_that_is_dragged(words, width, steps, style):
    def label(width):
        text = {"type": "text", "id": "it", "text": " ".join(words), "width": width, **style}
        return grove_ui.load({"root": {"type": "panel", "children": [text]}})["it"]

    dragged = label(width)
    for step in steps:
        dragged.width = width = abs(width + step / 2)
        fresh = label(width)
        assert (dragged.rect, drawn(dragged)) == (fresh.rect, drawn(fresh))


def test_a_label_that_only_gains_blanks_gets_wider(tmp_path):
    _, label = screen(tmp_path, {"text": "1"})
    widths = []
    for text in ("7 ", "7  ", " ", "  "):
        label.text = text
        widths.append(label.rect.width)
    assert widths[0] < widths[1] and widths[2] < widths[3]
