"""Filters, masks, clip paths, blend modes, transforms and fades, as CSS has them."""

import math

import numpy as np
import pytest
from support import write

import grove_ui
from grove_ui.render import layer_cache
from grove_ui.scene.backdrops import backdrop_areas
from grove_ui.testing import Pilot

FULL = "type: panel, position: absolute, inset: 0"
SQUARE = "type: panel, id: a, position: absolute, left: 10, top: 10, width: 20, height: 20"
HEXAGON = "polygon(25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%, 0 50%)"
LEFT_HALF = "type: panel, position: absolute, width: 20, height: 40, background: white"


def near(*expected):
    return pytest.approx(np.array(expected).squeeze(), abs=2)


def extent(picture):
    """The left, top, right and bottom of what is more than half lit."""
    rows, columns = np.nonzero(picture.max(axis=2) > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


# Opacity.


def test_a_labels_outline_does_not_show_through_it_while_it_fades(screen):
    label = "type: text, id: a, text: H, font_size: 36, color: lime, text_outline: 3px red"
    solid = screen.show(label)
    screen.ui["a"].animate(opacity=0, duration=1, easing="linear")
    assert screen.frame(0.5) == pytest.approx(solid / 2, abs=2)


@pytest.mark.parametrize(
    "widget",
    [
        "type: panel, height: 9, background: red, border: 1px blue",
        "type: text, text: Some words, transition: color 1s",
        "type: panel, children: [{type: panel, children: [{type: text, text: Hi}]}]",
    ],
)
def test_what_cannot_overlap_fades_with_no_layer(screen, widget):
    screen.show(f"{widget}, opacity: 0.5")
    assert screen.ui.stats.draw_calls == 1


@pytest.mark.parametrize("way", ["set", "transition", "child"])
def test_a_fading_widget_becomes_one_picture_once_its_parts_overlap(screen, way):
    text = "type: text, id: b, text: H, font_size: 36, color: lime, transition: background 0.1s"
    if way == "child":
        screen.show(f"type: panel, id: a, opacity: 0.5, children: [{{{text}}}]")
        screen.ui["a"].add(
            screen.ui.create("panel", position="absolute", inset=0, background="red"), 0
        )
    else:
        screen.show(f"{text}, opacity: 0.5")
        screen.ui["b"].set(background="red", **{"transition": "none"} if way == "set" else {})
        screen.frame(0)
    picture = screen.frame(0.09)
    assert picture[picture[..., 1] > 126][:, 0].max() <= 2


def test_a_fade_draws_its_layer_once_and_lets_go_of_it_at_the_end(screen):
    screen.show(f"{SQUARE}, background: red, children: [{{{FULL}, background: lime}}]")
    screen.ui["a"].animate("fade_in 1s linear")
    calls = [(screen.frame(0.3), screen.ui.stats.draw_calls)[1] for _ in range(4)]
    assert (calls, screen.ui.scene.fading) == ([2, 1, 1, 1], {})


# Filters.


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("grayscale(1)", (118, 118, 118)),
        ("sepia(100%)", (165, 147, 114)),
        ("invert(0.25)", (164, 114, 89)),
        ("brightness(2) contrast(0.5)", (191, 164, 114)),
        ("saturate(2)", (255, 82, 0)),
        ("hue-rotate(0.5turn)", (35, 135, 185)),
        ("opacity(0.5)", (100, 50, 25)),
        ("blur(0) brightness()", (200, 100, 50)),
    ],
)
def test_filters_recolour_in_their_order(screen, filters, expected):
    assert screen.show(f"{SQUARE}, background: '#c86432', filter: {filters}")[20, 20] == near(
        expected
    )


@pytest.mark.parametrize(("blur", "scale"), [(0.8, 1), (2, 1), (3, 2), (25, 1), (60, 1.5)])
def test_a_blur_is_gaussian(screen, blur, scale):
    box = "type: panel, position: absolute, inset: -200 50% -200 -200, background: white"
    row = screen.show(f"{box}, filter: blur({blur}px)", size=(200, 20), scale=scale)[10, :, 0]
    sigmas = (np.arange(len(row)) + 0.5 - 100 * scale) / (blur * scale)
    assert row == pytest.approx([127.5 * math.erfc(x / 2**0.5) for x in sigmas], abs=5)


def test_a_drop_shadow_follows_the_shape_and_turns_with_it(screen):
    shadow = "filter: drop-shadow(8px 0 currentcolor), color: blue"
    picture = screen.show(f"{SQUARE}, background: red, border_radius: 10, rotate: 90, {shadow}")
    assert picture[[20, 36, 36, 20], [20, 20, 11, 36]] == near(
        [255, 0, 0], [0, 0, 255], [0] * 3, [0] * 3
    )


