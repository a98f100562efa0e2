"""SVG files show what they hold, and say what they leave out."""

import base64
import gzip
import io
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin
from support import write

import grove_ui
from grove_ui.cli import main
from grove_ui.testing import Pilot

RED, BLUE, BLACK = [255, 0, 0], [0, 0, 255], [0, 0, 0]
SIZE = 'width="40" height="40"'
PIXELS_PER = {
    "": 1, "px": 1, "pt": 4 / 3, "PT": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
    "Q": 96 / 101.6, "em": 16, "rem": 16,
}  # fmt: skip


def svg(inside, root=SIZE):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{inside}</svg>'


def square(attributes=""):
    return f"<rect {SIZE} {attributes}/>"


def shown(screen, content, more="", name="a.svg"):
    (screen.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return screen.show(f"type: image, id: a, src: {name}, {more}")


@given(st.sampled_from(list(PIXELS_PER)), st.sampled_from(list(PIXELS_PER)), st.integers(2, 18))
def test_any_unit_is_its_size_in_pixels(screen, outer, inner, side):
    def length(pixels, unit):
        return f"{pixels / PIXELS_PER[unit]}{unit}"

    line = f'<path d="M20 0V30" stroke="red" style="stroke-width: {length(2 * side, inner)}"/>'
    picture = shown(screen, svg(line, f'width="{length(40, outer)}" height="{length(30, outer)}"'))
    assert screen.ui["a"].rect == (0, 0, 40, 30)
    assert picture[10, :, 0].sum() / 255 == pytest.approx(2 * side, abs=0.3)


@given(
    st.floats(-3, 3),
    st.floats(-3, 3),
    st.sampled_from([0.001, 0.7, 1, 10.4, 999.5, 1e5, 3e9]),
    st.sampled_from([0.5, 0.73, 1]),
    st.sampled_from([" ", ",", " , ", "\n"]),
)
def test_any_view_box_fills_the_image(screen, left, top, width, ratio, comma):
    x, y, height = left * width, top * width, ratio * width
    half = f'y="{y}" width="{width / 2}" height="{height}"'
    halves = f'<rect x="{x}" {half} fill="red"/><rect x="{x + width / 2}" {half} fill="blue"/>'
    view = comma.join(f"{number:e}" for number in (x, y, width, height))
    picture = shown(screen, svg(halves, f'viewBox="{view}"'), "width: 40")
    rows = round(40 * ratio)
    assert screen.ui["a"].rect == (0, 0, 40, rows)
    assert abs(picture[:rows] - np.array([RED] * 20 + [BLUE] * 20)).max() <= 1
    assert not screen.ui.errors


@pytest.mark.parametrize(
    ("root", "size"),
    [
        ('viewBox="0 0 30 10"', (30, 10)),
        ('viewBox="0 0 30 10" width="100%" height="100%"', (30, 10)),
        ('viewBox="0 0 30 10" height="2em"', (96, 32)),
        ('viewBox="0 0 30 10" width="+6.e1" height="auto"', (60, 20)),
        ('style="width: 12px; height: 9pt"', (12, 12)),
        ('viewBox="0 0 200000 100000"', (300, 150)),
        ('width="20000" height="10000"', (20000, 10000)),
        ("", (300, 150)),
    ],
)
def test_its_own_size(tmp_path, root, size):
    path = write(tmp_path / "a.svg", svg("", root))
    ui = grove_ui.load(
        {
            "root": {
                "type": "panel",
                "align_items": "start",
                "children": [{"type": "image", "id": "a", "src": str(path)}],
            }
        }
    )
    assert ui["a"].rect[2:] == size


def test_a_view_box_of_other_proportions_is_centred(screen):
    picture = shown(screen, svg(square('fill="red"'), 'width="40" height="20" viewBox="0 0 40 40"'))
    assert picture[10].tolist() == [BLACK] * 10 + [RED] * 20 + [BLACK] * 10


@pytest.mark.parametrize(
    "inside",
    [
        *(
            square(f'fill="{fill}"')
            for fill in (
                "#f00 icc-color(press, 0, 1, 1, 0)",
                "#ff0000 device-cmyk(0, 1, 1, 0)",
                "url(#missing) red",
                "url(#missing) rgb(255 0 0)",
                "url(other.svg#a) red",
                "var(--missing, red)",
                "var(--a, var(--b, rgb(255, 0, 0)))",
                "light-dark(red, blue)",
                "rgb(255 0 0 / 100%)",
                "hsl(0deg 100% 50%)",
                "hwb(0 0% 0%)",
                " RED ",
                "#F00F",
            )
        ),
        square('fill="red" style="fill:color(display-p3 1 0 0)"'),
        square('style="fill:red;fill:oklch(0.6 0.3 29)"'),
        square('fill="blue" style="FILL: /* ; */ red !important"'),
        square('fill="currentcolor" color="red"'),
        "<style>rect {fill: red; fill: lab(54 80 70)}</style>" + square(),
        "<style><![CDATA[:root {--ink: red} .a {fill: var(--ink, blue)}]]></style>"
        + square('class="a"'),
        '<g style="--ink: red">' + square('fill="var(--ink)"') + "</g>",
        '<linearGradient id="g"><stop stop-color="red icc-color(a, 1)"/></linearGradient>'
        + square("fill=\"url('#g')\""),
        square('x="-40" fill="red" style="transform: translate(40px, 0) rotate(0deg)"'),
        "<defs>" + square('id="r" fill="red"') + '</defs><use xlink:href="#r"/>',
        "<defs>"
        + square('id="r" fill="red"')
        + '</defs><filter id="f"><feImage href="#r"/></filter>'
        + square('filter="url(#f)"'),
        '<switch><foreignObject requiredExtensions="x"/>' + square('fill="red"') + "</switch>",
        '<a href="page.html">' + square('fill="red"') + '</a><e:rect xmlns:e="editor" e:a="b"/>',
    ],
)
def test_each_of_these_is_red_and_leaves_nothing_out(screen, inside):
    assert shown(screen, svg(inside))[20, 20].tolist() == RED
    assert screen.ui.errors == []


def test_a_drawings_own_colour_comes_before_the_widgets(screen):
    inside = square('fill="currentColor"')
    assert shown(screen, svg(inside, f'{SIZE} color="red"'), "color: blue")[9, 9].tolist() == RED
    assert shown(screen, svg(svg(inside)), "color: blue")[9, 9].tolist() == BLUE
    screen.ui["a"].color = "red"
    assert screen.frame()[9, 9].tolist() == RED


PLAIN = svg(square('fill="red"'))


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<!-- é -->' + PLAIN).encode("latin-1"),
        b'\n  <?xml version="1.0"?>' + PLAIN.encode(),
        gzip.compress(PLAIN.encode()),
        PLAIN.replace('xmlns="http://www.w3.org/2000/svg"', ""),
        PLAIN.replace("<svg xmlns", "<s:svg xmlns:s").replace("<r", "<s:r").replace("</", "</s:"),
        '<!DOCTYPE svg [<!ENTITY st "fill:red">]>' + svg(square('style="&st;"')),
    ],
    ids=range(8),
)
def test_a_file_as_it_is_really_saved(screen, data):
    assert shown(screen, data, name="a.SVGZ")[20, 20].tolist() == RED


