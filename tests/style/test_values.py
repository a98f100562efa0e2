"""What each way of writing a style value means, and what a wrong one is told."""

import math
from collections import namedtuple

import jsonschema
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.layout.style import FIELDS, FitContent, Fr, GridSpan, Percent, Track, TrackRepeat
from grove_ui.style.backgrounds import BackgroundLayer
from grove_ui.style.gradients import Gradient, Stop
from grove_ui.style.properties import LONGHANDS, PROPERTIES, expand
from grove_ui.style.timing import to_easing
from grove_ui.style.tokens import Tokens
from grove_ui.style.types import (
    BLACK,
    LINEAR,
    WHITE,
    Animation,
    Easing,
    File,
    LineHeight,
    NineSlice,
    Shader,
    Shadow,
    TextOutline,
    Transition,
)

TOKENS = Tokens({"gap": 8, "ink": "#f00", "pad": [1, 2], "frame": {"image": File("f.png", "t")}})
RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)


def stops(percentages, *colors):
    return tuple(Stop(Percent(at / 100), c) for at, c in zip(percentages, colors, strict=True))


def only(picture):
    return [(BackgroundLayer(picture),)]


ENDS = stops([0, 100], RED, BLUE)
ONE_FR = Track("auto", Fr(1))

MEANINGS = [
    ("width", 12, [12]),
    ("width", "12.5px", [12.5]),
    ("width", "50%", [Percent(0.5)]),
    ("width", "auto", [None]),
    ("max_width", "none", [None]),
    ("margin", [1, "auto", "10%"], [1, None, Percent(0.1), None]),
    ("padding", "1 2px 3 4", [1, 2, 3, 4]),
    ("gap", [1, 2], [1, 2]),
    ("aspect_ratio", "16 / 8", [2]),
    ("flex", 2, [2, 1, Percent(0)]),
    ("flex", "none", [0, 0, None]),
    ("flex", "auto", [1, 1, None]),
    ("flex", "1 0 40", [1, 0, 40]),
    ("flex", "40px", [1, 1, 40]),
    ("grid_template_columns", "8 repeat(2, 1fr)", [(Track(8, 8), TrackRepeat(2, (ONE_FR,)))]),
    ("grid_template_rows", ["minmax(4, 1fr)", "1fr"], [(Track(4, Fr(1)), ONE_FR)]),
    ("grid_template_rows", "calc(2 * 4px) 1fr", [(Track(8, 8), ONE_FR)]),
    ("grid_auto_rows", "fit-content(9px)", [(Track("auto", FitContent(9)),)]),
    ("grid_column", "1 / span 2", [1, GridSpan(2)]),
    ("grid_row", -1, [-1, None]),
    ("color", "#F00", [RED]),
    ("color", "#0000ff00", [(0, 0, 1, 0)]),
    ("color", "rgba(255, 0, 0, 0.5)", [(1, 0, 0, 0.5)]),
    ("color", "hsl(240 100% 50%)", [BLUE]),
    ("color", [255, 0, 0], [RED]),
    ("color", [255, 0, 0, 0.5], [(1, 0, 0, 0.5)]),
    ("color", [0, 0, 1, 1], [BLUE]),
    ("background", "blue", [BLUE, None]),
    ("background_image", "linear-gradient(red, blue)", only(Gradient("linear", ENDS, 180))),
    ("background_image", "linear-gradient(.25turn, red, blue)", only(Gradient("linear", ENDS, 90))),
    (
        "background_image",
        "linear-gradient(to top left, red, blue)",
        only(Gradient("linear", ENDS, 315, True)),
    ),
    (
        "background_image",
        "linear-gradient(red 50%, white, black 20%, white, blue)",
        only(Gradient("linear", stops([50, 50, 50, 75, 100], RED, WHITE, BLACK, WHITE, BLUE), 180)),
    ),
    (
        "background_image",
        "radial-gradient(circle closest-side at top, red, blue)",
        only(Gradient("radial", ENDS, 0, False, (Percent(0.5), Percent(0)), "closest-side", True)),
    ),
    *(
        ("background_image", written, only(NineSlice(File(name, "here"), (0, 0, 0, 0))))
        for name in ("a.png", "art/my sky (1).png", "a, b.png", "2em.png")
        for written in (name, f"url('{name}')", f"url({name})")
    ),
    (
        "background_image",
        {"image": "a.png", "slice": [1, 2], "repeat": "tile", "scale": 2},
        only(NineSlice(File("a.png", "here"), (1, 2, 1, 2), 2, True)),
    ),
    ("background_size", [40, "auto"], [((40, None),)]),
    ("background_size", ["cover", 8], [("cover", (8, None))]),
    ("background_position", "top left, 4", [((Percent(0), Percent(0)), (4, Percent(0.5)))]),
    ("background_repeat", "repeat-y", [(("no-repeat", "repeat"),)]),
    ("border", "2px solid red", [*[2] * 4, *["solid"] * 4, RED, *[None] * 4]),
    ("border_left", "2 dotted", [2, "dotted", None]),
    ("border_color", "red blue", [RED, RED, BLUE, RED, BLUE]),
    ("border_color", [255, 0, 0], [RED, *[None] * 4]),
    (
        "box_shadow",
        "0 1 red, inset 1 2 3 4",
        [(Shadow(0, 1, color=RED), Shadow(1, 2, 3, 4, BLACK, True))],
    ),
    ("box_shadow", [0, 1, 2, "red"], [(Shadow(0, 1, 2, color=RED),)]),
    ("box_shadow", "none", [()]),
    ("text_outline", "2 red", [TextOutline(2, RED)]),
    (
        "shader",
        {"src": "a.frag", "uniforms": {"glow": 1, "ink": "red"}},
        [Shader(File("a.frag", "here"), (("glow", (1,)), ("ink", RED)))],
    ),
    ("opacity", 3, [1]),
    ("opacity", "50%", [0.5]),
    ("translate", [4, "-50%"], [(4, 0), (0, -0.5)]),
    ("translate", 4, [(4, 0), (0, 0)]),
    ("scale", 2, [(2, 2)]),
    ("font_family", "'My Font', a.ttf", [("My Font", File("a.ttf", "here"))]),
    ("font_weight", "bold", [700]),
    ("line_height", 1.5, [LineHeight(1.5)]),
    ("line_height", "20px", [LineHeight(20, relative=False)]),
    ("transition", "opacity 150ms linear 1s", [(Transition({"opacity"}, 0.15, LINEAR, 1),)]),
    ("transition", {"background": 1}, [(Transition({"background_color", "background_image"}, 1),)]),
    (
        "animation",
        "spin 2s steps(4, jump-none) 3 alternate both",
        [(Animation("spin", 2, Easing("steps", (4, 0, 0)), 0, 3, "alternate", "both"),)],
    ),
    ("animation", "spin 0.5 linear infinite", [(Animation("spin", 0.5, LINEAR, 0, math.inf),)]),
    ("animation", {"name": "spin", "duration": 1}, [(Animation("spin", 1),)]),
    ("margin", "$gap -$gap", [8, -8, 8, -8]),
    ("margin", "$pad", [1, 2, 1, 2]),
    ("box_shadow", "0 $gap $ink", [(Shadow(0, 8, color=RED),)]),
    ("background_image", "$frame", only(NineSlice(File("f.png", "t"), (0, 0, 0, 0)))),
]