def test_like_effects_are_drawn_together_and_only_when_they_change(screen):
    card = "type: text, for: i in range(100), id: 'c${i}', text: '${i}', position: absolute,"
    card += "left: '${i % 10 * 30}', top: '${i // 10 * 30}', filter: blur(1px) sepia(1)"
    first, ui = screen.show(card, size=(300, 300)), screen.ui
    assert ui.stats.draw_calls == 5
    for label in ui.root.children:
        label.set(translate=(0, 3), opacity=0.999)
    assert screen.frame()[9:] == pytest.approx(first[6:-3], abs=1)
    assert ui.stats.draw_calls == 1
    ui["c7"].text = "new"
    screen.frame()
    assert (ui.stats.draw_calls, ui.stats.uploaded_bytes < 9000) == (5, True)


def test_effects_over_the_limit_are_left_out_and_reported(screen, monkeypatch):
    monkeypatch.setattr(layer_cache, "LAYER_PIXELS", 5000)
    masked = f"{FULL}, mask_image: 'linear-gradient(blue, blue)'"
    assert screen.show(f"{SQUARE}, background: red, filter: blur(9px)", masked)[20, 20] == near(
        255, 0, 0
    )
    assert "effects are left out" in screen.ui.errors[0].message
    screen.ui["a"].filter = screen.ui.root.children[1].mask_image = "none"
    screen.ui["a"].filter = "invert(1)"
    assert (screen.frame()[20, 20] == near(0, 255, 255), screen.ui.errors) == (True, [])


def test_so_are_too_many_blend_modes(screen):
    screen.show(f"{FULL}, for: i in range(1001), height: 1, background: red, mix_blend_mode: hue")
    assert "limit of 1,000 backdrop filters" in screen.ui.errors[0].message


# Masks and clip paths.


def test_a_mask_fades_children_and_hides_what_is_outside_the_box(screen):
    child = "{type: panel, position: absolute, inset: -9, background: white}"
    row = screen.show(
        f"{SQUARE}, mask_image: 'linear-gradient(to right, red, #f000)', children: [{child}]"
    )[20, :, 1]
    assert row == pytest.approx([0] * 10 + [*np.linspace(249, 6, 20)] + [0] * 10, abs=2)


def test_an_image_masks_by_its_alpha(screen):
    screen.save("a.png", np.kron([[[0, 0, 0, 255], [255, 255, 255, 0]]], np.ones((600, 300, 1))))
    assert extent(screen.show(f"{SQUARE}, background: red, mask_image: a.png")) == (10, 10, 20, 30)


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ("circle()", math.pi * 30**2),
        ("circle(farthest-side at right 0px bottom 0px)", 100 * 60 * 0.9365),
        ("ellipse(50% 25%)", math.pi * 50 * 15),
        ("inset(10px 10% round 10px / 20px)", 80 * 40 - 200 * (4 - math.pi)),
        ("inset(60% 0)", 0),
        ("rect(10px auto 50% 20px)", 80 * 20),
        ("xywh(10% 0 calc(50% + 5px) 30px)", 55 * 30),
        (HEXAGON, 4500),
        ("polygon(0 0, 60px 0, 60px 60px, 0 60px, 0 0, 30px 0, 30px 30.5px, 0 30.5px)", 3600),
        ("polygon(evenodd, 0 0, 60px 0, 60px 60px, 0 60px, 0 0, 30px 0, 30px 30px, 0 30px)", 2700),
        ('path("M 20,30 a 30 30 0 0 1 60 0 a 30 30 0 0 1 -60 0")', math.pi * 30**2),
    ],
)
def test_each_shape_has_its_area(screen, shape, area):
    picture = screen.show(f"{FULL}, background: red, clip_path: '{shape}'", size=(100, 60), scale=2)
    assert picture[..., 0].sum() / 255 / 4 == pytest.approx(area, rel=0.006, abs=1)


def test_a_hexagonal_button_takes_clicks_and_its_focus_ring_in_that_shape(screen):
    button = "type: button, id: a, margin: 10, width: 80, height: 80, border_radius: 0"
    plain = screen.show(f"{button}, clip_path: '{HEXAGON}'", size=(100, 100))
    clicks, pilot = [], Pilot(screen.ui)
    screen.ui["a"].on("click", clicks.append)
    pilot.press("tab")
    screen.frame(1)
    ring = abs(screen.frame(1) - plain).max(axis=2) > 60
    assert (ring[30, 14:19].any(), ring[5:9, 50].any(), ring[:16, :16].any()) == (True, True, False)
    for point in ((14, 14), (14, 50)):
        pilot.click(point)
    assert len(clicks) == 1


