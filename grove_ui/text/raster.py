"""Glyph bitmaps: outlines through FreeType, colour glyphs through HarfBuzz."""

import ctypes
import io
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import freetype as ft
import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from grove_ui.text.fontfile import FontFile

SLANT = 0.25  # of an upright font that stands in for an italic

Pixels = NDArray[np.uint8]  # (rows, columns) of coverage, or (rows, columns, 4) premultiplied RGBA


class Bitmap(NamedTuple):
    """`left` and `top` lead from the pen to the first pixel, with y pointing down."""

    pixels: Pixels
    left: int
    top: int


class Cut(NamedTuple):
    """Everything that decides how a font's glyphs look."""

    file: FontFile
    size: float  # device pixels
    coordinates: tuple[float, ...]  # one for each of the file's axes
    embolden: bool
    slant: bool
    smooth: bool
    hinted: bool = True


class _Scaler:
    """A FreeType face at one position on its axes, since moving on them is slow."""

    def __init__(self, file: FontFile, coordinates: tuple[float, ...]) -> None:
        source = file.source
        if isinstance(source, str) and not source.isascii():
            source = Path(source).read_bytes()  # on Windows, FreeType cannot open such a path
        self.face = ft.Face(io.BytesIO(source) if isinstance(source, bytes) else source, file.index)
        if coordinates != tuple(default for _, default, _ in file.axes.values()):
            self.face.set_var_design_coords(coordinates)
        self.slot = self.face.glyph
        self.size = 0.0


_scaler = lru_cache(48)(_Scaler)


def outline_glyph(cut: Cut, glyph: int, shift: int, stroke: float = 0) -> Bitmap | None:
    """The glyph moved right by `shift` 64ths of a pixel, or a band `stroke` wide around it."""
    try:
        slot = _load(cut, glyph, shift)
        if not stroke:
            slot.render(ft.FT_RENDER_MODE_NORMAL if cut.smooth else ft.FT_RENDER_MODE_MONO)
            return _copy(slot.bitmap, slot.bitmap_left, slot.bitmap_top)
        shape, stroker = slot.get_glyph(), ft.Stroker()
        stroker.set(
            round(stroke * 64), ft.FT_STROKER_LINECAP_ROUND, ft.FT_STROKER_LINEJOIN_ROUND, 0
        )
        shape.stroke(stroker, True)
        drawn = shape.to_bitmap(ft.FT_RENDER_MODE_NORMAL, ft.Vector(0, 0), True)
        return _copy(drawn.bitmap, drawn.left, drawn.top)  # while `shape` still owns the pixels
    except ft.FT_Exception:
        return None  # a damaged glyph must not stop the rest of the text


def _load(cut: Cut, glyph: int, shift: int) -> Any:
    scaler = _scaler(cut.file, cut.coordinates)
    if scaler.size != cut.size:
        scaler.face.set_char_size(round(cut.size * 64))
        scaler.size = cut.size
    matrix = ft.Matrix(0x10000, round(SLANT * 0x10000) if cut.slant else 0, 0, 0x10000)
    scaler.face.set_transform(matrix, ft.Vector(shift, 0))
    if cut.smooth:  # light hinting moves heights only, so that advances stay true
        flags = ft.FT_LOAD_TARGET_LIGHT if cut.hinted else ft.FT_LOAD_NO_HINTING
        scaler.face.load_glyph(glyph, flags | ft.FT_LOAD_NO_BITMAP)
    else:
        scaler.face.load_glyph(glyph, ft.FT_LOAD_TARGET_MONO | ft.FT_LOAD_NO_AUTOHINT)
    if cut.embolden and scaler.slot.format == ft.FT_GLYPH_FORMAT_OUTLINE:
        strength = ft.FT_Pos(round(cut.size * 64 / 24))
        outline = ctypes.byref(scaler.slot.outline._FT_Outline)
        ft.FT_Outline_EmboldenXY(outline, strength, ft.FT_Pos(0))
    return scaler.slot


def _copy(bitmap: Any, left: int, top: int) -> Bitmap | None:
    raw = bitmap._FT_Bitmap  # the public `buffer` builds a list, at ten times the cost
    if not (raw.rows and raw.width):
        return None
    data = ctypes.string_at(raw.buffer, raw.rows * raw.pitch)
    pixels = np.frombuffer(data, np.uint8).reshape(raw.rows, raw.pitch)
    if raw.pixel_mode == ft.FT_PIXEL_MODE_MONO:
        pixels = np.unpackbits(pixels, axis=1) * np.uint8(255)
    return Bitmap(pixels[:, : raw.width], left, -top)


def color_glyph(font: Any, glyph: int) -> Bitmap | None:
    """The glyph of a HarfBuzz font that is scaled in 64ths of a pixel, if it is a coloured one."""
    extents, face = font.get_glyph_extents(glyph), font.face
    if not (extents and extents.width and extents.height):
        return None
    if face.has_color_png and (png := font.get_glyph_color_png(glyph).data):
        return _scaled_png(png, extents)
    if not (face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph)):
        return None
    painter = hb.RasterPaint()
    painter.scale_factor = (64, 64)
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font, glyph)
    if (image := painter.render()) is None:
        return None
    box = image.extents
    rows = np.frombuffer(image.buffer, np.uint8).reshape(box.height, box.stride // 4, 4)
    pixels = rows[::-1, : box.width, [2, 1, 0, 3]]  # it is BGRA, bottom row first
    return Bitmap(np.ascontiguousarray(pixels), box.x_origin, -box.y_origin - box.height)


def _scaled_png(png: bytes, extents: Any) -> Bitmap | None:
    from PIL import Image

    size = max(1, round(extents.width / 64)), max(1, round(-extents.height / 64))
    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA").convert("RGBa")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    data = image.resize(size, Image.Resampling.HAMMING).tobytes()
    pixels = np.frombuffer(data, np.uint8).reshape(size[1], size[0], 4)
    return Bitmap(pixels, round(extents.x_bearing / 64), -round(extents.y_bearing / 64))


def missing_glyph(size: float) -> Bitmap:
    """A hollow box. Fonts have their own, but in some it is blank."""
    width, height = max(3, round(size * 0.5)), max(3, round(size * 0.72))
    edge = max(1, round(size / 16))
    pixels = np.full((height, width), 255, np.uint8)
    pixels[edge:-edge, edge:-edge] = 0
    return Bitmap(pixels, round(size * 0.08), -height)
