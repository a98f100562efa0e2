"""Glyphs drawn again for a transform that magnifies or shrinks them."""

from functools import lru_cache
from typing import NamedTuple

from grove_ui.text.glyphs import PHASES, Glyphs, SizedFace
from grove_ui.text.outlines import silhouette
from grove_ui.text.raster import GlyphBitmap, RasterSpec

LARGEST = 512  # pixels of font size; a glyph that is shown larger still is stretched


class Magnified(NamedTuple):
    """All that decides a new bitmap."""

    spec: RasterSpec
    key: int
    effect: tuple[float, ...]  # an outline's or a shadow's spread and blur

    def bitmap(self) -> GlyphBitmap | None:
        face = _face(self.spec)
        return silhouette(face, self.key, *self.effect) if self.effect else face.bitmap(self.key)


@lru_cache(maxsize=16)
def _face(spec: RasterSpec) -> SizedFace:
    return SizedFace(None, spec)


class Magnifier:
    """Traces records back to what they were made from. It is valid until glyphs are added."""

    def __init__(self, glyphs: Glyphs) -> None:
        self._origins = glyphs.origins
        self._derived = {
            made: (source, effect)
            for effect, records in glyphs.derived.items()
            for source, made in records.items()
        }

    def find(self, record: int, zoom: float) -> tuple[Magnified, float, float] | None:
        """Its new bitmap, how many times larger that is, and its shift right in the old pixels.

        A pixel font keeps its size. None for what is no whole glyph.
        """
        source, effect = self._derived.get(record, (record, ()))
        if source not in self._origins or len(effect) > 2:
            return None
        face, key = self._origins[source]
        size = face.spec.size
        zoom = 1.0 if face.is_on_grid else min(zoom, max(LARGEST / size, 1.0))
        phase = 0 if face.has_color else key % PHASES
        spec, effect = face.spec._replace(size=size * zoom), tuple(each * zoom for each in effect)
        return Magnified(spec, key - phase, effect), zoom, phase / PHASES