@pytest.mark.parametrize(("name", "raw", "values"), MEANINGS)
def test_meaning(name, raw, values):
    assert [value for _, value in expand(name, raw, TOKENS, "here")] == values
    if "$" not in str(raw):
        jsonschema.Draft202012Validator(PROPERTIES[name].kind.schema).validate(raw)


def test_equal_tuples_may_be_different_colours():
    alphas = [expand("color", (255, 0, 0, alpha), TOKENS)[0][1][3] for alpha in (1, 1.0, 1)]
    assert alphas == [1 / 255, 1, 1 / 255]


def test_a_programs_arrays_are_values():
    assert expand("translate", np.array([1, 2]), TOKENS)[0] == ("translate", (1, 2))
    point = namedtuple("Point", "x y")(1, 2)
    assert expand("translate", point, TOKENS)[0] == ("translate", (1, 2))
    assert expand("width", np.float32(3), TOKENS) == (("width", 3),)


@pytest.mark.parametrize(
    ("name", "raw", "advice"),
    [
        ("fontSize", 1, "snake_case; did you mean 'font_size'"),
        ("flex-grow", 1, "snake_case; did you mean 'flex_grow'"),
        ("widht", 1, "did you mean 'width'"),
        ("width", "12,5", "12.5"),
        ("padding", "12,5", "12.5"),
        ("width", "{{ x }}", "${...}"),
        ("width", "2pt", "12px"),
        ("width", -1, "too small"),
        ("width", True, "not true"),
        ("width", math.nan, "finite"),
        ("width", "inf", "finite"),
        ("width", 10**400, "huge number"),
        ("font_size", 1e6, "limit is 1,024"),
        ("width", "$gapp", "did you mean '$gap'"),
        ("justify_content", "space_between", "did you mean 'space-between'"),
        ("color", "gren", "did you mean 'green'"),
        ("color", "ff8800", "did you mean '#ff8800'"),
        ("padding", [1, 2, 3, 4, 5], "one to four"),
        ("grid_template_columns", "repeat(99999999, 1fr)", "limit is 10,000"),
        ("grid_template_columns", "repeat(auto-fill, 1fr)", "fixed size"),
        ("grid_column", 0, "count from 1"),
        ("line_height", 24, "write 24px"),
        ("background", "linear_gradient(red, blue)", "did you mean 'linear-gradient'"),
        ("background", "linear-gradient(red, blue", "brackets"),
        ("background", {"image": "a.png", "slices": 1}, "did you mean 'slice'"),
        ("background", "red, linear-gradient(red, blue)", "only the last layer"),
        ("background", "url(a.png) url(b.png)", "a colour such as"),
        ("background", "linear-gradient(red, 5%, 9%, blue)", "between two colours"),
        ("background", "linear-gradient(in oklab, red, blue)", "sRGB"),
        ("background", "radial-gradient(circle 50%, red, blue)", "not in %"),
        ("background", f"conic-gradient({'red, ' * 64}red)", "2 to 64"),
        ("background_position", "left right", "a position such as"),
        ("background_size", "covr", "did you mean 'cover'"),
        ("border_style", "dashd", "did you mean 'dashed'"),
        ("outline", "1 dashed red", "always solid"),
        ("transition", "opacty 1s", "did you mean 'opacity'"),
        ("transition", "display 1s", "cannot change gradually"),
        ("animation", "spin 1s infinte", "did you mean 'infinite'"),
        ("animation", "spin steps(99999)", "limit is 256"),
        ("animation", ["spin"] * 99, "more than 32"),
        ("exit", "spin 1s infinite", "has to end"),
    ],
)
def test_advice(name, raw, advice):
    with pytest.raises(ValueError) as caught:
        expand(name, raw, TOKENS)
    assert advice in str(caught.value)


