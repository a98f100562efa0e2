"""What someone who comes with a data frame types first."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plotting import readout, show

import grove_ui
from grove_ui.testing import Pilot

SALES = {"product": ["Tea", "Mug", "Tea"], "size": [1, 2, 4], "price": [1250.5, None, 3.0]}
FRAMES = pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])


def play(root, strict=True, **state):
    pilot = Pilot(grove_ui.load({"root": root}, (600, 400), state=state), strict)
    pilot.advance(0.25)
    return pilot.ui.root, pilot


def cells(table):
    return [[cell.text for cell in row.children] for row in table.children]


@FRAMES
def test_a_column_is_a_field_and_wins_over_the_librarys_own(make):
    text = "${df.product[1]} ${len(df.size)} ${len(get(df, 'price'))} ${get(df, 'tax', 0)}"
    label, pilot = play({"type": "text", "text": text}, df=make(SALES))
    assert label.text == "Mug 3 3 0" and pilot.ui.check() == []
    _, pilot = play({"type": "text", "text": "${df.prcie}"}, False, df=make(SALES))
    assert "no column 'prcie'; did you mean 'price'?" in pilot.ui.errors[0].message


@FRAMES
def test_a_frame_is_true_while_it_has_rows(make):
    label, pilot = play({"type": "text", "text": "${'some' if df else 'none'}"}, df=make({}))
    assert label.text == "none"
    pilot.ui.state.df = make(SALES)
    pilot.advance(0.1)
    assert label.text == "some"


@pytest.mark.parametrize("null", [pd.NA, pd.NaT])
def test_the_nulls_of_pandas_are_null(null):
    assert play({"type": "text", "text": "${n}|${n:.2f}|${n is null}"}, n=null)[0].text == "||True"
    assert play({"type": "number_input", "bind": "n"}, n=null)[0].value is None
    dropdown, _ = play({"type": "dropdown", "options": "${o}", "value": "a"}, o=["a", null, np.nan])
    assert dropdown.options == ["a", *[{"label": "", "value": None}] * 2]


@pytest.mark.parametrize(
    ("index", "heading"),
    [
        (pd.Index(["North", "South"]), "South"),
        (pd.Index([7, 9], name="age"), "9"),
        (pd.Index([7, 9]), "1"),
        (pd.period_range("2030-01", periods=2, freq="M"), "1 Feb 2030"),
        (pd.interval_range(0, 2), "(1, 2]"),
        (pd.MultiIndex.from_tuples([(2030, "a"), (2030, "b")]), "2030, b"),
    ],
)
def test_a_series_is_drawn_against_its_index(index, heading):
    plot, pilot = show({"y": pd.Series([3, 5], index), "kind": "bars"})
    pilot.press("tab", "end")
    assert readout(plot) == [heading, "5"]


def test_a_series_that_grows_in_place_keeps_its_index():
    totals = pd.Series({"a": 1, "b": 2})
    plot, pilot = show({"y": totals})
    totals["c"] = 7
    pilot.advance(1)
    pilot.press("tab", "end")
    assert readout(plot) == ["c", "7"]


@pytest.mark.parametrize(
    ("series", "last"),
    [
        ({"x": [0.5, 1, 3, 4, 4.5, None], "bins": 2}, ["2.5 – 4.5", "3"]),
        ({"y": [1, 2, 2, 3, 3, 3]}, ["3", "3"]),
        ({"x": ["a", "b", None, "b"], "bins": 7}, ["b", "2"]),
        ({"x": np.arange(1000) / 10}, ["95 – 100", "50"]),
    ],
)
def test_a_histogram_counts(series, last):
    plot, pilot = show({**series, "kind": "histogram"})
    pilot.press("tab", "end")
    assert readout(plot) == last


@given(st.lists(st.floats(), max_size=20), st.none() | st.integers(1, 50), st.booleans())
def test_a_histogram_takes_any_numbers(values, bins, is_log):
    scale = "log" if is_log else None
    plot, pilot = show({"x": values, "kind": "histogram", "bins": bins}, x_scale=scale)
    pilot.hover(plot)
    assert np.isfinite([*plot.view.values()]).all()


def test_a_histogram_follows_edits_and_can_become_bars():
    values = np.array([1.0, 2.0])
    series = {"y": values, "kind": "histogram"}
    plot, pilot = show(series)
    values[:] = 40
    pilot.press("tab", "end")
    assert readout(plot) == ["40", "2"]
    series["kind"] = "bars"
    pilot.press("end")
    assert readout(plot) == ["1", "40"]


def test_long_names_of_categories_get_room_under_the_axis():
    def baseline(names):
        plot, _ = show({"x": names, "y": range(8), "kind": "bars"})
        return plot.position_of(0, 0)[1]

    assert baseline([f"Espresso machine {n}" for n in range(8)]) < baseline(list("abcdefgh")) - 40


def test_a_title_shows_unless_a_tab_has_it():
    plot = {"type": "plot", "id": "plot", "title": "Sales"}
    for holder, is_shown in (("panel", True), ("dock", False), ("tabs", False)):
        _, pilot = play({"type": holder, "children": [plot]})
        assert pilot.ui["plot"].part("title").is_shown == is_shown


def test_a_format_may_have_text_around_it():
    plot, pilot = show({"y": [1200]}, y_format="$${:,d} each")
    pilot.press("tab", "end")
    assert readout(plot)[1] == "$1,200 each"
    columns = [{"field": "price", "format": "{:,.1f} €"}]
    table, _ = play({"type": "table", "rows": "${df}", "columns": columns}, df=pl.DataFrame(SALES))
    assert cells(table) == [["1,250.5 €"], ["–"], ["3.0 €"]]


@pytest.mark.parametrize(
    ("column", "message"),
    [("prcie", "did you mean 'price'?"), ({"field": "price", "format": "$.2f"}, "not a format")],
)
def test_a_column_that_does_not_suit_the_frame_is_reported(column, message):
    table = {"type": "table", "rows": "${df}", "columns": [column]}
    _, pilot = play(table, False, df=pd.DataFrame(SALES))
    assert message in pilot.ui.errors[0].message


def test_a_table_shows_and_edits_a_series():
    totals = pd.DataFrame(SALES).groupby("product")["size"].sum()
    table, pilot = play({"type": "table", "rows": "${totals}", "editable": True}, totals=totals)
    assert cells(table) == [["Mug", "2"], ["Tea", "5"]]
    pilot.press("tab", "right")
    pilot.type("9\n")
    assert totals.tolist() == [9, 5]


@FRAMES
def test_a_screen_starts_with_an_empty_frame(make):
    table = {"type": "table", "id": "table", "rows": "${df}", "editable": True, "sort_by": "size"}
    _, pilot = play({"type": "panel", "children": [table]}, df=make({}))
    pilot.ui.state.df = make(SALES)
    pilot.advance(0.1)
    assert len(pilot.ui["table"].children) == 3


def test_a_pivot_table_is_a_heat_map_with_sharp_cells():
    image = {"type": "image", "src": "${df}", "colormap": "gray", "object_fit": "fill"}
    image, pilot = play(image | {"width": 600, "height": 400}, df=pd.DataFrame())
    pilot.ui.state.df = pd.DataFrame({"a": pd.array([0, None], "Int64"), "b": [4.0, 2.0]})
    pilot.advance(0.1)
    picture = pilot.screenshot().convert("L")
    assert image.shown_range == (0, 4)
    assert [picture.getpixel((x, 190)) for x in (290, 310)] == [0, 255]


@dataclass
class Filters:
    region: str | None = None
    least: int = 0
    tags: list[str] = field(default_factory=list)


def test_a_form_of_filters_stays_out_of_the_history():
    hints = {"region": {"options": ["North"], "placeholder": "All"}}
    form = {"type": "form", "of": "${filters}", "undoable": False, "fields": hints}
    form, pilot = play(form, filters=(filters := Filters()))
    form["least"].nudge(1)
    pilot.click(form["tags"].part("add"))
    assert filters == Filters(None, 1, [""]) and not pilot.ui.history.is_modified
    assert form["region"].part("label").text == "All"


def test_a_menu_bar_lists_the_panes_of_a_dock():
    chosen = []
    menus = [{"label": "View", "dock": "desk", "options": ["Zoom"]}]
    dock = {"type": "dock", "id": "desk", "children": [{"type": "panel", "title": "Log"}]}
    bar = {"type": "menu_bar", "id": "bar", "options": menus}
    _, pilot = play({"type": "panel", "children": [bar, dock]})
    pilot.ui["bar"].on("change", lambda event: chosen.append(event.value))
    for is_open in (False, True):
        pilot.press("f10", "enter")
        assert pilot.ui["desk"].is_open("Log") == is_open
    pilot.press("f10", "down", "enter")
    assert chosen == ["Zoom"]


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
@pytest.mark.parametrize("count", [4, 140_000])
def test_an_edit_to_a_column_of_texts_is_seen(dtype, count):
    df = pd.DataFrame({"side": pd.Series(["a", "b"] * (count // 2), dtype=dtype)})
    series = [{"x": "${df.side}", "kind": "histogram"}]
    plot, pilot = play({"type": "plot", "series": series}, df=df)
    df.iloc[2, 0] = "b"
    pilot.advance(0.1)
    pilot.press("tab", "end")
    assert readout(plot) == ["b", f"{count // 2 + 1:,}"]


def test_a_long_form_builds_what_fills_the_window_and_then_the_rest():
    data = {f"flag_{n}": True for n in range(60)}
    form = {"type": "form", "id": "form", "of": "${data}"}
    root = {"type": "scroll", "children": [form]}
    ui = grove_ui.load({"state": {"data": None}, "root": root}, (400, 300))
    ui.state.data = data
    ui.update(0)
    rows = ui["form"].parts("row")
    assert len(rows) < 30 and rows[-1].rect.y + rows[-1].rect.height >= 300
    assert not ui["form"].part("more").is_mounted
    Pilot(ui).advance(0.2)
    ui.state.data = dict(data)
    ui.update(0)
    assert len(ui["form"].parts("row")) == 60


def test_the_options_of_a_list_are_those_of_its_items():
    form = {"type": "form", "of": "${filters}", "fields": {"tags": {"options": "${known}"}}}
    form, pilot = play(form, filters=(filters := Filters()), known=pd.Series(["new", "gift"]))
    for _ in range(2):
        pilot.click(form["tags"].part("add"))
    assert filters.tags == ["new", "gift"] and form["tags[1]"].options == ["new", "gift"]
