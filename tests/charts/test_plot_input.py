"""Steering and reading a plot, with each device."""

import numpy as np
import pytest
from playing import play
from plotting import RED, readout, redness, show

from grove_ui.access.outline import outline
from grove_ui.input.events import PointerButton, PointerMove, Touch, Wheel

X = np.arange(101.0)
LINES = (
    {"x": X, "y": X / 10, "label": "Up", "color": RED},
    {"x": X, "y": 20 - X / 10, "label": "Down"},
)
FIXED = {"x_range": [0, 100], "y_range": [0, 20]}


def drag(pilot, start, end, button="left", modifiers=(), release=True):
    held = frozenset(modifiers)
    pilot.send(
        PointerMove(*start), PointerButton(*start, button, True, held), PointerMove(*end, held)
    )
    if release:
        pilot.send(PointerButton(*end, button, False, held))


def near(**axes):
    return {
        name: pytest.approx(ends, abs=0.02 * abs(ends[1] - ends[0])) for name, ends in axes.items()
    }


def test_the_pointer_reads_each_series_and_the_readout_stays_inside():
    plot, pilot = show(*LINES)
    for x in (1, 99):
        pilot.hover(plot.position_of(x + 0.2, 19))
        assert readout(plot) == [str(x), str(x / 10), str(20 - x / 10)]
        left, top, width, height = plot.part("readout").rect
        assert left >= 0 and left + width <= 500 and top >= 0 and top + height <= 300
    pilot.hover((2, 150))
    assert readout(plot) == []


def test_the_readout_follows_live_data_under_a_still_pointer():
    y = [1, 2, 3]
    plot, pilot = show({"y": y}, y_range=[0, 9])
    pilot.hover(plot.position_of(1, 5))
    y[1] = 7
    pilot.advance(0)
    assert readout(plot) == ["1", "7"]


def test_a_series_is_not_read_from_outside_the_view():
    plot, pilot = show({"x": X, "y": X}, {"x": [-500, 500], "y": [7, 8]}, x_range=[0, 100])
    pilot.hover(plot.position_of(40, 50))
    assert readout(plot) == ["40", "40"]


def test_a_drag_pans_and_a_double_click_or_the_button_resets():
    plot, pilot = show(*LINES, **FIXED)
    views = []
    plot.on("view", lambda event: views.append(event.value))
    for undo in (lambda: pilot.double_click(plot), lambda: pilot.click(plot.part("reset"))):
        pilot.drag(plot.position_of(50, 10), plot.position_of(30, 15))
        assert plot.view == views[-1] == near(x=(20, 120), y=(-5, 15))
        undo()
        assert plot.view == views[-1] == {"x": (0, 100), "y": (0, 20)}
        assert not plot.part("reset").is_mounted


def test_the_wheel_zooms_about_the_pointer_and_over_an_axis_only_that():
    plot, pilot = show(*LINES, **FIXED)
    pilot.hover(plot.position_of(20, 5))
    pilot.send(Wheel(0, -1))
    assert plot.view == near(x=(4, 84), y=(1, 17))
    pilot.hover((plot.position_of(4, 5)[0], 295))
    pilot.send(Wheel(0, -1))
    assert plot.view == near(x=(4, 68), y=(1, 17))


@pytest.mark.parametrize("scale", ["linear", "log", "time"])
def test_zooming_has_ends(scale):
    plot, pilot = show({"x": X + 1, "y": X}, x_scale=scale)
    pilot.hover(plot)
    for notches, count in ((-20, 12), (20, 30)):
        pilot.send(*[Wheel(0, notches)] * count)
        assert all(
            np.isfinite([low, high]).all() and low < high for low, high in plot.view.values()
        )


@pytest.mark.parametrize("how", [{"button": "right"}, {"modifiers": ["shift"]}])
def test_a_box_zooms_to_what_is_in_it_and_a_thin_one_along_one_axis(how):
    plot, pilot = show(*LINES, **FIXED)
    start, end = plot.position_of(60, 4), plot.position_of(20, 12)
    drag(pilot, start, end, **how, release=False)
    assert plot.part("box").rect == pytest.approx(
        (*end, start[0] - end[0], start[1] - end[1]), abs=1
    )
    pilot.press("escape")
    pilot.send(PointerButton(*end, how.get("button", "left"), False))
    assert plot.view["x"] == (0, 100) and not plot.part("box").is_mounted
    drag(pilot, start, end, **how)
    assert plot.view == near(x=(20, 60), y=(4, 12))
    drag(pilot, plot.position_of(30, 8), plot.position_of(40, 8.1), **how)
    assert plot.view == near(x=(30, 40), y=(4, 12))


