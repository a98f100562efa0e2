"""Tables over data frames, arrays and records: columns, sorting, editing and the clipboard."""

import subprocess
import sys
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import grove_ui
from grove_ui.access.outline import focus_among, outline
from grove_ui.authoring import has_state
from grove_ui.testing import Pilot

LIBRARIES = ["pandas", "polars", "pyarrow"]


def framed(kind, columns):
    if kind == "dicts":
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if kind == "numpy":
        return np.rec.fromarrays(list(columns.values()), names=list(columns)).view(np.ndarray)
    library = pytest.importorskip(kind)
    return library.table(columns) if kind == "pyarrow" else library.DataFrame(columns)


def column_of(data, name):
    if isinstance(data, list):
        return [row[name] for row in data]
    return (getattr(data[name], "to_pylist", None) and data[name].to_pylist()) or list(data[name])


def make(data, size=(600, 300), **more):
    root = {"type": "table", "id": "it", "rows": "${data}", **more}
    ui = grove_ui.load({"root": root}, state={"data": data}, size=size)
    return ui, ui["it"], Pilot(ui)


def shown(table):
    return [[cell.text for cell in row.children] for row in table.children]


def titles(table):
    return [heading.children[0].text for heading in table.headings]


def cell(table, row, column):
    return table.children[row].children[column]


def notice(table):
    part = table.part("notice")
    return part.children[0].text if part and part.is_mounted else ""


def ores():
    return {"name": ["Tin 10", "iron", "Tin 9"], "count": [12000, 5, 7], "mass": [1.5, 0.25, -3.0]}


everywhere = pytest.mark.parametrize("kind", [*LIBRARIES, "numpy", "dicts"])


@everywhere
def test_columns_formats_and_order_come_from_the_data(kind):
    _, table, pilot = make(framed(kind, ores()))
    assert titles(table) == ["Name", "Count", "Mass"]
    assert shown(table)[0] == ["Tin 10", "12,000", "1.50"]
    assert [column.align for column in table.shown_columns] == ["start", "end", "end"]
    pilot.click(table.children[0])
    pilot.click(table.headings[0])
    assert [row[0] for row in shown(table)] == ["iron", "Tin 9", "Tin 10"]
    assert (table.current_index, table.value["count"]) == (2, 12000)


@pytest.mark.parametrize("kind", [*LIBRARIES, "dicts"])
@pytest.mark.parametrize("field", ["x", "when", "word"])
def test_nulls_show_as_such_and_sort_last(kind, field):
    when = [datetime(2030, 1, 2), None, datetime(2029, 1, 1)]
    data = framed(kind, {"x": [2.5, None, 1.0], "when": when, "word": ["b", None, "a"]})
    _, table, _ = make(data, sort_by=field)
    rows = [["1.00", "2029-01-01", "a"], ["2.50", "2030-01-02", "b"], ["–", "–", "–"]]
    assert shown(table) == rows
    table.descending = True
    assert shown(table) == [rows[1], rows[0], rows[2]]


def test_columns_come_from_objects_and_follow_untidy_mappings():
    class Tone(Enum):
        WARM = 1

    @dataclass
    class Lamp:
        lamp_id: int
        tone: Tone
        _secret: str = "hidden"

    _, table, _ = make([Lamp(20_000, Tone.WARM)])
    assert (titles(table), shown(table)) == (["Lamp id", "Tone"], [["20000", "WARM"]])
    data = []
    _, table, pilot = make(data)
    data.append({"x": 0.0})
    pilot.advance(0.1)
    data[0]["x"] = 0.00123
    data.append({"x": float("nan"), "more": True})
    pilot.advance(1)
    assert shown(table) == [["0.00123", "–"], ["–", "True"]]
    data[1]["x"] = "n/a"
    pilot.advance(0)
    assert shown(table)[1][0] == "n/a"


def test_a_pandas_index_is_shown_and_any_labels_will_do():
    pandas = pytest.importorskip("pandas")
    data = pandas.DataFrame([[1, 2, 3]], columns=[0, "a", "a"], index=["first"])
    _, table, pilot = make(data, editable=True)
    assert (titles(table), shown(table)) == (["Index", "0", "A", "A'"], [["first", "1", "2", "3"]])
    pilot.press("tab", "9", "end", "8", "enter")
    assert (list(data.index), data.values.tolist()) == (["first"], [[1, 2, 8]])


@pytest.mark.parametrize("kind", ["pandas", "polars", "numpy"])
def test_changes_in_place_are_shown_and_sorted(kind):
    data = framed(kind, ores())
    _, table, pilot = make(data, sort_by="count")
    if kind == "numpy":
        data["count"][1] = 9
    else:
        (data.loc if kind == "pandas" else data)[1, "count"] = 9
    pilot.advance(0.3)
    assert [row[1] for row in shown(table)] == ["7", "9", "12,000"]


