"""Where the CPU says that things land is where the GPU draws them."""

import numpy as np
import pytest
from hypothesis import given
from random_screens import OUTLINES, PAINTS, RANDOMS, SHAPES, build, choose

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.input.local_points import local_point
from grove_ui.scene import resolve


def drawn(ui):
    target = grove_ui.MemoryTarget()
    ui.draw(target)
    target.close()
    return target.pixels.astype(int)


def hit(ui, column, row):
    return ui.input.tester.find(
        [element_of(ui.root)], (column + 0.5) / ui.scale, (row + 0.5) / ui.scale
    )


def inside_of(picture):
    """The pixels whose neighbours are all like them."""
    padded = np.pad(picture, ((1, 1), (1, 1), (0, 0)), constant_values=-1)
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
    return (around == picture[..., None, None]).all(axis=(2, 3, 4))


@given(RANDOMS)
def test_a_click_goes_to_the_box_that_is_drawn_there(headless, random):
    ui, boxes = build(random, SHAPES | OUTLINES)
    inks = [f"#{32 * n + 20:02x}{255 - 25 * n:02x}{n * n * 5:02x}" for n in range(len(boxes))]
    for box, ink in zip(boxes, inks, strict=True):
        box.set(background=ink, border_color=ink)
    by_ink = {(*bytes.fromhex(ink[1:]), 255): box for ink, box in zip(inks, boxes, strict=True)}
    by_ink[0, 0, 0, 0] = ui.root
    with headless.current(), ui:
        picture = drawn(ui)
        for row, column in np.argwhere(inside_of(picture))[::7].tolist():
            if box := by_ink.get(tuple(picture[row, column].tolist())):
                assert hit(ui, column, row).element is element_of(box), (column, row)


@pytest.mark.parametrize("radii", [(100, 0, 0, 0), (0, 70, 0, 70), 50, (20, 200, 0, 10)])
def test_no_undrawn_pixel_takes_a_click_and_every_solid_one_does(screen, radii):
    box = {"type": "panel", "width": 100, "height": 100, "background": "red"}
    with grove_ui.load({"root": {"type": "panel", "children": [box]}}, size=(104, 104)) as ui:
        (box := ui.root.children[0]).border_radius = radii
        alpha = drawn(ui)[..., 3]
        hits = np.array(
            [[hit(ui, x, y).element is element_of(box) for x in range(104)] for y in range(104)]
        )
    assert (hits[alpha > 140].all(), hits[alpha < 115].any()) == (True, False)


def test_a_large_corner_is_a_quarter_circle(screen):
    box = "type: panel, width: 100, height: 100, background: red, border_radius: [100, 0, 0, 0]"
    area = screen.show(box, size=(100, 100))[..., 0].sum() / 255
    assert area == pytest.approx(np.pi * 100**2 / 4, abs=5)


@given(RANDOMS)
def test_all_that_a_node_draws_lies_in_its_painted_bounds(headless, random):
    ui, boxes = build(random, SHAPES | {"border_color": ["transparent"]})
    last = random.choice(boxes)
    if random.random() < 0.3:
        last = last.add(ui.create("text", text="Wide gy", width=9, text_shadow="3px 3px 4px red"))
    last.set(**choose(random, PAINTS))
    with headless.current(), ui, np.errstate(all="ignore"):
        alpha = drawn(ui)[..., 3]
        bounds = resolve.painted_bounds(ui.scene, np.array([element_of(last).scene_index]))
        left, top, right, bottom = bounds[:, 0].clip(0, 999).astype(int)
        alpha[top:bottom, left:right] = 0
        assert not alpha.any()


@given(RANDOMS)
def test_bounds_and_local_points_agree_with_the_picture(headless, random):
    ui, boxes = build(random, SHAPES | OUTLINES | {"overflow": ["visible"], "border_width": [0]})
    scale = ui.scale
    (box := boxes[-1]).background = "red"
    x, y, width, height = (length * scale for length in box.bounds)
    nodes = np.array([element_of(each).scene_index for each in [*boxes, ui.root]])
    together = resolve.all_bounds(ui.scene, nodes, resolve.land_all(ui.scene, nodes))[:, -2]
    assert together == pytest.approx((x, y, x + width, y + height), abs=1e-3)
    with headless.current(), ui:
        solid = np.argwhere(drawn(ui)[..., 3] > 200) + 0.5
        assert (
            (solid >= (y - 0.1, x - 0.1)) & (solid <= (y + height + 0.1, x + width + 0.1))
        ).all()
        for row, column in solid[::97] / scale:
            across, down = local_point(element_of(box), column, row)
            assert -0.1 <= across <= box.width + 1.6
            assert -0.1 <= down <= box.height + 1.6
