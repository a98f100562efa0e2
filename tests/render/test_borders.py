"""Borders whose sides differ, their styles, and elliptical corners."""

import numpy as np
import pytest

RED, LIME, BLUE, WHITE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255] * 3, [0, 0, 0]
BOX = "type: panel, id: box, width: 40, height: 40"


def sides(picture):
    return [picture[y, x].tolist() for x, y in ((20, 1), (38, 20), (20, 38), (1, 20))]


def edges(row):
    return np.flatnonzero(np.diff(np.pad(row[:, 0] > 127, 1))).tolist()


def test_sides_meet_on_the_diagonal_with_no_seam(screen):
    picture = screen.show(f"{BOX}, border_width: [4, 4, 4, 12], border_color: red lime white blue")
    assert sides(picture) == [RED, LIME, WHITE, BLUE]
    assert (picture[1, 8].tolist(), picture[2, 3].tolist()) == (RED, BLUE)
    assert abs(picture[:4, :12].sum(axis=2) - 255).max() <= 1


def test_a_side_follows_the_common_colour_until_it_has_its_own(screen):
    picture = screen.show(f"{BOX}, color: red, border: 4, border_left_color: blue")
    box = screen.ui["box"]
    assert sides(picture) == [RED, RED, RED, BLUE]
    assert (box.border_top_color, box.border_left_color) == ("#ff0000", "#0000ff")
    box.color = "lime"
    assert sides(screen.frame()) == [LIME, LIME, LIME, BLUE]
    box.border_color = "white"
    assert sides(screen.frame()) == [WHITE] * 4
    assert box.border_color == "white"


def test_a_side_fades_from_and_to_the_common_colour(screen):
    screen.show(f"{BOX}, border: 4 red, transition: border_color 1s linear")
    for color in ("blue", None):
        screen.frame(2)
        screen.ui["box"].border_top_color = color
        screen.frame()
        top, *others = sides(screen.frame(0.5))
        assert (top, others) == (pytest.approx([128, 0, 128], abs=1), [RED] * 3)


@pytest.mark.parametrize(
    ("style", "along", "across"),
    [
        ("solid", [0, 40], [0, 4, 36, 40]),
        ("dashed", [0, 6, 10, 18, 22, 30, 34, 40], []),
        ("double", [0, 1, 39, 40], [0, 1, 3, 4, 36, 37, 39, 40]),
        ("none", [], []),
    ],
)
def test_styles(screen, style, along, across):
    picture = screen.show(f"{BOX}, border: 4 {style} red")
    assert (edges(picture[1]), edges(picture[:, 20])) == (along, across)


def test_dots_are_round_and_go_all_the_way_round_a_circle(screen):
    picture = screen.show(f"{BOX}, border: 4 dotted red, border_radius: 50%")
    assert picture[..., 0].sum() / 255 == pytest.approx(16 * np.pi * 2**2, rel=0.1)


def test_relief_lights_two_sides_and_shades_two(screen):
    inset, outset = (
        sides(screen.show(f"{BOX}, border: 6 {s} rgb(170 0 0)")) for s in ("inset", "outset")
    )
    assert inset[1:3] == outset[::3] == [[254, 0, 0]] * 2
    assert inset[::3] == outset[1:3] == [[86, 0, 0]] * 2
    assert sides(screen.show(f"{BOX}, border: 6 groove rgb(170 0 0)")) == inset


def test_a_side_with_no_line_takes_no_room(screen):
    screen.show(f"{BOX}, border: 4 red, border_left_style: none, children: [{{type: panel}}]")
    box = screen.ui["box"]
    assert box.children[0].rect[:3] == (0, 4, 36)
    box.border_style = "solid"
    assert box.children[0].rect[:3] == (4, 4, 32)


OVAL = "type: panel, id: box, position: absolute, left: 10, top: 10, width: 80, height: 40"


def assert_oval(lit, across, down):
    """That the pixels that are lit make an ellipse with these radii, in the middle."""
    y, x = np.mgrid[:60, :100] + 0.5
    reach = np.hypot((x - 50) / across, (y - 30) / down)
    assert lit[reach < 0.96].all() and not lit[reach > 1.04].any()


@pytest.mark.parametrize(
    ("style", "across", "down"),
    [
        ("background: red", 40, 20),
        ("border: 6 blue, background: red", 34, 14),
        ("border_width: [2, 12], border_color: blue, background: red", 28, 18),
        ("overflow: hidden, children: [{type: panel, flex: 1, background: red}]", 40, 20),
        ("box_shadow: 0 0 0 5 red, background: red", 45, 25),
        ("outline: 4 red, background: red", 44, 24),
    ],
)
@pytest.mark.parametrize("radius", ["50% / 50%", "400 / 200", "calc(50% + 8px) / calc(25% + 14px)"])
def test_a_slash_makes_an_ellipse_of_all_that_is_rounded(screen, radius, style, across, down):
    picture = screen.show(f"{OVAL}, border_radius: {radius}, {style}", size=(100, 60))
    assert_oval(picture[..., 0] > 127, across, down)


def test_only_the_ellipse_takes_the_pointer(screen):
    screen.show(f"{OVAL}, border_radius: 50% / 50%, background: red", size=(100, 60))
    tester, box = screen.ui.input.tester, screen.ui.tree.ids["box"]
    hits = [[tester.find([box], x + 0.5, y + 0.5).element for x in range(100)] for y in range(60)]
    assert_oval(np.array(hits) == box, 40, 20)


def test_a_square_corner_animates_to_an_ellipse(screen):
    screen.show(f"{OVAL}, background: red", size=(100, 60))
    screen.ui["box"].animate(border_radius="100% / 40", duration=1, easing="linear")
    assert_oval(screen.frame(0.5)[..., 0] > 127, 40, 20)
