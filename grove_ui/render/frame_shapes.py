"""The lines and shapes of one frame of a `Renderer2D`, which are tessellated at its end."""

import math

import numpy as np

from grove_ui.scene.sketch import Sketch
from grove_ui.scene.sprites import SpriteList
from grove_ui.scene.tessellation import shape_record, tessellate


class FrameShapes:
    """Calls that follow each other share one row of the sprites, which keeps their place."""

    def __init__(self, sprites: SpriteList) -> None:
        self._sprites = sprites
        self._tessellated = Sketch(allows_gaps=False)  # what the geometry and these two are of
        self._quads, self._ends = tessellate(sprites.store, [])
        self.clear()

    def clear(self) -> None:
        self._sketch = Sketch(allows_gaps=False)
        self._firsts: dict[int, int] = {}  # by row: the first of its shapes
        self._latest: object = None

    def sketch_at(self, mapping: tuple[float, float, float, bool], z: float) -> Sketch:
        """What to add shapes to, for them to be drawn next."""
        sprites, sketch = self._sprites, self._sketch
        if self._latest != (mapping, z, sprites.quads):
            self._firsts[sprites.quads] = len(sketch.figures)
            sprites.add(0, 0, 0, 0, (0, 0, 0, sprites.view(*mapping)), z)
            self._latest = mapping, z, sprites.quads
            # In steps, so that a camera that zooms seldom changes what is tessellated.
            sketch.density = 2 ** (round(2 * math.log2(mapping[2])) / 2)
        return sketch

    def finish(self) -> None:
        """Raises ValueError if they are over a limit."""
        store, sketch, old = self._sprites.store, self._sketch, self._tessellated
        if not sketch.figures:
            return
        if sketch.figures != old.figures:
            store.geometry.replace(store.geometry.slots[:0])
            self._tessellated = Sketch(allows_gaps=False)  # in case this fails
            self._quads, self._ends = tessellate(store, sketch.figures)
            self._tessellated = sketch
        self._quads[:, 2] = shape_record(store)  # the last one may have been evicted
        lasts = [*self._firsts.values(), len(sketch.figures)][1:]
        self._sprites.expand(list(self._firsts), self._quads, np.append(0, self._ends)[lasts])
