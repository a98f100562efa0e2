"""Backgrounds, borders, shadows, clips and transforms, pixel by pixel."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
BOX = "type: panel, position: absolute, left: 10, top: 10, width: 20, height: 20"
FULL = "type: panel, width: 40, height: 40, flex_shrink: 0"


def near(color, by=3):
    return pytest.approx(color, abs=by)


def test_a_box_covers_exactly_its_pixels(screen):
    expected = np.zeros((40, 40, 3))
    expected[10:30, 10:30] = RED
    assert (screen.show(f"{BOX}, background: red") == expected).all()


def test_alpha_and_opacity_multiply_down_the_tree(screen):
    picture = screen.show(f"{BOX}, opacity: 0.5, children: [{{{BOX}, background: '#ffffff80'}}]")
    assert picture[25, 25] == near((64, 64, 64), 1)


def test_z_index_orders_siblings_and_ties_keep_their_order(screen):
    red, blue = f"{BOX}, background: red", f"{BOX}, background: blue"
    assert tuple(screen.show(red, blue)[20, 20]) == BLUE
    assert tuple(screen.show(f"{red}, z_index: 1", blue)[20, 20]) == RED


@given(st.floats(0.5, 3), st.integers(2, 9), st.floats(0, 1))
def test_neighbours_neither_part_nor_overlap_at_any_scale(screen, scale, count, offset):
    cell = "{type: panel, flex: 1, children: [{type: panel, flex: 1, background: '#ffffff80'}]}"
    row = f"type: panel, flex_direction: row, height: 8, margin: [0, {-offset:f}], min_width: 42"
    picture = screen.show(f"{row}, children: [{', '.join([cell] * count)}]", scale=scale)
    assert (picture[1] == 128).all()


def test_rounded_corners_are_antialiased_to_the_right_area(screen):
    picture = screen.show(f"{FULL}, background: white, border_radius: 50%")[..., 0]
    assert picture.sum() / 255 == pytest.approx(math.pi * 400, rel=0.003)
    assert ((picture > 20) & (picture < 235)).sum() > 60


def test_each_corner_has_its_own_radius(screen):
    picture = screen.show(f"{FULL}, background: white, border_radius: [20, 0, 6, 0]")[..., 0]
    assert [picture[at] for at in ((3, 3), (0, 39), (39, 39), (36, 36), (39, 0))] == [
        0, 255, 0, 255, 255,
    ]  # fmt: skip


def test_each_side_has_its_own_border_width(screen):
    picture = screen.show(
        f"{FULL}, background: blue, border_color: red, border_width: [1, 2, 3, 4]"
    )
    expected = np.full((40, 40, 3), RED)
    expected[1:-3, 4:-2] = BLUE
    assert (picture == expected).all()


def test_sides_with_no_border_leave_no_fringe_on_their_corners(screen):
    picture = screen.show(f"{BOX}, border_color: red, border_width: [0, 0, 2, 0], border_radius: 6")
    assert picture[28:].any()
    assert not picture[:20].any()


@pytest.mark.parametrize("scale", [0.75, 1.25, 1.5, 2.5])
def test_a_border_is_even_and_its_child_meets_it(screen, scale):
    child = "{type: panel, flex: 1, background: blue}"
    picture = screen.show(
        f"{BOX}, background: lime, border_color: red, border_width: 1, children: [{child}]",
        scale=scale,
    )
    middle = picture[len(picture) // 2]
    assert (middle == RED).all(axis=1).sum() == 2 * max(1, int(scale))
    assert not picture[..., 1].any()


def test_an_outline_lies_outside_the_box(screen):
    row = screen.show(f"{BOX}, outline_width: 2, outline_offset: 3, outline_color: red")[20, :, 0]
    assert np.flatnonzero(row).tolist() == [5, 6, 33, 34]


def test_linear_gradients_follow_their_angle_and_stops(screen):
    picture = screen.show(f"{FULL}, background: 'linear-gradient(to right, red, blue)'")
    assert picture[5, :, 2] == near((np.arange(40) + 0.5) / 40 * 255, 1.5)
    picture = screen.show(f"{FULL}, background: 'linear-gradient(red 25%, blue 25%)'")
    assert (picture[:10] == RED).all()
    assert (picture[10:] == BLUE).all()


def test_a_gradient_to_a_corner_is_halfway_at_the_other_two(screen):
    style = "background: 'linear-gradient(to bottom right, black, white)'"
    picture = screen.show(f"type: panel, height: 20, {style}", size=(80, 20))[..., 0]
    assert (picture[0, -1], picture[-1, 0]) == near((128, 128), 4)


def test_a_fade_to_transparent_does_not_turn_grey(screen):
    style = "background: 'linear-gradient(white, transparent)', background_color: white"
    assert screen.show(f"{FULL}, {style}").min() >= 254


def test_a_radial_gradient_reaches_its_extent(screen):
    style = "background: 'radial-gradient(circle closest-side at 25% 50%, white, black)'"
    picture = screen.show(f"{FULL}, {style}")[..., 0]
    y, x = np.mgrid[:40, :40] + 0.5
    assert picture == near(255 * np.clip(1 - np.hypot(x - 10, y - 20) / 10, 0, 1))


def test_a_shadow_is_a_gaussian_and_stays_outside_its_box(screen):
    box = "type: panel, position: absolute, left: 20, top: -100, width: 200, height: 240"
    row = screen.show(f"{box}, box_shadow: '-4px 0 8px white'")[20, :, 0]
    expected = [127.5 * (1 + math.erf((x + 0.5 - 16) / 4 / math.sqrt(2))) for x in range(20)]
    assert row[:20] == near(expected)
    assert not row[20:].any()


def test_a_sharp_shadow_spreads_and_the_first_is_on_top(screen):
    row = screen.show(f"{BOX}, box_shadow: '0 0 0 2px red, 0 0 0 5px blue'")[20]
    assert row[4:11] == near(np.array([BLACK, BLUE, BLUE, BLUE, RED, RED, BLACK]), 8)


def test_an_inset_shadow_stays_inside(screen):
    row = screen.show(f"{BOX}, background: blue, box_shadow: 'inset 4px 0 0 red'")[20]
    assert row[[9, 10, 12, 15, 29]] == near(np.array([BLACK, RED, RED, BLUE, BLUE]))


def test_nested_clips_intersect(screen):
    huge = "type: panel, position: absolute, left: -50, top: -50, width: 200, height: 200"
    inner = f"{BOX}, overflow: hidden, children: [{{{huge}, background: red}}]"
    expected = np.zeros((40, 40, 3))
    expected[20:30, 20:30] = RED
    assert (screen.show(f"{BOX}, overflow: hidden, children: [{{{inner}}}]") == expected).all()


@pytest.mark.parametrize("radius", [0, 4])
def test_clips_that_do_not_meet_draw_nothing(screen, radius):
    back = "type: panel, position: absolute, left: -25, width: 60, height: 20, background: red"
    clip = f"overflow: hidden, border_radius: {radius}"
    inner = f"type: panel, left: 25, width: 5, height: 20, {clip}, children: [{{{back}}}]"
    assert not screen.show(f"{BOX}, {clip}, children: [{{{inner}}}]").any()


def test_a_clip_stops_at_the_border(screen):
    child = "{type: panel, margin: -20, height: 80, flex_shrink: 0, background: blue}"
    row = screen.show(f"{BOX}, overflow: hidden, border: 2px red, children: [{child}]")[20]
    assert row[9:13].tolist() == [list(color) for color in (BLACK, RED, RED, BLUE)]


def test_each_rounded_clip_keeps_its_own_rectangle_and_radii(screen):
    inner = (
        "type: panel, width: 26, height: 26, overflow: hidden, border_radius: [0, 0, 8, 0], "
        f"children: [{{{FULL}, background: white}}]"
    )
    picture = screen.show(f"{FULL}, overflow: hidden, border_radius: 14, children: [{{{inner}}}]")
    assert [picture[at][0] for at in ((1, 1), (0, 25), (25, 0), (25, 25), (22, 22))] == [
        0, 255, 255, 0, 255,
    ]  # fmt: skip


@pytest.mark.parametrize("scale", ["3", "[-3, 4]"])
def test_a_clip_holds_what_is_scaled_inside_it(screen, scale):
    child = f"{{type: panel, flex: 1, scale: {scale}, background: red}}"
    clipped = screen.show(f"{BOX}, overflow: hidden, children: [{child}]")
    assert (clipped == screen.show(f"{BOX}, background: red")).all()


def test_a_turned_clip_turns_with_its_widget(screen):
    child = "{type: panel, margin: -30, height: 90, flex_shrink: 0, rotate: 20, background: white}"
    clipped = screen.show(f"{BOX}, overflow: hidden, rotate: 45, children: [{child}]")[..., 0]
    assert clipped == near(screen.show(f"{BOX}, rotate: 45, background: white")[..., 0])
    assert clipped.sum() / 255 == pytest.approx(400, rel=0.01)
    assert (clipped[11, 11], clipped[20, 8]) == (0, 255)


def test_transforms_act_about_the_centre_and_carry_children(screen):
    child = "{type: panel, width: 4, height: 2, background: white}"

    def extent(style):
        rows, columns = np.nonzero(screen.show(f"{BOX}, {style}, children: [{child}]")[..., 0] > 9)
        return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1

    assert extent("translate: [3, -2]") == (13, 8, 17, 10)
    assert extent("translate: [-50%, 50%]") == (0, 20, 4, 22)
    assert extent("scale: 2") == (0, 0, 8, 4)
    assert extent("scale: [-1, 1]") == (26, 10, 30, 12)
    assert extent("rotate: 90") == (28, 10, 30, 14)
    assert not screen.show(f"{BOX}, scale: 0, background: red").any()
