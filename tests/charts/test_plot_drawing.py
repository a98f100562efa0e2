"""What a plot's pixels show, and that thinning loses nothing."""

import math
from datetime import UTC, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plotting import RED, is_drawn, readout, redness, show, wait_for_index

import grove_ui
from grove_ui.controls.charts import cloud, samples
from grove_ui.controls.charts.axis import AxisScale
from grove_ui.controls.charts.samples import Samples

# Machado, Oliveira and Fernandes's matrices for protanopia, deuteranopia and tritanopia.
BLINDNESSES = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
TO_XYZ = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]  # over white's
SEEDS = st.integers(0, 2**32)


def uneven(random, count):
    """Ascending, in bursts, with repeats."""
    return (random.exponential(size=count) ** 4 * (random.random(count) < 0.9)).cumsum()


@given(SEEDS, st.integers(1, 3000), st.integers(1, 60), st.booleans())
def test_each_column_keeps_its_least_and_greatest_value(seed, count, columns, is_summed):
    random = np.random.default_rng(seed)
    x, y = uneven(random, count), random.standard_cauchy(count)
    y[random.random(count) < random.choice([0, 0.1, 0.99])] = math.nan
    low, high = sorted(random.uniform(-0.2, 1.2, 2) * (x[-1] + 1))
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
        patch.setattr(samples, "SUMMED_FROM", 0 if is_summed else math.inf)
        table = samples.envelope(Samples(x), Samples(y), low, high, columns)
    places = np.floor((x - low) / (high - low) * columns)
    for column in range(columns):
        inside = y[(places == column) & ~np.isnan(y)]
        expected = (inside.min(), inside.max()) if len(inside) else (math.nan,) * 2
        np.testing.assert_equal(table[1:3, column], expected)


