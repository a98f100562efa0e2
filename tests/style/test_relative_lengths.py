"""Formulas, and units that follow the font size, the theme and the window."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load

import grove_ui
from grove_ui.authoring import computed_style


@pytest.fixture
def screen(tmp_path):
    def make(box="", top=""):
        return load(
            tmp_path,
            f"{top}\nroot: {{type: panel, id: top, font_size: 10, width: 200, align_items: start,"
            f" children: [{{type: panel, id: box, {box}, children: [{{type: panel, id: in}}]}}]}}",
            size=(400, 300),
        )

    return make


@pytest.mark.parametrize(
    ("length", "pixels"),
    [
        *[("3em", 30), ("2rem", 28), ("10vw", 40), ("10vh", 30), ("10vmin", 30), ("10vmax", 40)],
        ("calc(50% - 2em)", 80),
        ("calc((100% - 2rem - 2px)/2)", 85),
        ("calc(100% - 2 * $space_md - -4)", 180),
        ("min(80%, 15em, 40vw)", 150),
        ("max(10% + 1em, 20px)", 30),
        ("clamp(90px, 10%, 50px)", 90),
        ("calc(100% - min(50%, 30px) * 2)", 140),
        ("calc(10px - 50%)", 0),
        ("calc(1em - 50px)", 0),
    ],
)
def test_a_length_comes_to_pixels(screen, length, pixels):
    assert screen(f'width: "{length}"')["box"].rect.width == pixels


@given(st.integers(0, 100), st.integers(-50, 50), st.integers(0, 200), st.integers(-3, 3))
def test_formulas_are_arithmetic(share, plus, cap, factor):
    left = f"calc(10px - {factor} * min({share}% + {plus}px, {cap}px))"
    box = {"type": "panel", "id": "box", "position": "absolute", "left": left}
    ui = grove_ui.load({"root": {"type": "panel", "children": [box]}}, size=(200, 100))
    assert ui["box"].rect.x == 10 - factor * min(2 * share + plus, cap)


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ("width: calc(100%-20px)", "spaces around"),
        ("width: calc(1em / 0)", r"calc\(1em / 0\).*divides by zero"),
        ("width: calc(2px * 3%)", "no unit can multiply"),
        ("width: calc(2pt)", "not '2pt'"),
        ("width: calc(1e99px)", "too large"),
        ("width: calc(1px", "brackets"),
        ('width: "clamp(1px, 2px)"', "takes 3"),
        (f"width: calc{'(' * 40}1{')' * 40}", "32 deep"),
        ("border_width: calc(5%)", "not '5%'"),
        ("opacity: 1em", "not '1em'"),
        ("box_shadow: 1em 1em rde", "rde"),
    ],
)
def test_a_mistake_is_named(screen, box, cause):
    with pytest.raises(grove_ui.LayoutError, match=cause):
        screen(box)


def test_units_work_inside_any_value(screen):
    ui = screen(
        "box_shadow: 0 .5em calc(1em + 2px) currentColor, color: red,"
        " translate: [calc(50% - 1em), 0],"
        " border: 0.2em, line_height: 2em, letter_spacing: 0.1em, width: 100,"
        " display: grid, grid_template_columns: 3em 1fr"
    )
    style = computed_style(ui["box"])
    assert style["box_shadow"][0][:5] == (0, 5, 12, 0, (1, 0, 0, 1))
    assert (ui["box"].bounds.x, ui["in"].rect.x, ui["in"].rect.width) == (40, 2, 30)
    ui["in"].font_size = 30
    assert ui["in"].letter_spacing == 1  # it is inherited as pixels


def test_em_follows_the_font_size_however_that_is_set(screen):
    ui = screen("width: 2em, font_size: 150%", "styles: {'#in': {width: 1em}}")
    assert (ui["box"].rect.width, ui["in"].rect.width) == (30, 15)
    ui["top"].font_size = 20
    assert (ui["box"].rect.width, ui["in"].rect.width) == (60, 30)
    ui["box"].font_size = "2em"
    ui["box"].height = "1em"
    assert (ui["box"].rect.width, ui["box"].rect.height, ui["in"].rect.width) == (80, 40, 40)
    ui["box"].animate(font_size=20, duration=1, easing="linear")
    ui.update(0.5)
    assert (ui["box"].rect.width, ui["box"].rect.height, ui["in"].rect.width) == (60, 30, 30)


def test_units_follow_the_window_and_the_theme(screen, tmp_path):
    ui = screen("width: 2rem, font_size: 100vw")
    ui["box"].height = "50vh"
    ui.resize(2000, 100)
    assert (ui["box"].rect.height, ui["box"].font_size) == (50, grove_ui.limits.FONT_SIZE)
    (tmp_path / "fluid.yaml").write_text("tokens: {font_md: 1vw}")
    ui.theme = str(tmp_path / "fluid.yaml")
    assert ui["box"].rect.width == 40
    ui.resize(1000, 100)
    assert ui["box"].rect.width == 20


def test_any_length_animates_to_any_other(screen):
    frames = "animations: {grow: {from: {height: 2em}, to: {height: 20vh}}}"
    ui = screen("width: 2em, transition: width 1s linear, animation: grow 2s linear", frames)
    ui.update(0)
    ui["box"].width = "min(50%, 300px)"
    ui.update(0)
    ui.update(0.5)
    assert (ui["box"].rect.width, ui["box"].rect.height) == (60, 30)
    ui.resize(400, 500)
    ui.update(0.5)
    assert (ui["box"].rect.width, ui["box"].rect.height) == (100, 60)


def test_padding_keeps_its_pixels_while_content_is_measured(tmp_path):
    ui = load(
        tmp_path,
        "root: {type: panel, align_items: start, children: [{type: panel, id: box, children:"
        " [{type: panel, padding_left: calc(0% + 12px)}]}]}",
    )
    assert ui["box"].rect.width == 12
