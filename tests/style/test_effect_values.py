"""The values of effects: their mistakes, and the way from one to another."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.motion.blend import blend, can_blend
from grove_ui.style.properties import expand
from grove_ui.style.tokens import Tokens
from grove_ui.style.transforms import matrix_of

TRANSFORMS = st.sampled_from(
    [
        "none",
        "translate(10%, 4px) rotate(30deg)",
        "rotate(100deg) scale(2, 0.5)",
        "scaleX(-1) skewX(20deg)",
        "matrix(1, 0.2, -0.3, 2, 5, 6)",
        "perspective(300px) rotateY(40deg)",
        "rotate3d(1, 1, 0, 50deg) translateZ(9px)",
    ]
)


def parsed(name, raw):
    return expand(name, raw, Tokens())[0][1]


@pytest.mark.parametrize(
    ("name", "raw", "message"),
    [
        ("filter", "blurr(2px)", "did you mean 'blur'"),
        ("filter", "blur(900px)", "the limit is 256"),
        ("filter", "drop-shadow(0 0 900px)", "the limit is 256"),
        ("filter", "brightness(-1)", "too small"),
        ("filter", "drop-shadow(red)", "x, y, blur and a colour"),
        ("filter", "blur(1px) " * 33, "more than 32"),
        ("filter", "blur(1px), sepia(1)", "a function such as"),
        ("filter", "blur(2px", "brackets"),
        ("backdrop_filter", 4, "functions such as blur"),
        ("transform", "translate(4px 5px)", "a length"),
        ("transform", "matrix(1, 2)", "has 2 values, but takes 6"),
        ("transform", "rotate(nan)", "finite"),
        ("transform", "translateX(min(5%, 9px))", "no percentage inside"),
        ("transform_origin", "left right", "a position"),
        ("clip_path", "polygon(0 0, 9 9)", "3 to 1,000 points"),
        ("clip_path", "polygon(0 0, 9 9, 4)", "a point's x and y"),
        ("clip_path", f"path('M 0 0 {'L 1 1 ' * 1000}')", "limit of 1,000 points"),
        ("clip_path", "circle(1px 2px)", "circle\\(40% at"),
        ("clip_path", "circle(4px at)", "needs values"),
        ("clip_path", "circle() inset(0)", "one shape"),
        ("clip_path", "url(#a)", "use inset, rect"),
        ("mix_blend_mode", "add", "plus-lighter"),
        ("shader", {"src": "a.frag", "textures": ["a.png"]}, "names and images"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named(name, raw, message):
    with pytest.raises(ValueError, match=message):
        parsed(name, raw)


@pytest.mark.parametrize(
    ("name", "raw", "same"),
    [
        ("transform", "ROTATE( 0.25turn )scalex(200%)", "rotateZ(90deg) scale(2, 1)"),
        (
            "transform",
            ["skew(10)", "translate(calc(5% + 2px))"],
            "skewX(10deg) translateX(calc(2px + 5%))",
        ),
        ("filter", "grayscale(300%) blur(4)", "grayscale() blur(4px)"),
        ("filter", "drop-shadow(rgba(0, 0, 0, 1) 1px 2px)", "drop-shadow(1 2 0)"),
        ("clip_path", "ellipse(calc(20px / 2) 5% at top)", "ellipse(10px 5% at 50% 0%)"),
    ],
)
def test_spellings(name, raw, same):
    assert parsed(name, raw) == parsed(name, same)


@pytest.mark.parametrize(
    ("name", "first", "last", "halfway"),
    [
        ("filter", "none", "blur(4px) brightness(2)", "blur(2px) brightness(1.5)"),
        (
            "filter",
            "sepia(1) drop-shadow(2 4 6 red)",
            "sepia(0)",
            "sepia(0.5) drop-shadow(1 2 3 rgb(255 0 0 / 0.5))",
        ),
        ("filter", "sepia(1)", "blur(1px)", None),
        ("transform", "none", "rotateX(720deg) scale(3)", "rotateX(360deg) scale(2)"),
        ("transform", "translateX(8px)", "translateY(50%)", "translate(4px, 25%)"),
        ("transform", "scale(0)", "rotate(9deg)", None),
        ("clip_path", "circle(0 at 0 0)", "circle(80px at 8px 0)", "circle(40px at 4px 0)"),
        (
            "clip_path",
            "path('M 0 0 L 8 0 L 0 8')",
            "path('M 0 0 L 4 0 L 0 4')",
            "path('M 0 0 L 6 0 L 0 6')",
        ),
        ("clip_path", "circle()", "circle(9px)", None),
        ("clip_path", "none", "circle(9px)", None),
        ("clip_path", "polygon(0 0, 1 1, 2 0)", "polygon(0 0, 1 1, 2 0, 3 3)", None),
        ("transform_origin", "left top", "10px 100%", "5px 50%"),
    ],
)
def test_halfway(name, first, last, halfway):
    first, last = parsed(name, first), parsed(name, last)
    assert can_blend(name, first, last) == bool(halfway)
    assert blend(name, first, last, 0.5) == (parsed(name, halfway) if halfway else last)


def test_unlike_transforms_turn_the_short_way_and_keep_their_size():
    first, last = (parsed("transform", raw) for raw in ("rotate(350deg)", "scale(3) rotate(30deg)"))
    expected = matrix_of(parsed("transform", "scale(2) rotate(10deg)"), 0, 0)
    assert matrix_of(blend("transform", first, last, 0.5), 0, 0) == pytest.approx(expected)


@given(TRANSFORMS, TRANSFORMS)
def test_a_blend_of_transforms_starts_and_ends_where_they_are(first, last):
    ends = parsed("transform", first), parsed("transform", last)
    for end, amount in zip(ends, (1e-9, 1 - 1e-9), strict=True):
        found, expected = (
            matrix_of(each, 80, 30) for each in (blend("transform", *ends, amount), end)
        )
        assert np.allclose(found / found[3, 3], expected / expected[3, 3], atol=1e-5)


def test_a_transition_of_transform_moves_the_widget():
    box = {
        "type": "panel",
        "id": "a",
        "width": 40,
        "height": 9,
        "transition": "transform 1s linear",
    }
    with grove_ui.load({"root": {"type": "panel", "children": [box]}}) as ui:
        ui.update(0)
        ui.update(0)
        ui["a"].transform = "translateX(2em) translateX(100%)"
        ui.update(0)
        ui.update(0.5)
        assert ui["a"].bounds.x == 34


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("filter", "none"),
        ("filter", "blur(2px) hue-rotate(1turn) drop-shadow(1px 2px 3px #ff000080)"),
        (
            "transform",
            "translate(calc(50% - 2px), 3px) scaleZ(2) rotateX(9deg) skewY(4deg) rotate(5)",
        ),
        ("transform", "perspective(500px) matrix(1, 2, 3, 4, 5, 6) translateZ(4px) scale(2)"),
        ("transform_origin", "right 4px top 25%"),
        ("clip_path", "xywh(1px 2px 50% 25% round 4px 5px / 6px)"),
        ("clip_path", "ellipse(closest-side 40% at min(50%, 9px) 0)"),
        ("clip_path", "polygon(evenodd, 0 0, 100% 0, 4px 5px)"),
        ("clip_path", "path('M 0 0 L 8 0 L 0 8 Z')"),
    ],
)
def test_what_a_style_gives_can_be_read_and_assigned_again(name, raw):
    with grove_ui.load({"styles": {"panel": {name: raw}}, "root": {"type": "panel"}}) as ui:
        assert parsed(name, getattr(ui.root, name)) == parsed(name, raw)