@settings(max_examples=12)
@given(SEEDS, st.sampled_from([50, 4000, 1_200_000]), st.sampled_from(["line", "steps", "area"]))
def test_a_spike_of_one_sample_is_drawn_to_its_tip(seed, count, kind):
    random = np.random.default_rng(seed)
    x, y = np.linspace(0, 1, count), random.random(count)
    up, down = random.choice(np.arange(count // 10, count - count // 10), 2, replace=False)
    y[up], y[down] = 9, -7
    plot, pilot = show({"x": x, "y": y, "kind": kind, "color": RED}, size=(300, 160))
    plot.zoom_to(x=sorted(random.uniform((0, 0.92), (0.08, 1)), reverse=seed % 2))
    red = redness(pilot)
    assert is_drawn(red, plot.position_of(x[up], 9)) and is_drawn(
        red, plot.position_of(x[down], -7)
    )
    pilot.ui.close()


@given(
    SEEDS,
    st.sampled_from(["normal", "standard_cauchy", "poisson"]),
    st.floats(0, 3),
    st.floats(0, 3),
)
def test_an_index_shows_every_point_within_a_pixel_and_no_other(seed, shape, zoom_x, zoom_y):
    random = np.random.default_rng(seed)
    x, y = getattr(random, shape)(size=(2, 6000)).astype(float)
    x[::50] = math.nan
    views = [
        cloud.Sweep(
            *(middle + side * 30 / 10**zoom for side in random.permutation([-1, 1])), pixels
        )
        for middle, zoom, pixels in ((x[1], zoom_x, 41), (y[1], zoom_y, 23))
    ]
    points = cloud.Cloud(x, y)
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
        exact, nearest = points.hits(*views), points.nearest(15, 9, *views, 8)
        patch.setattr(cloud, "_LEAST_IN_SLAB", 7)
        points._build()
        indexed, found = points.hits(*views), points.nearest(15, 9, *views, 8)

    def spread(hits):
        return np.lib.stride_tricks.sliding_window_view(np.pad(hits, 1), (3, 3)).any((2, 3))

    assert exact.any() and spread(indexed)[exact].all() and spread(exact)[indexed].all()
    assert (found and found[0]) == (nearest and pytest.approx(nearest[0]))


@pytest.mark.parametrize("kind", ["scatter", "line"])
def test_one_stray_point_among_very_many_is_drawn_and_can_be_read(kind):
    x, y = np.random.default_rng(0).normal(size=(2, 520_000))
    x[1234], y[1234] = 9, 7
    plot, pilot = show({"x": x, "y": y, "kind": kind, "color": RED})
    for _ in range(2):
        red = redness(pilot)
        assert is_drawn(red, plot.position_of(9, 7)) and is_drawn(red, plot.position_of(0, 0))
        assert not is_drawn(red, plot.position_of(8, -3), 8)
        wait_for_index(pilot)
        plot.zoom_to(x=(-6, 11))
    if kind == "line":
        assert is_drawn(red, plot.position_of((9 + x[1233]) / 2, (7 + y[1233]) / 2))
    pilot.hover(plot.position_of(9.1, 6.9))
    assert readout(plot) == ["9", "7"]


def test_a_view_in_motion_keeps_stray_points_and_is_exact_once_it_rests(monkeypatch):
    monkeypatch.setattr(cloud.Cloud, "_build", lambda self: None)  # as if it took long
    x, y = np.random.default_rng(0).normal(size=(2, 520_000))
    x[1234], y[1234] = 6, 6
    plot, pilot = show({"x": x, "y": y, "kind": "scatter", "color": RED})
    pilot.scroll(plot, 100)
    assert is_drawn(redness(pilot), plot.position_of(6, 6))
    pilot.scroll(plot.position_of(0, 0), -1e4)
    rough = redness(pilot).sum()
    pilot.advance(0.3)
    assert redness(pilot).sum() > 2 * rough > 0


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize("count", [2, 100_000])
@pytest.mark.parametrize("slope", [0.2, 5])
def test_a_line_is_as_wide_whatever_its_slope_and_its_samples(scale, count, slope):
    x = np.linspace(0, 200 / max(1, slope), count)
    ranges = {"x_range": [0, 200], "y_range": [0, 200], "axes": False}
    series = {"x": x, "y": slope * x, "color": RED, "width": 2}
    _, pilot = show(series, size=(200, 200), scale=scale, **ranges)
    length = math.hypot(x[-1], slope * x[-1])
    assert redness(pilot).sum() / scale**2 / length == pytest.approx(2, rel=0.06)


@pytest.mark.parametrize("x", [[0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0], [0, 1, 2, 3, 5, 4]])
@pytest.mark.parametrize("dash", [False, [20, 1]])
def test_a_gap_is_left_empty(x, dash):
    y = [math.nan if each == 2 else 1 for each in x]
    plot, pilot = show({"x": x, "y": y, "color": RED, "dash": dash})
    red = redness(pilot)
    drawn = [is_drawn(red, plot.position_of(at, 1)) for at in (0.5, 1.5, 2.5, 3.5)]
    assert drawn == [True, False, False, True]


def test_each_kind_has_its_shape():
    places = [(0.5, 2), (0.5, 1), (1, 0.5), (0.98, 1), (1, 3)]
    for kind, expected in {
        "line": "10001", "steps": "01011", "scatter": "00001", "bars": "00111",
    }.items():  # fmt: skip
        series = {"y": [1, 3, 2], "kind": kind, "color": RED}
        plot, pilot = show(series, x_range=[-1, 3], y_range=[0, 4])
        red = redness(pilot)
        assert (
            "".join("01"[int(is_drawn(red, plot.position_of(*at), 2))] for at in places) == expected
        )


def test_an_area_is_filled_to_zero_from_either_side():
    plot, pilot = show({"y": [2, 2, -2, -2], "kind": "area", "color": RED})
    red = redness(pilot)
    tints = [
        red[int(y), int(x)]
        for x, y in (plot.position_of(*at) for at in [(0.5, 1), (2.5, -1), (0.5, -1)])
    ]
    assert tints == pytest.approx([0.22, 0.22, 0], abs=0.03)


def test_bars_thinner_than_a_pixel_keep_their_tallest():
    y = np.ones(50_000)
    y[30_001] = 5
    plot, pilot = show({"y": y, "kind": "bars", "color": RED})
    red = redness(pilot)
    assert is_drawn(red, plot.position_of(30_001, 4.9)) and is_drawn(
        red, plot.position_of(100, 0.5)
    )
    assert not is_drawn(red, plot.position_of(29_000, 3))


@pytest.mark.parametrize("count", [200, 100_000])
def test_an_orbit_is_right_at_a_deep_zoom_and_stays_in_the_area(count):
    angles = np.linspace(0, 2 * math.pi, count)
    x, y, at = np.cos(angles), np.sin(angles), count // 8
    plot, pilot = show({"x": x, "y": y, "color": RED})
    plot.zoom_to((x[at] - 1e-7, x[at] + 1e-7), (y[at] - 1e-7, y[at] + 2e-7))
    red = redness(pilot)
    left, top = plot.position_of(x[at] - 1e-7, y[at] + 2e-7)
    assert is_drawn(red, plot.position_of(x[at], y[at]))
    assert red[:, : int(left)].max() < 0.1 and red[: int(top)].max() < 0.1


def test_the_second_axis_has_its_own_range_and_scale():
    second = {"y": [1, 1e6, 1e3], "axis": "y2", "color": RED}
    plot, pilot = show({"y": [1, 2, 3]}, second, y2_scale="log")
    assert plot.view["y"][1] < 4 and plot.view["y2"][1] > 1e6
    assert is_drawn(redness(pilot), plot.position_of(0.5, 1e3, "y2"))


def test_y_fits_what_is_in_view_and_keeps_a_given_end():
    plot, _ = show({"y": [900, 5, 6, 7, 900]}, x_range=[1, 3], y_range=[0, None])
    assert plot.view["y"][0] == 0 and 7 < plot.view["y"][1] < 8


@pytest.mark.parametrize("kind", ["line", "scatter"])
def test_a_kept_picture_follows_a_changing_plot(kind):
    random = np.random.default_rng(0)
    y = random.random(100_000)
    _, pilot = show({"y": y, "kind": kind}, y_range=[0, 1])
    app = grove_ui.App(headless=True)  # for its OpenGL context
    kept, fresh = grove_ui.MemoryTarget(), grove_ui.MemoryTarget()
    for _ in range(3):
        y[:] = random.random(len(y)) * random.uniform(0.6, 1)
        pilot.advance(0)
        pilot.ui.draw(kept)
    pilot.ui.draw(fresh)
    assert (kept.pixels == fresh.pixels).all()
    for each in (kept, fresh, pilot.ui, app):
        each.close()


def test_work_follows_the_width_and_a_hover_paints_no_series_again():
    plot, pilot = show({"y": np.random.default_rng(0).random(300_000)})
    heap = pilot.ui.tree.scene.store.geometry
    before = heap.top
    pilot.hover(plot)
    assert 0 < before == heap.top < 600 and readout(plot)


def test_a_live_plot_keeps_its_picture_while_old_geometry_is_freed():
    y = np.zeros(50)
    plot, pilot = show({"y": y}, size=(2000, 100), y_range=[-1, 1])
    other = plot.part("chart").add(pilot.ui.create("plot", series=[{"y": [0, 1], "color": RED}]))
    other.set(height=100)
    heap = pilot.ui.tree.scene.store.geometry
    while not heap.generation:
        y[0] += 0.001
        pilot.ui.update(0)
    assert is_drawn(redness(pilot), other.position_of(0.5, 0.5))


def test_the_series_follow_the_theme(tmp_path):
    (tmp_path / "own.yaml").write_text(f"tokens: {{series_1: '{RED}'}}")
    plot, pilot = show({"y": [0, 1]})
    assert not is_drawn(redness(pilot), plot.position_of(0.5, 0.5))
    pilot.ui.theme = str(tmp_path / "own.yaml")
    assert is_drawn(redness(pilot), plot.position_of(0.5, 0.5))


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "pixel"])
def test_the_palette_stands_out_and_stays_apart_for_the_colour_blind(theme):
    tokens = show(theme=theme)[1].ui.tree.tokens
    names = ["surface", "background", *(f"series_{n}" for n in range(1, 9))]
    linear = np.array([tokens.color(name)[:3] for name in names]) ** 2.2
    light = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    assert (abs(np.log(light[2:, None] / light[:2])) > math.log(2.9)).all()
    for blindness in BLINDNESSES:
        seen = (linear[2:] @ np.transpose(blindness)).clip(0, 1)
        lab = np.cbrt(seen @ np.transpose(TO_XYZ)) @ [[0, 500, 0], [116, -500, 200], [0, 0, -200]]
        assert (np.linalg.norm(lab[:, None] - lab, axis=2) + 99 * np.eye(8)).min() > 10


