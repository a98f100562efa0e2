"""The `path` widget: its pixels, hits, motion, limits and cost."""

import io
import json
import math

import numpy as np
import pytest
import resvg_py
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

import grove_ui
from grove_ui.input.hit import HitTester
from grove_ui.scene import geometry_upkeep
from grove_ui.testing import Pilot

RED, BLUE, BLACK = [255, 0, 0], [0, 0, 255], [0, 0, 0]
TRIANGLE = "M 4 4 H 36 L 4 36 Z"


def path(**properties):
    return json.dumps({"type": "path", "id": "it", "position": "absolute", **properties})[1:-1]


def area(picture):
    return picture[..., 0].sum() / 255


def extent(picture):
    rows, columns = np.nonzero(picture.max(axis=2) > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def judged(d, style, side, zoom=1):
    attributes = " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in style.items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side * zoom}" height="{side * zoom}" '
        f'viewBox="0 0 {side} {side}"><rect width="100%" height="100%"/>'
        f'<path d="{d}" {attributes}/></svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGB")).astype(int)


def unlike(picture, expected):
    """How many pixels differ by more than another way of smoothing would explain."""
    return (abs(picture - expected).max(axis=2) > 90).sum()


@given(st.integers(0, 10**6))
@example(seed=699)  # it starts with two moves
def test_fills_and_strokes_are_those_of_svg(headless, seed):
    random = np.random.default_rng(seed)

    def points(count):
        return " ".join(map(str, random.integers(8, 72, 2 * count)))

    forms = "L {0}", "C {0} {1} {2}", "Q {0} {1}", "A 20 30 10 0 1 {0}", "M {0} L {1}"
    steps = (random.choice(forms).format(*map(points, (1, 1, 1))) for _ in range(4))
    d = f"M {points(1)} {' '.join(steps)} {random.choice(['Z', ''])}"
    style = {
        "fill": random.choice(["none", "#ff0000", "#ff000080"]),
        "fill_rule": random.choice(["nonzero", "evenodd"]),
        "stroke": random.choice(["#00ff00", "#00ffffa0"]),
        "stroke_width": random.choice(["2", "5", "8"]),
        "stroke_linecap": random.choice(["butt", "round", "square"]),
        "stroke_linejoin": random.choice(["miter", "round", "bevel"]),
        "stroke_dasharray": random.choice(["none", "none", "14 11", "9"]),
        "stroke_dashoffset": random.choice(["0", "5", "-3"]),
    }
    root = {"type": "path", "d": d, "background": "black", **{k: str(v) for k, v in style.items()}}
    with headless.current(), grove_ui.load({"root": root}, size=(80, 80)) as ui:
        ui.update(0)
        ui.draw(target := grove_ui.MemoryTarget())
        assert unlike(target.pixels[..., :3].astype(int), judged(d, style, 80)) <= 30
        target.close()


@pytest.mark.parametrize("style", [{"fill": "red"}, {"fill": "none", "stroke": "#ff000080"}])
def test_an_intricate_path_has_no_seams_between_its_cells(screen, style):
    turns = np.linspace(0, 14 * math.pi, 900)
    spiral = np.column_stack((np.cos(turns), np.sin(turns))) * turns[:, None] * 2 + 100
    d, style = "M " + " ".join(map(str, spiral.ravel())), {**style, "stroke_width": 6}
    picture = screen.show(path(d=d, **style), size=(200, 200))
    assert screen.ui.stats.quads > 10
    assert abs(picture - judged(d, style, 200)).max() < 70


@pytest.mark.parametrize("scale", [0.5, 1, 2.5])
@pytest.mark.parametrize("rotate", [0, 33])
def test_edges_are_smooth_and_areas_true_at_any_scale(screen, scale, rotate):
    disc = "M 8 20 A 12 12 0 0 0 32 20 A 12 12 0 0 0 8 20"
    picture = screen.show(path(d=disc, fill="red", rotate=rotate, inset=0), scale=scale)
    assert area(picture) == pytest.approx(math.pi * (12 * scale) ** 2, rel=0.03)
    assert len(np.unique(picture[..., 0])) > 5


def test_a_line_thinner_than_a_pixel_is_fainter(screen):
    picture = screen.show(path(d="M 0 7.3 L 40 11", stroke="red", stroke_width=0.25))
    assert area(picture) == pytest.approx(10, rel=0.05)


def test_a_translucent_stroke_is_even_where_it_crosses_itself(screen):
    d = "M 5 5 L 35 35 H 5 L 35 5"
    picture = screen.show(path(d=d, stroke="#ff000080", stroke_width=6, stroke_linejoin="round"))
    assert picture[..., 0].max() == picture[20, 20, 0] == 128


def test_it_is_filled_with_the_text_colour_unless_it_has_a_stroke(screen):
    assert screen.show(path(d=TRIANGLE, color="blue"))[10, 10].tolist() == BLUE
    screen.ui["it"].set(stroke="currentcolor", stroke_width=2)
    screen.ui["it"].color = "red"
    picture = screen.frame()
    assert (picture[10, 10].tolist(), picture[4, 10].tolist()) == (BLACK, RED)


def test_rules_and_parents_give_it_paint(screen):
    screen.load(f"""
        styles:
          path: {{d: {TRIANGLE}}}
          .holder: {{fill: blue}}
        root: {{type: panel, class: holder, children: [{{type: path}}]}}
    """)
    assert screen.frame()[10, 10].tolist() == BLUE
    assert screen.ui.root.children[0].d == "M 4 4 L 36 4 L 4 36 Z"


def test_in_the_flow_it_takes_the_room_that_it_reaches(screen):
    line = "type: path, id: it, d: M 2 2 L 20 10, stroke: red, stroke_width: 4, align_self: start"
    screen.show(line)
    assert screen.ui["it"].rect[2:] == (22, 12)
    screen.ui["it"].points = points = np.array([[0.0, 0], [8, 8]])
    screen.frame()
    points[1] = 28, 18
    screen.frame()
    assert screen.ui["it"].rect[2:] == (30, 20)


def test_a_view_box_scales_to_the_box(screen):
    square = {"d": "M 11 11 h 2 v 2 h -2 z", "view_box": "10 10 4 4", "fill": "red"}
    assert extent(screen.show(path(**square, width=40))) == (10, 10, 30, 30)
    screen.ui["it"].set(height=20, stroke="red", stroke_width=0.4)
    assert extent(screen.frame()) == (14, 4, 26, 16)
    screen.ui["it"].set(object_fit="fill", stroke_width=2)
    assert extent(screen.frame()) == (9, 4, 31, 16)
    assert extent(screen.show(path(**square, inset=0))) == (10, 10, 30, 30)


def test_path_length_makes_dashes_shares(screen):
    line = {"d": "M 0 5 H 40", "stroke": "red", "stroke_width": 2, "stroke_linecap": "round"}
    picture = screen.show(path(**line, path_length=1, stroke_dasharray=1, stroke_dashoffset=0.75))
    assert extent(picture) == (0, 4, 11, 6)
    screen.ui["it"].stroke_dashoffset = 1
    assert not screen.frame().any()


@pytest.mark.parametrize("make", [list, np.array, lambda rows: np.array(rows, np.float32)])
@pytest.mark.parametrize("is_bound", [False, True])
def test_points_are_followed_when_edited_in_place(screen, make, is_bound):
    state = {"route": make([[0.0, 5.0], [10.0, 5.0]])}
    screen.show(
        path(points="${route}" if is_bound else None, stroke="red", stroke_width=2), state=state
    )
    route = screen.ui.state.route
    if not is_bound:
        screen.ui["it"].points = route
    assert extent(screen.frame()) == (0, 4, 10, 6)
    route[1][0] = 30
    assert extent(screen.frame()) == (0, 4, 30, 6)
    assert screen.ui.errors == []


def test_new_points_may_be_edited_before_the_next_frame(screen):
    screen.show(path(points=[[0, 9], [9, 9]], stroke="red", stroke_width=2))
    screen.ui["it"].points = points = np.array([[0.0, 5], [9, 5], [20, 5]])
    points[2, 0] = 30
    assert extent(screen.frame()) == (0, 4, 30, 6)


def test_points_can_be_closed_or_curves_and_a_nan_is_a_gap(screen):
    corners = [[4, 4], [36, 4], [36, 36], [4, 36]]
    for option, d in (("closed", "M 4 4 H 36 V 36 H 4 Z"), ("bezier", "M 4 4 C 36 4 36 36 4 36")):
        picture = screen.show(path(points=corners, stroke="red", **{option: True}))
        assert (picture == screen.show(path(d=d, stroke="red"))).all()
    screen.ui["it"].points = [(0, 4.5), (10, 4.5), (20, math.nan), (30, 4.5), (40, 4.5)]
    assert (screen.frame()[4, :, 0] > 0).tolist() == [True] * 10 + [False] * 20 + [True] * 10


def test_a_long_series_keeps_its_extremes_and_costs_what_its_width_does(screen):
    series = np.column_stack(
        (np.linspace(0, 40, 200_000), np.random.default_rng(1).random(200_000))
    )
    series[:, 1] += 20
    series[100_123, 1], series[150_001, 1] = 3, 36
    picture = screen.show(path(points="${it}", stroke="red", stroke_width=2), state={"it": series})
    assert extent(picture)[1::2] == (3, 36)
    assert screen.ui.scene.store.geometry.top < 1000


def test_dashes_paint_and_like_paths_animate(screen):
    start = {"d": "M 0 4 H 20", "stroke": "red", "stroke_width": 2, "stroke_dasharray": "20 100"}
    screen.show(path(**start, transition="all 1s linear"))
    screen.frame(0.1)
    screen.ui["it"].set(d="M 0 24 H 40", stroke="blue", stroke_width=6, stroke_dashoffset=-10)
    screen.ui["it"].stroke_dasharray = "4 100"
    screen.frame()
    picture = screen.frame(0.5)
    assert extent(picture) == (5, 12, 17, 16)
    assert picture[14, 10].tolist() == pytest.approx([128, 0, 128], abs=1)


def test_keyframes_and_animate_take_d_and_fill(screen):
    screen.load("""
        animations: {grow: {from: {d: M 0 0 H 10 V 10}, to: {d: M 0 0 H 30 V 30}}}
        root: {type: path, fill: red, animation: grow 1s linear forwards}
    """)
    assert area(screen.frame(0.5)) == pytest.approx(200, rel=0.01)
    screen.ui.root.animate(fill="blue", duration=1, easing="linear")
    assert screen.frame(0.5)[2, 20].tolist() == pytest.approx([128, 0, 128], abs=1)


def test_only_what_is_painted_is_hit_even_outside_its_box(screen):
    screen.show(
        path(d=TRIANGLE, on_click="hit = 'fill'", id="a"),
        path(d="M 0 30 L 25 30", left=15, stroke="red", on_click="hit = 'line'", id="b"),
        state={"hit": None},
    )
    ui = screen.ui

    def at(x, y):
        ui.state.hit = None
        Pilot(ui).click((x, y))
        return ui.state.hit

    assert [at(10, 10), at(28, 22), at(30, 32), at(30, 36)] == ["fill", None, "line", None]
    ui["b"].d = "M 0 22 H 25"
    assert [at(28, 22), at(30, 32)] == ["line", None]
    ui["a"].set(width=40, height=40, rotate=180)
    assert [at(10, 10), at(33, 33)] == [None, "fill"]


def test_the_last_gap_of_a_dashed_line_is_hit_though_nothing_is_drawn_near_it(screen):
    dashed = {"stroke": "red", "stroke_dasharray": "4 100", "on_click": "hits += 1"}
    screen.show(path(d="M 0 5 H 35 V 35", **dashed), state={"hits": 0})
    for point in ((35, 30), (20, 30)):
        Pilot(screen.ui).click(point)
    assert screen.ui.state.hits == 1


def test_a_hit_test_looks_only_at_the_paths_that_are_near(screen):
    lines = path(
        **{"for": "i in range(200)", "d": "M ${i * 20} 9 h 9", "stroke": "red", "inset": 0}
    )
    screen.show(lines)
    tester = HitTester(screen.ui.scene)
    assert tester.find([screen.ui.tree.root], 24, 9).element.widget is screen.ui.root.children[1]
    assert tester.visited < 10


def test_the_focus_ring_follows_the_shape(screen):
    ring = {"outline": "2 blue", "outline_offset": 1, "width": 40, "height": 40}
    picture = screen.show(path(d="M 8 8 H 32 L 8 32 Z", fill="red", **ring))
    assert [picture[y, 15].tolist() for y in (4, 5, 6, 7, 8)] == [BLACK, BLUE, BLUE, BLACK, RED]
    assert picture[21, 21].tolist() == BLUE
    assert not picture[34:, 34:].any() and picture[14, 14].tolist() == RED


def test_clips_and_damage_apply_to_it(screen):
    clip = (
        f"type: panel, width: 20, height: 20, overflow: hidden, children: [{{{path(d=TRIANGLE)}}}]"
    )
    assert extent(screen.show(clip)) == (4, 4, 20, 20)
    screen.show(path(d="M 70 70 h 9", stroke="red", stroke_width=4), size=(200, 200))
    screen.ui.draw(target := grove_ui.MemoryTarget())
    screen.ui["it"].d = "M 130 100 h 9"
    changed = screen.ui.draw(target).changed
    assert sum((right - x) * (bottom - y) for x, y, right, bottom in changed) < 4000
    assert extent(target.pixels[..., :3]) == (130, 98, 139, 102)
    target.close()


def test_one_that_has_not_changed_costs_nothing_again(screen):
    screen.show(path(d=TRIANGLE, stroke="currentcolor"), "type: panel, id: other, height: 3")
    geometry = screen.ui.scene.store.geometry
    made = geometry.version
    screen.ui["it"].set(translate=(3, 3), left=2, color="red", opacity=0.9, background="blue")
    screen.ui["other"].background = "green"
    assert screen.frame()[15, 9, 0] > 100 and geometry.version == made
    screen.frame()
    assert screen.ui.stats.uploaded_bytes == 0


def test_replaced_geometry_is_freed_and_the_rest_stays_right(screen, monkeypatch):
    monkeypatch.setattr(geometry_upkeep, "SPARE_SLOTS", 40)
    first = screen.show(path(id="line", d="M 0 39 H 1", stroke="red"), path(d=TRIANGLE))
    for step in range(100):
        screen.ui["line"].d = f"M 0 39 H {step % 2} H 1"
        screen.ui["it"].box_shadow = f"0 0 {step} transparent"
        screen.ui.update(0)
    assert (screen.frame() == first).all() and screen.ui.scene.store.geometry.top < 80
    assert screen.ui.stats.draw_calls == 1


@pytest.mark.parametrize(
    ("huge", "limit"),
    [
        ({"d": "M 0 0 H 9000000", "stroke_dasharray": 0.01}, "1,200,000 lines"),
        ({"d": "M 0 0" + " l 999 999 l -999 -999" * 9000, "stroke_width": 500}, "too dense"),
    ],
)
def test_a_huge_path_is_refused_and_the_others_are_drawn(screen, huge, limit):
    picture = screen.show(path(**huge, stroke="red"), path(d=TRIANGLE, id="small", fill="blue"))
    assert [limit in error.message for error in screen.ui.errors] == [True]
    assert picture[10, 10].tolist() == BLUE and not picture[..., 0].any()
    screen.ui["it"].set(d="M 0 2 H 9", stroke_dasharray="none", stroke_width=2)
    assert screen.frame()[1, 3].tolist() == RED and screen.ui.errors == []


@pytest.mark.parametrize(
    ("huge", "limit"),
    [
        ({"d": "M 0 0 H 9000000", "stroke_dasharray": 0.01}, "8 paths are over a limit"),
        ({"points": "${many}", "stroke": "none"}, "5,000,000 points"),
    ],
)
def test_many_huge_paths_are_limited_in_total(screen, huge, limit):
    rows = path(**{"for": "i in range(40)", "stroke": "red", **huge})
    screen.show(rows, state={"many": np.zeros((900_000, 2))})
    assert any(limit in error.message for error in screen.ui.errors)


def test_a_fading_line_needs_no_layer_but_one_over_a_fill_does(screen):
    screen.show(path(d="M 0 9 H 200 V 30", stroke="red", stroke_width=4, opacity=0.5))
    assert screen.ui.stats.draw_calls == 1
    screen.ui["it"].fill = "red"
    assert screen.frame()[9, 30].tolist() == pytest.approx([128, 0, 0], abs=1)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("d: M 0 0 L 1", "L takes 2"),
        ("points: [1, 2, 3]", r"shape \(n, 2\)"),
        ("view_box: 0 0 0 4", "more than 0"),
        ("stroke_dasharray: 4 -1", "too small"),
        ("stroke_linecap: flat", "butt, round, square"),
    ],
)
def test_a_mistake_in_a_file_has_its_line(screen, mistake, cause):
    with pytest.raises(grove_ui.LayoutError, match=f"(?s)screen.yaml:3.*{cause}"):
        screen.load(f"root:\n  type: path\n  {mistake}")


def test_an_authors_own_path_canvas_and_fill_keep_their_meaning(screen):
    screen.load("""
        components:
          path: {props: {d: 0}, root: {type: text, text: "${d} steps"}}
          canvas:
            props: {fill: 0.0, stroke: ""}
            root: {type: panel, width: "${fill * 40}", height: 9, background: "${stroke}"}
        root:
          type: panel
          children: [{type: canvas, id: bar, fill: 0.5, stroke: red}, {type: path, id: way, d: 3}]
    """)
    assert extent(screen.frame()[:4]) == (0, 0, 20, 4)
    assert (screen.ui["way"].text, screen.ui["bar"].fill) == ("3 steps", 0.5)
