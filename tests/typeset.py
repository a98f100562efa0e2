"""Helpers for tests of text: fonts made to order, and glyph instances read back."""

import json
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st
from support import load

from grove_ui.core.widget import element_of
from grove_ui.scene.resolve import indent
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import COLOR_GLYPH
from grove_ui.text import TextStyle
from grove_ui.text.quads import moved

RESOURCES = Resources()  # for text that is set with no UI

PROSE = "The quick brown fox jumps over the lazy dog, and then it runs far away to the old hills."

_PARTS = [
    "a", "fi", "Word", " ", "  ", "\n", "\r\n", "\t", "-", "12", "(", ")", ".", "\xad", "e\u0301",
    "שלום", "لا", "مرحبا", "٣", "क्षि", "漢", "。", "👍🏽", "❤️", "\u200d", "\u2067", "\u2069", "\0",
]  # fmt: skip
ANY_TEXT = st.lists(st.sampled_from(_PARTS), max_size=16).map("".join)


class Glyph(NamedTuple):
    """Where an instance's bitmap lies, in device pixels."""

    left: float
    top: float
    right: float
    bottom: float
    bitmap: tuple[tuple[int, ...], bytes]  # its shape and its pixels
    tint: int
    is_colored: bool

    @property
    def pixels(self):
        return np.frombuffer(self.bitmap[1], np.uint8).reshape(self.bitmap[0])


def glyphs(quads, store=RESOURCES.store):
    found = []
    for x, y, record, tint in QUAD.iter_unpack(quads):
        kind, page, _, _, *region, left, top, width, height = store.records[record][:12].tolist()
        column, row, columns, rows = map(int, region)
        pixels = store.pixels(int(page))[row : row + rows, column : column + columns]
        edges = x + left, y + top, x + left + width, y + top + height
        found.append(Glyph(*edges, (pixels.shape, pixels.tobytes()), tint, kind == COLOR_GLYPH))
    return found


def font(scale=1.0, **style):
    return RESOURCES.typesetter.font(TextStyle(**style), scale)


def rows(lines):
    return [lines.shaped.text[line.start : line.end] for line in lines]


def block_font(characters="AB", advance=1000, color=None, ink=True, **tables):
    """A font in which every character is a full square of one em, standing on the baseline.

    It also has the glyphs `block` and `half`, the left half of that, for `tables` to use. Each of
    those is a table's bytes, or a function that adds it to the builder.
    """
    from io import BytesIO

    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib.tables.DefaultTable import DefaultTable

    def box(width):
        pen = TTGlyphPen(None)
        if width:
            pen.moveTo((0, 0))
            for point in ((0, 1000), (width, 1000), (width, 0)):
                pen.lineTo(point)
            pen.closePath()
        return pen.glyph()

    shapes = {".notdef": box(0), "letter": box(1000 * ink), "block": box(1000), "half": box(500)}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "letter"))
    builder.setupGlyf(shapes)
    builder.setupHorizontalMetrics(dict.fromkeys(shapes, (advance, 0)))
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if color:
        builder.setupCOLR({"letter": [("block", 0)]})
        builder.setupCPAL([[color]])
    for tag, table in tables.items():
        if callable(table):
            table(builder)
        else:
            builder.font[tag.ljust(4)] = raw = DefaultTable(tag.ljust(4))
            raw.data = table
    builder.save(file := BytesIO())
    return file.getvalue()


def screen(folder, widget, scale=1, state=None, **panel):
    """A black 200 x 100 UI that holds one widget, a text unless it says otherwise; and that."""
    root = {"type": "panel", "background": "black", "align_items": "start", **panel}
    layout = {"state": state or {}, "root": {**root, "children": [{"type": "text", **widget}]}}
    ui = load(folder, json.dumps(layout), "screen.json", size=(200, 100), scale=scale)
    return ui, ui.root.children[0]


def drawn(widget):
    """The glyphs that the scene holds for a widget that has no box to paint."""
    element_of(widget).tree.settle()
    scene, node = element_of(widget).tree.scene, element_of(widget).scene_index
    return glyphs(moved(scene.quads[node], indent(scene, node)), scene.store)