def test_all_that_layout_reads_is_declared_and_documented():
    assert {name for name, one in LONGHANDS.items() if one.affects == "layout"} == FIELDS
    assert all(declared.doc and declared.group for declared in PROPERTIES.values())


PIECES = st.sampled_from(
    "1 -2 .5 1e999 0 % px s ms fr ( ) , / $gap $ink $frame # red auto none span to at inset "  # noqa: SIM905
    "repeat( minmax( rgb( steps( spring( linear( linear-gradient( radial-gradient( url( "
    "calc( min( em vw + * conic-gradient( from deg left cover round dashed currentcolor".split()
    + [" "] * 8
)
KEYS = st.sampled_from(["image", "slice", "name", "duration", "src", "uniforms", "x", "property"])
RAW = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.lists(PIECES).map("".join),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(RAW)
def test_anything_is_either_hashable_longhands_or_a_value_error(raw):
    for name in PROPERTIES:
        try:
            pairs = expand(name, raw, TOKENS)
        except ValueError as error:
            assert str(error)
        else:
            assert {longhand for longhand, _ in set(pairs)} <= LONGHANDS.keys()


@pytest.mark.parametrize(
    ("easing", "places"),
    [
        ("linear(0, 0.5 75%, 0.8, 1)", (0, 0.75, 0.875, 1)),
        ("linear(0, 0.5 25% 75%, 1)", (0, 0.25, 0.75, 1)),
    ],
)
def test_a_linear_easing_places_its_points_as_css_does(easing, places):
    assert to_easing(easing).numbers[::2] == places
