"""Glyph bitmaps from FreeType: outlines, and the strikes of bitmap fonts."""

import ctypes
import io
from functools import lru_cache
from math import ceil, floor
from pathlib import Path
from typing import Any, NamedTuple

import freetype as ft
import numpy as np
from numpy.typing import NDArray

from grove_ui.text.fontfile import FontFile
from grove_ui.text.meter import Meter

SLANT = 0.25  # of an upright font that stands in for an italic
_LARGEST = 8192, 4096  # pixels of one glyph; a font may claim any size
_BITS = {ft.FT_PIXEL_MODE_MONO: 1, ft.FT_PIXEL_MODE_GRAY2: 2, ft.FT_PIXEL_MODE_GRAY4: 4}
_BGRA = 7  # a pixel mode that freetype-py has no name for

Pixels = NDArray[np.uint8]  # (rows, columns) of coverage, or (rows, columns, 4) premultiplied RGBA


class GlyphBitmap(NamedTuple):
    """`left` and `top` lead from the pen to the first pixel, with y pointing down."""

    pixels: Pixels
    left: int
    top: int


# A glyph in its own colours and, over that, the part that takes the text's.
Layers = tuple[GlyphBitmap | None, GlyphBitmap | None]


class RasterSpec(NamedTuple):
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
        self.unpaid = 600  # steps, which the first to use it spends
        source = file.source
        if isinstance(source, str) and not source.isascii():
            source = Path(source).read_bytes()  # on Windows, FreeType cannot open such a path
        self.face = ft.Face(io.BytesIO(source) if isinstance(source, bytes) else source, file.index)
        if coordinates != tuple(default for _, default, _ in file.axes.values()):
            self.face.set_var_design_coords(coordinates)
        self.slot = self.face.glyph
        self.size = 0.0


_open_scaler = lru_cache(48)(_Scaler)


def _scaler(spec: RasterSpec, meter: Meter) -> _Scaler:
    scaler = _open_scaler(spec.file, spec.coordinates)
    steps, scaler.unpaid = scaler.unpaid, 0
    meter.spend(steps)
    return scaler


def reserve(meter: Meter, width: float, height: float, passes: int = 1) -> None:
    """Call before making a bitmap. Raises ValueError if it is too much."""
    if width > _LARGEST[0] or height > _LARGEST[1]:
        raise ValueError("a letter is too large to draw; use a smaller font")
    meter.spend(40 + passes * width * height / 100)


def outline_glyph(
    spec: RasterSpec, glyph: int, meter: Meter, shift: int, stroke: float = 0
) -> GlyphBitmap | None:
    """The glyph moved right by `shift` 64ths of a pixel, or a band `stroke` wide around it.

    Raises FT_Exception for a damaged glyph.
    """
    slot = _load(spec, glyph, shift, meter)
    planned, points = slot.bitmap._FT_Bitmap, slot.outline.n_points
    reserve(meter, planned.width + 2 * stroke, planned.rows + 2 * stroke)
    meter.spend(points * (1 + spec.size / 100) * (4 if stroke else 0.2))
    if not stroke:
        slot.render(ft.FT_RENDER_MODE_NORMAL if spec.smooth else ft.FT_RENDER_MODE_MONO)
        return _copy(slot.bitmap, slot.bitmap_left, slot.bitmap_top)
    shape, stroker = slot.get_glyph(), ft.Stroker()
    stroker.set(round(stroke * 64), ft.FT_STROKER_LINECAP_ROUND, ft.FT_STROKER_LINEJOIN_ROUND, 0)
    shape.stroke(stroker, True)
    drawn = shape.to_bitmap(ft.FT_RENDER_MODE_NORMAL, ft.Vector(0, 0), True)
    return _copy(drawn.bitmap, drawn.left, drawn.top)  # while `shape` still owns the pixels


def _load(spec: RasterSpec, glyph: int, shift: int, meter: Meter) -> Any:
    scaler = _scaler(spec, meter)
    if scaler.size != spec.size:
        scaler.face.set_char_size(round(spec.size * 64))
        scaler.size = spec.size
    matrix = ft.Matrix(0x10000, round(SLANT * 0x10000) if spec.slant else 0, 0, 0x10000)
    scaler.face.set_transform(matrix, ft.Vector(shift, 0))
    if spec.smooth:  # light hinting moves heights only, so that advances stay true
        flags = ft.FT_LOAD_TARGET_LIGHT if spec.hinted else ft.FT_LOAD_NO_HINTING
        scaler.face.load_glyph(glyph, flags | ft.FT_LOAD_NO_BITMAP)
    else:
        scaler.face.load_glyph(glyph, ft.FT_LOAD_TARGET_MONO | ft.FT_LOAD_NO_AUTOHINT)
    if spec.embolden and scaler.slot.format == ft.FT_GLYPH_FORMAT_OUTLINE:
        strength = ft.FT_Pos(round(spec.size * 64 / 24))
        outline = ctypes.byref(scaler.slot.outline._FT_Outline)
        ft.FT_Outline_EmboldenXY(outline, strength, ft.FT_Pos(0))
    return scaler.slot


