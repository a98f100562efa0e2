"""Fonts at one size, and the records under which their glyphs are stored."""

from collections.abc import Collection
from contextlib import suppress
from typing import Protocol
from weakref import WeakKeyDictionary, WeakValueDictionary

import freetype as ft
import uharfbuzz as hb

from grove_ui.bounded import BoundedDict
from grove_ui.text import raster
from grove_ui.text.color import color_glyph
from grove_ui.text.fontfile import FontFile
from grove_ui.text.meter import Meter
from grove_ui.text.raster import GlyphBitmap, Layers, Pixels, RasterSpec

PHASES = 4  # a glyph is rasterised for this many positions between two pixels
_PHASED_UP_TO = 40  # pixels; at larger sizes, rounding to a whole pixel cannot be seen
# Large and small glyphs may each take this many pixels, so that neither crowds the other out.
GLYPH_PIXELS = 50_000_000
_LARGE_GLYPH = 96 * 96
_OVERHEAD = 128  # what a glyph takes besides its own pixels
_ASCII = bytes(range(32, 127)).decode()
MISSING_ADVANCE = 0.66  # of the font size
_has_ink: WeakKeyDictionary[FontFile, bool] = WeakKeyDictionary()


class GlyphSink(Protocol):
    """Keeps bitmaps."""

    def add_glyph(self, pixels: Pixels, left: int, top: int, /) -> int:
        """The record of a bitmap that starts `left` of the pen and `top` above it."""

    def rect(self, width: int, height: int, /) -> int:
        """The record of a solid rectangle."""


class SizedFace(dict[int, int]):
    """A font at one size. Maps `glyph * PHASES + phase` to a record, which is 0 for no ink.

    A colour font has no phases. Its 1 is the part of a glyph that takes the text's colour.
    """

    def __init__(self, glyphs: "Glyphs | None", spec: RasterSpec) -> None:
        self._glyphs, self.spec = glyphs, spec
        self.meter = glyphs.meter if glyphs else Meter()
        self.shaper = shaper = hb.Font(spec.file.face)
        shaper.scale = (round(spec.size * 64),) * 2
        if spec.coordinates:
            shaper.set_var_coords_design(list(spec.coordinates))
        self.has_color = spec.file.has_color or bool(spec.file.drawn_size)
        self.has_ascii = spec.file.covers(_ASCII)
        self.is_on_grid = not spec.smooth or spec.file.is_bitmap  # advances are whole pixels
        self.is_plain = not (self.is_on_grid or self.has_color)
        self._corrections: dict[int, int] = {}
        self._prepared: dict[int, GlyphBitmap | None] = {}  # drawn ahead, but not yet in the atlas
        # Adding the bias to a position in 64ths and masking it rounds to the nearest phase.
        self.bias, self.mask = (8, 3) if self.is_plain and spec.size <= _PHASED_UP_TO else (32, 0)

    def __missing__(self, key: int) -> int:
        assert self._glyphs is not None
        self[key] = record = self._glyphs.add(self._prepared.pop(key, None) or self.bitmap(key))
        if record:
            self._glyphs.origins[record] = self, key
        return record

    def prepare(self, glyph: int) -> None:
        """Draw a glyph that is likely to be needed."""
        if self.is_plain:
            for key in range(glyph * PHASES, glyph * PHASES + self.mask + 1):
                if key not in self and key not in self._prepared:
                    self._prepared[key] = self.bitmap(key)

    def bitmap(self, key: int) -> GlyphBitmap | None:
        """What cannot be drawn is a box, so that a damaged glyph neither hides nor stops text."""
        glyph, phase = divmod(key, PHASES)
        if self.has_color and glyph and (layers := self.layers(glyph)):
            return layers[phase]
        if self.has_color and phase:
            return None
        try:
            if glyph and (ink := self.ink(glyph, phase)):
                return ink
            is_blank = glyph and not self.spec.file.face.get_glyph_color_svg(glyph).data
        except ft.FT_Exception:
            is_blank = False
        return None if is_blank else raster.missing_glyph(self.spec.size, self.meter)

    def layers(self, glyph: int) -> Layers | None:
        if self.spec.file.drawn_size:
            return raster.drawn_glyph(self.spec, glyph, self.meter)
        return color_glyph(self.shaper, glyph, self.meter)

    def ink(self, glyph: int, phase: int = 0) -> GlyphBitmap | None:
        spec, meter, shift = self.spec, self.meter, phase * 64 // PHASES
        ink = None if spec.file.is_bitmap else raster.outline_glyph(spec, glyph, meter, shift)
        return ink or (raster.strike_glyph(spec, glyph, meter) if spec.file.has_strikes else None)

    def on_grid(self, glyph: int, advance: int) -> int:
        """An advance in 64ths, as a whole number of pixels. Each strike has advances of its own."""
        if self.spec.file.is_bitmap and self.spec.file.has_strikes and glyph and advance:
            if glyph not in self._corrections:
                own = raster.strike_advance(self.spec, glyph, self.meter)
                self._corrections[glyph] = own and own - self.shaper.get_glyph_h_advance(glyph)
            advance += self._corrections[glyph]
        return advance + 32 & -64

    def stroke(self, key: int, width: float) -> GlyphBitmap | None:
        """A band that reaches `width` to each side of the glyph's contours, if it has any."""
        glyph, phase = divmod(key, PHASES)
        with suppress(ft.FT_Exception):
            if glyph and self.is_plain:
                return raster.outline_glyph(
                    self.spec, glyph, self.meter, phase * 64 // PHASES, width
                )
        return None


