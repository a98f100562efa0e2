"""Colour glyphs, through HarfBuzz: COLR's layers and paints, and the PNGs of CBDT and sbix."""

import io
from functools import lru_cache
from typing import Any

import numpy as np
import uharfbuzz as hb

from grove_ui.text.meter import Meter
from grove_ui.text.raster import GlyphBitmap, Layers, over_own_colors, reserve


@lru_cache(1)  # its layers are asked for one after the other
def color_glyph(font: Any, glyph: int, meter: Meter) -> Layers | None:
    """The glyph of a HarfBuzz font that is scaled in 64ths of a pixel, if it is a coloured one."""
    extents, face = font.get_glyph_extents(glyph), font.face
    if not (extents and extents.width and extents.height):
        return None
    if face.has_color_png and (png := font.get_glyph_color_png(glyph).data):
        picture = _scaled_png(png, extents, meter)
        return picture and (picture, None)
    if not (face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph)):
        return None
    dark, light = (_painted(font, glyph, extents, level, meter) for level in (0, 255))
    if dark is None or light is None:
        return None
    if np.array_equal(dark.pixels, light.pixels):
        return dark, None
    # What differs takes the text's colour.
    share = np.maximum(light.pixels[..., 0], dark.pixels[..., 0]) - dark.pixels[..., 0]
    return over_own_colors(dark, share)


def _painted(font: Any, glyph: int, extents: Any, level: int, meter: Meter) -> GlyphBitmap | None:
    reserve(meter, abs(extents.width) / 64, abs(extents.height) / 64, 10)
    painter = hb.RasterPaint()
    painter.scale_factor = (64, 64)
    painter.foreground = hb.Color(level, level, level, 255)
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font, glyph)
    if (image := painter.render()) is None:
        return None
    box = image.extents
    rows = np.frombuffer(image.buffer, np.uint8).reshape(box.height, box.stride // 4, 4)
    pixels = rows[::-1, : box.width, [2, 1, 0, 3]]  # it is BGRA, bottom row first
    return GlyphBitmap(np.ascontiguousarray(pixels), box.x_origin, -box.y_origin - box.height)


def _scaled_png(png: bytes, extents: Any, meter: Meter) -> GlyphBitmap | None:
    from PIL import Image

    size = max(1, round(extents.width / 64)), max(1, round(-extents.height / 64))
    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"])
        reserve(meter, max(size[0], image.width), max(size[1], image.height), 3)
        data = image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.HAMMING)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return None
    pixels = np.frombuffer(data.tobytes(), np.uint8).reshape(size[1], size[0], 4)
    return GlyphBitmap(pixels, round(extents.x_bearing / 64), -round(extents.y_bearing / 64))
