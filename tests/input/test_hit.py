import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import play
from support import context_of

import grove_ui
from grove_ui.authoring import computed_style, layout_box, set_offset
from grove_ui.core.widget import element_of
from grove_ui.input.events import PointerMove


def id_at(ui, x, y):
    widget = context_of(ui).widget_at(x, y)
    return widget and widget.id


def box(id, left, top, side=100, **more):
    place = {"position": "absolute", "left": left, "top": top, "width": side, "height": side}
    return {"type": "panel", "id": id, "background": "red", **place, **more}


def screen(*children):
    root = {"type": "panel", "id": "root", "children": list(children)}
    return grove_ui.load({"root": root}, size=(600, 400))


def test_z_index_then_tree_order_decide():
    ui = screen(box("a", 0, 0, z_index=1), box("b", 50, 0), box("c", 120, 0))
    assert [id_at(ui, x, 10) for x in (70, 110, 130)] == ["a", "b", "c"]
    ui["b"].z_index = 2
    assert [id_at(ui, x, 10) for x in (70, 130)] == ["b", "b"]


def test_a_child_is_hit_outside_its_parent_unless_that_clips():
    ui = screen(box("outer", 0, 0, children=[box("inner", 80, 0)]))
    assert id_at(ui, 150, 10) == "inner"
    ui["outer"].overflow = "hidden"
    assert [id_at(ui, 150, 10), id_at(ui, 90, 10)] == ["root", "inner"]


def test_a_button_scrolled_out_of_sight_takes_no_click():
    content = box("content", 0, 0, children=[box("button", 0, 0, 30)])
    ui = screen(box("view", 0, 100, overflow="hidden", children=[content]))
    assert id_at(ui, 10, 110) == "button"
    set_offset(ui["content"], 0, -50)
    assert [id_at(ui, 10, 60), id_at(ui, 10, 110)] == ["root", "content"]


def test_rounded_corners_and_rounded_clips_are_missed():
    clip = box("clip", 200, 0, border_radius=50, overflow="hidden", children=[box("inner", 0, 0)])
    ui = screen(box("disc", 0, 0, border_radius="50%"), clip)
    points = (5, 5), (95, 95), (50, 5), (205, 95), (250, 50)
    assert [id_at(ui, *point) for point in points] == ["root", "root", "disc", "root", "inner"]


def test_rotation_is_clockwise_and_a_flat_widget_is_never_hit():
    ui = screen(box("a", 100, 100, rotate=90, children=[box("corner", 0, 0, 20)]))
    assert id_at(ui, 190, 110) == "corner"
    ui["a"].scale = 0
    assert id_at(ui, 150, 150) == "root"


@pytest.mark.parametrize(
    ("widget", "used"),
    [
        ("{type: panel, width: 99, height: 99}", False),
        ("{type: text, text: Score score score}", False),
        ("{type: panel, width: 99, height: 99, background: '#0008'}", True),
        ("{type: panel, width: 99, height: 99, border: 1 red}", True),
        ("{type: panel, width: 99, height: 99, background: red, opacity: 0}", False),
        ("{type: panel, width: 99, height: 99, background: red, visible: false}", False),
        ("{type: panel, width: 99, height: 99, background: red, pointer_events: none}", False),
        ("{type: panel, width: 99, height: 99, pointer_events: all}", True),
        ("{type: panel, width: 99, height: 99, on_click: note(1)}", True),
        ("{type: button, text: Off, disabled: true}", True),
    ],
)
def test_handle_says_whether_the_ui_stopped_the_pointer(tmp_path, widget, used):
    ui, pilot, _ = play(tmp_path, f"root: {{type: panel, children: [{widget}]}}")
    assert pilot.hover((10, 10)) is used
    assert ui.wants_pointer is used
    assert pilot.click((10, 10)) is used
    assert pilot.scroll((10, 10), 60) is used


def test_an_empty_overlay_lets_the_pointer_reach_what_is_under_it():
    ui = screen(box("under", 0, 0), box("overlay", 0, 0, 400, background="transparent"))
    assert [id_at(ui, 10, 10), id_at(ui, 200, 200)] == ["under", "overlay"]