# What is under a widget.


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("multiply", (41, 61, 31)),
        ("screen", (214, 194, 173)),
        ("overlay", (173, 122, 61)),
        ("darken", (51, 102, 51)),
        ("lighten", (204, 153, 153)),
        ("color-dodge", (255, 255, 128)),
        ("color-burn", (0, 0, 0)),
        ("hard-light", (82, 133, 92)),
        ("soft-light", (180, 114, 64)),
        ("difference", (153, 51, 102)),
        ("exclusion", (173, 133, 143)),
        ("hue", (20, 173, 173)),
        ("saturation", (178, 110, 76)),
        ("color", (56, 158, 158)),
        ("luminosity", (199, 97, 46)),
        ("plus-lighter", (255, 255, 204)),
    ],
)
def test_blend_modes(screen, mode, expected):
    top = f"{SQUARE}, background: '#339999', mix_blend_mode: {mode}"
    assert screen.show(f"{FULL}, background: '#cc6633'", top)[20, 20] == near(expected)


@pytest.mark.parametrize(
    ("parent", "sees"),
    [
        ("translate: 1", True),
        ("scale: 1.1", False),
        ("opacity: 0.999", False),
        ("filter: sepia(0)", False),
    ],
)
def test_a_blend_stops_at_the_ancestors_that_css_isolates(screen, parent, sees):
    child = f"{{{SQUARE}, background: white, mix_blend_mode: difference}}"
    picture = screen.show(f"{FULL}, background: red", f"{FULL}, {parent}, children: [{child}]")
    assert picture[20, 20] == near(255 * (not sees), 255, 255)


def test_a_backdrop_is_blurred_within_the_box_and_its_corners(screen):
    picture = screen.show(LEFT_HALF, f"{SQUARE}, border_radius: 8, backdrop_filter: blur(3px)")[
        ..., 0
    ]
    assert picture[20, [9, 10, 19, 20, 29]] == pytest.approx([255, 255, 144, 111, 0], abs=4)
    assert picture[[5, 5, 10, 10], [19, 20, 11, 28]].tolist() == [255, 0, 255, 0]


def over_game(screen, color):
    screen.ui.update(0)
    screen.begin(40, 40)
    screen.headless.backend.clear(color)
    screen.ui.render()
    return screen.pixels()


@pytest.mark.parametrize("is_software", [False, True])
@pytest.mark.parametrize(
    "effect", ["backdrop_filter: invert(1)", "mix_blend_mode: difference, background: white"]
)
def test_the_game_is_seen_live(screen, monkeypatch, is_software, effect):
    monkeypatch.setattr(screen.headless.backend, "is_software", is_software)
    ui = screen.load(f"root: {{type: panel, children: [{{{SQUARE}, {effect}}}]}}")
    for red in (1, 0, 1, 0, 1):
        assert over_game(screen, (red, 0, 1, 1))[20, [5, 20]] == near(
            [255 * red, 0, 255], [255 - 255 * red, 255, 0]
        )
    assert backdrop_areas(ui.scene) == [(8, 8, 32, 32)]
    ui["a"].visible = False
    ui.update(0)
    assert backdrop_areas(ui.scene) == []


def test_the_game_is_seen_through_a_screens_fade_and_any_number_of_clips(screen):
    box = f"{FULL}, backdrop_filter: invert(1)"
    for _ in range(9):
        box = f"{FULL}, overflow: hidden, border_radius: 9, children: [{{{box}}}]"
    ui = screen.load(f"root: {{type: panel, children: [{{{box}}}]}}")
    assert over_game(screen, (1, 0, 0, 1))[20, 20] == near(0, 255, 255)
    ui.root.opacity = 0.25
    assert over_game(screen, (0, 0, 1, 1))[20, 20] == near(64, 64, 191)


def test_damage_leaves_a_backdrop_alone_until_it_reaches_it(screen):
    label = "type: text, id: b, text: '1', position: absolute, left: 90"
    screen.show(label, f"{SQUARE}, backdrop_filter: blur(9px)", size=(120, 40))
    ui, target = screen.ui, grove_ui.MemoryTarget()
    ui.draw(target)
    ui["b"].text = "2"
    assert min(left for left, *_ in ui.draw(target).changed) >= 80
    ui["b"].left = 4
    ui.draw(target)
    assert target.pixels[..., :3] == pytest.approx(screen.frame(), abs=1)
    target.close()


# Transforms.


