"""Lines and shapes by call: from `Renderer2D`, in a `canvas`, and in a control's `paint`."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui import Camera2D, Renderer2D
from grove_ui.authoring import Control
from grove_ui.core.registry import TYPES
from grove_ui.scene.sketch import Sketch
from grove_ui.scene.store import Store
from grove_ui.scene.tessellation import tessellate

RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
SQUARE = np.array([(0, 0), (8, 0), (8, 8), (0, 8)])


@pytest.fixture
def drawn(screen):
    renderer = Renderer2D((40, 40))

    def drawn(draw):
        screen.begin(40, 40)
        renderer.begin_frame()
        draw(renderer)
        renderer.end_frame()
        return screen.pixels()

    drawn.renderer = renderer
    yield drawn
    renderer.close()


def area(picture):
    return picture[..., 0].sum() / 255


@pytest.mark.parametrize(
    ("call", "arguments", "options", "expected"),
    [
        ("line", ((5, 5), (23, 29), "red", 3), {}, 90),
        ("line", ((5, 5), (35, 5), "red", 2), {"stroke_dasharray": [4, 6]}, 24),
        ("line", ((9, 9), (29, 9), "red", 4), {"stroke_linecap": "square"}, 96),
        ("lines", ([(5, 5), (30, 5), (30, 30)], "red", 4), {}, 196 + math.pi),
        ("lines", (SQUARE * 3 + 5, "red", 2), {"closed": True, "stroke_linejoin": "miter"}, 192),
        ("circle", ((20.3, 20), 15, "red"), {}, math.pi * 225),
        ("circle", ((20, 20), 15, "red"), {"width": 3}, math.pi * (225 - 144)),
        ("polygon", ([(2, 2), (38, 2), (20, 11), (20, 38)], "red"), {}, 405),
        ("path", ("M2 2h30v30h-30z m5 5h9v9h-9z", "red"), {"fill_rule": "evenodd"}, 819),
        ("path", ("M 5 5 H 35",), {"stroke": "red", "stroke_width": 3}, 90),
    ],
)  # fmt: skip
def test_each_call_covers_its_area_in_a_renderer_and_in_a_control(
    screen, drawn, call, arguments, options, expected
):
    picture = drawn(lambda renderer: getattr(renderer, f"draw_{call}")(*arguments, **options))
    assert area(picture) == pytest.approx(expected, rel=0.015)

    @grove_ui.register_widget("sketcher")
    class Sketcher(Control):
        def paint(self, graphics):
            getattr(graphics, call)(*arguments, **options)

    try:
        assert (screen.show("type: sketcher") == picture).all()
    finally:
        del TYPES.registered["sketcher"]


def test_many_at_once_are_as_one_by_one(drawn):
    random = np.random.default_rng(3)
    points, sizes = random.uniform(0, 40, (6, 4, 2)), random.uniform(1, 5, 6)
    colors = random.integers(60, 256, (6, 4))

    def draw(renderer, which):
        own, color, size = points[which], colors[which], sizes[which]
        renderer.draw_polygon(own, color, z=1)
        renderer.draw_lines(own, color, size, bezier=True, z=2)
        renderer.draw_line(own[..., 0, :], own[..., 1, :], color, size, z=3)
        renderer.draw_circle(own[..., 2, :], size, color, z=4)

    picture = drawn(lambda renderer: draw(renderer, slice(None)))
    assert drawn.renderer.stats.draw_calls == 1
    assert (picture == drawn(lambda renderer: [draw(renderer, n) for n in range(6)])).all()
    assert not drawn(lambda renderer: draw(renderer, slice(0))).any()


def test_shapes_and_sprites_are_in_one_order(drawn):
    def draw(renderer):
        renderer.draw_circle((30, 20), 4, "blue", z=1)
        renderer.draw_polygon(SQUARE * 5, "red")
        renderer.draw_rect((10, 0, 30, 40), "lime")
        renderer.draw_line((20, 0), (20, 40), "black", 4)

    assert drawn(draw)[20, [5, 15, 20, 30]].tolist() == [RED, GREEN, BLACK, BLUE]


def test_the_camera_applies_and_panning_tessellates_nothing_again(drawn):
    def draw(renderer):
        renderer.draw_circle((100, 100), 2, "red")
        renderer.draw_lines(np.linspace((90, 90), (91, 91), 500), "blue")

    drawn.renderer.camera = camera = Camera2D((100, 100), zoom=4)
    assert area(drawn(draw)) == pytest.approx(math.pi * 64, rel=0.01)
    camera.position = 102, 100
    assert drawn(draw)[20, [3, 5, 19, 21], 0].tolist() == pytest.approx([0, 255, 255, 0], abs=6)
    assert drawn.renderer.stats.uploaded_bytes < 2000


def test_add_brightens_what_is_under_it(drawn):
    def draw(renderer):
        renderer.draw_rect((0, 0, 40, 40), "#004000")
        texture = renderer.load_texture(np.full((8, 8, 3), 100, np.uint8))
        renderer.draw_rect((0, 0, 8, 8), "#ff000080", blend="add")
        renderer.draw_sprites(texture, [(10, 0), (10, 0)], blend="add")
        renderer.draw_circle((24, 4), 4, "blue", blend="add")
        renderer.draw_text("H", (0, 10), "red", size=24, blend="add")

    picture = drawn(draw)
    assert picture[4, [4, 14, 24]].tolist() == [[128, 64, 0], [200, 255, 200], [0, 64, 255]]
    assert picture[10:, :, 0].max() == 255 and picture[10:, :, 1].min() == 64


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda r: r.draw_line((0, 0), (math.nan, 1), "red"), "finite"),
        (lambda r: r.draw_line(np.zeros((3, 2)), np.zeros((4, 2)), "red"), "3 starts, but 4 ends"),
        (lambda r: r.draw_lines([1, 2, 3], "red"), r"shape \(n, 2\)"),
        (lambda r: r.draw_lines(SQUARE[:3], "red", bezier=True), "three for each"),
        (lambda r: r.draw_circle((0, 0), -1, "red"), "from 0"),
        (lambda r: r.draw_circle(SQUARE, [1, 2], "red"), "one for each"),
        (lambda r: r.draw_polygon(SQUARE, "red", fillrule="x"), "fill_rule"),
        (lambda r: r.draw_path("0 0"), "starts with a move"),
        (lambda r: r.draw_rect((0, 0, 1, 1), "red", blend="screen"), "'normal' or 'add'"),
    ],
)
def test_a_bad_call_is_refused_and_spoils_nothing(drawn, mistake, cause):
    def draw(renderer):
        with pytest.raises(ValueError, match=cause):
            mistake(renderer)
        renderer.draw_polygon(SQUARE, "red")

    assert area(drawn(draw)) == 64


@pytest.mark.parametrize("scale", [1, 2])
def test_a_canvas_draws_in_its_own_coordinates_and_is_clipped(screen, scale):
    screen.show(
        "type: canvas, id: it, margin: 10, width: 20, height: 16, on_draw: map", scale=scale
    )
    sizes = []

    @screen.ui.on("map")
    def draw(event):
        sizes.append((event.width, event.height))
        event.renderer.draw_polygon(SQUARE * 9 + (4, 6), "red")

    picture = screen.frame()
    assert area(picture) == 16 * 10 * scale**2 and picture[16 * scale, 14 * scale].tolist() == RED
    screen.frame()
    assert sizes == [(20, 16)] * 2 and screen.ui.errors == []


def test_a_still_canvas_waits_for_redraw_and_a_failing_one_is_reported(screen):
    screen.show("type: canvas, id: it, height: 9, live: false")
    colors = ["blue", "red", "no colour"]
    screen.ui["it"].on("draw", lambda event: event.renderer.draw_circle((4, 4), 4, colors.pop(0)))
    assert not screen.frame().any()
    for color in (BLUE, RED):
        screen.ui["it"].redraw()
        assert screen.frame()[4, 4].tolist() == screen.frame()[4, 4].tolist() == color
    screen.ui["it"].redraw()
    screen.frame()
    assert "no colour" in screen.ui.errors[0].message


def test_a_controls_shapes_take_tokens_and_keep_their_place_among_boxes(screen):
    @grove_ui.register_widget("sketcher")
    class Sketcher(Control):
        def paint(self, graphics):
            graphics.polygon(SQUARE * 5)
            graphics.box(10, 0, 30, 40, background="lime")
            graphics.lines([(20, 0), (20, 9), (20, math.nan), (20, 30), (20, 40)], "$accent", 4)

    try:
        picture = screen.show("type: sketcher, color: blue")
    finally:
        del TYPES.registered["sketcher"]
    assert picture[4, [5, 15, 20]].tolist() == [BLUE, GREEN, [0x4A, 0x66, 0xE8]]
    assert picture[20, 20].tolist() == GREEN


COORDINATES = st.sampled_from([0, 0, 1e-30, 5, 5.0001, 39, -1e7, 1e7, math.nan])


@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.lists(st.tuples(COORDINATES, COORDINATES), max_size=7), max_size=3),
    st.sampled_from([0, 1e-9, 3, 1e7]),
    st.sampled_from(["none", "0", "0 4", "1e7 1e-9", "3 0"]),
    st.sampled_from(["butt", "round", "square"]),
    st.booleans(),
)
def test_degenerate_shapes_come_to_finite_geometry_or_a_limit(shapes, width, dashes, cap, closed):
    sketch, store = Sketch(allows_gaps=True), Store()
    style = {"stroke_dasharray": dashes, "stroke_linecap": cap, "stroke_linejoin": "miter"}
    for points in shapes:
        sketch.lines(points, 1, width, style, closed, bezier=len(points) % 3 == 1)
        sketch.polygon(points * 20, 1, {})
    try:
        quads, ends = tessellate(store, sketch.figures)
    except ValueError as error:
        assert "over the limit" in str(error)
    else:
        assert ends.max(initial=0) == len(quads) and np.isfinite(store.geometry.slots).all()


def test_any_number_of_single_calls_are_drawn(drawn):
    def draw(renderer):
        for n in range(1600):
            renderer.draw_rect((n % 40, n // 40, 1, 1), "red")

    assert area(drawn(draw)) == 1600


def test_text_is_drawn_in_an_installed_family_or_refused_by_name(drawn):
    def text(font):
        return drawn(lambda renderer: renderer.draw_text("Wi", (2, 2), size=24, font=font))

    assert area(named := text("DejaVu Sans")) > 50 and (named != text(None)).any()
    with pytest.raises(ValueError, match="neither a font's file nor an installed"):
        text("No Such Family")