@pytest.mark.parametrize("kind", [*LIBRARIES, "numpy"])
def test_a_selection_follows_its_key_into_a_new_frame(kind):
    ui, table, pilot = make(framed(kind, ores()), key_field="name", value="iron")
    assert table.current_index == 1
    ui.state.data = framed(kind, {"name": ["iron", "lead"], "count": [1, 2]})
    pilot.advance(0)
    assert (table.value, table.current_index, shown(table)[0]) == ("iron", 0, ["iron", "1"])


@pytest.mark.parametrize("kind", [*LIBRARIES, "numpy"])
def test_a_long_frame_is_sorted_over_frames_and_never_visited(kind, monkeypatch):
    from grove_ui.controls.lists.frame_rows import FrameRows

    numbers = np.random.default_rng(1).permutation(200_000)
    _, table, pilot = make(framed(kind, {"n": numbers, "same": numbers % 3}), key_field="n")
    calls, get = [], FrameRows.__getitem__
    monkeypatch.setattr(FrameRows, "__getitem__", lambda *a: calls.append(1) or get(*a))
    table.value = int(numbers[-1])
    pilot.click(table.headings[0])
    assert has_state(table, "sorting") and table.current_index == 199_999
    pilot.advance(0.5)
    assert not has_state(table, "sorting") and table.current_index == numbers[-1]
    assert len(calls) < 5000


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("spread", [3, 500, 10**9])
def test_long_sorts_are_stable(descending, spread):
    values = np.random.default_rng(2).integers(spread, size=60_000).astype(float)
    values[::7] = np.nan
    data = framed("numpy", {"x": values, "at": np.arange(len(values))})
    _, table, _ = make(data, sort_by="x", descending=descending)
    assert table.children
    expected = np.argsort(-values if descending else values, kind="stable")
    assert [row["at"] for row in table.items.between(0, len(values))] == expected.tolist()