def has_ink(file: FontFile) -> bool:
    """Whether we can draw what a font holds."""
    if file.drawn_size:
        return any(any(file.drawn(glyph)) for glyph in file.samples)
    if file not in _has_ink:
        defaults = tuple(default for _, default, _ in file.axes.values())
        face, found = (
            SizedFace(None, RasterSpec(file, 16, defaults, False, False, True, False)),
            False,
        )
        for glyph in file.samples:
            with suppress(ft.FT_Exception):
                found = bool(color_glyph(face.shaper, glyph, face.meter) or face.ink(glyph))
            if found:
                break
        _has_ink[file] = found
    return _has_ink[file]


def flaw(file: FontFile) -> str | None:
    """Why a font does not look as its maker meant."""
    if file.has_only_svg_color:
        outcome = "only its outlines are drawn" if has_ink(file) else "it is not used"
        return f"its colour glyphs are SVG, so {outcome}; use its COLR, CBDT or sbix version"
    return None if has_ink(file) else "it has no letters that can be drawn, or is damaged"


class Glyphs:
    """All the glyphs that one sink holds."""

    def __init__(self, sink: GlyphSink, meter: Meter) -> None:
        self.sink, self.meter = sink, meter
        self.icon_faces: dict[tuple[int, bool], SizedFace] = BoundedDict(64)
        self.origins: dict[int, tuple[SizedFace, int]] = {}  # by record: what it was made from
        self.derived: dict[tuple[float, ...], dict[int, int]] = {}  # outlines, shadows and slices
        self._areas = [0, 0]  # of the small glyphs and of the large
        self._area_of: dict[int, int] = {}  # by record
        self.is_full = False
        self._faces: WeakValueDictionary[RasterSpec, SizedFace] = WeakValueDictionary()

    def face(self, spec: RasterSpec) -> SizedFace:
        face = self._faces.get(spec)
        if face is None:
            face = self._faces[spec] = SizedFace(self, spec)
        return face

    def add(self, bitmap: GlyphBitmap | None) -> int:
        if bitmap is None:
            return 0
        area = bitmap.pixels.shape[0] * bitmap.pixels.shape[1]
        if self._areas[area > _LARGE_GLYPH] + area > GLYPH_PIXELS:
            self.is_full = True
            raise ValueError(
                f"all the different letters, with their outlines and shadows, take over"
                f" {GLYPH_PIXELS:,} pixels; use a smaller font, or fewer sizes"
            )
        self._areas[area > _LARGE_GLYPH] += area + _OVERHEAD
        record = self.sink.add_glyph(bitmap.pixels, bitmap.left, -bitmap.top)
        self._area_of[record] = area
        return record

    def slice(self, record: int, left: float, right: float) -> int:
        """The part of a glyph between two distances from its pen."""
        records = self.derived.setdefault((left, right, 0), {})
        if record not in records:
            face, key = self.origins[record]
            whole = face.bitmap(key)
            assert whole is not None
            width = whole.pixels.shape[1]
            start, end = (int(min(max(x - whole.left, 0), width)) for x in (left, right))
            part = GlyphBitmap(whole.pixels[:, start:end], whole.left + start, whole.top)
            records[record] = self.add(part if start < end else None)
            if start == 0 < end:  # one part casts the shadow of the whole
                self.origins[records[record]] = face, key
        return records[record]

    def forget(self, records: Collection[int]) -> bool:
        """Returns whether any of these records were glyphs."""
        gone = self._area_of.keys() & records
        if not gone:
            return False
        for record in gone:
            area = self._area_of.pop(record)
            self._areas[area > _LARGE_GLYPH] -= area + _OVERHEAD
            face, key = self.origins.pop(record, (None, 0))
            if face is not None and face.get(key) == record:
                del face[key]
        derived, self.derived, self.is_full = self.derived, {}, False
        for look, table in derived.items():
            if kept := {old: new for old, new in table.items() if gone.isdisjoint((old, new))}:
                self.derived[look] = kept
        return True
