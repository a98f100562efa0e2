"""A table shows, sorts and sorts again any of Python's values."""

import enum
import math
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.testing import Pilot

Rarity = enum.Enum("Rarity", {"COMMON": "c", "RARE": "r", "EPIC": "e"})
Rank = enum.Enum("Rank", {"KNIGHT": 2, "PAGE": 1, "KING": 10})
NOON = datetime(2020, 1, 1, 12, tzinfo=UTC)

ORDERS = [
    ["arc", "Éa", "eb", "Øre", "Ost", "slot 2", "Slot 10", "Zinc"],
    [-math.inf, Fraction(1, 3), Decimal("9.5"), np.float32(20), np.int8(100), 10**30],
    [2**62, 2**62 + 1, 2**70],
    [date(999, 1, 1), datetime(2019, 5, 5, 1), NOON.astimezone(timezone(timedelta(hours=9))),
     NOON + timedelta(hours=1)],
    [np.datetime64("2001-01-01", "ns"), np.datetime64("2020-01-01", "ns")],
    [timedelta(seconds=9), timedelta(days=2), timedelta(days=10)],
    [(1, 2), (1, 10), (2, 0)],
    list(Rarity),
    [Rank.PAGE, Rank.KNIGHT, Rank.KING],
]  # fmt: skip
MISSING = [None, math.nan, Decimal("NaN"), np.datetime64("NaT"), np.float32("nan")]


def table(values, **props):
    rows = [{"n": number, "v": value} for number, value in enumerate(values)]
    root = {"type": "table", "rows": "${rows}", "columns": ["n", "v"], "sort_by": "v", **props}
    return rows, Pilot(grove_ui.load({"root": root}, state={"rows": rows}))


def column(pilot, at):
    return [row.children[at].text for row in pilot.ui.root.children]


@given(st.sampled_from(ORDERS), st.sampled_from(MISSING), st.booleans(), st.randoms())
def test_values_sort_as_people_expect_and_again_when_edited(order, missing, descending, random):
    values = [*order[:: -1 if descending else 1], missing]
    places = random.sample(range(len(values)), len(values))
    rows, pilot = table([values[place] for place in places], descending=descending)
    assert [places[int(n)] for n in column(pilot, 0)] == list(range(len(values)))
    random.shuffle(places)
    for row, place in zip(rows, places, strict=True):
        row["v"] = values[place]
    pilot.advance(0.1)
    assert [places[int(n)] for n in column(pilot, 0)] == list(range(len(values)))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (np.float32(0.1), "0.1"),
        (np.datetime64("2020-03-04T05:06", "ns"), "2020-03-04 05:06:00"),
        (np.bool_(True), "True"),
        (Decimal("1.50"), "1.50"),
    ],
)
def test_a_value_is_shown_as_it_prints(value, text):
    assert column(table([value])[1], 1) == [text]


@pytest.mark.parametrize("text", ["${x}", "${row.v}", "${rows[0].v}", "${str(row.v)}"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (0.0, -0.0),
        (1, 1.0),
        (Decimal("1.0"), Decimal("1.00")),
        (NOON, NOON.astimezone(timezone(timedelta(hours=2)))),
    ],
)
def test_an_equal_value_that_looks_different_is_shown(text, old, new):
    row = {"v": old}
    state = {"x": old, "row": row, "rows": [row]}
    ui = grove_ui.load({"root": {"type": "text", "text": text}}, state=state)
    ui.update(0)
    ui.state.x = row["v"] = new
    ui.update(0)
    assert ui.root.text == str(new)


def test_a_loop_reads_and_writes_the_fields_of_an_array():
    xs = np.array([(0.1,), (0.2,)], dtype=[("size", "f4")])
    field = {"type": "number_input", "for": "x in xs", "bind": "x.size"}
    pilot = Pilot(grove_ui.load({"root": {"type": "panel", "children": [field]}}, state={"xs": xs}))
    assert [each.value for each in pilot.ui.root.children] == [0.1, 0.2]
    pilot.press("tab")
    pilot.type("0.75")
    assert xs["size"][0] == 0.75
