"""`bind` keeps the type of its place."""

from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, IntEnum
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from uuid import UUID

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring.typed import Location, convert
from grove_ui.testing import Pilot


class Quality(Enum):
    LOW = "low"
    HIGH = "high"


class Level(IntEnum):
    ONE = 1
    TWO = 2


class Point(NamedTuple):
    x: int
    y: float


@dataclass
class Settings:
    count: int = 2
    gain: float = 0
    limit: "int | None" = None
    unknown: "NotImported" = 0  # noqa: F821
    sizes: list[float] = field(default_factory=lambda: [1, 2])
    size: tuple[int, int] = (640, 480)
    point: Point = Point(1, 2.0)  # noqa: RUF009


def control(type, bind, state, **props):
    node = {"type": type, "id": "it", "bind": bind, "width": 218, **props}
    ui = grove_ui.load({"root": {"type": "panel", "children": [node]}}, state=state)
    return ui, Pilot(ui)


def retype(pilot, text):
    pilot.ui["it"].focus()
    pilot.press("mod+a", "backspace")
    pilot.type(text + "\n")


def slide(pilot, fraction):
    x, y, width, _ = pilot.ui["it"].part("track").bounds
    pilot.click((x + width * fraction, y))


@pytest.mark.parametrize(
    ("value", "annotation", "like", "expected"),
    [
        ("1 200", int, None, 1200),
        (2.6, int, None, 3),
        (2.5, None, 1, 2.5),
        (2.0, None, 1, 2),
        ("2,5", None, 1, 2.5),
        (3, None, 0.5, 3.0),
        (" ", int | None, 4, None),
        ("", str | None, "a", ""),
        ("4", int | float, None, 4),
        ("4.5", int | float, None, 4.5),
        ("No", bool, None, False),
        (0.1, Annotated[Decimal, "note"], None, Decimal("0.1")),
        ("1/3", None, Fraction(1), Fraction(1, 3)),
        ("high", Quality, None, Quality.HIGH),
        ("Quality.HIGH", None, Quality.LOW, Quality.HIGH),
        ("two", Level, None, Level.TWO),
        ("2", Literal[1, 2], None, 2),
        ("a/b", None, Path(), Path("a/b")),
        ("2031-02-03", date, None, date(2031, 2, 3)),
        ("09:30", time, None, time(9, 30)),
        ("1 day, 2:00:00", timedelta, None, timedelta(1, 7200)),
        (date(2031, 2, 3), None, datetime(2000, 1, 1, 9, tzinfo=UTC),
         datetime(2031, 2, 3, 9, tzinfo=UTC)),
        ("0" * 32, UUID, None, UUID(int=0)),
        ("(1, 2)", None, (0, 0.5), (1, 2.0)),
        ([1.0, 2], None, Point(0, 0.0), Point(1, 2.0)),
        (["1", "2"], set[int], None, {1, 2}),
        ([1, 2], None, deque([0.5], 4), deque([1, 2], 4)),
        ([1, 2], None, np.zeros(2, np.float32), np.array([1, 2], np.float32)),
        ("7", np.dtype("u1"), None, np.uint8(7)),
        ("2031-02-03", np.dtype("M8[D]"), None, np.datetime64("2031-02-03")),
        ("abc", None, None, "abc"),
    ],
)  # fmt: skip
def test_a_value_takes_the_type(value, annotation, like, expected):
    assert repr(convert(value, annotation, like)) == repr(expected)


@pytest.mark.parametrize(
    ("text", "annotation", "words"),
    [
        ("2.5", int, "a whole number"),
        ("", float, "a number"),
        ("256", np.dtype("u1"), "from 0 to 255"),
        ("medium", Quality, "one of LOW, HIGH"),
        ("2031-02-30", date, "a date"),
        ("1, 2, 3", tuple[int, int], "2 values"),
    ],
)
def test_text_that_does_not_fit_says_what_would(text, annotation, words):
    with pytest.raises(ValueError, match=words):
        convert(text, annotation)


LIKES = [1, 0.5, True, Decimal(1), Fraction(1), Quality.LOW, date.max, timedelta(1), (1, 2), 1j]


@given(st.text("0123456789-+.,:e/ ()nafi", max_size=12), st.sampled_from([*LIKES, np.int8(1)]))
def test_any_text_fits_or_is_refused(text, like):
    try:
        assert type(convert(text, like=like)) in (type(like), float)
    except ValueError as error:
        assert str(error)