def test_fingers_read_pan_pinch_and_reset():
    plot, pilot = show(*LINES, **FIXED)
    pilot.tap(plot.position_of(40, 5))
    assert readout(plot) == ["40", "4", "16"]
    (x, y), (other, _) = plot.position_of(40, 10), plot.position_of(60, 10)
    pilot.send(Touch(x, y, "down", 1), Touch(other, y, "down", 2))
    pilot.send(*(Touch(other + (other - x) * step / 4, y, "move", 2) for step in range(1, 5)))
    pilot.send(Touch(2 * other - x, y, "up", 2), Touch(x, y, "up", 1))
    assert plot.view == near(x=(20, 70), y=(5, 15))
    pilot.swipe(plot.position_of(60, 10), plot.position_of(40, 10))
    assert plot.view["x"][0] == pytest.approx(40, abs=3)
    pilot.tap(plot.part("reset"))
    assert plot.view["x"] == (0, 100)


def test_keys_read_zoom_pan_and_reset():
    plot, pilot = show(*LINES)
    pilot.press("tab", "right", "right")
    assert readout(plot) == ["1", "0.1", "19.9"]
    pilot.press("+", "+", "+")
    assert np.ptp(plot.view["x"]) == pytest.approx(51.2) and plot.view["y"][1] > 19.9
    pilot.press("end")
    assert readout(plot)[0] == "100" and plot.view["x"][1] > 100
    low = plot.view["x"][0]
    pilot.press("shift+left")
    assert plot.view["x"][0] == pytest.approx(low - 5.12)
    assert pilot.press("escape") and plot.view["x"] == (0, 100) and readout(plot)
    assert pilot.press("escape") and not readout(plot)


AROUND = """
root:
  type: panel
  children:
    - {type: button, id: above}
    - type: plot
      id: plot
      on_pick: note(event.value)
      on_toggle: note(event.value)
      series: [{x: [2, 1, 0], y: [7, 8, 9], label: A}, {y: [1, 2, 3], label: B}]
    - {type: button, id: below}
"""


def test_a_pad_does_it_all_and_can_leave(tmp_path):
    ui, pilot, notes = play(tmp_path, AROUND)
    plot = ui["plot"]
    plot.focus()
    pilot.pad("right", "a", "down", "a")
    assert [(note["label"], note["index"], note["y"]) for note in notes] == [
        ("A", 2, 9),
        ("B", 0, 1),
    ]
    pilot.pad("rt")
    low = plot.view["x"][0]
    pilot.stick(1, 0, "right")
    pilot.advance(0.2)
    pilot.stick(0, 0, "right")
    assert plot.view["x"][0] > low
    pilot.pad("b", "up", "up", "right", "a")
    assert notes[-1] == {"series": 1, "label": "B", "visible": False} and plot.view["x"] == (0, 2)
    pilot.pad("down")
    assert ui.focused is plot
    pilot.pad("down")
    assert ui.focused is ui["below"]
    pilot.pad("up", "up", "up")
    assert ui.focused is ui["above"]


def test_the_legend_hides_a_series_for_as_long_as_it_is_listed():
    plot, pilot = show(*LINES)
    pilot.click(plot.parts("entry")[0])
    pilot.ui.state.series = [dict(each) for each in LINES[::-1]]
    assert redness(pilot)[30:].max() < 0.7 and plot.view["y"][0] > 9
    pilot.click(plot.parts("entry")[1])
    assert redness(pilot)[30:].max() > 0.9 and plot.view["y"][0] < 0


def test_one_that_is_not_interactive_is_only_read():
    plot, pilot = show(*LINES, **FIXED, interactive=False)
    pilot.drag(plot.position_of(50, 10), plot.position_of(30, 15))
    pilot.scroll(plot, -100)
    pilot.press("+", "shift+left")
    assert plot.view == {"x": (0, 100), "y": (0, 20)} and readout(plot)


def test_in_a_page_that_scrolls_the_wheel_is_the_pages_until_it_has_the_focus(tmp_path):
    page = "root: {type: scroll, children: [{type: plot, id: plot, series: [{y: [1, 2]}]}, {type: panel, height: 900, flex_shrink: 0}]}"  # noqa: E501
    ui, pilot, _ = play(tmp_path, page)
    pilot.scroll("plot", 20)
    pilot.advance(0.5)
    assert ui.root.scroll_y == 20 and ui["plot"].view["x"] == (0, 1)
    pilot.click("plot")
    pilot.scroll("plot", 20)
    assert ui["plot"].view["x"][0] < 0


LINKED = """
state: {third: false}
root:
  type: panel
  children:
    - {type: plot, id: one, x_link: t, series: [{y: [1, 2, 3]}]}
    - {type: plot, id: two, x_link: t, series: [{y: [100000, 0, 5, 7, 900000]}]}
    - {type: plot, id: three, x_link: t, if: third, series: [{x: [0, 9], y: [0, 1]}]}
"""


