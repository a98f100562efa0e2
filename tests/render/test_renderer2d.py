"""Rectangles, sprites, text and the camera."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui import Camera2D, Renderer2D

BLACK, RED, GREEN, BLUE = [0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]
WHITE = [255, 255, 255]


@pytest.fixture
def renderer(screen):
    screen.begin(40, 40)
    made = Renderer2D((40, 40))
    made.begin_frame()
    yield made
    made.close()


@pytest.fixture
def finish(screen, renderer):
    def finish():
        screen.begin(40, 40)
        renderer.end_frame()
        renderer.begin_frame()
        return screen.pixels()

    return finish


@pytest.fixture
def square(renderer):
    return renderer.load_texture(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8), pixelated=True)


def extent(picture):
    rows, columns = np.nonzero(picture.any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("color", ["red", "#f00", (255, 0, 0), [1.0, 0.0, 0.0, 1.0]])
def test_a_rectangle_is_placed_from_the_top_left(renderer, finish, color):
    renderer.draw_rect((3, 5, 10, 4), color)
    picture = finish()
    assert extent(picture) == (3, 5, 13, 9)
    assert picture[6, 6].tolist() == RED


def test_rectangles_can_be_round_and_turned(renderer, finish):
    renderer.draw_rect((0, 0, 40, 40), "white", radius=20)
    assert finish()[..., 0].sum() / 255 == pytest.approx(math.pi * 400, rel=0.005)
    renderer.draw_rect((10, 18, 20, 4), "white", rotation=90)
    assert extent(finish()) == (18, 10, 22, 30)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [[RED, GREEN], [BLUE, WHITE]]),
        ({"flip": "x"}, [[GREEN, RED], [WHITE, BLUE]]),
        ({"flip": "y"}, [[BLUE, WHITE], [RED, GREEN]]),
        ({"rotation": 90}, [[BLUE, RED], [WHITE, GREEN]]),
        ({"tint": "lime"}, [[BLACK, GREEN], [BLACK, GREEN]]),
        ({"region": (1, 0, 1, 2)}, [[GREEN, GREEN], [WHITE, WHITE]]),
    ],
)
def test_sprite_options(renderer, finish, square, options, expected):
    renderer.draw_sprite(square, (0, 0), (40, 40), **options)
    assert finish()[10::20, 10::20].tolist() == expected


def test_order_is_by_z_then_by_call_whatever_the_texture(renderer, finish, square):
    large = renderer.load_texture(np.full((1, 600, 3), BLUE, np.uint8))
    renderer.draw_rect((0, 0, 1, 1), "lime", z=2)
    renderer.draw_sprite(large, (0, 0))
    renderer.draw_sprites(square.split(2, 2)[0], [(0, 0), (1, 0), (2, 0)], z=[1, -1, 0])
    renderer.draw_rect((0, 0, 2, 1), "white", z=-0.5)
    assert finish()[0, :4].tolist() == [GREEN, BLUE, RED, BLUE]
    assert renderer.stats.draw_calls == 1


def test_arrays_draw_what_single_calls_do(renderer, finish, square):
    random, parts = np.random.default_rng(2), square.split(2, 2)
    positions, sizes = random.uniform(0, 30, (30, 2)), random.uniform(-9, 9, (30, 2))
    indices, angles = random.integers(0, 4, 30), random.uniform(0, 360, 30)
    tints, depths = random.integers(2, 256, (30, 4), np.uint8), random.integers(0, 3, 30)
    renderer.draw_sprites(
        parts, positions, sizes, indices=indices, tints=tints, rotations=angles, z=depths
    )
    together = finish()
    for n in range(30):
        options = {"tint": tints[n], "rotation": angles[n], "z": depths[n]}
        renderer.draw_sprite(parts[indices[n]], positions[n], sizes[n], **options)
    assert together.any()
    assert (finish() == together).all()


STEP = st.tuples(st.integers(0, 5), st.integers(0, 1), st.integers(0, 1))


@given(st.lists(st.tuples(st.lists(STEP, max_size=4), st.booleans()), max_size=5))
def test_a_frame_does_not_depend_on_those_before(screen, square, frames):
    parts, indices = square.split(2, 2), np.zeros(3, int)

    def draw(renderer, steps, finish=True):
        screen.begin(40, 40)
        renderer.begin_frame()
        for row, (kind, index, z) in enumerate(steps):
            indices[:], points = index, [(x, 4 * row) for x in (0, 4, 8)]
            if kind == 0:
                renderer.draw_rect((0, 4 * row, 2 + index, 2), "red", z=z)
            elif kind == 1:
                with pytest.raises(ValueError, match="sizes"):
                    renderer.draw_sprites(parts[3], points * 3, [1, 2, 3])
            else:
                renderer.draw_sprites(parts, points, 3 if kind == 2 else None, indices=indices, z=z)
        if finish:
            renderer.end_frame()
        return screen.pixels()

    used = Renderer2D((40, 40))
    for steps, finish in frames:
        draw(used, steps, finish)
    for steps, _ in frames[-1:]:
        assert (draw(used, steps) == draw(Renderer2D((40, 40)), steps)).all()
    used.close()


def test_100_000_sprites_over_64_images_are_one_draw_call(renderer, finish):
    textures = [renderer.load_texture(np.full((1, 1), n, np.uint8)) for n in range(64)]
    numbers = np.arange(100_000)
    positions = np.stack([numbers % 40, numbers // 40 - 2460], axis=1)
    renderer.draw_sprites(textures, positions, indices=numbers % 64)
    assert (finish()[..., 0].ravel() == numbers[-1600:] % 64).all()
    assert renderer.stats[:2] == (1, 100_000)


def test_a_camera_centres_its_position_and_can_change_within_a_frame(renderer, finish):
    renderer.camera = camera = Camera2D((100, 50), zoom=2)
    renderer.draw_rect((100, 50, 3, 2), "red")
    renderer.camera = None
    renderer.draw_rect((0, 0, 1, 1), "blue")
    picture = finish()
    assert extent(picture[..., :1]) == (20, 20, 26, 24)
    assert extent(picture[..., 2:]) == (0, 0, 1, 1)
    assert camera.world_to_screen((103, 52)) == (26, 24)
    assert camera.screen_to_world(np.array([[26, 24], [0, 0]])).tolist() == [[103, 52], [90, 40]]


def test_text_is_coloured_aligned_and_sharp_under_a_zoom(renderer, finish):
    renderer.draw_text("Hi", (20, 4), color="red", size=20)
    left = finish()
    assert left[..., 0].max() == 255
    assert not left[..., 1:].any()
    renderer.draw_text("Hi", (20, 4), size=20, align="right")
    assert extent(finish())[2] <= 20 <= extent(left)[0]
    renderer.camera = Camera2D((0, 8), zoom=2)
    renderer.draw_text("Hi", (0, 0), color="red", size=10)
    assert (finish() == left).all()


def test_without_a_size_a_frame_fills_the_viewport(screen):
    screen.begin(30, 20)
    renderer = Renderer2D(scale=2)
    renderer.begin_frame()
    renderer.draw_rect((10, 5, 5, 5), "red")
    renderer.end_frame()
    renderer.close()
    assert renderer.size == (15, 10)
    assert extent(screen.pixels()) == (20, 10, 30, 20)


def test_textures_come_from_files_update_and_outlive_eviction(screen, renderer, finish):
    screen.save("a.png", [[RED]])
    texture = renderer.load_texture(screen.folder / "a.png")
    renderer.draw_sprite(texture, (0, 0))
    renderer._store.collect(force=True)
    assert finish()[0, 0].tolist() == RED
    renderer.end_frame()
    renderer._store.collect(force=True)
    renderer.begin_frame()
    for color in (GREEN, BLUE):
        texture.update(np.array([[color]], np.uint8))
        renderer.draw_sprite(texture, (0, 0))
        assert finish()[0, 0].tolist() == color


def test_mistakes_are_refused_and_leave_the_frame_whole(renderer, finish, square):
    for mistake, advice in [
        (lambda: renderer.draw_rect((0, math.nan, 1, 1), "red"), "finite"),
        (lambda: renderer.draw_rect((0, 0, 1, 1), "rde"), "did you mean 'red'"),
        (lambda: renderer.draw_sprites(square, [(math.inf, 0)]), "finite"),
        (lambda: renderer.draw_sprites(square, [1, 2, 3]), r"\(n, 2\)"),
        (lambda: renderer.draw_sprites([square], [(0, 0)], indices=[1]), "past the 1"),
        (lambda: renderer.draw_sprite(square, (0, 0), region=(1, 1, 2, 2)), "not inside"),
        (lambda: renderer.draw_text("a", (0, 0), size=1e9), "size"),
        (lambda: renderer.load_texture("missing.png"), "cannot find"),
        (lambda: Camera2D(zoom=0), "zoom"),
    ]:
        with pytest.raises(ValueError, match=advice):
            mistake()
    assert not finish().any()
    renderer.end_frame()
    with pytest.raises(RuntimeError, match="begin_frame"):
        renderer.draw_rect((0, 0, 1, 1), "red")
