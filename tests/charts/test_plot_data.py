"""What a plot takes, and how it follows edits."""

import math
from collections import deque
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plotting import RED, is_drawn, readout, redness, show
from support import load

import grove_ui
from grove_ui.controls.charts import sources
from grove_ui.testing import Pilot

VALUES = [3, None, 7, 5]


def values_of(plot, pilot):
    """Each point that the arrow keys find."""
    plot.focus()
    pilot.press("home")
    found = [readout(plot)]
    while pilot.press("right") and readout(plot) not in (found[-1], []):
        found.append(readout(plot))
    return found


def column(library, values, kind=None):
    module = pytest.importorskip(library)
    return (module.array if library == "pyarrow" else module.Series)(values, **kind or {})


@pytest.mark.parametrize(
    "make",
    [
        lambda: VALUES,
        lambda: tuple(VALUES),
        lambda: deque(VALUES),
        lambda: grove_ui.readonly(VALUES),
        lambda: [Decimal(3), math.inf, 7, np.int8(5)],
        lambda: np.array(VALUES, np.float16),
        lambda: np.array(VALUES, ">f8").repeat(2)[::2],
        lambda: np.array(VALUES, object),
        lambda: np.ma.masked_equal([3, 0, 7, 5], 0),
        lambda: [timedelta(seconds=n) if n else None for n in VALUES],
        lambda: column("pandas", VALUES, {"dtype": "Int64", "index": [9, 8, 7, 6]}),
        lambda: column("polars", VALUES),
        lambda: column("pyarrow", VALUES),
    ],
)
def test_any_sequence_of_numbers_will_do_and_what_is_missing_is_a_gap(make):
    plot, pilot = show({"y": make()})
    assert values_of(plot, pilot) == [["0", "3"], ["2", "7"], ["3", "5"]]


MOMENTS = [datetime(2024, 3, 9, 12, 30), datetime(2024, 3, 10)]
TOKYO = [each.replace(tzinfo=timezone(timedelta(hours=9))) for each in MOMENTS]


@pytest.mark.parametrize(
    "make",
    [
        lambda: MOMENTS,
        lambda: TOKYO,
        lambda: [MOMENTS[0], date(2024, 3, 10)],
        lambda: np.array(MOMENTS, "M8[m]"),
        lambda: list(np.array(MOMENTS, "M8[ns]")),
        lambda: column("pandas", MOMENTS),
        lambda: column("pandas", TOKYO),
        lambda: column("polars", MOMENTS).dt.replace_time_zone("UTC"),
        lambda: column("pyarrow", TOKYO),
    ],
)
def test_dates_are_shown_in_their_own_zone(make):
    plot, pilot = show({"x": make(), "y": [1, 2]})
    assert values_of(plot, pilot) == [["9 Mar 2024 12:30", "1"], ["10 Mar 2024", "2"]]


def test_a_range_takes_dates():
    plot, _ = show({"x": MOMENTS, "y": [1, 2]}, x_range=["2024-03-01", None])
    assert plot.view["x"][0] == datetime(2024, 3, 1, tzinfo=UTC).timestamp()


def test_series_share_their_categories():
    bars = {"kind": "bars"}
    plot, pilot = show(
        {"x": ["b", "a"], "y": [1, 2], **bars}, {"x": ["c", "a"], "y": [3, 4], **bars}
    )
    pilot.hover(plot.position_of(1, 1))
    assert readout(plot) == ["a", "2", "4"]
    pilot.hover(plot.position_of(2, 1))
    assert readout(plot) == ["c", "3"]


@pytest.mark.parametrize("kind", [list, deque, np.array])
def test_an_edit_in_place_shows_in_the_next_frame_and_then_it_rests(kind):
    data = kind([1.0, 2.0, math.nan, 3.0])
    plot, pilot = show({"y": data})
    for value in (50, 900):
        data[1] = value
        pilot.ui.update(0)
        assert value < plot.view["y"][1] < 1.2 * value
    pilot.advance(0.1)
    version = pilot.ui.tree.scene.version
    pilot.advance(0.1)
    assert pilot.ui.tree.scene.version == version and not pilot.ui.busy


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frames_column_is_followed_and_not_painted_while_it_stays(tmp_path, library):
    frame = pytest.importorskip(library).DataFrame({"e": [1.0, None, 3.0], "n": ["a", None, "b"]})
    text = "root: {type: plot, series: [{x: '${frame[\"n\"]}', y: '${frame[\"e\"]}'}]}"
    ui = load(tmp_path, text, state={"frame": frame})
    pilot = Pilot(ui)
    pilot.advance(0.1)
    version = ui.tree.scene.version
    pilot.advance(0.1)
    assert ui.tree.scene.version == version
    (frame.loc if library == "pandas" else frame)[2, "e"] = 80
    ui.update(0)
    assert ui.root.view["y"][1] > 80