def test_a_plain_table_imports_none_of_this():
    program = """
import sys, grove_ui
root = {"type": "table", "rows": [{"a": 1}], "columns": ["a"]}
grove_ui.load({"root": root}).update(0)
words = ("narwhals", "frame_rows", "inferring", "cell_", "moving", "row_data", "text_input")
assert not [name for name in sys.modules if any(word in name for word in words)]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


# Editing.


@everywhere
def test_cells_are_edited_in_their_columns_type_and_undone(kind):
    data, heard = framed(kind, ores()), []
    ui, table, pilot = make(data, editable=True)
    table.on("edit", lambda event: heard.extend(change[1:] for change in event.value))
    pilot.click(cell(table, 1, 0))
    pilot.type("42\t2.5\t")
    assert (notice(table), ui.focused.value) == ("Expected a whole number", "2.5")
    pilot.press("ctrl+a")
    pilot.type("6\t3\n")
    assert shown(table)[1] == ["42", "6", "3.00"] and table.selected_cells == (range(2, 3),) * 2
    assert heard == [("name", "42", "iron"), ("count", 6, 5), ("mass", 3.0, 0.25)]
    assert (ui.state.data is data) == (kind != "pyarrow")
    assert column_of(ui.state.data, "count") == [12000, 6, 7]
    while ui.history.undo():
        pass
    assert {name: column_of(ui.state.data, name) for name in ores()} == ores()
    pilot.press("ctrl+y")
    assert shown(table)[1] == ["42", "5", "0.25"]


@everywhere
def test_a_range_is_copied_and_pasted_in_sorted_order(kind):
    ui, table, pilot = make(framed(kind, ores()), editable=True, sort_by="mass")
    pilot.drag(cell(table, 0, 1), cell(table, 1, 2))
    pilot.press("ctrl+c")
    assert ui.platform.clipboard == "7\t-3.0\r\n5\t0.25\r\n"
    ui.platform.clipboard = "a\t1\nb\t2,000\n"
    pilot.press("ctrl+home", "ctrl+v")
    assert column_of(ui.state.data, "name") == ["Tin 10", "b", "a"]
    assert column_of(ui.state.data, "count") == [12000, 2000, 1]
    ui.history.undo()
    assert {name: column_of(ui.state.data, name) for name in ores()} == ores()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\t1\nb\tmany", "Count, row 2: expected a whole number"),
        ("a\t1\t9", "Mass, row 1: this column is read-only"),
        ("a\nb\nc\nd", "4 × 1 cells do not fit here"),
        ("\t" * 200_000, "That is more than 100,000 cells"),
    ],
    ids=["type", "read-only", "room", "limit"],
)
def test_a_paste_that_cannot_be_whole_changes_nothing(text, message):
    data = framed("dicts", ores())
    columns = ["name", "count", {"field": "mass", "editable": False}]
    ui, table, pilot = make(data, editable=True, columns=columns)
    ui.platform.clipboard = text
    pilot.press("tab", "ctrl+v")
    assert (notice(table), data) == (message, framed("dicts", ores()))


def test_one_cell_fills_a_range_and_delete_empties_it():
    data = framed("dicts", ores())
    ui, _, pilot = make(data, editable=True)
    ui.platform.clipboard = "4\r\n"
    pilot.press("tab", "right", "shift+right", "shift+down", "ctrl+v")
    assert [repr(list(row.values())[1:]) for row in data] == ["[4, 4.0]", "[4, 4.0]", "[7, -3.0]"]
    pilot.press("escape", "ctrl+x")
    assert (data[0]["count"], ui.platform.clipboard) == (None, "4")
    pilot.type("8\n")
    assert data[0]["count"] == 8


def test_what_is_copied_is_never_a_formula():
    texts = ["=1+1", "+a", "-5", "@x", " =1", "\t=1", "'=1", "'tis", 'a"b', "a\n=1", "", None]
    ui, _, pilot = make([{"x": each} for each in [*texts, -5, -0.5, -np.inf]], selectable=True)
    pilot.press("tab", "ctrl+a", "ctrl+c")
    assert ui.platform.clipboard.split("\r\n") == [
        "'=1+1", "'+a", "'-5", "'@x", "' =1", '"\'\t=1"', "''=1", "'tis", '"a""b"', '"a\n=1"', '""',
        "", "-5", "-0.5", "'-inf", "",
    ]  # fmt: skip


_ROWS = st.tuples(
    st.none() | st.text("'\"=+-@ \t\r\na\ufeff1", max_size=5),
    st.none() | st.integers(-(2**63), 2**63 - 1),
    st.none() | st.floats(allow_nan=False),
    st.none() | st.booleans(),
    st.none() | st.dates(),
    st.none() | st.datetimes().map(lambda moment: moment.replace(fold=0)),
)


@pytest.mark.parametrize("kind", ["dicts", "polars"])
@settings(phases=[Phase.generate], max_examples=20)
@given(rows=st.lists(_ROWS, min_size=1, max_size=3))
def test_a_round_trip_loses_nothing(kind, rows):
    blank = ("x", 1, 1.5, True, date(2030, 1, 1), datetime(2030, 1, 1))
    values = [*rows, *[blank] * len(rows)]
    data = framed(kind, dict(zip("abcdef", map(list, zip(*values, strict=True)), strict=True)))
    _, table, pilot = make(data, editable=True)
    pilot.press("tab", "shift+end", *["shift+down"] * (len(rows) - 1), "ctrl+c")
    pilot.press("down", "home", "ctrl+v")
    now = list(zip(*(column_of(data, name) for name in "abcdef"), strict=True))
    assert (notice(table), repr(now)) == ("", repr(rows * 2))


def test_pandas_columns_keep_their_dtypes():
    pandas = pytest.importorskip("pandas")
    data = pandas.DataFrame({
        "small": np.array([1, 2], "int8"),
        "single": np.array([0.1, 2], "float32"),
        "kind": pandas.Categorical(["x", "y"]),
        "when": pandas.to_datetime(["2030-01-01 00:00:00.000000001", None]).tz_localize("UTC"),
        "long": pandas.to_timedelta(["-90s", "1s"]),
        "maybe": pandas.array([None, 2], "Int64"),
    })  # fmt: skip
    before = data.copy()
    ui, table, pilot = make(data, editable=True)
    for keys, message in [
        (["tab", "delete"], "Expected a whole number"),
        (["3", "0", "0", "enter"], "Expected a number from -128 to 127"),
        (["escape", "right", "right", "z", "enter"], "Expected one of x, y"),
        (["escape", "home", "shift+end", "ctrl+c", "down", "home", "ctrl+v"], ""),
    ]:
        pilot.press(*keys)
        assert notice(table) == message
    assert data.equals(before.iloc[[0, 0]].reset_index(drop=True))
    ui.history.undo()
    assert data.equals(before)


def test_text_is_not_cut_to_fit_an_array():
    data = framed("numpy", ores())
    _, table, pilot = make(data, editable=True)
    pilot.press("tab")
    pilot.type("Far too long\n")
    assert (notice(table), data["name"][0]) == ("Expected at most 6 characters", "Tin 10")


def test_immutable_records_are_replaced_and_flags_and_choices_need_no_typing():
    class Tone(Enum):
        WARM = 1
        COLD = 2

    class Lamp(NamedTuple):
        lit: bool
        tone: Tone

    data = [Lamp(False, Tone.WARM)]
    ui, table, pilot = make(data, editable=True)
    pilot.pad("down", "a", "right", "a", "down", "a")
    pilot.advance(0.1)
    assert data == [Lamp(True, Tone.COLD)] and table.value is data[0] and ui.focused is table
    pilot.press("ctrl+z", "ctrl+z")
    assert data == [Lamp(False, Tone.WARM)]


def test_a_setter_or_a_handler_may_refuse_and_the_program_may_write():
    class Tank:
        level = property(lambda self: self.held)

        @level.setter
        def level(self, value):
            if value > 5:
                raise ValueError("Too full")
            self.held = value

    data = [Tank(), Tank()]
    data[0].level = data[1].level = 1
    ui, table, pilot = make(data, editable=True, columns=["level"])
    ui.platform.clipboard = "2\n9"
    pilot.press("tab", "ctrl+v")
    assert (notice(table), data[0].level, ui.history.can_undo) == ("Too full", 1, False)
    heard = []
    table.set(writes=False, on_edit=lambda event: heard.append(event.value[0].value))
    table.on("edit_request", lambda event: event.value[0].value == 3 and event.refuse("Not 3"))
    pilot.type("3\n")
    assert notice(table) == "Not 3"
    pilot.type("0\n")
    assert (heard, data[0].level) == ([30], 1)


@everywhere
def test_read_only_data_is_never_written(kind):
    data = framed(kind, ores())
    _, table, pilot = make(grove_ui.readonly(data), editable=True, columns=["count"])
    pilot.press("tab", "1", "enter")
    assert (notice(table), column_of(data, "count")) == ("The data is read-only", [12000, 5, 7])


@pytest.mark.parametrize(
    ("rows", "count"), [("sorted(data, key='count')", 1), ("[{'count': r.count} for r in data]", 5)]
)
def test_records_are_edited_through_a_sorted_copy_but_not_if_they_are_copies(rows, count):
    data = framed("dicts", ores())
    _, table, pilot = make(data, rows=f"${{{rows}}}", editable=True, columns=["count"])
    pilot.press("tab", "1", "enter")
    assert (data[1]["count"], "afresh" in notice(table)) == (count, count == 5)


def test_undo_leaves_a_frame_alone_once_its_rows_have_moved():
    data = framed("pandas", ores())
    ui, _, pilot = make(data, editable=True)
    pilot.press("tab", "right", "9", "enter")
    data.iloc[:] = data.sort_values("count").to_numpy()
    ui.history.undo()
    assert list(data["count"]) == [5, 7, 9]


def test_a_finger_edits_and_a_reader_is_told_the_cell():
    data = framed("dicts", ores())
    ui, table, pilot = make(data, editable=True)
    pilot.tap(cell(table, 1, 1))
    items = [item for top in outline(ui) for item in top.walk()]
    at = focus_among(ui, items)
    assert (at.role, at.name, at.facts["column_index"], at.facts["selected"]) == (
        "cell",
        "5",
        1,
        True,
    )
    pilot.tap(cell(table, 2, 1))
    pilot.tap(cell(table, 2, 1))
    at = focus_among(ui, [item for top in outline(ui) for item in top.walk()])
    assert (at.role, at.name, at.facts["value"]) == ("text_input", "Count", "7")


def test_escape_and_tab_still_leave_an_editable_table():
    table = {"type": "table", "id": "it", "rows": [{"a": 1}], "editable": True}
    root = {"type": "panel", "on_back": "backs += 1", "children": [table, {"type": "button"}]}
    ui = grove_ui.load({"root": root}, state={"backs": 0})
    Pilot(ui).press("tab", "2", "escape", "escape", "3", "enter", "tab")
    assert (ui.state.backs, ui.focused.type, shown(ui["it"])) == (1, "button", [["3"]])


@pytest.mark.parametrize(("old", "new"), [("x", 1234.56789), (2.5, 1), (1.5, "x")])
def test_a_field_that_comes_to_hold_another_kind_of_value_gets_another_format(old, new):
    ui, table, _ = make([{"dose": old}])
    ui.update(0)
    ui.state.data = [{"dose": new}]
    fresh = make([{"dose": new}])[1]
    assert shown(table) == shown(fresh) and table.shown_columns == fresh.shown_columns


def test_a_table_in_a_reused_row_does_not_keep_the_formats_of_another_item():
    table = {"type": "table", "for": "rows in groups", "rows": "${rows}", "height": 100}
    groups = [[{"dose": 0.00125}]] * 5 + [[{"dose": 2.5}] for _ in range(50)]
    ui = grove_ui.load(
        {"root": {"type": "list", "children": [table]}}, (300, 200), state={"groups": groups}
    )
    ui.update(0)
    ui.root.scroll_to(40)
    assert [shown(each) for each in ui.root.children] == [[["2.50"]]] * 2
