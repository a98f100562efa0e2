"""A table shows, sorts and sorts again any of Python's values."""

import enum
import math
from collections import deque
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import has_state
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
MISSING = [None, math.nan, Decimal("NaN"), np.datetime64("NaT", "s"), np.float32("nan")]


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


def is_sorting(pilot):
    return has_state(pilot.ui.root, "sorting")


def shown(pilot):
    """The numbers of the rows as they are drawn, without asking the table to finish."""
    return [row.item["n"] for row in pilot.ui.root.built_rows]


MAKERS = {
    "integers": lambda random: random.randrange(-50, 50),
    "floats": lambda random: random.choice([random.random(), math.nan]),
    "text": lambda random: f"Slot {random.randrange(3000)}",
    "mixed": lambda random: random.choice([None, 2**70, random.random(), "a"]),
}


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("kind", MAKERS)
def test_many_rows_are_sorted_over_frames_and_keep_their_order_meanwhile(kind, descending):
    random = Random(1)
    values = [MAKERS[kind](random) for _ in range(30_000)]
    _, pilot = table(values, sort_by=None)
    ui, before, frames = pilot.ui, shown(pilot), 0
    ui.root.set(sort_by="v", descending=descending)
    ui.update(0)
    while is_sorting(pilot):
        assert shown(pilot) == before
        ui.update(0)
        frames += 1
    assert 1 < frames < 60

    def key(at):
        value = values[at]
        return (1, int(value[5:] or 0)) if isinstance(value, str) else (0, value)

    present = [at for at, value in enumerate(values) if value is not None and value == value]
    expected = sorted(present, key=key, reverse=descending)
    expected += sorted(set(range(len(values))) - set(present))
    assert [row["n"] for row in ui.root.items] == expected


def test_the_program_never_reads_a_half_sorted_table():
    _, pilot = table(range(30_000))
    pilot.ui.root.descending = True
    assert column(pilot, 0)[0] == "29999"


@pytest.mark.parametrize("change", [lambda rows: rows.pop(), lambda rows: rows.clear()])
def test_rows_may_go_during_a_sort(change):
    rows, pilot = table([f"row {number}" for number in range(30_000)])
    pilot.ui.root.descending = True
    for _ in range(2):
        pilot.ui.update(0)
    assert is_sorting(pilot)
    change(rows)
    pilot.ui.update(0)
    assert not is_sorting(pilot)
    assert not pilot.ui.errors
    assert shown(pilot)[:1] == [row["n"] for row in rows[-1:]]


def test_a_value_that_fails_late_in_a_sort_is_reported():
    class Broken:
        def __str__(self):
            raise RuntimeError("no name")

    _, pilot = table([*["a"] * 9_000, Broken()], sort_by=None)
    pilot.ui.root.sort_by = "v"
    pilot.ui.update(0)
    with pytest.raises(grove_ui.LayoutError, match="no name"):
        list(map(pilot.ui.update, [0] * 30))


@pytest.mark.parametrize("descending", [False, True])
def test_many_rows_of_a_few_texts_sort_as_a_few_rows_do(descending):
    order = [*ORDERS[0][:: -1 if descending else 1], None]
    values = Random(1).choices(order, k=30_000)
    _, pilot = table(values, descending=descending)
    while has_state(pilot.ui.root, "sorting"):
        pilot.advance(0.1)
    shown = [row["n"] for row in pilot.ui.root.items]
    assert shown == sorted(range(len(values)), key=lambda n: order.index(values[n]))


KINDS = "insert", "delete", "roll", "roll back", "copy"
EDITS = st.tuples(st.sampled_from(KINDS), st.integers(0, 700))


@given(st.sampled_from([list, deque]), st.booleans(), st.lists(EDITS, min_size=1, max_size=8))
def test_rows_that_come_and_go_take_their_places_at_once(kind, descending, edits):
    rows, pilot = table([number * 7 % 90 or None for number in range(600)], descending=descending)
    rows = pilot.ui.state.rows = kind(rows)
    for number, (edit, at) in enumerate(edits, 600):
        pilot.advance(0.001)
        new = {"n": number, "v": at % 90 or None}
        if edit == "insert":
            rows.insert(at, new)
        elif edit == "delete":
            del rows[at % len(rows)]
        elif edit == "roll":
            rows.append(new)
            del rows[0]
        elif edit == "roll back":
            rows.insert(0, new)
            rows.pop()
        else:
            rows = pilot.ui.state.rows = kind(row for row in rows if row["n"] != at)
        pilot.advance(0.001)
        sign = -1 if descending else 1
        expected = sorted(rows, key=lambda row: sign * row["v"] if row["v"] else math.inf)
        assert list(pilot.ui.root.items) == expected


def test_a_row_that_goes_has_few_others_read():
    class Counted:
        reads = 0

        @property
        def v(self):
            Counted.reads += 1
            return id(self) % 1009

    rows = [Counted() for _ in range(20_000)]
    root = {"type": "table", "rows": "${rows}", "columns": ["v"], "sort_by": "v"}
    ui = grove_ui.load({"root": root}, state={"rows": rows})
    ui.update()
    Counted.reads = 0
    del rows[5]
    ui.update()
    assert len(ui.root.items) == 19_999 and Counted.reads < 1000


def test_a_number_that_keeps_falling_is_never_shown_as_zero():
    rows = []
    pilot = Pilot(grove_ui.load({"root": {"type": "table", "rows": "${xs}"}}, state={"xs": rows}))
    for power in range(13):
        rows.append({"residual": 0.537 * 10.0**-power})
        pilot.advance(0.3)
    assert column(pilot, 0)[-1] == "5.370e-13"
