"""Outlines and shadows, derived from the quads of text that is already laid out."""

from math import ceil
from typing import Any

import numpy as np

from grove_ui.text.glyphs import Glyphs, SizedFace
from grove_ui.text.quads import QUAD, moved
from grove_ui.text.raster import GlyphBitmap, reserve

_WIDEST = 256.0  # device pixels of outline or blur

_FEW = 48  # quads; NumPy is the slower way for so few

Layer = tuple[int, int, float, float, int]  # x, y, spread and blur in device pixels; tint


def make_layer(x: float, y: float, spread: float, blur: float, tint: int) -> Layer:
    """Sizes go by quarter pixels, so that an animation makes a bounded number of bitmaps."""
    spread, blur = (round(min(max(size, 0), _WIDEST) * 4) / 4 for size in (spread, blur))
    return round(x), round(y), spread, blur, tint


def with_layers(quads: bytes, layers: tuple[Layer, ...], glyphs: Glyphs) -> bytes:
    """The quads, in front of a spread, blurred and tinted copy for each layer, back to front."""
    glyphs.meter.spend(len(quads) // QUAD.size * len(layers) / 2)
    return b"".join([_behind(quads, layer, glyphs) for layer in layers]) + quads


def _behind(quads: bytes, layer: Layer, glyphs: Glyphs) -> bytes | bytearray:
    dx, dy, spread, blur, tint = layer
    known = glyphs.derived.setdefault((spread, blur), {})
    records = memoryview(quads).cast("I")[2::4].tolist()
    derived: list[Any] = list(map(known.get, records))
    if None in derived:
        for record in records:
            if record not in known and (origin := glyphs.origins.get(record)):
                known[record] = glyphs.add(silhouette(*origin, spread, blur))
        derived = list(map(known.get, records))
    if len(derived) > _FEW and all(derived):
        behind = bytearray(moved(quads, dx, dy, tint))
        np.frombuffer(behind, np.uint32)[2::4] = derived
        return behind
    each = zip(QUAD.iter_unpack(quads), derived, strict=True)  # pictures and rules have none
    return b"".join([QUAD.pack(x + dx, y + dy, own, tint) for (x, y, _, _), own in each if own])


def silhouette(face: SizedFace, key: int, spread: float, blur: float) -> GlyphBitmap | None:
    if (bitmap := face.bitmap(key)) is None:
        return None
    if bitmap.pixels.ndim == 3:
        bitmap = bitmap._replace(pixels=np.ascontiguousarray(bitmap.pixels[..., 3]))
    reach = 2 * spread + 3 * blur
    height, width = bitmap.pixels.shape
    reserve(face.meter, width + reach, height + reach, 4 if blur else 2)
    if spread:
        stroke = face.stroke(key, spread)
        bitmap = _union(stroke, bitmap) if stroke else _dilated(bitmap, max(1, round(spread)))
    return _blurred(bitmap, blur / 2) if blur else bitmap


def _padded(bitmap: GlyphBitmap, margin: int) -> GlyphBitmap:
    return GlyphBitmap(np.pad(bitmap.pixels, margin), bitmap.left - margin, bitmap.top - margin)


def _union(band: GlyphBitmap, fill: GlyphBitmap) -> GlyphBitmap:
    left, top = min(band.left, fill.left), min(band.top, fill.top)
    right = max(part.left + part.pixels.shape[1] for part in (band, fill))
    bottom = max(part.top + part.pixels.shape[0] for part in (band, fill))
    pixels = np.zeros((bottom - top, right - left), np.uint8)
    for source, x, y in (band, fill):
        target = pixels[y - top :, x - left :][: source.shape[0], : source.shape[1]]
        np.maximum(target, source, out=target)
    return GlyphBitmap(pixels, left, top)


def _dilated(bitmap: GlyphBitmap, margin: int) -> GlyphBitmap:
    """Grown by whole pixels, with the square corners that suit pixel fonts."""
    pixels, left, top = _padded(bitmap, margin)
    grown = 0
    while step := min(grown + 1, margin - grown):  # doubling, so that a wide one is as quick
        for axis in (0, 1):
            moved = np.maximum(np.roll(pixels, step, axis), np.roll(pixels, -step, axis))
            pixels = np.maximum(pixels, moved)
        grown += step
    return GlyphBitmap(pixels, left, top)


def _blurred(bitmap: GlyphBitmap, sigma: float) -> GlyphBitmap:
    from PIL import Image, ImageFilter

    pixels, left, top = _padded(bitmap, ceil(3 * sigma))
    image = Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(sigma))
    return GlyphBitmap(np.asarray(image), left, top)
