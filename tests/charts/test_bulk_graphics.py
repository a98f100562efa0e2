"""What `Graphics` offers to charts of anyone's."""

import math

import numpy as np
import pytest
from plotting import RED, redness

import grove_ui
from grove_ui.authoring import Control
from grove_ui.testing import Pilot


def painted(paint, scale=1):
    class Painted(Control):
        def paint(self, graphics):
            paint(graphics)

    ui = grove_ui.load({"root": {"type": "panel"}}, (40, 40), scale=scale)
    ui.root.add(Painted(width=40, height=40, padding=3, color=RED))
    return redness(Pilot(ui))


def extent(red):
    rows, columns = (red > 0.5).nonzero()
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("scale", [1, 2])
def test_each_call_lands_where_it_is_told(scale):
    for expected, paint in {
        (5, 6, 24, 22): lambda g: g.boxes([(5, 6), (20, 20), (math.nan, 0)], 4, 2),
        (4, 8, 24, 18): lambda g: g.stencil(np.full((2, 2), 255, np.uint8), 4, 8, 20, 10),
        (10, 19, 30, 21): lambda g: g.trace(np.full((4, 7), 20), 10, 0, 20, 40, stroke_width=2),
        (10, 20, 30, 30): lambda g: g.trace(np.full((4, 7), 20), 10, 0, 20, 40, baseline=30),
    }.items():
        assert extent(painted(paint, scale)) == tuple(scale * side for side in expected)
    red = painted(lambda g: g.markers([(20.5, 10.5)], 8), scale)
    assert red.sum() == pytest.approx(math.pi * (4 * scale) ** 2, rel=0.05)


def test_clips_nest_and_end_with_their_block():
    def paint(graphics):
        with graphics.clip(10, 10, 20, 20), graphics.clip(0, 15, 25, 99):
            graphics.polygon([(0, 0), (40, 0), (40, 40), (0, 40)])
        graphics.polygon([(0, 0), (2, 0), (2, 2), (0, 2)], graphics.rgba())

    red = painted(paint)
    assert red[:2, :2].min() > 0.9
    red[:2] = 0
    assert extent(red) == (10, 15, 25, 30)


@pytest.mark.parametrize(
    ("paint", "said"),
    [
        (lambda g: g.trace([[1, 2]], 0, 0, 9, 9), "a trace is"),
        (lambda g: g.markers([(1, 1)], 4, shape="star"), "one of circle"),
        (lambda g: g.stencil(np.zeros((2, 2)), 0, 0, 9, 9), "2D array of uint8"),
    ],
)
def test_bad_arguments_are_named(paint, said):
    with pytest.raises(Exception, match=said):
        painted(paint)