def labels(low, high, length=500, **scale):
    ticks = AxisScale(**scale).ticks((low, high), length, 70, lambda label: 7 * len(label) + 10)
    return [f"{tick.label} ({tick.context})".removesuffix(" ()") for tick in ticks if tick.label]


def test_ticks_are_round_and_written_alike():
    assert labels(-0.31, 0.31) == ["−0.3", "−0.2", "−0.1", "0", "0.1", "0.2", "0.3"]
    assert labels(0, 2.1e6) == ["0", "0.5M", "1.0M", "1.5M", "2.0M"]
    assert labels(1e9, 1e9 + 2.2) == ["1,000,000,000", "1,000,000,001", "1,000,000,002"]
    assert labels(0, 4.2e-9, 200) == ["0", "2×10⁻⁹", "4×10⁻⁹"]
    assert labels(0, 2, is_whole=True) == ["0", "1", "2"]
    assert labels(0, 1, 200, format=".0%") == ["0%", "50%", "100%"]
    assert labels(-1, 1, kind="log") == ["0.1", "0.2", "0.5", "1", "2", "5", "10"]
    assert labels(-30, 0, 250, kind="log") == ["10⁻³⁰", "10⁻²⁰", "10⁻¹⁰", "10⁰"]


def test_times_follow_the_calendar():
    def between(start, end, zone=UTC, **more):
        ends = (datetime(*each, tzinfo=zone).timestamp() for each in (start, end))
        return labels(*ends, kind="time", zone=zone, **more)

    assert between((2023, 10, 9), (2024, 2, 9)) == ["Nov (2023)", "Dec", "Jan (2024)", "Feb"]
    assert between((2023, 11, 9), (2024, 4, 9), is_english=False)[:2] == ["2023-12", "2024-01"]
    assert between((2024, 1, 1, 23, 20), (2024, 1, 2, 0, 20))[3:5] == [
        "23:50",
        "00:00 (2 Jan 2024)",
    ]
    if "Europe/Oslo" in available_timezones():  # the clocks go forward in that night
        night = between((2024, 3, 30, 23), (2024, 3, 31, 19), ZoneInfo("Europe/Oslo"))
        assert night[:4] == ["00:00 (31 Mar 2024)", "03:00", "06:00", "09:00"]


