"""Subtrees that are drawn as one picture."""

import numpy as np
import pytest
from hypothesis import given
from random_screens import PAINTS, RANDOMS, SHAPES, build
from support import write

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.render import layer_cache
from grove_ui.render.layer_measures import LayerMeasures
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene.changes import NO_CHANGES
from grove_ui.scene.pass_list import PassList

CELL = (
    "type: panel, for: i in range(600), id: 'c${i}', position: absolute, width: 20, height: 20,"
    "left: '${i % 30 * 20}', top: '${i // 30 * 20}', background: red, opacity: 0.5,"
    "children: [{type: panel, id: dot, width: 10, height: 10, background: lime}]"
)


def nest(screen, depth, shape, innermost=""):
    """Each box clips, and only the innermost paints: all over them."""
    box = f"type: panel, position: absolute, inset: -99, background: white, {innermost}"
    for level in range(depth):
        clip = "type: panel, position: absolute, width: 100, height: 100, overflow: hidden"
        box = f"{clip}, {shape(level)}, children: [{{{box}}}]"
    return screen.show(box, size=(100, 100))[..., 0] / 255


def corner(level):
    return f"border_radius: {[50 * (n == level % 4) for n in range(4)]}"


@pytest.mark.parametrize("depth", [4, 7, 30])
@pytest.mark.parametrize("has_shader", [False, True])
def test_rounded_clips_nest_to_any_depth(screen, depth, has_shader):
    write(screen.folder / "a.frag", "vec4 effect(vec4 color, vec2 uv) { return color; }")
    picture = nest(
        screen, depth, lambda n: corner(max(n - depth + 4, 0)), "shader: a.frag" * has_shader
    )
    from_centre = np.hypot(*(np.indices((100, 100)) - 49.5))
    assert (picture[from_centre < 49].min(), picture[from_centre > 51].max()) == (1, 0)


def test_rotated_clips_nest_to_any_depth(screen):
    picture = nest(screen, 9, lambda _: "rotate: 10")
    polygon = 36 * 50**2 * np.tan(np.pi / 36)
    assert picture.sum() == pytest.approx(polygon, rel=0.02)


def test_three_rounded_clips_are_still_one_draw_call(screen):
    nest(screen, 3, corner)
    assert screen.ui.stats.draw_calls == 1


def test_a_scene_is_a_list_of_passes(screen):
    inner = "{type: panel, id: b, children: [{type: panel}]}"
    screen.show(f"type: panel, id: a, children: [{inner}, {{type: panel}}]", "type: panel")
    scene, plan = screen.ui.scene, PassList(screen.ui.scene)
    plan.update(NO_CHANGES._replace(reordered=True), 3)
    assert plan.passes == {-1: scene.order}
    for name in "ab":
        scene.set_layer(element_of(screen.ui[name]).scene_index)
    plan.update(NO_CHANGES, 3)
    root, a, b, in_b, in_a, last = scene.order
    assert plan.passes == {-1: [root, ~a, last], a: [a, ~b, in_a], b: [b, in_b]}


def test_layers_fade_as_one_picture_share_a_page_and_are_kept(screen):
    picture, ui = screen.show(CELL, size=(600, 400)), screen.ui
    dots = picture[5::20, 5::20].reshape(-1, 3)
    assert dots == pytest.approx(np.tile([0, 128, 0], (600, 1)), abs=1)
    assert ui.stats.draw_calls == 2
    for cell in ui.root.children:
        cell.set(opacity=0.25, translate=(3, 0))
    assert screen.frame()[5, [1, 5, 15]] == pytest.approx(
        np.array([[0, 0, 0], [0, 64, 0], [64, 0, 0]]), abs=1
    )
    assert ui.stats.draw_calls == 1
    ui["c1"]["dot"].background = "blue"
    assert screen.frame()[5, [5, 25]] == pytest.approx(np.array([[0, 64, 0], [0, 0, 64]]), abs=1)
    assert ui.stats.draw_calls == 2


@pytest.mark.parametrize(("left", "draw_calls"), [(17.25, 1), (17.5, 2), (10.75, 2)])
def test_a_layer_that_layout_moves_by_whole_pixels_is_kept(screen, left, draw_calls):
    card = (
        "type: panel, id: card, margin_left: LEFT, width: 40.5, height: 20, background: red,"
        "opacity: 0.5, children: [{type: panel, margin_left: 3.3, flex: 1, background: lime}]"
    )
    expected = screen.show(card.replace("LEFT", str(left)))
    screen.show(card.replace("LEFT", "10.25"))
    screen.ui["card"].margin_left = left
    assert (screen.frame() == expected).all()
    assert screen.ui.stats.draw_calls == draw_calls


