"""Layers of gradients and images, and gradients as the colour of text."""

import numpy as np
import pytest

from grove_ui.authoring import Control

RED, LIME, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
BOX = "type: panel, id: box, width: 40, height: 40"


def colors(picture, *points):
    return [picture[y, x].tolist() for x, y in points]


def runs(row):
    """Where red starts and ends along a row of pixels."""
    return np.flatnonzero(np.diff(np.pad(row[:, 0] > 127, 1))).tolist()


@pytest.mark.parametrize(
    ("background", "red"),
    [
        ("linear-gradient(90deg, red 10px, blue 0)", [0, 10]),
        ("linear-gradient(90deg, blue 1em, red 0 calc(100% - 4px), blue 0)", [14, 36]),
        ("repeating-linear-gradient(90deg, red 4px 10px, blue 0 20px)", [4, 10, 20, 26, 36, 40]),
        ("radial-gradient(10px 90% at 15px 50%, red 100%, blue 0)", [5, 25]),
        ("radial-gradient(circle 5px, red 200%, blue 0)", [10, 30]),
        ("repeating-radial-gradient(closest-side, red 0 5px, blue 0 15px)", [0, 5, 15, 25, 35, 40]),
        ("conic-gradient(from 180deg at 25% 0, red 180deg, blue 0)", [0, 10]),
        ("linear-gradient(90deg, red, 25%, blue)", [0, 10]),
        ("linear-gradient(red, red) right 5px top / 10px no-repeat blue", [25, 35]),
        ("linear-gradient(90deg, red 50%, blue 0) 2px 0 / 50%", [2, 12, 22, 32]),
        ("linear-gradient(red, red) 0 0 / 12px 100% space", [0, 12, 14, 26, 28, 40]),
        ("linear-gradient(90deg, red 50%, blue 0) 0 0 / 23px round", [0, 10, 20, 30]),
        ("linear-gradient(90deg, red 30%, blue 0) 0 0 / 16px round", [0, 4, 13, 17, 27, 31]),
        ("linear-gradient(90deg, blue 9px, #0000 0), linear-gradient(red, red), lime", [9, 40]),
    ],
)
def test_where_a_gradient_is_red(screen, background, red):
    assert runs(screen.show(f'{BOX}, background: "{background}"')[20]) == red


@pytest.mark.parametrize(
    ("placing", "red"),
    [
        ("opacity: 1", [0, 20]),
        ("background_repeat: no-repeat", [0, 4]),
        ("background_repeat: repeat-y, background_position: center", [16, 20]),
        ("background_size: [auto, 10]", [0, 10, 20, 30]),
        ("background_size: contain, background_position: 4px 0", [4, 24]),
        ("background_size: cover, background_position: 25%", [0, 30]),
    ],
)
def test_an_image_is_sized_placed_and_repeated(screen, placing, red):
    screen.save("flag.png", [[RED] * 4 + [BLUE] * 4] * 4)
    picture = screen.show(f"{BOX}, background: flag.png, image_rendering: pixelated, {placing}")
    assert runs(picture[1]) == red


def test_lengths_hold_as_a_box_changes_size(screen):
    gradient = "linear-gradient(90deg, blue calc(100% - 8px), red 0)"
    screen.show(f'{BOX}, position: absolute, left: 0, top: 0, background: "{gradient}"')
    for width in (20, 33):
        screen.ui["box"].width = width
        assert runs(screen.frame()[20]) == [width - 8, width]
    screen.ui.resize(40, 40, 2)
    assert runs(screen.frame()[20]) == [50, 66]


def test_stops_and_positions_animate(screen):
    screen.show(f'{BOX}, background: "linear-gradient(90deg, red 4px, blue 0)"')
    box = screen.ui["box"]
    box.animate(background="linear-gradient(90deg, red 50%, lime 0)", duration=1, easing="linear")
    picture = screen.frame(0.5)
    assert runs(picture[20]) == [0, 12]
    assert picture[20, 30] == pytest.approx([0, 128, 128], abs=1)
    screen.frame(1)
    box.animate(background_position="20px 0", duration=1, easing="linear")
    assert runs(screen.frame(0.5)[20]) == [10, 30]


@pytest.mark.parametrize("background", ["dot.svg", '"linear-gradient(currentColor, currentColor)"'])
def test_current_color_follows_the_widgets(screen, background):
    (screen.folder / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">'
        '<rect width="4" height="4" fill="currentColor"/></svg>'
    )
    assert colors(screen.show(f"{BOX}, color: red, background: {background}"), (9, 9)) == [RED]
    for name, color in (("lime", LIME), ("blue", BLUE)):
        screen.ui["box"].color = name
        assert colors(screen.frame(), (9, 9)) == [color]


def test_layers_are_cut_by_corners_and_lie_under_the_border_in_one_call(screen):
    layers = "conic-gradient(red 25%, #0000 0), linear-gradient(blue, blue)"
    picture = screen.show(f'{BOX}, border: 2 lime, border_radius: 16, background: "{layers}"')
    assert colors(picture, (38, 1), (21, 0), (25, 15), (15, 15)) == [BLACK, LIME, RED, BLUE]
    assert screen.ui.stats.draw_calls == 1


def test_text_takes_a_gradient_across_its_box(screen):
    def shown():
        picture = screen.frame()
        halves = picture[:, :20], picture[:, 20:]
        return [half.max(axis=(0, 1)).round(-2).clip(0, 255).tolist() for half in halves]

    halved = "linear-gradient(90deg, red 20px, blue 0)"
    screen.show(f'type: text, id: label, text: HHH, font_size: 20, color: "{halved}"')
    label = screen.ui["label"]
    assert shown() == [RED, BLUE]
    label.text = "MMM"
    screen.ui.tree.scene.store.collect(force=True)
    assert shown() == [RED, BLUE]
    label.animate(color="lime", duration=1)
    screen.frame(0.5)
    assert min(picture[1] for picture in shown()) > 0
    screen.frame(1)
    assert shown() == [LIME, LIME]
    label.color = None
    assert shown() == [RED, BLUE]
    assert label.color == halved


def test_a_control_paints_with_lengths_too(screen):
    class Stripe(Control):
        type = "stripe"

        def paint(self, graphics):
            graphics.box(5, 0, 30, 40, background="linear-gradient(90deg, red 1em, blue 0)")

    screen.show()
    screen.ui.root.add(Stripe(font_size=10))
    assert runs(screen.frame()[20]) == [5, 15]
