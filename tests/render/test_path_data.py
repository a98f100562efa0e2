"""SVG path data, and what a path covers. An SVG renderer is the judge."""

import io

import numpy as np
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from grove_ui.scene.filling import contains, coverage
from grove_ui.style.path_data import blend_paths, parse_path, polyline


def judged(d, rule):
    shape = f'<path d="{d}" fill-rule="{rule}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{shape}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))[..., 3].astype(int)


@st.composite
def path_texts(draw):
    text = "M 30 30"
    for letter in draw(st.lists(st.sampled_from("MLHVCSQTAZmlhvcsqtaz"), min_size=2, max_size=6)):
        number = st.integers(-25, 25) if letter.islower() else st.integers(2, 62)
        count = {"h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "z": 0}.get(letter.lower(), 2)
        numbers = [draw(number) for _ in range(count)]
        if letter in "Aa":
            ranges = (0, 40), (1, 40), (-90, 90), (0, 1), (0, 1)
            numbers = [*(draw(st.integers(*each)) for each in ranges), *numbers]
        text += f" {letter} {' '.join(map(str, numbers))}"
    return text


@given(path_texts(), st.sampled_from(["nonzero", "evenodd"]))
def test_every_command_means_what_it_does_in_svg(d, rule):
    path, expected = parse_path(d), judged(d, rule)
    found = coverage(path, (64, 64), rule=rule)
    assert (abs(found - expected) > 128).sum() <= 8
    points = [(x, y) for x in range(1, 64, 7) for y in range(1, 64, 7)]
    inside = [contains(path, complex(x + 0.51, y + 0.47), rule) for x, y in points]
    shades = [expected[y, x] for x, y in points]
    assert sum(abs(255 * a - b) == 255 for a, b in zip(inside, shades, strict=True)) <= 1


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("M1.5.5-2-3,4e1+5", "M 1.5 0.5 L -2 -3 L 40 5"),
        ("m1 1 2 2z l1 0", "M 1 1 L 3 3 Z M 1 1 L 2 1"),
        ("M0 0a5 5 0 0110 0 5,5 0 1,0 2.5.5", "M 0 0 A 5 5 0 0 1 10 0 A 5 5 0 1 0 12.5 0.5"),
        ("\n\tM 0,0\r\n H 5 6 ", "M 0 0 L 5 0 L 6 0"),
    ],
)
def test_minified_data_is_read_as_editors_write_it(short, plain):
    assert parse_path(short) == parse_path(plain)


@pytest.mark.parametrize(
    ("d", "cause"),
    [
        ("L 1 1", "starts with a move"),
        ("10 10", "starts with a move"),
        ("M 0 0 X 1", "'X' is no path command"),
        ("M 0 0 C 1 2 3", "has 3 numbers, but C takes 6"),
        ("M 0 0 L", "has 0 numbers"),
        ("M 0 0 Z 1 1", "but Z takes 0"),
        ("M 0 0 L 1; 2", "numbers after L"),
        ("M 0 0 A 1 1 0 2 0 5 5", "flags of 0 or 1"),
        ("M 0 0 L 1e99 0", "limited to 10,000,000"),
    ],
)
def test_a_mistake_is_named(d, cause):
    with pytest.raises(ValueError, match=cause):
        parse_path(d)


def test_only_like_paths_blend():
    first, last = parse_path("M 0 0 H 10"), parse_path("m 2 2 l 18 4")
    assert blend_paths(first, last, 0.5) == polyline([(1, 1), (15, 3)])
    assert blend_paths(first, parse_path("M 0 0 Q 1 1 2 2"), 0.5) is None


def test_coverage_is_scaled_and_moved():
    square = polyline([(0, 0), (2, 0), (2, 1), (0, 1)], closed=True)
    pixels = coverage(square, (8, 4), scale=2, offset=1.5 + 1j)
    assert pixels[:, 3].tolist() == [0, 255, 255, 0]
    assert pixels[1].tolist() == pytest.approx([0, 128, 255, 255, 255, 128, 0, 0], abs=1)