@given(st.lists(st.tuples(st.sampled_from("aasdx"), st.integers(0, 3)), max_size=25), st.booleans())
def test_a_source_always_holds_what_a_new_one_would_read(edits, rolls):
    """Small integers are the same objects, which could mislead the search for what was kept."""
    data, source = deque(maxlen=5) if rolls else [], sources.DataSource()
    source.follow(data)
    for step, (edit, value) in enumerate(edits):
        if edit in "ax":
            data.append(value if edit == "a" else "text")
        elif data and edit == "s":
            data[value % len(data)] = value + 1
        elif data:
            del data[value % len(data)]
        if step % 3:
            source.look()
            (fresh := sources.DataSource()).follow(list(data))
            assert source.reading.values.tolist() == fresh.reading.values.tolist()
            assert (source.problem, source.reading.names) == (fresh.problem, fresh.reading.names)


@pytest.mark.parametrize("kind", [list, deque, np.array])
def test_an_edit_in_very_long_data_is_found_in_turn_or_on_request(monkeypatch, kind):
    monkeypatch.setattr(sources, "BYTES_PER_LOOK", 8000)
    monkeypatch.setattr(sources, "ITEMS_PER_LOOK", 1000)
    data = kind([0.0] * 5001)
    plot, pilot = show({"y": data})
    data[3001] = 40.0
    pilot.advance(7 / 60)
    assert plot.view["y"][1] > 40
    data[2] = 400.0
    plot.redraw()
    assert plot.view["y"][1] > 400


def test_the_programs_own_list_of_series_is_followed():
    plot, pilot = show({"y": [1, 2], "label": "a"})
    listed = pilot.ui.state.series
    listed.append({"y": [5, 60], "label": "b"})
    pilot.advance(0)
    listed[0]["label"] = "c"
    pilot.advance(0)
    assert [label.text for label in plot.parts("label")] == ["c", "b"] and plot.view["y"][1] > 60


def test_series_that_trade_their_data_show_the_others():
    one, other = np.array([1.0, 2.0]), np.array([30.0, 40.0])
    plot, pilot = show({"y": one}, {"y": other})
    pilot.ui.state.series = [{"y": other}, {"y": one}]
    pilot.hover(plot.position_of(0.9, 20))
    assert readout(plot) == ["1", "40", "2"]


def test_an_attribute_that_is_replaced_is_followed(tmp_path):
    run = SimpleNamespace(values=None)
    ui = load(tmp_path, "root: {type: plot, series: [{y: '${run.values}'}]}", state={"run": run})
    run.values = np.arange(70)
    ui.update(0)
    assert ui.root.view["x"] == (0, 69) and ui.errors == []


ODD = [
    [], [5], [5, 5, 5], [0, 0], [math.nan] * 3, [-math.inf, math.inf], [-1e308, 1e308],
    [1e308, 1.7e308], [5e-324, 1e-323], [1.7e18, 1.7e18 + 256], [3, 1, 2], [2, math.nan, 1],
    [-1, -2],
]  # fmt: skip


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", ["linear", "log", "time"])
def test_odd_data_is_drawn_and_steered_with_no_error(scale):
    plot, pilot = show(x_scale=scale, y_scale=scale, size=(300, 200))
    plot.focus()
    kinds = "line", "area", "steps", "scatter", "bars"
    for place, x in enumerate(ODD):
        y = (ODD[place * 5 % len(ODD)] * 3 or [1] * 3)[: len(x)]
        pilot.ui.state.series = [
            {"x": x, "y": y, "kind": kind, "dash": place % 2 > 0} for kind in kinds
        ]
        pilot.scroll(plot, 200)
        pilot.press("right", "down", "+", "0")
        assert all(math.isfinite(low) and low < high for low, high in plot.view.values())