def test_linked_plots_share_their_range_edges_and_cursor(tmp_path):
    ui, pilot, _ = play(tmp_path, LINKED)
    one, two = ui["one"], ui["two"]
    assert one.view["x"] == two.view["x"] == (0, 4)
    assert one.position_of(1, 0)[0] == two.position_of(1, 0)[0]
    pilot.hover(one.position_of(2, 2))
    assert readout(two) == ["2", "5"]
    pilot.hover((0, 0))
    assert readout(two) == []
    two.zoom_to(x=(1, 2))
    ui.state.third = True
    pilot.advance(0)
    assert one.view["x"] == ui["three"].view["x"] == (1, 2)
    one.reset()
    assert two.view["x"] == (0, 9)
    ui.state.third = False
    pilot.advance(0.1)
    assert two.view["x"] == (0, 4) and not ui.busy


def test_a_screen_reader_gets_a_summary_the_legend_and_the_point_of_the_keys():
    plot, pilot = show(*LINES, x_label="Time")
    pilot.hover(plot)
    (figure,) = outline(pilot.ui)
    assert (figure.role, figure.name) == ("figure", "Up, Down")
    assert figure.facts["description"].startswith(
        "Time: 0 to 100. Up: 101 points, from 0 to 10, ending at 10. Down: "
    )
    assert [(each.role, each.name) for each in figure.children] == [
        ("check_box", "Up"),
        ("check_box", "Down"),
    ]
    pilot.click(plot.parts("entry")[0])
    plot.focus()
    pilot.press("end")
    first, _, said = outline(pilot.ui)[0].children
    assert first.facts["toggled"] is False and (said.role, said.name) == ("status", "100 Down 10")


def test_a_look_with_no_parts_does_no_harm(tmp_path):
    bare = "components: {plot: {look: true, root: {type: panel, height: 200}}}\n"
    ui, pilot, _ = play(tmp_path, bare + AROUND)
    drag(pilot, (100, 60), (300, 160), "right")
    pilot.press("right", "up", "+")
    assert ui["plot"].view["x"] != (0, 2) and ui.errors == []


def test_a_reload_keeps_the_view_and_the_links(tmp_path):
    ui, pilot, _ = play(tmp_path, LINKED)
    ui["one"].zoom_to(x=(1, 2))
    (tmp_path / "screen.yaml").write_text(LINKED.replace("[1, 2, 3]}", "[1, 2, 3], label: New}"))
    ui.reload()
    pilot.advance(0)
    assert ui["one"].parts("label")[0].text == "New" and ui["two"].view["x"] == (1, 2)
    ui["two"].reset()
    assert ui["one"].view["x"] == (0, 4)


def test_it_is_read_and_panned_rightly_when_scaled_and_mirrored():
    plot, pilot = show(*LINES, **FIXED, direction="rtl", transform="scale(0.5)")

    def at(x, y):
        return tuple(np.add(plot.position_of(x, y), (250, 150)) / 2)

    pilot.hover(at(30, 10))
    assert readout(plot)[0] == "30"
    assert plot.part("readout").rect.x == pytest.approx(plot.position_of(30, 0)[0] + 14, abs=1)
    pilot.drag(at(50, 10), at(30, 10))
    assert plot.view["x"] == pytest.approx((20, 120), abs=1)


def test_its_ticks_follow_the_language():
    plot, pilot = show({"x": np.array(["2024-03-09", "2024-05-01"], "M8[D]"), "y": [1, 2]})
    pilot.ui.locale = "de"
    pilot.hover(plot.position_of(plot.view["x"][0] + 9999, 1.5))
    assert readout(plot)[0] == "2024-03-09"


def test_of_bars_side_by_side_the_one_under_the_pointer_is_picked():
    plot, pilot = show({"y": [1, 9], "kind": "bars"}, {"y": [9, 1], "kind": "bars"})
    picked = []
    plot.on("pick", lambda event: picked.append((event.value["series"], event.value["index"])))
    for x in (0.2, 0.8, 1.2):
        pilot.click(plot.position_of(x, 0.9))
    assert picked == [(1, 0), (0, 1), (1, 1)]


def test_a_spike_in_long_data_can_be_pointed_at():
    y = np.zeros(200_000)
    y[123_456] = 5
    plot, pilot = show({"y": y})
    pilot.hover(plot.position_of(123_000, 4))
    assert readout(plot) == ["123,456", "5"]


def test_a_drag_over_the_labels_of_y_moves_only_that_axis():
    plot, pilot = show(*LINES)
    before, (x, y) = plot.view, plot.position_of(0, 10)
    pilot.drag((x - 15, y), (x - 5, y + 40))
    assert plot.view["x"] == before["x"]
    assert plot.position_of(0, 10)[1] == pytest.approx(y + 40, abs=1)