@pytest.mark.parametrize(
    ("style", "edges"),
    [
        ("transform: 'translate(50%, -4px)'", (20, 6, 40, 26)),
        ("transform: 'scale(0.5, 1.5)', transform_origin: left top", (10, 10, 20, 40)),
        ("transform: rotate(90deg) translateX(5px)", (10, 15, 30, 35)),
        ("transform: translateX(4px), rotate: 90, scale: 0.5", (15, 17, 25, 27)),
        ("rotate: 180, transform_origin: 25% 10px", (0, 10, 20, 30)),
        ("transform: 'matrix(1, 0, 0, 0.5, 2, 0)'", (12, 15, 32, 25)),
        ("transform: perspective(100px) translateZ(50px)", (0, 0, 40, 40)),
        ("transform: rotateY(60deg)", (15, 10, 25, 30)),
        ("transform: perspective(20px) rotateY(30deg), transform_origin: left", (10, 10, 22, 30)),
    ],
)
def test_a_transform_moves_pixels_and_bounds_alike(screen, style, edges):
    assert extent(screen.show(f"{SQUARE}, background: red, {style}")) == edges
    x, y, width, height = screen.ui["a"].bounds
    assert (x, y, x + width, y + height) == pytest.approx(edges, abs=0.5)


def test_a_translation_by_transform_keeps_text_sharp(screen):
    label = "type: text, text: Hi"
    assert (
        screen.show(f"{label}, transform: translateX(3.3px)")
        == screen.show(f"{label}, translate: 3")
    ).all()


def test_only_what_is_before_the_eye_is_drawn(screen):
    floor = "transform: perspective(8px) rotateX(80deg), background: red"
    picture = screen.show(f"{SQUARE}, {floor}")[..., 0]
    assert (picture[39].min(), picture[:18].max()) == (255, 0)


@pytest.mark.parametrize(
    "style",
    [
        "transform: scale(0), filter: blur(2px)",
        "transform: perspective(50px) rotateY(90deg), backdrop_filter: blur(2px)",
        "transform: perspective(9px) translateZ(99px)",
        f"transform: {'scale(9999) ' * 30}, translate: 9999, scale: 0, clip_path: circle()",
        "left: 9000, backdrop_filter: blur(256px), mix_blend_mode: hue",
        "clip_path: 'path(\"\")'",
    ],
)
def test_degenerate_effects_draw_nothing(screen, style):
    box = "type: panel, position: absolute, width: 20, height: 20, background: red"
    assert not screen.show(f"{box}, {style}").any()
    Pilot(screen.ui).click((10, 10))


# Custom shaders.


def test_a_shader_can_take_a_whole_subtree(screen):
    write(screen.folder / "a.frag", "vec4 effect(vec4 c, vec2 uv) { return image(1.0 - uv).bgra; }")
    child = "{type: panel, id: b, width: 5, height: 5, background: red}"
    picture = screen.show(f"{SQUARE}, shader: {{src: a.frag, subtree: true}}, children: [{child}]")
    assert (extent(picture), picture[27, 27].tolist()) == ((25, 25, 30, 30), [0, 0, 255])
    screen.frame()
    assert screen.ui.stats.draw_calls == 1
    write(
        screen.folder / "a.frag", "vec4 effect(vec4 c, vec2 uv) { return vec4(time, 0, 0, c.a); }"
    )
    screen.ui.reload()
    assert [screen.frame(0.2)[12, 12, 0] for _ in range(2)] == [51, 102]


@pytest.mark.parametrize("subtree", [False, True])
@pytest.mark.parametrize("is_software", [False, True])
def test_a_shader_takes_textures_that_repeat(screen, monkeypatch, subtree, is_software):
    monkeypatch.setattr(screen.headless.backend, "is_software", is_software)
    screen.save("a.png", [[[255, 0, 0, 128]], [[0, 255, 0, 255]]])
    screen.save("b.png", [[[0, 0, 255]]])
    body = "return vec4(texture(one, vec2(0.5, 1.25)).rgb + texture(two, uv).rgb, 1.0);"
    write(
        screen.folder / "a.frag",
        f"uniform sampler2D one, two;\nvec4 effect(vec4 c, vec2 uv) {{ {body} }}",
    )
    shader = f"shader: {{src: a.frag, subtree: {subtree}, textures: {{one: a.png, two: b.png}}}}"
    assert screen.show(f"{SQUARE}, {shader}")[20, 20] == near(255, 0, 255)
    screen.ui["a"].shader = {"src": "a.frag", "textures": {"one": "a.png", "tow": "b.png"}}
    screen.frame()
    assert [
        "'two' has no image" in e.message or "'tow'" in e.message for e in screen.ui.errors
    ] == [True] * 2