@settings(max_examples=120)
@given(
    st.sampled_from(["linear", "log", "time"]),
    st.floats(allow_nan=False) | st.floats(-2e9, 2e9),
    st.floats(-14, 14),
    st.integers(150, 2000),
)
def test_any_range_has_ticks_that_differ_and_do_not_overlap(kind, start, size, length):
    scale = AxisScale(kind, zone=UTC)
    low, high = scale.allowed(start, start + 10**size)
    ticks = [each for each in scale.ticks((low, high), length, 60, lambda label: 30) if each.label]
    places = [(each.at - low) / (high - low) * length for each in ticks]
    assert ticks and places[0] > -0.5 and places[-1] < length + 0.5
    assert all(b - a >= 29.5 for a, b in pairwise(places))
    assert all(a[1:] != b[1:] for a, b in pairwise(ticks))


@pytest.mark.parametrize("count", [6, 20_000])
@pytest.mark.parametrize("kind", ["line", "steps"])
def test_a_dashed_line_is_about_half_of_the_solid_one(kind, count):
    line = {"y": np.sin(np.linspace(0, 5, count)), "color": RED, "kind": kind}
    solid, dashed = (redness(show(line | {"dash": dash})[1]) for dash in (False, [8, 8]))
    assert 0.4 < dashed.sum() / solid.sum() < 0.75
    assert all(is_drawn(solid, (x, y), 2) for y, x in np.argwhere(dashed > 0.6))


@pytest.mark.parametrize(("count", "has_markers"), [(10, True), (1000, False)])
def test_a_line_shows_its_markers_while_there_is_room(count, has_markers):
    line = {"y": np.linspace(0, 1, count), "color": RED}
    plain, marked = (redness(show(line | more)[1]) for more in ({}, {"marker": "square"}))
    assert (marked.sum() > plain.sum() + 50) == has_markers


def test_bars_of_about_a_pixel_leave_no_stripes():
    plot, pilot = show({"y": np.full(400, 5.0), "kind": "bars", "color": RED})
    (left, y), (right, _) = plot.position_of(1, 2.5), plot.position_of(398, 2.5)
    assert redness(pilot)[int(y), int(left) : int(right)].min() > 0.5