def test_motion_over_a_crowd_does_not_grow_with_what_is_untouched():
    def work(count):
        cell = {"type": "panel", "for": f"i in range({count})", "class": "cell"}
        root = {"type": "panel", "flex_direction": "row", "flex_wrap": "wrap", "children": [cell]}
        styles = {
            ".cell": {"width": 20, "height": 20, "background": "red"},
            ".cell:hover": {"background": "blue", "scale": 1.1},
        }
        ui = grove_ui.load({"styles": styles, "root": root | {"align_content": "start"}})
        ui.handle(PointerMove(1, 1))
        tester = ui.input.tester
        before = tester.visited, tester.extents.measured
        for step in range(20):
            assert ui.handle(PointerMove(10 + step * 20, 30))
            ui.update(0)
        return tester.visited - before[0], tester.extents.measured - before[1]

    assert work(10_000) == work(500)


def test_what_lies_between_two_animated_widgets_is_not_measured_again():
    spinner = {"type": "panel", "height": 20, "animation": "spin 1s infinite"}
    still = {"type": "panel", "for": "i in range(500)"}
    ui = grove_ui.load({"root": {"type": "panel", "children": [spinner, still, spinner]}})
    ui.handle(PointerMove(1, 1))
    ui.update(0.1)
    before = ui.input.tester.extents.measured
    ui.update(0.1)
    assert 2 <= ui.input.tester.extents.measured - before < 10


def test_a_widget_that_moves_within_its_parent_leaves_that_unmeasured():
    ui = screen(box("track", 0, 0, 300, children=[box("thumb", 10, 10, 20)]))
    ui.handle(PointerMove(1, 1))
    before = ui.input.tester.extents.measured
    for top in range(20, 120, 10):
        ui["thumb"].translate = 0, top
        ui.update(0)
    assert ui.input.tester.extents.measured - before == 10


def test_an_idle_frame_tests_nothing():
    ui = screen(box("a", 0, 0))
    ui.handle(PointerMove(5, 5))
    ui.update(0)
    visited = ui.input.tester.visited
    ui.update(0.1)
    assert (ui.input.tester.visited, ui.busy) == (visited, False)


places = st.integers(0, 300)
edits = st.one_of(
    st.tuples(st.sampled_from(["left", "top"]), places),
    st.tuples(st.just("translate"), st.tuples(places, places)),
    st.tuples(st.just("scale"), st.sampled_from([0.5, 1, 2, -1])),
    st.tuples(st.just("rotate"), st.sampled_from([0, 30, 90, 200])),
    st.tuples(st.just("z_index"), st.integers(-1, 1)),
    st.tuples(st.just("overflow"), st.sampled_from(["hidden", "visible"])),
    st.tuples(st.just("visible"), st.booleans()),
)


def by_brute_force(widget, x, y):
    left, top, width, height = layout_box(widget)
    style = computed_style(widget)
    (dx, dy), (across, down) = style.get("translate", (0, 0)), style.get("scale", (1, 1))
    turn = math.radians(-style.get("rotate", 0))
    arm = complex(x - left - dx - width / 2, y - top - dy - height / 2)
    arm *= complex(math.cos(turn), math.sin(turn))
    x, y = arm.real / across + width / 2, arm.imag / down + height / 2
    inside = 0 <= x < width and 0 <= y < height
    if inside or style.get("overflow") != "hidden":
        for child in reversed([each.widget for each in element_of(widget).painted_children]):
            if found := by_brute_force(child, x, y):
                return found
    return widget if inside else None


@given(st.lists(st.tuples(st.integers(0, 99), edits), max_size=8), st.sampled_from([0, 20]))
def test_after_any_edits_it_agrees_with_testing_every_widget(changes, turn):
    inner = [box(f"w{n + 50}", 30, 30, 40, rotate=turn) for n in range(50)]
    ui = screen(*(box(f"w{n}", n * 11, n % 5 * 60, 50, children=[inner[n]]) for n in range(50)))
    points = [(x + 0.37, y + 0.21) for x in range(0, 600, 97) for y in range(0, 400, 83)]
    for number, (name, value) in [(0, ("left", 0)), *changes]:
        setattr(ui[f"w{number}"], name, value)
        ui.update(0)
        for point in points:
            assert context_of(ui).widget_at(*point) is by_brute_force(ui.root, *point)
