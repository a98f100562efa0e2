"""BMFont, WOFF and WOFF2."""

import io
import re
import sys

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from typeset import block_font, drawn, screen

import grove_ui
from grove_ui.testing import Pilot
from grove_ui.text import FontFile, sfnt

RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
FONT = """info face="Two Words" size=-10 bold=0 charset="ANSI" unicode=0 padding=0,0,0,0
common lineHeight=12 base=9 scaleW=16 scaleH=8 pages=2 packed=0
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=5
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=3 xadvance=7 page=0 chnl=4
char id=66 x=4 y=0 width=5 height=5 xoffset=0 yoffset=4 xadvance=6 page=0 chnl=2
char id=67 x=0 y=0 width=4 height=4 xoffset=0 yoffset=5 xadvance=5 page=1 chnl=15
char id=128 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=9 page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"""


def as_xml(text):
    quoted = re.sub(r'=([^"\s]+)', r'="\1"', text)
    return "<?xml version='1.0'?><font>" + re.sub("(.+)", r"<\1/>", quoted) + "</font>"


def shown(folder, text, font=FONT, page=None, **style):
    """A is a white block, B is white in a black ring, and C is green. The text is blue on red."""
    if page is None:
        page = np.zeros((8, 16, 4), np.uint8)
        page[:6, :4], page[:5, 4:9, 3], page[1:4, 5:8] = 255, 255, 255
    Image.fromarray(page).save(folder / "page 0.png")
    Image.new("RGB", (4, 4), "lime").save(folder / "page 1.png")
    (folder / "a.fnt").write_bytes(font if isinstance(font, bytes) else font.encode())
    style = {"font_family": "a.fnt", "font_size": 10, "color": "blue", **style}
    style["value" if "type" in style else "text"] = text
    ui, widget = screen(folder, style, background="red", line_height="normal")
    return ui, widget, lambda: np.asarray(Pilot(ui).screenshot().convert("RGB"))


@pytest.mark.parametrize(
    "font",
    [FONT, as_xml(FONT), FONT.replace("\n", "\r\n").encode("utf-8-sig"), FONT.encode("utf-16")],
    ids=["text", "xml", "windows", "utf-16"],
)
@pytest.mark.parametrize("zoom", [1, 3])
def test_a_bmfont_is_placed_kerned_and_tinted(tmp_path, font, zoom):
    _, widget, picture = shown(tmp_path, "AB C", font, font_size=10 * zoom)
    expected = np.full((12, 20, 3), RED)
    expected[3:9, 1:5] = BLUE
    expected[4:9, 6:11], expected[5:8, 7:10] = BLACK, BLUE
    expected[5:9, 15:19] = GREEN
    assert (picture()[: 12 * zoom, : 20 * zoom] == expected.repeat(zoom, 0).repeat(zoom, 1)).all()
    assert widget.rect[2:] == (20 * zoom, 12 * zoom)


def test_outlines_and_shadows_follow_its_shapes(tmp_path):
    *_, picture = shown(tmp_path, "A", text_outline="1 lime", text_shadow="10 0 0 black")
    expected = np.full((12, 20, 3), RED)
    expected[2:10, 0:6], expected[3:9, 1:5], expected[2:10, 10:16] = GREEN, BLUE, BLACK
    assert (picture()[:12, :20] == expected).all()


def test_what_it_lacks_comes_from_the_next_font_and_its_code_page_is_read(tmp_path):
    _, widget, _ = shown(tmp_path, "A€z")
    a, euro, z = drawn(widget)
    assert (a[:4], euro[:4]) == ((1, 3, 5, 9), (7, 0, 9, 2))
    assert z[0] >= 16
    assert not widget.undrawn_characters


def test_a_click_puts_the_caret_between_its_letters(tmp_path):
    ui, field, _ = shown(tmp_path, "ABAB", type="text_input", padding=0, border_width=0)
    pilot = Pilot(ui)
    pilot.click((12, field.rect.height / 2))
    pilot.type("C")
    assert field.value == "ABCAB"