def red_picture(kind):
    if kind == "SVG":
        return PLAIN.encode()
    format, _, mode = kind.partition(" ")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("notes", "x" * 2**21, zip=True)
    Image.new("RGB", (8, 8), "red").convert(mode or "RGB").save(
        file := io.BytesIO(), format, pnginfo=notes
    )
    return file.getvalue()


@given(
    st.sampled_from(["PNG", "PNG P", "JPEG", "JPEG CMYK", "GIF", "WEBP", "BMP", "TGA", "SVG"]),
    st.sampled_from(["image/png", "IMAGE/JPG", "", "application/octet-stream;charset=utf-8"]),
    st.sampled_from(["base64", "wrapped", "unpadded", "escaped"]),
    st.sampled_from(["href", "xlink:href"]),
)
def test_an_embedded_picture_shows_however_it_is_written(screen, kind, label, coding, name):
    data = red_picture(kind)
    text = (base64.encodebytes if coding == "wrapped" else base64.b64encode)(data).decode()
    text = "," + quote(data) if coding == "escaped" else ";base64," + text
    address = f" data:{label}{text.rstrip('=') if coding == 'unpadded' else text}"
    picture = shown(screen, svg(f'<image {SIZE} {name}="{address}"/>'))
    assert picture[20, 20] == pytest.approx(RED, abs=4)
    assert screen.ui.errors == []


