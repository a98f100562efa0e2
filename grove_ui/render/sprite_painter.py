"""Draws a list of sprites."""

from grove_ui.render import batches
from grove_ui.render.backend import Backend
from grove_ui.render.batches import Batch
from grove_ui.render.painter import DrawStats, Painter
from grove_ui.scene.sprites import SpriteList
from grove_ui.scene.store import SPRITE_FEATURES


class SpritePainter(Painter):
    def __init__(self, sprites: SpriteList, backend: Backend) -> None:
        super().__init__(backend, sprites.store, SPRITE_FEATURES)
        self._sprites = sprites
        self._batches: list[Batch] = []
        self._planned_for: object = None

    def draw(self, origin: tuple[int, int]) -> DrawStats:
        """Into the bound framebuffer, `origin` device pixels from its bottom left."""
        sprites, store, state = self._sprites, self.store, self.backend.state
        parts = sprites.take_parts()
        self.uploaded = self.buffer.send(parts)
        quads, new_rows = parts[0]
        width, height = (round(side * sprites.scale) for side in sprites.size)
        if new_rows or self._planned_for != (len(quads), store.generation):
            self._planned_for = len(quads), store.generation
            if batches.is_plain(store):
                self._batches = [Batch(0, len(quads), (*store.pages,))]
            else:
                self._batches = batches.split(store, self.backend.slots, quads[:, 2])
        if not (len(quads) and width > 0 and height > 0):
            return DrawStats(0, 0, self.uploaded)
        state.prepare()
        state.set("viewport", (*origin, width, height))
        features = sprites.features | store.used_features
        for batch in self._batches:
            program = self.backend.programs.get(*self.choose(features, len(batch.pages)))
            self.bind(batch, program, (width, height, sprites.scale, 1), {})
            self.call(batch.low, batch.high)
        return DrawStats(len(self._batches), len(quads), self.uploaded)