def _copy(bitmap: Any, left: int, top: int) -> GlyphBitmap | None:
    raw = bitmap._FT_Bitmap  # the public `buffer` builds a list, at ten times the cost
    if not (raw.rows and raw.width):
        return None
    data = ctypes.string_at(raw.buffer, raw.rows * raw.pitch)
    pixels = np.frombuffer(data, np.uint8).reshape(raw.rows, raw.pitch)
    if bits := _BITS.get(raw.pixel_mode):
        full = 2**bits - 1
        levels = pixels[..., None] >> np.arange(8 - bits, -1, -bits, dtype=np.uint8) & full
        pixels = (levels * np.uint8(255 // full)).reshape(raw.rows, -1)
    elif raw.pixel_mode == _BGRA:
        pixels = pixels.reshape(raw.rows, -1, 4)[..., [2, 1, 0, 3]]
    return GlyphBitmap(pixels[:, : raw.width], left, -top)


def strike_glyph(spec: RasterSpec, glyph: int, meter: Meter) -> GlyphBitmap | None:
    """The glyph from the font's own bitmaps."""
    slot, factor = _load_strike(spec, glyph, meter)
    bitmap = _copy(slot.bitmap, slot.bitmap_left, slot.bitmap_top) if factor else None
    if bitmap is None or not bitmap.pixels.any():
        return None
    return _scaled(_styled(bitmap, spec), factor, spec.smooth, meter)


def drawn_glyph(spec: RasterSpec, glyph: int, meter: Meter) -> Layers:
    """The glyph of a font that has a `drawn_size`. Only a plain one is made bold or italic."""
    own, tinted = spec.file.drawn(glyph)
    layers = own, _styled(tinted, spec) if tinted and not own else tinted
    factor = spec.size / spec.file.drawn_size
    own, tinted = (each and _scaled(each, factor, spec.smooth, meter) for each in layers)
    return own, tinted


def over_own_colors(dark: GlyphBitmap, share: Pixels) -> Layers:
    """From a glyph as it looks in black text, and how much of each pixel is the text's colour."""
    rest = dark.pixels.astype(np.float32)
    rest[..., 3] -= share
    rest = (rest * 255 / np.maximum(255 - share, 1)[..., None]).round().clip(0, 255)
    own = dark._replace(pixels=rest.astype(np.uint8)) if rest.any() else None
    return own, dark._replace(pixels=share)


def strike_advance(spec: RasterSpec, glyph: int, meter: Meter) -> int:
    """In 64ths, or 0 if no strike has the glyph."""
    slot, factor = _load_strike(spec, glyph, meter)
    return int(slot.advance.x * factor)


def _load_strike(spec: RasterSpec, glyph: int, meter: Meter) -> tuple[Any, float]:
    """From the strike that scales best, with the factor to scale it by: 0 if none has it."""
    scaler = _scaler(spec, meter)
    sizes = [strike.y_ppem / 64 or 1 for strike in scaler.face.available_sizes]

    def unsuitability(index: int) -> tuple[bool, float]:
        return bool(spec.size % sizes[index]), abs(spec.size - sizes[index])

    scaler.size, slot = 0.0, scaler.slot
    for index in sorted(range(len(sizes)), key=unsuitability):
        meter.spend(10)
        try:
            scaler.face.select_size(index)
            scaler.face.load_glyph(glyph, ft.FT_LOAD_COLOR | ft.FT_LOAD_IGNORE_TRANSFORM)
        except ft.FT_Exception:
            continue
        if slot.format == ft.FT_GLYPH_FORMAT_BITMAP:
            return slot, spec.size / sizes[index]
    return slot, 0


def _styled(bitmap: GlyphBitmap, spec: RasterSpec) -> GlyphBitmap:
    """Bold and italic as terminals make them: in whole pixels of the strike."""
    pixels, left, top = bitmap
    if pixels.ndim == 3 or not (spec.embolden or spec.slant):
        return bitmap
    rows, columns = pixels.shape
    shifts = [round(-(top + row) * SLANT) * spec.slant for row in range(rows)]
    styled = np.zeros((rows, columns + shifts[0] - shifts[-1] + spec.embolden), np.uint8)
    for row, shift in enumerate(shifts):
        styled[row, shift - shifts[-1] :][:columns] = pixels[row]
    if spec.embolden:
        styled = np.maximum(styled, np.roll(styled, 1, axis=1))
    return GlyphBitmap(styled, left + shifts[-1], top)


def _scaled(bitmap: GlyphBitmap, factor: float, smooth: bool, meter: Meter) -> GlyphBitmap:
    """Pixels stay squares. Only where they straddle the screen's does `smooth` blend them."""
    pixels, left, top = bitmap
    reserve(meter, pixels.shape[1] * factor, pixels.shape[0] * factor, 4)
    if factor == 1:
        return bitmap
    corner: list[int] = []
    scaled: NDArray[Any] = pixels.astype(np.float32)
    for axis, start in enumerate((top, left)):
        count = scaled.shape[axis]
        first, last = floor(start * factor), ceil((start + count) * factor)
        edges = np.arange(first, last + 1, dtype=np.float32)[:, None] / factor - start
        cells = np.arange(count, dtype=np.float32)
        if smooth:  # how much of each pixel of the strike lies in each of the screen's
            shares = np.diff(np.clip(edges - cells, 0, 1), axis=0) * factor
        else:
            shares = np.floor(edges[:-1] + 0.5 / factor) == cells
        scaled = np.moveaxis(np.tensordot(shares, scaled, (1, axis)), 0, axis)
        corner.append(first)
    return GlyphBitmap(np.ascontiguousarray(scaled.round().clip(0, 255), np.uint8), *corner[::-1])


def missing_glyph(size: float, meter: Meter) -> GlyphBitmap:
    """A hollow box. Fonts have their own, but in some it is blank."""
    width, height = max(3, round(size * 0.5)), max(3, round(size * 0.72))
    edge = max(1, round(size / 16))
    reserve(meter, width, height)
    pixels = np.full((height, width), 255, np.uint8)
    pixels[edge:-edge, edge:-edge] = 0
    return GlyphBitmap(pixels, round(size * 0.08), -height)
