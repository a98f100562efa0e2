"""Many lines of text, and the cost of editing a great many."""

import random

import pytest
from fields import caret_point, field, point_of, selected

from grove_ui import keys
from grove_ui.core.widget import element_of
from grove_ui.input.events import PointerButton

WORDS = ["a", "grove", "of", "old", "whispering", "trees", "stood", "by", "the", "riverbank"]
PROSE = " ".join(random.Random(1).choices(WORDS, k=19_000))
LONG_TEXTS = {
    "lines": "\n".join(PROSE[at : at + 50] for at in range(0, len(PROSE), 50)),
    "paragraph": PROSE,
    "one word again and again": "word " * 20_000,
    "no spaces": "x" * 100_000,
    "hebrew": "שלום עולם גדול " * 7000,
}


@pytest.fixture(autouse=True)
def pc_keys(monkeypatch):
    monkeypatch.setattr(keys, "PRIMARY", "ctrl")


def area(folder, text="", props="", **options):
    box, pilot, notes = field(folder, props, "text_area", **options)
    box.value = text
    pilot.advance(0)
    return box, pilot, notes


def numbered(count):
    return "\n".join(f"line {number}" for number in range(count))


def test_enter_breaks_the_line_and_ctrl_enter_submits(tmp_path):
    box, pilot, notes = area(tmp_path, props="on_submit: note(event.value)")
    pilot.type("a\nb")
    pilot.ui.platform.set_clipboard("\r\nc\rd\te\n")
    pilot.press("ctrl+v", "ctrl+enter", "tab")
    assert notes == ["a\nb\nc\nd\te\n"]
    assert (pilot.ui.focused.id, box.aria_role) == ("after", "multiline_text_input")


def test_up_and_down_keep_their_column_past_a_short_line(tmp_path):
    box, pilot, _ = area(tmp_path, "abcdef\nx\nabcdef")
    pilot.press("left", "up")
    assert box.selection == (8, 8)
    pilot.press("up")
    assert box.selection == (5, 5)
    pilot.press("up", "shift+down")
    assert (pilot.ui.focused, selected(box)) == (box, "abcdef\nx")


def test_home_and_end_keep_to_a_wrapped_row(tmp_path):
    box, pilot, _ = area(tmp_path, "word " * 20)
    pilot.press("ctrl+home")
    _, top = caret_point(box)
    pilot.press("end", "end")
    assert caret_point(box)[1] == top
    assert 10 < box.selection[0] < 50
    pilot.press("home")
    assert box.selection == (0, 0)


def test_it_scrolls_to_the_caret_and_the_wheel_scrolls_away_from_it(tmp_path):
    box, pilot, _ = area(tmp_path, numbered(200))
    _, top, _, height = box.rect
    assert box.scroll_y == pytest.approx(box.max_scroll_y)
    pilot.press("page_up", "page_up")
    assert top < caret_point(box)[1] < top + height
    pilot.scroll("field", -10_000)
    pilot.advance(1)
    assert box.scroll_y == 0
    pilot.type("!")
    assert top < caret_point(box)[1] < top + height
    assert "line 193!" in box.value


def test_dragging_the_bar_scrolls_and_selects_nothing(tmp_path):
    box, pilot, _ = area(tmp_path, numbered(200), edit=False)
    thumb = box.part("bar_y").part("thumb")
    pilot.drag(thumb, (thumb.rect.x, 390))
    assert box.scroll_y == pytest.approx(box.max_scroll_y)
    assert (selected(box), box.is_editing) == ("", False)


def test_a_selection_dragged_past_the_edge_keeps_scrolling(tmp_path):
    box, pilot, _ = area(tmp_path, numbered(60))
    start, below = point_of(box, 0), (200, box.rect.y + box.rect.height + 20)
    pilot.drag(start, below, release=False)
    pilot.advance(3)
    pilot.send(PointerButton(*below, down=False))
    assert selected(box) == box.value
    assert len(box.parts("selection")) < 8


def test_a_triple_click_selects_one_paragraph(tmp_path):
    box, pilot, _ = area(tmp_path, "one\ntwo and a half\nthree")
    pilot.click(point_of(box, 6), count=3)
    assert selected(box) == "two and a half"