CUT = base64.b64encode(red_picture("PNG")[:-30]).decode()
LEFT_OUT = [
    (f'<image {SIZE} href="photo.png"/>', "'photo.png' is left out", 2),
    ('<use href="icons.svg#star"/>', "'icons.svg#star' is left out", 2),
    (f'<image {SIZE} href="data:image/png;base64,AAAA"/>', "not a PNG", 2),
    (f'<image {SIZE} href="data:image/png;base64,{CUT}"/>', "left out", 1),
    ('<rect fill="oklch(0.6 0.3 29)"/>', "the fill 'oklch", 2),
    ('<rect style="stroke: var(--nowhere)"/>', "the stroke 'var", 2),
    ('<rect fill="url(paints.svg#a)"/>', "no other file", 2),
    ('<rect width="9vw" height="1"/>', "9vw", 1),
    ('<rect><animate attributeName="x"/></rect>', "animations", 2),
    ("<foreignObject/>", "foreignObject", 2),
    ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "flowed text", 2),
    ("<style>@import url(a.css);</style>", "@import", 1),
    ("<style>@font-face {src: url(data:font/woff;base64,AA)}</style>", "@font-face", 1),
    ('<text y="99">森</text>', "森", 1),
]


@pytest.mark.parametrize(("inside", "cause", "line"), LEFT_OUT, ids=[each[1] for each in LEFT_OUT])
def test_what_is_left_out_is_listed_and_checked_while_the_rest_shows(
    screen, capsys, inside, cause, line
):
    content = svg(f"\n{inside}\n<style>.r {{fill: red}}</style>" + square('class="r"'))
    assert shown(screen, content)[20, 20].tolist() == RED
    error = screen.ui.errors[0]
    assert (error.path, error.line) == (str(screen.folder / "a.svg"), line)
    assert cause in error.message
    for file in ("screen.yaml", "a.svg"):
        assert main(["check", str(screen.folder / file)]) == 1
        assert cause in capsys.readouterr().out


def test_a_notice_lasts_until_the_file_is_mended_or_no_longer_named(screen):
    linked = svg('<image href="photo.png"/>')
    shown(screen, linked)
    Pilot(screen.ui).screenshot()  # which a failing binding would stop
    assert screen.ui.reload() and len(screen.ui.errors) == 1
    for name, text, count in [
        ("a.svg", PLAIN, 0),
        ("a.svg", linked, 1),
        ("screen.yaml", "root: {type: panel}", 0),
    ]:
        write(screen.folder / name, text)
        screen.ui.reload()
        screen.frame()
        assert len(screen.ui.errors) == count


def test_a_texture_logs_what_it_leaves_out(tmp_path, caplog):
    path = write(tmp_path / "a.svg", svg('<image href="photo.png"/>', 'viewBox="0 0 10.5 7"'))
    assert grove_ui.Renderer2D().load_texture(path).size == (10.5, 7)
    assert "photo.png" in caplog.text


def test_a_background_is_sharp_at_any_size(screen):
    write(
        screen.folder / "a.svg", svg('<rect width="2" height="4" fill="red"/>', 'viewBox="0 0 4 4"')
    )
    screen.show("type: panel, flex: 1, background: a.svg", size=(1400, 20))
    screen.ui.wait_for_pictures()
    row = screen.frame()[9]
    assert row.tolist() == [RED] * 700 + [BLACK] * 700


def test_a_sheet_of_drawings_is_cut_at_the_size_shown(screen):
    halves = '<rect width="2" height="2" fill="red"/><rect x="2" width="2" height="2" fill="blue"/>'
    picture = shown(screen, svg(halves, 'viewBox="0 0 4 2"'), "frames: 2, frame: 1, width: 40")
    assert (picture == BLUE).all()


def test_check_finds_the_pictures_that_only_drawing_would(tmp_path, capsys):
    Image.effect_noise((600, 600), 60).save(tmp_path / "fine.png")
    data = bytearray((tmp_path / "fine.png").read_bytes())
    data[9000:9400] = b"\xff" * 400
    (tmp_path / "spoilt.png").write_bytes(data)
    layout = """
    state: {portrait: spoilt.png, note: elsewhere.png}
    root:
      type: panel
      children:
        - {type: image, src: fine.png, region: [590, 0, 20, 20]}
        - {type: panel, background: {image: fine.png, slice: 400}}
        - {type: text, markup: true, text: "[img=missing.png] [img=${portrait}]"}
        - {type: image, src: fine.png, region: "${[0, 0, 1, 1]}"}
    """
    assert main(["check", str(write(tmp_path / "screen.yaml", layout))]) == 1
    found = [line for line in capsys.readouterr().out.splitlines() if "screen.yaml:" in line]
    causes = "cannot find", "damaged", "not inside", "overlap"
    assert all(cause in line for cause, line in zip(causes, found, strict=True))
