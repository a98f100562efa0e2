"""A number, typed and stepped."""

import pytest
from fields import field

from grove_ui.authoring import has_state
from grove_ui.input.events import PointerButton


def number(folder, props="", value=5, **options):
    return field(folder, f"bind: n, {props}", "number_input", f"{{n: {value}}}", **options)


@pytest.mark.parametrize(
    ("typed", "value", "shown"),
    [
        ("12,5", 12.5, "12.5"),
        ("-.5", -0.5, "-0.5"),
        ("1 234,5", 1234.5, "1234.5"),
        ("1,234.5", 1234.5, "1234.5"),
        ("1.234.567", 1234567, "1234567"),
        ("\u2212\u0664\u0662", -42, "-42"),
        ("007", 7, "7"),
        ("4x2", 42, "42"),
        ("nan", 5, "5"),
        ("-", 5, "5"),
        ("9" * 60, 10**60 - 1, "9" * 60),
        ("1e-5", 1e-5, "0.00001"),
        ("2.5E3", 2500.0, "2500"),
        ("1e30", 1e30, "1e+30"),
        ("0,125", 0.125, "0.125"),
        ("10.000", 10.0, "10"),
        ("12,34,567", 1234567, "1234567"),
        ("1.234,5", 1234.5, "1234.5"),
    ],
)
def test_it_reads_numbers_as_people_write_them(tmp_path, typed, value, shown):
    box, pilot, _ = number(tmp_path)
    box.select()
    pilot.type(f"{typed}\n")
    assert (pilot.ui.state.n, type(box.value), box.aria_value) == (value, type(value), shown)


def test_each_keystroke_in_range_is_written_and_the_rest_is_clamped_on_leaving(tmp_path):
    box, pilot, notes = number(tmp_path, "min: 10, max: 200, on_change: note(n)", 50)
    box.select()
    pilot.type("1")
    assert has_state(box, "invalid")
    pilot.type("500")
    assert (notes, box.aria_value) == ([15, 150, 50], "1500")
    pilot.click("after")
    assert (notes[-1], box.aria_value, box.is_valid) == (200, "200", True)


def test_steps_carry_no_binary_noise(tmp_path):
    box, pilot, _ = number(tmp_path, "step: 0.1, decimals: 2", 0)
    pilot.press("up", "up", "up")
    assert (box.value, box.aria_value) == (0.3, "0.30")
    pilot.press("page_down")
    assert box.value == -0.7
    box.select()
    pilot.type("0,26\n")
    assert box.value == 0.3


def test_the_steppers_repeat_while_held_and_stop_at_the_limit(tmp_path):
    box, pilot, _ = number(tmp_path, "min: 0, max: 9", edit=False)
    pilot.click(box.part("decrease"))
    pilot.tap(box.part("decrease"))
    assert (box.value, box.is_editing) == (3, False)
    x, y, _, _ = box.part("increase").rect
    pilot.send(PointerButton(x + 5, y + 5))
    pilot.advance(2)
    pilot.send(PointerButton(x + 5, y + 5, down=False))
    assert (box.value, has_state(box, "at-max")) == (9, True)
    box.value = 1
    pilot.advance(1)
    assert box.value == 1


def test_a_pad_steps_it_sideways_and_passes_it_downwards(tmp_path):
    box, pilot, _ = number(tmp_path, "step: 5", edit=False)
    pilot.ui.input.screen_keyboard = False
    pilot.pad("down", "down", "right", "right", "left")
    assert box.value == 10
    pilot.pad("a", "up", "b", "down")
    assert (box.value, pilot.ui.focused.id) == (15, "after")


def test_the_program_replaces_unfinished_text_and_null_is_empty(tmp_path):
    box, pilot, _ = number(tmp_path, "required: true")
    pilot.type(",")
    pilot.ui.state.n = 0.1 + 0.2
    pilot.advance(0)
    assert (box.aria_role, box.aria_value) == ("spin_button", "0.3")
    box.value = None
    assert (box.aria_value, box.is_valid) == ("", False)
    with pytest.raises(ValueError, match="finite"):
        box.value = float("nan")


def test_read_only_takes_no_steps(tmp_path):
    box, pilot, _ = number(tmp_path, "read_only: true")
    pilot.press("page_up", "7", "up")
    assert (box.value, box.part("steppers").is_shown) == (5, False)


def sideways(widget, pixels):
    x, y, _, height = widget.bounds
    return (x + 30, y + height / 2), (x + 30 + pixels, y + height / 2)


@pytest.mark.parametrize(
    ("held", "props", "expected"),
    [("1.5", "", "2.1"), ("3", "", "18"), ("0", "min: 0, max: 1", "0.2"), ("1", "step: 0.5", "8.5"),
     ("250.0", "max: 300", "300.0"), ("1.5", "direction: rtl, steppers: false", "0.9")],
)  # fmt: skip
def test_dragging_scrubs_it_in_one_edit(tmp_path, held, props, expected):
    props = f"bind: n, scrub: true, on_commit: note(event.value), {props}"
    number, pilot, notes = field(tmp_path, props, "number_input", f"{{n: {held}}}", edit=False)
    pilot.drag(*sideways(number, 60))
    assert (repr(notes), number.is_editing) == (f"[{expected}]", False)


def test_a_click_on_one_that_scrubs_types_and_escape_calls_a_scrub_off(tmp_path):
    number, pilot, _ = field(tmp_path, "value: 1.5, scrub: true", "number_input", edit=False)
    pilot.drag(*sideways(number, 60), release=False)
    pilot.press("escape")
    assert number.value == 1.5
    pilot.click(number)
    pilot.type("7")
    assert number.value == 7


def test_only_the_label_scrubs_by_default_by_finger_too(tmp_path):
    number, pilot, _ = field(tmp_path, "value: 1.5, label: X", "number_input", edit=False)
    pilot.drag(*sideways(number, 60))
    assert (number.value, number.is_editing) == (1.5, True)
    pilot.swipe(number.part("label"), sideways(number, 60)[1])
    assert number.value > 2