@pytest.mark.parametrize("kind", ["on black", "black", "packed"])
def test_one_ink_takes_the_texts_colour(tmp_path, kind):
    page = np.zeros((8, 16, 4), np.uint8)
    page[..., 3] = 255 * (kind == "on black")
    page[:6, :2] = {"on black": 255, "black": (0, 0, 0, 255), "packed": (255, 0, 0, 0)}[kind]
    font = FONT.replace("packed=0", f"packed={int(kind == 'packed')}")
    assert shown(tmp_path, "A", font, page)[2]()[5, 1:5].tolist() == [BLUE, BLUE, RED, RED]


def test_a_page_reloads(tmp_path):
    ui, _, picture = shown(tmp_path, "C")
    assert picture()[6, 1].tolist() == GREEN
    Image.new("RGB", (40, 4), "yellow").save(tmp_path / "page 1.png")
    ui.reload()
    assert picture()[6, 1].tolist() == [255, 255, 0]


def test_more_pairs_than_one_table_holds_are_all_kerned():
    import uharfbuzz as hb

    codes = range(0x4E00, 0x4E00 + 150)
    kerning = {(a, b): (a + 3 * b) % 41 - 20 for a in codes for b in codes}
    font = hb.Font(FontFile(sfnt.for_shaping(160, 9, 3, dict.fromkeys(codes, 100), kerning)).face)
    for pair in list(kerning)[::97]:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(pair))
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        assert [each.x_advance for each in buffer.glyph_positions] == [100 + kerning[pair], 100]


@pytest.mark.parametrize(
    ("font", "said"),
    [
        (FONT.replace("x=4 ", "x=40 "), "line 8: this character is not inside its page"),
        (FONT.replace("x=4 ", "x=four "), "line 8: 'x' must be a number"),
        (FONT.replace("page=1", "page=2"), "line 9: there is no page 2; it has 0, 1"),
        (FONT.replace("page 1.png", "page 2.png"), "line 4: cannot find the file"),
        (FONT.replace("page 1.png", "a.fnt"), "line 4: 'a.fnt' is damaged"),
        (FONT[: FONT.index("char id=66")], "line 5: it is cut short"),
        (FONT[: FONT.index("xadvance=9")], "line 10: this char has no 'xadvance'"),
        (FONT + "distanceField fieldType=msdf", "line 13: a distance field"),
        (as_xml(FONT)[:-9], "line 12: unclosed token"),
        ("<!DOCTYPE f [<!ENTITY a 'b'>]><font/>", "no entities"),
        ("BMF\3", "export it as text or XML"),
        ("", "it is not a BMFont"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_in_a_bmfont_has_its_line(tmp_path, font, said):
    with pytest.raises(grove_ui.LayoutError) as raised:
        shown(tmp_path, "A", font)
    assert said in raised.value.diagnostics[0].message


def packed(flavor):
    font, file = TTFont(io.BytesIO(block_font())), io.BytesIO()
    font.flavor = flavor
    font.save(file)
    return file.getvalue()


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_woff_font_draws_as_its_ttf_does(tmp_path, flavor):
    (tmp_path / "a.ttf").write_bytes(block_font())
    (tmp_path / f"a.{flavor}").write_bytes(packed(flavor))
    plain, web = (
        drawn(screen(tmp_path, {"text": "AB", "font_family": f"a.{suffix}"})[1])
        for suffix in ("ttf", flavor)
    )
    assert web == plain


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_woff_font_that_cannot_be_used_says_why(flavor, monkeypatch):
    data = packed(flavor)
    sfnt.unpacked.cache_clear()
    with pytest.raises(ValueError, match="damaged or cut short"):
        FontFile(data[:-20])
    monkeypatch.setattr(sfnt, "UNPACKED_BYTES", 100)
    with pytest.raises(ValueError, match="over the limit"):
        FontFile(data[:16] + bytes(4) + data[20:])
    monkeypatch.setitem(sys.modules, "brotli", None)
    with pytest.raises(ValueError, match="pip install fonttools brotli"):
        FontFile(data)
