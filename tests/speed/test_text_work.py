"""The work that text in everyday looks must not do."""

import pytest
from support import load

import grove_ui
from grove_ui.authoring.editing.sheet import Sheet
from grove_ui.primitives.text_element import TextElement
from grove_ui.primitives.text_look import TextLook
from grove_ui.primitives.text_rich import RichText
from grove_ui.text import Lines, Paragraph


def label(tmp_path, look):
    return load(tmp_path, f"state: {{gold: 5}}\nroot: {{type: text, {look}}}")


@pytest.mark.parametrize(
    "look",
    [
        "text_align: right",
        "direction: rtl",
        "text_outline: 1px red",
        "text_decoration: underline",
        "min_font_size: 8",
    ],
)
def test_a_new_number_is_swapped_in_whatever_its_look(tmp_path, calls, look):
    ui = label(tmp_path, f"text: '${{gold}}', {look}")
    before, measured = ui.scene.records().tolist(), calls(TextElement, "refresh")
    ui.state.gold = 1234
    ui.update(0)
    assert ui.scene.records().tolist() != before
    assert not measured


@pytest.mark.parametrize(
    "look",
    [
        "text: '[icon=heart] [b]HP[/b]: [color=gold]${gold}[/color]', markup: true",
        "text: 'ذهب ${gold}'",
        "text: 'Too many: ${gold}', max_width: 50, text_wrap: nowrap, text_overflow: ellipsis",
    ],
)
def test_a_short_text_needs_no_paragraph_and_has_its_tags_read_once(tmp_path, calls, look):
    ui = label(tmp_path, look)
    made = calls(Paragraph, "__init__"), calls(RichText, "__init__")
    ui.state.gold = 1234
    ui.update(0)
    assert ui.root.text.count("1234") == 1
    assert made == ([], [])


def test_a_label_with_tags_is_set_once_for_each_value_and_look(tmp_path, calls):
    ui = label(tmp_path, "text: '[color=$accent]${gold}[/color] / 100', markup: true")
    made = calls(TextLook, "one_line")
    for ui.state.gold in (1, 2, 1, 2):
        ui.update(0)
    assert len(made) == 2
    ui.theme = "light"
    ui.update(0)
    assert len(made) == 3


@pytest.mark.parametrize("look", ["text_align: center", "line_clamp: 9", "overflow_wrap: anywhere"])
def test_lines_that_break_alike_in_a_wider_box_are_not_set_again(tmp_path, calls, look):
    ui = label(tmp_path, f"text: Oak trees grew alongside riverbanks, width: 150, {look}")
    set_again = calls(Lines, "_quads")
    ui.root.width = 152
    ui.update(0)
    assert (ui.root.rect.width, set_again) == (152, [])


@pytest.mark.parametrize("look", ["text_wrap: wrap", "text_overflow: ellipsis"])
def test_a_label_of_several_words_is_swapped_in_while_it_fits(tmp_path, calls, look):
    ui = label(tmp_path, f"text: 'Level ${{gold}}', {look}")
    painted = calls(TextElement, "content_quads")
    ui.state.gold = 1234
    ui.update(0)
    assert (len(ui.scene.records()), painted) == (len("Level1234"), [])


def test_new_values_of_untouched_fields_are_set_without_a_sheet(calls):
    fields = [{"type": kind, "bind": "n"} for kind in ("text_input", "number_input")]
    sheets = calls(Sheet, "__init__")
    ui = grove_ui.load({"root": {"type": "panel", "children": fields}}, state={"n": 5})
    before = ui.scene.records().tolist()
    ui.state.n = 1234
    ui.update(0)
    assert ui.scene.records().tolist() != before and not sheets
