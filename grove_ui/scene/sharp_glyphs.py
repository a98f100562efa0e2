"""Swaps the glyphs of scaled nodes for ones that take the same room, and have the right pixels.

Text is laid out and painted as if nothing were scaled, and knows nothing of this.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import ancestry
from grove_ui.scene import store as kinds
from grove_ui.scene.scene import QUAD, Nodes, Scene
from grove_ui.text.glyphs import Glyphs
from grove_ui.text.magnifying import Magnified, Magnifier

MOST_PIXELS = 8_000_000  # of new glyphs at one time; any more are stretched
_SNAPPED_FROM = 24  # pixels of font size; below, moving letters to whole pixels would show


class SharpGlyphs:
    """One for each store."""

    _store: kinds.Store

    def __init__(self) -> None:
        self._swaps: dict[tuple[int, float], int] = {}  # by the original record and the zoom
        self._originals: dict[int, int] = {}
        self._bitmaps: dict[Magnified, tuple[kinds.AtlasPlace, int, kinds.Four]] = {}
        self._room = MOST_PIXELS

    def records(self) -> NDArray[np.uint32]:
        """The originals of those that are drawn, which are needed again when the zoom changes."""
        scenes = [each for each in self._store.drawings if isinstance(each, Scene)]
        drawn = {record for scene in scenes for record in scene.records().tolist()}
        return np.array([self._originals[each] for each in drawn & self._originals.keys()], "u4")

    def _forget(self, gone: Collection[int]) -> None:
        self._originals = {
            new: old for new, old in self._originals.items() if not (new in gone or old in gone)
        }
        self._swaps = {key: new for key, new in self._swaps.items() if new in self._originals}
        self._bitmaps = {key: each for key, each in self._bitmaps.items() if each[0].page >= 0}

    def swap(self, scene: Scene, glyphs: Glyphs, nodes: Nodes, zooms: NDArray[np.float32]) -> None:
        """Give these nodes' glyphs the pixels for their zooms, which are by node."""
        if self not in scene.store.drawings:
            self._store = scene.store
            self._store.drawings.add(self)
            self._store.on_evict.append(self._forget)
        quads, counts = scene.gather(nodes.tolist())
        kind = self._store.records[quads[:, 2], 0]
        rows = ((kind == kinds.GLYPH) | (kind == kinds.COLOR_GLYPH)).nonzero()[0]
        pairs = np.column_stack((quads[rows, 2], zooms[nodes].repeat(counts)[rows].view(np.uint32)))
        distinct, which = np.unique(pairs.view(np.uint64)[:, 0], return_inverse=True)
        records, wanted = distinct.view(np.uint32)[::2], distinct.view(np.float32)[1::2]
        found, magnifier, self._room = [], None, MOST_PIXELS
        for record, zoom in zip(records.tolist(), wanted.tolist(), strict=True):
            original = self._originals.get(record, record)
            new = original if zoom == 1 else self._swaps.get((original, zoom))
            if new is None:
                magnifier = magnifier or Magnifier(glyphs)
                new = self._magnified(magnifier, original, zoom)
            found.append(new)
        swapped = quads.copy()
        swapped[rows, 2] = np.take(found, which)
        joined, ends = swapped.tobytes(), counts.cumsum() * QUAD.size
        changed = QUAD.size * (swapped != quads).nonzero()[0]
        differs = ancestry.distinct(ends.searchsorted(changed, "right"))
        parts = (each[differs].tolist() for each in (nodes, ends - counts * QUAD.size, ends))
        for node, start, end in zip(*parts, strict=True):
            scene.draw(node, joined[start:end])

    def _magnified(self, magnifier: Magnifier, original: int, zoom: float) -> int:
        if (found := magnifier.find(original, zoom)) is None:
            return original
        glyph, times, shift = found
        if glyph not in self._bitmaps and not self._draw(glyph):
            return original
        place, kind, (left, top, width, height) = self._bitmaps[glyph]
        rect = left / times + shift, top / times, width / times, height / times
        snaps = glyph.spec.size >= _SNAPPED_FROM, True, 0, 0  # across, down: see shaders/quad.vert
        is_blocky = times == 1 < zoom and (not glyph.spec.smooth or glyph.spec.file.is_bitmap)
        record = self._store.add(kind, place, rect, snaps, features=kinds.PIXELS * is_blocky)
        self._swaps[original, zoom], self._originals[record] = record, original
        return record

    def _draw(self, glyph: Magnified) -> bool:
        try:
            bitmap = glyph.bitmap() if self._room > 0 else None
        except ValueError:  # it would be too large
            bitmap = None
        if bitmap is None:
            return False
        height, width = bitmap.pixels.shape[:2]
        self._room -= width * height + 1000
        kind, place = self._store.place_glyph(bitmap.pixels)
        self._bitmaps[glyph] = place, kind, (bitmap.left, bitmap.top, width, height)
        return True