def test_a_pad_passes_by_until_it_edits(tmp_path):
    box, pilot, _ = area(tmp_path, "ab\ncd", edit=False)
    pilot.ui.input.screen_keyboard = False
    pilot.pad("down", "down", "a", "up", "x", "b", "down")
    assert (box.value, pilot.ui.focused.id) == ("a\ncd", "after")


def test_a_finger_scrolls_it_without_editing(tmp_path):
    box, pilot, _ = area(tmp_path, numbered(200), edit=False)
    pilot.swipe("field", (100, 10))
    assert (box.scroll_y > 40, box.is_editing) == (True, False)


def test_it_grows_up_to_max_rows(tmp_path):
    box, pilot, _ = area(tmp_path, props="rows: 1, max_rows: 3, line_height: 20px")
    heights = []
    for _ in range(5):
        heights.append(box.rect.height)
        assert box.scroll_y == 20 * max(0, len(heights) - 3)
        pilot.press("enter")
    assert [height - heights[0] for height in heights] == [0, 20, 40, 40, 40]


def test_without_wrapping_it_scrolls_sideways(tmp_path):
    box, pilot, _ = area(tmp_path, "word " * 40, "text_wrap: nowrap")
    assert (box.scroll_x > 500, box.max_scroll_y) == (True, 0)
    pilot.press("home")
    assert box.scroll_x == 0


def test_a_log_follows_its_end(tmp_path):
    box, _, _ = area(tmp_path, numbered(50), "read_only: true, follow: true", edit=False)
    box.value = numbered(900)
    assert box.scroll_y == box.max_scroll_y > 10_000


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_a_keystroke_shapes_and_draws_only_what_is_near_it(tmp_path, kind):
    box, pilot, _ = area(tmp_path, LONG_TEXTS[kind], "bind: note", state="{note: ''}", edit=False)
    sheet, scene = element_of(box.part("text")).sheet(), pilot.ui.scene
    assert sheet.shaped < 5000  # showing it took no more
    box.select(3000, 3000)
    box.focus()
    pilot.advance(0)
    for key in [*"abcdefghijkl", "enter", "backspace", "backspace", "ctrl+z", "down"]:
        before = sheet.shaped
        pilot.press(key)
        assert sheet.shaped - before < 5000
    assert "abcdefghijkl" in pilot.ui.state.note
    assert len(scene.gather(scene.order)[0]) < 500


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_after_edits_it_looks_as_if_it_had_been_given_the_text(tmp_path, kind):
    box, pilot, _ = area(tmp_path, LONG_TEXTS[kind][:4000], "rows: 12")
    chance = random.Random(kind)
    for _ in range(12):
        start = chance.randrange(len(box.value))
        box.select(start, start + chance.choice([0, 1, 700]))
        box.insert(LONG_TEXTS[kind][: chance.choice([1, 3, 900])])
        pilot.advance(0)
    pilot.click("after")
    pilot.advance(1)
    fresh, other, _ = area(tmp_path, box.value, "rows: 12", edit=False)
    other.click("after")
    assert box.max_scroll_y == fresh.max_scroll_y
    box.scroll_y = fresh.scroll_y = 900
    assert pilot.screenshot().tobytes() == other.screenshot().tobytes()


def test_an_area_with_no_room_for_text_is_as_tall_as_a_new_one(tmp_path):
    props = "rows: 1, max_rows: 6, value: " + "word " * 40
    area, pilot, _ = field(tmp_path, props, "text_area", edit=False)
    tall, area.width = area.rect.height, 10
    pilot.advance(0)
    fresh, _, _ = field(tmp_path, props + ", max_width: 10", "text_area", edit=False)
    assert area.rect.height == fresh.rect.height < tall


def test_a_run_of_deletions_forward_is_one_step_to_undo(tmp_path):
    area, pilot, _ = field(tmp_path, "value: grove", "text_area")
    area.select(1, 1)
    pilot.press("delete", "delete", "delete")
    assert area.value == "ge"
    pilot.press("mod+z")
    assert (area.value, area.selection) == ("grove", (1, 1))