@given(RANDOMS)
def test_a_layer_that_is_not_faded_changes_no_picture(headless, random):
    ui, boxes = build(random, SHAPES | PAINTS | {"opacity": [1]})
    boxes[-1].add(ui.create("text", text="Some text"))
    with headless.current(), ui, pytest.MonkeyPatch.context() as patch:
        patch.setattr(headless.backend, "is_software", random.random() < 0.5)
        ui.draw(target := grove_ui.MemoryTarget())
        flat = target.pixels.astype(int)
        for box in random.sample(boxes, 3):
            ui.scene.set_layer(element_of(box).scene_index)
        ui.draw(target)
        target.close()
    # Along a clip's smoothed edge, what overlaps is cut once and not piece by piece.
    differs = np.pad(abs(target.pixels - flat).max(axis=2) > 4, 2)
    assert not np.lib.stride_tricks.sliding_window_view(differs, (5, 5)).all(axis=(2, 3)).any()
    assert differs.mean() < 0.03


def test_a_layer_far_larger_than_the_window_scrolls(screen):
    rows = "{type: panel, for: i in range(900), height: 40, background: 'rgb(${i % 256} 0 0)'}"
    screen.show(
        f"type: scroll, id: s, height: 40, children: [{{type: panel, id: a, children: [{rows}]}}]"
    )
    screen.ui.scene.set_layer(element_of(screen.ui["a"]).scene_index)
    for row in (1, 700, 3):
        screen.ui["s"].scroll_y = 40 * row
        assert screen.frame()[20, 5, 0] == row % 256


def test_scrolling_past_many_layers_draws_few_and_keeps_few(screen, monkeypatch):
    monkeypatch.setattr(layer_cache, "LAYER_PIXELS", 3_000_000)  # a third of them
    monkeypatch.setattr(layer_cache, "_TOLERATED_WASTE", 100_000)
    dot = "{type: panel, height: 9, background: 'rgb(${i % 128 * 2} 0 0)'}"
    row = "type: panel, for: i in range(400), height: 40, background: blue, opacity: 0.5"
    scroll = f"type: scroll, id: s, height: 40, children: [{{{row}, children: [{dot}]}}]"
    screen.show(scroll, size=(600, 40))
    calls = []
    for at in [*range(30), *range(30, 400, 19)]:
        screen.ui["s"].scroll_y = 40 * at
        assert screen.frame()[5, 5] == pytest.approx([at % 128, 0, 0], abs=1)
        calls.append(screen.ui.stats.draw_calls)
    assert (calls[:30].count(1) > 25, screen.ui.errors) == (True, [])


def test_a_layer_that_keeps_growing_takes_bounded_memory(screen, monkeypatch):
    made, resize = [], RenderTexture.resize
    screen.show(
        "type: panel, id: a, width: 9, height: 600, flex_shrink: 0, background: red",
        size=(900, 600),
    )
    screen.ui.scene.set_layer(element_of(screen.ui["a"]).scene_index)
    monkeypatch.setattr(RenderTexture, "resize", lambda *a: (made.append(a[0]), resize(*a)))
    for width in range(100, 900, 20):
        screen.ui["a"].width = width
        assert screen.frame()[0, [width - 1, width], 0].tolist() == [255, 0]
    assert len({each.texture for each in made if screen.gl.IsTexture(each.texture)}) <= 6


def test_layers_over_their_limit_are_reported_and_drawn_flat(screen, monkeypatch):
    monkeypatch.setattr(layer_cache, "LAYER_PIXELS", 5000)
    assert nest(screen, 7, corner)[50, 50] == 1
    assert "over the limit of 5,000 pixels" in screen.ui.errors[0].message
    screen.ui.root.children[0].remove()
    screen.frame()
    assert screen.ui.errors == []


def test_a_layer_has_room_for_another_number_of_as_many_digits(screen, monkeypatch):
    look = "opacity: 0.5, text_outline: 1px red, font_variant_numeric: tabular-nums"
    screen.show(f"type: text, id: hit, position: absolute, text: '1', {look}")
    screen.ui["hit"].text = "111"
    before = screen.frame()
    monkeypatch.setattr(LayerMeasures, "measure", None)
    screen.ui["hit"].text = "404"
    assert (screen.frame() != before).any()
