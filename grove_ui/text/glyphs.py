"""Fonts at one size, and the records under which their glyphs are stored."""

from typing import Protocol
from weakref import WeakValueDictionary

import uharfbuzz as hb

from grove_ui import limits
from grove_ui.text import raster
from grove_ui.text.raster import Bitmap, Cut, Pixels

PHASES = 4  # a glyph is rasterised for this many positions between two pixels
_PHASED_UP_TO = 40  # pixels; at larger sizes, rounding to a whole pixel cannot be seen
_LARGE_GLYPH = 96 * 96  # pixels; all the larger ones together may be as large as an image
_ASCII = bytes(range(32, 127)).decode()
MISSING_ADVANCE = 0.66  # of the font size


class GlyphSink(Protocol):
    """Keeps bitmaps. A change of `generation` means that all earlier records are void."""

    generation: int

    def add_glyph(self, pixels: Pixels, left: int, top: int, /) -> int:
        """The record of a bitmap that starts `left` of the pen and `top` above it."""

    def rect(self, width: int, height: int, /) -> int:
        """The record of a solid rectangle."""


class Face(dict[int, int]):
    """One cut of a font. Maps `glyph * PHASES + phase` to a record, which is 0 for no ink."""

    def __init__(self, glyphs: "Glyphs", cut: Cut) -> None:
        self._glyphs, self.cut = glyphs, cut
        self.shaper = shaper = hb.Font(cut.file.face)
        shaper.scale = (round(cut.size * 64),) * 2
        if cut.coordinates:
            shaper.set_var_coords_design(list(cut.coordinates))
        self._has_color = cut.file.has_color
        self.has_ascii = cut.file.covers(_ASCII)
        phased = cut.smooth and cut.size <= _PHASED_UP_TO and not self._has_color
        # Adding the bias to a position in 64ths and masking it rounds to the nearest phase.
        self.bias, self.mask = (8, 3) if phased else (32, 0)

    def __missing__(self, key: int) -> int:
        self[key] = record = self._glyphs.add(self.bitmap(key))
        if record:
            self._glyphs.origins[record] = self, key
        return record

    def bitmap(self, key: int) -> Bitmap | None:
        glyph, phase = divmod(key, PHASES)
        if not glyph:
            return raster.missing_glyph(self.cut.size)
        if self._has_color and (colored := raster.color_glyph(self.shaper, glyph)):
            return colored
        return raster.outline_glyph(self.cut, glyph, phase * 64 // PHASES)

    def stroke(self, key: int, width: float) -> Bitmap | None:
        """A band that reaches `width` to each side of the glyph's contours, if it has any."""
        glyph, phase = divmod(key, PHASES)
        if not glyph or self._has_color or not self.cut.smooth:
            return None
        return raster.outline_glyph(self.cut, glyph, phase * 64 // PHASES, width)


class Glyphs:
    """Everything that has been put in one sink since it last dropped its records."""

    def __init__(self, sink: GlyphSink) -> None:
        self.sink = sink
        self.generation = sink.generation
        self.origins: dict[int, tuple[Face, int]] = {}  # what each glyph's record was made from
        self.derived: dict[tuple[float, ...], dict[int, int]] = {}  # outlines and shadows
        self._large_area = 0
        self._faces: WeakValueDictionary[Cut, Face] = WeakValueDictionary()

    def face(self, cut: Cut) -> Face:
        face = self._faces.get(cut)
        if face is None:
            face = self._faces[cut] = Face(self, cut)
        return face

    def add(self, bitmap: Bitmap | None) -> int:
        if bitmap is None:
            return 0
        area = bitmap.pixels.shape[0] * bitmap.pixels.shape[1]
        if area > _LARGE_GLYPH:
            self._large_area += area
            if self._large_area > limits.IMAGE_PIXELS:
                raise ValueError("too many different letters are this large; use a smaller font")
        return self.sink.add_glyph(bitmap.pixels, bitmap.left, -bitmap.top)

    def forget(self) -> None:
        self.generation = self.sink.generation
        self._large_area = 0
        self.origins.clear()
        self.derived.clear()
        for face in self._faces.values():
            face.clear()