def test_a_location_knows_the_annotations_of_fields_and_items():
    settings = Settings()
    assert repr(Location(settings, "gain").convert("3")) == "3.0"
    assert Location(settings, "unknown").annotation is None
    assert Location(settings, "limit").convert("5") == 5
    record = np.zeros(1, [("hp", "i2")])[0]
    assert repr(Location(record, "hp").convert(2.6)) == "np.int16(3)"


@pytest.mark.parametrize(
    ("bind", "most", "expected"),
    [("s.count", 3, "1"), ("s.gain", 3, "1.2"), ("s.sizes[0]", 100, "40.0"),
     ("s.unknown", 1, "0.4"), ("s.unknown", 99, "40")],
)  # fmt: skip
def test_a_slider_gives_whole_numbers_to_a_place_that_counts(bind, most, expected):
    ui, pilot = control("slider", bind, {"s": (s := Settings())}, max=most)
    slide(pilot, 0.4)
    assert repr(eval(bind, {"s": s})) == expected
    before = ui["it"].value
    pilot.press("right")
    assert ui["it"].value > before


def test_an_item_of_a_tuple_is_written_as_a_new_tuple():
    settings = Settings()
    retype(control("number_input", "s.size[1]", {"s": settings})[1], "720.2")
    retype(control("number_input", "s.point.y", {"s": settings})[1], "5")
    assert repr((settings.size, settings.point)) == "((640, 720), Point(x=1, y=5.0))"


@pytest.mark.parametrize(
    ("held", "text", "expected"),
    [(1, "12", 12), (Path("a"), "b/c", Path("b/c")), (date.min, "2031-02-03", date(2031, 2, 3)),
     ((1, 2), "3, 4", (3, 4)), (Quality.LOW, "high", Quality.HIGH), ("a", "12", "12")],
)  # fmt: skip
def test_typed_text_takes_the_type_of_what_was_there(held, text, expected):
    ui, pilot = control("text_input", "x", {"x": held})
    retype(pilot, text)
    assert repr(ui.state.x) == repr(expected)


def test_text_that_does_not_fit_leaves_the_place_and_marks_the_field():
    ui, pilot = control("text_input", "x", {"x": 5})
    retype(pilot, "12 apples")
    assert (ui.state.x, ui["it"].is_valid, ui.errors) == (5, False, [])


def test_an_undeclared_int_loses_no_decimals_and_ends_an_entry_as_an_int_if_it_can():
    ui, pilot = control("number_input", "x", {"x": 5})
    ui["it"].focus()
    pilot.type(".5")
    assert ui.state.x == 5.5
    pilot.press("backspace", "backspace")
    pilot.type("1\n")
    assert repr(ui.state.x) == "51"


@pytest.mark.parametrize("options", ["${Quality}", ["low", "high"], ["LOW", "HIGH"]])
def test_options_stand_for_the_members_of_an_enum(options):
    state = {"Quality": Quality, "q": Quality.LOW}
    ui, pilot = control("radio_group", "q", state, options=options)
    pilot.click(ui["it"].parts("option")[1])
    assert ui.state.q is Quality.HIGH
    assert grove_ui.authoring.has_state(ui["it"].parts("option")[1], "checked")
    ui["it"].options = Level
    assert ui["it"].options == [Level.ONE, Level.TWO]


def test_a_layout_reads_an_enum_but_cannot_change_it():
    class Mood(Enum):
        CROSS = 1

    Mood.note = "mine"
    button = {"type": "button", "text": "${Mood.CROSS.name}", "on_click": "Mood.note = 1"}
    ui = grove_ui.load({"root": button}, state={"Mood": Mood})
    Pilot(ui, strict=False).click(ui.root)
    assert (ui.root.text, Mood.note) == ("CROSS", "mine")
    assert "read-only" in ui.errors[0].message


@pytest.mark.parametrize(
    ("dtype", "fitting", "too_much"),
    [
        ("U5", "héllo", "hello world"),
        ("S3", "abc", "abcd"),
        ("S3", "abc", "é"),
        ("f4", "inf", "1e300"),
        ("f2", "1000", "100000"),
        ("M8[ns]", "2030-01-01 00:00", "3000-01-01 00:00"),
        ("m8[ns]", "5", "1e12"),
    ],
)
def test_what_an_array_cannot_hold_is_refused(dtype, fitting, too_much):
    data = np.zeros(1, dtype)
    field = {"type": "text_input", "id": "it", "bind": "data[0]"}
    ui = grove_ui.load({"root": field}, state={"data": data})
    ui["it"].value = fitting
    held = data.copy()
    assert held != np.zeros(1, dtype)
    ui["it"].value = too_much
    assert data == held
