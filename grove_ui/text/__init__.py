"""Turns strings into glyph quads. It knows no widgets and no GL: bitmaps go to a `GlyphSink`.

    font = Typesetter(sink).font(TextStyle(size=16), scale=1.0)
    lines = Paragraph("Hello, world", font, Flow(align="center")).lines(width=200)
    instances = lines.quads()

Sizes and positions in the interface are logical pixels. Quads, and everything marked as such,
are device pixels. `grove_ui.text.caret` maps between string indices and points.
"""

from grove_ui.text.font import Font, TextStyle
from grove_ui.text.fontfile import Family, FontFile
from grove_ui.text.glyphs import GlyphSink
from grove_ui.text.lines import Flow, Line, Lines
from grove_ui.text.paragraph import Paragraph
from grove_ui.text.pieces import Inline, Span
from grove_ui.text.typesetter import Typesetter

__all__ = [
    "Family",
    "Flow",
    "Font",
    "FontFile",
    "GlyphSink",
    "Inline",
    "Line",
    "Lines",
    "Paragraph",
    "Span",
    "TextStyle",
    "Typesetter",
]
