"""Each kind of font shows what it holds, and one that cannot is reported."""

import io
import struct

import numpy as np
import pytest
from fontTools.ttLib.tables.otTables import PaintFormat
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import load, write
from typeset import block_font, drawn, font, glyphs, screen

from grove_ui.cli import main
from grove_ui.primitives import text_fonts
from grove_ui.testing import Pilot
from grove_ui.text import FontFile, Paragraph

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
FROG = "\U0001f438"
TEXT_COLOR = 0xFFFF  # in place of an index into the palette


def shown(folder, data, text="A", name="font.ttf", **style):
    """The UI, and a function for the colour at a point of a blue text, 40 pixels high."""
    (folder / name).write_bytes(data)
    style = {"font_family": name, "font_size": 40, "color": "blue", **style}
    ui, _ = screen(folder, {"text": text, **style})
    return ui, lambda x, y: Pilot(ui, strict=False).screenshot().convert("RGB").getpixel((x, y))


def strikes(*sizes, depth=1, tags=("EBLC", "EBDT"), format=1):
    """Tables in which the letter is each (size, advance, rows) in turn."""
    heads, indices, data = b"", b"", struct.pack(">I", (3 if depth == 32 else 2) << 16)
    for size, advance, rows in sizes:
        glyph = struct.pack(">5B", size, size, 0, size, advance) + rows
        line = struct.pack(">2bB9x", size, 0, size)
        heads += struct.pack(">4I", 8 + 48 * len(sizes) + len(indices), 24, 1, 0) + 2 * line
        heads += struct.pack(">2H4B", 1, 1, size, size, depth, 1)
        indices += struct.pack(">2HI2H3I", 1, 1, 8, 1, format, len(data), 0, len(glyph))
        data += glyph
    return dict(zip(tags, (data[:4] + struct.pack(">I", len(sizes)) + heads + indices, data)))  # noqa: B905


def red_png():
    Image.new("RGB", (8, 8), RED).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def layered(*layers):
    def add(builder):
        builder.setupCOLR({"letter": [*layers] if isinstance(layers[0], tuple) else layers[0]})
        builder.setupCPAL([[(1, 0, 0, 1)]])

    return {"COLR": add}


def solid(index):
    paint = {"Format": PaintFormat.PaintSolid, "PaletteIndex": index, "Alpha": 1}
    return {"Format": PaintFormat.PaintGlyph, "Glyph": "block", "Paint": paint}


_PNG, _COLOR_STRIKE = red_png(), {"depth": 32, "tags": ("CBLC", "CBDT")}
_SBIX = struct.pack(">2H5I2h4s", 8, 72, 24, 24, *[32 + len(_PNG)] * 3, 0, 0, b"png ") + _PNG
_DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg"><rect id="glyph1" width="9" height="9"/></svg>'
SVG = struct.pack(">H2IH2H2I", 0, 10, 0, 1, 1, 1, 14, len(_DRAWING)) + _DRAWING
FORMATS = {
    "COLRv0": (layered(("block", 0)), RED, RED),
    "COLRv1": (layered(solid(0)), RED, RED),
    "COLRv0 in the text's colour": (layered(("block", TEXT_COLOR)), BLUE, BLUE),
    "COLRv1 in the text's colour": (layered(solid(TEXT_COLOR)), BLUE, BLUE),
    "the text's colour above": (layered(("block", 0), ("half", TEXT_COLOR)), BLUE, RED),
    "the text's colour below": (layered(("block", TEXT_COLOR), ("half", 0)), RED, BLUE),
    "sbix": ({"sbix": struct.pack(">2H2I", 1, 1, 1, 12) + _SBIX}, RED, RED),
    "CBDT of PNGs": (
        strikes((8, 8, struct.pack(">I", len(_PNG)) + _PNG), format=17, **_COLOR_STRIKE), RED, RED
    ),
    "CBDT of pixels": (strikes((8, 8, b"\0\0\xff\xff" * 64), **_COLOR_STRIKE), RED, RED),
    "1 bit": (strikes((8, 8, b"\xf0" * 8)), BLUE, BLACK),
    "2 bits": (strikes((8, 8, b"\xff\x55" * 8), depth=2), BLUE, (0, 0, 85)),
    "4 bits": (strikes((8, 8, b"\xff\xff\x33\x33" * 8), depth=4), BLUE, (0, 0, 51)),
    "8 bits": (strikes((8, 8, (b"\xff" * 4 + b"\x40" * 4) * 8), depth=8), BLUE, (0, 0, 64)),
    "Apple's strikes": (strikes((8, 8, b"\xf0" * 8), tags=("bloc", "bdat")), BLUE, BLACK),
}  # fmt: skip


@pytest.mark.parametrize("smooth", ["auto", "never"])
@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_drawn_at_the_fonts_size(tmp_path, kind, smooth):
    tables, left, right = FORMATS[kind]
    ui, at = shown(tmp_path, block_font(ink=False, **tables), font_smooth=smooth)
    assert (at(10, 20), at(30, 20), at(45, 20), ui.errors) == (left, right, BLACK, [])


def test_the_strike_that_scales_best_is_used_with_its_own_advance(tmp_path):
    data = block_font(ink=False, **strikes((6, 7, b"\xfc" * 6), (8, 10, b"\xff" * 8)))
    for size, width in ((6, 14), (8, 20), (12, 28), (16, 40)):
        ui, _ = shown(tmp_path, data, "AA", "font.otb", font_size=size)
        [label] = ui.root.children
        assert label.rect.width == width
        assert all((glyph.pixels == 255).all() for glyph in drawn(label))