def test_a_huge_offset_loses_no_detail():
    x = 1.7e9 + np.arange(11) / 1000
    plot, pilot = show({"x": x, "y": 1e12 + np.arange(11) % 2 * 10, "color": RED})
    red = redness(pilot)
    assert is_drawn(red, plot.position_of(x[3], 1e12 + 10))
    assert not is_drawn(red, plot.position_of(x[4], 1e12 + 10))
    pilot.hover(plot.position_of(x[3], 1e12 + 5))
    assert readout(plot) == ["1,700,000,000.003", "1,000,000,000,010"]


def test_lengths_that_differ_are_reported_and_the_pairs_are_drawn():
    x, y = [0, 1, 2, 3], [4, 5, 6]
    plot, pilot = show({"x": x, "y": y}, strict=False)
    assert "series 1 has 4 values of x, but 3 of y" in str(pilot.ui.errors[0])
    assert plot.view["x"] == (0, 2)
    y.append(7)
    pilot.advance(0.1)
    assert pilot.ui.errors == []
    x.append(4)
    pilot.advance(0.1)
    assert pilot.ui.errors == []
    pilot.advance(0.6)
    assert "5 values of x" in str(pilot.ui.errors[0])


def test_lengths_that_go_on_differing_are_reported_while_the_data_grows():
    x, y = [0], [0]
    _, pilot = show({"x": x, "y": y}, strict=False)
    for step in range(8):
        x += [step, step]
        y.append(step)
        pilot.advance(0.1)
    assert "values of x" in str(pilot.ui.errors[0])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ([1, {}, 3], "the y of series 1: item 1 is not a number, but of type dict"),
        (np.zeros((3, 2)), "not an array of shape (3, 2)"),
        ([[1, 2], [3, 4]], "not a list of lists"),
        (["1.5", "2"], "holds text, such as '1.5'"),
        (np.array([1j]), "item 0 is not a number, but of type complex"),
    ],
)
def test_bad_data_is_named_and_the_other_series_are_drawn(data, said):
    plot, pilot = show({"y": data}, {"y": [10, 20]}, strict=False)
    assert said in str(pilot.ui.errors[0]) and plot.view["y"][0] > 9


@pytest.mark.parametrize(
    ("props", "said"),
    [
        ("series: [{y: [1], knd: bars}]", "did you mean 'kind'"),
        ("series: [{y: [1], kind: bar}]", "did you mean 'bars'"),
        ("series: [{y: speeds}]", "did you mean ${speeds}"),
        ("series: [{x: [1]}]", "series 1 needs a 'y'"),
        ("series: [{y: [1], color: rde}]", "the color of series 1"),
        ("x_range: [1]", "[low, high]"),
        ("y_format: '999999f'", "too long"),
    ],
)
def test_a_mistake_in_a_file_has_its_line(tmp_path, props, said):
    with pytest.raises(grove_ui.LayoutError) as caught:
        load(tmp_path, f"root:\n  type: plot\n  {props}")
    assert said in str(caught.value) and "screen.yaml:3" in str(caught.value)


@pytest.mark.parametrize("key", "xy")
def test_a_huge_range_is_refused_before_it_takes_memory(key):
    _, pilot = show({"y": [1], key: range(10**30)}, strict=False)
    assert f"the {key} of series 1 is a range of over 100,000" in str(pilot.ui.errors[0])
    assert show({"x": range(200_000), "y": np.zeros(200_000)})[0].view["x"] == (0, 199_999)


def test_a_label_stays_text():
    plot, _ = show({"y": [1], "label": "[b]${secret}"})
    assert plot.parts("label")[0].plain_text == "[b]${secret}"


def test_a_bad_list_of_series_stays_reported_until_it_is_mended(tmp_path):
    ui = load(tmp_path, "root: {type: plot, series: '${x}'}", state={"x": 0})
    ui.update(0)
    assert "expected a list" in str(ui.errors[0])
    ui.state.x = [{"y": [1]}]
    ui.update(0)
    ui.state.x[0]["kind"] = "pie"
    ui.update(0)
    ui.state.x[0]["y"].append(2)
    ui.update(0)
    assert "the kind of series 1" in str(ui.errors[0])
    del ui.state.x[0]["kind"]
    ui.update(0)
    assert ui.errors == [] and ui.root.view["x"] == (0, 1)