@given(st.floats(4, 90), st.booleans(), st.booleans())
def test_a_bitmap_font_keeps_its_ink_at_any_size(size, italic, bold):
    family = (FontFile(block_font(ink=False, **strikes((8, 9, b"\xf0" * 8)))),)
    chosen = font(families=(family,), size=size, italic=italic, weight=700 if bold else 400)
    [glyph] = glyphs(Paragraph("A", chosen).lines().quads())
    columns = 5 if bold else 4
    assert np.sum(glyph.pixels[..., 3] / 255) == pytest.approx(chosen.size**2 * columns / 8, 0.02)


@pytest.mark.parametrize(
    ("holds", "text", "is_own"),
    [
        (FROG, FROG, True),
        ("❤", "❤\ufe0f", True),
        ("a" + FROG, FROG, True),
        ("a❤", "❤\ufe0f", False),
        (FROG, "🦊", False),
    ],
)
def test_a_named_font_draws_its_own_emoji(tmp_path, holds, text, is_own):
    ui, at = shown(tmp_path, block_font(holds), text)
    [glyph] = drawn(ui.root.children[0])
    assert (at(20, 20) == BLUE, glyph.is_colored) == (is_own, not is_own)


@pytest.mark.parametrize("family", ["Inter", "monospace", "DejaVu Sans"])
def test_an_installed_text_font_leaves_emoji_in_colour(tmp_path, family):
    _, label = screen(tmp_path, {"text": "😀⬜", "font_family": family})
    assert [glyph.is_colored for glyph in drawn(label)] == [True, True]


def test_digits_and_spaces_do_not_come_from_an_emoji_font(tmp_path):
    ui, _ = shown(tmp_path, block_font(" 12#\u20e3" + FROG), "1 #2")
    _, plain = screen(tmp_path, {"text": "1 #2", "font_size": 40})
    assert drawn(ui.root.children[0]) == drawn(plain)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (block_font(ink=False), "no letters that can be drawn"),
        (block_font().replace(b"hhea", b"hhez"), "no letters that can be drawn"),
        (block_font(ink=False, SVG=SVG), "SVG, so it is not used"),
        (block_font(SVG=SVG), "SVG, so only its outlines"),
    ],
    ids=["blank", "damaged", "svg", "svg and outlines"],
)
def test_a_font_that_cannot_be_drawn_is_reported_and_hides_no_text(tmp_path, capsys, data, words):
    ui, _ = shown(tmp_path, data)
    [error] = ui.errors
    assert words in error.message
    assert len(drawn(ui.root.children[0])) == 1
    assert main(["check", str(tmp_path)]) == 1
    assert capsys.readouterr().out.count(words) == 1


def test_one_bad_font_of_the_theme_leaves_the_others_in_use(tmp_path, capsys):
    (tmp_path / "good.ttf").write_bytes(block_font(advance=2000))
    (tmp_path / "blank.ttf").write_bytes(block_font(ink=False))
    theme = write(tmp_path / "theme.yaml", "fonts:\n  Good: good.ttf\n  Blank: blank.ttf")
    text = "{type: text, text: A, font_family: Good, font_size: 10, position: absolute}"
    ui = load(tmp_path, f"theme: theme.yaml\nroot: {{type: panel, children: [{text}]}}")
    assert ui.root.children[0].rect.width == 20
    assert "'Blank'" in ui.errors[0].message
    assert main(["check", str(theme)]) == 1
    assert "theme.yaml:3:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("family", "words"),
    [
        ("Intre", "did you mean 'Inter'"),
        ("[Intre, serif]", "did you mean 'Inter'"),
        ("Nowhere Grotesk", "neither in the theme nor installed"),
        ("dots.bdf", "is not read"),
    ],
)
def test_an_unknown_family_is_reported_once_where_it_is_named(tmp_path, family, words):
    ui = load(
        tmp_path,
        f"""
        root:
          type: panel
          font_family: {family}
          children: [{{type: text, text: abc}}, {{type: button, text: abc}}]
        """,
    )
    assert [(error.line, words in error.message) for error in ui.errors] == [(3, True)]
    assert len(drawn(ui.root.children[0])) == 3
    ui.root.font_family = ["Nowhere Grotesk", "Inter"]  # as for a font that only some players have
    ui.update(0)
    assert ui.errors == []


def test_check_finds_fonts_that_are_not_shown_yet_and_letters_that_none_has(tmp_path, capsys):
    load(
        tmp_path,
        r"""
        styles:
          text:hover: {font_family: Nowhere Grotesk}
        root:
          type: panel
          children:
            - {type: text, text: "a\U0010fff3"}
            - {type: text, text: "[font=Elsewhere]a[/font] [icon=x]", markup: true}
        """.replace("text:hover", '"text:hover"'),
    )
    assert main(["check", str(tmp_path)]) == 1
    hover, letter, tag = (line for line in capsys.readouterr().out.splitlines() if line[0] != " ")
    assert ":2:" in hover and "'Nowhere Grotesk'" in hover
    assert ":6:" in letter and "no font has U+10FFF3" in letter
    assert ":7:" in tag and "'Elsewhere'" in tag


def test_font_files_are_limited_together(tmp_path, monkeypatch):
    monkeypatch.setattr(text_fonts, "FONT_BYTES", 2 * len(block_font()))
    for number in range(5):
        (tmp_path / f"{number}.ttf").write_bytes(block_font())
    ui, _ = screen(tmp_path, {"text": "A", "font_family": [f"{n}.ttf" for n in range(5)]})
    assert "fonts are limited" in ui.errors[0].message
